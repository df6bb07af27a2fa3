use super::{histogram, unevenness};
use crate::sim::{Flake, State};
use crate::testing::{SECOND, Snowfall, mean};

#[test]
fn a_gale_leaves_no_empty_side() {
    for wind in [-1.5, 1.5] {
        let mut snow = Snowfall::new(&format!("wind.speed={wind}; wind.gusts=0.3; cover.enabled=false"));
        for _ in 0..3 {
            let aloft: Vec<_> =
                snow.run(6 * SECOND).all_flakes().into_iter().filter(|flake| flake.position.y > 0.55).collect();
            let columns = histogram::<6>(&aloft, |flake| flake.position.x * 9.0 / 16.0);
            assert!(unevenness(&columns) < 0.2, "{columns:?}");
        }
    }
}

#[test]
fn neighbours_move_together_and_strangers_do_not() {
    let mut snow = Snowfall::new("preset=classic; snow.sway=0; snow.jitter=0; snow.speed=0.1; wind.eddies=0.1");
    let flakes: Vec<Flake> =
        snow.run(2 * SECOND).flakes().into_iter().filter(|flake| flake.state() == State::Falling).collect();
    let difference_at = |distances: std::ops::Range<f32>| {
        let pairs = flakes.iter().enumerate().flat_map(|(index, a)| flakes[..index].iter().map(move |b| (a, b)));
        mean(
            pairs
                .filter(|(a, b)| distances.contains(&a.position.distance(b.position)))
                .map(|(a, b)| a.velocity.distance(b.velocity)),
        )
    };
    assert!(difference_at(0.0..0.02) < 0.3 * difference_at(0.4..0.8));
}

#[test]
fn snow_comes_in_veils_from_the_first_frame_on() {
    // The variance of counts in small cells, over their mean. Flakes scattered at random give 1.
    let clumping = |snow: &Snowfall| {
        let row: Vec<_> = snow.flakes().into_iter().filter(|flake| (0.7..0.9).contains(&flake.position.y)).collect();
        let cells = histogram::<32>(&row, |flake| flake.position.x * 9.0 / 16.0);
        mean(cells.map(|count| (count - mean(cells)).powi(2))) / mean(cells)
    };
    let mut veiled = Snowfall::new("preset=classic; snow.count=12000; wind.veils=0.8");
    assert!(clumping(&veiled) > 3.5 && clumping(veiled.run(8 * SECOND)) > 3.5);
    assert!(clumping(&Snowfall::new("preset=classic; snow.count=12000")) < 2.0);
}
