// Fills a pool as if it had been snowing for ever, or takes flakes over from the pool before a change.

import constants::{CELL, FLAKE_GROUP, FLOOR, LAUNCH_HEIGHT, LEAST_PACE, MARGIN, RECYCLING, TICK, WAITING};
import package::shared::air::{cloud_at, now, wind_at};
import package::shared::flake::{CREATED, FALLEN, FALLING, MELTED, MELTING, PELLET, SNOW};
import package::shared::flake::{Flake, Traits, kind_of, roll, state_of, status};
import package::shared::ground::{column_at, ledge_under, ledges, surface, wrap};
import package::shared::layer::layer;
import package::shared::noise::{hash2, unit};
import package::sim::flight::{alpha_of, cruising_velocity, flakes, launch_kind};
import package::sim::flight::{launch_x, ledge_of, may_launch, melt_ticks};
import package::sim::travel::resting_height;

const ATTEMPTS = 40u;

@compute @workgroup_size(FLAKE_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let slot = id.x;
    if slot >= arrayLength(&flakes) {
        return;
    }
    if slot < layer.kept {
        flakes[slot] = taken_over(flakes[slot], roll(slot, flakes[slot].generation));
    } else if may_launch(slot) {
        flakes[slot] = under_way(slot);
    } else {
        let traits = roll(slot, 0u);
        let wait = u32(layer.typical_life * unit(hash2(traits.bits, 3u)));
        let in_the_cloud = vec2f(launch_x(traits), LAUNCH_HEIGHT);
        flakes[slot] = Flake(in_the_cloud, vec2f(0.0), status(CREATED, SNOW, wait), 0u, 0u, 0.0);
    }
}

// Flakes in the air spread over the new width. One that the new ground has buried or left hanging is recycled.
fn taken_over(old: Flake, traits: Traits) -> Flake {
    var flake = old;
    let state = state_of(flake);
    let x = select(flake.position.x, (flake.position.x + MARGIN) * layer.stretch - MARGIN, state == FALLING);
    flake.position.x = wrap(x);
    let height = flake.position.y + traits.to_outline.y - surface(ledge_of(flake, traits));
    let slack = select(2.0 * CELL, layer.pellet_size.y, kind_of(flake) == PELLET);
    if select(abs(height) > slack, height < -slack, state == FALLING) && state != CREATED {
        flake.status = status(MELTED, SNOW, RECYCLING);
        flake.alpha = 0.0;
    }
    return flake;
}

// Picks a random moment of a random life. Long lives are picked more often, as they are met more often in real snow;
// without that the first minutes would come in waves.
fn under_way(slot: u32) -> Flake {
    let lying = f32(layer.rest + max(layer.melt, layer.sink));
    let slowest = min(layer.speed.x, layer.top_speed) * mix(layer.scales.x, 1.0, LEAST_PACE);
    let longest = (LAUNCH_HEIGHT - FLOOR) / (slowest * TICK) + lying + f32(WAITING + RECYCLING);
    var flake: Flake;
    for (var generation = 0u; generation < ATTEMPTS; generation++) {
        let traits = roll(slot, generation);
        let kind = launch_kind(traits);
        let ledge = ledge_under(column_at(launch_x(traits)), LAUNCH_HEIGHT);
        let radius = select(0.0, traits.pellet_radius, kind == PELLET);
        let landing = vec2f(ledges[ledge].x, resting_height(ledge, radius)) - traits.to_outline;
        let speed = select(traits.speed, layer.top_speed * traits.pace, kind == PELLET) * TICK;

        // The ticks at which each state ends, counted from the launch.
        let in_sight = f32(landing.y > 0.5 * FLOOR);
        let landed = (LAUNCH_HEIGHT - landing.y) / speed;
        let rested = landed + max(in_sight * f32(layer.rest), 1.0);
        let gone = rested + max(in_sight * f32(melt_ticks(kind)), 1.0);
        let recycled = gone + f32(RECYCLING);
        let life = recycled + f32(WAITING);

        let picked = unit(hash2(traits.bits, 4u)) * longest;
        let moment = picked % life;
        let age = u32(min(moment, landed));
        flake = Flake(landing, vec2f(0.0), 0u, age, generation, 0.0);
        if moment < landed {
            flake.position = vec2f(launch_x(traits), LAUNCH_HEIGHT - moment * speed);
            flake.velocity = cruising_velocity(traits, kind, vec2f(wind_at(landing.x), 0.0), age);
            flake.status = status(FALLING, kind, age);
        } else if moment < rested {
            flake.status = status(FALLEN, kind, u32(rested - moment) + 1u);
        } else if moment < gone {
            let left = (gone - moment) / (gone - rested);
            flake.status = status(MELTING, kind, u32(ceil(gone - moment)));
            flake.position.y -= 2.0 * radius * (1.0 - left);
        } else if moment < recycled {
            flake.status = status(MELTED, kind, u32(recycled - moment) + 1u);
        } else {
            let waiting = status(CREATED, SNOW, u32(life - moment) + 1u);
            flake = Flake(vec2f(landing.x, LAUNCH_HEIGHT), vec2f(0.0), waiting, 0u, generation, 0.0);
        }
        flake.alpha = alpha_of(flake, traits);

        let origin = landing.x - now.wind * traits.wind_response * TICK * f32(age);
        if picked < life && unit(hash2(traits.bits, 5u)) < cloud_at(origin, f32(age)) {
            break;
        }
    }
    return flake;
}
