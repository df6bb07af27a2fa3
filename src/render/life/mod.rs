//! Draws what lives. The slow air goes into the backdrop, and the quick things go over that in every frame.

mod air;
mod fox;
mod present;
pub(super) mod shaders;
mod smoke;
mod strokes;

use glam::Vec2;
use jiff::civil::Time;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::FilterMode::Linear;
#[cfg(test)]
pub(super) use {
    fox::{BoneLook, FoxLook},
    present::Present as PresentLook,
};

pub use self::air::Air;
use self::fox::Fox;
use self::present::{Course, Present};
use self::shaders::GLITTER;
use self::smoke::Smoke;
use self::strokes::Strokes;
use super::RenderSources;
use crate::gpu::{Draw, Gpu, Uniform, view_of};
use crate::scene::land::nature::Water;
use crate::scene::life::Life;
use crate::scene::weather::Outlook;

pub struct Living {
    life: Life,
    course: Course,
    has_moon: bool,
    present: Uniform<Present>,
    /// What a tower's clock reads.
    pub time_of_day: Time,
    /// The seconds for which they have been going on.
    pub fireworks: Option<f32>,
    glitter: Option<Draw>,
    smoke: Option<Smoke>,
    strokes: Strokes,
    fox: Option<Fox>,
}

impl Living {
    /// `still` and `nearness` are the backdrop's, which hide what lives and which the air is laid into.
    pub fn new(sources: &RenderSources, still: &wgpu::Texture, nearness: &wgpu::Texture) -> (Self, Air) {
        let RenderSources { gpu, screen, loaded, scene, painter, .. } = *sources;
        let (sky, has_creatures) = (&painter.subject.sky, loaded.config.scene.creatures);
        let present = Uniform::new(gpu, "present", &Present::default());
        let sky_layer = air::sky_layer(sources);
        let [sky_layer_view, still, nearness, grain] = [&sky_layer, still, nearness, &painter.grain].map(view_of);
        let (smooth, tiling) = (gpu.sampler(wgpu::MipmapFilterMode::Nearest), gpu.tiling_sampler(Linear));
        let common = [
            ("view", painter.uniforms.view.binding()),
            ("sky", painter.uniforms.sky.binding()),
            ("light", painter.uniforms.light.binding()),
            ("present", present.binding()),
            ("sky_layer", TextureView(&sky_layer_view)),
            ("still", TextureView(&still)),
            ("nearness", TextureView(&nearness)),
            ("grain_map", TextureView(&grain)),
            ("smooth_sampler", Sampler(&smooth)),
        ];
        let coarse = gpu.tiling_sampler(gpu.quirks().faint_noise_filter);
        let [bindings, coarse_bindings] =
            &[&tiling, &coarse].map(|sampler| [&common[..], &[("tiling_sampler", Sampler(sampler))]].concat());
        let air = Air::new(sources, sky_layer, bindings, coarse_bindings);
        let has_sea =
            scene.layout.as_ref().is_some_and(|layout| layout.has_water() && layout.nature.water == Water::Sea);
        let living = Self {
            life: Life::new(scene, sky.stars > 0.0, has_creatures),
            course: Course::new(sources),
            has_moon: sky.has_moon > 0.0,
            time_of_day: Time::midnight(),
            fireworks: None,
            glitter: (has_sea && sky.has_moon > 0.0).then(|| gpu.draw(&GLITTER, screen.format, coarse_bindings)),
            smoke: Smoke::new(sources, coarse_bindings),
            strokes: Strokes::new(sources, bindings),
            fox: (has_creatures && scene.layout.is_some()).then(|| Fox::new(sources, bindings)),
            present,
        };
        (living, air)
    }

    pub fn set_moon_phase(&mut self, phase: f32) {
        self.course.moon_phase = phase;
    }

    /// `stirring` is how freely the trees may stir, or none if the land is not painted yet. Gives the moon's place.
    pub fn set_time(&mut self, gpu: &Gpu, outlook: &Outlook, stirring: Option<f32>) -> Vec2 {
        let present = self.course.at(outlook, stirring);
        self.present.write(gpu, &present);
        let mut strokes = self.fireworks.map(|seconds| self.life.fireworks(seconds)).unwrap_or_default();
        strokes.extend(self.life.strokes(outlook, self.has_moon.then_some(present.moon), self.time_of_day));
        self.strokes.set(gpu, &strokes);
        if let Some(fox) = &mut self.fox {
            fox.set(gpu, self.life.visit(outlook));
        }
        present.moon
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let Some(glitter) = &self.glitter {
            glitter.set(pass);
            pass.draw(0..4, 0..1);
        }
        self.smoke.iter().for_each(|smoke| smoke.draw(pass));
        self.strokes.draw(pass);
        self.fox.iter().for_each(|fox| fox.draw(pass));
    }
}
