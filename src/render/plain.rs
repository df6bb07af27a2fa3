//! The plain painting: the sky or a photo, and the hill's mesh. Snow falls over it until the land is painted.

use glam::{DVec2, Vec2, Vec3};
use wgpu::BindingResource::{Sampler, TextureView};

use super::painting::{Job, Painting, Stage, bands};
use super::shaders::Corner;
use super::shaders::{HILL, PHOTO, PLAIN_SKY};
use super::subject::{Subject, Uniforms};
use super::tone;
use crate::gpu::{Draw, Gpu, PICTURE_FORMAT, begin_pass, draw_over, view_of};
use crate::scene::hill::Hill;

/// Against lighting a pixel of the land.
const COST: f32 = 0.12;
/// Fresh snow is this far from `terrain.shadow` to `terrain.color`, with full relief.
const FRESH_SNOW_LIGHT: f32 = 0.8;

pub fn jobs(
    gpu: &Gpu,
    subject: &Subject,
    uniforms: &Uniforms,
    photo: Option<&wgpu::TextureView>,
    painting: &Painting,
) -> Vec<Job> {
    let view_and_sky = [("view", uniforms.view.binding()), ("sky", uniforms.sky.binding())];
    let sky = sky(gpu, uniforms, photo);
    let hill = subject.hill.as_ref().map(|hill| {
        let corners = corners(hill, subject.view.width);
        let bindings = [&view_and_sky[..], &[("light", uniforms.light.binding())]].concat();
        let mesh = gpu.buffer_of("hill", &corners, wgpu::BufferUsages::VERTEX);
        (gpu.draw(&HILL, PICTURE_FORMAT, &bindings), mesh, corners.len() as u32)
    });

    let band = |rows: std::ops::Range<u32>| {
        let (sky, hill, painting) = (sky.clone(), hill.clone(), painting.clone());
        Job::new(Stage::Plain, move |_, encoder| {
            let mut pass = draw_over(encoder, "plain", &[painting.picture(), &painting.nearness]);
            pass.set_scissor_rect(0, rows.start, painting.nearness.width(), rows.end - rows.start);
            sky.fill_target(&mut pass);
            if let Some((draw, mesh, corner_count)) = hill {
                draw.set(&mut pass);
                pass.set_vertex_buffer(0, mesh.slice(..));
                pass.draw(0..corner_count, 0..1);
            }
        })
    };
    bands(gpu, subject.size, COST).map(band).chain([light_snow_evenly(subject, painting)]).collect()
}

fn sky(gpu: &Gpu, uniforms: &Uniforms, photo: Option<&wgpu::TextureView>) -> Draw {
    let view_and_sky = [("view", uniforms.view.binding()), ("sky", uniforms.sky.binding())];
    let Some(photo) = photo else { return gpu.draw(&PLAIN_SKY, PICTURE_FORMAT, &view_and_sky) };
    let sampler = gpu.sampler(wgpu::MipmapFilterMode::Linear);
    let bindings = [view_and_sky, [("photo", TextureView(photo)), ("smooth_sampler", Sampler(&sampler))]].concat();
    gpu.draw(&PHOTO, PICTURE_FORMAT, &bindings)
}

fn light_snow_evenly(subject: &Subject, painting: &Painting) -> Job {
    let light = &subject.light;
    let fresh = tone::tone(light.shaded_snow).lerp(tone::tone(light.lit_snow), FRESH_SNOW_LIGHT);
    let [r, g, b] = tone::tone(light.lit_snow).lerp(fresh, light.relief).as_dvec3().to_array();
    let (target, color) = (view_of(&painting.snow_light), wgpu::Color { r, g, b, a: 0.0 });
    Job::new(Stage::Plain, move |_, encoder| {
        begin_pass(encoder, "snow light", &[&target], wgpu::LoadOp::Clear(color));
    })
}

/// The triangles that `snowhill terrain` prints, with what the shading needs to know of the curve above each corner.
fn corners(hill: &Hill, width: f32) -> Vec<Corner> {
    let corner = |corner: DVec2| {
        let position @ Vec2 { x, y } = corner.as_vec2();
        let crest = if y > 0.0 { y } else { hill.height_at(x) };
        Corner { position, crest: Vec3::new(crest, hill.slope_at(x), hill.broad_slope_at(x)) }
    };
    hill.triangles(width.into()).into_iter().flatten().map(corner).collect()
}
