//! What the tables must satisfy before the rules may rely on them.

use super::{Cosmetic, Economy, Gambit, Gear, Handicap, Icon, Part, Slot, Spot};
use crate::stat::{Rule, Stat};
use keel_contracts::content::{Layers, Loader, Rows};

/// Finding a field parses its row again, so that waits until there is a problem to point at.
fn require(loader: &mut Loader, holds: bool, place: impl FnOnce() -> Layers, problem: &str, help: &str) {
    if !holds {
        loader.reject(place().problem(problem).help(help));
    }
}

/// A row that is missing has no place of its own, so the problem points at `elsewhere`.
pub fn rules(loader: &mut Loader, rules: &Rows<Rule>, elsewhere: &Layers) {
    for (id, rule) in rules.iter() {
        let (place, (least, most)) = (rules.place(id), rule.limits);
        if let Err(why) = Stat::try_from(id.to_owned()) {
            loader.reject(place.problem(why));
        }
        let help = "give the least and then the most, neither below 0";
        require(loader, 0.0 <= least && least <= most, || place.field("limits"), "these are not limits", help);
        for (field, sentence) in [("more", &rule.more), ("less", &rule.less)] {
            let help = "write `{}` where the size of the change goes";
            require(loader, sentence.contains("{}"), || place.field(field), "this sentence has no number", help);
        }
    }
    for stat in Stat::ALL.iter().filter(|stat| rules.get(stat.id()).is_none()) {
        loader.reject(elsewhere.problem(format!("{:?} has no rule", stat.id())).help("add its row to stats.ron"));
    }
}

pub fn gear(loader: &mut Loader, table: &Rows<Gear>, elsewhere: &Layers) {
    for (id, gear) in table.iter() {
        let (place, is_weapon) = (table.place(id), gear.slot == Slot::Weapon);
        let help = "give each weapon a `shot`, and nothing else a `shot` or a `capacitor`";
        let is_armed_right = gear.shot.is_some() == is_weapon && (is_weapon || gear.capacitor.is_none());
        loader.require(is_armed_right, &place, "only a weapon fires, and every weapon does", help);
        let is_priced_once = gear.cost.scrap == 0 || gear.cost.cores == 0;
        require(loader, is_priced_once, || place.field("cost"), "no vendor takes both", "ask for scrap or for cores");
        for (stat, change) in &gear.stats {
            let place = || place.field("stats").field(stat.id());
            require(loader, change.is_finite() && *change != 0.0, place, "this changes nothing", "leave it out");
            let problem = "a change of weapon would refill this";
            let help = "put it on a hull, a reactor or another system";
            require(loader, !(gear.slot.is_on_hardpoint() && stat.is_ships_own()), place, problem, help);
        }
        if let Some(capacitor) = gear.capacitor {
            let (place, has_blast) = (|| place.field("capacitor"), gear.stats.contains_key(&Stat::Blast));
            let help = "make `rate` and `holds` above 0, or leave the capacitor out";
            require(loader, capacitor.rate > 0.0 && capacitor.holds > 0.0, place, "it would never fire", help);
            let help = "give a `blast_cost` above 0 to a weapon with a \"blast\", and to no other";
            require(loader, has_blast == (capacitor.blast_cost > 0.0), place, "its blast and cost disagree", help);
        }
        icon(loader, &gear.icon, &place);
    }
    for slot in Slot::ALL {
        let starters = table.iter().filter(|(_, gear)| gear.slot == slot && gear.cost.is_free());
        one_starter(loader, &format!("{slot:?}"), starters.map(|(id, _)| table.place(id)).collect(), elsewhere);
    }
}

fn one_starter(loader: &mut Loader, slot: &str, starters: Vec<Layers>, elsewhere: &Layers) {
    let help = "leave the `cost` out of exactly one, which every pilot starts with";
    loader.require(!starters.is_empty(), elsewhere, format!("the {slot} slot has no starter"), help);
    for place in starters.iter().filter(|_| starters.len() > 1) {
        loader.reject(place.problem(format!("the {slot} slot has {} starters", starters.len())).help(help));
    }
}

fn icon(loader: &mut Loader, icon: &Icon, place: &Layers) {
    let mut paths = icon.plates.iter().chain(&icon.lines).chain(&icon.marks);
    let is_whole = paths.all(|path| path.len() >= 4 && path.len().is_multiple_of(2));
    require(
        loader,
        is_whole,
        || place.field("icon"),
        "a path is cut short",
        "give an x and a y for two points or more",
    );
}

pub fn cosmetics(loader: &mut Loader, table: &Rows<Cosmetic>, gear: &Rows<Gear>, elsewhere: &Layers) {
    for (id, cosmetic) in table.iter() {
        let (place, cost) = (table.place(id), cosmetic.cost);
        loader.require(gear.get(id).is_none(), &place, "an item of gear has this id", "rename one of them");
        let is_record = cosmetic.feat.is_some() || matches!(cosmetic.part, Part::Title);
        let problem = "a title or a feat's reward is earned, and never sold";
        require(loader, !is_record || cost.is_free(), || place.field("cost"), problem, "leave the cost out");
        let is_priced_once = cost.scrap == 0 || cost.cores == 0;
        require(loader, is_priced_once, || place.field("cost"), "no vendor takes both", "ask for scrap or for cores");
        if let Part::Ship(ship) = &cosmetic.part {
            let help = "give three points or more, from the nose to the tail";
            require(loader, ship.half.len() >= 3, || place.field("part"), "this ship has no outline", help);
        }
    }
    for spot in Spot::ALL {
        let starters = table.iter().filter(|(_, it)| it.part.spot() == spot && it.cost.is_free() && it.feat.is_none());
        one_starter(loader, &format!("{spot:?}"), starters.map(|(id, _)| table.place(id)).collect(), elsewhere);
    }
}

pub fn gambits(loader: &mut Loader, table: &Rows<Gambit>) {
    for (id, gambit) in table.iter() {
        let place = table.place(id);
        require(loader, gambit.salvage >= 1.0, || place.field("salvage"), "it would never pay", "make it 1 or more");
        for (index, rule) in gambit.rules.iter().enumerate() {
            let (Handicap::AtMost(_, value) | Handicap::AtLeast(_, value) | Handicap::Times(_, value)) = *rule;
            let place = || place.field("rules").item(index);
            require(loader, value.is_finite() && value >= 0.0, place, "no stat is below 0", "make it 0 or more");
        }
        icon(loader, &gambit.icon, &place);
    }
}

pub fn economy(loader: &mut Loader, economy: &Economy, place: &Layers) {
    let (loot, at) = (&economy.loot, || place.field("loot"));
    for (name, table) in [("event", &loot.event), ("mini_boss", &loot.mini_boss), ("boss", &loot.boss)] {
        for (field, (least, most)) in [("scrap", table.scrap), ("cores", table.cores)] {
            require(
                loader,
                least <= most,
                || at().field(name).field(field),
                "this is backwards",
                "put the least first",
            );
        }
    }
    let problem = "only bosses and mini-bosses drop cores";
    require(loader, loot.event.cores.1 == 0, || at().field("event").field("cores"), problem, "make it (0, 0)");
    for (value, path) in [
        (loot.max_scale, "loot.max_scale"),
        (economy.max_gambit_salvage, "max_gambit_salvage"),
        (economy.axis.span, "axis.span"),
        (economy.shelf.price as f32, "shelf.price"),
    ] {
        let place = || path.split('.').fold(place.clone(), |place, field| place.field(field));
        require(loader, value.is_finite() && value > 0.0, place, "this is not above 0", "make it above 0");
    }
}
