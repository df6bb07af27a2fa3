// Lays the splatted dust over the picture.

import constants::{DUST_CROWDING, DUST_PER_UNIT};
import package::shared::flake_style::style;
import package::shared::screen::vertex;
import package::shared::view::view;

var dust_picture: texture_2d<u32>;

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> @location(0) vec4f {
    let cell = vec2u(fragment.xy / f32(style.dust_cell));
    let light = f32(textureLoad(dust_picture, cell, 0).r) / DUST_PER_UNIT;
    // Motes in one cell hide each other, as blended sprites would.
    return vec4f(style.mean_tint * style.skylight * view.brightness, 1.0) * (light / (1.0 + DUST_CROWDING * light));
}
