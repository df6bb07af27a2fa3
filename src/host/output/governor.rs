//! Thins the snow when frames take too long, and lets it come back when they do not.

use std::time::Duration;

use crate::engine::Engine;

/// Shares of a frame's time. Between the two nothing changes, which is what keeps it from oscillating.
const OVERLOADED: f32 = 0.9;
const AT_EASE: f32 = 0.6;
/// The fastest change of the share, in e-folds a second: down for each doubling of the load, and up.
const THINNING_RATE: f32 = 0.8;
const RECOVERY_RATE: f32 = 0.06;
/// The load is averaged over about this many seconds, so that one slow frame changes nothing.
const MEMORY: f32 = 0.6;
/// Thinning below this many flakes would save nothing worth the loss.
const FEWEST_FLAKES: f32 = 3000.0;
/// Missing a higher frame rate than sixty is no reason to thin the snow.
const SHORTEST_BUDGET: Duration = Duration::from_micros(16_667);
/// Nobody would miss the flakes above this share.
const NOTICEABLE_SHARE: f32 = 0.9;
const THINNED: &str =
    "the snow is thinned, as all of snow.count is too much work for this machine; display.adaptive = false stops that";

pub struct Governor {
    /// The most of the pool that may run, however quick frames are.
    pub ceiling: f32,
    share: f32,
    load: f32,
    /// Frames in a row that took too long.
    slow_frames: u32,
}

impl Default for Governor {
    fn default() -> Self {
        Self { ceiling: 1.0, share: 1.0, load: 0.0, slow_frames: 0 }
    }
}

impl Governor {
    /// Thins an engine's snow after a frame that took `work` of its `period`. Gives words for the user while it is thin.
    pub fn govern(&mut self, engine: &mut Engine, work: Duration, period: Duration) -> Option<&'static str> {
        let config = &engine.landscape().loaded.config;
        // Painting slows frames for a while, which is no reason to thin the snow for good.
        let allowed = if engine.is_painting() { 2 * period } else { period };
        let share = if config.display.adaptive { self.after_frame(work, allowed, config.snow.count) } else { 1.0 };
        engine.thin_to(share);
        (share < NOTICEABLE_SHARE).then_some(THINNED)
    }

    /// The share of a pool of `count` flakes to run, after a frame that took `work` of its `period`.
    fn after_frame(&mut self, work: Duration, period: Duration, count: u32) -> f32 {
        let load = work.div_duration_f32(period.max(SHORTEST_BUDGET));
        let seconds = work.max(period).as_secs_f32().min(0.5);
        self.slow_frames = if load > OVERLOADED { self.slow_frames.saturating_add(1) } else { 0 };
        // A frame that stands alone, such as the first or the one after a pause, says little about the machine.
        let credible = if self.slow_frames < 3 { load.min(1.0) } else { load };
        self.load = (self.load + (credible - self.load) * (1.0 - (-seconds / MEMORY).exp())).min(credible.max(1.0));
        if self.load > OVERLOADED && load > OVERLOADED {
            self.share *= (-THINNING_RATE * seconds * (0.15 + (self.load / OVERLOADED).log2())).exp();
        } else if self.load < AT_EASE {
            self.share *= (RECOVERY_RATE * seconds).exp();
        }
        self.share = self.share.min(self.ceiling).max(FEWEST_FLAKES / count as f32).min(1.0);
        self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PERIOD: Duration = Duration::from_millis(33);

    /// The share after each frame on a machine where a frame at full strength costs `full_cost` periods.
    fn run(governor: &mut Governor, full_cost: f32, frames: usize) -> Vec<f32> {
        let frame = |index: usize| {
            let unevenness = if index.is_multiple_of(4) { 1.2 } else { 0.93 };
            governor.after_frame(PERIOD.mul_f32((0.3 + full_cost * governor.share) * unevenness), PERIOD, 1_000_000)
        };
        (0..frames).map(frame).collect()
    }

    #[test]
    fn overload_thins_the_snow_until_frames_fit_and_then_holds_still() {
        for full_cost in [1.0, 4.0, 30.0] {
            let shares = run(&mut Governor::default(), full_cost, 4000);
            let settled = shares[3999];
            assert!(
                (AT_EASE * 0.95..1.0).contains(&(0.3 + full_cost * settled)),
                "cost {full_cost} settled at {settled}"
            );
            assert!(shares[2000..].iter().all(|share| (share / settled - 1.0).abs() < 0.01));
        }
    }

    #[test]
    fn a_ceiling_thins_quick_frames_too_but_not_sparse_snow() {
        let share_of = |count| Governor { ceiling: 0.5, ..Governor::default() }.after_frame(PERIOD / 10, PERIOD, count);
        assert_eq!([11_000, 4000, 1000].map(share_of), [0.5, 0.75, 1.0]);
    }

    #[test]
    fn one_slow_frame_changes_nothing_and_the_snow_comes_back() {
        let mut governor = Governor::default();
        assert_eq!(governor.after_frame(Duration::from_secs(3), PERIOD, 1_000_000), 1.0);
        assert!(run(&mut governor, 2.0, 500)[499] < 0.5);
        assert_eq!(run(&mut governor, 0.1, 2000)[1999], 1.0);
    }
}
