//! Bakes a sculpture into pictures: what it is made of, its relief, and if it has one its finish.

mod plate;
mod shading;
mod shapes;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;

use self::plate::{BLOCK, Plate};
use super::sculpture::Sculpture;
use crate::import::Picture;

/// Texels for each pixel of the screen, which leaves room to smooth edges.
const OVERSAMPLING: f32 = 1.15;
/// The longest side in texels, at the least and at the most.
const SIDES: [f32; 2] = [96.0, 2200.0];

/// All its pictures are multiplied by the coverage.
pub struct Sprite {
    /// Accent, wood and snow as shares of `MOST_PAINT`, and coverage.
    pub paint: Picture,
    /// The normal's x and y, the depth, and the share of the sky that is seen.
    pub relief: Picture,
    /// The square roots of the coat's albedo, and of the glow as a share of `MOST_GLOW`. None if it has neither.
    pub finish: Option<Picture>,
    /// Left, bottom, right and top, in the model's units.
    pub bounds: Vec4,
    /// The depths run from this far in front of the foot to as far behind it.
    pub depth: f32,
    /// It fits between its two bottom corners and these two shares of its top edge.
    pub top_edge: Vec2,
}

impl Sprite {
    pub fn bake(sculpture: &Sculpture, pixels_per_unit: f32, longest_side: u32) -> Self {
        let (low, high) = sculpture.bounds();
        let extent = (high - low).xy();
        let longest = SIDES[1].min(longest_side as f32 - 3.0 * BLOCK);
        let side = (extent.max_element() * pixels_per_unit * OVERSAMPLING).max(SIDES[0]).min(longest);
        let scale = side / extent.max_element();
        let size = (extent * scale / BLOCK + 2.0).ceil() * BLOCK;
        let top_left = Vec2::new(low.x, high.y) + Vec2::new(-BLOCK, BLOCK) / scale;
        let depth = high.z.max(-low.z);

        let onto_plate =
            Affine3A::from_scale(Vec3::new(scale, -scale, scale)) * Affine3A::from_translation(-top_left.extend(0.0));
        let mut plate = Plate::new(size.as_ivec2(), onto_plate, sculpture.eye);
        plate.draw(sculpture);
        plate.shade(sculpture, depth);

        let picture = |texels: Vec<[u8; 4]>| {
            let image = RgbaImage::from_raw(size.x as u32, size.y as u32, texels.into_flattened());
            Picture::from_premultiplied(image.unwrap_or_default())
        };
        let has_finish = plate.finish.iter().any(|&texel| texel != [0; 4]);
        Self {
            bounds: Vec4::new(top_left.x, top_left.y - size.y / scale, top_left.x + size.x / scale, top_left.y),
            top_edge: plate.top_edge(),
            paint: picture(plate.paint),
            relief: picture(plate.relief),
            finish: has_finish.then(|| picture(plate.finish)),
            depth,
        }
    }
}
