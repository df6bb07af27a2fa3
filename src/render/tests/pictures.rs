use std::sync::Arc;

use glam::Vec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage, imageops};

use crate::geometry::Viewport;
use crate::gpu::PICTURE_FORMAT;
use crate::import::{Figure, Picture};
use crate::render::{DustPath, Renderer, Sprites};
use crate::sim::{Flake, State};
use crate::testing::{FULL_HD, SMALL, Snowfall, differing_pixels, gpu, mean, setup};

const BARE_SKY: &str = "snow.count=0; sky.stars=false; sky.moon=false; sky.aurora=false";
/// A white hill on black, with nothing else.
const SILHOUETTE: &str = "preset=classic; snow.count=0; sky.picture=false; sky.top=black; sky.gradient=false; \
    sky.stars=false; sky.moon=false; sky.aurora=false; terrain.color=white; terrain.relief=0";

fn light(picture: &RgbImage) -> f32 {
    mean(picture.iter().copied().map(f32::from))
}

/// Empties the sky but for one falling flake in each of the given layers.
fn place_flakes(snow: &Snowfall, layers: &[usize], position: Vec2, velocity: Vec2) {
    for layer in 0..snow.layers().len() {
        let mut flakes: Vec<_> = snow.flakes_of(layer).into_iter().map(|flake| Flake { alpha: 0.0, ..flake }).collect();
        if layers.contains(&layer) {
            flakes[0] =
                Flake { position, velocity, status: State::Falling as u32, flight: 0, generation: 0, alpha: 1.0 };
        }
        snow.set_flakes(layer, &flakes);
    }
}

#[test]
fn the_hill_that_is_drawn_is_the_mesh_with_a_smooth_crest() {
    let mut snow = Snowfall::of(setup(SILHOUETTE), FULL_HD, 0);
    let picture = snow.picture();
    let triangles = snow.scene().planes[0].ridge.as_ref().unwrap().triangles(16.0 / 9.0);
    for column in 0..1920 {
        let x = (f64::from(column) + 0.5) / 1080.0;
        let [_, right, left] = triangles.iter().skip(1).step_by(2).find(|triangle| triangle[1].x >= x).unwrap();
        let expected = left.lerp(*right, (x - left.x) / (right.x - left.x)).y * 1080.0;
        let drawn: f64 = (0..1080).map(|row| f64::from(picture[(column, row)][1]) / 255.0).sum();
        assert!((drawn - expected).abs() < 0.1, "column {column} is {drawn} pixels high, not {expected}");
    }
    let greys = |picture: &RgbImage| picture.pixels().filter(|pixel| (2..254).contains(&pixel[1])).count();
    assert!(greys(&picture) > 1800);
    assert_eq!(greys(&Snowfall::new(&format!("{SILHOUETTE}; display.antialias=false")).picture()), 0);
}

#[test]
fn nearer_ridges_hide_farther_flakes_and_no_others() {
    let mut snow =
        Snowfall::new("scene.firs=false; scene.cabin=false; snow.size=0.05; snow.colors=red; snow.opacity=1");
    place_flakes(&snow, &[], Vec2::ZERO, Vec2::ZERO);
    let empty = snow.picture();
    let ridge = |index: usize, x| snow.scene().planes[index].ridge.as_ref().unwrap().height_at(x);
    let x = (10..170)
        .map(|step| step as f32 / 100.0)
        .find(|&x| (0..3).all(|index| ridge(index + 1, x) > ridge(index, x) + 0.06))
        .unwrap();
    let faces = [0, 1, 2, 3].map(|index| Vec2::new(x, ridge(index, x) - 0.03));
    for (face, position) in faces.into_iter().enumerate() {
        for layer in 0..5 {
            place_flakes(&snow, &[layer], position, Vec2::ZERO);
            let is_seen = differing_pixels(&snow.picture(), &empty, 4) > 0;
            assert_eq!(is_seen, layer <= face || layer == 4, "layer {layer} before ridge {face}");
        }
    }
}

#[test]
fn nearer_flakes_are_larger_and_drawn_over_farther_ones() {
    let mut setup =
        setup("preset=minimal; snow.size=0.06; snow.opacity=1; snow.colors=white; snow.tumble=0; snow.foreground=0");
    // An opaque black sprite can only be seen by what it covers.
    setup.sprite = Some(Arc::new(Picture::from_premultiplied(RgbaImage::from_pixel(8, 8, Rgba([0, 0, 0, 255])))));
    setup.config.sky.top.0 = [128; 3];
    let mut snow = Snowfall::of(setup, SMALL, 0);
    let mut centre_with = |layers: &[usize]| {
        place_flakes(&snow, layers, Vec2::new(8.0 / 9.0, 0.5), Vec2::ZERO);
        let picture = snow.picture();
        (picture[(320, 180)][0], picture.pixels().filter(|pixel| pixel[0].abs_diff(128) > 8).count())
    };
    let (near, far, both) = (centre_with(&[0]), centre_with(&[3]), centre_with(&[0, 3]));
    assert!(near.0 < 40 && far.0 > 150 && near.1 > 3 * far.1, "{near:?} {far:?}");
    assert!(both.0 < 60, "{both:?}");
}

#[test]
fn the_packed_atlas_filters_as_the_sampler_does() {
    // Pellets keep their picture when a sprite is given, but the atlas then holds plain colours.
    let hail = |sprite| {
        let mut setup = setup(&format!("{SILHOUETTE}; snow.count=300; pellets.share=1; pellets.size=[0.005,0.03]"));
        setup.sprite = sprite;
        Snowfall::of(setup, SMALL, 0).picture()
    };
    let (packed, plain) = (hail(None), hail(Some(Arc::new(Picture::from_premultiplied(RgbaImage::new(8, 8))))));
    assert_eq!(differing_pixels(&packed, &plain, 5), 0);
    assert!(differing_pixels(&packed, &Snowfall::new(SILHOUETTE).picture(), 5) > 3000, "there are pellets to compare");
}

#[test]
fn a_far_flake_keeps_its_light_as_it_crosses_pixels_and_a_fast_one_streaks() {
    let mut snow = Snowfall::of(setup("preset=minimal; snow.colors=white"), Viewport::new(540, 1080), 0);
    let mut picture_of = |position: Vec2, velocity: Vec2| {
        place_flakes(&snow, &[3], position, velocity);
        snow.picture()
    };
    let lights: Vec<f32> = (0..8)
        .map(|step| light(&picture_of(Vec2::new(0.2, 0.5) + Vec2::new(0.7, 1.0) * step as f32 / 8640.0, Vec2::ZERO)))
        .collect();
    assert!(lights.iter().all(|light| (light / mean(lights.clone()) - 1.0).abs() < 0.08), "{lights:?}");

    let streak = picture_of(Vec2::new(0.2, 0.5), Vec2::X * 0.5);
    let lit = |side: fn(u32, u32) -> u32| {
        streak
            .enumerate_pixels()
            .filter(|pixel| pixel.2[0] > 0)
            .map(|(x, y, _)| side(x, y))
            .collect::<std::collections::HashSet<_>>()
            .len()
    };
    assert!(lit(|x, _| x) >= 3 * lit(|_, y| y));
    assert!((light(&streak) / lights[0] - 1.0).abs() < 0.15);
}

#[test]
fn the_sky_has_no_bands() {
    let picture =
        Snowfall::of(setup(&format!("{BARE_SKY}; sky.blush=#4a5c9a; terrain.ridges=0")), FULL_HD, 0).picture();
    // In a banded gradient a row's mean stays on a whole level for many rows, and then jumps by one.
    for channel in 0..3 {
        let rows: Vec<f32> = (0..500).map(|y| mean((0..1920).map(|x| f32::from(picture[(x, y)][channel])))).collect();
        assert!(rows.array_windows().all(|[above, below]| (above - below).abs() < 0.3));
        assert!(rows[499] - rows[0] > 8.0);
    }
}

#[test]
fn minimal_is_snow_on_true_black() {
    assert!(Snowfall::new("preset=minimal; snow.intensity=0").picture().iter().all(|&level| level == 0));
    let picture = Snowfall::of(setup("preset=minimal"), FULL_HD, 0).picture();
    let lit = mean(picture.pixels().map(|pixel| f32::from(*pixel != Rgb([0; 3]))));
    assert!((0.01..0.15).contains(&lit), "{lit}");
}

#[test]
fn each_part_of_the_scene_can_be_switched_off_and_the_whole_dimmed() {
    let whole = Snowfall::of(setup("snow.count=0"), FULL_HD, 0).picture();
    for part in ["sky.stars", "sky.moon", "sky.aurora", "sky.gradient", "scene.firs", "scene.cabin", "terrain.glints"] {
        let without = Snowfall::of(setup(&format!("snow.count=0; {part}=false")), FULL_HD, 0).picture();
        assert!(differing_pixels(&whole, &without, 8) > 50, "{part}");
    }
    assert!(
        (light(&Snowfall::new("display.brightness=0.5").picture()) / light(&Snowfall::new("").picture()) - 0.5).abs()
            < 0.02
    );
}

#[test]
fn the_aurora_moves_slowly() {
    let mut snow = Snowfall::new("snow.count=0; cover.enabled=false");
    let first = snow.picture();
    assert_eq!(differing_pixels(&first, &snow.run(30).picture(), 5), 0);
    assert!(differing_pixels(&first, &snow.run(1200).picture(), 8) > 2000);
}

#[test]
fn four_k_shows_the_same_scene_as_1080p() {
    let [full_hd, four_k] =
        [FULL_HD, Viewport::new(3840, 2160)].map(|size| Snowfall::of(setup(""), size, 0).run(30).picture());
    let [a, b] = [&full_hd, &four_k].map(|picture| imageops::thumbnail(picture, 480, 270));
    assert!(differing_pixels(&a, &b, 10) < 480 * 270 / 200, "{}", differing_pixels(&a, &b, 10));
    assert!((light(&a) / light(&b) - 1.0).abs() < 0.01);
    let snowless = imageops::thumbnail(&Snowfall::of(setup("snow.count=0"), FULL_HD, 0).run(30).picture(), 480, 270);
    assert!(differing_pixels(&a, &snowless, 10) > 480 * 270 / 50, "the comparison can see flakes");
}

#[test]
fn a_sky_picture_is_fitted_as_asked() {
    // A red square with a green band across its top fifth.
    let square = RgbaImage::from_fn(100, 100, |_, y| Rgba(if y < 20 { [0, 200, 0, 255] } else { [200, 0, 0, 255] }));
    let (red, green, bare) = ([200, 0, 0], [0, 200, 0], [0, 0, 90]);
    for (fit, expected) in [("stretch", [red, green]), ("contain", [bare, green]), ("cover", [red, red])] {
        let mut setup = setup(&format!("snow.count=0; terrain.ridges=0; sky.top=#00005a; sky.fit={fit}"));
        setup.sky = Some(Arc::new(Picture::from_premultiplied(square.clone())));
        let picture = Snowfall::of(setup, SMALL, 0).picture();
        assert_eq!([picture[(10, 180)].0, picture[(320, 20)].0], expected, "{fit}");
    }
}

#[test]
fn a_placed_picture_turns_about_its_pivot_and_has_no_dark_fringe() {
    // White on the left, and on the right transparent black, as editors save it.
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(8, 4, |x, _| Rgba([if x < 4 { 255 } else { 0 }; 4]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let mut setup =
        setup(&format!("{BARE_SKY}; terrain.ridges=0; cover.enabled=false; sky.gradient=false; sky.top=#c0c0c0"));
    setup.config.scenery =
        crate::testing::config("scenery=[{image='given', position=[0.5,0.25], pivot=[0,0], height=0.25, rotation=90}]")
            .scenery;
    setup.figures = vec![Some(Figure::Picture(Arc::new(Picture::decode(png.get_ref()).unwrap())))];
    let picture = Snowfall::of(setup, SMALL, 0).picture();
    assert!(picture.iter().all(|&level| level >= 0xbf));
    let white = [(232, 268), (318, 268), (232, 200), (322, 268), (300, 272), (228, 230), (300, 150)]
        .map(|place| picture[place][0] == 255);
    assert_eq!(white, [true, true, true, false, false, false, false]);
}

#[test]
fn more_flakes_are_finer_not_whiter_and_splats_are_as_bright_as_sprites() {
    let snow = Snowfall::of(setup("snow.count=400000"), FULL_HD, 0);
    let (stage, landscape) = (snow.0.engine.stage(), snow.0.engine.landscape());
    let sprites = Sprites::new(gpu(), &landscape.scene.seed, &stage.setup);
    let [splatted, drawn] = [DustPath::Fastest, DustPath::Sprites].map(|path| {
        let mut renderer =
            Renderer::new(gpu(), stage.screen, &stage.setup, &landscape.scene, &landscape.simulation, &sprites, path);
        assert_eq!(renderer.dust.is_some(), path == DustPath::Fastest);
        let frame = gpu().canvas("frame", FULL_HD, PICTURE_FORMAT);
        gpu().submit("frame", |encoder| renderer.draw(encoder, &landscape.simulation, &frame));
        light(&gpu().read_picture(&frame).unwrap())
    });
    let [snowless, usual] = ["snow.count=0", ""].map(|count| light(&Snowfall::of(setup(count), FULL_HD, 0).picture()));
    assert!(((splatted - snowless) / (drawn - snowless) - 1.0).abs() < 0.1, "{splatted} {drawn} {snowless}");
    assert!(splatted > usual && splatted < 1.1 * usual, "{splatted} {usual}");
}
