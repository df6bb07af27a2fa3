//! The windows that winit makes: the ordinary one, and the saver's where there is neither X11 nor Wayland.

#[cfg(any(not(freedesktop), test))]
mod held_keys;
mod history;
#[cfg(not(freedesktop))]
pub mod saver;
mod visibility;
pub mod windowed;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Window, WindowAttributes};

use super::NO_DISPLAY;
use super::output::{Pane, pacing};

/// Connects to the display.
pub fn event_loop<T>() -> anyhow::Result<EventLoop<T>> {
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log::debug!("{error}");
        anyhow!(NO_DISPLAY)
    })?;
    #[cfg(freedesktop)]
    if winit::platform::x11::EventLoopExtX11::is_x11(&event_loop) {
        super::x11::exit_with_the_server();
    }
    Ok(event_loop)
}

/// The first error of an event loop, which ends it.
#[derive(Default)]
pub struct Failure(Option<anyhow::Error>);

impl Failure {
    pub fn end(&mut self, event_loop: &ActiveEventLoop, error: anyhow::Error) {
        self.0.get_or_insert(error);
        event_loop.exit();
    }

    #[cfg(any(not(freedesktop), feature = "studio"))]
    pub fn has_happened(&self) -> bool {
        self.0.is_some()
    }

    /// The error, or else how the loop itself ended.
    pub fn or(self, outcome: anyhow::Result<()>) -> anyhow::Result<()> {
        self.0.map_or(outcome, Err)
    }
}

/// Attributes by which desktops know the program's windows.
pub fn window_attributes() -> WindowAttributes {
    let attributes = Window::default_attributes().with_title("snowhill");
    #[cfg(freedesktop)]
    let attributes = winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "snowhill", "snowhill");
    attributes
}

pub fn open(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> anyhow::Result<Arc<Window>> {
    let window = event_loop.create_window(attributes.with_visible(!cfg!(windows))).context("cannot open a window")?;
    #[cfg(windows)]
    super::win32::reveal::show_black(&window);
    Ok(Arc::new(window))
}

pub fn refresh_of(monitor: &MonitorHandle) -> Option<Duration> {
    pacing::refresh_at(f64::from(monitor.refresh_rate_millihertz()?) / 1000.0)
}

fn pane_of(window: &Arc<Window>) -> Pane {
    let asked = window.clone();
    // winit holds a redraw back until the compositor's frame callback.
    let ask_for_refresh = move || {
        asked.pre_present_notify();
        asked.request_redraw();
    };
    Pane {
        #[cfg(windows)]
        window: Arc::new(super::win32::scr::OnAnyThread(window.clone())),
        #[cfg(not(windows))]
        window: window.clone(),
        #[cfg(freedesktop)]
        x11_window: x11_id_of(window),
        ask_for_refresh: is_on_wayland(window).then(|| Box::new(ask_for_refresh) as _),
    }
}

fn is_on_wayland(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

/// On X11 winit's id for a window is the server's.
#[cfg(freedesktop)]
fn x11_id_of(window: &Window) -> Option<u32> {
    (!is_on_wayland(window)).then(|| u64::from(window.id()) as u32)
}
