use std::sync::Arc;

use glam::{DVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::{has_just_landed, is_resting};
use crate::import::{Figure, LoadedConfig, Picture, Shape};
use crate::scene::ground::ON_HILL;
use crate::sim::State;
use crate::testing::{PIXEL, SECOND, SMALL, STILL_AIR, Snowfall, loaded};

const WIDTH: f32 = 16.0 / 9.0;

/// Level ground at 0.1, and boxes given by their corners in the world.
fn with_boxes(settings: &str, boxes: &[[f32; 4]]) -> Snowfall {
    let mut loaded = loaded(&format!("{STILL_AIR}; terrain.knot_height=0.1; {settings}"));
    for &[left, bottom, right, top] in boxes {
        let corner = Vec2::new(right - left, top - bottom).as_dvec2();
        let triangles = [[DVec2::ZERO, corner.with_y(0.0), corner], [DVec2::ZERO, corner, corner.with_x(0.0)]];
        let item = format!("position=[{},{bottom}], height={}, pivot=[0,0]", left / WIDTH, top - bottom);
        add(&mut loaded, &item, Figure::Shape(Arc::new(Shape::new(&triangles).unwrap())));
    }
    Snowfall::of(loaded, SMALL, 0)
}

fn add(loaded: &mut LoadedConfig, item: &str, figure: Figure) {
    loaded.config.scenery.extend(crate::testing::config(&format!("scenery=[{{image='given', {item}}}]")).scenery);
    loaded.figures.push(Some(figure));
}

#[test]
fn flakes_rest_on_a_turned_pictures_opaque_outline_and_fall_through_the_rest() {
    // Two discs at the ends of a wide, clear picture.
    let opaque = |x: u32, y: u32| {
        [100.0, 700.0].iter().any(|centre| Vec2::new(x as f32 + 0.5 - centre, y as f32 - 99.5).length() < 90.0)
    };
    let picture = RgbaImage::from_fn(800, 200, |x, y| Rgba([if opaque(x, y) { 255 } else { 0 }; 4]));
    let mut loaded = loaded(&format!("{STILL_AIR}; snow.count=8000; snow.speed=0.5"));
    add(
        &mut loaded,
        "position=[0.5,0.6], height=0.2, rotation=25",
        Figure::Picture(Arc::new(Picture::from_premultiplied(picture))),
    );
    let flakes = Snowfall::of(loaded, SMALL, 0).run(5 * SECOND).flakes();

    let middle = Vec2::new(WIDTH / 2.0, 0.6);
    let discs = [-0.3, 0.3].map(|along| middle + Vec2::from_angle(25_f32.to_radians()) * along);
    let (aloft, on_hill): (Vec<_>, Vec<_>) =
        flakes.into_iter().filter(is_resting).map(|flake| flake.position).partition(|place| place.y > 0.3);
    assert!(aloft.len() > 300);
    for place in aloft {
        assert!(discs.iter().any(|disc| (disc.distance(place) - 0.09).abs() < PIXEL), "{place} is on neither disc");
    }
    assert!(on_hill.iter().filter(|place| (place.x - middle.x).abs() < 0.15).count() > 300);
    assert!(on_hill.iter().all(|place| discs.iter().all(|disc| (place.x - disc.x).abs() > 0.088)));
}

#[test]
fn nothing_tunnels_through_a_bar_two_pixels_thick() {
    for fall in ["snow.speed=2; wind.speed=3", "pellets.share=1; pellets.top_speed=3; pellets.gravity=10"] {
        let mut landings = 0;
        with_boxes(
            &format!("snow.count=2000; snow.rest=0; snow.melt=0; {fall}"),
            &[[-0.2, 0.5, 2.0, 0.5 + 2.0 * PIXEL]],
        )
        .watch(3 * SECOND, |before, after| {
            // A pellet sinks where it lies, and is cut off at the surface as it does.
            assert!(
                after.position.y > 0.5 || matches!(before.state(), State::Melting | State::Melted),
                "{before:?} became {after:?}"
            );
            landings += u32::from(has_just_landed(before, after));
        });
        assert!(landings > 500);
    }
}

#[test]
fn a_gale_carries_no_flake_through_a_wall_and_they_slide_down_it() {
    for wind in [-3, 3] {
        let mut sliding = 0;
        let mut snow = with_boxes(
            &format!("snow.count=2000; snow.speed=0.3; wind.speed={wind}"),
            &[[0.9, 0.0, 0.9 + 2.0 * PIXEL, 0.7]],
        );
        snow.watch(3 * SECOND, |before, after| {
            let (from, to) = (before.position, after.position);
            if before.state() == State::Falling && from.y < 0.7 && from.distance(to) < 1.0 {
                assert_eq!(from.x < 0.9 + PIXEL, to.x < 0.9 + PIXEL, "{before:?} became {after:?}");
                sliding += u32::from(from.x == to.x && to.y < from.y);
            }
        });
        assert!(sliding > 1000);
    }
}

#[test]
fn a_roof_shelters_the_ground_and_snow_lies_on_several_levels() {
    let settings = "snow.count=4000; snow.speed=0.5; cover.enabled=true; cover.growth=0.02";
    let mut snow = with_boxes(settings, &[[0.6, 0.3, 1.2, 0.31], [0.8, 0.5, 1.0, 0.51]]);
    snow.run(40 * SECOND);
    let depth = |places: std::ops::Range<f32>, height: f32| {
        snow.depth_where(|ledge| places.contains(&ledge.x) && (ledge.top - height).abs() < 0.02)
    };
    assert!(depth(0.66..1.14, 0.1) < 0.05 * PIXEL);
    assert!(depth(0.87..0.93, 0.3) < 0.1 * PIXEL);
    for (places, height) in [(0.1..0.4, 0.1), (0.65..0.75, 0.3), (0.85..0.95, 0.5)] {
        assert!(depth(places, height) > 0.008, "at {height}");
    }
}

#[test]
fn what_a_roof_cannot_hold_slides_off_beside_it() {
    let mut snow = with_boxes("snow.count=0; cover.enabled=true; cover.thaw=0", &[[0.6, 0.3, 1.2, 0.31]]);
    snow.set_depths(|ledge| if ledge.flags & ON_HILL == 0 { ledge.capacity + 0.001 } else { 0.0 });
    snow.run(20 * SECOND);
    let on_ground =
        |from: f32, to: f32| snow.depth_where(|ledge| ledge.flags & ON_HILL != 0 && (from..to).contains(&ledge.x));
    assert!(on_ground(0.55, 0.6) > 0.002 && on_ground(1.2, 1.25) > 0.002 && on_ground(0.1, 0.3) < 1e-5);
}

#[test]
fn a_cap_reaches_a_wall_and_a_steep_valley_fills() {
    let settings = "snow.count=4000; snow.speed=0.5; cover.enabled=true; cover.growth=0.05; cover.thaw=0";
    let mut step = with_boxes(settings, &[[0.6, 0.3, 1.2, 0.4], [0.9, 0.3, 1.2, 0.6]]);
    step.run(40 * SECOND);
    let on_step = |from: f32, to: f32| step.depth_where(|ledge| ledge.top > 0.35 && (from..to).contains(&ledge.x));
    assert!(on_step(0.895, 0.899) > 0.9 * on_step(0.7, 0.8) && on_step(0.7, 0.8) > 0.01);

    let mut loaded = loaded(&format!("{STILL_AIR}; {settings}"));
    let [left, foot, notch, right] = [(0.0, 0.0), (1.0, 4.0), (1.0, 3.0), (2.0, 0.0)].map(DVec2::from);
    let letter_v = Shape::new(&[[left, foot, notch], [foot, right, notch]]).unwrap();
    add(&mut loaded, "position=[0.5,0.6], height=0.2", Figure::Shape(Arc::new(letter_v)));
    let cover = Snowfall::of(loaded, SMALL, 0).run(40 * SECOND).cover_of(0);
    let in_valley = cover.iter().filter(|(ledge, _)| ledge.top > 0.5 && (ledge.x - WIDTH / 2.0).abs() < 0.008);
    for (ledge, cover) in in_valley.clone() {
        assert!((0.57..0.6).contains(&(ledge.top + cover.depth)), "{ledge:?} has {cover:?}");
    }
    assert!(in_valley.count() > 20);
}

#[test]
fn pellets_bounce_off_scenery() {
    let mut bounces = 0;
    with_boxes("snow.count=500; pellets.share=1", &[[0.6, 0.5, 1.2, 0.55]]).watch(2 * SECOND, |before, after| {
        bounces +=
            u32::from(before.velocity.y < 0.0 && after.velocity.y > 0.2 && (after.position.y - 0.553).abs() < 0.002);
    });
    assert!(bounces > 20);
}

#[test]
fn snow_settles_on_the_masked_parts_of_a_photo_however_it_is_fitted() {
    // The left half of a square photo is solid up to 0.4 of its height, in a colour that compression has nudged.
    let mask = RgbaImage::from_fn(500, 500, |x, y| {
        Rgba(if x < 250 && y >= 300 { [240, 20, 235, 255] } else { [255, 255, 255, 255] })
    });
    let photo = Arc::new(Picture::from_premultiplied(RgbaImage::new(50, 50)));
    for (fit, left, top) in
        [("stretch", 0.0, 0.4), ("contain", (WIDTH - 1.0) / 2.0, 0.4), ("cover", 0.0, 0.5 - 0.1 * WIDTH)]
    {
        let mut loaded = loaded(&format!("{STILL_AIR}; terrain.ridges=0; snow.speed=0.5; sky.fit={fit}"));
        (loaded.sky, loaded.mask) = (Some(photo.clone()), Some(Arc::new(Picture::from_premultiplied(mask.clone()))));
        let resting: Vec<_> =
            Snowfall::of(loaded, SMALL, 0).run(2 * SECOND).flakes().into_iter().filter(is_resting).collect();
        assert!(resting.len() > 100);
        for Vec2 { x, y } in resting.iter().map(|flake| flake.position) {
            assert!(
                (left - PIXEL..WIDTH / 2.0 + PIXEL).contains(&x) && (y - top).abs() < 2.0 * PIXEL,
                "{fit}: {x}, {y}"
            );
        }
    }
}
