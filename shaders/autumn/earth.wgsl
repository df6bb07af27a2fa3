// The ground before the snow: matted grass, worn earth, cobbles, puddles and fallen leaves, and the snow's way over
// them.

import constants::{COBBLES_START, MOST_LAMPS};
import package::autumn::bare_light::warmth_on;
import package::autumn::season::{JUNIPER, LEAF_GOLD, OLIVE, RUSSET, SCARLET, Lie, as_seen};
import package::autumn::season::{floor_at, ground_arrival, patches, sward_color};
import package::shared::grain::grain;
import package::shared::light::{light, low_sunshine};
import package::shared::noise::{TURN, bytes, hash2};
import package::shared::sky::clear_sky;
import package::shared::view::{ramp, sight_through, squared, view};
import package::vista::country::country;
import package::vista::ground::Ground;
import package::vista::lighting::{Surface, backlighting, lamp_cutoff};
import package::vista::sample::this_sample;

override IS_TRODDEN: bool;

const THATCH = vec3f(0.06, 0.042, 0.022);
const DRY_EARTH = vec3f(0.125, 0.085, 0.052);
const WET_EARTH = vec3f(0.048, 0.036, 0.028);
const GRAVEL = vec3f(0.21, 0.19, 0.17);
const NEEDLE_FALL = vec3f(0.11, 0.055, 0.028);
const COBBLE = vec3f(0.135, 0.125, 0.125);
// Billboards draw the tufts up to the first of these distances, and past the second the ground has to.
const TUFTS_END = vec2f(60.0, 300.0);
// In metres. Cobbles are drawn deeper than they are, as the eye sees them at a glancing angle.
const COBBLE_SIZE = vec2f(0.26, 0.5);
const TOWN_ENDS = 130.0;

struct Earth {
    albedo: vec3f,
    slope: vec2f,
    // How much it mirrors.
    wetness: f32,
    lie: Lie,
}

// Rain has left them wet. Snow takes their joints first, and the ruts of the carts last.
fn cobbles_at(position: vec3f, arrival: f32, openness: f32) -> Earth {
    let puddling = grain(position.xz * vec2f(0.012, 0.02));
    let spot = position.xz / COBBLE_SIZE + vec2f(0.0, 0.35 * cos(TURN * fract(position.x / 3.0)));
    let staggered = spot + vec2f(0.5 * floor(spot.y), 0.0);
    let lots = bytes(hash2(bitcast<u32>(i32(floor(staggered.x))), bitcast<u32>(i32(floor(staggered.y)))));
    let outward = 2.0 * fract(staggered) - 1.0;
    let joint = ramp(0.6, 0.95, max(abs(outward.x), abs(outward.y)));
    let albedo = COBBLE * mix(0.6, 1.4, lots.x) * mix(vec3f(1.0), vec3f(1.2, 0.95, 0.8), lots.y) * (1.0 - 0.75 * joint);
    let puddle = ramp(0.7, 1.0, puddling.x + 0.3 * puddling.y);
    let slope = (0.2 * (lots.zw - 0.5) - 0.25 * outward) * (1.0 - puddle);
    let delay = 0.06 - 0.14 * joint + 0.07 * lots.z + 0.2 * puddle + 0.45 * (1.0 - openness);
    let lie = Lie(min(arrival + delay, 0.9), 0.1);
    return Earth(albedo * (1.0 - 0.5 * puddle), slope, mix(0.22 * (1.0 - joint), 0.6, puddle), lie);
}

fn earth_at(position: vec3f, sight: vec3f, ground: Ground) -> Earth {
    let under = floor_at(position);
    let arrival = ground_arrival(position, vec3f(ground.slope, ground.bulge), under.y);
    if IS_TRODDEN && position.z > COBBLES_START && position.z < TOWN_ENDS {
        return cobbles_at(position, arrival, ground.openness);
    }
    let farness = ramp(TUFTS_END.x, TUFTS_END.y, position.z);
    let closeness = ramp(45.0, 18.0, position.z);
    let clods = grain(position.xz * vec2f(0.21, 0.12));
    let straws = grain(vec2f(position.x + 0.02 * clods.z, 0.3 * position.z + 0.1 * position.x) * 0.6).w;
    let drift = patches(position, 0.61);
    // Tufts stand up, so far off their pattern is not flattened as the ground's is.
    let stipple = grain(sight.xy * vec2f(1.1, 2.6));
    let fine = mix(0.75 * stipple.w + 0.45 * drift.w, 0.6 * clods.w + 0.5 * clods.y + 0.5 * straws, closeness);

    let wear = under.x + (0.05 * clods.y + 0.045 * clods.x + 0.03 * straws) * ramp(0.0, 0.3, under.x);
    let cropped = ramp(0.2, 0.45, wear);
    let worn = ramp(0.53, 0.64, wear);
    let wet = ramp(0.74, 0.95, wear);
    let pooling = mix(under.x, wear, 0.4) + 0.13 * clods.z - 1.04;
    let puddle = ramp(0.0, 0.03, pooling) * ramp(0.75, 0.85, under.x);
    let scatter = grain(position.xz * vec2f(0.1, 0.06) + 0.3).w;
    let gravel = ramp(1.0, 1.7, -scatter) * closeness;

    // Far off, heath and juniper darken the fell in ragged patches.
    let scrub = ramp(0.5, 1.0, 0.8 * drift.y + 0.4 * drift.x + 0.4 * stipple.w) * farness;
    let heath = mix(0.7 * RUSSET, JUNIPER, ramp(-0.3, 0.9, drift.z));
    let grass = mix(mix(sward_color(position, ground.bulge), OLIVE, 0.55 * cropped), heath, 0.85 * scrub);
    let greenness = saturate(0.62 + 0.38 * farness + 0.2 * fine - 0.55 * under.w);
    let matted = mix(THATCH, grass * (0.64 + 0.08 * drift.w), greenness);
    var albedo = mix(matted, NEEDLE_FALL * (1.0 + 0.2 * fine), ramp(0.25, 0.7, under.y));
    let soil = mix(mix(DRY_EARTH, WET_EARTH, wet), GRAVEL, 0.7 * gravel) * (1.0 - 0.6 * ramp(-0.08, 0.0, pooling));
    albedo = mix(albedo, soil * max(1.0 + 0.3 * fine, 0.3), worn);
    // Water keeps a dark, wet line along the shore.
    let shore = ramp(0.2, 0.08, position.y - country.ice_level + 0.03 * fine);
    albedo = mix(albedo, WET_EARTH, shore);
    let leaves = ramp(0.0, 0.2, scatter - 3.0 + 2.6 * sqrt(under.z) + 1.3 * country.is_mossy);
    let redness = ramp(-1.0, 1.5, clods.y + 1.5 * country.is_mossy);
    let leaf = mix(LEAF_GOLD, mix(RUSSET, SCARLET, country.is_mossy), redness);
    albedo = mix(albedo, leaf, 0.8 * leaves);

    // Far grass goes on showing through as specks.
    let stubble = 0.2 * ramp(0.2, 2.0, fine) * (1.0 - closeness) * (1.0 - cropped);
    // A path whitens before long grass does, but its wet ruts are the last of all.
    let rut = (0.33 - 0.2 * gravel) * wet + 0.2 * ramp(-0.1, 0.0, pooling);
    let delay = 0.05 * fine + 0.16 * under.w - 0.07 * cropped + rut + 0.2 * scrub + stubble + 0.15 * shore;
    let lie = Lie(clamp(arrival + delay, 0.08, 0.92), mix(0.07, 0.14, farness));
    return Earth(albedo, 0.16 * clods.yw * closeness, max(0.8 * puddle, 0.045 * wet), lie);
}

// Each lamp draws a streak on what is wet, towards the eye.
fn lamp_gloss_on(surface: Surface, sight: vec3f) -> f32 {
    // How quickly it dies away to the side, and along the line of sight.
    const TIGHTNESS = vec3f(420.0, 14.0, 14.0);
    let mirrored = reflect(normalize(sight), normalize(surface.normal + vec3f(0.0, 3.0, 0.0)));
    var sum = 0.0;
    for (var index = 0u; index < MOST_LAMPS; index++) {
        let lamp = this_sample.lamps[index];
        let offset = lamp.position - surface.position;
        let distance_squared = dot(offset, offset);
        let miss = offset * inverseSqrt(distance_squared) - mirrored;
        let lobe = 1.0 / squared(1.0 + dot(miss * miss, TIGHTNESS));
        sum += lamp.power * lobe * lamp_cutoff(0.15 * distance_squared, lamp.reach) / (distance_squared + 90.0);
        if lamp.is_last != 0u {
            break;
        }
    }
    return sum;
}

// `snow` is the surface that snow would have there, and `lit` the light on that.
fn earth_color(earth: Earth, snow: Surface, lit: vec3f, point: vec2f) -> vec3f {
    const GLOSS = 14.0;
    let sight = sight_through(point);
    // Blades too small to draw stand up into a low sun.
    let too_small = ramp(20.0, 120.0, snow.position.z);
    let blades = (0.14 + 0.3 * backlighting(sight)) * too_small * snow.sunlight * low_sunshine();
    var mirrored = 0.5 * clear_sky(vec2f(point.x, 2.3 * view.horizon - 1.3 * point.y));
    if IS_TRODDEN {
        mirrored = 0.5 * mirrored + GLOSS * light.lamp * lamp_gloss_on(snow, sight);
    }
    return mix(as_seen(earth.albedo) * (lit + blades + warmth_on(snow)), mirrored, earth.wetness);
}
