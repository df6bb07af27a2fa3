//! The tools for hills and mountains.

use std::ops::Range;

use glam::Vec2;

use super::composer::Composer;
use crate::scene::heavens::Heavens;
use crate::scene::land::form::Swell;

const USUAL_WIDTH: f32 = 16.0 / 9.0;
pub const RIDGES_WITH_MOUNTAINS: u32 = 4;
/// The mountains stay this far under the sun on the screen, and climb away from there at this slope.
const SADDLE_ROOM: f32 = 0.085;
const SADDLE_SLOPE: f32 = 0.6;

/// A kind of mountain range.
struct Massif {
    /// The chief summit's height against the place's usual one, and that of the others against the chief's.
    rise: f32,
    others: Range<f32>,
    /// From one summit to the next, on the screen.
    spacing: Range<f32>,
}

const MASSIFS: [Massif; 3] = [
    // One horn over lesser peaks.
    Massif { rise: 1.0, others: 0.52..0.84, spacing: 0.19..0.38 },
    // A jagged wall.
    Massif { rise: 0.86, others: 0.76..1.0, spacing: 0.09..0.2 },
    // A few rivals.
    Massif { rise: 0.94, others: 0.66..1.0, spacing: 0.14..0.34 },
];

impl Composer {
    /// A hill of about these radii and this height.
    pub fn swell(&mut self, centre: Vec2, radii: [f32; 2], height: f32) {
        // A narrow screen has narrower hills, which must be lower too or they would be spires.
        let breadth = self.lens().breadth().max(0.4);
        let radii = Vec2::from(radii) * Vec2::new(breadth * self.between(0.85..1.15), 1.0);
        let height = height * self.between(0.85..1.15) * if height > 10.0 { breadth.min(1.0).sqrt() } else { 1.0 };
        if self.reaches(centre.y) {
            self.layout.form.swells.push(Swell { centre, radii, height });
        }
    }

    /// Spurs that reach in from either side in turn, each `spacing` times as far as the last.
    /// `steepness` is their height over their distance.
    pub fn spurs(&mut self, distances: Range<f32>, spacing: f32, steepness: Range<f32>) {
        let (mut distance, mut side) = (distances.start, self.random.sign());
        self.apart(|scene| {
            while distance < distances.end {
                let across = side * scene.between(0.7..1.2);
                let height = distance * scene.between(steepness.clone());
                scene.swell(scene.spot(across, distance), [0.35 * distance, 0.17 * distance], height);
                distance *= spacing * scene.between(0.9..1.1);
                side = -side;
            }
        });
    }

    /// A range whose chief summit is near `across`, and `rise` above the horizon on the screen.
    pub fn mountains(&mut self, across: Range<f32>, rise: Range<f32>) {
        let Some(loftiness) = self.loftiness() else { return };
        let (lens, rise) = (self.lens(), self.between(rise) * loftiness);
        let (wanted, massif) = (self.hand * self.between(across), &MASSIFS[self.random.below(MASSIFS.len())]);
        // It makes way for the sun, on the side with more room. That is judged on one screen, to be the same on all.
        let sun = Heavens::new(&self.layout.brief.seed, USUAL_WIDTH).low_sun();
        let away = (lens.horizon + rise + SADDLE_ROOM - sun.y) / SADDLE_SLOPE;
        let mut chief = (0.5 + wanted / 2.0) * USUAL_WIDTH;
        if (chief - sun.x).abs() < away {
            chief = sun.x - away.min(0.55 * USUAL_WIDTH) * self.sun_side();
        }
        let (chief, rise) = (chief * lens.width / USUAL_WIDTH, rise * massif.rise);
        self.add_summit(chief, rise, 6200.0);
        for side in [-1.0, 1.0] {
            self.apart(|scene| {
                let mut x = chief;
                while (-0.2..lens.width + 0.2).contains(&x) {
                    x += side * scene.between(massif.spacing.clone());
                    let (share, distance) = (scene.between(massif.others.clone()), scene.between(5900.0..7200.0));
                    scene.add_summit(x, rise * share, distance);
                }
            });
        }
    }

    /// How much higher `terrain.ridges` makes the mountains. None if it allows none.
    pub fn loftiness(&self) -> Option<f32> {
        self.layout.brief.ridges.checked_sub(RIDGES_WITH_MOUNTAINS).map(|extra_ridges| 1.0 + 0.25 * extra_ridges as f32)
    }

    /// `x` is on the screen, and so is its `rise` above the horizon.
    pub fn add_summit(&mut self, x: f32, rise: f32, distance: f32) {
        const LEAST_RISE: f32 = 0.13;
        let lens = self.lens();
        let saddle = self.sun.y - SADDLE_ROOM + SADDLE_SLOPE * (x - self.sun.x).abs();
        let top = (lens.horizon + rise).min(saddle).max(lens.horizon + LEAST_RISE);
        self.layout.summits.push(lens.unproject(Vec2::new(x, top), distance));
        self.layout.summits.sort_by(|a, b| (a.x / a.z).total_cmp(&(b.x / b.z)));
    }
}
