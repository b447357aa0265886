//! An item in words.

use crate::{
    book::Book,
    content::Fit,
    gates,
    models::{Model, Setting},
    power,
    requirements::{self, Wearer},
};
use gear_contracts::{Choice, Choices, Gear, Kind, Layer, Line, Quality, Sheet, Tally, Tier};
use std::fmt::Arguments;
use terra_contracts::Bonus;

/// All but its stat plate. `without` is as for [`requirements::list`].
pub fn describe(book: &Book, gear: &Gear, tally: &Tally, wearer: Option<&Wearer>, without: &[&Gear]) -> Sheet {
    let (tables, name, familiarity) = (book.tables, book.name(gear), book.rank(tally.familiarity_xp));
    let Ok(model) = book.model(gear) else {
        let subtitle = format!("{:?} item from content that is not installed", gear.quality);
        return Sheet { name, subtitle, inert: true, familiarity, ..Sheet::default() };
    };
    let mut lines = Vec::new();
    let mut write = |layer, source: Arguments, bonuses: &[Bonus]| {
        lines.push(Line { layer, source: source.to_string(), bonuses: bonuses.to_vec() });
    };
    power::read(book, model, gear, familiarity.0, &mut write);
    for (label, bonuses) in Setting::LABELS.iter().zip(&model.set_in).filter(|(_, bonuses)| !bonuses.is_empty()) {
        write(Layer::Chip, format_args!("{label}"), bonuses);
    }
    let set = book.set(gear).and_then(|(id, piece)| {
        let pieces = tables.packages.iter().filter(|(_, row)| row.set().is_some_and(|(set, _)| set == id)).count();
        Some((tables.sets.get(id)?.name.clone(), *piece, pieces as u8))
    });
    let (chord, required) = (book.chord(gear), requirements::list(book, gear, wearer, without));
    let lore = book.package(gear).map(|it| &it.lore).or(chord.map(|it| &it.lore));
    Sheet {
        name,
        subtitle: subtitle(model, gear),
        inert: false,
        plate: None,
        lines,
        requirements: required.iter().map(|it| (it.words(), it.is_met())).collect(),
        set,
        chord: chord.map(|chord| chord.name.clone()),
        has_artifact_socket: book.has_artifact_socket(gear),
        has_shiv_socket: gates::has_shiv_socket(Fit::of(gear.kind), gear.quality),
        familiarity,
        lore: lore.or(tables.artifacts.get(&gear.base).map(|it| &it.lore)).cloned().unwrap_or_default(),
        choices: choices(book, model, gear),
    }
}

pub fn subtitle(model: &Model, gear: &Gear) -> String {
    match (gear.kind, gear.tier) {
        (Kind::Gem | Kind::Phonon | Kind::Artifact, _) => model.type_name.clone(),
        (_, Tier::Normal) => format!("{:?} {}", gear.quality, model.type_name),
        (_, tier) => format!("{:?} {tier:?} {}", gear.quality, model.type_name),
    }
}

fn choices(book: &Book, model: &Model, gear: &Gear) -> Choices {
    let (tables, fit) = (book.tables, Fit::of(gear.kind));
    let choice = |id: &str, name: &str, gives: &[Bonus]| Choice {
        id: id.to_owned(),
        name: name.to_owned(),
        effect: Bonus::list(gives),
    };
    let pool = fit.map(|fit| tables.pool(fit));
    let origins = pool.filter(|_| gates::origins(fit, gear.quality) > 0).into_iter().flat_map(|pool| &pool.origins);
    let traits = gates::columns(fit, gear.quality).iter().map(|&column| {
        let ids = fit.into_iter().flat_map(|fit| tables.pool(fit).traits_in(column));
        (column, ids.filter_map(|id| tables.traits.get(id).map(|row| choice(id, &row.name, &row.gives))).collect())
    });
    let field_specs = tables.field_specs.iter().filter(|(_, spec)| Book::takes_spec(gear, spec));
    let shiv_specs = tables.shiv_specs.iter().filter(|(_, spec)| Some(&spec.package) == gear.package.as_ref());
    Choices {
        groups: book.lineages(model).map(|lineage| lineage.group.clone()).collect(),
        affixes_a_side: gates::affixes_a_side(fit, gear.quality),
        traits: traits.collect(),
        origins: origins.filter_map(|id| tables.origins.get(id).map(|row| choice(id, &row.name, &row.gives))).collect(),
        second_words: pool
            .filter(|_| gear.quality == Quality::Rare)
            .map(|it| it.second_words.clone())
            .unwrap_or_default(),
        field_specs: field_specs.map(|(id, row)| choice(id, &row.name, &row.gives)).collect(),
        shiv_specs: shiv_specs.map(|(id, row)| choice(id, &row.name, &row.gives)).collect(),
    }
}
