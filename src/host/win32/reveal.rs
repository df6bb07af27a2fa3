//! Shows a window only once it is black. With nothing presented it would be white until the shaders have compiled.
#![allow(unsafe_code)]

use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Dwm::{DWMWA_CLOAK, DwmSetWindowAttribute};
use windows_sys::Win32::Graphics::Gdi::{
    BLACK_BRUSH, GetStockObject, RDW_ERASE, RDW_ERASENOW, RDW_INVALIDATE, RedrawWindow,
};
use windows_sys::Win32::UI::WindowsAndMessaging::{GCLP_HBRBACKGROUND, SetClassLongPtrW, SetForegroundWindow};
use winit::window::Window;

/// The window has to have been made invisible.
pub fn show_black(window: &Window) {
    let handle = handle_of(window);
    // A cloaked window can be painted, as a hidden one cannot, but is not seen.
    let cloak = |is_cloaked: i32| {
        // SAFETY: the value outlives the call, which is given its size.
        unsafe {
            DwmSetWindowAttribute(handle, DWMWA_CLOAK as u32, (&raw const is_cloaked).cast(), size_of::<i32>() as u32)
        }
    };
    cloak(1);
    // SAFETY: the handle is that of a living window, and a stock brush is never freed.
    unsafe { SetClassLongPtrW(handle, GCLP_HBRBACKGROUND, GetStockObject(BLACK_BRUSH) as _) };
    window.set_visible(true);
    // SAFETY: null stands for the whole window.
    unsafe { RedrawWindow(handle, std::ptr::null(), std::ptr::null_mut(), RDW_INVALIDATE | RDW_ERASE | RDW_ERASENOW) };
    cloak(0);
}

/// winit's way of doing this presses Alt, which would restart the idle time.
pub fn take_keyboard(window: &Window) {
    // SAFETY: the handle is that of a living window.
    unsafe { SetForegroundWindow(handle_of(window)) };
}

/// On Windows winit's id for a window is its handle.
fn handle_of(window: &Window) -> HWND {
    u64::from(window.id()) as HWND
}
