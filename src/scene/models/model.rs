//! One shape of a kind of thing, as it is seen from somewhere. Things with equal models share a sprite.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use super::kind::Kind;
use super::sculpture::{Sculpture, View};
use crate::random::{Seed, Stream};

type Sculptor = dyn Fn(&mut Stream, View) -> Sculpture + Send + Sync;

#[derive(Clone)]
pub struct Model {
    pub kind: &'static Kind,
    /// Within a landscape, the same kind and variant always mean the same shape.
    variant: u16,
    view: View,
    sculptor: Arc<Sculptor>,
}

/// A kind of tree that can be planted by the thousand.
#[derive(Clone, Copy)]
pub struct Species {
    pub kind: &'static Kind,
    /// From any number, and the tree's height on the screen.
    pub grow: fn(u16, f32) -> Model,
}

impl Model {
    pub(super) fn new(
        kind: &'static Kind,
        variant: u16,
        sculptor: impl Fn(&mut Stream, View) -> Sculpture + Send + Sync + 'static,
    ) -> Self {
        Self { kind, variant, view: View::default(), sculptor: Arc::new(sculptor) }
    }

    /// The pitch is rounded, so that things which are seen from nearly the same angle still share their sprite.
    pub fn seen_from(self, pitch: f32) -> Self {
        Self { view: View { pitch: (pitch * 100.0).round() / 100.0, ..self.view }, ..self }
    }

    /// Its sprite then suits one spot only, and each texel hides by its own depth, so houses can stand wall to wall.
    pub fn in_perspective(self, eye: Vec3, yaw: f32) -> Self {
        Self { view: View { pitch: 0.0, yaw, eye: Some(eye) }, ..self }
    }

    pub fn is_in_perspective(&self) -> bool {
        self.view.eye.is_some()
    }

    pub fn sculpt(&self, seed: &Seed, is_festive: bool) -> Sculpture {
        let random = &mut seed.stream(self.kind.name, self.variant.into());
        let mut sculpture = (self.sculptor)(random, self.view);
        if is_festive {
            (self.kind.decorate)(&mut sculpture, random);
        }
        sculpture
    }

    fn key(&self) -> impl Ord {
        let View { pitch, yaw, eye } = self.view;
        (self.kind.name, self.variant, [pitch, yaw].map(f32::to_bits), eye.map(|eye| eye.to_array().map(f32::to_bits)))
    }
}

impl Ord for Model {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Model {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Model {}

impl fmt::Debug for Model {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} {}", self.kind.name, self.variant)
    }
}
