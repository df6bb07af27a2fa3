//! What each level of `display.quality` spends.

use crate::config::sections::QualityLevel;
use crate::gpu::AdapterKind;

/// Trees sway at their true pace if they are renewed once in this many ticks, and the sky drifts at its own if that is
/// renewed once in that many. Less often, and they are slowed so that their steps stay under a pixel.
const SMOOTH_TREE_TICKS: f32 = 18.0;
const SMOOTH_SKY_TICKS: f32 = 72.0;

const STAGES: &[f32] = &[0.0, 0.28, 0.55, 1.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quality {
    /// Of each pixel of the land.
    pub samples: u32,
    /// The stages at which a first snow is painted, and the samples of all but the last, which only pass.
    pub stages: &'static [f32],
    pub passing_samples: u32,
    /// The backdrop is renewed once in this many ticks.
    pub sweep_ticks: f32,
    /// The size of the clouds' and the aurora's picture, against the screen's.
    pub sky_scale: f32,
}

impl Quality {
    pub fn of(level: QualityLevel) -> Self {
        match level {
            QualityLevel::Low => {
                Self { samples: 10, stages: &[0.0, 0.42, 1.0], passing_samples: 4, sweep_ticks: 90.0, sky_scale: 0.35 }
            }
            QualityLevel::Medium => {
                Self { samples: 20, stages: STAGES, passing_samples: 10, sweep_ticks: 4.0, sky_scale: 0.4 }
            }
            // That is a whole sweep in every frame, on the fastest screen.
            QualityLevel::High => {
                Self { samples: 34, stages: STAGES, passing_samples: 16, sweep_ticks: 0.1, sky_scale: 0.5 }
            }
        }
    }

    /// What "auto" stands for.
    pub fn level_for(adapter: AdapterKind) -> QualityLevel {
        match adapter {
            AdapterKind::Software => QualityLevel::Low,
            AdapterKind::Integrated => QualityLevel::Medium,
            AdapterKind::Discrete => QualityLevel::High,
        }
    }

    /// The same with paintings as good as those of `best`.
    pub fn painting_as(self, best: Self) -> Self {
        Self { sweep_ticks: self.sweep_ticks, sky_scale: self.sky_scale, ..best }
    }

    /// Whether no part of the backdrop lasts from one frame to the next, so that it need not be kept.
    pub fn renews_every_frame(self) -> bool {
        self.sweep_ticks < 1.0
    }

    /// Against their true pace.
    pub fn tree_pace(self) -> f64 {
        (f64::from(SMOOTH_TREE_TICKS) / f64::from(self.sweep_ticks)).min(1.0)
    }

    /// Trembling is too quick to be slowed.
    pub fn boughs_tremble(self) -> bool {
        self.sweep_ticks <= SMOOTH_TREE_TICKS
    }

    /// The sky is renewed once in this many sweeps.
    pub fn sweeps_of_the_sky(self) -> u32 {
        if self.boughs_tremble() { 1 } else { 2 }
    }

    /// The ticks in which all of the backdrop, the sky too, is renewed once.
    pub fn round_ticks(self) -> f32 {
        self.sweep_ticks * self.sweeps_of_the_sky() as f32
    }

    /// Of the clouds and the aurora, against their true pace.
    pub fn sky_pace(self) -> f64 {
        (f64::from(SMOOTH_SKY_TICKS) / f64::from(self.round_ticks())).min(1.0)
    }
}
