//! A trained pine: a crooked trunk, and flat pads of needles under quilts of snow.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::GOLDEN_ANGLE;
use super::quilt::add_quilt;
use crate::random::Stream;
use crate::scene::models::Presence;
use crate::scene::models::parts::distance::mottle;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Kind, Model, Motion, Paint, Sculpture};
use crate::scene::noise::Noise;

const KIND: Kind = Kind {
    name: "pine",
    radius: 4.0,
    height: HEIGHT,
    footprint: Footprint::of(0.62, 0.26, 0.45),
    motion: Motion::Sways,
    fineness: 1.3,
    ..Kind::PLANT
};

pub const HEIGHT: f32 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Habit {
    Upright,
    /// A cone of ropes holds its boughs up against the snow.
    Roped,
    /// It leans far to the right, to frame a picture.
    Leaning,
}

pub fn model(habit: Habit, variant: u16) -> Model {
    Model::new(&KIND, 3 * variant + habit as u16, move |random, _| pine(habit, random))
}

fn pine(habit: Habit, random: &mut Stream) -> Sculpture {
    let is_framing = habit == Habit::Leaning;
    let mut model = Sculpture::new(0.16, 0.012).turned(0.0, 0.13);
    model.whiteness = 0.75;
    let noise = Noise::new(random);
    // The trunk leans out, and has been bent back three times.
    let (lean, mut at) =
        (if is_framing { random.between(0.17, 0.28) } else { random.between(0.0, 0.15) }, Vec3::NEG_Y * 0.4);
    let mut knees = vec![at];
    for (rise, slant) in [(0.8, 0.1), (1.7, 0.42), (1.4, -0.42), (1.4, 0.62), (1.2, -0.55), (1.3, 0.45)] {
        at += rise * random.between(0.9, 1.1) * Vec3::new(lean + slant * random.between(0.6, 1.25), 1.0, 0.0);
        knees.push(at);
    }
    let girth = if is_framing { 0.27 } else { 0.3 };
    let trunk = crooked(&knees, |up| girth.lerp(0.045, up.powf(1.15)) + 0.26 * (-13.0 * up).exp(), noise);
    add_bough(&mut model, &trunk, noise);

    let (count, lowest, fullness) = if is_framing { (7, 4.25, 1.0) } else { (7, 2.2, 1.55) };
    let longest = 2 * random.below(2);
    for index in 0..count {
        let share = index as f32 / (count - 1) as f32;
        let height = lowest.lerp(at.y - 0.75, share) + random.around(0.1);
        let &(root, thick) = trunk.iter().find(|joint| joint.0.y > height).unwrap_or(&trunk[0]);
        let side = if index % 2 == 0 { 1.0 } else { -1.0 };
        // One bough reaches far out over the water.
        let reach = if is_framing && index == longest { random.between(1.25, 1.45) } else { random.between(0.62, 0.9) };
        let (length, depth) = (2.9.lerp(1.2, share) * reach, random.around(0.3));
        let (steps, droop) = (2 + (length / 0.9) as usize, random.between(0.08, 0.26) * (1.0 - share));
        let mut elbows = vec![root];
        for step in 0..steps {
            let zigzag = if step % 2 == 0 { -1.0 } else { 1.0 } * random.between(0.2, 0.55);
            elbows.push(elbows[step] + length / steps as f32 * Vec3::new(side, zigzag - droop, depth));
        }
        add_bough(&mut model, &crooked(&elbows, |along| (0.58 * thick).lerp(0.022, along.powf(0.8)), noise), noise);
        for (step, &elbow) in elbows.iter().enumerate().skip(1).rev().step_by(2) {
            let is_tip = step == steps;
            let offset =
                Vec3::new(0.15 * side, if is_tip { 0.2 } else { 0.42 }, if is_tip { 0.0 } else { random.sign() * 0.6 });
            let radius = fullness
                * 0.95.lerp(0.72, share)
                * if is_tip { random.between(0.9, 1.2) } else { random.between(0.6, 0.85) };
            add_cloud(&mut model, elbow, offset, radius, random);
        }
    }
    add_cloud(&mut model, at, Vec3::Y * 0.22, fullness, random);
    if habit == Habit::Roped {
        let (top, straw) = (Vec3::new(0.6 * at.x, 11.0, 0.4), Paint::coat(Vec3::new(0.75, 0.55, 0.28)));
        model.beam(top.with_y(0.0), top + Vec3::Y * 0.5, 0.06, Paint::wood(1.5));
        model.limb(&[(top, 0.15), (top + Vec3::Y * 0.55, 0.08)], straw);
        for rope in 0..26 {
            let end = 3.5 * Vec2::from_angle(rope as f32 * TAU / 26.0 + 0.05);
            model.beam(top, Vec3::new(top.x + end.x, 2.1, end.y), 0.016, straw);
        }
        model.glow(Vec3::new(top.x, 1.5, -4.5), 1.6, 11.0);
    }
    model
}

/// Joints along a zigzag whose corners are cut twice. `radius` is given the share of the way.
fn crooked(corners: &[Vec3], radius: impl Fn(f32) -> f32, noise: Noise) -> Vec<Joint> {
    let cut = |points: &[Vec3], share: f32| {
        let inner = points.array_windows().flat_map(|&[from, to]| [from.lerp(to, share), to.lerp(from, share)]);
        points[..1].iter().copied().chain(inner).chain(points.last().copied()).collect::<Vec<_>>()
    };
    let points = cut(&cut(corners, 0.2), 0.27);
    let joint = |(index, &point): (usize, &Vec3)| {
        let radius = radius(index as f32 / (points.len() - 1) as f32);
        (
            point + 0.3 * radius * noise.at(2.3 * point.xy()) * Vec3::ONE,
            radius * (1.0 + 0.14 * noise.at(3.1 * point.yx())),
        )
    };
    points.iter().enumerate().map(joint).collect()
}

/// One broad pad, with lesser ones that step down from it to either side.
fn add_cloud(model: &mut Sculpture, root: Vec3, offset: Vec3, radius: f32, random: &mut Stream) {
    add_pad(model, root, offset + Vec3::Y * 0.1 * radius, 0.62 * radius, random);
    for side in [-1.0, 1.0] {
        let step = Vec3::new(side * random.between(0.42, 0.72), -random.between(0.0, 0.17), random.between(-0.55, 0.1));
        add_pad(model, root, offset + step * radius, radius * random.between(0.32, 0.5), random);
    }
}

/// Furrowed bark, with snow along whatever is not upright.
fn add_bough(model: &mut Sculpture, joints: &[Joint], noise: Noise) {
    for &[(from, first), (to, last)] in joints.array_windows() {
        let round = move |point: Vec3, lift: f32, share: f32| {
            let raised = from + Vec3::Y * lift * first;
            let along = ((point - raised).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            let radius = first.lerp(last, along);
            point.distance(from.lerp(to, along) + Vec3::Y * lift * radius) - share * radius
        };
        let plates = move |point: Vec3| {
            let at = Vec2::new(point.x - 0.25 * point.y + 0.5 * point.z, 0.36 * point.y) * 9.0;
            (3.0 * (noise.at(at) + 0.3 * noise.at(2.7 * at)).abs()).min(1.0)
        };
        let bark = move |point: Vec3| round(point, 0.0, 1.0) + 0.022 * (0.7 - plates(point)) * (first / 0.2).min(1.0);
        let snow =
            move |point: Vec3| round(point, 0.62 + 0.04 / first.max(0.07), 0.66 + 0.2 * mottle(noise, 4.0 * point));
        let paint = move |point: Vec3, normal: Vec3| {
            // The wind has plastered one side.
            let is_plastered =
                plates(point) * (0.8 * normal.y - 0.7 * normal.x) + 0.4 * mottle(noise, 3.5 * point) > 0.56;
            let tone = 0.12 + plates(point) * (0.8 + 0.6 * mottle(noise, 5.0 * point));
            Paint::coat(Vec3::new(0.15, 0.115, 0.1) * tone).under_snow_if(snow(point) < bark(point) || is_plastered)
        };
        let spare = 2.2 * first;
        model.lump(from.min(to) - spare, from.max(to) + spare, move |point| 0.7 * bark(point).min(snow(point)), paint);
    }
}

/// A flat pad of needles under a quilt, on twigs that fan out from `root`.
fn add_pad(model: &mut Sculpture, root: Vec3, offset: Vec3, radius: f32, random: &mut Stream) {
    let (centre, count, tilt) = (root + offset, 5 + (radius * radius * 52.0).min(34.0) as usize, random.around(0.09));
    let fork = root.lerp(centre, 0.7) - Vec3::Y * 0.14 + random.vector(0.04);
    model.limb(&[(root, 0.026), (root.midpoint(fork) + random.vector(0.06), 0.021), (fork, 0.016)], Paint::wood(0.7));
    let mut lobes = Vec::new();
    for index in 0..count {
        let out = ((index as f32 + 0.3) / count as f32).sqrt();
        let spot = Vec2::from_angle(index as f32 * GOLDEN_ANGLE + random.around(0.5)) * out * Vec2::new(1.0, 0.7);
        let y = 0.2 * (1.0 - out * out) + tilt * spot.x + random.around(0.045);
        let lobe = centre + radius * random.between(0.9, 1.15) * Vec3::new(spot.x, y, spot.y);
        let size = random.between(0.11, 0.2) * (1.3 - 0.55 * out) * (radius / 0.55).max(0.8).sqrt();
        lobes.push((lobe, Vec3::new(1.1, random.between(0.5, 0.68), 1.0) * size));
        let elbow = fork.lerp(lobe, 0.6) - Vec3::Y * 0.07 + random.vector(0.035);
        model.limb(&[(fork, 0.012), (elbow, 0.009), (lobe - Vec3::Y * 0.06, 0.006)], Paint::wood(0.6));
        for _ in 0..7 {
            let way = (Vec2::from_angle(random.around(PI)) + 0.7 * spot).normalize_or(Vec2::X);
            let way = Vec3::new(way.x, 0.0, way.y);
            let tuft = lobe + way * size * random.between(0.45, 1.2) - Vec3::Y * random.between(0.03, 0.1);
            let green = random.between(0.9, 2.6);
            for _ in 0..22 {
                let needle = (0.8 * way + random.vector(1.0) + 0.1 * Vec3::Y).normalize() * random.between(0.08, 0.14);
                let paint = Paint {
                    accent: green,
                    ..Paint::pale(if random.chance(0.08) { 0.4 } else { 0.0 }, 0.0).only(Presence::Rimed)
                };
                model.limb_facing(&[(tuft, 0.0042), (tuft + needle, 0.002)], paint, way + 0.8 * Vec3::Y);
            }
        }
    }
    add_quilt(model, lobes, 0.065, random);
}
