//! Where frames go: a file, the program's own windows, or a window that a screensaver host lends it.

pub mod desk;
pub mod live;
pub mod monitors;
pub mod offscreen;
pub mod output;
pub mod portable;
pub mod threads;
mod wake;
pub mod wall;
#[cfg(freedesktop)]
pub mod wayland;
#[cfg(windows)]
pub mod win32;
#[cfg(freedesktop)]
pub mod x11;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

#[cfg(not(freedesktop))]
pub use self::portable::saver::{list_monitors, run as run_wall};

/// How often a host checks for what no event tells it, such as a display that has gone to sleep.
const LOOK_AROUND: Duration = Duration::from_millis(500);
pub const LOST_DISPLAY: &str = "lost the connection to the display";

const NO_DISPLAY: &str = "cannot open a display: no X11 or Wayland session answers at DISPLAY or WAYLAND_DISPLAY. Without one, `snowhill render --out snow.png` draws a picture";

static IS_EXITING: AtomicBool = AtomicBool::new(false);

/// Covers every monitor until it is told to stop, and then ends the process. Returns only on failure.
#[cfg(freedesktop)]
pub fn run_wall(show: wall::Show) -> anyhow::Result<()> {
    use anyhow::Context;
    use wall::Role;

    let is_on_desk = matches!(show.role, Role::Overlay | Role::Wallpaper);
    match wayland::connect() {
        Some(connection) if !is_on_desk || wayland::has_layers(&connection) => wayland::client::run(&connection, show),
        Some(_) if show.role == Role::Wallpaper => anyhow::bail!(
            "this compositor has no layer shell, so nothing can be drawn behind its windows. \
             On GNOME, set a picture from `snowhill render` as the background"
        ),
        Some(_) => {
            let server = x11::Server::connect().context("this compositor has neither layer shell nor Xwayland")?;
            x11::desk::check_xwayland(&server).and_then(|()| x11::desk::run(server, show))
        }
        None if is_on_desk => x11::desk::run(connect_to_x11()?, show),
        None => x11::saver::run(connect_to_x11()?, show),
    }
}

#[cfg(freedesktop)]
pub fn list_monitors() -> anyhow::Result<Vec<monitors::Monitor>> {
    wayland::connect().map_or_else(|| connect_to_x11()?.monitors(), |connection| wayland::list_monitors(&connection))
}

#[cfg(freedesktop)]
fn connect_to_x11() -> anyhow::Result<x11::Server> {
    x11::Server::connect().map_err(|_| anyhow::anyhow!(NO_DISPLAY))
}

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
    #[cfg(windows)]
    win32::terminate(status);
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
