//! The walls of a house: stone, plaster or timber framing, and windows.

use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};

use super::palette::{BEAMS, JOINERY, STUCCO};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{bays, block, disc, plank, rect};
use crate::scene::models::{Paint, Sculpture};

/// What all the walls of one house share.
#[derive(Clone, Copy)]
pub struct Finish {
    pub wall: Vec3,
    pub beams: Option<Vec3>,
    pub joinery: Vec3,
    pub has_shutters: bool,
    pub has_boxes: bool,
    /// Under the windows: crosses, lozenges, or curved struts.
    pub pattern: usize,
    /// The share of the windows that are lit.
    pub lit: f64,
}

impl Finish {
    pub fn new(wall: Vec3, is_timbered: bool, random: &mut Stream) -> Self {
        Self {
            wall,
            beams: is_timbered.then_some(BEAMS[if wall.y < 0.4 { 2 } else { random.below(3) }]),
            joinery: JOINERY[random.below(JOINERY.len())],
            has_shutters: random.chance(if is_timbered { 0.12 } else { 0.55 }),
            has_boxes: random.chance(0.4),
            pattern: random.below(3),
            lit: random.between(0.42, 0.72).into(),
        }
    }
}

/// Courses of blocks, each of its own shade, wherever `is_laid` allows.
pub fn masonry(
    model: &mut Sculpture,
    span: f32,
    from: f32,
    to: f32,
    stone: Vec3,
    is_laid: impl Fn(Vec2) -> bool,
    random: &mut Stream,
) {
    let mut y = from;
    while y < to {
        let (top, mut x) = ((y + random.between(0.3, 0.45)).min(to), -span / 2.0);
        while x < span / 2.0 {
            let end = (x + random.between(0.4, 1.0)).min(span / 2.0);
            let tint = random.between(0.62, 1.2) * (Vec3::ONE + vec3(0.08, 0.0, -0.08) * random.around(1.0));
            if is_laid(vec2(x, y)) && is_laid(vec2(end, y)) {
                rect(model, vec2(x, y) + 0.018, vec2(end, top) - 0.018, -0.02, Paint::coat(stone * tint));
            }
            x = end;
        }
        y = top;
    }
}

pub(super) fn add_storey(
    model: &mut Sculpture,
    span: f32,
    height: f32,
    bay: f32,
    finish: &Finish,
    random: &mut Stream,
) {
    let half = span / 2.0;
    rect(model, vec2(-half, 0.0), vec2(half, height), 0.0, Paint::coat(finish.wall));
    let Some(beams) = finish.beams else {
        for (course, side) in (0..6).flat_map(|course| [(course, -1.0), (course, 1.0)]) {
            let width = if course % 2 == 0 { 0.22 } else { 0.14 };
            let centre = vec3(side * (half - width), height * (course as f32 + 0.5) / 6.0, -0.03);
            model.panel(centre, vec2(width, height / 12.0 - 0.015), Paint::coat(STUCCO));
        }
        model.beam(vec3(-half, 0.1, -0.06), vec3(half, 0.1, -0.06), 0.045, Paint::SNOW);
        for x in bays(span - 0.5, bay) {
            window(model, vec2(x, 1.4), vec2(0.38, 0.62), finish, random);
        }
        return;
    };
    let mut timber = |model: &mut Sculpture, from: Vec2, to: Vec2, width: f32| {
        let (paint, astray) = (Paint::stained(beams * random.between(0.75, 1.3)), random.vector(0.025).xy());
        plank(model, from + astray, to, 0.8 * width, -0.025, paint);
    };
    for (y, width) in [(0.12, 0.26), (0.95, 0.13), (height - 0.1, 0.2)] {
        timber(model, vec2(-half, y), vec2(half, y), width);
    }
    // The end panels are braced, and the windows stand between them.
    let inner = span - 1.5;
    let places: Vec<f32> = bays(inner, 0.9 * bay).collect();
    let reach = inner / places.len() as f32 / 2.0;
    for side in [-1.0, 1.0] {
        timber(model, vec2(side * (half - 0.1), 0.0), vec2(side * (half - 0.1), height), 0.22);
        timber(model, vec2(side * inner / 2.0, 0.15), vec2(side * (half - 0.12), 0.68 * height), 0.15);
        timber(model, vec2(side * inner / 2.0, height - 0.1), vec2(side * (half - 0.12), 0.68 * height), 0.13);
    }
    timber(model, vec2(inner / 2.0, 0.0), vec2(inner / 2.0, height), 0.16);
    for &x in &places {
        timber(model, vec2(x - reach, 0.0), vec2(x - reach, height), 0.16);
        for side in [-reach, reach] {
            let struts: &[[f32; 2]] = match finish.pattern {
                0 => &[[1.0, 0.2], [-1.0, 0.95]],
                1 => &[[0.0, 0.2], [0.9, 0.57], [0.0, 0.95]],
                _ => &[[0.95, 0.2], [0.5, 0.34], [0.22, 0.6], [0.12, 0.95]],
            };
            for &[from, to] in struts.array_windows() {
                timber(model, vec2(x + side * from[0], from[1]), vec2(x + side * to[0], to[1]), 0.11);
            }
        }
    }
    for x in places {
        window(model, vec2(x, 1.62), vec2((reach - 0.2).min(0.37), 0.5), finish, random);
    }
    for x in bays(span, 0.55) {
        block(model, vec3(x, -0.12, 0.1), vec3(0.07, 0.08, 0.13), Paint::stained(beams));
    }
}

pub(super) fn add_gable(model: &mut Sculpture, span: f32, rise: f32, finish: &Finish, random: &mut Stream) {
    let half = span / 2.0;
    model.face(&[vec3(-half, 0.0, 0.0), vec3(half, 0.0, 0.0), vec3(0.0, rise, 0.0)], Paint::coat(finish.wall));
    let width_at = |y: f32| half * (1.0 - y / rise);
    let mut floor = 0.0;
    while floor < rise - 2.3 {
        let room = width_at(floor + 1.75);
        let count = (room / 0.72).floor().clamp(1.0, 3.0);
        let places: Vec<f32> = bays(1.35 * count, 1.35).collect();
        if let Some(beams) = finish.beams {
            let paint = Paint::stained(beams);
            for (y, width) in [(floor + 0.1, 0.22), (floor + 0.75, 0.12), (floor + 2.05, 0.18)] {
                plank(model, vec2(-width_at(y), y), vec2(width_at(y), y), width, -0.04, paint);
            }
            for x in bays(1.35 * (count + 1.0), 1.35) {
                plank(
                    model,
                    vec2(x, floor),
                    vec2(x, (floor + 2.05).min(rise * (1.0 - x.abs() / half))),
                    0.15,
                    -0.04,
                    paint,
                );
            }
            for side in [-1.0, 1.0] {
                let post = 0.675 * count;
                plank(
                    model,
                    vec2(side * post, floor),
                    vec2(side * width_at(floor + 1.1), floor + 1.1),
                    0.13,
                    -0.04,
                    paint,
                );
                for &x in &places {
                    plank(
                        model,
                        vec2(x - side * 0.62, floor + 0.15),
                        vec2(x + side * 0.62, floor + 0.75),
                        0.1,
                        -0.04,
                        paint,
                    );
                }
            }
        }
        for x in places {
            let size = vec2(0.33, 0.45) * (room / 0.75).clamp(0.6, 1.0);
            window(model, vec2(x, floor + 0.85 + size.y), size, &Finish { has_shutters: false, ..*finish }, random);
        }
        floor += 2.05;
    }
    match finish.beams {
        Some(beams) => plank(model, vec2(0.0, floor), vec2(0.0, rise), 0.15, -0.04, Paint::stained(beams)),
        None if rise - floor > 1.3 => {
            disc(model, vec3(0.0, floor + 0.5, -0.04), 0.3, Paint::coat(STUCCO));
            disc(model, vec3(0.0, floor + 0.5, -0.06), 0.2, Paint::pale(0.05, 0.0));
        }
        None => {}
    }
}

pub fn window(model: &mut Sculpture, centre: Vec2, half: Vec2, finish: &Finish, random: &mut Stream) {
    let is_lit = random.chance(finish.lit);
    let (frame, width) = finish.beams.map_or((STUCCO, 0.1), |beams| (1.5 * beams, 0.06));
    model.panel(centre.extend(-0.06), half + width, Paint::coat(frame));
    model.panel(centre.extend(-0.07), half, Paint::coat(if is_lit { BEAMS[0] } else { 0.4 * STUCCO }));
    let (glow, lamp_side, has_curtains) =
        (0.12 + 0.5 * random.between(0.0, 1.0).powf(1.4), random.sign(), random.chance(0.6));
    for (side, row) in [-1.0, 1.0].into_iter().flat_map(|side| (0..3).map(move |row| (side, row as f32))) {
        let (place, pane) =
            (centre + vec2(side / 2.0, (row - 1.0) / 1.5) * half, half / vec2(2.0, 3.0) - vec2(0.025, 0.018));
        let accent = glow * (1.25 - 0.28 * row) * (1.0 + 0.22 * side * lamp_side);
        let dark = Paint::coat(vec3(0.0, 0.035, 0.11) * (0.6 + 0.5 * row) * random.between(0.6, 1.4));
        model.panel(place.extend(-0.08), pane, if is_lit { Paint::accent(accent) } else { dark });
        if is_lit && has_curtains {
            let drawn = pane.x * (0.3 + 0.2 * row);
            let cloth = Paint { accent: 0.2 * accent, ..Paint::coat(vec3(0.5, 0.2, 0.1)) };
            model.panel((place + Vec2::X * side * (pane.x - drawn)).extend(-0.09), pane.with_x(drawn), cloth);
        }
    }
    if finish.has_shutters {
        for side in [-1.0, 1.0] {
            let place = centre + Vec2::X * side * (1.5 * half.x + 0.07);
            model.panel(place.extend(-0.1), vec2(0.46 * half.x, half.y + 0.04), Paint::coat(1.3 * finish.joinery));
            for y in [-0.5, 0.5] {
                model.panel(
                    (place + Vec2::Y * y * half.y).extend(-0.11),
                    half * vec2(0.28, 0.36),
                    Paint::coat(0.8 * finish.joinery),
                );
            }
        }
    }
    if is_lit {
        model.glow(centre.extend(-0.55), 1.5 * glow, 1.5);
        model.note_window(centre.extend(-0.08), half);
    }
    if finish.beams.is_none() && half.y > 0.55 {
        let hood = (centre + Vec2::Y * (half.y + 0.17)).extend(-0.1);
        block(model, hood, vec3(half.x + 0.17, 0.045, 0.12), Paint::coat(STUCCO));
        model.limb(
            &[(-1.0, 0.05), (-0.4, 0.085), (0.5, 0.08), (1.0, 0.05)]
                .map(|(x, radius)| (hood + vec3(x * (half.x + 0.13), 0.08, -0.04), radius)),
            Paint::SNOW,
        );
    }
    if finish.has_boxes && half.y > 0.48 {
        // Fir twigs, for the winter.
        let tray = (centre - Vec2::Y * (half.y + 0.18)).extend(-0.2);
        block(model, tray, vec3(half.x + 0.08, 0.08, 0.12), Paint::coat(0.8 * finish.joinery));
        for _ in 0..16 {
            let root = tray + vec3(random.around(half.x), 0.08, -0.08);
            model.limb(
                &[(root, 0.05), (root + random.vector(0.2) + Vec3::NEG_Z * 0.1, 0.015)],
                Paint::coat(vec3(0.02, 0.08, 0.04)),
            );
        }
        let heap = [(-1.0, 0.06), (-0.4, 0.11), (0.4, 0.1), (1.0, 0.06)];
        model.limb(
            &heap.map(|(x, radius)| (tray + vec3(x * half.x, 0.16, -0.08), radius * random.between(0.8, 1.2))),
            Paint::SNOW,
        );
        return;
    }
    let sill = |side: f32| (centre + vec2(side * (half.x + 0.08), -half.y - 0.06)).extend(-0.14);
    model.beam(sill(-1.0), sill(1.0), random.between(0.06, 0.09), Paint::SNOW);
}
