//! Whether anyone can see one of the program's own windows, where winit sends no event to say so.
//!
//! Wayland needs none of this: presenting on a hidden surface blocks until it is shown again.

use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

pub struct Sight {
    #[cfg(x11)]
    lookout: Option<super::x11::Lookout>,
}

#[cfg(x11)]
impl Sight {
    pub fn new(event_loop: &ActiveEventLoop) -> Self {
        let is_x11 = winit::platform::x11::ActiveEventLoopExtX11::is_x11(event_loop);
        Self { lookout: is_x11.then(super::x11::Lookout::connect).and_then(Result::ok) }
    }

    pub fn is_hidden(&self, window: &Window) -> bool {
        let id = super::x11::id_of(window);
        self.lookout.as_ref().is_some_and(|lookout| {
            // A compositing window manager may keep a minimised window mapped.
            lookout.is_out_of_sight(id).is_ok_and(|is_out| is_out || window.is_minimized() == Some(true))
        })
    }
}

#[cfg(not(x11))]
impl Sight {
    pub fn new(_: &ActiveEventLoop) -> Self {
        #[cfg(windows)]
        super::display_power::watch();
        Self {}
    }

    pub fn is_hidden(&self, window: &Window) -> bool {
        #[cfg(windows)]
        if super::display_power::is_off() {
            return true;
        }
        window.is_minimized() == Some(true)
    }
}
