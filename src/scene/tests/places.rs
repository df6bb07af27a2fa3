use std::collections::BTreeSet;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::config::sections::Place;
use crate::geometry::Viewport;
use crate::scene::land::Land;
use crate::scene::land::layout::{Layout, Thing};
use crate::scene::land::lens::FOCAL_LENGTH;
use crate::scene::models::{Material, Motion, Stance};
use crate::scene::{LandscapeName, Plan, Scene};
use crate::testing::{config, loaded, name, seed};

const SHAPES: [(u32, u32); 3] = [(16, 9), (9, 16), (32, 9)];

fn scene(word: &str, settings: &str, (width, height): (u32, u32)) -> Scene {
    let loaded = loaded(settings);
    Scene::new(Plan::new(&LandscapeName::given(seed(word), &loaded.config), &loaded, Viewport::new(width, height)))
}

fn each_layout(seeds: u32, mut check: impl FnMut(&Layout, &str)) {
    for (place, word) in Place::ALL.into_iter().flat_map(|place| (0..seeds).map(move |word| (place, word))) {
        let shape = SHAPES[word as usize % SHAPES.len()];
        let scene = scene(&word.to_string(), &format!("scene.place={}", place.name()), shape);
        check(scene.layout.as_ref().unwrap(), &format!("{place:?}, seed {word}, {shape:?}"));
    }
}

#[test]
fn a_seed_keeps_its_place_and_seeds_share_the_places_evenly() {
    let place = |word: &str| name(word).place;
    assert_eq!(
        ["11", "12", "13", "18", "30"].map(place).map(Place::name),
        ["valley", "wood", "lane", "lake", "meadow"]
    );
    for wanted in Place::ALL.into_iter().take(5) {
        assert!((160..240).contains(&(0..1000).filter(|word| place(&word.to_string()) == wanted).count()));
    }
}

#[test]
fn made_up_landscapes_visit_every_place_and_none_twice_running() {
    let (any, lake) = (config(""), config("scene.place=lake"));
    let places: Vec<Place> = std::iter::successors(Some(name("7")), |last| Some(last.following(&any)))
        .map(|name| name.place)
        .take(800)
        .collect();
    assert!(places.array_windows().all(|[a, b]| a != b));
    for wanted in Place::ALL {
        assert!((70..130).contains(&places.iter().filter(|&&place| place == wanted).count()), "{wanted:?}");
    }
    assert_eq!(name("7").following(&lake).following(&lake).place, Place::Lake);
}

#[test]
fn nothing_floats_or_is_buried() {
    const ROWS: u32 = 540;
    each_layout(3, |layout, name| {
        let land = Land::new(layout, ROWS, 2048);
        let standing = land.things.values().flatten().filter(|thing| thing.model.kind.stance != Stance::Free);
        assert!(standing.clone().count() > 10, "{name}");
        for thing in standing.filter(|thing| (0.0..layout.lens().width).contains(&layout.lens().project(thing.foot).x))
        {
            let ground = land.heights.at(land.fan.cell_at(thing.foot.xz())).max(0.0);
            // Every model runs on under its foot by at least this many of its own units.
            let (footing, height) =
                if thing.model.kind.material == Material::Built { (0.3, 1.0) } else { (0.06, 0.25) };
            let half_pixel = 0.5 * thing.foot.z / FOCAL_LENGTH / ROWS as f32 / thing.scale;
            let rise = (thing.foot.y - ground) / thing.scale;
            assert!(
                (-height - half_pixel..footing + half_pixel).contains(&rise),
                "{name}: {thing:?} is {rise} above the ground"
            );
        }
    });
}

#[test]
fn every_place_has_a_lit_building_in_view_whatever_the_crest_and_the_screen() {
    each_layout(12, |layout, name| {
        let lens = layout.lens();
        let is_in_view = |position: Vec3| {
            let point = lens.project(position);
            (0.03..0.97).contains(&(point.x / lens.width)) && point.y > layout.form.hill.height_at(point.x)
        };
        assert!(layout.foci().any(|(low, high)| is_in_view(lens.unproject(low.midpoint(high), 1.0))), "{name}");
        assert!(layout.fittings.lamps.iter().any(|lamp| is_in_view(lamp.position)), "{name}");
    });
}

#[test]
fn two_seeds_of_a_place_are_neither_alike_nor_mirror_images() {
    for place in Place::ALL {
        let landmarks = |word: u32| {
            let scene = scene(&word.to_string(), &format!("scene.place={}", place.name()), SHAPES[0]);
            let layout = scene.layout.unwrap();
            let lamps = &layout.fittings.lamps;
            [0, lamps.len() / 2, lamps.len() - 1]
                .map(|lamp| layout.lens().project(lamps[lamp].position) - Vec2::X * 8.0 / 9.0)
        };
        let all: Vec<_> = (0..8).map(landmarks).collect();
        for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let apart = |flip: Vec2| all[a].iter().zip(all[b]).map(|(a, b)| a.distance(b * flip)).sum::<f32>();
            assert!(apart(Vec2::ONE).min(apart(Vec2::new(-1.0, 1.0))) > 0.02, "{place:?}: seeds {a} and {b}");
        }
    }
}

/// The kind and the side of each thing on the screen that is at least this tall there, and this far from its middle.
fn sights(layout: &Layout, least: f32) -> BTreeSet<(&'static str, bool)> {
    let aside = |thing: &Thing| thing.foot.x * FOCAL_LENGTH / thing.foot.z;
    let tall = |thing: &Thing| thing.model.kind.height * thing.scale * FOCAL_LENGTH / thing.foot.z;
    let is_seen = |thing: &&Thing| {
        tall(thing) >= least && (least..layout.lens().width / 2.0 + 0.1 - 2.0 * least).contains(&aside(thing).abs())
    };
    layout.things.iter().filter(is_seen).map(|thing| (thing.model.kind.name, aside(thing) > 0.0)).collect()
}

#[test]
fn from_4_to_3_up_to_21_to_9_a_seed_shows_the_same_things_on_the_same_sides() {
    let mut losses = Vec::new();
    for (place, word) in
        Place::ALL.into_iter().flat_map(|place| ["496061022015", "1", "2", "3", "4", "5"].map(|word| (place, word)))
    {
        let layouts = [(4, 3), (16, 10), (16, 9), (21, 9)]
            .map(|shape| scene(word, &format!("scene.place={}", place.name()), shape).layout.unwrap());
        for [narrow, wide] in layouts.array_windows() {
            let kept = sights(wide, 0.0);
            let lost = sights(narrow, 0.06).into_iter().filter(|sight| !kept.contains(sight));
            losses.extend(lost.map(|sight| format!("{place:?}, seed {word}, at {}: {sight:?}", wide.lens().width)));
        }
    }
    assert_eq!(losses, [""; 0]);
}

#[test]
fn an_upright_screen_keeps_the_lakes_water_and_the_harbours_boats() {
    for word in (0..12).map(|word| word.to_string()) {
        let [lake, harbour] =
            ["lake", "harbour"].map(|place| scene(&word, &format!("scene.place={place}"), (9, 16)).layout.unwrap());
        let lens = lake.lens();
        let points = (0..400).map(|cell| {
            Vec2::new((cell % 20) as f32 / 19.0 * lens.width, lens.horizon - 0.01 - 0.015 * (cell / 20) as f32)
        });
        let shows_water = |point: &Vec2| {
            let distance = lens.eye * FOCAL_LENGTH / (lens.horizon - point.y);
            point.y > lake.form.hill.height_at(point.x)
                && lake.form.surface(lens.unproject(*point, distance).xz()) <= 0.0
        };
        let watery = points.filter(shows_water).count();
        assert!(watery > 80, "seed {word}: {watery}");
        let mut boats = harbour.things.iter().filter(|thing| thing.model.kind.motion == Motion::Floats);
        assert!(
            boats.any(|boat| (0.0..harbour.lens().width).contains(&harbour.lens().project(boat.foot).x)),
            "seed {word}"
        );
    }
}

#[test]
fn the_look_keys_take_away_all_that_is_built_and_all_that_grows() {
    for place in Place::ALL {
        for (key, gone) in [("cabin", Material::Built), ("firs", Material::Plant)] {
            let settings = format!("scene.place={}; scene.festive=true; scene.{key}=false", place.name());
            let layout = scene("7", &settings, SHAPES[0]).layout.unwrap();
            assert!(layout.things.iter().all(|thing| thing.model.kind.material != gone), "{settings}");
        }
    }
}

#[test]
fn each_step_of_ridges_reaches_farther() {
    let reach = |ridges: u32| {
        let scene = scene("7", &format!("scene.place=lake; terrain.ridges={ridges}"), SHAPES[0]);
        let Some(layout) = scene.layout else { return 0.0 };
        let things = layout.things.iter().map(|thing| thing.foot.z);
        let hills = layout.form.swells.iter().map(|swell| swell.centre.y);
        things.chain(hills).chain(layout.summits.iter().map(|summit| summit.length())).fold(0.0, f32::max)
    };
    let reaches = [0, 1, 2, 3, 4, 5].map(reach);
    assert!(reaches.is_sorted_by(|near, far| near < far), "{reaches:?}");
}
