//! Bakes a sculpture into two pictures: what it is made of, and its relief.

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use image::RgbaImage;

use super::sculpture::{Facet, Joint, MOST_PAINT, Paint, Sculpture, Stroke};
use crate::import::Picture;

/// Texels for each pixel of the screen, which leaves room to smooth edges.
const OVERSAMPLING: f32 = 1.15;
/// The longest side in texels, at the least and at the most.
const SIDES: [f32; 2] = [96.0, 2200.0];
/// Sides are multiples of this, so that the first mipmaps halve exactly. It is also the clear border's width.
const BLOCK: f32 = 8.0;
/// A thinner stroke would fall between texels. Only some of those are drawn, at this radius, in texels.
const THINNEST: f32 = 0.6;
/// Long strokes are drawn in pieces of about this many texels, whose boxes are mostly full.
const PIECE: f32 = 12.0;
const TAPS: usize = 14;
const GOLDEN_RATIO: f32 = 0.618_034;

/// Both pictures are multiplied by the coverage.
pub struct Sprite {
    /// Accent, wood and snow as shares of `MOST_PAINT`, and coverage.
    pub paint: Picture,
    /// The normal's x and y, the depth, and the share of the sky that is seen.
    pub relief: Picture,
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

        let mut plate = Plate::new(size.as_ivec2());
        let to_plate = |point: Vec3| (point - top_left.extend(0.0)) * Vec3::new(scale, -scale, scale);
        for (index, stroke) in sculpture.strokes.iter().enumerate() {
            let ends = stroke.ends.map(|(point, radius)| (to_plate(point), radius * scale));
            if (index as f32 * GOLDEN_RATIO).fract() * THINNEST < (ends[0].1 + ends[1].1) / 2.0 {
                plate.draw_stroke(&Stroke { ends, ..*stroke });
            }
        }
        for facet in &sculpture.facets {
            plate.draw_facet(&Facet { corners: facet.corners.map(to_plate), ..*facet });
        }
        plate.melt_snow(sculpture.melt * scale);
        plate.melt_snow(sculpture.melt * scale / 2.0);
        let depth = high.z.max(-low.z);
        plate.finish_relief(sculpture.shelter * scale, depth * scale);

        let top_edge = plate.top_edge();
        let picture = |texels: Vec<[u8; 4]>| {
            let image = RgbaImage::from_raw(size.x as u32, size.y as u32, texels.into_flattened());
            Picture::from_premultiplied(image.unwrap_or_default())
        };
        let bounds = Vec4::new(top_left.x, top_left.y - size.y / scale, top_left.x + size.x / scale, top_left.y);
        Self { paint: picture(plate.paint), relief: picture(plate.relief), bounds, depth, top_edge }
    }
}

/// A sprite being drawn. Its y runs down, and all lengths are in texels.
struct Plate {
    size: IVec2,
    depths: Vec<f32>,
    paint: Vec<[u8; 4]>,
    relief: Vec<[u8; 4]>,
}

impl Plate {
    fn new(size: IVec2) -> Self {
        let count = size.element_product() as usize;
        Self { size, depths: vec![f32::MAX; count], paint: vec![[0; 4]; count], relief: vec![[0; 4]; count] }
    }

    fn draw_stroke(&mut self, stroke: &Stroke) {
        let [(from, first_radius), (to, last_radius)] = stroke.ends;
        let pieces = (from.xy().distance(to.xy()) / PIECE.max(4.0 * first_radius)).ceil().max(1.0);
        let joint = |piece: u32| {
            let along = piece as f32 / pieces;
            (from.lerp(to, along), first_radius.lerp(last_radius, along).max(THINNEST))
        };
        for piece in 0..pieces as u32 {
            self.draw_cone(joint(piece), joint(piece + 1), stroke);
        }
    }

    fn draw_cone(&mut self, (from, first_radius): Joint, (to, last_radius): Joint, stroke: &Stroke) {
        let reach = first_radius.max(last_radius);
        let run = (to - from).xy();
        let to_share = run / run.length_squared().max(1e-6);
        self.fill(from.min(to).xy() - reach, from.max(to).xy() + reach, stroke.paint, |point| {
            let along = (point - from.xy()).dot(to_share).clamp(0.0, 1.0);
            let (axis, radius) = (from.lerp(to, along), first_radius.lerp(last_radius, along));
            let aside = point - axis.xy();
            let room = radius * radius - aside.length_squared();
            (room > 0.0).then(|| {
                let bulge = room.sqrt();
                (axis.z - bulge, Vec3::new(aside.x, -aside.y, -bulge) / radius + stroke.facing)
            })
        });
    }

    fn draw_facet(&mut self, facet: &Facet) {
        let [a, b, c] = facet.corners;
        let cross = (b - a).cross(c - a);
        let normal = (cross * Vec3::new(1.0, -1.0, 1.0) * -cross.z.signum()).normalize_or_zero();
        self.fill(a.min(b).min(c).xy(), a.max(b).max(c).xy(), facet.paint, |point| {
            let share = |from: Vec3, to: Vec3| (to - from).xy().perp_dot(point - from.xy()) / cross.z;
            let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
            shares.cmpge(Vec3::splat(-1e-4)).all().then(|| (shares.dot(Vec3::new(a.z, b.z, c.z)), normal))
        });
    }

    /// Draws the texels of a box for which `surface` gives a depth and a normal, unless something nearer is there.
    fn fill(&mut self, low: Vec2, high: Vec2, paint: Paint, surface: impl Fn(Vec2) -> Option<(f32, Vec3)>) {
        let shares = Vec3::new(paint.accent, paint.wood, paint.snow) / MOST_PAINT;
        let paint = shares.extend(1.0).to_array().map(to_byte);
        let (low, high) = (low.as_ivec2().max(IVec2::ZERO), high.as_ivec2().min(self.size - 1));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                let index = (y * self.size.x + x) as usize;
                if let Some((depth, normal)) = surface(Vec2::new(x as f32, y as f32) + 0.5)
                    && depth < self.depths[index]
                {
                    let normal = normal.normalize_or_zero() / 2.0 + 0.5;
                    self.depths[index] = depth;
                    self.paint[index] = paint;
                    self.relief[index] = [to_byte(normal.x), to_byte(normal.y), 0, 0];
                }
            }
        }
    }

    /// Gives each texel of snow the mean normal of the snow around it.
    fn melt_snow(&mut self, reach: f32) {
        let spiral = |tap: usize| {
            let way = Vec2::from_angle(tap as f32 * GOLDEN_RATIO * std::f32::consts::TAU);
            self.offset(way * reach * (tap as f32 / TAPS as f32).sqrt())
        };
        let offsets: [isize; TAPS] = std::array::from_fn(spiral);
        let is_snow = |index: usize| self.paint.get(index).is_some_and(|paint| paint[2] == u8::MAX);
        let before = self.relief.clone();
        for index in (0..before.len()).filter(|&index| is_snow(index)) {
            let (mut x, mut y, mut count) = (0, 0, 0);
            for other in offsets.iter().map(|&offset| index.wrapping_add_signed(offset)) {
                if is_snow(other) && (self.depths[other] - self.depths[index]).abs() < 4.0 * reach + 1.0 {
                    (x, y, count) = (x + u32::from(before[other][0]), y + u32::from(before[other][1]), count + 1);
                }
            }
            self.relief[index] = [(x / count.max(1)) as u8, (y / count.max(1)) as u8, 0, 0];
        }
    }

    /// Stores the depths, and the shade of whatever juts out within `reach` above each texel.
    fn finish_relief(&mut self, reach: f32, deepest: f32) {
        const DEEPEST_SHELTER: f32 = 0.88;
        let taps: [(isize, f32); TAPS] = std::array::from_fn(|tap| {
            let far = reach * (tap + 1) as f32 / TAPS as f32 + 1.0;
            let lean = ((tap as f32 * GOLDEN_RATIO).fract() - 0.5) * 2.6;
            (self.offset(Vec2::new(lean.sin(), -lean.cos()) * far), 1.0 / (far + 1.0))
        });
        for (index, &depth) in self.depths.iter().enumerate().filter(|(_, depth)| **depth < f32::MAX) {
            let hidden = |&(offset, per_texel): &(isize, f32)| {
                let above = self.depths.get(index.wrapping_add_signed(offset)).copied().unwrap_or(f32::MAX);
                ((depth - above) * per_texel - 0.25).clamp(0.0, 1.0)
            };
            let sheltered = taps.iter().map(hidden).sum::<f32>() / TAPS as f32;
            self.relief[index][2] = to_byte(depth / deepest / 2.0 + 0.5);
            self.relief[index][3] = to_byte(1.0 - DEEPEST_SHELTER * sheltered);
        }
    }

    fn top_edge(&self) -> Vec2 {
        let size = self.size.as_vec2();
        let mut edge = Vec2::splat(0.5);
        for (y, row) in self.paint.chunks(self.size.x as usize).enumerate() {
            let is_drawn = |texel: &[u8; 4]| texel[3] > 0;
            let Some((left, right)) = row.iter().position(is_drawn).zip(row.iter().rposition(is_drawn)) else {
                continue;
            };
            let down = y as f32 / size.y;
            // Where the lines from the bottom corners past this row's ends meet the top.
            let reach = Vec2::new(left as f32 - BLOCK / 4.0, right as f32 + BLOCK / 4.0) / size.x;
            let at_top = (reach - Vec2::new(0.0, down)) / (1.0 - down);
            edge = Vec2::new(edge.x.min(at_top.x), edge.y.max(at_top.y));
        }
        edge.clamp(Vec2::ZERO, Vec2::ONE)
    }

    fn offset(&self, way: Vec2) -> isize {
        way.y.round() as isize * self.size.x as isize + way.x.round() as isize
    }
}

fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
