//! Where frames go: a file, the program's own windows, or a window that a screensaver host lends it.

#[cfg(windows)]
mod display_power;
mod governor;
mod history;
mod monitors;
pub mod offscreen;
mod output;
pub mod pacing;
#[cfg(windows)]
pub mod scr;
mod sight;
mod stats;
pub mod swapchain;
#[cfg(x11)]
#[cfg(test)]
mod tests;
mod wake;
pub mod windows;
#[cfg(x11)]
pub mod x11;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use output::{Command, Output, OutputSpec};
pub use stats::Stats;

/// How often a host checks for what no event tells it, such as a display that has gone to sleep.
const LOOK_AROUND: Duration = Duration::from_millis(500);
pub const LOST_DISPLAY: &str = "lost the connection to the display";

static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Ends the process at once. A render thread may be blocked in the driver, and no exit may wait for it.
pub fn exit_now(status: i32) -> ! {
    exit_after(status, || {})
}

/// Of several threads that want to exit, only the first has its last words and its status.
fn exit_after(status: i32, last_words: impl FnOnce()) -> ! {
    if IS_EXITING.swap(true, Ordering::SeqCst) {
        loop {
            std::thread::park();
        }
    }
    last_words();
    log::set_max_level(log::LevelFilter::Off);
    #[cfg(target_os = "linux")]
    hang_up();
    // The C library's exit handlers would unload the driver under the render threads.
    #[cfg(unix)]
    signal_hook::low_level::exit(status);
    #[cfg(not(unix))]
    std::process::exit(status);
}

/// Takes the windows off the screen. Left to itself the system closes the display's connection when the last thread has
/// ended, and on a busy machine Mesa's cache thread, which has the lowest priority, waits a second or more for its turn.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn hang_up() {
    // The display's sockets are among the first that the program opens.
    for descriptor in libc::STDERR_FILENO + 1..256 {
        // SAFETY: neither call takes a pointer or frees a descriptor, and both fail harmlessly on one that is no socket.
        unsafe {
            // One that was inherited lacks this flag, and may be in use by the parent.
            if libc::fcntl(descriptor, libc::F_GETFD) == libc::FD_CLOEXEC {
                libc::shutdown(descriptor, libc::SHUT_RDWR);
            }
        }
    }
}
