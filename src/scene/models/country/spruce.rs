//! A spruce: boughs that droop in fans of twigs, with snow along each fan.

use std::f32::consts::PI;

use glam::{FloatExt, Vec3};

use crate::random::Stream;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Crown, Footprint, Habit, Kind, Model, Motion, Paint, Presence, Sculpture, Species};

pub const SPRUCE: Species = Species { kind: &KIND, grow: spruce };
/// One that grew in a forest, and has a long bare trunk.
pub const TALL_SPRUCE: Species = Species { kind: &TALL, grow: |any, _| tall_spruce(any % 2) };

pub(super) const KIND: Kind = Kind {
    name: "spruce",
    radius: 0.16,
    translucency: 0.12,
    footprint: Footprint::of(0.18, 0.004, 0.9),
    motion: Motion::Sways,
    crown: Crown::Pointed,
    catches_snow: true,
    ..Kind::PLANT
};
const FAR: Kind = Kind { name: "far spruce", habit: Habit::Larch, ..KIND };
const TALL: Kind = Kind { name: "tall spruce", radius: 0.11, footprint: Footprint::of(0.035, 0.01, 0.3), ..KIND };

const NEEDLES: Paint = Paint::accent(1.0);
/// One that is lower than this on the screen has a plainer model.
const SMALLEST_FINE_TREE: f32 = 0.16;
/// Radians round the trunk from one bough to the next, which lets none lie over another.
const GOLDEN_ANGLE: f32 = 2.4;
/// A trunk that is bare for more than this share of its height belongs to a narrow forest tree.
const FOREST_BARE: f32 = 0.1;

fn spruce(any: u16, size: f32) -> Model {
    if size >= SMALLEST_FINE_TREE {
        return fine_spruce(any % 3);
    }
    let shape = Spruce { load: 0.3 + 0.13 * f32::from(any % 5), bare: 0.07, is_fine: false };
    Model::new(&FAR, any % 5, move |random, _| shape.sculpt(random))
}

/// `variant` is below 3.
pub fn fine_spruce(variant: u16) -> Model {
    let shape = Spruce { load: 0.62 + 0.15 * f32::from(variant), bare: 0.095, is_fine: true };
    Model::new(&KIND, variant, move |random, _| shape.sculpt(random))
}

fn tall_spruce(variant: u16) -> Model {
    let shape = Spruce { load: 0.55, bare: 0.16 + 0.1 * f32::from(variant), is_fine: true };
    Model::new(&TALL, variant, move |random, _| shape.sculpt(random))
}

#[derive(Clone, Copy)]
pub(super) struct Spruce {
    /// How much snow it carries, 0 to 1.
    pub load: f32,
    /// The height of its lowest boughs.
    pub bare: f32,
    /// Whether it is seen from close by.
    pub is_fine: bool,
}

#[derive(Clone, Copy)]
struct Bough {
    root: Vec3,
    out: Vec3,
    length: f32,
    droop: f32,
    /// How much it points upwards, as those at the top do.
    lift: f32,
}

impl Bough {
    fn twigs(&self) -> usize {
        14 + (self.length * 230.0) as usize
    }

    /// How far along it a twig is, that twig's length, and the point at any share of that.
    fn twig(&self, index: usize, random: &mut Stream) -> (f32, f32, impl Fn(f32) -> Vec3 + use<>) {
        let along = 0.12.lerp(1.0, index as f32 / (self.twigs() - 1) as f32);
        let root = self.point(along);
        let length = self.length * (0.36 * (0.93 * PI * along.powf(1.1)).sin() + 0.03) * random.between(0.5, 1.1);
        let side = if index.is_multiple_of(2) { 0.8 } else { -0.8 };
        let way = Vec3::Y.cross(self.out) * side + self.out * 0.6;
        (along, length, move |out: f32| root + length * (way * out - Vec3::Y * 0.55 * out * out))
    }
    fn point(&self, along: f32) -> Vec3 {
        // Its tip turns up again.
        let sag = self.droop * (1.25 * along * along.sqrt() - 0.42 * along.powi(4));
        self.root + self.length * (self.out * along + Vec3::Y * (self.lift * along - sag))
    }
}

impl Spruce {
    pub fn sculpt(&self, random: &mut Stream) -> Sculpture {
        let mut model = Sculpture::new(0.035, 0.005).turned(0.0, 0.08);
        let (spread, lean) = (random.between(0.16, 0.2), random.normal(0.012));
        let trunk_at = |y: f32| Vec3::new(lean * y * y, y, 0.0);
        let trunk = [(-0.08, 0.02), (0.012, 0.013), (0.05, 0.01), (0.3, 0.008), (0.65, 0.005), (1.0, 0.001)];
        model.limb(&trunk.map(|(y, radius)| (trunk_at(y), radius)), Paint::wood(1.3));
        // Snow has blown against the bare trunk.
        for _ in 0..(self.bare * 700.0) as usize {
            let (y, turn) = (random.between(0.0, self.bare + 0.1), random.normal(0.5) + 0.6);
            let root = trunk_at(y) + Vec3::new(turn.sin(), 0.0, -turn.cos()) * (0.0102 - 0.007 * y);
            let paint = if random.chance(0.5) { Paint::frost(0.6) } else { Paint::wood(random.between(0.3, 2.6)) };
            model.beam(root, root + Vec3::Y * random.between(0.001, 0.007), random.between(0.0004, 0.001), paint);
        }

        let count = if self.is_fine { 230 } else { 130 };
        for index in 0..count {
            let up = (index as f32 / count as f32).powf(0.92);
            let root = trunk_at((self.bare + 0.03).lerp(0.985, up) + random.normal(0.004));
            let turn = index as f32 * GOLDEN_ANGLE + random.normal(0.4);
            let out = Vec3::new(turn.cos(), 0.0, turn.sin());
            let taper = ((1.0 - up).powf(0.85) + 0.035) * (0.75 + 3.0 * up).min(1.0);
            let mut length = spread * taper * random.between(0.62, 1.15);
            if self.bare > FOREST_BARE {
                length *= 0.68 * random.between((0.3 + 2.0 * up).min(1.0), 1.0);
                if random.between(0.0, 1.0) > 0.2 + 2.4 * up {
                    dead_branch(&mut model, root - Vec3::Y * random.between(0.0, 0.07), out);
                    continue;
                }
            }
            let droop = (0.45 + 0.45 * self.load) * (1.0 - up.powi(4)) * random.between(0.75, 1.25);
            self.add_bough(&mut model, &Bough { root, out, length, droop, lift: 0.5 * up.powi(3) }, random);
        }
        model
    }

    fn add_bough(&self, model: &mut Sculpture, bough: &Bough, random: &mut Stream) {
        let is_laden = random.between(0.0, 1.0) < 0.45 + 0.6 * self.load;
        let (lump_rate, lump_phase) = (random.between(7.0, 14.0), random.around(PI));
        if is_laden {
            let (spruce, bough) = (*self, *bough);
            model.in_autumn(random, move |model, random| spruce.add_upper_shoots(model, &bough, random));
        }
        for index in 0..bough.twigs() {
            let (along, length, twig) = bough.twig(index, random);
            let hanger = twig(random.between(0.0, 0.8));
            let hang = length * (bough.out * 0.15 - Vec3::Y * random.between(0.35, 1.1));
            self.add_needles(model, &[0.0, 0.5, 1.0].map(&twig), bough.out, NEEDLES.in_order(0.6), random);
            // Unladen boughs hang less, and let the sky through.
            let hanging =
                NEEDLES.in_order(1.0).only(if index % 3 == 0 { Presence::Always } else { Presence::InWinter });
            self.add_needles(model, &[hanger, hanger + hang], bough.out, hanging, random);

            let lump = 0.75 + 0.35 * (along * lump_rate + lump_phase).sin() + random.normal(0.1);
            if is_laden && lump > 0.8 - 0.45 * self.load {
                let shelter = (2.4 * along - 0.3).clamp(0.0, 1.0);
                let depth = (0.0022 + 0.03 * bough.length) * (0.45 + 0.7 * self.load) * lump * shelter;
                let heap = |share: f32| -> Joint {
                    let out = share * (0.55 + 0.3 * self.load);
                    let radius = depth * (1.05 - 0.75 * out);
                    (twig(out) + Vec3::Y * 0.9 * radius, radius)
                };
                model.limb_facing(&[0.0, 0.5, 1.0].map(heap), Paint::SNOW, bough.out * 0.35 + Vec3::Y * 0.45);
            }
        }
    }

    /// A bough's upper face, which catches the light and the first flakes, and which the snow will press down.
    fn add_upper_shoots(&self, model: &mut Sculpture, bough: &Bough, random: &mut Stream) {
        let lateness = random.between(0.0, 0.1);
        for index in (0..bough.twigs()).cycle().take(bough.twigs() * if self.is_fine { 2 } else { 1 }) {
            let (along, length, twig) = bough.twig(index, random);
            let (rise, stray) =
                (Vec3::Y * (0.001 + bough.length * random.between(0.0, 0.02)), random.vector(0.22 * length));
            let shoot = [0.0, 0.5, 1.0].map(|out| twig(0.9 * out) + rise * (1.0 - 0.5 * out) + stray * out);
            let order = 0.3 * (1.0 - along) + lateness + random.between(0.0, 0.15);
            self.add_needles(model, &shoot, 0.55 * bough.out + 0.5 * Vec3::Y, NEEDLES.in_order(order), random);
        }
    }

    /// A shoot through some points, which from close by bristles with side shoots.
    fn add_needles(&self, model: &mut Sculpture, points: &[Vec3], out: Vec3, needles: Paint, random: &mut Stream) {
        let rimed = if needles.presence == Presence::Always { needles.only(Presence::Rimed) } else { needles };
        const BRISTLE: f32 = 0.0045;
        let (paint, facing) = (Paint { accent: random.between(0.6, 1.9), ..needles }, 2.0 * out + 0.8 * Vec3::Y);
        let radius = if self.is_fine { 0.001 } else { 0.0024 };
        for &[from, to] in points.array_windows() {
            model.limb_facing(&[(from, radius), (to, 0.7 * radius)], paint, facing);
            for _ in 0..if self.is_fine { 3 } else { 0 } {
                let root = from.lerp(to, random.between(0.0, 1.0));
                let tip = root + (to - from) * 0.2 + random.vector(BRISTLE);
                let paint = if random.chance(0.2) { Paint { snow: 0.16, ..rimed } } else { paint };
                model.limb_facing(&[(root, 0.7 * radius), (tip, 0.3 * radius)], paint, facing);
            }
        }
    }
}

fn dead_branch(model: &mut Sculpture, root: Vec3, out: Vec3) {
    let joint = |(along, drop, radius): (f32, f32, f32)| (root + out * along - Vec3::Y * drop, radius);
    model.limb(&[(0.0, 0.0, 0.0016), (0.03, 0.005, 0.001), (0.055, 0.02, 0.0004)].map(joint), Paint::wood(0.5));
}
