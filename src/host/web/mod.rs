//! The browser's host. It runs in a worker, whose script is `web/src/worker.ts`. Structured values cross as JSON.

mod canvas;
mod lands;
mod subject;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::OffscreenCanvas;

use self::canvas::Canvas;
use self::lands::Orders;
use self::subject::Subject;
use crate::config::sections::Place;
use crate::config::{link, presets, print};
use crate::engine::{EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::gpu::{AdapterKind, Fence, on_one_line};
use crate::import::{Importer, LoadedConfig};
use crate::scene::LandscapeName;
use crate::workers::Workers;

/// One that the device is working on, and one that waits its turn.
const MOST_IN_FLIGHT: usize = 2;
const USUAL_FPS: f32 = 60.0;
/// A frame may come this share of its period early, or a screen's own 60 would often be halved.
const EARLINESS: f32 = 0.3;

/// Each a key and its value, as in a link.
type Settings = Vec<(String, String)>;

#[wasm_bindgen]
pub struct Snow {
    canvas: Canvas,
    is_transparent: bool,
    settings: Settings,
    faults: Vec<String>,
    importer: Importer,
    orders: Orders,
    subject: Option<Subject>,
    in_flight: VecDeque<Fence>,
    /// Whether the device was still busy when this frame was first due.
    has_fallen_behind: bool,
    /// In milliseconds.
    last_frame: f64,
}

fn for_script(error: anyhow::Error) -> JsError {
    JsError::new(&on_one_line(&error))
}

fn load(settings: &Settings, importer: &mut Importer) -> (Arc<LoadedConfig>, Vec<String>) {
    let ((config, mut faults), mut notices) = (link::read(settings), Vec::new());
    let loaded = importer.import(config, &mut notices);
    faults.extend(notices.into_iter().map(|notice| notice.message));
    (Arc::new(loaded), faults)
}

#[wasm_bindgen]
impl Snow {
    pub async fn open(canvas: OffscreenCanvas, is_transparent: bool) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
        Ok(Self {
            canvas: Canvas::open(canvas, is_transparent).await.map_err(for_script)?,
            is_transparent,
            settings: Vec::new(),
            faults: Vec::new(),
            importer: Importer::default(),
            orders: Orders::default(),
            subject: None,
            in_flight: VecDeque::new(),
            has_fallen_behind: false,
            last_frame: 0.0,
        })
    }

    pub fn is_software(&self) -> bool {
        self.canvas.gpu.kind == AdapterKind::Software
    }

    /// Unless the settings have a seed, it keeps its landscape, or with `moves_on` makes up another.
    /// A still is the picture that `snowhill render` gives.
    pub fn show(
        &mut self,
        settings: &str,
        width: u32,
        height: u32,
        is_still: bool,
        moves_on: bool,
    ) -> Result<(), JsError> {
        self.settings = serde_json::from_str(settings)?;
        let loaded;
        (loaded, self.faults) = load(&self.settings, &mut self.importer);
        let name = match (self.subject.as_ref().map(Subject::name), &loaded.config.general.seed) {
            (Some(last), None) if !moves_on => {
                LandscapeName { place: loaded.config.scene.place.unwrap_or(last.place), ..last.clone() }
            }
            (last, _) => LandscapeName::first(&loaded.config, last.map(|last| last.place)),
        };
        let screen = self.canvas.resize(Viewport::new(width, height));
        let inputs = EngineInputs {
            has_seasons: !is_still,
            land_maker: Some(self.orders.maker()),
            ..EngineInputs::new(&self.canvas.gpu, screen, loaded, Workers::at_once())
        };
        let timing = if is_still { Timing::Exact } else { Timing::Live };
        self.subject = Some(match self.is_transparent {
            true => Subject::snow_alone(inputs, &name, timing, self.subject.take()),
            false => Subject::landscape(inputs, &name, timing, self.subject.take()),
        });
        Ok(())
    }

    /// Call it at every refresh, with the time in milliseconds. An error means that the device has to be opened anew.
    pub fn frame(&mut self, now: f64) -> Result<(), JsError> {
        self.canvas.gpu.check().map_err(for_script)?;
        let Some(subject) = &mut self.subject else { return Ok(()) };
        let period = Duration::from_secs_f32(subject.config().display.fps.unwrap_or(USUAL_FPS).recip());
        let elapsed = Duration::from_secs_f64((now - self.last_frame).max(0.0) / 1000.0);
        if elapsed < period.mul_f32(1.0 - EARLINESS) {
            return Ok(());
        }
        self.in_flight.retain(|fence| !fence.is_done());
        if self.in_flight.len() >= MOST_IN_FLIGHT {
            self.has_fallen_behind = true;
            return Ok(());
        }
        // A browser tells no times, so only a device that has fallen behind shows what a frame takes.
        let cost = if std::mem::take(&mut self.has_fallen_behind) { elapsed } else { Duration::ZERO };
        subject.frame(&self.canvas, elapsed, cost, period).map_err(for_script)?;
        self.in_flight.push_back(self.canvas.gpu.fence());
        self.last_frame = now;
        Ok(())
    }

    /// Draws so many frames at once, a tick apart. With none it draws the last again, so that the canvas can be read.
    pub fn draw(&mut self, frames: u32) -> Result<(), JsError> {
        let Some(subject) = &mut self.subject else { return Ok(()) };
        (0..frames.max(1)).try_for_each(|_| subject.draw(&self.canvas, frames.min(1).into())).map_err(for_script)?;
        self.in_flight.push_back(self.canvas.gpu.fence());
        Ok(())
    }

    pub fn is_idle(&self) -> bool {
        self.in_flight.iter().all(Fence::is_done)
    }

    /// Whether the finished picture is in full view.
    pub fn is_settled(&self) -> bool {
        self.subject.as_ref().is_some_and(Subject::is_settled)
    }

    /// The settings that bring back what is shown, beyond those that were given.
    pub fn landmarks(&self) -> String {
        json!(self.subject.as_ref().map(Subject::landmarks).unwrap_or_default()).to_string()
    }

    /// As `Report` in `web/src/messages.ts`.
    pub fn report(&self) -> String {
        let landmarks = self.subject.as_ref().map(Subject::landmarks).unwrap_or_default();
        let (config, _) = link::read(&[&self.settings[..], &landmarks].concat());
        let report = json!({
            "landmarks": landmarks,
            "faults": self.faults,
            "config": print::chosen(&config),
            "flakes": config.snow.count,
            "places": Place::ALL.map(Place::name),
            "lights": presets::LIGHTS,
        });
        report.to_string()
    }

    /// What `make_land` needs for the next land that is wanted, if there is one.
    pub fn next_order(&self) -> Option<String> {
        self.orders.next(&self.settings)
    }

    /// False once the land of the last order is no longer wanted.
    pub fn awaits_land(&self) -> bool {
        self.orders.is_awaited()
    }

    /// With nothing if it could not be made.
    pub fn take_land(&self, land: &[u8]) {
        self.orders.deliver(land);
    }
}
