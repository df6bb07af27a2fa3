//! `snowhill studio`: the live scene, with a panel beside it that edits the config and draws shapes.

mod dialog;
mod draft;
mod edit;
mod export;
mod marks;
mod shape_file;
mod sketch;
mod wording;

mod controls;
mod form;
mod theme;
mod view;

mod drawing;
mod layout;
mod photo;
mod placing;
mod questions;
mod recent;
mod scenery;
mod settings;
mod weather;

mod graphics;
mod names;
mod preview;
#[cfg(test)]
mod tests;
mod thumbnails;
mod window;

use std::sync::Arc;

pub use draft::Draft;
use egui::{Key, Modifiers, Ui};
pub use window::run;

use self::dialog::{Dialog, Purpose};
use self::drawing::Drawing;
use self::edit::Edit;
use self::export::Export;
use self::form::Refusal;
use self::photo::Marking;
use self::placing::Placing;
use self::questions::Question;
use self::recent::Recent;
use self::scenery::{LIST, Library, name_of};
use self::sketch::Outline;
use self::view::PreviewArea;
use crate::almanac::{self, Calendar};
use crate::config::sections::Place;
use crate::config::sections::SceneryItem;
use crate::config::setting::Declared;
use crate::geometry::Viewport;
use crate::import::{Figure, LoadedConfig};
use crate::scene::LandscapeName;
use crate::scene::scenery::Surroundings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Tab {
    Settings,
    Weather,
    Scenery,
    Draw,
    Photo,
}

impl Tab {
    const ALL: [(Self, &str, Key); 5] = [
        (Self::Settings, "Settings", Key::Num1),
        (Self::Weather, "Weather", Key::Num2),
        (Self::Scenery, "Scenery", Key::Num3),
        (Self::Draw, "Draw", Key::Num4),
        (Self::Photo, "Photo", Key::Num5),
    ];
}

/// Everything that the user has done. It knows no GPU, so it outlives a lost device.
struct Studio {
    draft: Draft,
    /// The landscape on show.
    name: LandscapeName,
    /// The one that was on show when the config last named none.
    unnamed: LandscapeName,
    /// The place that came into the config with a seed, and was not chosen for its own sake.
    rolled_place: Option<Place>,
    recent: Recent,
    /// The scene has the shape of this screen, so that things are placed as the screensaver will show them.
    screen: Viewport,
    tab: Tab,
    library: Library,
    placing: Placing,
    drawing: Drawing,
    marking: Marking,
    dialog: Dialog,
    export: Option<Export>,
    question: Option<Question>,
    /// Why the last change to a field was not made.
    refusal: Option<Refusal>,
    /// How the last thing asked for went.
    outcome: Option<Result<String, String>>,
    /// Says so while the snow is thinned.
    thinning: Option<&'static str>,
    focused: Option<egui::Id>,
    staged: Option<Staged>,
    /// By the desktop, to be dealt with in the next pass.
    is_asked_to_close: bool,
    is_over: bool,
}

/// What `Studio::setup` last made, and from what.
struct Staged {
    loaded: Arc<LoadedConfig>,
    drafted: Arc<LoadedConfig>,
    outline: Option<Outline>,
    light: Option<&'static str>,
    marks: u64,
}

impl Studio {
    fn new(draft: Draft) -> Self {
        let name = LandscapeName::first(&draft.loaded().config, None);
        Self {
            unnamed: name.clone(),
            name,
            rolled_place: None,
            recent: Recent::default(),
            screen: Viewport::new(16, 9),
            tab: Tab::Settings,
            library: Library::new(&draft),
            placing: Placing::default(),
            drawing: Drawing::default(),
            marking: Marking::default(),
            dialog: Dialog::default(),
            export: None,
            question: None,
            refusal: None,
            outcome: None,
            thinning: None,
            focused: None,
            staged: None,
            is_asked_to_close: false,
            is_over: false,
            draft,
        }
    }

    /// One pass over the whole window. Returns the scene's place in it, where `picture` is painted.
    fn show(&mut self, ui: &mut Ui, picture: egui::TextureId, surroundings: Option<&Surroundings>) -> egui::Rect {
        self.marking.follow(self.draft.loaded());
        let context = &ui.ctx().clone();
        let is_free = self.question.is_none();
        let shortcut = |key| is_free && context.input_mut(|input| input.consume_key(Modifiers::COMMAND, key));
        let (saves, closes) = (shortcut(Key::S), std::mem::take(&mut self.is_asked_to_close) || shortcut(Key::Q));
        let tab = Tab::ALL.into_iter().find(|(_, _, key)| shortcut(*key));
        if saves || closes || tab.is_some() {
            // What is half typed counts too, once its field is left.
            context.memory_mut(egui::Memory::stop_text_input);
            self.outcome.take_if(|_| saves);
        }
        let is_typing = context.text_edit_focused();

        let help = self.show_panel(ui);
        let scene = self.place_scene(ui, help);
        let whole = egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0));
        ui.painter().image(picture, scene, whole, egui::Color32::WHITE);
        let view = PreviewArea::new(
            ui,
            scene,
            self.screen.world_width() as f32,
            !matches!(self.tab, Tab::Settings | Tab::Weather),
        );
        match self.tab {
            Tab::Scenery => {
                let bare = Surroundings { width: view.width, ..Surroundings::default() };
                let edits = self.placing.interact(&view, &self.draft, surroundings.unwrap_or(&bare));
                self.apply(edits);
            }
            Tab::Draw => {
                let before = self.drawing.sketch.outline.clone();
                self.drawing.interact(&view);
                self.outcome.take_if(|_| self.drawing.sketch.outline != before);
            }
            Tab::Photo => self.marking.interact(&view, &self.draft),
            Tab::Settings | Tab::Weather => {}
        }
        if self.tab != Tab::Draw {
            self.drawing.paint(&view, None, None);
        }
        self.take_files(context);
        self.follow_export();
        self.show_question(context);

        if let Some((tab, ..)) = tab {
            self.open(tab);
        } else if saves {
            let refusal = self.outcome.take();
            if self.save() && refusal.is_some() {
                self.outcome = refusal;
            }
        } else if closes {
            self.ask_to_close();
        } else if !is_typing && shortcut(Key::Z) {
            self.undo();
        } else if is_free && !is_typing && self.tab == Tab::Draw && context.input(|input| input.key_pressed(Key::S)) {
            self.ask_for_name();
        }
        let config = &self.draft.loaded().config;
        match &config.general.seed {
            Some(seed) => self.name = LandscapeName::given(seed.clone(), config),
            None => {
                self.name.place = config.scene.place.unwrap_or(self.name.place);
                self.unnamed.clone_from(&self.name);
            }
        }
        self.recent.note(&self.name);
        scene
    }

    /// What the scene shows: the draft and a closed outline, in a landscape that stays while it is worked on.
    fn loaded(&mut self) -> Arc<LoadedConfig> {
        self.marking.follow(self.draft.loaded());
        let outline = Some(&self.drawing.sketch.outline).filter(|outline| outline.is_closed);
        let drafted = self.draft.loaded();
        let light = almanac::chosen_light(&drafted.config, &self.name.seed, Calendar::Real.at(0));
        if let Some(staged) = &self.staged
            && Arc::ptr_eq(&staged.drafted, drafted)
            && (staged.outline.as_ref(), staged.light, staged.marks) == (outline, light, self.marking.revision)
        {
            return staged.loaded.clone();
        }
        let mut loaded = light.map_or_else(|| LoadedConfig::clone(drafted), |light| drafted.under(light));
        loaded.config.scene.renew = None;
        self.marking.inputs(&mut loaded);
        if let Some((outline, shape)) = outline.and_then(|outline| Some((outline, outline.shape()?))) {
            let mut entry = LIST.defaults();
            entry.extend(outline.placing(self.screen.world_width() as f32));
            loaded.config.scenery.push(SceneryItem::from_table(&entry));
            loaded.figures.push(Some(Figure::Shape(shape)));
        }
        let (outline, marks) = (outline.cloned(), self.marking.revision);
        let staged = Staged { loaded: Arc::new(loaded), drafted: drafted.clone(), outline, light, marks };
        self.staged.insert(staged).loaded.clone()
    }

    fn open(&mut self, tab: Tab) {
        self.tab = tab;
        self.library.refresh();
    }

    /// False if the edits were refused.
    fn apply(&mut self, edits: Vec<Edit>) -> bool {
        if edits.is_empty() {
            return true;
        }
        let adds_scenery = edits.iter().any(|edit| matches!(edit, Edit::Add(list, _) if *list == LIST.name));
        let field = if let Edit::Set(owner, key, _) = edits[0] { Some((owner, key)) } else { None };
        if let Err(message) = self.draft.apply(edits) {
            self.refusal = field.map(|field| Refusal { field, message: message.clone() });
            self.report(Err(message));
            return false;
        }
        (self.outcome, self.refusal) = (None, None);
        if adds_scenery {
            self.placing.selected = self.draft.entries(LIST).len().checked_sub(1);
        }
        true
    }

    fn undo(&mut self) {
        (self.outcome, self.refusal) = (None, None);
        if self.tab == Tab::Draw {
            return self.drawing.sketch.undo();
        }
        if self.tab == Tab::Photo && self.marking.undo(&self.draft) {
            return;
        }
        self.draft.undo();
        if self.draft.loaded().config.general.seed.is_none() {
            self.name.clone_from(&self.unnamed);
        }
    }

    /// Those that were dropped on the window, or chosen in the dialog.
    fn take_files(&mut self, context: &egui::Context) {
        let dropped = context.input_mut(|input| std::mem::take(&mut input.raw.dropped_files));
        let dropped = dropped.iter().map(|file| (scenery::purpose_of(file.path()), Ok(file.path().to_owned())));
        for (purpose, path) in dropped.chain(self.dialog.answer()) {
            let Ok(path) = path.map_err(|why| self.outcome = Some(Ok(why.into()))) else { continue };
            let (tab, edits) = match purpose {
                Purpose::SavePicture | Purpose::SaveFilm => {
                    self.start_export(if path.extension().is_some() {
                        path
                    } else {
                        path.with_extension(purpose.ending())
                    });
                    continue;
                }
                Purpose::Scenery => (Tab::Scenery, self.library.open(&self.draft, &path).into_iter().collect()),
                Purpose::Photo | Purpose::Slideshow => (Tab::Photo, photo::use_photo(&self.draft, &path)),
            };
            self.open(tab);
            self.apply(edits);
        }
    }

    fn start_export(&mut self, path: std::path::PathBuf) {
        match Export::start(path, LoadedConfig::clone(&self.loaded()), self.name.clone(), self.screen) {
            Ok(export) => self.export = Some(export),
            Err(error) => self.report(Err(format!("cannot start saving: {error}"))),
        }
    }

    fn follow_export(&mut self) {
        let Some(outcome) = self.export.as_mut().and_then(Export::outcome) else { return };
        let saved = self.export.take().map(|export| format!("saved {}", export.path.display())).unwrap_or_default();
        self.report(outcome.map(|()| saved).map_err(|error| format!("{error:#}")));
    }

    /// False if an unsaved change had to give way to the file.
    fn reload(&mut self) -> bool {
        let dropped = self.draft.reload();
        if !dropped.is_empty() {
            let names = wording::plain(&dropped.join(", "));
            self.report(Err(format!("{names} changed in the file too, and the file's version is kept")));
        }
        dropped.is_empty()
    }

    fn is_changed(&self) -> bool {
        self.draft.is_changed() || self.marking.is_changed()
    }

    /// True if every change is now in the file.
    fn save(&mut self) -> bool {
        let had_marks = self.marking.is_changed();
        match self.marking.save(&self.draft) {
            Ok(edits) => drop(self.apply(edits)),
            Err(failure) => {
                self.report(Err(failure));
                return false;
            }
        }
        if had_marks {
            self.report(Ok("saved the marks".into()));
        }
        let is_whole = self.reload();
        if self.draft.is_changed() {
            match self.draft.save() {
                Ok(()) if is_whole => self.report(Ok(format!("saved {}", name_of(self.draft.path())))),
                Ok(()) => {}
                Err(failure) => self.report(Err(format!("{failure}; the file is unchanged"))),
            }
        }
        is_whole && !self.draft.is_changed()
    }

    fn report(&mut self, outcome: Result<String, String>) {
        match self.outcome.insert(outcome) {
            Ok(news) => log::info!("{news}"),
            Err(failure) => log::error!("{failure}"),
        }
    }
}
