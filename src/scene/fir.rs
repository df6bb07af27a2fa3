//! One fir: whorls of drooping boughs on a leaning trunk, each bough fringed with sprays and laden with snow.

use glam::Vec2;

use super::canvas::{Canvas, ellipse, leaf};
use super::solids::Solids;
use super::{Shadow, Site};
use crate::random::Stream;

/// Smaller firs than this are too far away to show boughs that point at the viewer.
const SMALLEST_DETAILED: f32 = 0.05;

pub struct Fir {
    foot: Vec2,
    pub height: f32,
    /// How far the tip is to the right of the foot.
    lean: f32,
    /// The length of the longest bough.
    spread: f32,
    /// From the lowest up, the order in which they are painted.
    boughs: Vec<Bough>,
}

struct Bough {
    root: Vec2,
    length: f32,
    /// From -1, pointing left, through 0, at the viewer, to 1.
    heading: f32,
    droop: f32,
    sprays: Vec<[Vec2; 4]>,
    /// The centres and radii of the lumps of snow on it.
    lumps: Vec<(Vec2, f32)>,
    shade: f32,
}

impl Fir {
    pub fn new(foot: Vec2, height: f32, random: &mut Stream) -> Self {
        // Far firs are stouter, or their few boughs would leave them looking like poles.
        let stoutness = 1.0 + 0.45 * (1.0 - height / 0.15).max(0.0);
        let (lean, spread) = (random.around(0.03) * height, random.between(0.2, 0.27) * height * stoutness);
        let mut fir = Self { foot, height, lean, spread, boughs: Vec::new() };
        let whorls = (random.between(0.9, 1.15) * (5.0 + 17.0 * height.sqrt())) as usize;
        let (droop, laden) = (random.between(0.42, 0.62), random.between(0.65, 0.95));
        let skirt = random.between(0.17, 0.24);
        for whorl in 0..whorls {
            let rank = whorl as f32 / whorls as f32;
            // Whorls crowd together towards the tip.
            let level = skirt + (0.975 - skirt) * (1.0 - (1.0 - rank).powf(1.2));
            let mut headings = vec![-1.0, 1.0];
            if height >= SMALLEST_DETAILED {
                headings.extend([random.between(-0.75, -0.4), random.between(0.4, 0.75), random.around(0.3)]);
            }
            for heading in headings {
                let root = fir.trunk_at(level + random.around(0.28 / whorls as f32));
                let length = spread * (0.07 + 0.93 * (1.0 - level) / (1.0 - skirt)) * random.between(0.78, 1.1);
                let droop = droop * (1.0 - 0.35 * rank) + random.around(0.08);
                let mut bough =
                    Bough { root, length, heading, droop, sprays: Vec::new(), lumps: Vec::new(), shade: 0.0 };
                bough.grow(height, laden, random);
                fir.boughs.push(bough);
            }
        }
        fir
    }

    pub fn bounds(&self) -> (Vec2, Vec2) {
        let reach = 1.35 * self.spread + self.lean.abs();
        (self.foot - Vec2::new(reach, 0.12 * self.height), self.foot + Vec2::new(reach, 1.03 * self.height))
    }

    pub fn shadow(&self) -> Shadow {
        Shadow { x: self.foot.x, height: self.height, half_width: 0.75 * self.spread }
    }

    pub(super) fn paint(&self, site: &Site, canvas: &mut Canvas) {
        // The snow on a far fir is too fine to paint, and pales its needles instead.
        let dusting = if self.height < SMALLEST_DETAILED { 0.3 } else { 0.0 };
        let needles = site.config.scene.fir_color.rgb().lerp(site.config.terrain.color.rgb(), dusting);
        let light_side = site.light_side(self.foot.x);
        canvas.fill(&self.trunk(), site.hazed(needles.lerp(site.config.scene.cabin_color.rgb(), 0.5) * 0.42));
        canvas.fill(&self.core(), site.hazed(needles * 0.4));
        for bough in &self.boughs {
            let facing = 0.5 + 0.5 * bough.heading * light_side;
            canvas.fill_all(&bough.sprays, site.hazed(needles * (0.42 + 0.4 * facing + 0.3 * bough.shade)));
            let along = (bough.point_at(0.8) - bough.point_at(0.3)).normalize_or(Vec2::X);
            let along = Vec2::new(along.x.abs() + 0.7, along.y * along.x * 0.9).normalize();
            // Three coats, each smaller and nearer the light, round the lumps.
            let coats = [(1.0, 0.12), (0.84, 0.36), (0.56, 0.6)];
            for &(size, light) in &coats[usize::from(self.height < SMALLEST_DETAILED)..] {
                let lift = Vec2::new(0.35 * light_side, 0.48) * (1.0 - size);
                let lumps = bough
                    .lumps
                    .iter()
                    .map(|&(centre, radius)| ellipse(centre + lift * radius, along * radius * size, 0.52));
                canvas.fill_all(lumps, site.snow(light * (0.7 + 0.75 * facing) + 0.08 * bough.shade));
            }
        }
    }

    /// Only the boughs that show in profile catch snow.
    pub(super) fn add_to(&self, solids: &mut Solids) {
        solids.add_polygon(&self.trunk());
        solids.add_polygon(&self.core());
        for bough in self.boughs.iter().filter(|bough| bough.heading.abs() == 1.0) {
            let back = (0..=6).map(|step| bough.point_at(step as f32 / 6.0) + Vec2::Y * 0.02 * bough.length);
            let belly = [0.7, 0.0].map(|out| bough.point_at(out) - Vec2::Y * 0.12 * bough.length);
            solids.add_polygon(&back.chain(belly).collect::<Vec<_>>());
        }
    }

    fn trunk_at(&self, level: f32) -> Vec2 {
        self.foot + Vec2::new(self.lean * level * level, self.height * level)
    }

    /// A spike along the trunk, from `level` up to the tip.
    fn spike(&self, level: f32, half_width: f32) -> Vec<Vec2> {
        let side = |sign: f32| {
            (0..=4)
                .map(move |step| step as f32 / 4.0)
                .map(move |up| self.trunk_at(level + (1.0 - level) * up) + Vec2::X * sign * half_width * (1.0 - up))
        };
        side(1.0).chain(side(-1.0).rev()).collect()
    }

    /// It starts well below the foot, so that no slope can leave it in the air.
    fn trunk(&self) -> Vec<Vec2> {
        self.spike(-0.1, 0.017 * self.height)
    }

    /// The dark inside, where no sky shows through.
    fn core(&self) -> Vec<Vec2> {
        self.spike(0.13, if self.height < SMALLEST_DETAILED { 0.7 } else { 0.36 } * self.spread)
    }
}

impl Bough {
    /// It sags from the trunk and turns up a little at the tip. One that points at the viewer seems to hang lower.
    fn point_at(&self, out: f32) -> Vec2 {
        let sag = self.droop * out * (1.3 - 0.42 * out * out) + 0.22 * (1.0 - self.heading.abs()) * out;
        self.root + Vec2::new(self.heading * out, -sag) * self.length
    }

    fn grow(&mut self, tree_height: f32, laden: f32, random: &mut Stream) {
        self.shade = random.between(0.0, 1.0);
        let spray = (0.2 * self.length + 0.012 * tree_height).min(0.05 * tree_height);
        let sprays = (self.length / 0.0016).clamp(4.0, 44.0) as usize;
        self.sprays.push(leaf(self.root, self.point_at(1.06), 0.2 * self.length, 0.45));
        for index in 0..sprays {
            let out = (index as f32 + random.between(0.0, 1.0)) / sprays as f32;
            let splay = random.around(1.1 - 0.6 * self.heading.abs());
            let direction = Vec2::new(self.heading * (0.25 + out * out) + splay, -1.05 + 0.6 * out * out).normalize();
            let length = spray * random.between(0.6, 1.35) * (1.15 - 0.5 * out);
            let root = self.point_at(out);
            self.sprays.push(leaf(root, root + direction * length, length * (0.2 + 2.0 / sprays as f32), 0.35));
        }
        if random.chance(f64::from(laden)) {
            let (from, to) = (random.between(0.3, 0.55), random.between(0.8, 0.97));
            let lumps = (sprays / 4).max(3);
            for index in 0..lumps {
                let share = index as f32 / (lumps - 1) as f32;
                let radius = spray * random.between(0.34, 0.56) * (0.55 + 2.0 * share * (1.0 - share));
                let stray = Vec2::X * random.around(spray * 0.6 * (1.0 - self.heading.abs()));
                self.lumps.push((self.point_at(from + (to - from) * share) + stray, radius));
            }
        }
    }
}
