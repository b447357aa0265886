//! Every base, whether it comes from a table or from the `Armoury`.

use crate::content::{Build, Tables, Tiered, always};
use gear_contracts::{Base, Id, Kind, Slot};
use std::collections::BTreeMap;
use terra_contracts::{Bonus, GunSocket, ItemKind, Pattern};

/// Where a chip sits.
#[derive(Clone, Copy)]
pub enum Setting {
    Weapon,
    Helm,
    Armor,
    Shield,
}

impl Setting {
    pub const LABELS: [&str; 4] = ["In a weapon", "In a helm or jewelry", "In armor", "In a shield"];

    pub fn of(kind: Kind) -> Self {
        match kind {
            Kind::Gun | Kind::Melee | Kind::Wrist => Self::Weapon,
            Kind::Helm(_) | Kind::Ring | Kind::Amulet => Self::Helm,
            Kind::PhysicalShield | Kind::EnergyShield => Self::Shield,
            _ => Self::Armor,
        }
    }
}

pub struct Model {
    pub base: Base,
    /// What sort of thing it is, such as "Auto Rifle".
    pub type_name: String,
    /// What it puts in a seat.
    pub item: Option<String>,
    pub starter: Option<Slot>,
    pub wells: u8,
    /// By tier.
    pub gives: [Vec<Bonus>; 3],
    pub needs: Vec<Tiered>,
    pub is_caster: bool,
    pub magazine_family: Option<String>,
    /// Each socket, and the parts that fit it.
    pub sockets: Vec<(Id, Vec<Id>)>,
    /// A gem's or a Phonon's, by [`Setting`].
    pub set_in: [Vec<Bonus>; 4],
}

pub type Models = BTreeMap<String, Model>;

impl Model {
    fn new(name: &str, kind: Kind, family: &str, build: &Build) -> Self {
        let Build { footprint, level, wells, caster, .. } = *build;
        Self {
            base: Base { name: name.to_owned(), kind, family: family.to_owned(), footprint, level, upgrade: None },
            type_name: name.to_owned(),
            item: None,
            starter: None,
            wells,
            gives: [0, 1, 2].map(|tier| build.gives.iter().filter_map(|it| it.at(tier)).collect()),
            needs: build.needs.clone(),
            is_caster: caster,
            magazine_family: None,
            sockets: Vec::new(),
            set_in: Default::default(),
        }
    }

    fn chip(name: &str, kind: Kind, family: &str, level: u8, upgrade: Option<String>) -> Self {
        let mut chip = Self::new(name, kind, family, &Build { level, ..Build::default() });
        (chip.base.upgrade, chip.type_name) = (upgrade, format!("{kind:?}"));
        chip
    }
}

/// All but the weapons.
pub fn listed(tables: &Tables) -> Models {
    let mut models = Models::new();
    for (id, row) in tables.bases.iter() {
        let starter = row.kind.slots().first().copied().filter(|_| row.starter);
        let model = Model { item: row.item.clone(), starter, ..Model::new(&row.name, row.kind, id, &row.build) };
        models.insert(id.to_owned(), model);
    }
    let cuts = &tables.rules.cuts;
    for (family, gem) in tables.gems.iter() {
        for (index, cut) in cuts.iter().enumerate() {
            let upgrade = (index + 1 < cuts.len()).then(|| format!("{family}-{}", index + 2));
            let chip = Model::chip(format!("{} {}", cut.name, gem.name).trim(), Kind::Gem, family, cut.level, upgrade);
            let set_in = gem
                .settings()
                .map(|(_, (stat, amounts))| amounts.get(index).map(|it| always(*stat, *it)).into_iter().collect());
            models.insert(format!("{family}-{}", index + 1), Model { set_in, ..chip });
        }
    }
    for (id, row) in tables.phonons.iter() {
        let chip = Model::chip(&format!("{} Phonon", row.name), Kind::Phonon, "phonon", row.level, row.upgrade.clone());
        let set_in = [&row.weapon, &row.worn, &row.worn, &row.worn].map(Vec::clone);
        models.insert(id.to_owned(), Model { set_in, ..chip });
    }
    for (id, row) in tables.artifacts.iter() {
        models.insert(id.to_owned(), Model::chip(&row.name, Kind::Artifact, "artifact", row.level, None));
    }
    models
}

pub fn weapon(tables: &Tables, pattern: Pattern) -> Option<(String, Model)> {
    let (Pattern { item, family, family_name, magazine_family, sockets, .. }, rules) = (pattern, &tables.rules);
    let (kind, default) = match item.kind {
        _ if item.natural => return None,
        ItemKind::Gun => (Kind::Gun, &rules.gun),
        ItemKind::Melee => (Kind::Melee, &rules.melee),
        ItemKind::Wrist => (Kind::Wrist, &rules.melee),
        ItemKind::Shield => return None,
    };
    let mut build = tables.families.get(&family).unwrap_or(default).clone();
    build.gives.extend(&rules.weapons_give);
    let starter = Slot::FIFTEEN.into_iter().find(|slot| item.starter.is_some() && slot.seat() == item.starter);
    let ids = |socket: &GunSocket| (Id::from(&socket.id), socket.parts.iter().map(|(id, _)| id.into()).collect());
    let sockets = sockets.iter().map(ids).collect();
    let model = Model::new(&item.name, kind, &family, &build);
    let model =
        Model { type_name: family_name, item: Some(item.id.clone()), starter, magazine_family, sockets, ..model };
    Some((item.id, model))
}
