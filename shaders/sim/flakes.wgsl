// One tick of a flake's life: created, falling, fallen, melting, melted, and round again.

@group(0) @binding(6) var air: texture_2d<f32>;

// A pellet that still bounces after this many ticks stops.
const LONGEST_BOUNCING = 3600u;
const SPINDRIFT_FADE = 20.0;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= layer.running {
        return;
    }
    var flake = flakes[slot];
    let traits = roll(slot, flake.generation);
    switch state_of(flake) {
        case CREATED: { flake = created(flake, traits, slot); }
        case FALLING: { flake = falling(flake, traits); }
        case FALLEN: { flake = fallen(flake, traits); }
        case MELTING: { flake = melting(flake, traits); }
        default: { flake = melted(flake); }
    }
    flakes[slot] = flake;
}

// Waits for the emitter, and then leaves the cloud, or in a strong gust a crest.
fn created(waiting: Flake, traits: Traits, slot: u32) -> Flake {
    var flake = waiting;
    flake.position = vec2f(launch_x(traits), LAUNCH_HEIGHT);
    if ticks_left(flake) > 1u {
        return count_down(flake);
    }
    let chance = further(traits, now.tick);
    if !may_launch(slot) {
        // Sitting out a whole life keeps launches evenly spread when the intensity rises again.
        flake.status = status(CREATED, SNOW, u32(layer.typical_life * (0.5 + chance.x)));
        return flake;
    }
    let here = air_at(flake.position);
    var kind = launch_kind(traits);
    flake.alpha = traits.opacity;
    flake.velocity = cruising_velocity(traits, kind, here.xy, 0u);
    if chance.y < here.w {
        kind = SPINDRIFT;
        flake.alpha = 0.0;
        flake.position.y = surface(ledge_under(column_at(flake.position.x), LAUNCH_HEIGHT)) + CELL;
        flake.velocity = vec2f(0.3 * flake.velocity.x, traits.speed * (1.0 + 1.6 * chance.w));
    } else if chance.z > here.z {
        // The cloud is thin here: roll another start.
        return Flake(flake.position, vec2f(0.0), flake.status, 0u, flake.generation + 1u, 0.0);
    }
    flake.status = status(FALLING, kind, 1u);
    return flake;
}

fn falling(before: Flake, traits: Traits) -> Flake {
    var flake = before;
    let kind = kind_of(flake);
    let wind = air_at(flake.position).xy;
    flake.velocity = select(flake_velocity(flake, traits, wind), pellet_velocity(flake, traits, wind), kind == PELLET);
    flake.age += 1u;
    flake.alpha = traits.opacity * select(1.0, min(f32(flake.age) / SPINDRIFT_FADE, 1.0), kind == SPINDRIFT);

    let way = travel(flake.position, flake.velocity * TICK, select(0.0, traits.pellet_radius, kind == PELLET));
    flake.position = way.position;
    if way.buried {
        flake.status = status(FALLEN, kind, 1u);
        flake.position.y = FLOOR;
    } else if way.ledge != NO_LEDGE {
        if kind == PELLET && bounce(&flake, before.velocity, traits, way.ledge) {
            return flake;
        }
        return land(flake, way.ledge);
    }
    let rebound = select(0.0, -layer.bounce, kind == PELLET);
    flake.velocity *= select(vec2f(1.0), vec2f(rebound), vec2(way.met_wall, way.met_underside && flake.velocity.y > 0.0));
    return flake;
}

fn fallen(resting: Flake, traits: Traits) -> Flake {
    var flake = follow_cover(resting, traits);
    if ticks_left(flake) > 1u {
        return count_down(flake);
    }
    flake.status = status(MELTING, kind_of(flake), select(melt_ticks(kind_of(flake)), 1u, is_out_of_sight(flake)));
    return flake;
}

// A flake fades, and a pellet sinks by its own diameter.
fn melting(resting: Flake, traits: Traits) -> Flake {
    var flake = resting;
    if kind_of(flake) == PELLET {
        flake.position.y -= 2.0 * traits.pellet_radius / f32(layer.sink);
    } else {
        flake = follow_cover(flake, traits);
        flake.alpha *= 1.0 - 1.0 / f32(ticks_left(flake));
    }
    if ticks_left(flake) > 1u {
        return count_down(flake);
    }
    flake.alpha = 0.0;
    flake.status = status(MELTED, kind_of(flake), RECYCLING);
    return flake;
}

fn melted(flake: Flake) -> Flake {
    if ticks_left(flake) > 1u {
        return count_down(flake);
    }
    return Flake(vec2f(flake.position.x, LAUNCH_HEIGHT), vec2f(0.0), status(CREATED, SNOW, WAITING), 0u, flake.generation + 1u, 0.0);
}

// Mirrors a pellet's velocity in the surface. False once it is too slow to leave the ground.
fn bounce(pellet: ptr<function, Flake>, earlier: vec2f, traits: Traits, ledge: u32) -> bool {
    let normal = normalize(vec2f(-ledges[ledge].slope, 1.0));
    // It hit part way through the tick. Taking the slower end of that tick can never add energy.
    let later = (*pellet).velocity;
    let arriving = select(later, earlier, dot(earlier, earlier) < dot(later, later));
    let leaving = layer.bounce * (arriving - 2.0 * min(dot(arriving, normal), 0.0) * normal);
    (*pellet).velocity = leaving;
    return dot(leaving, normal) > 2.0 * layer.gravity * traits.pace * TICK && (*pellet).age < LONGEST_BOUNCING;
}

fn land(arriving: Flake, ledge: u32) -> Flake {
    var flake = arriving;
    let kind = kind_of(flake);
    flake.velocity = vec2f(0.0);
    flake.status = status(FALLEN, kind, select(layer.rest, 1u, is_out_of_sight(flake) || kind == SPINDRIFT));
    // A deposit in proportion to the life makes each slot add snow at one rate, however fast or far it falls.
    let life = flake.age + WAITING + layer.rest + melt_ticks(kind) + RECYCLING;
    let depth = select(min(layer.deposit * f32(life), 16.0), 0.0, kind == SPINDRIFT);
    atomicAdd(&cover[ledge].landed, u32(depth * LANDED_PER_UNIT + 0.5));
    return flake;
}

// Keeps a resting flake on top of the snow. That moves so slowly that a look now and then will do.
fn follow_cover(resting: Flake, traits: Traits) -> Flake {
    var flake = resting;
    if now.tick % 8u == 0u && !is_out_of_sight(flake) {
        let ledge = ledge_under(column_at(flake.position.x), flake.position.y);
        flake.position.y = resting_height(ledge, select(0.0, traits.pellet_radius, kind_of(flake) == PELLET));
    }
    return flake;
}

fn is_out_of_sight(flake: Flake) -> bool {
    return flake.position.y < 0.5 * FLOOR;
}

fn count_down(waiting: Flake) -> Flake {
    var flake = waiting;
    flake.status -= ONE_TICK_LEFT;
    return flake;
}

fn air_at(position: vec2f) -> vec4f {
    let cell = vec2i((position + vec2f(MARGIN, 0.0)) * AIR_CELLS_PER_UNIT);
    return textureLoad(air, clamp(cell, vec2i(0), vec2i(textureDimensions(air)) - 1), 0);
}
