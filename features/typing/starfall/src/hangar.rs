//! The feature's state: which flight is up, and what the rest of the game is told of it.

use crate::{
    flight::{Flight, Press},
    library::Book,
    logbook::{self, Logbook},
    rewards::Takings,
    rules::Rules,
    run::Run,
    settings::Settings,
    typist::Typist,
};
use keel_contracts::prelude::*;
use starfall_contracts::field::{
    Act, Beat, Command, Field, HOME, Halt, Happening, Mission, Mode, Power, Recording, Refusal, SHIP_AT, Scene, Setup,
    Summary, TIERS, Timeline, action,
};
use std::sync::Arc;
use stock_contracts::{ActionEvent, Contexts, Edge, Playing};
use typing_contracts::{
    hub::Engaged,
    keyboard::{Keystroke, Stroke, Typing},
    keys::KeyModel,
    profile::Profile,
    recording::Status,
    run::Abandon,
};

const CONTEXT: &str = "starfall";
/// Ctrl+Space, which is a flare by another control.
const FLARE_CHORD: &str = "starfall.flare-chord";
const TIMELINE_TICKS: u64 = TICK_HZ as u64 / 2;
const WEAK_KEYS: usize = 4;

/// How much of the player's attention the game has, which decides its claims.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Presence {
    #[default]
    Menus,
    Results,
    Flying,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Hangar {
    flight: Option<Flight>,
    takings: Takings,
    is_reported: bool,
    /// Whether it was started by the experience's settings, and so leaves the saved position alone.
    is_scripted: bool,
    rehearsal: Option<Flight>,
    presses: Vec<Press>,
    presence: Presence,
    pub is_paused: bool,
    pub is_held: bool,
    pub is_watched: bool,
    has_timeline: bool,
    /// The settings' run waits for the lexicon.
    has_started: bool,
    /// A cache of the content and the lexicon.
    #[serde(skip)]
    pub book: Option<Arc<Book>>,
}

impl Hangar {
    fn book(&mut self, ctx: &mut Ctx) -> Option<Arc<Book>> {
        if self.book.is_none() {
            self.book = Book::new(ctx.content::<Rules>().clone(), &ctx.get()?).map(Arc::new);
        }
        self.book.clone()
    }

    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.set(&ctx.content::<Rules>().catalogue());
        ctx.set(&ctx.content::<Rules>().rulebook());
        logbook::publish(ctx);
        self.claim(ctx);
    }

    pub fn hear_key(&mut self, key: &Keystroke) {
        self.queue(Press::Key(*key));
    }

    pub fn hear_action(&mut self, event: &ActionEvent) {
        let act = match event.id.as_str() {
            _ if event.edge != Edge::Triggered => return,
            action::CONFIRM => Act::Confirm,
            action::DISCHARGE => Act::Discharge,
            action::FLARE | FLARE_CHORD => Act::Flare,
            action::SWAP => Act::Swap,
            id => match action::POWERS.iter().position(|power| *power == id) {
                Some(slot) => Act::Use(Power::ALL[slot]),
                None => return,
            },
        };
        self.queue(Press::Act(act, event.sub_tick));
    }

    fn queue(&mut self, press: Press) {
        if self.presence == Presence::Flying {
            self.presses.push(press);
        }
    }

    /// Keys keep the order that they came in. An act comes by another road, and goes among them by its time.
    fn take_presses(&mut self) -> Vec<Press> {
        let (acts, mut presses): (Vec<_>, Vec<_>) =
            self.presses.drain(..).partition(|press| matches!(press, Press::Act(..)));
        for act in acts {
            if let Press::Act(Act::Flare, at) = act {
                // The chord's own space is not typing.
                presses.retain(
                    |press| !matches!(press, Press::Key(key) if key.stroke == Stroke::Char(' ') && key.sub_tick == at),
                );
            }
            presses.insert(presses.iter().take_while(|press| press.sub_tick() <= act.sub_tick()).count(), act);
        }
        presses
    }

    pub fn command(&mut self, command: &Command, ctx: &mut Ctx) {
        let rules = ctx.content::<Rules>();
        match command {
            Command::Act(act) => return self.queue(Press::Act(*act, 1.0)),
            Command::Select(wish) => {
                Logbook::amend(ctx, |logbook| logbook.selected = Some(logbook.resolve(rules, wish)));
                return logbook::publish(ctx);
            }
            Command::Launch(wish) => {
                let mission = Logbook::load(ctx).resolve(rules, wish);
                self.launch_solo(ctx, mission, false);
            }
            Command::Race { seed, tier } => {
                let mission = Mission { sector: HOME.to_owned(), tier: (*tier).clamp(1, TIERS), start_wave: 1 };
                self.launch(ctx, plain(Mode::Race { duration_ms: rules.tuning.race_ms }, mission, *seed));
            }
            Command::Leave => self.leave(ctx),
            Command::Rehearse(scene) => self.rehearse(ctx, *scene, false),
            Command::Demonstrate => {
                if let Some(Mode::Rehearsal(scene)) = self.rehearsal.as_ref().map(|flight| flight.run.setup.mode) {
                    self.rehearse(ctx, scene, true);
                }
            }
            Command::EndRehearsal => self.rehearsal = None,
        }
        self.presses.clear();
        self.publish(ctx);
    }

    fn take_off(&mut self, ctx: &mut Ctx, setup: Setup, typist: Option<Typist>) -> Option<Flight> {
        let Some(book) = self.book(ctx) else {
            ctx.send(Happening::Refused(Refusal::NoWords));
            ctx.send(Toast::new(Refusal::NoWords.reason()));
            return None;
        };
        Some(Flight::new(&book, Run::new(&book, setup)?, typist, ctx.settings::<Settings>().meter))
    }

    fn launch(&mut self, ctx: &mut Ctx, setup: Setup) {
        self.leave(ctx);
        let typist = ctx.settings::<Settings>().typist.map(|hands| Typist::new(hands, setup.seed));
        self.flight = self.take_off(ctx, setup, typist);
    }

    fn launch_solo(&mut self, ctx: &mut Ctx, mission: Mission, is_scripted: bool) {
        let note = |logbook: &mut Logbook| {
            logbook.selected = if is_scripted { logbook.selected.take() } else { Some(mission.clone()) };
            logbook.launches += 1;
            logbook.launches
        };
        let seed = ctx.rng().u64() ^ Logbook::amend(ctx, note).unwrap_or(0);
        logbook::publish(ctx);
        let (loadout, ascensions) =
            (ctx.get().unwrap_or_default(), ctx.get::<Profile>().map_or(0, |profile| profile.ascensions));
        let worst = ctx.get::<KeyModel>().unwrap_or_default().weak_keys(usize::MAX);
        let weak_keys = worst.into_iter().filter(char::is_ascii_lowercase).take(WEAK_KEYS).collect();
        self.launch(ctx, Setup { mode: Mode::Solo, mission, seed, loadout, ascensions, weak_keys });
        self.is_scripted = is_scripted;
    }

    fn rehearse(&mut self, ctx: &mut Ctx, scene: Scene, is_demonstrated: bool) {
        // A race cannot be stopped for a lesson.
        if self.flight.as_ref().is_some_and(|flight| flight.is_race() && flight.run.ending().is_none()) {
            return;
        }
        let demo = ctx.content::<Rules>().staging(scene).filter(|_| is_demonstrated);
        let typist = demo.map(|staging| Typist::demonstrating(&staging.demo));
        let mission = Mission { tier: ctx.content::<Rules>().tuning.rehearsal_tier, ..Mission::default() };
        self.rehearsal = self.take_off(ctx, plain(Mode::Rehearsal(scene), mission, 0), typist);
    }

    /// Walking out of a solo run keeps its keys, and nothing else.
    pub fn leave(&mut self, ctx: &mut Ctx) {
        self.flight.iter_mut().for_each(|flight| flight.record(Some(Status::Abandoned), ctx));
        let run = self.flight.take().map(|flight| flight.run);
        if let Some(run) = run.filter(|run| run.setup.mode == Mode::Solo && run.ending().is_none()) {
            ctx.send(Abandon(run.ledger.keys));
        }
        (self.takings, self.is_reported, self.rehearsal) = Default::default();
        ctx.unset::<Summary>();
        ctx.unset::<Recording>();
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let settings = ctx.settings::<Settings>();
        if let Some(mission) = settings.start.as_ref().filter(|_| !self.has_started && self.book(ctx).is_some()) {
            self.has_started = true;
            self.launch_solo(ctx, mission.clone(), true);
        }
        if self.flight.is_none() && self.rehearsal.is_none() {
            return;
        }
        let (presses, is_held) = (self.take_presses(), self.is_paused || self.is_held);
        let Some(book) = self.book(ctx) else { return };
        if let Some(rehearsal) = self.rehearsal.as_mut()
            && !rehearsal.wait(&book, is_held)
        {
            if rehearsal.typist.is_none() {
                presses.iter().for_each(|press| rehearsal.press(&book, *press));
            }
            rehearsal.step(&book);
        }
        let is_held = is_held || self.rehearsal.is_some();
        if let Some(mut flight) = self.flight.take() {
            if flight.is_race() || !flight.wait(&book, is_held) {
                presses.into_iter().filter(|_| !self.is_paused).for_each(|press| flight.press(&book, press));
                for _ in 0..settings.speed {
                    flight.step(&book);
                    self.account(ctx, &mut flight);
                }
            }
            flight.record(None, ctx);
            self.flight = Some(flight);
        }
        self.publish(ctx);
    }

    /// Saves and reports what a step has earned.
    fn account(&mut self, ctx: &mut Ctx, flight: &mut Flight) {
        let is_solo = flight.run.setup.mode == Mode::Solo;
        for victory in std::mem::take(&mut flight.run.victories).into_iter().filter(|_| is_solo) {
            let (run, rules) = (&flight.run, ctx.content::<Rules>());
            let name = rules.foe_name(&victory.foe, &run.setup.mission.sector).to_owned();
            // Coming back opens on the group that was being flown, or on the one that has just been earned.
            let next = Mission { start_wave: victory.wave + 1, ..run.setup.mission.clone() };
            let moves_on = run.sector.is_group_start(next.start_wave) && !self.is_scripted;
            if moves_on {
                Logbook::amend(ctx, |logbook| logbook.selected = Some(next));
            }
            self.takings.settle(ctx, flight, victory, name);
        }
        if flight.run.ending().is_some()
            && !std::mem::replace(&mut self.is_reported, true)
            && let Some(outcome) = flight.run.outcome()
        {
            let summary = self.takings.finish(ctx, flight, outcome);
            flight.record(Some(Status::ended(matches!(summary.receipt, Some(Ok(_))))), ctx);
            ctx.set(&summary);
            flight.recording().iter().for_each(|recording| ctx.set(recording));
        }
    }

    fn publish(&mut self, ctx: &mut Ctx) {
        let book = self.book(ctx);
        let presence = match (self.rehearsal.as_mut().or(self.flight.as_mut()), book) {
            (Some(flight), Some(book)) => {
                let mut field = flight.field(&book);
                if let Beat::BossVictory { spoils, .. } = &mut field.beat {
                    self.takings.show(spoils);
                }
                ctx.set(&field);
                ctx.send_all(&flight.news);
                flight.news.clear();
                let is_over = flight.run.ending().is_some() && !matches!(field.mode, Mode::Rehearsal(_));
                if is_over { Presence::Results } else { Presence::Flying }
            }
            (Some(_), None) => self.presence,
            (None, _) => {
                ctx.unset::<Field>();
                Presence::Menus
            }
        };
        if std::mem::replace(&mut self.presence, presence) != presence {
            self.claim(ctx);
        }
        self.publish_timeline(ctx);
    }

    fn publish_timeline(&mut self, ctx: &mut Ctx) {
        let flight = self.flight.as_ref().filter(|flight| self.is_watched || flight.halt == Some(Halt::Paused));
        match flight {
            Some(flight)
                if !self.has_timeline || flight.halt.is_none() && ctx.tick().is_multiple_of(TIMELINE_TICKS) =>
            {
                ctx.set(&flight.recorder.timeline());
            }
            None if self.has_timeline => ctx.unset::<Timeline>(),
            _ => {}
        }
        self.has_timeline = flight.is_some();
    }

    fn claim(&self, ctx: &mut Ctx) {
        let is_flying = self.presence == Presence::Flying;
        ctx.claim(&ctx.content::<Contexts>().only(if is_flying { &[CONTEXT] } else { &[] }));
        ctx.claim_or_release((self.presence != Presence::Menus).then_some(Engaged));
        ctx.claim_or_release(is_flying.then_some(Typing { at: [SHIP_AT[0], SHIP_AT[1] - 0.12] }));
        ctx.claim_or_release(is_flying.then_some(Playing));
    }
}

/// The setup of a run that brings its own gear.
fn plain(mode: Mode, mission: Mission, seed: u64) -> Setup {
    Setup { mode, mission, seed, loadout: Default::default(), ascensions: 0, weak_keys: String::new() }
}
