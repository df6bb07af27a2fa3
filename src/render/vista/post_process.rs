//! Turns the land's light into a painting: lays it over the sky, adds bloom and applies the tone curve.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{Color, LoadOp};

use super::accumulation::Accumulation;
use super::sample::Sample;
use super::shaders::*;
use super::strips::lighting_sources;
use super::{Maps, VistaSources};
use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, Uniform, begin_pass, size_of_texture, view_of};
use crate::render::painting::{Job, Painting, Stage, fill, fill_later};

/// Bloom starts from a picture this high at any resolution, and is blurred through this many, each half the last.
const BLOOM_ROWS: f32 = 256.0;
const BLOOM_LEVELS: usize = 5;
const LONGEST_BLOOM_SIDE: u32 = 2048;
/// How much of each level is replaced by the wider blur of the next.
const BLOOM_SPREAD: f32 = 0.72;

// Against lighting a pixel of the picture.
const SHRINK_COST: f32 = 1.0;
const COMPOSITE_COST: f32 = 0.3;
const ENLARGE_COST: f32 = 0.05;
const SNOW_LIGHT_COST: f32 = 1.5;

pub struct PostProcess {
    painting: Painting,
    bloom: [wgpu::Texture; BLOOM_LEVELS],
    shrink: Draw,
    /// One that reads each level.
    blurs: [Draw; BLOOM_LEVELS],
    composite: Draw,
    /// For the nearness of a draft.
    enlarge: Option<Draw>,
    light_snow: Draw,
}

impl PostProcess {
    pub fn new(vista: &VistaSources, maps: &Maps, mist: &wgpu::TextureView, mean: &Accumulation) -> Self {
        let VistaSources { gpu, subject, layout, photo, unfinished, .. } = vista;
        let largest = Viewport::new((BLOOM_ROWS * subject.view.width) as u32, BLOOM_ROWS as u32);
        let size = |level: usize| largest.within(LONGEST_BLOOM_SIDE).scaled(0.5_f32.powi(level as i32));
        let bloom = std::array::from_fn(|level| gpu.canvas("bloom", size(level), HALF_FORMAT));
        let levels = bloom.each_ref().map(view_of);
        let blur = |level| {
            gpu.draw(
                &BLUR,
                PICTURE_FORMAT,
                &[("picture", TextureView(level)), ("smooth_sampler", Sampler(&maps.smooth_sampler))],
            )
        };

        let whole = Uniform::new(gpu, "sample", &Sample::new(layout, subject.size, 0..subject.size.width));
        let no_photo = view_of(&gpu.texture_of("no photo", Viewport::new(1, 1), PICTURE_FORMAT, &[0; 4]));
        let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
        let mut sources = lighting_sources(vista, maps, mist, &whole);
        sources.retain(|(name, _)| *name != "smooth_sampler");
        sources.extend([
            ("land_picture", TextureView(&mean.light)),
            ("land_nearness", TextureView(&mean.nearness)),
            ("photo", TextureView(photo.as_ref().unwrap_or(&no_photo))),
            ("smooth_sampler", Sampler(&sampler)),
            ("bloom", TextureView(&levels[0])),
        ]);
        let has_photo = ("HAS_PHOTO", photo.is_some().into());
        let ripple = ("RIPPLE", layout.ripple().into());
        let is_enlarged = *mean.nearness.texture() != unfinished.nearness;
        Self {
            enlarge: is_enlarged.then(|| gpu.draw(&ENLARGE, PICTURE_FORMAT, &sources)),
            painting: unfinished.clone(),
            shrink: gpu.draw_with(&SHRINK, &[has_photo], PICTURE_FORMAT, &sources),
            blurs: levels.each_ref().map(blur),
            composite: gpu.draw_with(&COMPOSITE, &[has_photo, ripple], PICTURE_FORMAT, &sources),
            light_snow: gpu.draw(&LIGHT_SNOW, PICTURE_FORMAT, &sources),
            bloom,
        }
    }

    pub fn jobs(&self, gpu: &Gpu) -> impl Iterator<Item = Job> + use<> {
        let (Painting { nearness, snow_light, .. }, painting) = (&self.painting, self.painting.clone());
        let picture = move || vec![painting.picture().clone()];
        let enlarge = |draw| fill(gpu, Stage::PostProcess, draw, &[nearness], ENLARGE_COST);
        let jobs = [
            // This is the last to need the maps.
            fill(gpu, Stage::PostProcess, &self.light_snow, &[snow_light], SNOW_LIGHT_COST),
            fill(gpu, Stage::PostProcess, &self.shrink, &[&self.bloom[0]], SHRINK_COST),
            vec![self.blur()],
            fill_later(gpu, Stage::PostProcess, &self.composite, size_of_texture(nearness), picture, COMPOSITE_COST),
            self.enlarge.as_ref().map(enlarge).unwrap_or_default(),
        ];
        jobs.into_iter().flatten()
    }

    /// Blurs each level into the next, and then mixes them back from the smallest up.
    fn blur(&self) -> Job {
        let (bloom, blurs) = (self.bloom.clone(), self.blurs.clone());
        Job::new(Stage::PostProcess, move |_, encoder| {
            let down = (1..BLOOM_LEVELS).map(|level| (level - 1, level, 1.0, LoadOp::Clear(Color::TRANSPARENT)));
            let up = (1..BLOOM_LEVELS).rev().map(|level| (level, level - 1, BLOOM_SPREAD, LoadOp::Load));
            for (from, to, share, load) in down.chain(up) {
                let mut pass = begin_pass(encoder, "bloom", &[&view_of(&bloom[to])], load);
                // What dazzles is in alpha, and stays as tight as it was.
                let share = f64::from(share);
                pass.set_blend_constant(Color { r: share, g: share, b: share, a: 0.0 });
                blurs[from].fill_target(&mut pass);
            }
        })
    }
}
