//! The drawing pipelines, the constants that they share with Rust, and their binding numbers.

use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
use wgpu::{
    BlendComponent, BlendFactor, BlendOperation, BlendState, TextureFormat, VertexAttribute, VertexFormat,
    VertexStepMode,
};

use super::{aurora, dust, land, look, sprites};
use crate::config::setting::MOST_COLORS;
use crate::gpu::shader::{Shader, shader, wgsl_constants};
use crate::gpu::{DrawSpec, PICTURE_FORMAT, Target};
use crate::scene::crystals;
use crate::scene::ground::Ledge;
use crate::sim::{Cover, Flake};
pub use crate::sim::{FLAKES, LAYER};

pub const LOOK: u32 = 10;
pub const PLANE: u32 = 11;
pub const PICTURE: u32 = 12;
pub const SAMPLER: u32 = 13;
pub const STILL: u32 = 14;
pub const NEARNESS: u32 = 15;
pub const DUST: u32 = 16;

pub const NEARNESS_FORMAT: TextureFormat = TextureFormat::R8Unorm;

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
const fn blend(src_factor: BlendFactor, dst_factor: BlendFactor, operation: BlendOperation) -> Option<BlendState> {
    let component = BlendComponent { src_factor, dst_factor, operation };
    Some(BlendState { color: component, alpha: component })
}

const SKY_TARGETS: &[Target] =
    &[Target { format: Some(PICTURE_FORMAT), blend: None }, Target { format: Some(NEARNESS_FORMAT), blend: None }];
const LAND_TARGETS: &[Target] = &[
    Target { format: Some(PICTURE_FORMAT), blend: OVER },
    Target { format: Some(NEARNESS_FORMAT), blend: blend(BlendFactor::One, BlendFactor::One, BlendOperation::Max) },
];
const OVER_FRAME: &[Target] = &[Target { format: None, blend: OVER }];

const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &'static [VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const FLAKE_INSTANCES: &[Option<wgpu::VertexBufferLayout>] = &[buffer::<[Flake; 2]>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4],
)];

macro_rules! draw_shader {
    ($($shared:literal,)* => $own:literal) => {
        shader!(constants; "shared/noise", "shared/look", $($shared,)* => $own)
    };
}

const fn whole_target(shader: Shader, targets: &'static [Target]) -> DrawSpec {
    DrawSpec { shader, topology: TriangleList, buffers: &[], targets }
}

pub const SKY: DrawSpec = whole_target(draw_shader!("shared/screen", => "draw/sky"), SKY_TARGETS);
pub const PHOTO: DrawSpec = whole_target(draw_shader!("shared/screen", => "draw/photo"), SKY_TARGETS);
pub const AURORA: DrawSpec =
    whole_target(draw_shader!(=> "draw/aurora"), &[Target { format: Some(PICTURE_FORMAT), blend: None }]);
pub const COMPOSE: DrawSpec =
    whole_target(draw_shader!("shared/screen", => "draw/compose"), &[Target { format: None, blend: None }]);
pub const LAY_DUST: DrawSpec = whole_target(draw_shader!("shared/screen", => "draw/dust"), OVER_FRAME);
pub const OVERLAY: DrawSpec = whole_target(
    shader!(String::new; "shared/screen", => "draw/overlay"),
    &[Target { format: None, blend: blend(BlendFactor::Constant, BlendFactor::OneMinusConstant, BlendOperation::Add) }],
);

pub const MOON: DrawSpec =
    DrawSpec { shader: draw_shader!(=> "draw/moon"), topology: TriangleStrip, buffers: &[], targets: LAND_TARGETS };

pub const RIDGE: DrawSpec = DrawSpec {
    shader: draw_shader!("shared/snow_light", => "draw/ridge"),
    topology: TriangleList,
    buffers: &[buffer::<land::Corner>(
        VertexStepMode::Vertex,
        &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x3],
    )],
    targets: LAND_TARGETS,
};

pub const COVER: DrawSpec = DrawSpec {
    shader: draw_shader!("shared/snow_light", => "draw/cover"),
    topology: TriangleStrip,
    buffers: &[
        buffer::<Ledge>(
            VertexStepMode::Instance,
            &[
                VertexAttribute { format: VertexFormat::Float32x4, offset: 0, shader_location: 0 },
                VertexAttribute {
                    format: VertexFormat::Uint32,
                    offset: std::mem::offset_of!(Ledge, flags) as u64,
                    shader_location: 1,
                },
            ],
        ),
        buffer::<Cover>(VertexStepMode::Instance, &wgpu::vertex_attr_array![2 => Float32]),
    ],
    targets: LAND_TARGETS,
};

pub const PROP: DrawSpec = DrawSpec {
    shader: draw_shader!(=> "draw/prop"),
    topology: TriangleStrip,
    buffers: &[buffer::<land::Placed>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32, 3 => Float32],
    )],
    targets: LAND_TARGETS,
};

pub const SPECKS: DrawSpec = DrawSpec {
    shader: draw_shader!("shared/flake", "shared/layer", "shared/flake_light", => "draw/specks"),
    topology: TriangleList,
    buffers: FLAKE_INSTANCES,
    targets: OVER_FRAME,
};
pub const CRYSTALS: DrawSpec = DrawSpec {
    shader: draw_shader!("shared/flake", "shared/layer", "shared/flake_light", => "draw/crystals"),
    ..SPECKS
};
pub const SPLAT: Shader = draw_shader!("shared/flake", "shared/layer", "shared/flake_light", => "draw/splat");

fn constants() -> String {
    let own = wgsl_constants! {
        MOST_TINTS: u32 = MOST_COLORS;
        MOST_SHADOWS: u32 = look::MOST_SHADOWS;
        AURORA_BASE: f32 = aurora::BASE;
        DUST_PER_UNIT: f32 = dust::LIGHT_PER_UNIT;
        ATLAS_GRID: f32 = sprites::GRID;
        ATLAS_LEVELS: f32 = sprites::LEVELS;
        PICTURE_SIDE: f32 = crystals::SIDE;
        PICTURE_REACH: f32 = crystals::REACH;
        PELLET_PICTURE: f32 = sprites::Round::Pellet as u32;
        PUFF_PICTURE: f32 = sprites::Round::Puff as u32;
        DISC_PICTURE: f32 = sprites::Round::Disc as u32;
        FIRST_CRYSTAL: f32 = sprites::Round::ALL.len();
    };
    crate::sim::constants() + &own
}
