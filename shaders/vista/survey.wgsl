// Surveys the ground, for shading to read in one smooth sample.
// xy: its slope along x and z. z: how far it bulges out of the ground around.

import constants::RANGE_STARTS;
import package::shared::canvas::{Canvas, vertex};
import package::shared::noise::{hash2, unit};
import package::vista::country::{distance_at, slant_at, to_survey};
import package::vista::heights::height_in;

// A bulge is measured over this share of the distance, and on the mountains over this many metres.
const BULGE_REACH = 0.022;
const MOUNTAIN_BULGE_REACH = 38.0;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let cell = vec2i(in.fragment.xy);
    let row = f32(cell.y);
    let distance = distance_at(row);
    let spacing = vec2f((slant_at(1.0) - slant_at(0.0)) * distance, distance_at(row + 0.5) - distance_at(row - 0.5));
    let rise_across = height_in(cell + vec2i(1, 0)) - height_in(cell - vec2i(1, 0));
    let rise_away = height_in(cell + vec2i(0, 1)) - height_in(cell - vec2i(0, 1));
    let along_fan = vec2f(rise_across, rise_away) / (2.0 * spacing);
    let slope = vec2f(along_fan.x, along_fan.y - slant_at(f32(cell.x)) * along_fan.x);

    let reach = select(BULGE_REACH * distance, MOUNTAIN_BULGE_REACH, distance > RANGE_STARTS);
    let stride = vec2i(max(round(reach / spacing), vec2f(1.0)));
    let beside = height_in(cell + vec2i(stride.x, 0)) + height_in(cell - vec2i(stride.x, 0));
    let in_line = height_in(cell + vec2i(0, stride.y)) + height_in(cell - vec2i(0, stride.y));
    let height = height_in(cell);
    let bulge = (height - 0.25 * (beside + in_line)) / reach;
    // Noise of one step keeps a smooth slope from showing bands.
    let noise = (unit(hash2(u32(cell.x), u32(cell.y))) - 0.5) / 1023.0;
    return vec4f(to_survey(vec3f(slope, bulge)) + noise, 1.0);
}
