//! Finishes a plate: rounds its snow, shades what is sheltered, and bakes in the light of its own lamps.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::plate::{EMPTY, GOLDEN_RATIO, Plate, to_byte};
use crate::scene::models::paint::MOST_GLOW;
use crate::scene::models::sculpture::{Glow, Sculpture};
use crate::scene::noise::Noise;

const TAPS: usize = 14;
const DEEPEST_SHELTER: f32 = 0.88;

impl Plate {
    /// Depths are stored as shares of `deepest`, which is in the model's units.
    pub fn shade(&mut self, sculpture: &Sculpture, deepest: f32) {
        let scale = self.texels_per_unit;
        self.melt_snow(sculpture.melt * scale);
        self.melt_snow(sculpture.melt * scale / 2.0);
        if self.eye.is_some() {
            self.shelter_in_perspective(sculpture.shelter * scale, deepest * scale);
        } else {
            self.shelter(sculpture.shelter * scale, deepest * scale);
        }
        if !sculpture.glows.is_empty() {
            self.bake_light(&sculpture.glows);
        }
    }

    /// Gives each texel of snow the mean normal of the snow around it.
    fn melt_snow(&mut self, reach: f32) {
        let spiral = |tap: usize| {
            let way = Vec2::from_angle(tap as f32 * GOLDEN_RATIO * std::f32::consts::TAU);
            self.offset(way * reach * (tap as f32 / TAPS as f32).sqrt())
        };
        let offsets: [isize; TAPS] = std::array::from_fn(spiral);
        let is_snow = |index: usize| self.paint.get(index).is_some_and(|paint| paint[2] == u8::MAX);
        let before = self.relief.clone();
        for index in (0..before.len()).filter(|&index| is_snow(index)) {
            let (mut x, mut y, mut count) = (0, 0, 0);
            for other in offsets.iter().map(|&offset| index.wrapping_add_signed(offset)) {
                if is_snow(other) && (self.depths[other] - self.depths[index]).abs() < 4.0 * reach + 1.0 {
                    (x, y, count) = (x + u32::from(before[other][0]), y + u32::from(before[other][1]), count + 1);
                }
            }
            self.relief[index] = [(x / count.max(1)) as u8, (y / count.max(1)) as u8, 0, 0];
        }
    }

    /// Stores the depths, and the shade of whatever juts out within `reach` above each texel.
    fn shelter(&mut self, reach: f32, deepest: f32) {
        let taps: [(isize, f32); TAPS] = std::array::from_fn(|tap| {
            let far = reach * (tap + 1) as f32 / TAPS as f32 + 1.0;
            let lean = ((tap as f32 * GOLDEN_RATIO).fract() - 0.5) * 2.6;
            (self.offset(Vec2::new(lean.sin(), -lean.cos()) * far), 1.0 / (far + 1.0))
        });
        for (index, &depth) in self.depths.iter().enumerate().filter(|(_, depth)| **depth < EMPTY) {
            let hidden = |&(offset, per_texel): &(isize, f32)| {
                let above = self.depths.get(index.wrapping_add_signed(offset)).copied().unwrap_or(EMPTY);
                ((depth - above) * per_texel - 0.25).clamp(0.0, 1.0)
            };
            let sheltered = taps.iter().map(hidden).sum::<f32>() / TAPS as f32;
            self.relief[index][2] = to_byte(depth / deepest / 2.0 + 0.5);
            self.relief[index][3] = to_byte(1.0 - DEEPEST_SHELTER * sheltered);
        }
    }

    /// The same for walls that run into the distance: only what stands before a texel's own plane shades it.
    /// It also weathers the paint, as large plain walls would look like cardboard.
    fn shelter_in_perspective(&mut self, reach: f32, deepest: f32) {
        const FEWER_TAPS: usize = 10;
        let taps: [isize; FEWER_TAPS] = std::array::from_fn(|tap| {
            let far = reach * ((tap + 1) as f32 / FEWER_TAPS as f32).powf(1.6) + 1.5;
            let lean = ((tap as f32 * GOLDEN_RATIO).fract() - 0.5) * 3.4;
            self.offset(Vec2::new(lean.sin(), -lean.cos()) * far)
        });
        let whole = self.size.as_vec2();
        let mut positions = vec![None; self.depths.len()];
        self.within(Vec2::ZERO, whole, |plate, index, centre| {
            positions[index] = (plate.depths[index] < EMPTY).then(|| plate.position(index, centre));
        });
        self.within(Vec2::ZERO, whole, |plate, index, centre| {
            let Some(here) = positions[index] else { return };
            let normal = plate.normal(index);
            let hidden = |there: Vec3| {
                let away = here.distance(there) + 0.5;
                (1.8 * normal.dot(there - here) / away - 0.25).clamp(0.0, 1.0)
                    * (2.0 - away / (1.5 * reach)).clamp(0.0, 1.0)
            };
            let others = taps.iter().filter_map(|&tap| *positions.get(index.wrapping_add_signed(tap))?);
            let sheltered = others.map(hidden).sum::<f32>() / FEWER_TAPS as f32;
            // Steps of depth would show as bands in the light of a near lamp.
            let dither = centre.dot(Vec2::new(0.754_877_7, 0.569_840_3)).fract() - 0.5;
            plate.relief[index][2] = to_byte(here.z / deepest / 2.0 + 0.5 + dither / 255.0);
            plate.relief[index][3] = to_byte(1.0 - DEEPEST_SHELTER * sheltered);

            let on_wall = Vec2::new(here.x + here.z, 0.55 * here.y) / plate.texels_per_unit;
            let worn = 0.97 + 0.06 * Noise::FIXED.at(on_wall / 1.1) + 0.035 * Noise::FIXED.at(on_wall / 0.23);
            plate.finish[index][..3].iter_mut().for_each(|channel| *channel = (f32::from(*channel) * worn) as u8);
        });
    }

    /// Nothing casts a shadow in this light.
    fn bake_light(&mut self, glows: &[Glow]) {
        let mut light = vec![0.0; self.depths.len()];
        for glow in glows {
            let (source, reach) = (self.onto_plate.transform_point3(glow.centre), glow.reach * self.texels_per_unit);
            let (shown, spread) = match self.eye {
                Some(eye) => (eye.xy() + (source - eye).xy() * eye.z / (eye.z - source.z), 1.3 * reach),
                None => (source.xy(), reach),
            };
            self.within(shown - spread, shown + spread, |plate, index, centre| {
                if plate.depths[index] == EMPTY {
                    return;
                }
                let offset = (source - plate.position(index, centre)) / reach;
                let away = offset.length_squared();
                if away < 1.0 {
                    let facing = (0.25 + 0.75 * plate.normal(index).dot(offset.normalize_or_zero())).max(0.0);
                    light[index] += glow.strength * facing * (1.0 - away).powi(2) / (1.0 + 16.0 * away);
                }
            });
        }
        for ((finish, relief), light) in self.finish.iter_mut().zip(&self.relief).zip(light) {
            let openness = if self.eye.is_some() { f32::from(relief[3]) / 255.0 } else { 1.0 };
            finish[3] = to_byte(((f32::from(finish[3]) / 255.0).powi(2) + light * openness / MOST_GLOW).sqrt());
        }
    }
}
