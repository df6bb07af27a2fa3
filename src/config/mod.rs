//! Settings: declared once in `sections/`, layered by `load`, and used everywhere else as typed structs.

mod assignment;
#[cfg_attr(not(feature = "studio"), allow(dead_code))]
pub mod document;
mod fault;
mod keep;
#[cfg(any(web, test))]
pub mod link;
pub mod load;
mod location;
pub mod presets;
pub mod print;
pub mod read;
pub mod sections;
pub mod setting;
pub mod syntax;
#[cfg(test)]
mod tests;
pub mod value;
mod watch;

use std::path::PathBuf;

pub use assignment::with_whole_paths;
pub use fault::{Fault, Origin, Severity, excerpt};
pub use load::{Sources, Values};
pub use location::ConfigFile;
pub use syntax::has_curly_quotes;
pub use watch::{Stamps, Watched, stamps_of};

use sections::{Cover, Display, General, Overlay, Pellets, Phase, Scene, SceneryItem, Sky, Snow, Terrain, Wind};
use setting::{Declared, Table};
use value::Value;

/// Every setting, with every layer applied.
#[derive(Clone, Debug)]
pub struct Config {
    pub general: General,
    pub scene: Scene,
    pub snow: Snow,
    pub wind: Wind,
    pub terrain: Terrain,
    pub cover: Cover,
    pub pellets: Pellets,
    pub sky: Sky,
    pub display: Display,
    pub overlay: Overlay,
    pub weather: Vec<Phase>,
    pub scenery: Vec<SceneryItem>,
    /// The same by key, for printing and editing.
    pub values: Values,
    /// Those of them that come from the file and the flags.
    chosen: Values,
}

impl Config {
    fn new(values: Values, chosen: Values) -> Self {
        Self {
            general: values.section(),
            scene: values.section(),
            snow: values.section(),
            wind: values.section(),
            terrain: values.section(),
            cover: values.section(),
            pellets: values.section(),
            sky: values.section(),
            display: values.section(),
            overlay: values.section(),
            weather: values.list(),
            scenery: values.list(),
            values,
            chosen,
        }
    }

    /// Whether the user has given `scene.cabin_color` a value of their own, whatever the preset does.
    pub fn has_own_timber(&self) -> bool {
        let chosen = self.chosen.get(Scene::SECTION, "cabin_color");
        chosen.is_some() && chosen != Scene::SECTION.defaults().get("cabin_color")
    }

    /// The files that its settings name.
    pub fn files(&self) -> Vec<PathBuf> {
        let tables = self.values.tables.values().chain(self.values.lists.values().flatten());
        let path_in = |value: &Value| if let Value::File(file) = value { Some(file.path.clone()) } else { None };
        tables.flat_map(Table::values).filter_map(path_in).collect()
    }
}

/// It does not matter which layer a value came from.
impl PartialEq for Config {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
