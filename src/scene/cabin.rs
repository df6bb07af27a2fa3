//! The log cabin, seen from a corner: a gable to one side and the long wall, under its roof, to the other.
//!
//! It is drawn in its own units: the origin is the foot of the near corner, and the walls are 1 high.

use std::ops::Range;

use glam::{Vec2, Vec3, vec2};

use super::Site;
use super::canvas::{Canvas, Ink, ellipse, leaf, rectangle};
use super::scenery::{Prop, Stance};
use super::solids::Solids;
use crate::random::Stream;

const GABLE_WIDTH: f32 = 1.6;
const WALL_LENGTH: f32 = 1.55;
const APEX: Vec2 = vec2(-GABLE_WIDTH / 2.0, 1.68);
/// From the apex to the end of a rafter, on the side of the long wall.
const RAFTER: Vec2 = vec2(1.04, -0.78);
/// From the apex along the roof's ridge.
const RIDGE: Vec2 = vec2(WALL_LENGTH + 0.02, -0.03);
const CHIMNEY: Vec2 = vec2(0.22, 2.02);
/// The walls go on this far below the floor, into the hill.
const FOOTING: f32 = -0.7;
const LOG: f32 = 0.135;

pub struct Cabin {
    corner: Vec2,
    /// World units for each of its own. A negative x mirrors it.
    scale: Vec2,
}

impl Cabin {
    /// Takes the most level place in the middle of the screen, clear of the firs at its sides.
    pub(super) fn new(site: &Site) -> Self {
        let mut random = site.seed.stream("cabin", 0);
        let size = random.between(0.058, 0.066) * (site.width / 0.9).clamp(0.6, 1.0);
        let heights = |x: f32| site.ridge.heights_between(x - GABLE_WIDTH * size, x + GABLE_WIDTH * size);
        let span = site.width.min(16.0 / 9.0);
        let (first, last) = if span < 1.0 { (0.6, 0.72) } else { (0.34, 0.62) };
        let places = (0..12).map(|_| span * random.between(first, last));
        let unevenness = |x: &f32| heights(*x).y - heights(*x).x;
        let x = places.min_by(|a, b| unevenness(a).total_cmp(&unevenness(b))).unwrap_or_default();
        let floor = ((heights(x).x + heights(x).y) / 2.0 + 0.12 * size).min(heights(x).x - 0.9 * FOOTING * size);
        // The roof's visible side faces the light.
        Self { corner: vec2(x, floor), scale: vec2(size.copysign(site.light_side(x)), size) }
    }

    pub fn footprint(&self) -> Range<f32> {
        let reach = 1.7 * self.scale.y;
        self.corner.x - reach..self.corner.x + reach
    }

    pub fn lamp(&self) -> Vec2 {
        self.corner
    }

    pub(super) fn build(&self, site: &Site, solids: &mut Solids) -> Option<Prop> {
        let far_eave = APEX + RAFTER * vec2(-1.0, 1.0);
        let roof =
            [far_eave, APEX, APEX + RIDGE, APEX + RIDGE + RAFTER, APEX + RAFTER].map(|point| point + vec2(0.0, 0.1));
        solids.add_polygon(&self.all(roof));
        solids.add_polygon(&self.all(rectangle(vec2(-GABLE_WIDTH, FOOTING), vec2(WALL_LENGTH, 1.05))));
        solids.add_polygon(&self.all(rectangle(CHIMNEY - vec2(0.18, 0.5), CHIMNEY + vec2(0.18, 0.0))));

        let (middle, reach) = (self.at(Vec2::Y * 0.5), Vec2::splat(2.6 * self.scale.y));
        let mut canvas = Canvas::aligned(middle - reach, middle + reach, site.sharpness)?;
        let mut random = site.seed.stream("cabin", 1);
        self.paint_walls(site, &mut canvas, &mut random);
        self.paint_door(site, &mut canvas);
        self.paint_roof(site, &mut canvas, &mut random);
        self.paint_chimney(site, &mut canvas, &mut random);
        let windows = [
            (vec2(-0.48, 0.56), vec2(0.2, 0.2)),
            (vec2(0.46, 0.5), vec2(0.16, 0.18)),
            (vec2(1.08, 0.5), vec2(0.16, 0.18)),
        ];
        for (centre, half) in windows.into_iter().chain([(vec2(APEX.x, 1.2), vec2(0.09, 0.1))]) {
            self.paint_window(site, &mut canvas, centre, half);
        }
        canvas.into_prop(Stance::Planted)
    }

    fn at(&self, point: Vec2) -> Vec2 {
        self.corner + point * self.scale
    }

    fn all(&self, points: impl IntoIterator<Item = Vec2>) -> Vec<Vec2> {
        points.into_iter().map(|point| self.at(point)).collect()
    }

    fn blend(&self, from: (Vec2, Vec3), to: (Vec2, Vec3)) -> Ink {
        Ink::Blend([(self.at(from.0), from.1), (self.at(to.0), to.1)])
    }

    fn paint_walls(&self, site: &Site, canvas: &mut Canvas, random: &mut Stream) {
        let wood = site.config.scene.cabin_color.rgb();
        let courses = (0..).map(|course| FOOTING + course as f32 * LOG).take_while(|&y| y < APEX.y - LOG);
        for y in courses {
            let half_gable = ((APEX.y - y - 0.3 * LOG) * RAFTER.x / -RAFTER.y).min(GABLE_WIDTH / 2.0);
            let mut log = |left: f32, right: f32, tone: f32| {
                let color = wood * tone * random.between(0.88, 1.12);
                let ink = self.blend((vec2(0.0, y), color * 0.45), (vec2(0.0, y + 0.7 * LOG), color));
                canvas.fill(&self.all(rectangle(vec2(left, y), vec2(right, y + 1.1 * LOG))), ink);
            };
            // The eaves shade the top of the long wall.
            if y < 1.0 {
                log(0.0, WALL_LENGTH, 0.85 - 0.5 * (y - 0.55).max(0.0));
            }
            log(APEX.x - half_gable, APEX.x + half_gable, 1.0 - 0.3 * (y - 0.8).max(0.0));
            for x in [-GABLE_WIDTH, 0.0, WALL_LENGTH].into_iter().filter(|_| y < 0.9) {
                let end = vec2(x + random.around(0.012), y + LOG / 2.0);
                canvas.fill(&self.all(ellipse(end, Vec2::X * LOG * 0.56, 1.0)), wood * 0.45);
                canvas.fill(&self.all(ellipse(end, Vec2::X * LOG * 0.42, 1.0)), wood * random.between(1.05, 1.35));
            }
        }
    }

    fn paint_door(&self, site: &Site, canvas: &mut Canvas) {
        let wood = site.config.scene.cabin_color.rgb();
        canvas.fill(&self.all(rectangle(vec2(-1.38, FOOTING), vec2(-0.92, 0.82))), wood * 0.35);
        for plank in 0..4 {
            let left = -1.345 + plank as f32 * 0.1;
            canvas.fill(
                &self.all(rectangle(vec2(left, FOOTING), vec2(left + 0.09, 0.78))),
                wood * vec2(1.0, 0.7).extend(0.7),
            );
        }
        canvas.fill(
            &self.all(ellipse(vec2(-1.01, 0.36), Vec2::X * 0.022, 1.0)),
            site.config.scene.window_color.rgb() * 0.8,
        );
    }

    fn paint_roof(&self, site: &Site, canvas: &mut Canvas, random: &mut Stream) {
        let (eave, far_eave) = (APEX + RAFTER, APEX + RAFTER * vec2(-1.0, 1.0));
        let (board, snow) = (vec2(0.0, -0.09), vec2(0.0, 0.12));
        let edge = [far_eave, APEX, eave, eave + RIDGE];
        let boards = edge.into_iter().chain(edge.into_iter().rev().map(|point| point + board));
        canvas.fill(&self.all(boards), site.config.scene.cabin_color.rgb() * 0.4);

        let icicles: Vec<_> = (0..22)
            .map(|_| {
                let root = eave + RIDGE * random.between(0.0, 1.0);
                self.all(leaf(root, root - Vec2::Y * (0.1 + 0.2 * random.between(0.0, 1.0).powi(3)), 0.035, 0.2))
            })
            .collect();
        canvas.fill_all(icicles, Ink::Flat(site.snow(0.7).extend(0.85)));

        // The blanket's rim is a row of lumps, so that no edge of it is ruled.
        let mut rim = |from: Vec2, to: Vec2| -> Vec<Vec<Vec2>> {
            let along = (to - from).normalize();
            let lump = |step: usize| {
                let centre = from.lerp(to, 0.06 + 0.88 * step as f32 / 11.0) + snow * 0.42;
                self.all(ellipse(centre, along * random.between(0.13, 0.2), random.between(0.36, 0.44)))
            };
            (0..12).map(lump).collect()
        };
        let gable_rim = [rim(far_eave, APEX), rim(APEX, eave)].concat();
        canvas.fill_all(gable_rim, self.blend((far_eave, site.snow(0.4)), (APEX, site.snow(0.62))));
        canvas.fill_all(rim(eave, eave + RIDGE), site.snow(0.45));
        let slope = [APEX + snow, APEX + RIDGE + snow, eave + RIDGE + snow * 0.7, eave + snow * 0.7];
        canvas.fill(&self.all(slope), self.blend((eave, site.snow(0.58)), (eave.with_y(APEX.y), site.snow(0.92))));
    }

    fn paint_chimney(&self, site: &Site, canvas: &mut Canvas, random: &mut Stream) {
        let stone = site.config.scene.cabin_color.rgb().lerp(site.snow(0.0), 0.55);
        canvas.fill(&self.all(rectangle(CHIMNEY - vec2(0.15, 0.52), CHIMNEY + vec2(0.15, 0.0))), stone * 0.5);
        for course in 0..6 {
            let (top, joint) = (-0.085 * course as f32, random.around(0.07));
            let overhang = if course == 0 { 0.18 } else { 0.145 };
            for (left, right) in [(-overhang, joint - 0.008), (joint + 0.008, overhang)] {
                let block = rectangle(CHIMNEY + vec2(left, top - 0.072), CHIMNEY + vec2(right, top));
                canvas.fill(&self.all(block), stone * random.between(0.7, 1.1));
            }
        }
        canvas.fill(&self.all(ellipse(CHIMNEY - vec2(0.0, 0.53), Vec2::X * 0.22, 0.25)), site.snow(0.84));
    }

    fn paint_window(&self, site: &Site, canvas: &mut Canvas, centre: Vec2, half: Vec2) {
        let (light, frame) = (site.config.scene.window_color.rgb(), site.config.scene.cabin_color.rgb() * 0.5);
        let pane = |half: Vec2| self.all(rectangle(centre - half, centre + half));
        canvas.fill(&pane(half + 0.04), frame);
        canvas.fill(
            &pane(half),
            self.blend((centre - half * Vec2::Y, light.lerp(Vec3::ONE, 0.55)), (centre + half * Vec2::Y, light)),
        );
        canvas.fill_all([pane(half.with_x(0.014)), pane(half.with_y(0.014))], frame);
        let sill = centre - Vec2::Y * (half.y + 0.025);
        canvas.fill(&self.all(ellipse(sill, Vec2::X * (half.x + 0.07), 0.14)), site.snow(0.9).lerp(light, 0.45));
        let radius = 5.0 * half.y;
        let color = (light * Vec3::new(1.0, 0.85, 0.7)).extend(0.55);
        let glow = Ink::Glow { centre: self.at(centre), radius: radius * self.scale.y, color };
        canvas.fill(&pane(Vec2::splat(radius)), glow);
    }
}
