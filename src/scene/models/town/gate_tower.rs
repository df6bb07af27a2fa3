//! The tower over the town's gate, with its clock.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::facade::{Finish, add_storey, masonry, window};
use super::palette::{COPPER, GOLD, IRON, JOINERY, TILE, WALL_COLOURS, WOOD};
use super::spire::{Cladding, Section, add_cupola, add_finial, add_spire};
use super::street::add_lantern;
use super::{BUILDING, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{Arch, arch, bays, block, disc, plank, rect, round_walls};
use crate::scene::models::{Kind, Model, Paint, Sculpture};
use crate::scene::noise::Noise;

const KIND: Kind = Kind { name: "gate tower", ..BUILDING };

/// Its tip is about this high, if that leaves room for the clock.
pub fn model(height: f32) -> Model {
    solid(&KIND, 0, move |model, random| add_gate_tower(model, height, random))
}

#[derive(Clone, Copy, PartialEq)]
enum Top {
    Spire,
    Dome,
    /// A hipped roof with a belfry on it.
    Lantern,
}

fn add_gate_tower(model: &mut Sculpture, height: f32, random: &mut Stream) {
    const HALF: f32 = 4.0;
    const GATE: Vec2 = vec2(2.2, 3.7);
    // Its crown is chosen first, so that it is the same at any height.
    let (crown, shaft) = ([Top::Spire, Top::Dome, Top::Lantern][random.below(3)], (height - 18.0).max(13.0));
    let is_plastered = random.chance(0.5);
    let stone = vec3(0.38, 0.31, 0.27);
    let wall = if is_plastered { 0.75 * WALL_COLOURS[[3, 6][random.below(2)]] } else { 0.45 * stone };
    let finish = Finish { lit: 0.85, has_shutters: false, ..Finish::new(WALL_COLOURS[3], random.chance(0.85), random) };
    let centre = Vec3::Z * HALF;
    let gate_at = |step: u32| (Vec2::from_angle(step as f32 * PI / 14.0) * GATE.x + Vec2::Y * GATE.y).extend(0.0);
    round_walls(model, centre, Vec2::splat(HALF), |model, side, span| {
        let (paint, is_front) = (Paint::coat(wall), side == 0);
        if is_front {
            rect(model, vec2(-HALF, -3.0), vec2(-GATE.x, shaft), 0.0, paint);
            rect(model, vec2(GATE.x, -3.0), vec2(HALF, shaft), 0.0, paint);
            for (step, from, to) in (0..14).map(|step| (step, gate_at(step), gate_at(step + 1))) {
                model.face(&[from, to, to.with_y(shaft), from.with_y(shaft)], paint);
                let outer = |at: Vec3| (at + (at - Vec3::Y * GATE.y) * (0.26 + 0.08 * (step % 2) as f32)).with_z(-0.08);
                model.face(
                    &[from.with_z(-0.08), to.with_z(-0.08), outer(to), outer(from)],
                    Paint::coat(stone * random.between(0.9, 1.45)),
                );
                model.face(
                    &[from, to, to.with_z(span), from.with_z(span)],
                    Paint::lit(stone * random.between(0.8, 1.1), 1.6),
                );
            }
            for x in [-GATE.x, GATE.x] {
                model.face(
                    &[vec3(x, -3.0, 0.0), vec3(x, GATE.y, 0.0), vec3(x, GATE.y, span), vec3(x, -3.0, span)],
                    Paint::lit(stone, 0.7),
                );
            }
            add_lantern(model, vec3(0.0, 4.7, 1.5), 1.1);
        } else {
            rect(model, vec2(-HALF, -3.0), vec2(HALF, shaft), 0.0, paint);
        }
        let is_clear = |at: Vec2| !is_front || vec2(at.x, (at.y + 0.3 - GATE.y).max(0.0)).length() > GATE.x;
        // Plaster has fallen off in patches.
        let decay = Noise::new(random);
        let is_bare = |at: Vec2| !is_plastered || at.y < 7.3 || decay.at(at / 2.4) > 0.1 + 0.035 * at.y;
        masonry(model, span, 0.0, shaft, stone, |at| is_clear(at) && is_bare(at), random);
        if is_front && shaft > 16.5 {
            // The town's arms.
            let (field, charge) = (Paint::coat(JOINERY[random.below(3)]), Paint::coat(0.7 * GOLD));
            arch(model, Arch { foot: vec3(0.0, 10.1, -0.1), half_width: 0.8, spring: 9.2, crown: -1.0 }, charge);
            arch(model, Arch { foot: vec3(0.0, 10.02, -0.12), half_width: 0.72, spring: 9.2, crown: -0.9 }, field);
            for (x, y) in [(-0.4, 9.75), (0.4, 9.75), (0.0, 8.75)] {
                disc(model, vec3(x, y, -0.14), 0.14, charge);
                plank(model, vec2(0.0, 9.5), vec2(1.5 * x, 8.95), 0.18, -0.14, charge);
            }
            model.beam(vec3(-0.85, 10.2, -0.15), vec3(0.85, 10.2, -0.15), 0.1, Paint::SNOW);
        }
        for (course, x) in (0..(shaft / 0.55) as u32).flat_map(|course| [(course, -1.0), (course, 1.0)]) {
            let width = if course % 2 == 0 { 0.5 } else { 0.3 };
            let place = vec3(x * (HALF - width), 0.55 * course as f32 + 0.27, -0.06);
            model.panel(place, vec2(width, 0.25), Paint::coat(stone * random.between(0.8, 1.4)));
        }
        for y in [7.5, shaft - 5.9].into_iter().filter(|&y| y == 7.5 || y > 10.5) {
            block(model, vec3(0.0, y, 0.0), vec3(HALF + 0.2, 0.12, 0.2), Paint::coat(stone));
            model.beam(vec3(-HALF - 0.1, y + 0.2, -0.12), vec3(HALF + 0.1, y + 0.2, -0.12), 0.14, Paint::SNOW);
        }
        for y in [9.3, 12.4, 15.4].into_iter().filter(|&y| y < shaft - 6.8) {
            for &x in if y < 10.0 { &[-2.1, 2.1][..] } else { &[0.0] } {
                window(model, vec2(x, y), vec2(0.3, 0.6), &Finish { lit: 0.5, beams: None, ..finish }, random);
            }
        }
        add_clock(model, vec2(0.0, shaft - 3.1), 1.75);
        for x in bays(span, 0.8) {
            block(model, vec3(x, shaft - 0.3, -0.15), vec3(0.15, 0.3, 0.25), Paint::coat(stone));
        }
    });
    // The watchman's storey juts out, with a turret at each corner or without.
    let (top, half) = (centre + Vec3::Y * shaft, HALF + 0.45);
    round_walls(model, top, Vec2::splat(half), |model, _, span| {
        add_storey(model, span, 2.8, 1.9, &finish, random);
        model.note_wire([-half, half].map(|x| vec3(x, 2.6, -0.6)), 0.0, Vec3::NEG_Z);
    });
    block(model, top, vec3(half, 0.08, half), Paint::stained(WOOD));
    let eaves = top + Vec3::Y * 2.8;
    if crown != Top::Dome {
        for corner in [vec3(-half, 0.0, -half), vec3(half, 0.0, -half), vec3(-half, 0.0, half), vec3(half, 0.0, half)] {
            let foot = top + 0.95 * corner;
            add_spire(
                model,
                foot - Vec3::Y * 1.6,
                &[[0.15, 0.0], [1.0, 1.5], [1.0, 5.2]],
                Cladding { section: Section::Octagon, coat: 0.9 * finish.wall, load: 0.0 },
                random,
            );
            for side in -1..=1 {
                model.part(foot, side as f32 * PI / 4.0, |model| {
                    let pane = if random.chance(0.6) { Paint::accent(0.5) } else { Paint::pale(0.05, 0.0) };
                    arch(model, Arch { foot: vec3(0.0, 1.7, -1.03), half_width: 0.17, spring: 2.5, crown: 0.17 }, pane);
                });
            }
            add_spire(
                model,
                foot + Vec3::Y * 3.6,
                &[[1.3, 0.0], [0.8, 0.8], [0.03, 4.4]],
                Cladding { section: Section::Octagon, coat: TILE, load: 0.85 },
                random,
            );
            model.beam(foot + Vec3::Y * 7.8, foot + Vec3::Y * 8.8, 0.04, IRON);
            model.ball(foot + Vec3::Y * 8.25, 0.14, Paint::lit(GOLD, 0.3));
        }
    }
    let brim = half + 0.5;
    match crown {
        Top::Spire => {
            add_spire(
                model,
                eaves,
                &[[brim, 0.0], [brim, 0.2], [3.4, 1.8], [0.05, 13.0]],
                Cladding { section: Section::Square, coat: TILE, load: 0.9 },
                random,
            );
            add_finial(model, eaves + Vec3::Y * 12.8, 1.0);
        }
        Top::Dome => {
            let bell = [[brim, 0.0], [brim, 0.2], [4.0, 0.9], [3.7, 2.2], [3.1, 3.4], [2.1, 4.3], [1.6, 5.2]];
            add_spire(model, eaves, &bell, Cladding { section: Section::Square, coat: COPPER, load: 0.8 }, random);
            add_cupola(model, eaves + Vec3::Y * 5.2, 1.35, random);
        }
        Top::Lantern => {
            add_spire(
                model,
                eaves,
                &[[brim, 0.0], [brim, 0.2], [3.6, 1.4], [1.1, 6.6]],
                Cladding { section: Section::Square, coat: TILE, load: 0.8 },
                random,
            );
            add_cupola(model, eaves + Vec3::Y * 6.5, 1.1, random);
        }
    }
    model.glow(vec3(3.5 * random.sign(), 7.0, -5.0), 3.4, 24.0);
    model.glow(vec3(0.0, shaft - 3.0, -2.0), 1.6, 9.0);
    model.glow(vec3(0.0, shaft + 2.0, -5.0), 1.3, 15.0);
    model.note_lamp(vec3(0.0, 4.0, 2.0), 34.0, 6.0);
    model.note_lamp(vec3(0.0, 4.0, 18.0), 60.0, 7.0);
}

fn add_clock(model: &mut Sculpture, centre: Vec2, radius: f32) {
    model.panel(centre.extend(-0.1), Vec2::splat(1.22 * radius), Paint::coat(vec3(0.02, 0.1, 0.4)));
    for corner in [vec2(1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(-1.0, -1.0)] {
        disc(model, (centre + corner * radius).extend(-0.12), 0.11 * radius, Paint::lit(GOLD, 0.4));
        plank(
            model,
            centre + 1.22 * radius * corner,
            centre + 1.22 * radius * corner.perp(),
            0.12,
            -0.13,
            Paint::coat(GOLD),
        );
    }
    model.beam(
        (centre + vec2(-1.25, 1.27) * radius).extend(-0.2),
        (centre + vec2(1.25, 1.27) * radius).extend(-0.2),
        0.13,
        Paint::SNOW,
    );
    disc(model, centre.extend(-0.12), 1.12 * radius, Paint::lit(GOLD, 0.4));
    disc(model, centre.extend(-0.14), 1.03 * radius, IRON);
    disc(model, centre.extend(-0.16), radius, Paint { accent: 0.5, ..Paint::coat(Vec3::splat(0.9)) });
    disc(model, centre.extend(-0.17), 0.6 * radius, Paint::accent(0.2));
    disc(model, centre.extend(-0.18), 0.56 * radius, Paint { accent: 0.7, ..Paint::coat(Vec3::splat(0.9)) });
    for hour in 0..12 {
        let way = Vec2::from_angle(hour as f32 * TAU / 12.0) * radius;
        plank(model, centre + 0.68 * way, centre + 0.92 * way, if hour % 3 == 0 { 0.2 } else { 0.11 }, -0.2, IRON);
    }
    model.note_dial(centre.extend(-0.22), radius);
}
