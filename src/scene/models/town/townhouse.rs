//! A house of the town, half-timbered or plastered. Its front stands on the origin.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Mat3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, vec2, vec3};

use super::facade::{Finish, add_gable, add_storey, masonry, window};
use super::palette::{BEAMS, STONE, STUCCO, TILE, WALL_COLOURS};
use super::roof::{Roof, add_chimney, add_dormer, add_parapet, add_roof};
use super::shop::{Frontage, add_shop_front};
use super::spire::{Cladding, Section, add_spire};
use super::{BUILDING, solid};
use crate::random::Stream;
use crate::scene::models::parts::shapes::{bays, block, rect, round_walls};
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "townhouse", ..BUILDING };

const SHOP_FLOOR: f32 = 3.3;
const STOREY: f32 = 2.55;

#[derive(Clone, Copy, PartialEq)]
pub enum Gable {
    Plain,
    Stepped,
    Scrolled,
    /// It turns its eaves to the street.
    Aside,
}

#[derive(Clone, Copy)]
pub struct Townhouse {
    pub width: f32,
    pub depth: f32,
    /// Over the ground floor.
    pub storeys: u32,
    /// The roof's rise over its run.
    pub slope: f32,
    pub gable: Gable,
    /// One of `WALL_COLOURS`.
    pub colour: usize,
    pub is_timbered: bool,
    pub has_shop: bool,
    /// One on the square has an oriel, a sign and lamps. One behind has only its windows.
    pub is_near: bool,
}

impl Townhouse {
    fn eaves(&self) -> f32 {
        SHOP_FLOOR + STOREY * self.storeys as f32
    }

    pub fn height(&self) -> f32 {
        self.eaves() + self.slope * if self.gable == Gable::Aside { self.depth } else { self.width } / 2.0
    }

    pub fn model(self, variant: u16) -> Model {
        solid(&KIND, variant, move |model, random| {
            self.add_to(model, random);
            // Not every household puts lights up.
            if !random.chance(if self.is_near { 0.8 } else { 0.12 }) {
                model.wires.clear();
            }
            // Far windows are too many and too small for each to be worth a stroke.
            if !self.is_near {
                model.fittings.windows.truncate(2);
            }
        })
    }

    fn add_to(&self, model: &mut Sculpture, random: &mut Stream) {
        // Between dark beams a colour has to be paler.
        let wall = WALL_COLOURS[self.colour].lerp(vec3(1.0, 0.92, 0.78), if self.is_timbered { 0.28 } else { 0.0 });
        let mut finish = Finish::new(wall, self.is_timbered, random);
        if !self.is_near {
            finish.lit *= 0.62;
            finish.wall *= 0.7;
            (finish.has_shutters, finish.has_boxes) = (false, false);
        }
        // No old house stands quite straight.
        let crook = if self.is_timbered { 0.016 } else { 0.005 };
        let (up, level) = (vec3(random.around(crook), 1.0, -0.5 * crook), vec3(1.0, random.around(crook), 0.0));
        model.then(Affine3A::from_mat3(Mat3::from_cols(level, up, Vec3::Z)));

        let (half, eaves) = (self.width / 2.0, self.eaves());
        let jetty = if self.is_timbered { 0.26 } else { 0.0 };
        let base =
            if random.chance(if self.is_timbered { 0.65 } else { 0.25 }) { 0.5 * STONE } else { 0.6 * finish.wall };
        round_walls(model, vec3(0.0, 0.0, self.depth / 2.0), vec2(half, self.depth / 2.0), |model, side, span| {
            rect(model, vec2(-span / 2.0, -5.0), vec2(span / 2.0, SHOP_FLOOR), 0.0, Paint::coat(base));
            masonry(
                model,
                span,
                -0.3,
                if base == 0.5 * STONE { SHOP_FLOOR } else { 0.7 },
                0.8 * STONE,
                |_| true,
                random,
            );
            if side == 0 {
                let frontage = Frontage { width: self.width, has_shop: self.has_shop, is_near: self.is_near };
                add_shop_front(model, frontage, &finish, random);
            } else {
                for x in bays(span, 2.8) {
                    window(model, vec2(x, 1.8), vec2(0.42, 0.6), &finish, random);
                }
            }
        });
        for storey in 0..self.storeys {
            let (floor, out) = (SHOP_FLOOR + STOREY * storey as f32, jetty * (storey + 1) as f32);
            let (centre, size) = (vec3(0.0, floor, (self.depth - out) / 2.0), vec2(half, (self.depth + out) / 2.0));
            round_walls(model, centre, size, |model, side, span| {
                let finish = Finish { lit: finish.lit * if side == 0 { 1.0 } else { 0.6 }, ..finish };
                add_storey(model, span, STOREY, if side == 0 { 1.75 } else { 2.6 }, &finish, random);
                if side == 0 && (storey == 0 || random.chance(0.25)) {
                    model.note_wire([-half, half].map(|x| vec3(x, 0.0, -0.25)), 0.0, Vec3::NEG_Z);
                }
            });
            block(model, centre, (size + 0.03).extend(0.06).xzy(), Paint::stained(finish.beams.unwrap_or(STUCCO)));
        }
        let out = jetty * self.storeys as f32;
        let (centre, size) = (vec3(0.0, eaves, (self.depth - out) / 2.0), vec2(half, (self.depth + out) / 2.0));
        let (yaw, size) = if self.gable == Gable::Aside { (FRAC_PI_2, size.yx()) } else { (0.0, size) };
        model.part(centre, yaw, |model| self.add_attic(model, size, &finish, random));

        if self.is_near && self.storeys >= 2 && random.chance(0.35) {
            let x = bays(self.width, 1.75).nth(if random.chance(0.5) { 0 } else { 1 }).unwrap_or(0.0);
            model.part(vec3(x, SHOP_FLOOR + 0.3, -jetty), 0.0, |model| add_oriel(model, &finish, random));
        }
        if self.is_near {
            // The light of the square, which fades up the front.
            model.glow(vec3(random.around(half), 3.0, -5.0), random.between(0.8, 1.7) + 1.5 * jetty, 14.5);
            let pipe = [(0.0, -0.12), (SHOP_FLOOR - 0.4, -0.12), (SHOP_FLOOR, -0.12 - jetty), (eaves, -0.12 - out)];
            model.limb(&pipe.map(|(y, z)| (vec3(half - 0.05, y, z), 0.06)), Paint::coat(vec3(0.05, 0.05, 0.055)));
        } else if random.chance(0.4) {
            // An unseen lane's lamp.
            model.glow(vec3(random.around(1.6 * half), 4.0, -3.5), random.between(1.5, 4.5), 11.0);
        }
    }

    /// Gables, roof, dormers and chimneys, over a rectangle of this half size whose ridge runs along z.
    fn add_attic(&self, model: &mut Sculpture, size: Vec2, finish: &Finish, random: &mut Stream) {
        let rise = self.slope * size.x;
        let has_parapet = matches!(self.gable, Gable::Stepped | Gable::Scrolled);
        round_walls(model, Vec3::ZERO, size, |model, side, span| {
            if side % 2 == 0 {
                add_gable(model, span, rise, finish, random);
                if side == 0 && has_parapet {
                    add_parapet(model, span / 2.0, rise, self.gable == Gable::Stepped, finish, random);
                }
            }
        });
        let (front, back) = (if has_parapet { 0.55 - size.y } else { -size.y - 0.42 }, size.y + 0.2);
        model.part(Vec3::Z * front.midpoint(back), 0.0, |model| {
            let half = vec2(size.x + if has_parapet { 0.0 } else { 0.35 }, (back - front) / 2.0);
            let edge = Paint::stained(finish.beams.unwrap_or(BEAMS[0]));
            add_roof(
                model,
                &Roof { half, rise, slope: self.slope, depth: 0.36, edge, has_verge: !has_parapet },
                random,
            );
        });
        for side in [-1.0, 1.0] {
            let rows = match self.is_near {
                true => 1 + u32::from(self.gable == Gable::Aside && rise > 4.4),
                false => random.chance(0.45).into(),
            };
            for row in 0..rows {
                let (y, scale) = if row == 0 { (0.75, 1.0) } else { (0.56 * rise, 0.7) };
                let span = 2.0 * size.y - 1.0 - 2.2 * row as f32;
                model.part(vec3(side * (size.x - y / self.slope + 0.3), y, 0.0), -side * FRAC_PI_2, |model| {
                    if model.shows(vec3(0.0, 0.3, -1.0)) {
                        for x in bays(span, if self.gable == Gable::Aside { 2.3 } else { 3.3 }) {
                            model.part(Vec3::X * x, 0.0, |model| add_dormer(model, scale, finish, random));
                        }
                    }
                });
            }
        }
        for along in [-0.4, 0.55].into_iter().take(1 + random.below(2)) {
            let top = vec3(random.around(0.3 * size.x), rise + random.between(0.7, 1.3), along * size.y);
            add_chimney(model, top, random);
            if model.fittings.chimneys.is_empty() {
                model.note_chimney(top + Vec3::Y * 0.6, 0.7);
            }
        }
    }
}

fn add_oriel(model: &mut Sculpture, finish: &Finish, random: &mut Stream) {
    let (half, tall, frame) = (vec2(0.95, 0.8), 2.3, finish.beams.unwrap_or(STUCCO));
    let panes = Finish { has_shutters: false, lit: 1.0, ..*finish };
    round_walls(model, Vec3::ZERO, half, |model, _, span| {
        rect(model, vec2(-span / 2.0, 0.0), vec2(span / 2.0, tall), 0.0, Paint::coat(frame));
        let foot = vec3(0.0, -1.0, 0.8);
        model.face(&[vec3(-span / 2.0, 0.0, 0.0), vec3(span / 2.0, 0.0, 0.0), foot], Paint::coat(0.7 * frame));
        for x in bays(span - 0.1, 0.85) {
            model.panel(vec3(x, 0.42, -0.03), vec2(0.3, 0.26), Paint::coat(finish.wall));
            window(model, vec2(x, 1.5), vec2(0.3, 0.55), &panes, random);
        }
    });
    add_spire(
        model,
        Vec3::Y * tall,
        &[[1.12, 0.0], [0.55, 0.55], [0.04, 1.7]],
        Cladding { section: Section::Square, coat: TILE, load: 1.0 },
        random,
    );
}
