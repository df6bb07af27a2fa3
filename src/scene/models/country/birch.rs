//! A birch: a pale trunk and four orders of branch, the finest hanging and white with rime.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec3};

use crate::random::Stream;
use crate::scene::models::parts::broadleaf::Foliage;
use crate::scene::models::sculpture::Joint;
use crate::scene::models::{Footprint, Habit, Kind, Model, Motion, Paint, Presence, Sculpture, Species};

pub const BIRCH: Species =
    Species { kind: &KIND, grow: |any, _| Model::new(&KIND, any % 2, |random, _| birch(random)) };

const KIND: Kind = Kind {
    name: "birch",
    radius: 0.16,
    translucency: 0.9,
    habit: Habit::Leafy,
    footprint: Footprint::of(0.04, 0.009, 0.25),
    motion: Motion::Sways,
    catches_snow: true,
    // With fewer, its twigs would show as specks.
    fewest_pixels: 900.0,
    ..Kind::PLANT
};

const BARK: Paint = Paint::pale(0.54, 1.5);
const RIME: Paint = Paint::pale(0.72, 0.0).only(Presence::Rimed);
const LEAVES: Foliage = Foliage { size: 0.00135, fullness: 0.16, gold: 1.0, russet: [0.0, 0.2] };
const BOUGHS: usize = 34;
const BARK_MARKS: usize = 520;
const FINEST_TWIG: f32 = 0.00026;

/// One order of branch.
struct BranchOrder {
    sag: f32,
    children: usize,
    pieces: usize,
    is_rimed: bool,
}

const ORDERS: [BranchOrder; 4] = [
    BranchOrder { sag: 0.06, children: 9, pieces: 9, is_rimed: false },
    BranchOrder { sag: 0.22, children: 6, pieces: 6, is_rimed: false },
    BranchOrder { sag: 0.55, children: 4, pieces: 4, is_rimed: true },
    BranchOrder { sag: 0.9, children: 0, pieces: 3, is_rimed: true },
];

struct Branch {
    root: Vec3,
    way: Vec3,
    length: f32,
    radius: f32,
}

fn birch(random: &mut Stream) -> Sculpture {
    let mut model = Sculpture::new(0.004, 0.001);
    let (lean, phase) = (random.normal(0.035), random.around(PI));
    let trunk_at = |y: f32| -> Joint {
        let girth = 0.0105 * (1.0 - y).powf(0.8) + 0.003 * (-25.0 * y.max(0.0)).exp();
        (Vec3::new((lean + 0.012 * (7.0 * y + phase).sin()) * y, y, 0.0), girth)
    };
    model.limb(&(-3..=48).map(|step| trunk_at(step as f32 / 50.0)).collect::<Vec<_>>(), BARK);
    for _ in 0..BARK_MARKS {
        // The bark is roughest at the foot.
        let y = if random.chance(0.2) { 0.12 * random.between(0.0, 1.0).powi(2) } else { random.between(0.0, 0.95) };
        add_bark_mark(&mut model, trunk_at(y), random);
    }
    for _ in 0..BOUGHS {
        let (y, turn) = (random.between(0.3, 0.95), random.between(0.0, TAU));
        let (root, girth) = trunk_at(y);
        let way = Vec3::new(turn.cos(), 1.25, turn.sin()).normalize();
        let length = (0.27 * (1.12 - y) + 0.03) * random.between(0.7, 1.2);
        grow(&mut model, &Branch { root, way, length, radius: 0.42 * girth }, &ORDERS, random);
    }
    model
}

/// A dark dash that runs part of the way round the trunk.
fn add_bark_mark(model: &mut Sculpture, (centre, girth): Joint, random: &mut Stream) {
    let (middle, half_arc) = (random.around(PI / 2.0), random.between(0.15, 0.7));
    let thickness = 0.0003 + 0.0016 * random.between(0.0, 1.0).powi(4);
    let joint = |along: f32| {
        let (turn, radius) = (middle + half_arc * along, thickness * (1.0 - 0.7 * along * along));
        (centre + Vec3::new(turn.sin(), 0.0, -turn.cos()) * (girth + 0.0003 - 0.7 * radius), radius)
    };
    model.limb(&[-1.0, -0.4, 0.4, 1.0].map(joint), Paint::wood(random.between(0.3, 1.2)));
}

fn grow(model: &mut Sculpture, branch: &Branch, orders: &[BranchOrder], random: &mut Stream) {
    let Some((order, finer)) = orders.split_first() else { return };
    let bend = random.vector(0.28) - Vec3::Y * order.sag;
    let joint = |piece: usize| {
        let along = piece as f32 / order.pieces as f32;
        let kink = random.vector(0.03) * along.ceil();
        let point = branch.root + branch.length * (branch.way * along + bend * along * along + kink);
        (point, (branch.radius * 1.0.lerp(0.2, along)).max(FINEST_TWIG))
    };
    let joints: Vec<Joint> = (0..=order.pieces).map(joint).collect();
    let rime = RIME.in_order(random.clone().between(0.0, 1.0));
    model.limb_facing(&joints, if order.is_rimed { rime } else { Paint::wood(0.7) }, 0.3 * Vec3::Y);
    if finer.is_empty() {
        LEAVES.hang_on(model, [joints[1].0, joints[order.pieces].0], random);
    }
    if !order.is_rimed {
        let on_top = |&(point, radius): &Joint| (point + Vec3::Y * (0.9 * radius + 0.0003), 0.7 * radius);
        model.limb_facing(&joints.iter().map(on_top).collect::<Vec<_>>(), Paint::SNOW, 0.5 * Vec3::Y);
    }
    for _ in 0..order.children {
        let place = random.between(0.25, 0.99) * order.pieces as f32;
        let (from, to) = (joints[place as usize], joints[place as usize + 1]);
        let child = Branch {
            root: from.0.lerp(to.0, place.fract()),
            way: (branch.way + bend + random.vector(0.95)).normalize_or(Vec3::Y),
            length: branch.length * random.between(0.25, 0.5),
            radius: 0.6 * to.1,
        };
        grow(model, &child, finer, random);
    }
}
