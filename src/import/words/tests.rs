use jiff::tz::TimeZone;
use proptest::prelude::*;

use super::*;
use crate::testing::seeded_cases;

const WHITE: Color = Color([255; 3]);

fn words_in(text: &str, font: &str, locale: &str) -> Words {
    let typeface = if font.is_empty() { Typeface::built_in() } else { Typeface::named(font).expect(font) };
    Words::saying(Some(text.into()), None, None, typeface, Locale::named(locale).unwrap())
}

fn picture(words: &Words) -> RgbaImage {
    words.set(words.fixed().unwrap(), 0.5 * words.room.max_element(), WHITE).0.into_levels().remove(0)
}

fn ink(picture: &RgbaImage) -> u32 {
    picture.pixels().map(|pixel| u32::from(pixel[3])).sum::<u32>() / 255
}

fn is_cut_off(picture: &RgbaImage) -> bool {
    let is_on_border = |x, y| x == 0 || y == 0 || x + 1 == picture.width() || y + 1 == picture.height();
    picture.enumerate_pixels().any(|(x, y, pixel)| is_on_border(x, y) && pixel[3] > 128)
}

/// Stretched from the box round its ink to one size, and blurred a little.
fn silhouette(alpha: image::GrayImage) -> Vec<u8> {
    let inked =
        || alpha.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 128).map(|(x, y, _)| glam::UVec2::new(x, y));
    let (low, high) = (inked().reduce(glam::UVec2::min).unwrap(), inked().reduce(glam::UVec2::max).unwrap() + 1);
    let cropped = image::imageops::crop_imm(&alpha, low.x, low.y, high.x - low.x, high.y - low.y).to_image();
    image::imageops::resize(&cropped, 96, 16, image::imageops::FilterType::Triangle).into_raw()
}

#[test]
fn every_script_is_set_as_pango_sets_it() {
    let folder = tempfile::tempdir().unwrap();
    for (text, font, locale) in [
        ("أهلا وسهلا", "Noto Sans Arabic", "ar"),
        ("کرسمس مبارک", "Noto Nastaliq Urdu", "ur"),
        ("नया साल मुबारक", "Noto Sans Devanagari", "hi"),
        ("Но\u{301}вым", "Noto Sans", "ru"),
        ("שָׁלוֹם", "Noto Sans Hebrew", "he"),
        ("שלום2027", "DejaVu Sans", "he"),
        ("สวัสดีปีใหม่", "Noto Sans Thai", "th"),
        ("今年も、直行。", "Noto Sans CJK JP", "ja"),
    ] {
        let path = folder.path().join("pango.png");
        let mut pango = std::process::Command::new("pango-view");
        pango.args(["-q", "--hinting=none", "--background=black", "--foreground=white", "--margin=80", "--pixels"]);
        assert!(
            pango.args(["--font", &format!("{font} 100"), "-t", text, "-o"]).arg(&path).status().unwrap().success()
        );
        let wanted = silhouette(image::open(&path).unwrap().into_luma8());
        let own = picture(&words_in(text, font, locale));
        assert!(!is_cut_off(&own), "{text}");
        let own = silhouette(image::DynamicImage::from(own).into_luma8());
        let error = crate::testing::mean(own.iter().zip(wanted).map(|(own, wanted)| f32::from(own.abs_diff(wanted))));
        assert!(error < 18.0, "{text}: {error}");
    }
}

#[test]
fn every_kind_of_emoji_is_one_picture_in_colour() {
    for emoji in ["🎄", "❄️", "⛄", "❤️", "🎅🏾", "👩‍❤️‍👨", "🇳🇴", "1️⃣", "🏴󠁧󠁢󠁳󠁣󠁴󠁿"]
    {
        let words = words_in(emoji, "DejaVu Sans", "en");
        let colored = picture(&words).pixels().filter(|pixel| pixel[0].abs_diff(pixel[2]) > 16).count();
        assert!(colored > 20 && words.aspect() < 1.3, "{emoji}: {colored} {}", words.aspect());
    }
    assert!(picture(&words_in("❄\u{fe0e}", "", "en")).pixels().all(|pixel| pixel[0] == pixel[2]));
}

#[test]
fn chinese_characters_take_the_forms_of_the_language() {
    let [chinese, japanese] = ["zh_CN", "ja_JP"].map(|locale| picture(&words_in("直骨", "", locale)));
    assert_ne!(chinese, japanese);
    assert_eq!(picture(&words_in("直も", "", "zh_CN")), picture(&words_in("直も", "", "ja")));
}

#[test]
fn a_font_is_found_by_any_name_that_fontconfig_knows() {
    let set = |font| picture(&words_in("Winter", font, "en"));
    assert!(ink(&set("Inter Bold")) > ink(&set("inter")) * 5 / 4);
    assert!(set("DejaVu Sans Condensed").width() < set("DejaVu Sans").width());
    assert!(set("serif") != set("monospace") && set("Courier") != set("serif"));
    assert!(Typeface::named("No Such Sans Bold").is_none());
}

#[test]
fn dates_follow_the_locale() {
    let now = "2026-12-24T19:28:00[UTC]".parse().unwrap();
    for (locale, pattern, reading) in [
        ("C.UTF-8", "%A %e %B, %l %p", "Thursday 24 December, 7 PM"),
        ("de_DE.UTF-8", "%^A %e %B %%B", "DONNERSTAG 24 Dezember %B"),
        ("de", "%x", "24.12.2026"),
        ("en-US", "%x", "12/24/2026"),
        ("ja", "%x %a", "2026年12月24日 木"),
    ] {
        assert_eq!(reading::time(pattern, Locale::named(locale).unwrap(), &now), reading);
    }
}

#[test]
fn a_countdown_is_right_across_summer_time_and_in_any_year() {
    let berlin = TimeZone::posix("CET-1CEST,M3.5.0,M10.5.0/3").unwrap();
    let hours = |deadline: &str, now: &str| {
        reading::time_left(deadline.parse().unwrap(), now.parse().unwrap(), &berlin).as_hours()
    };
    assert_eq!(hours("2027-03-28T12:00", "2027-03-27T12:00+01"), 23);
    // The clocks read 02:30 twice in this night.
    assert_eq!(["+02", "+01"].map(|offset| hours("2027-10-31T04:30", &format!("2027-10-31T02:30{offset}"))), [3, 2]);
    assert_eq!(hours("9999-12-31T23:00", "9999-12-01T23:00+01"), 30 * 24);
    let reading = |locale| reading::countdown(24 * 3600 + 61, Locale::named(locale).unwrap()).replace('\u{2009}', " ");
    assert_eq!(["en_GB", "fr"].map(reading), ["1 day  00 hours  01 min  01 sec", "1 d  00 h  01 min  01 s"]);
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn any_mixture_of_scripts_marks_and_emoji_is_set_whole(pieces in prop::collection::vec(prop::sample::select(&[
        "Merry", " ", "\n", "\u{2029}", "سلام", "لا", "שלום", "क्षि", "नया", "ปี", "ᄒ", "새해", "直", "も", "Ж", "ệ", "\u{301}",
        "\u{64e}", "\u{94d}", "\u{200d}", "\u{200f}", "\u{202e}", "\u{fe0f}", "🎄", "❄", "🎅🏾", "🏾", "🇳", "1\u{20e3}", "<&>", "\t",
    ][..]), 1..12)) {
        let words = words_in(&format!("{}a", pieces.concat()), "", "en");
        let picture = picture(&words);
        prop_assert!(ink(&picture) > 100 && !is_cut_off(&picture));
        // No one font may have a mark and a letter of another script that it is put on.
 let is_mark = |letter: &char| !letter.is_alphanumeric() || *letter == '\u{64e}';
 prop_assert!(words.missing_letters.iter().all(is_mark), "{:?}", words.missing_letters);
    }
}
