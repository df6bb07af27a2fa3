// What stands in front of the things that live. `shared/painted.wgsl` says what the painting's two textures hold.

import constants::{CREST_DISTANCE, SKY_LAYER_ZERO};
import package::shared::painted::nearness_at;
import package::shared::sky::sky_seen_at;
import package::shared::view::{dither, share_at, to_world};

// As `to_sky_layer` packs it.
var sky_layer: texture_2d<f32>;
var smooth_sampler: sampler;
var still: texture_2d<f32>;
var nearness: texture_2d<f32>;

// A byte holds a difference of shown light in steps of this many levels, and SKY_LAYER_ZERO stands for none.
// A software renderer filters bytes far faster than floats.
const SKY_LAYER_STEP = 1.5;

// Light to add to the painted sky, as it is shown, and the opacity of the clouds.
fn sky_layer_at(in_sky: vec2f) -> vec4f {
    let texel = textureSampleLevel(sky_layer, smooth_sampler, share_at(in_sky), 0.0);
    return vec4f((texel.rgb - SKY_LAYER_ZERO) * SKY_LAYER_STEP, texel.a);
}

fn to_sky_layer(added: vec3f, clouds: f32, fragment: vec2f) -> vec4f {
    return vec4f(added / SKY_LAYER_STEP + SKY_LAYER_ZERO + dither(fragment), clouds);
}

// The share of a pixel in which the sky shows, past the land and the clouds.
fn open_sky_at(fragment: vec2f) -> f32 {
    let clouds = sky_layer_at(sky_seen_at(to_world(fragment))).a;
    return (1.0 - textureLoad(still, vec2i(fragment), 0).a) * (1.0 - clouds);
}

// The share of a pixel in which something of this nearness shows. It fades out over `blur` of nearness behind the land.
fn unhidden_at(fragment: vec2f, own_nearness: f32, blur: f32) -> f32 {
    let there = textureLoad(nearness, vec2i(fragment), 0);
    let floating_scenery = saturate(2.0 * min(there.g, there.b) - 1.0);
    let covered = select(there.g, floating_scenery, own_nearness > nearness_at(CREST_DISTANCE));
    return saturate((own_nearness - there.r) / blur) * (1.0 - covered);
}

// A blur for what has a hard edge: one step of the texture.
const CRISP = 1.0 / 255.0;
