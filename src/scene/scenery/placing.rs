//! Where each item goes. One that is not told finds a place that fits the screen and keeps off the scene's focus.

use glam::{Affine2, Vec2};

use super::box_around;
use crate::config::sections::SceneryItem;
use crate::import::Figure;
use crate::scene::hill::Hill;

const USUAL_HEIGHT: f32 = 0.2;
const LINE_HEIGHT: f32 = 0.15;
/// The share of the screen, each way, that an item may fill if it places itself.
const LARGEST_SHARE: Vec2 = Vec2::new(0.86, 0.7);
/// Words would like their middle at this height.
const EYE_LEVEL: f32 = 0.62;
/// Places are tried on a grid of this many steps to each side of the best.
const STEPS: i32 = 16;
/// Hiding this area of anything is as bad as being a whole world unit from the best place.
const HIDDEN_AREA: f32 = 0.002;
/// Going aside is this much worse than going up or down, which stacks words under one another.
const SIDEWAYS_COST: f32 = 2.5;
/// Pixels of a picture are looked at for its base, this many along a side at the most.
const BASE_SAMPLES: u32 = 256;

/// A bottom left and a top right corner.
pub type Box2 = (Vec2, Vec2);

/// What items have to fit in with.
#[derive(Clone, Default)]
pub struct Surroundings {
    pub hill: Option<std::sync::Arc<Hill>>,
    /// The x of the screen's right edge.
    pub width: f32,
    /// The moon and the buildings.
    pub foci: Vec<Box2>,
}

impl Surroundings {
    /// For each item, what takes its unit square, with y up, to the world.
    pub fn place(&self, items: &[(&SceneryItem, &Figure)]) -> Vec<Affine2> {
        let told = |&(item, figure): &(&SceneryItem, &Figure)| {
            let turned = turned(item, figure, height_of(item, figure));
            let floating = item.position.map(|at| Affine2::from_translation(at * Vec2::new(self.width, 1.0)) * turned);
            floating.or_else(|| Some(self.standing(turned, &base_of(turned, figure), item.x? * self.width)))
        };
        let told: Vec<_> = items.iter().map(told).collect();
        let mut taken: Vec<Box2> =
            self.foci.iter().copied().chain(told.iter().flatten().copied().map(box_around)).collect();
        let mut find = |(item, figure)| {
            let placement = self.free_place(item, figure, &taken);
            taken.push(box_around(placement));
            placement
        };
        items.iter().zip(told).map(|(&item, told)| told.unwrap_or_else(|| find(item))).collect()
    }

    /// Words float, and all else stands on the hill.
    fn free_place(&self, item: &SceneryItem, figure: &Figure, taken: &[Box2]) -> Affine2 {
        let (screen, height) = (Vec2::new(self.width, 1.0), height_of(item, figure));
        let (low, high) = box_around(turned(item, figure, height));
        let fitting = (LARGEST_SHARE * screen / (high - low)).min_element().min(1.0);
        let (turned, size) = (turned(item, figure, height * fitting), (high - low) * fitting);
        let (middle, base) = (low.midpoint(high) * fitting, base_of(turned, figure));
        let leeway = (screen - size) / 2.0 * LARGEST_SHARE.x;
        let steps = || (-STEPS..=STEPS).map(|step| step as f32 / STEPS as f32);
        let across = steps().map(|step| self.width / 2.0 + step * leeway.x - middle.x);
        let lowest = self.hill.as_ref().map_or(0.0, |hill| hill.heights_between(0.0, self.width).y) + size.y / 2.0;
        let heights = || steps().map(|step| (0.5 + step * leeway.y).max(lowest.min(0.5 + leeway.y)) - middle.y);
        let candidates: Vec<Affine2> = match figure {
            Figure::Words(_) => across
                .flat_map(|x| heights().map(move |y| Affine2::from_translation(Vec2::new(x, y)) * turned))
                .collect(),
            _ => across.map(|x| self.standing(turned, &base, x)).collect(),
        };
        let cost = |placement: &Affine2| {
            let (low, high) = box_around(*placement);
            let hidden = |other: &Box2| (high.min(other.1) - low.max(other.0)).max(Vec2::ZERO).element_product();
            let off = (low.midpoint(high) - Vec2::new(self.width / 2.0, EYE_LEVEL)).abs();
            taken.iter().map(hidden).sum::<f32>() / HIDDEN_AREA + SIDEWAYS_COST * off.x + off.y
        };
        candidates.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(turned)
    }

    /// Sunk until the whole of its base is in the ground.
    fn standing(&self, turned: Affine2, base: &[Vec2], x: f32) -> Affine2 {
        const FOOTING: f32 = 0.002;
        let lowest = base.iter().map(|point| point.y).reduce(f32::min).unwrap_or_default();
        let ground_under = |point: &Vec2| self.hill.as_ref().map_or(0.0, |hill| hill.height_at(x + point.x));
        let ground = base.iter().map(ground_under).reduce(f32::min).unwrap_or_default();
        Affine2::from_translation(Vec2::new(x, ground - lowest - FOOTING)) * turned
    }
}

fn height_of(item: &SceneryItem, figure: &Figure) -> f32 {
    item.height.unwrap_or(if let Figure::Words(words) = figure { LINE_HEIGHT * words.lines() } else { USUAL_HEIGHT })
}

/// With its pivot at the origin.
fn turned(item: &SceneryItem, figure: &Figure, height: f32) -> Affine2 {
    let size = Vec2::new(figure.aspect(), 1.0) * height;
    Affine2::from_scale_angle_translation(size, item.rotation.to_radians(), Vec2::ZERO)
        * Affine2::from_translation(-item.pivot)
}

/// The lowest of its solid points.
fn base_of(turned: Affine2, figure: &Figure) -> Vec<Vec2> {
    const BASE_SHARE: f32 = 0.02;
    let solid: Vec<Vec2> = match figure {
        Figure::Shape(shape) => shape.triangles.as_flattened().to_vec(),
        Figure::Words(words) => words.baseline().into(),
        Figure::Picture(picture) => {
            let level = &picture.levels_within(BASE_SAMPLES)[0];
            let size = Vec2::new(level.width() as f32, level.height() as f32);
            let opaque = level.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] >= 128);
            opaque.map(|(x, y, _)| Vec2::new(x as f32 + 0.5, size.y - y as f32 - 1.0) / size).collect()
        }
    };
    let points = || solid.iter().map(|point| turned.transform_point2(*point));
    let lowest = points().map(|point| point.y).reduce(f32::min).unwrap_or_default();
    points().filter(|point| point.y <= lowest + BASE_SHARE * turned.y_axis.length()).collect()
}
