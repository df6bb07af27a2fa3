//! The tools that a harbour is built with. Nothing stands until the shores are known, so they make a list.

use std::ops::Range;

use glam::{FloatExt, Vec2, Vec3, vec2};

use super::shore::{self, Skerry};
use crate::scene::land::layout::Thing;
use crate::scene::models::country::church;
use crate::scene::models::country::spruce::SPRUCE;
use crate::scene::models::harbour::sea_house::{Build, SeaHouse};
use crate::scene::models::harbour::{fish_rack, lighthouse};
use crate::scene::models::{Model, Paint, Stance, coats};
use crate::scene::places::composer::Composer;
use crate::scene::places::stage::Stage;

/// The coats of a village, each as often as it is met.
const PALETTES: [&[Vec3]; 4] = {
    use coats::{BLUE, GREEN, OCHRE, OXBLOOD, RED, WHITE};
    [
        &[RED, RED, RED, OXBLOOD, OCHRE],
        &[RED, OXBLOOD, RED, WHITE, OCHRE],
        &[OCHRE, OCHRE, OCHRE, WHITE, RED],
        &[RED, OCHRE, BLUE, WHITE, GREEN, OXBLOOD],
    ]
};
/// Those of the houses that stand back from the water.
const INLAND_COATS: [Vec3; 4] = [coats::WHITE, coats::WHITE, coats::OCHRE, coats::RED];

/// How far across, and how far away.
pub type Site = Vec2;

pub struct Village<'a> {
    pub scene: &'a mut Composer,
    stage: Stage,
    palette: &'static [Vec3],
    skerries: Vec<Skerry>,
    /// Each with its spot and its scale.
    models: Vec<(Model, Vec2, f32)>,
    /// Each with its height.
    spruces: Vec<(Vec2, f32)>,
}

impl<'a> Village<'a> {
    pub fn new(scene: &'a mut Composer, stage: Stage) -> Self {
        let palette = scene.pick(&PALETTES);
        Self { scene, stage, palette, skerries: Vec::new(), models: Vec::new(), spruces: Vec::new() }
    }

    pub fn site(&mut self, across: Range<f32>, distances: Range<f32>) -> Site {
        vec2(self.scene.between(across), self.scene.between(distances))
    }

    pub fn add(&mut self, model: Model, site: Site, scale: f32) {
        self.models.push((model, self.stage.spot(site.x, site.y), scale));
    }

    pub fn skerry(&mut self, site: Site, radii: [f32; 2], height: f32) {
        self.skerries.push(Skerry { centre: self.stage.spot(site.x, site.y), radii: radii.into(), height });
    }

    /// Houses on stilts, side by side from `first` to `last` across, with a shore behind them. They draw nearer until
    /// they are at `bend`.
    pub fn waterfront(&mut self, first: Site, bend: Site, last: f32) {
        let (way, mut across) = ((last - first.x).signum(), first.x);
        let mut build = self.scene.pick(&[Build::Warehouse, Build::Warehouse, Build::Winged, Build::Cabin]);
        while way * (last - across) > 0.0 {
            let along = ((across - first.x) / (bend.x - first.x)).min(1.0);
            let distance = first.y.recip().lerp(bend.y.recip(), along).recip() * self.scene.between(0.96..1.06);
            let house = self.house(build, self.palette);
            let width = Stage::across(house.width(), distance);
            let site = vec2(across + way * width / 2.0, distance);
            self.add(house.on_stilts(), site, 1.0);
            self.skerry(site + vec2(0.03 * way, 10.0), [8.0, 7.0], 1.4);
            across += way * width * self.scene.pick(&[0.92, 1.0, 1.0, 1.1, 1.5]);
            // A warehouse close by would hide the peaks.
            let large = if distance > 66.0 { Build::Warehouse } else { Build::Winged };
            build = self.scene.pick(&[Build::Cabin, Build::Cabin, Build::Cabin, Build::Winged, large]);
        }
    }

    /// A rocky rise with houses and a few spruces on it, and perhaps the church.
    pub fn hillside(&mut self, centre: Site, radii: [f32; 2], height: f32, has_church: bool) {
        const SPACING: f32 = 11.5;
        self.skerry(centre, radii, height);
        let plots = (1.45 * radii[0] / SPACING).round().max(1.0);
        for plot in 0..plots as u32 {
            let aside = SPACING * (plot as f32 - (plots - 1.0) / 2.0) + self.scene.between(-2.0..2.0);
            let behind = radii[1] * self.scene.between(-0.45..0.15) * (1.0 - (aside / radii[0]).powi(2));
            let site = centre + vec2(Stage::across(aside, centre.y), behind);
            if has_church && plot == plots as u32 / 3 {
                self.add(church::model(), site.with_y(centre.y), 0.55);
            } else if self.scene.random.chance(0.8) {
                let build = self.scene.pick(&[Build::Cabin, Build::Winged, Build::Warehouse]);
                let house = self.house(build, &INLAND_COATS);
                self.add(house.on_stone(), site, 1.0);
            }
            if self.scene.random.chance(0.55) {
                let spot = self.stage.spot(site.x + Stage::across(0.55 * SPACING, site.y), site.y + 7.0);
                self.spruces.push((spot, self.scene.between(7.0..10.5)));
            }
        }
    }

    /// So many houses on an island of their own, across the water.
    pub fn hamlet(&mut self, centre: Site, houses: f32) {
        let half = 4.2 * houses;
        let [first, last] = [-half, half].map(|aside| centre + Vec2::X * Stage::across(aside, centre.y));
        self.waterfront(first, last, last.x);
        self.hillside(centre + Vec2::Y * (22.0 + 0.02 * centre.y), [half + 4.0, 18.0], 4.5, false);
    }

    /// On its own rock, with perhaps a shed and a rack for fish.
    pub fn lighthouse(&mut self, site: Site) {
        self.skerry(site + Vec2::Y, [14.0, 9.0], 2.4);
        let scale = self.scene.between(1.05..1.3) * (site.y / 130.0).max(1.0).sqrt();
        self.add(lighthouse::model(), site, scale);
        let beside = |aside: f32, behind: f32| site + vec2(Stage::across(aside, site.y), behind);
        if self.scene.random.chance(0.6) {
            let shed = self.house(Build::Shed, self.palette);
            self.add(shed.on_stone(), beside(-7.5, 1.0), 1.0);
        }
        if self.scene.random.chance(0.5) {
            self.skerry(beside(-24.0, 6.0), [20.0, 9.0], 1.0);
            self.add(fish_rack::model(), beside(-23.0, 7.0), 0.9);
        }
    }

    /// Raises the shores, and stands everything on them or in the water.
    pub fn build(self) {
        let Self { scene, skerries, models, spruces, .. } = self;
        scene.layout.form.shaping = Some(shore::shaping(skerries, scene.layout.form.noise));
        for (model, spot, scale) in models {
            let is_ashore = model.kind.stance == Stance::OnPlot;
            if is_ashore {
                scene.layout.form.level(spot, 1.1 * model.kind.radius * scale);
            }
            let foot = if is_ashore { scene.foot(spot) } else { Vec3::new(spot.x, 0.0, spot.y) };
            let smokes = scene.random.chance(if spot.y < 130.0 { 0.45 } else { 0.12 });
            if scene.put(Thing { smokes, ..scene.facing(model, foot, scale) }) {
                scene.keep_in_sight(foot, vec2(3.0, 5.0));
            }
        }
        for (spot, height) in spruces {
            scene.tree(SPRUCE, spot, height);
        }
    }

    fn house(&mut self, build: Build, coats: &[Vec3]) -> SeaHouse {
        let coat = self.scene.pick(coats);
        let walls = if self.scene.layout.brief.may_paint_houses { Paint::coat(coat) } else { Paint::wood(1.0) };
        SeaHouse::any(build, walls, &mut self.scene.random)
    }
}
