// What each pixel of a strip shows, as `sort.wgsl` found.

var shown: texture_2d<u32>;

// The distance and the material.
fn shown_at(texel: vec2i) -> vec2f {
    return bitcast<vec2f>(textureLoad(shown, texel, 0).xy);
}
