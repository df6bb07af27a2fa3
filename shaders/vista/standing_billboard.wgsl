// A billboard as the eye sees it, still unlit, in any season.

import constants::{FOCAL_LENGTH, MOST_ACCENT, MOST_WOOD, SNOW_ALBEDO};
import package::shared::finite::storable;
import package::shared::light::light;
import package::shared::view::{project, ramp, squared};
import package::vista::billboard::{Thing, corner_offset, mip_level, model, sprite_share};
import package::vista::sample::{SKY_DISTANCE, this_sample, to_strip};
import package::vista::g_buffer::GBuffer;

// The normal's x and y, the depth, and the share of the sky that is seen.
var relief: texture_2d<f32>;
// The square roots of the coat's albedo, and of the glow as a share of `MOST_GLOW`.
var finish: texture_2d<f32>;

override HAS_FINISH: bool;

const BARK = vec3f(0.085, 0.052, 0.034);
// A texel fainter than the first is never drawn, and one more solid than the second always is.
const COVERAGE = vec2f(0.08, 0.85);
// How quickly light is lost inside a thing, for each of its radii.
const EXTINCTION = 1.5;
// The share of a model's translucency that bark has and that snow has, and the snowiness that lies between them.
const LETS_THROUGH = vec2f(0.06, 0.85);
const RIMED = vec2f(0.54, 0.7);

struct Corner {
    clip: vec4f,
    // Where in the sprite, and at which of its levels.
    sprite: vec3f,
    // From the foot, in metres.
    offset: vec3f,
    // The foot's distance, the scale, the tint, and -1 if it is mirrored.
    thing: vec4f,
}

// What a sprite holds at one point, no longer multiplied by its coverage.
struct Stuff {
    // Accent, wood and snow.
    amounts: vec3f,
    relief: vec4f,
    finish: vec4f,
}

fn depth_at(distance: f32) -> f32 {
    return log2(distance) / log2(SKY_DISTANCE);
}

fn corner_of(thing: Thing) -> Corner {
    let offset = corner_offset(thing, thing.run);
    let position = thing.foot + offset;
    let share = to_strip(project(position)) / vec2f(this_sample.strip_width, this_sample.pixels.y);
    let clip = vec4f(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, depth_at(position.z), 1.0);
    let level = mip_level(thing.scale * FOCAL_LENGTH / thing.foot.z * this_sample.pixels.y);
    let handedness = select(1.0, -1.0, thing.run.x < 0.0);
    let whole = vec4f(thing.foot.z, thing.scale, thing.tint, handedness);
    return Corner(clip, vec3f(sprite_share(thing), level), offset, whole);
}

fn stuff_of(paint: vec4f, relief: vec4f, finish: vec4f) -> Stuff {
    return Stuff(paint.rgb / paint.a * vec3f(MOST_ACCENT, MOST_WOOD, 1.0), relief / paint.a, finish / paint.a);
}

fn albedo_of(stuff: Stuff) -> vec3f {
    let plant = stuff.amounts.x * light.needles + stuff.amounts.y * BARK;
    let coat = stuff.finish.rgb * stuff.finish.rgb;
    return mix(plant, stuff.amounts.y * light.timber, model.is_built) + stuff.amounts.z * SNOW_ALBEDO + coat;
}

// White paint may stay as blue as the snow, and warm paint may not. `coat` is the square root of its albedo.
fn paintedness(coat: vec3f) -> f32 {
    return saturate(4.0 * max(coat.r, coat.g)) * mix(0.3, 1.0, saturate(3.0 * (coat.r - coat.b)));
}

// `on_billboard` and `thing` are as in a `Corner`.
fn g_buffer_of(stuff: Stuff, albedo: vec3f, on_billboard: vec3f, thing: vec4f) -> GBuffer {
    let normal = (2.0 * stuff.relief.xy - 1.0) * vec2f(thing.w, 1.0);
    let offset = on_billboard + vec3f(0.0, 0.0, (2.0 * stuff.relief.z - 1.0) * model.depth * thing.y);

    // Its own billboard casts its shadow, so how it shades itself has to be worked out here.
    let radius = model.radius * thing.y;
    let behind = -dot(offset.xz, normalize(light.to_sun.xz));
    let through = exp(-EXTINCTION * max(behind / radius + 0.15, 0.0) * (1.0 - model.translucency));
    // Snow and rime let light through, and bark hardly does.
    let rime = ramp(RIMED.x, RIMED.y, stuff.amounts.z);
    let translucency = model.translucency * mix(LETS_THROUGH.x, LETS_THROUGH.y, rime);
    let openness = stuff.relief.w * (1.0 + model.fill_light * squared(light.glow) * stuff.amounts.z);
    return GBuffer(
        storable(vec4f(min(albedo * thing.z, vec3f(1.0)), openness)),
        storable(vec4f(normal, max(behind, 0.0) + 0.2 * radius, through)),
        storable(vec4f(thing.x + offset.z, offset.y, translucency, stuff.amounts.x * model.is_built)),
        vec4f(stuff.finish.a, paintedness(stuff.finish.rgb) * (1.0 - stuff.amounts.z), 0.0, model.motion),
    );
}
