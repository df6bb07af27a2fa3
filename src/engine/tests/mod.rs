//! The engine over long times, odd sizes and any valid settings.

mod first_snow;
mod memory;
mod opening;

use std::sync::Arc;

use proptest::prelude::*;

use super::{Engine, EngineInputs, Timing};
use crate::almanac::Calendar;
use crate::config::sections::Place;
use crate::config::sections::SECTIONS;
use crate::config::setting::{Kind, Limits};
use crate::geometry::Viewport;
use crate::gpu::PICTURE_FORMAT;
use crate::host::offscreen;
use crate::scene::LandscapeName;
use crate::scene::heavens;
use crate::sim::State;
use crate::testing::{
    HILL_ALONE, SECOND, SMALL, Snowfall, TINY, differing_pixels, gpu, loaded, mean, name, seed, seeded_cases,
};

/// Nothing here is quick. A bough may still drop its snow.
const STILL_LIFE: &str = "snow.count=0; cover.enabled=false; sky.aurora=false; sky.stars=false; scene.creatures=false; \
    wind.speed=0; wind.gusts=0; wind.wander=0; display.fade_in=0";
const DAY: u64 = 24 * 3600 * SECOND;

fn live(settings: &str) -> Engine {
    let inputs = offscreen::inputs(gpu(), loaded(settings), TINY);
    Engine::new(inputs.clone(), &LandscapeName::given(seed("7"), &inputs.loaded.config), 0, Timing::Live)
}

fn frame(engine: &mut Engine) -> image::RgbImage {
    let target = engine.gpu().canvas("frame", engine.inputs().screen.size, PICTURE_FORMAT);
    match engine.timing {
        Timing::Exact => offscreen::draw(engine, &target, 1.0).unwrap(),
        Timing::Live => engine.gpu().clone().submit("frame", |encoder| engine.draw(encoder, &target, 1.0)),
    }
    engine.gpu().read_picture(&target).unwrap()
}

fn advance(engine: &mut Engine, ticks: u64) {
    engine.gpu().clone().submit("ticks", |encoder| engine.advance(encoder, ticks));
}

/// Runs as a live host does until `is_done`, and checks that no frame jumps. Gives the last.
fn watch_until(engine: &mut Engine, is_done: impl Fn(&Engine) -> bool) -> image::RgbImage {
    let mut before = frame(engine);
    while !is_done(engine) {
        engine.paint(1);
        advance(engine, 1);
        let after = frame(engine);
        // A clump that falls from a bough changes a few pixels.
        let jumped = differing_pixels(&before, &after, 24);
        assert!(jumped < 60, "{jumped} pixels at tick {}, snowed {}", engine.tick(), engine.weather().snowed);
        assert!(engine.tick() < 3600 * SECOND);
        before = after;
    }
    before
}

/// The frame that `render` would give for the landscape and the moment that a live engine has reached.
fn exact_now(engine: &Engine) -> image::RgbImage {
    let mut exact = offscreen::Offscreen::new(engine.inputs().clone(), engine.name(), engine.tick());
    exact.picture().unwrap()
}

/// A live frame with nothing left over from earlier ticks.
fn fresh_frame(engine: &mut Engine) -> image::RgbImage {
    engine.reconfigure(engine.inputs().loaded.clone());
    frame(engine)
}

/// Until the landscape is finished, and the last of its paintings has come into view.
fn settle(engine: &mut Engine) -> image::RgbImage {
    watch_until(engine, Engine::is_settled)
}

#[test]
fn motion_is_as_smooth_after_years_as_at_the_start_and_across_every_wrap() {
    // The largest change of velocity in a tick, and the mean fall.
    let motion_from = |tick: u64| {
        let mut snow = Snowfall::of(loaded(&format!("{HILL_ALONE}; snow.count=9000; wind.wander=0")), SMALL, tick);
        let (mut jolt, mut falls) = (0.0_f32, Vec::new());
        let first = snow.run(SECOND).picture();
        snow.watch(2 * SECOND, |before, after| {
            if before.state() == State::Falling && after.state() == State::Falling {
                jolt = jolt.max(before.velocity.distance(after.velocity));
                falls.push(before.position.y - after.position.y);
            }
        });
        assert!(differing_pixels(&first, &snow.picture(), 100) < 2000, "the picture jumps at {tick}");
        (jolt, mean(falls))
    };
    let (first_jolt, first_fall) = motion_from(0);
    // The tick's own 32 bits wrap, and so does the count of periods of the gusts, eddies and veils.
    let wraps = [1, 401, 313, 547].map(|period| (period << 32) - 2 * SECOND);
    for tick in [30 * DAY, 3653 * DAY].into_iter().chain(wraps) {
        let (jolt, fall) = motion_from(tick);
        assert!(jolt < 1.5 * first_jolt && (fall / first_fall - 1.0).abs() < 0.1, "at {tick}: {jolt} {fall}");
    }
}

#[test]
fn resizing_through_extremes_neither_fails_nor_bunches_the_flakes() {
    let mut snow = Snowfall::new(&format!("{HILL_ALONE}; snow.count=8000; wind.veils=0"));
    for (width, height) in [(0, 0), (1, 1), (7680, 2160), (1, 900), (4000, 1), (640, 360)] {
        snow.0.engine.resize(Viewport::new(width, height));
        advance(&mut snow.0.engine, 5);
        assert_eq!(frame(&mut snow.0.engine).dimensions(), (width.max(1), height.max(1)));

        let falling: Vec<_> = snow
            .all_flakes()
            .into_iter()
            .filter(|flake| flake.state() == State::Falling && flake.position.y > 0.6)
            .collect();
        for strip in 0..4 {
            let share_in = |place: &dyn Fn(glam::Vec2) -> f32| {
                mean(falling.iter().map(|flake| f32::from((place(flake.position) * 4.0).floor() == strip as f32)))
            };
            let span = snow.scene().width + 0.125;
            for share in [share_in(&|place| (place.x + 0.0625) / span), share_in(&|place| (place.y - 0.6) / 0.46)] {
                assert!((share - 0.25).abs() < 0.07, "{width}x{height}: {share}");
            }
        }
    }
}

#[test]
fn the_scene_cross_fades_to_the_seeds_next_landscape() {
    let settings = format!("{HILL_ALONE}; {STILL_LIFE}; sky.moon=false");
    let mut snow = Snowfall::new(&format!("{settings}; seed=7; scene.renew=4; scene.crossfade=1"));
    let first = snow.picture();
    assert_eq!(snow.run(4 * SECOND).picture(), first);
    let (between, second) = (snow.run(SECOND / 2).picture(), snow.run(SECOND / 2).picture());
    let next = heavens::following(&seed("7"));
    assert_eq!(snow.0.engine.name().seed, next);
    assert_eq!(second, Snowfall::new(&format!("{settings}; seed={next}")).picture());
    assert!(differing_pixels(&first, &second, 10) > 10_000);
    assert!(
        between.iter().zip(first.iter().zip(second.iter())).all(|(mixed, (a, b))| mixed.abs_diff(a.midpoint(*b)) <= 2)
    );
}

#[test]
fn a_live_engine_fades_in_from_black_and_renews_to_a_finished_landscape_without_a_jump() {
    let mut engine = live(&format!("{STILL_LIFE}; scene.renew=3; scene.crossfade=1; display.fade_in=1"));
    assert!(frame(&mut engine).iter().all(|&level| level == 0));
    let renewed = watch_until(&mut engine, |engine| engine.landscape().scene.seed != seed("7"));
    assert!(differing_pixels(&renewed, &exact_now(&engine), 4) < 100);
}

fn inputs_at(settings: &str, time: &str) -> EngineInputs {
    EngineInputs { calendar: Calendar::From(time.parse().unwrap()), ..offscreen::inputs(gpu(), loaded(settings), TINY) }
}

#[test]
fn the_clock_fades_the_same_landscape_into_the_next_light_and_the_users_keys_win() {
    let settings = format!("{STILL_LIFE}; preset=clock; seed=7; scene.crossfade=2; scene.window_color=#00ff00");
    let light = |engine: &Engine| engine.landscape().loaded.config.general.preset.clone();
    for timing in [Timing::Exact, Timing::Live] {
        let mut engine = Engine::new(inputs_at(&settings, "2027-01-01T16:29:58"), &name("7"), 0, timing);
        assert_eq!(light(&engine), "day");
        let dusk = watch_until(&mut engine, |engine| light(engine) == "dusk");
        assert!(engine.tick() >= 4 * SECOND && *engine.name() == name("7"));
        assert!(differing_pixels(&dusk, &exact_now(&engine), 4) < 100);
        let wanted = loaded(&format!("{settings}; preset=dusk"));
        assert_eq!(engine.landscape().loaded.config, wanted.config);
    }
}

#[test]
fn setting_the_clock_back_or_on_only_fades_to_the_light_of_the_new_time() {
    let settings = format!("{HILL_ALONE}; {STILL_LIFE}; preset=clock; seed=7; scene.crossfade=2; sky.moon=false");
    let mut engine = Engine::new(inputs_at(&settings, "2027-01-01T12:00"), &name("7"), 0, Timing::Live);
    for (time, light) in [("1970-01-01T00:00", "night"), ("2999-06-01T07:30", "dawn"), ("2027-01-01T12:00", "day")] {
        // It is set twice, the second time while the light of the first is on its way.
        for time in ["2027-01-01T17:00", time] {
            engine.inputs.calendar = Calendar::From(time.parse().unwrap());
            advance(&mut engine, 1);
        }
        watch_until(&mut engine, |engine| engine.landscape().loaded.config.general.preset == light);
        assert_eq!(*engine.name(), name("7"));
    }
}

#[test]
fn the_clock_has_the_moon_in_its_real_phase() {
    let lit_pixels = |time: &str| {
        let inputs =
            inputs_at("preset=clock; terrain.ridges=0; snow.count=0; sky.aurora=false; sky.moon_size=0.2", time);
        let picture = offscreen::Offscreen::new(inputs, &name("7"), 0).picture().unwrap();
        picture.pixels().filter(|pixel| pixel[0] > 190).count() as f32
    };
    let [new, half, full] = ["2027-01-07T22:00", "2027-01-15T22:00", "2027-01-22T22:00"].map(lit_pixels);
    assert!((0.08..0.3).contains(&(new / full)) && (0.4..0.65).contains(&(half / full)), "{new} {half} {full}");
}

#[test]
fn a_live_picture_keeps_up_with_the_air_and_the_trees_without_a_step() {
    let mut engine =
        live("snow.opacity=0; cover.enabled=false; display.fade_in=0; scene.creatures=false; scene.place=lake");
    engine.paint(u32::MAX);
    let first = fresh_frame(&mut engine);
    let last = watch_until(&mut engine, |engine| engine.tick() == 20 * SECOND);
    let wanted = exact_now(&engine);
    assert!(10 * differing_pixels(&last, &wanted, 4) < differing_pixels(&first, &wanted, 4));
}

#[test]
fn painting_starts_with_the_hill_and_ends_at_the_picture_that_render_gives() {
    let mut engine = live(STILL_LIFE);
    let first = frame(&mut engine);
    assert!(engine.is_painting() && mean(first.iter().copied().map(f32::from)) > 40.0);
    let finished = settle(&mut engine);
    assert!(differing_pixels(&first, &finished, 24) > 5000);
    let finished = fresh_frame(&mut engine);
    assert_eq!(finished, exact_now(&engine));

    // Snow settings repaint nothing.
    for snow in ["snow.speed=0.5", "snow.depth=false", "wind.eddies=0.2", "cover.enabled=true", "pellets.share=1"] {
        engine.reconfigure(Arc::new(loaded(&format!("{STILL_LIFE}; {snow}"))));
        assert!(!engine.is_painting() && frame(&mut engine) == finished, "{snow}");
    }
    // A colour does, and the old land stays on show until then.
    let rosy = format!("{STILL_LIFE}; terrain.color=#ffc0c0");
    engine.reconfigure(Arc::new(loaded(&rosy)));
    let land = |picture: &image::RgbImage| image::imageops::crop_imm(picture, 0, 110, 320, 70).to_image();
    assert!(engine.is_painting() && differing_pixels(&land(&frame(&mut engine)), &land(&finished), 24) < 60);
    settle(&mut engine);
    assert_eq!(fresh_frame(&mut engine), exact_now(&engine));
}

#[test]
fn an_adapter_that_cannot_paint_the_land_shows_snow_on_the_hill() {
    let weak = || gpu().with_limits(wgpu::Limits { max_color_attachments: 2, ..gpu().device.limits() });
    // While there may be a better one, it fails.
    let refusal = offscreen::Offscreen::new(offscreen::inputs(&weak(), loaded(""), TINY), &name("7"), 0).picture();
    assert!(refusal.unwrap_err().to_string().contains("cannot paint the land"));
    let gpu = weak();
    gpu.keep();
    let settings = "display.fade_in=0; sky.aurora=false";
    let wanted = Snowfall::of(loaded(&format!("{settings}; {HILL_ALONE}")), TINY, 0).picture();
    for timing in [Timing::Exact, Timing::Live] {
        let mut engine = Engine::new(offscreen::inputs(&gpu, loaded(settings), TINY), &name("7"), 0, timing);
        while engine.is_painting() {
            engine.paint(1);
        }
        assert!(engine.landscape().scene.layout.is_none());
        // Its flakes started over another ground.
        assert!(differing_pixels(&frame(&mut engine), &wanted, 60) < 2000);
        gpu.check().unwrap();
    }
}

#[test]
fn the_land_is_painted_on_screens_of_any_shape() {
    for (width, height) in [(1, 1), (1, 300), (900, 2)] {
        let mut snow = Snowfall::of(loaded("snow.count=0"), Viewport::new(width, height), 0);
        assert_eq!(snow.picture().dimensions(), (width, height));
        assert!(snow.scene().layout.is_some());
    }
}

#[test]
fn a_live_picture_keeps_up_with_the_cover() {
    let settings = &format!(
        "{HILL_ALONE}; snow.count=2000; snow.opacity=0; snow.speed=0.5; cover.growth=0.05; sky.aurora=false; \
        display.fade_in=0"
    );
    let (mut engine, mut exact) = (live(settings), Snowfall::of(loaded(settings), TINY, 0));
    let bare = frame(&mut engine);
    for _ in 0..150 {
        advance(&mut engine, 4);
        frame(&mut engine);
    }
    let (shown, wanted) = (frame(&mut engine), exact.run(600).picture());
    assert!(differing_pixels(&shown, &wanted, 16) * 10 < differing_pixels(&bare, &wanted, 16));
}

#[test]
fn thinning_runs_fewer_flakes_at_the_same_speed() {
    let (mut full, mut thin) = (Snowfall::new("preset=classic"), Snowfall::new("preset=classic"));
    thin.0.engine.thin_to(0.25);
    assert_eq!(thin.0.engine.landscape().simulation.running(), 350);
    assert_eq!(thin.run(SECOND).flakes()[..350], full.run(SECOND).flakes()[..350]);
    let none = Snowfall::new("preset=classic; snow.count=0").picture();
    let share =
        differing_pixels(&thin.picture(), &none, 20) as f32 / differing_pixels(&full.picture(), &none, 20) as f32;
    assert!((0.18..0.32).contains(&share), "{share}");
}

/// TOML for any allowed value of a kind, with the ends of each range made likely.
fn any_value(kind: Kind) -> Option<BoxedStrategy<String>> {
    let number = |Limits { min, max, .. }| prop_oneof![Just(min), Just(max), min..=max];
    Some(match kind {
        Kind::Switch => any::<bool>().prop_map(|on| on.to_string()).boxed(),
        Kind::Number(limits) | Kind::Duration(limits) => {
            number(limits).prop_map(|number| format!("{number:?}")).boxed()
        }
        // A pool of millions would only make the test slow.
        Kind::Count(limits) => number(Limits { max: limits.max.min(90_000.0), ..limits })
            .prop_map(|count| count.round().to_string())
            .boxed(),
        Kind::Range(limits) | Kind::Pair(limits) => {
            [number(limits), number(limits)].prop_map(|[a, b]| format!("[{:?},{:?}]", a.min(b), a.max(b))).boxed()
        }
        Kind::TimeOfDay => (0..24, 0..60).prop_map(|(hour, minute)| format!("{hour}:{minute:02}")).boxed(),
        Kind::Color | Kind::Colors => (0..1_u32 << 24).prop_map(|color: u32| format!("#{color:06x}")).boxed(),
        Kind::Choice(choices) => prop::sample::select(choices).prop_map(str::to_owned).boxed(),
        Kind::Seed => any::<u32>().prop_map(|seed| seed.to_string()).boxed(),
        Kind::Or(kind, _) => any_value(*kind)?,
        Kind::Text | Kind::Names | Kind::Path => return None,
        Kind::Words | Kind::TimePattern | Kind::DateAndTime | Kind::Font => return None,
    })
}

fn any_settings() -> impl Strategy<Value = String> {
    let settings = SECTIONS
        .iter()
        .flat_map(|section| section.settings.iter().map(move |setting| (section.path_of(setting.key()), setting.kind)));
    let sets = settings.filter_map(|(key, kind)| {
        Some(prop::option::of(any_value(kind)?.prop_map(move |value| format!("{key}={value}"))))
    });
    sets.collect::<Vec<_>>().prop_map(|sets| sets.into_iter().flatten().collect::<Vec<_>>().join(";"))
}

proptest! {
    #![proptest_config(seeded_cases(24))]

    #[test]
    fn any_valid_config_simulates_and_renders(settings in any_settings(), width in 1..300_u32, height in 1..200_u32) {
        let mut snow = Snowfall::of(loaded(&settings), Viewport::new(width, height), 0);
        prop_assert_eq!(snow.run(70).picture().dimensions(), (width, height));
        let config = &snow.0.engine.inputs().loaded.config;
        prop_assert!(config.terrain.ridges < 2 || snow.scene().layout.is_some(), "the land was given up");
        for flake in snow.all_flakes() {
            prop_assert!(flake.position.is_finite() && flake.velocity.is_finite() && (0.0..=1.0).contains(&flake.alpha), "{flake:?}");
        }
        for layer in 0..snow.layers().len() {
            prop_assert!(snow.cover_of(layer).iter().all(|(_, cover)| (0.0..=0.1).contains(&cover.depth) && cover.fresh.is_finite()));
        }
    }
}

#[test]
fn december_takes_its_lights_down_in_the_night_after_epiphany() {
    let inputs = inputs_at("scene.festive=december; scene.crossfade=0; snow.count=0", "2027-01-06T23:59:59");
    let mut engine = Engine::new(inputs, &name("7"), 0, Timing::Exact);
    assert!(engine.landscape().scene.plan.is_festive());
    advance(&mut engine, 70);
    assert!(!engine.landscape().scene.plan.is_festive());
    assert_eq!(engine.name(), &name("7"));
}

#[test]
fn a_landscape_keeps_its_place_through_a_reload_unless_that_names_another() {
    let harbour = LandscapeName { place: Place::Harbour, ..name("7") };
    let mut engine = Engine::new(inputs_at("snow.count=0", "2027-01-01"), &harbour, 0, Timing::Exact);
    for (settings, place) in [
        ("preset=dusk", Place::Harbour),
        ("scene.place=lane", Place::Lane),
        ("", Place::Lane),
        ("seed=7; scene.place=wood", Place::Wood),
        ("seed=7", name("7").place),
    ] {
        engine.reconfigure(loaded(settings).into());
        assert_eq!([engine.name().place, engine.landscape().scene.place], [place; 2], "{settings}");
    }
}
