//! A sprite while it is being drawn: a texel of each picture, and a depth, for each point of a grid.

use glam::{Affine3A, IVec2, Vec2, Vec3};

use crate::scene::models::paint::{MOST_GLOW, MOST_PAINT, Paint, Presence};

/// Sides are multiples of this, so that the first mipmaps halve exactly. It is also the clear border's width.
pub const BLOCK: f32 = 8.0;
/// The depth of a texel that shows nothing.
pub const EMPTY: f32 = f32::MAX;
pub const GOLDEN_RATIO: f32 = 0.618_034;

/// Its y runs down, and all lengths are in texels.
pub struct Plate {
    pub size: IVec2,
    /// From the model's space.
    pub onto_plate: Affine3A,
    pub texels_per_unit: f32,
    pub eye: Option<Vec3>,
    /// In perspective they are bent, as `Sculpture::seen` says.
    pub depths: Vec<f32>,
    pub paint: Vec<[u8; 4]>,
    pub relief: Vec<[u8; 4]>,
    pub finish: Vec<[u8; 4]>,
    /// Gold, russet, order, and how late the texel comes. It is empty unless autumn is wanted.
    pub dates: Vec<[u8; 4]>,
}

/// A paint as it is stored.
#[derive(Clone, Copy)]
pub struct Ink {
    paint: [u8; 4],
    finish: [u8; 4],
    dates: [u8; 4],
    is_heap: bool,
}

impl From<Paint> for Ink {
    fn from(paint: Paint) -> Self {
        let shares = Vec3::new(paint.accent, paint.wood, paint.snow) / MOST_PAINT;
        let finish = paint.coat.extend(paint.glow / MOST_GLOW);
        let lateness = if paint.presence == Presence::Rimed { paint.order } else { 1.0 };
        Self {
            dates: [paint.gold, paint.russet, paint.order, lateness].map(to_byte),
            is_heap: paint.presence == Presence::InWinter,
            paint: shares.extend(1.0).to_array().map(to_byte),
            finish: finish.map(f32::sqrt).to_array().map(to_byte),
        }
    }
}

impl Plate {
    pub fn new(size: IVec2, onto_plate: Affine3A, eye: Option<Vec3>, has_autumn: bool) -> Self {
        let count = size.element_product() as usize;
        Self {
            size,
            onto_plate,
            texels_per_unit: onto_plate.x_axis.x,
            eye: eye.map(|eye| onto_plate.transform_point3(eye)),
            depths: vec![EMPTY; count],
            paint: vec![[0; 4]; count],
            relief: vec![[0; 4]; count],
            finish: vec![[0; 4]; count],
            dates: vec![[0; 4]; if has_autumn { count } else { 0 }],
        }
    }

    /// Shows `visit` the index and the centre of each texel in a box.
    pub fn within(&mut self, low: Vec2, high: Vec2, mut visit: impl FnMut(&mut Self, usize, Vec2)) {
        let (low, high) = (low.as_ivec2().max(IVec2::ZERO), high.as_ivec2().min(self.size - 1));
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                visit(self, (y * self.size.x + x) as usize, Vec2::new(x as f32, y as f32) + 0.5);
            }
        }
    }

    /// Call it before `put`. `outward` is from the middle of a round thing to the texel, in radii and with y up.
    pub fn date(&mut self, index: usize, ink: Ink, outward: Vec2, is_in_front: bool) {
        let Some(texel) = self.dates.get_mut(index) else { return };
        let mut date = ink.dates;
        if ink.is_heap {
            // A heap grows from its underside. This is the share of its size at which it reaches the texel.
            let risen = (1.0 + outward.y).max(1e-3);
            date[3] = to_byte((outward.x * outward.x + risen * risen) / (2.0 * risen));
            // Where heaps overlap, the texel is white as soon as any reaches it.
            if self.paint[index][2] == u8::MAX {
                date[3] = date[3].min(texel[3]);
                texel[3] = date[3];
            }
        }
        if is_in_front {
            *texel = date;
        }
    }

    pub fn put(&mut self, index: usize, depth: f32, normal: Vec3, ink: Ink) {
        let normal = normal.normalize_or_zero() / 2.0 + 0.5;
        self.depths[index] = depth;
        self.paint[index] = ink.paint;
        self.finish[index] = ink.finish;
        self.relief[index] = [to_byte(normal.x), to_byte(normal.y), 0, 0];
    }

    /// Where a texel's surface is, with the perspective undone.
    pub fn position(&self, index: usize, centre: Vec2) -> Vec3 {
        let point = centre.extend(self.depths[index]);
        self.eye.map_or(point, |eye| eye.with_z(0.0) + (point - eye.with_z(0.0)) / (1.0 + point.z / eye.z))
    }

    pub fn normal(&self, index: usize) -> Vec3 {
        let turned = Vec2::new(self.relief[index][0].into(), self.relief[index][1].into()) / 127.5 - 1.0;
        Vec3::new(turned.x, -turned.y, -(1.0 - turned.length_squared()).max(0.0).sqrt())
    }

    pub fn top_edge(&self) -> Vec2 {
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

    pub fn offset(&self, way: Vec2) -> isize {
        way.y.round() as isize * self.size.x as isize + way.x.round() as isize
    }
}

pub fn to_byte(share: f32) -> u8 {
    (share * 255.0 + 0.5) as u8
}
