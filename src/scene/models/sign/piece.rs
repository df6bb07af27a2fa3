//! Cuts a picture into the pieces that stand by themselves. Lengths are in units of about a capital's height, with y up.

use glam::{IVec2, Vec2, Vec3};
use image::{Rgba, RgbaImage};

/// A blot whose bottom is higher than this above its piece's foot needs a rod to hold it up.
const FLOATING: f32 = 0.08;
const MOST_RODS: usize = 12;
/// Blots that share this much of the narrower one's width are one letter.
const SHARED_WIDTH: f32 = 0.6;
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

/// One or more blots of ink that stand together, such as an i and its dot.
pub struct Piece {
    /// Its own part of the picture.
    pixels: RgbaImage,
    pub pixels_per_unit: f32,
    /// The bottom left and top right corner of that part, from the middle of its foot.
    pub low: Vec2,
    pub high: Vec2,
    /// Where its foot is, from the left end of the picture's baseline. That of a letter with a tail is below the line.
    pub foot: Vec2,
    /// A point at the bottom of each blot that floats.
    pub floating: Vec<Vec2>,
}

/// Pixels that touch, and the box round them.
struct Blot {
    pixels: Vec<IVec2>,
    low: IVec2,
    high: IVec2,
}

impl Piece {
    /// From left to right. `baseline` is in pixels from the top.
    pub fn letters(picture: &RgbaImage, baseline: f32, pixels_per_unit: f32) -> Vec<Self> {
        let mut letters: Vec<Vec<Blot>> = Vec::new();
        for blot in blots(picture) {
            let shares_room = |other: &Blot| {
                let narrower = (blot.high - blot.low).x.min((other.high - other.low).x);
                (other.high.x.min(blot.high.x) - blot.low.x) as f32 > SHARED_WIDTH * narrower as f32
            };
            match letters.iter_mut().rev().take(3).find(|letter| letter.iter().any(shares_room)) {
                Some(letter) => letter.push(blot),
                None => letters.push(vec![blot]),
            }
        }
        letters.into_iter().filter_map(|blots| Self::new(picture, blots, Some(baseline), pixels_per_unit)).collect()
    }

    /// All of a picture, on its lowest point. Its baseline is its bottom edge.
    pub fn whole(picture: &RgbaImage, pixels_per_unit: f32) -> Option<Self> {
        Self::new(picture, blots(picture), None, pixels_per_unit)
    }

    fn new(picture: &RgbaImage, mut blots: Vec<Blot>, baseline: Option<f32>, pixels_per_unit: f32) -> Option<Self> {
        let low = blots.iter().map(|blot| blot.low).reduce(IVec2::min)? - 1;
        let high = blots.iter().map(|blot| blot.high).reduce(IVec2::max)? + 1;
        let mut pixels = RgbaImage::new((high - low).x as u32, (high - low).y as u32);
        // With the soft edge round each.
        for at in blots
            .iter()
            .flat_map(|blot| &blot.pixels)
            .flat_map(|&at| SIDES.map(|side| at + side).into_iter().chain([at]))
        {
            pixels[((at - low).x as u32, (at - low).y as u32)] = pixel_at(picture, at);
        }
        let bottom = (high.y - 1) as f32;
        let foot = Vec2::new((low.x + high.x) as f32 / 2.0, baseline.map_or(bottom, |baseline| baseline.max(bottom)));
        let from_foot = |at: Vec2| (at - foot) * Vec2::new(1.0, -1.0) / pixels_per_unit;
        blots.sort_by_key(|blot| std::cmp::Reverse(blot.pixels.len()));
        let underside = |blot: &Blot| {
            let below = Vec2::new((blot.low.x + blot.high.x) as f32 / 2.0, (2 * blot.high.y - blot.low.y) as f32);
            blot.pixels
                .iter()
                .copied()
                .map(IVec2::as_vec2)
                .min_by(|a, b| a.distance_squared(below).total_cmp(&b.distance_squared(below)))
        };
        let floats = |blot: &&Blot| from_foot(blot.high.as_vec2()).y > FLOATING;
        Some(Self {
            pixels,
            pixels_per_unit,
            low: from_foot(low.with_y(high.y).as_vec2()),
            high: from_foot(high.with_y(low.y).as_vec2()),
            foot: Vec2::new(foot.x, baseline.unwrap_or(picture.height() as f32) - foot.y) / pixels_per_unit,
            floating: blots.iter().filter(floats).take(MOST_RODS).filter_map(underside).map(from_foot).collect(),
        })
    }

    /// The share of a point that is ink.
    pub fn cover_at(&self, point: Vec2) -> f32 {
        crate::import::picture::alpha_at(&self.pixels, (point - self.low) / (self.high - self.low))
    }

    /// The albedo of the ink at a point, if there is some.
    pub fn albedo_at(&self, point: Vec2) -> Option<Vec3> {
        let at = Vec2::new(point.x - self.low.x, self.high.y - point.y) * self.pixels_per_unit;
        let Rgba([red, green, blue, alpha]) = pixel_at(&self.pixels, at.as_ivec2());
        (alpha > 0).then(|| (Vec3::new(red.into(), green.into(), blue.into()) / f32::from(alpha)).powf(2.2))
    }
}

fn pixel_at(picture: &RgbaImage, at: IVec2) -> Rgba<u8> {
    picture.get_pixel_checked(at.x as u32, at.y as u32).copied().unwrap_or(Rgba([0; 4]))
}

/// By their left edges.
fn blots(picture: &RgbaImage) -> Vec<Blot> {
    let size = IVec2::new(picture.width() as i32, picture.height() as i32);
    let mut is_taken = vec![false; size.element_product() as usize];
    let mut take = |at: IVec2| {
        pixel_at(picture, at)[3] >= 128 && !std::mem::replace(&mut is_taken[(at.y * size.x + at.x) as usize], true)
    };
    let mut blots = Vec::new();
    for start in (0..size.x).flat_map(|x| (0..size.y).map(move |y| IVec2::new(x, y))) {
        if !take(start) {
            continue;
        }
        let (mut blot, mut visited) = (Blot { pixels: vec![start], low: start, high: start }, 0);
        while let Some(&at) = blot.pixels.get(visited) {
            (blot.low, blot.high, visited) = (blot.low.min(at), blot.high.max(at + 1), visited + 1);
            blot.pixels.extend(SIDES.map(|side| at + side).into_iter().filter(|&next| take(next)));
        }
        blots.push(blot);
    }
    blots
}
