//! Where frames go: a file, the program's own windows, or a window that a screensaver host lends it.

mod governor;
pub mod offscreen;
mod output;
pub mod pacing;
mod stats;
pub mod swapchain;
mod wake;
pub mod windows;

pub use output::{Command, Output, OutputSpec};
pub use stats::Stats;

/// Ends the process at once. A render thread may be blocked in the driver, and no exit may wait for it.
pub fn exit_now(status: i32) -> ! {
    // The C library's exit handlers would unload the driver under those threads.
    #[cfg(unix)]
    signal_hook::low_level::exit(status);
    #[cfg(not(unix))]
    std::process::exit(status);
}
