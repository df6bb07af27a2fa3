//! The albedos of a town.

use glam::{Vec3, vec3};

use crate::scene::models::Paint;

/// Albedos: ochre, sky blue, rose, cream, sage, brick red, white and apricot.
pub const WALL_COLOURS: [Vec3; 8] = [
    vec3(0.9, 0.54, 0.13),
    vec3(0.3, 0.52, 0.74),
    vec3(0.84, 0.36, 0.34),
    vec3(0.9, 0.78, 0.54),
    vec3(0.36, 0.58, 0.4),
    vec3(0.62, 0.14, 0.08),
    vec3(0.92, 0.87, 0.78),
    vec3(0.92, 0.46, 0.22),
];
pub const BEAMS: [Vec3; 3] = [vec3(0.1, 0.045, 0.024), vec3(0.2, 0.04, 0.025), vec3(0.06, 0.034, 0.024)];
/// Of shutters, doors and shop fronts.
pub const JOINERY: [Vec3; 4] =
    [vec3(0.03, 0.15, 0.09), vec3(0.26, 0.03, 0.025), vec3(0.05, 0.14, 0.25), vec3(0.12, 0.06, 0.03)];
/// The back of a shop.
pub const ROOM: Vec3 = vec3(0.8, 0.5, 0.25);
pub const STONE: Vec3 = vec3(0.46, 0.36, 0.29);
pub const STUCCO: Vec3 = vec3(0.86, 0.82, 0.74);
pub const TILE: Vec3 = vec3(0.27, 0.075, 0.045);
pub const IRON: Paint = Paint::coat(vec3(0.018, 0.022, 0.026));
pub const GOLD: Vec3 = vec3(0.9, 0.6, 0.15);
pub const COPPER: Vec3 = vec3(0.13, 0.34, 0.28);
pub const SLATE: Vec3 = vec3(0.05, 0.055, 0.07);
pub const WOOD: Vec3 = vec3(0.2, 0.1, 0.05);
