//! What users stored with earlier releases. `reinstall.rs` has their install records.

use serde_json::Value;

use crate::files::{HALVES, convert};
use crate::support::Home;

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn home_with(fixtures: &[&str]) -> Home {
    let home = Home::new();
    for name in fixtures {
        home.write(name.split_once('/').unwrap().1, fixture(name));
    }
    home
}

/// Later releases may add keys, but every stored one is still there, in order and with its value.
fn assert_opens_whole(home: &Home) {
    home.succeed("config check --config config.toml");
    let shown = home.succeed("config show --config config.toml").replace(home.path("").to_str().unwrap(), "");
    let mut shown = shown.lines();
    for stored in home.read("config.toml").lines().filter(|line| !line.is_empty()) {
        assert!(shown.any(|line| line == stored), "{stored}");
    }
}

#[test]
fn seeds_keep_their_knots() {
    let pinned: Value = serde_json::from_slice(&fixture("v1/knots.json")).unwrap();
    for (seed, knots) in pinned.as_object().unwrap() {
        assert_eq!(&Home::new().json(&format!("terrain --seed {seed}"))["knots"], knots, "seed {seed}");
    }
}

#[test]
fn seeds_keep_their_place_and_their_light() {
    let pinned: Value = serde_json::from_slice(&fixture("v2/places.json")).unwrap();
    for (seed, stored) in pinned.as_object().unwrap() {
        let found = Home::new().json(&format!("inspect --seed {seed} --preset any --set snow.count=0 --size 64x36"));
        assert_eq!([&found["place"], &found["preset"]], [&stored["place"], &stored["preset"]], "seed {seed}");
    }
}

#[test]
fn a_config_and_a_shape_file_of_version_1_open_whole() {
    let home = home_with(&["v1/config.toml", "v1/shapes.json"]);
    convert(&home, HALVES, "picture.png");
    assert_opens_whole(&home);
    let picture = home.render("--config config.toml --size 640x360 --set snow.count=0");
    for color in [[255, 0, 0], [0, 255, 0]] {
        assert!(picture.pixels().filter(|pixel| pixel.0 == color).count() > 500);
    }
}

#[test]
fn a_config_of_version_2_opens_whole() {
    let home = home_with(&["v2/config.toml", "v2/photo.png", "v1/shapes.json"]);
    assert_opens_whole(&home);
    let picture = home.render("--config config.toml --size 640x360 --set snow.count=0 --now 2026-12-24T12:00:00");
    for color in [[255, 0, 0], [0, 255, 0]] {
        assert!(
            picture.pixels().filter(|pixel| pixel.0.iter().zip(color).all(|(a, b)| a.abs_diff(b) < 40)).count() > 100
        );
    }
}

#[test]
fn snow_lands_on_a_mask_of_version_2() {
    let home = home_with(&["v2/photo.png", "v2/photo.mask.png"]);
    let report = home.json("inspect --preset classic --set sky.image=photo.png --set terrain.ridges=0 --flakes");
    let lies_half_way_up =
        |flake: &&Value| flake["state"] == "fallen" && (flake["y"].as_f64().unwrap() - 0.5).abs() < 0.01;
    assert!(report["flakes"].as_array().unwrap().iter().filter(lies_half_way_up).count() > 10);
}

#[test]
fn the_recent_landscapes_of_version_2_are_listed() {
    let home = Home::new();
    home.write(".local/state/snowhill/seeds.txt", fixture("v2/seeds.txt"));
    let report = home.succeed("doctor");
    for seed in ["11", "fjord", "two words", "496061022015"] {
        assert!(report.lines().any(|line| line.contains("2026-12-29") && line.contains(seed)), "{seed}: {report}");
    }
}
