//! The aurora, which is drawn small and seldom because it is soft and slow.

use super::shaders::{AURORA, LOOK};
use super::{Parts, render_pass};
use crate::clock::Phase;
use crate::geometry::Viewport;
use crate::gpu::{Draw, PICTURE_FORMAT, view_of};

/// The aurora lies between this height and the top of the screen.
pub const BASE: f32 = 0.48;
/// It is redrawn once in this many ticks. In the longer of the two it changes by a level or two.
const REDRAW_TICKS: u64 = 6;
const REDRAW_TICKS_IN_SOFTWARE: u64 = 30;
/// Ticks from one sweep of the curtains to the next.
const PERIOD: u64 = 3600;
/// Its rays are upright, so it needs far fewer rows than columns.
const COLUMNS_PER_UNIT: f32 = 256.0;
const ROWS: u32 = 112;

pub fn time_at(tick: u64) -> Phase {
    Phase::at(tick, PERIOD)
}

pub struct Aurora {
    pub picture: wgpu::TextureView,
    draw: Option<Draw>,
    redraw_ticks: u64,
}

impl Aurora {
    pub fn new(parts: &Parts) -> Self {
        let size = Viewport::new((parts.scene.width * COLUMNS_PER_UNIT) as u32, ROWS);
        let draw = parts
            .setup
            .shows_aurora()
            .then(|| parts.gpu.draw(&AURORA, PICTURE_FORMAT, &[(LOOK, parts.look.binding())]));
        let redraw_ticks = if parts.gpu.is_software() { REDRAW_TICKS_IN_SOFTWARE } else { REDRAW_TICKS };
        Self { redraw_ticks, picture: view_of(&parts.gpu.canvas("aurora", size, PICTURE_FORMAT)), draw }
    }

    pub fn is_on(&self) -> bool {
        self.draw.is_some()
    }

    pub fn is_due(&self, last_frame: u64, this_frame: u64) -> bool {
        self.is_on() && last_frame / self.redraw_ticks != this_frame / self.redraw_ticks
    }

    pub fn redraw(&self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(draw) = &self.draw {
            draw.cover_target(&mut render_pass(encoder, "aurora", &[&self.picture]));
        }
    }
}
