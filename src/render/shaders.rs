//! The drawing pipelines, and the constants that they share with Rust.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use wgpu::PrimitiveTopology::{TriangleList, TriangleStrip};
use wgpu::{BlendComponent, BlendFactor, BlendOperation, BlendState, VertexAttribute, VertexFormat, VertexStepMode};

use super::{sprites, tone};
use crate::config::setting::MOST_COLORS;
use crate::gpu::shader::{Shader, wgsl_constants};
use crate::gpu::{DrawSpec, Gpu, PICTURE_FORMAT, Target};
use crate::scene::crystals;
use crate::scene::ground::Ledge;
use crate::scene::land::lens;
use crate::scene::life;
use crate::scene::sills::Sill;
use crate::sim::{Cover, Flake};

/// Linear light, and whatever else needs more than a byte. Every adapter can filter it.
pub const HALF_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
pub const HALF: Target = Target { format: Some(HALF_FORMAT), blend: None };

const OVER: Option<BlendState> = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
const BY_CONSTANT: BlendComponent = BlendComponent {
    src_factor: BlendFactor::Constant,
    dst_factor: BlendFactor::OneMinusConstant,
    operation: BlendOperation::Add,
};
pub const MIX: Option<BlendState> = Some(BlendState { color: BY_CONSTANT, alpha: BY_CONSTANT });

const PICTURE_TARGET: Target = Target { format: Some(PICTURE_FORMAT), blend: None };
/// A painting's picture and its nearness. Some adapters can only blend all of a pass's targets alike.
pub const PAINTED: &[Target] = &[PICTURE_TARGET; 2];
const OVER_PAINTED: &[Target] = &[const { Target { blend: OVER, ..PICTURE_TARGET } }; 2];
pub const OVER_FRAME: &[Target] = &[Target { format: None, blend: OVER }];

/// Light is summed as whole numbers, so that the order of the motes cannot change the picture.
pub const DUST_PER_UNIT: f32 = 1_048_576.0;
/// How much the motes in one cell hide each other.
const DUST_CROWDING: f32 = 0.5;

/// A corner of the hill's mesh.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Corner {
    pub position: Vec2,
    pub crest: Vec3,
}

/// A prop, as an instance.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct PropInstance {
    pub sides: [Vec2; 2],
    pub origin: Vec2,
    /// `Switches` in `shaders/draw/prop.wgsl`.
    pub switches: [f32; 4],
    pub tint: [f32; 4],
}

pub const fn buffer<T>(
    step_mode: VertexStepMode,
    attributes: &'static [VertexAttribute],
) -> Option<wgpu::VertexBufferLayout<'static>> {
    Some(wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

const FLAKE_INSTANCES: &[Option<wgpu::VertexBufferLayout>] = &[buffer::<[Flake; 2]>(
    VertexStepMode::Instance,
    &wgpu::vertex_attr_array![0 => Float32x4, 1 => Uint32x4, 2 => Float32x4, 3 => Uint32x4],
)];

pub const fn whole_target(shader: Shader, targets: &'static [Target]) -> DrawSpec {
    DrawSpec { shader, topology: TriangleList, buffers: &[], targets, depth: None }
}

pub const PLAIN_SKY: DrawSpec = whole_target(shader("draw/sky"), PAINTED);
pub const PHOTO: DrawSpec = whole_target(shader("draw/photo"), PAINTED);
pub const SNOW_IN: DrawSpec = whole_target(shader("autumn/snow_in"), PAINTED);
pub const LAY_DUST: DrawSpec = whole_target(shader("draw/dust"), OVER_FRAME);
pub const DISSOLVE: DrawSpec = whole_target(shader("draw/dissolve"), &[Target { format: None, blend: MIX }]);
pub const MAKE_SQUALL: DrawSpec = whole_target(shader("draw/make_squall"), &[PICTURE_TARGET]);
pub const LAY_SQUALL: DrawSpec = whole_target(shader("draw/lay_squall"), OVER_FRAME);
pub const BLIT: DrawSpec = whole_target(shader("draw/blit"), &[Target { format: None, blend: MIX }]);

pub const EXCERPT: DrawSpec = whole_target(shader("draw/excerpt"), &[Target { format: None, blend: None }]);

pub const CRUMBS: DrawSpec = DrawSpec {
    buffers: &[buffer::<Sill>(VertexStepMode::Instance, &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4])],
    ..whole_target(shader("sills/crumbs"), OVER_FRAME)
};
pub const PILE: DrawSpec = DrawSpec { shader: shader("sills/pile"), topology: TriangleStrip, ..CRUMBS };

pub const HILL: DrawSpec = DrawSpec {
    shader: shader("draw/hill"),
    topology: TriangleList,
    buffers: &[buffer::<Corner>(VertexStepMode::Vertex, &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x3])],
    targets: OVER_PAINTED,
    depth: None,
};

const LEDGES: Option<wgpu::VertexBufferLayout> = buffer::<Ledge>(
    VertexStepMode::Instance,
    &[
        VertexAttribute { format: VertexFormat::Float32x4, offset: 0, shader_location: 0 },
        VertexAttribute {
            format: VertexFormat::Uint32,
            offset: std::mem::offset_of!(Ledge, flags) as u64,
            shader_location: 1,
        },
        VertexAttribute {
            format: VertexFormat::Float32,
            offset: std::mem::offset_of!(Ledge, bottom) as u64,
            shader_location: 5,
        },
        VertexAttribute {
            format: VertexFormat::Float32,
            offset: std::mem::offset_of!(Ledge, downhill) as u64,
            shader_location: 6,
        },
    ],
);
const DEPTHS: Option<wgpu::VertexBufferLayout> =
    buffer::<Cover>(VertexStepMode::Instance, &wgpu::vertex_attr_array![2 => Float32]);

pub const SHED: DrawSpec = DrawSpec {
    shader: shader("draw/shed"),
    topology: TriangleStrip,
    buffers: &[LEDGES, DEPTHS, buffer::<f32>(VertexStepMode::Instance, &wgpu::vertex_attr_array![3 => Float32])],
    targets: OVER_FRAME,
    depth: None,
};

pub const COVER: DrawSpec = DrawSpec {
    shader: shader("draw/cover"),
    topology: TriangleStrip,
    buffers: &[LEDGES, DEPTHS],
    targets: OVER_PAINTED,
    depth: None,
};

pub const PROP: DrawSpec = DrawSpec {
    shader: shader("draw/prop"),
    topology: TriangleStrip,
    buffers: &[buffer::<PropInstance>(
        VertexStepMode::Instance,
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Float32x4],
    )],
    targets: OVER_PAINTED,
    depth: None,
};

pub const CRYSTALS: DrawSpec =
    DrawSpec { buffers: FLAKE_INSTANCES, ..whole_target(shader("draw/crystals"), OVER_FRAME) };
pub const SPECKS: DrawSpec = DrawSpec { shader: shader("draw/specks"), ..CRYSTALS };
pub const SPLAT: Shader = shader("draw/splat");
pub const SPLAT_SPECKS: Shader = shader("draw/splat_specks");
pub const SPLAT_IN_BATCHES: Shader = shader("draw/splat_in_batches").with(&["IN_BATCHES"]);

const fn shader(file: &'static str) -> Shader {
    Shader::new(file, constants)
}

pub fn constants() -> String {
    let own = wgsl_constants! {
        MOST_TINTS: u32 = MOST_COLORS;
        FOCAL_LENGTH: f32 = lens::FOCAL_LENGTH;
        NEAREST: f32 = lens::NEAREST;
        CREST_DISTANCE: f32 = lens::CREST_DISTANCE;
        FARTHEST: f32 = lens::FARTHEST;
        STIFF_HEIGHT: f32 = life::STIFF_HEIGHT;
        STIRRING_ENDS: f32 = life::STIRRING_ENDS;
        EXPOSURE: f32 = tone::EXPOSURE;
        CONTRAST: f32 = tone::CONTRAST;
        WHITEST: f32 = tone::WHITEST;
        DUST_ROW_STEP: f32 = Gpu::row_bytes(1) / size_of::<u32>() as u32;
        DUST_PER_UNIT: f32 = DUST_PER_UNIT;
        DUST_CROWDING: f32 = DUST_CROWDING;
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
