//! Finds fonts: the built-in one, the system's by name, and the user's files.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use resvg::usvg::fontdb::{Database, Family, ID, Query, Source, Style, Weight};
use skrifa::MetadataProvider;

use crate::files;

const LARGEST_FILE_MIB: u64 = 64;
/// The system's own choice may be a font that it does not have.
const USUAL_SANS: [&str; 5] = ["DejaVu Sans", "Noto Sans", "Liberation Sans", "Segoe UI", "Helvetica Neue"];

/// One face, in a set of fonts that has the built-in one too.
#[derive(Clone)]
pub struct Typeface {
    pub fonts: Arc<Database>,
    pub face: ID,
}

pub static BUILT_IN: LazyLock<Typeface> = LazyLock::new(|| {
    let mut fonts = Database::new();
    let faces = fonts.load_font_source(Source::Binary(Arc::new(epaint_default_fonts::UBUNTU_LIGHT)));
    Typeface { face: faces.first().copied().unwrap_or_else(ID::dummy), fonts: Arc::new(fonts) }
});

/// Listing them takes a while, and most words need none.
pub static SYSTEM: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN.fonts);
    fonts.load_system_fonts();
    let has = |family| fonts.query(&Query { families: &[family], ..Query::default() }).is_some();
    if let Some(name) = USUAL_SANS.into_iter().find(|name| !has(Family::SansSerif) && has(Family::Name(name))) {
        fonts.set_sans_serif_family(name);
    }
    Arc::new(fonts)
});

impl Typeface {
    /// A family in any letter case, perhaps followed by "Bold", "Italic" or both.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let upright = name.strip_suffix(" italic");
        let regular = upright.unwrap_or(&name).strip_suffix(" bold");
        let wanted = regular.or(upright).unwrap_or(&name);
        let mut known = SYSTEM.faces().flat_map(|face| &face.families).map(|(family, _)| family);
        let family = match wanted {
            "serif" => Family::Serif,
            "sans-serif" | "sans" => Family::SansSerif,
            "monospace" => Family::Monospace,
            _ => Family::Name(known.find(|family| family.to_lowercase() == wanted)?),
        };
        let weight = if regular.is_some() { Weight::BOLD } else { Weight::NORMAL };
        let style = if upright.is_some() { Style::Italic } else { Style::Normal };
        let face = SYSTEM.query(&Query { families: &[family], weight, style, ..Query::default() })?;
        Some(Self { fonts: SYSTEM.clone(), face })
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        let bytes = files::read(path, LARGEST_FILE_MIB).map_err(|error| error.to_string())?;
        let mut fonts = Database::clone(&SYSTEM);
        let face = fonts.load_font_source(Source::Binary(Arc::new(bytes))).first().copied();
        let typeface = face.map(|face| Self { fonts: Arc::new(fonts), face });
        let has_letters = |typeface: &Self| {
            let look = |font: skrifa::FontRef| font.charmap().mappings().next().is_some();
            typeface.with_font(typeface.face, look)
        };
        typeface.filter(has_letters).ok_or_else(|| "the file is damaged, or is not a TrueType or OpenType font".into())
    }

    /// With the system's fonts at hand, if some of these letters need them.
    pub fn ready_for(self, text: &str) -> Self {
        let is_enough =
            self.fonts.len() > 1 || text.chars().all(|letter| letter.is_control() || self.has(self.face, letter));
        if is_enough { self } else { Self { fonts: SYSTEM.clone(), ..self } }
    }

    /// Its own face if that has the letter, and else the one most like it that has.
    pub fn face_for(&self, letter: char) -> Option<ID> {
        if self.has(self.face, letter) {
            return Some(self.face);
        }
        // The built-in one is drawn bold.
        let weight =
            self.fonts.face(self.face).filter(|own| own.id != BUILT_IN.face).map_or(Weight::BOLD, |own| own.weight);
        let mut others: Vec<_> = self.fonts.faces().collect();
        others.sort_by_key(|face| {
            let is_sans = face.post_script_name.contains("Sans");
            (
                face.style != Style::Normal,
                face.monospaced,
                !is_sans,
                face.weight.0.abs_diff(weight.0),
                &face.post_script_name,
            )
        });
        others.into_iter().map(|face| face.id).find(|&face| self.has(face, letter))
    }

    pub fn has(&self, face: ID, letter: char) -> bool {
        self.with_font(face, |font| font.charmap().map(letter).is_some())
    }

    fn with_font(&self, face: ID, ask: impl FnOnce(skrifa::FontRef) -> bool) -> bool {
        self.fonts.with_face_data(face, |data, index| skrifa::FontRef::from_index(data, index).is_ok_and(ask))
            == Some(true)
    }
}
