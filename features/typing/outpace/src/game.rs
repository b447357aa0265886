//! From the title to a run to its end, and what each key does on the way.

use crate::{
    content::Tables,
    cue::Cue,
    menu::{self, Entry},
    report::{self, Best, Outcome},
    run::Run,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Launch, Quit,
        input::{Button, Focus},
        ui::{Action, UiAction},
    },
};
use stock_contracts::OpenMenu;
use typing_contracts::{
    keyboard::{Keystroke, Stroke, Typing},
    keys::KeyModel,
    lexicon::{Lexicon, WordTier},
    line::{COLUMNS, Line},
    outpace::Flight,
    recording::Status,
    run::Abandon,
};

/// Just over the line.
const COMPOSING_AT: [f32; 2] = [0.5, 0.71];
/// A window makes up this many ticks after a stall. Another that comes within them followed it with no frame to spare.
const CATCH_UP_TICKS: u64 = 6;
/// With this many stalls in a row, they are the computer's pace, and the night does not wait for them to end.
const CRAWL_STALLS: u8 = 4;

#[derive(Default, Serialize, Deserialize)]
pub enum Scene {
    #[default]
    Title,
    Flying(Run),
    Paused(Run),
    Over(Run, Box<Outcome>),
}

impl Scene {
    pub fn run(&self) -> Option<&Run> {
        match self {
            Self::Title => None,
            Self::Flying(run) | Self::Paused(run) | Self::Over(run, _) => Some(run),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Game {
    pub scene: Scene,
    pub best: Best,
    /// The profile's, or else the warm-up's.
    pub usual_wpm: Option<f32>,
    /// On a screen inside another world there is no launcher to go back to, and no settings to open.
    pub has_window: bool,
    /// Whether something else has paused the game, and so has the keys.
    pub is_covered: bool,
    /// Whether this tick is the first after a stall.
    is_stalled: bool,
    /// How many have come in a row, and the tick of the last.
    stalls: (u8, u64),
}

impl Game {
    pub fn entries(&self) -> Vec<Entry> {
        let start = if self.usual_wpm.is_some() { Entry::Fly } else { Entry::WarmUp };
        let mut entries = match &self.scene {
            Scene::Flying(_) => return Vec::new(),
            Scene::Title => vec![start],
            Scene::Paused(_) => vec![Entry::Resume, Entry::Restart, Entry::Title],
            Scene::Over(run, _) => vec![if run.chase.is_some() { Entry::Again } else { start }, Entry::Title],
        };
        if self.has_window {
            entries.extend([Entry::Settings, Entry::Launcher, Entry::Quit]);
        }
        entries
    }

    pub fn write(&mut self, keystroke: &Keystroke, ctx: &mut Ctx) {
        if let (Scene::Flying(run), Stroke::Char(letter), false) =
            (&mut self.scene, keystroke.stroke, keystroke.is_repeat)
        {
            let cues = run.write(letter, keystroke.sub_tick, &ctx.content::<Tables>().rules);
            // This key was typed at a frozen picture. It counts, but does not show that the player is back.
            if self.is_stalled {
                run.hold();
            }
            ctx.send_all(&cues);
            report::record(run, None, ctx);
            self.land(ctx);
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        self.is_stalled = false;
        if let Scene::Flying(run) = &mut self.scene {
            let cue = run.tick(&ctx.content::<Tables>().rules);
            ctx.send_all(cue.as_slice());
            self.land(ctx);
            self.publish(ctx);
        }
    }

    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        if button.down && !self.is_covered && stock_contracts::menu::CONTROLS.contains(&button.control) {
            self.back(ctx);
        }
    }

    pub fn operate(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if let Some(entry) = self.entries().into_iter().find(|entry| action.clicked(entry.widget().0)) {
            self.choose(entry, ctx);
        } else if action.kind == Action::Back && action.id.starts_with(menu::SCREEN) {
            self.back(ctx);
        }
    }

    /// A run that has the focus is given it again only at the end of a stall.
    pub fn attend(&mut self, focus: &Focus, ctx: &mut Ctx) {
        match &mut self.scene {
            Scene::Flying(run) if focus.focused => {
                let (count, last_tick) = self.stalls;
                let before = if ctx.tick().saturating_sub(last_tick) <= CATCH_UP_TICKS { count } else { 0 };
                self.stalls = (before.saturating_add(1), ctx.tick());
                self.is_stalled = self.stalls.0 < CRAWL_STALLS;
                if self.is_stalled {
                    run.hold();
                } else {
                    run.has_crawled = true;
                }
            }
            _ => self.pause(ctx),
        }
    }

    /// Inside another world, the outer game's menu is the pause menu, so its Resume is enough.
    pub fn cover(&mut self, is_covered: bool, ctx: &mut Ctx) {
        let was_covered = std::mem::replace(&mut self.is_covered, is_covered);
        if is_covered {
            self.pause(ctx);
        } else if was_covered && !self.has_window {
            self.choose(Entry::Resume, ctx);
        }
    }

    fn pause(&mut self, ctx: &mut Ctx) {
        if let Scene::Flying(run) = &mut self.scene {
            run.hold();
            let scene = Scene::Paused(std::mem::take(run));
            self.enter(scene, Cue::Choice, ctx);
        }
    }

    /// The keys of a run that is walked out of still teach the profile.
    pub fn abandon(&mut self, ctx: &mut Ctx) {
        if let Scene::Flying(run) | Scene::Paused(run) = &mut self.scene {
            ctx.send(Abandon(run.line.keys().clone()));
            report::record(run, Some(Status::Abandoned), ctx);
        }
    }

    fn back(&mut self, ctx: &mut Ctx) {
        match self.scene {
            Scene::Flying(_) => self.pause(ctx),
            Scene::Paused(_) => self.choose(Entry::Resume, ctx),
            Scene::Over(..) => self.choose(Entry::Title, ctx),
            Scene::Title => {}
        }
    }

    fn choose(&mut self, entry: Entry, ctx: &mut Ctx) {
        match entry {
            Entry::WarmUp | Entry::Fly | Entry::Again | Entry::Restart => {
                self.abandon(ctx);
                let run = prepare(self.usual_wpm, ctx);
                self.enter(Scene::Flying(run), Cue::Launch, ctx);
            }
            Entry::Resume => {
                if let Scene::Paused(run) = &mut self.scene {
                    let scene = Scene::Flying(std::mem::take(run));
                    self.enter(scene, Cue::Choice, ctx);
                }
            }
            Entry::Title => {
                self.abandon(ctx);
                self.enter(Scene::Title, Cue::Choice, ctx);
            }
            Entry::Settings => ctx.send(OpenMenu::Settings),
            Entry::Launcher => ctx.send(Launch { experience: "launcher".to_owned() }),
            Entry::Quit => ctx.send(Quit),
        }
    }

    /// Ends the run, if it is over.
    fn land(&mut self, ctx: &mut Ctx) {
        let Scene::Flying(run) = &mut self.scene else { return };
        if !run.is_over() {
            return;
        }
        let mut run = std::mem::take(run);
        run.close(&ctx.content::<Tables>().rules);
        let outcome = report::report(&run, &mut self.best, ctx);
        report::record(&mut run, Some(Status::ended(matches!(outcome.answer, Some(Ok(_))))), ctx);
        if run.chase.is_none() {
            self.usual_wpm = Some(run.line.tally().wpm());
        }
        let cue = if run.is_lost() { Cue::Lost } else { Cue::Won };
        self.enter(Scene::Over(run, Box::new(outcome)), cue, ctx);
    }

    fn enter(&mut self, scene: Scene, cue: Cue, ctx: &mut Ctx) {
        self.scene = scene;
        ctx.send(cue);
        ctx.claim_or_release(matches!(self.scene, Scene::Flying(_)).then_some(Typing { at: COMPOSING_AT }));
        self.publish(ctx);
    }

    fn publish(&self, ctx: &mut Ctx) {
        let (Scene::Flying(run) | Scene::Paused(run)) = &self.scene else { return ctx.unset::<Flight>() };
        let (chase, rules) = (run.chase.as_ref(), &ctx.content::<Tables>().rules);
        ctx.set(&Flight {
            sky: chase.map_or(0, |chase| chase.sky_index() as u8 + 1),
            lights: chase.map_or(rules.lights, |chase| chase.lights),
            lead_seconds: chase.map_or(rules.max_lead_seconds, |chase| chase.lead_seconds()),
            focus: run.focus().map(str::to_owned),
            ahead: run.line.ahead().take(COLUMNS as usize).collect(),
        });
    }
}

/// A run at the player's pace, or the warm-up that finds it.
fn prepare(usual_wpm: Option<f32>, ctx: &mut Ctx) -> Run {
    let (rules, lexicon) = (&ctx.content::<Tables>().rules, ctx.get::<Lexicon>().unwrap_or_default());
    let stock = [WordTier::Short, WordTier::Common].into_iter().flat_map(|tier| lexicon.tier(tier));
    let mut words: Vec<_> = stock.map(String::as_str).filter(|word| Line::can_set(word)).collect();
    if words.is_empty() {
        words.extend(rules.spare_words.iter().map(String::as_str));
    }
    let model = ctx.get::<KeyModel>().unwrap_or_default();
    match usual_wpm {
        Some(usual_wpm) => Run::new(usual_wpm, &model, &words, rules, ctx.rng()),
        None => Run::warm_up(&words, rules, ctx.rng()),
    }
}
