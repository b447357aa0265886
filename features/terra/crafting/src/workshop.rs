//! What a task costs. Both halves ask here, so the price that is shown is the price that is paid.

use crate::{
    bill::Bill,
    content::{Mix, Price, Tables},
    link::{Commission, Footing, Stock, Task},
    lore::{Lesson, Lore, Recipe, key_word},
};
use gear_contracts::*;
use keel_contracts::prelude::*;
use std::collections::BTreeMap;
use terra_contracts::{Armoury, Fitting, GunSocket, Pattern};

/// How many gems or Phonons make one of the next tier.
const FUSED: u32 = 3;

/// A sigil's id as a material starts with this.
pub const SIGIL: &str = "sigil-";

pub fn rule(text: impl Into<String>) -> Denial {
    Denial::Rule(text.into())
}

/// Gems or Phonons that a task uses up.
pub struct Reagent {
    pub name: String,
    pub needs: u32,
    /// Those in the bag that would do, the cheapest first.
    pub held: Vec<GearId>,
}

#[derive(Default)]
pub struct Quote {
    pub cost: Bill,
    pub reagents: Vec<Reagent>,
    pub yields: Bill,
    pub lessons: Vec<Lesson>,
}

impl From<Bill> for Quote {
    fn from(cost: Bill) -> Self {
        Self { cost, ..Self::default() }
    }
}

/// All that bears on one player's prices.
pub struct Workshop<'a> {
    pub tables: &'a Tables,
    pub compendium: Compendium,
    pub patterns: Vec<Pattern>,
    pub belongings: Belongings,
    pub tallies: Tallies,
    pub stock: Stock,
    pub lore: Lore,
    pub footing: Footing,
}

impl<'a> Workshop<'a> {
    pub fn of(body: Entity, ctx: &mut Ctx<'a>) -> Result<Self, Denial> {
        let stock = ctx.row::<Stock>(body).ok_or(Denial::Unavailable)?;
        if let Some(fault) = stock.fault {
            return Err(Denial::Unsaved(fault));
        }
        Ok(Self {
            tables: ctx.content(),
            compendium: ctx.get().ok_or(Denial::Unavailable)?,
            patterns: ctx.claimants::<Armoury>().into_iter().flat_map(|(_, armoury)| armoury.0).collect(),
            belongings: ctx.row(body).ok_or(Denial::Unavailable)?,
            tallies: ctx.row(body).unwrap_or_default(),
            stock,
            lore: ctx.row(body).unwrap_or_default(),
            footing: ctx.row(body).unwrap_or_default(),
        })
    }

    /// What is worn, and then what is carried.
    pub fn items(&self) -> impl Iterator<Item = &Gear> {
        self.belongings.worn.values().chain(self.belongings.carried.iter().map(|item| &item.gear))
    }

    pub fn item(&self, id: GearId) -> Result<&Gear, Denial> {
        self.belongings.get(id).ok_or(Denial::Unknown)
    }

    pub fn base(&self, id: &str) -> Result<&Base, Denial> {
        self.compendium.bases.get(id).ok_or(Denial::Inert)
    }

    pub fn wear(&self, id: GearId) -> f32 {
        self.tallies.0.get(&id).map_or(0.0, |tally| tally.wear.clamp(0.0, 1.0))
    }

    /// That of a weapon that takes parts.
    pub fn pattern(&self, base: &str, quality: Quality) -> Option<&Pattern> {
        self.patterns.iter().find(|pattern| quality.is_rolled() && pattern.item.id == base)
    }

    /// The group of an affix, and its id.
    pub fn group_of(&self, affix: &str) -> Option<(&String, &AffixGroup)> {
        self.compendium.groups.iter().find(|(_, group)| group.affixes.iter().any(|(id, _)| id == affix))
    }

    /// What a recipe makes, and its name.
    pub fn product(&self, recipe: &Recipe) -> Result<(&Base, &str), Denial> {
        let base = self.base(&recipe.base)?;
        let Some(id) = &recipe.package else { return Ok((base, &base.name)) };
        // A package that has since changed its base or quality is not the one that was learned.
        let is_same = |it: &&Package| it.base == recipe.base && it.quality == recipe.quality;
        Ok((base, &self.compendium.packages.get(id).filter(is_same).ok_or(Denial::Inert)?.name))
    }

    pub fn quote(&self, task: &Task) -> Result<Quote, Denial> {
        match task {
            Task::Dismantle(item) => self.dismantle(self.item(*item)?),
            Task::Forge(commission) => self.forge(commission),
            Task::Upgrade(base) => self.upgrade(base),
            Task::Rework(item, work) => self.rework(self.item(*item)?, work),
        }
    }

    /// Whether the player may pay it now.
    pub fn afford(&self, quote: &Quote) -> Result<(), Denial> {
        if let Some(lock) = &self.footing.lock {
            return Err(lock.clone());
        }
        let materials =
            quote.cost.iter().map(|(stack, needs)| (self.tables.name(stack), self.stock.materials.count(stack), needs));
        let reagents = quote.reagents.iter().map(|it| (it.name.clone(), it.held.len() as u32, it.needs));
        match materials.chain(reagents).find(|(_, has, needs)| has < needs) {
            Some((of, has, needs)) => Err(Denial::Short { of, has: has.into(), needs: needs.into() }),
            None => Ok(()),
        }
    }

    fn at_bench(&self, cost: Bill) -> Bill {
        if self.footing.at_station { cost.discounted(self.tables.prices.station_percent) } else { cost }
    }

    fn mix(&self, base: &Base) -> Result<&Mix, Denial> {
        self.tables.mix(base).ok_or_else(|| rule("Chips cannot be forged or dismantled"))
    }

    /// A recipe's plain price, away from a station.
    fn makings(&self, recipe: &Recipe) -> Result<Bill, Denial> {
        let (tables, quality, (base, _)) = (self.tables, recipe.quality, self.product(recipe)?);
        let body: Bill = self.mix(base)?.body.iter().map(|(id, count)| (tables.stack(id, quality), *count)).collect();
        let affixes = tables.prices.affixes.get(&quality).filter(|_| !matches!(base.kind, Kind::Arms(_)));
        let prices = tables.prices.forge.get(&quality).into_iter().chain(affixes);
        Ok(prices.fold(body, |sum, price| sum.plus(tables.bill(price, quality))))
    }

    fn dismantle(&self, gear: &Gear) -> Result<Quote, Denial> {
        let yields = self.makings(&Recipe::of(gear))?.percent(self.tables.prices.salvage_percent);
        let lessons = self.lore.lessons_in(gear, self.pattern(&gear.base, gear.quality));
        Ok(Quote { yields, lessons, ..Quote::default() })
    }

    fn forge(&self, Commission { recipe, guides, parts }: &Commission) -> Result<Quote, Denial> {
        let ((base, _), quality) = (self.product(recipe)?, recipe.quality);
        if !self.lore.0.contains(&Lesson::Recipe(recipe.clone())) {
            return Err(rule(format!("Dismantle one first, to learn its {}", key_word(base.kind))));
        }
        if !guides.is_empty() && (!quality.is_rolled() || matches!(base.kind, Kind::Arms(_))) {
            return Err(rule("Sigils guide only the affixes of Augmented and Rare gear"));
        }
        let group = |(side, id)| self.compendium.groups.get(id).filter(|it| &it.side == side).ok_or(Denial::Unknown);
        let groups = guides.iter().map(group).collect::<Result<Vec<_>, _>>()?;
        for (socket, part) in parts {
            let (pattern, socket) = self.socket(&recipe.base, quality, socket)?;
            self.vet_part(pattern, socket, part, quality)?;
        }
        let chosen = self.tables.bill(&self.tables.prices.chosen_part, quality).times(parts.len() as u32);
        let cost = self.at_bench(self.makings(recipe)?.plus(chosen));
        let cost = groups.iter().fold(cost, |sum, group| sum.plus(self.sigil(group)));
        Ok(Quote { cost, reagents: self.gems(&groups), ..Quote::default() })
    }

    fn upgrade(&self, id: &str) -> Result<Quote, Denial> {
        let base = self.base(id)?;
        self.base(base.upgrade.as_ref().ok_or_else(|| rule("It has no higher tier"))?)?;
        let cost = self.at_bench(self.tables.bill(&self.tables.prices.upgrade, Quality::Common));
        Ok(Quote { cost, reagents: vec![self.chips(id, FUSED)], ..Quote::default() })
    }

    fn rework(&self, gear: &Gear, work: &Work) -> Result<Quote, Denial> {
        let (prices, (base, _)) = (&self.tables.prices, self.product(&Recipe::of(gear))?);
        let bill = |price: &Price| self.tables.bill(price, gear.quality);
        Ok(match work {
            Work::Reroll { affix, bands } => {
                let rolled =
                    gear.affixes.get(usize::from(*affix)).ok_or_else(|| rule("An empty place has no affix"))?;
                self.etch(gear, self.group_of(&rolled.affix).ok_or(Denial::Inert)?.1, bands)?
            }
            Work::Change { group, bands, .. } => {
                let group = self.compendium.groups.get(group).ok_or(Denial::Unknown)?;
                let etch = self.etch(gear, group, bands)?;
                Quote { cost: etch.cost.plus(self.sigil(group)), ..etch }
            }
            Work::Trait { .. } if gear.quality >= Quality::Unique => bill(&prices.trait_unlock).into(),
            Work::Trait { .. } => bill(&prices.trait_change).into(),
            Work::ShivSpec(_) => bill(&prices.shiv_spec).into(),
            Work::Install { socket, fitting } => self.install(gear, base, socket, fitting)?.into(),
            Work::Bore => {
                bill(&prices.bore).plus(bill(&prices.bore_per_well).times(gear.wells.len() as u32 + 1)).into()
            }
            Work::Unsocket => bill(&prices.unsocket).into(),
            Work::Chord(id) => {
                let (_, phonons) = self.compendium.chords.get(id).ok_or(Denial::Unknown)?;
                let reagents = tally(phonons).into_iter().map(|(id, needs)| self.chips(id, needs)).collect();
                Quote { cost: self.at_bench(bill(&prices.chord)), reagents, ..Quote::default() }
            }
            Work::Artifact(Some(_)) => bill(&prices.artifact_in).into(),
            Work::Artifact(None) => bill(&prices.artifact_out).into(),
            Work::Masterwork => bill(&prices.masterwork).into(),
            Work::Repair => {
                let wear = self.wear(gear.id);
                if wear <= 0.0 {
                    return Err(rule("It needs no repair"));
                }
                let cost = bill(&prices.repair).discounted(((1.0 - wear) * 100.0).min(99.0) as u8);
                self.at_bench(cost.plus(bill(&prices.repair_broken).times((wear >= 1.0).into()))).into()
            }
        })
    }

    fn etch(&self, gear: &Gear, group: &AffixGroup, bands: &[u8; 3]) -> Result<Quote, Denial> {
        let prices = &self.tables.prices;
        let overpay =
            prices.bands.iter().position(|row| row == bands).ok_or_else(|| rule("No price buys those odds"))?;
        let cost = self.tables.bill(&prices.etch[&group.side], gear.quality).times(overpay as u32 + 1);
        Ok(Quote { cost, reagents: self.gems(&[group]), ..Quote::default() })
    }

    fn install(&self, gear: &Gear, base: &Base, socket: &str, wanted: &Fitting) -> Result<Bill, Denial> {
        let (pattern, socket) = self.socket(&gear.base, gear.quality, socket)?;
        let (tables, now) = (self.tables, fitting(gear, socket));
        if *wanted == now {
            return Err(rule("That is what it has"));
        }
        if wanted.finish.is_some_and(|corp| !self.lore.knows_finish(pattern, corp)) {
            return Err(rule(format!("Learn that finish by dismantling a {} that has it", pattern.family_name)));
        }
        if wanted.part == now.part {
            return Ok(tables.bill(&tables.prices.finish, gear.quality));
        }
        self.vet_part(pattern, socket, &wanted.part, gear.quality)?;
        let mix = self.mix(base)?;
        let material = mix.sockets.get(slot(socket)).unwrap_or(&mix.body[0].0);
        let part = tables.count(material, gear.quality, tables.prices.part_count);
        Ok(part.plus(tables.bill(&tables.prices.install, gear.quality)))
    }

    fn socket(&self, base: &str, quality: Quality, id: &str) -> Result<(&Pattern, &GunSocket), Denial> {
        let pattern = self.pattern(base, quality).ok_or_else(|| rule("Only Augmented and Rare weapons take parts"))?;
        Ok((pattern, pattern.sockets.iter().find(|socket| socket.id == id).ok_or(Denial::Unknown)?))
    }

    fn vet_part(&self, pattern: &Pattern, socket: &GunSocket, part: &str, quality: Quality) -> Result<(), Denial> {
        if !socket.parts.iter().any(|(id, _)| id == part) {
            return Err(rule("That part does not fit there"));
        }
        let unknown = || rule(format!("Learn it by dismantling one {quality:?} {} that has it", pattern.family_name));
        self.lore.knows_part(pattern, socket, part, quality).then_some(()).ok_or_else(unknown)
    }

    pub fn sigil(&self, group: &AffixGroup) -> Bill {
        self.tables.count(&format!("{SIGIL}{}", group.sigil), Quality::Common, 1)
    }

    fn chips(&self, base: &str, needs: u32) -> Reagent {
        let held = self.items().filter(|gear| gear.base == base).map(|gear| gear.id).collect();
        Reagent { name: self.base(base).map_or(base, |it| &it.name).to_owned(), needs, held }
    }

    /// One gem for each channel's group.
    fn gems(&self, groups: &[&AffixGroup]) -> Vec<Reagent> {
        let reagent = |(family, needs): (&str, u32)| {
            let rank = |gear: &Gear| {
                let base = self.base(&gear.base).ok().filter(|it| it.kind == Kind::Gem && it.family == family)?;
                Some((base.level, gear.base.clone(), gear.id))
            };
            let mut held: Vec<_> = self.items().filter_map(rank).collect();
            held.sort();
            let mut letters = family.chars();
            let name = letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect();
            Reagent { name, needs, held: held.into_iter().map(|(.., id)| id).collect() }
        };
        tally(groups.iter().filter_map(|group| group.gem.as_ref())).into_iter().map(reagent).collect()
    }
}

/// The last word of a socket's id, such as `barrel`.
pub fn slot(socket: &GunSocket) -> &str {
    socket.id.rsplit('_').next().unwrap_or_default()
}

/// What is in a weapon's socket.
pub fn fitting(gear: &Gear, socket: &GunSocket) -> Fitting {
    gear.parts.get(&*socket.id).map_or_else(|| Fitting { part: socket.fitted.clone(), finish: None }, Fitting::from)
}

fn tally<'a>(ids: impl IntoIterator<Item = &'a String>) -> BTreeMap<&'a str, u32> {
    let mut counts = BTreeMap::new();
    ids.into_iter().for_each(|id| *counts.entry(id.as_str()).or_default() += 1);
    counts
}
