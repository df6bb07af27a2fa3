//! Develops the land's light into a painting: lays it over the sky, adds bloom and applies the tone curve.

use wgpu::BindingResource::{Sampler, TextureView};

use super::sample::Sample;
use super::shaders::*;
use super::strips::{Strips, lighting_sources};
use super::{Commission, Maps};
use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, Uniform, draw_over, mix_in, view_of};
use crate::render::painting::{Job, Painting, Task, fill};
use crate::render::shaders::{NEARNESS, PICTURE, SAMPLER};

/// Bloom starts from a picture this high at any resolution, and is blurred through this many, each half the last.
const BLOOM_ROWS: f32 = 256.0;
const BLOOM_LEVELS: usize = 5;
const LONGEST_BLOOM_SIDE: u32 = 2048;
/// How much of each level is replaced by the wider blur of the next.
const BLOOM_SPREAD: f32 = 0.72;

// Against lighting a pixel of the picture.
const SHRINK_COST: f32 = 1.0;
const DEVELOP_COST: f32 = 0.3;
const SNOW_LIGHT_COST: f32 = 1.5;

pub struct Darkroom {
    painting: Painting,
    bloom: [wgpu::Texture; BLOOM_LEVELS],
    shrink: Draw,
    /// One that reads each level.
    blurs: [Draw; BLOOM_LEVELS],
    develop: Draw,
    light_snow: Draw,
}

impl Darkroom {
    pub fn new(
        commission: &Commission,
        maps: &Maps,
        mist: &wgpu::TextureView,
        strips: &Strips,
        painting: &Painting,
    ) -> Self {
        let Commission { gpu, subject, layout, plain, .. } = commission;
        let largest = Viewport::new((BLOOM_ROWS * subject.view.width) as u32, BLOOM_ROWS as u32);
        let size = |level: usize| largest.within(LONGEST_BLOOM_SIDE).scaled(0.5_f32.powi(level as i32));
        let bloom = std::array::from_fn(|level| gpu.canvas("bloom", size(level), HALF_FORMAT));
        let levels = bloom.each_ref().map(view_of);
        let blur = |level| {
            gpu.draw(&BLUR, PICTURE_FORMAT, &[(PICTURE, TextureView(level)), (SAMPLER, Sampler(&maps.smooth_sampler))])
        };

        let whole = Uniform::new(gpu, "sample", &Sample::new(layout, subject.size, 0..subject.size.width));
        let plain = view_of(plain);
        let mut sources = lighting_sources(commission, maps, mist, &whole);
        sources.extend([
            (LAND_PICTURE, TextureView(&strips.light)),
            (NEARNESS, TextureView(&strips.nearness)),
            (PLAIN_PICTURE, TextureView(&plain)),
            (PICTURE, TextureView(&levels[0])),
        ]);
        Self {
            painting: painting.clone(),
            shrink: gpu.draw(&SHRINK, PICTURE_FORMAT, &sources),
            blurs: levels.each_ref().map(blur),
            develop: gpu.draw(&DEVELOP, PICTURE_FORMAT, &sources),
            light_snow: gpu.draw(&LIGHT_SNOW, PICTURE_FORMAT, &sources),
            bloom,
        }
    }

    pub fn jobs(&self, gpu: &Gpu) -> impl Iterator<Item = Job> + use<> {
        let Painting { picture, nearness, snow_light } = &self.painting;
        let jobs = [
            fill(gpu, Task::Develop, &self.shrink, &[&self.bloom[0]], SHRINK_COST),
            vec![self.blur()],
            fill(gpu, Task::Develop, &self.develop, &[picture, nearness], DEVELOP_COST),
            fill(gpu, Task::Develop, &self.light_snow, &[snow_light], SNOW_LIGHT_COST),
        ];
        jobs.into_iter().flatten()
    }

    /// Blurs each level into the next, and then mixes them back from the smallest up.
    fn blur(&self) -> Job {
        let (bloom, blurs) = (self.bloom.clone(), self.blurs.clone());
        Job::new(Task::Develop, move |_, encoder| {
            let down = (1..BLOOM_LEVELS).map(|level| (level - 1, level, 1.0));
            let up = (1..BLOOM_LEVELS).rev().map(|level| (level, level - 1, BLOOM_SPREAD));
            for (from, to, share) in down.chain(up) {
                let mut pass = draw_over(encoder, "bloom", &[&bloom[to]]);
                mix_in(&mut pass, share);
                blurs[from].cover_target(&mut pass);
            }
        })
    }
}
