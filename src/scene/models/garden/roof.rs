//! The swept roof of a pagoda or a hall.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec3};

use super::joinery::{BRONZE, GILT, PLASTER, TILE};
use crate::random::Stream;
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// A hipped roof that sags between ridge and eaves, and sweeps up at its corners. Its eaves are at height 0.
#[derive(Clone, Copy)]
pub struct Roof {
    pub half: Vec2,
    /// It climbs `rise` in `run` from the eaves.
    pub run: f32,
    pub rise: f32,
    pub sweep: f32,
    /// How far in from each end a gable stands, if it has them.
    pub gable: Option<f32>,
    pub snow: f32,
}

impl Roof {
    fn climb(&self, inset: f32) -> f32 {
        let along = inset / self.run;
        self.rise * along * (0.5 + 0.5 * along.abs())
    }

    fn hip(&self, spot: Vec2) -> f32 {
        // The snow rounds each hip off.
        let insets = self.half - Vec2::new(spot.x.hypot(0.25), spot.y.hypot(0.25));
        let from_corner = (insets.x - insets.y).hypot(0.22) - 0.22;
        let inset = (insets.x + insets.y - from_corner) / 2.0;
        let cornered = (1.0 - from_corner / self.half.y).max(0.0);
        self.climb(inset.min(self.gable.map_or(self.run, |inset| inset + 0.1)))
            + self.sweep * cornered.powi(3) * (1.0 - inset / self.run).max(0.0).powi(2)
    }

    fn ridged(&self, spot: Vec2) -> f32 {
        self.climb(self.half.y - spot.y.hypot(0.25)) + 0.012 * spot.x * spot.x
    }

    /// `wall` is half the size of what carries it, and `drop` how far below the eaves the rafters meet that.
    pub fn add_to(self, model: &mut Sculpture, wall: Vec2, drop: f32, timber: Vec3, random: &mut Stream) {
        for side in 0..4 {
            let turned = |size: Vec2| if side % 2 == 0 { size } else { size.yx() };
            let (half, wall) = (turned(self.half), turned(wall));
            let edge = |along: f32| {
                let spot = Vec2::new(along * half.x, -half.y);
                Vec3::new(spot.x, self.hip(turned(spot)), spot.y)
            };
            let root = |along: f32| Vec3::new(along * wall.x, -drop, -wall.y);
            model.part(Vec3::ZERO, side as f32 * FRAC_PI_2, |model| {
                let count = (half.x / 0.17).round();
                for index in 0..count as u32 {
                    let [from, middle, to] = [0.0, 0.5, 1.0].map(|part| 2.0 * (index as f32 + part) / count - 1.0);
                    let under = |along: f32, down: f32, back: f32| edge(along) + Vec3::new(0.0, -down, back);
                    for (top, bottom, back, paint) in
                        [(-0.05, 0.13, 0.0, TILE), (0.13, 0.22, 0.05, Paint::coat(timber))]
                    {
                        let corners = [(from, top), (to, top), (to, bottom), (from, bottom)];
                        model.face(&corners.map(|(along, down)| under(along, down, back)), paint);
                    }
                    let soffit = [under(from, 0.2, 0.05), under(to, 0.2, 0.05), root(to), root(from)];
                    model.face(&soffit, Paint::coat(0.12 * timber));
                    let tip = under(0.98 * middle, 0.29, 0.2);
                    model.beam(tip, root(middle) - Vec3::Y * 0.05, 0.06, Paint::coat(0.6 * timber));
                    model.panel(
                        tip + Vec3::NEG_Z * 0.09,
                        Vec2::splat(0.05),
                        if timber.x > 0.5 { GILT } else { PLASTER },
                    );
                }
                if model.shows(Vec3::NEG_Z) {
                    for &ends in [-0.95, -0.5, 0.5, 0.95].array_windows::<2>() {
                        model.note_wire(ends.map(|along| edge(along) + vec3(0.0, -0.25, 0.1)), 0.0, Vec3::NEG_Z);
                    }
                }
                // The hip rafter, and the wind bell that hangs from it.
                let tip = edge(1.0) - Vec3::Y * 0.2;
                model.limb(&[(root(1.0), 0.15), (tip, 0.09)], Paint::coat(0.8 * timber));
                model.beam(tip, tip - Vec3::Y * 0.85, 0.014, BRONZE);
                model.limb(&[(tip - Vec3::Y * 0.35, 0.06), (tip - Vec3::Y * 0.55, 0.1)], BRONZE);
            });
        }
        if let Some(inset) = self.gable {
            for side in [-1.0, 1.0] {
                self.add_gable(model, side * (self.half.x - inset), self.half.y - inset, timber);
            }
            self.add_ridge(model, self.half.x - inset + 0.5, random);
        }

        let (lumps, reach) = (Noise::new(random), Vec3::new(self.half.x + 0.3, 0.0, self.half.y + 0.3));
        let (low, high) = ((-reach).with_y(-0.3), reach.with_y(self.rise + 2.0 * self.snow + 0.4));
        // Rows of tiles show faintly through the snow.
        model.lump(low, high, self.blanket(lumps, self.snow, 0.011), |_, _| Paint::SNOW);
        model.in_autumn(random, move |model, _| {
            let tiles = move |point: Vec3, _| Paint::pale(0.1, 0.03).in_order(0.3 + 0.25 * lumps.at(point.xz() / 1.3));
            model.lump(low, high, self.blanket(lumps, 0.13, 0.05), tiles);
        });
    }

    /// The distance to a layer of this depth, with ribs of this height down its slopes.
    fn blanket(self, lumps: Noise, depth: f32, ribs: f32) -> impl Fn(Vec3) -> f32 {
        move |point: Vec3| {
            let spot = point.xz();
            let slab = |deck: f32, half: Vec2| {
                let above = (point.y - deck) * 0.86;
                let bare = above.max(0.0) - 1.6 * depth;
                if bare > 0.2 {
                    return bare;
                }
                let thick = depth * (1.0 + 0.26 * lumps.at(spot / 2.3) + 0.07 * lumps.at(spot / 0.7));

                let insets = half - spot.abs();
                let along = if insets.x < insets.y { spot.y } else { spot.x };
                let thick = thick + ribs * (9.0 * along).sin() * (0.6 + lumps.at(spot / 3.0 + 3.0)).max(0.0);
                let out = (spot.abs() - half - 0.1 - 0.06 * lumps.at(spot / 1.1 + 5.0) + 0.7 * depth).max(Vec2::ZERO);
                let rounded = out.extend((above - thick + 0.7 * depth).max(0.0)).length() - 0.7 * depth;
                rounded.max(-above)
            };
            let hipped = slab(self.hip(spot), self.half);
            let gabled =
                self.gable.map(|inset| slab(self.ridged(spot), self.half - Vec2::new(inset - 0.55, inset - 0.3)));
            0.6 * hipped.min(gabled.unwrap_or(f32::MAX))
        }
    }

    /// A stack of tiles that stands out of the snow, with a horn at each end.
    fn add_ridge(&self, model: &mut Sculpture, half: f32, random: &mut Stream) {
        const PIECES: i32 = 10;
        let lumps = Noise::new(random);
        let at = |piece: i32, up: f32| {
            let x = half * piece as f32 / PIECES as f32;
            Vec3::new(x, self.ridged(Vec2::X * x) + self.snow + up, 0.0)
        };
        for piece in -PIECES..PIECES {
            model.beam(at(piece, 0.14), at(piece + 1, 0.14), 0.22, Paint::coat(Vec3::splat(0.045)));
        }
        let deck: Vec<_> = (-PIECES..=PIECES).map(|piece| (at(piece, -0.2), 0.25)).collect();
        model.in_autumn(random, move |model, _| model.limb(&deck, TILE));
        let (roof, top) = (*self, at(PIECES, 0.8));
        let heap = move |point: Vec3| {
            let off = Vec3::new(
                (point.x.abs() - half).max(0.0),
                point.y - roof.ridged(Vec2::X * point.x) - roof.snow - 0.44,
                point.z,
            );
            0.9 * (off.length() - 0.25 - 0.035 * lumps.at(0.7 * point.xy()))
        };
        model.lump(at(0, 0.0).with_x(-half - 0.3).with_z(-0.35), top + Vec3::new(0.3, 0.0, 0.35), heap, |_, _| {
            Paint::SNOW
        });
        for end in [-PIECES, PIECES] {
            let out = Vec3::X * (end / PIECES) as f32;
            model.limb(
                &[
                    (at(end, 0.1) + 0.1 * out, 0.26),
                    (at(end, 0.55) + 0.3 * out, 0.15),
                    (at(end, 0.95) + 0.2 * out, 0.04),
                ],
                TILE,
            );
        }
    }

    fn add_gable(&self, model: &mut Sculpture, x: f32, half: f32, timber: Vec3) {
        const SLATS: i32 = 14;
        let verge = |x: f32, slat: i32| {
            let z = half * slat as f32 / SLATS as f32;
            Vec3::new(x, self.ridged(Vec2::new(x, z)), z)
        };
        let (sill, out) = (self.climb(self.half.y - half) - 0.2, x + 0.5 * x.signum());
        for slat in -SLATS..SLATS {
            let [from, to] = [slat, slat + 1].map(|slat| verge(x, slat));
            model.face(&[from, to, to.with_y(sill), from.with_y(sill)], PLASTER);
            if slat % 2 == 0 {
                model.beam(from, from.with_y(sill), if slat == 0 { 0.14 } else { 0.05 }, Paint::coat(timber));
            }
            let [from, to] = [slat, slat + 1].map(|slat| verge(out, slat));
            model.face(&[from, to, to - Vec3::Y * 0.45, from - Vec3::Y * 0.45], Paint::coat(timber));
        }
        let peak = verge(out, 0);
        model.limb(&[(peak - Vec3::Y * 0.55, 0.2), (peak - Vec3::Y * 0.95, 0.07)], GILT);
        let tie = Vec3::new(x, sill + 1.3, 0.0);
        model.beam(tie - Vec3::Z * 0.5 * half, tie + Vec3::Z * 0.5 * half, 0.12, Paint::coat(timber));
    }
}
