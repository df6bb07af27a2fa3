//! Where frames go: a file, the program's own windows, or a window that a screensaver host lends it.

mod governor;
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

use std::time::Duration;

pub use output::{Command, Output, OutputSpec};
pub use stats::Stats;

/// How often a host checks for what no event tells it, such as a display that has gone to sleep.
const LOOK_AROUND: Duration = Duration::from_millis(500);
const LOST_DISPLAY: &str = "lost the connection to the display";

/// Ends the process at once. A render thread may be blocked in the driver, and no exit may wait for it.
pub fn exit_now(status: i32) -> ! {
    // The C library's exit handlers would unload the driver under those threads.
    #[cfg(unix)]
    signal_hook::low_level::exit(status);
    #[cfg(not(unix))]
    std::process::exit(status);
}
