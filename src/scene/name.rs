//! What brings a landscape back: its seed and its place.

use std::fmt;

use super::{has_country, heavens};
use crate::config::Config;
use crate::config::sections::Place;
use crate::random::Seed;

/// The places among which a seed alone chooses. A seed keeps its place for good, so none can be added here.
const OWN_PLACES: [Place; 5] = [Place::Meadow, Place::Lake, Place::Valley, Place::Wood, Place::Lane];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LandscapeName {
    pub seed: Seed,
    pub place: Place,
}

impl LandscapeName {
    /// What this seed shows by itself.
    pub fn of(seed: Seed) -> Self {
        Self { place: OWN_PLACES[seed.stream("place", 0).below(OWN_PLACES.len())], seed }
    }

    /// A seed that someone has given. It has its own place, unless the settings name one.
    pub fn given(seed: Seed, config: &Config) -> Self {
        let own = Self::of(seed);
        Self { place: config.scene.place.unwrap_or(own.place), ..own }
    }

    /// A seed that the program has made up. It may have any place but `last`, unless the settings name one.
    pub fn made_up(seed: Seed, config: &Config, last: Option<Place>) -> Self {
        if config.scene.place.is_some() || !has_country(config) {
            return Self::given(seed, config);
        }
        let others: Vec<Place> = Place::ALL.into_iter().filter(|&place| Some(place) != last).collect();
        Self { place: others[seed.stream("any place", 0).below(others.len())], seed }
    }

    /// The one that the settings name, or else a new one.
    pub fn first(config: &Config, last: Option<Place>) -> Self {
        match &config.general.seed {
            Some(seed) => Self::given(seed.clone(), config),
            None => Self::made_up(Seed::random(), config, last),
        }
    }

    pub fn following(&self, config: &Config) -> Self {
        Self::made_up(heavens::following(&self.seed), config, Some(self.place))
    }

    /// The landscape of one of several monitors. The first shows this one.
    pub fn for_monitor(&self, monitor: usize, config: &Config) -> Self {
        match monitor {
            0 => self.clone(),
            _ if config.general.seed.is_some() => Self::given(self.seed.for_monitor(monitor), config),
            _ => Self::made_up(self.seed.for_monitor(monitor), config, Some(self.place)),
        }
    }

    /// What its seed shows once the settings have changed. It stays as it is unless `scene.place` is among the changes.
    pub fn under(&self, before: &Config, after: &Config) -> Self {
        let is_free = after.scene.place.is_none() && after.general.seed.as_ref() != Some(&self.seed);
        let is_leaving = after
            .general
            .seed
            .as_ref()
            .is_some_and(|seed| *seed != self.seed && Some(seed) != before.general.seed.as_ref());
        if before.scene.place == after.scene.place || is_free || is_leaving {
            self.clone()
        } else {
            Self::given(self.seed.clone(), after)
        }
    }

    /// Its place, if the seed alone would not bring that back.
    pub fn other_place(&self) -> Option<Place> {
        Some(self.place).filter(|&place| place != Self::of(self.seed.clone()).place)
    }
}

/// As it would be typed after `--seed`.
impl fmt::Display for LandscapeName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.seed)?;
        self.other_place().map_or(Ok(()), |place| write!(formatter, " --place {}", place.name()))
    }
}
