//! An X11 window as a graphics driver needs it.

use std::num::NonZeroU32;
use std::ptr::NonNull;
use std::sync::Arc;

use anyhow::Context;
use wgpu::rwh;
use x11rb::protocol::xproto::Window;
use x11rb::xcb_ffi::XCBConnection;

use super::server::NO_SERVER;
use crate::host::output::Pane;

/// A window, with a connection that only the graphics driver uses.
#[derive(Clone, Debug)]
pub struct DrawnWindow {
    pub server: Arc<XCBConnection>,
    pub screen: usize,
    pub window: NonZeroU32,
}

impl DrawnWindow {
    pub fn connect(window: Window) -> anyhow::Result<Self> {
        x11rb::xcb_ffi::load_libxcb().context("cannot load libxcb (libxcb1 on Debian and Ubuntu)")?;
        let (server, screen) = XCBConnection::connect(None).context(NO_SERVER)?;
        Ok(Self { server: Arc::new(server), screen, window: window.try_into()? })
    }

    pub fn pane(&self) -> Pane {
        Pane { window: Arc::new(self.clone()), x11_window: Some(self.window.get()), ask_for_refresh: None }
    }
}

#[allow(unsafe_code)]
impl rwh::HasDisplayHandle for DrawnWindow {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        let handle = rwh::XcbDisplayHandle::new(NonNull::new(self.server.get_raw_xcb_connection()), self.screen as i32);
        // SAFETY: the connection stays open for as long as `self` is borrowed.
        Ok(unsafe { rwh::DisplayHandle::borrow_raw(handle.into()) })
    }
}

#[allow(unsafe_code)]
impl rwh::HasWindowHandle for DrawnWindow {
    fn window_handle(&self) -> Result<rwh::WindowHandle<'_>, rwh::HandleError> {
        // SAFETY: a window's id is no pointer. If the host destroys the window, requests on it only fail.
        Ok(unsafe { rwh::WindowHandle::borrow_raw(rwh::XcbWindowHandle::new(self.window).into()) })
    }
}
