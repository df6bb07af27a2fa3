// Lays the squall over the land, which it hides the more the farther that is.

import constants::CREST_DISTANCE;
import package::draw::squall::squall;
import package::shared::canvas::{Canvas, vertex};
import package::shared::painted::nearness_at;
import package::shared::view::{dither, ramp};

var billows: texture_2d<f32>;
var smooth_sampler: sampler;
var nearness: texture_2d<f32>;

// Distances here run as nearness does, but from 0 at the eye to 1 for the sky.
// One can see this far while it is shut, and that far once it has gone.
const VISIBILITY = vec2f(0.2, 1.5);
// Land goes from plain sight to hidden over this much distance, and a billow moves that by this much.
const DEPTH_OF_HAZE = 0.46;
const BILLOWING = 0.3;
// Even the nearest land is hidden by this much, which gives way between these stages of the clearing.
const VEIL = 0.56;
const UNVEILING = vec2f(0.2, 0.7);

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let billow = textureSampleLevel(billows, smooth_sampler, in.share, 0.0);
    let there = textureLoad(nearness, vec2i(in.fragment.xy), 0);
    let distance = 1.0 - min(there.r + there.g * nearness_at(CREST_DISTANCE), 1.0);
    let visibility = mix(VISIBILITY.x, VISIBILITY.y, squall.clearing) - BILLOWING * (billow.a - 0.5);
    let hidden = ramp(-DEPTH_OF_HAZE, 0.5 * DEPTH_OF_HAZE, distance - visibility);
    let opacity = mix(hidden, 1.0, VEIL * ramp(UNVEILING.y, UNVEILING.x, squall.clearing));
    // Whatever is left of it goes before it does.
    let left = ramp(1.0, 0.85, squall.clearing);
    return vec4f(billow.rgb + dither(in.fragment.xy), 1.0) * opacity * left;
}
