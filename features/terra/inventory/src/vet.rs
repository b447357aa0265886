//! Whether an item that another feature made keeps the rules of its quality. An id with no row does nothing, so it passes.

use crate::{
    book::{Book, rule},
    content::{Fit, fits},
    gates,
    models::Model,
};
use gear_contracts::{Bag, Column, Denial, Gear, Installed, Kind, Quality, Side};
use std::collections::BTreeSet;

/// The lab's pieces may have more affixes than the game's.
#[derive(Clone, Copy, PartialEq)]
pub enum Maker {
    Game,
    Lab,
}

pub fn vet(book: &Book, gear: &Gear, maker: Maker) -> Result<(), Denial> {
    let (model, fit, quality) = (book.model(gear)?, Fit::of(gear.kind), gear.quality);
    rule(gear.footprint == model.base.footprint, "An item has the footprint of its base")?;
    let is_print = book.package(gear).is_none_or(|package| (&package.base, package.quality) == (&gear.base, quality));
    rule(is_print, "A package has its own base and quality, and only a package is in a Set")?;
    rule(gear.masterwork <= 1, "Masterwork has one rank")?;
    rule(gear.armor.is_none() || fit.map(Fit::kin) == Some(Fit::Armor), "Only armor has an Armor value")?;
    affixes(book, model, gear, maker)?;
    gear.traits.iter().try_for_each(|(column, id)| trait_in(book, gear, *column, id))?;
    rule(gear.spare_traits.is_empty() || quality >= Quality::Unique, "Only a Unique or an Apex has spare Traits")?;
    let is_native = |id: &String| book.tables.origins.get(id).is_none_or(|origin| fits(gear.kind, &origin.on));
    rule(
        gear.origins.len() <= gates::origins(fit, quality),
        "A Unique has one Origin, an Apex two, and the rest none",
    )?;
    rule(are_distinct(&gear.origins) && gear.origins.iter().all(is_native), "It cannot have that Origin")?;
    field_specs(book, gear)?;
    gear.shiv_spec.iter().try_for_each(|id| shiv_spec(book, gear, id))?;
    rule(gear.parts.is_empty() || gates::has_parts(fit, quality), "Only Augmented and Rare weapons take parts")?;
    gear.parts.iter().try_for_each(|(socket, it)| fitting(model, socket, it))?;
    sockets(book, gear)?;
    gear.chips().filter(|chip| book.model(chip).is_ok()).try_for_each(|chip| vet(book, chip, Maker::Game))
}

fn are_distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = BTreeSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

pub fn affixes(book: &Book, model: &Model, gear: &Gear, maker: Maker) -> Result<(), Denial> {
    let a_side = match (maker, gear.quality) {
        (Maker::Lab, Quality::Uncommon) => usize::from(gear.affixes.len() == 1),
        (Maker::Lab, quality) if quality.is_authored() => 3,
        (_, quality) => gates::affixes_a_side(Fit::of(gear.kind), quality).into(),
    };
    let has_room = |side| gear.affixes.iter().filter(|rolled| rolled.side == side).count() <= a_side;
    rule(has_room(Side::Prefix) && has_room(Side::Suffix), "That is more affixes than its quality has")?;
    let groups = gear.affixes.iter().filter_map(|rolled| book.group_of(rolled));
    rule(are_distinct(groups), "An item has one affix of a group at most")?;
    for rolled in &gear.affixes {
        rule((0.0..=1.0).contains(&rolled.roll), "An affix stays within its range")?;
        // A package may have any affix that its author likes.
        if let Some(group) = book.group_of(rolled).filter(|_| gear.package.is_none()) {
            rule(book.lineage(model, group)?.side == rolled.side, "That group is of the other side")?;
        }
    }
    Ok(())
}

pub fn trait_in(book: &Book, gear: &Gear, column: Column, id: &str) -> Result<(), Denial> {
    rule(gates::columns(Fit::of(gear.kind), gear.quality).contains(&column), "It has no such Trait column")?;
    let belongs = book.tables.traits.get(id).is_none_or(|row| row.column == column && fits(gear.kind, &row.on));
    rule(belongs, "That Trait does not go there")
}

pub fn field_specs(book: &Book, gear: &Gear) -> Result<(), Denial> {
    let slots = gates::field_specs(Fit::of(gear.kind), gear.quality);
    rule(
        gear.field_specs.len() == slots,
        "Weapons have one Field Spec slot at Rare, and one more for each quality above",
    )?;
    rule(are_distinct(gear.field_specs.iter().flatten()), "It has that Field Spec already")?;
    let mut rows = gear.field_specs.iter().flatten().filter_map(|id| book.tables.field_specs.get(id));
    rule(rows.all(|spec| Book::takes_spec(gear, spec)), "That Field Spec is for another kind or quality of weapon")
}

pub fn shiv_spec(book: &Book, gear: &Gear, id: &str) -> Result<(), Denial> {
    rule(gates::has_shiv_socket(Fit::of(gear.kind), gear.quality), "Only Unique and Apex weapons have a Shiv Spec")?;
    let is_own = book.tables.shiv_specs.get(id).is_none_or(|spec| Some(&spec.package) == gear.package.as_ref());
    rule(is_own, "That Shiv Spec is another weapon's")
}

pub fn fitting(model: &Model, socket: &str, fitting: &Installed) -> Result<(), Denial> {
    let mut parts = model.sockets.iter().filter(|(id, _)| *id == socket).flat_map(|(_, parts)| parts);
    rule(parts.any(|id| fitting.part == *id), "That part does not fit this weapon")?;
    rule(fitting.finish.is_none_or(|corp| (1..=5).contains(&corp)), "There is no such finish")
}

pub fn sockets(book: &Book, gear: &Gear) -> Result<(), Denial> {
    let most = if gates::has_wells(Fit::of(gear.kind)) { Gear::MAX_WELLS } else { 0 };
    rule(gear.wells.len() <= most, "It can have no more wells")?;
    let are_chips = gear.wells.iter().flatten().all(|chip| chip.kind.bag() == Bag::Socketables);
    rule(are_chips, "Wells take Phonons, gems and jewels")?;
    rule(gear.artifact.is_none() || book.has_artifact_socket(gear), "It has no Artifact socket")?;
    rule(gear.artifact.as_ref().is_none_or(|it| it.kind == Kind::Artifact), "That socket takes an Artifact")
}
