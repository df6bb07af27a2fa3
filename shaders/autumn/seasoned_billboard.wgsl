// What painting a billboard before winter and forecasting it share.

import constants::{BRACKEN, HEATH, LARCH, LEAFY, STONE, TURF};
import package::autumn::calendar::{BothSeasons, calendar_of, is_narrow, is_sward, lots_of, sunk, unless_buried};
import package::autumn::season::{CRIMSON, JUNIPER, LARCH_GOLD, LEAF_GOLD, OCHRE, RUSSET};
import package::autumn::season::{SCARLET, STRAW, Lie, floor_at, patches, sward_color};
import package::shared::grain::grain;
import package::shared::view::ramp;
import package::vista::billboard::{Thing, model};
import package::vista::country::{on_fan, surveyed_at};
import package::vista::standing_billboard::corner_of;

var bare_relief: texture_2d<f32>;
var bare_finish: texture_2d<f32>;

struct Point {
    @builtin(position) clip: vec4f,
    // These are as in a `Corner`.
    @location(0) sprite: vec3f,
    @location(1) offset: vec3f,
    @location(2) @interpolate(flat) thing: vec4f,
    @location(3) @interpolate(flat) calendar: vec4f,
    // One of autumn's pigments on this billboard, and whether its green has turned to that.
    @location(4) @interpolate(flat) gold: vec4f,
    // The other, and how thickly fallen leaves lie on it.
    @location(5) @interpolate(flat) russet: vec4f,
}

// Stands of larch among the far spruces.
fn has_turned(thing: Thing) -> bool {
    let stand = grain(vec2f(0.33 * thing.foot.x / thing.foot.z, 0.16 * log(thing.foot.z))).x;
    return (lots_of(thing).z < 0.03 + 0.6 * ramp(0.1, 1.3, stand)) & (model.habit == LARCH) & (thing.foot.z > 130.0);
}

fn gold_of(thing: Thing) -> vec3f {
    let lots = lots_of(thing);
    let bleaching = f32(model.habit > TURF) * (0.15 + 0.6 * lots.z);
    let grass = mix(sward_color(thing.foot, surveyed_at(on_fan(thing.foot)).z), STRAW, bleaching);
    let tree = select(mix(LARCH_GOLD, RUSSET, 0.6 * lots.w * lots.w), LEAF_GOLD, model.habit == LEAFY);
    return select(tree, select(grass, 0.6 * OCHRE, model.habit >= HEATH), is_sward());
}

fn russet_of(thing: Thing) -> vec3f {
    let heath = mix(mix(RUSSET, CRIMSON, lots_of(thing).w), JUNIPER, step(0.45, patches(thing.foot, 0.8).z));
    return select(select(0.6 * RUSSET, SCARLET, model.habit == LEAFY), heath, model.habit == HEATH);
}

@vertex
fn vertex(thing: Thing) -> Point {
    let calendar = calendar_of(thing);
    let corner = corner_of(sunk(thing, calendar));
    let gold = vec4f(gold_of(thing), f32(has_turned(thing)));
    let russet = vec4f(russet_of(thing), floor_at(thing.foot).z * f32(model.habit == TURF));
    let clip = unless_buried(corner.clip, calendar);
    return Point(clip, corner.sprite, corner.offset, corner.thing, calendar, gold, russet);
}

// When the first flakes whiten a bare texel: the sooner, the more it faces the open sky.
fn dusting(in: Point, both: BothSeasons, relief: vec4f) -> Lie {
    let order = both.autumn.z;
    let upward = 2.0 * relief.y - 1.0;
    let hidden = 1.0 - relief.w;
    let exposed = 0.6 * order + 1.2 * ramp(0.25, 0.8, order) + 0.55 * hidden + 0.62 * max(0.75 - upward, 0.0);
    // Only the tops are dusted. What is left stays green until a heap hides it.
    let on_tree = exposed + 2.5 * max(exposed - 0.34, 0.0);
    let sheltered = 1.5 * max(hidden - 0.2, 0.0) + 2.5 * max(0.45 - upward, 0.0);
    let on_solid = 0.03 + mix(0.45, 0.12, is_narrow() * model.is_built) * order + sheltered * (1.0 + 12.0 * sheltered);
    let on_blade = both.goes - 0.2 - 0.16 * f32(model.habit == BRACKEN) + 0.4 * max(0.7 - upward, 0.0) + 0.25 * order;
    let on_stone = 0.2 * order + 0.5 * (1.0 - upward) + 0.45 * (0.75 - in.offset.y / in.thing.y);
    let on_standing = select(on_tree, on_solid, (model.is_built > 0.0) | (model.habit == LEAFY));
    let delay = select(on_standing, select(on_blade, on_stone, model.habit == STONE), is_sward());
    let width = 0.08 + 0.1 * model.is_built + 0.08 * min(in.sprite.z, 3.0);
    return Lie(max(in.calendar.z + delay, 0.01 + 0.5 * width), width);
}
