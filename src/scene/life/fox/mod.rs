//! A fox that walks over the nearest hill, stops to listen, and walks on. The snow fills its tracks.

mod body;
mod gait;

use glam::{Vec2, Vec3};

pub use self::body::Bone;
use self::gait::{Leg, STRIDE};
use super::rhythm::{Episode, Rhythm};
use super::stroke::{Pigment, Stroke};
use crate::geometry::ramp;
use crate::scene::land::layout::Layout;

/// One of its own metres, in the land's. Things near the eye are a little small, so that the land looks wide.
pub const SIZE: f32 = 0.82;
/// Its own metres a second.
const SPEED: f32 = 0.66;
/// The seconds that it takes to stop or to set off, and the most for which it stands.
const EASING: f32 = 1.2;
const LONGEST_STAND: f32 = 9.0;
/// The seconds in which the snow fills a print.
const FILLING: f32 = 100.0;
/// The seconds with neither fox nor tracks, at the most, in a stretch that has a visit.
const PAUSE: f32 = 110.0;
/// How far away it walks, and how far it strays from that, in metres.
const DISTANCES: [f32; 2] = [12.8, 14.2];
const MEANDER: f32 = 0.45;
/// It starts and ends this many metres out of sight.
const OUT_OF_SIGHT: f32 = 1.5;

/// Its path is measured in its own metres from where it starts.
pub struct Visit<'a> {
    layout: &'a Layout,
    /// 1 if it walks to the right, and -1 if to the left.
    pub heading: f32,
    length: f32,
    distance: f32,
    meander_start: f32,
    /// Where it stops, and for how many seconds.
    stop: f32,
    stand: f32,
    /// Seconds since it set out.
    age: f32,
}

impl<'a> Visit<'a> {
    pub(super) fn at(layout: &'a Layout, seconds: f64) -> Option<Self> {
        let length = 2.0 * (layout.lens().spot(1.0, DISTANCES[1] + MEANDER).x + OUT_OF_SIGHT) / SIZE;
        let lasts = length / SPEED + EASING + LONGEST_STAND + FILLING;
        let rhythm = Rhythm { name: "fox", every: lasts + PAUSE, lasts, chance: 0.75 };
        let Episode { mut random, age } = rhythm.episode(&layout.brief.seed, seconds)?;
        Some(Self {
            heading: random.sign(),
            distance: random.between(DISTANCES[0], DISTANCES[1]),
            meander_start: random.around(std::f32::consts::PI),
            stop: gait::with_a_forepaw_raised(length * random.between(0.38, 0.62)),
            stand: random.between(5.0, LONGEST_STAND),
            layout,
            length,
            age,
        })
    }

    /// The ground under its middle, and its bones from there. None once it has gone.
    pub fn pose(&self) -> Option<(Vec3, Vec<Bone>)> {
        let walked = self.walked();
        let place = self.ground(walked);
        let rise = |ahead: f32| self.seen_from(place, self.ground(walked + ahead));
        let stood = self.age - self.stop / SPEED - EASING / 2.0;
        let heed = ramp(-0.6, 0.7, stood) * ramp(self.stand + 0.5, self.stand - 0.8, stood);
        (walked < self.length).then(|| (place, body::bones(walked, heed, stood, rise)))
    }

    /// Its tracks and its shadow.
    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let (lens, walked) = (self.layout.lens(), self.walked());
        let hollow = |along: f32, half_length: f32, radius: f32, aside: f32| {
            let end = |ahead: f32| (self.ground(along + ahead) + Vec3::Y * aside, SIZE * radius);
            let stroke = Stroke::between(lens, [end(-half_length), end(half_length)], Pigment::Shadow);
            Stroke { softness: 1.0, ..stroke }
        };
        let mut strokes = Vec::new();
        // The hind paws step where the fore paws did.
        for (leg, aside) in [(Leg::FAR_FORE, 0.007), (Leg::NEAR_FORE, -0.007)] {
            for (made_at, print) in leg.prints().take_while(|&(made_at, _)| made_at < walked.min(self.length)) {
                let age = self.age - self.time_at(made_at);
                let depth = ramp(0.0, 0.2 * STRIDE, walked - made_at) * ramp(FILLING, 0.1 * FILLING, age);
                // No two are quite alike, and each has a paler scuff where the paw left it.
                let unevenness = (37.0 * print).sin();
                strokes.push(Stroke { opacity: 0.16 * depth, ..hollow(print + 0.04, 0.045, 0.02, aside) });
                strokes.push(Stroke {
                    opacity: (0.5 + 0.12 * unevenness) * depth,
                    ..hollow(print, 0.016, 0.02, aside + 0.004 * unevenness)
                });
            }
        }
        if walked < self.length {
            strokes.push(Stroke { opacity: 0.38, ..hollow(walked - 0.08, 0.27, 0.065, -0.01) });
        }
        strokes
    }

    /// How far it has come. Its speed eases down to nothing and up again.
    fn walked(&self) -> f32 {
        let eased = |seconds: f32| {
            let share = (seconds / EASING).clamp(0.0, 1.0);
            EASING * share.powi(3) * (1.0 - share / 2.0) + (seconds - EASING).max(0.0)
        };
        let halt = self.stop / SPEED + EASING / 2.0;
        self.stop + SPEED * (eased(self.age - halt - self.stand) - eased(halt - self.age))
    }

    /// About when it had come so far.
    fn time_at(&self, walked: f32) -> f32 {
        walked / SPEED + if walked > self.stop { EASING + self.stand } else { 0.0 }
    }

    fn ground(&self, along: f32) -> Vec3 {
        let distance = self.distance + MEANDER * (0.3 * along + self.meander_start).sin();
        let spot = Vec2::new(self.heading * SIZE * (along - self.length / 2.0), distance);
        Vec3::new(spot.x, self.layout.form.surface(spot), spot.y)
    }

    /// Where a position shows in the upright plane through `place`, in its own metres ahead of that and above it.
    fn seen_from(&self, place: Vec3, position: Vec3) -> Vec2 {
        let lens = self.layout.lens();
        (lens.unproject(lens.project(position), place.z) - place).truncate() * Vec2::new(self.heading, 1.0) / SIZE
    }
}
