//! A cedar, one unit high: a straight mast, and a narrow crown of drooping clumps.

use glam::{FloatExt, Vec2, Vec3};

use super::GOLDEN_ANGLE;
use crate::random::Stream;
use crate::scene::models::{Crown, Footprint, Kind, Model, Paint, Sculpture, Species};
use crate::scene::noise::Noise;

pub const CEDAR: Species =
    Species { kind: &KIND, grow: |any, _| Model::new(&KIND, any % 5, |random, _| cedar(random)) };

const KIND: Kind = Kind {
    name: "cedar",
    radius: 0.12,
    footprint: Footprint::of(0.16, 0.0, 0.9),
    crown: Crown::Pointed,
    ..Kind::PLANT
};

fn cedar(random: &mut Stream) -> Sculpture {
    const CLUMPS: usize = 150;
    let mut model = Sculpture::new(0.035, 0.005).turned(0.0, 0.03);
    let (bare, spread, noise) = (random.between(0.16, 0.34), random.between(0.105, 0.135), Noise::new(random));
    let trunk = [(-0.05, 0.02), (0.04, 0.014), (0.5, 0.009), (0.98, 0.002)];
    model.limb(&trunk.map(|(y, radius)| (Vec3::Y * y, radius)), Paint::wood(0.9));
    for index in 0..CLUMPS {
        let up = (index as f32 / (CLUMPS - 1) as f32).powf(1.05);
        let turn = index as f32 * GOLDEN_ANGLE + random.normal(0.3);
        let way = Vec3::new(turn.cos(), 0.0, turn.sin());
        let outline = (1.0 - up.powf(1.9)).powf(0.85) * (0.55 + 2.6 * up).min(1.0);
        let ragged = 1.0 + 0.4 * noise.at(Vec2::new(9.0 * up, way.x + 0.5));
        let (root, length) = (Vec3::Y * bare.lerp(0.985, up), spread * outline * ragged * random.between(0.45, 1.05));
        let (clump, size) = (root + length * (way - 0.12 * Vec3::Y), random.between(0.018, 0.03) * (1.1 - 0.55 * up));
        model.beam(root, clump, 0.0014, Paint::wood(0.5));
        let green = random.between(0.45, 1.1);
        model.limb_facing(
            &[(root.lerp(clump, 0.4), 0.5 * size), (clump, 0.62 * size)],
            Paint::accent(0.6 * green),
            way,
        );
        for _ in 0..80 {
            let from =
                clump + random.vector(size) * Vec3::new(1.0, 0.55, 1.0) - way * random.between(0.0, 0.4) * length;
            let to = from + size * (0.25 * way - 0.2 * Vec3::Y + random.vector(0.3));
            model.limb_facing(
                &[(from, 0.0017), (to, 0.0007)],
                Paint::accent(green * random.between(0.7, 1.4)),
                1.5 * way + Vec3::Y,
            );
        }
        for _ in 0..if random.chance(0.72) { 16 } else { 0 } {
            let aside = random.vector(0.8).with_y(0.0);
            let from = clump + size * (aside + Vec3::Y * (0.62 - 0.5 * aside.length_squared()));
            let to = from + size * (0.35 * way - 0.1 * Vec3::Y);
            let radius = size * random.between(0.08, 0.2);
            model.limb_facing(&[(from, radius), (to, 0.6 * radius)], Paint::SNOW, 0.3 * way + 0.6 * Vec3::Y);
        }
    }
    model
}
