//! The uniform cubic B-spline. Only the four basic operations are used, so every platform gives the same bits.

use glam::DVec2;

/// The point at `t`, 0 to 1, on the segment over four knots.
pub fn point(knots: &[DVec2; 4], t: f64) -> DVec2 {
    let weight_of_outer = |t: f64| t * t * t / 6.0;
    let weight_of_inner = |t: f64| (3.0 * t * t * t - 6.0 * t * t + 4.0) / 6.0;
    knots[0] * weight_of_outer(1.0 - t)
        + knots[1] * weight_of_inner(t)
        + knots[2] * weight_of_inner(1.0 - t)
        + knots[3] * weight_of_outer(t)
}

/// The height at `x` of the curve over knots that run from left to right. Past its ends the curve is level.
pub fn height_at(knots: &[DVec2], x: f64) -> f64 {
    let mut segments = knots.array_windows::<4>();
    let last = segments.clone().next_back();
    let Some(segment) = segments.find(|segment| point(segment, 1.0).x >= x).or(last) else {
        return 0.0;
    };
    // The knots are unevenly spaced, so x is a cubic in t too. It only rises, which suits bisection.
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..40 {
        let middle = (low + high) / 2.0;
        if point(segment, middle).x < x { low = middle } else { high = middle }
    }
    point(segment, low).y
}
