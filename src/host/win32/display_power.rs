//! Whether Windows has switched the display off. It lets a screensaver run on behind a dark screen.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::Foundation::ERROR_SUCCESS;
use windows_sys::Win32::System::Power::{
    DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS, POWERBROADCAST_SETTING, PowerSettingRegisterNotification,
};
use windows_sys::Win32::System::SystemServices::{GUID_SESSION_DISPLAY_STATUS, PowerMonitorOff};
use windows_sys::Win32::UI::WindowsAndMessaging::{DEVICE_NOTIFY_CALLBACK, PBT_POWERSETTINGCHANGE};

static IS_OFF: AtomicBool = AtomicBool::new(false);

pub fn is_off() -> bool {
    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(watch);
    IS_OFF.load(Ordering::Relaxed)
}

/// Follows this session's display, which may be a remote one, for as long as the process lives.
fn watch() {
    let recipient = DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS { Callback: Some(on_change), Context: std::ptr::null_mut() };
    let (recipient, mut registration) = (Box::into_raw(Box::new(recipient)), std::ptr::null_mut());
    // SAFETY: the recipient is never freed, and the other two pointers outlive the call.
    let status = unsafe {
        PowerSettingRegisterNotification(
            &GUID_SESSION_DISPLAY_STATUS,
            DEVICE_NOTIFY_CALLBACK,
            recipient.cast(),
            &raw mut registration,
        )
    };
    if status != ERROR_SUCCESS {
        log::debug!("cannot tell when the display sleeps: error {status}");
    }
}

unsafe extern "system" fn on_change(_: *const c_void, event: u32, setting: *const c_void) -> u32 {
    if event == PBT_POWERSETTINGCHANGE
        // SAFETY: this event comes with such a setting, which lives until the callback returns.
        && let Some(setting) = unsafe { setting.cast::<POWERBROADCAST_SETTING>().as_ref() }
    {
        IS_OFF.store(i32::from(setting.Data[0]) == PowerMonitorOff, Ordering::Relaxed);
    }
    ERROR_SUCCESS
}
