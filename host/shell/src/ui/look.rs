//! The theme at this frame's scale: how text is set, and the measures that widgets share.

use crate::fonts::{self, ink};
use egui::{
    Color32, FontId, Galley,
    text::{LayoutJob, TextFormat},
};
use keel_contracts::topics::ui::{Align, Node, TextStyle, Theme, Widget};
use std::sync::Arc;

/// The height of a button, a field, or a row with a switch or slider, in points.
pub const CONTROL_HEIGHT: f32 = 44.0;
/// The room at each side of a control's contents.
pub const CONTROL_INSET: f32 = 16.0;
/// The room above and below a composer's lines.
pub const COMPOSER_INSET: f32 = 10.0;
/// The room at each side of a key cap's text.
pub const KEY_INSET: f32 = 9.0;
pub const TREE_HEADER: f32 = 34.0;
pub const TREE_INDENT: f32 = 28.0;
pub const TAB_INSET: f32 = 18.0;
/// Room for each of a choice's arrows.
pub const ARROW_WIDTH: f32 = 34.0;
/// Room for a slider's value.
pub const READOUT_WIDTH: f32 = 62.0;
pub const SWITCH_WIDTH: f32 = 46.0;
/// Larger glyphs would crowd egui's atlas.
const MAX_FONT_PX: f32 = 400.0;

/// A word that would have to shrink further is broken instead.
const LEAST_TEXT_SCALE: f32 = 0.5;

/// Only scripts with letter cases count, since most others may break anywhere.
fn is_in_a_word(letter: char) -> bool {
    letter.is_lowercase() || letter.is_uppercase() || letter.is_ascii_digit()
}

#[derive(Clone, Copy)]
pub struct Look<'a> {
    pub ctx: &'a egui::Context,
    pub theme: &'a Theme,
    pub pixels_per_point: f32,
}

impl Look<'_> {
    pub fn font(&self, style: &TextStyle) -> FontId {
        fonts::id(style.font, style.size.min(MAX_FONT_PX / self.pixels_per_point))
    }

    /// Text that wraps at `width`, and ends in an ellipsis after `max_rows`. It takes its colour when painted.
    pub fn text(&self, text: &str, style: &TextStyle, width: f32, max_rows: usize, align: Align) -> Arc<Galley> {
        let format = TextFormat {
            extra_letter_spacing: style.spacing,
            ..TextFormat::simple(self.font(style), Color32::PLACEHOLDER)
        };
        let mut job = LayoutJob::single_section(fonts::in_visual_order(text), format);
        (job.wrap.max_width, job.wrap.max_rows, job.wrap.break_anywhere) = (width.max(1.0), max_rows, max_rows == 1);
        job.halign = [egui::Align::Min, egui::Align::Center, egui::Align::Max][align as usize];
        self.ctx.fonts_mut(|fonts| fonts.layout_job(job))
    }

    /// Text that wraps at `width`. It shrinks a little if that keeps a long word whole.
    pub fn paragraph(&self, text: &str, style: &TextStyle, width: f32, align: Align) -> Arc<Galley> {
        let galley = self.text(text, style, width, usize::MAX, align);
        let breaks_a_word = galley.rows.windows(2).any(|rows| {
            let ends = [rows[0].glyphs.last(), rows[1].glyphs.first()];
            !rows[0].ends_with_newline && ends.iter().all(|glyph| glyph.is_some_and(|glyph| is_in_a_word(glyph.chr)))
        });
        if !breaks_a_word {
            return galley;
        }
        let width_of = |word| self.text(word, style, f32::INFINITY, 1, Align::Start).size().x;
        let scale = (width - 2.0) / text.split_whitespace().map(width_of).fold(1.0, f32::max);
        if scale < LEAST_TEXT_SCALE {
            return galley;
        }
        // Whole sizes, so that a column which changes its width does not fill the atlas.
        let smaller = TextStyle { size: (style.size * scale).floor(), spacing: style.spacing * scale, ..*style };
        self.text(text, &smaller, width, usize::MAX, align)
    }

    /// One line in a named style, cut to `width`.
    pub fn line(&self, text: &str, style: &str, width: f32) -> Arc<Galley> {
        self.text(text, &self.theme.style(style), width, 1, Align::Start)
    }

    pub fn width_of(&self, text: &str, style: &str) -> f32 {
        self.line(text, style, f32::INFINITY).size().x.ceil()
    }

    /// The style of a label's or a button's own text.
    pub fn style_of(&self, node: &Node) -> TextStyle {
        match (&node.widget, node.style.as_str()) {
            (Widget::Label, "key") => TextStyle { size: 15.0, ..self.theme.style("strong") },
            (Widget::Label, name) => self.theme.style(name),
            _ => self.theme.style("strong"),
        }
    }

    pub fn accent_of(&self, node: &Node) -> Color32 {
        ink(node.color.unwrap_or(if node.style == "danger" { self.theme.danger } else { self.theme.accent }))
    }

    /// The least width of the part of a toggle, choice or slider that is not its label.
    pub fn control_width(&self, widget: &Widget) -> f32 {
        match widget {
            Widget::Choice { options, .. } => {
                options.iter().map(|option| self.width_of(option, "strong")).fold(40.0, f32::max) + 2.0 * ARROW_WIDTH
            }
            Widget::Slider { .. } => 120.0 + READOUT_WIDTH,
            _ => SWITCH_WIDTH + 36.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraph(text: &str, width: f32) -> Arc<Galley> {
        let (ctx, theme, mut galley) = (egui::Context::default(), Theme::default(), None);
        ctx.set_fonts(fonts::definitions());
        let mut output = ctx.run_ui(egui::RawInput::default(), |ui| {
            let look = Look { ctx: ui.ctx(), theme: &theme, pixels_per_point: 1.0 };
            galley = Some(look.paragraph(text, &theme.style("body"), width, Align::Start));
        });
        output.textures_delta.clear();
        galley.unwrap()
    }

    #[test]
    fn a_long_name_shrinks_to_stay_whole_unless_it_is_far_too_long() {
        let name = "WWWWWWWWWWWWWWWW";
        let whole = paragraph(name, f32::INFINITY).size().x;
        let fitted = paragraph(&format!("Sir {name}"), whole * 0.7);
        assert!(fitted.rows.iter().any(|row| row.text().contains(name)) && fitted.size().x <= whole * 0.7);
        assert_eq!(paragraph(name, whole * 0.3).rows.len(), 4);
    }

    #[test]
    fn letters_keep_their_shapes_whatever_stands_beside_them() {
        let middle_advance = |text| paragraph(text, f32::INFINITY).rows[0].glyphs[1].advance_width;
        assert!((middle_advance("0x5") - middle_advance("HxH")).abs() < 0.5, "the x became a sign of multiplication");
        assert_eq!(paragraph("->", f32::INFINITY).num_vertices, 2 * 4, "they became one arrow");
    }
}
