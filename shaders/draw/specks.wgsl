// Far flakes: soft dots. One smaller than a pixel gets dimmer instead of smaller, so that it does not shimmer.

// In pixels. A dot this wide adds up to the same light wherever it lies on the pixel grid.
const SMALLEST_REACH = 1.45;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn vertex(pair: Pair) -> Point {
    let corner = square_corner(pair.vertex & 3u);
    let slot = slot_of(pair);
    let flake = flake_of(pair);
    let traits = roll(slot, flake.generation);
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
    let clip = to_clip(centre + quad.to_offset * corner);
    let is_unseen = flake.alpha <= 0.0 || is_hidden_at(to_pixel(centre), nearness_of(flake, traits));
    let color = vec4f(tint_of(flake, traits), 1.0) * opacity;
    return Point(select(clip, NOWHERE, is_unseen), exactly_linear(vec2f(0.0), quad.to_spot, corner), color);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let inside = max(1.0 - dot(in.spot, in.spot), 0.0);
    return in.color * (inside * inside);
}
