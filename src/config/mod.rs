//! Settings: declared once in `sections/`, layered by `load`, and used everywhere else as typed structs.

mod assignment;
#[cfg_attr(not(feature = "studio"), allow(dead_code))]
pub mod document;
mod fault;
mod keep;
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

pub use assignment::with_whole_paths;
pub use fault::{Fault, Place, Severity, excerpt};
pub use load::{Sources, Values};
pub use location::ConfigFile;
pub use syntax::has_curly_quotes;
pub use watch::Watcher;

use sections::{Cover, Display, General, Pellets, Phase, Scene, SceneryItem, Sky, Snow, Terrain, Wind};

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
            weather: values.list(),
            scenery: values.list(),
            values,
            chosen,
        }
    }
}

/// It does not matter which layer a value came from.
impl PartialEq for Config {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}
