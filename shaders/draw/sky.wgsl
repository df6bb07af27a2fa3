// The sky that does not move.

import package::shared::painted::Painted;
import package::shared::screen::vertex;
import package::shared::sky::{bare_sky, vignette};
import package::shared::tone::tone;
import package::shared::view::{dither, to_world, view};

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let point = to_world(fragment.xy);
    let shown = tone(bare_sky(point) * vignette(point)) * view.brightness + dither(fragment.xy);
    return Painted(vec4f(shown, 0.0), vec4f(0.0));
}
