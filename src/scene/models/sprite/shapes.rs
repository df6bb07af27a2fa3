//! Draws a sculpture's strokes, facets and lumps on a plate.

use glam::{FloatExt, Vec2, Vec3, Vec3Swizzles};

use super::plate::{GOLDEN_RATIO, Ink, Plate};
use crate::scene::models::Paint;
use crate::scene::models::sculpture::{Joint, Lump, Sculpture, Stroke};

/// A thinner stroke would fall between texels. Only some of those are drawn, at this radius, in texels.
const THINNEST: f32 = 0.6;
/// Long strokes are drawn in pieces of about this many texels, whose boxes are mostly full.
const PIECE: f32 = 12.0;
/// In texels: a ray has met a lump when it is this near, and never steps less than that.
const TOUCHING: f32 = 0.12;
const SHORTEST_STEP: f32 = 0.3;

/// A paint as it is in some season, if it is there at all.
type InSeason = fn(Paint) -> Option<Paint>;

impl Plate {
    pub fn draw(&mut self, sculpture: &Sculpture, in_season: InSeason) {
        let (onto_plate, scale) = (self.onto_plate, self.texels_per_unit);
        let shown = |(point, radius): Joint| {
            let (seen, enlarged) = sculpture.seen(point);
            (onto_plate.transform_point3(seen), radius * scale * enlarged)
        };
        for (index, stroke) in sculpture.strokes.iter().enumerate() {
            let ends = stroke.ends.map(shown);
            if (index as f32 * GOLDEN_RATIO).fract() * THINNEST < (ends[0].1 + ends[1].1) / 2.0
                && let Some(paint) = in_season(stroke.paint)
            {
                self.draw_stroke(&Stroke { ends, paint, ..*stroke });
            }
        }
        for facet in &sculpture.facets {
            let Some(paint) = in_season(facet.paint) else { continue };
            let [a, b, c] = facet.corners;
            let (normal, sight) = ((b - a).cross(c - a), sculpture.eye.map_or(Vec3::Z, |eye| a - eye));
            let corners = facet.corners.map(|corner| shown((corner, 0.0)).0);
            self.draw_facet(corners, normal * -normal.dot(sight).signum(), paint.into());
        }
        // They come last, as a ray ends at whatever is drawn already.
        for lump in sculpture.lumps.iter().filter(|lump| in_season((lump.paint)(lump.low, Vec3::Y)).is_some()) {
            self.draw_lump(
                lump,
                lump.corners().map(|corner| shown((corner, 0.0)).0.xy()),
                sculpture.whiteness,
                in_season,
            );
        }
    }

    fn draw_stroke(&mut self, stroke: &Stroke) {
        let [(from, first_radius), (to, last_radius)] = stroke.ends;
        let pieces = (from.xy().distance(to.xy()) / PIECE.max(4.0 * first_radius)).ceil().max(1.0);
        let joint = |piece: u32| {
            let along = piece as f32 / pieces;
            (from.lerp(to, along), first_radius.lerp(last_radius, along).max(THINNEST))
        };
        for piece in 0..pieces as u32 {
            self.draw_cone(joint(piece), joint(piece + 1), stroke);
        }
    }

    fn draw_cone(&mut self, (from, first_radius): Joint, (to, last_radius): Joint, stroke: &Stroke) {
        let reach = first_radius.max(last_radius);
        let run = (to - from).xy();
        let to_share = run / run.length_squared().max(1e-6);
        // The round ends of one that runs into the distance would show as a row of beads.
        let is_tube = self.eye.is_some() && run.length_squared() > 1.0;
        self.fill(from.min(to).xy() - reach, from.max(to).xy() + reach, stroke.paint.into(), stroke.facing, |point| {
            let past = (point - from.xy()).dot(to_share);
            let along = past.clamp(0.0, 1.0);
            let (axis, radius) = (from.lerp(to, along), first_radius.lerp(last_radius, along));
            let aside = point - axis.xy();
            (aside.length_squared() < radius * radius).then(|| {
                let axis = if is_tube { from.lerp(to, past) } else { axis };
                let aside = point - axis.xy();
                let bulge = (radius * radius - aside.length_squared()).max(0.0).sqrt();
                (axis.z - bulge, Vec3::new(aside.x, -aside.y, -bulge) / radius)
            })
        });
    }

    fn draw_facet(&mut self, [a, b, c]: [Vec3; 3], normal: Vec3, ink: Ink) {
        let area = (b - a).xy().perp_dot((c - a).xy());
        self.fill(a.min(b).min(c).xy(), a.max(b).max(c).xy(), ink, normal, |point| {
            let share = |from: Vec3, to: Vec3| (to - from).xy().perp_dot(point - from.xy()) / area;
            let shares = Vec3::new(share(b, c), share(c, a), share(a, b));
            shares.cmpge(Vec3::splat(-1e-4)).all().then(|| (shares.dot(Vec3::new(a.z, b.z, c.z)), Vec3::ZERO))
        });
    }

    /// Draws the texels of a box for which `surface` gives a depth and a rounding, unless something nearer is there.
    /// The normal is that rounding added to `facing`.
    fn fill(&mut self, low: Vec2, high: Vec2, ink: Ink, facing: Vec3, surface: impl Fn(Vec2) -> Option<(f32, Vec3)>) {
        self.within(low, high, |plate, index, centre| {
            let Some((depth, rounding)) = surface(centre) else { return };
            let is_in_front = depth < plate.depths[index];
            plate.date(index, ink, rounding.xy(), is_in_front);
            if is_in_front {
                plate.put(index, depth, rounding + facing, ink);
            }
        });
    }

    /// Marches a ray through its box, which has these corners on the plate, for each texel.
    fn draw_lump(&mut self, lump: &Lump, corners: [Vec2; 8], whiteness: f32, in_season: InSeason) {
        let (low, high) =
            corners.into_iter().fold((Vec2::MAX, Vec2::MIN), |(low, high), at| (low.min(at), high.max(at)));
        let off_plate = (self.onto_plate * lump.pose).inverse();
        let texel = off_plate.transform_vector3(Vec3::X).length();
        let bend = self.eye.map_or(0.0, |eye| -1.0 / eye.z);
        let bent = |depth: f32| depth / (1.0 + bend * depth);
        self.within(low, high, |plate, index, centre| {
            let sight = plate.eye.map_or(Vec3::Z, |eye| (centre.extend(0.0) - eye) * bend);
            let (start, way) =
                (off_plate.transform_point3(centre.extend(0.0)), off_plate.transform_vector3(sight) + 1e-9);
            let (first, second) = ((lump.low - start) / way, (lump.high - start) / way);
            let (mut depth, last) = (first.min(second).max_element(), first.max(second).min_element());
            while depth < last && bent(depth) < plate.depths[index] {
                let point = start + way * depth;
                let away = (lump.distance)(point);
                if away < TOUCHING * texel {
                    let slope = |axis: Vec3| (lump.distance)(point + axis * 0.6 * texel) - away;
                    let normal = Vec3::from(Vec3::AXES.map(slope)).normalize_or(Vec3::Y);
                    let Some(paint) = in_season((lump.paint)(point, normal)) else { return };
                    plate.date(index, paint.into(), Vec2::Y * normal.y, true);
                    let normal = lump.pose.transform_vector3(normal + Vec3::Y * whiteness * paint.snow);
                    return plate.put(index, bent(depth), normal, paint.into());
                }
                depth += (away / texel).max(SHORTEST_STEP) * sight.length_recip();
            }
        });
    }
}
