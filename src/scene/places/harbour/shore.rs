//! The rocky islands and shores of a harbour.

use glam::{IVec2, Vec2};

use crate::geometry::ramp;
use crate::scene::land::form::Shaping;
use crate::scene::noise::{Noise, cell_of};

pub const SEABED: f32 = -4.0;

pub struct Skerry {
    pub centre: Vec2,
    /// Of its shore.
    pub radii: Vec2,
    pub height: f32,
}

pub fn shaping(skerries: Vec<Skerry>, noise: Noise) -> Shaping {
    Box::new(move |spot, _| skerries.iter().filter_map(|skerry| skerry.height_at(spot, noise)).fold(SEABED, f32::max))
}

impl Skerry {
    /// It rises steeply from the water in boulders, and then in crags that grow with its height.
    fn height_at(&self, spot: Vec2, noise: Noise) -> Option<f32> {
        let offset = (spot - self.centre) / self.radii;
        if offset.length_squared() > 2.25 {
            return None;
        }
        let size = self.radii.min_element();
        let out = offset.length() + 0.1 * noise.layered(spot / (0.6 * size), 2);
        let inland = (1.0 - out) * size;
        let bank = 1.1 * (inland / 1.6).min(1.0);
        let crags = 0.75 + 0.7 * (0.35 - noise.layered(spot / (0.55 * size) + 3.0, 4).abs());
        let dome = self.height * ramp(1.08, -0.25, out) * crags;
        let boulder = (self.centre.y / 30.0).max(2.6);
        let shore = ramp(-3.5, -0.5, inland / boulder * 2.6) * (0.3 + 0.7 * ramp(2.5 * boulder, 0.0, inland));
        Some(bank + dome + 0.42 * boulder * shore * (boulders(spot / boulder, noise) - 0.35))
    }
}

/// Domes of different heights, about a unit apart.
fn boulders(point: Vec2, noise: Noise) -> f32 {
    let dome = |neighbour: i32| {
        let cell = cell_of(point) + IVec2::new(neighbour % 3 - 1, neighbour / 3 - 1);
        let away = point.distance_squared(cell.as_vec2() + noise.scatter(cell));
        (1.0 - away / 0.42).max(0.0).sqrt() * (0.3 + noise.scatter(cell + 77).x)
    };
    (0..9).map(dome).fold(0.0, f32::max)
}
