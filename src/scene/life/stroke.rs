//! The strokes that small living things are made of.

use glam::{Vec2, Vec3};

use crate::scene::land::lens::{FOCAL_LENGTH, Lens};

/// A small tapered line with round ends, on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub ends: [Vec2; 2],
    pub radii: [f32; 2],
    /// In metres. It is hidden by what is nearer.
    pub distance: f32,
    /// From 0 for a hard edge to 1 for a blur.
    pub softness: f32,
    pub pigment: Pigment,
    pub opacity: f32,
}

impl Stroke {
    /// A soft round one.
    pub fn blot(centre: Vec2, radius: f32, distance: f32, pigment: Pigment, opacity: f32) -> Self {
        Self { ends: [centre; 2], radii: [radius; 2], distance, softness: 1.0, pigment, opacity }
    }

    /// One with a hard edge between two positions on the land, each with its radius in metres.
    pub fn between(lens: &Lens, ends: [(Vec3, f32); 2], pigment: Pigment) -> Self {
        Self {
            ends: ends.map(|(position, _)| lens.project(position)),
            radii: ends.map(|(position, radius)| radius * FOCAL_LENGTH / position.z),
            distance: ends[0].0.z,
            softness: 0.0,
            pigment,
            opacity: 1.0,
        }
    }
}

/// What a stroke is made of. The light gives it its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pigment {
    /// From 0 for a blue star to 1 for an orange one.
    Starlight(f32),
    Feathers,
    WhiteFeathers,
    /// A clock's hands.
    Iron,
    /// Lamplight in the air.
    Beam,
    /// The light of fireworks in its colour: over land, in a sky with none, on water or ice, and as it falls on the snow.
    Spark(Vec3),
    SkySpark(Vec3),
    MirroredSpark(Vec3),
    Sheen(Vec3),
    Powder,
    /// On snow.
    Shadow,
    /// Shows on lit windows only.
    DarkPane,
    /// Shows on their warm reflections only, with this share of the snow's brightness.
    MirroredPane(f32),
}
