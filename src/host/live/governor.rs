//! When frames take too long it lowers the quality, if that is what costs, and then thins the snow.
//! Both come back when there is room for them.

use std::time::Duration;

use crate::config::sections::QualityLevel;
use crate::engine::Engine;

/// Shares of a frame's time. Between the two nothing changes, which is what keeps it from oscillating.
const OVERLOADED: f32 = 0.9;
const AT_EASE: f32 = 0.6;
/// A level comes back if the load would then be under this.
const ROOMY: f32 = 0.8;
/// A lower level that saves less of a frame's time than this is not worth having.
const LEAST_SAVING: f32 = 0.1;
/// A load wavers by this share of itself.
const LOAD_NOISE: f32 = 0.05;
/// What a lower level is taken to save if that could not be measured.
const GUESSED_SAVING: f32 = 0.3;
/// The seconds after a change of level in which its cross-fade ends and the load settles.
const SETTLING: f32 = 2.5;
/// The fastest change of the share, in e-folds a second: down for each doubling of the load, and up.
const THINNING_RATE: f32 = 0.8;
const RECOVERY_RATE: f32 = 0.06;
/// The load is averaged over about this many seconds, so that one slow frame changes nothing.
const MEMORY: f32 = 0.6;
/// Thinning below this many flakes would save nothing worth the loss.
const FEWEST_FLAKES: f32 = 3000.0;
/// Missing a higher frame rate than sixty is no reason to give anything up.
const SHORTEST_BUDGET: Duration = Duration::from_micros(16_667);
/// Nobody would miss the flakes above this share.
const NOTICEABLE_SHARE: f32 = 0.9;

/// What has been given up last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    Quality,
    Snow,
}

impl Reduction {
    pub fn words(self) -> &'static str {
        match self {
            Self::Quality => {
                "the sky and the trees move less smoothly, as this screen is too much work for this machine"
            }
            Self::Snow => "the snow is thinned, as all of it is too much work for this machine",
        }
    }
}

/// A frame, as the governor needs to know it.
#[derive(Clone, Copy)]
struct FrameReport {
    cost: Duration,
    period: Duration,
    /// False while painting or fading adds a cost that will pass.
    is_typical: bool,
    flakes: u32,
    chosen: QualityLevel,
}

pub struct Governor {
    /// The most of the pool that may run, however quick frames are.
    pub ceiling: f32,
    share: f32,
    load: f32,
    /// Frames in a row that took too long.
    slow_frames: u32,
    /// For each level that has been given up, the share of a frame's time that that saved.
    savings: Vec<f32>,
    /// The load before the last was given up, until the saving has been measured.
    load_before: Option<f32>,
    /// Whether a lower level has been tried in vain.
    are_flakes_to_blame: bool,
    seconds_at_level: f32,
}

impl Default for Governor {
    fn default() -> Self {
        Self {
            ceiling: 1.0,
            share: 1.0,
            load: 0.0,
            slow_frames: 0,
            savings: Vec::new(),
            load_before: None,
            are_flakes_to_blame: false,
            seconds_at_level: 0.0,
        }
    }
}

impl Governor {
    /// Acts on an engine after a frame that took `cost` of its `period`.
    pub fn govern(&mut self, engine: &mut Engine, cost: Duration, period: Duration) -> Option<Reduction> {
        let (config, chosen) = (&engine.landscape().loaded.config, engine.inputs().chosen_quality());
        if config.display.adaptive {
            let is_typical = engine.is_settled() && !engine.is_painting();
            self.after_frame(FrameReport { cost, period, is_typical, flakes: config.snow.count, chosen });
        } else {
            *self = Self::default();
        }
        engine.cap_quality(self.level(chosen));
        engine.thin_to(self.share);
        let thinned = (self.share < NOTICEABLE_SHARE).then_some(Reduction::Snow);
        // A level that is only on trial is not worth a word.
        thinned.or((self.savings.len() > self.load_before.iter().len()).then_some(Reduction::Quality))
    }

    fn level(&self, chosen: QualityLevel) -> QualityLevel {
        QualityLevel::ALL[(chosen as usize).saturating_sub(self.savings.len())]
    }

    fn after_frame(&mut self, frame: FrameReport) {
        let load = frame.cost.div_duration_f32(frame.period.max(SHORTEST_BUDGET));
        let seconds = frame.cost.max(frame.period).as_secs_f32().min(0.5);
        // A cost that will pass is no reason to give anything up for good, unless it is very high.
        let overloaded = if frame.is_typical { OVERLOADED } else { 2.0 * OVERLOADED };
        self.slow_frames = if load > overloaded { self.slow_frames.saturating_add(1) } else { 0 };
        // A frame that stands alone, such as the first or the one after a pause, says little about the machine.
        let credible = if self.slow_frames < 3 { load.min(1.0) } else { load };
        self.load = (self.load + (credible - self.load) * (1.0 - (-seconds / MEMORY).exp())).min(credible.max(1.0));
        self.savings.truncate(frame.chosen as usize);
        self.seconds_at_level += seconds;
        let has_settled = self.seconds_at_level >= SETTLING;
        if let Some(before) = self.load_before.take_if(|_| has_settled) {
            self.judge_level(before, frame.is_typical);
        }

        let thinnest = (FEWEST_FLAKES / frame.flakes as f32).min(1.0);
        let may_lower =
            self.level(frame.chosen) > QualityLevel::Low && (!self.are_flakes_to_blame || self.share <= thinnest);
        if self.load > overloaded && load > overloaded {
            if may_lower && self.seconds_at_level >= SETTLING {
                self.savings.push(GUESSED_SAVING);
                self.load_before = (frame.is_typical && !self.are_flakes_to_blame).then_some(self.load);
                self.seconds_at_level = 0.0;
            } else if !may_lower && self.load_before.is_none() && (has_settled || self.savings.is_empty()) {
                self.share *= (-THINNING_RATE * seconds * (0.15 + (self.load / overloaded).log2())).exp();
            }
        } else if self.share < self.ceiling {
            self.share *= if self.load < AT_EASE { (RECOVERY_RATE * seconds).exp() } else { 1.0 };
        } else if has_settled && frame.is_typical {
            self.are_flakes_to_blame &= self.load >= AT_EASE;
            if self.savings.pop_if(|saving| self.load + *saving < ROOMY).is_some() {
                self.seconds_at_level = 0.0;
            }
        }
        self.share = self.share.min(self.ceiling).max(thinnest).min(1.0);
    }

    /// Keeps the level that was tried only if it has helped.
    fn judge_level(&mut self, load_before: f32, is_typical: bool) {
        let saving = load_before - self.load;
        if is_typical && self.savings.pop().is_some() {
            self.are_flakes_to_blame = saving < LEAST_SAVING.max(LOAD_NOISE * load_before);
            self.savings.extend((!self.are_flakes_to_blame).then_some(saving));
        }
    }
}

#[cfg(test)]
mod tests {
    use QualityLevel::{High, Low, Medium};

    use super::*;

    const PERIOD: Duration = Duration::from_micros(16_667);
    const SECOND: usize = 60;

    /// What a frame costs on some machine, in periods.
    #[derive(Clone, Copy)]
    struct Costs {
        /// At each level, from low to high.
        screen: [f32; 3],
        /// With all of them running.
        flakes: f32,
    }

    /// The level and the share of the flakes after each frame.
    fn run(governor: &mut Governor, chosen: QualityLevel, costs: Costs, seconds: usize) -> Vec<(QualityLevel, f32)> {
        let frame = |index: usize| {
            let unevenness = if index.is_multiple_of(4) { 1.2 } else { 0.93 };
            // A change of level cross-fades.
            let is_typical = governor.seconds_at_level > 0.7;
            let periods = costs.screen[governor.level(chosen) as usize] + costs.flakes * governor.share;
            let cost = PERIOD.mul_f32(periods * unevenness + if is_typical { 0.0 } else { 0.2 });
            governor.after_frame(FrameReport { cost, period: PERIOD, is_typical, flakes: 1_000_000, chosen });
            (governor.level(chosen), governor.share)
        };
        (0..seconds * SECOND).map(frame).collect()
    }

    /// Where it ends, once it has held still for a minute.
    fn settled(governor: &mut Governor, chosen: QualityLevel, costs: Costs) -> (QualityLevel, f32) {
        run(governor, chosen, costs, 120);
        let frames = run(governor, chosen, costs, 60);
        let (level, share) = frames[0];
        assert!(frames.iter().all(|frame| frame.0 == level && (frame.1 / share - 1.0).abs() < 0.01), "it hunts");
        (level, share)
    }

    #[test]
    fn a_large_screen_on_a_weak_card_loses_quality_and_keeps_its_snow() {
        for (chosen, screen, level) in
            [(Medium, [0.4, 1.3, 3.0], Low), (High, [0.3, 0.6, 1.4], Medium), (High, [0.5, 1.5, 4.0], Low)]
        {
            let (mut governor, costs) = (Governor::default(), Costs { screen, flakes: 0.15 });
            assert!(run(&mut governor, chosen, costs, 30).iter().all(|&(_, share)| share == 1.0), "{screen:?}");
            assert_eq!(settled(&mut governor, chosen, costs), (level, 1.0), "{screen:?}");
        }
    }

    #[test]
    fn too_many_flakes_are_thinned_until_frames_fit_and_cost_no_quality() {
        for (chosen, flakes) in [(Low, 1.0), (Low, 30.0), (High, 1.0), (High, 3.0)] {
            let (level, share) = settled(&mut Governor::default(), chosen, Costs { screen: [0.27, 0.28, 0.3], flakes });
            assert!(level == chosen && (AT_EASE * 0.9..1.0).contains(&(0.3 + flakes * share)), "{flakes}: {share}");
        }
    }

    #[test]
    fn where_both_cost_too_much_the_quality_goes_first_and_comes_back_last() {
        let mut governor = Governor::default();
        let falling = run(&mut governor, High, Costs { screen: [0.3, 0.8, 1.5], flakes: 2.0 }, 60);
        assert!(falling.iter().all(|&(level, share)| level == Low || share == 1.0));
        assert!(falling[falling.len() - 1].1 < 0.35);
        let mut governor = Governor::default();
        run(&mut governor, High, Costs { screen: [0.2, 0.35, 0.6], flakes: 2.0 }, 60);
        let rising = run(&mut governor, High, Costs { screen: [0.2, 0.35, 0.6], flakes: 0.05 }, 120);
        assert!(rising.iter().all(|&(level, share)| level == Low || share == 1.0));
        assert_eq!((rising[0].0, rising[rising.len() - 1]), (Low, (High, 1.0)));
    }

    #[test]
    fn a_ceiling_thins_quick_frames_too_but_not_sparse_snow() {
        let share_of = |flakes| {
            let mut governor = Governor { ceiling: 0.5, ..Governor::default() };
            governor.after_frame(FrameReport {
                cost: PERIOD / 10,
                period: PERIOD,
                is_typical: true,
                flakes,
                chosen: Low,
            });
            governor.share
        };
        assert_eq!([11_000, 4000, 1000].map(share_of), [0.5, 0.75, 1.0]);
    }

    #[test]
    fn one_slow_frame_changes_nothing() {
        for chosen in QualityLevel::ALL {
            let (mut governor, easy) = (Governor::default(), Costs { screen: [0.1; 3], flakes: 0.1 });
            run(&mut governor, chosen, easy, 10);
            let cost = Duration::from_secs(3);
            governor.after_frame(FrameReport { cost, period: PERIOD, is_typical: true, flakes: 1_000_000, chosen });
            assert!(run(&mut governor, chosen, easy, 5).iter().all(|&frame| frame == (chosen, 1.0)));
        }
    }
}
