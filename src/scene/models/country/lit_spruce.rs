//! A spruce that is wound with lights and has a star on top. It is one unit high.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::spruce::{self, Spruce};
use crate::random::Stream;
use crate::scene::models::{Footprint, Kind, Model, Motion, Paint, Sculpture};

/// It stands still, or its bulbs would smear.
const KIND: Kind = Kind {
    name: "lit spruce",
    footprint: Footprint::of(0.15, 0.012, 1.5),
    motion: Motion::Still,
    has_fittings: true,
    fineness: 1.4,
    ..spruce::KIND
};

/// How the string is wound: its turns, and the spacing and the radius of its bulbs.
struct Winding {
    turns: f32,
    spacing: f32,
    radius: f32,
}

/// `size` is its height on the screen. A small one has fewer and larger bulbs.
pub fn model(size: f32) -> Model {
    let (variant, winding) = match size {
        0.5.. => (0, Winding { turns: 17.0, spacing: 0.026, radius: 0.0021 }),
        0.28.. => (1, Winding { turns: 15.0, spacing: 0.028, radius: 0.0036 }),
        _ => (2, Winding { turns: 9.0, spacing: 0.04, radius: 0.0048 }),
    };
    Model::new(&KIND, variant, move |random, _| wind(&winding, random))
}

/// The string follows the tips of the boughs.
fn wind(&Winding { turns, spacing, radius }: &Winding, random: &mut Stream) -> Sculpture {
    let mut model = Spruce { load: 0.7, bare: 0.095, is_fine: true }.sculpt(random);
    model.unpose();
    let twigs: Vec<Vec3> = model.strokes.iter().step_by(9).map(|stroke| stroke.ends[1].0).collect();
    let mut up: f32 = 0.0;
    while up < 1.0 {
        let turn = TAU * turns * up;
        let (way, y) =
            (Vec2::from_angle(turn), 0.08.lerp(0.96, up) + 0.012 * (3.3 * turn).sin() + random.normal(0.012));
        let girth = 0.17 * (1.0 - up).powf(0.85) + 0.012;
        let is_by = |twig: &&Vec3| (twig.y - y).abs() < 0.014 && twig.xz().perp_dot(way).abs() < 0.016;
        let out = twigs.iter().filter(is_by).map(|twig| twig.xz().dot(way)).fold(0.45 * girth, f32::max);
        let spot = way * out * random.between(0.8, 1.0) * (1.0 - 0.25 * up * up);
        let mut centre = Vec3::new(spot.x, y, spot.y) + random.vector(0.005);
        // Those on the near side lie on top of whatever bough would hide them.
        if way.y < 0.2 {
            let hiding = twigs.iter().filter(|twig| twig.xy().distance_squared(centre.xy()) < 0.007 * 0.007);
            centre.z = hiding.map(|twig| twig.z).fold(centre.z, f32::min) - 0.011;
        }
        let glow = 1.5 * random.between(0.6, 1.3);
        model.bulb(centre, radius * random.between(0.75, 1.15), glow, 0.06);
        up += spacing / girth.max(0.03) / (TAU * turns);
    }
    // A small star.
    let star = Vec3::new(twigs.iter().max_by(|a, b| a.y.total_cmp(&b.y)).map_or(0.0, |top| top.x), 1.006, -0.02);
    for ray in 0..5 {
        let tip = star + Vec2::from_angle(PI / 2.0 + ray as f32 * TAU / 5.0).extend(0.0) * 0.016;
        model.limb(&[(star, 0.0055), (tip, 0.0006)], Paint::bulb(0.25));
    }
    model.bulb(star, radius, 1.5, 0.09);
    for lamp in 0..5 {
        let way = Vec2::from_angle((lamp as f32 + 0.25) * TAU / 5.0) * 0.21;
        model.note_lamp(Vec3::new(way.x, 0.15, way.y), 0.04, 0.45);
    }
    model
}
