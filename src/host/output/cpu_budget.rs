//! Holds a software adapter to about half of one core: first by fewer frames, and then by thinner snow.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;

use super::pacing::{MODEST_RATE, SOFTWARE_RATE};

/// Shares of one core. Between the two nothing changes. The budget leaves room for the display server's part.
const BUDGET: f32 = 0.55;
const AT_EASE: f32 = 0.47;
/// The load is taken over this long, which evens out the sweep of the backdrop.
const SPELL: Duration = Duration::from_secs(2);
/// A spell that lasts this long held a pause, and says nothing about the load.
const BROKEN_SPELL: Duration = Duration::from_secs(4);
/// In e-folds a second. One spell's change is too small to carry the load from one limit to the other.
const THINNING_RATE: f32 = 0.05;
/// Snow still looks full at this share of its flakes.
const THINNEST: f32 = 0.5;

pub struct CpuBudget {
    /// When this spell began, and the CPU time that the process had used by then.
    spell: Option<(Instant, Duration)>,
    last_frame: Option<Instant>,
    is_slowed: bool,
    share: f32,
    /// The share's change, in e-folds a second.
    trend: f32,
}

impl Default for CpuBudget {
    fn default() -> Self {
        Self { spell: None, last_frame: None, is_slowed: false, share: 1.0, trend: 0.0 }
    }
}

impl CpuBudget {
    pub fn is_slowed(&self) -> bool {
        self.is_slowed
    }

    /// The most of the pool that may run.
    pub fn share(&self) -> f32 {
        self.share
    }

    /// `is_typical` is false while painting or fading adds a cost that will pass.
    pub fn after_frame(&mut self, is_typical: bool) {
        match ProcessTime::try_now() {
            Ok(used) if is_typical => self.account(Instant::now(), used.as_duration()),
            _ => (self.spell, self.trend) = (None, 0.0),
        }
    }

    fn account(&mut self, now: Instant, used: Duration) {
        let (began, used_before) = *self.spell.get_or_insert((now, used));
        let length = now - began;
        if length >= BROKEN_SPELL {
            (self.spell, self.trend) = (None, 0.0);
        } else if length >= SPELL {
            self.spell = Some((now, used));
            self.answer(used.saturating_sub(used_before).div_duration_f32(length));
        }
        let frame = self.last_frame.replace(now).map_or(Duration::ZERO, |last| now - last);
        self.share = (self.share * (self.trend * frame.as_secs_f32()).exp()).clamp(THINNEST, 1.0);
    }

    /// What was given up last comes back first.
    fn answer(&mut self, load: f32) {
        self.trend = 0.0;
        if load > BUDGET && !self.is_slowed {
            self.is_slowed = true;
        } else if load > BUDGET {
            self.trend = -THINNING_RATE;
        } else if load < AT_EASE && self.share < 1.0 {
            self.trend = THINNING_RATE;
        } else if load * SOFTWARE_RATE / MODEST_RATE < AT_EASE {
            self.is_slowed = false;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A machine on which half of a frame's cost is the flakes'.
    struct Trial {
        cpu_budget: CpuBudget,
        now: Instant,
        used: Duration,
    }

    impl Trial {
        fn new() -> Self {
            Self { cpu_budget: CpuBudget::default(), now: Instant::now(), used: Duration::ZERO }
        }

        /// The frame rate and the share of flakes in each frame of a minute, if a full frame takes this long.
        fn minute(&mut self, milliseconds: f32) -> Vec<(f32, f32)> {
            let end = self.now + Duration::from_secs(60);
            let mut frames = Vec::new();
            while self.now < end {
                let rate = if self.cpu_budget.is_slowed() { MODEST_RATE } else { SOFTWARE_RATE };
                self.now += Duration::from_secs_f32(1.0 / rate);
                self.used += Duration::from_secs_f32(milliseconds / 1000.0 * 0.5 * (1.0 + self.cpu_budget.share()));
                self.cpu_budget.account(self.now, self.used);
                frames.push((rate, self.cpu_budget.share()));
            }
            frames
        }

        fn settled(&mut self, milliseconds: f32) -> (f32, f32) {
            let on_the_way = self.minute(milliseconds);
            assert!(on_the_way.windows(2).all(|pair| (pair[1].1 - pair[0].1).abs() < 0.005), "flakes vanish at once");
            let frames = self.minute(milliseconds);
            assert!(frames.iter().all(|frame| *frame == frames[0]), "it hunts at {milliseconds} ms");
            frames[0]
        }
    }

    #[test]
    fn frames_are_given_up_before_flakes_and_half_of_the_snow_always_stays() {
        assert_eq!(Trial::new().settled(15.0), (30.0, 1.0));
        assert_eq!(Trial::new().settled(25.0), (20.0, 1.0));
        assert_eq!(Trial::new().settled(90.0), (20.0, THINNEST));
    }

    #[test]
    fn any_machine_that_can_keep_to_the_budget_settles_within_it() {
        for milliseconds in (10..36).map(|cost| cost as f32) {
            let (rate, share) = Trial::new().settled(milliseconds);
            let load = rate * milliseconds / 1000.0 * 0.5 * (1.0 + share);
            assert!(load <= BUDGET + 1e-3, "{milliseconds} ms take {load}");
        }
    }

    #[test]
    fn both_come_back_with_a_cheaper_scene_but_not_with_a_pause() {
        let mut trial = Trial::new();
        trial.settled(90.0);
        trial.now += Duration::from_secs(600);
        assert!(trial.minute(90.0).iter().all(|frame| *frame == (20.0, THINNEST)));
        assert_eq!(trial.settled(10.0), (30.0, 1.0));
    }
}
