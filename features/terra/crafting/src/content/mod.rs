//! Materials, prices, finds and looks.

mod finds;
mod prices;

pub use finds::{Find, Source};
pub use prices::{Price, Prices};

use crate::bill::{Bill, Stack};
use gear_contracts::{Base, Kind, Quality, Supply};
use keel_contracts::{
    content::Rows,
    prelude::*,
    topics::{
        canvas::{Color, Point},
        sound::Sound,
    },
};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::Weight;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Whether orders are refused in combat, and while down.
    pub spend_lock: bool,
    /// Whether a player with no character gets materials, which are never saved.
    pub sandbox: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub name: String,
    #[serde(default)]
    pub stamped: bool,
    pub glyph: String,
    pub color: Color,
    pub about: String,
}

/// What one family of items is made of.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub body: Vec<(String, u32)>,
    #[serde(default)]
    pub sockets: BTreeMap<String, String>,
}

/// The rows of `mixes` that every kind of item falls back on.
const KIND_MIXES: [&str; 10] =
    ["gun", "melee", "wrist", "physical-shield", "light", "medium", "heavy", "energy-shield", "jewellery", "arms"];

fn kind_mix(kind: Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Gun => "gun",
        Kind::Melee => "melee",
        Kind::Wrist => "wrist",
        Kind::PhysicalShield => "physical-shield",
        Kind::Helm(weight) | Kind::Chest(weight) | Kind::Gloves(weight) | Kind::Belt(weight) | Kind::Boots(weight) => {
            match weight {
                Weight::Light => "light",
                Weight::Medium => "medium",
                Weight::Heavy => "heavy",
            }
        }
        Kind::EnergyShield => "energy-shield",
        Kind::Ring | Kind::Amulet => "jewellery",
        Kind::Arms(_) => "arms",
        Kind::Gem | Kind::Jewel | Kind::Phonon | Kind::Artifact => return None,
    })
}

/// Polygons within 10 units of the origin.
pub type Glyph = Vec<Vec<Point>>;

pub struct Tables {
    pub materials: Rows<Material>,
    pub glyphs: Rows<Glyph>,
    pub prices: Prices,
    pub finds: Rows<Find>,
    mixes: Rows<Mix>,
}

impl Content for Tables {
    fn load(loader: &mut Loader) -> Option<Self> {
        let (materials, glyphs) = (loader.table::<Material>("materials"), loader.table::<Glyph>("glyphs"));
        let (mixes, finds) = (loader.table::<Mix>("mixes"), loader.table::<Find>("finds"));
        loader.offer(Supply::MATERIAL, materials.iter().map(|(id, _)| id));
        for (id, material) in materials.iter() {
            loader.lookup(&glyphs, &material.glyph, &materials.place(id).field("glyph"));
        }
        for (id, mix) in mixes.iter() {
            let place = mixes.place(id);
            if mix.body.is_empty() {
                loader.reject(place.field("body").problem("it is made of nothing").help("list at least one material"));
            }
            for (index, (material, _)) in mix.body.iter().enumerate() {
                loader.lookup(&materials, material, &place.field("body").item(index));
            }
            for (socket, material) in &mix.sockets {
                loader.lookup(&materials, material, &place.field("sockets").field(socket));
            }
        }
        finds.iter().for_each(|(id, find)| find.check(&finds.place(id), &materials, loader));
        let (prices, place) = loader.value::<Prices>("prices")?;
        prices.check(&place, &materials, loader);
        for kind in KIND_MIXES.into_iter().filter(|kind| mixes.get(kind).is_none()) {
            let problem = place.field("forge").problem(format!("{kind:?} items have no mix"));
            loader.reject(problem.help(format!("add a row {kind:?} to mixes.ron")));
        }
        Some(Self { materials, glyphs, prices, finds, mixes })
    }
}

impl Tables {
    /// The pile of a material that pays for an item of this quality.
    pub fn stack(&self, material: &str, quality: Quality) -> Stack {
        let is_stamped = self.materials.get(material).is_some_and(|row| row.stamped);
        Stack { material: material.to_owned(), stamp: is_stamped.then_some(quality) }
    }

    pub fn count(&self, material: &str, quality: Quality, count: u32) -> Bill {
        Bill::from_iter([(self.stack(material, quality), count)])
    }

    pub fn bill(&self, price: &Price, quality: Quality) -> Bill {
        price.iter().map(|(material, count)| (self.stack(material, quality), *count)).collect()
    }

    /// A material that has left the content goes by its id.
    pub fn name(&self, Stack { material, stamp }: &Stack) -> String {
        let name = self.materials.get(material).map_or(material, |row| &row.name);
        stamp.map_or_else(|| name.clone(), |quality| format!("{quality:?} {name}"))
    }

    /// A chip has none.
    pub fn mix(&self, base: &Base) -> Option<&Mix> {
        let of_kind = kind_mix(base.kind)?;
        self.mixes.get(&base.family).or_else(|| self.mixes.get(of_kind))
    }

    pub fn draw_finds(&self, source: Source, rng: &mut Rng) -> Bill {
        let draw = |(_, find): (_, &Find)| {
            find.from.get(&source).filter(|chance| rng.chance(**chance))?;
            let (least, most) = (u32::from(find.count.0), u32::from(find.count.1));
            Some((self.stack(rng.pick(&find.one_of)?, find.draw_stamp(rng)), least + rng.below(most - least + 1)))
        };
        self.finds.iter().filter_map(draw).collect()
    }

    pub fn sandbox_stock(&self) -> Bill {
        let stacks = self.materials.iter().flat_map(|(id, _)| Quality::ALL.map(|quality| self.stack(id, quality)));
        let stacks: BTreeSet<_> = stacks.collect();
        stacks.into_iter().map(|stack| (stack, self.prices.sandbox_count)).collect()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cues {
    pub forged: Sound,
    pub dismantled: Sound,
    pub fitted: Sound,
    pub etched: Sound,
    pub bored: Sound,
    pub attuned: Sound,
    pub refused: Sound,
    pub found: Sound,
}

impl Content for Cues {
    fn load(loader: &mut Loader) -> Option<Self> {
        Some(loader.value("sounds")?.0)
    }
}
