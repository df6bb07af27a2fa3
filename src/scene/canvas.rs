//! Paints smooth shapes, given in world units with y up, into a picture.

use std::sync::Arc;

use glam::{Affine2, Vec2, Vec4};
use image::RgbaImage;
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Point, Transform};

use super::prop::{Finish, Prop, Stance};
use crate::import::Picture;

pub struct Canvas {
    pixmap: Pixmap,
    /// The bottom left corner.
    origin: Vec2,
    pixels_per_unit: f32,
}

impl Canvas {
    /// A clear canvas over a box. None if the box is empty.
    pub fn new(low: Vec2, high: Vec2, pixels_per_unit: f32) -> Option<Self> {
        let size = ((high - low) * pixels_per_unit).ceil();
        Some(Self { pixmap: Pixmap::new(size.x as u32, size.y as u32)?, origin: low, pixels_per_unit })
    }

    /// The same, with its pixels on those of a screen that is `pixels_per_unit` high, so that drawing it blurs nothing.
    pub fn aligned(low: Vec2, high: Vec2, pixels_per_unit: f32) -> Option<Self> {
        Self::new((low * pixels_per_unit).floor() / pixels_per_unit, high, pixels_per_unit)
    }

    pub fn fill(&mut self, ring: &[Vec2], color: Vec4) {
        self.fill_all([ring], color);
    }

    /// Fills the union of some rings in one go, which leaves no seam between them.
    pub fn fill_all<Ring: AsRef<[Vec2]>>(&mut self, rings: impl IntoIterator<Item = Ring>, color: Vec4) {
        let mut path = PathBuilder::new();
        for ring in rings {
            let mut points: Vec<Point> = ring.as_ref().iter().map(|&point| self.to_pixels(point)).collect();
            // Rings that wound opposite ways would cancel where they overlap.
            if crate::geometry::polygon::edges(ring.as_ref())
                .map(|[a, b]| (a - b).perp_dot(a - ring.as_ref()[0]))
                .sum::<f32>()
                < 0.0
            {
                points.reverse();
            }
            let Some((first, rest)) = points.split_first() else { continue };
            path.move_to(first.x, first.y);
            rest.iter().for_each(|point| path.line_to(point.x, point.y));
            path.close();
        }
        if let Some(path) = path.finish() {
            let [red, green, blue, alpha] = (color * 255.0).round().to_array().map(|channel| channel as u8);
            let mut paint = Paint::default();
            paint.set_color_rgba8(red, green, blue, alpha);
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
        }
    }

    pub fn into_pixels(self) -> Option<RgbaImage> {
        RgbaImage::from_raw(self.pixmap.width(), self.pixmap.height(), self.pixmap.take())
    }

    pub fn into_picture(self) -> Option<Picture> {
        self.into_pixels().map(Picture::from_premultiplied)
    }

    pub fn into_prop(self, stance: Stance) -> Option<Prop> {
        let size = Vec2::new(self.pixmap.width() as f32, self.pixmap.height() as f32) / self.pixels_per_unit;
        let placement = Affine2::from_scale_angle_translation(size, 0.0, self.origin);
        Some(Prop { picture: Arc::new(self.into_picture()?), placement, stance, finish: Finish::Matt })
    }

    fn to_pixels(&self, point: Vec2) -> Point {
        let pixels = (point - self.origin) * self.pixels_per_unit;
        Point::from_xy(pixels.x, self.pixmap.height() as f32 - pixels.y)
    }
}

/// An ellipse whose first half axis is `along`, and whose second is `squash` times as long.
pub fn ellipse(centre: Vec2, along: Vec2, squash: f32) -> [Vec2; 14] {
    std::array::from_fn(|corner| {
        let turn = Vec2::from_angle(corner as f32 * std::f32::consts::TAU / 14.0);
        centre + along * turn.x + along.perp() * turn.y * squash
    })
}
