//! The panel and the tools, given egui's own events.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, vec2};

use super::Folder;
use crate::config::presets;
use crate::studio::graphics::passes;
use crate::studio::names::texts_in;
use crate::studio::settings::{FAVOURITES, declaration};
use crate::studio::{Studio, Tab, theme};

struct Tester {
    studio: Studio,
    context: egui::Context,
    size: egui::Vec2,
    scene: Rect,
    /// What the last pass wrote, and where.
    texts: Vec<(String, Rect)>,
}

impl Tester {
    fn new(folder: &Folder, tab: Tab) -> Self {
        let studio = Studio { tab, ..Studio::new(folder.open()) };
        // Tall enough for every setting at once.
        let size = vec2(1400.0, 4500.0);
        let mut driver = Self { studio, context: egui::Context::default(), size, scene: Rect::ZERO, texts: Vec::new() };
        theme::install(&driver.context);
        driver.context.global_style_mut(|style| style.animation_time = 0.0);
        (0..2).for_each(|_| driver.send(&[]));
        driver
    }

    fn pass(&mut self, input: RawInput) {
        let input = RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)), ..input };
        let input = RawInput { max_texture_side: Some(4096), ..input };
        let mut output = self.context.run_ui(input, |ui| self.scene = self.studio.show(ui, Default::default(), None));
        output.textures_delta.clear();
        self.texts = texts_in(&output.shapes).collect();
    }

    fn send(&mut self, events: &[Event]) {
        passes(events).into_iter().for_each(|events| self.pass(RawInput { events, ..RawInput::default() }));
    }

    fn press(&mut self, modifiers: Modifiers, keys: &[Key]) {
        for &key in keys {
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            self.send(&[Event::ModifiersChanged(modifiers), event(true), event(false)]);
        }
    }

    fn drag(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.send(&[Event::PointerMoved(from), event(from, true), Event::PointerMoved(to), event(to, false)]);
    }

    /// At shares of the scene's width and height, from its top left.
    fn at(&self, x: f32, y: f32) -> Pos2 {
        self.scene.lerp_inside(vec2(x, y))
    }

    /// Clicks the last place where this is written.
    #[track_caller]
    fn click(&mut self, text: &str) {
        let place = self.texts.iter().rfind(|(written, _)| written == text).unwrap().1.center();
        self.drag(PointerButton::Primary, place, place);
    }

    fn shows(&self, text: &str) -> bool {
        self.texts.iter().any(|(written, _)| written.contains(text))
    }

    fn text(&self) -> &str {
        self.studio.draft.document().text()
    }
}

#[test]
fn every_setting_has_a_row_and_tabbing_through_them_changes_nothing() {
    assert!(FAVOURITES.iter().all(|(path, ..)| declaration(path).is_some()));
    let folder = Folder::with("[snow]\njitter = 0.01234567891\n");
    let mut driver = Tester::new(&folder, Tab::Settings);
    let title = crate::studio::wording::title;
    let sections = || crate::config::sections::SECTIONS.iter().filter(|section| !section.name.is_empty());
    sections().rev().for_each(|section| driver.click(&title(section.name)));
    let mut unvisited: Vec<_> = sections().flat_map(|section| section.settings).collect();
    for _ in 0..4 * unvisited.len() {
        driver.press(Modifiers::NONE, &[Key::Tab]);
        unvisited.retain(|setting| !driver.shows(&crate::studio::wording::help(setting)));
    }
    assert!(unvisited.is_empty(), "{unvisited:?}");
    assert_eq!(driver.text(), folder.read());
}

#[test]
fn flakes_go_from_small_to_large_and_faults_name_no_key() {
    let folder = Folder::with("display.fps = 'many'\n");
    let mut driver = Tester::new(&folder, Tab::Settings);
    assert!(
        driver.shows("Line 1: “Frame rate” under Display") && !driver.shows("display.fps") && !driver.shows("0.0065")
    );
    let large = driver.texts.iter().find(|(written, _)| written == "large").unwrap().1;
    let place = large.left_center() - vec2(22.0, 0.0);
    driver.drag(PointerButton::Primary, place, place);
    let size = driver.studio.draft.loaded().config.snow.size;
    assert!(size.high > 0.05 && (size.high / size.low - 4.0).abs() < 0.05, "{size:?}");
}

#[test]
fn a_value_that_is_still_being_typed_is_saved() {
    let folder = Folder::with("seed = \"fjord\"\n\n[snow]\ncount = 1234\n");
    let mut driver = Tester::new(&folder, Tab::Settings);
    for (old, new) in [("fjord", "007"), ("1234", "500")] {
        driver.click(old);
        driver.press(Modifiers::COMMAND, &[Key::A]);
        driver.send(&[Event::Text(new.into())]);
        driver.press(Modifiers::COMMAND, &[Key::S]);
    }
    assert_eq!(folder.read(), "seed = \"007\"\n\n[snow]\ncount = 500\n");
    assert_eq!(driver.studio.name.seed.to_string(), "007");
    driver.click("Roll");
    assert_ne!(driver.studio.name.seed.to_string(), "007");
}

#[test]
fn a_presets_phases_can_be_added_to_and_removed() {
    let has_phases = |name: &&&str| presets::text(name).contains("[[weather]]");
    let folder = Folder::with(&format!("preset = \"{}\"\n", presets::NAMES.iter().find(has_phases).unwrap()));
    let mut driver = Tester::new(&folder, Tab::Weather);
    let phases = |driver: &Tester| driver.studio.draft.loaded().config.weather.clone();
    let inherited = phases(&driver);
    driver.click("Add a phase");
    assert_eq!(phases(&driver).split_last().unwrap().1, inherited);
    (0..=inherited.len()).for_each(|_| driver.click("Remove"));
    assert_eq!(phases(&driver), []);
    driver.click("Add a phase");
    assert_eq!(phases(&driver).len(), 1);
}

#[test]
fn what_is_typed_in_a_phase_stays_with_it_when_another_is_removed() {
    let folder = Folder::with("[[weather]]\nfor = 11\n[[weather]]\nfor = 22\n[[weather]]\nfor = 33\n");
    let mut driver = Tester::new(&folder, Tab::Weather);
    driver.click("22s");
    driver.press(Modifiers::COMMAND, &[Key::A]);
    driver.send(&[Event::Text("5m".into())]);
    let first_remove = driver.texts.iter().find(|(text, _)| text == "Remove").unwrap().1.center();
    driver.drag(PointerButton::Primary, first_remove, first_remove);
    assert_eq!(driver.text(), "[[weather]]\nfor = \"5m\"\n[[weather]]\nfor = 33\n");
}

#[test]
fn a_shape_can_be_drawn_changed_and_saved_by_keyboard_alone() {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Space};
    let folder = Folder::with("");
    let mut driver = Tester::new(&folder, Tab::Settings);
    driver.press(Modifiers::COMMAND, &[Key::Num4]);
    driver.press(
        Modifiers::NONE,
        &[Space, ArrowRight, Space, ArrowDown, Space, ArrowLeft, Space, Key::Delete, Key::Enter],
    );
    assert_eq!(driver.studio.loaded().figures.len(), 1, "snow lands on it before it is saved");
    driver.press(Modifiers::NONE, &[ArrowUp]);
    driver.press(Modifiers::COMMAND, &[ArrowLeft, ArrowLeft, Key::Z]);
    let points: Vec<_> = driver.studio.drawing.sketch.outline.points.iter().map(|point| point.to_array()).collect();
    assert_eq!(points, [[940.0, 540.0], [980.0, 540.0], [980.0, 560.0]]);
    driver.press(Modifiers::NONE, &[Key::S]);
    driver.send(&[Event::Text("wedge".into())]);
    driver.press(Modifiers::NONE, &[Key::Enter]);
    let placed = "[[scenery]]\nshape = \"wedge\"\nfile = \"shapes.json\"\nposition = [0.5, 0.4907]\nheight = 0.0185\n";
    assert_eq!(driver.text(), placed);
}

#[test]
fn a_crossed_outline_is_not_saved_until_a_point_is_dragged_or_deleted() {
    let folder = Folder::with("");
    let mut driver = Tester::new(&folder, Tab::Draw);
    for (x, y) in [(0.2, 0.2), (0.6, 0.6), (0.6, 0.2), (0.2, 0.6), (0.2, 0.2)] {
        driver.drag(PointerButton::Primary, driver.at(x, y), driver.at(x, y));
    }
    driver.press(Modifiers::NONE, &[Key::S]);
    assert!(
        driver.shows("crosses itself") && driver.studio.question.is_none() && driver.studio.loaded().figures.is_empty()
    );
    driver.drag(PointerButton::Primary, driver.at(0.6, 0.6), driver.at(0.4, 0.1));
    assert!(driver.shows("4 points, 2 triangles") && !driver.shows("crosses itself"));
    driver.press(Modifiers::COMMAND, &[Key::Z]);
    assert!(driver.shows("crosses itself"));
    driver.drag(PointerButton::Secondary, driver.at(0.6, 0.6), driver.at(0.6, 0.6));
    assert!(driver.shows("3 points, 1 triangle"));
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_dropped_picture_is_moved_scaled_turned_and_removed_with_the_pointer() {
    // The faulty entry is not in the scene, and must not be taken for the one that is.
    let faulty = "[[scenery]]\nheight = 1\n";
    let folder = Folder::with(faulty);
    let picture = folder.0.path().join("sign.png");
    image::RgbImage::new(16, 9).save(&picture).unwrap();
    let mut driver = Tester::new(&folder, Tab::Settings);
    driver.pass(RawInput { dropped_files: vec![Arc::new(Dropped(picture))], ..RawInput::default() });
    driver.send(&[]);

    driver.drag(PointerButton::Primary, driver.at(0.5, 0.902), driver.at(0.3, 0.4));
    driver.drag(PointerButton::Primary, driver.at(0.4, 0.5), driver.at(0.5, 0.6));
    driver.drag(PointerButton::Primary, driver.at(0.3, 0.2) - vec2(0.0, 24.0), driver.at(0.1, 0.4));
    let item = driver.studio.draft.loaded().config.scenery[0].clone();
    assert!(item.position.unwrap().abs_diff_eq(glam::Vec2::new(0.3, 0.6), 0.002), "{item:?}");
    assert!((item.height.unwrap() - 0.4).abs() < 0.002 && item.rotation == 90.0, "{item:?}");
    assert!(driver.text().starts_with(&format!("{faulty}\n[[scenery]]\nimage = \"sign.png\"\n")));

    driver.drag(PointerButton::Secondary, driver.at(0.3, 0.4), driver.at(0.3, 0.4));
    assert_eq!(driver.text(), faulty);
}

#[test]
fn every_roll_can_be_undone_or_clicked_again() {
    let mut driver = Tester::new(&Folder::with(""), Tab::Settings);
    let mut seeds = vec![driver.studio.name.clone()];
    for _ in 0..3 {
        driver.click("Roll");
        seeds.push(driver.studio.name.clone());
    }
    for seed in seeds.iter().rev().skip(1) {
        driver.press(Modifiers::COMMAND, &[Key::Z]);
        assert_eq!(driver.studio.name, *seed);
    }
    assert_eq!(driver.text(), "");
    // Until it is painted, a picture shows its seed.
    driver.click(&seeds[2].seed.to_string());
    let place = seeds[2].other_place().map(|place| format!("\n[scene]\nplace = \"{}\"\n", place.name()));
    assert_eq!(driver.text(), format!("seed = \"{}\"\n{}", seeds[2].seed, place.unwrap_or_default()));
    assert!(seeds.array_windows().all(|[a, b]| a.place != b.place));
    assert!(driver.studio.recent.0.iter().map(|memory| &memory.name).eq(seeds.iter().rev()));
}

#[test]
fn the_first_page_offers_place_light_amount_speed_and_wind() {
    let driver = Tester::new(&Folder::with(""), Tab::Settings);
    for label in ["Place", "Dusk", "Clock", "Amount of snow", "Fall speed", "Wind"] {
        let (_, place) = driver.texts.iter().find(|(text, _)| text == label).unwrap();
        assert!(place.bottom() < 600.0, "{label} is at {place}");
    }
}

#[test]
fn a_fault_shows_under_the_field_that_caused_it() {
    let folder = Folder::with("[[scenery]]\nclock = \"%H:%M\"\n[[scenery]]\ntext = \"Hi\"\nfont = \"No Such Sans\"\n");
    let mut driver = Tester::new(&folder, Tab::Scenery);
    let gap = |driver: &Tester, field: &str, fault: &str| {
        let place_of = |is_it: &dyn Fn(&str) -> bool| driver.texts.iter().find(|(text, _)| is_it(text)).unwrap().1;
        place_of(&|text| text.contains(fault)).top() - place_of(&|text| text == field).bottom()
    };
    driver.click("The clock");
    driver.click("%H:%M");
    driver.send(&[Event::Text("%K".into())]);
    driver.press(Modifiers::NONE, &[Key::Enter]);
    assert!((0.0..20.0).contains(&gap(&driver, "Clock", "is not allowed")) && driver.text() == folder.read());
    driver.click("“Hi”");
    assert!((0.0..20.0).contains(&gap(&driver, "Font", "no font here")));
}

#[test]
fn a_saved_shape_is_reopened_changed_and_saved_without_being_placed_again() {
    let config = "[[scenery]]\nshape = \"roof\"\nfile = \"shapes.json\"\n";
    let folder = Folder::with(config);
    std::fs::write(folder.0.path().join("shapes.json"), r#"{"roof": [[480, 540], [960, 270], [1440, 540]]}"#).unwrap();
    let mut driver = Tester::new(&folder, Tab::Draw);
    driver.click("roof");
    driver.drag(PointerButton::Primary, driver.at(0.5, 0.25), driver.at(0.5, 0.0));
    driver.press(Modifiers::NONE, &[Key::S, Key::Enter]);
    assert_eq!(driver.text(), config);
    assert!((driver.studio.loaded().figures[0].as_ref().unwrap().aspect() - 960.0 / 540.0).abs() < 0.02);
}

#[test]
fn on_a_narrow_portrait_screen_the_scene_has_half_of_the_height() {
    let mut driver = Tester::new(&Folder::with(""), Tab::Settings);
    (driver.size, driver.studio.screen) = (vec2(540.0, 900.0), crate::geometry::Viewport::new(1080, 1920));
    (0..2).for_each(|_| driver.send(&[]));
    assert!(driver.scene.height() > 430.0 && driver.shows("Save"), "{}", driver.scene);
}

#[test]
fn a_dropped_photo_becomes_the_scene_and_its_marks_can_be_undone() {
    let folder = Folder::with("");
    let photo = folder.0.path().join("home.png");
    let color_at = |x: u32, y: u32| if y < 45 { [120, 170, 230] } else { [40 + x as u8, 60, 40] };
    image::RgbImage::from_fn(160, 90, |x, y| color_at(x, y).into()).save(&photo).unwrap();
    let mut driver = Tester::new(&folder, Tab::Settings);
    driver.pass(RawInput { dropped_files: vec![Arc::new(Dropped(photo))], ..RawInput::default() });
    (0..2).for_each(|_| driver.send(&[]));
    assert_eq!(driver.text(), "[sky]\nimage = \"home.png\"\n\n[terrain]\nridges = 0\n");

    let marked = |driver: &mut Tester| {
        let mask = driver.studio.loaded().mask.clone().unwrap();
        mask.levels_within(2048)[0].pixels().filter(|pixel| pixel[0] > 0).count()
    };
    driver.click("Guess the skyline");
    assert!(marked(&mut driver) > 5000 && driver.studio.is_changed());
    driver.press(Modifiers::COMMAND, &[Key::Z]);
    assert_eq!(marked(&mut driver), 0);
}
