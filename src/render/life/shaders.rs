//! The pipelines of what lives, the constants that they share with Rust, and their binding number.

use wgpu::PrimitiveTopology::TriangleStrip;
use wgpu::VertexStepMode::Instance;

use super::{dabs, fox, present, smoke};
use crate::gpu::shader::{Shader, shader, wgsl_constants};
use crate::gpu::{DrawSpec, Target};
use crate::render::shaders::{OVER_FRAME, buffer, whole_target};

pub const PRESENT: u32 = 44;

macro_rules! life_shader {
    ($($shared:literal,)* => $own:literal) => {
        shader!(
            constants; "shared/noise", "shared/view", "shared/painted", "shared/light", "shared/sky", "shared/tone",
            "shared/grain", "shared/gust", "life/present", "life/hiding", $($shared,)* => $own
        )
    };
}

type Buffers = &'static [Option<wgpu::VertexBufferLayout<'static>>];

const fn strips(shader: Shader, buffers: Buffers) -> DrawSpec {
    DrawSpec { shader, topology: TriangleStrip, buffers, targets: OVER_FRAME, depth: None }
}

const OPAQUE: &[Target] = &[Target { format: None, blend: None }];
const FOURS: Buffers = &[buffer::<glam::Vec4>(Instance, &wgpu::vertex_attr_array![0 => Float32x4])];
const STROKES: Buffers = &[buffer::<dabs::Stroke>(
    Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint32],
)];

pub const FIRMAMENT: DrawSpec =
    whole_target(life_shader!("shared/canvas", "life/clouds", "life/aurora", => "life/firmament"), OPAQUE);
pub const COMPOSE: DrawSpec = whole_target(life_shader!(=> "life/compose"), OPAQUE);
pub const MOON: DrawSpec = strips(life_shader!(=> "life/moon"), &[]);
pub const MIST: DrawSpec = strips(life_shader!(=> "life/mist"), FOURS);
pub const SMOKE: DrawSpec = strips(life_shader!(=> "life/smoke"), FOURS);
pub const DABS: DrawSpec = strips(life_shader!(=> "life/dabs"), STROKES);
pub const FOX: DrawSpec = strips(life_shader!(=> "life/fox"), &[]);

#[cfg(test)]
pub const ALL: [&Shader; 7] =
    [&FIRMAMENT.shader, &COMPOSE.shader, &MOON.shader, &MIST.shader, &SMOKE.shader, &DABS.shader, &FOX.shader];

fn constants() -> String {
    let own = wgsl_constants! {
        GUST_SECONDS: f32 = present::GUST_SECONDS;
        SMOKE_FLOW: f32 = present::SMOKE_FLOW.x;
        SMOKE_JOINTS: f32 = smoke::JOINTS;
        FOX_SIZE: f32 = crate::scene::life::fox::SIZE;
        MOST_BONES: u32 = fox::MOST_BONES;
        ON_SKY: u32 = dabs::Ground::Sky as u32;
        ON_WINDOW: u32 = dabs::Ground::Window as u32;
        ON_LAMPLIGHT: u32 = dabs::Ground::Lamplight as u32;
    };
    crate::render::shaders::constants() + &own
}
