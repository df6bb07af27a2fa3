//! A first snow's way from one painting to the next. Two are held, while the samples of a third are taken.

use std::sync::Arc;

use super::painting::{Detail, Job, Painting, Stage};
use super::vista::shaders::FORECAST_FORMAT;
use super::vista::{Maps, Preparation, VistaSources};
use crate::workers::Workers;

/// The samples of the next painting are spread over this share of the way to the one before it.
const SPREAD: f32 = 0.9;

pub struct Transition {
    /// Its `shown` is the painting at `from`, and its `unfinished` that at `to`.
    vista: VistaSources,
    stages: &'static [f32],
    /// None until the first painting has been scheduled.
    pub maps: Option<Arc<Maps>>,
    pub forecasts: wgpu::Texture,
    /// The stage to show.
    snowed: f32,
    /// They are equal while there is no later painting.
    from: f32,
    to: f32,
    /// How many jobs the painting in hand began with.
    pub jobs: usize,
}

impl Transition {
    /// `vista` is that of its first painting.
    pub fn new(vista: VistaSources, stages: &'static [f32], snowed: f32) -> Self {
        let forecasts = vista.gpu.filled_canvas("forecasts", vista.subject.size, FORECAST_FORMAT, &[0; 2]);
        let from = vista.subject.light.snowed;
        Self { vista, stages, maps: None, forecasts, snowed, from, to: from, jobs: 0 }
    }

    pub fn later(&self) -> &Painting {
        &self.vista.unfinished
    }

    pub fn follow(&mut self, snowed: f32) {
        self.snowed = snowed;
    }

    /// The latest stage that it can show.
    pub fn reach(&self) -> f32 {
        self.to
    }

    /// The share of the way from the one painting to the other.
    pub fn progress(&self) -> f32 {
        if self.has_later() { ((self.snowed - self.from) / (self.to - self.from)).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// Whether the later painting has been reached, and has to take the earlier's place.
    pub fn is_spent(&self) -> bool {
        self.has_later() && self.snowed >= self.to
    }

    /// Whether the snow is waiting for a painting. With `looks_ahead`, it is as soon as it cannot go on.
    pub fn is_waiting(&self, looks_ahead: bool) -> bool {
        self.is_spent() || (!self.has_later() && (looks_ahead || self.snowed > self.from))
    }

    /// Whether it is time for the next job of a painting that nothing waits for. `left` is how many there are.
    pub fn is_due(&self, next: Option<Stage>, left: usize) -> bool {
        let share_left = 1.0 - self.progress() / SPREAD;
        match next {
            Some(stage) => stage < Stage::PostProcess && left as f32 > share_left * self.jobs as f32,
            None => self.to < 1.0 && self.progress() > 0.0,
        }
    }

    /// Puts the later painting on show. True if that is winter's.
    pub fn move_on(&mut self) -> (Job, bool) {
        self.from = self.to;
        (self.later().show_in(&self.vista.shown, Detail::Sharp), self.to >= 1.0)
    }

    pub fn prepare_next(&self, workers: &Workers) -> Option<Preparation> {
        let earlier = self.vista.at_stage(self.to, self.next_stage());
        Some(Preparation::of_next_stage(earlier, self.maps.clone()?, self.forecasts.clone(), workers))
    }

    /// The painting in hand is finished.
    pub fn take_next(&mut self) {
        self.to = self.next_stage();
        self.maps.take_if(|_| self.to >= 1.0);
    }

    fn has_later(&self) -> bool {
        self.to > self.from
    }

    fn next_stage(&self) -> f32 {
        self.stages.iter().copied().find(|&stage| stage > self.to).unwrap_or(1.0)
    }
}
