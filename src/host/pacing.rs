//! When the next frame is due. Presenting does not wait for the display everywhere, so the clock decides.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

const FULL_RATE: f32 = 60.0;
const THRIFTY_RATE: f32 = 30.0;
const LONGEST_PAINTING: Duration = Duration::from_millis(250);
const BATTERY_CHECKS: Duration = Duration::from_secs(30);

/// The time from one frame to the next under `display.fps`.
pub fn frame_period(fps: Option<f32>, is_software: bool) -> Duration {
    let automatic = || if is_software || is_on_battery() { THRIFTY_RATE } else { FULL_RATE };
    Duration::from_secs_f32(1.0 / fps.unwrap_or_else(automatic))
}

/// Deadlines follow each other evenly, but a late frame is not made up for by a burst.
pub fn next_deadline(last: Instant, now: Instant, period: Duration) -> Instant {
    (last + period).max(now)
}

/// How long to paint the land after a frame: as long as the frame took, or a part of its period if that is longer.
pub fn painting_time(frame: Duration, period: Duration) -> Duration {
    frame.max(period / 3).min(LONGEST_PAINTING)
}

/// Asking can take long enough to drop a frame, so a thread of its own does it.
fn is_on_battery() -> bool {
    static ON_BATTERY: AtomicBool = AtomicBool::new(false);
    static WATCHING: Once = Once::new();
    WATCHING.call_once(|| {
        let watch = || {
            loop {
                let batteries = starship_battery::Manager::new().and_then(|manager| manager.batteries());
                let mut states = batteries.into_iter().flatten().flatten().map(|battery| battery.state());
                ON_BATTERY.store(states.any(|state| state == starship_battery::State::Discharging), Ordering::Relaxed);
                std::thread::sleep(BATTERY_CHECKS);
            }
        };
        std::thread::Builder::new().name("battery".into()).spawn(watch).ok();
    });
    ON_BATTERY.load(Ordering::Relaxed)
}

/// Waits longer after each failure in a row, and has less and less to say about them.
#[derive(Default)]
pub struct Backoff {
    failures: u32,
}

impl Backoff {
    const FIRST_WAIT: Duration = Duration::from_millis(100);
    const LONGEST_WAIT: Duration = Duration::from_secs(30);
    /// A run this long counts as a recovery.
    const HEALTHY: Duration = Duration::from_secs(60);

    /// How long to wait after a run that lasted this long, and whether its failure is worth logging.
    pub fn after_failure(&mut self, lasted: Duration) -> (Duration, bool) {
        self.failures = if lasted >= Self::HEALTHY { 1 } else { self.failures.saturating_add(1) };
        let wait = Self::FIRST_WAIT.saturating_mul(2_u32.saturating_pow(self.failures - 1));
        (wait.min(Self::LONGEST_WAIT), self.failures.is_power_of_two())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_software_adapter_gets_thirty_frames_unless_a_rate_is_set() {
        assert_eq!(frame_period(None, true).as_millis(), 33);
        assert_eq!(frame_period(Some(100.0), true).as_secs_f32(), 0.01);
    }

    #[test]
    fn a_late_frame_starts_no_burst() {
        let (start, period) = (Instant::now(), Duration::from_millis(20));
        assert_eq!(next_deadline(start, start + period / 4, period), start + period);
        assert_eq!(next_deadline(start, start + period * 50, period), start + period * 50);
    }

    #[test]
    fn a_day_of_failures_neither_spins_nor_floods_the_log() {
        let mut backoff = Backoff::default();
        let (mut waited, mut attempts, mut lines) = (Duration::ZERO, 0, 0);
        while waited < Duration::from_secs(86_400) {
            let (wait, is_logged) = backoff.after_failure(Duration::ZERO);
            (waited, attempts, lines) = (waited + wait, attempts + 1, lines + u32::from(is_logged));
        }
        assert!(attempts < 3000 && lines < 15, "{attempts} attempts, {lines} lines");
        assert_eq!(backoff.after_failure(Duration::from_secs(600)), (Backoff::FIRST_WAIT, true));
    }
}
