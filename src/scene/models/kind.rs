//! All that the rest of the program needs to know about a kind of thing.

use super::parts::festive;
use super::sculpture::Sculpture;
use crate::random::Stream;

/// Lengths are in the model's own units. Trees and weeds are mostly one unit high, and all else is in metres.
pub struct Kind {
    /// No two kinds have the same. It also seeds their shapes.
    pub name: &'static str,
    pub material: Material,
    /// About half its width, and about its height.
    pub radius: f32,
    pub height: f32,
    /// The share of light from behind that shines through it.
    pub translucency: f32,
    pub stance: Stance,
    pub footprint: Option<Footprint>,
    pub motion: Motion,
    pub crown: Crown,
    pub habit: Habit,
    /// Whether its billboard turns to the sun to cast a shadow, as that of anything round may.
    pub is_round: bool,
    /// Whether flakes gather on it if it stands on the nearest hill.
    pub catches_snow: bool,
    /// Whether it may have lamps, windows or chimneys to be found.
    pub has_fittings: bool,
    /// Hangs festive lights on its wires.
    pub decorate: fn(&mut Sculpture, &mut Stream),
    /// How much sharper than a small screen its sprite is, for ropes and rails that are finer than a pixel.
    pub fineness: f32,
    /// How much more skylight its snow gets once the lamps are lit. Lamplight would turn that snow brown.
    pub fill_light: f32,
    /// A unit gets at least this many pixels of its sprite.
    pub fewest_pixels: f32,
}

/// What a paint's accent and wood stand for, and which setting takes the thing away.
#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Material {
    /// Needles and bark. It goes with `scene.firs`.
    Plant,
    /// Lamplight and timber. It goes with `scene.cabin`.
    Built,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    Grounded,
    /// On a plot, which may still shift while others are levelled.
    OnPlot,
    /// It hangs, floats or stands on piles.
    Free,
}

/// How the snow banks up round its foot, and how much sky light it loses there.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub radius: f32,
    pub lift: f32,
    pub shade: f32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Motion {
    Still,
    /// In the wind, if it is near.
    Sways,
    /// On the waves.
    Floats,
}

/// A tree's outline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Crown {
    Pointed,
    Broad,
}

/// What it does between autumn and winter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub enum Habit {
    /// It is dusted, and then heaped with snow.
    Plain,
    /// The same, but in the distance whole stands of it are gold.
    Larch,
    /// It drops its leaves, and its twigs whiten early.
    Leafy,
    /// The snow buries these last five.
    Turf,
    TallGrass,
    Heath,
    Bracken,
    Stone,
}

impl Kind {
    /// Whether winter hides all of it.
    pub fn is_sward(&self) -> bool {
        self.habit >= Habit::Turf
    }
    /// To start from.
    pub(super) const BUILT: Self = Self {
        name: "",
        material: Material::Built,
        radius: 5.0,
        height: 2.0,
        translucency: 0.0,
        stance: Stance::Grounded,
        footprint: None,
        motion: Motion::Still,
        crown: Crown::Broad,
        habit: Habit::Plain,
        is_round: true,
        catches_snow: false,
        has_fittings: true,
        decorate: festive::hang_bulbs,
        fineness: 1.0,
        fill_light: 0.0,
        fewest_pixels: 0.0,
    };

    pub(super) const PLANT: Self =
        Self { material: Material::Plant, radius: 1.0, height: 1.0, has_fittings: false, ..Self::BUILT };
}

impl Footprint {
    pub(super) const fn of(radius: f32, lift: f32, shade: f32) -> Option<Self> {
        Some(Self { radius, lift, shade })
    }
}
