//! A village house: timber over a plastered floor, or painted boards. In metres.

use glam::Vec3;

use super::cabin;
use crate::random::Stream;
use crate::scene::models::parts::festive;
use crate::scene::models::parts::hall::{Hall, Siding};
use crate::scene::models::parts::timber::{Timber, coats};
use crate::scene::models::{Kind, Model, Paint, Sculpture};

const KIND: Kind = Kind { name: "house", decorate: festive::hang_far_bulbs, ..cabin::KIND };

pub const VARIANTS: u16 = 9;
/// Of the first variants. The others are not painted.
const COATS: [Vec3; 5] = [coats::RED, coats::OCHRE, coats::WHITE, coats::RED, coats::BLUE];

/// The walls are bare timber unless they may be painted.
pub fn model(variant: u16, may_be_painted: bool) -> Model {
    Model::new(&KIND, variant, move |random, view| {
        let mut model = Sculpture::new(1.3, 0.2).turned(random.sign() * random.between(0.25, 1.1), view.pitch);
        match COATS.get(usize::from(variant)) {
            Some(&coat) => {
                add_board_house(&mut model, if may_be_painted { Paint::coat(coat) } else { Paint::wood(1.0) }, random)
            }
            None => add_alpine_house(&mut model, random),
        }
        // The place's rules light the snow round it.
        model.fittings.lamps.clear();
        model
    })
}

fn add_board_house(model: &mut Sculpture, walls: Paint, random: &mut Stream) {
    let eaves = if random.chance(0.6) { 4.8 } else { 3.0 };
    let size = Vec3::new(random.between(6.0, 7.5), eaves, random.between(8.0, 11.0));
    cabin::add_painted(
        model,
        &Timber { size, rise: random.between(2.4, 3.4), walls, lit: 0.7, has_door: true },
        random,
    );
}

fn add_alpine_house(model: &mut Sculpture, random: &mut Stream) {
    let size = Vec3::new(random.between(7.0, 9.0), 4.1, random.between(8.0, 12.0));
    let siding = Siding::Boards(random.between(0.6, 1.2));
    Hall { size, rise: 2.6, siding, storeys: &[3.1, 4.9], lit: 0.55, ..Hall::BARE }.add_to(model, Vec3::ZERO, random);
    let siding = if random.chance(0.5) { Siding::Plaster } else { siding };
    let ground_floor = Hall { size: (size + 0.2).with_y(2.1), siding, storeys: &[1.2], lit: 0.6, ..Hall::BARE };
    ground_floor.add_to(model, Vec3::ZERO, random);

    let balcony = |side: f32, y: f32| Vec3::new(side * size.x / 2.0, y, -size.z / 2.0 - 0.7);
    model.beam(balcony(-1.0, 2.3), balcony(1.0, 2.3), 0.24, Paint::wood(0.4));
    model.beam(balcony(-1.0, 2.6), balcony(1.0, 2.6), 0.12, Paint::SNOW);
    if random.chance(0.5) {
        let shed = Hall { size: Vec3::new(4.0, 1.9, 5.0), rise: 1.2, siding: Siding::Logs(0.6), ..Hall::BARE };
        shed.add_to(model, Vec3::new(random.sign() * (size.x / 2.0 + 1.6), 0.0, -1.0), random);
    }
    cabin::add_chimney(model, 8.2, random);
}
