// What a billboard leaves in a pixel, for it to be lit later.

struct GBuffer {
    // The albedo, and the share of the sky that is seen.
    @location(0) surface: vec4f,
    // The normal's x and y, the metres to the sunny side of the thing, and the share of the sun that gets through.
    @location(1) facing: vec4f,
    // The distance, the height above the foot, the translucency, and the lamplight.
    @location(2) body: vec4f,
    // The square root of the glow as a share of `MOST_GLOW`, how much is coloured paint, how much is bare autumn, and
    // the motion.
    @location(3) finish: vec4f,
}
