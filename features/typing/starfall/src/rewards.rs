//! Reporting to the funnel. A run says what happened, and grants nothing itself.

use crate::{
    flight::Flight,
    logbook::{self, Logbook},
    rules::Rules,
    run::{Run, Victory},
    transcript::Transcript,
};
use keel_contracts::prelude::*;
use starfall_contracts::{
    field::{HOME, Happening, Mission, Mode, Outcome, Spoils, Summary},
    gear::FIRST_CAPACITOR,
};
use typing_contracts::{
    reward::{Drop, Granted, Source},
    run::{Dropped, Finish, Format, Receipt, Settle, Stretch, fact},
};

/// What a solo run has been paid so far.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Takings {
    loot: Vec<(String, Granted)>,
    /// The last boss's.
    spoils: Option<Result<Granted, String>>,
    is_first_clear: bool,
}

fn explain<T>(reply: Result<Result<T, Dropped>, CallError>) -> Result<T, String> {
    match reply {
        Ok(Ok(paid)) => Ok(paid),
        Ok(Err(Dropped::Implausible(why))) => Err(format!("It was not counted: {why}")),
        Ok(Err(Dropped::Unsaved(why))) => Err(format!("It could not be saved: {why}")),
        Err(_) => Err("Nothing was paid, because the typing profile is not running".to_owned()),
    }
}

impl Takings {
    /// Pays for an encounter as it falls. Its id comes from the run, so a run that is restored and wins again is not
    /// paid again.
    pub fn settle(&mut self, ctx: &mut Ctx, flight: &mut Flight, Victory { source, foe, wave }: Victory, name: String) {
        let (run, is_boss) = (&flight.run, source == Source::Boss);
        let (seed, mission) = (run.setup.seed, &run.setup.mission);
        let is_first_boss = is_boss && mission.sector == HOME && run.sector.group(wave) == 0;
        let settle = Settle {
            id: format!("starfall/{seed:016x}/{wave}/{foe}"),
            drop: Drop {
                source,
                foe: foe.clone(),
                seed: Rng::new(seed ^ (u64::from(wave) << 8 | source as u64)).u64(),
                scale: run.loot_scale(),
                guaranteed: is_first_boss.then(|| FIRST_CAPACITOR.to_owned()),
            },
        };
        let granted = explain(ctx.call(settle));
        if source != Source::Event {
            let note = |logbook: &mut Logbook| {
                logbook.scans.insert(foe);
                is_boss && logbook.note_clear(&mission.sector, &run.sector, wave)
            };
            self.is_first_clear = Logbook::amend(ctx, note).unwrap_or(false);
            logbook::publish(ctx);
        }
        if let Ok(granted) = &granted {
            self.loot.push((name, granted.clone()));
            flight.news.push(Happening::Looted(granted.clone()));
        }
        if is_boss {
            self.spoils = Some(granted);
            let loadout = ctx.get().unwrap_or_else(|| flight.run.loadout.clone());
            flight.refit(loadout);
        }
    }

    pub fn show(&self, spoils: &mut Spoils) {
        (spoils.loot, spoils.is_first_clear) = (self.spoils.clone(), self.is_first_clear);
    }

    /// Reports a solo run that has ended. A race touches nothing.
    pub fn finish(&self, ctx: &mut Ctx, flight: &Flight, outcome: Outcome) -> Summary {
        let (mut receipt, mut best_waves): (Option<Result<Receipt, String>>, _) = (None, Vec::new());
        if outcome.mode == Mode::Solo {
            let report = report(ctx, &flight.run, &outcome);
            let paid = ctx.call(report);
            if !matches!(paid, Ok(Err(Dropped::Implausible(_)))) {
                best_waves = logbook::note_bests(ctx, &outcome.mission, &outcome.waves);
                logbook::publish(ctx);
            }
            receipt = Some(explain(paid));
        }
        Summary {
            outcome,
            receipt,
            loot: self.loot.clone(),
            best_waves,
            peak_required_wpm: flight.gauge.as_ref().map_or(0.0, |gauge| gauge.meter.peak_wpm),
            trouble_words: flight.run.ledger.trouble_words(),
            timeline: flight.recorder.timeline(),
        }
    }
}

fn report(ctx: &mut Ctx, run: &Run, outcome: &Outcome) -> Finish {
    let Outcome { mission: Mission { sector, tier, .. }, totals, .. } = outcome;
    let sectors = ctx.content::<Rules>().catalogue().sectors;
    let cleared = || outcome.waves.iter().filter(|wave| wave.is_cleared);
    let facts = [
        (fact::WAVE, cleared().map(|wave| wave.wave).max().unwrap_or(0)),
        (fact::WAVES_CLEARED, totals.waves_cleared),
        (fact::TIER, u32::from(*tier)),
        (fact::SECTOR, sectors.iter().position(|entry| entry.id == *sector).unwrap_or(0) as u32 + 1),
        (fact::KILLS, totals.kills),
        (fact::BOSSES, outcome.bosses),
        (fact::MINI_BOSSES, outcome.mini_bosses),
        (fact::BEST_COMBO, totals.best_combo),
        (fact::ZONE_MS, outcome.zone_ms),
        (fact::SNAP_SHOTS, outcome.snap_shots),
        (fact::POWER_UPS, outcome.power_ups),
        (fact::GAMBITS, run.setup.loadout.gambits.len() as u32),
        (
            fact::FLAWLESS_WAVES,
            cleared().filter(|wave| wave.damage == 0.0 && wave.tally.correct == wave.tally.typed).count() as u32,
        ),
    ];
    let timeline = outcome.waves.iter().map(|wave| Stretch {
        label: format!("Wave {}", wave.wave),
        tally: wave.tally,
        asked_wpm: Some(wave.asked_wpm),
        health: Some(wave.hull),
        score: wave.score,
    });
    Finish {
        game: "starfall".to_owned(),
        mode: Transcript::mode(run),
        format: Format::Performance { xp: run.ledger.xp as f32, scrap: totals.scrap },
        tally: totals.tally,
        duration_ms: outcome.duration_ms,
        score: totals.score,
        keys: run.ledger.keys.clone(),
        trouble_words: run.ledger.trouble_words(),
        facts: facts.into_iter().map(|(name, count)| (name.to_owned(), count.into())).collect(),
        milestones: Vec::new(),
        timeline: timeline.collect(),
    }
}
