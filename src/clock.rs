//! Time as whole ticks. Real time is always passed in.

use std::time::Duration;

pub const TICKS_PER_SECOND: u64 = 60;

/// A longer gap between frames is a pause, such as a suspend, and is not caught up on.
const LONGEST_FRAME: Duration = Duration::from_secs(2);
/// Catching up on more than this would only make the next frame later still.
const MOST_CATCH_UP: Duration = Duration::from_millis(400);

/// How many whole ticks fit in a duration.
pub fn ticks_in(duration: Duration) -> u64 {
    // The slack makes up for durations such as 1/30 s, which nanoseconds hold a little short.
    ((duration.as_nanos() + 1) * u128::from(TICKS_PER_SECOND) / 1_000_000_000) as u64
}

/// A value that rises by one every `period` ticks, split so that it stays exact however long the clock runs.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Phase {
    /// Wraps, as the lattice of the shaders' noise does.
    pub whole: u32,
    pub fraction: f32,
    /// A struct inside a uniform fills 16 bytes.
    padding: [u32; 2],
}

impl Phase {
    pub fn at(tick: u64, period: u64) -> Self {
        Self { whole: (tick / period) as u32, fraction: (tick % period) as f32 / period as f32, padding: [0; 2] }
    }

    /// After so many periods, which need not be whole.
    pub fn after(periods: f64) -> Self {
        Self { whole: periods as u64 as u32, fraction: periods.fract() as f32, padding: [0; 2] }
    }
}

/// Whether someone is watching.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Fade in, show a draft soon, and spread slow work over frames.
    Live,
    /// Only finished pictures are wanted, and each depends on its tick alone.
    Exact,
}

/// Turns the time between live frames into ticks.
#[derive(Default)]
pub struct Ticker {
    /// Time not yet simulated, in ticks, below one.
    remainder: f64,
}

impl Ticker {
    /// The ticks to run for a frame that comes `elapsed` after the last.
    pub fn ticks_after(&mut self, elapsed: Duration) -> u64 {
        if elapsed > LONGEST_FRAME {
            return 1;
        }
        let due = self.remainder + elapsed.min(MOST_CATCH_UP).as_secs_f64() * TICKS_PER_SECOND as f64;
        self.remainder = due.fract();
        due as u64
    }

    /// How far the present lies between the last two ticks, 0 to 1.
    pub fn blend(&self) -> f32 {
        self.remainder as f32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_frame_rate_runs_sixty_ticks_a_second() {
        for fps in [7, 30, 60, 144] {
            let mut ticker = Ticker::default();
            let ticks: u64 = (0..fps * 100).map(|_| ticker.ticks_after(Duration::from_secs(1) / fps)).sum();
            assert!(ticks.abs_diff(6000) <= 1, "{ticks} ticks at {fps} fps");
        }
        assert_eq!(ticks_in(Duration::from_secs(1) / 30), 2);
        assert_eq!(ticks_in(Duration::from_millis(16)), 0);
    }

    #[test]
    fn a_long_pause_is_not_caught_up_on() {
        assert_eq!(Ticker::default().ticks_after(Duration::from_secs(8 * 3600)), 1);
    }
}
