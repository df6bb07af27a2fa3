//! What an item says, set in type: fixed words, the time, or the time left.

#[cfg(not(web))]
mod fonts;
#[cfg(web)]
mod in_browser;
mod line;
mod locale;
mod reading;
#[cfg(not(web))]
mod shaping;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use glam::Vec2;
use image::RgbaImage;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};

#[cfg(not(web))]
pub use self::fonts::{BUILT_IN, Typeface};
#[cfg(web)]
use self::in_browser as shaping;
#[cfg(web)]
pub use self::in_browser::Typeface;
use self::line::{Block, EM, LINE, Line, Setting};
pub use self::locale::Locale;
use self::shaping::Ink;
use super::Picture;
use super::pixels::LONGEST_KEPT_SIDE;
use crate::config::sections::SceneryItem;
use crate::config::value::Color;

const LINE_ENDS: [char; 7] = ['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];

pub struct Words {
    text: Option<String>,
    pattern: Option<String>,
    deadline: Option<DateTime>,
    typeface: Typeface,
    locale: Locale,
    /// The box that all it may say is set in, so that its size and place stay the same.
    room: Vec2,
    /// The height of its last line's baseline in that box, as a share.
    baseline: f32,
    /// Those that no font has.
    pub missing_letters: BTreeSet<char>,
    broken: OnceLock<Option<Arc<Words>>>,
}

/// One character's place: its bottom left and top right corner, in the unit square of the box with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub letter: char,
    pub corners: [Vec2; 2],
}

/// One line in a picture of its own, which is as wide as the box.
pub struct Row {
    pub pixels: RgbaImage,
    /// In pixels: how far its baseline is from its own top, and above that of the last line.
    pub baseline: f32,
    pub lift: f32,
}

/// They are shared, never copied, so comparing their addresses is enough.
impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Words {
    /// The height of a line against the size of the type.
    pub const LEADING: f32 = LINE / EM;

    pub fn new(item: &SceneryItem, typeface: Typeface, locale: Locale) -> Self {
        let [text, pattern] = [&item.text, &item.clock].map(|quoted| quoted.as_ref().map(|quoted| quoted.text.clone()));
        Self::saying(text, pattern, item.countdown, typeface, locale)
    }

    fn saying(
        text: Option<String>,
        pattern: Option<String>,
        deadline: Option<DateTime>,
        typeface: Typeface,
        locale: Locale,
    ) -> Self {
        let (missing_letters, broken) = (BTreeSet::new(), OnceLock::new());
        let mut words =
            Self { text, pattern, deadline, typeface, locale, room: Vec2::ONE, baseline: 0.0, missing_letters, broken };
        let times = words.pattern.iter().flat_map(|pattern| reading::samples(pattern, locale));
        let wait = deadline.map(|_| reading::countdown(reading::LONGEST_WAIT, locale));
        let samples: Vec<_> = times.chain(wait).chain(words.text.clone()).map(|sample| words.block(&sample)).collect();
        for block in samples {
            words.room = words.room.max(block.size);
            words.baseline = block.lines.last().map_or(0.0, |(_, start)| 1.0 - start.y / block.size.y);
            words.missing_letters.extend(block.lines.iter().flat_map(|(line, _)| &line.missing));
        }
        words
    }

    pub fn aspect(&self) -> f32 {
        self.room.x / self.room.y
    }

    pub fn lines(&self) -> f32 {
        self.room.y / LINE
    }

    pub fn baseline(&self) -> f32 {
        self.baseline
    }

    /// None if they tell the time.
    pub fn fixed(&self) -> Option<&str> {
        self.text.as_deref().filter(|_| self.pattern.is_none() && self.deadline.is_none())
    }

    /// The same with its longest line broken at the space nearest its middle. None if that cannot be done.
    pub fn broken(&self) -> Option<&Arc<Self>> {
        let broken = || {
            let mut lines: Vec<String> = self.fixed()?.split(LINE_ENDS).map(str::to_owned).collect();
            let longest = lines.iter_mut().max_by_key(|line| line.chars().count())?;
            let (space, _) = longest.match_indices(' ').min_by_key(|(space, _)| space.abs_diff(longest.len() / 2))?;
            longest.replace_range(space..=space, "\n");
            Some(Arc::new(Self::saying(Some(lines.join("\n")), None, None, self.typeface.clone(), self.locale)))
        };
        self.broken.get_or_init(broken).as_ref()
    }

    /// For a countdown. It is negative once that is over.
    pub fn time_left(&self, now: Timestamp) -> Option<SignedDuration> {
        Some(reading::time_left(self.deadline?, now, &TimeZone::system()))
    }

    pub fn at(&self, now: Timestamp) -> String {
        let left = self.time_left(now).map(|left| (left.as_secs() + i64::from(left.subsec_nanos() > 0)).max(0));
        match (left, &self.text, &self.pattern) {
            (Some(0) | None, Some(text), _) => text.clone(),
            (Some(left), ..) => reading::countdown(left, self.locale),
            (None, None, pattern) => {
                reading::time(pattern.as_deref().unwrap_or_default(), self.locale, &now.to_zoned(TimeZone::system()))
            }
        }
    }

    /// A picture of the whole box, with so many pixels along its longer side.
    pub fn set(&self, text: &str, longest: f32, color: Color) -> (Picture, Vec<Glyph>) {
        let Block { lines, size } = self.block(text).centred_in(self.room);
        let glyphs = lines.iter().flat_map(|(line, start)| {
            line.clusters.iter().map(move |cluster| {
                let corners =
                    [Vec2::new(cluster.span.start, line.reach[1].y), Vec2::new(cluster.span.end, line.reach[0].y)];
                let in_box = |corner: Vec2| Vec2::new(start.x + corner.x, size.y - start.y - corner.y) / size;
                Glyph { letter: cluster.letter, corners: corners.map(in_box) }
            })
        });
        (Picture::from_premultiplied(draw(&lines, size, longest / size.max_element(), color)), glyphs.collect())
    }

    /// Its fixed lines from the top down, in type of so many pixels.
    pub fn rows(&self, pixels_per_em: f32, color: Color) -> Vec<Row> {
        let (Block { lines, size }, scale) = (self.block(self.fixed().unwrap_or_default()), pixels_per_em / EM);
        let last = lines.last().map_or(0.0, |(_, start)| start.y);
        let row = |(line, start): (Line<Ink>, Vec2)| {
            let (baseline, height) = (-line.reach[0].y, line.reach[1].y - line.reach[0].y);
            let pixels = draw(&[(line, start.with_y(baseline))], size.with_y(height), scale, color);
            Row { pixels, baseline: baseline * scale, lift: (last - start.y) * scale }
        };
        lines.into_iter().map(row).collect()
    }

    fn block(&self, text: &str) -> Block<Ink> {
        let setting = match self.deadline {
            _ if self.text.as_deref() == Some(text) => Setting::Prose,
            Some(_) => Setting::Countdown,
            None => Setting::Clock,
        };
        let language = language_of(text, self.locale);
        let shape =
            |line: &str| shaping::shape(&line.replace(char::is_control, " "), &self.typeface, &language, setting);
        Block::new(text.replace("\r\n", "\n").split(LINE_ENDS).map(shape).collect())
    }
}

/// Japanese and Korean have their own forms of Chinese characters, and are known by their own letters.
fn language_of(text: &str, locale: Locale) -> String {
    let told_by = |letter: char| match letter {
        'ぁ'..='ヺ' => Some("ja"),
        '가'..='힣' => Some("ko"),
        _ => None,
    };
    text.chars().find_map(told_by).map_or_else(|| locale.language(), str::to_owned)
}

fn draw(lines: &[(Line<Ink>, Vec2)], size: Vec2, scale: f32, color: Color) -> RgbaImage {
    let pixels = (size * scale.min(LONGEST_KEPT_SIDE as f32 / size.max_element())).round().max(Vec2::ONE);
    shaping::draw(lines, pixels.to_array().map(|side| side as u16), pixels / size, color.rgb())
}
