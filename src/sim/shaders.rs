//! The simulation's shaders, the constants that they share with Rust, and their binding numbers.

use super::{SETTLE_TICKS, cover, flakes, piles, uniforms, wind};
use crate::clock::TICKS_PER_SECOND;
use crate::gpu::shader::{Shader, shader, wgsl_constants};
use crate::scene::{MARGIN, ground, sills};

pub const LAYER: u32 = 0;
pub const MOMENT: u32 = 1;
pub const FLAKES: u32 = 2;
pub const COLUMNS: u32 = 3;
pub const LEDGES: u32 = 4;
pub const COVER: u32 = 5;
pub const AIR: u32 = 6;
pub const SETTLED: u32 = 7;
pub const COUNTERPARTS: u32 = 8;
pub const OLD_COVER: u32 = 9;
pub const DESK: u32 = 45;
pub const PILES: u32 = 46;

macro_rules! simulation_shader {
    ($($shared:literal,)* => $own:literal) => {
        shader!(constants; "shared/noise", "shared/flake", "shared/ground", "shared/gust", "shared/air", $($shared,)* => $own)
    };
}

pub const STEP: Shader = simulation_shader!("sim/travel", "sim/flight", "sim/flakes", => "sim/step");
pub const POPULATE: Shader = simulation_shader!("shared/layer", "sim/travel", "sim/flight", => "sim/populate");
pub const WIND: Shader = simulation_shader!("shared/layer", => "sim/wind");
pub const SETTLE: Shader = simulation_shader!("shared/layer", => "sim/cover");
pub const CARRY: Shader = simulation_shader!("shared/layer", => "sim/carry");
pub const CATCH: Shader =
    shader!(constants; "shared/noise", "shared/flake", "shared/layer", "sills/sill", "sills/desk", => "sills/catch");
pub const HEAP: Shader = shader!(constants; "shared/noise", "sills/sill", "sills/desk", => "sills/heap");
#[cfg(test)]
pub const ALL: [&Shader; 7] = [&STEP, &POPULATE, &WIND, &SETTLE, &CARRY, &CATCH, &HEAP];

pub fn constants() -> String {
    wgsl_constants! {
        TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
        SETTLE_TICKS: f32 = SETTLE_TICKS;
        VEIL_PERIOD: f32 = uniforms::VEIL_PERIOD;
        MARGIN: f32 = MARGIN;
        LAUNCH_HEIGHT: f32 = uniforms::LAUNCH_HEIGHT;
        FLAKE_GROUP: u32 = flakes::FLAKE_GROUP;
        FLAKE_BATCH: u32 = flakes::FLAKE_BATCH;
        WAITING: u32 = uniforms::WAITING;
        RECYCLING: u32 = uniforms::RECYCLING;
        AIR_CELLS_PER_UNIT: f32 = wind::CELLS_PER_UNIT;
        LANDED_PER_UNIT: f32 = cover::LANDED_PER_UNIT;
        CELL: f32 = ground::CELL;
        FLOOR: f32 = ground::FLOOR;
        SKYLINE_REACH: f32 = ground::SKYLINE_REACH;
        NO_LEDGE: u32 = ground::NO_LEDGE;
        STRIDE: f32 = ground::STRIDE;
        SHELTERED: u32 = ground::SHELTERED;
        EXPOSED: u32 = ground::EXPOSED;
        ON_HILL: u32 = ground::ON_HILL;
        SILL_CELLS: u32 = piles::SILL_CELLS;
        FINEST_CELL: f32 = piles::FINEST_CELL;
        PILE_GROUP: u32 = piles::PILE_GROUP;
        SHEDDING_SECONDS: f32 = sills::SHEDDING_TICKS as f32 / TICKS_PER_SECOND as f32;
    }
}
