// Reads the shadow maps, which lie side by side, and the sun's own colour.

import constants::{CASCADES, FIRST_CASCADE_ENDS, SECOND_CASCADE_ENDS};
import package::shared::light::light;
import package::shared::view::ramp;
import package::vista::country::{country, to_sun_space};

var shadow_maps: texture_depth_2d;
var shadow_sampler: sampler_comparison;

// A position in the finest shadow map that holds it.
struct InShadowMap {
    // From -1 to 1 each way, and one over the metres that 1 stands for.
    place: vec3f,
    per_metre: vec3f,
    cascade: f32,
}

fn find_in_shadow_maps(position: vec3f) -> InShadowMap {
    let is_past_first = position.z > FIRST_CASCADE_ENDS;
    let is_past_second = position.z > SECOND_CASCADE_ENDS;
    let centres = country.shadow_centres;
    let radii = country.shadow_radii;
    let centre = select(select(centres[0], centres[1], is_past_first), centres[2], is_past_second).xyz;
    let per_metre = 1.0 / select(select(radii[0], radii[1], is_past_first), radii[2], is_past_second).xyz;
    let cascade = f32(is_past_first) + f32(is_past_second);
    return InShadowMap((to_sun_space(position) - centre) * per_metre, per_metre, cascade);
}

// The share of the sun that gets past the billboards, `offset` metres from a position in the sun's space.
fn unshadowed(found: InShadowMap, offset: vec3f) -> f32 {
    let place = found.place + offset * found.per_metre;
    let share = vec2f((found.cascade + 0.5 + 0.5 * place.x) / f32(CASCADES), 0.5 - 0.5 * place.y);
    let lit = textureSampleCompareLevel(shadow_maps, shadow_sampler, share, 0.5 - 0.5 * place.z);
    return select(lit, 1.0, any(abs(place) > vec3f(0.995)));
}

// Shadows are crisp at the foot of what casts them, and soften with distance. `random` is from 0 to 1 each way.
fn soft_shadow(position: vec3f, random: vec2f) -> f32 {
    // In metres: from how far off a caster counts as far, and the blur of its shadow and of a near one's.
    const FAR_CASTER = 9.0;
    const SOFTEST = 0.2;
    const CRISPEST = 0.04;
    let found = find_in_shadow_maps(position);
    let aside = vec3f((random - 0.5) * vec2f(1.0, 0.45), 0.0);
    let is_cast_nearby = unshadowed(found, 0.3 * aside + vec3f(0.0, 0.0, FAR_CASTER));
    let blur = mix(SOFTEST, CRISPEST, is_cast_nearby);
    return 0.5 * (unshadowed(found, blur * aside) + unshadowed(found, -blur * aside));
}

// After sunset only the heights are lit, and reddest where the light ends.
fn sunshine_at(altitude: f32) -> vec3f {
    const LAST_LIGHT = vec3f(1.0, 0.25, 0.8);
    const AFTERGLOW = vec3f(0.014, 0.016, 0.022);
    let share = ramp(light.sunset_below, light.sunny_above, altitude);
    return light.sun * max(share * mix(LAST_LIGHT, vec3f(1.0), share), AFTERGLOW);
}
