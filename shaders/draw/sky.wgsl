// The sky that does not move.

@fragment
fn fragment(@builtin(position) fragment: vec4f) -> Painted {
    let point = to_world(fragment.xy);
    let shown = tone(bare_sky(point) * vignette(point)) * view.brightness + dither(fragment.xy);
    return Painted(vec4f(shown, 0.0), vec4f(0.0));
}
