//! The Forge page: its recipes, their filters, and the rail of materials.

use super::{
    Intent,
    board::{Chip, Dial, Drafter, Icon, Offer},
    services,
};
use crate::{
    bill::Stack,
    link::{Commission, Task},
    lore::{Recipe, key_word},
    widget::{self, CHOOSE, DESK, FORGE, GUIDE, MADE, RARITY, RECIPE, SHELF, STACK},
    workshop::{SIGIL, Workshop, slot},
};
use gear_contracts::{Appraise, Bag, Denial, GearId, Kind, Layer, Quality, Roll, Sheet, Side};
use keel_contracts::prelude::*;
use std::collections::BTreeSet;

/// A longer list is cut off here, to stay well inside the shell's limit on nodes.
const MOST_RECIPES: usize = 300;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Desk {
    #[default]
    Forge,
    Gems,
    Chords,
    Sockets,
    Upkeep,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Shelf {
    #[default]
    All,
    Armor,
    Weapons,
    Ranged,
    Melee,
}

impl Shelf {
    fn holds(self, kind: Kind) -> bool {
        match self {
            Self::All => true,
            Self::Armor => !kind.is_weapon(),
            Self::Weapons => kind.is_weapon(),
            Self::Ranged => kind == Kind::Gun,
            Self::Melee => matches!(kind, Kind::Melee | Kind::Wrist),
        }
    }

    fn is_of_weapons(self) -> bool {
        !matches!(self, Self::All | Self::Armor)
    }
}

/// What the player has picked.
#[derive(Default, Serialize, Deserialize)]
pub struct Forge {
    pub desk: Desk,
    pub search: String,
    pub shelf: Shelf,
    pub rarity: Option<Quality>,
    pub commission: Option<Commission>,
    /// The last item that was forged.
    #[serde(default)]
    pub made: Option<GearId>,
}

#[derive(Serialize, Deserialize)]
pub struct Listing {
    pub chip: Chip,
    pub icon: Icon,
    pub quality: Quality,
}

/// What the recipe in hand last came out as.
#[derive(Serialize, Deserialize)]
pub struct Made {
    /// Its name and its type. It opens Inspect.
    pub chip: Chip,
    pub rolls: Vec<String>,
}

/// The recipe in hand.
#[derive(Serialize, Deserialize)]
pub struct Anvil {
    pub icon: Icon,
    pub quality: Quality,
    pub made: Option<Made>,
    /// What the item will have.
    pub facts: Vec<String>,
    pub guides: Vec<Dial>,
    pub parts: Vec<Dial>,
    pub offer: Offer,
}

#[derive(Serialize, Deserialize)]
pub struct Recipes {
    pub shelves: Vec<Chip>,
    pub rarity: Dial,
    pub listings: Vec<Listing>,
    /// How many pass the filters, and how many there are.
    pub counts: (usize, usize),
    pub anvil: Option<Anvil>,
}

#[derive(Serialize, Deserialize)]
pub enum Top {
    Recipes(Box<Recipes>),
    Services(services::Services),
}

#[derive(Serialize, Deserialize)]
pub struct Pile {
    pub id: String,
    pub stack: Stack,
    pub count: u32,
}

#[derive(Serialize, Deserialize)]
pub struct ForgePage {
    pub desks: Vec<Chip>,
    pub cells_used: u32,
    pub at_station: bool,
    pub top: Top,
    pub rail: Vec<Pile>,
}

impl Forge {
    pub fn draft(&mut self, drafter: &mut Drafter) -> ForgePage {
        let desks = [
            (Desk::Forge, "Forge"),
            (Desk::Gems, "Gems"),
            (Desk::Chords, "Chords"),
            (Desk::Sockets, "Sockets"),
            (Desk::Upkeep, "Repair"),
        ];
        let desk = |(desk, label)| drafter.chip(widget::of(DESK, desk), label, desk == self.desk, Intent::Desk(desk));
        let desks = desks.map(desk).into();
        let top = match self.desk {
            Desk::Forge => Top::Recipes(Box::new(self.recipes(drafter))),
            Desk::Gems => Top::Services(services::upgrades(drafter)),
            Desk::Chords => Top::Services(services::chords(drafter)),
            Desk::Sockets => Top::Services(services::sockets(drafter)),
            Desk::Upkeep => Top::Services(services::upkeep(drafter)),
        };
        let shop = drafter.shop;
        let (cells_used, at_station) = (shop.belongings.grid(Bag::Gear).used(), shop.footing.at_station);
        ForgePage { desks, cells_used, at_station, top, rail: rail(shop) }
    }

    fn recipes(&mut self, drafter: &mut Drafter) -> Recipes {
        let shop = drafter.shop;
        let known: Vec<_> = shop.lore.recipes().filter_map(|it| Some((it, shop.product(it).ok()?))).collect();
        let (search, total) = (self.search.to_lowercase(), known.len());
        let mut found: Vec<_> = known
            .into_iter()
            .filter(|(recipe, (base, name))| {
                let words =
                    format!("{name} {} {} {}", base.name, base.family, key_name(recipe, base.kind)).to_lowercase();
                self.shelf.holds(base.kind)
                    && self.rarity.is_none_or(|rarity| rarity == recipe.quality)
                    && search.split_whitespace().all(|word| words.contains(word))
            })
            .collect();
        found.sort_by_key(|(recipe, (_, name))| (std::cmp::Reverse(recipe.quality), *name));
        if !self.commission.as_ref().is_some_and(|it| found.iter().any(|(recipe, _)| **recipe == it.recipe)) {
            self.commission = found.first().map(|(recipe, _)| (*recipe).clone().into());
        }
        let listings = found.iter().take(MOST_RECIPES).map(|(recipe, (base, name))| {
            let id = format!("{RECIPE}{}.", recipe.package.as_ref().unwrap_or(&recipe.base));
            let is_chosen = self.commission.as_ref().is_some_and(|it| it.recipe == **recipe);
            let plain = Commission::from((*recipe).clone());
            let is_short = shop.quote(&Task::Forge(plain.clone())).and_then(|quote| shop.afford(&quote)).is_err();
            let chip = drafter.chip(widget::of(&id, recipe.quality), *name, is_chosen, Intent::Commission(plain));
            let chip = chip.note(key_name(recipe, base.kind)).dim(is_short);
            Listing { chip, icon: drafter.icon(&recipe.base, recipe.quality), quality: recipe.quality }
        });
        let listings = listings.collect();
        let rarities = Quality::ALL.map(|quality| (format!("{quality:?}"), Some(quality)));
        let rarities = [("All rarities".to_owned(), None)].into_iter().chain(rarities);
        Recipes {
            shelves: self.shelves(drafter),
            rarity: drafter.dial(RARITY, "", rarities, &self.rarity, Intent::Rarity),
            listings,
            counts: (found.len(), total),
            anvil: self.commission.as_ref().and_then(|commission| anvil(commission, self.made, drafter)),
        }
    }

    fn shelves(&self, drafter: &mut Drafter) -> Vec<Chip> {
        let shelves = [Shelf::All, Shelf::Armor, Shelf::Weapons, Shelf::Ranged, Shelf::Melee];
        let chip = |shelf: &Shelf| {
            let is_chosen = *shelf == self.shelf || (*shelf == Shelf::Weapons && self.shelf.is_of_weapons());
            drafter.chip(widget::of(SHELF, shelf), format!("{shelf:?}"), is_chosen, Intent::Shelf(*shelf))
        };
        shelves[..if self.shelf.is_of_weapons() { 5 } else { 3 }].iter().map(chip).collect()
    }
}

fn key_name(recipe: &Recipe, kind: Kind) -> String {
    let armor = match kind {
        Kind::Helm(weight) => format!("{weight:?} Helm "),
        Kind::Chest(weight) => format!("{weight:?} Chest "),
        Kind::Gloves(weight) => format!("{weight:?} Gloves "),
        Kind::Belt(weight) => format!("{weight:?} Belt "),
        Kind::Boots(weight) => format!("{weight:?} Boots "),
        _ => String::new(),
    };
    format!("{:?} {armor}{}", recipe.quality, key_word(kind))
}

fn anvil(commission: &Commission, last: Option<GearId>, drafter: &mut Drafter) -> Option<Anvil> {
    let (shop, recipe) = (drafter.shop, &commission.recipe);
    let (base, name) = shop.product(recipe).ok()?;
    // A trial print says what the recipe's own rules allow, and how much room it needs.
    let groups = commission.guides.values().cloned().collect();
    let mut print = |roll| drafter.ctx.call(Roll { level: drafter.level, ..roll }).unwrap_or(Err(Denial::Unavailable));
    let (sample, guided) = (print(recipe.roll()).ok(), print(Roll { groups, ..recipe.roll() }));
    let room = |footprint| shop.belongings.grid(Bag::Gear).room_for(footprint).ok_or(Denial::BagFull(Bag::Gear));
    let verdict = guided.and_then(|gear| room(gear.footprint)).map(drop);
    let (width, height) = sample.as_ref().map_or(base.footprint, |gear| gear.footprint);
    let sheet = sample.and_then(|gear| drafter.ctx.call(Appraise(gear)).ok()).unwrap_or_default();
    let offer = drafter.offer(FORGE, "Forge", Task::Forge(commission.clone()), verdict);
    Some(Anvil {
        icon: drafter.icon(&recipe.base, recipe.quality),
        made: last.and_then(|item| made(item, recipe, drafter)),
        quality: recipe.quality,
        facts: facts(recipe, base.kind, &sheet),
        guides: guides(commission, &sheet, drafter),
        parts: parts(commission, drafter),
        offer: offer.titled(name, format!("{} · {width}×{height}", key_name(recipe, base.kind))),
    })
}

fn made(item: GearId, recipe: &Recipe, drafter: &mut Drafter) -> Option<Made> {
    let gear = drafter.shop.item(item).ok().filter(|gear| Recipe::of(gear) == *recipe)?;
    let sheet = drafter.ctx.call(Appraise(gear.clone())).ok()?;
    let lines = sheet.lines.iter().filter(|line| line.layer != Layer::Intrinsic && !line.bonuses.is_empty());
    let mut rolls: Vec<_> = lines.flat_map(|line| &line.bonuses).map(ToString::to_string).collect();
    rolls.extend((!gear.wells.is_empty()).then(|| format!("Wells: {}", gear.wells.len())));
    let chip = drafter.chip(MADE.to_owned(), sheet.name, false, Intent::Inspect(item)).note(sheet.subtitle);
    Some(Made { chip, rolls })
}

fn facts(recipe: &Recipe, kind: Kind, sheet: &Sheet) -> Vec<String> {
    let mut facts: Vec<_> = sheet.plate.iter().map(|plate| plate.summary.clone()).collect();
    if recipe.package.is_some() {
        let authored =
            sheet.lines.iter().filter(|it| matches!(it.layer, Layer::Affix | Layer::Origin | Layer::Nameplate));
        facts.push(format!("Reprints: {}", authored.map(|line| &*line.source).collect::<Vec<_>>().join(", ")));
        facts.extend(sheet.set.iter().map(|(set, piece, pieces)| format!("{set}, piece {piece} of {pieces}")));
    } else if !sheet.choices.traits.is_empty() {
        let columns: Vec<_> = sheet.choices.traits.keys().map(|column| column.name_on(kind)).collect();
        facts.push(format!("Rolls Traits: {}", columns.join(", ")));
    }
    if recipe.quality == Quality::Apex {
        facts.push("A forged Apex cannot be invoked.".to_owned());
    }
    facts
}

fn guides(commission: &Commission, sheet: &Sheet, drafter: &mut Drafter) -> Vec<Dial> {
    let shop = drafter.shop;
    let dial = |side: Side| {
        let groups = sheet.choices.groups.iter().filter_map(|id| Some((id, shop.compendium.groups.get(id)?)));
        let groups = groups.filter(|(_, group)| group.side == side && commission.recipe.quality.is_rolled());
        let mut groups: Vec<_> = groups.collect();
        // Those that the player has the sigil for come first.
        groups.sort_by_key(|(_, group)| (!shop.sigil(group).less(&shop.stock.materials).is_empty(), &group.name));
        let options = groups.iter().map(|(id, group)| (group.name.clone(), Some((*id).clone())));
        let intent = |group: Option<String>| {
            let mut commission = commission.clone();
            commission.guides.remove(&side);
            commission.guides.extend(group.map(|group| (side, group)));
            Intent::Commission(commission)
        };
        let (options, now) =
            ([("Any".to_owned(), None)].into_iter().chain(options), commission.guides.get(&side).cloned());
        (!groups.is_empty()).then(|| drafter.dial(widget::of(GUIDE, side), format!("{side:?}"), options, &now, intent))
    };
    [Side::Prefix, Side::Suffix].into_iter().filter_map(dial).collect()
}

fn parts(commission: &Commission, drafter: &mut Drafter) -> Vec<Dial> {
    let (shop, Recipe { base, quality, .. }) = (drafter.shop, &commission.recipe);
    let Some(pattern) = shop.pattern(base, *quality) else { return Vec::new() };
    let dials = pattern.sockets.iter().filter_map(|socket| {
        let known = shop.lore.parts(pattern, socket, *quality);
        let options = known.iter().map(|(id, name)| (name.clone(), Some(id.clone())));
        let intent = |part: Option<String>| {
            let mut commission = commission.clone();
            commission.parts.remove(&socket.id);
            commission.parts.extend(part.map(|part| (socket.id.clone(), part)));
            Intent::Commission(commission)
        };
        let options = [("Any known".to_owned(), None)].into_iter().chain(options);
        let (id, now) = (widget::of(CHOOSE, slot(socket)), commission.parts.get(&socket.id).cloned());
        (known.len() > 1).then(|| drafter.dial(id, &socket.label, options, &now, intent))
    });
    dials.collect()
}

/// What is held, and then the plain materials that are not, so that a player can read where they come from.
fn rail(shop: &Workshop) -> Vec<Pile> {
    let plain = shop.tables.materials.iter().filter(|(_, row)| !row.stamped);
    let plain = plain.map(|(id, _)| Stack { material: id.to_owned(), stamp: None });
    let stacks: BTreeSet<_> = plain.chain(shop.stock.materials.iter().map(|(stack, _)| stack.clone())).collect();
    let pile = |stack: Stack| {
        let id = format!("{STACK}{}", stack.material);
        let id = stack.stamp.map_or_else(|| id.clone(), |stamp| widget::of(&format!("{id}."), stamp));
        Pile { id, count: shop.stock.materials.count(&stack), stack }
    };
    let mut piles: Vec<_> = stacks.into_iter().map(pile).collect();
    let is_sigil = |pile: &Pile| pile.stack.material.starts_with(SIGIL);
    piles.sort_by_key(|pile| (pile.count == 0, is_sigil(pile), pile.stack.stamp.map(std::cmp::Reverse)));
    piles
}
