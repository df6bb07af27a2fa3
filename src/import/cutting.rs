//! Takes the plain background out of a logo.

use std::sync::Arc;

use glam::Vec3;
use image::{Rgba, RgbaImage};

use super::Picture;
use crate::geometry::ramp;

const LONGEST_SIDE: u32 = 2048;
/// A JPEG's noise stays within the first of these from the background's colour, and ink starts at the second.
const NOISE: [f32; 2] = [0.07, 0.16];
/// An edge is blurred over this many pixels.
const EDGE_REACH: u32 = 2;
/// The share of a picture's border that has to be of one colour.
const PLAIN_SHARE: f32 = 0.8;

/// The colour that most of its border has, if there is one.
pub fn background_of(picture: &Picture) -> Option<Vec3> {
    let level = &picture.levels_within(256)[0];
    let is_on_border = |x: u32, y: u32| x == 0 || y == 0 || x + 1 == level.width() || y + 1 == level.height();
    let mut border: Vec<_> =
        level.enumerate_pixels().filter(|(x, y, _)| is_on_border(*x, *y)).map(|(.., pixel)| *pixel).collect();
    border.sort_by_key(|pixel| pixel.0);
    let middle = border[border.len() / 2];
    let alike = border.iter().filter(|pixel| unlikeness(pixel, color_of(&middle)) < NOISE[0]).count();
    (middle[3] == u8::MAX && alike as f32 >= PLAIN_SHARE * border.len() as f32).then(|| color_of(&middle))
}

/// None if it has no plain background. That also goes where it shows through, as in an O.
pub fn cut_out(picture: &Arc<Picture>) -> Option<Picture> {
    let background = background_of(picture)?;
    let sharp = picture.sharpened(LONGEST_SIDE as f32);
    let level = &sharp.levels_within(LONGEST_SIDE)[0];
    let (width, height) = level.dimensions();
    let inkiness: Vec<f32> = level.pixels().map(|pixel| unlikeness(pixel, background)).collect();
    let near = |middle: u32, side: u32| middle.saturating_sub(EDGE_REACH)..side.min(middle + EDGE_REACH + 1);
    Some(Picture::from_premultiplied(RgbaImage::from_fn(width, height, |x, y| {
        let own = inkiness[(y * width + x) as usize];
        if own <= NOISE[0] {
            return Rgba([0; 4]);
        }
        let around = near(y, height).flat_map(|y| near(x, width).map(move |x| (y * width + x) as usize));
        let (least, most) =
            around.fold((own, own), |(least, most), at| (least.min(inkiness[at]), most.max(inkiness[at])));
        // On an edge the ink is mixed with the background, which would leave a fringe.
        let alpha = if least <= NOISE[0] { own / most * ramp(NOISE[0], NOISE[1], own) } else { 1.0 };
        let color =
            (color_of(level.get_pixel(x, y)) - (1.0 - alpha) * background).clamp(Vec3::ZERO, Vec3::splat(alpha));
        Rgba(color.extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8))
    })))
}

fn color_of(pixel: &Rgba<u8>) -> Vec3 {
    Vec3::new(pixel[0].into(), pixel[1].into(), pixel[2].into()) / 255.0
}

fn unlikeness(pixel: &Rgba<u8>, background: Vec3) -> f32 {
    (color_of(pixel) - background).abs().max_element()
}
