//! An item that stands in the land as a solid, and so is part of the painting.

use glam::{Affine2, Vec2};
use image::{Rgba, RgbaImage};

use super::{SHAPE_COLOR, box_around, placed_triangles};
use crate::config::value::Color;
use crate::import::{Figure, Words};
use crate::scene::canvas::Canvas;

/// The red of a barn.
const LETTER_COLOR: Color = Color([0xbe, 0x33, 0x2e]);
/// Of a picture or a shape.
const LONGEST_SIDE: f32 = 900.0;

#[derive(Clone, PartialEq)]
pub struct Sign {
    pub figure: Figure,
    /// Its `color`, or a picture's `tint`.
    pub color: Option<Color>,
    pub onto_screen: Affine2,
    /// In metres.
    pub distance: f32,
}

pub enum SignFace<'a> {
    Words(&'a Words, Color),
    /// Upright, with what takes its unit square to the screen.
    Picture(RgbaImage, Affine2),
}

impl Sign {
    pub fn face(&self) -> SignFace<'_> {
        let (low, high) = box_around(self.onto_screen);
        let (size, sharpness) = (high - low, LONGEST_SIDE / (high - low).max_element());
        let pixels = match &self.figure {
            Figure::Words(words) => return SignFace::Words(words, self.color.unwrap_or(LETTER_COLOR)),
            Figure::Shape(shape) => Canvas::new(low, high, sharpness).and_then(|mut canvas| {
                canvas.fill_all(
                    placed_triangles(shape, self.onto_screen),
                    self.color.unwrap_or(SHAPE_COLOR).rgb().extend(1.0),
                );
                canvas.into_pixels()
            }),
            Figure::Picture(picture) => {
                let (sharp, onto_picture) = (picture.sharpened(LONGEST_SIDE), self.onto_screen.inverse());
                let (level, pixels) = (&sharp.levels_within(2 * LONGEST_SIDE as u32)[0], (size * sharpness).ceil());
                Some(RgbaImage::from_fn(pixels.x as u32, pixels.y as u32, |x, y| {
                    let at = onto_picture
                        .transform_point2(low + size * Vec2::new(x as f32 + 0.5, pixels.y - y as f32 - 0.5) / pixels);
                    let own = image::imageops::sample_bilinear(level, at.x, 1.0 - at.y).unwrap_or(Rgba([0; 4]));
                    let tinted = |tint: Color| {
                        Rgba((tint.rgb().extend(1.0) * f32::from(own[3])).to_array().map(|channel| channel as u8))
                    };
                    self.color.map_or(own, tinted)
                }))
            }
        };
        SignFace::Picture(pixels.unwrap_or_default(), Affine2::from_scale_angle_translation(size, 0.0, low))
    }
}
