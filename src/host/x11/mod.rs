//! X11 without winit: the saver, the overlay, the wallpaper, a host's window, and the loss of the server.

mod copier;
pub mod desk;
mod focus;
pub mod foreign;
mod kiosk;
pub mod packer;
mod pixels;
pub mod saver;
mod server;
mod stack;
mod target;
mod tiles;
mod window;

use std::ffi::c_int;

pub use self::copier::Copier;
pub use self::server::Server;
#[cfg(test)]
pub use self::target::DrawnWindow;
use super::LOST_DISPLAY;
use super::wall::News;

/// What wakes a wall's thread.
enum Message {
    Event(x11rb::protocol::Event),
    News(News),
}

/// When the server goes, Xlib exits under the render threads, and winit and wgpu panic. This ends all three cleanly.
#[allow(unsafe_code)]
pub fn exit_with_the_server() {
    extern "C" fn on_io_error(_: *mut x11_dl::xlib::Display) -> c_int {
        exit_for_lost_server()
    }
    if let Ok(xlib) = x11_dl::xlib::Xlib::open() {
        // SAFETY: the handler has the signature that Xlib expects, and never returns, as Xlib demands.
        unsafe { (xlib.XSetIOErrorHandler)(Some(on_io_error)) };
    }
    let Ok(server) = Server::connect() else { return };
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(
        move |panic| {
            if server.is_connected() { report(panic) } else { exit_for_lost_server() }
        },
    ));
}

fn exit_for_lost_server() -> ! {
    super::exit_after(1, || log::error!("{LOST_DISPLAY}"))
}
