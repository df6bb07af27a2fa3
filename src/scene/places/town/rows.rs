//! A town's houses: rows of them wall to wall, and terraces that climb the hill behind.

use glam::{FloatExt, Vec2, Vec3, vec2};

use crate::scene::land::layout::{Mark, Thing};
use crate::scene::models::country::spruce::{SPRUCE, fine_spruce};
use crate::scene::models::town::townhouse::{Gable, Townhouse};
use crate::scene::models::town::{WALL_COLOURS, church, street};
use crate::scene::places::composer::Composer;
use crate::scene::places::stage::Stage;

/// The middle of a house's front, and the way that it faces.
#[derive(Clone, Copy)]
pub struct Front {
    pub spot: Vec2,
    pub facing: Vec2,
}

/// What the houses of one town have in common.
#[derive(Clone, Copy)]
pub struct Custom {
    /// The share of them that are half-timbered.
    pub timbered: f64,
    /// How many floors they may have over the ground floor.
    pub storeys: &'static [u32],
}

pub const CUSTOMS: [Custom; 4] = [
    Custom { timbered: 0.58, storeys: &[1, 2, 2, 2, 2, 3, 3, 3] },
    Custom { timbered: 0.9, storeys: &[1, 2, 2, 2, 3] },
    Custom { timbered: 0.12, storeys: &[2, 2, 3, 3, 3] },
    Custom { timbered: 0.45, storeys: &[1, 1, 2, 2, 2] },
];
const UPPER_TOWN: Custom = Custom { timbered: 0.3, storeys: &[1, 1, 1, 1, 1, 2, 2, 2] };

fn any_house(scene: &mut Composer, custom: Custom, colour: usize, is_near: bool) -> Townhouse {
    let is_timbered = scene.random.chance(custom.timbered);
    let gable = scene.pick(match (is_near, is_timbered) {
        (false, _) => &[Gable::Plain, Gable::Aside],
        (true, true) => &[Gable::Plain, Gable::Plain, Gable::Plain, Gable::Aside],
        (true, false) => &[Gable::Stepped, Gable::Scrolled, Gable::Scrolled, Gable::Stepped, Gable::Aside],
    });
    let is_aside = gable == Gable::Aside;
    Townhouse {
        width: if is_aside { scene.between(6.8..9.0) } else { scene.between(5.2..7.0) },
        depth: if is_aside { scene.between(7.0..8.0) } else { scene.between(8.5..11.0) },
        storeys: scene.pick(custom.storeys),
        slope: if is_aside { scene.between(1.2..1.45) } else { scene.between(1.5..1.85) },
        gable,
        colour: colour % WALL_COLOURS.len(),
        is_timbered,
        has_shop: is_near && scene.random.chance(0.8),
        is_near,
    }
}

/// Houses along a line of close spots, with their fronts to the eye's side of it. `side` is 1 if it leads towards the
/// focus's edge, and else -1. No house has the colour or the outline of its neighbour.
pub fn line_with_houses(scene: &mut Composer, custom: Custom, line: &[Vec2], side: f32) -> Vec<Front> {
    let (mut fronts, mut start, mut colour) = (Vec::new(), 0, scene.random.below(WALL_COLOURS.len()));
    let mut last = (Gable::Aside, 0);
    loop {
        colour += 1 + usize::from(scene.random.chance(0.2));
        let mut house = any_house(scene, custom, colour, true);
        while house.gable == last.0 && (house.gable != Gable::Plain || house.storeys == last.1) {
            house = any_house(scene, custom, colour, true);
        }
        last = (house.gable, house.storeys);
        let Some(end) = (start..line.len()).find(|&at| line[at].distance(line[start]) > house.width) else {
            return fronts;
        };
        let facing = -(line[end] - line[start]).normalize().perp() * scene.hand * side;
        let spot = line[start].midpoint(line[end]) + facing * scene.between(-0.35..0.35);
        // Each is turned a little to the eye, like the teeth of a saw.
        let front = Front { spot, facing: facing.lerp(Vec2::NEG_Y, scene.between(0.0..0.18)).normalize() };
        build(scene, house, front);
        if fronts.len() % 2 == 1 {
            let foot = scene.foot(spot + front.facing * 4.0 + front.facing.perp() * 2.0);
            scene.put(scene.solid(street::lamp(42.0), foot, 0.0, 1.0));
        }
        fronts.push(front);
        start = end;
    }
}

fn build(scene: &mut Composer, mut house: Townhouse, Front { spot, facing }: Front) {
    let (foot, moon) = (scene.foot(spot), &scene.layout.sightlines[0]);
    let hides_the_moon = |house: &Townhouse| {
        let top = scene.lens().project(foot + Vec3::Y * house.height());
        (moon.low.x - 0.1..moon.high.x + 0.1).contains(&top.x) && top.y > moon.high.y - 0.09
    };
    while house.storeys > 1 && hides_the_moon(&house) {
        house.storeys -= 1;
    }
    let (model, smokes) = (house.model(scene.random.bits() as u16), scene.random.chance(0.35));
    scene.put(Thing { smokes, ..scene.solid(model, foot, (-facing.x).atan2(-facing.y), 1.0) });
    // Swept snow lies along the wall, and some shopkeepers put a small spruce out.
    for step in -4..=4 {
        let (spot, lift) =
            (spot + facing.perp() * house.width * step as f32 / 9.0 + facing * 0.3, scene.between(0.0..0.3));
        scene.layout.marks.push(Mark { spot, radius: 0.7, lift, shade: 0.22 });
    }
    if scene.random.chance(0.45) {
        let (foot, height) = (scene.foot(spot + facing * 1.1 + facing.perp() * 2.7), scene.between(1.9..2.8));
        scene.put(Thing::new(fine_spruce(0), foot, height).stretched(1.5));
    }
}

/// Terraces of roofs from the gate up to the summit, where the church may stand with its tip at `top` on the screen.
pub fn build_upper_town(scene: &mut Composer, stage: Stage, gate: Vec2, summit: Vec2, top: f32) {
    let (lens, hand) = (scene.lens(), scene.hand);
    // One closes the view through the gate.
    let house = Townhouse { has_shop: true, ..any_house(scene, UPPER_TOWN, 0, false) };
    scene.put(scene.solid(house.model(0), scene.foot(scene.beside(gate, 0.0, 22.0)), 0.2, 1.0));

    let (church, has_church) = (summit - Vec2::Y * 6.0, scene.random.chance(0.75));
    if has_church {
        let scale = (lens.unproject(Vec2::Y * top, church.y).y - scene.foot(church).y) / church::HEIGHT;
        scene.put(scene.solid(church::model(hand), scene.foot(church), -0.15 * hand, scale.clamp(0.6, 0.95)));
    }
    let (middle, terraces) = (stage.spot(0.0, 1.0).x, ((summit.y - gate.y - 22.0) / 16.0).ceil());
    for terrace in 0..terraces as u32 {
        let up = terrace as f32 / terraces;
        // The farther ones are smaller than life, which makes the hill seem higher.
        let (distance, scale) = ((gate.y + 22.0).lerp(summit.y, up), 0.96.lerp(0.72, up));
        let reach = 70.0.lerp(150.0, up);
        for plot in 0..(2.0 * reach / (10.0 * scale)) as u32 {
            scene.apart(|scene| {
                let x = middle - reach + 10.0 * scale * (plot as f32 + scene.between(-0.15..0.15));
                let spot = vec2(x, distance + scene.between(-5.0..5.0));
                let is_churchyard =
                    has_church && (spot - church - Vec2::X * hand * 8.0).abs().cmplt(vec2(19.0, 24.0)).all();
                if !is_churchyard {
                    fill_plot(scene, spot, scale, lens.screen_x(gate));
                }
            });
        }
    }
}

/// With a house or a spruce, unless the rows in front would hide it. They are lowest by the gate, at `gate_x`.
fn fill_plot(scene: &mut Composer, spot: Vec2, scale: f32, gate_x: f32) {
    let colour = scene.pick(&[3, 6, 3, 0, 2, 6, 7, 1, 4]);
    let (lens, house) = (scene.lens(), any_house(scene, UPPER_TOWN, colour, false));
    let top = lens.project(scene.foot(spot) + Vec3::Y * scale * house.height());
    if top.y < lens.horizon + 0.09 + 0.12 * (gate_x - top.x).abs().min(0.8) {
        return;
    }
    if scene.random.chance(0.2) {
        let height = scale * scene.between(14.0..20.0);
        return scene.tree(SPRUCE, spot, height);
    }
    let (model, yaw, smokes) =
        (house.model(scene.random.bits() as u16), scene.random.around(0.7), scene.random.chance(0.06));
    scene.put(Thing { smokes, ..scene.solid(model, scene.foot(spot), yaw, scale) });
}
