//! Shapes and draws single lines of text. parley chooses the fonts and the glyphs, and vello fills them.

use std::ops::Range;

use glam::{Vec2, Vec3};
use icu_properties::CodePointSetData;
use icu_properties::props::{EmojiModifier, EmojiModifierBase, EmojiPresentation};
use image::RgbaImage;
use parley::fontique::{Language, Synthesis};
use parley::{FontData, FontFamily, FontFamilyName, FontFeatures, GenericFamily, Layout, LayoutContext, StyleProperty};
use skrifa::MetadataProvider;
use skrifa::instance::{NormalizedCoord, Size};
use vello_cpu::color::OpaqueColor;
use vello_cpu::color::Srgb;
use vello_cpu::kurbo::{Affine, Stroke};
use vello_cpu::{Pixmap, RenderContext, Resources};

use super::fonts::{Typeface, fonts};
use super::line::{Cluster, EM, Line, SMALL_PRINT, Setting, WIDER_SPACES};

/// The width of the outline that stands in for a bold face, against the size of the type.
const EMBOLDENING: f32 = 0.035;

const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';

/// The glyphs of a line.
pub type Ink = Vec<Run>;

/// Glyphs of one font and size.
pub struct Run {
    font: FontData,
    size: f32,
    variation: Vec<i16>,
    synthesis: Synthesis,
    glyphs: Vec<vello_cpu::Glyph>,
}

pub fn shape(text: &str, typeface: &Typeface, language: &str, setting: Setting) -> Line<Ink> {
    let lay_out = |text: &str| lay_out(text, typeface, language, setting);
    let widest_digit = || ('0'..='9').map(|digit| lay_out(&digit.to_string()).full_width()).fold(0.0, f32::max);
    let digit_room = (setting != Setting::Prose).then(widest_digit);
    let (layout, mut line) = (lay_out(text), Line::<Ink>::default());
    for run in layout.lines().flat_map(|line| line.runs()) {
        let mut glyphs = Vec::new();
        for cluster in run.visual_clusters() {
            let letters = text.get(cluster.text_range()).unwrap_or_default();
            let is_digit = letters.len() == 1 && letters.starts_with(|letter: char| letter.is_ascii_digit());
            let slack = digit_room.filter(|_| is_digit).map_or(0.0, |room| (room - cluster.advance()) / 2.0);
            let left = line.width;
            line.width += slack;
            for glyph in cluster.glyphs() {
                glyphs.push(vello_cpu::Glyph { id: glyph.id, x: line.width + glyph.x, y: glyph.y });
                line.width += glyph.advance;
            }
            line.width += slack;
            line.clusters.extend(letters.chars().next().map(|letter| Cluster { letter, span: left..line.width }));
            if cluster.glyphs().any(|glyph| glyph.id == 0) {
                line.missing.extend(letters.chars().filter(|&letter| !has_letter(run.font(), letter)));
            }
        }
        let variation = run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        let run =
            Run { font: run.font().clone(), size: run.font_size(), variation, synthesis: run.synthesis(), glyphs };
        run.corners().into_iter().for_each(|corner| line.reach_to(corner));
        line.ink.push(run);
    }
    line
}

fn lay_out(text: &str, typeface: &Typeface, language: &str, setting: Setting) -> Layout<[u8; 4]> {
    let (mut fonts, mut context) = (fonts(), LayoutContext::new());
    let mut builder = context.ranged_builder(&mut fonts, text, 1.0, false);
    let features = if setting == Setting::Prose { "'lnum' on" } else { "'lnum' on, 'tnum' on, 'kern' off" };
    for property in [
        StyleProperty::FontFamily(FontFamily::Single(typeface.family.clone())),
        StyleProperty::FontSize(EM),
        StyleProperty::WordSpacing(WIDER_SPACES * EM),
        StyleProperty::FontWeight(typeface.weight),
        StyleProperty::FontWidth(typeface.width),
        StyleProperty::FontStyle(typeface.style),
        StyleProperty::FontFeatures(FontFeatures::Source(features.into())),
        StyleProperty::Locale(Language::parse(language).ok()),
    ] {
        builder.push_default(property);
    }
    // parley would take an outline from the chosen font before it asked for one in colour.
    for emoji in emoji_in(text) {
        builder
            .push(StyleProperty::FontFamily(FontFamily::Single(FontFamilyName::Generic(GenericFamily::Emoji))), emoji);
    }
    for (start, unit) in text.match_indices(char::is_alphabetic).filter(|_| setting == Setting::Countdown) {
        builder.push(StyleProperty::FontSize(SMALL_PRINT * EM), start..start + unit.len());
    }
    let mut layout = builder.build(text);
    layout.break_all_lines(None);
    layout
}

/// The first character of each emoji, which decides its font.
fn emoji_in(text: &str) -> impl Iterator<Item = Range<usize>> {
    let (pictures, skin_tones) =
        (CodePointSetData::new::<EmojiPresentation>(), CodePointSetData::new::<EmojiModifier>());
    let has_skin = CodePointSetData::new::<EmojiModifierBase>();
    let followers = text.chars().skip(1).chain([' ']);
    let emoji = text.char_indices().zip(followers).filter(move |&((_, letter), next)| {
        next == AS_EMOJI
            || (has_skin.contains(letter) && skin_tones.contains(next))
            || (pictures.contains(letter) && next != AS_TEXT)
    });
    emoji.map(|((start, letter), _)| start..start + letter.len_utf8())
}

fn has_letter(font: &FontData, letter: char) -> bool {
    skrifa::FontRef::from_index(font.data.as_ref(), font.index).is_ok_and(|font| font.charmap().map(letter).is_some())
}

impl Run {
    fn slant(&self) -> f32 {
        self.synthesis.skew().map_or(0.0, |degrees| degrees.to_radians().tan())
    }

    /// Of the box round each glyph that has an outline.
    fn corners(&self) -> Vec<Vec2> {
        let Ok(font) = skrifa::FontRef::from_index(self.font.data.as_ref(), self.font.index) else { return Vec::new() };
        let variation: Vec<_> = self.variation.iter().map(|&bits| NormalizedCoord::from_bits(bits)).collect();
        let metrics = font.glyph_metrics(Size::new(self.size), &variation[..]);
        let corners = |glyph: &vello_cpu::Glyph| {
            let bounds = metrics.bounds(glyph.id.into())?;
            let placed = |x: f32, y: f32| Vec2::new(glyph.x + x + self.slant() * y, glyph.y - y);
            Some([placed(bounds.x_min, bounds.y_min), placed(bounds.x_max, bounds.y_max)])
        };
        self.glyphs.iter().filter_map(corners).flatten().collect()
    }
}

/// Each line starts at its point. `size` is in pixels, of which a unit has `scale`. The picture is premultiplied.
pub fn draw(lines: &[(Line<Ink>, Vec2)], size: [u16; 2], scale: Vec2, color: Vec3) -> RgbaImage {
    let [width, height] = size;
    let (mut canvas, mut resources) = (RenderContext::new(width, height), Resources::new());
    canvas.set_paint(OpaqueColor::<Srgb>::new(color.to_array()).with_alpha(1.0));
    for (line, start) in lines {
        let onto_canvas = Affine::scale_non_uniform(scale.x.into(), scale.y.into());
        canvas.set_transform(onto_canvas * Affine::translate((f64::from(start.x), f64::from(start.y))));
        for run in &line.ink {
            canvas.set_stroke(Stroke::new((EMBOLDENING * run.size).into()));
            let is_pictures = skrifa::FontRef::from_index(run.font.data.as_ref(), run.font.index)
                .is_ok_and(|font| run.glyphs.iter().any(|glyph| is_picture(&font, glyph.id)));
            for is_outline in [false, true].into_iter().take(1 + usize::from(run.synthesis.embolden() && !is_pictures))
            {
                let glyphs = canvas.glyph_run(&mut resources, &run.font).font_size(run.size).hint(false);
                let glyphs =
                    glyphs.normalized_coords(&run.variation).glyph_transform(Affine::skew((-run.slant()).into(), 0.0));
                let each = run.glyphs.iter().copied();
                // A glyph that cannot be drawn is left out, and the others are there.
                if is_outline { glyphs.stroke_glyphs(each) } else { glyphs.fill_glyphs(each) }.ok();
            }
        }
    }
    let mut pixels = Pixmap::new(width, height);
    canvas.flush();
    canvas.render(&mut pixels, &mut resources);
    RgbaImage::from_raw(width.into(), height.into(), pixels.data_as_u8_slice().to_vec()).unwrap_or_default()
}

fn is_picture(font: &skrifa::FontRef, glyph: u32) -> bool {
    font.color_glyphs().get(glyph.into()).is_some() || font.outline_glyphs().get(glyph.into()).is_none()
}
