//! Finds fonts: the built-in one, the system's by name, and the user's files.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use parley::fontique::{Blob, Collection, FontInfo, FontInfoOverride, Script};
use parley::{FontContext, FontFamilyName, FontStyle, FontWeight, FontWidth, GenericFamily};

use crate::files;

pub const BUILT_IN: &[u8] = include_bytes!("../../../assets/fonts/Vollkorn-Bold.ttf");
const BUILT_IN_FAMILY: &str = "snowhill built-in";
const LARGEST_FILE_MIB: u64 = 64;

const WEIGHTS: [(&str, f32); 11] = [
    ("thin", 100.0),
    ("extralight", 200.0),
    ("light", 300.0),
    ("regular", 400.0),
    ("book", 400.0),
    ("medium", 500.0),
    ("semibold", 600.0),
    ("bold", 700.0),
    ("extrabold", 800.0),
    ("black", 900.0),
    ("heavy", 900.0),
];

static FONTS: LazyLock<Mutex<FontContext>> = LazyLock::new(|| {
    let mut fonts = FontContext::new();
    register(&mut fonts.collection, Blob::new(Arc::new(BUILT_IN)), BUILT_IN_FAMILY);
    // fontique tries one family for a script, and then those for Han. With all the others there, no letter is missed.
    let han = Script::from_bytes(*b"Hani");
    let mut last_resorts: Vec<_> = fonts.collection.fallback_families(han).collect();
    for generic in [GenericFamily::SansSerif, GenericFamily::Emoji] {
        last_resorts.extend(fonts.collection.generic_families(generic));
    }
    fonts.collection.set_fallbacks(han, last_resorts.into_iter());
    Mutex::new(fonts)
});

pub fn fonts() -> MutexGuard<'static, FontContext> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A family, and which of its faces is wanted.
#[derive(Clone)]
pub struct Typeface {
    pub family: FontFamilyName<'static>,
    pub weight: FontWeight,
    pub width: FontWidth,
    pub style: FontStyle,
}

impl Typeface {
    pub fn built_in() -> Self {
        Self { weight: FontWeight::BOLD, ..Self::regular(FontFamilyName::Named(BUILT_IN_FAMILY.into())) }
    }

    fn regular(family: FontFamilyName<'static>) -> Self {
        Self { family, weight: FontWeight::NORMAL, width: FontWidth::NORMAL, style: FontStyle::Normal }
    }

    /// A family in any letter case, perhaps followed by words such as "Condensed", "Bold" and "Italic".
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let mut words: Vec<&str> = name.split_whitespace().collect();
        let (mut face, mut family) = (Self::built_in(), installed(&name));
        face.weight = FontWeight::NORMAL;
        while words.len() > 1 && words.last().is_some_and(|word| face.take_on(word)) {
            words.pop();
            family = family.or_else(|| installed(&words.join(" ")));
        }
        let family = family.or_else(|| installed(&stand_in_for(&words.join(" "))?))?;
        Some(Self { family, ..face })
    }

    /// False if the word names no face.
    fn take_on(&mut self, word: &str) -> bool {
        let weight = WEIGHTS.iter().find(|(name, _)| *name == word.replace('-', ""));
        match (word, weight) {
            (_, Some(&(_, weight))) => self.weight = FontWeight::new(weight),
            ("italic" | "oblique", _) => self.style = FontStyle::Italic,
            ("condensed" | "narrow", _) => self.width = FontWidth::CONDENSED,
            ("expanded", _) => self.width = FontWidth::EXPANDED,
            _ => return false,
        }
        true
    }

    pub fn load(path: &Path) -> Result<Self, String> {
        static LOADED: AtomicU32 = AtomicU32::new(0);
        let bytes = files::read(path, LARGEST_FILE_MIB).map_err(|error| error.to_string())?;
        // Under its own name, an installed font or an earlier version of the file might be taken for it.
        let family = format!("snowhill file {}", LOADED.fetch_add(1, Ordering::Relaxed));
        let face = register(&mut fonts().collection, bytes.into(), &family)
            .ok_or("the file is damaged, or is not a TrueType or OpenType font")?;
        let family = FontFamilyName::Named(family.into());
        Ok(Self { family, weight: face.weight(), width: face.width(), style: face.style() })
    }
}

/// Gives its first face, if that has any letters.
fn register(collection: &mut Collection, font: Blob<u8>, family: &str) -> Option<FontInfo> {
    let renamed = FontInfoOverride { family_name: Some(family), ..FontInfoOverride::default() };
    let (_, faces) = collection.register_fonts(font.clone(), Some(renamed)).into_iter().next()?;
    faces.into_iter().next().filter(|face| face.charmap_index().charmap(font.as_ref()).is_some())
}

fn installed(name: &str) -> Option<FontFamilyName<'static>> {
    let generic = match name {
        "sans" => Some(GenericFamily::SansSerif),
        "mono" => Some(GenericFamily::Monospace),
        _ => GenericFamily::parse(name),
    };
    let named = || fonts().collection.family_id(name).map(|_| FontFamilyName::Named(name.to_owned().into()));
    generic.map(FontFamilyName::Generic).or_else(named)
}

/// The family that fontconfig puts in place of one that it knows of, such as Liberation Sans for Arial.
#[cfg(target_os = "linux")]
fn stand_in_for(name: &str) -> Option<String> {
    let config = fontconfig::Fontconfig::new()?;
    let best_for = |name: &str| {
        let mut pattern = fontconfig::Pattern::new(&config).ok()?;
        pattern.add_string(fontconfig::FC_FAMILY, &std::ffi::CString::new(name).ok()?).ok()?;
        Some(pattern.font_match().ok()?.get_string(fontconfig::FC_FAMILY).ok()?.to_owned())
    };
    // It has an answer for every name.
    best_for(name).filter(|family| Some(family) != best_for(BUILT_IN_FAMILY).as_ref())
}

#[cfg(not(target_os = "linux"))]
fn stand_in_for(_: &str) -> Option<String> {
    None
}
