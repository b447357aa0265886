//! The UI's colours and type.

use super::{Color, Font};
use crate::Data;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How a label looks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct TextStyle {
    /// Points to the em.
    pub size: f32,
    /// Its typeface.
    pub font: Font,
    /// Its colour, if not the theme's `text`.
    pub color: Option<Color>,
    /// Extra points between letters.
    pub spacing: f32,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self { size: 18.0, font: Font::Regular, color: None, spacing: 0.0 }
    }
}

/// The look of every screen, for one frame. Content gives only the fields that it changes.
///
/// ```
/// use keel_contracts::topics::ui::{Color, Theme};
///
/// let theme: Theme = ron::from_str(r##"(accent: "#ffb000", styles: {"score": (size: 40, font: Mono)})"##).unwrap();
/// assert_eq!(theme.style("score").size, 40.0);
/// assert_eq!(theme.style("accent").color, Some(Color::hex(0xffb000)));
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.ui.theme", mods = open)]
pub struct Theme {
    /// When several themes are shown, the highest is used, or the last of equals.
    pub priority: i32,
    /// What a screen's backdrop dims with.
    pub backdrop: Color,
    /// A panel.
    pub panel: Color,
    /// A button or a field.
    pub control: Color,
    /// Edges and rules.
    pub outline: Color,
    /// Text.
    pub text: Color,
    /// Text that matters less.
    pub muted: Color,
    /// Focus, and whatever is on or chosen.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Good news.
    pub success: Color,
    /// What needs attention.
    pub warning: Color,
    /// Bad news.
    pub danger: Color,
    /// A control's corners. A panel's are twice as round.
    pub radius: f32,
    /// The room between a node's children.
    pub gap: f32,
    /// The room inside a panel's edge.
    pub padding: f32,
    /// More label styles, or changes to the [built-in ones](Self::style).
    pub styles: BTreeMap<String, TextStyle>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            priority: 0,
            backdrop: Color::hex(0x04060d).fade(0.72),
            panel: Color::hex(0x0e1424).fade(0.97),
            control: Color::hex(0x1a2339),
            outline: Color::hex(0x2d3a58),
            text: Color::hex(0xeaf0fb),
            muted: Color::hex(0x97a5c3),
            accent: Color::hex(0x4fd8ff),
            on_accent: Color::hex(0x04121c),
            success: Color::hex(0x5fe3a1),
            warning: Color::hex(0xffc35a),
            danger: Color::hex(0xff6b81),
            radius: 8.0,
            gap: 10.0,
            padding: 24.0,
            styles: BTreeMap::new(),
        }
    }
}

impl Theme {
    /// A label style. Every theme has `display`, `title`, `heading`, `body`, `strong`, `muted`,
    /// `small`, `caption`, `mono`, `accent`, `success`, `warning` and `danger`. Any other is `body`.
    pub fn style(&self, name: &str) -> TextStyle {
        let body = self.styles.get("body").copied().unwrap_or_default();
        let bold = |size| TextStyle { size, font: Font::Bold, ..body };
        let tinted = |color| TextStyle { color: Some(color), ..body };
        self.styles.get(name).copied().unwrap_or_else(|| match name {
            "display" => TextStyle { spacing: 2.0, ..bold(64.0) },
            "title" => bold(34.0),
            "heading" => bold(23.0),
            "strong" => bold(body.size),
            "muted" => tinted(self.muted),
            "small" => TextStyle { size: 15.0, ..tinted(self.muted) },
            "caption" => TextStyle { spacing: 1.5, color: Some(self.accent), ..bold(14.0) },
            "mono" => TextStyle { font: Font::Mono, ..body },
            "accent" => tinted(self.accent),
            "success" => tinted(self.success),
            "warning" => tinted(self.warning),
            "danger" => tinted(self.danger),
            _ => body,
        })
    }
}
