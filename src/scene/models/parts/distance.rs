//! Distances to simple solids, from which lumps are made.

use glam::{Vec2, Vec3};

use crate::scene::noise::Noise;

pub fn rounded_box(point: Vec3, half: Vec3, radius: f32) -> f32 {
    let out = point.abs() - half + radius;
    out.max(Vec3::ZERO).length() + out.max_element().min(0.0) - radius
}

/// The nearer of two surfaces, with a fillet this wide between them.
pub fn melted(a: f32, b: f32, fillet: f32) -> f32 {
    let share = (1.0 - (a - b).abs() / fillet).max(0.0);
    a.min(b) - share * share * fillet / 4.0
}

pub fn ellipsoid(point: Vec3, radii: Vec3) -> f32 {
    let (out, slope) = ((point / radii).length(), (point / (radii * radii)).length());
    out * (out - 1.0) / slope.max(1e-6)
}

/// Noise that covers a solid from any side.
pub fn mottle(noise: Noise, point: Vec3) -> f32 {
    noise.layered(Vec2::new(point.x + 0.6 * point.z, point.y + 0.3 * point.z), 3)
}
