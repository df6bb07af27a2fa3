//! When the next frame is due. Presenting does not wait for the display everywhere, so the clock decides.

use std::time::{Duration, Instant};

use super::battery;
use crate::config::sections::{Display, OnBattery};
use crate::gpu::{AdapterKind, Gpu};

const FULL_RATE: f32 = 60.0;
pub const SOFTWARE_RATE: f32 = 30.0;
pub const MODEST_RATE: f32 = 20.0;
/// A display of 60.05 Hz still suits a cap of 60.
const CAP_SLACK: f64 = 0.98;
/// The share of a refresh by which one frame may be moved towards the display's beat.
const STRONGEST_PULL: f64 = 0.02;
/// Windows ends a wait for a message only on a tick of its 64 Hz clock. Sleeping is exact everywhere.
const COARSE_TIMER: Duration = Duration::from_millis(if cfg!(windows) { 17 } else { 0 });

/// The time from one of a display's refreshes to the next. Virtual displays give rates that mean nothing.
pub fn refresh_at(hertz: f64) -> Option<Duration> {
    (20.0..=1000.0).contains(&hertz).then(|| Duration::from_secs_f64(1.0 / hertz))
}

/// What a frame rate depends on, beside the settings.
#[derive(Clone, Copy, Default)]
pub struct Machine {
    pub is_software: bool,
    pub is_on_battery: bool,
    pub refresh: Option<Duration>,
    /// Whether its processor is to be spared: for the user's own work under an overlay, or as frames cost too much.
    pub is_busy: bool,
}

impl Machine {
    pub fn now(gpu: &Gpu, refresh: Option<Duration>) -> Self {
        Self {
            is_software: gpu.kind == AdapterKind::Software,
            is_on_battery: battery::is_in_use(),
            refresh,
            is_busy: false,
        }
    }

    /// The time from one frame to the next: whole refreshes, or some frames would show for longer.
    pub fn frame_period(self, display: &Display) -> Duration {
        let automatic = match self {
            Self { is_software: true, is_busy: true, .. } => MODEST_RATE,
            Self { is_software: true, .. } | Self { is_on_battery: true, .. } => SOFTWARE_RATE,
            _ => FULL_RATE,
        };
        let cap = match display.on_battery {
            OnBattery::Cap(cap) if self.is_on_battery => Some(cap.min(display.fps.unwrap_or(automatic))),
            _ => display.fps,
        };
        let wanted = Duration::from_secs_f64(1.0 / f64::from(cap.unwrap_or(automatic)));
        self.refresh.map_or(wanted, |refresh| in_whole_refreshes(wanted, refresh, cap.is_some()))
    }

    /// Whether frames and flakes may be given up to save CPU time. A user who sets a rate gets it.
    pub fn may_economise(self, display: &Display) -> bool {
        self.is_software && display.adaptive && display.fps.is_none()
    }

    pub fn holds_still(self, display: &Display) -> bool {
        self.is_on_battery && display.on_battery == OnBattery::Still
    }
}

fn in_whole_refreshes(wanted: Duration, refresh: Duration, is_cap: bool) -> Duration {
    let refreshes = wanted.div_duration_f64(refresh);
    let whole = if is_cap { (refreshes * CAP_SLACK).ceil() } else { (refreshes / CAP_SLACK).round() };
    refresh * (whole as u32).max(1)
}

/// What is known of when a display refreshes.
#[derive(Clone, Copy, Default)]
pub struct Cadence {
    pub refresh: Option<Duration>,
    pub last_refresh: Option<Instant>,
}

impl Cadence {
    /// Deadlines follow each other evenly, but a late frame is not made up for by a burst.
    ///
    /// They are drawn towards the refreshes. A frame that ended close to one would make it only some of the time.
    pub fn next_deadline(self, last: Instant, now: Instant, period: Duration) -> Instant {
        let even = last + period;
        let Some((refresh, seen)) = self.refresh.zip(self.last_refresh) else { return even.max(now) };
        let refreshes = even.saturating_duration_since(seen).div_duration_f64(refresh);
        let pull = (refreshes.round() - refreshes).clamp(-STRONGEST_PULL, STRONGEST_PULL);
        (even + refresh.mul_f64(STRONGEST_PULL + pull) - refresh.mul_f64(STRONGEST_PULL)).max(now)
    }
}

/// A frame shows the moment at which it was due, which keeps the steps of motion even, unless it is far behind that.
pub fn moment_to_show(due: Instant, now: Instant, period: Duration) -> Instant {
    if now.saturating_duration_since(due) < period { due } else { now }
}

/// The part of a wait that may be left to a coarse timer.
pub fn coarse_part(wait: Duration) -> Duration {
    wait.saturating_sub(COARSE_TIMER)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::config;

    fn rate_on(machine: Machine, settings: &str) -> u32 {
        rate(machine.frame_period(&config(settings).display))
    }

    fn rate(period: Duration) -> u32 {
        period.as_secs_f64().recip().round() as u32
    }

    #[test]
    fn a_software_adapter_gets_thirty_frames_unless_a_rate_is_set() {
        let machine = Machine { is_software: true, refresh: refresh_at(0.0), ..Machine::default() };
        assert_eq!(["", "display.fps=100"].map(|settings| rate_on(machine, settings)), [30, 100]);
    }

    #[test]
    fn only_a_software_adapter_that_is_left_to_itself_economises() {
        let [card, software] = [false, true].map(|is_software| Machine { is_software, ..Machine::default() });
        let displays = ["", "display.fps=30", "display.adaptive=false"].map(|settings| config(settings).display);
        assert_eq!(displays.each_ref().map(|display| software.may_economise(display)), [true, false, false]);
        assert!(!card.may_economise(&displays[0]));
        assert_eq!([software, card].map(|machine| rate_on(Machine { is_busy: true, ..machine }, "")), [20, 60]);
    }

    #[test]
    fn a_battery_lowers_the_rate_or_stops_the_picture_and_never_raises_it() {
        let [on_mains, on_battery] = [false, true].map(|is_on_battery| Machine { is_on_battery, ..Machine::default() });
        let settings = ["", "display.on_battery=10", "display.on_battery=50", "display.on_battery=50; display.fps=20"];
        assert_eq!(settings.map(|settings| rate_on(on_battery, settings)), [30, 10, 30, 20]);
        assert_eq!(settings.map(|settings| rate_on(on_mains, settings)), [60, 60, 60, 20]);
        let still = config("display.on_battery=still").display;
        assert!(on_battery.holds_still(&still) && !on_mains.holds_still(&still));
        assert!(!on_battery.holds_still(&config("").display));
    }

    #[test]
    fn frames_last_whole_refreshes_and_never_pass_the_cap_or_the_display() {
        let displays = [50.0, 59.94, 60.05, 75.0, 90.0, 120.0, 144.0, 165.0].map(|hertz| refresh_at(hertz).unwrap());
        let machines = displays.map(|refresh| Machine { refresh: Some(refresh), ..Machine::default() });
        let capped = |fps: f32| machines.map(|machine| rate_on(machine, &format!("display.fps={fps}")));
        let automatic = displays.map(|refresh| rate(in_whole_refreshes(Duration::from_secs(1) / 60, refresh, false)));
        assert_eq!(automatic, [50, 60, 60, 75, 45, 60, 72, 55]);
        assert_eq!(capped(60.0), [50, 60, 60, 38, 45, 60, 48, 55]);
        assert_eq!(capped(1000.0), [50, 60, 60, 75, 90, 120, 144, 165]);
    }

    #[test]
    fn a_late_frame_starts_no_burst() {
        let (start, period) = (Instant::now(), Duration::from_millis(20));
        assert_eq!(Cadence::default().next_deadline(start, start + period / 4, period), start + period);
        assert_eq!(Cadence::default().next_deadline(start, start + period * 50, period), start + period * 50);
    }

    #[test]
    fn frames_fall_into_step_with_a_display_whose_clock_differs_a_little() {
        let (start, refresh) = (Instant::now(), refresh_at(144.0).unwrap());
        let real = refresh.mul_f64(1.001);
        let mut deadline = start + refresh / 2;
        for frame in 0..2000 {
            let refreshes = (deadline - start).div_duration_f64(real);
            assert!(frame < 50 || (refreshes - refreshes.round()).abs() < 0.01, "frame {frame}: {refreshes}");
            let cadence = Cadence { refresh: Some(refresh), last_refresh: Some(start + real * refreshes as u32) };
            let next = cadence.next_deadline(deadline, deadline, 2 * refresh);
            assert!(((next - deadline).div_duration_f64(refresh) - 2.0).abs() < 0.021);
            deadline = next;
        }
    }

    #[test]
    fn a_frame_that_starts_a_little_late_shows_the_moment_it_was_due() {
        let (due, period) = (Instant::now(), Duration::from_millis(20));
        assert_eq!(moment_to_show(due, due + period / 3, period), due);
        assert_eq!(moment_to_show(due, due + period * 9, period), due + period * 9);
    }
}
