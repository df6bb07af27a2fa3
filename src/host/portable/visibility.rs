//! Whether anyone can see a window, where winit sends no event to say so. On Wayland the frame callbacks tell.

use winit::window::Window;

#[derive(Default)]
pub struct Visibility {
    #[cfg(freedesktop)]
    server: std::cell::OnceCell<Option<crate::host::x11::Server>>,
}

impl Visibility {
    pub fn is_hidden(&self, window: &Window) -> bool {
        #[cfg(windows)]
        if crate::host::win32::display_power::is_off() {
            return true;
        }
        #[cfg(freedesktop)]
        if let Some(id) = super::x11_id_of(window) {
            let server = self.server.get_or_init(|| crate::host::x11::Server::connect().ok());
            // winit would panic over a window or a server that has gone.
            if server.as_ref().is_some_and(|server| server.is_out_of_sight(id).unwrap_or(true)) {
                return true;
            }
        }
        // A compositing window manager may keep a minimised window mapped.
        window.is_minimized() == Some(true)
    }
}
