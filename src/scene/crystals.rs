//! Grows the pictures of near flakes from the seed: six-fold crystals, and irregular clumps.

use std::f32::consts::{FRAC_PI_3, FRAC_PI_6, TAU};

use glam::{Vec2, Vec3, vec2};

use super::canvas::{Canvas, ellipse};
use crate::import::Picture;
use crate::random::{Seed, Stream};

pub const CRYSTALS: usize = 48;
pub const CLUMPS: usize = 8;
/// The side of each picture, in pixels.
pub const SIDE: u32 = 128;
/// The picture reaches this many radii from the centre, which leaves its mipmaps a clear border.
pub const REACH: f32 = 1.35;

/// The crystals, then the clumps.
pub fn grow(seed: &Seed) -> Vec<Picture> {
    let picture = |index: usize| {
        let mut canvas = Canvas::new(Vec2::splat(-REACH), Vec2::splat(REACH), (SIDE as f32 - 0.001) / (2.0 * REACH))?;
        let mut random = seed.stream("crystal", index);
        if index < CRYSTALS {
            Sector::grow(index, &mut random).paint(&mut canvas)
        } else {
            clump(&mut canvas, &mut random)
        }
        canvas.into_picture()
    };
    (0..CRYSTALS + CLUMPS).filter_map(picture).collect()
}

/// A sixth of a crystal, along the x axis. Painting mirrors it and turns it six times.
#[derive(Default)]
struct Sector {
    /// Thin ice, which the sky shows through.
    plates: Vec<Vec<Vec2>>,
    /// Thick ice, which catches the light.
    ribs: Vec<Vec<Vec2>>,
}

impl Sector {
    /// The habit comes from the index, so that every seed has all of them, and the proportions from chance.
    fn grow(index: usize, random: &mut Stream) -> Self {
        let mut sector = Self::default();
        let variant = index / 6;
        let heart = 0.1 + 0.045 * ((variant * 3) % 8) as f32;
        let stem = random.between(0.05, 0.075);
        sector.rib(Vec2::ZERO, Vec2::X * 0.98, stem);
        match index % 6 {
            0 => sector.fern(3 + variant % 4, 0.3 + 0.055 * variant as f32, random),
            1 => sector.dendrite(heart, 1 + variant % 3, random),
            2 => sector.petals(heart * 0.7, 0.4 + 0.05 * variant as f32, random),
            3 => sector.plate(0.5 + 0.065 * variant as f32, variant % 3, random),
            4 => sector.tipped_star(heart, 0.12 + 0.025 * variant as f32, random),
            _ => sector.star(heart, 0.24 + 0.085 * variant as f32, random),
        }
        sector
    }

    /// Close side branches, longest a third of the way out, with twigs of their own.
    fn fern(&mut self, branches: usize, fullness: f32, random: &mut Stream) {
        for branch in 0..branches {
            let out = 0.24 + 0.62 * (branch as f32 + random.around(0.15)) / (branches - 1) as f32;
            let length = (0.85 * out).min((1.06 - out) * fullness * 1.25) * random.between(0.85, 1.05);
            let tip = self.branch(out, length, 0.042);
            if length > 0.24 {
                let fork = tip.lerp(Vec2::X * out, 0.45);
                self.rib(fork, fork + Vec2::X * length * 0.35, 0.032);
            }
        }
    }

    fn dendrite(&mut self, heart: f32, branches: usize, random: &mut Stream) {
        self.hexagon(Vec2::ZERO, heart);
        for branch in 0..branches {
            let out = heart + (0.9 - heart) * (branch as f32 + random.between(0.45, 0.9)) / (branches as f32 + 0.2);
            let length = (0.72 * out).min((1.08 - out) * random.between(0.6, 0.9));
            let tip = self.branch(out, length, 0.05);
            self.plates.push(blade(Vec2::X * out, tip, 0.14));
        }
    }

    /// Broad blades with a rib down each.
    fn petals(&mut self, heart: f32, widest_at: f32, random: &mut Stream) {
        self.hexagon(Vec2::ZERO, heart);
        let half_width = widest_at * random.between(0.3, 0.44);
        let shoulder = vec2((1.0 - half_width * 1.2).max(widest_at), half_width);
        let outline = [Vec2::X * heart * 0.5, vec2(widest_at, half_width), shoulder, Vec2::X];
        self.plates.push(outline.to_vec());
        outline.array_windows().for_each(|&[from, to]| self.rib(from, to, 0.03));
        self.branch(widest_at - half_width * 0.58, half_width * 1.1, 0.03);
    }

    /// A hexagonal plate with growth rings, and arms that sprout from its corners.
    fn plate(&mut self, radius: f32, rings: usize, random: &mut Stream) {
        self.hexagon(Vec2::ZERO, radius);
        for ring in 0..rings {
            self.hexagon(Vec2::ZERO, radius * (0.3 + 0.36 * ring as f32 + random.around(0.08)));
        }
        if radius < 0.8 {
            self.branch((radius + 0.9) / 2.0, (1.0 - radius) * random.between(0.45, 0.65), 0.05);
        }
    }

    /// Arms that end in small plates.
    fn tipped_star(&mut self, heart: f32, tip: f32, random: &mut Stream) {
        self.hexagon(Vec2::ZERO, heart.min(0.8 - 2.0 * tip));
        self.hexagon(Vec2::X * (1.0 - tip), tip);
        self.branch(random.between(0.75, 0.95) * (0.9 - 2.0 * tip), random.between(0.1, 0.24), 0.045);
    }

    /// Slender arms, webbed at the heart, with one pair of spurs.
    fn star(&mut self, web: f32, spur_at: f32, random: &mut Stream) {
        self.plates.push(vec![Vec2::ZERO, Vec2::X, Vec2::from_angle(FRAC_PI_6) * web]);
        self.branch(spur_at, (0.8 * spur_at).min(1.08 - spur_at) * random.between(0.7, 0.95), 0.055);
    }

    fn rib(&mut self, from: Vec2, to: Vec2, width: f32) {
        self.ribs.push(blade(from, to, width));
    }

    /// Ice branches at sixty degrees. Returns the tip.
    fn branch(&mut self, out: f32, length: f32, width: f32) -> Vec2 {
        let tip = Vec2::X * out + Vec2::from_angle(FRAC_PI_3) * length;
        self.rib(Vec2::X * out, tip, width);
        tip
    }

    /// The upper half of a rimmed plate.
    fn hexagon(&mut self, centre: Vec2, radius: f32) {
        let corners: [Vec2; 4] =
            std::array::from_fn(|corner| centre + Vec2::from_angle(corner as f32 * FRAC_PI_3) * radius);
        self.plates.push(corners.to_vec());
        let sides = if centre == Vec2::ZERO { 1 } else { 3 };
        corners.array_windows().take(sides).for_each(|&[from, to]| self.rib(from, to, 0.04));
    }

    fn paint(&self, canvas: &mut Canvas) {
        for (rings, opacity) in [(&self.plates, 0.42), (&self.ribs, 1.0)] {
            let copies = (0..12).flat_map(|copy| {
                let turn = Vec2::from_angle((copy / 2) as f32 * FRAC_PI_3);
                let mirror = vec2(1.0, if copy % 2 == 0 { 1.0 } else { -1.0 });
                rings.iter().map(move |ring| ring.iter().map(|&point| turn.rotate(point * mirror)).collect::<Vec<_>>())
            });
            canvas.fill_all(copies, Vec3::ONE.extend(opacity));
        }
    }
}

/// A bar with the pointed ends of a hexagonal prism.
fn blade(from: Vec2, to: Vec2, width: f32) -> Vec<Vec2> {
    let along = (to - from).normalize_or(Vec2::X) * width / 2.0;
    let (point, across) = (along * 0.58, along.perp());
    vec![from - point, from - across, to - across, to + point, to + across, from + across]
}

/// Crystals that have stuck together: a fluffy heap, densest in the middle.
fn clump(canvas: &mut Canvas, random: &mut Stream) {
    let stretch = vec2(1.0, random.between(0.7, 0.95));
    for _ in 0..16 {
        let radius = random.between(0.2, 0.48);
        let centre = Vec2::from_angle(random.between(0.0, TAU)) * random.between(0.15, 1.0 - radius) * stretch;
        let along = Vec2::from_angle(random.between(0.0, TAU)) * radius;
        canvas.fill(&ellipse(centre, along, random.between(0.6, 1.0)), Vec3::ONE.extend(0.55));
    }
}
