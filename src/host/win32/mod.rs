//! What Windows needs beyond winit.

pub mod display_power;
pub mod reveal;
pub mod scr;

/// `ExitProcess` kills the render threads and then runs each driver's detach code, which can wait for them for ever.
#[allow(unsafe_code)]
pub fn terminate(status: i32) -> ! {
    use windows_sys::Win32::System::Threading::{GetCurrentProcess, TerminateProcess};

    // SAFETY: neither call takes a pointer.
    unsafe { TerminateProcess(GetCurrentProcess(), status.cast_unsigned()) };
    std::process::exit(status)
}
