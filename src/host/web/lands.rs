//! Has each land made in a worker of its own. Workers share no memory, so that one lays the same scene out again from
//! the same settings, and sends the land back as bytes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use super::{Settings, for_script, load};
use crate::almanac::Calendar;
use crate::config::sections::Place;
use crate::engine::config_for;
use crate::geometry::Viewport;
use crate::import::Importer;
use crate::random::Seed;
use crate::scene::land::baked::{BakedLand, LandMaker, LandOrder};
use crate::scene::{LandscapeName, Plan, Scene};
use crate::workers::{Promise, Task, Weight, Workers};

#[derive(Serialize, Deserialize)]
struct Letter {
    settings: Settings,
    seed: String,
    place: String,
    screen: [u32; 2],
    longest_side: u32,
    has_autumn: bool,
}

#[derive(Default)]
struct Queue {
    waiting: VecDeque<(LandOrder, Promise<BakedLand>)>,
    in_hand: Option<Promise<BakedLand>>,
}

#[derive(Clone, Default)]
pub struct Orders(Arc<Mutex<Queue>>);

impl Orders {
    pub fn maker(&self) -> LandMaker {
        let orders = self.clone();
        Arc::new(move |order| {
            let (promise, task) = Task::promised();
            orders.queue().waiting.push_back((order, promise));
            task
        })
    }

    /// None while another is in hand.
    pub fn next(&self, settings: &Settings) -> Option<String> {
        let mut queue = Some(self.is_awaited()).filter(|is_busy| !is_busy).map(|_| self.queue())?;
        queue.waiting.retain(|(_, promise)| promise.is_wanted());
        let (LandOrder { layout, screen, longest_side, has_autumn }, promise) = queue.waiting.pop_front()?;
        queue.in_hand = Some(promise);
        let (seed, place) = (layout.brief.seed.to_string(), layout.brief.place.name().into());
        let screen = [screen.width, screen.height];
        serde_json::to_string(&Letter { settings: settings.clone(), seed, place, screen, longest_side, has_autumn })
            .ok()
    }

    pub fn is_awaited(&self) -> bool {
        self.queue().in_hand.as_ref().is_some_and(Promise::is_wanted)
    }

    pub fn deliver(&self, land: &[u8]) {
        if let Some(promise) = self.queue().in_hand.take() {
            promise.keep(|_| postcard::from_bytes(land).context("its worker failed"));
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[wasm_bindgen]
pub fn make_land(order: &str) -> Result<Vec<u8>, JsError> {
    let made = || {
        let Letter { settings, seed, place, screen: [width, height], longest_side, has_autumn } =
            serde_json::from_str(order)?;
        let (seed, place) =
            (Seed::parse(&seed).map_err(anyhow::Error::msg)?, Place::named(&place).context("no such place")?);
        let loaded = config_for(&load(&settings, &mut Importer::default()).0, &seed, Calendar::Real.at(0));
        let screen = Viewport::new(width, height);
        let layout = Scene::new(Plan::new(&LandscapeName { seed, place }, &loaded, screen))
            .layout
            .context("there is no land")?;
        let order = LandOrder { layout, screen, longest_side, has_autumn };
        let land = Workers::at_once().start(Weight::Heavy, move |interest| order.fulfil(interest)).outcome();
        Ok(postcard::to_allocvec(&land.context("the land is unfinished")??)?)
    };
    made().map_err(for_script)
}
