//! Checks outlines and cuts them into triangles.

use glam::DVec2;

pub type Triangle = [DVec2; 3];

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum OutlineFault {
    #[error("has no area")]
    NoArea,
    #[error("crosses itself near ({:.1}, {:.1})", .0.x, .0.y)]
    Crosses(DVec2),
    #[error("overlaps itself, or has a hole that is not inside it")]
    Overlaps,
}

/// Triangulates an outline with holes by ear clipping. Any winding, and repeated or collinear points, will do.
pub fn triangulate(outline: &[DVec2], holes: &[Vec<DVec2>]) -> Result<Vec<Triangle>, OutlineFault> {
    let rings: Vec<_> = std::iter::once(outline).chain(holes.iter().map(Vec::as_slice)).map(without_repeats).collect();
    if let Some(&point) = crossings(&rings, 1).first() {
        return Err(OutlineFault::Crosses(point));
    }
    let (low, high) = bounds(outline.iter().copied());
    let tolerance = (high - low).length_squared() * 1e-10;
    if rings.iter().any(|ring| ring.len() < 3 || area(ring) <= tolerance) {
        return Err(OutlineFault::NoArea);
    }

    let triangles = clip_ears(&rings);
    // What the crossing test cannot see, such as a stray hole or a crossing exactly at a corner, shows in the area.
    let expected = area(&rings[0]) - rings[1..].iter().map(|hole| area(hole)).sum::<f64>();
    let covered: f64 = triangles.iter().map(|triangle| area(triangle)).sum();
    if triangles.is_empty() || (covered - expected).abs() > tolerance {
        return Err(OutlineFault::Overlaps);
    }
    Ok(triangles)
}

/// The first ring is an outline, and the others are its holes.
pub(super) fn clip_ears(rings: &[Vec<DVec2>]) -> Vec<Triangle> {
    let points = rings.concat();
    let hole_starts: Vec<usize> = (1..rings.len()).map(|ring| rings[..ring].iter().map(Vec::len).sum()).collect();
    let mut corners = Vec::new();
    earcut::Earcut::new().earcut(points.iter().map(|point| point.to_array()), &hole_starts, &mut corners);
    corners.as_chunks().0.iter().map(|ear| ear.map(|corner| points[corner])).collect()
}

/// The area inside a ring of points, whichever way it winds.
pub fn area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|[from, to]| (from - ring[0]).perp_dot(to - ring[0])).sum::<f64>().abs() / 2.0
}

/// The lowest and the highest corner of the box around some points.
pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> (DVec2, DVec2) {
    points
        .into_iter()
        .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(low, high), point| (low.min(point), high.max(point)))
}

/// Each side of a ring, the closing one included.
pub fn edges<Point: Copy>(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn without_repeats(ring: &[DVec2]) -> Vec<DVec2> {
    edges(ring).filter(|[from, to]| from != to).map(|[from, _]| from).collect()
}

/// Up to `most` of the points at which any two sides cross.
pub(super) fn crossings(rings: &[Vec<DVec2>], most: usize) -> Vec<DVec2> {
    let left = |edge: &[DVec2; 2]| edge[0].x.min(edge[1].x);
    let mut sides: Vec<_> = rings.iter().flat_map(|ring| edges(ring)).collect();
    sides.sort_by(|a, b| left(a).total_cmp(&left(b)));
    let all = sides.iter().enumerate().flat_map(|(index, side)| {
        let right = side[0].x.max(side[1].x);
        sides[index + 1..]
            .iter()
            .take_while(move |other| left(other) <= right)
            .filter_map(|other| crossing(*side, *other))
    });
    all.take(most).collect()
}

/// Where two edges pass through each other. Touching is no crossing.
fn crossing([a, b]: [DVec2; 2], [c, d]: [DVec2; 2]) -> Option<DVec2> {
    let side = |from: DVec2, to: DVec2, point: DVec2| (to - from).perp_dot(point - from);
    let (of_a, of_b) = (side(c, d, a), side(c, d, b));
    // Collinear points that rounding has nudged apart must not count.
    let slack = -1e-18 * (b - a).length_squared() * (d - c).length_squared();
    (of_a * of_b < slack && side(a, b, c) * side(a, b, d) < slack).then(|| a.lerp(b, of_a / (of_a - of_b)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn ring(points: &[[f64; 2]]) -> Vec<DVec2> {
        points.iter().copied().map(DVec2::from).collect()
    }

    fn star(radii: &[f64]) -> Vec<DVec2> {
        let step = std::f64::consts::TAU / radii.len() as f64;
        radii.iter().enumerate().map(|(index, radius)| DVec2::from_angle(index as f64 * step) * *radius).collect()
    }

    proptest! {
        #![proptest_config(crate::testing::seeded_cases(300))]

        #[test]
        fn triangles_cover_exactly_the_polygon(
            radii in prop::collection::vec(30.0..200.0, 5..60),
            hole in prop::option::of(prop::collection::vec(2.0..20.0, 3..9)),
            reversed: bool,
            untidy: bool,
        ) {
            let clean = star(&radii);
            // The area of a star, from its wedges rather than from the code under test.
            let wedges = |radii: &[f64]| {
                edges(radii).map(|[a, b]| a * b).sum::<f64>() * (std::f64::consts::TAU / radii.len() as f64).sin() / 2.0
            };
            let expected = wedges(&radii) - hole.as_deref().map_or(0.0, wedges);
            let mut outline = if untidy { edges(&clean).flat_map(|[a, b]| [a, a, a.midpoint(b), b]).collect() } else { clean };
            if reversed {
                outline.reverse();
            }
            let holes: Vec<_> = hole.iter().map(|radii| star(radii)).collect();
            let covered: f64 = triangulate(&outline, &holes).unwrap().iter().map(|triangle| area(triangle)).sum();
            prop_assert!((covered - expected).abs() < 1e-9 * expected);
        }
    }

    #[test]
    fn bad_outlines_are_named_for_what_they_are() {
        let square = ring(&[[0.0, 0.0], [4.0, 0.0], [4.0, 4.0], [0.0, 4.0]]);
        let bow_tie = ring(&[[0.0, 0.0], [4.0, 4.0], [4.0, 0.0], [0.0, 4.0]]);
        let line = ring(&[[0.0, 0.0], [1.0, 1.0], [2.0, 2.0]]);
        let far_away = ring(&[[9.0, 9.0], [10.0, 9.0], [10.0, 10.0]]);
        assert_eq!(triangulate(&bow_tie, &[]), Err(OutlineFault::Crosses(DVec2::splat(2.0))));
        assert_eq!(triangulate(&line, &[]), Err(OutlineFault::NoArea));
        assert_eq!(triangulate(&[], &[]), Err(OutlineFault::NoArea));
        assert_eq!(triangulate(&square, &[far_away]), Err(OutlineFault::Overlaps));
    }
}
