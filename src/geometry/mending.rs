//! Fills outlines as drawing tools leave them: with stray holes, holes that overlap, and sides that cross.

use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use super::polygon::{self, OutlineFault, Triangle, edges};

/// More would be a scribble, and slow to untangle.
const MOST_CROSSINGS: usize = 1000;

pub struct Filled {
    /// None if there is no area.
    pub triangles: Vec<Triangle>,
    /// What had to be mended, and where.
    pub flaw: Option<String>,
}

pub fn fill(outline: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Filled, String> {
    let has_area = |hole: &&Vec<DVec2>| polygon::triangulate(hole, &[]).err() != Some(OutlineFault::NoArea);
    let holes: Vec<_> = holes.iter().filter(has_area).cloned().collect();
    let flaw = match polygon::triangulate(outline, &holes) {
        Ok(triangles) => return Ok(Filled { triangles, flaw: None }),
        Err(OutlineFault::NoArea) => return Ok(Filled { triangles: Vec::new(), flaw: None }),
        Err(crossing @ OutlineFault::Crosses(_)) => crossing.to_string(),
        Err(OutlineFault::Overlaps) => {
            let DVec2 { x, y } = overlap_in(outline, &holes);
            format!("has a side or a hole that overlaps another, or lies outside it, near ({x:.1}, {y:.1})")
        }
    };
    if polygon::crossings(&[&[outline.to_vec()], &holes[..]].concat(), MOST_CROSSINGS + 1).len() > MOST_CROSSINGS {
        return Err(format!("crosses itself more often than the limit of {MOST_CROSSINGS} times"));
    }
    // Holes that wound opposite ways would cancel where they overlap.
    let holes: Vec<_> = holes.iter().map(|hole| anticlockwise(hole)).collect();
    let pieces = anticlockwise(outline).overlay(&holes, OverlayRule::Difference, FillRule::NonZero);
    let as_rings = |piece: Vec<Vec<[f64; 2]>>| -> Vec<Vec<DVec2>> {
        piece.into_iter().map(|ring| ring.into_iter().map(DVec2::from).collect()).collect()
    };
    let triangles = pieces.into_iter().flat_map(|piece| polygon::clip_ears(&as_rings(piece))).collect();
    Ok(Filled { triangles, flaw: Some(flaw) })
}

fn anticlockwise(ring: &[DVec2]) -> Vec<[f64; 2]> {
    let mut points: Vec<_> = ring.iter().map(DVec2::to_array).collect();
    if edges(ring).map(|[from, to]| from.perp_dot(to)).sum::<f64>() < 0.0 {
        points.reverse();
    }
    points
}

/// The middle of a hole's side that is in another hole or outside the outline, or else a corner that comes twice.
fn overlap_in(outline: &[DVec2], holes: &[Vec<DVec2>]) -> DVec2 {
    let stray = holes.iter().enumerate().find_map(|(own, hole)| {
        let others = || holes.iter().enumerate().filter(|&(index, _)| index != own);
        let is_stray = |&point: &DVec2| !encloses(outline, point) || others().any(|(_, other)| encloses(other, point));
        edges(hole).map(|[from, to]| from.midpoint(to)).find(is_stray)
    });
    let repeated = || (2..outline.len()).find(|&index| outline[..index - 1].contains(&outline[index]));
    stray.unwrap_or_else(|| outline[repeated().unwrap_or_default()])
}

fn encloses(ring: &[DVec2], point: DVec2) -> bool {
    let passes_to_the_right = |[from, to]: &[DVec2; 2]| {
        (from.y > point.y) != (to.y > point.y) && from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x > point.x
    };
    edges(ring).filter(passes_to_the_right).count() % 2 == 1
}
