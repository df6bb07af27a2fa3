//! The kinds of place, by name.

use crate::config::value::{FromValue, Value};

/// Hands the list of places to another macro: each with its name, which is also its module in `scene/places`.
/// A place's position seeds its landscapes, so a new one goes last.
macro_rules! with_places {
    ($then:ident) => {
        $then! {
            Meadow meadow,
            Lake lake,
            Valley valley,
            Wood wood,
            Lane lane,
            Harbour harbour,
            Town town,
            Temple temple,
        }
    };
}
pub(crate) use with_places;

macro_rules! declare_places {
    ($($place:ident $name:ident,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Place {
            $($place,)+
        }

        pub const PLACE_CHOICES: &[&str] = &["any", $(stringify!($name),)+];

        impl Place {
            pub const ALL: [Self; PLACE_CHOICES.len() - 1] = [$(Self::$place,)+];
        }
    };
}
with_places!(declare_places);

impl Place {
    pub fn name(self) -> &'static str {
        PLACE_CHOICES[1 + self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|place| place.name() == name)
    }
}

impl FromValue for Place {
    fn from_value(value: &Value) -> Option<Self> {
        Self::named(&String::from_value(value)?)
    }
}
