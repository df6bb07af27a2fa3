// Gives the land new colours at once: each pixel changes by as much as a draft of it has.

import package::shared::canvas::{Canvas, vertex};
import package::shared::finite::storable;
import package::shared::painted::Painted;

var smooth_sampler: sampler;
var old_nearness: texture_2d<f32>;
var old_land: texture_2d<f32>;
var old_draft: texture_2d<f32>;
var new_draft: texture_2d<f32>;

// Light that is fainter than this is added to rather than multiplied, so that black can change too.
const FAINT = 0.01;

@fragment
fn fragment(in: Canvas) -> Painted {
    let texel = vec2i(in.fragment.xy);
    let before = textureSampleLevel(old_draft, smooth_sampler, in.share, 0.0) + FAINT;
    let after = textureSampleLevel(new_draft, smooth_sampler, in.share, 0.0) + FAINT;
    let land = textureLoad(old_land, texel, 0);
    let relit = max((land + FAINT) * after / before - FAINT, vec4f(0.0));
    // What hid the sky wholly still does.
    let hiding = mix(saturate(relit.a), 1.0, land.a * land.a);
    return Painted(storable(vec4f(relit.rgb, hiding)), textureLoad(old_nearness, texel, 0));
}
