//! Starts the saver whenever the desktop has been idle for long enough.

mod bus;
mod x11;

use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};

use self::bus::Buses;
use self::x11::Server;
use super::Launch;
use super::lock::Lock;

/// The longest sleep. The end of the session or of a film is noticed within it.
const LONGEST_NAP: Duration = Duration::from_secs(5);

pub const NO_SWAYIDLE: &str = "install swayidle, which tells snowhill when this desktop is idle";

/// Returns only on failure, which the end of the session is too.
pub fn watch(after: Duration, saver: &Launch, lock: Lock) -> anyhow::Result<()> {
    let buses = Buses::connect();
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let announce =
        |source| log::info!("waiting for {} of idleness, as told by {source}", humantime::format_duration(after));
    if buses.mutter_idle_time().is_ok() {
        announce("Mutter");
        let idle_time = || buses.mutter_idle_time().context("lost the connection to Mutter");
        keep_watch(after, saver, idle_time, || buses.is_inhibited())
    } else if is_set("WAYLAND_DISPLAY") {
        announce("swayidle");
        become_swayidle(after, saver, lock)
    } else if is_set("DISPLAY") {
        let server = Server::connect()?;
        announce("the X server");
        let idle_time = || server.idle_time().context("lost the connection to the display");
        keep_watch(after, saver, idle_time, || server.is_inhibited() || buses.is_inhibited())
    } else {
        bail!("found no desktop to watch: neither DISPLAY nor WAYLAND_DISPLAY is set")
    }
}

/// Sleeps until the idle time could have run out, and only then asks again.
fn keep_watch(
    after: Duration,
    saver: &Launch,
    idle_time: impl Fn() -> anyhow::Result<Duration>,
    is_inhibited: impl Fn() -> bool,
) -> anyhow::Result<()> {
    // The wait starts anew after a film, and after a saver that ended by itself.
    let mut busy_at = Instant::now();
    let mut was_inhibited = false;
    loop {
        let idle = idle_time()?;
        let is_held_off = idle >= after && is_inhibited();
        if is_held_off && !was_inhibited {
            log::info!("staying away while a program inhibits idleness");
        }
        if std::mem::replace(&mut was_inhibited, is_held_off) || is_held_off {
            busy_at = Instant::now();
        }
        let left = after.saturating_sub(idle.min(busy_at.elapsed()));
        if left.is_zero() {
            show(saver);
            busy_at = Instant::now();
        }
        std::thread::sleep(left.min(LONGEST_NAP));
    }
}

/// A process of its own gives back all its memory, and cannot take the watcher down with it.
fn show(saver: &Launch) {
    match Command::new(&saver.program).args(&saver.words).status() {
        Ok(status) if status.success() => {}
        Ok(status) => log::warn!("the screensaver failed ({status})"),
        Err(error) => log::warn!("cannot start {}: {error}", saver.program),
    }
}

/// The compositor itself holds swayidle off while idleness is inhibited.
fn become_swayidle(after: Duration, saver: &Launch, Lock(lock): Lock) -> anyhow::Result<()> {
    let error = Command::new("swayidle")
        // The user's own rules belong to the user's own swayidle.
        .args(["-C", "/dev/null", "timeout", &after.as_secs_f64().ceil().to_string()])
        .arg(format!("exec {} </dev/null", saver.for_shell()))
        // As its standard input, the lock lasts for as long as swayidle does.
        .stdin(lock.map_or_else(Stdio::null, Stdio::from))
        .exec();
    bail!("cannot start swayidle ({error}): {NO_SWAYIDLE}")
}
