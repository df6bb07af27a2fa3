use glam::Vec2;
use image::RgbaImage;

use crate::geometry::Viewport;
use crate::import::picture::alpha_at;
use crate::scene::canvas::Canvas;
use crate::scene::crystals::{self, CRYSTALS};
use crate::scene::heavens::{self, Heavens};
use crate::scene::scenery::box_around;
use crate::scene::{Plan, Scene, depth};
use crate::testing::{config, loaded, mean, name, seed};

/// The mean difference in alpha between a picture and another seen through `map`, as a share of their mean alpha.
fn unlikeness(a: &RgbaImage, b: &RgbaImage, map: impl Fn(Vec2) -> Vec2) -> f32 {
    let points = (0..48 * 48).map(|index| (Vec2::new((index % 48) as f32, (index / 48) as f32) + 0.5) / 48.0 - 0.5);
    let pairs: Vec<_> = points.map(|point| (alpha_at(a, point + 0.5), alpha_at(b, map(point) + 0.5))).collect();
    mean(pairs.iter().map(|(a, b)| (a - b).abs())) / mean(pairs.iter().map(|(a, b)| a.midpoint(*b)))
}

#[test]
fn crystals_are_six_fold_and_all_clearly_different_and_clumps_are_irregular() {
    for word in ["1", "fjord"] {
        let pictures = crystals::grow(&seed(word));
        let levels: Vec<_> = pictures.iter().map(|picture| &picture.levels_within(64)[0]).collect();
        assert!(pictures.iter().all(|picture| picture.levels_within(u32::MAX).len() == 8));
        let turned = |level, degrees: f32| {
            unlikeness(level, level, |point| Vec2::from_angle(degrees.to_radians()).rotate(point))
        };
        let (crystals, clumps) = levels.split_at(CRYSTALS);
        let mut distinct: Vec<&RgbaImage> = Vec::new();
        for &crystal in crystals {
            let (sixth, twelfth) = (turned(crystal, 60.0), turned(crystal, 30.0));
            assert!(sixth < 0.2 && twelfth > 2.0 * sixth, "{sixth} {twelfth}");
            if distinct.iter().all(|other| unlikeness(crystal, other, |point| point) > 0.3) {
                distinct.push(crystal);
            }
        }
        assert!(distinct.len() >= 32, "{} differ clearly", distinct.len());
        assert!(!clumps.is_empty() && clumps.iter().all(|clump| turned(clump, 60.0) > 0.2));
    }
    let first = |word| crystals::grow(&seed(word))[0].levels_within(128)[0].clone();
    assert_ne!(first("1"), first("2"));
}

#[test]
fn an_item_without_a_position_stands_on_the_hill() {
    let scene = Scene::new(Plan::new(&name("7"), &loaded("preset=classic"), Viewport::new(2, 1)));
    let hill = scene.hill.as_ref().unwrap();
    let mut canvas = Canvas::new(Vec2::ZERO, Vec2::ONE, 100.0).unwrap();
    // The lowest quarter of the picture is clear, and must not hold it up.
    canvas.fill(&[Vec2::new(0.0, 0.25), Vec2::new(1.0, 0.25), Vec2::ONE, Vec2::Y], glam::Vec4::ONE);
    let figure = crate::import::Figure::Picture(canvas.into_picture().unwrap().into());
    let item = &config("scenery=[{image='given', x=0.3}]").scenery[0];
    let (low, high) = box_around(scene.surroundings.place(&[(item, &figure)])[0].onto_screen);
    assert!((low.x - 0.5).abs() < 1e-5 && (high.x - 0.7).abs() < 1e-5);
    assert!((-0.004..0.0).contains(&(low.y + 0.05 - hill.heights_between(0.5, 0.7).x)));
}

#[test]
fn no_spot_of_the_sky_has_the_moon_for_long_as_landscapes_follow_one_another() {
    const WIDTH: f32 = 16.0 / 9.0;
    const GLARE: f32 = 0.04;
    let seeds = std::iter::successors(Some(seed("7")), |seed| Some(heavens::following(seed)));
    let moons: Vec<_> = seeds.take(200).map(|seed| Heavens::new(&seed, WIDTH).moon).collect();
    for spot in &moons {
        let visits = moons.iter().filter(|moon| moon.distance(*spot) < GLARE).count();
        assert!(visits < moons.len() / 8, "{visits} moons at {spot}");
    }
}

#[test]
fn the_pool_is_the_set_size_at_sixteen_by_nine_and_as_dense_at_other_shapes() {
    let pool =
        |settings: &str, width: f32| depth::bands(&config(settings), width).iter().map(|band| band.count).sum::<u32>();
    for count in [0, 1, 777, 20_000, 4_000_000] {
        assert_eq!(pool(&format!("snow.count={count}"), 16.0 / 9.0), count);
    }
    let density = |width: f32| pool("", width) as f32 / (width + 2.0 * crate::scene::MARGIN);
    assert!((density(32.0 / 9.0) / density(9.0 / 16.0) - 1.0).abs() < 0.001);
}
