//! Flakes with nothing behind them.

use glam::{Vec3, Vec4};

use super::Quality;
use super::flakes::{FlakeSources, Flakes};
use super::style::FlakeStyle;
use super::view::View;
use super::{Atlas, Screen, Sprites, Subject};
use crate::clock::TICKS_PER_SECOND;
use crate::config::Config;
use crate::config::sections::QualityLevel;
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT, Uniform, view_of};
use crate::import::LoadedConfig;
use crate::scene::Scene;
use crate::scene::winter::Winter;
use crate::sim::Simulation;

/// A glow on a dark window, and a shade on a light one.
const HALO: Vec3 = Vec3::new(0.42, 0.54, 0.76);

pub struct BareLook {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    sprites: Sprites,
    pub(super) view: Uniform<View>,
    /// Of the flakes, and of their halos.
    styles: [(FlakeStyle, Uniform<FlakeStyle>); 2],
}

impl BareLook {
    pub fn new(gpu: &Gpu, screen: Screen, loaded: &LoadedConfig, scene: &Scene) -> Self {
        let (quality, winter) = (Quality::of(QualityLevel::Low), Winter::new(&loaded.config, false));
        let subject = Subject::new(screen.size, quality, winter, loaded, scene);
        let sprites = Sprites::new(gpu, Atlas::new(&scene.seed, loaded));
        let style = FlakeStyle::new(&loaded.config, &subject, &sprites);
        let halo = FlakeStyle { tints: style.tints.map(|_| Vec4::from((HALO, 1.0))), ..style };
        let styles = [style, halo].map(|style| (style, Uniform::new(gpu, "flake style", &style)));
        Self {
            gpu: gpu.clone(),
            format: screen.format,
            sprites,
            view: Uniform::new(gpu, "view", &subject.view),
            styles,
        }
    }

    pub fn flakes(&self, config: &Config, simulation: &Simulation) -> Flakes {
        self.draws(config, simulation, &self.styles[0].1, Some(&self.sprites))
    }

    /// They go behind the flakes, which then show on any colour.
    pub fn halos(&self, config: &Config, simulation: &Simulation) -> Flakes {
        self.draws(config, simulation, &self.styles[1].1, None)
    }

    /// `blend` is how far the moment lies from the tick before to this one.
    pub fn set_blend(&self, blend: f32) {
        for (style, uniform) in &self.styles {
            uniform.write(&self.gpu, &FlakeStyle { lag: (1.0 - blend) / TICKS_PER_SECOND as f32, ..*style });
        }
    }

    fn draws(
        &self,
        config: &Config,
        snow: &Simulation,
        style: &Uniform<FlakeStyle>,
        sprites: Option<&Sprites>,
    ) -> Flakes {
        let Self { gpu, format, view, .. } = self;
        let nearness = &view_of(&gpu.texture_of("nothing", Viewport::new(1, 1), PICTURE_FORMAT, &[0; 4]));
        Flakes::new(
            FlakeSources { gpu, format: *format, config, sprites, view, style, nearness, has_land: false },
            snow,
            true,
        )
    }
}
