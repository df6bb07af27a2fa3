// The tone curve, from linear light to what the screen shows, and back. `render/tone.rs` has the way back too.

fn tone(light: vec3f) -> vec3f {
    let exposed = 1.0 - exp(-EXPOSURE * pow(max(light, vec3f(1e-9)), vec3f(CONTRAST)));
    return select(1.055 * pow(exposed, vec3f(1.0 / 2.4)) - 0.055, 12.92 * exposed, exposed < vec3f(0.0031308));
}

fn untone(shown: vec3f) -> vec3f {
    let exposed = select(pow((shown + 0.055) / 1.055, vec3f(2.4)), shown / 12.92, shown < vec3f(0.04045));
    let stopped = -log(1.0 - min(exposed, vec3f(WHITEST)));
    return pow(max(stopped / EXPOSURE, vec3f(1e-9)), vec3f(1.0 / CONTRAST));
}
