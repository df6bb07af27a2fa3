// All that is soft and moves in the sky, drawn small: the moon's halo, the aurora and the clouds.
//
// It is kept as a difference from the painted sky, which can be added wherever that shows, even through mist or in ice.

import package::life::aurora::{AURORA_BASE, aurora_at};
import package::life::clouds::clouds_at;
import package::life::hiding::to_sky_layer;
import package::life::present::{moon_fullness, present};
import package::shared::canvas::{Canvas, vertex};
import package::shared::sky::{bare_sky, near_glow, sky, vignette};
import package::shared::tone::tone;
import package::shared::view::{point_at, view};

// The bright air round the disc.
fn halo(point: vec2f) -> vec3f {
    const AUREOLE_TINT = vec3f(0.1, 0.13, 0.19);
    const AUREOLE_STRENGTH = 1.8;
    const AUREOLE_TIGHTNESS = 1.4;
    let from_moon = distance(point, present.moon);
    let radii = from_moon / sky.moon_radius;
    let aureole = (sky.halo + sky.has_moon * sky.moon_color * AUREOLE_TINT) * AUREOLE_STRENGTH;
    return (near_glow(from_moon) + aureole / (1.0 + AUREOLE_TIGHTNESS * radii * radii)) * moon_fullness();
}

override HAS_AURORA: bool;

@fragment
fn fragment(in: Canvas) -> @location(0) vec4f {
    let point = point_at(in.share);
    let painted = bare_sky(point) * vignette(point);
    let clouds = clouds_at(point) * present.has_land;
    var shown = tone((painted + halo(point) * vignette(point)) * (1.0 - clouds.a) + clouds.rgb);
    if HAS_AURORA && point.y > AURORA_BASE {
        shown += saturate(aurora_at(point)) * sky.aurora_brightness * (1.0 - clouds.a) * (1.0 - shown);
    }
    return to_sky_layer((shown - tone(painted)) * view.brightness, clouds.a, in.fragment.xy);
}
