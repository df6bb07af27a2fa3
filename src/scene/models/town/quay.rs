//! A canal's wall, and a bridge of stone arches. The water is at height 0.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2, vec3};

use super::facade::masonry;
use super::palette::IRON;
use super::street::add_lantern;
use super::{BUILDING, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{bays, block, pillow, rect};
use crate::scene::models::{Kind, Model, Paint, Sculpture, Stance};

const WALL: Kind = Kind { name: "quay", stance: Stance::Free, is_round: false, ..BUILDING };
const BRIDGE: Kind = Kind { name: "stone bridge", radius: 8.0, ..WALL };

/// Of the street above the water, and from the wall's face to where the ground must have risen to it.
pub const HEIGHT: f32 = 1.5;
pub const DEPTH: f32 = 3.0;
pub const BRIDGE_LENGTH: f32 = 24.0;
const BRIDGE_WIDTH: f32 = 3.6;
const ARCHES: u32 = 3;
const QUAY_STONE: Vec3 = vec3(0.3, 0.25, 0.22);

/// Its face runs along x, with its middle on the origin.
pub fn wall(variant: u16, length: f32) -> Model {
    solid(&WALL, variant, move |model, random| {
        let half = length / 2.0;
        rect(model, vec2(-half, -0.4), vec2(half, HEIGHT), 0.0, Paint::coat(0.25 * QUAY_STONE));
        masonry(model, length, 0.25, HEIGHT, QUAY_STONE, |_| true, random);
        pillow(model, vec3(0.0, HEIGHT - 0.1, DEPTH / 2.0 - 0.15), vec2(half + 0.3, DEPTH / 2.0), 0.24, random);
        for x in bays(length, 2.0) {
            model.beam(vec3(x, HEIGHT, 0.3), vec3(x, HEIGHT + 1.0, 0.3), 0.045, IRON);
            model.ball(vec3(x, HEIGHT + 1.08, 0.3), 0.08, Paint::SNOW);
        }
        for y in [0.5, 0.9] {
            model.beam(vec3(-half, HEIGHT + y, 0.3), vec3(half, HEIGHT + y, 0.3), 0.025, IRON);
        }
        model.note_wire([-half, half].map(|x| vec3(x, HEIGHT + 0.9, 0.2)), 0.0, Vec3::NEG_Z);
        model.glow(vec3(random.around(half), 2.5, -3.0), 0.9, 9.0);
    })
}

/// It runs along x, with its middle on the origin.
pub fn bridge() -> Model {
    solid(&BRIDGE, 0, |model, random| {
        let hump = random.between(1.0, 1.7);
        let deck = move |x: f32| HEIGHT + 0.2 + hump * (1.0 - (2.0 * x / BRIDGE_LENGTH).powi(2));
        for yaw in [0.0, PI] {
            model.part(Vec3::ZERO, yaw, |model| {
                model.part(Vec3::NEG_Z * BRIDGE_WIDTH / 2.0, 0.0, |model| add_side(model, deck, random));
            });
        }
    })
}

/// One face of the bridge, with its parapet and lamps, and its half of the vaults and of the road.
fn add_side(model: &mut Sculpture, deck: impl Fn(f32) -> f32 + Copy, random: &mut Stream) {
    const PIECES: u32 = 96;
    const PARAPET: f32 = 0.75;
    let span = BRIDGE_LENGTH / ARCHES as f32;
    // The underside, which is in the water at the piers.
    let soffit = move |x: f32| {
        let middle = (x / span).round() * span;
        let room = 1.0 - ((x - middle) / (0.41 * span)).powi(2);
        if room > 0.0 { (deck(middle) - 0.55) * room.sqrt() } else { -0.4 }
    };
    let xs: Vec<f32> = (0..=PIECES).map(|piece| BRIDGE_LENGTH * (piece as f32 / PIECES as f32 - 0.5)).collect();
    for &[from, to] in xs.array_windows() {
        let [under, over] = [[from, to].map(|x| vec3(x, soffit(x), 0.0)), [from, to].map(|x| vec3(x, deck(x), 0.0))];
        let (top, inward) = (over.map(|at| at + Vec3::Y * PARAPET), Vec3::Z * BRIDGE_WIDTH / 2.0);
        model.face(&[under[0], under[1], top[1], top[0]], Paint::coat(0.6 * QUAY_STONE));
        model.face(&[under[0], under[1], under[1] + inward, under[0] + inward], Paint::coat(0.35 * QUAY_STONE));
        model
            .face(&[over[0], over[1], over[1] + inward, over[0] + inward], Paint::coat(QUAY_STONE).under_snow_if(true));
        let ring = under.map(|at| at.with_z(-0.05));
        let keyed = Paint::coat(QUAY_STONE * random.between(1.1, 1.8));
        model.face(&[ring[0], ring[1], ring[1] + Vec3::Y * 0.4, ring[0] + Vec3::Y * 0.4], keyed);
        model.limb_facing(&top.map(|at| (at + vec3(0.0, 0.08, 0.1), 0.2)), Paint::SNOW, Vec3::Y);
    }
    let is_wall = |at: Vec2| at.y > soffit(at.x) + 0.1 && at.y < deck(at.x) + PARAPET - 0.35;
    masonry(model, BRIDGE_LENGTH, 0.2, deck(0.0) + PARAPET, 1.3 * QUAY_STONE, is_wall, random);
    for x in [-span / 2.0, span / 2.0] {
        let foot = vec3(x, deck(x) + PARAPET, 0.0);
        block(model, foot.with_y(foot.y / 2.0), vec3(0.4, foot.y / 2.0 + 0.2, 0.35), Paint::coat(1.2 * QUAY_STONE));
        pillow(model, foot + Vec3::Y * 0.2, vec2(0.45, 0.4), 0.22, random);
        if model.shows(Vec3::NEG_Z) {
            model.beam(foot, foot + Vec3::Y * 1.9, 0.05, IRON);
            add_lantern(model, foot + Vec3::Y * 2.2, 1.0);
            model.note_lamp(foot + Vec3::Y * 2.2, 16.0, 3.6);
            model.glow(foot + vec3(0.0, 0.0, -2.2), 2.2, 7.0);
        }
    }
    for &ends in [-0.5, -0.17, 0.17, 0.5].map(|along| along * BRIDGE_LENGTH).array_windows::<2>() {
        model.note_wire(ends.map(|x| vec3(x, deck(x) + PARAPET - 0.1, -0.2)), 0.0, Vec3::NEG_Z);
    }
}
