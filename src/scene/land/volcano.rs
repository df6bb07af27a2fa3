//! A hollow-flanked cone with a broken rim, and gullies that run straight down from it.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::mountains::STARTS;
use crate::geometry::ramp;
use crate::scene::noise::Noise;

pub fn height_at(summit: Vec3, spot: Vec2, noise: Noise) -> f32 {
    let offset = (spot - summit.xz()) / summit.y;
    let (out, bearing) = (offset.length(), offset.x.atan2(-offset.y));
    let flank = (-(out - 0.13).max(0.0) / 1.2).exp();
    let wander = bearing + 0.09 * noise.layered(3.0 * offset, 3);
    let ribs = |count: f32| 0.4 - noise.at(Vec2::new(count * wander, 0.42 * count * out + count)).abs();
    let gullies = (0.036 * ribs(2.3) + 0.02 * ribs(5.2) + 0.008 * ribs(12.0)) * (0.35 + out).min(1.0)
        + 0.011 * noise.layered(8.0 * offset, 3);
    (-40.0).lerp(summit.y * (1.08 * flank - 0.08 + gullies), ramp(STARTS, STARTS + 900.0, spot.y))
}
