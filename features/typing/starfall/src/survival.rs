//! The survival estimate: the least pace at which the scripted typist gets a build through the real rules, with
//! some hull in reserve.

use crate::{
    library::Book,
    rules::Rules,
    run::Run,
    typist::{Hands, Pace, Typist},
};
use keel_contracts::prelude::*;
use starfall_contracts::{
    field::{Mission, Mode, Setup},
    gear::{AskSurvival, Hardpoint, Loadout, Stats, Survival},
};
use typing_contracts::lexicon::Lexicon;

/// Each seed is one sample.
const SEEDS: [u64; 3] = [1, 2, 3];
/// The search runs between these shares of the tier's pace, and halves their ratio this often.
const SHARES: (f32, f32) = (0.15, 3.0);
const HALVINGS: u32 = 7;
/// A block that takes longer than an hour is not being cleared.
const MOST_TICKS: u32 = 3600 * TICK_HZ;

#[derive(Serialize, Deserialize)]
pub struct Forecast {
    pub rules: Rules,
    pub lexicon: Lexicon,
    pub mission: Mission,
    pub ask: AskSurvival,
}

pub fn estimate(Forecast { rules, lexicon, mission, ask }: Forecast) -> Option<Survival> {
    let book = Book::new(rules, &lexicon)?;
    let sector = book.rules.sectors.get(&mission.sector)?;
    let group = sector.group(mission.start_wave);
    let (boss_wave, pace) = ((group + 1) * sector.cadence(), sector.nominal_wpm(mission.tier, group));
    let range = |start_wave| {
        let mission = Mission { start_wave, ..mission.clone() };
        let needs = SEEDS.map(|seed| {
            let needs = ask.hardpoints.iter().take(2).map(|stats| least_wpm(&book, &mission, seed, stats, pace));
            needs.min().unwrap_or(0)
        });
        [needs.into_iter().min(), needs.into_iter().max()].map(Option::unwrap_or_default)
    };
    Some(Survival {
        ticket: ask.ticket,
        mission: format!("{}, Tier {}, waves {} to {boss_wave}", sector.name, mission.tier, mission.start_wave),
        wpm: range(mission.start_wave),
        boss_wpm: range(boss_wave),
        recommended_power: sector.recommended_power as i32,
    })
}

fn least_wpm(book: &Book, mission: &Mission, seed: u64, stats: &Stats, pace: f32) -> u32 {
    let (mut low, mut high) = (pace * SHARES.0, pace * SHARES.1);
    for _ in 0..HALVINGS {
        let wpm = (low * high).sqrt();
        if survives(book, mission, seed, stats, wpm) { high = wpm } else { low = wpm }
    }
    high.ceil() as u32
}

fn survives(book: &Book, mission: &Mission, seed: u64, stats: &Stats, wpm: f32) -> bool {
    let loadout = Loadout { primary: Hardpoint { stats: *stats, ..Hardpoint::default() }, ..Loadout::default() };
    let setup =
        Setup { mode: Mode::Solo, mission: mission.clone(), seed, loadout, ascensions: 0, weak_keys: String::new() };
    let Some(mut run) = Run::new(book, setup) else { return false };
    let reaction_ms = book.rules.tuning.effort.token.acquire_s * 1000.0;
    let mut typist =
        Typist::new(Hands { pace: Pace::Wpm(wpm), reaction_ms, card_ms: Some(0.0), ..Hands::default() }, seed);
    while run.ledger.bosses == 0
        && run.ending().is_none()
        && run.hull_share() > run.sector.reserve
        && run.frame < MOST_TICKS
    {
        while let Some((input, late_ms)) = typist.next(book, &run) {
            run.input(book, input, late_ms);
        }
        run.step(book);
        run.news.clear();
    }
    run.ledger.bosses > 0
}
