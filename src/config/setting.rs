//! How a setting is declared: key, kind, range, unit, default and help, all in one place.

use std::collections::BTreeMap;

use super::value::Value;

/// The values of one TOML table, by key.
pub type Table = BTreeMap<&'static str, Value>;

/// The numbers that a setting allows.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
}

pub const fn within(min: f64, max: f64, unit: &'static str) -> Limits {
    Limits { min, max, unit }
}

pub const SHARE: Limits = within(0.0, 1.0, "");

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Switch,
    Number(Limits),
    Count(Limits),
    /// `[lowest, highest]`, or one number for both.
    Range(Limits),
    /// `[x, y]`.
    Pair(Limits),
    /// Limits in seconds.
    Duration(Limits),
    TimeOfDay,
    Color,
    Colors,
    Choice(&'static [&'static str]),
    Seed,
    Text,
    /// For the screen, kept as they are.
    Words,
    /// For strftime.
    TimePattern,
    /// Local, with no zone.
    DateAndTime,
    /// A family's name, or a path.
    Font,
    Names,
    Path,
    /// Another kind, or a word that stands for no value, such as "never".
    Or(&'static Kind, &'static str),
}

pub const MOST_COLORS: usize = 8;
pub const MOST_LETTERS: usize = 1000;

impl Kind {
    /// What is allowed, in words.
    pub fn allowed(&self) -> String {
        let span = |limits: &Limits| format!("{} to {} {}", limits.min, limits.max, limits.unit).trim_end().to_owned();
        let time = |seconds| Value::Duration(std::time::Duration::from_secs_f64(seconds)).to_toml();
        match self {
            Self::Switch => "true or false".into(),
            Self::Number(limits) => format!("a number from {}", span(limits)),
            Self::Count(limits) => format!("a whole number from {}", span(limits)),
            Self::Range(limits) => format!("[lowest, highest] or one number, from {}", span(limits)),
            Self::Pair(limits) => format!("[x, y], each from {}", span(limits)),
            Self::Duration(limits) => format!("a duration from {} to {}", time(limits.min), time(limits.max)),
            Self::TimeOfDay => "a time of day from \"00:00\" to \"23:59\"".into(),
            Self::Color => "a CSS colour".into(),
            Self::Colors => format!("a list of 1 to {MOST_COLORS} CSS colours"),
            Self::Choice(choices) => format!("one of {}", choices.join(", ")),
            Self::Seed => "a 64-bit number or a word".into(),
            Self::Text => "a name in quotes".into(),
            Self::Words => format!("text in quotes, of up to {MOST_LETTERS} characters"),
            Self::TimePattern => "a strftime pattern such as \"%H:%M\"".into(),
            Self::DateAndTime => "a local date and time such as \"2027-01-01 00:00\"".into(),
            Self::Font => "a font's name, or the path of a .ttf, .otf or .ttc file".into(),
            Self::Names => "a list of names or numbers".into(),
            Self::Path => "a path, relative to the config file or starting with ~".into(),
            Self::Or(kind, word) => format!("{}, or \"{word}\"", kind.allowed()),
        }
    }
}

#[derive(Debug)]
pub struct Setting {
    name: &'static str,
    pub kind: Kind,
    /// In TOML; empty for a key of a list entry that may be left out.
    pub default: &'static str,
    pub help: &'static str,
}

impl Setting {
    pub const fn new(name: &'static str, kind: Kind, default: &'static str, help: &'static str) -> Self {
        Self { name, kind, default, help: help.trim_ascii() }
    }

    pub fn key(&self) -> &'static str {
        self.name.trim_start_matches("r#")
    }

    pub fn default_value(&self) -> Option<Value> {
        self.kind.read(&self.default.parse().ok()?, &Default::default()).ok()
    }
}

/// A TOML table and its settings. The top level has an empty name.
#[derive(Debug)]
pub struct Section {
    pub name: &'static str,
    pub help: &'static str,
    pub settings: &'static [Setting],
}

impl Section {
    pub fn setting(&self, key: &str) -> Option<&'static Setting> {
        self.settings.iter().find(|setting| setting.key() == key)
    }

    pub fn defaults(&self) -> Table {
        self.settings.iter().filter_map(|setting| Some((setting.key(), setting.default_value()?))).collect()
    }

    /// A key as `--set` takes it.
    pub fn path_of(&self, key: &str) -> String {
        if self.name.is_empty() { key.to_owned() } else { format!("{}.{key}", self.name) }
    }
}

/// A struct that `section!` declared.
pub trait Declared {
    const SECTION: &'static Section;

    fn from_table(table: &Table) -> Self;
}

/// Declares a section's struct and its settings together: `key: Type = "default in TOML", Kind;`.
macro_rules! section {
    ($(#[doc = $about:literal])+ $name:ident in $table:literal {
        $($(#[doc = $help:literal])+ $key:ident: $type:ty = $default:literal, $kind:expr;)+
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, PartialEq)]
        pub struct $name {
            $($(#[doc = $help])+ pub $key: $type,)+
        }

        impl $crate::config::setting::Declared for $name {
            const SECTION: &'static $crate::config::setting::Section = &$crate::config::setting::Section {
                name: $table,
                help: concat!($($about),+).trim_ascii(),
                settings: &[$(
                    $crate::config::setting::Setting::new(stringify!($key), $kind, $default, concat!($($help),+))
                ),+],
            };

            fn from_table(table: &$crate::config::setting::Table) -> Self {
                Self {$(
                    $key: table
                        .get(stringify!($key).trim_start_matches("r#"))
                        .and_then($crate::config::value::FromValue::from_value)
                        .unwrap_or_default(),
                )+}
            }
        }

        #[test]
        fn each_type_holds_what_its_kind_allows() {
            $(assert!($crate::config::tests::suits::<$type>(const { $kind }), "{}", stringify!($key));)+
        }
    };
}
pub(super) use section;
