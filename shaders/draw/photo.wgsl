// The plain sky, where that is a picture.

import package::shared::painted::Painted;
import package::shared::photo::photo_at;
import package::shared::screen::vertex;
import package::shared::view::{dither, pixel, to_world, view};

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let color = photo_at(to_world(fragment.xy), pixel());
    return Painted(vec4f(color * view.brightness + dither(fragment.xy), 0.0), vec4f(0.0));
}
