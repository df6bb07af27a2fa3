//! A painted timber house, on stilts or on stone.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec3, Vec3Swizzles, vec2, vec3};

use super::IN_THE_WATER;
use super::staging::{add_railing, add_staging};
use crate::random::Stream;
use crate::scene::models::parts::timber::Timber;
use crate::scene::models::{Footprint, Kind, Model, Paint, Sculpture, Stance};

const ON_STILTS: Kind = Kind { name: "house on stilts", height: 8.4, ..IN_THE_WATER };
const ON_STONE: Kind =
    Kind { name: "house on stone", stance: Stance::OnPlot, footprint: Footprint::of(4.5, 0.0, 0.5), ..ON_STILTS };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Build {
    Shed,
    Cabin,
    /// A cabin with a wing at right angles.
    Winged,
    /// It has two storeys.
    Warehouse,
}

#[derive(Clone, Copy)]
pub struct SeaHouse {
    variant: u16,
    build: Build,
    /// The gable's width, the height of the eaves and the length.
    size: Vec3,
    yaw: f32,
    walls: Paint,
}

impl SeaHouse {
    pub fn any(build: Build, walls: Paint, random: &mut Stream) -> Self {
        let usual = match build {
            Build::Shed => vec3(3.3, 2.1, 4.2),
            Build::Cabin | Build::Winged => vec3(4.8, 2.5, 7.2),
            Build::Warehouse => vec3(6.7, 4.8, 9.4),
        };
        let size = usual * vec3(random.between(0.92, 1.1), 1.0, random.between(0.88, 1.15));
        // Most show their door to the middle of the harbour.
        let yaw = random.between(0.3, 1.15) * if random.chance(0.85) { 1.0 } else { -0.6 };
        Self { variant: random.bits() as u16, build, size, yaw, walls: walls.shaded(random.between(0.85, 1.05)) }
    }

    /// As it is seen.
    pub fn width(&self) -> f32 {
        (self.size.x + 1.2) * self.yaw.cos() + (self.size.z + 1.2) * self.yaw.sin().abs()
    }

    pub fn on_stilts(self) -> Model {
        Model::new(&ON_STILTS, self.variant, move |random, view| {
            let floor = random.between(1.9, 2.3);
            let mut model = self.sculpt(floor, view.pitch, random);
            self.add_deck(&mut model, floor, random);
            model
        })
    }

    pub fn on_stone(self) -> Model {
        const FLOOR: f32 = 0.45;
        Model::new(&ON_STONE, self.variant, move |random, view| {
            let mut model = self.sculpt(FLOOR, view.pitch, random);
            model.part(Vec3::Y * FLOOR, 0.0, |model| self.timber().add_footing(model));
            model
        })
    }

    fn timber(&self) -> Timber {
        let lit = if self.build == Build::Warehouse { 0.75 } else { 0.9 };
        Timber { size: self.size, rise: 0.39 * self.size.x, walls: self.walls, lit, has_door: true }
    }

    fn sculpt(&self, floor: f32, pitch: f32, random: &mut Stream) -> Sculpture {
        let mut model = Sculpture::new(1.1, 0.03).turned(self.yaw, pitch);
        let house = self.timber();
        model.part(Vec3::Y * floor, 0.0, |model| {
            house.add_to(model, random);
            house.add_chimney(model, random);
            if self.build == Build::Winged {
                let wing = Timber { size: vec3(3.0, self.size.y, 3.0), rise: 1.35, has_door: false, ..house };
                let side = self.yaw.signum();
                model.part(Vec3::X * side * (self.size.x / 2.0 - 0.6), -side * FRAC_PI_2, |model| {
                    wing.add_to(model, random)
                });
            }
        });
        // Not every household puts lights up.
        if random.chance(0.2) {
            model.wires.clear();
        }
        model
    }

    fn add_deck(&self, model: &mut Sculpture, floor: f32, random: &mut Stream) {
        let half = self.size.xz() / 2.0;
        let (low, high) = (vec2(-half.x - 1.0, -half.y - random.between(1.2, 2.2)), vec2(half.x + 1.1, half.y));
        add_staging(model, low, high, floor, random);
        let corner = |x: f32, z: f32| vec3(x, floor, z);
        let round = [corner(low.x, -half.y), corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y)];
        for &[from, to] in round.array_windows() {
            add_railing(model, from, to, random);
        }
    }
}
