//! The colours of a temple, and the walls, screens and rails that its buildings share.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles};

use crate::scene::models::{Paint, Sculpture};

pub const VERMILION: Vec3 = Vec3::new(0.86, 0.085, 0.03);
pub const CYPRESS: Vec3 = Vec3::new(0.085, 0.048, 0.03);
pub const PLASTER: Paint = Paint::coat(Vec3::new(0.8, 0.76, 0.68));
pub const TILE: Paint = Paint::coat(Vec3::new(0.018, 0.02, 0.026));
pub const BRONZE: Paint = Paint::coat(Vec3::new(0.06, 0.075, 0.06));
pub const GILT: Paint = Paint::coat(Vec3::new(0.85, 0.58, 0.16));
pub const GRANITE: Vec3 = Vec3::splat(0.13);

/// Lamplight behind paper, which the day whitens.
pub fn paper(glow: f32) -> Paint {
    Paint { accent: glow, ..Paint::pale(0.25, 0.0) }
}

/// Calls `build` for each wall that is seen, with that wall in the plane z = 0, and gives it half its length.
pub fn each_wall(model: &mut Sculpture, floor: f32, half: Vec2, mut build: impl FnMut(&mut Sculpture, f32)) {
    for side in 0..4 {
        let half = if side % 2 == 0 { half } else { half.yx() };
        model.part(Vec3::Y * floor, side as f32 * FRAC_PI_2, |model| {
            if model.shows(Vec3::NEG_Z) {
                model.part(Vec3::NEG_Z * half.y, 0.0, |model| build(model, half.x));
            }
        });
    }
}

/// A paper screen in its lattice. `glow` is asked about each pane's middle.
pub(super) fn add_screen(model: &mut Sculpture, centre: Vec3, half: Vec2, panes: [u32; 2], glow: impl Fn(Vec2) -> f32) {
    let cell = half / Vec2::new(panes[0] as f32, panes[1] as f32);
    model.panel(centre, half + 0.035, Paint::stained(0.5 * CYPRESS));
    model.panel(centre + Vec3::NEG_Z * 0.01, half - 0.02, Paint::accent(0.22 * glow(centre.xy())));
    for (column, row) in (0..panes[0]).flat_map(|column| (0..panes[1]).map(move |row| (column, row))) {
        let middle = centre.xy() - half + cell * Vec2::new(2.0 * column as f32 + 1.0, 2.0 * row as f32 + 1.0);
        model.panel(middle.extend(centre.z - 0.02), cell - 0.018, paper(glow(middle)));
    }
}

pub(super) fn add_rail(model: &mut Sculpture, half: f32, height: f32, paint: Paint) {
    let posts = (2.0 * half / 1.1).round();
    for post in 0..=posts as u32 {
        let foot = Vec3::X * half * (2.0 * post as f32 / posts - 1.0);
        model.beam(foot, foot + Vec3::Y * height, 0.045, paint);
    }
    for (up, past, radius, paint) in [(0.2, 0.1, 0.04, paint), (0.6, 0.15, 0.035, paint), (1.0, 0.3, 0.05, paint)] {
        model.beam(Vec3::new(-half - past, up * height, 0.0), Vec3::new(half + past, up * height, 0.0), radius, paint);
    }
    model.beam(
        Vec3::new(-half - 0.25, height + 0.06, 0.0),
        Vec3::new(half + 0.25, height + 0.06, 0.0),
        0.05,
        Paint::SNOW,
    );
}
