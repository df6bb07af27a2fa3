//! The simulation's shaders, and the constants that they share with Rust.

use super::uniforms;
use crate::clock::TICKS_PER_SECOND;
use crate::gpu::shader::{Shader, wgsl_constants};
use crate::scene::{MARGIN, depth, ground, sills};

/// Wind and cover change slowly. Each layer renews them once in this many ticks, in turn with the others.
pub const SETTLE_TICKS: u64 = 6;
const _: () = assert!(depth::MOST_LAYERS as u64 <= SETTLE_TICKS, "a layer past the last turn would never settle");

/// Threads in one workgroup.
pub const FLAKE_GROUP: u32 = 64;
/// Flakes that one thread of a software adapter takes; at most the 32 bits of the shader's mask.
pub const FLAKE_BATCH: u32 = 32;
/// A flake's inertia smooths over the steps between cells this coarse.
pub const AIR_CELLS_PER_UNIT: f32 = 32.0;
/// Deposits are whole numbers, so that their sum does not depend on the order in which flakes land.
pub const LANDED_PER_UNIT: f32 = 16_777_216.0;
pub const SILL_CELLS: u32 = 2048;
pub const FINEST_CELL: f32 = 1.0 / 512.0;
pub const PILE_GROUP: u32 = 64;

pub const STEP: Shader = shader("sim/step");
pub const STEP_IN_BATCHES: Shader = shader("sim/step_in_batches").with(&["IN_BATCHES"]);
pub const POPULATE: Shader = shader("sim/populate");
pub const WIND: Shader = shader("sim/wind");
pub const SETTLE: Shader = shader("sim/cover");
pub const CARRY: Shader = shader("sim/carry");
pub const CATCH: Shader = shader("sills/catch");
pub const HEAP: Shader = shader("sills/heap");
#[cfg(test)]
pub const ALL: [&Shader; 8] = [&STEP, &STEP_IN_BATCHES, &POPULATE, &WIND, &SETTLE, &CARRY, &CATCH, &HEAP];

const fn shader(file: &'static str) -> Shader {
    Shader::new(file, constants)
}

pub fn constants() -> String {
    wgsl_constants! {
        TICK: f32 = 1.0 / TICKS_PER_SECOND as f32;
        SETTLE_TICKS: f32 = SETTLE_TICKS;
        VEIL_PERIOD: f32 = uniforms::VEIL_PERIOD;
        LEAST_PACE: f32 = uniforms::LEAST_PACE;
        MARGIN: f32 = MARGIN;
        LAUNCH_HEIGHT: f32 = uniforms::LAUNCH_HEIGHT;
        FLAKE_GROUP: u32 = FLAKE_GROUP;
        FLAKE_BATCH: u32 = FLAKE_BATCH;
        WAITING: u32 = uniforms::WAITING;
        RECYCLING: u32 = uniforms::RECYCLING;
        AIR_CELLS_PER_UNIT: f32 = AIR_CELLS_PER_UNIT;
        LANDED_PER_UNIT: f32 = LANDED_PER_UNIT;
        CELL: f32 = ground::CELL;
        FLOOR: f32 = ground::FLOOR;
        SKYLINE_REACH: f32 = ground::SKYLINE_REACH;
        NO_LEDGE: u32 = ground::NO_LEDGE;
        STRIDE: f32 = ground::STRIDE;
        SHELTERED: u32 = ground::SHELTERED;
        EXPOSED: u32 = ground::EXPOSED;
        FLAT: u32 = ground::FLAT;
        ON_HILL: u32 = ground::ON_HILL;
        WATER: u32 = ground::WATER;
        MOST_SILLS: u32 = sills::MOST_SILLS;
        SILL_CELLS: u32 = SILL_CELLS;
        FINEST_CELL: f32 = FINEST_CELL;
        PILE_GROUP: u32 = PILE_GROUP;
        SHEDDING_SECONDS: f32 = sills::SHEDDING_TICKS as f32 / TICKS_PER_SECOND as f32;
    }
}
