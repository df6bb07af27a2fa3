//! The reference pictures. `scenes.txt` gives each one's name and settings, for the product's tests and the page too.
//!
//! After a change that is meant, `SNOWHILL_NEW_REFERENCES=1` makes these tests write them anew. Look at them.

use std::path::Path;

use image::{Rgb, RgbImage, imageops};

use crate::config::sections::Place;
use crate::gpu::{AdapterKind, Gpu};
use crate::host::offscreen::{self, Offscreen};
use crate::scene::LandscapeName;
use crate::testing::{SMALL, differing_pixels, gpu, loaded};

const SCENES: &str = include_str!("../../../tests/references/scenes.txt");
const REFERENCE_QUALITY: &str = "low";

fn assert_matches(gpu: &Gpu, scene: &str, quality: &str) {
    let (name, settings) = scene.split_once(' ').unwrap();
    let inputs =
        offscreen::inputs(gpu, loaded(&format!("{}; display.quality={quality}", settings.replace(' ', ";"))), SMALL);
    let landscape = LandscapeName::first(&inputs.loaded.config, None);
    let picture = imageops::thumbnail(&Offscreen::new(inputs, &landscape, 0).picture().unwrap(), 320, 180);
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let path = root.join(format!("tests/references/{name}.png"));
    if quality == REFERENCE_QUALITY && std::env::var_os("SNOWHILL_NEW_REFERENCES").is_some() {
        picture.save(&path).unwrap();
    }
    let reference = image::open(&path).unwrap().into_rgb8();
    // Other qualities take other samples, which shows on edges.
    let (differing, most) =
        (differing_pixels(&picture, &reference, 10), if quality == REFERENCE_QUALITY { 300 } else { 900 });
    if differing >= most {
        let saved = root.join(format!("target/differences/{name}-{quality}.png"));
        std::fs::create_dir_all(saved.parent().unwrap()).unwrap();
        let amplified = |x, y| {
            Rgb([0, 1, 2]
                .map(|channel| picture[(x, y)][channel].abs_diff(reference[(x, y)][channel]).saturating_mul(8)))
        };
        RgbImage::from_fn(320, 180, amplified).save(&saved).unwrap();
        panic!("{differing} pixels differ from {}: see {}", path.display(), saved.display());
    }
}

#[test]
fn each_place_matches_its_reference_picture() {
    assert!(Place::ALL.iter().all(|place| SCENES.contains(&format!("place={}", place.name()))));
    SCENES.lines().for_each(|scene| assert_matches(gpu(), scene, REFERENCE_QUALITY));
}

#[test]
fn every_quality_gives_the_same_picture_on_either_kind_of_adapter() {
    let lake = SCENES.lines().find(|scene| scene.starts_with("lake")).unwrap();
    for (kind, quality) in
        [(AdapterKind::Discrete, "auto"), (AdapterKind::Integrated, "auto"), (AdapterKind::Software, "high")]
    {
        assert_matches(&gpu().posing_as(kind), lake, quality);
    }
}
