//! The clouds and the mist. Both are soft, so they are painted once and smaller than the picture.

use wgpu::BindingResource::{Sampler, TextureView};

use super::shaders::*;
use super::{Commission, Maps};
use crate::geometry::Viewport;
use crate::gpu::{PICTURE_FORMAT, Uniform, view_of};
use crate::render::painting::{Job, Task, bands, fill};
use crate::render::shaders::{LIGHT, SKY, VIEW};
use crate::sim::compute_pass;

/// The columns and rows in which the mist's slices are laid out.
pub const MIST_TILES: [u32; 2] = [4, 6];
pub const MIST_GROUP: u32 = 8;
/// A slice of mist is this share of the picture each way, and has at most this long a side.
const MIST_SHARE: f32 = 0.2;
const LONGEST_MIST_SIDE: u32 = 340;
const CLOUD_SHARE: f32 = 0.6;
const LONGEST_CLOUD_SIDE: u32 = 2048;

// Against lighting a pixel of the picture.
const CLOUD_COST: f32 = 0.8;
const MIST_COST: f32 = 14.0;

pub struct Air {
    pub clouds: wgpu::TextureView,
    pub mist: wgpu::TextureView,
}

impl Air {
    /// For a picture of this size. It adds the jobs that paint it.
    pub fn new(commission: &Commission, maps: &Maps, size: Viewport, jobs: &mut Vec<Job>) -> Self {
        Self { clouds: clouds(commission, maps, size, jobs), mist: mist(commission, maps, size, jobs) }
    }
}

fn clouds(commission: &Commission, maps: &Maps, size: Viewport, jobs: &mut Vec<Job>) -> wgpu::TextureView {
    let Commission { gpu, uniforms, subject, .. } = commission;
    let picture = gpu.canvas("clouds", size.scaled(CLOUD_SHARE).within(LONGEST_CLOUD_SIDE), HALF_FORMAT);
    if subject.sky.clouds > 0.0 {
        let bindings = [
            (VIEW, uniforms.view.binding()),
            (SKY, uniforms.sky.binding()),
            (LIGHT, uniforms.light.binding()),
            (GRAIN, TextureView(&maps.grain)),
            (TILING_SAMPLER, Sampler(&maps.tiling_sampler)),
        ];
        jobs.extend(fill(gpu, Task::Clouds, &gpu.draw(&CLOUDS, PICTURE_FORMAT, &bindings), &[&picture], CLOUD_COST));
    }
    view_of(&picture)
}

fn mist(commission: &Commission, maps: &Maps, size: Viewport, jobs: &mut Vec<Job>) -> wgpu::TextureView {
    let Commission { gpu, uniforms, .. } = commission;
    let tile = size.scaled(MIST_SHARE).within(LONGEST_MIST_SIDE);
    let tile = Viewport::new(tile.width.max(2), tile.height.max(2));
    let sides = [tile.width * MIST_TILES[0], tile.height * MIST_TILES[1]];
    let map = view_of(&gpu.texture("mist", sides, 1, HALF_FORMAT, wgpu::TextureUsages::STORAGE_BINDING));
    let first_row = Uniform::new(gpu, "first row", &0);
    let bindings = [
        (VIEW, uniforms.view.binding()),
        (LIGHT, uniforms.light.binding()),
        (COUNTRY, maps.country.binding()),
        (GRAIN, TextureView(&maps.grain)),
        (TILING_SAMPLER, Sampler(&maps.tiling_sampler)),
        (SHADOW_MAPS, TextureView(&maps.shadows)),
        (SHADOW_SAMPLER, Sampler(&maps.shadow_sampler)),
        (OWN, first_row.binding()),
        (MIST, TextureView(&map)),
    ];
    let make = gpu.compute(&MAKE_MIST, &bindings);
    jobs.extend(bands(gpu, tile, MIST_COST).map(|rows| {
        let (make, first_row) = (make.clone(), first_row.clone());
        Job::new(Task::Mist, move |gpu, encoder| {
            first_row.write(gpu, &rows.start);
            let [across, down] = [tile.width, rows.end - rows.start].map(|side| side.div_ceil(MIST_GROUP));
            make.dispatch(&mut compute_pass(encoder, "mist"), across, down);
        })
    }));
    map
}
