//! Every frame from a live engine's first until its landscape has settled, and again after each kind of change.

use std::sync::Arc;

use image::{RgbImage, imageops};

use super::{advance, exact_now, frame};
use crate::engine::{Engine, EngineInputs, Timing};
use crate::geometry::Viewport;
use crate::gpu::{AdapterKind, Gpu};
use crate::host::offscreen;
use crate::scene::LandscapeName;
use crate::testing::{HeldWork, SECOND, TINY, differing_pixels, gpu, loaded, mean, name, seed};

/// Flakes would hide what is being looked for.
const NO_FLAKES: &str = "snow.opacity=0; scene.creatures=false; display.fade_in=0";
const TICKS_A_FRAME: u64 = 3;
/// The workers take this many frames over anything.
const WORKING_FRAMES: u64 = 6;

struct Opening {
    engine: Engine,
    work: HeldWork,
    last: RgbImage,
}

impl Opening {
    fn new(gpu: &Gpu, settings: &str, word: &str, size: Viewport) -> Self {
        let (work, loaded) = (HeldWork::default(), loaded(&format!("{NO_FLAKES}; {settings}")));
        let inputs = EngineInputs { workers: work.workers(), ..offscreen::inputs(gpu, loaded, size) };
        let name = LandscapeName::given(seed(word), &inputs.loaded.config);
        let mut engine = Engine::new(inputs, &name, 0, Timing::Live);
        Self { last: frame(&mut engine), engine, work }
    }

    /// The frames up to a settled one. None may jump from the one before.
    #[track_caller]
    fn watch(&mut self, name: &str) -> Vec<RgbImage> {
        let mut frames = Vec::new();
        while frames.is_empty() || !self.engine.is_settled() {
            if self.engine.tick().is_multiple_of(WORKING_FRAMES * TICKS_A_FRAME) {
                self.work.run();
            }
            self.engine.paint(4);
            advance(&mut self.engine, TICKS_A_FRAME);
            let now = frame(&mut self.engine);
            let before = imageops::resize(&self.last, now.width(), now.height(), imageops::FilterType::Triangle);
            let jumped = differing_pixels(&before, &now, 40);
            assert!(jumped < now.pixels().len() / 400, "{name}: {jumped} pixels jump in frame {}", frames.len());
            assert!(self.engine.tick() < 600 * SECOND, "{name} never settles");
            self.last = now.clone();
            frames.push(now);
        }
        frames
    }

    fn reload(&mut self, settings: &str) {
        self.engine.reconfigure(Arc::new(loaded(&format!("{NO_FLAKES}; {settings}"))));
    }

    #[track_caller]
    fn assert_ends_as_render_does(&self, name: &str) {
        let inputs = EngineInputs { workers: crate::workers::Workers::at_once(), ..self.engine.inputs().clone() };
        let wanted = exact_now(&Engine::new(inputs, self.engine.name(), self.engine.tick(), Timing::Exact));
        let differing = differing_pixels(&self.last, &wanted, 12);
        assert!(differing < wanted.pixels().len() / 100, "{name}: {differing} pixels differ");
    }
}

/// The mean step in brightness from a pixel to the next.
fn detail(picture: &RgbImage) -> f32 {
    let rows = picture.as_raw().chunks(3 * picture.width() as usize);
    mean(rows.flat_map(|row| row.iter().zip(&row[3..]).map(|(left, right)| f32::from(left.abs_diff(*right)))))
}

fn steepest_step(picture: &RgbImage) -> u8 {
    let rows = picture.as_raw().chunks(3 * picture.width() as usize);
    rows.flat_map(|row| row.iter().zip(&row[3..]).map(|(left, right)| left.abs_diff(*right))).max().unwrap()
}

#[test]
fn a_landscape_opens_in_a_soft_squall_that_clears_with_no_jump_and_reads_nothing_unwritten() {
    let scenes = [("2", "night", "any"), ("1", "dawn", "any"), ("3", "day", "lake"), ("5", "blizzard", "any")];
    for (kind, (word, preset, place)) in
        [AdapterKind::Software, AdapterKind::Discrete].into_iter().flat_map(|kind| scenes.map(|scene| (kind, scene)))
    {
        let (name, settings) = (format!("{kind:?} {word} {preset}"), format!("preset={preset}; scene.place={place}"));
        let clean = gpu().posing_as(kind);
        let spoilt = clean.with_spoilt_textures();
        let [frames, on_rubbish] = [clean, spoilt].map(|gpu| Opening::new(&gpu, &settings, word, TINY).watch(&name));
        assert_eq!(frames.len(), on_rubbish.len());
        let first_wrong = frames.iter().zip(&on_rubbish).position(|(clean, spoilt)| clean != spoilt);
        assert_eq!(first_wrong, None, "{name}: a frame shows what nothing has written");

        // Until the land is there nothing has an edge: no block, no strip of sky, and no smoke.
        for (index, early) in frames[..WORKING_FRAMES as usize].iter().enumerate() {
            assert!(steepest_step(early) < 10, "{name}: frame {index} has an edge of {}", steepest_step(early));
            assert!(early.pixels().all(|pixel| pixel[2] > 30), "{name}: frame {index} has black in it");
        }
        assert!(detail(&frames[frames.len() - 1]) > 2.0 * detail(&frames[0]), "{name} never clears");
    }
}

#[test]
fn a_draft_only_looms_through_the_squall() {
    // So wide a screen takes a software adapter long enough for a draft to be shown.
    let mut opening = Opening::new(&gpu().posing_as(AdapterKind::Software), "", "2", Viewport::new(1700, 240));
    while !opening.engine.landscape().is_presentable() {
        opening.work.run();
        opening.engine.paint(1);
    }
    for _ in 0..20 {
        advance(&mut opening.engine, SECOND / 2);
        opening.last = frame(&mut opening.engine);
    }
    let (draft, frames) = (opening.last.clone(), opening.watch("the draft"));
    let contrast = |picture: &RgbImage| {
        let middle = mean(picture.pixels().map(|pixel| f32::from(pixel[0])));
        mean(picture.pixels().map(|pixel| (f32::from(pixel[0]) - middle).abs()))
    };
    assert!(contrast(&draft) < 0.5 * contrast(&frames[frames.len() - 1]));
}

#[test]
fn a_resize_a_reload_and_another_seed_all_come_on_with_no_jump() {
    for kind in [AdapterKind::Software, AdapterKind::Discrete] {
        let mut opening = Opening::new(&gpu().posing_as(kind).with_spoilt_textures(), "", "2", TINY);
        opening.watch("the start");
        opening.engine.resize(Viewport::new(300, 200));
        opening.watch("a resize");
        opening.reload("preset=day; scene.place=lake");
        opening.watch("another place");
        opening.engine.show(&name("3"));
        opening.work.run();
        advance(&mut opening.engine, TICKS_A_FRAME);
        opening.last = frame(&mut opening.engine);
        opening.engine.show(&name("4"));
        opening.watch("two more seeds");
        opening.engine.cap_quality(crate::config::sections::QualityLevel::Low);
        opening.watch("a lower quality");
        opening.assert_ends_as_render_does("the last");
    }
}

#[test]
fn a_new_colour_comes_on_with_no_squall_and_no_blur() {
    let mut opening = Opening::new(&gpu().with_spoilt_textures(), "", "2", TINY);
    opening.watch("the start");
    let before = opening.last.clone();
    opening.reload("terrain.color=#ffc0c0; sky.middle=#503060");
    while !opening.engine.landscape().is_presentable() {
        opening.work.run();
        opening.engine.paint(1);
    }
    let guess =
        (0..8).map(|_| (advance(&mut opening.engine, SECOND / 4), frame(&mut opening.engine)).1).last().unwrap();
    opening.last = guess.clone();
    let frames = opening.watch("a colour");
    assert!(frames.iter().all(|frame| detail(frame) > 0.8 * detail(&before)));
    let [guessed, unchanged] = [&guess, &before].map(|picture| differing_pixels(picture, &opening.last, 10));
    assert!(5 * guessed < unchanged, "{guessed} of {unchanged}");
    opening.assert_ends_as_render_does("a colour");
}
