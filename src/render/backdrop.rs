//! All that changes slowly.
//!
//! The still picture is the painting with the scenery and the cover on it. The backdrop is that picture with the living
//! air laid in. High quality does that in every frame. Lower ones keep it in a texture, and renew a little at a time.

use super::life::Air;
use super::near::Near;
use super::painting::Painting;
use super::snowing::Snowing;
use super::sweep::{Area, Patch, Region, SLICES, Sweep, shares_of};
use super::{Blit, RenderSources};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, begin_pass, copy_whole, draw_over, view_of};
use crate::scene::scenery::Box2;
use crate::sim::Simulation;

const GENTLE_SLICES: u32 = 10;
/// A slice is renewed before the cover can have grown by this much, in world units: half a pixel at 1080p.
const STALEST_COVER: f32 = 0.0005;
/// And at least once in this many ticks, for the wind's work and the thaw's.
const LONGEST_SWEEP: f32 = 480.0;

pub struct Backdrop {
    pub(super) nearness: wgpu::Texture,
    /// With what draws it where it cannot be copied. None if it is composed straight into every frame.
    kept: Option<(wgpu::Texture, Blit)>,
    painting: Painting,
    snowing: Option<Snowing>,
    still: wgpu::Texture,
    size: Viewport,
    near: Near,
    air: Air,
    /// Since the whole expired, the slices below this one have been renewed, this many in a frame.
    renewed: u32,
    slices_a_frame: u32,
    /// Where a clock has changed since the last refresh.
    outdated: Vec<Patch>,
    cover_sweep: Sweep,
    air_sweep: Sweep,
    /// The last moment, in ticks.
    moment: Option<f64>,
}

impl Backdrop {
    pub(super) fn new(sources: &RenderSources, still: wgpu::Texture, nearness: wgpu::Texture, air: Air) -> Self {
        let RenderSources { gpu, screen, quality, loaded, simulation, painter, .. } = *sources;
        let kept = (!quality.renews_every_frame()).then(|| gpu.canvas("backdrop", screen.size, screen.format));
        let cover_ticks = (STALEST_COVER / loaded.config.cover.growth * 3600.0).min(LONGEST_SWEEP);
        Self {
            kept: kept.map(|picture| (picture.clone(), Blit::new(gpu, screen.format, &picture))),
            painting: painter.shown.clone(),
            snowing: Snowing::new(sources),
            near: Near::new(sources),
            size: screen.size,
            renewed: 0,
            slices_a_frame: SLICES,
            cover_sweep: Sweep::new(simulation.nearest().cover.is_growing().then_some(cover_ticks)),
            air_sweep: Sweep::new(air.is_alive.then_some(quality.sweep_ticks)),
            outdated: Vec::new(),
            moment: None,
            still,
            nearness,
            air,
        }
    }

    /// Makes the next refresh bring everything up to date.
    pub(super) fn expire(&mut self) {
        (self.renewed, self.slices_a_frame) = (0, SLICES);
    }

    /// The same, over a few refreshes, none of which costs much more than a frame.
    pub(super) fn expire_gently(&mut self) {
        (self.renewed, self.slices_a_frame) = (0, GENTLE_SLICES);
    }

    /// Shows the scene's new face, which differs from the last within this box.
    pub(super) fn follow_clocks(&mut self, sources: &RenderSources, (low, high): Box2) {
        self.near.follow_clocks(sources);
        let slice_at = |x: f32| (x / sources.scene.width * SLICES as f32).clamp(0.0, SLICES as f32);
        let slices = slice_at(low.x) as u32..slice_at(high.x).ceil() as u32;
        self.outdated.extend((!slices.is_empty()).then(|| Patch { slices, heights: low.y.max(0.0)..high.y.min(1.0) }));
    }

    /// `progress` is the share of the way between two paintings of a first snow, until that is over.
    pub(super) fn follow_snow(&mut self, gpu: &Gpu, progress: Option<f32>) {
        match (&mut self.snowing, progress) {
            (Some(snowing), Some(progress)) => snowing.set_progress(gpu, progress),
            (Some(_), None) => {
                self.snowing = None;
                self.expire_gently();
            }
            (None, _) => {}
        }
    }

    pub(super) fn stop_air(&mut self) {
        self.air_sweep = Sweep::new(None);
    }

    pub(super) fn is_expired(&self) -> bool {
        self.renewed < SLICES
    }

    /// `moment` is in ticks.
    pub(super) fn age_to(&mut self, moment: f64) {
        let ticks = (moment - self.moment.replace(moment).unwrap_or(moment)).max(0.0) as f32;
        let snow_sweep = self.snowing.as_mut().map(|snowing| &mut snowing.sweep);
        for sweep in [&mut self.cover_sweep, &mut self.air_sweep].into_iter().chain(snow_sweep) {
            sweep.age_by(ticks);
        }
    }

    /// Renews what is due.
    pub fn refresh(&mut self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation) {
        let is_skys_turn = self.is_expired() || self.air_sweep.laps().is_multiple_of(self.air.laps_of_the_sky);
        let (still, aired) = if self.is_expired() {
            let slices = self.renewed..SLICES.min(self.renewed + self.slices_a_frame);
            self.renewed = slices.end;
            (Patch { slices: slices.clone(), heights: 0.0..1.0 }, slices)
        } else {
            self.outdated.extend(self.snowing.as_mut().and_then(Snowing::take));
            let slices = self.cover_sweep.take();
            let heights = self.near.cover_heights(simulation.nearest(), shares_of(&slices));
            (Patch { slices, heights }, self.air_sweep.take())
        };
        let mut due = Area::EMPTY;
        for patch in std::mem::take(&mut self.outdated).iter().chain([&still]) {
            patch.within(self.size).into_iter().for_each(|region| self.renew_still(encoder, simulation, region));
            due.add(patch);
        }
        if is_skys_turn {
            self.air.renew_sky(encoder, aired.clone());
            due.add(&Patch { slices: aired, heights: 0.0..1.0 });
        } else {
            aired.for_each(|slice| {
                due.add(&Patch { slices: slice..slice + 1, heights: self.air.stirring.heights_in(slice) })
            });
        }
        if let Some((picture, _)) = self.kept.as_ref().filter(|_| !due.is_empty()) {
            self.air.compose(&mut draw_over(encoder, "compose", &[picture]), &due);
        }
    }

    pub fn draw(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::Texture) {
        match &self.kept {
            Some((picture, _)) if target.usage().contains(wgpu::TextureUsages::COPY_DST) => {
                copy_whole(encoder, picture, target)
            }
            Some((_, blit)) => blit.draw(encoder, target, 1.0),
            None => {
                // Clearing spares a tiled GPU from loading what is there.
                let mut pass =
                    begin_pass(encoder, "compose", &[&view_of(target)], wgpu::LoadOp::Clear(wgpu::Color::BLACK));
                self.air.compose(&mut pass, &Area::from_fn(|_| 0.0..1.0));
            }
        }
    }

    fn renew_still(&self, encoder: &mut wgpu::CommandEncoder, simulation: &Simulation, region: Region) {
        if self.snowing.is_none() {
            copy(encoder, self.painting.picture(), &self.still, region);
            copy(encoder, &self.painting.nearness, &self.nearness, region);
        }
        let (Region { left, width, .. }, across) = (region, self.size.width as f32);
        let mut pass = draw_over(encoder, "still", &[&self.still, &self.nearness]);
        region.confine(&mut pass);
        self.snowing.iter().for_each(|snowing| snowing.draw.fill_target(&mut pass));
        self.near.draw(&mut pass, simulation.nearest(), left as f32 / across..(left + width) as f32 / across);
    }
}

fn copy(encoder: &mut wgpu::CommandEncoder, from: &wgpu::Texture, to: &wgpu::Texture, region: Region) {
    let Region { left, top, width, height } = region;
    let origin = wgpu::Origin3d { x: left, y: top, z: 0 };
    let [from, to] = [from, to].map(|texture| wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() });
    encoder.copy_texture_to_texture(from, to, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
}
