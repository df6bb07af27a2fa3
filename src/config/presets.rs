//! The presets, embedded from `assets/presets/`.

macro_rules! presets {
    ($($name:literal),+) => {
        pub const NAMES: &[&str] = &[$($name),+];

        /// A preset's TOML. Without a name there is nothing to lay over the defaults.
        pub fn text(name: &str) -> &'static str {
            match name {
                $($name => include_str!(concat!("../../assets/presets/", $name, ".toml")),)+
                _ => "",
            }
        }
    };
}

presets!("night", "dusk", "dawn", "day", "snowfall", "blizzard", "hail", "minimal", "classic");
