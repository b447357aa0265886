//! What items give, and the order in which it adds up.

use crate::{
    book::Book,
    content::always,
    models::{Model, Setting},
};
use gear_contracts::{Column, Gear, Kind, Layer, Rolled, Slot, Tally, WornSet};
use keel_contracts::prelude::*;
use std::{collections::BTreeMap, fmt::Arguments};
use terra_contracts::{Bonus, Ruleset, Stat};

/// What its tally means for an item's power.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    pub rank: u8,
    pub is_broken: bool,
}

impl Condition {
    pub fn of(book: &Book, tally: &Tally) -> Self {
        Self { rank: book.rank(tally.familiarity_xp).0, is_broken: tally.wear >= 1.0 }
    }
}

/// Takes each source of power: its layer, its name, and what it gives.
pub trait Reader: FnMut(Layer, Arguments, &[Bonus]) {}

impl<F: FnMut(Layer, Arguments, &[Bonus])> Reader for F {}

/// Points are whole and shares are tenths of a percent, so that what is shown is what counts.
fn bonus_of(book: &Book, rolled: &Rolled) -> Option<Bonus> {
    let affix = book.tables.affixes.get(&rolled.affix)?;
    let (low, high) = affix.range;
    let steps = match high {
        ..1.0 => 1000.0,
        ..4.0 if low.fract() + high.fract() > 0.0 => 10.0,
        _ => 1.0,
    };
    Some(always(affix.stat, ((low + (high - low) * rolled.roll) * steps).round() / steps))
}

/// Reads an item layer by layer. A Set's bonuses belong to no one item.
pub fn read(book: &Book, model: &Model, gear: &Gear, rank: u8, line: &mut impl Reader) {
    let tables = book.tables;
    let of_base = &model.gives[gear.tier as usize];
    let rest = || of_base.iter().copied().filter(|bonus| bonus.stat != Stat::Armor);
    let its_own: Option<Vec<_>> = gear.armor.map(|it| rest().chain([always(Stat::Armor, it.into())]).collect());
    if let gives @ [_, ..] = its_own.as_ref().unwrap_or(of_base).as_slice() {
        line(Layer::Intrinsic, format_args!("{:?} base", gear.tier), gives);
    }
    for rolled in &gear.affixes {
        let name = Lazy(|| tables.affixes.get(&rolled.affix).map_or("Not installed", |affix| &affix.name));
        line(Layer::Affix, format_args!("{name}"), bonus_of(book, rolled).as_slice());
    }
    for (column, row) in gear.traits.iter().filter_map(|(column, id)| Some((column, tables.traits.get(id)?))) {
        match (column, &model.magazine_family) {
            (Column::Feed, Some(family)) => line(Layer::Trait, format_args!("{family} Spec: {}", row.name), &row.gives),
            _ => line(Layer::Trait, format_args!("{}: {}", column.name_on(gear.kind), row.name), &row.gives),
        }
    }
    for row in gear.origins.iter().filter_map(|id| tables.origins.get(id)) {
        line(Layer::Origin, format_args!("Origin: {}", row.name), &row.gives);
    }
    for row in gear.field_specs.iter().flatten().filter_map(|id| tables.field_specs.get(id)) {
        line(Layer::FieldSpec, format_args!("Field Spec: {}", row.name), &row.gives);
    }
    if let Some(row) = gear.shiv_spec.as_ref().and_then(|id| tables.shiv_specs.get(id)) {
        line(Layer::ShivSpec, format_args!("Shiv Spec: {}", row.name), &row.gives);
    }
    gear.wells.iter().flatten().for_each(|chip| read_chip(book, chip, Setting::of(gear.kind), line));
    if let Some(chord) = book.chord(gear) {
        line(Layer::Chip, format_args!("Chord: {}", chord.name), &chord.gives);
    }
    if let Some(row) = tables.artifacts.get(&gear.artifact.as_deref().unwrap_or(gear).base) {
        line(Layer::Artifact, format_args!("Artifact: {}", row.name), &row.gives);
    }
    if let Some(package) = book.package(gear).filter(|package| !package.gives.is_empty()) {
        line(Layer::Nameplate, format_args!("{}", package.name), &package.gives);
    }
    if let Some(row) = rank.checked_sub(1).and_then(|index| tables.rules.familiarity.ranks.get(usize::from(index))) {
        let gives = if gear.kind.is_weapon() { &row.weapon } else { &row.worn };
        line(Layer::Masterwork, format_args!("Familiarity {rank}"), gives);
    }
    if let Some(finish) = (gear.masterwork > 0).then(|| book.finish(gear.kind)).flatten() {
        line(Layer::Masterwork, format_args!("Masterwork: {}", finish.name), &finish.gives);
    }
}

/// A name that is looked up only if it is written.
struct Lazy<F>(F);

impl<'a, F: Fn() -> &'a str> std::fmt::Display for Lazy<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0())
    }
}

fn read_chip(book: &Book, chip: &Gear, setting: Setting, line: &mut impl Reader) {
    let Ok(model) = book.model(chip) else { return };
    if chip.kind == Kind::Jewel {
        let authored = book.package(chip).into_iter().flat_map(|package| package.gives.iter().copied());
        let gives: Vec<_> = chip.affixes.iter().filter_map(|rolled| bonus_of(book, rolled)).chain(authored).collect();
        line(Layer::Chip, format_args!("{}", chip.name), &gives);
    } else {
        line(Layer::Chip, format_args!("{}", model.base.name), &model.set_in[setting as usize]);
    }
}

/// On a weapon, these count only for that weapon. The rest are its wielder's.
fn is_the_weapons_own(stat: Stat) -> bool {
    use Stat::*;
    matches!(
        stat,
        WeaponDamage
            | Damage
            | MeleeDamage
            | EliteDamage
            | HeadshotDamage
            | FlatDamage(_)
            | AttackRating
            | Critical
            | DeadlyStrike
            | CrushingBlow
            | OpenWounds
            | PreventHealing
            | LifeSteal
            | EnergySteal
            | Knockback
            | HealthOnKill
            | EnergyOnKill
            | Range
            | Stability
            | Accuracy
            | Handling
            | Reload
            | SwingSpeed
            | Reach
            | Magazine
            | Reserve
    )
}

/// Bonuses, each with the layer that it adds up in.
pub type Layered = Vec<(Layer, Bonus)>;

/// What one worn item gives. Under Ladder it is its Normal base and no more.
pub fn of_item(book: &Book, slot: Slot, gear: &Gear, condition: Condition, ruleset: Ruleset) -> Layered {
    let Ok(model) = book.model(gear) else { return Vec::new() };
    let (mut layered, seat) = (Vec::with_capacity(32), slot.seat().filter(|_| gear.kind.is_weapon()));
    let mut add = |layer, _: Arguments, bonuses: &[Bonus]| {
        let seated = |bonus: &Bonus| Bonus { seat: seat.filter(|_| is_the_weapons_own(bonus.stat)), ..*bonus };
        let counted = bonuses.iter().filter(|bonus| bonus.stat != Stat::Requirements);
        layered.extend(counted.map(|bonus| (layer, seated(bonus))));
    };
    if ruleset == Ruleset::Ladder {
        add(Layer::Intrinsic, format_args!(""), &model.gives[0]);
    } else if !condition.is_broken {
        read(book, model, gear, condition.rank, &mut add);
    }
    layered
}

/// What the active Sets give for their pieces that are whole. Under Ladder they give nothing.
pub fn of_sets(
    book: &Book,
    worn: &BTreeMap<Slot, Gear>,
    sets: &[WornSet],
    condition: impl Fn(&Gear) -> Condition,
    ruleset: Ruleset,
) -> Layered {
    let mut layered = Vec::new();
    for set in sets.iter().filter(|set| set.active && ruleset != Ruleset::Ladder) {
        let is_piece = |gear: &&Gear| book.set(gear).is_some_and(|(id, _)| *id == set.id);
        let broken = worn.values().filter(|gear| condition(gear).is_broken).filter(is_piece).count() as u8;
        let whole = set.worn.saturating_sub(broken);
        let steps = book.tables.sets.get(&set.id).into_iter().flat_map(|row| row.ladder.range(..=whole));
        layered.extend(steps.flat_map(|(_, bonuses)| bonuses).map(|bonus| (Layer::Set, *bonus)));
    }
    layered
}

/// All that a body's gear gives, layer by layer. Each source is in that order already.
pub fn total<'a>(sources: impl Iterator<Item = &'a Layered>) -> Vec<Bonus> {
    let mut rests: Vec<_> = sources.map(Vec::as_slice).collect();
    let mut total = Vec::with_capacity(rests.iter().map(|rest| rest.len()).sum());
    while let Some(layer) = rests.iter().filter_map(|rest| Some(rest.first()?.0)).min() {
        for rest in &mut rests {
            while let Some((_, bonus)) = rest.first().filter(|first| first.0 == layer) {
                total.push(*bonus);
                *rest = &rest[1..];
            }
        }
    }
    total
}

/// How much of a stat an item gives at all times.
pub fn amount_of(book: &Book, gear: &Gear, stat: Stat) -> f32 {
    let Ok(model) = book.model(gear) else { return 0.0 };
    let mut sum = 0.0;
    read(book, model, gear, 0, &mut |_, _: Arguments, bonuses: &[Bonus]| {
        sum += bonuses.iter().filter(|it| **it == always(stat, it.amount)).map(|it| it.amount).sum::<f32>();
    });
    sum
}
