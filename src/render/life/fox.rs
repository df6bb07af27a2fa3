//! Draws the fox. `shaders/life/fox.wgsl` describes each field.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};

use super::shaders::FOX;
use super::shaders::MOST_BONES;
use crate::gpu::{Bindings, Draw, Gpu, Uniform};
use crate::render::RenderSources;
use crate::scene::life::fox::{Bone, Visit};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct BoneLook {
    pub ends: [Vec2; 2],
    pub radii: [f32; 2],
    pub melt: f32,
    pub is_last: u32,
    pub coats: [Vec4; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FoxLook {
    pub place: Vec3,
    pub heading: f32,
    pub bones: [BoneLook; MOST_BONES],
}

pub struct Fox {
    draw: Draw,
    look: Uniform<FoxLook>,
    is_here: bool,
}

impl Fox {
    pub fn new(RenderSources { gpu, screen, .. }: &RenderSources, bindings: Bindings) -> Self {
        let look = Uniform::new(gpu, "fox", &FoxLook::zeroed());
        let draw = gpu.draw(&FOX, screen.format, &[bindings, &[("fox", look.binding())]].concat());
        Self { draw, look, is_here: false }
    }

    pub fn set(&mut self, gpu: &Gpu, visit: Option<Visit>) {
        let pose = visit.and_then(|visit| Some((visit.heading, visit.pose()?)));
        self.is_here = pose.is_some();
        let Some((heading, (place, bones))) = pose else { return };
        let mut look = FoxLook { place, heading, ..FoxLook::zeroed() };
        for (index, (slot, Bone { ends, melt })) in look.bones.iter_mut().zip(&bones).enumerate() {
            *slot = BoneLook {
                ends: ends.map(|(point, ..)| point),
                radii: ends.map(|(_, radius, _)| radius),
                coats: ends.map(|(.., coat)| coat.extend(1.0)),
                melt: *melt,
                is_last: (index + 1 == bones.len().min(MOST_BONES)).into(),
            };
        }
        self.look.write(gpu, &look);
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if self.is_here {
            self.draw.set(pass);
            pass.draw(0..4, 0..1);
        }
    }
}
