// A far flake: a soft dot. One smaller than a pixel gets dimmer instead of smaller, so that it does not shimmer.

import package::shared::flake::{PELLET, SPINDRIFT, Flake, Traits, kind_of};
import package::shared::flake_light::{PUFF_OPACITY, PUFF_SIZE, Quad, box_round, drawn_position, is_hidden_at};
import package::shared::flake_light::{nearness_of, opacity_of, streak_of, stretch_along_path, sunk_share, to_pixel};
import package::shared::layer::layer;
import package::shared::view::pixel;

// In pixels. A dot this wide adds up to the same light wherever it lies on the pixel grid.
const SMALLEST_REACH = 1.45;

struct Speck {
    centre: vec2f,
    quad: Quad,
    // At its centre.
    opacity: f32,
    is_unseen: bool,
}

fn speck_of(flake: Flake, traits: Traits, slot: u32) -> Speck {
    let centre = drawn_position(flake);
    let is_puff = kind_of(flake) == SPINDRIFT && slot < layer.full_flakes;
    let solid_radius = select(0.5 * traits.size, traits.pellet_radius, kind_of(flake) == PELLET);
    let radius = select(solid_radius, 0.3 * PUFF_SIZE * traits.scale, is_puff);

    let reach = max(1.4 * radius, SMALLEST_REACH * pixel());
    let streak = streak_of(flake, 0.6 * reach);
    // The dot's profile covers a third of its circle.
    let thinned = min(3.0 * radius * radius / (reach * reach), 1.0) / streak;
    let density = select(1.0, PUFF_OPACITY, is_puff);
    let opacity = opacity_of(flake, traits, slot) * thinned * (1.0 - sunk_share(flake)) * density;

    let quad = box_round(stretch_along_path(flake, streak) * reach);
    let is_unseen = flake.alpha <= 0.0 || is_hidden_at(to_pixel(centre), nearness_of(flake, traits));
    return Speck(centre, quad, opacity, is_unseen);
}

// The share of its opacity that a speck has at a point of its unit circle.
fn speck_profile(spot: vec2f) -> f32 {
    let inside = max(1.0 - dot(spot, spot), 0.0);
    return inside * inside;
}
