//! Doors, shop windows, awnings and signs.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, Vec2, Vec3, vec2, vec3};

use super::facade::{Finish, window};
use super::palette::{GOLD, IRON, JOINERY, ROOM, STONE, STUCCO};
use super::street::add_lantern;
use crate::random::Stream;
use crate::scene::models::parts::shapes::{Arch, arch, bays, disc, pillow, plank, rect};
use crate::scene::models::{Paint, Sculpture};

const WARES: [Vec3; 5] =
    [vec3(0.6, 0.05, 0.03), vec3(0.9, 0.6, 0.2), vec3(0.06, 0.3, 0.14), vec3(0.3, 0.12, 0.04), vec3(0.9, 0.9, 0.9)];

pub struct Frontage {
    pub width: f32,
    pub has_shop: bool,
    /// Whether it is near enough to have lamps and a sign.
    pub is_near: bool,
}

/// The ground floor of a house on the street: its door, and shop windows or plain ones.
pub(super) fn add_shop_front(
    model: &mut Sculpture,
    Frontage { width, has_shop, is_near }: Frontage,
    finish: &Finish,
    random: &mut Stream,
) {
    let places: Vec<f32> = bays(width - 0.3, 2.15).collect();
    let (door, half) = (random.below(places.len()), 0.5 * (width - 0.3) / places.len() as f32 - 0.22);
    let (is_arched, joinery) = (random.chance(0.55), Paint::coat(finish.joinery));
    let awning = (has_shop && !is_arched && random.chance(0.55)).then_some(JOINERY[random.below(2)] * 2.0);
    if has_shop && !is_arched {
        rect(model, vec2(0.15 - width / 2.0, 0.0), vec2(width / 2.0 - 0.15, 3.05), -0.04, joinery);
        let mut x = -0.25 * width;
        while x < 0.25 * width {
            let letter = random.between(0.08, 0.2);
            rect(model, vec2(x, 2.72), vec2(x + letter, 2.92), -0.06, Paint::lit(GOLD, 0.3));
            x += letter + if random.chance(0.15) { 0.25 } else { 0.07 };
        }
    }
    for (bay, &x) in places.iter().enumerate() {
        if bay == door {
            arch(
                model,
                Arch { foot: vec3(x, 0.0, -0.05), half_width: 0.72, spring: 1.95, crown: 0.7 },
                Paint::coat(STONE),
            );
            arch(
                model,
                Arch { foot: vec3(x, 0.0, -0.07), half_width: 0.55, spring: 1.95, crown: 0.55 },
                Paint::coat(0.7 * finish.joinery),
            );
            arch(
                model,
                Arch { foot: vec3(x, 2.02, -0.09), half_width: 0.44, spring: 2.03, crown: 0.4 },
                Paint::accent(0.35),
            );
            for side in [-0.2, 0.2] {
                let pane = if has_shop { Paint::accent(0.3) } else { joinery };
                model.panel(vec3(x + side, 1.4, -0.09), vec2(0.16, 0.4), pane);
            }
            if is_near && (!has_shop || random.chance(0.35)) {
                let flame = vec3(x + 0.95, 2.65, -0.6);
                model.beam(flame + Vec3::Y * 0.42, flame + vec3(0.0, 0.42, 0.6), 0.025, IRON);
                add_lantern(model, flame, 0.6);
                model.glow(flame, 2.5, 3.5);
            }
        } else if has_shop {
            let crown = if is_arched { 0.7 * half } else { 0.0 };
            let spring = if is_arched { 2.75 - crown } else { 2.5 };
            if is_arched {
                arch(
                    model,
                    Arch { foot: vec3(x, 0.5, -0.05), half_width: half + 0.17, spring, crown: crown + 0.17 },
                    Paint::coat(0.9 * STONE),
                );
            }
            add_display(model, x, half, spring, crown, finish.joinery, random);
            if let Some(cloth) = awning {
                model.part(vec3(x, 2.72, -0.1), 0.0, |model| add_awning(model, half + 0.15, 0.9, cloth, random));
            }
        } else {
            window(model, vec2(x, 1.75), vec2(0.48, 0.68), &Finish { lit: 0.8, ..*finish }, random);
        }
    }
    if is_near {
        model.note_lamp(vec3(0.0, 1.9, -2.6), if has_shop { 7.0 } else { 2.0 }, 4.2);
        if has_shop {
            let x = width / 2.0 - random.between(0.3, 0.6);
            model.part(vec3(x, 4.3, -0.25), FRAC_PI_2, |model| add_sign(model, random));
        }
    }
}

/// A shop window: bright behind, with wares on shelves and lamps over them.
fn add_display(model: &mut Sculpture, x: f32, half: f32, spring: f32, crown: f32, joinery: Vec3, random: &mut Stream) {
    let (glow, bar) = (random.between(0.25, 0.55), Paint::coat(0.5 * joinery));
    arch(model, Arch { foot: vec3(x, 0.66, -0.06), half_width: half + 0.05, spring, crown: crown + 0.05 }, bar);
    arch(
        model,
        Arch { foot: vec3(x, 0.7, -0.07), half_width: half, spring, crown },
        Paint::lit(0.7 * ROOM, 1.5 * glow),
    );
    // The room is brightest round its lamp.
    let lamp = vec3(x + random.around(0.2 * half), 2.2, -0.07);
    for ring in 1..8 {
        let (share, z) = (1.0 - ring as f32 / 8.5, -0.07 - 0.001 * ring as f32);
        let shrunk = |y: f32| lamp.y + share * (y - lamp.y);
        let paint =
            Paint::lit((0.7 * ROOM).lerp(vec3(0.9, 0.8, 0.65), ring as f32 / 7.0), 1.5 * glow * 1.3f32.powi(ring));
        arch(
            model,
            Arch {
                foot: vec3(lamp.x + share * (x - lamp.x), shrunk(0.7), z),
                half_width: share * half,
                spring: shrunk(spring),
                crown: share * crown,
            },
            paint,
        );
    }
    for shelf in [0.76, 1.32] {
        add_wares(model, vec3(x, shelf, -0.085), half, random);
    }
    model.ball(lamp + Vec3::Z * 0.02, 0.085, Paint::accent(3.0));
    for side in [-0.36, 0.36] {
        plank(model, vec2(x + side * half, 0.7), vec2(x + side * half, spring + 0.93 * crown), 0.05, -0.13, bar);
    }
    plank(model, vec2(x - half, 2.02), vec2(x + half, 2.02), 0.06, -0.13, bar);
    model.beam(vec3(x - half, 0.64, -0.16), vec3(x + half, 0.64, -0.16), 0.08, Paint::SNOW);
}

pub(super) fn add_wares(model: &mut Sculpture, shelf: Vec3, half: f32, random: &mut Stream) {
    model.panel(shelf, vec2(half, 0.035), Paint::lit(WARES[3], 0.3));
    for x in bays(2.0 * half - 0.1, 0.23) {
        let (size, paint) = (
            vec2(random.between(0.08, 0.13), random.between(0.08, 0.22)),
            Paint::lit(0.45 * WARES[random.below(5)], 0.7),
        );
        match random.below(7) / 2 {
            0 => disc(model, shelf + vec3(x, size.x, -0.01), size.x, paint),
            1 => arch(
                model,
                Arch {
                    foot: vec3(shelf.x + x, shelf.y, shelf.z - 0.01),
                    half_width: size.x,
                    spring: shelf.y + size.y,
                    crown: size.y,
                },
                paint,
            ),
            2 => model.panel(shelf + vec3(x, size.y, -0.01), size, paint),
            _ => {}
        }
    }
}

/// Striped, with a scalloped edge and snow on it.
pub(super) fn add_awning(model: &mut Sculpture, half: f32, out: f32, cloth: Vec3, random: &mut Stream) {
    let places: Vec<f32> = bays(2.0 * half, 0.24).collect();
    let (reach, drop) = (half / places.len() as f32, 0.4 * out);
    for (index, &x) in places.iter().enumerate() {
        let paint = Paint::lit(if index % 2 == 0 { cloth } else { STUCCO }, 0.3);
        model.face(
            &[
                vec3(x - reach, 0.0, 0.0),
                vec3(x + reach, 0.0, 0.0),
                vec3(x + reach, -drop, -out),
                vec3(x - reach, -drop, -out),
            ],
            paint,
        );
        arch(model, Arch { foot: vec3(x, -drop, -out), half_width: reach, spring: -drop - 0.16, crown: -reach }, paint);
    }
    model.part(vec3(0.0, -0.45 * drop, -0.45 * out), 0.0, |model| {
        model.then(Affine3A::from_rotation_x(-0.38));
        pillow(model, Vec3::ZERO, vec2(half, 0.5 * out), 0.17, random);
    });
}

/// A wrought bracket along x, and a gilded emblem under it.
fn add_sign(model: &mut Sculpture, random: &mut Stream) {
    model.beam(Vec3::ZERO, Vec3::X * 1.6, 0.03, IRON);
    model.beam(vec3(0.1, 0.05, 0.0), vec3(1.55, 0.05, 0.0), 0.035, Paint::SNOW);
    let scroll: [_; 20] = std::array::from_fn(|at| {
        let way = Vec2::from_angle(4.0 - 0.5 * at as f32) * 0.4 * (1.0 - at as f32 / 22.0);
        (vec3(0.35 + way.x, way.y - 0.33, 0.0), 0.022)
    });
    model.limb(&scroll, IRON);
    let (centre, points) = (vec3(1.15, -0.52, 0.0), 3 + random.below(4));
    let ring: [_; 17] =
        std::array::from_fn(|at| (centre + Vec2::from_angle(at as f32 * PI / 8.0).extend(0.0) * 0.42, 0.03));
    model.limb(&ring, IRON);
    for point in 0..points {
        let tip = centre + Vec2::from_angle(FRAC_PI_2 + point as f32 * 2.0 * PI / points as f32).extend(0.0) * 0.33;
        model.limb(&[(centre, 0.12), (tip, 0.03)], Paint::lit(GOLD, 0.6));
    }
}
