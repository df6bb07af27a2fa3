//! A picture that stands in the landscape.

use std::sync::Arc;

use glam::Affine2;

use crate::config::value::Color;
use crate::import::Picture;

#[derive(Clone)]
pub struct Prop {
    pub picture: Arc<Picture>,
    /// Takes the picture's unit square, with y up, to the world.
    pub placement: Affine2,
    pub stance: Stance,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It takes on some of the landscape's light.
    Matt,
    /// The same, in one colour in place of its own.
    Tinted(Color),
    /// It keeps its colours in any light, so that it can be read.
    Luminous,
    /// Light alone, which hides no snow.
    Glow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// The hill hides its foot.
    Planted,
    InFront,
    /// Not drawn, as the photo already shows it. It only hides farther snow.
    Mask,
}
