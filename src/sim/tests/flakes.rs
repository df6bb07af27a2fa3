use super::{has_just_landed, histogram, is_resting, unevenness};
use crate::scene::MARGIN;
use crate::scene::depth;
use crate::scene::ground::FLOOR;
use crate::sim::{Flake, State};
use crate::testing::gpu;
use crate::testing::{PIXEL, SECOND, STILL_AIR, Snowfall, mean};

fn share_in(flakes: &[Flake], state: State) -> f32 {
    mean(flakes.iter().map(|flake| f32::from(flake.state() == state)))
}

#[test]
fn flakes_pass_through_the_five_states_in_order_even_with_no_time_to_rest() {
    for times in ["snow.rest=0.2; snow.melt=0.3", "snow.rest=0; snow.melt=0"] {
        let mut changes = [0; 5];
        Snowfall::new(&format!("preset=classic; snow.count=300; snow.speed=[1,2]; {times}")).watch(
            3 * SECOND,
            |before, after| {
                let state = before.state() as usize;
                if after.state() != before.state() {
                    assert_eq!(after.state(), State::ALL[(state + 1) % 5]);
                    changes[state] += 1;
                }
            },
        );
        assert!(changes.iter().all(|&count| count > 300), "{changes:?}");
    }
}

#[test]
fn alpha_runs_to_zero_over_the_melt_time_while_the_flake_lies_still() {
    let mut seen = 0;
    Snowfall::new("preset=classic; snow.count=200; snow.opacity=0.8; snow.melt=0.5").watch(SECOND, |before, after| {
        if before.state() == State::Melting {
            assert!((before.alpha - after.alpha - 0.8 / 30.0).abs() < 1e-5, "{before:?} to {after:?}");
            assert_eq!(before.position, after.position);
            assert_eq!(after.state() == State::Melted, after.alpha == 0.0);
            seen += 1;
        }
    });
    assert!(seen > 100);
}

#[test]
fn flakes_rest_on_the_curve_and_never_pass_under_it_at_any_speed() {
    let steep = "terrain.knot_spacing=[0.05,0.1]; terrain.knot_height=[0,0.9]";
    for extremes in [
        "",
        "snow.speed=2; wind.speed=3; wind.gusts=1; snow.wind_response=2",
        &format!("snow.speed=2; wind.speed=-3; {steep}"),
    ] {
        let mut snow = Snowfall::new(&format!("preset=classic; snow.count=3000; {extremes}"));
        let mut resting = 0;
        for _ in 0..20 {
            for flake in snow.run(17).flakes().iter().filter(|flake| flake.position.y > 0.0) {
                let height = flake.position.y - snow.hill_at(flake.position.x);
                // A column of the steepest hill spans several pixels of height, and is a quarter of a pixel to each side.
                let nearby = [-0.3, 0.3].map(|aside| flake.position.y - snow.hill_at(flake.position.x + aside * PIXEL));
                assert!(nearby[0].max(nearby[1]) > -PIXEL, "{flake:?} is {height} under the hill");
                if is_resting(flake) {
                    assert!(height.abs() < PIXEL, "{flake:?} rests {height} from the hill");
                    resting += 1;
                }
            }
        }
        assert!(resting > 2000);
    }
}

#[test]
fn with_jitter_and_wind_off_a_path_is_a_cosine() {
    let mut snow = Snowfall::new(&format!(
        "{STILL_AIR}; snow.count=60; snow.sway=[0.01,0.03]; snow.sway_period=2; snow.speed=0.05"
    ));
    let frames: Vec<_> = (0..4 * SECOND).map(|_| snow.run(1).flakes()).collect();
    let mut phases = Vec::new();
    for slot in (0..60).filter(|&slot| {
        frames.iter().all(|frame| frame[slot].state() == State::Falling && frame[slot].position.x.abs() < 1.7)
    }) {
        let path: Vec<f32> = frames.iter().map(|frame| frame[slot].position.x).collect();
        if path.iter().any(|&x| x < 0.0) {
            continue;
        }
        let angle = |tick: usize| tick as f32 * std::f32::consts::TAU / 120.0;
        let centre = mean(path.iter().copied());
        let [a, b] = [f32::cos, f32::sin]
            .map(|wave| 2.0 * mean(path.iter().enumerate().map(|(tick, x)| (x - centre) * wave(angle(tick)))));
        for (tick, x) in path.iter().enumerate() {
            assert!((centre + a * angle(tick).cos() + b * angle(tick).sin() - x).abs() < 0.05 * PIXEL);
        }
        assert!((0.0099..0.0301).contains(&a.hypot(b)));
        phases.push(a.atan2(b));
    }
    assert!(phases.len() > 20 && phases.iter().any(|&phase| phase > 1.5) && phases.iter().any(|&phase| phase < -1.5));
}

#[test]
fn the_sky_is_full_from_the_first_frame_and_has_no_waves() {
    let mut snow = Snowfall::new("preset=classic; snow.count=20000; snow.speed=[0.1,0.5]");
    let mut totals = Vec::new();
    for _ in 0..12 {
        let rows = histogram::<6>(&snow.flakes(), |flake| (flake.position.y - 0.25) / 0.75);
        assert!(unevenness(&rows) < 0.08, "{rows:?}");
        totals.push(rows.iter().sum());
        snow.run(SECOND);
    }
    assert!(unevenness(&totals) < 0.025, "{totals:?}");
}

#[test]
fn flakes_wrap_at_the_sides_out_of_sight() {
    let mut wraps = 0;
    Snowfall::new("preset=classic; snow.count=500; wind.speed=1").watch(SECOND, |before, after| {
        if before.state() == State::Falling && after.position.x < before.position.x - 1.0 {
            assert!(before.position.x > 16.0 / 9.0 + 0.03 && (-MARGIN..-0.03).contains(&after.position.x));
            wraps += 1;
        }
    });
    assert!(wraps > 100);
}

#[test]
fn intensity_is_the_share_of_the_pool_that_launches() {
    for intensity in [0.0, 0.3] {
        let mut snow =
            Snowfall::new(&format!("preset=classic; snow.count=4000; snow.speed=0.4; snow.intensity={intensity}"));
        for _ in 0..2 {
            assert!((1.0 - share_in(&snow.flakes(), State::Created) - intensity).abs() < 0.02);
            snow.run(8 * SECOND);
        }
    }
}

#[test]
fn the_spawn_rate_caps_launches() {
    let mut landings = 0;
    Snowfall::new("preset=classic; snow.count=3000; snow.speed=0.5; snow.spawn_rate=100")
        .watch(6 * SECOND, |before, after| landings += u32::from(has_just_landed(before, after)));
    assert!((540..=660).contains(&landings), "{landings}");
}

#[test]
fn a_change_of_weather_makes_no_flake_appear_or_vanish_in_mid_air() {
    let weather = "weather=[{for=1, intensity=0.2}, {for=12, intensity=1, pellets=0.5}, {intensity=0}]";
    let mut snow = Snowfall::new(&format!("preset=classic; snow.count=400; snow.speed=0.5; {weather}"));
    let mut launches = 0;
    snow.watch(32 * SECOND, |before, after| {
        if before.state() == State::Created && after.state() == State::Falling {
            assert!(after.position.y > 1.05);
            launches += 1;
        } else if before.state() == State::Falling {
            assert_eq!((after.kind(), after.alpha), (before.kind(), before.alpha));
        }
    });
    assert!(launches > 500);
    assert_eq!(share_in(&snow.flakes(), State::Created), 1.0);
}

#[test]
fn each_layer_lands_on_the_ground_at_its_distance_and_the_foreground_all_over_the_slope() {
    let mut snow = Snowfall::new("scene.place=lane; scene.firs=false; scene.cabin=false; cover.enabled=false");
    snow.run(SECOND);
    let layout = snow.scene().layout.as_ref().unwrap();
    let mut speeds = Vec::new();
    for index in 0..4 {
        let (flakes, distance) = (snow.flakes_of(index), depth::distance_at(depth::scale_at(index)));
        let heights = flakes.iter().filter(|flake| is_resting(flake)).map(|flake| {
            let position = layout.lens().unproject(flake.position, distance);
            let ground = position.with_y(layout.form.surface(glam::Vec2::new(position.x, distance)));
            flake.position.y - layout.lens().project(ground).y.max(FLOOR)
        });
        assert!(mean(heights.map(f32::abs)) < if index == 0 { 0.01 * PIXEL } else { PIXEL }, "layer {index}");
        speeds.push(mean(flakes.iter().filter(|flake| flake.state() == State::Falling).map(|flake| -flake.velocity.y)));
    }
    assert!(speeds.is_sorted_by(|near, far| near > far), "{speeds:?}");
    let foreground = snow.flakes_of(4);
    let shares = foreground
        .iter()
        .filter(|flake| is_resting(flake))
        .map(|flake| flake.position.y / snow.hill_at(flake.position.x));
    let thirds: Vec<u32> =
        shares.filter(|share| (0.0..1.0).contains(share)).map(|share| (3.0 * share) as u32).collect();
    assert!((0..3).all(|third| thirds.iter().filter(|&&found| found == third).count() > 4), "{thirds:?}");
    assert!(foreground.iter().any(|flake| flake.state() == State::Falling && flake.position.y < 0.05));
    assert!(snow.all_flakes().len() >= 11_000);
}

#[test]
fn flakes_never_lie_on_open_water() {
    let lying_on = |place: &str| {
        let mut snowfall = Snowfall::new(&format!("seed=3; scene.place={place}; snow.count=20000"));
        snowfall.run(60);
        let lens = *snowfall.scene().layout.as_ref().unwrap().lens();
        let level = lens.project(glam::Vec3::Z * depth::distance_at(depth::scale_at(2))).y;
        let flakes = snowfall.layers()[2].flakes.read(gpu()).unwrap();
        flakes.iter().filter(|flake| flake.state() == State::Fallen && (flake.position.y - level).abs() < 0.001).count()
    };
    assert!(lying_on("lake") > 5);
    assert_eq!(lying_on("harbour"), 0);
}
