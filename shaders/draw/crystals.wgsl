// Near flakes: crystals and clumps that spin and tumble, pellets, and the blurred discs of the foreground.

import constants::{ATLAS_GRID, ATLAS_LEVELS, DISC_PICTURE, FIRST_CRYSTAL};
import constants::{PELLET_PICTURE, PICTURE_REACH, PICTURE_SIDE, PUFF_PICTURE, TICK};
import package::shared::flake::{FALLING, PELLET, SPINDRIFT, Flake, Traits, further, kind_of, roll, state_of, timer_of};
import package::shared::flake_light::{FOR_LOOKS, FOR_ROCKING, FOR_SPIN, NOWHERE, PUFF_OPACITY, PUFF_SIZE};
import package::shared::flake_light::{Pair, Quad, box_round, drawn_position, exactly_linear, flake_of};
import package::shared::flake_light::{is_hidden_at, nearness_of, opacity_of, slot_of, square_corner};
import package::shared::flake_light::{streak_of, stretch_along_path, sunk_share, tint_of};
import package::shared::flake_style::style;
import package::shared::noise::wave;
import package::shared::view::{pixel, to_clip};

var pictures: texture_2d<f32>;
var smooth_sampler: sampler;

// Whether nearer things can hide this layer. Looking that up is a large part of a fragment's cost.
override CAN_BE_HIDDEN: bool;
// Whether the atlas holds the alphas of four neighbours in each texel, instead of a colour.
override IS_PACKED: bool;

// In texels.
const ATLAS_SIZE = vec2f(1.5, 1.0) * ATLAS_GRID * PICTURE_SIDE;
// In pixels.
const SMALLEST_RADIUS = 1.5;
// In radii from a picture's centre: the atlas is clear this far out, short of the next picture.
const FARTHEST_CLEAR = 2.0 * PICTURE_REACH - 1.2;
// The radius of the blur of a flake at twice the scale of the nearest hill, which is in focus.
const DEFOCUS = 0.0068;
// In its own radii: a flake blurred by more than the first loses its shape, and by more than the second is a disc.
const BLUR_OF_A_PUFF = 0.45;
const BLUR_OF_A_DISC = 1.2;
// From the least to the most: rocks a second, and the share of its height that a crystal loses as it rocks.
const ROCKING_RATE = vec2f(0.08, 0.22);
const ROCKING_DEPTH = vec2f(0.15, 0.85);
// The brightness of a crystal seen edge on, and how much a pellet's differs from its middle to its top.
const EDGE_ON_BRIGHTNESS = 0.6;
const PELLET_SHADING = 0.11;
// Half a level in 255. A fainter flake cannot be seen, and a blurred one would still cover many pixels.
const FAINTEST = 0.5 / 255.0;
// In phase. The second is the most that a start can be without overflowing.
const WHOLE_TURN = 4294967296.0;
const NEARLY_A_TURN = 4278190080.0;
const QUARTER_TURN = 0x40000000u;

struct Point {
    @builtin(position) clip: vec4f,
    // Where in the atlas, and the flake's nearness.
    @location(0) spot: vec3f,
    @location(1) color: vec4f,
}

// The rotation that takes the x axis to `direction`.
fn turn(direction: vec2f) -> mat2x2f {
    return mat2x2f(direction, vec2f(-direction.y, direction.x));
}

// The phase of something that turns by `rate` each tick of the flake's flight.
fn phase_of(flake: Flake, start: f32, rate: f32) -> u32 {
    let step = i32(rate * WHOLE_TURN);
    let behind = i32(f32(step) * style.lag / TICK) * i32(state_of(flake) == FALLING);
    let ticks_flown = select(flake.flight, timer_of(flake), state_of(flake) == FALLING);
    return u32(start * NEARLY_A_TURN) + ticks_flown * bitcast<u32>(step) - bitcast<u32>(behind);
}

// Where a corner lies in the atlas, in texels.
fn in_atlas(to_spot: mat2x2f, corner: vec2f, picture: f32, level: f32) -> vec2f {
    let size = exp2(-level);
    let origin = select(vec2f(1.0, 1.0 - 2.0 * size), vec2f(0.0), level == 0.0);
    let cell = vec2f(picture % ATLAS_GRID, floor(picture / ATLAS_GRID)) + 0.5;
    let radius = vec2f(1.0, -1.0) * size / (2.0 * PICTURE_REACH * ATLAS_GRID);
    let to_share = mat2x2f(to_spot[0] * radius, to_spot[1] * radius);
    let share = exactly_linear(origin + cell * size / ATLAS_GRID, to_share, corner);
    return share * ATLAS_SIZE.y;
}

// A crystal rocks about one axis as it spins about the other. `flattening` is how much of its height that leaves.
fn posed(flake: Flake, traits: Traits, is_crystal: bool, flattening: ptr<function, f32>) -> mat2x2f {
    let spin = further(traits, FOR_SPIN);
    let rock = further(traits, FOR_ROCKING);
    let tilt = wave(phase_of(flake, rock.x, mix(ROCKING_RATE.x, ROCKING_RATE.y, rock.y) * TICK));
    let depth = mix(ROCKING_DEPTH.x, ROCKING_DEPTH.y, rock.z);
    *flattening = 1.0 - f32(is_crystal) * style.tumble * depth * tilt * tilt;
    // Plates mostly fall flat, so the axis that they rock about is never far from level.
    let axis = normalize(vec2f(1.0, 2.0 * rock.w - 1.0));
    let phase = phase_of(flake, spin.x, (2.0 * spin.y - 1.0) * style.spin);
    return turn(axis) * mat2x2f(1.0, 0.0, 0.0, *flattening) * turn(vec2f(wave(phase), wave(phase - QUARTER_TURN)));
}

// `chance` is from 0 to 1, both included.
fn one_of(count: u32, chance: f32) -> f32 {
    return floor(chance * 0.999 * f32(count));
}

@vertex
fn vertex(pair: Pair) -> Point {
    let slot = slot_of(pair);
    let flake = flake_of(pair);
    let traits = roll(slot, flake.generation);
    let choice = further(traits, FOR_LOOKS);
    let is_crystal = traits.size >= style.crystal_size * max(traits.scale, 1.0) || style.clump_count == 0u;
    let clump = f32(style.crystal_count) + one_of(style.clump_count, choice.y);
    var picture = FIRST_CRYSTAL + select(clump, one_of(style.crystal_count, choice.y), is_crystal);
    var opacity = opacity_of(flake, traits, slot);
    var radius = 0.5 * traits.size;
    if kind_of(flake) == PELLET {
        radius = traits.pellet_radius;
        picture = PELLET_PICTURE;
    } else if kind_of(flake) == SPINDRIFT {
        radius = PUFF_SIZE * traits.scale * (0.2 + 0.3 * choice.y);
        opacity *= PUFF_OPACITY;
        picture = PUFF_PICTURE;
    }

    // A blurred flake keeps its total light.
    let blur = DEFOCUS * max(traits.scale - 1.0, 0.0) * max(traits.scale - 1.0, 1.0);
    let drawn = max(sqrt(radius * radius + blur * blur), SMALLEST_RADIUS * pixel());
    if blur > BLUR_OF_A_PUFF * radius {
        picture = select(PUFF_PICTURE, DISC_PICTURE, blur > BLUR_OF_A_DISC * radius);
    }
    let streak = streak_of(flake, drawn);
    opacity *= radius * radius / (drawn * drawn * streak);

    var flattening = 1.0;
    var shape = stretch_along_path(flake, streak) * drawn;
    var smear = 0.0;
    if picture >= FIRST_CRYSTAL {
        shape *= posed(flake, traits, is_crystal, &flattening);
        smear = 0.5 * blur + 0.3 * (streak - 1.0) * drawn;
    }
    // It flashes as it turns to face the viewer.
    opacity *= mix(EDGE_ON_BRIGHTNESS, 1.0, flattening);

    var quad = box_round(shape);
    if max(length(quad.to_spot[0] + quad.to_spot[1]), length(quad.to_spot[0] - quad.to_spot[1])) > FARTHEST_CLEAR {
        // The box round a thin, slanting flake would reach into the next picture.
        quad = Quad(shape, mat2x2f(1.0, 0.0, 0.0, 1.0));
    }
    // Raising the lower edge cuts off what has sunk into the snow.
    var corner = square_corner(pair.vertex & 3u);
    corner.y = max(corner.y, 2.0 * sunk_share(flake) - 1.0);

    let clip = to_clip(drawn_position(flake) + quad.to_offset * corner);
    let texels_a_unit = PICTURE_SIDE / (2.0 * PICTURE_REACH * drawn);
    let level = clamp(round(log2(texels_a_unit * (pixel() + smear))), 0.0, ATLAS_LEVELS - 1.0);
    let spot = in_atlas(quad.to_spot, corner, picture, level);
    // A pellet is lit from above.
    let shade = select(1.0, 1.0 + PELLET_SHADING * (corner.y - 1.0), picture == PELLET_PICTURE);
    let color = vec4f(tint_of(flake, traits) * shade, 1.0) * opacity;
    return Point(select(clip, NOWHERE, opacity < FAINTEST), vec3f(spot, nearness_of(flake, traits)), color);
}

fn picture_at(spot: vec2f) -> vec4f {
    if !IS_PACKED {
        return textureSample(pictures, smooth_sampler, spot / ATLAS_SIZE);
    }
    // A box may overhang the atlas, and some drivers read an alpha of 1 there.
    let from_centre = clamp(spot - 0.5, vec2f(0.0), ATLAS_SIZE - 1.0);
    let alphas = textureLoad(pictures, vec2i(from_centre), 0);
    let row = mix(alphas.xy, alphas.zw, fract(from_centre.y));
    return vec4f(mix(row.x, row.y, fract(from_centre.x)));
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let color = in.color * picture_at(in.spot.xy);
    if CAN_BE_HIDDEN {
        return color * f32(!is_hidden_at(in.clip.xy, in.spot.z));
    }
    return color;
}
