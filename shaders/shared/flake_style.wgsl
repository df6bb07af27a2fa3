// How flakes look. Colours are as the screen shows them.

import constants::MOST_TINTS;

struct FlakeStyle {
    tints: array<vec4f, MOST_TINTS>,
    // For each lamp that flakes pass: its x and y on the screen, its distance, and its reach in metres.
    lamp_x: vec4f,
    lamp_y: vec4f,
    lamp_distance: vec4f,
    lamp_reach: vec4f,
    mean_tint: vec3f,
    tint_count: u32,
    // The light on a flake: anywhere, against the moon or the sun, and by a lamp.
    skylight: vec3f,
    // Seconds by which flakes are drawn behind the last tick.
    lag: f32,
    backlight: vec3f,
    has_moon: f32,
    lamplight: vec3f,
    crystal_size: f32,
    moon: vec2f,
    // Turns a tick.
    spin: f32,
    tumble: f32,
    streak: f32,
    // Screen pixels to one side of a cell of the dust's grid.
    dust_cell: u32,
    // The pictures from this one on are clumps; with the user's own sprite there are none.
    crystal_count: u32,
    clump_count: u32,
}

var<uniform> style: FlakeStyle;
