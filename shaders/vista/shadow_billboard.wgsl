// A billboard as the sun sees it, in a shadow map.

import package::shared::noise::{hash2, unit};
import package::vista::billboard::{Thing, corner_offset, mip_level, model, sprite_share};
import package::vista::country::{country, to_sun_space};

var<uniform> cascade: Cascade;

struct Cascade {
    index: u32,
    texels: f32,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // Where in the sprite, and at which of its levels.
    @location(0) sprite: vec3f,
}

fn corner_of(thing: Thing) -> Corner {
    let run = mix(thing.run, country.across_sun * length(thing.run), model.is_round);
    let radii = country.shadow_radii[cascade.index].xyz;
    let from_centre = to_sun_space(thing.foot + corner_offset(thing, run)) - country.shadow_centres[cascade.index].xyz;
    let in_box = from_centre / radii;
    let level = mip_level(0.5 * cascade.texels * thing.scale / radii.x);
    // What stands between the box and the sun still casts its shadow into it.
    return Corner(vec4f(in_box.xy, max(0.5 - 0.5 * in_box.z, 0.0), 1.0), vec3f(sprite_share(thing), level));
}

// Twigs finer than a texel stop the light in some texels and not in others.
fn stops_light(coverage: f32, fragment: vec2f) -> bool {
    return coverage >= mix(0.1, 0.85, unit(hash2(u32(fragment.x), u32(fragment.y))));
}
