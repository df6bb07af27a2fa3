//! Names the platforms that have X11, and gives the Windows program its icon and its name as a screensaver.

use std::env;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=packaging/snowhill.ico");
    println!("cargo::rustc-check-cfg=cfg(x11)");
    let system = env::var("CARGO_CFG_TARGET_OS").unwrap_or_default();
    if env::var_os("CARGO_CFG_UNIX").is_some() && system != "macos" {
        println!("cargo::rustc-cfg=x11");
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
