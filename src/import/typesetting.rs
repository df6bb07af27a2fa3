//! Sets lines of text as a drawing. usvg shapes them, in whichever fonts have their letters.

use std::fmt::Write;

use glam::Vec2;
use resvg::usvg::fontdb::ID;
use resvg::usvg::{self, FontResolver, Node, Text, Tree};
use unicode_script::{Script, UnicodeScript};

use super::fonts::{BUILT_IN, Typeface};
use super::svg::Svg;
use crate::config::value::Color;

/// The size of the type, in the drawing's units, as is every length here.
const EM: f32 = 100.0;
pub const LINE: f32 = 130.0;
/// From the top of a line, and the room to each side for the edge and for letters that lean out.
pub const BASELINE: f32 = 98.0;
const SIDE_ROOM: f32 = 14.0;
/// The built-in font is light, and this makes it bold enough to carry snow.
const EMBOLDENING: f32 = 7.0;
/// Light on a dark sky, and dark-edged on a light one. Neither is taken for snow.
const GOLD: &str = "#ffcf6e";
const EDGE: &str = "#2a1c2c";
const EDGE_WIDTH: f32 = 4.0;
/// Between these a line takes its direction from its first letter.
const ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];
/// usvg shapes each run of one direction by the rules of its first script. This unseen isolate ends such a run.
const SCRIPT_BREAK: [char; 3] = ['\u{2066}', '\u{200e}', '\u{2069}'];

pub struct Style {
    typeface: Typeface,
    color: Option<Color>,
    /// Of each digit. All get the room of the widest, so that none moves when another changes.
    digit_widths: [f32; 10],
}

/// One glyph's place: its bottom left and top right corner, in the unit square of the drawing with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Glyph {
    pub id: u32,
    pub corners: [Vec2; 2],
}

impl Style {
    pub fn new(typeface: Typeface, color: Option<Color>, evens_digits: bool) -> Self {
        let mut style = Self { typeface, color, digit_widths: [0.0; 10] };
        if evens_digits {
            style.digit_widths = std::array::from_fn(|digit| style.width_of(&digit.to_string()));
        }
        style
    }

    /// Those that no font has.
    pub fn missing_letters(&self, text: &str) -> Vec<char> {
        let is_missing = |&letter: &char| !is_unseen(letter) && self.typeface.face_for(letter).is_none();
        text.chars().collect::<std::collections::BTreeSet<_>>().into_iter().filter(is_missing).collect()
    }

    pub fn size_of(&self, text: &str) -> Vec2 {
        let widest = text.lines().map(|line| self.even_width_of(line)).fold(0.0, f32::max);
        Vec2::new(widest + 2.0 * SIDE_ROOM, LINE * text.lines().count().max(1) as f32)
    }

    /// In the middle of a drawing of this size, or of a larger one of the same shape if it does not fit.
    pub fn set(&self, text: &str, room: Vec2) -> Option<(Svg, Vec<Glyph>)> {
        let own = self.size_of(text);
        let size = room * (own / room).max_element().max(1.0);
        let start_of = |(index, line): (usize, &str)| {
            Vec2::new(size.x - self.even_width_of(line), size.y - own.y) / 2.0
                + Vec2::Y * (LINE * index as f32 + BASELINE)
        };
        let starts: Vec<Vec2> = text.lines().enumerate().map(start_of).collect();
        let edge = self.color.is_none().then(|| (EDGE.to_owned(), EDGE_WIDTH));
        let coats = edge.into_iter().chain([(self.color.map_or(GOLD.into(), Color::hex), 0.0)]);
        let mut faces = Vec::new();
        let mut elements = String::new();
        for (color, outline) in coats {
            for (line, start) in text.lines().zip(&starts) {
                elements += &self.element(line, *start, &color, outline, &mut faces);
            }
        }
        let tree = self.parse(size, &elements, &faces)?;
        let glyphs = texts_in(&tree).flat_map(|line| glyphs_of(line, size)).collect();
        Some((Svg(tree), glyphs))
    }

    fn even_width_of(&self, line: &str) -> f32 {
        // Measuring the same digits each time keeps rounding from moving the line.
        let widest = (0..10).find(|&digit| self.slack_of(char::from(b'0' + digit)) == 0.0).unwrap_or_default();
        let is_evened = |letter: char| letter.is_ascii_digit() && self.digit_widths != [0.0; 10];
        self.width_of(&line.replace(is_evened, &widest.to_string()))
    }

    fn width_of(&self, line: &str) -> f32 {
        let mut faces = Vec::new();
        let element = self.element(line, Vec2::new(0.0, BASELINE), GOLD, 0.0, &mut faces);
        let tree = self.parse(Vec2::splat(LINE), &element, &faces);
        tree.and_then(|tree| Some(texts_in(&tree).next()?.bounding_box().right())).unwrap_or_default()
    }

    /// The room to spare on each side of a digit.
    fn slack_of(&self, letter: char) -> f32 {
        let widest = self.digit_widths.into_iter().fold(0.0, f32::max);
        letter.to_digit(10).map_or(0.0, |digit| (widest - self.digit_widths[digit as usize]) / 2.0)
    }

    /// Each face that it uses is added to `faces`, and named by its place there.
    fn element(&self, line: &str, start: Vec2, color: &str, outline: f32, faces: &mut Vec<ID>) -> String {
        let (mut spans, mut shifts) = (String::new(), String::new());
        let (mut face, mut slack_before) = (None, 0.0);
        for letter in letters_of(line) {
            let stays =
                |&face: &ID| is_unseen(letter) || (!letter.is_alphanumeric() && self.typeface.has(face, letter));
            let next = face.filter(stays).or_else(|| self.typeface.face_for(letter).filter(|_| !is_unseen(letter)));
            let next = next.unwrap_or(self.typeface.face);
            if face.replace(next) != Some(next) {
                let width = outline + if next == BUILT_IN.face { EMBOLDENING } else { 0.0 };
                let name = faces.len();
                faces.push(next);
                write!(spans, r#"</tspan><tspan font-family="f{name}" stroke-width="{width}">"#).ok();
            }
            // As a number, no letter can be taken for markup.
            write!(spans, "&#{};", u32::from(letter)).ok();
            let slack = self.slack_of(letter);
            write!(shifts, "{} ", slack + std::mem::replace(&mut slack_before, slack)).ok();
        }
        let kerning = if self.digit_widths == [0.0; 10] { "auto" } else { "none" };
        let look = format!(r#"fill="{color}" stroke="{color}" stroke-linejoin="round" style="font-kerning:{kerning}""#);
        let (x, y) = (start.x, start.y);
        format!(
            r#"<text x="{x}" y="{y}" dx="{shifts}" font-size="{EM}" xml:space="preserve" {look}><tspan>{spans}</tspan></text>"#
        )
    }

    fn parse(&self, size: Vec2, elements: &str, faces: &[ID]) -> Option<Tree> {
        let choose = |font: &usvg::Font, _: &mut _| {
            let name = font.families().first()?.to_string();
            faces.get(name.trim_matches(['"', 'f']).parse::<usize>().ok()?).copied()
        };
        let font_resolver = FontResolver { select_font: Box::new(choose), select_fallback: Box::new(|_, _, _| None) };
        let options = usvg::Options { fontdb: self.typeface.fonts.clone(), font_resolver, ..Default::default() };
        let (width, height) = (size.x, size.y);
        let svg =
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{elements}</svg>"#);
        Tree::from_str(&svg, &options).ok()
    }
}

/// A line as usvg has to be given it.
fn letters_of(line: &str) -> Vec<char> {
    let (mut letters, mut script) = (vec![ISOLATE[0]], None);
    for letter in line.chars() {
        let is_shared = [Script::Common, Script::Inherited, Script::Unknown].contains(&letter.script());
        if !is_shared && script.replace(letter.script()).is_some_and(|before| before != letter.script()) {
            letters.extend(SCRIPT_BREAK);
        }
        let is_allowed_in_xml = !letter.is_control() && !matches!(letter, '\u{fffe}' | '\u{ffff}');
        letters.push(if is_allowed_in_xml { letter } else { ' ' });
    }
    letters.push(ISOLATE[1]);
    letters
}

/// Joiners, marks of direction and selectors of a variant.
fn is_unseen(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}')
}

fn texts_in(tree: &Tree) -> impl Iterator<Item = &Text> {
    tree.root().children().iter().filter_map(|node| if let Node::Text(text) = node { Some(&**text) } else { None })
}

fn glyphs_of(line: &Text, size: Vec2) -> Vec<Glyph> {
    let mut set: Vec<_> = line.layouted().iter().flat_map(|span| &span.positioned_glyphs).collect();
    set.sort_by(|a, b| a.transform().tx.total_cmp(&b.transform().tx));
    let ends = set.iter().skip(1).map(|next| next.transform().tx).chain([line.bounding_box().right()]);
    let glyph = |(glyph, right): (&&usvg::layout::PositionedGlyph, f32)| {
        let (left, top) = (glyph.transform().tx, glyph.transform().ty - BASELINE);
        let corners = [Vec2::new(left, top + LINE), Vec2::new(right, top)];
        Glyph { id: glyph.id.0, corners: corners.map(|corner| Vec2::new(corner.x, size.y - corner.y) / size) }
    };
    set.iter().zip(ends).map(glyph).collect()
}
