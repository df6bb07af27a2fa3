//! A land as plain data, ready to be uploaded. It can be made on another thread, or in another instance of the program.

use std::sync::Arc;

use glam::Vec3;

use super::Land;
use super::grid::{Fan, Grid};
use super::layout::{Layout, Thing};
use super::sward::Floor;
use crate::geometry::Viewport;
use crate::scene::models::{Habit, Material, Model, Motion, Sprite};
use crate::workers::{Interest, Task};

/// Sees to it that a land is made somewhere that the engine's own workers cannot reach.
pub type LandMaker = Arc<dyn Fn(LandOrder) -> Task<BakedLand> + Send + Sync>;

pub struct LandOrder {
    pub layout: Arc<Layout>,
    pub screen: Viewport,
    /// Of any grid or sprite.
    pub longest_side: u32,
    pub has_autumn: bool,
}

#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct BakedLand {
    pub fan: Fan,
    /// These three are as in a `Land`.
    pub heights: Grid,
    pub shade: Vec<u8>,
    pub floor: Option<Floor>,
    pub batches: Vec<Batch>,
}

/// All the things of one model: its sprite, what its `Kind` says, and where they stand.
#[cfg_attr(web, derive(serde::Serialize, serde::Deserialize))]
pub struct Batch {
    pub sprite: Sprite,
    pub radius: f32,
    pub translucency: f32,
    pub material: Material,
    pub motion: Motion,
    pub habit: Habit,
    pub fill_light: f32,
    pub is_round: bool,
    pub is_sward: bool,
    pub is_in_perspective: bool,
    /// The foot, scale, run and tint of each `Thing`.
    pub things: Vec<(Vec3, f32, Vec3, f32)>,
}

impl LandOrder {
    /// It takes seconds.
    pub fn fulfil(&self, interest: &Interest) -> anyhow::Result<BakedLand> {
        let mut land = Land::new(&self.layout, self.screen.height, self.longest_side);
        if self.has_autumn {
            land.add_autumn(&self.layout);
        }
        let bake = |(model, things): (&Model, &Vec<Thing>)| {
            interest.check().map(|()| Batch {
                sprite: land.sprite(&self.layout, model),
                radius: model.kind.radius,
                translucency: model.kind.translucency,
                material: model.kind.material,
                motion: model.kind.motion,
                habit: model.kind.habit,
                fill_light: model.kind.fill_light,
                is_round: model.kind.is_round,
                is_sward: model.kind.is_sward(),
                is_in_perspective: model.is_in_perspective(),
                things: things.iter().map(|thing| (thing.foot, thing.scale, thing.run, thing.tint)).collect(),
            })
        };
        let batches = land.things.iter().map(bake).collect::<anyhow::Result<_>>()?;
        Ok(BakedLand { fan: land.fan, heights: land.heights, shade: land.shade, floor: land.floor, batches })
    }
}
