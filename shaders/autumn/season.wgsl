// The coming of the snow. Every surface has a stage of `light.snowed` at which it turns white.

import package::shared::grain::grain;
import package::shared::light::{light, low_sunshine};
import package::shared::view::ramp;
import package::vista::country::{country, on_fan, smooth_sampler};

// Wear, shelter from above, fallen leaves, and the foot of a tuft.
var floor_map: texture_2d<f32>;

const STRAW = vec3f(0.56, 0.44, 0.24);
const OCHRE = vec3f(0.42, 0.255, 0.08);
const RUSSET = vec3f(0.25, 0.09, 0.036);
const CRIMSON = vec3f(0.19, 0.036, 0.03);
const SCARLET = vec3f(0.62, 0.05, 0.018);
const OLIVE = vec3f(0.15, 0.155, 0.055);
const MOSS = vec3f(0.13, 0.2, 0.04);
const JUNIPER = vec3f(0.04, 0.06, 0.03);
const LEAF_GOLD = vec3f(0.85, 0.47, 0.04);
const LARCH_GOLD = vec3f(0.48, 0.27, 0.05);

// When snow comes to something.
struct Lie {
    arrival: f32,
    // The stages that it takes. That is long only where a pixel holds many things.
    width: f32,
}

fn covered(lie: Lie) -> f32 {
    return saturate((light.snowed - lie.arrival) / lie.width + 0.5);
}

// When that happens, in shares of the way to `light.until`: one less its start, and its end. The greatest of several
// forecasts then spans them all. It is 0 if nothing happens on the way.
fn forecast_of(lie: Lie) -> vec2f {
    let ends = saturate((lie.arrival + vec2f(-0.5, 0.5) * lie.width - light.snowed) / (light.until - light.snowed));
    return vec2f(1.0 - ends.x, ends.y) * f32(ends.y > ends.x);
}

fn skylight_level() -> f32 {
    return dot(light.ambient, vec3f(0.25, 0.6, 0.15));
}

// 1 after sunset and under cloud, when no shadows model the grass.
fn sunlessness() -> f32 {
    return ramp(0.3, 0.12, low_sunshine().g);
}

// By moonlight dry grass is pale pewter, and not dark brown. Any bluer, and it would pass for snow.
fn as_seen(pigment: vec3f) -> vec3f {
    const PEWTER = vec3f(1.1, 0.95, 0.7);
    return pigment + dot(pigment, vec3f(0.4, 0.5, 0.1)) * PEWTER * ramp(0.11, 0.05, skylight_level());
}

fn floor_at(position: vec3f) -> vec4f {
    return textureSampleLevel(floor_map, smooth_sampler, on_fan(position), 0.0);
}

// Grain whose patches are a few paces wide on the nearest hill, a field wide beyond it, and wider still on the fells.
fn patches(position: vec3f, shift: f32) -> vec4f {
    let scale = select(select(0.0011, 0.006, position.z < 420.0), 0.034, position.z < 22.0);
    return grain(position.xz * scale + shift);
}

// The colour of the grass, which the ground and its tufts share.
fn sward_color(position: vec3f, bulge: f32) -> vec3f {
    const DAMP = vec3f(0.55, 0.62, 0.6);
    let drift = patches(position, 0.0);
    let dry = mix(OCHRE, STRAW, ramp(-0.8, 1.2, drift.x));
    let rusty = mix(dry, RUSSET, 0.75 * ramp(0.3, 1.5, drift.z + 0.35 * drift.y));
    let grass = mix(rusty, OLIVE, 0.85 * ramp(-0.3, -1.4, drift.z + 0.3 * drift.y));
    let moss = mix(MOSS, OCHRE, 0.4 * ramp(-0.6, 1.6, drift.x + 0.5 * drift.y));
    // Hollows are damp and dark, and the wind has bleached the crests.
    return mix(grass, moss, country.is_mossy) * mix(DAMP, vec3f(1.0), ramp(-0.022, 0.012, bulge + 0.004 * drift.y));
}

// The stage at which snow closes over the ground, leaving its finest detail aside. It shows first in hollows, on slopes
// that face away from the sun, and high up, and last under trees.
fn ground_arrival(position: vec3f, surveyed: vec3f, shelter: f32) -> f32 {
    const ON_OPEN_GROUND = 0.235;
    let sunward = clamp(-dot(surveyed.xy, normalize(light.to_sun.xz)), -0.4, 0.4);
    let form = 0.9 * clamp(surveyed.z, -0.06, 0.06) + 0.14 * sunward - 0.08 * saturate(position.y / 500.0);
    let delay = 0.04 * patches(position, 0.37).x + 0.06 * ramp(19.0, 50.0, position.z) + 0.5 * ramp(0.15, 0.9, shelter);
    return ON_OPEN_GROUND + form + delay;
}
