// Lays one whole picture over another. The blend constant is its opacity; a picture of one pixel is a flat colour.

import package::shared::screen::vertex;

var picture: texture_2d<f32>;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    return vec4f(textureLoad(picture, min(vec2u(fragment.xy), textureDimensions(picture) - 1u), 0).rgb, 1.0);
}
