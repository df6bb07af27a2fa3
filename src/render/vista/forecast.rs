//! Maps when the snow will change each pixel, on the way from one painting to the next.

use std::sync::Arc;

use wgpu::{Color, LoadOp};

use super::billboards::Variant;
use super::geometry_pass::GeometryPass;
use super::shaders::FORECAST;
use super::strips::lighting_sources;
use super::{Maps, VistaSources};
use crate::gpu::{PICTURE_FORMAT, begin_pass, view_of};
use crate::render::painting::{Job, Stage};

/// Of each pixel, for so many of the painting's.
const PAINTED_SAMPLES: u32 = 5;

/// `vista` is at the earlier stage.
pub fn jobs(vista: &VistaSources, maps: &Arc<Maps>, forecasts: &wgpu::Texture) -> Vec<Job> {
    let geometry_pass = Arc::new(GeometryPass::new(vista, maps, vista.subject.size, Variant::Forecast));
    // It reads no mist.
    let mut sources = lighting_sources(vista, maps, &maps.grain, &geometry_pass.sample);
    sources.extend(geometry_pass.findings());
    let nature = &vista.layout.nature;
    let constants = [("IS_TRODDEN", nature.is_trodden.into()), ("FREEZES", (!nature.water.is_open()).into())];
    let forecast = vista.gpu.draw_with(&FORECAST, &constants, PICTURE_FORMAT, &sources);
    let job = |left: u32, index: u32| {
        let (geometry_pass, forecast, forecasts) = (geometry_pass.clone(), forecast.clone(), view_of(forecasts));
        Job::new(Stage::Forecast, move |gpu, encoder| {
            geometry_pass.look(gpu, encoder, left, index);
            let load = if (left, index) == (0, 0) { LoadOp::Clear(Color::TRANSPARENT) } else { LoadOp::Load };
            let mut pass = begin_pass(encoder, "forecast", &[&forecasts], load);
            geometry_pass.confine(&mut pass, left);
            forecast.fill_target(&mut pass);
        })
    };
    let samples = 0..vista.subject.samples / PAINTED_SAMPLES;
    geometry_pass
        .lefts()
        .flat_map(|left| samples.clone().map(move |index| (left, index)))
        .map(|(left, index)| job(left, index))
        .collect()
}
