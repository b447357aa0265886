//! The authority's rules, against a stand-in for `inventory`.

mod forging;
mod keys;
mod materials;
mod orders;
mod work;

use crate::{
    authority::Authority,
    bill::{Bill, Stack},
    content::{Source, Tables},
    link::{Commission, Done, Gained, Order, Stock, Task},
    lore::{Lesson, Lore, Recipe},
};
use campaign_contracts::*;
use gear_contracts::{Denial, *};
use keel_contracts::{
    Problem,
    glam::Vec3,
    prelude::*,
    testkit::{Kit, Rig},
    topics::net::Peer,
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    rc::Rc,
};
use terra_contracts::{
    Armoury, Body, Fitting, GunSocket, Identify, Item, Killed, Missed, Part, Pattern, Pose, Rank, Verb, Weight,
    slots::Polarity,
};

const PEER: Peer = Peer(1);
const BODY: Entity = Entity(7);
const CELL: &str = "dual-stack-cell";
const FLOOR_ODDS: [u8; 3] = [50, 35, 15];

fn rig() -> Rig {
    Rig::default()
        .file("finds", include_str!("../../../../../content/crafting/finds.ron"))
        .file("glyphs", include_str!("../../../../../content/crafting/glyphs.ron"))
        .file("materials", include_str!("../../../../../content/crafting/materials.ron"))
        .file("mixes", include_str!("../../../../../content/crafting/mixes.ron"))
        .file("prices", include_str!("../../../../../content/crafting/prices.ron"))
}

fn compendium() -> Compendium {
    let base = |id: &str, kind, family: &str, level, upgrade: Option<&str>| {
        let (name, family, upgrade) = (id.to_owned(), family.to_owned(), upgrade.map(str::to_owned));
        (id.to_owned(), Base { name, kind, family, footprint: (1, 1), level, upgrade })
    };
    let package = |quality| Package { name: format!("{quality:?}"), base: "auto".into(), quality, level: 1 };
    let group = |id: &str, side, sigil: &str, gem: Option<&str>| {
        let (affixes, gem) = (vec![(format!("{id}-1"), id.to_owned())], gem.map(str::to_owned));
        (id.to_owned(), AffixGroup { name: id.to_owned(), side, sigil: sigil.to_owned(), gem, affixes })
    };
    Compendium {
        bases: BTreeMap::from([
            base("auto", Kind::Gun, "auto", 1, None),
            base("pulse", Kind::Gun, "pulse", 1, None),
            base("trace", Kind::Gun, "trace", 1, None),
            base("helm", Kind::Helm(Weight::Light), "helm", 1, None),
            base("arms", Kind::Arms(Polarity::Offensive), "arms", 1, None),
            base("ruby-1", Kind::Gem, "ruby", 1, Some("ruby-2")),
            base("ruby-2", Kind::Gem, "ruby", 9, None),
        ]),
        packages: Quality::ALL[4..].iter().map(|quality| (format!("{quality:?}"), package(*quality))).collect(),
        groups: BTreeMap::from([
            group("output", Side::Prefix, "combat", None),
            group("thermal", Side::Prefix, "channel", Some("ruby")),
            group("reload", Side::Suffix, "tempo", None),
        ]),
        ..Compendium::default()
    }
}

fn armoury() -> Armoury {
    let pattern = |id: &str| {
        let parts = ["standard", "vented", "long"].map(|part| (part.to_owned(), part.to_owned())).into();
        let sockets = vec![GunSocket { id: "barrel".into(), label: "Barrel".into(), fitted: "standard".into(), parts }];
        Pattern { item: Item { id: id.into(), ..Item::default() }, family: id.into(), sockets, ..Pattern::default() }
    };
    Armoury(vec![pattern("auto"), pattern("pulse")])
}

fn gear(base: &str, quality: Quality) -> Gear {
    let package = quality.is_authored().then(|| format!("{quality:?}"));
    Gear { name: base.to_owned(), quality, package, found: true, ..Gear::bare(base, compendium().bases[base].kind) }
}

fn with_barrel(base: &str, quality: Quality, part: &str, finish: Option<u8>) -> Gear {
    Gear { parts: [("barrel".into(), Installed { part: part.into(), finish })].into(), ..gear(base, quality) }
}

fn install(item: GearId, part: &str, finish: Option<u8>) -> Task {
    Task::Rework(item, Work::Install { socket: "barrel".into(), fitting: Fitting { part: part.into(), finish } })
}

fn forge(base: &str, quality: Quality) -> Task {
    Task::Forge(Recipe::of(&gear(base, quality)).into())
}

fn bill(counts: &[(&str, Option<Quality>, u32)]) -> Bill {
    counts.iter().map(|(id, stamp, count)| (Stack { material: (*id).into(), stamp: *stamp }, *count)).collect()
}

fn character(id: u64) -> Character {
    Character { run: Run { character: CharacterId(id), number: 0 }, ..Character::default() }
}

/// What the stand-in for `inventory` holds, and has been asked.
#[derive(Default)]
struct Bags {
    items: Vec<Gear>,
    last_id: u64,
    rolls: Vec<Roll>,
    is_full: bool,
}

impl Bags {
    fn add(&mut self, gear: Gear) -> GearId {
        self.last_id += 1;
        self.items.push(Gear { id: GearId(self.last_id), ..gear });
        GearId(self.last_id)
    }
}

struct Bench {
    kit: Kit<Authority>,
    bags: Rc<RefCell<Bags>>,
}

impl Bench {
    fn new() -> Self {
        Self::on(rig())
    }

    fn on(rig: Rig) -> Self {
        let (mut kit, bags) = (rig.build::<Authority>().unwrap(), Rc::new(RefCell::new(Bags::default())));
        let [rolled, given, taken] = [(); 3].map(|()| bags.clone());
        kit.provide(|_: &Identify| Some(BODY)).provide(|_: &Rework| Ok(()));
        kit.provide(move |roll: &Roll| {
            rolled.borrow_mut().rolls.push(roll.clone());
            Ok(gear(&roll.base, roll.quality))
        });
        kit.provide(move |Give(_, gear): &Give| {
            let mut bags = given.borrow_mut();
            if bags.is_full { Err(Denial::BagFull(Bag::Gear)) } else { Ok(bags.add(gear.clone())) }
        });
        kit.provide(move |Take(_, id): &Take| {
            taken.borrow_mut().items.extract_if(.., |gear| gear.id == *id).next().ok_or(Denial::Unknown)
        });
        kit.set(&compendium()).claim("firehand", Some(&armoury())).put(BODY, Some(&Pose::default()));
        kit.put(BODY, Some(&Body { peer: Some(PEER), level: 12, ..Body::default() })).put(BODY, Some(&character(1)));
        Self { kit, bags }
    }

    /// With a thousand of everything.
    fn rich(mut self) -> Self {
        let everything = self.kit.given::<Tables>().sandbox_stock();
        everything.iter().for_each(|(stack, _)| self.supply(&stack.material, stack.stamp, 1000).unwrap());
        self
    }

    fn supply(&mut self, material: &str, quality: Option<Quality>, count: u32) -> Result<(), Denial> {
        self.kit.call(Supply { body: BODY, material: material.into(), quality, count })
    }

    fn hold(&mut self, gear: Gear) -> GearId {
        self.bags.borrow_mut().add(gear)
    }

    fn stock(&mut self) -> Stock {
        self.kit.row(BODY).unwrap()
    }

    fn lore(&mut self) -> Lore {
        self.kit.row(BODY).unwrap()
    }

    /// It returns what was paid. A refusal must leave the materials and the lore as they were.
    fn send(&mut self, order: Order) -> Result<Bill, Denial> {
        let stow = |gear: &Gear| Stowed { gear: gear.clone(), cell: Cell::default() };
        let carried = self.bags.borrow().items.iter().map(stow).collect();
        let before = (self.stock(), self.lore());
        self.kit.put(BODY, Some(&Belongings { carried, ..Belongings::default() })).request(PEER, order);
        match self.kit.sent::<Denied>().pop() {
            Some(denied) => {
                assert_eq!((self.stock(), self.lore()), before);
                Err(denied.why)
            }
            None => Ok(before.0.materials.less(&self.stock().materials)),
        }
    }

    fn order(&mut self, task: Task) -> Result<Bill, Denial> {
        let revision = self.stock().revision;
        self.send(Order { revision, task })
    }

    fn dismantle(&mut self, gear: Gear) -> Done {
        let item = self.hold(gear);
        self.order(Task::Dismantle(item)).unwrap();
        self.kit.sent().pop().unwrap()
    }

    fn last_roll(&self) -> Roll {
        self.bags.borrow().rolls.last().unwrap().clone()
    }
}

const RARE: Option<Quality> = Some(Quality::Rare);

fn fabricator() -> Area {
    let (id, name, yaw, radius_m, needs_vision, posts) = Default::default();
    let site =
        Site { kind: SiteKind::Fabricator, position: Vec3::X * 10.0, id, name, yaw, radius_m, needs_vision, posts };
    Area { sites: vec![site], ..Area::default() }
}
