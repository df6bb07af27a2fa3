//! Draws an SVG. It loads nothing from outside itself, but for the system's fonts.

use std::sync::Arc;

use anyhow::{Context, anyhow, ensure};
use glam::Vec2;
use image::RgbaImage;
use resvg::usvg::fontdb::{Database, Family, Query, Source};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, Tree, filter};
use tiny_skia::{Pixmap, Transform};

use super::{GZIP, css};
use crate::config::excerpt;
use crate::files;
use crate::import::words::BUILT_IN;

/// The system's own choice may be a font that it does not have.
const USUAL_SANS: [&str; 5] = ["DejaVu Sans", "Noto Sans", "Liberation Sans", "Segoe UI", "Helvetica Neue"];
/// How many pixels all of a drawing's outline filters may look at.
const MORPHOLOGY_BUDGET: f32 = 1e8;

pub struct Drawing {
    /// In its own units.
    pub size: Vec2,
    pub pixels: RgbaImage,
}

impl Drawing {
    pub fn new(file: Vec<u8>, longest: u32) -> anyhow::Result<Self> {
        let file = if file.starts_with(&GZIP) { usvg::decompress_svgz(&file)? } else { file };
        let tree = parse(&css::in_plain_values(&files::decode(&file)))?;
        let own = Vec2::new(tree.size().width(), tree.size().height());
        let shape = own / own.max_element();
        let size = (shape * (longest as f32).min(affordable_side(&tree, own))).round().max(Vec2::ONE);
        let (scale, [width, height]) = (size / own, size.as_uvec2().to_array());
        let mut pixmap = Pixmap::new(width, height).context("the SVG has no size")?;
        resvg::render(&tree, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
        Ok(Self { size: own, pixels: RgbaImage::from_raw(width, height, pixmap.take()).unwrap_or_default() })
    }
}

fn parse(text: &str) -> anyhow::Result<Tree> {
    let has_link = std::sync::OnceLock::new();
    let refuse_link = |link: &str, _: &usvg::Options| {
        log::warn!("the picture that it links to, {}, is not loaded: embed it", excerpt(link));
        has_link.get_or_init(|| ());
        None
    };
    let mut fonts = if text.contains("text") { system_fonts() } else { Database::new() };
    let built_in = fonts.load_font_source(Source::Binary(Arc::new(BUILT_IN))).first().copied();
    let usual = FontResolver::default_font_selector();
    let choose_font = |font: &usvg::Font, known: &mut _| {
        usual(font, known).or_else(|| {
            let names: Vec<_> = font.families().iter().map(ToString::to_string).collect();
            log::warn!("no font here is called {}, so the built-in one stands in", excerpt(&names.join(" or ")));
            built_in
        })
    };
    let options = usvg::Options {
        image_href_resolver: ImageHrefResolver { resolve_string: Box::new(refuse_link), ..Default::default() },
        font_resolver: FontResolver { select_font: Box::new(choose_font), ..Default::default() },
        fontdb: Arc::new(fonts),
        font_family: "sans-serif".into(),
        ..Default::default()
    };
    let tree =
        Tree::from_str(text.trim_start_matches('\u{feff}').trim_start(), &options).map_err(|error| match error {
            usvg::Error::ParsingFailed(cause) => anyhow!("the SVG cannot be read: {cause}"),
            other => other.into(),
        })?;
    ensure!(tree.root().has_children() || has_link.get().is_some(), "the SVG shows nothing");
    Ok(tree)
}

fn system_fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let has = |family| fonts.query(&Query { families: &[family], ..Query::default() }).is_some();
    if let Some(name) = USUAL_SANS.into_iter().find(|name| !has(Family::SansSerif) && has(Family::Name(name))) {
        fonts.set_sans_serif_family(name);
    }
    fonts
}

/// resvg's `feMorphology` looks at a whole box for each pixel, so its cost grows with the fourth power of the side.
fn affordable_side(tree: &Tree, size: Vec2) -> f32 {
    let share_of_box = |primitive: &filter::Primitive| match primitive.kind() {
        filter::Kind::Morphology(grow) => {
            4.0 * grow.radius_x().get() * grow.radius_y().get() / size.max_element().powi(2)
        }
        _ => 0.0,
    };
    let boxes: f32 = tree.filters().iter().flat_map(|filter| filter.primitives()).map(share_of_box).sum();
    (MORPHOLOGY_BUDGET / (boxes + f32::EPSILON.powi(2))).powf(0.25)
}
