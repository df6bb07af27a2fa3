//! The aurora, which is drawn small and seldom because it is soft and slow.

use std::ops::Range;

use super::Parts;
use super::shaders::{AURORA, OWN, SKY, VIEW};
use crate::clock::Phase;
use crate::geometry::Viewport;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, Uniform, draw_over};

/// The aurora lies between this height and the top of the screen.
pub const BASE: f32 = 0.54;
/// It is redrawn once in this many ticks. In the longer of the two it changes by a level or two.
const REDRAW_TICKS: u64 = 6;
const REDRAW_TICKS_IN_SOFTWARE: u64 = 40;
/// Ticks from one sweep of the curtains to the next.
const PERIOD: u64 = 5400;
/// Its rays are upright, so it needs fewer rows than columns.
const COLUMNS_PER_UNIT: f32 = 288.0;
const ROWS: u32 = 112;

pub struct Aurora {
    pub picture: wgpu::Texture,
    /// Where on the screen it shows: in the sky, and perhaps in the ice.
    pub heights: Vec<Range<f32>>,
    draw: Option<Draw>,
    time: Uniform<Phase>,
    redraw_ticks: u64,
}

impl Aurora {
    pub fn new(parts: &Parts) -> Self {
        let Parts { gpu, scene, easel, .. } = *parts;
        let size = Viewport::new((scene.width * COLUMNS_PER_UNIT) as u32, ROWS).within(gpu.longest_texture_side());
        let time = Uniform::new(gpu, "aurora", &Phase::default());
        let bindings =
            [(VIEW, easel.uniforms.view.binding()), (SKY, easel.uniforms.sky.binding()), (OWN, time.binding())];
        let draw = parts.setup.shows_aurora().then(|| gpu.draw(&AURORA, PICTURE_FORMAT, &bindings));
        let in_ice = (easel.subject.sky.is_mirrored > 0.0).then_some(0.0..2.0 * easel.subject.view.horizon - BASE);
        Self {
            picture: gpu.canvas("aurora", size, PICTURE_FORMAT),
            heights: in_ice.into_iter().chain(Some(BASE..1.0)).collect(),
            redraw_ticks: if gpu.is_software() { REDRAW_TICKS_IN_SOFTWARE } else { REDRAW_TICKS },
            draw,
            time,
        }
    }

    pub fn is_on(&self) -> bool {
        self.draw.is_some()
    }

    pub fn is_due(&self, last_frame: u64, this_frame: u64) -> bool {
        self.is_on() && last_frame / self.redraw_ticks != this_frame / self.redraw_ticks
    }

    pub fn ticks_between_redraws(&self) -> Option<f32> {
        self.is_on().then_some(self.redraw_ticks as f32)
    }

    pub fn set_time(&self, gpu: &Gpu, tick: u64) {
        self.time.write(gpu, &Phase::at(tick, PERIOD));
    }

    pub fn redraw(&self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(draw) = &self.draw {
            draw.cover_target(&mut draw_over(encoder, "aurora", &[&self.picture]));
        }
    }
}
