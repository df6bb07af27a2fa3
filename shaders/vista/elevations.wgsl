// Maps the ground's height above the eye over its distance, which half floats hold well enough at every distance.

import package::shared::canvas::{Canvas, vertex};
import package::shared::finite::storable;
import package::shared::view::view;
import package::vista::country::{country, distance_at};
import package::vista::heights::height_in;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let spot = in.share * country.cells - 0.5;
    let cell = vec2i(spot);
    let near = mix(height_in(cell), height_in(cell + vec2i(1, 0)), fract(spot.x));
    let far = mix(height_in(cell + vec2i(0, 1)), height_in(cell + vec2i(1, 1)), fract(spot.x));
    return storable(vec4f((mix(near, far, fract(spot.y)) - view.eye) / distance_at(spot.y)));
}
