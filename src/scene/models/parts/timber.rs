//! Walls of painted boards under a thick quilt of snow. In metres.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::distance::rounded_box;
use super::roofing;
use super::shapes::{block, pillow};
use crate::random::Stream;
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// The albedos that such houses are painted in.
pub mod coats {
    use glam::{Vec3, vec3};

    pub const RED: Vec3 = vec3(0.52, 0.04, 0.03);
    pub const OXBLOOD: Vec3 = vec3(0.4, 0.03, 0.026);
    pub const OCHRE: Vec3 = vec3(0.92, 0.39, 0.06);
    pub const WHITE: Vec3 = vec3(0.95, 0.92, 0.86);
    pub const BLUE: Vec3 = vec3(0.1, 0.27, 0.45);
    pub const GREEN: Vec3 = vec3(0.1, 0.3, 0.17);
    pub const NAVY: Vec3 = vec3(0.03, 0.11, 0.2);
}

pub const TRIM: Paint = Paint::coat(Vec3::new(0.8, 0.8, 0.77));
pub const TAR: Paint = Paint::coat(Vec3::new(0.03, 0.027, 0.027));
const DOOR: Vec3 = Vec3::new(0.03, 0.1, 0.1);
const BOARD: f32 = 0.22;
const EAVES: f32 = 0.42;

/// Board and batten with white trim, under a thick quilt. Its floor is at the origin, and a gable faces the eye.
pub struct Timber {
    /// The gable's width, the height of the eaves and the length.
    pub size: Vec3,
    pub rise: f32,
    pub walls: Paint,
    /// The share of the windows that are lit.
    pub lit: f64,
    pub has_door: bool,
}

impl Timber {
    pub fn add_to(&self, model: &mut Sculpture, random: &mut Stream) {
        for side in 0..4 {
            let is_gable = side % 2 == 0;
            let (span, depth) = if is_gable { (self.size.x, self.size.z) } else { (self.size.z, self.size.x) };
            model.part(Vec3::ZERO, side as f32 * FRAC_PI_2, |model| {
                if model.shows(Vec3::NEG_Z) {
                    model.part(Vec3::NEG_Z * depth / 2.0, 0.0, |model| self.add_wall(model, span, is_gable, random));
                }
            });
        }
        self.add_roof(model, random);
    }

    pub fn add_chimney(&self, model: &mut Sculpture, random: &mut Stream) {
        let flue = Vec3::new(0.0, self.size.y + self.rise, 0.12 * self.size.z);
        block(model, flue + Vec3::Y * 0.3, Vec3::new(0.24, 0.6, 0.24), Paint::coat(Vec3::splat(0.09)));
        pillow(model, flue + Vec3::Y * 0.88, Vec2::splat(0.31), 0.28, random);
        model.note_chimney(flue + Vec3::Y * 1.15, 0.75);
    }

    /// Stone under the floor, deep enough that no slope leaves a gap.
    pub fn add_footing(&self, model: &mut Sculpture) {
        let half = Vec3::new(self.size.x / 2.0 - 0.05, 1.6, self.size.z / 2.0 - 0.05);
        block(model, Vec3::NEG_Y * half.y, half, Paint::coat(Vec3::splat(0.13)));
    }

    fn add_wall(&self, model: &mut Sculpture, span: f32, is_gable: bool, random: &mut Stream) {
        let (half, eaves, rise) = (span / 2.0, self.size.y, if is_gable { self.rise } else { 0.0 });
        let at = |x: f32, y: f32| Vec3::new(x, y, 0.0);
        let outline = [at(-half, -0.1), at(half, -0.1), at(half, eaves), at(0.0, eaves + rise), at(-half, eaves)];
        model.face(&outline, self.walls.shaded(0.45));
        let count = (span / BOARD).round();
        for board in 0..count as u32 {
            let x = span * ((board as f32 + 0.5) / count - 0.5);
            let top = eaves + rise * (1.0 - x.abs() / half);
            let paint = self.walls.shaded(random.between(0.8, 1.1));
            model.panel(Vec3::new(x, top / 2.0 - 0.05, -0.03), Vec2::new(0.41 * span / count, top / 2.0 + 0.05), paint);
        }
        for x in [-half + 0.05, half - 0.05] {
            model.panel(Vec3::new(x, eaves / 2.0 - 0.05, -0.06), Vec2::new(0.09, eaves / 2.0 + 0.05), TRIM);
        }

        let bays = (span / 2.15).floor().max(1.0);
        let storeys = if eaves > 4.2 { 2 } else { 1 };
        for (storey, bay) in (0..storeys).flat_map(|storey| (0..bays as u32).map(move |bay| (storey, bay))) {
            let x = 0.92 * span * ((bay as f32 + 0.5) / bays - 0.5);
            let centre = Vec3::new(x, 1.45 + 2.3 * storey as f32, -0.08);
            if is_gable && self.has_door && storey == 0 && bay == 0 && bays > 1.0 {
                add_door(model, centre.with_y(0.0));
            } else {
                add_window(model, centre, Vec2::new(0.46, 0.5), random.chance(self.lit), random);
            }
        }
        if rise > 1.6 {
            let size = Vec2::new(0.3, 0.33) * (rise / 1.9).max(1.0);
            add_window(model, Vec3::new(0.0, eaves + 0.26 * rise, -0.08), size, random.chance(self.lit), random);
        }
        if !is_gable {
            // The windows' light, on the snow and on the next house.
            model.note_lamp(Vec3::new(0.0, 1.6, -2.0), 2.5, 3.5);
        }
    }

    fn add_roof(&self, model: &mut Sculpture, random: &mut Stream) {
        let (half, slope) = (self.size.xz() / 2.0 + EAVES, 2.0 * self.rise / self.size.x);
        let ridge = self.size.y + self.rise + 0.08;
        let deck = |x: f32, z: f32| Vec3::new(x, ridge - slope * x.abs(), z);
        for x in [-half.x, half.x] {
            let rim = [deck(0.0, -half.y), deck(x, -half.y), deck(x, half.y), deck(0.0, half.y)];
            model.face(&rim, TAR);
            roofing::cover(model, rim, roofing::SLATES, random);
            for (&[from, to], out) in rim.array_windows().zip([Vec3::NEG_Z, Vec3::X * x.signum(), Vec3::Z]) {
                let drop = Vec3::Y * 0.2;
                model.face(&[from, to, to - drop, from - drop], TRIM);
                if model.shows(out) {
                    model.note_wire([from, to].map(|end| end - 1.15 * drop + 0.09 * out), 0.0, out);
                }
            }
            for _ in 0..(5.0 * half.y) as usize {
                let root = deck(1.02 * x, random.around(half.y));
                let length = 0.2 + 0.55 * random.between(0.0, 1.0).powi(4);
                model.limb(&[(root, 0.03), (root - Vec3::Y * length, 0.006)], Paint::frost(0.7));
            }
        }
        let (lumps, depth, lumpiness) = (Noise::new(random), 0.46_f32, 0.11);
        let reach = Vec3::new(half.x + 0.13, depth / 2.0, half.y + 0.13);
        let (low, high) = (deck(half.x, 0.0).y - 0.4, ridge + depth + 0.5);
        let distance = move |point: Vec3| {
            let above = (point.y - ridge + slope * (point.x.hypot(0.3) - 0.2)) / slope.hypot(1.0);
            let bare = rounded_box(point.with_y(above - 0.42 * depth), reach, 0.46 * depth);
            if bare > 0.25 {
                return 0.7 * bare;
            }
            let swell = lumpiness * (lumps.at(point.xz() / 2.0) + 0.22 * lumps.at(point.xz() / 0.6));
            0.7 * (bare + swell * (0.5 + above / depth).clamp(0.3, 1.2))
        };
        let spare = Vec3::new(0.2, 0.0, 0.2);
        model.lump((-reach - spare).with_y(low), (reach + spare).with_y(high), distance, |_, _| Paint::SNOW);
    }
}

pub fn add_window(model: &mut Sculpture, centre: Vec3, half: Vec2, is_lit: bool, random: &mut Stream) {
    const FRAME: f32 = 0.1;
    const BAR: f32 = 0.026;
    const ROWS: usize = 3;
    model.panel(centre, half + FRAME, TRIM);
    let glow = 0.58 * random.between(0.5, 1.4);
    let (lamp_side, has_curtains) = (random.sign(), random.chance(0.6));
    for (side, row) in [-1.0, 1.0].into_iter().flat_map(|side| (0..ROWS).map(move |row| (side, row as f32))) {
        let place = Vec2::new(side / 2.0, (2.0 * row + 1.0) / ROWS as f32 - 1.0) * half;
        // A lamp stands low and to one side.
        let accent = glow * (1.25 - 0.28 * row) * (1.0 + 0.22 * side * lamp_side);
        let paint = if is_lit { Paint::accent(accent) } else { Paint::pale(0.07, 0.0) };
        let pane = Vec2::new(half.x / 2.0 - BAR, half.y / ROWS as f32 - 0.6 * BAR);
        model.panel(centre + place.extend(-0.02), pane, paint);
        if is_lit && has_curtains {
            let drawn = pane.x * (0.3 + 0.2 * row);
            let place = place + Vec2::X * side * (pane.x - drawn);
            model.panel(centre + place.extend(-0.03), pane.with_x(drawn), Paint::accent(0.42 * accent));
        }
    }
    if is_lit {
        model.note_window(centre, half);
    }
    let sill = |side: f32| centre + Vec3::new(side * (half.x + FRAME), -half.y - FRAME, -0.06);
    model.beam(sill(-1.0), sill(1.0), 0.06, Paint::SNOW);
}

/// With a lamp over it.
fn add_door(model: &mut Sculpture, threshold: Vec3) {
    model.panel(threshold + Vec3::Y * 1.0, Vec2::new(0.53, 1.02), TRIM);
    model.panel(threshold + Vec3::new(0.0, 0.95, -0.02), Vec2::new(0.42, 0.96), Paint::coat(DOOR));
    model.panel(threshold + Vec3::new(0.0, 1.5, -0.04), Vec2::new(0.17, 0.2), Paint::accent(0.5));
    let lamp = threshold + Vec3::new(0.0, 2.25, -0.45);
    model.beam(lamp + Vec3::Y * 0.1, lamp + Vec3::new(0.0, 0.15, 0.45), 0.03, TAR);
    model.bulb(lamp, 0.075, 3.0, 3.4);
    model.note_lamp(lamp + Vec3::NEG_Z * 1.3, 3.0, 4.5);
}
