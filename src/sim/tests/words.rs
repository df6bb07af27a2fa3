//! Snow on words, on clocks and on a photo's marks.

use std::sync::Arc;

use image::{Rgba, RgbaImage};

use super::is_resting;
use crate::almanac::Calendar;
use crate::engine::EngineInputs;
use crate::host::offscreen::{self, Offscreen};
use crate::import::Picture;
use crate::scene::ground::{Ledge, ON_HILL};
use crate::testing::{SECOND, SMALL, STILL_AIR, Snowfall, differing_pixels, gpu, loaded, name};

const MIDDLE: f32 = 8.0 / 9.0;

fn starting_at(local: &str, settings: &str) -> Snowfall {
    let inputs = offscreen::inputs(gpu(), loaded(&format!("{STILL_AIR}; sky.picture=false; {settings}")), SMALL);
    Snowfall(Offscreen::new(EngineInputs { calendar: Calendar::From(local.parse().unwrap()), ..inputs }, &name("7"), 0))
}

fn is_scenery(ledge: &Ledge) -> bool {
    ledge.flags & ON_HILL == 0 && ledge.capacity > 0.0
}

#[test]
fn snow_rests_on_the_tops_of_glyphs_and_nowhere_else_in_the_air() {
    let words = "scenery=[{text='T<&', color='red', position=[0.5,0.6], height=0.5}]";
    let bare = starting_at("2027-01-01", &format!("{words}; snow.count=0")).picture();
    let mut snowfall = starting_at("2027-01-01", &format!("{words}; snow.speed=0.5"));
    let resting =
        snowfall.run(2 * SECOND).flakes().into_iter().filter(|flake| is_resting(flake) && flake.position.y > 0.3);
    let places: Vec<_> = resting.map(|flake| (flake.position * 360.0).as_uvec2()).collect();
    assert!(places.len() > 100);
    for place in places {
        let is_red = |x: u32, y: u32| bare[(x, 359 - y)][0] > bare[(x, 359 - y)][2];
        assert!((place.x - 2..=place.x + 2).any(|x| is_red(x, place.y - 1) || is_red(x, place.y - 3)), "{place}");
    }
}

#[test]
fn a_digit_that_changes_sheds_its_snow_and_the_others_keep_theirs() {
    let clock = "scenery=[{clock='%H %M', position=[0.5,0.7], height=0.4}]; cover.enabled=true; cover.thaw=0";
    // An 8 and a 9 have much the same top.
    let mut snowfall =
        starting_at("2027-01-01T23:58:59", &format!("{clock}; snow.count=0; sky.moon=false; sky.aurora=false"));
    snowfall.set_depths(|ledge| if is_scenery(ledge) { ledge.capacity } else { 0.0 });
    let last_digit = MIDDLE + 0.22;
    let depths = |snowfall: &Snowfall| {
        [false, true]
            .map(|is_last| snowfall.depth_where(|ledge| is_scenery(ledge) && (ledge.x > last_digit) == is_last))
    };
    let revision = |snowfall: &Snowfall| snowfall.0.engine.landscape().revision();
    snowfall.run(SECOND - 1).picture();
    let (before, painted) = (depths(&snowfall), revision(&snowfall));
    let after = depths(snowfall.run(2));
    assert!(before[1] > 0.002 && after[1] == 0.0 && (after[0] / before[0] - 1.0).abs() < 0.02, "{before:?} {after:?}");

    let under_it = |picture| image::imageops::crop_imm(&picture, 390, 180, 100, 90).to_image();
    let (falling, gone) = (under_it(snowfall.run(SECOND).picture()), under_it(snowfall.run(2 * SECOND).picture()));
    assert!(differing_pixels(&falling, &gone, 40) > 50);
    assert_eq!(revision(&snowfall), painted);
}

#[test]
fn a_countdown_runs_down_and_then_shows_its_text() {
    let countdown = "scenery=[{countdown='2027-01-01 00:00', text='Cheers', locale='en'}]; snow.count=0";
    let reading = |snowfall: &Snowfall| snowfall.scene().face.as_ref().unwrap().readings[0].replace('\u{2009}', " ");
    assert_eq!(reading(&starting_at("2026-12-25T10:58:57", countdown)), "6 days  13 hours  01 min  03 sec");
    let mut snowfall = starting_at("2026-12-31T23:59:58", countdown);
    assert_eq!(
        [0, 1, 1].map(|seconds| reading(snowfall.run(seconds * SECOND))),
        ["00 hours  00 min  02 sec", "00 hours  00 min  01 sec", "Cheers"]
    );
}

#[test]
fn a_mark_under_another_gets_its_snow_too() {
    let is_marked = |y: u32| (100..104).contains(&y) || (200..204).contains(&y);
    let mask = RgbaImage::from_fn(640, 360, |x, y| {
        Rgba(if is_marked(y) && x < 400 { [255, 0, 255, 255] } else { [0, 0, 0, 255] })
    });
    let mut loaded =
        loaded(&format!("{STILL_AIR}; terrain.ridges=0; cover.enabled=true; cover.growth=0.02; snow.speed=0.5"));
    let mask = Arc::new(Picture::from_premultiplied(mask));
    (loaded.sky, loaded.mask) = (Some(mask.clone()), Some(mask));
    let mut snowfall = Snowfall::of(loaded, SMALL, 0);
    snowfall.run(15 * SECOND);
    let [upper, lower] =
        [true, false].map(|is_upper| snowfall.depth_where(|ledge| is_scenery(ledge) && (ledge.top > 0.6) == is_upper));
    assert!(upper > 0.001 && (0.6..1.6).contains(&(lower / upper)), "{upper} {lower}");
}

#[test]
fn fireworks_follow_a_countdown_for_a_minute_without_a_flash_and_can_be_turned_off() {
    let ending = |keys: &str| {
        let settings = format!("scene.place=lake; snow.count=0; scenery=[{{countdown='2027-01-01 00:00', {keys}}}]");
        let inputs = offscreen::inputs(gpu(), loaded(&settings), crate::testing::TINY);
        let calendar = Calendar::From("2027-01-01T00:00:20".parse().unwrap());
        Snowfall(Offscreen::new(EngineInputs { calendar, ..inputs }, &name("1"), 0))
    };
    let (mut with, mut without) = (ending("fireworks=true"), ending("fireworks=false"));
    assert!(differing_pixels(&with.picture(), &without.picture(), 20) > 500);
    let brightness =
        |snowfall: &mut Snowfall| crate::testing::mean(snowfall.run(6).picture().iter().map(|&level| f32::from(level)));
    let levels: Vec<f32> = (0..30).map(|_| brightness(&mut with)).collect();
    assert!(levels.array_windows().all(|[a, b]| (a - b).abs() < 2.0), "{levels:?}");
    assert_eq!(differing_pixels(&with.run(38 * SECOND).picture(), &without.run(41 * SECOND).picture(), 0), 0);
}
