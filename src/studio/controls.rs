//! A control for each kind of setting. Limits come from the declaration, and what is typed is left to the loader to judge.

use std::path::Path;

use egui::{ComboBox, DragValue, Label, RichText, Slider, SliderClamping, TextEdit, Ui};
use toml_edit::Value as Toml;

use super::theme::{DIM, GAP, ROW_HEIGHT};
use super::wording;
use crate::config::setting::{Kind, Limits, MOST_COLORS, Setting};
use crate::config::value::{Color, Value};

const NUMBER_WIDTH: f32 = 76.0;
const WORD_WIDTH: f32 = 32.0;
const MARGIN: egui::Margin = egui::Margin::symmetric(6, 3);

pub enum FieldChange {
    To(Toml),
    Reset,
}

/// Fills the width of `ui`. Paths start in `folder`. There is no value where a list's entry leaves a key out.
pub fn control(ui: &mut Ui, setting: &Setting, value: Option<&Value>, folder: &Path) -> Option<FieldChange> {
    let kind = &setting.kind;
    let Some(mut new) = value.cloned() else {
        let mut picked = [u8::MAX; 3];
        let is_picked = matches!(kind, Kind::Color) && ui.color_edit_button_srgb(&mut picked).changed();
        return typed(ui, kind, "", "not set")
            .or(is_picked.then(|| FieldChange::To(Value::Color(Color(picked)).to_toml())));
    };
    match (kind, &mut new) {
        (Kind::Switch, Value::Switch(on)) => drop(ui.checkbox(on, "")),
        (Kind::Number(limits) | Kind::Count(limits), Value::Number(number)) => slider(ui, number, limits, setting),

        (Kind::Pair(limits), Value::Numbers(pair)) => two_numbers(ui, pair, limits, "and"),
        (Kind::Range(limits), Value::Numbers(pair)) => {
            let old_low = pair[0];
            two_numbers(ui, pair, limits, "to");
            if pair[0] > pair[1] {
                *pair = [if pair[0] == old_low { pair[1] } else { pair[0] }; 2];
            }
        }
        (Kind::Choice(choices), Value::Text(chosen)) => {
            ComboBox::from_id_salt("choice").width(ui.available_width()).selected_text(chosen.clone()).show_ui(
                ui,
                |ui| {
                    choices.iter().for_each(|choice| drop(ui.selectable_value(chosen, (*choice).to_owned(), *choice)));
                },
            );
        }
        (Kind::Or(Kind::Number(limits), word), _) => {
            let (mut is_set, mut number) =
                if let Value::Number(number) = new { (true, number) } else { (false, limits.max) };
            ui.checkbox(&mut is_set, "");
            let before = number;
            slider(ui, &mut number, limits, setting);
            new = if is_set || number != before { Value::Number(number) } else { Value::Nothing(word) };
        }
        (Kind::Or(Kind::Switch, word), _) => {
            let choices = [(Value::Switch(false), "off"), (Value::Switch(true), "on"), (Value::Nothing(word), *word)];
            for (choice, label) in choices {
                ui.selectable_value(&mut new, choice, label);
            }
        }
        (Kind::Colors, Value::Colors(colors)) => palette(ui, colors),
        (Kind::Color, Value::Color(color)) => {
            ui.color_edit_button_srgb(&mut color.0);
            if let Some(change) = typed(ui, kind, &as_text(&Value::Color(*color)), "") {
                return Some(change);
            }
        }
        (_, Value::File(file)) => {
            return typed(ui, kind, &file.path.strip_prefix(folder).unwrap_or(&file.path).to_string_lossy(), "none");
        }
        (_, other) => return typed(ui, kind, &as_text(other), "none"),
    }
    (Some(&new) != value).then(|| FieldChange::To(new.to_toml()))
}

/// A text field whose text counts once it is left, and not if that is by Esc. An empty one resets the key.
pub fn typed(ui: &mut Ui, kind: &Kind, shown: &str, hint: &str) -> Option<FieldChange> {
    let id = ui.scope_id().with("typed");
    let mut text = ui.data(|data| data.get_temp::<String>(id)).unwrap_or_else(|| shown.to_owned());
    let field = match kind {
        Kind::Words => TextEdit::multiline(&mut text).hint_text(hint.to_owned()).margin(MARGIN).desired_rows(1),
        _ => field(&mut text, hint),
    };
    let response = ui.add(field.id(id).desired_width(ui.available_width()));
    if ui.memory(|memory| memory.has_focus(id)) {
        if response.changed() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        return None;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let is_entered = text != shown && !ui.input(|input| input.key_pressed(egui::Key::Escape));
    is_entered.then(|| {
        if text.trim().is_empty() { FieldChange::Reset } else { FieldChange::To(from_text(kind, text.trim())) }
    })
}

pub fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint.to_owned()).margin(MARGIN)
}

fn as_text(value: &Value) -> String {
    match (value, value.to_toml()) {
        (Value::Names(names), _) => names.join(", "),
        (_, Toml::String(text)) => text.into_value(),
        (_, other) => other.to_string(),
    }
}

fn from_text(kind: &Kind, text: &str) -> Toml {
    let parsed = |text: &str| text.parse::<Toml>().ok().filter(|value| !value.is_datetime());
    match kind {
        Kind::Or(_, word) if text.eq_ignore_ascii_case(word) => (*word).into(),
        Kind::Or(kind, _) => from_text(kind, text),
        Kind::Names => text.split(',').map(str::trim).collect(),
        Kind::Seed | Kind::Text | Kind::Path | Kind::Color | Kind::TimeOfDay => text.into(),
        Kind::Words | Kind::TimePattern | Kind::DateAndTime | Kind::Font => text.into(),
        Kind::Pair(_) => parsed(&format!("[{}]", text.trim_matches(['[', ']']))).unwrap_or_else(|| text.into()),
        _ => parsed(text).unwrap_or_else(|| text.into()),
    }
}

/// A slider between two words. A range keeps its proportions, and moves as a whole.
pub fn between(ui: &mut Ui, setting: &Setting, value: &Value, [least, most]: [&str; 2]) -> Option<FieldChange> {
    let (Kind::Number(limits) | Kind::Range(limits)) = &setting.kind else { return None };
    let word =
        |ui: &mut Ui, word| ui.add_sized([WORD_WIDTH, ROW_HEIGHT], Label::new(RichText::new(word).small().color(DIM)));
    word(ui, least);
    let (mut new, width) = (value.clone(), ui.available_width() - WORD_WIDTH - GAP);
    match &mut new {
        Value::Number(number) => rail(ui, number, limits, setting, width),
        Value::Numbers([low, high]) => {
            let before = *high;
            rail(ui, high, limits, setting, width);
            if *high != before {
                *low = three_digits(*low * *high / before).clamp(limits.min, *high);
            }
        }
        _ => {}
    }
    word(ui, most);
    (new != *value).then(|| FieldChange::To(new.to_toml()))
}

fn slider(ui: &mut Ui, number: &mut f64, limits: &Limits, setting: &Setting) {
    rail(ui, number, limits, setting, ui.available_width() - NUMBER_WIDTH - GAP);
    number_field(ui, number, limits, NUMBER_WIDTH);
    if matches!(setting.kind, Kind::Count(_)) {
        *number = number.round();
    }
}

fn rail(ui: &mut Ui, number: &mut f64, limits: &Limits, setting: &Setting, width: f32) {
    let is_whole = matches!(setting.kind, Kind::Count(_));
    ui.spacing_mut().slider_width = width;
    let usual = match setting.default_value() {
        Some(Value::Number(default) | Value::Numbers([default, _])) => default,
        _ => limits.min,
    };
    // On an even scale, the values that people want would crowd into the first few pixels.
    let spans_magnitudes = limits.max >= 1000.0 || (usual > 0.0 && limits.max >= 10.0 * usual);
    let mut slid = *number;
    let slider = Slider::new(&mut slid, limits.min..=limits.max)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .logarithmic(spans_magnitudes)
        .smallest_positive(limits.max * if limits.min < 0.0 { 3e-3 } else { 1e-4 });
    if ui.add(if is_whole && !spans_magnitudes { slider.step_by(1.0) } else { slider }).changed() {
        *number = three_digits(slid).clamp(limits.min, limits.max);
    }
}

fn two_numbers(ui: &mut Ui, [first, second]: &mut [f64; 2], limits: &Limits, joint: &str) {
    let width = (ui.available_width() - WORD_WIDTH) / 2.0 - GAP;
    number_field(ui, first, limits, width);
    ui.add_sized([WORD_WIDTH, ROW_HEIGHT], Label::new(RichText::new(joint).small().color(DIM)));
    number_field(ui, second, limits, width);
}

fn number_field(ui: &mut Ui, number: &mut f64, limits: &Limits, width: f32) {
    let (mut new, sign) = (*number, wording::percent_sign(limits));
    // Moving the point in the text adds none of the stray digits that a multiplication would.
    let shifted =
        |text: &str, places: i32| format!("{text}e{}", if sign.is_some() { places } else { 0 }).parse::<f64>().ok();
    let parse = |text: &str| {
        let number = text.trim().trim_end_matches(sign.unwrap_or_default()).trim().parse::<f64>().ok()?;
        shifted(&number.to_string(), -2)
    };
    let field = DragValue::new(&mut new)
        .range(limits.min..=limits.max)
        .speed(number.abs().max((limits.max - limits.min) / 100.0) / 100.0)
        .max_decimals(6)
        .suffix(sign.unwrap_or_default())
        .custom_formatter(|number, _| shifted(&number.to_string(), 2).unwrap_or(number).to_string())
        .custom_parser(parse)
        .update_while_editing(false);
    let response = ui.add_sized([width, ROW_HEIGHT], field);
    if response.changed() {
        *number = if response.dragged() { three_digits(new).clamp(limits.min, limits.max) } else { new };
    }
}

/// A pointer cannot mean more than this, and the file is the easier to read for it.
fn three_digits(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

fn palette(ui: &mut Ui, colors: &mut Vec<Color>) {
    const SPACE: f32 = 3.0;
    let slots = (colors.len() + 2) as f32;
    let width = ((ui.available_width() + SPACE) / slots - SPACE).min(30.0);
    let spacing = ui.spacing_mut();
    (spacing.item_spacing.x, spacing.interact_size.x, spacing.button_padding.x) = (SPACE, width, 0.0);
    colors.iter_mut().for_each(|color| drop(ui.color_edit_button_srgb(&mut color.0)));
    let mut button = |sign, is_enabled| {
        ui.add_enabled_ui(is_enabled, |ui| ui.add_sized([width, ROW_HEIGHT], egui::Button::new(sign))).inner.clicked()
    };
    if button("−", colors.len() > 1) {
        colors.pop();
    }
    if button("+", colors.len() < MOST_COLORS) {
        colors.push(colors.last().copied().unwrap_or_default());
    }
}
