//! The shipped drawing shaders, run on a real adapter, and the layouts that all shaders share with Rust.

mod land;
mod layouts;
mod life;
mod pictures;
mod references;
mod translation;

use glam::Vec2;
use image::RgbImage;

use crate::sim::{Flake, State};
use crate::testing::{Snowfall, mean};

fn light(picture: &RgbImage) -> f32 {
    mean(picture.iter().copied().map(f32::from))
}

/// Empties the sky but for one falling flake in each of the given layers.
fn place_flakes(snow: &Snowfall, layers: &[usize], position: Vec2, velocity: Vec2) {
    for layer in 0..snow.layers().len() {
        let mut flakes: Vec<_> = snow.flakes_of(layer).into_iter().map(|flake| Flake { alpha: 0.0, ..flake }).collect();
        if layers.contains(&layer) {
            flakes[0] =
                Flake { position, velocity, status: State::Falling as u32, flight: 0, generation: 0, alpha: 1.0 };
        }
        snow.set_flakes(layer, &flakes);
    }
}
