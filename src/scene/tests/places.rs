use glam::{Vec2, Vec3Swizzles};

use crate::config::sections::Place;
use crate::geometry::Viewport;
use crate::scene::land::Land;
use crate::scene::land::layout::Layout;
use crate::scene::land::lens::FOCAL_LENGTH;
use crate::scene::models::ModelKind;
use crate::scene::{Plan, Scene, places};
use crate::testing::{config, loaded, seed};

const SHAPES: [(u32, u32); 3] = [(16, 9), (9, 16), (32, 9)];

fn scene(word: &str, settings: &str, (width, height): (u32, u32)) -> Scene {
    Scene::new(Plan::new(&seed(word), &loaded(settings), Viewport::new(width, height)))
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
    let config = config("");
    let place = |word: &str| places::choose(&seed(word), &config);
    assert_eq!(
        ["11", "12", "13", "18", "30"].map(place).map(Place::name),
        ["valley", "wood", "lane", "lake", "meadow"]
    );
    for wanted in Place::ALL {
        assert!((160..240).contains(&(0..1000).filter(|word| place(&word.to_string()) == wanted).count()));
    }
}

#[test]
fn nothing_floats_or_is_buried() {
    each_layout(3, |layout, name| {
        let land = Land::new(layout, 180, 2048);
        let standing = land
            .things
            .values()
            .flatten()
            .filter(|thing| ![ModelKind::Rail, ModelKind::Jetty].contains(&thing.model.kind));
        assert!(standing.clone().count() > 500, "{name}");
        for thing in standing.filter(|thing| (0.0..layout.lens().width).contains(&layout.lens().project(thing.foot).x))
        {
            let ground = land.heights.at(land.fan.cell_at(thing.foot.xz())).max(0.0);
            // Every model runs on under its foot by at least this many of its own units.
            let (footing, height) = if thing.model.kind.is_built() { (0.3, 1.0) } else { (0.06, 0.25) };
            let half_pixel = 0.5 * thing.foot.z / FOCAL_LENGTH / 180.0 / thing.scale;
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
        let is_dwelling = |kind| [ModelKind::Cabin, ModelKind::Church].contains(&kind);
        let building = layout.things.iter().find(|thing| is_dwelling(thing.model.kind)).unwrap();
        let windows = layout.lens().project(building.foot + glam::Vec3::Y * 1.5 * building.scale);
        assert!((0.05..0.95).contains(&(windows.x / layout.lens().width)), "{name}: {windows}");
        assert!(windows.y > layout.form.hill.height_at(windows.x), "{name}: {windows}");
        assert!(layout.lamps.iter().any(|lamp| lamp.position.distance(building.foot) < 12.0), "{name}");
    });
}

#[test]
fn two_seeds_of_a_place_are_neither_alike_nor_mirror_images() {
    for place in Place::ALL {
        let landmarks = |word: u32| {
            let scene = scene(&word.to_string(), &format!("scene.place={}", place.name()), SHAPES[0]);
            let layout = scene.layout.unwrap();
            let summit = layout.summits.iter().max_by(|a, b| (a.y / a.z).total_cmp(&(b.y / b.z))).unwrap();
            [layout.lamps[0].position, *summit].map(|position| layout.lens().project(position) - Vec2::X * 8.0 / 9.0)
        };
        let all: Vec<_> = (0..8).map(landmarks).collect();
        for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let apart = |flip: Vec2| all[a].iter().zip(all[b]).map(|(a, b)| a.distance(b * flip)).sum::<f32>();
            assert!(apart(Vec2::ONE).min(apart(Vec2::new(-1.0, 1.0))) > 0.02, "{place:?}: seeds {a} and {b}");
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
