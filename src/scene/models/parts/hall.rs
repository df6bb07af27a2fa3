//! Four walls with windows, under a gabled roof and a quilt of snow: the buildings of logs and plaster.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3};

use super::roofing;
use crate::random::Stream;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// Walls go on this far below the floor, so that no slope can leave a gap under them.
const FOOTING: f32 = -2.5;
const LOG: f32 = 0.3;
const BOARD: f32 = 0.26;
/// Windows and doors stand this far out from a wall, clear of its logs.
const PROUD: f32 = 0.2;
const WINDOW_SPACING: f32 = 2.7;
/// How far the roof overhangs the walls.
const EAVES: f32 = 0.8;
const QUILT: f32 = 0.33;
const ICE: Paint = Paint::frost(0.75);

#[derive(Clone, Copy)]
pub enum Siding {
    /// Each with how light its wood is.
    Logs(f32),
    Boards(f32),
    Plaster,
    Stone,
}

pub struct Hall<'a> {
    /// The gable's width, the height of the eaves and the length.
    pub size: Vec3,
    /// From the eaves to the ridge. With none it has no roof.
    pub rise: f32,
    pub siding: Siding,
    /// The height of each row of windows. Those above the eaves are in the gables.
    pub storeys: &'a [f32],
    /// Half the width and height of a window.
    pub pane: Vec2,
    /// The share of the windows that are lit.
    pub lit: f64,
    /// Whether a door takes the place of the first window of the front gable.
    pub has_door: bool,
}

impl Hall<'_> {
    pub const BARE: Self = Self {
        size: Vec3::ONE,
        rise: 0.0,
        siding: Siding::Stone,
        storeys: &[],
        pane: Vec2::new(0.45, 0.48),
        lit: 1.0,
        has_door: false,
    };

    pub fn add_to(&self, model: &mut Sculpture, origin: Vec3, random: &mut Stream) {
        for side in 0..4 {
            let is_gable = side % 2 == 0;
            let (span, depth) = if is_gable { (self.size.x, self.size.z) } else { (self.size.z, self.size.x) };
            let rise = if is_gable { self.rise } else { 0.0 };
            model.part(origin, side as f32 * FRAC_PI_2, |model| {
                model.part(Vec3::NEG_Z * depth / 2.0, 0.0, |model| {
                    self.add_wall(model, span, rise, random);
                    self.add_openings(model, span, rise, self.has_door && side == 0, random);
                });
            });
        }
        if self.rise > 0.0 {
            model.part(origin, 0.0, |model| self.add_roof(model, random));
        }
    }

    fn add_wall(&self, model: &mut Sculpture, span: f32, rise: f32, random: &mut Stream) {
        let (half, eaves) = (span / 2.0, self.size.y);
        let at = |x: f32, y: f32| Vec3::new(x, y, 0.0);
        let backing = match self.siding {
            Siding::Plaster => Paint::pale(0.5, 1.0),
            Siding::Stone => Paint::pale(0.11, 0.2),
            Siding::Logs(_) | Siding::Boards(_) => Paint::wood(0.2),
        };
        let outline = [at(-half, FOOTING), at(half, FOOTING), at(half, eaves), at(0.0, eaves + rise), at(-half, eaves)];
        model.face(&outline, backing);
        match self.siding {
            Siding::Logs(tone) => {
                for y in (0..).map(|log| FOOTING + log as f32 * LOG).take_while(|&y| y < eaves + rise - LOG / 2.0) {
                    // Below the eaves their ends cross at the corners.
                    let reach =
                        if y < eaves { half + random.between(0.2, 0.35) } else { half * (1.0 - (y - eaves) / rise) };
                    model.beam(at(-reach, y), at(reach, y), 0.55 * LOG, Paint::wood(tone * random.between(0.75, 1.25)));
                }
            }
            Siding::Boards(tone) => {
                let count = (span / BOARD).round();
                for board in 0..count as u32 {
                    let x = span * ((board as f32 + 0.5) / count - 0.5);
                    let top = eaves + rise * (1.0 - x.abs() / half);
                    let centre = Vec3::new(x, (top + FOOTING) / 2.0, -0.04);
                    let paint = Paint::wood(tone * random.between(0.7, 1.3));
                    model.panel(centre, Vec2::new(0.44 * span / count, (top - FOOTING) / 2.0), paint);
                }
            }
            Siding::Plaster | Siding::Stone => {}
        }
    }

    fn add_openings(&self, model: &mut Sculpture, span: f32, rise: f32, has_door: bool, random: &mut Stream) {
        for &y in self.storeys.iter().filter(|&&y| y < self.size.y + rise) {
            let is_attic = y > self.size.y;
            let count = if is_attic { 1.0 } else { (span / WINDOW_SPACING).floor().max(1.0) };
            for index in 0..count as u32 {
                let centre = Vec3::new(0.92 * span * ((index as f32 + 0.5) / count - 0.5), y, -PROUD);
                if has_door && index == 0 && !is_attic {
                    add_door(model, centre.with_y(0.0));
                } else {
                    let glow = if random.chance(self.lit) { random.between(0.6, 1.2) } else { 0.0 };
                    add_window(model, centre, self.pane * if is_attic { 0.7 } else { 1.0 }, glow);
                }
            }
        }
    }

    fn add_roof(&self, model: &mut Sculpture, random: &mut Stream) {
        let half = Vec2::new(self.size.x, self.size.z) / 2.0 + EAVES.min(self.size.x / 6.0);
        let deck = |x: f32, z: f32| Vec3::new(x, self.size.y + self.rise * (1.0 - 2.0 * x.abs() / self.size.x), z);
        for x in [-half.x, half.x] {
            let slope = [deck(0.0, -half.y), deck(x, -half.y), deck(x, half.y), deck(0.0, half.y)];
            model.face(&slope, Paint::wood(0.4));
            roofing::cover(model, slope, roofing::SHINGLES, random);
            model.limb(&slope.map(|corner| (corner, 0.12)), Paint::wood(0.55));
            for (&ends, out) in slope.array_windows::<2>().zip([Vec3::NEG_Z, Vec3::X * x.signum(), Vec3::Z]) {
                if model.shows(out) {
                    model.note_wire(ends.map(|end| end + 0.16 * (out - Vec3::Y)), 0.0, out);
                }
            }
            for _ in 0..(6.0 * half.y) as usize {
                let root = deck(x, random.around(half.y));
                let length = 0.25 + 0.6 * random.between(0.0, 1.0).powi(3);
                model.limb(&[(root, 0.04), (root - Vec3::Y * length, 0.008)], ICE);
            }
        }

        let (lumps, cells) = (Noise::new(random), (half / Vec2::new(0.1, 0.4)).ceil());
        for column in -cells.x as i32..=cells.x as i32 {
            let joint = |row: i32| -> Joint {
                let spot = Vec2::new(column as f32, row as f32) / cells * (half - 0.1);
                let from_edge = (half - spot.abs()).min_element().min(1.0);
                let depth = QUILT + 0.26 * from_edge.sqrt() + 0.12 * lumps.at(spot / 2.2);
                // It rounds the ridge off.
                (Vec3::new(spot.x, deck(spot.x.hypot(0.45), 0.0).y + depth, spot.y), QUILT)
            };
            let joints: Vec<Joint> = (-cells.y as i32..=cells.y as i32).map(joint).collect();
            let lean = (column as f32 / 5.0).clamp(-1.0, 1.0) * 2.0 * self.rise / self.size.x;
            model.limb_facing(&joints, Paint::SNOW, 1.2 * Vec3::new(lean, 1.0, 0.0));
        }
    }
}

fn add_window(model: &mut Sculpture, centre: Vec3, half: Vec2, glow: f32) {
    const FRAME: f32 = 0.1;
    const BAR: f32 = 0.035;
    model.panel(centre, half + FRAME, Paint::wood(0.9));
    for corner in [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)] {
        // The lamp stands low in the room.
        let paint = Paint { accent: glow * (0.9 - 0.2 * corner.y), ..Paint::pale(0.03, 0.0) };
        model.panel(centre + (corner * half / 2.0).extend(-0.02), half / 2.0 - BAR, paint);
    }
    if glow > 0.0 {
        model.note_window(centre, half);
    }
    let sill = |side: f32| centre + Vec3::new(side * (half.x + FRAME), -half.y - FRAME, -0.05);
    model.beam(sill(-1.0), sill(1.0), 0.07, Paint::SNOW);
}

fn add_door(model: &mut Sculpture, threshold: Vec3) {
    model.panel(threshold + Vec3::Y * 0.9, Vec2::new(0.62, 1.35), Paint::wood(0.3));
    for plank in -2..=2 {
        model.panel(threshold + Vec3::new(0.2 * plank as f32, 0.85, -0.02), Vec2::new(0.085, 1.3), Paint::wood(1.5));
    }
    model.panel(threshold + Vec3::new(0.0, 1.7, -0.04), Vec2::splat(0.16), Paint::accent(1.0));
}
