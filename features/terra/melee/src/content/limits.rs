//! Loads the tables, and holds them to their limits.

use super::{Armory, Family, Fitting, Look, Rules, Slot, WindUp};
use keel_contracts::{
    content::{Layers, Rows},
    did_you_mean,
    prelude::*,
    topics::scene::Mesh,
};
use std::{collections::BTreeMap, ops::RangeInclusive};
use terra_contracts::{Item, Tunable};

impl Content for Armory {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (families, looks) = (loader.table::<Family>("families"), loader.table::<Look>("looks"));
        let models = loader.table::<Mesh>("models");
        let (parts, (mut rules, place)) = (loader.table::<Fitting>("parts"), loader.value::<Rules>("rules")?);
        for knob in rules.feel.knobs() {
            within(loader, &place.field("feel"), [(knob.id.trim_start_matches("melee."), *knob.value, knob.range)]);
        }
        let limits = [
            ("buffer_seconds", rules.buffer_seconds, 0.0..=1.0),
            ("chain_seconds", rules.chain_seconds, 0.0..=5.0),
            ("standoff_m", rules.standoff_m, 0.0..=2.0),
            ("thrust", rules.thrust.0, 0.1..=3.0),
            ("thrust", rules.thrust.1, 0.1..=3.0),
        ];
        within(loader, &place, limits);
        let WindUp { slowness, window: (opens, closes), pace, .. } = rules.wind_up;
        let limits = [
            ("slowness", slowness, 1.0..=5.0),
            ("window", opens, 0.25..=0.5),
            ("window", closes, opens + 0.1..=0.65),
            ("pace", pace, 0.0..=1.0),
        ];
        within(loader, &place.field("wind_up"), limits);
        loader.offer(Item::MELEE, families.iter().map(|(id, _)| id));
        for (id, family) in families.iter() {
            loader.lookup(&looks, id, &families.place(id));
            check_family(loader, family, &rules, &families.place(id));
        }
        for (id, part) in parts.iter() {
            let factors = [("damage", part.damage), ("attack_rating", part.attack_rating), ("speed", part.speed)];
            within(loader, &parts.place(id), factors.map(|(field, factor)| (field, factor, 0.25..=4.0)));
            let bias = ("bias", part.bias.map_or(0.0, |(_, share)| share), 0.0..=1.0);
            let guard = ("guard_points", part.guard_points, 0.0..=500.0);
            within(loader, &parts.place(id), [bias, guard, ("knockback", part.knockback, 0.0..=4.0)]);
            let marks = [("corp", part.corp), ("variant", part.variant)];
            within(loader, &parts.place(id), marks.map(|(field, mark)| (field, mark.into(), 1.0..=5.0)));
        }
        check_names(loader, &families, &parts, &models);
        let is_forged = |id: &str| families.get(id).is_none_or(|family| !family.natural);
        for slot in Slot::ALL {
            for (id, _) in looks.iter().filter(|(id, look)| is_forged(id) && !look.sockets.contains_key(&slot)) {
                let problem = looks.place(id).field("sockets").problem(format!("it has no {slot:?} socket"));
                loader.reject(problem.help("give it Head, Guard, Haft, Pommel and Core"));
            }
            if parts.iter().filter(|(_, part)| part.slot == slot && part.stock).count() != 1 {
                let first = parts.iter().find(|(_, part)| part.slot == slot).map_or("", |(id, _)| id);
                let problem = parts.place(first).problem(format!("the {slot:?} socket needs one stock part"));
                loader.reject(problem.help("write `stock: true` on exactly one of its parts"));
            }
        }
        Some(Self { families, looks, parts, models, rules })
    }
}

fn check_names(loader: &mut Loader, families: &Rows<Family>, parts: &Rows<Fitting>, models: &Rows<Mesh>) {
    let mut marked = BTreeMap::new();
    for (id, part) in parts.iter() {
        if let Some(other) = marked.insert((part.slot, part.corp, part.variant), id) {
            let problem = parts.place(id).problem(format!("its mesh would have the same name as {other:?}'s"));
            loader.reject(problem.help("give it another `corp` or `variant`"));
        }
    }
    let forged = || families.iter().filter(|(_, family)| !family.natural);
    let names: Vec<_> = forged().flat_map(|(id, _)| parts.iter().map(move |(_, part)| part.mesh_name(id))).collect();
    for (name, _) in models.iter().filter(|(name, _)| !names.iter().any(|known| known == name)) {
        let problem = models.place(name).problem(format!("no part has a mesh named {name:?}"));
        loader.reject(problem.help(did_you_mean(name, &names)));
    }
}

fn check_family(loader: &mut Loader, family: &Family, rules: &Rules, place: &Layers) {
    let limits = [
        ("attack_rating", family.attack_rating, 1.0..=10_000.0),
        ("swing_seconds", family.swing_seconds, 0.2..=3.0),
        ("window", family.window.0, 0.05..=0.5),
        ("window", family.window.1, family.window.0 + 0.1..=0.65),
        ("lunge_m", family.lunge_m, 0.0..=8.0),
        ("reach_m", family.reach_m, 0.5..=6.0),
        ("sweep_m", family.sweep_m, 0.1..=3.0),
        ("cleave", family.cleave.into(), 1.0..=16.0),
        ("knockback_mps", family.knockback_mps, 0.0..=30.0),
        ("stagger_seconds", family.stagger_seconds, 0.0..=3.0),
        ("draw_seconds", family.draw_seconds, 0.0..=3.0),
        ("burden", family.burden, 0.0..=0.5),
    ];
    within(loader, place, limits);
    let (least, most) = (rules.grunt_points.max(rules.elite_points / 3.0), rules.elite_points);
    if family.natural {
        within(loader, place, [("damage", family.damage, 1.0..=1000.0)]);
    } else if !(least..most).contains(&family.damage) {
        let problem =
            place.field("damage").problem("a blade must kill a grunt in one blow, and an elite in two or three");
        loader.reject(problem.help(format!("write at least {least}, and less than {most}")));
    }
    if family.chain.is_empty() || !family.chain.iter().all(|gesture| gesture.is_strike()) {
        let problem = place.field("chain").problem("a chain is one strike or more");
        loader.reject(problem.help("list some of Slash, Backslash, Thrust, Overhead and Spin"));
    }
    if family.natural && family.starter.is_some() {
        loader.reject(place.field("starter").problem("no player has a natural weapon").help("remove `starter`"));
    } else if family.starter.is_some_and(|seat| !seat.takes(family.grip.kind())) {
        let problem = place.field("starter").problem("that seat does not take this weapon");
        loader.reject(problem.help("use Wrist for a wrist weapon, and W1 to W4 for any other"));
    }
}

fn within<const N: usize>(loader: &mut Loader, place: &Layers, limits: [(&str, f32, RangeInclusive<f32>); N]) {
    limits.into_iter().for_each(|(field, value, range)| loader.within(place, field, value, range));
}
