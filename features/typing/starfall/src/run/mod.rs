//! A run: a pure value that a setup, a book and timed inputs decide. This file has its state and its clock.

mod boss;
mod craft;
mod cycle;
mod fight;
mod ledger;
mod powers;
mod ship;
mod show;
mod sky;
mod text;
mod typing;
mod weapons;

pub use craft::Craft;

use crate::{
    library::{Book, Deck, Reading},
    plan::{Plan, Window},
    rules::{Sector, Staging},
};
use boss::Fight;
use keel_contracts::prelude::*;
use ledger::Ledger;
use powers::Powers;
use ship::Ship;
use sky::Round;
use starfall_contracts::{
    field::{Act, Beat, Ending, Happening, Mode, Outcome, Power, Scene, Setup, Totals, WaveResult},
    gear::{Hardpoint, Loadout, Stats},
};
use typing_contracts::reward::Source;

pub const TICK_MS: f32 = 1000.0 / TICK_HZ as f32;
/// The most milliseconds by which an input can follow its tick's start.
pub const LATEST_MS: u32 = 1000 / TICK_HZ;

pub fn ticks_to_ms(ticks: u32) -> u32 {
    (u64::from(ticks) * 1000 / u64::from(TICK_HZ)) as u32
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Char(char),
    Backspace,
    Act(Act),
}

/// An encounter that was cleared, for whoever pays for those.
#[derive(Clone, Serialize, Deserialize)]
pub struct Victory {
    pub source: Source,
    pub foe: String,
    pub wave: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub setup: Setup,
    /// Copied, as a fight copies its boss, so that a reload of the content cannot pull it away.
    pub sector: Sector,
    pub loadout: Loadout,
    /// Counts each step, but for those on a card that waits.
    pub frame: u32,
    /// Counts the steps in combat. Every timer of the fighting is on this clock, so they all stop together.
    ticks: u32,
    pub now_ms: u32,
    pub beat: Beat,
    /// The frame on which the beat began, and the last on which a key came.
    beat_frame: u32,
    key_frame: u32,
    /// The cue is showing the passage that has ended, and what follows it has yet to come.
    #[serde(default)]
    is_outgoing: bool,
    pub wave: u32,
    /// Only planning deals from the first. How a run goes cannot change its later waves.
    deck: Deck,
    spares: Deck,
    dice: Rng,
    pub plan: Plan,
    /// The clock of the plan's arrivals, and when the next may be tried.
    pub plan_ms: f32,
    admits_ms: u32,
    window: Option<Window>,
    pub crafts: Vec<Craft>,
    rounds: Vec<Round>,
    next_id: u32,
    pub lock: Option<u32>,
    pub errors: Vec<char>,
    pub ship: Ship,
    pub powers: Powers,
    pub fight: Option<Fight>,
    pub ledger: Ledger,
    /// The totals as the wave began, and what it has cost since.
    opening: Totals,
    escaped: u32,
    damage: f32,
    pub results: Vec<WaveResult>,
    flares_restored: u8,
    /// Whoever steps the run takes these.
    pub news: Vec<Happening>,
    pub victories: Vec<Victory>,
}

impl Run {
    /// It has no value if the book has no such sector or scene.
    pub fn new(book: &Book, setup: Setup) -> Option<Self> {
        let loadout = match setup.mode {
            Mode::Solo => setup.loadout.clone(),
            _ => {
                Loadout { primary: Hardpoint { stats: Stats::BASELINE, ..Hardpoint::default() }, ..Loadout::default() }
            }
        };
        let mut dice = Rng::new(setup.seed);
        let mut run = Self {
            sector: book.rules.sectors.get(&setup.mission.sector)?.clone(),
            frame: 0,
            ticks: 0,
            now_ms: 0,
            beat: Beat::Combat,
            beat_frame: 0,
            key_frame: 0,
            is_outgoing: false,
            wave: setup.mission.start_wave,
            deck: Deck::new(dice.u64()),
            spares: Deck::new(dice.u64()),
            dice,
            plan: Plan::default(),
            plan_ms: 0.0,
            admits_ms: 0,
            window: None,
            crafts: Vec::new(),
            rounds: Vec::new(),
            next_id: 0,
            lock: None,
            errors: Vec::new(),
            ship: Ship::new(book, &loadout.primary.stats),
            powers: Powers::default(),
            fight: None,
            ledger: Ledger::default(),
            opening: Totals::default(),
            escaped: 0,
            damage: 0.0,
            results: Vec::new(),
            flares_restored: 0,
            news: vec![Happening::Began],
            victories: Vec::new(),
            loadout,
            setup,
        };
        match run.setup.mode {
            Mode::Rehearsal(scene) => run.stage(book, book.rules.staging(scene)?),
            _ => run.enter_preflight(book),
        }
        Some(run)
    }

    fn stage(&mut self, book: &Book, staging: &Staging) {
        self.spares.rung = self.rung(book);
        self.ship.hull *= staging.hull.unwrap_or(1.0);
        self.ship.charge = staging.charge;
        if let Scene::Power(power) = staging.scene {
            self.powers.store(power);
        }
        for prop in &staging.ships {
            let reading = Reading { text: prop.text.clone(), cost: book.rules.tuning.effort.token };
            let mut craft = Craft::new(&book.rules, prop.kind, &reading, prop.at);
            if let Some(fires_ms) = prop.fires_ms {
                craft = craft.armed(&book.rules, fires_ms, 0.0);
                craft.exit = craft::Exit::Stays;
            }
            self.add(craft);
        }
    }

    pub fn is_in_combat(&self) -> bool {
        self.beat == Beat::Combat
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Beat::Over { ending, .. } = self.beat { Some(ending) } else { None }
    }

    fn is_race(&self) -> bool {
        matches!(self.setup.mode, Mode::Race { .. })
    }

    fn is_rehearsal(&self) -> bool {
        matches!(self.setup.mode, Mode::Rehearsal(_))
    }

    /// Whether it is on a card that nothing but an input will move it from.
    pub fn is_waiting(&self) -> bool {
        matches!(
            self.beat,
            Beat::BossIntro { is_armed: true }
                | Beat::BossVictory { is_armed: true, .. }
                | Beat::Over { is_armed: true, .. }
        )
    }

    /// What the wave asks for, before its formation.
    pub fn asked_wpm(&self) -> f32 {
        self.sector.wave_wpm(self.setup.mission.tier, self.wave)
    }

    fn rung(&self, book: &Book) -> usize {
        book.rung(self.sector.nominal_wpm(self.setup.mission.tier, 0), self.wave)
    }

    /// Whether an input would change anything. Typing never leaves a card, and is never scored on one.
    pub fn hears(&self, input: Input) -> bool {
        match (&self.beat, input) {
            (Beat::Combat, Input::Act(Act::Confirm)) | (Beat::Cue { .. }, Input::Act(_)) => false,
            (Beat::Combat | Beat::Cue { .. }, _) => true,
            (Beat::Preflight { is_armed, .. } | Beat::WaveSummary { is_armed, .. }, Input::Act(Act::Confirm)) => {
                *is_armed && !self.is_race()
            }
            (Beat::BossIntro { is_armed } | Beat::BossVictory { is_armed, .. }, Input::Act(Act::Confirm)) => *is_armed,
            _ => false,
        }
    }

    /// Takes an input that came `late_ms` into the tick that is next to be stepped.
    pub fn input(&mut self, book: &Book, input: Input, late_ms: u32) {
        if !self.hears(input) {
            return;
        }
        self.key_frame = self.frame;
        if input == Input::Act(Act::Confirm) {
            return self.leave_beat(book);
        }
        if !self.is_in_combat() {
            return;
        }
        self.now_ms = self.now_ms.max(ticks_to_ms(self.ticks) + late_ms.min(LATEST_MS));
        let done = match input {
            Input::Char(key) => return self.type_key(book, key),
            Input::Backspace => return self.erase(book),
            Input::Act(Act::Confirm) => Ok(()),
            Input::Act(Act::Discharge) => self.discharge(book),
            Input::Act(Act::Flare) => self.flare(book),
            Input::Act(Act::Swap) => self.swap(),
            Input::Act(Act::Use(power)) => self.use_power(book, power),
        };
        self.news.extend(done.err().map(Happening::Refused));
        self.advance_fight(book);
    }

    pub fn step(&mut self, book: &Book) {
        if self.is_waiting() {
            return;
        }
        self.frame += 1;
        if self.is_in_combat() { self.step_combat(book) } else { self.step_card(book) }
    }

    fn step_combat(&mut self, book: &Book) {
        self.ticks += 1;
        self.now_ms = ticks_to_ms(self.ticks);
        self.step_ship();
        self.step_powers(book);
        self.step_sky(book);
        if self.ship.hull <= 0.0 {
            return self.end(Ending::Destroyed);
        }
        match self.setup.mode {
            Mode::Race { duration_ms } if self.now_ms >= duration_ms => self.end(Ending::TimeUp),
            Mode::Rehearsal(_) if self.crafts.is_empty() && self.powers.repair.is_none() => self.end(Ending::Cleared),
            Mode::Rehearsal(_) => {}
            _ if self.fight.is_some() => self.step_fight(book),
            _ => self.step_wave(book),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let Ledger { totals, bosses, mini_bosses, snap_shots, power_ups, zone_ticks, .. } = self.ledger;
        Some(Outcome {
            ending: self.ending()?,
            mode: self.setup.mode,
            mission: self.setup.mission.clone(),
            seed: self.setup.seed,
            wave: self.wave,
            duration_ms: self.now_ms,
            totals,
            waves: self.results.clone(),
            bosses,
            mini_bosses,
            snap_shots,
            power_ups,
            zone_ms: ticks_to_ms(zone_ticks),
        })
    }

    /// The powers that are in their slots.
    pub fn stored(&self) -> impl Iterator<Item = Power> + '_ {
        Power::ALL.into_iter().filter(|power| self.powers.has(*power))
    }
}
