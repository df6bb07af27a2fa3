//! The squall that hides a landscape while it is painted, and then clears from near to far.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::RenderSources;
use super::painting::Detail;
use super::shaders::{LAY_SQUALL, MAKE_SQUALL};
use crate::clock::TICKS_PER_SECOND;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, Uniform, begin_pass, view_of};
use crate::scene::weather::Outlook;

/// It is soft, so it is drawn small: with this many texels on its longer side.
const SIDE: u32 = 192;
/// How far it clears for a draft, whose shapes loom through it.
const CLEARING_FOR_A_DRAFT: f32 = 0.2;
/// From shut to clear.
const CLEARING_TICKS: f32 = 4.5 * TICKS_PER_SECOND as f32;
/// Its drift starts again after this long, which no squall should last.
const LONGEST_SECONDS: f64 = 3600.0;

/// `SquallState` in `shaders/draw/squall.wgsl`, which describes each field.
#[repr(C)]
#[derive(Clone, Copy, Default, Pod, Zeroable)]
pub struct SquallState {
    pub seconds: f32,
    pub downwind: f32,
    pub clearing: f32,
}

pub struct Squall {
    state: SquallState,
    /// That of the last frame.
    tick: Option<u64>,
    uniform: Uniform<SquallState>,
    billows: wgpu::TextureView,
    make: Draw,
    lay: Draw,
}

impl Squall {
    /// `clearing` runs from 0 for shut to 1 for gone.
    pub fn new(sources: &RenderSources, nearness: &wgpu::Texture, clearing: f32) -> Self {
        let RenderSources { gpu, screen, loaded, painter, .. } = *sources;
        let state = SquallState { seconds: 0.0, downwind: loaded.config.wind.speed.signum(), clearing };
        let uniform = Uniform::new(gpu, "squall", &state);
        let billows = view_of(&gpu.canvas("squall", screen.size.within(SIDE), PICTURE_FORMAT));
        let (nearness, sampler) = (view_of(nearness), gpu.sampler(wgpu::MipmapFilterMode::Nearest));
        let bindings = [
            ("view", painter.uniforms.view.binding()),
            ("sky", painter.uniforms.sky.binding()),
            ("light", painter.uniforms.light.binding()),
            ("squall", uniform.binding()),
            ("billows", TextureView(&billows)),
            ("nearness", TextureView(&nearness)),
            ("smooth_sampler", Sampler(&sampler)),
        ];
        let make = gpu.draw(&MAKE_SQUALL, PICTURE_FORMAT, &bindings);
        let lay = gpu.draw(&LAY_SQUALL, screen.format, &bindings);
        Self { state, tick: None, uniform, billows, make, lay }
    }

    pub fn clearing(&self) -> f32 {
        self.state.clearing
    }

    /// It clears only as far as suits the `detail` of what lies behind it. None once it has gone.
    pub fn at(mut self, gpu: &Gpu, outlook: &Outlook, detail: Detail) -> Option<Self> {
        let clearest = match detail {
            Detail::Plain => 0.0,
            Detail::Draft => CLEARING_FOR_A_DRAFT,
            Detail::Sharp => 1.0,
        };
        let ticks = outlook.tick.saturating_sub(self.tick.replace(outlook.tick).unwrap_or(outlook.tick));
        let cleared = (self.state.clearing + ticks as f32 / CLEARING_TICKS).min(clearest);
        self.state.clearing = self.state.clearing.max(cleared);
        self.state.seconds = (outlook.seconds % LONGEST_SECONDS) as f32;
        self.uniform.write(gpu, &self.state);
        (self.state.clearing < 1.0).then_some(self)
    }

    /// Draws this moment's billows, small.
    pub fn billow(&self, encoder: &mut wgpu::CommandEncoder) {
        self.make.fill_target(&mut begin_pass(encoder, "billows", &[&self.billows], wgpu::LoadOp::Load));
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.lay.fill_target(pass);
    }
}
