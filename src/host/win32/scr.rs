//! What Windows asks of a `.scr` file beyond its arguments: no console of its own, and a preview in another's window.
#![allow(unsafe_code)]

use std::num::NonZeroIsize;
use std::sync::Arc;

use windows_sys::Win32::Foundation::{HWND, RECT};
use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
use windows_sys::Win32::UI::WindowsAndMessaging::{GetClientRect, IsWindow};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::platform::windows::WindowExtWindows;
use winit::raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, Win32WindowHandle, WindowHandle,
};
use winit::window::{Window, WindowAttributes};

/// The program is built to have no console, so to print it borrows the terminal that started it, if one did.
pub fn attach_to_terminal() {
    // SAFETY: the call takes no pointer, and fails harmlessly when there is no such console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

/// winit gives a window's handle to the main thread only, and a render thread needs it to rebuild a lost surface.
#[derive(Clone, Debug)]
pub struct OnAnyThread(pub Arc<Window>);

impl HasWindowHandle for OnAnyThread {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        // SAFETY: the handle only goes to DXGI, Vulkan and WGL, which all accept it on any thread.
        unsafe { self.0.window_handle_any_thread() }
    }
}

impl HasDisplayHandle for OnAnyThread {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.0.display_handle()
    }
}

/// The little screen in the Screen Saver Settings dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct DialogPreview(NonZeroIsize);

impl DialogPreview {
    /// Window handles have 32 significant bits, whatever the size of a pointer.
    pub fn in_window(handle: u32) -> Option<Self> {
        NonZeroIsize::new(handle.cast_signed() as isize).map(Self).filter(|preview| preview.exists())
    }

    pub fn exists(self) -> bool {
        // SAFETY: any value may be asked about.
        unsafe { IsWindow(self.0.get() as HWND) != 0 }
    }

    /// Makes a window a child that covers the preview.
    pub fn cover(self, attributes: WindowAttributes) -> WindowAttributes {
        let mut area = RECT::default();
        // SAFETY: `area` outlives the call, which leaves it as it is if the handle is stale.
        unsafe { GetClientRect(self.0.get() as HWND, &raw mut area) };
        let attributes = attributes
            .with_decorations(false)
            .with_active(false)
            .with_position(PhysicalPosition::new(0, 0))
            .with_inner_size(PhysicalSize::new(area.right.max(1), area.bottom.max(1)));
        // SAFETY: the handle is only passed to the system, which refuses it if the window has gone meanwhile.
        unsafe { attributes.with_parent_window(Some(Win32WindowHandle::new(self.0).into())) }
    }
}
