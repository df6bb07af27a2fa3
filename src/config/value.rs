//! A setting's value once it has passed validation, and its conversions to TOML and to typed fields.

use std::path::PathBuf;
use std::time::Duration;

use glam::{Vec2, Vec3};
use jiff::civil::{DateTime, Time};

use super::Origin;
use crate::random::Seed;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Switch(bool),
    Number(f64),
    /// A range or a pair.
    Numbers([f64; 2]),
    Duration(Duration),
    TimeOfDay(Time),
    DateAndTime(DateTime),
    Color(Color),
    Colors(Vec<Color>),
    Text(String),
    Quoted(Quoted),
    Names(Vec<String>),
    File(FileRef),
    /// The word that stands for no value.
    Nothing(&'static str),
}

impl Value {
    pub fn to_toml(&self) -> toml_edit::Value {
        // Whole numbers are written without a point, as people type them.
        let number = |n: f64| if n.fract() == 0.0 { toml_edit::Value::from(n as i64) } else { n.into() };
        match self {
            Self::Switch(on) => (*on).into(),
            Self::Number(value) => number(*value),
            Self::Numbers(pair) => pair.iter().copied().map(number).collect(),
            Self::Duration(duration) => humantime::format_duration(*duration).to_string().into(),
            Self::TimeOfDay(time) => time.strftime("%H:%M").to_string().into(),
            Self::DateAndTime(moment) => {
                let form = if moment.second() == 0 { "%Y-%m-%d %H:%M" } else { "%Y-%m-%d %H:%M:%S" };
                moment.strftime(form).to_string().into()
            }
            Self::Quoted(quoted) => quoted.text.as_str().into(),
            Self::Color(color) => color.hex().into(),
            Self::Colors(colors) => colors.iter().map(|color| color.hex()).collect(),
            Self::Text(text) => text.into(),
            Self::Names(names) => names.iter().collect(),
            Self::File(file) => file.path.to_string_lossy().as_ref().into(),
            Self::Nothing(word) => (*word).into(),
        }
    }
}

/// Red, green and blue in sRGB, as a screen shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub fn rgb(self) -> Vec3 {
        Vec3::from(self.0.map(f32::from)) / 255.0
    }

    pub fn hex(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub fn at(self, share: f64) -> f64 {
        self.low + (self.high - self.low) * share
    }

    pub fn ends(self) -> Vec2 {
        Vec2::new(self.low as f32, self.high as f32)
    }
}

/// A file that a setting names, with the setting's place, for the message if the file turns out bad.
#[derive(Clone, Debug, Default)]
pub struct FileRef {
    pub path: PathBuf,
    pub place: Origin,
}

impl PartialEq for FileRef {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

/// Text that can only be judged later, with the setting's place for the message.
#[derive(Clone, Debug)]
pub struct Quoted {
    pub text: String,
    pub place: Origin,
}

impl PartialEq for Quoted {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Font {
    Family(Quoted),
    File(FileRef),
}

impl FromValue for Font {
    fn from_value(value: &Value) -> Option<Self> {
        Quoted::from_value(value).map(Self::Family).or_else(|| FileRef::from_value(value).map(Self::File))
    }
}

pub trait FromValue: Sized {
    fn from_value(value: &Value) -> Option<Self>;

    /// Whether the value gets through, where an `Option` would quietly be None.
    #[cfg(test)]
    fn holds(value: &Value) -> bool {
        Self::from_value(value).is_some()
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: &Value) -> Option<Self> {
        Some(T::from_value(value))
    }

    #[cfg(test)]
    fn holds(value: &Value) -> bool {
        T::holds(value)
    }
}

macro_rules! from_value {
    ($($type:ty: $pattern:pat => $result:expr;)+) => {$(
        impl $crate::config::value::FromValue for $type {
            fn from_value(value: &$crate::config::value::Value) -> Option<Self> {
                if let $pattern = value { Some($result) } else { None }
            }
        }
    )+};
}
pub(super) use from_value;

from_value! {
    bool: Value::Switch(on) => *on;
    f32: Value::Number(number) => *number as f32;
    u32: Value::Number(number) => *number as u32;
    Range: &Value::Numbers([low, high]) => Range { low, high };
    Vec2: &Value::Numbers([x, y]) => Vec2::new(x as f32, y as f32);
    Duration: Value::Duration(duration) => *duration;
    Time: Value::TimeOfDay(time) => *time;
    DateTime: Value::DateAndTime(moment) => *moment;
    Quoted: Value::Quoted(quoted) => quoted.clone();
    Color: Value::Color(color) => *color;
    Vec<Color>: Value::Colors(colors) => colors.clone();
    String: Value::Text(text) => text.clone();
    Seed: Value::Text(text) => Seed::parse(text).ok()?;
    Vec<String>: Value::Names(names) => names.clone();
    FileRef: Value::File(file) => file.clone();
}
