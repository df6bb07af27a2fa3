//! Draws a landscape: a cached backdrop, and the flakes over it. It only reads the simulation.

mod aurora;
mod backdrop;
mod dust;
mod flakes;
mod land;
mod look;
mod overlay;
mod shaders;
mod sprites;
#[cfg(test)]
mod tests;

pub use dust::DustPath;
pub use overlay::Overlay;
pub use sprites::Sprites;

use self::backdrop::Backdrop;
use self::dust::Dust;
use self::flakes::Flakes;
use self::look::Look;
use crate::clock::TICKS_PER_SECOND;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, Uniform, begin_pass, view_of};
use crate::import::Setup;
use crate::scene::Scene;
use crate::sim::Simulation;

/// What frames are drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    pub size: Viewport,
    /// Never an sRGB one.
    pub format: wgpu::TextureFormat,
}

/// What every part of a renderer is made from.
struct Parts<'a> {
    gpu: &'a Gpu,
    screen: Screen,
    setup: &'a Setup,
    scene: &'a Scene,
    simulation: &'a Simulation,
    look: &'a Uniform<Look>,
}

pub struct Renderer {
    look: Look,
    uniform: Uniform<Look>,
    pub backdrop: Backdrop,
    pub dust: Option<Dust>,
    flakes: Flakes,
}

impl Renderer {
    pub fn new(
        gpu: &Gpu,
        screen: Screen,
        setup: &Setup,
        scene: &Scene,
        simulation: &Simulation,
        sprites: &Sprites,
        path: DustPath,
    ) -> Self {
        let look = Look::new(screen.size, setup, scene, sprites);
        let uniform = Uniform::new(gpu, "look", &look);
        let parts = Parts { gpu, screen, setup, scene, simulation, look: &uniform };
        let backdrop = Backdrop::new(&parts);
        let dust = path.splats(gpu, simulation).then(|| Dust::new(&parts, &backdrop.nearness));
        let flakes = Flakes::new(&parts, sprites, &backdrop.nearness, dust.is_none());
        Self { look, uniform, backdrop, dust, flakes }
    }

    /// Sets the moment that the next submit draws: `blend` of the way from the tick before `tick` to it.
    pub fn set_time(&mut self, gpu: &Gpu, tick: u64, blend: f32) {
        self.look.lag = (1.0 - blend) / TICKS_PER_SECOND as f32;
        self.look.aurora_time = aurora::time_at(tick);
        self.uniform.write(gpu, &self.look);
        self.backdrop.age_to(tick);
    }

    pub fn draw(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        self.backdrop.refresh(encoder, simulation, u32::MAX);
        self.backdrop.copy_to(encoder, target);
        if let Some(dust) = &self.dust {
            dust.splat(encoder, simulation);
        }
        self.draw_flakes(encoder, simulation, target);
    }

    pub fn draw_flakes(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, target: &wgpu::Texture) {
        let mut pass = render_pass(encoder, "flakes", &[&view_of(target)]);
        if let Some(dust) = &self.dust {
            dust.draw(&mut pass, simulation);
        }
        self.flakes.draw(&mut pass, simulation);
    }
}

/// A pass that draws over what its targets hold.
fn render_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    targets: &[&wgpu::TextureView],
) -> wgpu::RenderPass<'a> {
    begin_pass(encoder, label, targets, wgpu::LoadOp::Load)
}
