//! Starts the saver whenever the desktop has been idle for long enough.

mod wayland;

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use rustix::process::{Pid, Signal, kill_process};

use self::wayland::Compositor;
use super::Launch;
use super::bus::Buses;
use super::x11::IdleWatch;

/// Tells the saver that the desktop has seen input.
pub const IDLENESS_ENDED: Signal = Signal::USR2;
/// The longest sleep. The end of the session or of a film is noticed within it.
const LONGEST_NAP: Duration = Duration::from_secs(5);
/// Between two questions while the saver shows.
const SHORT_NAP: Duration = Duration::from_secs(1);
/// For input to reach the saver itself, before it is told of that.
const HEAD_START: Duration = Duration::from_millis(300);

trait Idleness {
    /// Sleeps for `nap` at the most, and then tells how long there has been no input.
    fn idle_time_after(&mut self, nap: Duration) -> anyhow::Result<Duration>;
}

impl<Ask: Fn() -> anyhow::Result<Duration>> Idleness for Ask {
    fn idle_time_after(&mut self, nap: Duration) -> anyhow::Result<Duration> {
        std::thread::sleep(nap);
        self()
    }
}

/// Returns only on failure, which the end of the session is too.
pub fn watch(after: Duration, saver: &Launch) -> anyhow::Result<()> {
    let buses = Buses::connect();
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let watch = |source, idleness: &mut dyn Idleness, is_inhibited: &dyn Fn() -> bool| {
        log::info!("waiting for {} of idleness, as told by {source}", humantime::format_duration(after));
        let obstacle = || {
            let film = (is_inhibited() || buses.is_inhibited()).then_some("a program inhibits idleness");
            let film = film.or_else(|| super::compositors::is_any_full_screen().then_some("a window is full screen"));
            film.or_else(|| buses.is_locked().then_some("the screen is locked"))
        };
        keep_watch(after, saver, idleness, obstacle)
    };
    if buses.mutter_idle_time().is_ok() {
        watch("Mutter", &mut || buses.mutter_idle_time().context("lost the connection to Mutter"), &|| false)
    } else if is_set("WAYLAND_DISPLAY") {
        watch("the compositor", &mut Compositor::connect(after)?, &|| false)
    } else if is_set("DISPLAY") {
        let server = IdleWatch::connect()?;
        let mut idle_time = || server.idle_time().context("lost the connection to the display");
        watch("the X server", &mut idle_time, &|| server.is_inhibited())
    } else {
        bail!("found no desktop to watch: neither DISPLAY nor WAYLAND_DISPLAY is set")
    }
}

/// Tells whenever the desktop says that the screen has been locked or unlocked.
pub fn follow_lock(tell: impl Fn(bool)) -> ! {
    const CHECKS: Duration = Duration::from_secs(2);
    let (buses, mut is_locked) = (Buses::connect(), false);
    loop {
        if std::mem::replace(&mut is_locked, buses.is_locked()) != is_locked {
            tell(is_locked);
        }
        std::thread::sleep(CHECKS);
    }
}

/// Sleeps until the idle time could have run out, and only then asks again.
fn keep_watch(
    after: Duration,
    saver: &Launch,
    idleness: &mut dyn Idleness,
    obstacle: impl Fn() -> Option<&'static str>,
) -> anyhow::Result<()> {
    // The wait starts anew after a film, and after a saver that ended by itself.
    let mut busy_at = Instant::now();
    let (mut held_off_by, mut left) = (None, Duration::ZERO);
    loop {
        let idle = idleness.idle_time_after(left.min(LONGEST_NAP))?;
        let before = std::mem::replace(&mut held_off_by, (idle >= after).then(&obstacle).flatten());
        if let Some(obstacle) = held_off_by.filter(|_| held_off_by != before) {
            log::info!("staying away while {obstacle}");
        }
        if before.or(held_off_by).is_some() {
            busy_at = Instant::now();
        }
        left = after.saturating_sub(idle.min(busy_at.elapsed()));
        if left.is_zero() {
            show(saver, idle, idleness)?;
            busy_at = Instant::now();
        }
    }
}

/// A process of its own gives back all its memory, and cannot take the watcher down with it.
fn show(saver: &Launch, mut idle: Duration, idleness: &mut dyn Idleness) -> anyhow::Result<()> {
    let started = Command::new(&saver.program).args(&saver.words).spawn();
    let Ok(mut child) = started.inspect_err(|error| log::warn!("cannot start {}: {error}", saver.program)) else {
        return Ok(());
    };
    loop {
        let before = std::mem::replace(&mut idle, idleness.idle_time_after(SHORT_NAP)?);
        if let Some(status) = child.try_wait()? {
            if !status.success() {
                log::warn!("the screensaver failed ({status})");
            }
            return Ok(());
        }
        if idle < before {
            std::thread::sleep(HEAD_START);
            kill_process(Pid::from_child(&child), IDLENESS_ENDED).ok();
        }
    }
}
