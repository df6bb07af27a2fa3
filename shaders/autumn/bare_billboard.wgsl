// A billboard before winter. Each texel is from its bare sprite, perhaps dusted, until winter's has come.

import constants::{BRACKEN, LEAFY, SNOW_ALBEDO, STONE, TURF};
import package::autumn::calendar::{both_seasons_at, coverages_at, is_sward};
import package::autumn::season::{LEAF_GOLD, as_seen, covered, sunlessness};
import package::autumn::seasoned_billboard::{Point, bare_finish, bare_relief, dusting};
import package::shared::light::light;
import package::shared::noise::{bytes, hash2};
import package::shared::view::ramp;
import package::vista::billboard::{model, texel_of};
import package::vista::sample::sample_random;
import package::vista::standing_billboard::{COVERAGE, HAS_FINISH, LETS_THROUGH, albedo_of};
import package::vista::standing_billboard::{finish, g_buffer_of, relief, stuff_of};
import package::vista::g_buffer::GBuffer;

// Without snow to set them off, needles need more yellow to read as green.
const FRESH_NEEDLES = vec3f(1.0, 0.82, 0.62);
const STONE_TINT = vec3f(1.15, 1.05, 0.85);
const TWIGS = vec3f(0.05, 0.024, 0.022);

// A tuft is dark at its roots until snow lights it from below. With no sun, tall ones catch the sky with their tips.
fn tuft_tone(in: Point, openness: f32) -> f32 {
    let roots = mix(0.42, 0.8, ramp(0.15, 0.45, light.snowed));
    let is_tall = f32((model.habit > TURF) & (model.habit < STONE));
    let tips = 1.2 + 0.95 * sunlessness() * is_tall * ramp(0.45, 0.1, light.snowed);
    let up = ramp(-0.05, 0.75, in.offset.y / in.thing.y);
    return select(1.0, mix(roots, tips, up) * (0.45 + 0.6 * openness), is_sward());
}

fn billboard_at(in: Point) -> GBuffer {
    let random = sample_random(in.clip.xy, bitcast<u32>(in.thing.x));
    let both = both_seasons_at(in.sprite, in.calendar, random.y);
    let is_drawn = coverages_at(light.snowed, both) >= vec2f(mix(COVERAGE.x, COVERAGE.y, random.x));
    if !any(is_drawn) {
        discard;
    }
    let is_bare = !is_drawn.x;
    var coat = vec4f(0.0);
    if HAS_FINISH {
        coat = select(texel_of(finish, in.sprite), texel_of(bare_finish, in.sprite), is_bare);
    }
    let shape = select(texel_of(relief, in.sprite), texel_of(bare_relief, in.sprite), is_bare);
    let stuff = stuff_of(select(both.winter, both.bare, is_bare), shape, coat);
    let amounts = stuff.amounts;
    let lasting = albedo_of(stuff);

    let tone = tuft_tone(in, stuff.relief.w);
    let pigments = tone * (both.autumn.x * in.gold.rgb + both.autumn.y * in.russet.rgb);
    let twig = f32((model.habit == LEAFY) & (amounts.z < 0.1) & (amounts.y < 0.6)) * saturate(2.0 * amounts.y);
    let fleck = bytes(hash2(bitcast<u32>(i32(30.0 * in.offset.x + in.thing.x * 99.0)), u32(50.0 * abs(in.offset.y)))).x;
    let autumn = as_seen(select(pigments + twig * TWIGS, 0.8 * LEAF_GOLD, fleck < 0.25 * in.russet.w));
    // The tips of the boughs are pale and the heart of the tree is dark, which parts its tiers as snow will.
    let earliness = ramp(0.9, 0.3, light.snowed);
    let tiers = FRESH_NEEDLES * mix(1.5, 0.4, ramp(0.05, 0.75, both.autumn.z)) * (0.3 + 0.75 * stuff.relief.w);
    let green = lasting * mix(vec3f(1.0), tiers, (1.0 - model.is_built) * saturate(2.0 * amounts.x) * earliness);
    let stony = select(vec3f(1.0), STONE_TINT * tone, model.habit == STONE);
    let turning = in.gold.w * ramp(0.75, 0.3, light.snowed);
    let unsnowed = mix(green * stony + autumn, in.gold.rgb * (0.4 + 0.4 * amounts.x), turning);
    let dust = f32(is_bare) * covered(dusting(in, both, stuff.relief));
    var billboard = g_buffer_of(stuff, mix(select(lasting, unsnowed, is_bare), SNOW_ALBEDO, dust), in.offset, in.thing);

    // Leaves and blades glow against the light.
    let pigment = f32(is_bare) * saturate(3.0 * (both.autumn.x + both.autumn.y) + turning + 0.7 * twig);
    let blade_thinness = select(1.5, 0.8, model.habit == BRACKEN);
    let thinness = select(1.0, blade_thinness, is_sward()) * model.translucency + 0.5 * turning;
    billboard.body.z = max(billboard.body.z, thinness * LETS_THROUGH.y * max(pigment, 0.5 * dust));
    let bareness = max(max(pigment, f32(is_sward())), mix(0.6, 0.2, model.is_built) * earliness);
    billboard.finish.y *= 1.0 - dust;
    billboard.finish.z = f32(is_bare) * (1.0 - dust) * bareness;
    // A cap of snow smooths a stone's crags.
    let capped = 0.6 * f32(model.habit == STONE) * dust * ramp(0.2, 0.5, light.snowed);
    billboard.facing = mix(billboard.facing, vec4f(0.0, 0.98, billboard.facing.z, 1.0), capped);
    return billboard;
}
