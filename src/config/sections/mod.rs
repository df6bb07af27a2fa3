//! Every setting, a file for each section.

mod cover;
mod display;
mod general;
mod overlay;
mod pellets;
mod places;
mod scene;
mod scenery;
mod sky;
mod snow;
mod terrain;
mod weather;
mod wind;

pub use cover::Cover;
pub use display::{Display, OnBattery, QualityLevel};
pub use general::General;
pub use overlay::Overlay;
pub use pellets::Pellets;
pub(crate) use places::with_places;
pub use places::{PLACE_CHOICES, Place};
pub use scene::{Festive, Scene, Season};
pub use scenery::SceneryItem;
pub use sky::{Fit, Lighting, Sky};
pub use snow::Snow;
pub use terrain::Terrain;
pub use weather::Phase;
pub use wind::Wind;

use super::setting::{Declared, Section, Table};

/// The plain sections, in the order of the file.
pub const SECTIONS: &[&Section] = &[
    General::SECTION,
    Snow::SECTION,
    Wind::SECTION,
    Scene::SECTION,
    Sky::SECTION,
    Terrain::SECTION,
    Cover::SECTION,
    Pellets::SECTION,
    Display::SECTION,
    Overlay::SECTION,
];

/// The sections that repeat, as `[[name]]`.
pub const LISTS: &[&Section] = &[Phase::SECTION, SceneryItem::SECTION];

/// Checks the rules that hold between the keys of a list's entry.
pub fn check_entry(section: &Section, entry: &Table, is_last: bool) -> Result<(), &'static str> {
    if section.name == Phase::SECTION.name {
        Phase::from_table(entry).check(is_last)
    } else {
        SceneryItem::from_table(entry).check()
    }
}

/// The real key, or else section, most like an unknown one. The right key in the wrong section is a close match.
pub(super) fn nearest_key(unknown: &str, is_key: bool) -> String {
    let sections = SECTIONS.iter().chain(LISTS);
    let known: Vec<String> = if is_key {
        sections.flat_map(|section| section.settings.iter().map(|setting| section.path_of(setting.key()))).collect()
    } else {
        sections.map(|section| section.name.to_owned()).collect()
    };
    let last_part = |path: &str| path.rsplit('.').next().unwrap_or_default().to_owned();
    let likeness = |path: &String| {
        strsim::normalized_damerau_levenshtein(unknown, path)
            + strsim::normalized_damerau_levenshtein(&last_part(unknown), &last_part(path))
    };
    known.into_iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default()
}
