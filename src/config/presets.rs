//! The presets, embedded from `assets/presets/`.

/// These two have no keys of their own. They choose one of `LIGHTS` for each landscape.
pub const ANY: &str = "any";
pub const CLOCK: &str = "clock";
pub const LIGHTS: [&str; 8] = ["night", "twilight", "dusk", "dawn", "day", "snowfall", "blizzard", "hail"];

macro_rules! presets {
    ($($name:literal),+) => {
        pub const NAMES: &[&str] = &[$($name),+, ANY, CLOCK];

        /// A preset's TOML. Without a name there is nothing to lay over the defaults.
        pub fn text(name: &str) -> &'static str {
            match name {
                $($name => include_str!(concat!("../../assets/presets/", $name, ".toml")),)+
                _ => "",
            }
        }
    };
}

presets!("night", "twilight", "dusk", "dawn", "day", "snowfall", "blizzard", "hail", "minimal", "classic");
