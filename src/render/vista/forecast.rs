//! Maps when the snow will change each pixel, on the way from one painting to the next.

use std::sync::Arc;

use wgpu::{Color, LoadOp};

use super::cards::Dress;
use super::shaders::{FORECAST};
use super::sighting::Sighting;
use super::strips::lighting_sources;
use super::{Maps, VistaSources};
use crate::gpu::{PICTURE_FORMAT, begin_pass, view_of};
use crate::render::painting::{Job, Stage};

/// Of each pixel, for so many of the painting's.
const PAINTED_SAMPLES: u32 = 5;

/// `vista` is at the earlier stage.
pub fn jobs(vista: &VistaSources, maps: &Arc<Maps>, forecasts: &wgpu::Texture) -> Vec<Job> {
    let sighting = Arc::new(Sighting::new(vista, maps, vista.subject.size, Dress::Forecast));
    // It reads no mist.
    let mut sources = lighting_sources(vista, maps, &maps.grain, &sighting.sample);
    sources.extend(sighting.findings());
    let nature = &vista.layout.nature;
    let constants = [("IS_TRODDEN", nature.is_trodden.into()), ("FREEZES", (!nature.water.is_open()).into())];
    let forecast = vista.gpu.draw_with(&FORECAST, &constants, PICTURE_FORMAT, &sources);
    let job = |left: u32, index: u32| {
        let (sighting, forecast, forecasts) = (sighting.clone(), forecast.clone(), view_of(forecasts));
        Job::new(Stage::Forecast, move |gpu, encoder| {
            sighting.look(gpu, encoder, left, index);
            let load = if (left, index) == (0, 0) { LoadOp::Clear(Color::TRANSPARENT) } else { LoadOp::Load };
            let mut pass = begin_pass(encoder, "forecast", &[&forecasts], load);
            sighting.confine(&mut pass, left);
            forecast.cover_target(&mut pass);
        })
    };
    let samples = 0..vista.subject.samples / PAINTED_SAMPLES;
    sighting
        .lefts()
        .flat_map(|left| samples.clone().map(move |index| (left, index)))
        .map(|(left, index)| job(left, index))
        .collect()
}
