//! A broad tree, one unit high: a stout trunk that forks again and again into a dome. And the leaves of any tree.

use std::f32::consts::PI;

use glam::{Affine3A, FloatExt, Vec2, Vec3, Vec3Swizzles};

use crate::random::Stream;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Habit, Kind, Motion, Paint, Presence, Sculpture};

pub const KIND: Kind = Kind {
    radius: 0.3,
    translucency: 0.5,
    footprint: Footprint::of(0.04, 0.009, 0.25),
    motion: Motion::Sways,
    habit: Habit::Leafy,
    fewest_pixels: 700.0,
    ..Kind::PLANT
};

/// The last leaves of autumn.
#[derive(Clone, Copy)]
pub struct Foliage {
    pub size: f32,
    /// The share of the twigs that still have some.
    pub fullness: f32,
    pub gold: f32,
    /// In the least ripe, and in the most.
    pub russet: [f32; 2],
}

impl Foliage {
    /// They hang in sprays, and the wind has stripped the top first.
    pub fn hang_on(self, model: &mut Sculpture, [root, tip]: [Vec3; 2], random: &Stream) {
        const LEAVES_ON_A_TWIG: usize = 5;
        let spray = (31.0 * root.x + 4.0 * (17.0 * root.y).sin()).sin() + (37.0 * root.y + 23.0 * root.z).sin();
        if random.clone().between(0.0, 1.0) > self.fullness + 0.22 * spray - 0.5 * (root.y - 0.6) {
            return;
        }
        model.in_autumn(random, move |model, random| {
            let (ripeness, order) = (random.between(0.0, 1.0).powi(2), random.between(0.0, 0.7));
            for _ in 0..LEAVES_ON_A_TWIG {
                let stalk = root.lerp(tip, random.between(0.0, 1.0)) + random.vector(3.0 * self.size);
                let (size, tone) = (self.size * random.between(0.7, 1.25), random.between(0.7, 1.0));
                let paint = Paint::autumn(
                    tone * self.gold * (1.0 - 0.4 * ripeness),
                    tone * self.russet[0].lerp(self.russet[1], ripeness),
                );
                let leaf = [(stalk, size), (stalk + size * (random.vector(1.0) - 1.6 * Vec3::Y), 0.3 * size)];
                model.limb_facing(
                    &leaf,
                    paint.in_order(order + random.between(0.0, 0.3)),
                    random.vector(1.5) + 0.7 * Vec3::Y,
                );
            }
        });
    }
}

pub fn tree(leaves: Foliage, random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.004, 0.001);
    model.then(Affine3A::from_rotation_y(random.around(PI)));
    let trunk = [[-0.04, 0.04], [0.015, 0.029], [0.07, 0.023], [0.28, 0.02], [0.42, 0.015], [0.55, 0.01]];
    model.limb(&trunk.map(|[y, radius]| (Vec3::Y * y, 0.85 * radius)), Paint::pale(0.04, 1.0));
    // Furrows in the bark, some with snow blown into them.
    for _ in 0..260 {
        let (way, y) = (Vec2::from_angle(random.around(PI)), random.between(0.0, 0.3));
        let at = |y: f32| (way * (0.0168 + 0.011 * (-y / 0.04).exp())).extend(y).xzy();
        let paint = if way.x > 0.5 && random.chance(0.5) {
            Paint::frost(0.7)
        } else {
            Paint::pale(0.05, random.between(0.6, 2.4))
        };
        model.limb(&[(at(y), 0.0016), (at(y + random.between(0.01, 0.04)) + random.vector(0.001), 0.0008)], paint);
    }
    for bough in 0..11 {
        let up = bough as f32 / 10.0;
        let way = Vec2::from_angle(2.4 * bough as f32).extend(0.5 + 2.2 * up * up).xzy().normalize();
        fork(
            &mut model,
            leaves,
            (Vec3::Y * 0.28.lerp(0.55, up), 0.009.lerp(0.007, up)),
            way,
            0.125.lerp(0.105, up),
            7,
            random,
        );
    }
    model
}

fn fork(
    model: &mut Sculpture,
    leaves: Foliage,
    (root, radius): Joint,
    mut way: Vec3,
    length: f32,
    forks: u32,
    random: &mut Stream,
) {
    let mut joints = vec![(root, radius)];
    for piece in 1..=3 {
        way = (way + random.vector(0.26) + Vec3::Y * 0.025).normalize();
        joints.push((joints[piece - 1].0 + way * length / 3.0, (radius * (1.0 - 0.08 * piece as f32)).max(0.00028)));
    }
    let paint = if forks <= 2 {
        Paint::pale(0.95, 0.0).only(Presence::Rimed).in_order(random.clone().between(0.0, 1.0))
    } else {
        Paint::pale(0.06, 1.2)
    };
    model.limb_facing(&joints, paint, 0.6 * Vec3::Y);
    if forks > 1 && way.y < 0.85 {
        let on_top: Vec<Joint> =
            joints.iter().map(|&(point, radius)| (point + Vec3::Y * (0.8 * radius + 0.0005), 0.8 * radius)).collect();
        model.limb_facing(&on_top, Paint::SNOW, 0.5 * Vec3::Y);
    }
    let Some(forks) = forks.checked_sub(1) else { return leaves.hang_on(model, [root, joints[3].0], random) };
    for (joint, stray, share) in [(3, 0.35, 0.95), (3, 1.0, 0.7), (1 + random.below(2), 1.2, 0.5)] {
        if share > 0.6 || random.chance(0.55) {
            let (point, radius) = joints[joint];
            let way = (way + random.vector(stray)).normalize_or(Vec3::Y);
            fork(model, leaves, (point, share * radius), way, length * random.between(0.66, 0.86), forks, random);
        }
    }
}
