//! What stands in an old town. All but the lime is in metres and in true perspective. A front faces -z.

pub mod church;
mod facade;
pub mod fountain;
pub mod gate_tower;
pub mod lime;
mod palette;
pub mod quay;
mod roof;
mod shop;
mod spire;
pub mod stall;
pub mod street;
pub mod townhouse;

pub use self::palette::WALL_COLOURS;
use super::parts::festive;
use super::{Kind, Model, Sculpture};
use crate::random::Stream;

const BUILDING: Kind = Kind { radius: 6.0, decorate: festive::hang_far_bulbs, ..Kind::BUILT };
const FURNITURE: Kind = Kind { radius: 3.0, fineness: 1.5, ..BUILDING };

/// A model to be seen in perspective.
fn solid(
    kind: &'static Kind,
    variant: u16,
    build: impl Fn(&mut Sculpture, &mut Stream) + Send + Sync + 'static,
) -> Model {
    Model::new(kind, variant, move |random, view| {
        let shelter = if kind.radius < BUILDING.radius { 0.3 } else { 1.2 };
        let mut model = Sculpture::new(shelter, 0.03).viewed(view);
        build(&mut model, random);
        model
    })
}
