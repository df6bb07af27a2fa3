//! Everything but the flakes, kept in a texture and repainted a little at a time.
//!
//! The still picture holds sky, land and cover. It is painted in upright slices, so that the slowly growing cover costs
//! each frame next to nothing. The backdrop is that picture with the aurora laid in.

use std::ops::Range;

use wgpu::BindingResource::{Sampler, TextureView};

use super::aurora::{self, Aurora};
use super::land::Land;
use super::shaders::{COMPOSE, LOOK, MOON, NEARNESS_FORMAT, PHOTO, PICTURE, SAMPLER, SKY, STILL};
use super::{Overlay, Parts, render_pass};
use crate::geometry::Viewport;
use crate::gpu::{Draw, PICTURE_FORMAT, view_of};
use crate::sim::Simulation;

const SLICES: u32 = 60;
/// A slice is repainted before the cover can have grown by this much, in world units: half a pixel at 1080p.
const STALEST_COVER: f32 = 0.0005;
/// And at least once in this many ticks, for the wind's work and the thaw's.
const LONGEST_SWEEP: f32 = 480.0;

/// A box of pixels: left, top, width, height.
type Region = [u32; 4];

pub struct Backdrop {
    pub(super) nearness: wgpu::TextureView,
    still: wgpu::TextureView,
    composed: wgpu::Texture,
    size: Viewport,
    sky: Draw,
    moon: Option<Draw>,
    land: Land,
    aurora: Aurora,
    compose: Draw,
    overlay: Overlay,
    /// The slices from this one on have never been painted.
    painted: u32,
    slices_per_tick: f32,
    /// How many slices are due for repainting, from `next_slice` on.
    stale: f32,
    next_slice: u32,
    aurora_is_stale: bool,
    tick: Option<u64>,
}

impl Backdrop {
    pub(super) fn new(parts: &Parts) -> Self {
        let Parts { gpu, screen, setup, simulation, look, .. } = *parts;
        let still = view_of(&gpu.canvas("still", screen.size, PICTURE_FORMAT));
        let composed = gpu.canvas("backdrop", screen.size, screen.format);
        let sky = match &setup.sky {
            None => gpu.draw(&SKY, PICTURE_FORMAT, &[(LOOK, look.binding())]),
            Some(picture) => {
                let photo = gpu.picture("photo", picture.levels_within(gpu.longest_texture_side()));
                let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
                gpu.draw(
                    &PHOTO,
                    PICTURE_FORMAT,
                    &[(LOOK, look.binding()), (PICTURE, TextureView(&photo)), (SAMPLER, Sampler(&sampler))],
                )
            }
        };
        let aurora = Aurora::new(parts);
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Nearest);
        let sources = [
            (LOOK, look.binding()),
            (PICTURE, TextureView(&aurora.picture)),
            (SAMPLER, Sampler(&sampler)),
            (STILL, TextureView(&still)),
        ];
        let compose = gpu.draw(&COMPOSE, screen.format, &sources);

        let has_cover = simulation.layers.iter().any(|layer| layer.cover.is_growing());
        let sweep = (STALEST_COVER / setup.config.cover.growth * 3600.0).min(LONGEST_SWEEP);
        Self {
            nearness: view_of(&gpu.canvas("nearness", screen.size, NEARNESS_FORMAT)),
            overlay: Overlay::new(gpu, screen.format, &composed),
            moon: setup.shows_moon().then(|| gpu.draw(&MOON, PICTURE_FORMAT, &[(LOOK, look.binding())])),
            land: Land::new(parts),
            size: screen.size,
            painted: 0,
            slices_per_tick: if has_cover { SLICES as f32 / sweep } else { 0.0 },
            stale: 0.0,
            next_slice: 0,
            aurora_is_stale: aurora.is_on(),
            tick: None,
            still,
            composed,
            sky,
            aurora,
            compose,
        }
    }

    pub fn is_painted(&self) -> bool {
        self.painted == SLICES
    }

    /// Makes the next refresh bring everything up to date, as a picture for keeping needs.
    pub fn expire(&mut self) {
        self.aurora_is_stale = self.aurora.is_on();
        if self.slices_per_tick > 0.0 {
            (self.stale, self.next_slice) = (SLICES as f32, 0);
        }
    }

    pub(super) fn age_to(&mut self, tick: u64) {
        let before = self.tick.replace(tick).unwrap_or(tick);
        self.stale = (self.stale + (tick - before) as f32 * self.slices_per_tick).min(SLICES as f32);
        self.aurora_is_stale |= self.aurora.is_due(before, tick);
    }

    /// Repaints what is due. Of slices never painted, it takes at most `most_new`.
    pub fn refresh(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, most_new: u32) {
        let Viewport { width, height } = self.size;
        let repainted = if self.is_painted() {
            self.repaint_stale(encoder, simulation)
        } else {
            self.paint_new(encoder, simulation, most_new)
        };
        let aurora_rows = ((1.0 - aurora::BASE) * height as f32).ceil() as u32;
        let aurora =
            (self.is_painted() && std::mem::take(&mut self.aurora_is_stale)).then_some([0, 0, width, aurora_rows]);
        if aurora.is_some() {
            self.aurora.redraw(encoder);
        }
        if repainted.or(aurora).is_some() {
            let mut pass = render_pass(encoder, "compose", &[&view_of(&self.composed)]);
            let is_whole = repainted == Some([0, 0, width, height]);
            for region in repainted.into_iter().chain(aurora.filter(|_| !is_whole)) {
                clip(&mut pass, region);
                self.compose.cover_target(&mut pass);
            }
        }
    }

    pub fn copy_to(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        if target.usage().contains(wgpu::TextureUsages::COPY_DST) {
            encoder.copy_texture_to_texture(
                self.composed.as_image_copy(),
                target.as_image_copy(),
                self.composed.size(),
            );
        } else {
            self.overlay.draw(encoder, target, 1.0);
        }
    }

    fn paint_new(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, most: u32) -> Option<Region> {
        let slices = self.painted..self.painted + most.min(SLICES - self.painted);
        (self.painted, self.stale) = (slices.end, 0.0);
        let region = self.region(&slices, 0.0..1.0)?;
        // Behind the ridges the sky only wipes what was there before, and a new texture is blank already.
        self.paint(encoder, simulation, region, self.region(&slices, self.land.lowest_sky..1.0).unwrap_or(region));
        Some(region)
    }

    fn repaint_stale(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) -> Option<Region> {
        let count = (self.stale as u32).min(SLICES - self.next_slice);
        let slices = self.next_slice..self.next_slice + count;
        (self.next_slice, self.stale) = (slices.end % SLICES, self.stale - count as f32);
        let share = |slice: u32| slice as f32 / SLICES as f32;
        let region =
            self.region(&slices, self.land.cover_heights(simulation, share(slices.start)..share(slices.end)))?;
        self.paint(encoder, simulation, region, region);
        Some(region)
    }

    /// The pixels of some slices between two heights, with a few rows to spare. None if there are none.
    fn region(&self, slices: &Range<u32>, heights: Range<f32>) -> Option<Region> {
        let Viewport { width, height } = self.size;
        let (left, right) = (slices.start * width / SLICES, slices.end * width / SLICES);
        let row = |y: f32, slack: f32| (((1.0 - y) * height as f32 + slack) as u32).min(height);
        let (top, bottom) = (row(heights.end, -4.0), row(heights.start, 4.0));
        (right > left && bottom > top).then(|| [left, top, right - left, bottom - top])
    }

    fn paint(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, region: Region, sky: Region) {
        let mut pass = render_pass(encoder, "still", &[&self.still, &self.nearness]);
        clip(&mut pass, sky);
        self.sky.cover_target(&mut pass);
        if let Some(moon) = &self.moon {
            moon.set(&mut pass);
            pass.draw(0..4, 0..1);
        }
        clip(&mut pass, region);
        let ([left, _, width, _], across) = (region, self.size.width as f32);
        self.land.draw(&mut pass, simulation, left as f32 / across..(left + width) as f32 / across);
    }
}

fn clip(pass: &mut wgpu::RenderPass, [left, top, width, height]: Region) {
    pass.set_scissor_rect(left, top, width, height);
}
