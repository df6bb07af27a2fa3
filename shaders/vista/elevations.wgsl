// Maps the ground's height above the eye over its distance, which half floats hold well enough at every distance.

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let spot = in.share * country.cells - 0.5;
    let cell = vec2i(spot);
    let near = mix(height_in(cell), height_in(cell + vec2i(1, 0)), fract(spot.x));
    let far = mix(height_in(cell + vec2i(0, 1)), height_in(cell + vec2i(1, 1)), fract(spot.x));
    return storable(vec4f((mix(near, far, fract(spot.y)) - view.eye) / distance_at(spot.y)));
}
