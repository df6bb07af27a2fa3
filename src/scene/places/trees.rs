//! The tools for trees and woods.

use std::ops::Range;

use glam::{Vec2, Vec3};

use super::composer::Composer;
use crate::scene::land::layout::{Glade, Thing, Wood};
use crate::scene::land::lens::FOCAL_LENGTH;
use crate::scene::models::country::lit_spruce;
use crate::scene::models::country::spruce::SPRUCE;
use crate::scene::models::{Crown, Species};

/// Thick spruce forest on all the dry land, for rules to vary.
pub const FOREST: Wood = Wood {
    species: SPRUCE,
    distances: 200.0..3600.0,
    tries: 30_000,
    height: 20.0,
    lowest: 0.5,
    thickness: 0.9,
    glade: None,
};

impl Composer {
    /// Plants a tree, unless the spot is on the water.
    pub fn tree(&mut self, species: Species, spot: Vec2, height: f32) {
        let foot = self.foot(spot);
        let is_on_water = foot.y <= 0.0 && self.layout.form.floor.is_some();
        let tree = self.layout.tree(species, foot, height, &mut self.random);
        if self.layout.brief.has_trees && self.reaches(spot.y) && !is_on_water {
            self.layout.things.extend(tree);
        }
    }

    /// A few trees round a spot, falling away from the tallest.
    pub fn grove(&mut self, species: Species, centre: Vec2, count: usize, tallest: f32) {
        self.tree(species, centre, tallest);
        for index in 1..count {
            let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
            let aside = side * index.div_ceil(2) as f32 * self.between(0.13..0.24);
            let (behind, share) = (self.between(-0.1..0.45), self.between(0.6..0.95) * (1.0 - 0.6 * aside.abs()));
            self.tree(species, self.beside(centre, aside * tallest, behind * tallest), tallest * share.max(0.25));
        }
    }

    /// Trees on the nearest hill that close one edge of the picture: the focus's if `side` is 1, or the other if -1.
    /// `size` is the tallest one's height on the screen.
    pub fn frame(&mut self, side: f32, species: Species, count: usize, size: Range<f32>) {
        let lens = self.lens();
        let (narrowing, is_broad) = (lens.room().min(1.0), species.kind.crown == Crown::Broad);
        let mut size = self.between(size) * narrowing.powf(0.3);
        let mut inset = narrowing * if is_broad { self.between(0.1..0.24) } else { self.between(0.0..0.09) };
        let mut distance = if is_broad { self.between(14.5..17.0) } else { self.between(18.5..20.0) };
        self.apart(|scene| {
            for _ in 0..(count as f32 * lens.room().clamp(0.6, 1.8)).round() as usize {
                let spot = scene.spot(side * (1.0 - 2.0 * inset / lens.width), distance);
                scene.tree(species, spot, size * distance / FOCAL_LENGTH);
                inset += size * scene.between(0.13..0.24) * narrowing.sqrt();
                size *= if is_broad { scene.between(0.75..0.95) } else { scene.between(0.55..0.8) };
                distance += scene.between(1.0..2.5);
            }
        });
    }

    /// In the festive season only. It draws no numbers, so the rest is the same in any season.
    pub fn lit_spruce(&mut self, spot: Vec2, height: f32) {
        if self.layout.brief.is_festive {
            let foot = self.foot(spot) - Vec3::Y * 0.025 * height;
            self.put(Thing::new(lit_spruce::model(height * FOCAL_LENGTH / spot.y), foot, height).stretched(1.3));
            self.keep_in_sight(foot + Vec3::Y * 0.2 * height, Vec2::new(0.1, 0.8) * height);
        }
    }

    pub fn wood(&mut self, mut wood: Wood) {
        wood.distances.end = wood.distances.end.min(1.5 * self.reach());
        if self.layout.brief.has_trees && self.layout.form.floor.is_some() && !wood.distances.is_empty() {
            self.layout.woods.push(wood);
        }
    }

    pub fn glade(&self, across: f32, distance: f32, radii: [f32; 2]) -> Option<Glade> {
        Some(Glade { centre: Vec2::new(self.hand * across, distance), radii: radii.into() })
    }
}
