//! Where the user's scenery goes.

use glam::Vec2;

use crate::config::sections::Place;
use crate::geometry::Viewport;
use crate::scene::scenery::{Box2, Placement, Seat, box_around};
use crate::scene::{LandscapeName, Plan, Scene};
use crate::testing::{loaded, name};

const LOBBY: &str = "scenery=[{clock='%H:%M'}, {text='Welcome to the Lodge'}, \
    {text='A very long greeting to all of our visitors'}, {countdown='2027-01-01'}]";

fn placed(settings: &str, name: &LandscapeName, screen: Viewport, monitors: &[Box2]) -> (Scene, Vec<Placement>) {
    let loaded = loaded(settings);
    let scene = Scene::new(Plan::new(name, &loaded, screen).across(monitors));
    let items: Vec<_> = loaded.config.scenery.iter().zip(loaded.figures.iter().flatten()).collect();
    let placements = scene.surroundings.place(&items);
    (scene, placements)
}

#[test]
fn unplaced_items_are_one_centred_column_that_keeps_off_the_focus_the_moon_and_each_other() {
    for (number, place) in Place::ALL.into_iter().enumerate() {
        for screen in [Viewport::new(16, 9), Viewport::new(9, 16)] {
            let (scene, placements) = placed(LOBBY, &LandscapeName { place, ..name(&number.to_string()) }, screen, &[]);
            let column = placements.iter().filter(|placed| placed.seat == Seat::Floating);
            let boxes: Vec<Box2> = column.map(|placed| box_around(placed.onto_screen)).collect();
            assert!(boxes.len() == 3 && matches!(placements[1].seat, Seat::Standing(_)));
            for [above, below] in boxes.array_windows() {
                assert!((above.0.x + above.1.x - below.0.x - below.1.x).abs() < 1e-4 && above.0.y >= below.1.y);
            }
            for (low, high) in boxes {
                assert!(low.min_element() > 0.0 && high.x < scene.width && high.y < 1.0);
                let hidden = |other: &Box2| (high.min(other.1) - low.max(other.0)).max(Vec2::ZERO).element_product();
                assert!(scene.surroundings.foci.iter().map(hidden).sum::<f32>() < 1e-3, "{place:?} {screen:?}");
            }
        }
    }
}

#[test]
fn nothing_lies_across_the_gap_between_two_monitors() {
    let monitors = [(Vec2::ZERO, Vec2::new(0.5, 1.0)), (Vec2::new(0.5, 0.0), Vec2::ONE)];
    let (scene, placements) = placed(LOBBY, &name("7"), Viewport::new(32, 9), &monitors);
    for (low, high) in placements.iter().map(|placed| box_around(placed.onto_screen)) {
        assert!(high.x < scene.width / 2.0 || low.x > scene.width / 2.0);
    }
}

#[test]
fn words_with_a_position_stay_on_an_upright_screen() {
    for x in [0.5, 0.9] {
        let words = format!("scenery=[{{text='Happy Holidays', position=[{x}, 0.7]}}]");
        let (scene, placements) = placed(&words, &name("7"), Viewport::new(9, 16), &[]);
        let (low, high) = box_around(placements[0].onto_screen);
        assert!(low.x > -1e-4 && high.x < scene.width + 1e-4);
    }
}

#[test]
fn short_plain_words_stand_where_there_is_land_and_each_letter_catches_snow() {
    let letters = |settings: &str| {
        let (scene, _) = placed(settings, &name("18"), Viewport::new(16, 9), &[]);
        scene.layout.iter().flat_map(|layout| &layout.things).filter(|thing| thing.model.kind.name == "sign").count()
    };
    assert_eq!(letters("scenery=[{text='Hi'}, {text=\"A\\nB\", color='blue', standing=true}]"), 4);
    for flat in ["{text='Hi', color='red'}", "{text='Hi', standing=false}", "{clock='%H', standing=true}"] {
        assert_eq!(letters(&format!("scenery=[{flat}]")), 0, "{flat}");
    }
    assert_eq!(letters("preset=minimal; scenery=[{text='Hi'}]"), 0);

    let (scene, _) = placed(
        "scene.firs=false; scenery=[{text='T', x=0.5, standing=true, height=0.5}]",
        &name("18"),
        Viewport::new(16, 9),
        &[],
    );
    let over_it = &scene.grounds[0].ledges[scene.grounds[0].ledges_between(0.87, 0.9)];
    assert!(over_it.iter().any(|ledge| ledge.top > scene.hill.as_ref().unwrap().height_at(ledge.x) + 0.1));
}
