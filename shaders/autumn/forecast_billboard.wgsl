// Draws all of a billboard that is there now or will have come by `light.until`, with its forecast in place of its
// albedo.

import constants::STONE;
import package::autumn::calendar::{both_seasons_at, coverages_at};
import package::autumn::season::{Lie, forecast_of};
import package::autumn::seasoned_billboard::{Point, bare_relief, dusting};
import package::shared::light::light;
import package::vista::billboard::{model, texel_of};
import package::vista::sample::sample_random;
import package::vista::standing_billboard::{COVERAGE, g_buffer_of, relief, stuff_of};
import package::vista::g_buffer::GBuffer;

// The stages over which something comes or goes.
const CHANGING = 0.03;

fn billboard_at(in: Point) -> GBuffer {
    let random = sample_random(in.clip.xy, bitcast<u32>(in.thing.x));
    let both = both_seasons_at(in.sprite, in.calendar, random.y);
    let least = mix(COVERAGE.x, COVERAGE.y, random.x);
    let is_drawn = coverages_at(light.snowed, both) >= vec2f(least);
    let will_have_come = coverages_at(light.until, both).x >= least;
    if !(any(is_drawn) | will_have_come) {
        discard;
    }
    let is_bare = is_drawn.y & !is_drawn.x;
    let shape = select(texel_of(relief, in.sprite), texel_of(bare_relief, in.sprite), is_bare);
    let stuff = stuff_of(select(both.winter, both.bare, is_bare), shape, vec4f(0.0));

    // A sinking stone is wiped away from the top.
    let sinks = max(mix(in.calendar.y, light.snowed, 0.9 * saturate(in.offset.y / in.thing.y)), in.calendar.y - 0.4);
    let goes = select(both.goes, sinks, model.habit == STONE);
    let changes = min(select(9.0, both.comes, will_have_come), select(9.0, goes, is_bare));
    // A wall or a needle that winter leaves as it is only changes with the light.
    let stays = is_bare & will_have_come & (both.winter.z < 0.2 * both.winter.a);
    let dust = dusting(in, both, stuff.relief);
    let is_dusted_first = is_bare & (dust.arrival < changes);
    // What is white already hardly changes when a heap comes.
    let is_hidden_by_dust = is_dusted_first & will_have_come;
    let change = forecast_of(Lie(changes, CHANGING)) * f32(!(stays | is_hidden_by_dust | is_drawn.x));
    let dusting = forecast_of(dust) * f32(is_dusted_first);
    return g_buffer_of(stuff, vec3f(max(change, dusting) / in.thing.z, 0.0), in.offset, in.thing);
}
