//! The aurora, which is drawn small and seldom because it is soft and slow.

use super::shaders::{AURORA, LOOK};
use super::{Parts, render_pass};
use crate::clock::Phase;
use crate::geometry::Viewport;
use crate::gpu::{Draw, PICTURE_FORMAT, view_of};
use crate::import::Setup;

/// The aurora lies between this height and the top of the screen.
pub const BASE: f32 = 0.48;
/// It is redrawn once in this many ticks, by when it has changed by about one level.
pub const REDRAW_TICKS: u64 = 8;
/// Ticks from one sweep of the curtains to the next.
const PERIOD: u64 = 2400;
/// Its rays are upright, so it needs far fewer rows than columns.
const COLUMNS_PER_UNIT: f32 = 256.0;
const ROWS: u32 = 112;

pub fn is_on(setup: &Setup) -> bool {
    setup.config.sky.aurora && setup.sky.is_none()
}

pub fn time_at(tick: u64) -> Phase {
    Phase::at(tick - tick % REDRAW_TICKS, PERIOD)
}

pub struct Aurora {
    pub picture: wgpu::TextureView,
    draw: Option<Draw>,
}

impl Aurora {
    pub fn new(parts: &Parts) -> Self {
        let size = Viewport::new((parts.scene.width * COLUMNS_PER_UNIT) as u32, ROWS);
        let draw = is_on(parts.setup).then(|| parts.gpu.draw(&AURORA, PICTURE_FORMAT, &[(LOOK, parts.look.binding())]));
        Self { picture: view_of(&parts.gpu.canvas("aurora", size, PICTURE_FORMAT)), draw }
    }

    pub fn is_on(&self) -> bool {
        self.draw.is_some()
    }

    pub fn redraw(&self, encoder: &mut wgpu::CommandEncoder) {
        if let Some(draw) = &self.draw {
            draw.cover_target(&mut render_pass(encoder, "aurora", &[&self.picture]));
        }
    }
}
