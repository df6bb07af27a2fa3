//! One layer of depth: its flakes, its air and the ground that they land on.

use std::sync::Arc;

use super::buffers::Buffers;
use super::cover::{Cover, SnowCover, carry_over};
use super::flakes::Pool;
use super::uniforms::{LayerSettings, Moment};
use super::wind::Wind;
use crate::config::Config;
use crate::gpu::{Gpu, Uniform};
use crate::scene::Scene;
use crate::scene::depth::Band;
use crate::scene::ground::Ground;

/// While snow is thinned, this share of the pool is part way faded, so that no flake vanishes at once.
const FADING_SHARE: f32 = 0.1;

pub struct Layer {
    pub band: Band,
    pub ground: Arc<Ground>,
    pub buffers: Buffers,
    pub flakes: Pool,
    pub cover: SnowCover,
    pub wind: Wind,
    /// At full strength.
    settings: LayerSettings,
    running: u32,
}

impl Layer {
    pub(super) fn new(
        gpu: &Gpu,
        scene: &Scene,
        config: &Config,
        band: Band,
        moment: &Uniform<Moment>,
        before: Option<&Self>,
    ) -> Self {
        let ground = match band.plane {
            Some(plane) => scene.grounds[plane].clone(),
            None => scene.crest.clone(),
        };
        let mut settings = LayerSettings::new(&scene.seed, config, band, &ground);
        if let Some(before) = before {
            settings.kept = before.band.count.min(band.count);
            settings.stretch = settings.column_count as f32 / before.settings.column_count as f32;
        }
        let drawn = wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::VERTEX;
        let buffers = Buffers {
            settings: Uniform::new(gpu, "layer", &settings),
            columns: gpu.buffer_of("columns", &ground.columns, wgpu::BufferUsages::STORAGE),
            ledges: gpu.buffer_of("ledges", &ground.ledges, drawn),
            cover: gpu.buffer("cover", (ground.ledges.len() * size_of::<Cover>()) as u64, drawn),
        };
        let wind = Wind::new(gpu, &ground, &buffers, moment);
        let flakes = Pool::new(gpu, band.count, &buffers, moment, &wind);
        let cover = SnowCover::new(gpu, &ground, &buffers, moment);
        Self { band, ground, buffers, flakes, cover, wind, settings, running: band.count }
    }

    /// For each of its ledges, the one of `before` whose snow it takes over.
    pub(super) fn counterparts_in(&self, before: &Self) -> Vec<u32> {
        self.ground.ledges.iter().map(|ledge| before.ground.counterpart(ledge)).collect()
    }

    /// `before` comes with the counterparts in it.
    pub(super) fn start(
        &self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        moment: &Uniform<Moment>,
        before: Option<(&Self, &[u32])>,
    ) {
        if let Some((before, counterparts)) = before {
            if before.cover.is_growing() && self.cover.is_growing() {
                carry_over(gpu, encoder, &before.buffers, &self.buffers, moment, counterparts);
            }
            self.flakes.copy_from(encoder, &before.flakes, self.settings.kept);
        }
        self.wind.bake(encoder);
        self.flakes.populate(gpu, encoder, &self.buffers, moment);
    }

    /// How many slots are simulated and drawn.
    pub fn running(&self) -> u32 {
        self.running
    }

    pub(super) fn launches_per_tick(&self) -> f32 {
        self.band.count as f32 / self.settings.typical_life
    }

    pub(super) fn thin_to(&mut self, gpu: &Gpu, share: f32) {
        let count = self.band.count as f32;
        self.running = ((count * share).ceil() as u32).min(self.band.count);
        let fading = (count * (FADING_SHARE * share).min(1.0 - share)).max(1.0);
        let deposit = self.settings.deposit / share;
        self.buffers.settings.write(gpu, &LayerSettings { running: self.running, fading, deposit, ..self.settings });
    }
}
