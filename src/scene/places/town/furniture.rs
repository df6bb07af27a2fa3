//! What stands between a town's houses, and on the rampart from which it is seen.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::rows::Front;
use crate::scene::land::layout::{Mark, Thing};
use crate::scene::models::Model;
use crate::scene::models::town::{fountain, lime, stall, street};
use crate::scene::places::composer::Composer;
use crate::scene::places::dwellings::path;

/// What stands on the rampart is a little smaller than life.
const SMALLER: f32 = 0.84;

pub fn stand(scene: &mut Composer, model: Model, spot: Vec2, yaw: f32) {
    scene.put(scene.solid(model, scene.foot(spot), yaw, 1.0));
}

pub fn fountain_with_bench(scene: &mut Composer, spot: Vec2) {
    stand(scene, fountain::model(), spot, 0.2);
    stand(scene, street::lamp(46.0), scene.beside(spot, 3.8, -2.2), 0.0);
    stand(scene, street::bench(), scene.beside(spot, -4.6, 0.5), -0.4 * scene.hand);
}

pub fn lime(scene: &mut Composer, spot: Vec2, height: f32) {
    scene.put(Thing::new(lime::model(), scene.foot(spot), height));
}

/// A line of stalls that are turned by `turn` from the eye, with lights from gable to gable.
pub fn market(scene: &mut Composer, spots: &[Vec2], turn: f32) {
    for &spot in spots {
        let (model, yaw) = (stall::model(scene.random.bits() as u16), turn * scene.between(0.5..1.3));
        stand(scene, model, spot, (spot.x / spot.y).atan() + scene.hand * yaw);
    }
    for &ends in spots.array_windows::<2>() {
        let [from, to] = ends.map(|spot| scene.foot(spot) + Vec3::Y * 3.5);
        garland(scene, from, to);
    }
}

/// Strings of lights across the street, from every other house of one row to the one opposite.
pub fn garlands(scene: &mut Composer, [left, right]: &[Vec<Front>; 2], count: usize) {
    for (from, to) in left.iter().zip(right).skip(1).step_by(2).take(count) {
        let height = 7.0 + 0.08 * from.spot.distance(to.spot);
        let [from, to] = [from, to].map(|front| scene.foot(front.spot + 0.5 * front.facing) + Vec3::Y * height);
        garland(scene, from, to);
    }
}

fn garland(scene: &mut Composer, from: Vec3, to: Vec3) {
    // A sprite is made for the distance of its foot, so that is the nearer end.
    let [from, to] = if from.z < to.z { [from, to] } else { [to, from] };
    scene.put(scene.solid(street::garland(to - from), from, 0.0, 1.0));
}

/// Carts have come along the road, and people have walked from every door to some other.
pub fn tread(scene: &mut Composer, road: [Vec2; 3], rows: &[Vec<Front>; 2]) {
    for _ in 0..5 {
        let [near, middle] = [2.6, 1.6].map(|reach| Vec2::X * scene.random.around(reach));
        let through = [road[0] + near, road[1] + middle, road[2] + 0.3 * middle];
        for (spot, aside) in path(through, 0.12).into_iter().flat_map(|spot| [(spot, -0.7), (spot, 0.7)]) {
            scene.layout.marks.push(Mark { spot: spot + Vec2::X * aside, radius: 0.14, lift: -0.014, shade: 0.06 });
        }
    }
    let fronts = rows.iter().flat_map(|row| row.iter().take(8));
    let doors: Vec<Vec2> = fronts.map(|front| front.spot).chain([road[0], road[0], road[2], road[2]]).collect();
    for _ in 0..46 {
        let [from, to] = [0; 2].map(|_| scene.pick(&doors));
        let middle = from.midpoint(to).lerp(road[1], 0.25) + scene.random.vector(2.5).xz();
        for spot in path([from, middle, to], 0.6) {
            let spot = spot + scene.random.vector(0.13).xz();
            scene.layout.marks.push(Mark { spot, radius: 0.18, lift: -0.06, shade: 0.24 });
        }
    }
}

/// It has a lamp, with a bench or a railing or both.
pub fn furnish_the_rampart(scene: &mut Composer) {
    let scale = SMALLER * scene.lens().room().min(1.0).powf(0.25);
    let side = scene.pick(&[1.0, 1.0, -1.0]);
    let lamp = scene.any_spot(side * 0.72..side * 0.86, 12.9..13.4);
    scene.put(scene.solid(street::lamp(40.0), scene.foot(lamp), 0.3, scale));
    let (has_bench, has_railing) = scene.pick(&[(true, true), (true, true), (true, false), (false, true)]);
    if has_bench {
        let foot = scene.foot(scene.beside(lamp, -1.55 * side * scale, 0.15)) - Vec3::Y * 0.05;
        scene.put(scene.solid(street::bench(), foot, scene.hand * side * 0.35, scale));
    }
    let posts = [0.0, 1.0, 2.0, 3.0, 4.0]
        .map(|post| scene.foot(scene.beside(lamp, side * (0.65 + 1.3 * post), 1.5 - 0.45 * post)));
    for &[from, to] in posts.array_windows().filter(|_| has_railing) {
        scene.put(scene.solid(street::railing((to - from) / scale), from, 0.0, scale));
    }
    scene.scrub(-side * 0.8..-side * 0.65);
}
