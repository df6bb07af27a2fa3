//! The pictures that near flakes are drawn with, in one atlas.
//!
//! The atlas holds its own mipmaps: a grid of the full pictures, and to its right the smaller grids, one under the
//! other. A flake picks its level once, in the vertex shader, which makes its fragments several times cheaper for a
//! software renderer than a texture with real levels would.

use std::sync::Arc;

use glam::Vec2;
use image::{Rgba, RgbaImage, imageops};

use crate::geometry::smoothstep;
use crate::gpu::Gpu;
use crate::import::{LoadedConfig, Picture};
use crate::random::Seed;
use crate::scene::crystals::{self, REACH, SIDE};

/// Pictures along each side of a grid.
pub const GRID: u32 = 8;
pub const LEVELS: u32 = 5;

/// The round pictures, which come first in the atlas.
#[derive(Clone, Copy)]
pub enum Round {
    Pellet,
    /// Powder, or a flake a little out of focus.
    Puff,
    /// A flake far out of focus, which takes the shape of the lens.
    Disc,
}

impl Round {
    pub const ALL: [Self; 3] = [Self::Pellet, Self::Puff, Self::Disc];

    fn picture(self) -> Picture {
        Picture::from_premultiplied(RgbaImage::from_fn(SIDE, SIDE, |x, y| {
            let spot = ((Vec2::new(x as f32, y as f32) + 0.5) / SIDE as f32 * 2.0 - 1.0) * REACH;
            let out = spot.length();
            let alpha = match self {
                Self::Pellet => smoothstep((1.02 - out) / 0.06),
                Self::Puff => smoothstep((1.0 - out) / 0.8),
                Self::Disc => smoothstep((1.0 - out) / 0.55),
            };
            Rgba([(alpha * 255.0).round() as u8; 4])
        }))
    }
}

/// The atlas before it is uploaded. Growing its crystals takes longer than a frame.
pub struct Atlas {
    picture: RgbaImage,
    crystals: u32,
    clumps: u32,
    own: Option<Arc<Picture>>,
}

#[derive(Clone)]
pub struct Sprites {
    pub(super) view: wgpu::TextureView,
    pub(super) crystals: u32,
    pub(super) clumps: u32,
    /// A card filters for nothing, and the user's picture needs its channels for colours.
    pub(super) is_packed: bool,
    own: Option<Arc<Picture>>,
}

impl Atlas {
    pub fn new(seed: &Seed, loaded: &LoadedConfig) -> Self {
        let (flakes, clumps) = match &loaded.sprite {
            Some(own) => (vec![framed(own)], 0),
            None => (crystals::grow(seed), crystals::CLUMPS),
        };
        let rounds = Round::ALL.map(Round::picture);
        let mut atlas = RgbaImage::new(GRID * SIDE * 3 / 2, GRID * SIDE);
        for (index, picture) in (0..).zip(rounds.iter().chain(&flakes)) {
            for level in picture.levels_within(SIDE).iter().take(LEVELS as usize) {
                let side = level.width();
                let (left, top) = if side == SIDE { (0, 0) } else { (GRID * SIDE, GRID * (SIDE - 2 * side)) };
                imageops::replace(
                    &mut atlas,
                    level,
                    (left + index % GRID * side).into(),
                    (top + index / GRID * side).into(),
                );
            }
        }
        let crystals = (flakes.len() - clumps) as u32;
        Self { picture: atlas, crystals, clumps: clumps as u32, own: loaded.sprite.clone() }
    }
}

impl Sprites {
    pub fn new(gpu: &Gpu, Atlas { mut picture, crystals, clumps, own }: Atlas) -> Self {
        let is_packed = gpu.quirks().packs_atlas && own.is_none();
        if is_packed {
            pack(&mut picture);
        }
        Self { view: gpu.picture("flakes", &[picture]), crystals, clumps, is_packed, own }
    }

    pub fn suit(&self, loaded: &LoadedConfig) -> bool {
        self.own == loaded.sprite
    }
}

/// Gives each texel its own alpha and those to its right and below. Filtering then takes one read instead of four,
/// which are the dearest part of a fragment for a software renderer.
fn pack(atlas: &mut RgbaImage) {
    let width = atlas.width() as usize;
    let texels: &mut [[u8; 4]] = atlas.as_chunks_mut().0;
    // The last row and column are clear, so it does no harm that they have no true neighbours.
    for index in 0..texels.len() - width - 1 {
        texels[index] = [0, 1, width, width + 1].map(|ahead| texels[index + ahead][3]);
    }
}

/// The user's picture, as large as fits with all that shows of it inside a flake's circle.
fn framed(own: &Picture) -> Picture {
    let level = &own.levels_within(4 * SIDE)[0];
    let size = Vec2::new(level.width() as f32, level.height() as f32);
    let visible = level.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 8);
    let radius = visible
        .map(|(x, y, _)| (Vec2::new(x as f32, y as f32) + 0.5).distance(size / 2.0) + 0.5)
        .fold(size.max_element() / 2.0, f32::max);
    let fitted = (size * SIDE as f32 / (2.0 * REACH * radius)).round().max(Vec2::ONE);
    let scaled = imageops::resize(level, fitted.x as u32, fitted.y as u32, imageops::FilterType::Triangle);
    let mut frame = RgbaImage::new(SIDE, SIDE);
    imageops::replace(
        &mut frame,
        &scaled,
        i64::from((SIDE - scaled.width()) / 2),
        i64::from((SIDE - scaled.height()) / 2),
    );
    Picture::from_premultiplied(frame)
}
