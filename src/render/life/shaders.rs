//! The pipelines of what lives, and the constants that they share with Rust.

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
use wgpu::PrimitiveTopology::TriangleStrip;
use wgpu::VertexStepMode::Instance;

use crate::clock::TICKS_PER_SECOND;
use crate::gpu::shader::{Shader, wgsl_constants};
use crate::gpu::{DrawSpec, Target};
use crate::render::shaders::{OVER_FRAME, buffer, whole_target};
use crate::sim::GUST_PERIOD;

/// The byte that stands for no change to the painted sky.
pub const SKY_LAYER_ZERO: u8 = 96;
pub const MOST_BONES: usize = 32;
/// A plume bends at this many places.
pub const SMOKE_JOINTS: u32 = 28;
pub const GUST_SECONDS: f64 = GUST_PERIOD as f64 / TICKS_PER_SECOND as f64;
/// In a second: how far the smoke rises through the grain, and how far it churns.
pub const SMOKE_FLOW: DVec2 = DVec2::new(0.03, 0.0037);

/// `Stroke` in `shaders/life/strokes.wgsl`, which describes each field.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct StrokeInstance {
    pub ends: [Vec2; 2],
    pub shape: Vec4,
    pub color: Vec4,
    pub ground: u32,
    pub padding: [u32; 3],
}

/// What a stroke shows on.
#[derive(Clone, Copy)]
pub enum Backing {
    Land,
    Sky,
    Window,
    Lamplight,
    Water,
    Snow,
}

type VertexBuffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];

const fn strips(shader: Shader, buffers: VertexBuffers) -> DrawSpec {
    DrawSpec { shader, topology: TriangleStrip, buffers, targets: OVER_FRAME, depth: None }
}

const OPAQUE: &[Target] = &[Target { format: None, blend: None }];
const FOURS: VertexBuffers = &[buffer::<Vec4>(Instance, &wgpu::vertex_attr_array![0 => Float32x4])];
const STROKE_INSTANCES: VertexBuffers = &[buffer::<StrokeInstance>(
    Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32],
)];

pub const SKY_LAYER: DrawSpec = whole_target(shader("life/sky_layer"), OPAQUE);
pub const COMPOSE: DrawSpec = whole_target(shader("life/compose"), OPAQUE);
pub const MOON: DrawSpec = strips(shader("life/moon"), &[]);
pub const GLITTER: DrawSpec = strips(shader("life/glitter"), &[]);
pub const MIST: DrawSpec = strips(shader("life/mist"), FOURS);
pub const SMOKE: DrawSpec = strips(shader("life/smoke"), FOURS);
pub const STROKES: DrawSpec = strips(shader("life/strokes"), STROKE_INSTANCES);
pub const FOX: DrawSpec = strips(shader("life/fox"), &[]);

#[cfg(test)]
pub const ALL: &[&Shader] = &[
    &GLITTER.shader,
    &SKY_LAYER.shader,
    &COMPOSE.shader,
    &MOON.shader,
    &MIST.shader,
    &SMOKE.shader,
    &STROKES.shader,
    &FOX.shader,
];

const fn shader(file: &'static str) -> Shader {
    Shader::new(file, constants)
}

fn constants() -> String {
    let own = wgsl_constants! {
        GUST_SECONDS: f32 = GUST_SECONDS;
        SKY_LAYER_ZERO: f32 = f32::from(SKY_LAYER_ZERO) / 255.0;
        SMOKE_FLOW: f32 = SMOKE_FLOW.x;
        SMOKE_JOINTS: f32 = SMOKE_JOINTS;
        FOX_SIZE: f32 = crate::scene::life::fox::SIZE;
        MOST_BONES: u32 = MOST_BONES;
        ON_SKY: u32 = Backing::Sky as u32;
        ON_WINDOW: u32 = Backing::Window as u32;
        ON_WATER: u32 = Backing::Water as u32;
        ON_SNOW: u32 = Backing::Snow as u32;
        ON_LAMPLIGHT: u32 = Backing::Lamplight as u32;
    };
    crate::render::shaders::constants() + &own
}
