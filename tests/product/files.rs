//! Files as people have them.

use std::process::Command;

use image::RgbImage;

use crate::support::Home;

/// Dark on the left and light on the right.
pub const HALVES: &str = "-size 32x32 xc:gray(20%) xc:gray(80%) +append";

pub fn convert(home: &Home, arguments: &str, output: &str) {
    assert!(
        Command::new("convert")
            .args(arguments.split(' '))
            .arg(output)
            .current_dir(home.path(""))
            .status()
            .unwrap()
            .success()
    );
}

pub fn as_sky(home: &Home, name: &str) -> RgbImage {
    home.write("sky.toml", format!("preset = 'minimal'\nsnow.count = 0\n[sky]\nfit = 'stretch'\nimage = '{name}'"));
    home.render("--config sky.toml --size 64x32")
}

#[track_caller]
fn assert_halves(picture: &RgbImage, name: &str) {
    let is_near =
        |x, level: u8| [4, 28].iter().all(|&y| picture[(x, y)].0.iter().all(|shown| shown.abs_diff(level) <= 4));
    assert!(is_near(8, 51) && is_near(56, 204), "{name}: {:?} {:?}", picture[(8, 4)], picture[(56, 4)]);
}

#[test]
fn pictures_open_in_every_form_and_under_any_name() {
    let home = Home::new();
    for (options, format, name) in [
        ("-define png:color-type=0 -define png:bit-depth=4", "png", "grey.png"),
        ("-alpha on -define png:color-type=4 -define png:bit-depth=16", "png", "grey-alpha.png"),
        ("-interlace PNG", "png8", "palette.png"),
        ("-depth 16", "png48", "deep.PNG"),
        ("-type TrueColor", "jpg", "baseline.JPG"),
        ("-type TrueColor -interlace JPEG", "jpg", "progressive.jpeg"),
        ("-type Grayscale", "jpg", "really a jpeg.png"),
        ("-quality 90", "webp", "été à la mer.webp"),
        ("-define webp:lossless=true", "webp", "lossless"),
        ("-colors 2", "gif", "old.gif"),
        ("-type TrueColor", "bmp", "paint.bmp"),
        ("-compress lzw -depth 8", "tiff", "scan.tif"),
    ] {
        convert(&home, &format!("{HALVES} {options}"), &format!("{format}:{name}"));
        assert_halves(&as_sky(&home, name), name);
    }
}

#[test]
fn a_photo_is_turned_upright_by_its_exif() {
    let home = Home::new();
    convert(&home, &format!("{HALVES} -rotate -90"), "sideways.jpg");
    // One big-endian EXIF entry: orientation 6, "turn a quarter clockwise".
    let exif = b"\xff\xe1\x00\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = std::fs::read(home.path("sideways.jpg")).unwrap();
    home.write("photo.jpg", [&jpeg[..2], exif, &jpeg[2..]].concat());
    assert_halves(&as_sky(&home, "photo.jpg"), "photo.jpg");
}

#[test]
fn a_jpeg_that_lacks_only_its_end_marker_opens() {
    let home = Home::new();
    for options in ["-type TrueColor", "-interlace JPEG"] {
        convert(&home, &format!("{HALVES} {options}"), "whole.jpg");
        let jpeg = std::fs::read(home.path("whole.jpg")).unwrap();
        home.write("photo.jpg", &jpeg[..jpeg.len() - 2]);
        assert_halves(&as_sky(&home, "photo.jpg"), options);
    }
}

#[test]
fn colour_profiles_are_applied() {
    const PROFILES: &str = "/usr/share/color/icc/ghostscript";
    let home = Home::new();
    for (profile, name) in [("rommrgb", "wide.png"), ("rommrgb", "wide.jpg"), ("default_cmyk", "print.jpg")] {
        let into = format!("-profile {PROFILES}/srgb.icc -profile {PROFILES}/{profile}.icc");
        convert(&home, &format!("-size 32x32 xc:rgb(200,50,50) -type TrueColor -depth 8 {into}"), name);
        convert(&home, &format!("{name} -profile {PROFILES}/srgb.icc -strip"), "expected.png");
        let [shown, expected] = [name, "expected.png"].map(|name| as_sky(&home, name)[(30, 16)]);
        assert!(
            shown.0.iter().zip(expected.0).all(|(a, b)| a.abs_diff(b) <= 16),
            "{name}: {shown:?}, not {expected:?}"
        );
    }
}

#[test]
fn a_photo_of_fifty_megapixels_is_scaled_to_fit() {
    let home = Home::new();
    image::GrayImage::from_fn(20_000, 2500, |x, _| [if x < 10_000 { 51 } else { 204 }].into())
        .save(home.path("vast.png"))
        .unwrap();
    assert_halves(&as_sky(&home, "vast.png"), "vast.png");
}

#[test]
fn a_bad_picture_is_refused_with_its_path_and_the_cause() {
    let home = Home::new();
    for format in ["png", "jpg", "webp"] {
        convert(&home, "-size 200x200 xc: +noise Random", &format!("whole.{format}"));
        let whole = std::fs::read(home.path(&format!("whole.{format}"))).unwrap();
        home.write(&format!("cut.{format}"), &whole[..whole.len() / 2]);
    }
    convert(&home, HALVES, "old.ico");
    home.write("phone.heic", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic");
    home.write("empty.png", "");
    // A PNG header, with its checksum, for 100,000 pixels square, and the start of its data.
    home.write(
        "bomb.png",
        b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\x01\x86\xa0\0\x01\x86\xa0\x08\x02\0\0\0\x27\x30\x9c\x9f\0\0\0\x01IDAT",
    );
    for (name, cause) in [
        ("gone.png", "No such file"),
        ("cut.png", "cut off"),
        ("cut.jpg", "cut off"),
        ("cut.webp", "cut off"),
        ("old.ico", "ICO pictures are not supported"),
        ("phone.heic", "HEIC pictures are not supported"),
        ("empty.png", "empty"),
        ("bomb.png", "250 megapixels"),
    ] {
        let message = home.refuse(&format!("config check --set sky.image={name}"));
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn the_shipped_examples_are_faultless() {
    for example in ["standing", "words", "shapes", "logo", "photo", "lobby"] {
        let path = format!("{}/assets/examples/{example}.toml", env!("CARGO_MANIFEST_DIR"));
        assert!(Home::new().snowhill("config check --config").arg(path).status().unwrap().success());
    }
}
