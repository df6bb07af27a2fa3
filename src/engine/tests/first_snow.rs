//! A landscape that snows in.

use image::RgbImage;

use super::{advance, frame, live, settle, watch_until};
use crate::config::sections::Place;
use crate::engine::{Engine, EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::host::offscreen;
use crate::scene::ground::ON_HILL;
use crate::testing::{SECOND, Snowfall, TINY, differing_pixels, gpu, loaded, mean, name};

/// Its flakes fall unseen.
const QUIET: &str = "preset=day; snow.opacity=0; cover.enabled=false; scene.creatures=false; sky.clouds=0; \
    wind.speed=0; wind.gusts=0; wind.wander=0; display.fade_in=0";

fn exactly(settings: &str) -> Snowfall {
    Snowfall::of(loaded(&format!("{QUIET}; {settings}")), TINY, 0)
}

/// The mean blue of the lowest tenth, which snow has and grass has not.
fn whiteness(picture: &RgbImage) -> f32 {
    mean(picture.rows().rev().take(picture.height() as usize / 10).flatten().map(|pixel| f32::from(pixel[2])))
}

#[test]
fn every_place_whitens_stage_by_stage() {
    for place in Place::ALL {
        let mut snow = exactly(&format!("scene.place={}; scene.season=first-snow; scene.snow_in=2", place.name()));
        let stages = [0, 45, 90].map(|ticks| whiteness(&snow.run(ticks).picture()));
        assert!(stages[0] < 90.0 && stages[0] + 30.0 < stages[1] && stages[1] < stages[2], "{place:?}: {stages:?}");
    }
}

#[test]
fn it_ends_in_the_very_picture_that_winter_has() {
    for place in ["lake", "town"] {
        let mut snowing = exactly(&format!("scene.place={place}; scene.season=first-snow; scene.snow_in=1"));
        snowing.run(20).picture();
        let winter = exactly(&format!("scene.place={place}")).run(80).picture();
        assert_eq!(differing_pixels(&snowing.run(60).picture(), &winter, 0), 0, "{place}");
    }
}

#[test]
fn a_moment_is_the_same_in_a_film_as_alone_and_is_close_to_a_true_painting() {
    let settings = "scene.place=valley; scene.season=first-snow; scene.snow_in=4; display.quality=medium";
    let mut film = exactly(settings);
    film.run(30).picture();
    let between = film.run(60).picture();
    assert_eq!(differing_pixels(&between, &exactly(settings).run(90).picture(), 0), 0);

    let snowed = film.0.engine.weather().snowed;
    assert!((0.33..0.5).contains(&snowed), "{snowed}");
    let painted = exactly(&format!("{settings}; scene.snowed={snowed}")).run(90).picture();
    let error = mean(between.iter().zip(painted.iter()).map(|(a, b)| f32::from(a.abs_diff(*b))));
    assert!(error < 6.0, "{error}");
}

#[test]
fn live_it_never_jumps_and_waits_for_a_painting_that_is_late() {
    let mut engine = live(&format!("{QUIET}; scene.place=lake; scene.season=first-snow; scene.snow_in=25"));
    advance(&mut engine, SECOND);
    assert_eq!(engine.weather().snowed, 0.0);
    let bare = settle(&mut engine);
    let winter =
        watch_until(&mut engine, |engine| engine.weather().snowed >= 1.0 && engine.is_settled() && !engine.has_work());
    assert!(whiteness(&winter) > whiteness(&bare) + 80.0);
    assert!(engine.landscape.painter(&engine.inputs).reach() >= 1.0);
}

#[test]
fn a_reload_a_resize_and_another_light_keep_the_stage() {
    let settings = format!("{QUIET}; scene.place=meadow; scene.season=first-snow; scene.snow_in=10");
    let mut engine = live(&settings);
    settle(&mut engine);
    watch_until(&mut engine, |engine| engine.weather().snowed > 0.3);
    let (snowed, before) = (engine.weather().snowed, whiteness(&frame(&mut engine)));
    engine.reconfigure(loaded(&format!("{settings}; preset=dawn")).into());
    engine.resize(Viewport::new(TINY.width + 16, TINY.height));
    engine.reconfigure(loaded(&format!("{settings}; snow.intensity=0")).into());
    let after = whiteness(&settle(&mut engine));
    assert_eq!(engine.weather().snowed, snowed);
    assert!((after - before).abs() < 20.0, "{before} {after}");
}

#[test]
fn auto_opens_half_of_a_live_runs_own_landscapes_bare_and_no_other() {
    let bare_ones = |settings: &str, has_seasons: bool| {
        let inputs = EngineInputs { has_seasons, ..offscreen::inputs(gpu(), loaded(settings), TINY) };
        (0..200)
            .filter(|word| inputs.winter_for(&name(&word.to_string()).seed, &inputs.loaded.config).is_passing())
            .count()
    };
    assert!((80..120).contains(&bare_ones("", true)));
    assert_eq!([bare_ones("", false), bare_ones("seed=7", true), bare_ones("scene.season=winter", true)], [0; 3]);
    let classic = offscreen::inputs(gpu(), loaded("preset=classic; scene.season=first-snow"), TINY);
    assert_eq!(Engine::new(classic, &name("7"), 0, Timing::Exact).weather().intensity, 1.0);
}

#[test]
fn no_cover_builds_up_on_bare_ground() {
    let depth = |snowed: f32| {
        let mut snow = Snowfall::new(&format!("scene.place=lane; scene.snowed={snowed}; snow.count=2000"));
        snow.run(10 * SECOND).depth_where(|ledge| ledge.flags & ON_HILL != 0)
    };
    assert!(depth(0.5) == 0.0 && depth(1.0) > 0.0);
}
