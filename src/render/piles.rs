//! The snow that lies on a desktop's windows, and that falls from them.

use super::BareLook;
use super::shaders::{CRUMBS, PILE};
use crate::gpu::{Draw, Gpu, view_of};
use crate::sim::Piles;

const CORNERS_OF_A_CRUMB: u32 = 6;

pub struct PileDraws {
    lying: Draw,
    falling: Draw,
}

impl PileDraws {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat, piles: &Piles, deepest: f32, look: &BareLook) -> Self {
        let depths = view_of(&piles.texture);
        let bindings = [("view", look.view.binding()), ("piles", wgpu::BindingResource::TextureView(&depths))];
        Self {
            lying: gpu.draw_with(&PILE, &[("DEEPEST", deepest.into())], format, &bindings),
            falling: gpu.draw(&CRUMBS, format, &bindings),
        }
    }

    pub fn draw_lying(&self, pass: &mut wgpu::RenderPass, piles: &Piles) {
        self.lying.set(pass);
        pass.set_vertex_buffer(0, piles.instances());
        pass.draw(0..4, 0..piles.sills.end() as u32);
    }

    pub fn draw_falling(&self, pass: &mut wgpu::RenderPass, piles: &Piles) {
        self.falling.set(pass);
        pass.set_vertex_buffer(0, piles.instances());
        for (slot, sill) in (0..).zip(&piles.sills.all).filter(|(_, sill)| sill.shed_for > 0.0) {
            pass.draw(0..CORNERS_OF_A_CRUMB * Piles::cells_of(sill), slot..slot + 1);
        }
    }
}
