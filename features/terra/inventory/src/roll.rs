//! Making an item.

use crate::{
    book::{Book, rule},
    content::{Fit, Lineage, PackageRow, Pool, Rules},
    gates,
    models::Model,
    vet,
};
use gear_contracts::{Denial, Gear, Id, Installed, Kind, Quality, Roll, Rolled, Tier};
use keel_contracts::Rng;
use std::collections::BTreeMap;
use terra_contracts::Fitting;

/// An authored quality with no package makes a prototype, which is rolled and never counts as found.
pub fn roll(book: &Book, order: &Roll) -> Result<Gear, Denial> {
    let (rules, rng) = (&book.tables.rules, &mut Rng::new(order.seed));
    let package = order.package.as_ref().map(|id| book.tables.packages.get(id).ok_or(Denial::Unknown)).transpose()?;
    let base = package.map_or(&order.base, |package| &package.base);
    let model = book.models.get(base).ok_or(Denial::Unknown)?;
    let (kind, fit) = (model.base.kind, Fit::of(model.base.kind));
    let quality = package.map_or_else(|| quality_of(kind, order.quality), |package| package.quality);
    let level = order.level.max(package.map_or(1, |package| package.level));
    let is_chip = kind.slots().is_empty();
    let mut gear = Gear {
        footprint: model.base.footprint,
        quality,
        tier: if is_chip { Tier::Normal } else { order.tier.unwrap_or_else(|| tier(rules, level, rng)) },
        level,
        package: order.package.clone(),
        field_specs: vec![None; gates::field_specs(fit, quality)],
        found: order.found && (package.is_some() || is_chip || !quality.is_authored()),
        ..Gear::bare(base, kind)
    };
    match (package, fit) {
        (Some(package), _) => print(book, package, &mut gear),
        (None, Some(fit)) => {
            gear.affixes = affixes(book, model, fit, &gear, &order.groups, rng)?;
            adorn(book, book.tables.pool(fit), &mut gear, rng);
        }
        (None, None) => {}
    }
    if gates::has_wells(fit) {
        let most = model.wells.min(rules.wells_at_first.saturating_add(level / rules.levels_a_well));
        let wells = order.wells.or(package.map(|package| package.wells));
        let wells = wells.map_or_else(|| rng.below(u32::from(most) + 1) as usize, usize::from);
        gear.wells = vec![None; wells.min(Gear::MAX_WELLS)];
    }
    if gates::has_parts(fit, quality) {
        gear.parts = parts(model, order.parts.as_ref(), rng)?;
    }
    if gear.name.is_empty() {
        gear.name = book.name(&gear);
    }
    Ok(gear)
}

/// The nearest quality that a kind comes in.
fn quality_of(kind: Kind, asked: Quality) -> Quality {
    match kind {
        Kind::Gem | Kind::Phonon => Quality::Common,
        Kind::Artifact => Quality::Unique,
        Kind::Jewel => asked.clamp(Quality::Augmented, Quality::Rare),
        Kind::Arms(_) => asked.min(Quality::Rare),
        _ => asked,
    }
}

fn tier(rules: &Rules, level: u8, rng: &mut Rng) -> Tier {
    let mut tiers = [(Tier::Elite, &rules.elite), (Tier::Exceptional, &rules.exceptional)].into_iter();
    tiers.find(|(_, rule)| level >= rule.level && rng.chance(rule.chance)).map_or(Tier::Normal, |(tier, _)| tier)
}

fn print(book: &Book, package: &PackageRow, gear: &mut Gear) {
    let tables = book.tables;
    let rolled = |id: &String| {
        let side = tables.groups.get(&tables.affixes.get(id)?.group)?.side;
        Some(Rolled { affix: id.into(), side, roll: tables.rules.package_roll })
    };
    gear.affixes.extend(package.affixes.iter().filter_map(rolled));
    gear.traits.extend(package.traits.iter().filter_map(|id| Some((tables.traits.get(id)?.column, id.into()))));
    gear.origins.clone_from(&package.origins);
}

/// Each side is as likely as the other, until one is full or has no group left.
fn affixes(
    book: &Book,
    model: &Model,
    fit: Fit,
    gear: &Gear,
    required: &[String],
    rng: &mut Rng,
) -> Result<Vec<Rolled>, Denial> {
    let a_side = usize::from(gates::affixes_a_side(Some(fit), gear.quality));
    let fewest = match gear.quality {
        Quality::Augmented => 1,
        Quality::Rare => 3,
        _ => 2 * a_side,
    };
    let count = fewest + rng.below((2 * a_side + 1 - fewest) as u32) as usize;
    let is_legal = |lineage: &&Lineage| !(model.is_caster && lineage.is_combat_prefix);
    let open = book
        .tables
        .pool(fit)
        .groups
        .each_ref()
        .map(|all| &all[..all.partition_point(|it| it.affixes[0].0 <= gear.level)]);
    let mut left = open.map(|side| side.iter().filter(is_legal).count());
    let (mut chosen, mut room) = (Vec::<&Lineage>::with_capacity(2 * a_side), [a_side; 2]);
    let has = |chosen: &[&Lineage], lineage: &Lineage| chosen.iter().any(|it| std::ptr::eq(*it, lineage));
    for group in required {
        let lineage = book.lineage(model, group)?;
        let side = lineage.side as usize;
        rule(!has(&chosen, lineage), "An item has one affix of a group at most")?;
        rule(room[side] > 0, "That is more affixes than its quality has")?;
        (room[side], left[side]) = (room[side] - 1, left[side].saturating_sub(1));
        chosen.push(lineage);
    }
    while chosen.len() < count {
        let side = match [0, 1].map(|side| room[side] > 0 && left[side] > 0) {
            [true, true] => rng.below(2) as usize,
            [false, false] => break,
            [_, is_suffix] => usize::from(is_suffix),
        };
        // `left` says that there is one to find.
        let mut draws = std::iter::from_fn(|| rng.pick(open[side])).filter(is_legal);
        let lineage = draws.find(|lineage| !has(&chosen, lineage));
        (room[side], left[side]) = (room[side] - 1, left[side] - 1);
        chosen.extend(lineage);
    }
    chosen.sort_by_key(|lineage| lineage.side);
    Ok(chosen.into_iter().map(|lineage| affix(lineage, gear.level, rng)).collect())
}

pub fn affix(lineage: &Lineage, level: u8, rng: &mut Rng) -> Rolled {
    let open = lineage.up_to(level);
    let (_, affix) = &open[rng.below(open.len() as u32) as usize];
    Rolled { affix: affix.clone(), side: lineage.side, roll: rng.unit() }
}

/// Draws its Traits and Origins, and a Rare's name.
fn adorn(book: &Book, pool: &Pool, gear: &mut Gear, rng: &mut Rng) {
    let fit = Fit::of(gear.kind);
    for &column in gates::columns(fit, gear.quality) {
        gear.traits.extend(rng.pick(pool.traits_in(column)).map(|id| (column, id.clone())));
    }
    while gear.origins.len() < gates::origins(fit, gear.quality).min(pool.origins.len()) {
        let origin = rng.pick(&pool.origins).filter(|id| !gear.origins.contains(id));
        gear.origins.extend(origin.cloned());
    }
    if gear.quality == Quality::Rare
        && let Some((first, second)) = rng.pick(&book.tables.rare_names.first).zip(rng.pick(&pool.second_words))
    {
        gear.name = [first, " ", second].concat();
    }
}

fn parts(
    model: &Model,
    asked: Option<&BTreeMap<String, Fitting>>,
    rng: &mut Rng,
) -> Result<BTreeMap<Id, Installed>, Denial> {
    let draw = |(socket, parts): &(Id, Vec<Id>)| {
        let finish = Some(1 + rng.below(5) as u8);
        Some((socket.clone(), Installed { part: rng.pick(parts)?.clone(), finish }))
    };
    let Some(asked) = asked else { return Ok(model.sockets.iter().filter_map(draw).collect()) };
    let mut parts = BTreeMap::new();
    for (socket, fitting) in asked {
        vet::fitting(model, socket, &fitting.into())?;
        parts.insert(socket.into(), fitting.into());
    }
    Ok(parts)
}
