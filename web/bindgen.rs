//! Writes the JavaScript bindings of a WebAssembly file into a folder. `scripts/web` builds and runs it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else { return Err("expected WASM FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen.input_path(wasm).web(true)?.typescript(true).remove_name_section(true).generate(folder)?)
}
