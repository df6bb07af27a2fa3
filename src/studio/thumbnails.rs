//! Paints the small pictures of recent landscapes, one at a time, on a thread of their own.

use std::thread::JoinHandle;

use egui::{ColorImage, TextureHandle, TextureOptions};
use image::RgbImage;

use super::recent::Recent;
use crate::config::Sources;
use crate::geometry::Viewport;
use crate::gpu::Gpu;
use crate::host::offscreen::{self, Offscreen};
use crate::import::LoadedConfig;
use crate::scene::LandscapeName;

const HEIGHT: u32 = 100;
const SHAPE: f32 = 16.0 / 9.0;

/// What a picture is of. Lesser settings are not worth painting it again for.
#[derive(Clone, PartialEq)]
struct Depicted {
    name: LandscapeName,
    preset: String,
}

#[derive(Default)]
pub struct Thumbnails {
    /// One that failed has no picture, and is not tried again.
    done: Vec<(Depicted, Option<TextureHandle>)>,
    painting: Option<(Depicted, JoinHandle<anyhow::Result<RgbImage>>)>,
}

impl Thumbnails {
    /// Gives each recent landscape its picture, if it has one by now.
    pub fn hand_to(&mut self, recent: &mut Recent, context: &egui::Context) {
        if let Some((subject, thread)) = self.painting.take_if(|(_, thread)| thread.is_finished()) {
            let picture = thread.join().ok().and_then(Result::ok).map(|picture| {
                let size = [picture.width(), picture.height()].map(|side| side as usize);
                context.load_texture("thumbnail", ColorImage::from_rgb(size, &picture), TextureOptions::LINEAR)
            });
            self.done
                .retain(|(old, _)| old.name != subject.name && recent.0.iter().any(|memory| memory.name == old.name));
            self.done.push((subject, picture));
        }
        for memory in &mut recent.0 {
            let done = self.done.iter().find(|(subject, _)| subject.name == memory.name);
            memory.picture = done.and_then(|(_, picture)| picture.as_ref()).map(TextureHandle::id);
        }
    }

    /// Starts on the newest that is missing or out of date, unless one is being painted.
    pub fn paint_next(&mut self, gpu: &Gpu, recent: &Recent, loaded: &LoadedConfig) {
        let config = &loaded.config;
        let subject = |name: &LandscapeName| Depicted { name: name.clone(), preset: config.general.preset.clone() };
        let mut wanted = recent.0.iter().map(|memory| subject(&memory.name));
        let next = wanted.find(|subject| self.done.iter().all(|(done, _)| done != subject));
        let Some(subject) = next.filter(|_| self.painting.is_none()) else { return };
        let size = Viewport::new((HEIGHT as f32 * SHAPE) as u32, HEIGHT);
        // Under a photo, which puts the land away, they would all look alike.
        let own_light = || Sources { preset: Some(subject.preset.clone()), ..Sources::default() }.load().0;
        let shown = if config.sky.image.is_some() { LoadedConfig::without_files(own_light()) } else { loaded.clone() };
        let (mut inputs, name) = (offscreen::inputs(gpu, shown, size), subject.name.clone());
        let paint = move || {
            // At this size snow is only noise, and a large pool would take much memory.
            let mut loaded = LoadedConfig::clone(&inputs.config_for(&name.seed, inputs.calendar.at(0)));
            loaded.config.snow.count = 0;
            inputs.loaded = loaded.into();
            inputs.gpu.clone().attempt(|| Offscreen::new(inputs, &name, 0).picture())
        };
        let thread = std::thread::Builder::new().name("thumbnail".into()).spawn(paint);
        self.painting = thread.ok().map(|thread| (subject, thread));
    }
}
