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
const GENTLE_SLICES: u32 = 10;
/// A slice is renewed before the cover can have grown by this much, in world units: half a pixel at 1080p.
const STALEST_COVER: f32 = 0.0005;
/// And at least once in this many ticks, for the wind's work and the thaw's.
const LONGEST_SWEEP: f32 = 480.0;
/// A region has this many rows to spare at each end.
const SPARE_ROWS: f32 = 4.0;

/// A box of pixels: left, top, width, height.
type Region = [u32; 4];

/// Goes across the slices again and again, so that each frame has the same small share of the work.
struct Sweep {
    slices_per_tick: f32,
    /// How many slices are due, from `next` on.
    due: f32,
    next: u32,
}

impl Sweep {
    /// Once in so many ticks, or never.
    fn new(ticks: Option<f32>) -> Self {
        Self { slices_per_tick: ticks.map_or(0.0, |ticks| SLICES as f32 / ticks), due: 0.0, next: 0 }
    }

    fn age_by(&mut self, ticks: u64) {
        self.due = (self.due + ticks as f32 * self.slices_per_tick).min(SLICES as f32);
    }

    fn take(&mut self) -> Range<u32> {
        let slices = self.next..SLICES.min(self.next + self.due as u32);
        self.next = slices.end % SLICES;
        self.due -= slices.len() as f32;
        slices
    }
}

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
    /// Since the whole expired, the slices below this one have been renewed, this many in a frame.
    renewed: u32,
    slices_a_frame: u32,
    cover_sweep: Sweep,
    aurora_is_stale: bool,
    aurora_sweep: Sweep,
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
            renewed: 0,
            slices_a_frame: SLICES,
            aurora_sweep: Sweep::new(aurora.ticks_between_redraws()),
            cover_sweep: Sweep::new(simulation.nearest().cover.is_growing().then_some(sweep)),
            aurora_is_stale: aurora.is_on(),
            tick: None,
            still,
            composed,
            aurora,
        }
    }

    /// Makes the next refresh bring everything up to date.
    pub fn expire(&mut self) {
        self.expire_by(SLICES);
    }

    /// The same, over a few refreshes, none of which costs much more than a frame.
    pub(super) fn expire_gently(&mut self) {
        self.expire_by(GENTLE_SLICES);
    }

    fn expire_by(&mut self, slices_a_frame: u32) {
        self.aurora_is_stale = self.aurora.is_on();
        (self.renewed, self.slices_a_frame) = (0, slices_a_frame);
    }

    pub(super) fn is_expired(&self) -> bool {
        self.renewed < SLICES
    }

    pub(super) fn age_to(&mut self, gpu: &Gpu, tick: u64) {
        let before = self.tick.replace(tick).unwrap_or(tick);
        self.cover_sweep.age_by(tick - before);
        self.aurora_is_stale |= self.aurora.is_due(before, tick);
        self.aurora_sweep.age_by(tick - before);
        self.aurora.set_time(gpu, tick);
    }

    /// Renews what is due.
    pub fn refresh(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) {
        if std::mem::take(&mut self.aurora_is_stale) {
            self.aurora.redraw(encoder);
        }
        let renewed = if self.is_expired() { self.take_expired() } else { self.take_stale(simulation) };
        if let Some(region) = renewed {
            self.renew_still(encoder, simulation, region);
        }
        let slices = self.aurora_sweep.take();
        let under_aurora =
            self.aurora.heights.iter().filter_map(|heights| self.region(slices.clone(), heights.clone()));
        let regions: Vec<Region> = renewed.into_iter().chain(under_aurora).collect();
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

    fn take_expired(&mut self) -> Option<Region> {
        let slices = self.renewed..SLICES.min(self.renewed + self.slices_a_frame);
        self.renewed = slices.end;
        self.region(slices, 0.0..1.0)
    }

    fn take_stale(&mut self, simulation: &Simulation) -> Option<Region> {
        let slices = self.cover_sweep.take();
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
