//! The mist. It is soft, so it is painted once and smaller than the picture.

use wgpu::BindingResource::{Sampler, TextureView};

use super::shaders::*;
use super::{Maps, VistaSources};
use crate::geometry::Viewport;
use crate::gpu::compute_pass;
use crate::gpu::{Uniform, view_of};
use crate::render::painting::{Job, Stage, bands};

/// A slice of mist is this share of the picture each way, and has at most this long a side.
const MIST_SHARE: f32 = 0.2;
const LONGEST_MIST_SIDE: u32 = 340;
/// Against lighting a pixel of the picture.
const MIST_COST: f32 = 14.0;

/// The mist map for a picture of this size. It adds the jobs that paint it.
pub fn map(vista: &VistaSources, maps: &Maps, size: Viewport, jobs: &mut Vec<Job>) -> wgpu::TextureView {
    let VistaSources { gpu, uniforms, .. } = vista;
    let tile = size.scaled(MIST_SHARE).within(LONGEST_MIST_SIDE);
    let tile = Viewport::new(tile.width.max(2), tile.height.max(2));
    let sides = [tile.width * MIST_TILES[0], tile.height * MIST_TILES[1]];
    let map = view_of(&gpu.texture("mist", sides, 1, HALF_FORMAT, wgpu::TextureUsages::STORAGE_BINDING));
    let first_row = Uniform::new(gpu, "first row", &0);
    let bindings = [
        ("view", uniforms.view.binding()),
        ("light", uniforms.light.binding()),
        ("country", maps.country.binding()),
        ("grain_map", TextureView(&maps.grain)),
        ("tiling_sampler", Sampler(&maps.tiling_sampler)),
        ("shadow_maps", TextureView(&maps.shadows)),
        ("shadow_sampler", Sampler(&maps.shadow_sampler)),
        ("first_row", first_row.binding()),
        ("mist_map", TextureView(&map)),
    ];
    let make = gpu.compute(&MAKE_MIST, &bindings);
    jobs.extend(bands(gpu, tile, MIST_COST).map(|rows| {
        let (make, first_row) = (make.clone(), first_row.clone());
        Job::new(Stage::Mist, move |gpu, encoder| {
            first_row.write(gpu, &rows.start);
            let [across, down] = [tile.width, rows.end - rows.start].map(|side| side.div_ceil(MIST_GROUP));
            make.dispatch(&mut compute_pass(encoder, "mist"), across, down);
        })
    }));
    map
}
