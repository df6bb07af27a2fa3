//! Boulders and stone lanterns.

use std::f32::consts::FRAC_PI_3;

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::GOLDEN_ANGLE;
use super::joinery::paper;
use crate::random::Stream;
use crate::scene::models::parts::distance::{ellipsoid, melted, mottle};
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture};
use crate::scene::noise::Noise;

/// A garden keeps its stones when it has no buildings.
const BOULDER: Kind = Kind { name: "boulder", footprint: Footprint::of(1.0, 0.1, 0.45), fineness: 1.4, ..Kind::PLANT };
const LANTERN: Kind = Kind {
    name: "stone lantern",
    radius: 1.0,
    footprint: Footprint::of(0.45, 0.09, 0.5),
    fineness: 1.5,
    ..Kind::BUILT
};

/// About a metre in radius, cut by planes, under a cushion. Every third variant stands up.
pub fn boulder(variant: u16) -> Model {
    Model::new(&BOULDER, variant, move |random, _| sculpt_boulder(variant % 3 == 2, random))
}

/// A tall one stands on a pillar. A low one has legs and a broad hat.
pub fn lantern(is_low: bool) -> Model {
    Model::new(&LANTERN, is_low.into(), move |random, view| sculpt_lantern(is_low, random, view.pitch))
}

fn stone(noise: Noise, point: Vec3, shade: f32) -> Paint {
    let lichen = (2.0 * mottle(noise, 3.0 * point + 9.0)).clamp(0.0, 1.0);
    let colour = Vec3::new(1.0, 0.98, 0.96).lerp(Vec3::new(0.62, 0.74, 0.5), lichen);
    Paint::coat(colour * shade * (1.0 + 0.6 * mottle(noise, 11.0 * point)).max(0.3))
}

fn sculpt_boulder(is_upright: bool, random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.3, 0.02).turned(0.0, 0.15);
    model.whiteness = 0.3;
    model.then(Affine3A::from_translation(Vec3::Y * 0.26) * Affine3A::from_rotation_z(random.around(0.1)));
    let radii = if is_upright { Vec3::new(0.78, 0.95, 0.65) } else { Vec3::new(1.0, random.between(0.55, 0.75), 0.75) };
    let cuts: [(Vec3, f32); 13] = std::array::from_fn(|index| {
        let way = Vec2::from_angle(index as f32 * GOLDEN_ANGLE + random.around(0.5));
        (Vec3::new(way.x, random.between(0.0, 1.3), way.y).normalize(), random.between(0.6, 0.95))
    });
    let (noise, line) = (Noise::new(random), random.between(0.3, 0.46) * radii.y);
    let hewn = move |point: Vec3| {
        // It is broadest where it meets the ground.
        let within = point.with_y(point.y.max(0.4 * point.y)) / radii;
        let cut = cuts.iter().fold((within.length() - 1.15).max(within.y - 0.85), |all, &(way, far)| {
            -melted(-all, far - within.dot(way), 0.05)
        });
        cut * radii.min_element()
    };
    let rock =
        move |point: Vec3| hewn(point) + 0.07 * mottle(noise, 2.0 * point).abs() + 0.02 * mottle(noise, 7.0 * point);
    let snow = move |point: Vec3| {
        let hem = line + 0.24 * noise.at(1.2 * point.xz() + 4.0) + 0.06 * noise.at(4.0 * point.xz());
        let cushion = hewn(point - Vec3::Y * 0.16).lerp(ellipsoid(point - Vec3::Y * 0.06, 0.85 * radii), 0.3) - 0.02;
        -melted(-cushion, point.y - hem, 0.14)
    };
    let paint = move |point: Vec3, _| {
        let grey = stone(noise, point, 0.06 + 0.15 * (1.0 + point.y / 0.25).clamp(0.0, 1.0));
        if snow(point) < rock(point) { moss(noise, point).under_snow_if(true) } else { grey }
    };
    model.lump(
        (-1.25 * radii).with_y(-0.7),
        1.2 * radii + 0.2,
        move |point| 0.75 * rock(point).min(snow(point)),
        paint,
    );
    model
}

fn sculpt_lantern(is_low: bool, random: &mut Stream, pitch: f32) -> Sculpture {
    let mut model = Sculpture::new(0.16, 0.01).turned(random.between(0.12, 0.3), pitch);
    model.whiteness = 0.5;
    let noise = Noise::new(random);
    let (sill, chamber, brim) =
        if is_low { (0.6, Vec2::new(0.24, 0.33), 0.66) } else { (1.25, Vec2::new(0.22, 0.38), 0.48) };
    let (eaves, heap) = (sill + chamber.y, random.between(0.2, 0.26));
    let hexagon = |spot: Vec2| spot.y.abs().max(0.866 * spot.x.abs() + 0.5 * spot.y.abs());
    let slab = |out: f32, y: f32, low: f32, high: f32| {
        let past = Vec2::new(out, (low - y).max(y - high)) + 0.015;
        past.max(Vec2::ZERO).length() + past.max_element().min(0.0) - 0.015
    };
    // The hat rises to its middle, and curls up at its six corners.
    let roof =
        move |spot: Vec2| 0.2 * (1.0 - spot.length() / brim).max(0.0) + 0.035 * (spot.length() / brim).powi(7).min(3.0);
    let carved = move |point: Vec3| {
        let (y, six, round) = (point.y, hexagon(point.xz()), point.xz().length());
        let tray = slab(six - chamber.x - 0.11 + 1.1 * (sill - 0.08 - y).max(0.0), y, sill - 0.2, sill);
        let hat = slab(six - brim, y - roof(point.xz()), eaves, eaves + 0.075).min(slab(
            six - 0.8 * brim,
            y,
            eaves,
            eaves + 0.1,
        ));
        let jewel = point.distance(Vec3::Y * (eaves + heap + 0.25)) - 0.09;
        let hat = hat.min(melted(jewel, slab(round - 0.02, y, eaves, eaves + heap + 0.39), 0.07));
        let stand = if is_low {
            // Its legs are what four arches leave of a dome.
            let dome = ellipsoid(point.with_y(y.max(0.0)), Vec3::new(0.5, sill - 0.08, 0.5));
            let arch = |aside: f32| (Vec2::new(aside / 0.27, y.max(0.0) / (sill - 0.27)).length() - 1.0) * 0.27;
            -melted(melted(-dome, arch(point.x), 0.04), arch(point.z), 0.04)
        } else {
            let pillar = slab(round - 0.14 - 0.022 * (-((y - 0.62) / 0.035).powi(2)).exp(), y, 0.0, sill - 0.1);
            pillar.min(slab(six - 0.3 + 1.2 * (y - 0.14).max(0.0), y, -0.4, 0.27))
        };
        0.6 * tray.min(hat).min(stand) + 0.003 * mottle(noise, 14.0 * point)
    };
    let paint = move |point: Vec3, normal: Vec3| {
        stone(noise, point, 0.23).under_snow_if(normal.y + 0.3 * mottle(noise, 8.0 * point) > 0.55)
    };
    let reach = Vec3::new(1.2 * brim, 0.0, 1.2 * brim);
    model.lump((-reach).with_y(-0.4), reach.with_y(eaves + 0.7), carved, paint);
    let cap = move |point: Vec3| {
        let (above, out) = (point.y - eaves - 0.06, hexagon(point.xz()).lerp(point.xz().length() * 0.93, 0.5) / brim);
        let top = 0.1 + heap * (1.0 - out.powf(1.5)) + 0.06 + 0.02 * noise.at(4.0 * point.xz());
        let quilt = -melted(melted(top - above, brim * (1.06 - out), 0.14), above - roof(point.xz()), 0.03);
        0.7 * quilt
    };
    model.lump((-reach).with_y(eaves), reach.with_y(eaves + heap + 0.5), cap, |_, _| Paint::SNOW);
    for side in 0..6 {
        model.part(Vec3::Y * (sill + chamber.y / 2.0), side as f32 * FRAC_PI_3, |model| {
            let (centre, half) = (Vec3::NEG_Z * chamber.x, Vec2::new(0.58 * chamber.x, chamber.y / 2.0));
            model.panel(centre, half, Paint::coat(Vec3::splat(0.13)));
            let pane = half * Vec2::new(0.33, 0.36);
            for corner in [Vec2::NEG_ONE, Vec2::ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
                model.panel(centre + (corner * pane).extend(-0.005), pane - 0.004, paper(0.95 - 0.25 * corner.y));
            }
        });
    }
    let flame = Vec3::Y * (sill + 0.5 * chamber.y);
    model.glow(flame + Vec3::NEG_Z * (chamber.x + 0.14), 5.0, 0.75);
    model.glow(flame + Vec3::new(0.0, 0.3, -brim - 0.55), 1.0, 1.7);
    model.note_lamp(flame + Vec3::new(0.0, 0.25, -0.7), if is_low { 2.9 } else { 4.2 }, 3.0);
    model
}

/// A cushion of it lies where the snow will.
fn moss(noise: Noise, point: Vec3) -> Paint {
    let patch = mottle(noise, 3.0 * point) + 0.5 * mottle(noise, 11.0 * point);
    Paint::coat(Vec3::new(0.1, 0.13, 0.035) * (1.0 + 0.7 * patch).max(0.3)).in_order((0.15 + 0.3 * patch).max(0.0))
}
