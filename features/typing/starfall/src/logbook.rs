//! What is saved of the player's flights: checkpoints, the last mission, scans and wave bests.

use crate::rules::{Rules, Sector};
use keel_contracts::{RecordError, prelude::*};
use starfall_contracts::field::{Campaign, HOME, Mission, TIERS, WaveResult};
use std::collections::{BTreeMap, BTreeSet};
use typing_contracts::{
    clearing::{self, erase_all},
    profile::Profile,
    waves::WaveRecords,
};

const KEY: &str = "pilot";
/// The pace that is assumed of a player who has not been measured.
const FALLBACK_WPM: f32 = 30.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Logbook {
    pub selected: Option<Mission>,
    clears: BTreeMap<String, Clears>,
    pub scans: BTreeSet<String>,
    /// Goes into each seed, so that no two runs share an encounter's receipt.
    pub launches: u64,
}

impl Record for Logbook {
    const COLLECTION: &str = "logbook";
}

/// The boss waves that were won. They mean nothing under another cadence.
#[derive(Default, Serialize, Deserialize)]
struct Clears {
    cadence: u32,
    waves: BTreeSet<u32>,
}

/// Each wave's best score and scrap, for one sector and tier.
#[derive(Default, Serialize, Deserialize)]
struct WaveBests {
    waves: BTreeMap<u32, (u64, u64)>,
}

impl Record for WaveBests {
    const COLLECTION: &str = "wave-bests";
}

fn bests_key(mission: &Mission) -> String {
    format!("{}/{}", mission.sector, mission.tier)
}

/// A record that cannot be read is left as it is, and the player is told.
fn amend<R: Record + Default, T>(ctx: &mut Ctx, key: &str, change: impl FnOnce(&mut R) -> T) -> Option<T> {
    let amended = ctx.load::<R>(key).and_then(|record| {
        let mut record = record.unwrap_or_default();
        let result = change(&mut record);
        ctx.save(key, &record).map(|()| result)
    });
    let complain = |why: RecordError| ctx.send(Toast::new(format!("Starfall's progress was not saved: {why}")));
    amended.map_err(complain).ok()
}

impl Logbook {
    pub fn load(ctx: &mut Ctx) -> Self {
        ctx.load(KEY).ok().flatten().unwrap_or_default()
    }

    pub fn amend<T>(ctx: &mut Ctx, change: impl FnOnce(&mut Self) -> T) -> Option<T> {
        amend(ctx, KEY, change)
    }

    fn cleared(&self, id: &str, sector: &Sector) -> impl Iterator<Item = u32> {
        let clears = self.clears.get(id).filter(|clears| clears.cadence == sector.cadence());
        clears.into_iter().flat_map(|clears| clears.waves.iter().copied())
    }

    fn checkpoints(&self, id: &str, sector: &Sector) -> Vec<u32> {
        let earned = self.cleared(id, sector).map(|wave| wave + 1).filter(|wave| sector.is_group_start(*wave));
        std::iter::once(1).chain(earned).collect()
    }

    /// True the first time.
    pub fn note_clear(&mut self, id: &str, sector: &Sector, wave: u32) -> bool {
        let clears = self.clears.entry(id.to_owned()).or_default();
        if clears.cadence != sector.cadence() {
            *clears = Clears { cadence: sector.cadence(), waves: BTreeSet::new() };
        }
        clears.waves.insert(wave)
    }

    /// Every way into a solo run comes through here, so a start wave is always a saved clear.
    pub fn resolve(&self, rules: &Rules, wish: &Mission) -> Mission {
        let id = if rules.sectors.contains_key(&wish.sector) { &wish.sector } else { HOME };
        let earned = self.checkpoints(id, &rules.sectors[id]).into_iter().rfind(|wave| *wave <= wish.start_wave);
        Mission { sector: id.to_owned(), tier: wish.tier.clamp(1, TIERS), start_wave: earned.unwrap_or(1) }
    }
}

/// Returns the waves on which a best was set.
pub fn note_bests(ctx: &mut Ctx, mission: &Mission, results: &[WaveResult]) -> Vec<u32> {
    let note = |bests: &mut WaveBests| {
        let is_best = |result: &&WaveResult| {
            let best = bests.waves.entry(result.wave).or_default();
            let before = std::mem::replace(best, (best.0.max(result.score), best.1.max(result.scrap)));
            before != *best
        };
        results.iter().filter(|result| result.is_cleared).filter(is_best).map(|result| result.wave).collect()
    };
    amend(ctx, &bests_key(mission), note).unwrap_or_default()
}

/// Every tier that has a best, the selected one first.
pub fn wave_records(ctx: &mut Ctx) -> Vec<WaveRecords> {
    let (rules, selected) = (ctx.content::<Rules>(), campaign(ctx).selected);
    let read = |(key, WaveBests { waves }): (String, WaveBests)| {
        let (sector, tier) = key.rsplit_once('/').filter(|_| !waves.is_empty())?;
        let sector_name = rules.sectors.get(sector)?.name.clone();
        Some(WaveRecords { sector: sector.to_owned(), sector_name, tier: tier.parse().ok()?, waves })
    };
    let mut all: Vec<_> = ctx.scan("", None, u32::MAX).unwrap_or_default().into_iter().filter_map(read).collect();
    all.sort_by_key(|it| ((&it.sector, it.tier) != (&selected.sector, selected.tier), it.sector.clone(), it.tier));
    all
}

pub fn campaign(ctx: &mut Ctx) -> Campaign {
    let (rules, logbook) = (ctx.content::<Rules>(), Logbook::load(ctx));
    let mut selected = logbook.resolve(rules, &logbook.selected.clone().unwrap_or_default());
    let wpm = ctx.get::<Profile>().and_then(|profile| profile.baseline_wpm.or(profile.skill_wpm));
    let entry = rules.sector_entry(&selected.sector, &rules.sectors[&selected.sector]);
    let recommended_tier = entry.tier_for(wpm.unwrap_or(FALLBACK_WPM));
    if logbook.selected.is_none() {
        selected.tier = recommended_tier;
    }
    let is_complete =
        |(id, sector): &(&String, &Sector)| logbook.cleared(id, sector).any(|wave| wave == sector.last_wave());
    Campaign {
        recommended_tier,
        checkpoints: rules.sectors.iter().map(|(id, sector)| (id.clone(), logbook.checkpoints(id, sector))).collect(),
        completed: rules.sectors.iter().filter(is_complete).map(|(id, _)| id.clone()).collect(),
        wave_bests: ctx.load::<WaveBests>(&bests_key(&selected)).ok().flatten().unwrap_or_default().waves,
        scans: logbook.scans,
        selected,
    }
}

pub fn start_afresh(ctx: &mut Ctx) {
    let forget = |ctx: &mut Ctx| erase_all::<Logbook>(ctx).and_then(|()| erase_all::<WaveBests>(ctx));
    if clearing::obey("Starfall's checkpoints and wave records", ctx, forget) {
        publish(ctx);
    }
}

pub fn publish(ctx: &mut Ctx) {
    let campaign = campaign(ctx);
    ctx.set(&campaign);
}
