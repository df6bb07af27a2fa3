//! Draws the land as it is between two paintings of a first snow.

use wgpu::BindingResource::TextureView;

use super::RenderSources;
use super::shaders::SNOW_IN;
use super::sweep::{Patch, SLICES, Sweep};
use crate::clock::ticks_in;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, Uniform, view_of};

/// Each slice is renewed at least this often in a whole first snow, and at most this often.
const STEPS: [f32; 2] = [160.0, 600.0];

pub struct Snowing {
    pub draw: Draw,
    uniform: Uniform<f32>,
    progress: f32,
    pub sweep: Sweep,
    /// How many slices have not been renewed since the progress last changed.
    stale: u32,
}

impl Snowing {
    /// None if the land is not snowing in.
    pub fn new(RenderSources { gpu, quality, loaded, painter, .. }: &RenderSources) -> Option<Self> {
        let (transition, uniform) = (painter.transition.as_ref()?, Uniform::new(gpu, "progress", &0.0));
        let (earlier, later) = (&painter.shown, transition.later());
        let textures = [earlier.picture(), &earlier.nearness, later.picture(), &later.nearness, &transition.forecasts];
        let views = textures.map(view_of);
        let names = ["earlier_picture", "earlier_nearness", "later_picture", "later_nearness", "forecasts"];
        let bindings: Vec<_> =
            names.into_iter().zip(views.iter().map(TextureView)).chain([("progress", uniform.binding())]).collect();
        let whole = ticks_in(loaded.config.scene.snow_in) as f32;
        let sweep = Sweep::new(Some(quality.sweep_ticks.clamp(whole / STEPS[1], whole / STEPS[0])));
        Some(Self { draw: gpu.draw(&SNOW_IN, PICTURE_FORMAT, &bindings), uniform, progress: 0.0, sweep, stale: 0 })
    }

    pub fn set_progress(&mut self, gpu: &Gpu, progress: f32) {
        if std::mem::replace(&mut self.progress, progress) != progress {
            self.uniform.write(gpu, &progress);
            self.stale = SLICES;
        }
    }

    /// What is due to be renewed.
    pub fn take(&mut self) -> Option<Patch> {
        let slices = Some(self.sweep.take()).filter(|_| self.stale > 0)?;
        self.stale = self.stale.saturating_sub(slices.len() as u32);
        Some(Patch { slices, heights: 0.0..1.0 })
    }
}
