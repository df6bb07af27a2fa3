use std::sync::Arc;

use super::has_just_landed;
use crate::geometry::Viewport;
use crate::scene::ground::{CELL, Ledge, ON_HILL};
use crate::sim::State;
use crate::sim::flakes::FlakeKind;
use crate::sim::shaders::LANDED_PER_UNIT;
use crate::sim::uniforms::{RECYCLING, WAITING};
use crate::testing::{HILL_ALONE, PIXEL, SECOND, SMALL, STILL_AIR, Snowfall, loaded, mean};

const MINUTE: u64 = 60 * SECOND;

/// Cover that nothing takes away.
fn lasting(settings: &str) -> Snowfall {
    Snowfall::new(&format!(
        "{STILL_AIR}; cover.enabled=true; cover.max_depth=0.1; cover.thaw=0; cover.blow_off=0; {settings}"
    ))
}

/// All the snow that has landed, as a mean depth.
fn volume(snow: &Snowfall) -> f32 {
    mean(snow.cover_of(0).iter().map(|(_, cover)| cover.depth + cover.fresh + cover.landed as f32 / LANDED_PER_UNIT))
}

fn on_hill(ledge: &Ledge) -> bool {
    ledge.flags & ON_HILL != 0
}

#[test]
fn the_volume_of_the_cover_is_what_landed() {
    let mut snow = lasting(
        "snow.count=500; snow.speed=0.6; snow.rest=1; snow.melt=1; cover.growth=0.06; wind.speed=0.2; terrain.knot_height=0.2",
    );
    let mut lives = 0;
    snow.watch(10 * SECOND, |before, after| {
        lives +=
            if has_just_landed(before, after) { after.flight + 2 * SECOND as u32 + WAITING + RECYCLING } else { 0 };
    });
    let landed = lives as f32 / 500.0 / MINUTE as f32 * 0.06;
    assert!(landed > 0.008 && (volume(&snow) / landed - 1.0).abs() < 1e-3, "{} of {landed}", volume(&snow));
}

#[test]
fn growth_is_as_configured_whatever_the_flake_count() {
    for count in [300, 10_000] {
        let depth = volume(lasting(&format!("snow.count={count}; snow.speed=0.5; cover.growth=0.03")).run(20 * SECOND));
        assert!((depth / 0.01 - 1.0).abs() < 0.05, "{count} flakes gave {depth}");
    }
}

#[test]
fn a_heap_slumps_to_the_angle_of_repose_and_keeps_its_volume() {
    let steepest_at = |repose: f32| {
        let mut snow = lasting(&format!("snow.count=0; terrain.knot_height=0.2; cover.repose={repose}"));
        snow.set_depths(|ledge| if (0.85..0.95).contains(&ledge.x) { 0.09 } else { 0.0 });
        let before = volume(&snow);
        let cover = snow.run(2 * MINUTE).cover_of(0);
        assert!((volume(&snow) / before - 1.0).abs() < 1e-4);
        let slopes = cover.array_windows().map(|[(_, a), (_, b)]| (a.depth - b.depth).abs() / CELL);
        slopes.fold(0.0, f32::max).atan().to_degrees()
    };
    // Creep softens a heap too, so the second shows that it is the angle that holds the first down.
    let (low, high) = (steepest_at(20.0), steepest_at(70.0));
    assert!(low < 21.0 && high > low + 4.0, "{low} and {high} degrees");
}

#[test]
fn later_flakes_land_on_top_of_the_cover() {
    let mut snow = lasting("snow.count=500; snow.speed=0.5; cover.growth=0");
    snow.set_depths(|_| 0.05);
    let flakes = snow.run(6 * SECOND).flakes();
    let heights = flakes
        .iter()
        .filter(|flake| flake.state() == State::Fallen)
        .map(|flake| flake.position.y - snow.hill_at(flake.position.x));
    assert!(mean(heights.map(|height| (height - 0.05).abs())) < PIXEL);
}

/// The mean depth where the hill's shape, as `measure` reads it from three heights, is above and below a threshold.
fn depths_by(snow: &Snowfall, threshold: f32, measure: fn(f32, f32, f32) -> f32) -> [f32; 2] {
    let shape = |x: f32| measure(snow.hill_at(x - 0.06), snow.hill_at(x), snow.hill_at(x + 0.06));
    [1.0, -1.0].map(|sign| snow.depth_where(|ledge| (0.1..1.7).contains(&ledge.x) && sign * shape(ledge.x) > threshold))
}

#[test]
fn calm_snow_fills_hollows() {
    let mut snow = lasting("snow.count=0");
    snow.set_depths(|_| 0.02);
    let [hollows, crests] = depths_by(snow.run(3 * MINUTE), 0.001, |left, middle, right| left + right - 2.0 * middle);
    assert!(hollows > 1.1 * crests, "{hollows} in hollows, {crests} on crests");
}

#[test]
fn drifts_form_downwind_of_crests() {
    for wind in [-0.4, 0.4] {
        let mut snow = lasting(&format!("snow.count=1000; snow.speed=0.4; wind.speed={wind}; cover.growth=0.01"));
        let [falling_right, rising_right] = depths_by(snow.run(3 * MINUTE), 0.005, |left, _, right| left - right);
        let lee_over_windward = if wind > 0.0 { falling_right / rising_right } else { rising_right / falling_right };
        assert!(lee_over_windward > 1.25, "{lee_over_windward} in a wind of {wind}");
    }
}

#[test]
fn only_strong_wind_lifts_spindrift_off_the_crests() {
    let after_wind = |wind: f32| {
        let mut snow = lasting(&format!("snow.speed=0.3; cover.growth=0; cover.blow_off=1; wind.speed={wind}"));
        snow.set_depths(|_| 0.02);
        let lifted = snow.run(10 * SECOND).flakes().iter().filter(|flake| flake.kind() == FlakeKind::Spindrift).count();
        (lifted, volume(&snow))
    };
    let (breeze, gale) = (after_wind(0.1), after_wind(0.8));
    assert!(breeze.0 == 0 && (breeze.1 - 0.02).abs() < 1e-5, "{breeze:?}");
    assert!(gale.0 > 10 && gale.1 < 0.0196, "{gale:?}");
}

#[test]
fn depth_stays_bounded_through_an_hour_of_blizzard() {
    let settings = "preset=blizzard; snow.count=300; terrain.ridges=1; snow.depth=false; scene.renew=never; scene.firs=false; scene.cabin=false";
    let mut snow = Snowfall::of(loaded(settings), Viewport::new(90, 360), 0);
    for _ in 0..12 {
        let cover = snow.run(5 * MINUTE).cover_of(0);
        assert!(cover.iter().all(|(_, cover)| (0.0..=0.035).contains(&cover.depth) && cover.fresh < 0.05));
    }
    assert!(snow.depth_where(on_hill) > 0.01);
}

#[test]
fn three_minutes_of_the_default_scene_leave_soft_snow_that_is_plain_to_see() {
    let mut snow = Snowfall::new("snow.count=6000; scene.place=meadow");
    assert_eq!(snow.depth_where(|_| true), 0.0);
    snow.run(3 * MINUTE);
    let in_the_open = snow.depth_where(|ledge| ledge.flags == ON_HILL);
    assert!(in_the_open > 0.005, "{in_the_open}");
    let on_roof_and_boughs = snow.depth_where(|ledge| ledge.flags == 0 && ledge.capacity > 0.002);
    assert!(on_roof_and_boughs > 0.002, "{on_roof_and_boughs}");

    // All of the hill but what lies right under a bough or an eave.
    let hill: Vec<_> = snow.cover_of(0).into_iter().filter(|(ledge, _)| ledge.looseness > 0.0).collect();
    for [(left, a), (_, b), (right, c)] in hill.array_windows() {
        let kink = (a.depth + c.depth - 2.0 * b.depth).abs();
        assert!(right.x - left.x > 3.0 * CELL || kink < 0.3 * PIXEL, "a kink of {kink} at {}", left.x);
    }
}

#[test]
fn thaw_takes_the_cover_away_and_classic_has_none() {
    let mut snow = lasting("snow.count=0; cover.thaw=6");
    snow.set_depths(|_| 0.02);
    assert!((volume(snow.run(10 * SECOND)) / (0.02 / std::f32::consts::E) - 1.0).abs() < 0.02);
    assert_eq!(volume(Snowfall::new("preset=classic").run(5 * SECOND)), 0.0);
}

#[test]
fn a_resize_or_a_new_setting_keeps_the_cover_and_a_new_landscape_starts_afresh() {
    let mut snow = Snowfall::new(&format!("{HILL_ALONE}; snow.count=3000; cover.growth=0.05"));
    let depths = |snow: &Snowfall| -> Vec<f32> {
        snow.cover_of(0).iter().filter(|(ledge, _)| ledge.x < 1.5).map(|(_, cover)| cover.depth).collect()
    };
    let before = depths(snow.run(15 * SECOND));
    assert!(snow.depth_where(on_hill) > 0.003);
    for size in [Viewport::new(1000, 360), Viewport::new(1280, 720), SMALL] {
        snow.0.engine.resize(size);
        assert_eq!(depths(&snow), before);
    }
    let flakes = snow.flakes();
    snow.0
        .engine
        .reconfigure(Arc::new(loaded(&format!("{HILL_ALONE}; snow.count=3000; sky.moon=false; wind.speed=1"))));
    assert_eq!(depths(&snow), before);
    assert!(snow.flakes().iter().zip(flakes).all(|(after, before)| after.position.distance(before.position) < 1e-5));

    snow.0.engine.show(&crate::testing::name("8"));
    assert!(snow.run(SECOND).depth_where(on_hill) < 1e-4);
}
