//! The studio's look: the blues of the night scene, and the cabin's lamp as the one warm colour.

use egui::{
    Button, Color32, CornerRadius, FontId, Frame, Label, Response, RichText, Sense, Stroke, TextStyle, Ui, Vec2, vec2,
};

pub const NIGHT: Color32 = Color32::from_rgb(0x06, 0x0a, 0x1a);
pub const PANEL: Color32 = Color32::from_rgb(0x0e, 0x16, 0x32);
pub const CARD: Color32 = Color32::from_rgb(0x13, 0x1d, 0x40);
pub const CONTROL: Color32 = Color32::from_rgb(0x21, 0x2f, 0x5e);
pub const HAZE: Color32 = Color32::from_rgb(0x5d, 0x72, 0xb8);
pub const DIM: Color32 = Color32::from_rgb(0x9b, 0xab, 0xdc);
pub const SNOW: Color32 = Color32::from_rgb(0xe8, 0xee, 0xff);
pub const LAMP: Color32 = Color32::from_rgb(0xff, 0xb5, 0x52);
pub const FAULT: Color32 = Color32::from_rgb(0xff, 0x7d, 0x8f);

pub const ROW_HEIGHT: f32 = 22.0;
pub const GAP: f32 = 6.0;

pub fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // On a slow machine a whole frame can pass between press and release, and that is still a click.
        options.input_options.max_click_duration = f64::INFINITY;
        // What was typed then counts before the click that hides its field or removes an entry.
        options.input_options.surrender_focus_on = egui::SurrenderFocusOn::Presses;
    });
    context.global_style_mut(|style| {
        let sizes =
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.5), (TextStyle::Heading, 21.0)];
        style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = Vec2::splat(GAP);
        style.spacing.button_padding = vec2(9.0, 3.0);
        style.spacing.interact_size = vec2(30.0, ROW_HEIGHT);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.tooltip_width = 320.0;
        style.spacing.icon_width = 16.0;
        style.spacing.scroll.dormant_handle_opacity = 0.5;
        style.spacing.scroll.foreground_color = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, CARD, NIGHT);
        (visuals.weak_text_color, visuals.error_fg_color, visuals.warn_fg_color) = (Some(DIM), FAULT, LAMP);
        visuals.window_stroke = Stroke::new(1.0, CONTROL);
        visuals.selection.bg_fill = HAZE;
        visuals.selection.stroke = Stroke::new(1.0, SNOW);
        visuals.text_cursor.stroke.color = LAMP;
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Rect { aspect_ratio: 0.5 };
        let raised = CONTROL.lerp_to_gamma(HAZE, 0.35);
        let widgets = &mut visuals.widgets;
        for (widget, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, CONTROL),
            (&mut widgets.inactive, CONTROL, CONTROL),
            (&mut widgets.hovered, raised, HAZE),
            (&mut widgets.open, raised, HAZE),
            (&mut widgets.active, raised, LAMP),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.expansion) = (fill, fill, 0.0);
            (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(1.0, edge), Stroke::new(1.2, SNOW));
            widget.corner_radius = CornerRadius::same(4);
        }
        widgets.active.fg_stroke.color = LAMP;
    });
}

/// The button that finishes the job in hand, or the one of several that is chosen.
pub fn lit_button(ui: &mut Ui, text: &str, is_lit: bool) -> Response {
    let button = if is_lit { Button::new(RichText::new(text).color(NIGHT)).fill(LAMP) } else { Button::new(text) };
    let response = ui.add(button);
    if is_lit && response.has_focus() {
        ui.painter().rect_stroke(response.rect, 4.0, (1.5, SNOW), egui::StrokeKind::Outside);
    }
    response
}

pub fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(9.0);
    ui.label(RichText::new(text.to_uppercase()).small().color(DIM).extra_letter_spacing(1.2));
}

pub fn note(ui: &mut Ui, text: &str, color: Color32) {
    ui.add(Label::new(RichText::new(text).small().color(color)).wrap());
}

pub fn group(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    Frame::new().fill(CARD).corner_radius(6).inner_margin(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        contents(ui);
    });
}

/// An arrow that turns back on itself.
pub fn reset_button(ui: &mut Ui, is_shown: bool) -> Response {
    let sense = if is_shown { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(ROW_HEIGHT), sense);
    if is_shown {
        if response.hovered() || response.has_focus() {
            let look = ui.style().interact(&response);
            ui.painter().rect(rect, 4.0, look.bg_fill, look.bg_stroke, egui::StrokeKind::Inside);
        }
        let on_arc = |step: u8| rect.center() + 5.0 * Vec2::angled(-2.5 + 0.31 * f32::from(step));
        let tip = on_arc(0) + vec2(-0.8, 1.0);
        ui.painter().line((0..=16).map(on_arc).collect(), Stroke::new(1.3, LAMP));
        ui.painter().line(vec![tip - vec2(0.0, 4.0), tip, tip + vec2(4.0, 0.0)], Stroke::new(1.3, LAMP));
    }
    response
}
