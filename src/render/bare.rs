//! Flakes with nothing behind them.

use glam::{Vec3, Vec4};

use super::flakes::{FlakeParts, Flakes};
use super::style::FlakeStyle;
use super::view::View;
use super::{Screen, Sprites, Subject};
use crate::clock::TICKS_PER_SECOND;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT, Uniform, view_of};
use crate::import::Setup;
use crate::scene::Scene;
use crate::sim::Simulation;

/// A glow on a dark window, and a shade on a light one.
const HALO: Vec3 = Vec3::new(0.42, 0.54, 0.76);

pub struct BareFlakes {
    pub(super) view: Uniform<View>,
    /// Back to front.
    coats: Vec<(FlakeStyle, Uniform<FlakeStyle>, Flakes)>,
}

impl BareFlakes {
    pub fn new(gpu: &Gpu, screen: Screen, setup: &Setup, scene: &Scene, snow: &Simulation, has_halos: bool) -> Self {
        let (subject, sprites) = (Subject::new(screen.size, setup, scene), Sprites::new(gpu, &scene.seed, setup));
        let view = Uniform::new(gpu, "view", &subject.view);
        let nearness = &view_of(&gpu.canvas("nothing", Viewport::new(1, 1), PICTURE_FORMAT));
        let coat = |style: FlakeStyle, sprites| {
            let (uniform, config) = (Uniform::new(gpu, "flake style", &style), &setup.config);
            let (format, view) = (screen.format, &view);
            let parts = FlakeParts { gpu, format, config, sprites, view, style: &uniform, nearness, has_land: false };
            let flakes = Flakes::new(parts, snow, true);
            (style, uniform, flakes)
        };
        let style = FlakeStyle::new(&setup.config, &subject, &sprites);
        let halo = FlakeStyle { tints: style.tints.map(|_| Vec4::from((HALO, 1.0))), ..style };
        let coats = has_halos.then(|| coat(halo, None)).into_iter().chain([coat(style, Some(&sprites))]).collect();
        Self { view, coats }
    }

    /// `blend` is how far the moment lies from the tick before to this one.
    pub fn set_blend(&self, gpu: &Gpu, blend: f32) {
        for (style, uniform, _) in &self.coats {
            uniform.write(gpu, &FlakeStyle { lag: (1.0 - blend) / TICKS_PER_SECOND as f32, ..*style });
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, snow: &Simulation) {
        self.coats.iter().for_each(|(.., flakes)| flakes.draw(pass, snow));
    }
}
