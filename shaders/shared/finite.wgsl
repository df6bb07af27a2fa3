// What is worked out for a texture of floats passes through here. One NaN in a small texture is a block on the screen.

const LARGEST_HALF = 65504.0;

// Takes NaN and infinity to 0, and keeps the rest within what a half float holds.
fn storable(value: vec4f) -> vec4f {
    const EXPONENT_BITS = vec4u(0x7f800000u);
    // A compiler may take it that no float is NaN, but not that no integer has these bits.
    let bits = bitcast<vec4u>(value);
    let finite = bitcast<vec4f>(select(bits, vec4u(0u), (bits & EXPONENT_BITS) == EXPONENT_BITS));
    return clamp(finite, vec4f(-LARGEST_HALF), vec4f(LARGEST_HALF));
}
