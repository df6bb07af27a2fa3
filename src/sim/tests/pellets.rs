use glam::Vec2;

use super::has_just_landed;
use crate::sim::State;
use crate::sim::flakes::FlakeKind;
use crate::testing::{PIXEL, SECOND, STILL_AIR, Snowfall, mean};

const RADIUS: f32 = 0.01;
const GRAVITY: f32 = 1.2;

fn hail(settings: &str) -> Snowfall {
    let pellets =
        format!("pellets.share=1; pellets.size={}; pellets.gravity={GRAVITY}; pellets.top_speed=0.8", 2.0 * RADIUS);
    Snowfall::new(&format!("{STILL_AIR}; snow.count=300; {pellets}; {settings}"))
}

#[test]
fn a_bounce_mirrors_the_velocity_in_the_ground_and_keeps_the_set_share_of_it() {
    for (knots, slopes) in [("0.2", 0.0..0.001), ("[0.05,0.5]", 0.2..2.0)] {
        let mut snow = hail(&format!("pellets.bounce=0.94; terrain.knot_height={knots}"));
        let mut bounces = Vec::new();
        snow.watch(2 * SECOND, |before, after| {
            if after.state() == State::Falling && before.velocity.y < -0.5 && after.velocity.y > before.velocity.y + 0.1
            {
                bounces.push((before.velocity, *after));
            }
        });
        let hill = snow.scene().hill.as_ref().unwrap();
        bounces.retain(|(_, after)| {
            slopes.contains(&hill.slope_at(after.position.x).abs()) && (0.0..1.7).contains(&after.position.x)
        });
        assert!(bounces.len() > 20);
        for (arriving, after) in bounces {
            let normal = Vec2::new(-hill.slope_at(after.position.x), 1.0).normalize();
            assert!(after.velocity.distance(0.94 * arriving.reflect(normal)) < 0.025, "{arriving} became {after:?}");
            let clearance = (after.position.y - hill.height_at(after.position.x)) * normal.y;
            assert!((clearance - RADIUS).abs() < PIXEL, "its rim is {} from the ground", clearance - RADIUS);
        }
    }
}

#[test]
fn a_pellet_never_gains_energy_or_passes_its_top_speed() {
    let mut snow = hail("pellets.bounce=0.98; terrain.knot_height=[0.05,0.5]");
    snow.watch(6 * SECOND, |before, after| {
        let energy = |position: Vec2, velocity: Vec2| GRAVITY * position.y + velocity.length_squared() / 2.0;
        // Wrapping moves it to other ground.
        if before.state() == State::Falling && before.position.distance(after.position) < 1.0 {
            let gain = energy(after.position, after.velocity) - energy(before.position, before.velocity);
            assert!(gain < GRAVITY * PIXEL, "{before:?} gained {gain} as {after:?}");
            assert!(after.velocity.length() < 0.8001);
        }
    });
}

#[test]
fn a_pellet_comes_to_rest_sinks_and_is_recycled_once_buried() {
    let (mut rested, mut buried) = (0, 0);
    hail("terrain.knot_height=0.2; pellets.sink=1").watch(5 * SECOND, |before, after| {
        if has_just_landed(before, after) {
            assert!((after.position.y - 0.2 - RADIUS).abs() < PIXEL && before.velocity.length() < 0.15);
            rested += 1;
        } else if before.state() == State::Melting {
            assert!(after.position.y < before.position.y && before.alpha > 0.5);
            if after.state() == State::Melted {
                assert!((after.position.y - 0.2 + RADIUS).abs() < PIXEL);
                buried += 1;
            }
        }
    });
    assert!(rested > 100 && buried > 100);
}

#[test]
fn the_set_share_of_launches_are_pellets() {
    let mut launches = Vec::new();
    hail("pellets.share=0.3; snow.count=3000; snow.speed=0.5").watch(3 * SECOND, |before, after| {
        if before.state() == State::Created && after.state() == State::Falling {
            launches.push(f32::from(after.kind() == FlakeKind::Pellet));
        }
    });
    assert!((mean(launches) - 0.3).abs() < 0.04);
}
