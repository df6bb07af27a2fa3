// A billboard: the sprite of a model, standing on the land.

import package::vista::country::smooth_sampler;

struct Model {
    // Left, bottom, right and top, in the model's units.
    bounds: vec4f,
    // The sprite's depths run from this far in front of the foot to as far behind it.
    depth: f32,
    radius: f32,
    translucency: f32,
    is_built: f32,
    // Whether it turns to the sun to cast its shadow, as all that is round may.
    is_round: f32,
    texels_per_unit: f32,
    // The shares of its width between which its top edge runs. A pointed billboard has fewer empty pixels.
    top_edge: vec2f,
    // `STANDS`, `FLOATS`, or between them if it sways.
    motion: f32,
    // As `Habit` in `scene/models/kind.rs`.
    habit: u32,
    // As in `Kind`.
    fill_light: f32,
}

struct Thing {
    @builtin(vertex_index) corner: u32,
    @location(0) foot: vec3f,
    // Metres for each of the model's units, upwards.
    @location(1) scale: f32,
    // Where one of its units sideways leads.
    @location(2) run: vec3f,
    @location(3) tint: f32,
}

var<uniform> model: Model;
// Accent, wood and snow, and coverage.
var paint: texture_2d<f32>;

fn sprite_share(thing: Thing) -> vec2f {
    let corner = vec2f(f32(thing.corner & 1u), f32(thing.corner >> 1u));
    return vec2f(mix(mix(model.top_edge.x, model.top_edge.y, corner.x), corner.x, corner.y), corner.y);
}

// From the foot to a corner, in metres.
fn corner_offset(thing: Thing, run: vec3f) -> vec3f {
    let spot = mix(model.bounds.xw, model.bounds.zy, sprite_share(thing));
    return run * spot.x + vec3f(0.0, thing.scale * spot.y, 0.0);
}

// A little sharper than the scale suggests, as many samples are averaged.
fn mip_level(pixels_per_unit: f32) -> f32 {
    return max(log2(model.texels_per_unit / pixels_per_unit) - 0.7, 0.0);
}

// `sprite` is where in it, and at which of its levels.
fn texel_of(picture: texture_2d<f32>, sprite: vec3f) -> vec4f {
    return textureSampleLevel(picture, smooth_sampler, sprite.xy, sprite.z);
}
