//! The user's letters, logos and shapes as thick solids, with a pillow of snow on every top.

mod fields;
mod piece;

use std::sync::{Arc, OnceLock};

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};

use self::fields::{Fields, ROOM};
pub use self::piece::Piece;
use super::kind::{Kind, Stance};
use super::model::Model;
use super::paint::Paint;
use super::sculpture::Sculpture;
use crate::geometry::ramp;
use crate::random::Stream;
use crate::scene::noise::Noise;

static SIGN: Kind = Kind {
    name: "sign",
    radius: 0.5,
    height: 1.0,
    stance: Stance::Free,
    is_round: false,
    catches_snow: true,
    has_fittings: false,
    fineness: 1.5,
    fill_light: 2.2,
    ..Kind::BUILT
};
static SHELF: Kind = Kind { name: "shelf", catches_snow: false, ..SIGN };

/// They are seen from this many radians above.
const PITCH: f32 = 0.14;
const HALF_DEPTH: f32 = 0.12;
const BEVEL: f32 = 0.012;
/// The width of a letter's pale edging, how far its face lies behind that, and the width of a plank.
const RIM: f32 = 0.011;
const RECESS: f32 = 0.012;
const PLANK: f32 = 0.14;
const EDGING: Vec3 = Vec3::new(0.8, 0.77, 0.7);
/// The share of a pillow's radius by which it overhangs the face, and the height of its bumps.
const OVERHANG: f32 = 0.4;
const LUMPINESS: f32 = 0.009;
/// The lamplight on its face, by which it is read at night.
const FLOODLIGHT: f32 = 0.7;
/// A little of that takes the blue out of the skylight.
const PILLOW: Paint = Paint { glow: 0.14, ..Paint::SNOW };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Make {
    /// Painted boards with a pale edging.
    Planked,
    /// Smooth, in exactly its own colours.
    Enamelled,
}

impl Make {
    /// A hairline could not be sawn from a board.
    fn thickening(self) -> f32 {
        if self == Self::Planked { 0.022 } else { 0.0 }
    }
}

/// No two pieces of a landscape may have the same number. `yaw` turns it about the upright.
pub fn model(number: u16, piece: Piece, make: Make, yaw: f32) -> Model {
    let (piece, fields) = (Arc::new(piece), OnceLock::new());
    Model::new(&SIGN, number, move |random, _| {
        let (swells, lumps) = (Noise::new(random), Noise::new(random));
        let fields: &Arc<Fields> = fields.get_or_init(|| Arc::new(Fields::new(&piece, make.thickening(), swells)));
        let mut model = Sculpture::new(0.1, 0.0).turned(yaw, PITCH);
        model.whiteness = 0.45;
        add_pillows(&mut model, &piece, fields.clone(), lumps);
        add_body(&mut model, piece.clone(), fields.clone(), make, lumps);
        add_icicles(&mut model, fields, random);
        for &underside in &piece.floating {
            let lower = (2..).map(|step| underside - Vec2::Y * 0.03 * step as f32);
            let rest =
                lower.into_iter().find(|&point| point.y < -0.1 || fields.ink.at(point) < 0.0).unwrap_or(underside);
            model.beam((underside + Vec2::Y * 0.02).extend(0.0), rest.extend(0.0), 0.014, Paint::wood(0.25));
        }
        model
    })
}

fn add_pillows(model: &mut Sculpture, piece: &Piece, fields: Arc<Fields>, lumps: Noise) {
    const REACH: f32 = HALF_DEPTH + 0.08;
    // Flakes land on strokes, so these lie hidden inside.
    for heap in fields.heaps.iter().step_by(3) {
        model.ball(heap.centre.extend(0.0), 0.8 * heap.radius, Paint::SNOW);
    }
    let distance = move |point: Vec3| {
        let radius = fields.fatness.at(point.xy());
        let past_face = (point.z.abs() - HALF_DEPTH + (1.0 - OVERHANG) * radius).max(0.0);
        let smooth = (fields.snow.at(point.xy()) + radius).max(0.0).hypot(past_face) - radius;
        if smooth > 0.05 {
            return 0.8 * smooth;
        }
        let skewed = point.xy() + point.z * Vec2::new(0.6, 0.8);
        let bumps = lumps.at(skewed / 0.17) + 0.3 * lumps.at(skewed / 0.06) + 0.07 * lumps.at(skewed / 0.015);
        0.8 * (smooth + LUMPINESS * bumps * (radius / 0.08).min(1.0))
    };
    let (low, high) = (piece.low - Vec2::new(ROOM / 2.0, 0.0), piece.high + Vec2::new(ROOM / 2.0, ROOM));
    model.lump(low.extend(-REACH), high.extend(REACH), distance, |_, _| PILLOW);
}

fn add_body(model: &mut Sculpture, piece: Arc<Piece>, fields: Arc<Fields>, make: Make, lumps: Noise) {
    let (low, high, outline) =
        (piece.low - BEVEL - make.thickening(), piece.high + BEVEL + make.thickening(), fields.clone());
    let recess = if make == Make::Planked { RECESS } else { 0.0 };
    let distance = move |point: Vec3| {
        let outside = outline.ink.at(point.xy());
        let face = HALF_DEPTH - recess * ramp(-RIM, -RIM - BEVEL, outside);
        let out = Vec2::new(outside, point.z.abs() - face) + BEVEL;
        0.7 * (out.max(Vec2::ZERO).length() + out.max_element().min(0.0) - BEVEL)
    };
    let paint = move |point: Vec3, _| {
        let (at, outside) = (point.xy(), fields.ink.at(point.xy()));
        let within = at - fields.ink.uphill(at) * (outside + BEVEL + make.thickening()).max(0.0);
        let albedo = piece.albedo_at(within).or_else(|| piece.albedo_at(at)).unwrap_or(EDGING);
        let on_face = ramp(-HALF_DEPTH + 0.03, -HALF_DEPTH + 0.022, point.z);
        let coat = match make {
            Make::Enamelled => albedo,
            Make::Planked => {
                let across = if on_face > 0.5 { point.x } else { point.z };
                (albedo * boards(across / PLANK, at, lumps))
                    .lerp(EDGING, on_face * ramp(-RIM - 0.006, -RIM + 0.002, outside))
            }
        };
        Paint::lit(
            coat.min(Vec3::splat(0.9)),
            FLOODLIGHT * 0.3.lerp(1.0, on_face) * 0.75.lerp(1.1, ramp(1.3, 0.0, at.y)),
        )
    };
    model.lump(low.extend(-HALF_DEPTH - BEVEL), high.extend(HALF_DEPTH + BEVEL), distance, paint);
}

/// The brightness of weathered planks, `across` being counted in them.
fn boards(across: f32, at: Vec2, lumps: Noise) -> f32 {
    let seam = 1.0 - 0.4 * ramp(0.08, 0.02, (across.rem_euclid(1.0) - 0.5).abs());
    let board = 1.0 + 0.16 * (lumps.scatter(IVec2::splat(across.round() as i32)).x - 0.5);
    let grain = 1.0 + 0.1 * lumps.at(Vec2::new(across * 11.0, at.y * 4.0));
    seam * board * grain * (1.0 + 0.16 * lumps.layered(at * Vec2::new(5.0, 1.6), 2))
}

fn add_icicles(model: &mut Sculpture, fields: &Fields, random: &mut Stream) {
    for &(point, out) in &fields.outline {
        if out.y < -0.9 && point.y > 0.4 && random.chance(0.08) {
            let root = point.extend(-HALF_DEPTH * random.between(0.3, 0.9));
            let length = 0.03 + 0.11 * random.between(0.0, 1.0).powi(3);
            model.limb(&[(root, 0.006 + 0.04 * length), (root - Vec3::Y * length, 0.001)], Paint::SNOW);
        }
    }
}

/// The beam that an upper line of letters stands on, and its posts. The middle of its top is at the origin.
pub fn shelf(number: u16, half_length: f32, drop: f32) -> Model {
    const RADIUS: f32 = 0.035;
    const LONGEST_SPAN: f32 = 3.0;
    Model::new(&SHELF, number, move |_, _| {
        let (mut model, timber) = (Sculpture::new(0.1, 0.02), Paint::wood(0.7));
        let end = Vec3::X * half_length;
        model.beam(-end - Vec3::Y * RADIUS, end - Vec3::Y * RADIUS, RADIUS, timber);
        model.beam(-end, end, 0.9 * RADIUS, Paint::SNOW);
        let spans = (2.0 * half_length / LONGEST_SPAN).ceil();
        for post in 0..=spans as u32 {
            let top = (0.86 * end) * (2.0 * post as f32 / spans - 1.0) + Vec3::new(0.0, -RADIUS, 2.0 * RADIUS);
            model.beam(top, top - Vec3::Y * drop, 0.8 * RADIUS, timber);
        }
        model
    })
}
