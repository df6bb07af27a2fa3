//! All the layers of one landscape's snow, and the tick that moves them on.

use glam::{Affine2, Vec2};

use super::flakes::Flake;
use super::layer::Layer;
use super::shaders::{FLAKE_GROUP, SETTLE_TICKS};
use super::uniforms;
use crate::clock::TICKS_PER_SECOND;
use crate::config::Config;
use crate::gpu::{Gpu, Uniform, compute_pass};
use crate::scene::ground::{Ledge, NO_LEDGE, ON_HILL};
use crate::scene::weather::Conditions;
use crate::scene::{Scene, depth};

/// Ticks that may be queued before waiting for the device, which bounds the queue's memory.
pub const MOST_QUEUED_TICKS: u64 = 30;

/// A ground that has been replaced, with its cover.
pub struct Shed {
    pub ledges: wgpu::Buffer,
    pub cover: wgpu::Buffer,
    /// For each ledge, 1 if its snow falls and 0 if that has been taken over.
    pub falls: Vec<f32>,
}

pub struct Simulation {
    /// From the nearest plane's to the farthest's, and then the foreground.
    pub layers: Vec<Layer>,
    moment: Uniform<uniforms::Moment>,
    /// The intensity at which launches reach `snow.spawn_rate`.
    highest_intensity: f32,
}

impl Simulation {
    /// Starts in steady state at `tick`. Flakes and cover are taken over from `before`, if there is one.
    pub fn new(
        gpu: &Gpu,
        scene: &Scene,
        config: &Config,
        tick: u64,
        weather: Conditions,
        before: Option<&Self>,
    ) -> Self {
        let moment = Uniform::new(gpu, "moment", &uniforms::Moment::default());
        let layer = |band: depth::Band| {
            let before = before.and_then(|before| before.layers.iter().find(|layer| layer.band.plane == band.plane));
            (Layer::new(gpu, scene, config, band, &moment, before), before)
        };
        let (layers, earlier): (Vec<_>, Vec<_>) = depth::bands(config, scene.width).into_iter().map(layer).unzip();
        let full_rate: f32 = layers.iter().map(Layer::launches_per_tick).sum::<f32>() * TICKS_PER_SECOND as f32;
        let highest_intensity = if config.snow.spawn_rate > 0.0 { config.snow.spawn_rate / full_rate } else { 1.0 };

        let simulation = Self { layers, moment, highest_intensity };
        gpu.submit("populate", |encoder| {
            simulation.set_moment(gpu, encoder, tick, weather);
            for (layer, before) in simulation.layers.iter().zip(earlier) {
                let counterparts = before.map(|before| layer.counterparts_in(before));
                layer.start(gpu, encoder, &simulation.moment, before.zip(counterparts.as_deref()));
            }
        });
        simulation
    }

    /// Takes on the scene's new nearest ground. Snow falls from whatever is gone, and from all in the `emptied` places.
    pub fn change_ground(&mut self, gpu: &Gpu, scene: &Scene, config: &Config, emptied: &[Affine2]) -> Shed {
        let layer = Layer::new(gpu, scene, config, self.nearest().band, &self.moment, Some(self.nearest()));
        let before = std::mem::replace(&mut self.layers[0], layer);
        let to_places: Vec<_> = emptied.iter().map(Affine2::inverse).collect();
        let is_emptied = |ledge: &Ledge| {
            let in_places = to_places.iter().map(|to_place| to_place.transform_point2(Vec2::new(ledge.x, ledge.top)));
            ledge.flags & ON_HILL == 0
                && in_places.into_iter().any(|at| at.min_element() >= 0.0 && at.max_element() < 1.0)
        };
        let mut counterparts = self.nearest().counterparts_in(&before);
        let mut falls = vec![1.0; before.ground.ledges.len()];
        for counterpart in counterparts.iter_mut().filter(|counterpart| **counterpart != NO_LEDGE) {
            match is_emptied(&before.ground.ledges[*counterpart as usize]) {
                true => *counterpart = NO_LEDGE,
                false => falls[*counterpart as usize] = 0.0,
            }
        }
        gpu.submit("new ground", |encoder| {
            self.nearest().start(gpu, encoder, &self.moment, Some((&before, &counterparts)))
        });
        Shed { ledges: before.buffers.ledges, cover: before.buffers.cover, falls }
    }

    /// The largest `snow.count` whose layers each fit one buffer and one dispatch of this adapter.
    pub fn largest_count(gpu: &Gpu, config: &Config, width: f32) -> u32 {
        let limits = gpu.device.limits();
        let in_a_buffer =
            limits.max_storage_buffer_binding_size.min(limits.max_buffer_size) / size_of::<Flake>() as u64;
        let most = in_a_buffer.min(u64::from(limits.max_compute_workgroups_per_dimension) * u64::from(FLAKE_GROUP));
        let largest_layer =
            depth::bands(config, width).iter().map(|band| u64::from(band.count)).max().unwrap_or_default();
        // The slack allows for the rounding of each layer's share.
        if largest_layer <= most {
            config.snow.count
        } else {
            (u64::from(config.snow.count) * (most - 1000) / largest_layer) as u32
        }
    }

    /// Runs the tick that ends at `tick`.
    pub fn step(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, tick: u64, weather: Conditions) {
        self.set_moment(gpu, encoder, tick, weather);
        self.record_step(encoder, tick);
    }

    pub fn record_step(&self, encoder: &mut wgpu::CommandEncoder, tick: u64) {
        if let Some(layer) = self.layers.get((tick % SETTLE_TICKS) as usize) {
            layer.cover.settle(encoder);
            layer.wind.bake(encoder);
        }
        self.move_flakes(encoder);
    }

    pub fn move_flakes(&self, encoder: &mut wgpu::CommandEncoder) {
        let mut pass = compute_pass(encoder, "flakes");
        self.layers.iter().for_each(|layer| layer.flakes.step(&mut pass, layer.running()));
    }

    pub fn set_moment(&self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, tick: u64, weather: Conditions) {
        let intensity = weather.intensity.min(self.highest_intensity);
        self.moment.write_in(gpu, encoder, &uniforms::Moment::new(tick, Conditions { intensity, ..weather }));
    }

    /// Runs and draws only this share of each layer.
    pub fn thin_to(&mut self, gpu: &Gpu, share: f32) {
        self.layers.iter_mut().for_each(|layer| layer.thin_to(gpu, share));
    }

    /// The layer that lands on the nearest hill. No other has any cover.
    pub fn nearest(&self) -> &Layer {
        &self.layers[0]
    }

    pub fn running(&self) -> u32 {
        self.layers.iter().map(Layer::running).sum()
    }
}
