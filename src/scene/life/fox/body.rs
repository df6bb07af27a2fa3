//! A fox's bones, seen from the side. In its own metres, from the ground under its middle, with x ahead.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, vec2};

use super::gait::{HALF_TRUNK, Leg, STRIDE};

// Albedos.
const RED: Vec3 = Vec3::new(0.46, 0.16, 0.055);
const RUST: Vec3 = Vec3::new(0.28, 0.11, 0.05);
const CREAM: Vec3 = Vec3::new(0.8, 0.74, 0.66);
const BLACK: Vec3 = Vec3::new(0.03, 0.022, 0.02);
/// The far legs are in the body's shade.
const FAR_SIDE: f32 = 0.55;

/// The height of the joints that its legs hang from.
const SHOULDER_HEIGHT: f32 = 0.275;
const HIP_HEIGHT: f32 = 0.3;
/// A paw clears the snow by this much.
const LIFT: f32 = 0.065;

pub struct Bone {
    pub ends: [CoatedJoint; 2],
    /// The metres over which it melts into the bones before it.
    pub melt: f32,
}

/// A point, the radius there, and the coat's albedo.
pub type CoatedJoint = (Vec2, f32, Vec3);

/// Far to near. `heed` runs from 0 on the move to 1 when it listens, which it began `stood` seconds ago.
/// `ground` gives the snow's surface so many metres ahead.
pub fn bones(walked: f32, heed: f32, stood: f32, ground: impl Fn(f32) -> Vec2) -> Vec<Bone> {
    let turn = TAU * walked / STRIDE;
    // Each end rises twice in a stride, as it passes over a leg, and rides over small bumps.
    let carried = |ahead: f32, height: f32, lag: f32| {
        let under = (ground(ahead - 0.12) + ground(ahead) + ground(ahead + 0.12)) / 3.0;
        under + Vec2::Y * (height + 0.005 * (2.0 * turn - lag).cos())
    };
    let (shoulder, hip) = (carried(HALF_TRUNK, SHOULDER_HEIGHT, 0.75), carried(-HALF_TRUNK, HIP_HEIGHT, 3.9));
    let leg = |leg: Leg, shade: f32| {
        let paw = leg.paw(walked);
        let toes = ground(paw.along - walked) + Vec2::Y * (0.008 + LIFT * (PI * paw.swing).sin());
        let joints = if leg.root > 0.0 { foreleg(shoulder, toes, paw.swing) } else { hind_leg(hip, toes, paw.swing) };
        joints.map(|(point, radius, coat)| (point, radius, coat * shade))
    };

    let mut bones = Vec::new();
    let mut limb = |joints: &[CoatedJoint], melts: &[f32]| {
        bones.extend(joints.array_windows().zip(melts).map(|(&ends, &melt)| Bone { ends, melt }));
    };
    const LEG_MELTS: [f32; 4] = [0.025, 0.006, 0.003, 0.003];
    limb(&leg(Leg::FAR_HIND, FAR_SIDE), &LEG_MELTS);
    limb(&leg(Leg::FAR_FORE, FAR_SIDE), &LEG_MELTS);
    limb(&brush(hip, turn, heed, stood), &[0.01, 0.005, 0.005, 0.02]);
    let waist = (shoulder.lerp(hip, 0.6) + Vec2::Y * 0.024, 0.078, RED);
    let chest = (shoulder + vec2(-0.035, 0.014), 0.096, RED);
    limb(&[(hip + vec2(-0.005, 0.01), 0.076, RED), waist, chest], &[0.02, 0.008]);

    // It carries its head low, and lifts it to listen, with its nose now up and now down.
    let nod = 0.006 * (2.0 * turn - 1.6).cos();
    let skull = shoulder + vec2(0.16, 0.058 + nod).lerp(vec2(0.125, 0.148), heed);
    let gaze = Vec2::from_angle(-0.32 + heed * (0.26 + 0.16 * (0.9 * stood).sin()));
    let on_head = |x: f32, y: f32| skull + gaze.rotate(vec2(x, y));
    limb(&[(on_head(0.0, 0.034), 0.022, BLACK), (on_head(0.02, 0.106), 0.004, BLACK)], &[0.004]);
    limb(&[(shoulder + vec2(0.01, 0.032), 0.078, RED), (skull, 0.055, RED)], &[0.015]);
    let bib = [(shoulder + vec2(0.058, -0.016), 0.024, CREAM.lerp(RED, 0.4)), (on_head(0.0, -0.038), 0.026, CREAM)];
    limb(&[bib[0], bib[1], (on_head(0.1, -0.024), 0.007, CREAM)], &[0.018, 0.008]);
    limb(&[(on_head(0.02, 0.008), 0.034, RED), (on_head(0.115, -0.012), 0.009, RED)], &[0.007]);
    limb(&[(on_head(-0.022, 0.036), 0.03, RED), (on_head(-0.016, 0.11), 0.004, BLACK)], &[0.005]);
    limb(&[(on_head(0.122, -0.012), 0.008, BLACK); 2], &[0.002]);
    limb(&[(on_head(0.04, 0.014), 0.005, BLACK), (on_head(0.05, 0.009), 0.004, BLACK)], &[0.002]);

    limb(&leg(Leg::NEAR_HIND, 1.0), &LEG_MELTS);
    limb(&leg(Leg::NEAR_FORE, 1.0), &LEG_MELTS);
    bones
}

fn foreleg(shoulder: Vec2, toes: Vec2, swing: f32) -> [CoatedJoint; 5] {
    // The shoulder blade slides with the leg, and the wrist folds as the paw is carried forward.
    let shoulder = shoulder + Vec2::X * 0.25 * (toes.x - shoulder.x);
    let fold = Vec2::from_angle(-1.35 * (PI * swing.powf(0.75)).sin().max(0.0));
    let upward = fold.rotate((shoulder - toes).normalize());
    let wrist = toes + 0.06 * upward;
    let elbow = knee(shoulder, wrist, [0.105, 0.125], -1.0);
    let tip = toes + fold.rotate(Vec2::X * 0.02);
    [(shoulder, 0.042, RED), (elbow, 0.025, RED), (wrist, 0.012, BLACK), (toes, 0.012, BLACK), (tip, 0.011, BLACK)]
}

fn hind_leg(hip: Vec2, toes: Vec2, swing: f32) -> [CoatedJoint; 5] {
    let fold = Vec2::from_angle(-0.55 * (PI * swing).sin());
    // The long foot leans back from the line to the hip, which makes the hock.
    let upward = fold.rotate(Vec2::from_angle(0.42).rotate((hip - toes).normalize()));
    let hock = toes + 0.105 * upward;
    let stifle = knee(hip, hock, [0.125, 0.13], 1.0);
    let tip = toes + fold.rotate(Vec2::X * 0.022);
    [
        (hip, 0.058, RED),
        (stifle, 0.031, RED),
        (hock, 0.013, RUST.lerp(BLACK, 0.5)),
        (toes, 0.011, BLACK),
        (tip, 0.011, BLACK),
    ]
}

/// The joint between two bones that reach from `top` to `bottom`. It points ahead if `way` is 1, and back if -1.
fn knee(top: Vec2, bottom: Vec2, [upper, lower]: [f32; 2], way: f32) -> Vec2 {
    let (down, span) = (bottom - top).normalize_and_length();
    let along = (span * span + upper * upper - lower * lower) / (2.0 * span);
    // A leg is never quite straight, where its joint would snap.
    let aside = (upper * upper - along * along).max(0.0).hypot(0.0003).sqrt();
    top + down * along + down.perp() * way * aside
}

/// The tail, from its tip to its root. It follows the hips' swing late, and hangs lower when the fox stands.
fn brush(hip: Vec2, turn: f32, heed: f32, stood: f32) -> [CoatedJoint; 5] {
    const LINK: f32 = 0.098;
    let mut point = hip + vec2(-0.055, 0.04);
    let parts = [
        (0.027, RED, 0.62),
        (0.05, RED.lerp(RUST, 0.5), 0.52),
        (0.062, RUST, 0.3),
        (0.05, RUST, 0.12),
        (0.018, CREAM, 0.0),
    ];
    let mut link = 0.0;
    let mut joints = parts.map(|(radius, coat, droop): (f32, Vec3, f32)| {
        let joint = (point, radius, coat);
        let swinging =
            (0.07 * (turn - 0.8 * link).sin()).lerp(0.16 + 0.05 * link * (1.3 * stood - 0.7 * link).sin(), heed);
        point -= LINK * Vec2::from_angle(droop + swinging);
        link += 1.0;
        joint
    });
    joints.reverse();
    joints
}
