// The screen, and the camera that looks through it at the land.
//
// A point is on the screen, in world units. A position is on the land, in metres: x right, y up, z away.

import constants::FOCAL_LENGTH;
import package::shared::noise::{hash2, unit};

struct View {
    pixels: vec2f,
    // The x of the screen's right edge.
    width: f32,
    brightness: f32,
    // Metres above the ice.
    eye: f32,
    // The height on the screen of all that is level with the eye.
    horizon: f32,
    // 1 for on and 0 for off, as are all switches.
    antialias: f32,
    seed: u32,
}

var<uniform> view: View;

// The height of a pixel in world units.
fn pixel() -> f32 {
    return 1.0 / view.pixels.y;
}

fn to_clip(point: vec2f) -> vec4f {
    return vec4f(point / vec2f(view.width, 1.0) * 2.0 - 1.0, 0.0, 1.0);
}

// A share runs from 0 to 1 over a picture, from its top left corner.
fn point_at(share: vec2f) -> vec2f {
    return vec2f(share.x * view.width, 1.0 - share.y);
}

fn share_at(point: vec2f) -> vec2f {
    return vec2f(point.x / view.width, 1.0 - point.y);
}

fn to_world(fragment: vec2f) -> vec2f {
    return point_at(fragment / view.pixels);
}

// The line of sight through a point, with a z of 1.
fn sight_through(point: vec2f) -> vec3f {
    return vec3f((point - vec2f(0.5 * view.width, view.horizon)) / FOCAL_LENGTH, 1.0);
}

fn position_along(sight: vec3f, distance: f32) -> vec3f {
    return vec3f(0.0, view.eye, 0.0) + sight * distance;
}

fn project(position: vec3f) -> vec2f {
    return vec2f(0.5 * view.width, view.horizon) + FOCAL_LENGTH * vec2f(position.x, position.y - view.eye) / position.z;
}

// A smoothstep whose edges may come in either order.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    let share = saturate((value - start) / (end - start));
    return share * share * (3.0 - 2.0 * share);
}

fn squared(value: f32) -> f32 {
    return value * value;
}

// Noise of just under one level, which breaks up bands and leaves a colour that the screen can show as it is.
fn dither(fragment: vec2f) -> f32 {
    return (unit(hash2(u32(fragment.x), u32(fragment.y))) - 0.5) * (0.98 / 255.0);
}
