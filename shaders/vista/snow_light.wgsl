// The colour that snow has at each point of the nearest hill's plane, for the cover and the user's scenery.

import constants::CREST_DISTANCE;
import package::shared::canvas::{Canvas, vertex};
import package::shared::light::light;
import package::shared::sky::{sky, vignette};
import package::shared::tone::tone;
import package::shared::view::{point_at, position_along, ramp, sight_through};
import package::vista::air::{hazed, veiled};
import package::vista::country::rough_height_at;
import package::vista::ground::{ground_at, lying_snow};
import package::vista::lighting::snow_color;
import package::vista::shadows::{find_in_shadow_maps, unshadowed};

// Just short of the crest, so that the ground there is the ground that the cover joins.
const PLANE_DISTANCE = 0.95 * CREST_DISTANCE;
// How much of this light the scenery takes on. With all of it a logo would be lost at night.
// Before a picture or a flat sky it keeps its own colours, as they do.
const SCENERY_TINT = 0.25;
// Above the ground the shadows of boughs would only mottle a logo, so there this much of the sun shines evenly.
const SUN_ALOFT = 0.85;
// Shadows are blurred over this many metres.
const BLUR = 0.25;
const TAPS = 6.0;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let point = point_at(in.share);
    let sight = sight_through(point);
    var position = position_along(sight, PLANE_DISTANCE);
    var ground = ground_at(position);
    let ground_height = rough_height_at(position);
    let height = max(position.y - ground_height, 0.0);
    let aloft = ramp(0.4, 1.6, height);
    position.y = ground_height + aloft * height;
    ground.slope = mix(ground.slope, -0.45 * light.to_sun.xz, aloft);
    ground.bulge *= 1.0 - aloft;
    ground.openness = mix(ground.openness, 1.3, aloft);

    var snow = lying_snow(position, ground, sight);
    let found = find_in_shadow_maps(position + vec3f(0.0, 0.05, 0.0));
    var lit = 0.0;
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        let aside = vec3f(tap / TAPS - 0.5, 0.4 * (fract(0.618034 * tap) - 0.5), 0.0);
        lit += unshadowed(found, aside * BLUR) / TAPS;
    }
    snow.sunlight = mix(snow.sunlight * lit, SUN_ALOFT, aloft);
    let color = hazed(vec4f(snow_color(snow), 1.0), point, position.z);
    return vec4f(tone(veiled(color, point, position.z).rgb * vignette(point)), SCENERY_TINT * (1.0 - sky.is_verbatim));
}
