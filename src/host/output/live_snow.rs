//! An engine that runs in real time. It is lost with its device.

use std::sync::{Arc, Once};
use std::time::{Duration, Instant};

use super::pacing;
use crate::clock::Ticker;
use crate::engine::{DeskSnow, Engine, EngineInputs, Timing};
use crate::gpu::{begin_pass, view_of};
use crate::host::live::driver::Driver;
use crate::host::live::governor::Reduction;
use crate::scene::LandscapeName;
use crate::scene::sills::WindowFrame;
use crate::scene::winter::Winter;

/// Where a frame's commands are recorded, and what they draw in.
pub type Canvas<'a> = (&'a mut wgpu::CommandEncoder, &'a wgpu::Texture);

/// When a frame is due, and how long it lasts.
#[derive(Clone, Copy)]
pub struct Beat {
    pub due: Instant,
    pub period: Duration,
    /// Whether the picture is to come to rest.
    pub holds_still: bool,
    /// The largest share of a landscape's flakes that it may hold.
    pub most_snow: f32,
}

/// Where an engine had got to. It outlives the device.
#[derive(Clone, Copy, Default)]
pub struct Bookmark {
    pub tick: u64,
    pub winter: Option<Winter>,
}

/// It has no engine until its first frame, and then one of the two.
#[derive(Default)]
pub struct LiveSnow {
    pub landscape: Option<Engine>,
    pub driver: Driver,
    overlay: Option<DeskSnow>,
    overlay_ticker: Ticker,
    /// The moment that the last frame showed.
    shown: Option<Instant>,
}

impl LiveSnow {
    /// A new engine starts where the last one was. Says whether the picture has come to rest.
    pub fn draw_landscape(
        &mut self,
        inputs: EngineInputs,
        (name, bookmark): (&LandscapeName, Bookmark),
        beat: Beat,
        (encoder, target): Canvas,
    ) -> bool {
        let is_new_config =
            self.landscape.as_ref().is_none_or(|engine| !Arc::ptr_eq(&inputs.loaded, &engine.inputs().loaded));
        if is_new_config {
            inputs.check_pool().unwrap_or_else(|problem| log::warn!("{problem}, so that many are shown"));
        }
        let elapsed = self.time_until(beat);
        let engine = self.landscape.get_or_insert_with(|| {
            let mut engine =
                Engine::new(EngineInputs { has_seasons: true, ..inputs.clone() }, name, bookmark.tick, Timing::Live);
            bookmark.winter.into_iter().for_each(|winter| engine.resume(winter));
            engine
        });
        engine.follow(&inputs.loaded, inputs.screen.size, name);
        self.driver.governor.ceiling = beat.most_snow;
        self.driver.draw(engine, encoder, elapsed, target);
        beat.holds_still && engine.is_settled()
    }

    /// Follows a frame of the landscape that took `cost`, once that has been presented.
    pub fn end_frame(&mut self, cost: Duration, beat: Beat) {
        static SAID: [Once; 2] = [const { Once::new() }; 2];
        let reduction: Option<Reduction> =
            self.landscape.as_mut().and_then(|engine| self.driver.end_frame(engine, cost, beat.period));
        if let Some(reduction) = reduction {
            SAID[reduction as usize]
                .call_once(|| log::info!("{}; display.adaptive = false stops that", reduction.words()));
        }
    }

    /// Whether it has drawn all that it was asked to, and nothing adds a cost that will pass.
    pub fn is_settled(&self) -> bool {
        let is_settled = |engine: &Engine| engine.is_settled() && !engine.is_painting();
        self.landscape.as_ref().map_or(self.overlay.is_some(), is_settled)
    }

    /// Says whether the picture has come to rest.
    pub fn draw_overlay(
        &mut self,
        inputs: EngineInputs,
        (name, windows): (&LandscapeName, &[WindowFrame]),
        beat: Beat,
        (encoder, target): Canvas,
    ) -> bool {
        let elapsed = self.time_until(beat);
        let ticks = self.overlay_ticker.ticks_after(elapsed).max(beat.holds_still.into());
        let suits =
            |snow: &DeskSnow| Arc::ptr_eq(&snow.inputs.loaded, &inputs.loaded) && snow.inputs.screen == inputs.screen;
        let snow = match self.overlay.take() {
            Some(snow) if suits(&snow) => self.overlay.insert(snow),
            before => self.overlay.insert(DeskSnow::new(inputs, name, before)),
        };
        snow.advance(encoder, ticks, windows);
        // Flakes that hung in the air would be in the way.
        snow.draw(encoder, target, (!beat.holds_still).then(|| self.overlay_ticker.blend()));
        beat.holds_still
    }

    pub fn flakes(&self) -> u32 {
        let over_land = self.landscape.iter().map(|engine| &engine.landscape().simulation);
        over_land.chain(self.overlay.iter().map(|desk| &desk.snow.simulation)).map(|snow| snow.running()).sum()
    }

    fn time_until(&mut self, beat: Beat) -> Duration {
        let moment = pacing::moment_to_show(beat.due, Instant::now(), beat.period);
        self.shown.replace(moment).map_or(Duration::ZERO, |last| moment - last)
    }
}

pub fn draw_plain((encoder, target): Canvas, color: wgpu::Color) {
    begin_pass(encoder, "plain", &[&view_of(target)], wgpu::LoadOp::Clear(color));
}
