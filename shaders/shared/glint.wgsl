// Crystals in lying snow that catch the light.

import package::shared::light::light;
import package::shared::noise::{bytes, hash, hash2, unit};
import package::shared::view::{pixel, squared, view};

const GLINT_CELLS = 90.0;
const GLINT_RADIUS = 0.0006;

// `share` of a grid's cells have a glint. One smaller than a pixel is dimmed instead of shrunk.
fn glint(point: vec2f, share: f32) -> f32 {
    let cell = vec2u(point * GLINT_CELLS);
    let bits = hash2(hash(view.seed + cell.x), cell.y);
    let offset = (fract(point * GLINT_CELLS) - 0.2 - 0.6 * bytes(bits).xy) / GLINT_CELLS;
    let radius = max(GLINT_RADIUS, 0.6 * pixel());
    let spot = exp(-dot(offset, offset) / (radius * radius)) * squared(GLINT_RADIUS / radius);
    return light.glints * f32(unit(hash(bits)) < share) * bytes(bits).z * spot;
}
