//! The marks on a photo that say where snow lies, and the ways to make them.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, Rgba, RgbaImage};

use crate::config::sections::Sky;
use crate::import::Picture;
use crate::scene::scenery::keyed;

/// The longer side of the sheet that they are made on. Every length here is in its pixels.
const SIDE: f32 = 1536.0;
const PEN_RADIUS: f32 = 3.0;
pub const RUBBER_RADIUS: f32 = 20.0;
/// Colours that differ by less than this in every channel are alike.
const LIKENESS: u8 = 30;
/// Grain and single twigs are blurred away by this much.
const SMOOTHING: f32 = 1.5;
/// The sky ends where its colour changes by this much within so many rows.
const SKYLINE_CONTRAST: u8 = 22;
const SKYLINE_ROWS: u32 = 6;
/// The skyline is the median of this many columns to each side, and a larger step in it is a wall.
const SKYLINE_SMOOTHING: usize = 4;
const WALL: f32 = 8.0;
/// A shorter stretch of skyline is a glint or a wisp of cloud.
const SHORTEST_STRETCH: usize = 12;
/// A horizon is at least so long, is level to within so many rows, and may lie so far above the skyline's lowest point.
const HORIZON_LENGTH: usize = 60;
const HORIZON_UNEVENNESS: f32 = 2.0;
const HORIZON_TILT: f32 = 50.0;
const MOST_UNDOS: usize = 30;
const MARKED: Luma<u8> = Luma([u8::MAX]);
const BARE: Luma<u8> = Luma([0]);

pub struct Marks {
    photo: Arc<Picture>,
    pub sheet: GrayImage,
    earlier: Vec<GrayImage>,
}

impl Marks {
    /// Starts with what a mask marks, if there is one.
    pub fn new(photo: Arc<Picture>, mask: Option<&Picture>, sky: &Sky) -> Self {
        let shape = Vec2::new(photo.aspect(), 1.0);
        let [width, height] = (shape / shape.max_element() * SIDE).round().max(Vec2::ONE).as_uvec2().to_array();
        let sheet = mask.map_or_else(
            || GrayImage::new(width, height),
            |mask| {
                let solid = at_size(&keyed(mask, sky.mask_color, sky.mask_tolerance), width, height);
                GrayImage::from_fn(width, height, |x, y| if solid[(x, y)][3] >= 128 { MARKED } else { BARE })
            },
        );
        Self { photo, sheet, earlier: Vec::new() }
    }

    pub fn size(&self) -> Vec2 {
        Vec2::new(self.sheet.width() as f32, self.sheet.height() as f32)
    }

    /// Call it before each change that is undone as one.
    pub fn remember(&mut self) {
        self.earlier.drain(..self.earlier.len().saturating_sub(MOST_UNDOS));
        self.earlier.push(self.sheet.clone());
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self) -> bool {
        self.earlier.pop().map(|sheet| self.sheet = sheet).is_some()
    }

    pub fn clear(&mut self) {
        self.sheet.fill(BARE[0]);
    }

    /// The line hangs from the pen, so that the snow lies where that went.
    pub fn draw(&mut self, from: Vec2, to: Vec2) {
        self.sweep([from, to].map(|end| end + Vec2::Y * PEN_RADIUS), PEN_RADIUS, MARKED);
    }

    pub fn rub_out(&mut self, from: Vec2, to: Vec2) {
        self.sweep([from, to], RUBBER_RADIUS, BARE);
    }

    /// Marks all that is of like colour and joined to a point.
    pub fn pick_area(&mut self, start: Vec2) {
        let photo = self.smooth_photo();
        let color_at = |point: IVec2| photo.get_pixel_checked(point.x as u32, point.y as u32).copied();
        let Some(wanted) = color_at(start.as_ivec2()) else { return };
        let (mut area, mut edge) = (GrayImage::new(photo.width(), photo.height()), vec![start.as_ivec2()]);
        while let Some(point) = edge.pop() {
            let place = (point.x as u32, point.y as u32);
            if color_at(point).is_some_and(|color| difference(color, wanted) < LIKENESS) && area[place] == BARE {
                area[place] = MARKED;
                edge.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| point + step));
            }
        }
        // That fills small holes, and makes up for the rim that the blur has taken.
        let smoothed = imageops::fast_blur(&area, SMOOTHING);
        self.sheet
            .iter_mut()
            .zip(smoothed.iter())
            .filter(|(_, share)| **share > 64)
            .for_each(|(mark, _)| *mark = MARKED[0]);
    }

    /// Draws along the first sharp change of colour from the top, except over water.
    pub fn guess_skyline(&mut self) {
        let photo = self.smooth_photo();
        let end_of_sky = |x: u32| {
            let change_below = |y: u32| difference(photo[(x, y)], photo[(x, y + SKYLINE_ROWS)]);
            let rows = 0..photo.height().saturating_sub(SKYLINE_ROWS);
            let first = rows.clone().find(|&y| change_below(y) >= SKYLINE_CONTRAST)?;
            let sharpest = (first..rows.end.min(first + SKYLINE_ROWS)).min_by_key(|&y| !change_below(y))?;
            Some(sharpest + SKYLINE_ROWS / 2)
        };
        let ends: Vec<_> = (0..photo.width()).map(end_of_sky).collect();
        let median_at = |x: usize| {
            let mut near =
                ends[x.saturating_sub(SKYLINE_SMOOTHING)..ends.len().min(x + SKYLINE_SMOOTHING + 1)].to_vec();
            near.sort_unstable();
            near[near.len() / 2].map(|y| Vec2::new(x as f32, y as f32))
        };
        let skyline: Vec<Vec2> = (0..ends.len()).filter_map(median_at).collect();
        let stretches = skyline.chunk_by(|from, to| from.distance(*to) < WALL);
        let stretches: Vec<_> = stretches.filter(|stretch| stretch.len() >= SHORTEST_STRETCH).collect();
        let lowest = stretches.iter().copied().flatten().map(|point| point.y).fold(0.0, f32::max);
        for stretch in stretches {
            for (pair, is_horizon) in stretch.windows(2).zip(horizon_in(stretch, lowest)) {
                if !(is_horizon && may_be_water(&photo, pair[0])) {
                    self.draw(pair[0], pair[1]);
                }
            }
        }
    }

    /// In the colour that means solid, on the one that is farthest from it.
    pub fn as_mask(&self, sky: &Sky) -> RgbaImage {
        let [solid, open] = [sky.mask_color.0, sky.mask_color.0.map(|level| if level < 128 { u8::MAX } else { 0 })];
        RgbaImage::from_fn(self.sheet.width(), self.sheet.height(), |x, y| {
            let [red, green, blue] = if self.sheet[(x, y)] == MARKED { solid } else { open };
            Rgba([red, green, blue, u8::MAX])
        })
    }

    fn smooth_photo(&self) -> RgbaImage {
        imageops::fast_blur(&at_size(&self.photo, self.sheet.width(), self.sheet.height()), SMOOTHING)
    }

    fn sweep(&mut self, [from, to]: [Vec2; 2], radius: f32, paint: Luma<u8>) {
        let (low, high) =
            ((from.min(to) - radius).as_uvec2(), (from.max(to) + radius + 1.0).min(self.size()).as_uvec2());
        for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let along = (centre - from).dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
            if from.lerp(to, along.clamp(0.0, 1.0)).distance(centre) <= radius {
                self.sheet[(x, y)] = paint;
            }
        }
    }
}

/// Which points lie on open water or a far plain: those in a long, level line that all else rises above.
fn horizon_in(stretch: &[Vec2], lowest: f32) -> Vec<bool> {
    let mut is_horizon = vec![false; stretch.len()];
    for (start, line) in stretch.windows(HORIZON_LENGTH).enumerate() {
        let is_level = line.iter().all(|point| (point.y - line[0].y).abs() <= HORIZON_UNEVENNESS);
        if is_level && line[0].y > lowest - HORIZON_TILT {
            is_horizon[start..][..HORIZON_LENGTH].fill(true);
        }
    }
    is_horizon
}

/// Water under this point of the horizon is blue, or else mirrors much of the sky's light.
fn may_be_water(photo: &RgbaImage, point: Vec2) -> bool {
    let (x, y) = (point.x as u32, point.y as u32);
    let [sky, ground] = [y.saturating_sub(SKYLINE_ROWS), (y + SKYLINE_ROWS).min(photo.height() - 1)]
        .map(|y| photo[(x, y)].0.map(u32::from));
    let ([red, green, blue, _], light) = (ground, |color: [u32; 4]| color[..3].iter().sum::<u32>());
    (blue > red + 8 && blue + 10 >= green) || 2 * light(ground) >= light(sky)
}

fn at_size(picture: &Picture, width: u32, height: u32) -> RgbaImage {
    imageops::resize(&picture.levels_within(2 * SIDE as u32)[0], width, height, FilterType::Triangle)
}

fn difference(a: Rgba<u8>, b: Rgba<u8>) -> u8 {
    a.0.into_iter().zip(b.0).map(|(a, b)| a.abs_diff(b)).max().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_skyline_takes_a_flat_roof_and_leaves_a_tilted_sea_bare() {
        let photo = RgbaImage::from_fn(1536, 864, |x, y| {
            let skyline = if (200..500).contains(&x) { 300 } else { 500 + x / 60 };
            Rgba(if y < skyline { [150, 180, 230, 255] } else { [20, 50, 90, 255] })
        });
        let sky = crate::testing::config("").sky;
        let mut marks = Marks::new(Arc::new(Picture::from_premultiplied(photo)), None, &sky);
        marks.guess_skyline();
        let is_marked = |x| (0..864).any(|y| marks.sheet[(x, y)] == MARKED);
        assert!((215..485).all(is_marked) && !(0..185).chain(515..1536).any(is_marked));
    }
}
