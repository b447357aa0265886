//! The typefaces of canvases and the UI: Inter and Hack.

use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, FontTweak, epaint::text::VariationCoords};
use keel_contracts::topics::canvas::{Color, Font};
use std::sync::Arc;

/// The height of a capital letter, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

/// Every face, and the order in which each [`Font`] tries them.
pub fn definitions() -> FontDefinitions {
    let inter = |weight| {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        FontData::from_static(ttf_inter::REGULAR).tweak(tweak)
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
