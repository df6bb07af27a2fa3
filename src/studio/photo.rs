//! The Photo tab: the user's photo as the scene, and marking where snow lies on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Color32, ColorImage, CursorIcon, Id, PointerButton, Rect, TextureHandle, TextureOptions, Ui};
use glam::{Affine2, Vec2};

use super::dialog::Purpose;
use super::draft::Draft;
use super::edit::Edit;
use super::form::Form;
use super::marks::{Marks, RUBBER_RADIUS};
use super::scenery::{name_of, written};
use super::settings::declaration;
use super::theme::{self, DIM, LAMP, SNOW};
use super::view::PreviewArea;
use crate::config::document::Owner;
use crate::files;
use crate::import::slideshow::mask_beside;
use crate::import::{LoadedConfig, Picture};
use crate::scene::scenery::fitted;

pub const HINT: &str = "Snow lies on top of your marks, which show only here. Shift+click draws a straight line.";
const SKY: Owner = Owner::Section("sky");
const MARK_OPACITY: f32 = 0.55;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Pen,
    Picker,
    Rubber,
}

const TOOLS: [(Tool, &str, &str); 3] = [
    (Tool::Pen, "Draw a line", "Drag along a roof, a sill or a branch"),
    (Tool::Picker, "Pick an area", "Click an area of like colour"),
    (Tool::Rubber, "Rub out", "Drag over marks"),
];

/// A photo with its marks.
struct Marked {
    path: PathBuf,
    photo: Arc<Picture>,
    /// As it was loaded.
    saved_mask: Option<Arc<Picture>>,
    marks: Marks,
    /// None unless the marks have changed since.
    unsaved_mask: Option<Arc<Picture>>,
}

#[derive(Default)]
pub struct Marking {
    /// The one on show, and others whose marks are not saved yet.
    shown: Option<Marked>,
    set_aside: Vec<Marked>,
    /// Which of a slideshow's photos is on show, and the config in which that was looked up.
    slide: usize,
    followed: Option<Arc<LoadedConfig>>,
    tool: Tool,
    /// Where the tool last was, on the sheet.
    last: Option<Vec2>,
    /// Counts every change of the sheet on show, and of what the scene should show.
    strokes: u64,
    pub revision: u64,
}

/// Makes a photo, or a folder of them, the scene.
pub fn use_photo(draft: &Draft, path: &Path) -> Vec<Edit> {
    vec![
        Edit::Set(SKY, "image", Some(written(draft, path))),
        Edit::Set(SKY, "mask", None),
        Edit::Set(Owner::Section("terrain"), "ridges", Some(0.into())),
    ]
}

impl Marking {
    /// Takes up the photo that the draft shows.
    pub fn follow(&mut self, loaded: &Arc<LoadedConfig>) {
        if self.followed.replace(loaded.clone()).is_some_and(|before| Arc::ptr_eq(&before, loaded)) {
            return;
        }
        let current = match loaded.slide(self.slide) {
            Some(slide) => {
                self.slide = slide.number;
                Some((slide.path, slide.photo, slide.mask))
            }
            None => loaded
                .config
                .sky
                .image
                .clone()
                .zip(loaded.sky.clone())
                .map(|(file, photo)| (file.path, photo, loaded.mask.clone())),
        };
        let is_current = |known: &mut Marked| {
            current.as_ref().is_some_and(|(path, photo, mask)| {
                known.path == *path
                    && (known.unsaved_mask.is_some() || (&known.photo, &known.saved_mask) == (photo, mask))
            })
        };
        self.set_aside.extend(self.shown.take());
        let known = self.set_aside.extract_if(.., is_current).next();
        self.set_aside.retain(|known| known.unsaved_mask.is_some());
        self.shown = current.map(|(path, photo, saved_mask)| match known {
            Some(known) => Marked { photo, ..known },
            None => {
                let marks = Marks::new(photo.clone(), saved_mask.as_deref(), &loaded.config.sky);
                Marked { path, photo, saved_mask, marks, unsaved_mask: None }
            }
        });
        (self.strokes, self.revision) = (self.strokes + 1, self.revision + 1);
    }

    /// Puts the photo on show into a config, with its marks as they are now.
    pub fn inputs(&self, loaded: &mut LoadedConfig) {
        if let Some(Marked { photo, saved_mask, unsaved_mask, .. }) = &self.shown {
            (loaded.sky, loaded.mask) = (Some(photo.clone()), unsaved_mask.clone().or_else(|| saved_mask.clone()));
            loaded.slideshow = None;
        }
    }

    pub fn is_changed(&self) -> bool {
        self.shown.iter().chain(&self.set_aside).any(|marked| marked.unsaved_mask.is_some())
    }

    pub fn revert(&mut self) {
        *self = Self {
            slide: self.slide,
            tool: self.tool,
            strokes: self.strokes,
            revision: self.revision,
            ..Self::default()
        };
    }

    /// False if there is nothing to undo.
    pub fn undo(&mut self, draft: &Draft) -> bool {
        let is_undone = self.shown.as_mut().is_some_and(|shown| shown.marks.undo());
        if is_undone {
            self.finish_change(draft);
        }
        is_undone
    }

    /// Writes each mask beside its photo, or where that is not allowed beside the config. Gives the edits that this needs.
    pub fn save(&mut self, draft: &Draft) -> Result<Vec<Edit>, String> {
        let (sky, mut edits) = (&draft.loaded().config.sky, Vec::new());
        for marked in self.shown.iter_mut().chain(&mut self.set_aside).filter(|marked| marked.unsaved_mask.is_some()) {
            let (beside, mut png) = (mask_beside(&marked.path), std::io::Cursor::new(Vec::new()));
            let failed = |cause: &dyn std::fmt::Display| format!("cannot save {}: {cause}", beside.display());
            marked.marks.as_mask(sky).write_to(&mut png, image::ImageFormat::Png).map_err(|error| failed(&error))?;
            let is_named = sky.image.as_ref().is_some_and(|image| image.path == marked.path);
            match files::write_atomically(&beside, png.get_ref()) {
                Ok(()) => edits.extend(is_named.then_some(Edit::Set(SKY, "mask", None))),
                Err(error) => {
                    let elsewhere = draft.folder().join(name_of(&beside));
                    let write = || {
                        std::fs::create_dir_all(draft.folder())
                            .and_then(|()| files::write_atomically(&elsewhere, png.get_ref()))
                    };
                    is_named.then(write).and_then(Result::ok).ok_or_else(|| failed(&error))?;
                    edits.push(Edit::Set(SKY, "mask", Some(written(draft, &elsewhere))));
                }
            }
            marked.saved_mask = marked.unsaved_mask.take();
        }
        Ok(edits)
    }

    /// Gives the purpose if the user asks for the file dialog.
    pub fn panel(&mut self, ui: &mut Ui, form: &mut Form) -> Option<Purpose> {
        let draft = form.draft;
        theme::caption(ui, "Your photo");
        let asked = ui.horizontal(|ui| {
            let photo = theme::lit_button(ui, "Use my photo…", self.shown.is_none()).clicked();
            let folder = ui.button("Use a folder…").on_hover_text("As a slideshow").clicked();
            if draft.loaded().slideshow.is_some() && ui.button("Next photo").clicked() {
                (self.slide, self.followed) = (self.slide + 1, None);
            }
            photo.then_some(Purpose::Photo).or(folder.then_some(Purpose::Slideshow))
        });
        for (path, label) in
            [("sky.image", "Photo"), ("sky.dim", "Dim"), ("sky.fit", "Fit"), ("sky.shuffle", "Shuffle")]
        {
            let earlier_edits = form.edits.len();
            declaration(path).into_iter().for_each(|(section, setting)| form.setting(ui, section, setting, label));
            if let Some(Edit::Set(_, "image", photo)) = form.edits.get(earlier_edits) {
                let ridges = photo.as_ref().map(|_| 0.into());
                form.edits
                    .extend([Edit::Set(SKY, "mask", None), Edit::Set(Owner::Section("terrain"), "ridges", ridges)]);
            }
        }
        let Some(shown) = &self.shown else {
            theme::note(ui, "Choose a photo, type its path, or drop it on the window. The land is then put away.", DIM);
            return asked.inner;
        };
        let saved_as = format!("Saving puts the marks in {}, beside the photo.", name_of(&mask_beside(&shown.path)));
        theme::caption(ui, "Where snow lies");
        ui.horizontal(|ui| {
            for (tool, name, help) in TOOLS {
                if theme::lit_button(ui, name, self.tool == tool).on_hover_text(help).clicked() {
                    self.tool = tool;
                }
            }
        });
        ui.horizontal(|ui| {
            for (name, change) in
                [("Guess the skyline", Marks::guess_skyline as fn(&mut Marks)), ("Clear", Marks::clear)]
            {
                if ui.button(name).clicked() {
                    self.change(draft, change);
                }
            }
        });
        theme::note(ui, &saved_as, DIM);
        asked.inner
    }

    pub fn interact(&mut self, view: &PreviewArea, draft: &Draft) {
        let Some(shown) = &mut self.shown else { return };
        let (response, size) = (&view.response, shown.marks.size());
        let upside_down = Affine2::from_scale_angle_translation(Vec2::new(1.0, -1.0) / size, 0.0, Vec2::Y);
        let to_world = fitted(&shown.photo, draft.loaded().fit(), view.width) * upside_down;
        let on_sheet = |point| to_world.inverse().transform_point2(view.to_world(point));
        let apply = if self.tool == Tool::Rubber { Marks::rub_out } else { Marks::draw };

        if let Some(start) = view.drag_start().filter(|_| self.tool != Tool::Picker) {
            shown.marks.remember();
            self.last = Some(on_sheet(start));
        }
        let is_stroking =
            response.dragged_by(PointerButton::Primary) || response.drag_stopped_by(PointerButton::Primary);
        match (view.pointer().map(on_sheet), self.tool) {
            (Some(point), Tool::Picker) if response.clicked() => self.change(draft, |marks| marks.pick_area(point)),
            (Some(point), _) if response.clicked() => {
                let is_joined = response.ctx.input(|input| input.modifiers.shift);
                let from = self.last.replace(point).filter(|_| is_joined).unwrap_or(point);
                self.change(draft, |marks| apply(marks, from, point));
            }
            (Some(point), Tool::Pen | Tool::Rubber) if is_stroking => {
                apply(&mut shown.marks, self.last.replace(point).unwrap_or(point), point);
                self.strokes += 1;
                if response.drag_stopped() {
                    self.finish_change(draft);
                }
            }
            _ => {}
        }
        self.paint(view, to_world);
    }

    fn change(&mut self, draft: &Draft, change: impl FnOnce(&mut Marks)) {
        if let Some(shown) = &mut self.shown {
            shown.marks.remember();
            change(&mut shown.marks);
            self.finish_change(draft);
        }
    }

    fn finish_change(&mut self, draft: &Draft) {
        if let Some(shown) = &mut self.shown {
            shown.unsaved_mask =
                Some(Arc::new(Picture::from_premultiplied(shown.marks.as_mask(&draft.loaded().config.sky))));
        }
        (self.strokes, self.revision) = (self.strokes + 1, self.revision + 1);
    }

    fn paint(&self, view: &PreviewArea, to_world: Affine2) {
        let (Some(Marked { marks, .. }), context) = (&self.shown, &view.response.ctx) else { return };
        // It is kept by egui, as it is lost with the device.
        let id = Id::unique("marks");
        let kept = context.data(|data| data.get_temp::<(u64, TextureHandle)>(id)).filter(|(of, _)| *of == self.strokes);
        let (_, texture) = kept.unwrap_or_else(|| {
            let (size, color) =
                (marks.size().as_uvec2().to_array().map(|side| side as usize), LAMP.gamma_multiply(MARK_OPACITY));
            let pixels = marks.sheet.iter().map(|&mark| if mark > 0 { color } else { Color32::TRANSPARENT }).collect();
            let made =
                (self.strokes, context.load_texture("marks", ColorImage::new(size, pixels), TextureOptions::LINEAR));
            context.data_mut(|data| data.insert_temp(id, made.clone()));
            made
        });
        let [top_left, bottom_right] =
            [Vec2::ZERO, marks.size()].map(|corner| view.to_screen(to_world.transform_point2(corner)));
        let (place, whole) = (Rect::from_min_max(top_left, bottom_right), Rect::from_x_y_ranges(0.0..=1.0, 0.0..=1.0));
        view.painter.with_clip_rect(view.response.rect).image(texture.id(), place, whole, Color32::WHITE);
        if let Some(pointer) = view.pointer() {
            context.set_cursor_icon(CursorIcon::Crosshair);
            if self.tool == Tool::Rubber {
                view.painter.circle_stroke(pointer, RUBBER_RADIUS * place.width() / marks.size().x, (1.0, SNOW));
            }
        }
    }
}
