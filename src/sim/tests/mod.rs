//! The shipped simulation shaders, run on a real adapter and read back.

mod cover;
mod flakes;
mod pellets;
mod scenery;
mod wind;
mod words;

use super::{Flake, State};

fn has_just_landed(before: &Flake, after: &Flake) -> bool {
    before.state() == State::Falling && after.state() == State::Fallen
}

fn is_resting(flake: &Flake) -> bool {
    matches!(flake.state(), State::Fallen | State::Melting) && flake.position.y > 0.0
}

/// How many falling flakes lie in each of `N` equal parts of the range 0 to 1, by `place`.
fn histogram<const N: usize>(flakes: &[Flake], place: impl Fn(&Flake) -> f32) -> [f32; N] {
    let mut bins = [0.0; N];
    for place in flakes.iter().filter(|flake| flake.state() == State::Falling).map(place) {
        if (0.0..1.0).contains(&place) {
            bins[(place * N as f32) as usize] += 1.0;
        }
    }
    bins
}

/// The largest departure from the mean, as a share of it.
fn unevenness(bins: &[f32]) -> f32 {
    let mean = crate::testing::mean(bins.iter().copied());
    assert!(mean > 50.0, "too few flakes to judge: {bins:?}");
    bins.iter().map(|bin| (bin / mean - 1.0).abs()).fold(0.0, f32::max)
}
