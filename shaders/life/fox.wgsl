// The fox, seen from the side: bones that melt into one body, which is rounded by how deep each point lies in it.

import constants::{FOCAL_LENGTH, FOX_SIZE, MOST_BONES};
import package::life::hiding::{CRISP, unhidden_at};
import package::life::present::present;
import package::shared::light::{light, low_sunshine};
import package::shared::noise::noise;
import package::shared::painted::nearness_at;
import package::shared::sky::vignette;
import package::shared::tone::tone;
import package::shared::view::{pixel, project, ramp, squared, to_clip, to_world, view};

struct Bone {
    // Its two ends, in the fox's own metres from its place, with x ahead.
    ends: vec4f,
    // The radius at each end, and the metres over which it melts into the bones before it.
    radii: vec2f,
    melt: f32,
    is_last: u32,
    // The albedo at each end.
    coats: array<vec4f, 2>,
}

struct Fox {
    place: vec3f,
    // 1 if it faces right, and -1 if left.
    heading: f32,
    // Far to near.
    bones: array<Bone, MOST_BONES>,
}

var<uniform> fox: Fox;

// The box round any of its poses.
const LOWEST = vec2f(-0.85, -0.3);
const HIGHEST = vec2f(0.7, 0.85);
// How far its hairs stand out, but for those of its legs.
const SHAGGINESS = 0.004;
// Its legs are smooth up to this height, and it is fully shaggy from that.
const SHAGGY_FROM = vec2f(0.05, 0.22);
// Hairs in a metre, along them and across, and how much they vary the coat.
const HAIR_CELLS = vec2f(34.0, 95.0);
const HAIR_CONTRAST = 0.16;
// The eye allows for blue light, and still sees a red fox: this share of the light's colour is taken out.
const ADAPTATION = 0.6;
const LUMINANCE = vec3f(0.3, 0.5, 0.2);

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) spot: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) corner: u32) -> Point {
    let spot = mix(LOWEST, HIGHEST, vec2f(f32(corner & 1u), f32(corner >> 1u)));
    return Point(to_clip(project(fox.place + FOX_SIZE * vec3f(spot.x * fox.heading, spot.y, 0.0))), spot);
}

struct Flesh {
    // Metres outside the body.
    outside: f32,
    // The x and y of its normal.
    facing: vec2f,
    coat: vec3f,
}

fn flesh_at(spot: vec2f) -> Flesh {
    var flesh = Flesh(1.0, vec2f(0.0), vec3f(0.0));
    for (var index = 0u; index < MOST_BONES; index++) {
        let bone = fox.bones[index];
        let run = bone.ends.zw - bone.ends.xy;
        let along = saturate(dot(spot - bone.ends.xy, run) / (dot(run, run) + 1e-9));
        let aside = spot - bone.ends.xy - along * run;
        let radius = mix(bone.radii.x, bone.radii.y, along);
        let outside = length(aside) - radius;
        let joining = saturate(0.5 + 0.5 * (flesh.outside - outside) / bone.melt);
        // A nearer bone also paints over the thicker ones that it lies on.
        let painting = max(joining, ramp(0.3 * bone.melt, -0.7 * bone.melt, outside));
        flesh.outside = mix(flesh.outside, outside, joining) - bone.melt * joining * (1.0 - joining);
        flesh.facing = mix(flesh.facing, aside / max(radius, length(aside)), mix(joining, painting, 0.3));
        flesh.coat = mix(flesh.coat, mix(bone.coats[0].rgb, bone.coats[1].rgb, along), painting);
        if bone.is_last != 0u {
            break;
        }
    }
    return flesh;
}

// The land's light, and what the snow throws back up. The fox casts no shadow on itself.
fn light_on_fur(normal: vec3f) -> vec3f {
    let skylight = light.ambient * (0.85 + 0.3 * normal.y) + light.fill * max(dot(normal, light.to_fill) + 0.15, 0.0);
    // Fur shines at its rim, wherever the sun is.
    let rim = 0.4 * squared(1.0 + normal.z) * saturate(0.4 + normal.y);
    let sunlight = low_sunshine() * (0.6 * saturate(dot(normal, light.to_sun)) + 0.1 + rim);
    let all = (skylight + sunlight) * mix(light.near_shade, 1.0, 0.6);
    return mix(all, vec3f(dot(all, LUMINANCE)), ADAPTATION);
}

@fragment
fn fragment(in: Point) -> @location(0) vec4f {
    let flesh = flesh_at(in.spot);
    let hairs = noise(7u, vec2f(in.spot.x - 0.5 * in.spot.y, in.spot.y) * HAIR_CELLS).x;
    let facing = flesh.facing * vec2f(fox.heading, 1.0);
    let normal = vec3f(facing, -sqrt(saturate(1.0 - dot(facing, facing))));
    let lit = flesh.coat * (1.0 + HAIR_CONTRAST * hairs) * light_on_fur(normal);
    let color = tone(lit * vignette(to_world(in.clip.xy)) + 0.02 * light.haze) * view.brightness;

    let metres_a_pixel = pixel() * fox.place.z / (FOCAL_LENGTH * FOX_SIZE);
    let fur = SHAGGINESS * hairs * ramp(SHAGGY_FROM.x, SHAGGY_FROM.y, in.spot.y);
    let coverage = saturate(0.5 - (flesh.outside + fur) / (1.2 * metres_a_pixel));
    let seen = unhidden_at(in.clip.xy, nearness_at(fox.place.z), CRISP) * present.has_land;
    return vec4f(color, 1.0) * coverage * seen;
}
