//! All that is lost with a device: the surface, egui and its textures, and the preview.

use std::sync::Arc;
use std::time::Duration;

use egui::{Event, FullOutput, RawInput};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use wgpu::FilterMode;
use winit::window::Window;

use super::names::Names;
use super::preview::Preview;
use super::thumbnails::Thumbnails;
use super::{Studio, theme};
use crate::geometry::Viewport;
use crate::gpu::{Gpu, PICTURE_FORMAT, begin_pass, view_of};
use crate::host::live::governor::Reduction;
use crate::host::output::frames::Frames;
use crate::host::output::swapchain::{Presenter, Swapchain};
use crate::host::output::{Stats, pacing};
use crate::host::portable::refresh_of;

/// How long to wait when the surface has no frame to give.
const IDLE_PERIOD: Duration = Duration::from_millis(100);
/// The panel is unpleasant to use with slower frames, whatever `display.fps` says.
const LONGEST_PERIOD: Duration = Duration::from_millis(50);

pub struct Graphics {
    pub input: egui_winit::State,
    gpu: Gpu,
    swapchain: Swapchain,
    frames: Frames,
    renderer: Renderer,
    picture: egui::TextureId,
    /// Made once the first layout has told its size.
    preview: Option<Preview>,
    thumbnails: Thumbnails,
    names: Names,
}

impl Graphics {
    pub fn new(window: &Arc<Window>, gpu: Gpu, surface: wgpu::Surface<'static>) -> anyhow::Result<Self> {
        let swapchain = Swapchain::new(&gpu, surface, size_of(window), false)?;
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let mut renderer = Renderer::new(&gpu.device, swapchain.screen().format, options);
        let blank = view_of(&gpu.canvas("blank", Viewport::new(1, 1), PICTURE_FORMAT));
        let picture = renderer.register_native_texture(&gpu.device, &blank, FilterMode::Nearest);

        let context = egui::Context::default();
        theme::install(&context);
        let (scale, longest) = (window.scale_factor() as f32, gpu.longest_texture_side() as usize);
        let input = egui_winit::State::new(context, egui::ViewportId::ROOT, window, Some(scale), None, Some(longest));
        let (preview, thumbnails, names) = Default::default();
        Ok(Self { frames: Frames::new(&gpu), input, gpu, swapchain, renderer, picture, preview, thumbnails, names })
    }

    /// Handles the input so far and draws a frame. Returns the time until the next.
    pub fn frame(
        &mut self,
        window: &Window,
        studio: &mut Studio,
        stats: Option<&mut Stats>,
    ) -> anyhow::Result<Duration> {
        self.preview.iter_mut().for_each(|preview| preview.driver.begin_frame());
        let Some((_, target)) = self.swapchain.acquire(size_of(window))? else { return Ok(IDLE_PERIOD) };
        let context = self.input.egui_ctx().clone();
        self.thumbnails.hand_to(&mut studio.recent, &context);
        let (mut output, scene) = self.lay_out(window, studio);
        self.names.log(&output.shapes, scene);
        self.input.handle_platform_output(window, std::mem::take(&mut output.platform_output));
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| self.renderer.update_texture(&self.gpu.device, &self.gpu.queue, id, delta));
        }
        let unused = std::mem::take(&mut output.textures_delta.free);

        let pixels = (scene.size() * output.pixels_per_point).round();
        let size = Viewport::new(pixels.x as u32, pixels.y as u32).within(self.gpu.longest_texture_side());
        let loaded = studio.loaded();
        let preview = self.preview.get_or_insert_with(|| Preview::new(&self.gpu, size, loaded.clone(), &studio.name));
        let refresh = window.current_monitor().as_ref().and_then(refresh_of);
        let period = pacing::Machine::now(&self.gpu, refresh).frame_period(&loaded.config.display);
        let is_dragging = context.input(|input| input.pointer.any_down());
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        let ((), cost) = self.frames.submit(|encoder| {
            preview.draw(encoder, size, loaded, &studio.name, is_dragging);
            let (device, picture) = (&self.gpu.device, view_of(&preview.picture));
            self.renderer.update_egui_texture_from_wgpu_texture(device, &picture, FilterMode::Nearest, self.picture);
            paint(&self.gpu, &mut self.renderer, (encoder, &target), &shapes, output.pixels_per_point);
        })?;
        unused.iter().for_each(|id| self.renderer.free_texture(id));
        // On Wayland this holds the next frame back for as long as the window is hidden.
        window.pre_present_notify();
        self.swapchain.present()?;

        studio.thinning = preview.end_frame(cost, period).map(Reduction::words);
        if let Err(problem) = preview.engine.inputs().check_pool() {
            studio.outcome.get_or_insert(Err(problem));
        }
        if !preview.engine.is_painting() {
            self.gpu.keep();
            self.thumbnails.paint_next(&self.gpu, &studio.recent, studio.draft.loaded());
        }
        if let Some(stats) = stats {
            stats.count(1, preview.engine.landscape().simulation.running());
        }
        Ok(period.min(LONGEST_PERIOD))
    }

    fn lay_out(&mut self, window: &Window, studio: &mut Studio) -> (FullOutput, egui::Rect) {
        let mut input = self.input.take_egui_input(window);
        let surroundings = self.preview.as_ref().map(|preview| &preview.engine.landscape().scene.surroundings);
        let (mut output, mut scene) = (FullOutput::default(), egui::Rect::ZERO);
        for events in passes(&std::mem::take(&mut input.events)) {
            let input = RawInput { events, ..input.take() };
            output
                .append(self.input.egui_ctx().run_ui(input, |ui| scene = studio.show(ui, self.picture, surroundings)));
        }
        (output, scene)
    }
}

fn paint(
    gpu: &Gpu,
    renderer: &mut Renderer,
    (encoder, target): (&mut wgpu::CommandEncoder, &wgpu::Texture),
    shapes: &[egui::ClippedPrimitive],
    pixels_per_point: f32,
) {
    let screen = ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
    let [r, g, b, a] = theme::NIGHT.to_normalized_gamma_f32().map(f64::from);
    renderer.update_buffers(&gpu.device, &gpu.queue, encoder, shapes, &screen);
    let pass = begin_pass(encoder, "studio", &[&view_of(target)], wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
    renderer.render(&mut pass.forget_lifetime(), shapes, &screen);
}

/// Shares a frame's events out over passes. egui sees one click or key a pass, and a slow frame can hold many.
pub fn passes(events: &[Event]) -> Vec<Vec<Event>> {
    let is_action = |event: &Event| matches!(event, Event::PointerButton { .. } | Event::Key { pressed: true, .. });
    let mut passes = Vec::new();
    for batch in events.chunk_by(|last, next| matches!(next, Event::Text(_)) || !(is_action(last) || is_action(next))) {
        passes.push(batch.to_vec());
        if batch.iter().any(is_action) {
            // What an action opens takes one pass to be measured, and one to take the keyboard.
            passes.extend([Vec::new(), Vec::new()]);
        }
    }
    if passes.is_empty() { vec![Vec::new()] } else { passes }
}

fn size_of(window: &Window) -> Viewport {
    Viewport::new(window.inner_size().width, window.inner_size().height)
}
