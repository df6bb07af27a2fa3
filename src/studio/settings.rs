//! The Settings tab: the light, the landscape, the few settings that most people want, and then all of them.

use egui::{CollapsingHeader, Ui};

use super::controls::{self, FieldChange};
use super::edit::Edit;
use super::form::Form;
use super::recent::Recent;
use super::theme::{self, DIM};
use super::wording::{self, title};
use crate::config::document::Owner;
use crate::config::presets;
use crate::config::sections::{General, Place, SECTIONS};
use crate::config::setting::{Declared, Section, Setting};
use crate::random::Seed;
use crate::scene::LandscapeName;

const TOP: Owner = Owner::Section("");

/// Each with a label that makes sense away from its section, and words for its two ends if its numbers would say little.
pub const FAVOURITES: &[(&str, &str, Option<[&str; 2]>)] = &[
    ("scene.season", "Season", None),
    ("scene.festive", "Festive lights", None),
    ("snow.count", "Amount of snow", None),
    ("snow.speed", "Fall speed", Some(["slow", "fast"])),
    ("snow.size", "Flake size", Some(["small", "large"])),
    ("wind.speed", "Wind", Some(["left", "right"])),
    ("display.brightness", "Brightness", None),
    ("scene.snowed", "Snow so far", None),
    ("cover.growth", "Build-up", Some(["slow", "fast"])),
    ("sky.aurora", "Aurora", None),
];

pub fn declaration(path: &str) -> Option<(&'static Section, &'static Setting)> {
    let (name, key) = path.split_once('.').unwrap_or(("", path));
    let section = SECTIONS.iter().find(|section| section.name == name)?;
    Some((section, section.setting(key)?))
}

/// `shown` is the landscape on show, whether or not the config names it.
pub fn panel(ui: &mut Ui, form: &mut Form, shown: &LandscapeName, rolled_place: &mut Option<Place>, recent: &Recent) {
    preset(ui, form);
    theme::caption(ui, "Landscape");
    if let Some(name) = recent.show(ui, shown) {
        choose(form, name, rolled_place);
    }
    for setting in General::SECTION.settings {
        match setting.key() {
            "preset" => {}
            "seed" => seed(ui, form, setting, shown, rolled_place),
            key => form.setting(ui, General::SECTION, setting, &title(key)),
        }
    }
    if let Some((section, setting)) = declaration("scene.place") {
        form.setting(ui, section, setting, "Place");
    }
    theme::caption(ui, "Essentials");
    for &(path, label, ends) in FAVOURITES {
        match (declaration(path), ends) {
            (Some((section, setting)), Some(ends)) => form.between(ui, section, setting, label, ends),
            (Some((section, setting)), None) => form.setting(ui, section, setting, label),
            (None, _) => {}
        }
    }
    theme::caption(ui, "All settings");
    ui.spacing_mut().item_spacing.y = 2.0;
    for section in SECTIONS.iter().filter(|section| !section.name.is_empty()) {
        CollapsingHeader::new(title(section.name)).show_unindented(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::GAP;
            theme::group(ui, |ui| {
                theme::note(ui, section.help, DIM);
                section
                    .settings
                    .iter()
                    .for_each(|setting| form.setting(ui, section, setting, &wording::label(setting.key())));
            });
        });
    }
}

fn preset(ui: &mut Ui, form: &mut Form) {
    theme::caption(ui, "Light");
    let help = General::SECTION.setting("preset").map_or("", |setting| setting.help);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 6.0;
        for name in presets::NAMES {
            let is_chosen = form.draft.loaded().config.general.preset == *name;
            if theme::lit_button(ui, &title(name), is_chosen).on_hover_text(help).clicked() {
                form.edits.push(Edit::Set(TOP, "preset", Some((*name).into())));
            }
        }
    });
}

/// Names a landscape in the config: by its seed, and by its place if the seed would not bring that.
fn choose(form: &mut Form, name: &LandscapeName, rolled_place: &mut Option<Place>) {
    form.edits.push(Edit::Set(TOP, "seed", Some(name.seed.to_string().into())));
    if LandscapeName::given(name.seed.clone(), &form.draft.loaded().config) != *name {
        *rolled_place = name.other_place();
        form.edits.push(Edit::Set(Owner::Section("scene"), "place", rolled_place.map(|place| place.name().into())));
    }
}

fn roll(form: &Form, shown: &LandscapeName, rolled_place: Option<Place>) -> LandscapeName {
    let mut config = form.draft.loaded().config.clone();
    config.scene.place.take_if(|place| Some(*place) == rolled_place);
    LandscapeName::made_up(Seed::random(), &config, Some(shown.place))
}

/// What Copy gave, if that had a place in it.
fn pasted(change: &FieldChange) -> Option<LandscapeName> {
    let FieldChange::To(text) = change else { return None };
    let (seed, place) = text.as_str()?.rsplit_once(" --place ")?;
    Some(LandscapeName { seed: Seed::parse(seed).ok()?, place: Place::named(place)? })
}

fn seed(ui: &mut Ui, form: &mut Form, setting: &Setting, shown: &LandscapeName, rolled_place: &mut Option<Place>) {
    let (mut chosen, mut is_rolled) = (None, false);
    let named = form.draft.loaded().config.general.seed.as_ref().map(Seed::to_string).unwrap_or_default();
    let is_kept = !named.is_empty() && form.draft.document().written(TOP).contains_key("seed");
    form.row(ui, TOP, setting, "Seed", |ui| {
        ui.vertical(|ui| {
            let mut change = controls::typed(ui, &setting.kind, &named, &format!("any (now {})", shown.seed));
            chosen = change.as_ref().and_then(pasted);
            change.take_if(|_| chosen.is_some());
            ui.horizontal(|ui| {
                is_rolled = ui.button("Roll").on_hover_text("Choose another landscape").clicked();
                if ui.button("Copy").on_hover_text("Copy the seed of this landscape").clicked() {
                    ui.ctx().copy_text(shown.to_string());
                }
                if !is_kept && ui.button("Keep").on_hover_text("Always show this landscape").clicked() {
                    chosen = Some(shown.clone());
                }
            });
            change
        })
        .inner
    });
    if let Some(name) = chosen.or_else(|| is_rolled.then(|| roll(form, shown, *rolled_place))) {
        choose(form, &name, rolled_place);
    }
}
