//! Stands the user's solid words, logos and shapes on the nearest hill.

use glam::{Affine2, Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;

use super::composer::Composer;
use crate::config::value::Color;
use crate::import::Words;
use crate::scene::land::layout::{Mark, Thing, Wear};
use crate::scene::land::lens::{FOCAL_LENGTH, NEAREST};
use crate::scene::models::sign::{self, Make, Piece};
use crate::scene::models::{Material, Stance};
use crate::scene::scenery::{Box2, Seat, Sign, SignFace};

/// The height of a capital against the size of the type. It is a piece's unit.
const CAPITAL: f32 = 0.68;
const PIXELS_PER_UNIT: f32 = 140.0;
const LONGEST_ROW: f32 = 8000.0;
/// Letters are this much smaller than their places, which leaves room for their sides.
const SLIMMING: f32 = 0.88;
/// Each is a model with a sprite of its own.
const MOST_PIECES: usize = 200;
/// They show the side that the light falls on, by this many radians.
const TURN: f32 = 0.26;
/// In units: a letter that reaches no further below the line than this has no tail.
const OVERSHOOT: f32 = 0.03;

impl Composer {
    /// Takes away whatever would hide something that fills a box on the screen and has this seat.
    pub fn clear_the_view(&mut self, (low, high): Box2, seat: Seat) {
        /// In metres. What is just behind a sign would seem to grow out of it.
        const ELBOW_ROOM: f32 = 1.2;
        let distance = match seat {
            Seat::Floating => return,
            Seat::Planted => crate::scene::land::lens::CREST_DISTANCE,
            Seat::Standing(distance) => distance + ELBOW_ROOM,
        };
        let lens = self.lens();
        let is_in_the_way = |thing: &Thing| {
            let (foot, size) = (lens.project(thing.foot), thing.scale * FOCAL_LENGTH / thing.foot.z);
            let (reach, top) = (0.7 * thing.model.kind.radius.min(1.5) * size, foot.y + thing.model.kind.height * size);
            let is_focus = thing.model.kind.stance == Stance::OnPlot;
            thing.foot.z < distance && foot.x + reach > low.x && foot.x - reach < high.x && top > low.y && !is_focus
        };
        // Half a fence would look broken.
        let built = self.layout.things.iter().filter(|thing| thing.model.kind.material == Material::Built);
        let doomed: Vec<&str> = built.filter(|thing| is_in_the_way(thing)).map(|thing| thing.model.kind.name).collect();
        let is_doomed = |thing: &Thing| thing.foot.z < 21.0 && doomed.contains(&thing.model.kind.name);
        let gone: Vec<Thing> =
            self.layout.things.extract_if(.., |thing| is_in_the_way(thing) || is_doomed(thing)).collect();
        let lamp_posts = || gone.iter().filter(|thing| thing.model.kind.material == Material::Built);
        self.layout
            .fittings
            .lamps
            .retain(|lamp| lamp_posts().all(|post| post.foot.xz().distance(lamp.position.xz()) > 1.0));
        self.layout.cleared.extend((!gone.is_empty()).then_some((low, high)));
    }

    pub fn stand(&mut self, signs: Vec<Sign>) {
        let mut numbers = 0..MOST_PIECES as u16;
        for sign in &signs {
            match sign.face() {
                SignFace::Words(words, color) => self.stand_words(sign, words, color, &mut numbers),
                SignFace::Picture(pixels, onto_screen) => self.stand_picture(sign, &pixels, onto_screen, &mut numbers),
            }
        }
        self.layout.signs = signs;
    }

    fn stand_picture(
        &mut self,
        sign: &Sign,
        pixels: &RgbaImage,
        onto_screen: Affine2,
        numbers: &mut impl Iterator<Item = u16>,
    ) {
        let size = Vec2::new(onto_screen.x_axis.x, onto_screen.y_axis.y);
        let unit = (0.6 * size.element_product().sqrt()).min(size.y).max(size.max_element() / 12.0);
        let Some((piece, number)) = Piece::whole(pixels, pixels.height() as f32 * unit / size.y).zip(numbers.next())
        else {
            return;
        };
        let x = onto_screen.translation.x + piece.foot.x * unit;
        let foot = self.footing(&piece, x, sign.distance, unit);
        self.put_piece(number, piece, Make::Enamelled, foot, unit);
    }

    /// The last line stands in the snow, and each of the others on a shelf.
    fn stand_words(&mut self, sign: &Sign, words: &Words, color: Color, numbers: &mut impl Iterator<Item = u16>) {
        let (width, middle) = (sign.onto_screen.x_axis.length(), sign.onto_screen.transform_point2(Vec2::splat(0.5)).x);
        let unit = sign.onto_screen.y_axis.length() / words.lines() / Words::LEADING * CAPITAL;
        let (lens, pixels_per_unit) = (self.lens(), PIXELS_PER_UNIT.min(LONGEST_ROW * unit / width));
        let mut level = f32::MIN;
        for row in words.rows(pixels_per_unit / CAPITAL, color).into_iter().rev() {
            let pieces = Piece::letters(&row.pixels, row.baseline, pixels_per_unit);
            let x_of = |piece: &Piece| middle - width / 2.0 + piece.foot.x * unit;
            let height = level + row.lift / pixels_per_unit * unit * SLIMMING * SLIMMING;
            if row.lift > 0.0
                && let Some((first, number)) = pieces.first().zip(numbers.next())
            {
                let half_length = (middle - x_of(first)) / unit - first.low.x + 0.15;
                let foot = lens.unproject(Vec2::new(middle, height), sign.distance + 0.2);
                let shelf = sign::shelf(number, half_length.max(0.3), height / unit);
                self.layout.things.push(Thing::new(shelf, foot, unit * foot.z / FOCAL_LENGTH));
            }
            for (piece, number) in pieces.into_iter().zip(&mut *numbers) {
                let (x, tail) = (x_of(&piece), piece.foot.y * unit * SLIMMING);
                let foot = if row.lift > 0.0 {
                    lens.unproject(Vec2::new(x, height + tail), sign.distance)
                } else {
                    // A letter with a tail steps down the hill towards the eye, which keeps it on the line.
                    let line = self.seen_at(x, sign.distance);
                    level = level.max(line);
                    let nearer = (0..60).map(|step| (sign.distance - 0.05 * step as f32).max(NEAREST + 1.8));
                    let is_low_enough =
                        |&distance: &f32| self.seen_at(x, distance) <= line + 0.9 * tail + OVERSHOOT * unit;
                    let distance =
                        nearer.clone().find(is_low_enough).or(nearer.clone().next_back()).unwrap_or(sign.distance);
                    self.footing(&piece, x, distance, unit)
                };
                self.put_piece(number, piece, Make::Planked, foot, unit * SLIMMING);
            }
        }
    }

    /// The ground that shows at an x of the screen, at a distance.
    fn ground_at(&self, x: f32, distance: f32) -> Vec3 {
        self.foot(Vec2::new(self.lens().sight(Vec2::X * x).x, 1.0) * distance)
    }

    fn seen_at(&self, x: f32, distance: f32) -> f32 {
        self.lens().project(self.ground_at(x, distance)).y
    }

    /// Gives where its foot goes so that no part hangs in the air, and banks snow up against it.
    fn footing(&mut self, piece: &Piece, x: f32, distance: f32, unit: f32) -> Vec3 {
        let (half, scale) = (piece.high.x * unit, unit * distance / FOCAL_LENGTH);
        let under = [-0.7, -0.35, 0.0, 0.35, 0.7].map(|aside| self.ground_at(x + aside * half, distance));
        for ground in under {
            let spot = Vec2::new(ground.x, distance - scale * self.between(0.0..0.3));
            let (radius, lift) = (scale * self.between(0.15..0.3), 0.06 * scale * self.between(0.0..1.0).powi(2));
            self.layout.marks.push(Mark { spot, radius, lift, shade: 0.18 });
            // Before the snow, tall grass would hide it.
            self.layout.wear.push(Wear { spot: spot * 0.94, radius: 1.5, depth: 0.55 });
        }
        // A drift in front would hide the foot of a small letter, so that stands on the line of sight over it.
        let skyline = |aside: f32| {
            (0..12).map(|step| self.seen_at(x + aside * half, distance - 0.15 * step as f32)).fold(f32::MIN, f32::max)
        };
        let line = [-0.7, 0.0, 0.7].map(skyline).into_iter().fold(f32::MAX, f32::min);
        self.lens().unproject(Vec2::new(x, line), distance)
    }

    fn put_piece(&mut self, number: u16, piece: Piece, make: Make, foot: Vec3, unit: f32) {
        // A wide piece would tilt on the screen if it were turned as far as a letter is.
        let yaw = (TURN * self.sun_side() - 0.45 * (foot.x / foot.z).atan()) / (2.0 * piece.high.x).max(1.0);
        self.layout.things.push(Thing::new(sign::model(number, piece, make, yaw), foot, unit * foot.z / FOCAL_LENGTH));
    }
}
