//! A soft light behind an item.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec3};
use image::{GrayImage, Luma, Rgba, RgbaImage, imageops};

use super::{Finish, Prop};
use crate::import::Picture;

const COLOR: Vec3 = Vec3::new(0.9, 0.95, 1.0);
/// It is worked out on a small picture, whose longer side has at most this many pixels.
const SIDE: u32 = 384;
/// The blur's deviation against the item's shorter side, and how many of those it reaches.
const SOFTNESS: f32 = 0.085;
const REACH: f32 = 3.0;
/// Thin strokes blur to little, so it is raised this many times before it levels off.
const GAIN: f32 = 5.0;

/// Back to front.
pub fn with_glow(prop: Prop, strength: f32) -> Vec<Prop> {
    if strength == 0.0 {
        return vec![prop];
    }
    let level = &prop.picture.levels_within(SIDE)[0];
    let deviation = (SOFTNESS * level.width().min(level.height()) as f32).max(1.0);
    let margin = (REACH * deviation) as u32;
    let (width, height) = (level.width() + 2 * margin, level.height() + 2 * margin);
    let alphas = GrayImage::from_fn(width, height, |x, y| {
        Luma([level.get_pixel_checked(x.wrapping_sub(margin), y.wrapping_sub(margin)).map_or(0, |pixel| pixel[3])])
    });
    let blurred = imageops::fast_blur(&image::DynamicImage::from(alphas).to_luma32f(), deviation);
    let light = RgbaImage::from_fn(width, height, |x, y| {
        let alpha = strength * (1.0 - (-GAIN * blurred.get_pixel(x, y)[0]).exp());
        Rgba((COLOR.extend(1.0) * alpha * 255.0).round().to_array().map(|channel| channel as u8))
    });
    let border = margin as f32 / Vec2::new(level.width() as f32, level.height() as f32);
    let placement = prop.placement * Affine2::from_scale_angle_translation(1.0 + 2.0 * border, 0.0, -border);
    vec![Prop { picture: Arc::new(Picture::from_premultiplied(light)), placement, finish: Finish::Glow, ..prop }, prop]
}
