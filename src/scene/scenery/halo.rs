//! A soft light or shade behind an item, which sets it off from whatever is there.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use image::{GrayImage, Luma, Rgba, RgbaImage, imageops};

use super::{Finish, Prop};
use crate::import::Picture;

const LIGHT: Vec3 = Vec3::new(0.9, 0.95, 1.0);
const SHADE: Vec3 = Vec3::new(0.02, 0.04, 0.12);
/// Ink with less luminance than this gets light behind it, and other ink shade.
const DARK_INK: f32 = 0.14;
const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);
/// It is worked out on a small picture, whose longer side has at most this many pixels.
const SIDE: u32 = 512;
/// The blur's deviation against the item's shorter side, and how many of those it reaches.
const SOFTNESS: f32 = 0.085;
const REACH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Halo {
    color: Vec3,
    strength: f32,
    /// Thin strokes blur to little, so it is raised this many times before it levels off.
    gain: f32,
}

impl Halo {
    /// An item's `glow`, if it has one.
    pub fn glow(strength: f32) -> Option<Self> {
        (strength > 0.0).then_some(Self { color: LIGHT, strength, gain: 5.0 })
    }

    /// Just enough for ink of this colour to be read on anything.
    pub fn behind(ink: Vec3) -> Self {
        match ink.powf(2.2).dot(LUMINANCE) {
            ..DARK_INK => Self { color: LIGHT, strength: 0.7, gain: 4.0 },
            _ => Self { color: SHADE, strength: 0.72, gain: 4.2 },
        }
    }

    pub fn round(self, prop: &Prop) -> Prop {
        let level = &prop.picture.levels_within(SIDE)[0];
        let deviation = (SOFTNESS * level.width().min(level.height()) as f32).max(1.0);
        let margin = (REACH * deviation) as u32;
        let (width, height) = (level.width() + 2 * margin, level.height() + 2 * margin);
        let alphas = GrayImage::from_fn(width, height, |x, y| {
            Luma([level.get_pixel_checked(x.wrapping_sub(margin), y.wrapping_sub(margin)).map_or(0, |pixel| pixel[3])])
        });
        let blurred = imageops::fast_blur(&image::DynamicImage::from(alphas).to_luma32f(), deviation);
        let pixels = RgbaImage::from_fn(width, height, |x, y| {
            let alpha = self.strength * (1.0 - (-self.gain * blurred.get_pixel(x, y)[0]).exp());
            Rgba((self.color.extend(1.0) * alpha * 255.0).round().to_array().map(|channel| channel as u8))
        });
        let border = margin as f32 / Vec2::new(level.width() as f32, level.height() as f32);
        let placement = prop.placement * Affine2::from_scale_angle_translation(1.0 + 2.0 * border, 0.0, -border);
        Prop { picture: Arc::new(Picture::from_premultiplied(pixels)), placement, finish: Finish::Glow, ..*prop }
    }
}
