// When each texel of a billboard's bare sprite goes, and when that of its winter one comes.

import constants::{LEAFY, STONE, TURF};
import package::autumn::season::{floor_at, ground_arrival};
import package::shared::light::light;
import package::shared::noise::{bytes, hash2};
import package::shared::view::ramp;
import package::vista::billboard::{Thing, model, paint, texel_of};
import package::vista::country::{on_fan, surveyed_at};

var bare_paint: texture_2d<f32>;
// Gold, russet and order, times the bare coverage. Alpha is how late winter's texel comes, times its coverage.
var dates: texture_2d<f32>;

// The stages between which heaps grow, and leaves fall.
const HEAPING = vec2f(0.38, 0.96);
const LEAF_FALL = vec2f(0.25, 0.8);
// The stages between which all else that is bare goes, and that at which it is first dusted.
const LAST_OF_AUTUMN = vec2f(0.97, 0.99);
const FIRST_DUST = 0.06;
// A tuft of this many metres is the last to be buried.
const DEEPEST = 0.55;

fn is_sward() -> bool {
    return model.habit >= TURF;
}

// A rail, a branch or a seed head has its thin white line long before a bough or a roof has a heap.
fn is_narrow() -> f32 {
    return f32((model.radius < 0.105) | (model.habit == LEAFY));
}

fn lots_of(thing: Thing) -> vec4f {
    return bytes(hash2(bitcast<u32>(thing.foot.x), bitcast<u32>(thing.foot.z)));
}

// The stages between which a billboard's bare texels go, that at which it is first dusted, and its own delay.
fn calendar_of(thing: Thing) -> vec4f {
    let ground = ground_arrival(thing.foot, surveyed_at(on_fan(thing.foot)), floor_at(thing.foot).y);
    let lots = lots_of(thing);
    // Far off, one billboard stands for a clump, and is larger for that.
    let standing = ramp(0.14, 0.7, thing.scale / (DEEPEST * pow(max(thing.foot.z / 22.0, 1.0), 0.38)));
    let last = min(ground + 0.16 + 0.1 * lots.x + 0.52 * standing * mix(0.7, 1.0, lots.x), 0.98);
    let first = select(ground - 0.05 + 0.2 * standing, last - 0.06, model.habit == STONE);
    let delay = 0.06 * (lots.y - 0.5) - 0.1 * saturate(thing.foot.y / 300.0);
    return vec4f(select(LAST_OF_AUTUMN, vec2f(first, last), is_sward()), FIRST_DUST + delay, delay);
}

// The ground cannot rise round a stone, so the stone sinks.
fn sunk(thing: Thing, calendar: vec4f) -> Thing {
    var sinking = thing;
    let burial = ramp(calendar.y - 0.42, calendar.y + 0.04, light.snowed);
    sinking.foot.y -= 1.15 * thing.scale * burial * f32(model.habit == STONE);
    return sinking;
}

// A buried billboard is put off the screen.
fn unless_buried(clip: vec4f, calendar: vec4f) -> vec4f {
    return select(clip, vec4f(2.0, 2.0, 0.0, 1.0), is_sward() & (light.snowed >= calendar.y));
}

struct BothSeasons {
    winter: vec4f,
    bare: vec4f,
    // Gold, russet and order.
    autumn: vec3f,
    // The stages at which the winter texel comes, and at which the bare one goes.
    comes: f32,
    goes: f32,
}

// `lot` is from 0 to 1. It stands in for the variety that a small picture has averaged away.
fn both_seasons_at(sprite: vec3f, calendar: vec4f, lot: f32) -> BothSeasons {
    let winter = texel_of(paint, sprite);
    let bare = texel_of(bare_paint, sprite);
    let dated = texel_of(dates, sprite);
    let autumn = dated.rgb / max(bare.a, 0.01);
    let variety = (lot - 0.5) * min(0.2 * sprite.z, 0.6);
    let first_heap = HEAPING.x - 0.24 * is_narrow() + calendar.w;
    let comes = mix(first_heap, HEAPING.y, saturate(dated.a / max(winter.a, 0.01) + variety));
    let is_leaf = (model.habit == LEAFY) & (autumn.x + autumn.y > 0.05 + 0.3 * lot);
    let going = select(calendar.xy, LEAF_FALL, is_leaf);
    return BothSeasons(winter, bare, autumn, comes, mix(going.x, going.y, saturate(autumn.z + variety)));
}

// The coverage of each sprite at a stage, or 0 if it is out of season.
fn coverages_at(stage: f32, both: BothSeasons) -> vec2f {
    return vec2f(both.winter.a * f32(stage >= both.comes), both.bare.a * f32(stage < both.goes));
}
