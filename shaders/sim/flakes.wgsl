// One tick of a flake's life: created, falling, fallen, melting, melted, and round again.

import constants::{AIR_CELLS_PER_UNIT, CELL, FLOOR, LANDED_PER_UNIT, LAUNCH_HEIGHT};
import constants::{MARGIN, NO_LEDGE, RECYCLING, TICK, WAITING, WATER};
import package::shared::air::now;
import package::shared::flake::{CREATED, FALLEN, FALLING, MELTED, MELTING, ONE_TICK, PELLET, SNOW, SPINDRIFT};
import package::shared::flake::{Flake, Traits, further, kind_of, roll, state_of, status, timer_of};
import package::shared::ground::{column_at, columns, cover, ledges, surface};
import package::shared::layer::layer;
import package::sim::flight::{alpha_of, cruising_velocity, flake_velocity, flakes, launch_kind, launch_x};
import package::sim::flight::{ledge_of, may_launch, melt_ticks, pellet_velocity, radius_of};
import package::sim::travel::{resting_height, travel};

var air: texture_2d<f32>;

// A pellet that still bounces after this many ticks stops.
const LONGEST_BOUNCING = 3600u;

fn live(slot: u32) {
    var flake = flakes[slot];
    let traits = roll(slot, flake.generation);
    if moves_at_rest(flake) {
        flake.position.y = height_at_rest(flake, traits);
    }
    if state_of(flake) != FALLING && timer_of(flake) > 1u {
        flake = count_down(flake);
    } else {
        switch state_of(flake) {
            case CREATED: { flake = created(flake, traits, slot); }
            case FALLING: { flake = falling(flake, traits); }
            case FALLEN: { flake = fallen(flake); }
            case MELTING: { flake = melting(flake); }
            default: { flake = melted(flake); }
        }
    }
    flake.alpha = alpha_of(flake, traits);
    flakes[slot] = flake;
}

// Its wait is over. If the emitter allows, it leaves the cloud, or in a strong gust a crest.
fn created(waiting: Flake, traits: Traits, slot: u32) -> Flake {
    let start = vec2f(launch_x(traits), LAUNCH_HEIGHT);
    let here = air_at(start);
    let chance = further(traits, now.tick);
    let kind = launch_kind(traits);
    var flake = Flake(start, vec2f(0.0), waiting.status, 0u, waiting.generation, 0.0);
    if !may_launch(slot) {
        // Sitting out a whole life keeps launches evenly spread when the intensity rises again.
        flake.status = status(CREATED, SNOW, u32(layer.typical_life * (0.5 + chance.x)));
    } else if chance.y < here.w {
        flake.position.y = surface(columns[column_at(start.x) + 1].first_ledge - 1u) + CELL;
        flake.velocity = vec2f(0.3 * here.x * traits.wind_response, traits.speed * (1.0 + 1.6 * chance.w));
        flake.status = status(FALLING, SPINDRIFT, 1u);
    } else if chance.z > here.z {
        // The cloud is thin here: roll another start.
        flake.generation += 1u;
    } else {
        flake.velocity = cruising_velocity(traits, kind, here.xy, 1u);
        flake.status = status(FALLING, kind, 1u);
    }
    return flake;
}

fn falling(before: Flake, traits: Traits) -> Flake {
    var flake = in_flight(before, traits);
    let kind = kind_of(flake);
    let way = travel(flake.position + traits.to_outline, flake.velocity * TICK, radius_of(flake, traits));
    flake.position = way.position - traits.to_outline;
    if way.buried {
        flake.position.y = FLOOR;
        flake.status = status(FALLEN, kind, 1u);
    } else if way.ledge == NO_LEDGE {
        let rebound = select(0.0, -layer.bounce, kind == PELLET);
        let turns_back = vec2(way.met_wall, way.met_underside && flake.velocity.y > 0.0);
        flake.velocity *= select(vec2f(1.0), vec2f(rebound), turns_back);
    } else if kind != PELLET || !bounce(&flake, before.velocity, traits, way.ledge) {
        flake = land(flake, way.ledge);
    }
    return flake;
}

// It has rested for long enough.
fn fallen(flake: Flake) -> Flake {
    return enter(flake, MELTING, select(melt_ticks(kind_of(flake)), 1u, is_out_of_sight(flake)));
}

// Its alpha has run out, or as a pellet it is buried.
fn melting(flake: Flake) -> Flake {
    return enter(flake, MELTED, RECYCLING);
}

// Its slot is recycled.
fn melted(flake: Flake) -> Flake {
    let in_the_cloud = vec2f(flake.position.x, LAUNCH_HEIGHT);
    return Flake(in_the_cloud, vec2f(0.0), status(CREATED, SNOW, WAITING), 0u, flake.generation + 1u, 0.0);
}

// A tick older, and with the velocity for that tick, but not yet moved.
fn in_flight(before: Flake, traits: Traits) -> Flake {
    var flake = before;
    let wind = air_at(flake.position).xy;
    let as_pellet = pellet_velocity(flake, traits, wind);
    flake.velocity = select(flake_velocity(flake, traits, wind), as_pellet, kind_of(flake) == PELLET);
    flake.status += ONE_TICK;
    return flake;
}

// Mirrors a pellet's velocity in the surface. False once it is too slow to leave the ground.
fn bounce(pellet: ptr<function, Flake>, earlier: vec2f, traits: Traits, ledge: u32) -> bool {
    let normal = normalize(vec2f(-ledges[ledge].slope, 1.0));
    // It hit part way through the tick. Taking the slower end of that tick can never add energy.
    let later = (*pellet).velocity;
    let arriving = select(later, earlier, dot(earlier, earlier) < dot(later, later));
    let leaving = layer.bounce * (arriving - 2.0 * min(dot(arriving, normal), 0.0) * normal);
    (*pellet).velocity = leaving;
    let is_fast = dot(leaving, normal) > 2.0 * layer.gravity * traits.pace * TICK;
    return is_fast & (timer_of(*pellet) < LONGEST_BOUNCING) & ((ledges[ledge].flags & WATER) == 0u);
}

fn land(arriving: Flake, ledge: u32) -> Flake {
    let kind = kind_of(arriving);
    var flake = enter(arriving, FALLEN, select(layer.rest, 1u, is_out_of_sight(arriving) || kind == SPINDRIFT));
    if (ledges[ledge].flags & WATER) != 0u {
        flake = enter(flake, MELTING, 1u);
    }
    flake.velocity = vec2f(0.0);
    flake.flight = timer_of(arriving);
    // A deposit in proportion to the life makes each slot add snow at one rate, however fast or far it falls.
    let life = flake.flight + WAITING + layer.rest + melt_ticks(kind) + RECYCLING;
    let depth = select(min(layer.deposit * f32(life), 16.0), 0.0, kind == SPINDRIFT);
    atomicAdd(&cover[ledge].landed, u32(depth * LANDED_PER_UNIT + 0.5));
    return flake;
}

// A pellet sinks in every tick. A flake follows the cover, which moves so slowly that a look now and then will do.
fn moves_at_rest(flake: Flake) -> bool {
    let is_due = (flake.status & (31u * ONE_TICK)) == 0u;
    let moves_in_melting = is_due | (kind_of(flake) == PELLET);
    return ((state_of(flake) == FALLEN) & is_due) | ((state_of(flake) == MELTING) & moves_in_melting);
}

fn height_at_rest(flake: Flake, traits: Traits) -> f32 {
    if state_of(flake) == MELTING && kind_of(flake) == PELLET {
        return flake.position.y - 2.0 * traits.pellet_radius / f32(layer.sink);
    }
    return resting_height(ledge_of(flake, traits), radius_of(flake, traits)) - traits.to_outline.y;
}

fn is_out_of_sight(flake: Flake) -> bool {
    return flake.position.y < 0.5 * FLOOR;
}

fn enter(before: Flake, state: u32, ticks: u32) -> Flake {
    var flake = before;
    flake.status = status(state, kind_of(flake), ticks);
    return flake;
}

fn count_down(waiting: Flake) -> Flake {
    var flake = waiting;
    flake.status -= ONE_TICK;
    return flake;
}

fn air_at(position: vec2f) -> vec4f {
    let cell = vec2i((position + vec2f(MARGIN, 0.0)) * AIR_CELLS_PER_UNIT);
    return textureLoad(air, clamp(cell, vec2i(0), vec2i(textureDimensions(air)) - 1), 0);
}
