//! Keeps the garden's record, brings it the other games' trouble words, and starts and ends its rounds.

use crate::{
    content::Tables,
    garden::Garden,
    round::{Chore, Cue, Round},
};
use keel_contracts::{
    prelude::*,
    topics::{Date, TimeZone, Tone, ui::UiAction},
};
use stock_contracts::{CloseMenus, OpenMenu, Playing};
use typing_contracts::{
    clearing,
    garden::Plot,
    history::{ReadHistory, ReadRun},
    keyboard::{Keystroke, Stroke, Typing},
    lexicon::{Lexicon, WordTier},
    profile::Profile,
    recording::{Heading, Status},
    run::{Abandon, Dropped, Finish, Format, Receipt, fact},
};

pub const WATER: &str = "garden.water";
pub const GATHER: &str = "garden.gather";
pub const SETTINGS: &str = "garden.settings";
pub const MENU: &str = "garden.menu";
/// Leaves a round, or its results.
pub const BACK: &str = "garden.back";

const GAME: &str = "word-garden";
const KEY: &str = "garden";
/// How many of the latest runs are looked through. Older trouble is likely to have passed.
const GLEANED_RUNS: u32 = 30;
/// Just over the line.
const COMPOSING_AT: [f32; 2] = [0.5, 0.73];

#[derive(Default, Serialize, Deserialize)]
pub enum Scene {
    #[default]
    Title,
    Tending(Round),
    /// With the profile's answer, if there is a profile.
    Over(Round, Box<Option<Result<Receipt, Dropped>>>),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Gardener {
    /// A copy of its record.
    pub garden: Garden,
    pub scene: Scene,
    pub usual_wpm: Option<f32>,
    pub can_gather: bool,
    pub has_profile: bool,
    /// A record that this code cannot read is never written over.
    can_save: bool,
    is_paused: bool,
}

impl Gardener {
    pub fn open(&mut self, ctx: &mut Ctx) {
        match ctx.load(KEY) {
            Ok(garden) => (self.garden, self.can_save) = (garden.unwrap_or_default(), true),
            Err(why) => complain(format!("Your garden cannot be read, so this one will not be saved: {why}"), ctx),
        }
        self.wake(ctx);
        self.publish(ctx);
    }

    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        if clearing::obey("Your garden", ctx, clearing::erase_all::<Garden>) {
            self.open(ctx);
            self.meet(ctx.get().as_ref(), ctx);
        }
    }

    /// A day that turns in the middle of a round waits for the title.
    pub fn wake(&mut self, ctx: &mut Ctx) {
        let (Scene::Title, Some(date)) = (&self.scene, ctx.get::<Date>()) else { return };
        if self.garden.wake(ctx.get::<TimeZone>().unwrap_or_default().day(date)) {
            self.keep(ctx);
        }
    }

    pub fn meet(&mut self, profile: Option<&Profile>, ctx: &mut Ctx) {
        (self.has_profile, self.usual_wpm) = (profile.is_some(), profile.and_then(|profile| profile.usual_wpm));
        if profile.is_some_and(|profile| profile.runs != self.garden.gleaned_run) {
            self.glean(ctx);
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let rules = &ctx.content::<Tables>().rules;
        let round = if action.clicked(WATER) {
            Round::watering(&self.garden, self.usual_wpm, rules, ctx.rng())
        } else if action.clicked(GATHER) {
            let lexicon = ctx.get::<Lexicon>().unwrap_or_default();
            let words = [WordTier::Common, WordTier::Long].into_iter().flat_map(|tier| lexicon.tier(tier));
            Round::gathering(words.map(String::as_str).collect(), self.usual_wpm, rules, ctx.rng())
        } else if action.clicked(BACK) {
            self.abandon(ctx);
            ctx.send(CloseMenus);
            self.enter(Scene::Title, Cue::Word, ctx);
            return self.wake(ctx);
        } else if action.clicked(MENU) {
            return ctx.send(OpenMenu::Pause);
        } else {
            return ctx.send_all(action.clicked(SETTINGS).then_some(OpenMenu::Settings).as_slice());
        };
        if !round.line.is_finished() {
            self.enter(Scene::Tending(round), Cue::Began, ctx);
        }
    }

    pub fn write(&mut self, keystroke: &Keystroke, ctx: &mut Ctx) {
        let (Scene::Tending(round), Stroke::Char(letter)) = (&mut self.scene, keystroke.stroke) else { return };
        if self.is_paused || keystroke.is_repeat {
            return;
        }
        let cue = round.write(letter, keystroke, &mut self.garden, &ctx.content::<Tables>().rules);
        ctx.send_all(cue.as_slice());
        record(round, None, ctx);
        if round.line.is_finished() {
            let mut round = std::mem::take(round);
            let answer = ctx.call(finish(&round)).ok();
            record(&mut round, Some(Status::ended(matches!(answer, Some(Ok(_))))), ctx);
            self.enter(Scene::Over(round, Box::new(answer)), Cue::Ended, ctx);
        }
        if matches!(cue, Some(Cue::Key | Cue::Slip)) { self.publish(ctx) } else { self.keep(ctx) }
    }

    pub fn tick(&mut self) {
        if let Scene::Tending(round) = &mut self.scene {
            round.tick();
        }
    }

    pub fn hold(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
        if let Scene::Tending(round) = &mut self.scene {
            round.hold();
        }
    }

    /// The keys of a round that is walked out of still teach the profile. What grew in it is already saved.
    pub fn abandon(&mut self, ctx: &mut Ctx) {
        if let Scene::Tending(round) = &mut self.scene {
            ctx.send(Abandon(round.line.keys().clone()));
            record(round, Some(Status::Abandoned), ctx);
        }
    }

    /// Takes the trouble words of the runs that other games have added to History.
    fn glean(&mut self, ctx: &mut Ctx) {
        let Ok(Ok(history)) = ctx.call(ReadHistory::latest(GLEANED_RUNS)) else { return };
        let latest = history.runs.last().map_or(0, |run| run.number);
        // A History that is shorter than it was has been started afresh.
        let gleaned = if latest < self.garden.gleaned_run { 0 } else { self.garden.gleaned_run };
        for run in history.runs.iter().filter(|run| run.number > gleaned && run.game != GAME) {
            let Ok(Ok(detail)) = ctx.call(ReadRun(run.number)) else { continue };
            self.garden.gather(&detail.trouble_words.join(" "), &ctx.content::<Tables>().rules);
        }
        self.garden.gleaned_run = latest;
        self.garden.sow();
        self.keep(ctx);
    }

    fn enter(&mut self, scene: Scene, cue: Cue, ctx: &mut Ctx) {
        self.scene = scene;
        ctx.send(cue);
        let is_tending = matches!(self.scene, Scene::Tending(_));
        ctx.claim_or_release(is_tending.then_some(Typing { at: COMPOSING_AT }));
        ctx.claim_or_release(is_tending.then_some(Playing));
        self.publish(ctx);
    }

    fn keep(&mut self, ctx: &mut Ctx) {
        if self.can_save
            && let Err(why) = ctx.save(KEY, &self.garden)
        {
            self.can_save = false;
            complain(format!("Your garden cannot be saved: {why}"), ctx);
        }
        self.publish(ctx);
    }

    fn publish(&self, ctx: &mut Ctx) {
        let ahead = if let Scene::Tending(round) = &self.scene { round.line.ahead().collect() } else { String::new() };
        ctx.set(&Plot { plants: self.garden.plants().cloned().collect(), blooms: self.garden.blooms, ahead });
    }
}

fn complain(text: String, ctx: &mut Ctx) {
    ctx.send(Toast::new(text).tone(Tone::Error));
}

/// Hard words, typed again and again, are no measure of a usual pace.
fn mode(chore: Chore) -> (&'static str, Format) {
    match chore {
        Chore::Watering => ("Watering", Format::Drill),
        Chore::Gathering => ("Gathering", Format::Round),
    }
}

/// Hands a round's latest keys to the profile's recording.
fn record(round: &mut Round, ends: Option<Status>, ctx: &mut Ctx) {
    round.line.scribe.report(|| Heading::new(GAME, mode(round.chore).0), ends, ctx);
}

fn finish(round: &Round) -> Finish {
    let (mode, format) = mode(round.chore);
    Finish {
        game: GAME.to_owned(),
        mode: mode.to_owned(),
        format,
        tally: round.line.tally(),
        duration_ms: round.line.tally().active_ms,
        score: round.stages.into(),
        keys: round.line.keys().clone(),
        trouble_words: round.gathered.clone(),
        facts: [(fact::BLOOMS.to_owned(), round.bloomed.len() as u64)].into(),
        milestones: Vec::new(),
        timeline: Vec::new(),
    }
}
