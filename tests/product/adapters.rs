//! Cards that work, cards that fail, and a second driver.

use image::imageops;

use crate::live::{PLAIN, wait_for_snow_at};
use crate::support::{Home, XServer, differing_pixels, wait_until};

const SWIFTSHADER: &str = "/usr/lib/chromium/vk_swiftshader_icd.json";

#[test]
fn a_settled_frame_on_a_card_is_one_submit_that_nothing_waits_for() {
    let (home, x) = (Home::with_a_card(), XServer::new(320, 180));
    let mut command = home.snowhill("--seed 2 --set display.adaptive=false");
    command.env("DISPLAY", &x.display).env("CARD_LOG", home.path("frames")).env("RUST_LOG", "snowhill=debug");
    let _saver = home.start(&mut command);
    wait_until("the painting", || home.read("stderr").contains("the landscape is painted"));
    // wgpu adds a submit of its own to each, which holds one barrier.
    wait_until("a hundred frames of one submit", || home.read("frames").ends_with(&"2 0\n".repeat(100)));
    // Before the first, its surface is configured.
    let frames = home.read("frames");
    assert!(frames.lines().skip(1).all(|frame| frame.ends_with(" 0")), "painting waits: {frames}");
}

#[test]
fn auto_is_low_in_software_medium_on_an_integrated_card_and_high_on_another() {
    let picture = |home: &Home, kind: &str, quality: &str| {
        let arguments = format!("render --out - --format png --seed 2 --size 96x54 --set display.quality={quality}");
        let output = home.snowhill(&format!("{arguments} --set snow.count=0")).env("CARD_KIND", kind).output().unwrap();
        image::load_from_memory(&output.stdout).unwrap().into_rgb8()
    };
    let (software, card) = (Home::new(), Home::with_a_card());
    assert!(picture(&software, "", "auto") == picture(&software, "", "low"));
    let [medium, high] = ["medium", "high"].map(|quality| picture(&card, "", quality));
    assert!(picture(&card, "integrated", "auto") == medium && picture(&card, "", "auto") == high && medium != high);
}

#[test]
fn an_adapter_that_fails_after_it_has_opened_is_followed_by_the_next() {
    let (home, x) = (Home::with_a_card(), XServer::new(480, 270));
    for (failure, mode) in [("shaders", ""), ("swapchain", ""), ("swapchain", "--windowed --size 480x270")] {
        let mut command = home.snowhill(&format!("{PLAIN} {mode}"));
        let _program = home.start(command.env("DISPLAY", &x.display).env("CARD_FAILS", failure));
        wait_until("the warning", || home.read("stderr").contains("giving up on Pretend card"));
        wait_for_snow_at(&x, [0, 0, 480, 270]);
    }
    if cfg!(feature = "studio") {
        let mut command = home.snowhill(&format!("studio {PLAIN} --stats"));
        let _studio = home.start(command.env("DISPLAY", &x.display).env("CARD_FAILS", "shaders"));
        wait_until("the studio", || ["giving up on", "fps="].iter().all(|words| home.read("stderr").contains(words)));
    }
}

#[test]
fn a_card_that_cannot_paint_the_land_is_used_only_if_nothing_else_can() {
    let home = Home::with_a_card();
    let render = |failure: &str, apis: &str| {
        let mut command = home.snowhill("render --out - --format png --seed 2 --size 96x54 --set snow.count=0");
        let output = command.env("CARD_FAILS", failure).env("WGPU_BACKEND", apis).output().unwrap();
        let picture = image::load_from_memory(&output.stdout).ok().map(image::DynamicImage::into_rgb8);
        (picture, String::from_utf8(output.stderr).unwrap())
    };
    let whole = render("", "gl").0.unwrap();
    for failure in ["shaders", "land"] {
        let (picture, messages) = render(failure, "vulkan,gl");
        assert!(picture.unwrap() == whole && messages.contains("giving up on Pretend card"), "{messages}");
        assert!(!messages.contains("panic"), "{messages}");
    }
    let (hill, messages) = render("land", "vulkan");
    assert!(differing_pixels(&hill.unwrap(), &whole) > 500 && messages.contains("cannot paint the land"));
    let (nothing, messages) = render("shaders", "vulkan");
    assert!(nothing.is_none() && messages.contains("no usable graphics adapter") && !messages.contains("panic"));
}

/// It shares no code with Mesa, and puts no cap on a shader's loops.
#[test]
fn swiftshader_paints_the_reference_pictures() {
    assert!(std::fs::exists(SWIFTSHADER).unwrap(), "chromium-common is needed; scripts/test installs it");
    let home = Home::new();
    for (name, settings) in include_str!("../references/scenes.txt").lines().map(|scene| scene.split_once(' ').unwrap())
    {
        let path = format!("{}/tests/references/{name}.png", env!("CARGO_MANIFEST_DIR"));
        let settings = format!("--set {}", settings.replace(' ', " --set "));
        let mut command = home.snowhill(&format!("render --out picture.png --size 640x360 {settings}"));
        let mut render = home.start(command.env("VK_ICD_FILENAMES", SWIFTSHADER).env("WGPU_BACKEND", "vulkan"));
        assert!(render.wait_for_exit().success(), "{}", home.read("stderr"));
        let picture = imageops::thumbnail(&image::open(home.path("picture.png")).unwrap().into_rgb8(), 320, 180);
        let differing = differing_pixels(&picture, &image::open(&path).unwrap().into_rgb8());
        assert!(differing < 320 * 180 / 100, "{differing} pixels differ from {path}");
    }
}
