//! Everything but the flakes, kept in a texture and renewed a little at a time.
//!
//! The still picture is the painting with the scenery and the cover on it. It is renewed in upright slices, so that the
//! slowly growing cover costs each frame next to nothing. The backdrop is that picture with the aurora laid in.

use std::ops::Range;

use wgpu::BindingResource::{Sampler, TextureView};

use super::aurora::Aurora;
use super::near::Near;
use super::painting::Painting;
use super::shaders::{COMPOSE, PICTURE, SAMPLER, SKY, STILL, VIEW};
use super::{Overlay, Parts};
use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, draw_over, view_of};
use crate::sim::Simulation;

const SLICES: u32 = 60;
/// A slice is renewed before the cover can have grown by this much, in world units: half a pixel at 1080p.
const STALEST_COVER: f32 = 0.0005;
/// And at least once in this many ticks, for the wind's work and the thaw's.
const LONGEST_SWEEP: f32 = 480.0;
/// A region has this many rows to spare at each end.
const SPARE_ROWS: f32 = 4.0;

/// A box of pixels: left, top, width, height.
type Region = [u32; 4];

pub struct Backdrop {
    pub(super) nearness: wgpu::Texture,
    pub(super) composed: wgpu::Texture,
    painting: Painting,
    still: wgpu::Texture,
    size: Viewport,
    near: Near,
    aurora: Aurora,
    compose: Draw,
    overlay: Overlay,
    is_all_stale: bool,
    slices_per_tick: f32,
    /// How many slices are due for renewal, from `next_slice` on.
    stale: f32,
    next_slice: u32,
    aurora_is_stale: bool,
    tick: Option<u64>,
}

impl Backdrop {
    pub(super) fn new(parts: &Parts) -> Self {
        let Parts { gpu, screen, setup, simulation, easel, .. } = *parts;
        let still = gpu.canvas("still", screen.size, PICTURE_FORMAT);
        let composed = gpu.canvas("backdrop", screen.size, screen.format);
        let aurora = Aurora::new(parts);
        let (sampler, still_view) = (gpu.sampler(wgpu::MipmapFilterMode::Nearest), view_of(&still));
        let aurora_view = view_of(&aurora.picture);
        let sources = [
            (VIEW, easel.uniforms.view.binding()),
            (SKY, easel.uniforms.sky.binding()),
            (PICTURE, TextureView(&aurora_view)),
            (SAMPLER, Sampler(&sampler)),
            (STILL, TextureView(&still_view)),
        ];
        let sweep = (STALEST_COVER / setup.config.cover.growth * 3600.0).min(LONGEST_SWEEP);
        Self {
            nearness: gpu.canvas("nearness", screen.size, PICTURE_FORMAT),
            overlay: Overlay::new(gpu, screen.format, &composed),
            compose: gpu.draw(&COMPOSE, screen.format, &sources),
            painting: easel.shown.clone(),
            near: Near::new(parts),
            size: screen.size,
            is_all_stale: true,
            slices_per_tick: if simulation.nearest().cover.is_growing() { SLICES as f32 / sweep } else { 0.0 },
            stale: 0.0,
            next_slice: 0,
            aurora_is_stale: aurora.is_on(),
            tick: None,
            still,
            composed,
            aurora,
        }
    }

    /// Makes the next refresh bring everything up to date.
    pub fn expire(&mut self) {
        self.aurora_is_stale = self.aurora.is_on();
        self.is_all_stale = true;
    }

    pub(super) fn age_to(&mut self, gpu: &Gpu, tick: u64) {
        let before = self.tick.replace(tick).unwrap_or(tick);
        self.stale = (self.stale + (tick - before) as f32 * self.slices_per_tick).min(SLICES as f32);
        self.aurora_is_stale |= self.aurora.is_due(before, tick);
        self.aurora.set_time(gpu, tick);
    }

    /// Renews what is due.
    pub fn refresh(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) {
        let is_whole = std::mem::take(&mut self.is_all_stale);
        let renewed = if is_whole { self.region(0..SLICES, 0.0..1.0) } else { self.take_stale(simulation) };
        if let Some(region) = renewed {
            self.renew_still(encoder, simulation, region);
        }
        let mut regions = Vec::from_iter(renewed);
        if std::mem::take(&mut self.aurora_is_stale) {
            self.aurora.redraw(encoder);
            let seen = self.aurora.heights.iter().filter(|_| !is_whole);
            regions.extend(seen.filter_map(|heights| self.region(0..SLICES, heights.clone())));
        }
        if !regions.is_empty() {
            let mut pass = draw_over(encoder, "compose", &[&self.composed]);
            for [left, top, width, height] in regions {
                pass.set_scissor_rect(left, top, width, height);
                self.compose.cover_target(&mut pass);
            }
        }
    }

    pub fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        if target.usage().contains(wgpu::TextureUsages::COPY_DST) {
            copy(encoder, &self.composed, target, [0, 0, self.size.width, self.size.height]);
        } else {
            self.overlay.draw(encoder, target, 1.0);
        }
    }

    fn take_stale(&mut self, simulation: &Simulation) -> Option<Region> {
        let count = (self.stale as u32).min(SLICES - self.next_slice);
        let slices = self.next_slice..self.next_slice + count;
        self.next_slice = slices.end % SLICES;
        self.stale -= count as f32;
        let share = |slice: u32| slice as f32 / SLICES as f32;
        let heights = self.near.cover_heights(simulation.nearest(), share(slices.start)..share(slices.end));
        self.region(slices, heights)
    }

    /// The pixels of some slices between two heights. None if there are none.
    fn region(&self, slices: Range<u32>, heights: Range<f32>) -> Option<Region> {
        let Viewport { width, height } = self.size;
        let (left, right) = (slices.start * width / SLICES, slices.end * width / SLICES);
        let row = |y: f32, slack: f32| (((1.0 - y) * height as f32 + slack) as u32).min(height);
        let (top, bottom) = (row(heights.end, -SPARE_ROWS), row(heights.start, SPARE_ROWS));
        (right > left && bottom > top).then(|| [left, top, right - left, bottom - top])
    }

    fn renew_still(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, region: Region) {
        copy(encoder, &self.painting.picture, &self.still, region);
        copy(encoder, &self.painting.nearness, &self.nearness, region);
        let ([left, top, width, height], across) = (region, self.size.width as f32);
        let mut pass = draw_over(encoder, "still", &[&self.still, &self.nearness]);
        pass.set_scissor_rect(left, top, width, height);
        self.near.draw(&mut pass, simulation.nearest(), left as f32 / across..(left + width) as f32 / across);
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture, [x, y, width, height]: Region) {
    let origin = wgpu::Origin3d { x, y, z: 0 };
    let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() });
    encoder.copy_texture_to_texture(from, to, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
}
