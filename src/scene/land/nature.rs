//! What a place is like, whatever stands in it. A painting has only the passes that its nature needs.

use glam::Vec3;

#[derive(Clone, Copy)]
pub struct Nature {
    /// What lies at height 0.
    pub water: Water,
    pub range: Range,
    /// The metres above the water up to which its shores are bare rock.
    pub tide: f32,
    /// Whether steep ground is bare rock too.
    pub has_crags: bool,
    /// Whether the ground behind the nearest hill is cobbled, and people have trampled its snow.
    pub is_trodden: bool,
    /// Whether far hills are dark between their trees.
    pub has_underwood: bool,
    /// Whether moss grows in place of grass.
    pub is_mossy: bool,
    pub mist: MistLie,
    /// Scales the glow of the air round a lamp, as many would add up to a yellow fog.
    pub lamp_halo: Vec3,
    pub birds: Birds,
    pub has_fox: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Water {
    Ice,
    Sea,
    /// Open and nearly still.
    Pond,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Range {
    Alps,
    /// Peaks that rise straight out of the water.
    SeaCliffs,
    /// One cone, under the first summit.
    Volcano,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Birds {
    Crows,
    Gulls,
}

/// How mist lies in a place, whatever the light.
#[derive(Clone, Copy)]
pub struct MistLie {
    /// The share of light that it stops in a metre.
    pub mist_density: f32,
    pub mist_starts: f32,
    /// Its depth in metres, and how much that grows with each metre away.
    pub mist_depth: f32,
    pub mist_rise: f32,
    /// The density of a thinner mist that reaches higher, and parts each hill from the next.
    pub veil: f32,
    /// How brightly it shines round a low sun.
    pub shafts: f32,
    /// How far one must see in thick weather for the place to read.
    pub least_visibility: f32,
}

impl Nature {
    /// Inland country, for other places to vary.
    pub const fn country(mist: MistLie) -> Self {
        Self {
            water: Water::Ice,
            range: Range::Alps,
            tide: 0.0,
            has_crags: false,
            is_trodden: false,
            has_underwood: false,
            is_mossy: false,
            mist,
            lamp_halo: Vec3::ONE,
            birds: Birds::Crows,
            has_fox: true,
        }
    }
}

impl Water {
    /// How far its waves bend a reflection, against the sea's.
    pub fn ripple(self) -> f32 {
        match self {
            Self::Ice => 0.0,
            Self::Sea => 1.0,
            Self::Pond => 0.36,
        }
    }

    pub fn is_open(self) -> bool {
        self != Self::Ice
    }
}
