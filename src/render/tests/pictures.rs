use std::sync::Arc;

use glam::Vec2;
use image::{Rgb, RgbImage, Rgba, RgbaImage};

use super::{light, place_flakes};
use crate::clock::Timing;
use crate::engine::{EngineInputs, Landscape, Now};
use crate::geometry::Viewport;
use crate::gpu::{AdapterKind, PICTURE_FORMAT, begin_pass, view_of};
use crate::host::offscreen;
use crate::import::{Figure, Picture};
use crate::render::DustPath;
use crate::sim::Flake;
use crate::testing::{FULL_HD, HILL_ALONE, SMALL, Snowfall, differing_pixels, gpu, loaded, mean, name};

const BARE_SKY: &str = "snow.count=0; sky.stars=false; sky.moon=false; sky.aurora=false";
/// A white hill on black, with nothing else.
const SILHOUETTE: &str = "preset=classic; snow.count=0; sky.picture=false; sky.top=black; sky.gradient=false; \
    sky.stars=false; sky.moon=false; sky.aurora=false; terrain.color=white; terrain.relief=0";

#[test]
fn the_hill_that_is_drawn_is_the_mesh_with_a_smooth_crest() {
    let mut snow = Snowfall::of(loaded(SILHOUETTE), FULL_HD, 0);
    let picture = snow.picture();
    let triangles = snow.scene().hill.as_ref().unwrap().triangles(16.0 / 9.0);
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
fn nearer_flakes_are_larger_and_drawn_over_farther_ones() {
    let mut loaded =
        loaded("preset=minimal; snow.size=0.06; snow.opacity=1; snow.colors=white; snow.tumble=0; snow.foreground=0");
    // An opaque black sprite can only be seen by what it covers.
    loaded.sprite = Some(Arc::new(Picture::from_premultiplied(RgbaImage::from_pixel(8, 8, Rgba([0, 0, 0, 255])))));
    loaded.config.sky.top.0 = [128; 3];
    let mut snow = Snowfall::of(loaded, SMALL, 0);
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
        let mut loaded = loaded(&format!("{SILHOUETTE}; snow.count=300; pellets.share=1; pellets.size=[0.005,0.03]"));
        loaded.sprite = sprite;
        Snowfall::of(loaded, SMALL, 0).picture()
    };
    let (packed, plain) = (hail(None), hail(Some(Arc::new(Picture::from_premultiplied(RgbaImage::new(8, 8))))));
    assert_eq!(differing_pixels(&packed, &plain, 5), 0);
    assert!(differing_pixels(&packed, &Snowfall::new(SILHOUETTE).picture(), 5) > 3000, "there are pellets to compare");
}

#[test]
fn the_snow_is_the_same_done_as_for_a_card_and_as_for_software() {
    let [in_software, on_a_card] = [AdapterKind::Software, AdapterKind::Discrete].map(|kind| {
        let loaded = loaded(&format!("{SILHOUETTE}; snow.count=3001; pellets.share=0.3"));
        let inputs = offscreen::inputs(&gpu().posing_as(kind), loaded, SMALL);
        let mut snow = Snowfall(offscreen::Offscreen::new(inputs, &name("7"), 0));
        (snow.run(60).flakes_of(0), snow.picture())
    });
    let is_astray = |(a, b): &(&Flake, &Flake)| a.status != b.status || a.position.distance(b.position) > 1e-4;
    assert!(in_software.0.iter().zip(&on_a_card.0).filter(is_astray).count() < 5);
    assert!(differing_pixels(&in_software.1, &on_a_card.1, 5) < 100);
}

#[test]
fn dust_is_the_same_splatted_as_for_a_card_and_as_for_software() {
    // Its rows are no whole number of the steps in which a buffer is copied.
    let size = Viewport::new(650, 365);
    let [in_software, on_a_card] = [AdapterKind::Software, AdapterKind::Discrete].map(|kind| {
        let loaded = loaded(&format!("{SILHOUETTE}; snow.count=300001; snow.size=0.001; snow.opacity=1"));
        let inputs = offscreen::inputs(&gpu().posing_as(kind), loaded, size);
        let mut landscape = Landscape::new(&inputs, &name("7"), Now::at(&inputs, 0), Timing::Exact);
        landscape.painter(&inputs).prime();
        let (renderer, frame) =
            (landscape.new_renderer(&inputs, DustPath::Fastest), gpu().canvas("dust", size, PICTURE_FORMAT));
        let dust = renderer.dust.as_ref().unwrap();
        gpu().submit("dust", |encoder| {
            dust.splat(encoder, &landscape.simulation);
            let clear = wgpu::LoadOp::Clear(wgpu::Color::BLACK);
            dust.draw(&mut begin_pass(encoder, "dust", &[&view_of(&frame)], clear), &landscape.simulation);
        });
        gpu().read_picture::<Rgb<u8>>(&frame).unwrap()
    });
    assert_eq!(differing_pixels(&in_software, &on_a_card, 1), 0);
    let lit_in = |rows: std::ops::Range<u32>| {
        in_software.enumerate_pixels().filter(|(_, y, pixel)| rows.contains(y) && pixel.0 != [0; 3]).count()
    };
    assert!(lit_in(0..100) > 20_000);
    assert_eq!(lit_in(360..365), 0, "the hill has none in it");
}

#[test]
fn far_flakes_look_the_same_in_the_dust_as_drawn() {
    let loaded =
        loaded(&format!("{SILHOUETTE}; snow.count=300001; snow.depth=true; snow.colors=white; snow.streak=0.05"));
    let inputs = offscreen::inputs(gpu(), loaded, SMALL);
    let mut landscape = Landscape::new(&inputs, &name("7"), Now::at(&inputs, 0), Timing::Exact);
    landscape.painter(&inputs).prime();
    let [splatted, drawn] = [AdapterKind::Software, AdapterKind::Discrete].map(|kind| {
        let inputs = EngineInputs { gpu: gpu().posing_as(kind), ..inputs.clone() };
        let mut renderer = landscape.new_renderer(&inputs, DustPath::Fastest);
        assert_eq!(renderer.dust.as_ref().unwrap().holds_specks(&landscape.simulation), kind == AdapterKind::Software);
        renderer.set_time(&landscape.weather.outlook(0, 1.0));
        let frame = gpu().canvas("frame", SMALL, PICTURE_FORMAT);
        gpu().submit("frame", |encoder| renderer.draw(encoder, &landscape.simulation, &frame));
        gpu().read_picture::<Rgb<u8>>(&frame).unwrap()
    });
    assert!(differing_pixels(&splatted, &drawn, 5) < 100);
}

#[test]
fn a_frame_between_two_ticks_shows_a_flake_part_of_the_way() {
    const PIXELS_A_TICK: f32 = 8.0;
    let mut snow = Snowfall::new("preset=minimal; snow.colors=white; snow.tumble=0; snow.size=0.03");
    place_flakes(&snow, &[0], Vec2::new(0.9, 0.5), Vec2::new(PIXELS_A_TICK * 60.0 / 360.0, 0.0));
    let frame = gpu().canvas("frame", SMALL, PICTURE_FORMAT);
    let [before, between, after] = [0.0, 0.25, 1.0].map(|blend| {
        offscreen::draw(&mut snow.0.engine, &frame, blend).unwrap();
        let picture: RgbImage = gpu().read_picture(&frame).unwrap();
        let light = |weight: fn(u32) -> f32| {
            mean(picture.enumerate_pixels().map(|(x, _, pixel)| weight(x) * f32::from(pixel[1])))
        };
        light(|x| x as f32) / light(|_| 1.0)
    });
    assert!((after - before - PIXELS_A_TICK).abs() < 0.5, "{before} {after}");
    assert!((between - before - PIXELS_A_TICK / 4.0).abs() < 0.5, "{before} {between}");
}

#[test]
fn a_far_flake_keeps_its_light_as_it_crosses_pixels_and_a_fast_one_streaks() {
    let mut snow = Snowfall::of(loaded("preset=minimal; snow.colors=white"), Viewport::new(540, 1080), 0);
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
    let picture = Snowfall::of(loaded(&format!("{BARE_SKY}; terrain.ridges=0")), FULL_HD, 0).picture();
    // In a banded gradient a row's mean stays on a whole level for many rows, and then jumps by one.
    for channel in 0..3 {
        let rows: Vec<f32> = (0..500).map(|y| mean((0..1920).map(|x| f32::from(picture[(x, y)][channel])))).collect();
        assert!(rows.array_windows().all(|[above, below]| (above - below).abs() < 0.3));
        assert!(rows[499] - rows[0] > 8.0);
        // The vignette bends any bands, and so evens the rows out too. Within a band, neighbours are equal.
        let differs = |(x, y)| f32::from(picture[(x, y)][channel] != picture[(x + 1, y)][channel]);
        assert!(mean((0..500).flat_map(|y| (900..1000).map(move |x| (x, y))).map(differs)) > 0.15);
    }
}

#[test]
fn minimal_is_snow_on_true_black() {
    assert!(Snowfall::new("preset=minimal; snow.intensity=0").picture().iter().all(|&level| level == 0));
    let picture = Snowfall::of(loaded("preset=minimal"), FULL_HD, 0).picture();
    let lit = mean(picture.pixels().map(|pixel| f32::from(*pixel != Rgb([0; 3]))));
    assert!((0.01..0.15).contains(&lit), "{lit}");
}

#[test]
fn the_aurora_moves_slowly() {
    let mut snow =
        Snowfall::new(&format!("{HILL_ALONE}; snow.count=0; cover.enabled=false; sky.stars=false; sky.moon=false"));
    let first = snow.picture();
    assert_eq!(differing_pixels(&first, &snow.run(30).picture(), 5), 0);
    assert!(differing_pixels(&first, &snow.run(1200).picture(), 8) > 2000);
}

#[test]
fn a_sky_picture_is_fitted_as_asked() {
    // A red square with a green band across its top fifth.
    let square = RgbaImage::from_fn(100, 100, |_, y| Rgba(if y < 20 { [0, 200, 0, 255] } else { [200, 0, 0, 255] }));
    let (red, green, bare) = ([200, 0, 0], [0, 200, 0], [0, 0, 90]);
    for (fit, expected) in [("stretch", [red, green]), ("contain", [bare, green]), ("cover", [red, red])] {
        let mut loaded = loaded(&format!("snow.count=0; terrain.ridges=0; sky.top=#00005a; sky.fit={fit}"));
        loaded.sky = Some(Arc::new(Picture::from_premultiplied(square.clone())));
        let picture = Snowfall::of(loaded, SMALL, 0).picture();
        assert_eq!([picture[(10, 180)].0, picture[(320, 20)].0], expected, "{fit}");
    }
}

#[test]
fn an_upright_photo_is_shown_whole_over_a_dim_blur_and_a_wide_one_covers_the_screen() {
    let shown = |width| {
        let photo =
            RgbaImage::from_fn(width, 100, |_, y| Rgba(if y < 10 { [0, 200, 0, 255] } else { [200, 0, 0, 255] }));
        let mut loaded = loaded("snow.count=0; terrain.ridges=0");
        loaded.config.sky.image = crate::testing::config("sky.image=given").sky.image;
        loaded.sky = Some(Arc::new(Picture::from_premultiplied(photo)));
        let picture = Snowfall::of(loaded, SMALL, 0).picture();
        [picture[(320, 20)].0, picture[(10, 180)].0]
    };
    assert_eq!(shown(75), [[0, 200, 0], [120, 0, 0]]);
    assert_eq!(shown(133), [[200, 0, 0]; 2]);
}

#[test]
fn a_placed_picture_turns_about_its_pivot_and_has_no_dark_fringe() {
    // White on the left, and on the right transparent black, as editors save it.
    let mut png = std::io::Cursor::new(Vec::new());
    RgbaImage::from_fn(8, 4, |x, _| Rgba([if x < 4 { 255 } else { 0 }; 4]))
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    let mut loaded =
        loaded(&format!("{BARE_SKY}; terrain.ridges=0; cover.enabled=false; sky.gradient=false; sky.top=#c0c0c0"));
    loaded.config.scenery =
        crate::testing::config("scenery=[{image='given', position=[0.5,0.25], pivot=[0,0], height=0.25, rotation=90}]")
            .scenery;
    loaded.figures = vec![Some(Figure::Picture(Arc::new(Picture::decode(png.get_ref()).unwrap())))];
    let picture = Snowfall::of(loaded, SMALL, 0).picture();
    assert!(picture.iter().all(|&level| level >= 0xbf));
    let white = [(232, 268), (318, 268), (232, 200), (322, 268), (300, 272), (228, 230), (300, 150)]
        .map(|place| picture[place][0] == 255);
    assert_eq!(white, [true, true, true, false, false, false, false]);
}

#[test]
fn more_flakes_are_finer_not_whiter_and_splats_are_as_bright_as_sprites() {
    let with_count = |count: u32| loaded(&format!("{HILL_ALONE}; snow.count={count}"));
    let inputs = offscreen::inputs(gpu(), with_count(400_000), FULL_HD);
    let mut landscape = Landscape::new(&inputs, &name("7"), Now::at(&inputs, 0), Timing::Exact);
    landscape.painter(&inputs).prime();
    let [splatted, drawn] = [DustPath::Fastest, DustPath::Sprites].map(|path| {
        let mut renderer = landscape.new_renderer(&inputs, path);
        assert_eq!(renderer.dust.is_some(), path == DustPath::Fastest);
        renderer.set_time(&landscape.weather.outlook(0, 1.0));
        let frame = gpu().canvas("frame", FULL_HD, PICTURE_FORMAT);
        gpu().submit("frame", |encoder| renderer.draw(encoder, &landscape.simulation, &frame));
        light(&gpu().read_picture(&frame).unwrap())
    });
    let [snowless, full] = [0, 40_000].map(|count| light(&Snowfall::of(with_count(count), FULL_HD, 0).picture()));
    assert!(((splatted - snowless) / (drawn - snowless) - 1.0).abs() < 0.1, "{splatted} {drawn} {snowless}");
    assert!(splatted > full && splatted < 1.1 * full, "{splatted} {full}");
}
