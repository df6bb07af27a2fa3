//! The scenery that changes with the time, and the nearest ground with it.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use jiff::Timestamp;

use super::halo::Halo;
use super::{Box2, Prop, box_around};
use crate::config::sections::Cover;
use crate::config::value::Color;
use crate::import::{Glyph, Words};
use crate::scene::ground::Ground;
use crate::scene::prop::{Finish, Stance};
use crate::scene::solids::{Solids, Top};

/// Glyphs closer than this to where they were have not moved.
const STILL: f32 = 1e-5;

/// A scene's clocks and countdowns.
pub struct Clocks {
    pub placed: Vec<PlacedWords>,
    /// All else on the nearest plane.
    pub solids: Solids,
    pub cover: Option<Cover>,
}

/// What they show at one moment.
pub struct Face {
    pub readings: Vec<String>,
    pub props: Vec<Prop>,
    pub ground: Arc<Ground>,
    /// Each glyph's letter, and what takes the unit square to its place.
    glyphs: Vec<(char, Affine2)>,
}

impl Clocks {
    pub fn readings(&self, now: Timestamp) -> Vec<String> {
        self.placed.iter().map(|clock| clock.words.at(now)).collect()
    }

    /// It takes longer than a frame.
    pub fn face(&self, readings: Vec<String>) -> Face {
        let (mut solids, mut props, mut glyphs) = (self.solids.clone(), Vec::new(), Vec::new());
        for (clock, reading) in self.placed.iter().zip(&readings) {
            let (drawn, set) = clock.set(reading, &mut solids);
            props.extend(drawn);
            glyphs.extend(set.into_iter().map(|glyph| {
                let [low, high] = glyph.corners;
                (glyph.letter, clock.placement * Affine2::from_scale_angle_translation(high - low, 0.0, low))
            }));
        }
        Face { readings, props, glyphs, ground: Arc::new(Ground::new(&solids, self.cover.as_ref())) }
    }
}

impl Face {
    /// The places of its glyphs that the other does not have.
    pub fn glyphs_not_in(&self, other: &Self) -> Vec<Affine2> {
        let is_in_other = |(id, place): &&(char, Affine2)| {
            other.glyphs.iter().any(|(same, at)| same == id && at.translation.abs_diff_eq(place.translation, STILL))
        };
        self.glyphs.iter().filter(|glyph| !is_in_other(glyph)).map(|(_, place)| *place).collect()
    }

    /// The box round all that looks different in the other, a glyph's snow and glow included.
    pub fn difference_from(&self, other: &Self) -> Box2 {
        /// Against the height of a line.
        const AROUND: f32 = 0.6;
        let changed = self.glyphs_not_in(other).into_iter().chain(other.glyphs_not_in(self));
        changed.fold((Vec2::MAX, Vec2::MIN), |all, place| {
            let ((low, high), around) = (box_around(place), AROUND * place.y_axis.length());
            (all.0.min(low - around), all.1.max(high + around))
        })
    }
}

/// Words that have their place.
pub struct PlacedWords {
    pub words: Arc<Words>,
    pub placement: Affine2,
    pub stance: Stance,
    /// The pixels along their longer side.
    pub longest: f32,
    pub color: Color,
    pub halo: Halo,
    pub has_fireworks: bool,
}

impl PlacedWords {
    /// Gives its halo and itself.
    pub fn set(&self, text: &str, solids: &mut Solids) -> ([Prop; 2], Vec<Glyph>) {
        let (picture, glyphs) = self.words.set(text, self.longest, self.color);
        solids.add_picture(&picture, self.placement, Top::Exposed);
        let prop = Prop {
            picture: Arc::new(picture),
            placement: self.placement,
            stance: self.stance,
            finish: Finish::Luminous,
        };
        ([self.halo.round(&prop), prop], glyphs)
    }
}
