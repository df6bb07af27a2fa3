//! Where each item goes. Those that are told go there, and `composing` finds room for the others.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use super::box_around;
use crate::config::sections::SceneryItem;
use crate::import::Figure;
use crate::scene::hill::Hill;
use crate::scene::land::form::flank_at;
use crate::scene::land::lens::CREST_DISTANCE;

const USUAL_HEIGHT: f32 = 0.2;
/// Of a line of words that is flat, and of one that stands.
const LINE_HEIGHTS: [f32; 2] = [0.15, 0.26];
/// Words of no more characters and lines than this stand unless they are told not to.
const SHORT_WORDS: (usize, usize) = (24, 2);
/// Words keep this far from the screen's sides.
pub(super) const MARGIN: f32 = 0.025;
/// The distances at which solid items may stand, in metres, best first. Nearer ones are lower on the screen.
pub(super) const DISTANCES: [f32; 4] = [14.8, 13.4, 12.4, 11.6];
/// Pixels of a picture are looked at for its base, this many along a side at the most.
const BASE_SAMPLES: u32 = 256;

/// A bottom left and a top right corner.
pub type Box2 = (Vec2, Vec2);

pub type Item<'a> = (&'a SceneryItem, &'a Figure);

/// What items have to fit in with.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub hill: Option<Arc<Hill>>,
    /// Whether there is painted land for solid things to stand in.
    pub has_land: bool,
    /// The x of the screen's right edge.
    pub width: f32,
    /// The moon and the buildings.
    pub foci: Vec<Box2>,
    /// The parts of the picture that monitors show, if it spans several.
    pub monitors: Vec<Box2>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seat {
    Floating,
    /// Flat, with its foot behind the crest.
    Planted,
    /// Solid, on the slope this many metres away.
    Standing(f32),
}

#[derive(Clone, PartialEq)]
pub struct Placement {
    /// Words may have been broken into more lines.
    pub figure: Figure,
    /// Takes its unit square, with y up, to the world.
    pub onto_screen: Affine2,
    pub seat: Seat,
}

impl Surroundings {
    pub fn place(&self, items: &[Item]) -> Vec<Placement> {
        let mut placements: Vec<_> = items.iter().map(|&item| self.as_told(item)).collect();
        self.compose(items, &mut placements);
        placements.into_iter().flatten().collect()
    }

    /// None if it has been given no place.
    fn as_told(&self, (item, figure): Item) -> Option<Placement> {
        let x = item.position.map(|position| position.x).or(item.x)? * self.width;
        let seat = self.seat_of((item, figure), false);
        let mut turned = turned(item, figure, height_of(item, figure, seat));
        let mut shift = 0.0;
        if matches!(figure, Figure::Words(_)) && (0.0..=self.width).contains(&x) {
            // They were placed with a wider screen in mind.
            let (low, high) = box_around(turned);
            let fitting = ((self.width - 2.0 * MARGIN) / (high.x - low.x)).min(1.0);
            turned = Affine2::from_scale(Vec2::splat(fitting)) * turned;
            let (left, right) = (x + low.x * fitting, x + high.x * fitting);
            shift = (-left).max(0.0) - (right - self.width).max(0.0);
        }
        let onto_screen = match item.position {
            Some(position) if seat == Seat::Floating => Affine2::from_translation(position.with_x(x + shift)) * turned,
            _ => self.grounded(turned, &base_of(turned, figure), x + shift, seat),
        };
        Some(Placement { figure: figure.clone(), onto_screen, seat })
    }

    /// `has_words` says whether there are unplaced words for a picture to go with.
    pub(super) fn seat_of(&self, (item, figure): Item, has_words: bool) -> Seat {
        let is_plain = item.font.is_none() && item.color.is_none() && item.rotation == 0.0 && item.glow == 0.0;
        let is_unplaced = item.position.is_none() && item.x.is_none();
        let (can_stand, is_short) = match figure {
            Figure::Words(words) => (words.fixed().is_some(), words.fixed().is_some_and(is_short)),
            _ => (true, false),
        };
        match figure {
            _ if self.has_land && can_stand && item.standing.unwrap_or(is_short && is_plain && is_unplaced) => {
                Seat::Standing(DISTANCES[0])
            }
            _ if item.position.is_some() => Seat::Floating,
            _ if item.x.is_some() || item.standing == Some(true) => Seat::Planted,
            Figure::Words(_) => Seat::Floating,
            Figure::Picture(_) if has_words => Seat::Floating,
            _ => Seat::Planted,
        }
    }

    /// The height on the screen of the ground that such an item has under it.
    pub(super) fn ground_at(&self, x: f32, seat: Seat) -> f32 {
        let distance = if let Seat::Standing(distance) = seat { distance } else { CREST_DISTANCE };
        self.hill.as_ref().map_or(0.0, |hill| flank_at(hill.height_at(x), distance))
    }

    /// Sunk until the whole of its base is in the ground.
    pub(super) fn grounded(&self, turned: Affine2, base: &[Vec2], x: f32, seat: Seat) -> Affine2 {
        const FOOTING: f32 = 0.002;
        let lowest = base.iter().map(|point| point.y).reduce(f32::min).unwrap_or_default();
        let ground = base.iter().map(|point| self.ground_at(x + point.x, seat)).reduce(f32::min).unwrap_or_default();
        Affine2::from_translation(Vec2::new(x, ground - lowest - FOOTING)) * turned
    }
}

fn is_short(text: &str) -> bool {
    text.chars().count() <= SHORT_WORDS.0 && text.lines().count() <= SHORT_WORDS.1
}

pub(super) fn height_of(item: &SceneryItem, figure: &Figure, seat: Seat) -> f32 {
    let line = LINE_HEIGHTS[usize::from(matches!(seat, Seat::Standing(_)))];
    item.height.unwrap_or(if let Figure::Words(words) = figure { line * words.lines() } else { USUAL_HEIGHT })
}

/// With its pivot at the origin.
pub(super) fn turned(item: &SceneryItem, figure: &Figure, height: f32) -> Affine2 {
    let size = Vec2::new(figure.aspect(), 1.0) * height;
    Affine2::from_scale_angle_translation(size, item.rotation.to_radians(), Vec2::ZERO)
        * Affine2::from_translation(-item.pivot)
}

/// Some of the lowest of its solid points, the outermost among them.
pub(super) fn base_of(turned: Affine2, figure: &Figure) -> Vec<Vec2> {
    const BASE_SHARE: f32 = 0.02;
    const MOST_POINTS: usize = 12;
    let solid: Vec<Vec2> = match figure {
        Figure::Shape(shape) => shape.triangles.as_flattened().to_vec(),
        Figure::Words(words) => (0..=8).map(|step| Vec2::new(step as f32 / 8.0, words.baseline())).collect(),
        Figure::Picture(picture) => {
            let level = &picture.levels_within(BASE_SAMPLES)[0];
            let size = Vec2::new(level.width() as f32, level.height() as f32);
            let opaque = level.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] >= 128);
            opaque.map(|(x, y, _)| Vec2::new(x as f32 + 0.5, size.y - y as f32 - 1.0) / size).collect()
        }
    };
    let points = || solid.iter().map(|point| turned.transform_point2(*point));
    let lowest = points().min_by(|a, b| a.y.total_cmp(&b.y)).unwrap_or_default();
    let mut base: Vec<_> = points().filter(|point| point.y <= lowest.y + BASE_SHARE * turned.y_axis.length()).collect();
    base.sort_by(|a, b| a.x.total_cmp(&b.x));
    base.iter().step_by(base.len() / MOST_POINTS + 1).chain(base.last()).copied().chain([lowest]).collect()
}
