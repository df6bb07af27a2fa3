//! The parts of a model that shine, smoke or move. A model notes them in its own space, and a layout in the land's.

use glam::Vec3;

#[derive(Default)]
pub struct Fittings {
    pub lamps: Vec<Lamp>,
    pub chimneys: Vec<Chimney>,
    /// Those that are lit, and may go dark.
    pub windows: Vec<Patch>,
    /// Clock faces, which have no hands in the sprite.
    pub dials: Vec<Patch>,
    pub beacons: Vec<Beacon>,
}

/// A light that falls on the land.
#[derive(Clone, Copy, Debug)]
pub struct Lamp {
    pub position: Vec3,
    pub power: f32,
    /// The metres past which its light dies away quickly.
    pub reach: f32,
}

#[derive(Clone, Copy)]
pub struct Chimney {
    pub mouth: Vec3,
    pub scale: f32,
}

/// A part of a wall, with the ways from its centre to its right side and to its top.
#[derive(Clone, Copy)]
pub struct Patch {
    pub centre: Vec3,
    pub right: Vec3,
    pub up: Vec3,
}

/// A lighthouse's turning lamp.
#[derive(Clone, Copy)]
pub struct Beacon {
    pub flame: Vec3,
    pub radius: f32,
}

impl Fittings {
    /// Takes in those of a model that is `scale` times its own size. `locate` gives where a point of it comes to lie.
    pub fn add(&mut self, own: &Self, scale: f32, locate: impl Fn(Vec3) -> Vec3) {
        let patch = |&Patch { centre, right, up }: &Patch| {
            let [centre, right, top] = [centre, centre + right, centre + up].map(&locate);
            Patch { centre, right: right - centre, up: top - centre }
        };
        self.lamps.extend(own.lamps.iter().map(|lamp| Lamp {
            position: locate(lamp.position),
            power: lamp.power * scale * scale,
            reach: lamp.reach * scale,
        }));
        self.chimneys
            .extend(own.chimneys.iter().map(|own| Chimney { mouth: locate(own.mouth), scale: own.scale * scale }));
        self.windows.extend(own.windows.iter().map(patch));
        self.dials.extend(own.dials.iter().map(patch));
        self.beacons
            .extend(own.beacons.iter().map(|own| Beacon { flame: locate(own.flame), radius: own.radius * scale }));
    }
}
