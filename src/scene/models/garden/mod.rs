//! What stands and grows in a temple's garden. All but the cedar is in metres.

pub mod bridge;
pub mod cedar;
pub mod hall;
mod joinery;
pub mod lantern_line;
pub mod maple;
pub mod pagoda;
pub mod pine;
mod quilt;
mod roof;
pub mod shrubs;
pub mod stones;
pub mod torii;

use super::parts::festive;
use super::{Footprint, Kind};

/// Radians round a stem from one shoot to the next, which lets none lie over another.
const GOLDEN_ANGLE: f32 = 2.4;

const BUILDING: Kind = Kind {
    radius: 6.0,
    footprint: Footprint::of(4.5, 0.0, 0.5),
    decorate: festive::hang_paper_lanterns,
    fineness: 1.4,
    ..Kind::BUILT
};
