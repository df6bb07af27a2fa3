//! A camellia, plume grass and clipped shrubs.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::GOLDEN_ANGLE;
use super::quilt::add_quilt;
use crate::random::Stream;
use crate::scene::models::parts::distance::ellipsoid;
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture};

const SHRUB: Kind = Kind { name: "shrub", footprint: Footprint::of(1.0, 0.0, 0.8), fineness: 1.5, ..Kind::PLANT };
const CAMELLIA: Kind = Kind { name: "camellia", footprint: Footprint::of(0.7, 0.06, 0.7), ..SHRUB };
const GRASS: Kind = Kind { name: "plume grass", footprint: Footprint::of(0.3, 0.07, 0.3), ..SHRUB };

pub fn camellia() -> Model {
    Model::new(&CAMELLIA, 0, |random, _| sculpt_camellia(random))
}

pub fn plume_grass(variant: u16) -> Model {
    Model::new(&GRASS, variant, |random, _| sculpt_plume_grass(random))
}

pub fn shrub(variant: u16) -> Model {
    Model::new(&SHRUB, variant, |random, _| sculpt_shrub(random))
}

/// An open bush in flower, about 1.4 m high. Each spray of leaves has its own cap.
fn sculpt_camellia(random: &mut Stream) -> Sculpture {
    const SPRAYS: usize = 20;
    let mut model = Sculpture::new(0.1, 0.01).turned(0.0, 0.14);
    model.whiteness = 0.6;
    for index in 0..SPRAYS {
        let (out, turn) = (((index as f32 + 0.2) / SPRAYS as f32).sqrt(), index as f32 * GOLDEN_ANGLE);
        let way = Vec3::new(turn.cos(), 0.0, 0.7 * turn.sin());
        let spray = (0.95 * way * out + Vec3::Y * (1.3 - 1.0 * out * out)) * random.between(0.75, 1.1);
        let stem = [
            (0.08 * way - 0.2 * Vec3::Y, 0.016),
            (spray * Vec3::new(0.35, 0.55, 0.35) + random.vector(0.06), 0.011),
            (spray, 0.006),
        ];
        model.limb(&stem, Paint::wood(0.8));
        let size = random.between(0.13, 0.27);
        for _ in 0..(520.0 * size) as usize {
            let point = random.vector(1.0) * Vec3::new(1.0, 0.5, 1.0) - 0.3 * Vec3::Y;
            let (root, leaf) = (spray + size * point, 0.085 * (point + random.vector(0.6)).normalize_or(Vec3::X));
            let blade = [(root, 0.004), (root + 0.45 * leaf, 0.019), (root + leaf, 0.002)];
            model.limb_facing(&blade, Paint::accent(random.between(0.8, 3.4)), 1.5 * (point + Vec3::Y));
        }
        let lobe = |_| {
            let aside = random.vector(0.85).with_y(0.0);
            let centre = spray + size * (aside + Vec3::Y * (0.3 - 0.3 * aside.length_squared()));
            (centre, Vec3::new(0.5, 0.3, 0.5) * size * random.between(0.5, 1.15))
        };
        let lobes = (0..9).map(lobe).collect();
        add_quilt(&mut model, lobes, 0.04, random);
        for _ in 0..1 + random.below(2) {
            let flower = spray + size * Vec3::new(random.around(0.9), -random.between(0.25, 0.6), -1.45);
            for petal in 0..5 {
                let at = flower + 0.03 * Vec2::from_angle(petal as f32 * TAU / 5.0 + turn).extend(0.0);
                model.ball(at, 0.028, Paint::coat(Vec3::new(0.95, 0.035, 0.06)));
            }
            model.ball(flower + Vec3::NEG_Z * 0.03, 0.012, Paint::coat(Vec3::new(0.95, 0.7, 0.1)));
        }
    }
    model
}

/// A clump of plume grass, bowed by the snow. About 1.6 m high.
fn sculpt_plume_grass(random: &mut Stream) -> Sculpture {
    const PIECES: usize = 12;
    let mut model = Sculpture::new(0.02, 0.0);
    for index in 0..46 {
        let has_plume = index < 9;
        let length = if has_plume { random.between(1.2, 1.9) } else { random.between(0.5, 1.25) };
        let (mut angle, mut at) = (0.08 + random.normal(0.17), random.vector(0.16).with_y(-0.1));
        let bow = (angle + 0.06).signum() * if has_plume { random.between(0.6, 1.3) } else { random.between(0.9, 2.4) };
        let straw = Paint::coat(Vec3::new(0.42, 0.29, 0.14) * random.between(0.4, 1.3));
        for piece in 0..PIECES {
            let along = piece as f32 / PIECES as f32;
            angle += bow * 3.0 * along * along / PIECES as f32;
            let way = Vec3::new(angle.sin(), angle.cos(), 0.0);
            let next = at + way * length / PIECES as f32;
            model.beam(at, next, 0.007 - 0.004 * along, straw);
            for _ in 0..if has_plume && along > 0.72 { 14 } else { 0 } {
                let root = at.lerp(next, random.between(0.0, 1.0));
                let tip = root + 0.1 * way - Vec3::Y * random.between(0.0, 0.08) + random.vector(0.025);
                model.limb_facing(&[(root, 0.0045), (tip, 0.002)], Paint::pale(0.8, 1.5), Vec3::Y);
            }
            if way.y.abs() < 0.6 && random.chance(0.7) {
                let heap = |at: Vec3, radius: f32| (at + Vec3::Y * 0.012, radius);
                model.limb_facing(&[heap(at, 0.007), heap(next, random.between(0.007, 0.016))], Paint::SNOW, Vec3::Y);
            }
            at = next;
        }
    }
    model
}

/// Clipped to two low domes, about a metre in radius.
fn sculpt_shrub(random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.2, 0.02).turned(0.0, 0.14);
    model.whiteness = 0.4;
    let side = random.sign();
    for (x, z, radius) in [(0.0, 0.2, 0.85), (0.85 * side, -0.25, random.between(0.45, 0.62))] {
        let (centre, radii) = (Vec3::new(x, 0.25 * radius, z), Vec3::new(1.0, 0.72, 1.0) * radius);
        model.lump(
            centre - radii,
            centre + radii,
            move |point| ellipsoid(point - centre, 0.88 * radii),
            |_, _| Paint::accent(0.3),
        );
        let mut lobes = vec![(centre + Vec3::Y * 0.48 * radius, Vec3::new(0.78, 0.36, 0.78) * radius)];
        for index in 0..(2600.0 * radius) as usize {
            let way = random.vector(1.0).normalize_or(Vec3::Y);
            let root = centre + way * radii * random.between(0.86, 0.98);
            let tip = root + 0.06 * (way + random.vector(1.0));
            model.limb_facing(
                &[(root, 0.017), (tip, 0.006)],
                Paint::accent(random.between(0.8, 3.2)),
                way + 0.5 * Vec3::Y,
            );
            if index % 22 == 0 && (0.38..0.75).contains(&way.y) {
                lobes.push((root, Vec3::new(1.0, 0.55, 1.0) * random.between(0.1, 0.22)));
            }
        }
        add_quilt(&mut model, lobes, 0.1, random);
    }
    model
}
