//! Words, logos and slideshows, from the config to a picture.

use image::{Rgb, RgbImage};

use crate::files::{as_sky, convert};
use crate::live::{crop, start};
use crate::support::{Home, XServer, differing_pixels, wait_until};

const BARE: &str = "preset = 'minimal'\nsnow.count = 0\n";

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">{body}</svg>"#)
}

fn with_item(home: &Home, keys: &str, size: &str) -> RgbImage {
    home.write("c.toml", format!("{BARE}[[scenery]]\nposition = [0.5, 0.5]\n{keys}"));
    home.render(&format!("--config c.toml --size {size}"))
}

#[test]
fn an_svg_is_sharp_at_any_size_and_loads_nothing_from_outside() {
    let home = Home::new();
    convert(&home, "-size 8x8 xc:lime", "outside.png");
    let link = format!(r#"<image href="{}" width="4" height="2"/>"#, home.path("outside.png").display());
    home.write("logo.svg", svg(&format!(r#"<rect width="2" height="2" fill="red"/>{link}"#)));
    let picture = with_item(&home, "image = 'logo.svg'\nheight = 2", "600x1500");
    assert_eq!([298, 301].map(|x| picture[(x, 750)].0), [[255, 0, 0], [0; 3]]);
    assert_eq!([8, 56].map(|x| as_sky(&home, "logo.svg")[(x, 9)].0), [[255, 0, 0], [0; 3]]);
    assert!(home.notices("config check --config c.toml").contains("is not loaded: embed it"));
}

#[test]
fn a_logo_on_white_is_cut_out_with_no_fringe_and_can_be_tinted_or_given_a_glow() {
    let home = Home::new();
    convert(
        &home,
        "-size 100x100 xc:navy ( -size 30x30 xc:white ) -gravity center -composite -bordercolor white -border 40 -rotate 10",
        "logo.jpg",
    );
    let with =
        |keys: &str| with_item(&home, &format!("image = 'logo.jpg'\nheight = 1\ncut_out = true\n{keys}"), "200x200");
    let (plain, tinted, glowing) = (with(""), with("tint = 'yellow'"), with("glow = 1"));
    assert!(plain.pixels().all(|pixel| pixel[0] < 60) && plain[(100, 70)][2] > 100 && plain[(100, 100)].0 == [0; 3]);
    assert_eq!(tinted[(100, 70)].0, [255, 255, 0]);
    assert!(glowing[(100, 44)][0] > 100 && glowing[(100, 70)] == plain[(100, 70)] && glowing[(2, 2)][0] < 10);
}

#[test]
fn words_stay_text_and_run_from_right_to_left_where_their_script_does() {
    let home = Home::new();
    let set = |text: &str| with_item(&home, &format!("text = \"{text}\"\ncolor = 'white'\nheight = 0.3"), "480x120");
    let inked = |picture: &RgbImage| -> Vec<(u32, u32)> {
        picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128).map(|(x, y, _)| (x, y)).collect()
    };
    assert!(inked(&set("<b>&amp;</b>")).len() > 3 * inked(&set("&")).len());
    // The full stop ends the sentence, and so is the leftmost ink, and lies on the baseline.
    let leftmost = inked(&set("שלום.")).into_iter().min().unwrap();
    assert!(leftmost.1 > 63, "{leftmost:?}");
    let two_lines = set("I\\nI");
    assert!([44, 62].iter().all(|&top| !inked(&crop(&two_lines, [230, top, 20, 12])).is_empty()));
    assert!(
        differing_pixels(
            &set("I"),
            &with_item(&home, "text = 'I'\ncolor = 'white'\nheight = 0.3\nfont = 'dejavu serif bold'", "480x120")
        ) > 30
    );
}

#[test]
fn what_may_not_be_as_meant_is_noticed_and_is_no_fault() {
    let home = Home::new();
    home.write("c.toml", "[[scenery]]\ntext = \"a\\U0010FFFD\"\nfont = 'No Such Sans'\ncolor = 'transparent'");
    let notices = home.notices("config check --config c.toml");
    for notice in [
        "c.toml:2: scenery.text: no font here has",
        "U+10FFFD",
        "c.toml:3: scenery.font",
        "No Such Sans",
        "c.toml:4",
        "alpha",
    ] {
        assert!(notices.contains(notice), "{notices}");
    }
}

#[test]
fn a_bad_svg_font_pattern_or_date_is_named_and_costs_a_saver_only_its_item() {
    let (home, x) = (Home::new(), XServer::new(320, 180));
    home.write("bad.svg", svg("\n<g>"));
    home.write("bad.ttf", "no font");
    let items = ["image = 'bad.svg'", "font = 'bad.ttf'\ntext = 'a'", "clock = '%K'", "countdown = '2027-02-30 00:00'"];
    let good = "text = 'OK'\ncolor = 'red'\nheight = 0.5";
    home.write("c.toml", items.iter().chain([&good]).map(|keys| format!("[[scenery]]\n{keys}\n")).collect::<String>());
    let faults = home.refuse("config check --config c.toml");
    for fault in [
        "c.toml:2: scenery.image",
        "at 2:",
        "c.toml:4: scenery.font",
        "not a TrueType",
        "c.toml:7: scenery.clock",
        "%K",
        "c.toml:9: scenery.countdown",
        "day",
    ] {
        assert!(faults.contains(fault), "{fault}: {faults}");
    }
    let _saver = start(&home, &x, "--config c.toml");
    wait_until("the good item", || x.screenshot().pixels().filter(|pixel| pixel.0 == [255, 0, 0]).count() > 500);
}

#[test]
fn a_folder_is_a_slideshow_with_a_mask_for_each_photo_and_without_what_cannot_be_read() {
    let home = Home::new();
    home.write("photos/b.jpg", "no picture");
    for (name, color) in [("a.png", [200, 0, 0]), ("c.png", [0, 0, 200])] {
        RgbImage::from_pixel(16, 9, Rgb(color)).save(home.path("photos").join(name)).unwrap();
    }
    convert(&home, "-size 16x4 xc:black xc:magenta -append", "photos/c.mask.png");
    home.write(
        "c.toml",
        format!("{BARE}seed = 1\nscene = {{ renew = 2, crossfade = 0 }}\nsky = {{ image = 'photos', dim = 0.5 }}"),
    );
    assert!(
        home.notices("render --config c.toml --size 16x9 --out f.png --at 1 --frames 3 --fps 0.5")
            .contains("b.jpg is skipped")
    );
    let shown =
        [1, 2, 3].map(|number| image::open(home.path(&format!("f-000{number}.png"))).unwrap().into_rgb8()[(8, 4)].0);
    assert!(shown.contains(&[100, 0, 0]) && shown.contains(&[0, 0, 100]) && shown[0] == shown[2], "{shown:?}");

    for (at, color) in [(1, shown[0]), (3, shown[1])] {
        let flakes = home
            .json(&format!("inspect --config c.toml --at {at} --flakes --set snow.count=500 --set snow.depth=false"));
        let is_on_mask = |flake: &&serde_json::Value| flake["state"] == "fallen" && flake["y"].as_f64() > Some(0.4);
        assert_eq!(flakes["flakes"].as_array().unwrap().iter().any(|flake| is_on_mask(&flake)), color[2] > 0);
    }
}

#[test]
fn no_svg_can_end_the_program_and_each_gives_a_picture_or_a_fault_that_names_it() {
    let home = Home::new();
    home.write("c.toml", "[[scenery]]\nimage = 'logo.svg'");
    let tiles = r##"<pattern id="p" width="100" height="100"><circle r="1"/></pattern><rect width="4" height="2" fill="url(#p)"/>"##;
    let far =
        r##"<filter id="f"><feOffset dx="3e9" dy="-3e9"/></filter><rect width="4" height="2" filter="url(#f)"/>"##;
    let noise = r##"<filter id="f"><feTurbulence numOctaves="200"/></filter>"##.to_owned()
        + &r##"<rect width="4" height="2" filter="url(#f)"/>"##.repeat(5000);
    for (body, cause) in [(tiles, "more memory than the limit"), (far, "cannot be drawn"), (&noise, "longer to draw")] {
        home.write("logo.svg", svg(body));
        let fault = home.refuse("config check --config c.toml");
        assert!(fault.contains("logo.svg") && fault.contains(cause), "{fault}");
    }
}

#[test]
fn an_svg_may_be_compressed_and_use_variables_and_wide_colours() {
    let home = Home::new();
    let middle = |file: &str| with_item(&home, &format!("image = '{file}'\nheight = 2"), "64x64")[(32, 32)].0;
    for (fill, color) in
        [("var(--brand)", [255, 122, 0]), ("var(--other, lime)", [0, 255, 0]), ("color(display-p3 1 0 0)", [255, 0, 0])]
    {
        home.write(
            "logo.svg",
            svg(&format!(
                r#"<style>:root {{ --brand: #ff7a00 }}</style><rect width="4" height="2" style="fill:{fill}"/>"#
            )),
        );
        assert_eq!(middle("logo.svg"), color, "{fill}");
    }
    assert!(
        std::process::Command::new("gzip").args(["-S", "z"]).arg(home.path("logo.svg")).status().unwrap().success()
    );
    assert_eq!(middle("logo.svgz"), [255, 0, 0]);
    home.write("logo.svg", svg(r#"<rect width="4" height="2" fill="var(--unset)"/>"#));
    home.write("c.toml", "[[scenery]]\nimage = 'logo.svg'");
    assert!(home.notices("config check --config c.toml").contains("var(--unset)"));
}
