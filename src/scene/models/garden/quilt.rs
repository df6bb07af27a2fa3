//! The soft snow on pads of leaves and needles.

use glam::Vec3;

use crate::random::Stream;
use crate::scene::models::parts::distance::{ellipsoid, melted, mottle};
use crate::scene::models::{Paint, Sculpture};
use crate::scene::noise::Noise;

/// Ellipsoids of snow that have run together.
pub(super) fn add_quilt(model: &mut Sculpture, lobes: Vec<(Vec3, Vec3)>, fillet: f32, random: &mut Stream) {
    let noise = Noise::new(random);
    let (low, high) = lobes
        .iter()
        .fold((Vec3::MAX, Vec3::MIN), |(low, high), &(at, radii)| (low.min(at - radii), high.max(at + radii)));
    let distance = move |point: Vec3| {
        let bare = lobes.iter().fold(9.0, |all, &(at, radii)| melted(all, ellipsoid(point - at, radii), fillet));
        if bare > 0.05 { bare - 0.02 } else { 0.8 * (bare + 0.009 * mottle(noise, 9.0 * point)) }
    };
    model.lump(low - fillet, high + fillet, distance, |_, _| Paint::SNOW);
}
