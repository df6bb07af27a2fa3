//! Asks the desktop to keep the display on. X11 and Wayland are also asked themselves, by the hosts.

/// For as long as the process lasts. Call it on a thread that does too.
#[cfg(freedesktop)]
pub fn keep_awake() {
    let buses = super::bus::Buses::connect();
    buses.inhibit_idleness();
    // The request ends with the connection.
    std::mem::forget(buses);
}

#[cfg(windows)]
#[allow(unsafe_code)]
pub fn keep_awake() {
    use windows_sys::Win32::System::Power::{
        ES_CONTINUOUS, ES_DISPLAY_REQUIRED, ES_SYSTEM_REQUIRED, SetThreadExecutionState,
    };

    // SAFETY: it takes only flags.
    unsafe { SetThreadExecutionState(ES_CONTINUOUS | ES_DISPLAY_REQUIRED | ES_SYSTEM_REQUIRED) };
}

#[cfg(target_os = "macos")]
pub fn keep_awake() {
    let until_the_end = ["-d", "-w", &std::process::id().to_string()];
    if let Err(error) = std::process::Command::new("caffeinate").args(until_the_end).spawn() {
        log::warn!("cannot keep the display awake: {error}");
    }
}
