//! Names the freedesktop platforms (X11 and Wayland) and the browser, and gives the Windows program its icon and its name as a screensaver.

use std::env;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/snowhill.ico");
    // The compiler knows of the shaders that are embedded, but not of a new one.
    println!("cargo::rerun-if-changed=shaders");
    println!("cargo::rustc-check-cfg=cfg(freedesktop)");
    println!("cargo::rustc-check-cfg=cfg(web)");
    if env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-cfg=web");
    }
    let system = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if env::var_os("CARGO_CFG_UNIX").is_some() && system != "macos" {
        println!("cargo::rustc-cfg=freedesktop");
    }
    if system != "windows" {
        return Ok(());
    }
    winresource::WindowsResource::new()
        .set_icon("packaging/snowhill.ico")
        .set("FileDescription", "Snowhill")
        // The Screen Saver Settings dialog lists a saver by its string number 1.
        .append_rc_content("STRINGTABLE\nBEGIN\n1 \"Snowhill\"\nEND\n")
        .compile()
}
