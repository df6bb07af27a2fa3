//! In a page the browser finds the fonts, and shapes and draws each line. This stands in for `fonts` and `shaping`.

use std::path::Path;

use glam::{Vec2, Vec3};
use image::RgbaImage;
use wasm_bindgen::JsCast;
use web_sys::{OffscreenCanvas, OffscreenCanvasRenderingContext2d as Context};

use super::line::{Cluster, EM, Line, Setting, WIDER_SPACES};

/// As CSS has them. The worker has loaded the first family under this name.
const BUILT_IN: (&str, &str) = ("bold", "snowhill, sans-serif");

#[derive(Clone)]
pub struct Typeface {
    weight: &'static str,
    families: String,
}

impl Typeface {
    pub fn built_in() -> Self {
        Self { weight: BUILT_IN.0, families: BUILT_IN.1.into() }
    }

    /// A browser does not say which fonts it has.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric() && letter != '-', " ");
        let (family, weight) = name.strip_suffix(" bold").map_or((&*name, "normal"), |family| (family, "bold"));
        Some(Self { weight, families: format!("{family}, {}", BUILT_IN.1) })
    }

    pub fn load(_: &Path) -> Result<Self, String> {
        Err("a page cannot load a file".into())
    }
}

#[derive(Default)]
pub struct Ink {
    text: String,
    font: String,
    language: String,
}

impl Ink {
    fn take_up(&self, context: &Context) {
        context.set_font(&self.font);
        // Not every browser has these two, and they do no harm there.
        for (property, value) in [("wordSpacing", &format!("{}px", WIDER_SPACES * EM)), ("lang", &self.language)] {
            js_sys::Reflect::set(context, &property.into(), &value.into()).ok();
        }
    }
}

fn canvas(width: u16, height: u16) -> Option<Context> {
    OffscreenCanvas::new(width.into(), height.into()).ok()?.get_context("2d").ok()??.dyn_into().ok()
}

pub fn shape(text: &str, typeface: &Typeface, language: &str, setting: Setting) -> Line<Ink> {
    let font = format!("{} {EM}px {}", typeface.weight, typeface.families);
    // Between these a line takes its direction from its first letter.
    let ink = Ink { text: format!("\u{2068}{text}\u{2069}"), font, language: language.into() };
    let Some(context) = canvas(1, 1).inspect(|context| ink.take_up(context)) else { return Line::default() };
    let Ok(metrics) = context.measure_text(&ink.text) else { return Line::default() };
    let mut line = Line { ink, width: metrics.width() as f32, ..Line::default() };
    line.reach_to(-Vec2::new(metrics.actual_bounding_box_left() as f32, metrics.actual_bounding_box_ascent() as f32));
    line.reach_to(Vec2::new(metrics.actual_bounding_box_right() as f32, metrics.actual_bounding_box_descent() as f32));
    let width_to = |end: usize| context.measure_text(&text[..end]).map_or(0.0, |metrics| metrics.width() as f32);
    let cluster =
        |(start, letter): (usize, char)| Cluster { letter, span: width_to(start)..width_to(start + letter.len_utf8()) };
    line.clusters.extend(text.char_indices().filter(|_| setting != Setting::Prose).map(cluster));
    line
}

/// As in `shaping`.
pub fn draw(lines: &[(Line<Ink>, Vec2)], [width, height]: [u16; 2], scale: Vec2, color: Vec3) -> RgbaImage {
    let drawn = || {
        let (context, [red, green, blue]) = (canvas(width, height)?, (color * 255.0).to_array());
        context.scale(scale.x.into(), scale.y.into()).ok()?;
        context.set_fill_style_str(&format!("rgb({red} {green} {blue})"));
        for (line, start) in lines {
            line.ink.take_up(&context);
            context.fill_text(&line.ink.text, start.x.into(), start.y.into()).ok()?;
        }
        let pixels = context.get_image_data(0.0, 0.0, width.into(), height.into()).ok()?.data().0;
        RgbaImage::from_raw(width.into(), height.into(), pixels)
    };
    let mut pixels = drawn().unwrap_or_else(|| RgbaImage::new(1, 1));
    crate::import::pixels::premultiply(&mut pixels);
    pixels
}
