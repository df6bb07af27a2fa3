//! Distance: how the flake pool divides into layers, and how far away each is.

use glam::Vec2;

use super::MARGIN;
use super::land::lens::CREST_DISTANCE;
use crate::config::Config;

/// How large the farthest flake looks beside one at the nearest hill.
const FARTHEST_SCALE: f32 = 0.2;
/// The same for the nearest flake of the foreground.
const NEAREST_SCALE: f32 = 3.2;
/// Snow with depth has this many layers that land.
const DEEP_PLANES: usize = 4;
/// Those and the foreground.
pub const MOST_LAYERS: usize = DEEP_PLANES + 1;
/// Past this many flakes on a 16:9 screen the rest are dust, so that more flakes give finer snow and not a white wall.
const MOST_FULL_FLAKES: u32 = 40_000;
/// The area that all the dust of a vast pool covers on a 16:9 screen, in square world units.
const DUST_AREA: f32 = 0.075;

/// One layer's share of the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    /// The plane that it lands on. The foreground has none.
    pub plane: Option<usize>,
    /// The scales of its farthest and its nearest flake.
    pub scales: Vec2,
    /// The slots below this hold full flakes, and the rest dust.
    pub full_flakes: u32,
    pub count: u32,
}

pub fn plane_count(config: &Config) -> usize {
    if config.snow.depth { DEEP_PLANES } else { 1 }
}

/// How large things look at the front of a plane's layer.
pub fn scale_at(plane: usize) -> f32 {
    FARTHEST_SCALE.powf(plane as f32 / DEEP_PLANES as f32)
}

/// How many metres away a flake of this scale is. Flakes shrink more slowly than the land, or far ones would not show.
pub fn distance_at(scale: f32) -> f32 {
    CREST_DISTANCE / (scale * scale.sqrt())
}

/// The layers from the nearest plane's to the farthest's, and then the foreground.
pub fn bands(config: &Config, width: f32) -> Vec<Band> {
    let snow = &config.snow;
    let pool = (f64::from(snow.count) * breadth(width)).round() as u32;
    let full = (f64::from(snow.count.min(MOST_FULL_FLAKES)) * breadth(width)).round() as u32;
    let foreground = if snow.depth { (full as f32 * snow.foreground).round() as u32 } else { 0 };

    let planes = plane_count(config);
    let scale = |plane: usize| if snow.depth { scale_at(plane) } else { 1.0 };
    // A farther slice of the view holds more air, and so more flakes.
    let weights: Vec<f64> = (0..planes).map(|plane| f64::from(scale(plane)).powf(-2.6)).collect();
    let share = |total: u32, plane: usize| {
        let before = |plane: usize| {
            (f64::from(total) * weights[..plane].iter().sum::<f64>() / weights.iter().sum::<f64>()).round()
        };
        (before(plane + 1) - before(plane)) as u32
    };
    let landing = (0..planes).map(|plane| {
        let full_flakes = share(full - foreground, plane);
        let scales = Vec2::new(scale(plane + 1), scale(plane));
        Band { plane: Some(plane), scales, full_flakes, count: full_flakes + share(pool - full, plane) }
    });
    let passing =
        Band { plane: None, scales: Vec2::new(1.0, NEAREST_SCALE), full_flakes: foreground, count: foreground };
    landing.chain([passing]).collect()
}

/// The diameter of a mote of dust.
pub fn dust_size(config: &Config) -> f32 {
    (DUST_AREA / config.snow.count.max(MOST_FULL_FLAKES) as f32 / std::f32::consts::FRAC_PI_4).sqrt()
}

/// The width that flakes fill, against that on a 16:9 screen.
fn breadth(width: f32) -> f64 {
    f64::from((width + 2.0 * MARGIN) / (16.0 / 9.0 + 2.0 * MARGIN))
}
