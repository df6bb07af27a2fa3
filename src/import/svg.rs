//! SVG pictures. They load nothing from outside themselves, but for the system's fonts.

use std::sync::Mutex;

use glam::Vec2;
use image::RgbaImage;
use resvg::usvg::{self, FontResolver, Group, ImageHrefResolver, Node, Tree};
use tiny_skia::{Pixmap, Transform};

use super::fonts;
use super::raster::MOST_PIXELS;
use crate::config::excerpt;
use crate::files;

const LARGEST_FILE_MIB: usize = 16;
const MOST_ELEMENTS: usize = 20_000;
/// Each takes a pass over the whole picture.
const MOST_LAYERS: usize = 200;
const DEEPEST_NESTING: u32 = 64;
/// It has been named by this many bytes in, past any declaration and comments.
const PREAMBLE: usize = 16_384;

#[derive(Debug)]
pub struct Svg(pub Tree);

impl Svg {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.0.size().width(), self.0.size().height())
    }

    /// Premultiplied, with so many along its longer side.
    pub fn pixels(&self, longest: u32) -> RgbaImage {
        let size = (self.size() / self.size().max_element() * longest as f32).round().max(Vec2::ONE);
        let (scale, [width, height]) = (size / self.size(), size.as_uvec2().to_array());
        let drawn = Pixmap::new(width, height).and_then(|mut pixmap| {
            resvg::render(&self.0, Transform::from_scale(scale.x, scale.y), &mut pixmap.as_mut());
            RgbaImage::from_raw(width, height, pixmap.take())
        });
        drawn.unwrap_or_else(|| RgbaImage::new(1, 1))
    }
}

pub fn is_svg(bytes: &[u8]) -> bool {
    let start = files::decode(&bytes[..bytes.len().min(PREAMBLE)]);
    start.trim_start_matches('\u{feff}').trim_start().starts_with('<') && start.contains("<svg")
}

pub fn read(bytes: &[u8], notices: &mut Vec<String>) -> Result<Svg, String> {
    if bytes.len() > LARGEST_FILE_MIB << 20 {
        return Err(format!("the SVG is larger than the limit of {LARGEST_FILE_MIB} MiB"));
    }
    let (text, noticed) = (files::decode(bytes), Mutex::new(Vec::new()));
    let notice = |notice: String| noticed.lock().into_iter().for_each(|mut noticed| noticed.push(notice.clone()));
    let refuse_link = |link: &str, _: &usvg::Options| {
        notice(format!("the picture that it links to, {}, is not loaded: embed it", excerpt(link)));
        None
    };
    let usual = FontResolver::default_font_selector();
    let choose_font = |font: &usvg::Font, known: &mut _| {
        usual(font, known).or_else(|| {
            let names: Vec<_> = font.families().iter().map(ToString::to_string).collect();
            notice(format!("no font here is called {}, so the built-in one stands in", excerpt(&names.join(" or "))));
            Some(fonts::BUILT_IN.face)
        })
    };
    let options = usvg::Options {
        image_href_resolver: ImageHrefResolver { resolve_string: Box::new(refuse_link), ..Default::default() },
        font_resolver: FontResolver { select_font: Box::new(choose_font), ..Default::default() },
        fontdb: if text.contains("text") { fonts::SYSTEM.clone() } else { Default::default() },
        font_family: "sans-serif".into(),
        max_depth: DEEPEST_NESTING,
        ..Default::default()
    };
    let tree =
        Tree::from_str(text.trim_start_matches('\u{feff}').trim_start(), &options).map_err(|error| match error {
            usvg::Error::ParsingFailed(usvg::roxmltree::Error::NodesLimitReached) => too_complex(),
            usvg::Error::ParsingFailed(cause) => format!("the SVG cannot be read: {cause}"),
            other => other.to_string(),
        })?;
    drop(options);
    notices.extend(noticed.into_inner().unwrap_or_default());
    notices.dedup();

    let mut load = Load::default();
    load.add(tree.root());
    match load {
        Load { elements: 0, .. } if notices.is_empty() => Err("the SVG shows nothing".into()),
        Load { elements: ..=MOST_ELEMENTS, layers: ..=MOST_LAYERS, pixels } if pixels <= MOST_PIXELS as f32 => {
            Ok(Svg(tree))
        }
        _ => Err(too_complex()),
    }
}

fn too_complex() -> String {
    format!(
        "the SVG is too complex; the limits are {MOST_ELEMENTS} elements, {MOST_LAYERS} filters and masks, \
         {DEEPEST_NESTING} levels and {} megapixels of embedded pictures",
        MOST_PIXELS / 1_000_000
    )
}

/// How much work a drawing is.
#[derive(Default)]
struct Load {
    elements: usize,
    layers: usize,
    pixels: f32,
}

impl Load {
    fn add(&mut self, group: &Group) {
        for node in group.children() {
            self.elements += 1;
            if self.elements > MOST_ELEMENTS {
                return;
            }
            match node {
                Node::Group(group) => {
                    let filters: usize = group.filters().iter().map(|filter| filter.primitives().len()).sum();
                    self.layers += filters + usize::from(group.mask().is_some());
                    self.add(group);
                }
                Node::Image(image) => self.pixels += image.size().width() * image.size().height(),
                Node::Path(_) | Node::Text(_) => {}
            }
            node.subroots(|root| self.add(root));
        }
    }
}
