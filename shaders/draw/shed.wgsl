// The snow of a digit that has changed: crumbs fall from its ledges.

import package::shared::crumb::{Crumb, crumb, crumb_alpha};
import package::shared::flake_style::style;
import package::shared::noise::hash;
import package::shared::view::view;

// Since it changed.
var<uniform> seconds: f32;

// Ledges are far narrower than crumbs, so only one in this many has one.
const SPARSENESS = 3u;

struct Strip {
    @builtin(vertex_index) corner: u32,
    @builtin(instance_index) index: u32,
    // Its x and its top come first.
    @location(0) ledge: vec4f,
    @location(2) depth: f32,
    // 1 if its snow falls.
    @location(3) falls: f32,
}

@vertex
fn vertex(strip: Strip) -> Crumb {
    let depth = strip.depth * strip.falls * f32(hash(~strip.index) % SPARSENESS == 0u);
    return crumb(strip.corner, strip.index, strip.ledge.xy, depth, seconds);
}

@fragment
fn fragment(in: Crumb) -> @location(0) vec4f {
    return vec4f(style.mean_tint * style.skylight * view.brightness, 1.0) * crumb_alpha(in);
}
