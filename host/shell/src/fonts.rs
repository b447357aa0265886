//! The typefaces of canvases and the UI: Inter and Hack, and the system's for every other script.

use egui::{
    Color32, FontData, FontDefinitions, FontFamily, FontId, FontTweak,
    epaint::text::{FontProvider, VariationCoords},
};
use egui_system_font_provider::SystemFontProvider;
use keel_contracts::topics::canvas::{Color, Font};
use std::sync::{Arc, LazyLock};
use unicode_bidi::BidiInfo;

/// The height of a capital letter, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

/// Inter's contextual alternates draw `0x5` with a sign of multiplication, and `->` as an arrow, so text would not show as
/// it was typed. egui cannot switch a font's feature off, so this copy names that one by a tag which no shaper asks for.
static INTER: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut font = ttf_inter::REGULAR.to_vec();
    if let Some(tag) = font.windows(4).position(|tag| tag == b"calt") {
        font[tag..tag + 4].copy_from_slice(b"calx");
    }
    font
});

/// Every face, and the order in which each [`Font`] tries them.
pub fn definitions() -> FontDefinitions {
    let inter = |weight| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(&INTER).tweak(tweak)
    };
    let faces = [
        ("regular", inter(430.0)),
        ("bold", inter(740.0)),
        ("mono", FontData::from_static(epaint_default_fonts::HACK_REGULAR)),
    ];
    let families =
        [(Font::Regular, ["regular", "mono"]), (Font::Bold, ["bold", "mono"]), (Font::Mono, ["mono", "regular"])];
    FontDefinitions {
        font_data: faces.map(|(name, face)| (name.to_owned(), Arc::new(face))).into(),
        families: families.map(|(font, faces)| (id(font, 0.0).family, faces.map(str::to_owned).into())).into(),
    }
}

/// Finds an installed font for a character that those faces lack.
pub fn system() -> Arc<dyn FontProvider> {
    static SYSTEM: LazyLock<Arc<SystemFontProvider>> = LazyLock::new(Arc::default);
    SYSTEM.clone()
}

/// Text with its words in the order that they stand from left to right. egui turns the letters of a right-to-left word
/// round, but never moves one word past another.
pub fn in_visual_order(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    let (bidi, mut ordered) = (BidiInfo::new(text, Some(unicode_bidi::LTR_LEVEL)), String::new());
    for paragraph in &bidi.paragraphs {
        let (levels, runs) = bidi.visual_runs(paragraph, paragraph.range.clone());
        for run in runs {
            if levels[run.start].is_rtl() {
                ordered += &text[run].rsplit(' ').collect::<Vec<_>>().join(" ");
            } else {
                ordered += &text[run];
            }
        }
    }
    ordered
}

/// egui's name for a font at a size.
pub fn id(font: Font, size: f32) -> FontId {
    let family = match font {
        Font::Regular => FontFamily::Proportional,
        Font::Bold => FontFamily::Name("bold".into()),
        Font::Mono => FontFamily::Monospace,
    };
    FontId::new(size, family)
}

/// A colour, premultiplied.
pub fn ink(Color([red, green, blue, alpha]): Color) -> Color32 {
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_right_to_left_words_change_places() {
        let [first, second] = ["\u{5d0}\u{5d1}", "\u{5d2}\u{5d3}"];
        assert_eq!(
            in_visual_order(&format!("Delete {first} {second} now?\nNo")),
            format!("Delete {second} {first} now?\nNo")
        );
        assert_eq!(in_visual_order("Zoë 李 雷\nlevel 3"), "Zoë 李 雷\nlevel 3");
    }
}
