//! Draws a landscape: a slow painting, a cached backdrop made from it, and the flakes over that.
//! It only reads the simulation.

mod aurora;
mod backdrop;
mod dust;
mod easel;
mod flakes;
mod light;
mod near;
mod overlay;
mod painting;
mod plain;
mod reveal;
mod shaders;
mod sky;
mod sprites;
mod style;
mod subject;
#[cfg(test)]
mod tests;
mod tone;
mod view;
mod vista;

pub use dust::DustPath;
pub use easel::Easel;
pub use overlay::Overlay;
pub use painting::Task;
pub use sprites::Sprites;
pub use subject::Subject;
pub use vista::Pace;

use self::backdrop::Backdrop;
use self::dust::Dust;
use self::flakes::Flakes;
use self::reveal::Reveal;
use self::style::FlakeStyle;
use crate::clock::TICKS_PER_SECOND;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, Uniform, draw_over, view_of};
use crate::import::Setup;
use crate::scene::Scene;
use crate::sim::Simulation;

/// The ticks over which the land first emerges, and over which any later painting replaces the last.
const EMERGING_TICKS: u64 = 150;
const SHARPENING_TICKS: u64 = 32;

/// What frames are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub size: Viewport,
    /// Never an sRGB one.
    pub format: wgpu::TextureFormat,
}

/// What every part of a renderer is made from.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub gpu: &'a Gpu,
    pub screen: Screen,
    pub setup: &'a Setup,
    pub scene: &'a Scene,
    pub simulation: &'a Simulation,
    pub sprites: &'a Sprites,
    pub easel: &'a Easel,
}

pub struct Renderer {
    style: FlakeStyle,
    uniform: Uniform<FlakeStyle>,
    pub backdrop: Backdrop,
    /// The easel's edition that the backdrop holds, once it has been drawn.
    edition: Option<u32>,
    reveal: Option<Reveal>,
    pub dust: Option<Dust>,
    flakes: Flakes,
}

impl Renderer {
    pub fn new(parts: &Parts, path: DustPath) -> Self {
        let style = FlakeStyle::new(&parts.setup.config, &parts.easel.subject, parts.sprites);
        let uniform = Uniform::new(parts.gpu, "flake style", &style);
        let backdrop = Backdrop::new(parts);
        let nearness = view_of(&backdrop.nearness);
        let dust = path.splats(parts.gpu, parts.simulation).then(|| Dust::new(parts, &uniform, &nearness));
        let flakes = Flakes::new(parts, &uniform, &nearness, dust.is_none());
        Self { style, uniform, backdrop, edition: None, reveal: None, dust, flakes }
    }

    /// Fades to this edition of the painting from `tick` on, if that is not the one in the backdrop.
    pub fn follow(&mut self, gpu: &Gpu, edition: u32, tick: u64) {
        if let Some(before) = self.edition.replace(edition).filter(|&before| before != edition) {
            let ticks = if before == 1 { EMERGING_TICKS } else { SHARPENING_TICKS };
            self.reveal = Some(Reveal::new(gpu, &self.backdrop.composed, &self.backdrop.nearness, tick, ticks));
            self.backdrop.expire_gently();
        }
    }

    /// Whether this edition of the painting has yet to come fully into view.
    pub fn is_behind(&self, edition: u32) -> bool {
        self.reveal.is_some() || self.edition.is_some_and(|held| held != edition)
    }

    /// Sets the moment that the next submit draws: `blend` of the way from the tick before `tick` to it.
    pub fn set_time(&mut self, gpu: &Gpu, tick: u64, blend: f32) {
        self.style.lag = (1.0 - blend) / TICKS_PER_SECOND as f32;
        self.uniform.write(gpu, &self.style);
        self.backdrop.age_to(gpu, tick);
        let is_ready = !self.backdrop.is_expired();
        self.reveal.take_if(|reveal| !reveal.advance_to(gpu, tick, is_ready));
    }

    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        self.backdrop.refresh(encoder, simulation);
        self.backdrop.copy_to(encoder, target);
        if let Some(reveal) = &self.reveal {
            reveal.draw(encoder, target);
        }
        if let Some(dust) = &self.dust {
            dust.splat(encoder, simulation);
        }
        self.draw_flakes(encoder, simulation, target);
    }

    pub fn draw_flakes(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        let mut pass = draw_over(encoder, "flakes", &[target]);
        if let Some(dust) = &self.dust {
            dust.draw(&mut pass, simulation);
        }
        self.flakes.draw(&mut pass, simulation);
    }
}
