//! What each quality unlocks, on each sort of item.

use crate::content::Fit;
use gear_contracts::{Column, Quality};

fn kin(fit: Option<Fit>) -> Option<Fit> {
    fit.map(Fit::kin)
}

pub fn affixes_a_side(fit: Option<Fit>, quality: Quality) -> u8 {
    match (fit, quality) {
        (None, _) | (_, Quality::Common | Quality::Uncommon) => 0,
        (_, Quality::Augmented) => 1,
        (Some(Fit::Jewel), Quality::Rare) => 2,
        (Some(Fit::Jewel), _) => 0,
        (_, Quality::Rare) => 3,
        _ => 2,
    }
}

/// In the order that qualities unlock them.
pub fn columns(fit: Option<Fit>, quality: Quality) -> &'static [Column] {
    let all = match kin(fit) {
        Some(Fit::Weapons) => &[Column::Verb, Column::Feed, Column::Bullets, Column::Plate],
        Some(Fit::Armor | Fit::Shields) => &[Column::Verb, Column::Stride, Column::Shell, Column::Brace],
        _ => return &[],
    };
    &all[..all.len().min(quality as usize)]
}

pub fn origins(fit: Option<Fit>, quality: Quality) -> usize {
    if columns(fit, quality).is_empty() { 0 } else { steps_above(Quality::Legendary, quality) }
}

pub fn field_specs(fit: Option<Fit>, quality: Quality) -> usize {
    if kin(fit) == Some(Fit::Weapons) { steps_above(Quality::Augmented, quality) } else { 0 }
}

fn steps_above(floor: Quality, quality: Quality) -> usize {
    (quality as usize).saturating_sub(floor as usize)
}

pub fn has_shiv_socket(fit: Option<Fit>, quality: Quality) -> bool {
    kin(fit) == Some(Fit::Weapons) && quality >= Quality::Unique
}

pub fn has_parts(fit: Option<Fit>, quality: Quality) -> bool {
    kin(fit) == Some(Fit::Weapons) && quality.is_rolled()
}

pub fn has_wells(fit: Option<Fit>) -> bool {
    fit.is_some_and(|fit| fit != Fit::Jewel)
}

pub fn is_chord_base(quality: Quality) -> bool {
    quality <= Quality::Uncommon
}
