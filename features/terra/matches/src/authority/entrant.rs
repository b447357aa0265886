//! One player or bot of a match, and what they have done in it.

use super::SECOND;
use crate::recap::{Family, Mastery, Tally, Usage};
use campaign_contracts::{CharacterId, Order};
use keel_contracts::{glam::Vec3, prelude::*};
use market_contracts::finery::{ClubTag, Prestige};
use std::collections::BTreeMap;
use terra_contracts::{Armoury, FlowTier, ItemKind, Loadout, Seat};

#[derive(Serialize, Deserialize)]
pub struct Weapon {
    item: String,
    pub family: Family,
    family_name: String,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    #[serde(default)]
    pub club: Option<String>,
    #[serde(default)]
    pub prestige: Option<Prestige>,
    /// A bot has none.
    pub character: Option<(CharacterId, Order)>,
    pub side: u8,
    /// There is none while they are away.
    pub body: Option<Entity>,
    pub is_alive: bool,
    pub tally: Tally,
    pub streak: u32,
    life_seconds: u32,
    pub peak_flow: FlowTier,
    pub weapons: BTreeMap<Seat, Weapon>,
    pub seats: BTreeMap<Seat, Usage>,
    pub mastery: Mastery,
    /// In a team match: when they come back, and who killed them.
    pub fall: Option<(u64, Option<String>)>,
    /// When and where they were last put.
    pub placed: Option<(u64, Vec3)>,
}

impl Entrant {
    pub fn new(name: String, character: Option<(CharacterId, Order)>, side: u8) -> Self {
        Self { name, character, side, ..Self::default() }
    }

    pub fn is_player(&self) -> bool {
        self.character.is_some()
    }

    pub fn living_body(&self) -> Option<Entity> {
        self.body.filter(|_| self.is_alive)
    }

    pub fn note_looks(&mut self, body: Entity, ctx: &mut Ctx) {
        (self.club, self.prestige) = (ctx.row(body).map(|ClubTag(tag)| tag), ctx.row(body));
    }

    pub fn embody(&mut self, body: Entity, ctx: &mut Ctx) {
        (self.body, self.is_alive, self.fall) = (Some(body), true, None);
        self.note_looks(body, ctx);
        self.rearm(&ctx.row(body).unwrap_or_default(), ctx);
    }

    pub fn rearm(&mut self, loadout: &Loadout, ctx: &mut Ctx) {
        let items = || loadout.items.iter().filter(|(_, item)| item.kind != ItemKind::Shield);
        if items().map(|(seat, item)| (seat, &item.id)).eq(self.weapons.iter().map(|(seat, it)| (seat, &it.item))) {
            return;
        }
        let patterns: Vec<_> = ctx.claimants().into_iter().flat_map(|(_, Armoury(patterns))| patterns).collect();
        self.weapons.clear();
        for (seat, item) in items() {
            let pattern = patterns.iter().find(|pattern| pattern.item.id == item.id);
            let (id, name) = pattern.map_or((&item.id, &item.name), |it| (&it.family, &it.family_name));
            let family = Family::of(item.kind, id.clone());
            self.weapons.insert(*seat, Weapon { item: item.id.clone(), family, family_name: name.clone() });
            self.seats.entry(*seat).or_default().name.clone_from(&item.name);
        }
    }

    /// Counts something toward a seat, and toward the family of the weapon that is in it.
    pub fn wield(&mut self, seat: Option<Seat>, count: impl Fn(&mut Usage)) {
        let Some((seat, weapon)) = seat.and_then(|seat| Some((seat, self.weapons.get(&seat)?))) else { return };
        count(self.seats.entry(seat).or_default());
        let fresh = || Usage { name: weapon.family_name.clone(), ..Usage::default() };
        count(self.mastery.entry(weapon.family.clone()).or_insert_with(fresh));
    }

    pub fn die(&mut self) {
        self.tally.deaths += 1;
        (self.is_alive, self.streak, self.life_seconds) = (false, 0, 0);
    }

    pub fn count_second(&mut self) {
        self.tally.seconds += 1;
        if self.is_alive {
            self.life_seconds += 1;
            self.tally.alive_seconds += 1;
            self.tally.longest_life_seconds = self.tally.longest_life_seconds.max(self.life_seconds);
        }
        Seat::ALL.into_iter().for_each(|seat| self.wield(Some(seat), |usage| usage.seconds += 1));
    }
}

/// The whole seconds until a tick, rounded up.
pub fn seconds_until(tick: u64, ctx: &Ctx) -> u32 {
    tick.saturating_sub(ctx.game_tick()).div_ceil(SECOND) as u32
}
