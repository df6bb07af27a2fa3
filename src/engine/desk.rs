//! Snow over one monitor of a desktop: flakes, and piles on the windows.

use super::{BareSnow, EngineInputs};
use crate::gpu::{begin_pass, view_of};
use crate::import::LoadedConfig;
use crate::render::{Flakes, PileDraws};
use crate::scene::LandscapeName;
use crate::scene::sills::WindowFrame;
use crate::sim::Piles;

/// Against a landscape's, whose small flakes are kept in sight by their number.
const SIZE_BIAS: f32 = 0.5;

pub struct DeskSnow {
    pub inputs: EngineInputs,
    pub snow: BareSnow,
    halos: Flakes,
    piles: Piles,
    pile_draws: PileDraws,
    tick: u64,
}

impl DeskSnow {
    /// Flakes and piles are taken over from `before`, if there is one.
    pub fn new(inputs: EngineInputs, name: &LandscapeName, before: Option<Self>) -> Self {
        let tick = before.as_ref().map_or(0, |before| before.tick);
        let loaded = suited_to_work(BareSnow::loaded(&inputs, name, tick));
        let snow = BareSnow::new(&inputs, loaded, name, tick, before.as_ref().map(|before| &before.snow));
        let (gpu, config) = (&inputs.gpu, &snow.config);
        let halos = snow.look.halos(config, &snow.simulation);
        let piles = Piles::new(gpu, config, snow.simulation.nearest(), before.map(|before| before.piles));
        let pile_draws = PileDraws::new(gpu, inputs.screen.format, &piles, config.overlay.max_depth, &snow.look);
        Self { inputs, snow, halos, piles, pile_draws, tick }
    }

    /// `windows` run from back to front.
    pub fn advance(&mut self, encoder: &mut wgpu::CommandEncoder, ticks: u64, windows: &[WindowFrame]) {
        for _ in 0..ticks {
            self.tick += 1;
            self.snow.step(&self.inputs, encoder, self.tick);
            self.piles.step(&self.inputs.gpu, encoder, self.snow.simulation.nearest(), windows, self.tick);
        }
    }

    /// Draws the moment that lies `blend` of the way from the tick before to this one, premultiplied.
    /// Without one it draws only the snow that lies still.
    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture, blend: Option<f32>) {
        self.snow.look.set_blend(blend.unwrap_or(1.0));
        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let pass = &mut begin_pass(encoder, "desk", &[&view_of(target)], clear);
        self.pile_draws.draw_lying(pass, &self.piles);
        if blend.is_some() {
            self.pile_draws.draw_falling(pass, &self.piles);
            self.halos.draw(pass, &self.snow.simulation);
            self.snow.flakes.draw(pass, &self.snow.simulation);
        }
    }
}

/// One plane of small flakes, with nothing blurred in front and nothing that bounces.
fn suited_to_work(mut loaded: LoadedConfig) -> LoadedConfig {
    let config = &mut loaded.config;
    (config.snow.count, config.snow.size) = (config.overlay.count, config.overlay.size);
    (config.snow.depth, config.snow.size_bias, config.snow.streak) = (false, SIZE_BIAS, 0.0);
    config.pellets.share = 0.0;
    config.weather.iter_mut().for_each(|phase| phase.pellets = None);
    loaded
}
