//! Bakes a sculpture into pictures: what it is made of, its relief, and if it has one its finish.

mod plate;
mod shading;
mod shapes;

use glam::{Affine3A, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;

use self::plate::{BLOCK, Plate};
use super::paint::Paint;
use super::sculpture::Sculpture;
use crate::import::Picture;

/// Texels for each pixel of the screen, which leaves room to smooth edges.
const OVERSAMPLING: f32 = 1.15;
/// The longest side in texels, at the least and at the most.
const SIDES: [f32; 2] = [96.0, 2200.0];

/// All its pictures are multiplied by the coverage.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Sprite {
    pub winter: Layers,
    /// If they were asked for: the same layers before the snow, and their dates. Those hold gold, russet and order, times the
    /// bare coverage, and how late winter's texel comes, times winter's coverage.
    pub bare: Option<(Layers, Picture)>,
    /// Left, bottom, right and top, in the model's units.
    pub bounds: Vec4,
    /// The depths run from this far in front of the foot to as far behind it.
    pub depth: f32,
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Layers {
    /// Accent, wood and snow as shares of `MOST_PAINT`, and coverage.
    pub paint: Picture,
    /// The normal's x and y, the depth, and the share of the sky that is seen.
    pub relief: Picture,
    /// The square roots of the coat's albedo, and of the glow as a share of `MOST_GLOW`. None if it has neither.
    pub finish: Option<Picture>,
    /// It fits between its two bottom corners and these two shares of its top edge.
    pub top_edge: Vec2,
}

impl Sprite {
    pub fn bake(mut sculpture: Sculpture, pixels_per_unit: f32, longest_side: u32, has_autumn: bool) -> Self {
        let (low, high) = sculpture.bounds();
        let extent = (high - low).xy();
        let longest = SIDES[1].min(longest_side as f32 - 3.0 * BLOCK);
        // One in perspective is shown at just one size, and a town has dozens that are large.
        let oversampling = if sculpture.eye.is_some() { 1.0 } else { OVERSAMPLING };
        let side = (extent.max_element() * pixels_per_unit * oversampling).max(SIDES[0]).min(longest);
        let scale = side / extent.max_element();
        let size = (extent * scale / BLOCK + 2.0).ceil() * BLOCK;
        let top_left = Vec2::new(low.x, high.y) + Vec2::new(-BLOCK, BLOCK) / scale;
        let depth = high.z.max(-low.z);

        let onto_plate =
            Affine3A::from_scale(Vec3::new(scale, -scale, scale)) * Affine3A::from_translation(-top_left.extend(0.0));
        let picture = |texels: Vec<[u8; 4]>| {
            let image = RgbaImage::from_raw(size.x as u32, size.y as u32, texels.into_flattened());
            Picture::from_premultiplied(image.unwrap_or_default())
        };
        let bake = |sculpture: &Sculpture, in_season: fn(Paint) -> Option<Paint>, has_finish: Option<bool>| {
            let mut plate = Plate::new(size.as_ivec2(), onto_plate, sculpture.eye, has_autumn);
            plate.draw(sculpture, in_season);
            plate.shade(sculpture, depth);
            let top_edge = plate.top_edge();
            let has_finish = has_finish.unwrap_or_else(|| plate.finish.iter().any(|&texel| texel != [0; 4]));
            let (paint, relief) = (picture(plate.paint), picture(plate.relief));
            (Layers { paint, relief, finish: has_finish.then(|| picture(plate.finish)), top_edge }, plate.dates)
        };
        let (winter, winter_dates) = bake(&sculpture, Paint::in_winter, None);
        let bare = has_autumn.then(|| {
            sculpture.add_autumn();
            let (layers, mut dates) = bake(&sculpture, Paint::in_autumn, Some(winter.finish.is_some()));
            dates.iter_mut().zip(winter_dates).for_each(|(texel, in_winter)| texel[3] = in_winter[3]);
            (layers, picture(dates))
        });
        let bounds = Vec4::new(top_left.x, top_left.y - size.y / scale, top_left.x + size.x / scale, top_left.y);
        Self { winter, bare, bounds, depth }
    }
}
