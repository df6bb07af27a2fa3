//! What X11 has that winit does not reach: a host's window, a sleeping display, and the loss of the server.

pub mod foreign;
mod shared_memory;

use std::ffi::c_int;

use x11rb::errors::ReplyError;
use x11rb::protocol::dpms::{ConnectionExt as _, DPMSMode};
use x11rb::protocol::xproto::{ConnectionExt as _, MapState, Window};
use x11rb::rust_connection::RustConnection;

pub use self::shared_memory::SharedMemory;
use super::LOST_DISPLAY;

/// On X11 winit's id for a window is the server's.
pub fn id_of(window: &winit::window::Window) -> Window {
    u64::from(window.id()) as Window
}

/// A connection for questions only, so that a driver that blocks on its own never holds up an answer.
pub struct Lookout(RustConnection);

impl Lookout {
    pub fn connect() -> anyhow::Result<Self> {
        Ok(Self(RustConnection::connect(None)?.0))
    }

    /// Whether the display sleeps, or the window or one that holds it is unmapped. No event tells of all these.
    pub fn is_out_of_sight(&self, window: Window) -> Result<bool, ReplyError> {
        let is_viewable = self.0.get_window_attributes(window)?.reply()?.map_state == MapState::VIEWABLE;
        // A server may lack the extension.
        let power = self.0.dpms_info().ok().and_then(|cookie| cookie.reply().ok());
        Ok(!is_viewable || power.is_some_and(|power| power.state && power.power_level != DPMSMode::ON))
    }

    fn is_connected(&self) -> bool {
        self.0.get_input_focus().is_ok_and(|cookie| cookie.reply().is_ok())
    }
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
    let Ok(lookout) = Lookout::connect() else { return };
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(
        move |panic| {
            if lookout.is_connected() { report(panic) } else { exit_for_lost_server() }
        },
    ));
}

fn exit_for_lost_server() -> ! {
    super::exit_after(1, || log::error!("{LOST_DISPLAY}"))
}
