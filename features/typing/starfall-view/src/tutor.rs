//! First-use lessons: when each is due, and the way through its steps and its practice.

use crate::{
    content::{
        Presentation,
        lessons::{Lesson, When},
    },
    preferences::{Preferences, Switch},
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use starfall_contracts::{
    field::{Beat, Command, Field, Happening, Mode, Scene},
    gear::Loadout,
};
use stock_contracts::CloseMenus;

pub const SCREEN: &str = "starfall.lesson";
pub const NEXT: &str = "starfall.lesson.next";
pub const BACK: &str = "starfall.lesson.back";
pub const TRY: &str = "starfall.lesson.try";
pub const SHOW: &str = "starfall.lesson.show";
pub const SKIP: &str = "starfall.lesson.skip";
/// The last card's buttons have ids of their own, so that the focus does not return to the one that was pressed before.
pub const TRY_AGAIN: &str = "starfall.lesson.try-again";
pub const SHOW_AGAIN: &str = "starfall.lesson.show-again";
pub const CLOSE: &str = "starfall.lesson.close";
/// These two are over a demonstration. The first stops it, and starts it again.
pub const FREEZE: &str = "starfall.lesson.freeze";
pub const REPLAY: &str = "starfall.lesson.replay";
/// The list of lessons that a run can bring up, and the buttons that open and close it.
pub const INDEX: &str = "starfall.lessons";
pub const OPEN_INDEX: &str = "starfall.lessons.open";
pub const CLOSE_INDEX: &str = "starfall.lessons.close";

/// What an experience may say under `"starfall-view"`.
#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// Without them, nothing interrupts a scripted run.
    lessons: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { lessons: true }
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// The player is reading this step.
    Step(usize),
    Trying,
    Watching,
    /// The player has stopped the demonstration.
    Frozen,
    Done,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tutor {
    /// The lesson that is open, by its id.
    class: Option<(String, Part)>,
    /// Those that wait for a quiet moment.
    due: Vec<String>,
    #[serde(default)]
    pub is_index_open: bool,
}

/// The lessons that the player may look up, in order. A power-up is not explained until it has been found.
pub fn known<'a>(content: &'a Presentation, preferences: &Preferences) -> Vec<(&'a String, &'a Lesson)> {
    let is_known = |(id, lesson): &(&String, &Lesson)| {
        !matches!(lesson.when, When::Collected(_)) || preferences.offered.contains(*id)
    };
    let mut lessons: Vec<_> = content.lessons.iter().filter(is_known).collect();
    lessons.sort_by_key(|(_, lesson)| lesson.order);
    lessons
}

impl Tutor {
    pub fn class<'a>(&self, content: &'a Presentation) -> Option<(&'a Lesson, Part)> {
        self.class.as_ref().and_then(|(id, part)| Some((content.lessons.get(id)?, *part)))
    }

    /// Whether the field must stand still for a card.
    pub fn is_talking(&self, content: &Presentation) -> bool {
        self.is_index_open || matches!(self.class(content), Some((_, Part::Step(_) | Part::Frozen | Part::Done)))
    }

    pub fn open(&mut self, id: &str, ctx: &mut Ctx) {
        let Some(lesson) = ctx.content::<Presentation>().lessons.get(id) else { return };
        (self.class, self.is_index_open) = (Some((id.to_owned(), Part::Step(0))), false);
        if let Some(scene) = lesson.scene {
            ctx.send(Command::Rehearse(scene));
        }
    }

    /// Opens the lesson that has this practice.
    pub fn revisit(&mut self, scene: Scene, ctx: &mut Ctx) {
        let mut lessons = ctx.content::<Presentation>().lessons.iter();
        if let Some((id, _)) = lessons.find(|(_, lesson)| lesson.scene == Some(scene)) {
            self.open(id, ctx);
        }
    }

    /// Forgets the lesson, as when its run has gone.
    pub fn dismiss(&mut self) {
        *self = Self::default();
    }

    pub fn follow(&mut self, happening: &Happening, loadout: &Loadout, preferences: &mut Preferences, ctx: &mut Ctx) {
        let moment = match happening {
            Happening::Began | Happening::WaveBegan(_) => When::FirstFlight,
            Happening::WaveCleared(_) => When::WaveCleared,
            Happening::HullLow { .. } => When::HullLow,
            Happening::Collected(power) => When::Collected(*power),
            Happening::Ended(_) => {
                if let Some((_, part @ (Part::Trying | Part::Watching))) = &mut self.class {
                    *part = Part::Done;
                }
                return;
            }
            _ => return,
        };
        let Some(field) = ctx.get::<Field>() else { return };
        match field.mode {
            Mode::Solo => self.note(moment, loadout, preferences, ctx),
            Mode::Race { .. } => return self.dismiss(),
            Mode::Rehearsal(_) => return,
        }
        let is_quiet = field.boss.is_none() && field.passage.is_none() && !matches!(field.beat, Beat::Over { .. });
        if is_quiet && self.class.is_none() && !self.due.is_empty() {
            let id = self.due.remove(0);
            if preferences.is_on(Switch::Lessons) && ctx.settings::<Settings>().lessons {
                self.open(&id, ctx);
            }
            preferences.offered.insert(id);
            preferences.save(ctx);
        }
    }

    /// Queues what this moment and the gear call for, ahead of what has waited.
    fn note(&mut self, moment: When, loadout: &Loadout, preferences: &Preferences, ctx: &mut Ctx) {
        let is_due = |when: When| when == moment || moment == When::FirstFlight && when.is_fitted(loadout);
        let lessons = ctx.content::<Presentation>().lessons.iter();
        let mut new: Vec<_> =
            lessons.filter(|(id, lesson)| is_due(lesson.when) && !preferences.offered.contains(*id)).collect();
        new.sort_by_key(|(_, lesson)| lesson.order);
        self.due.retain(|id| new.iter().all(|(other, _)| *other != id));
        self.due.splice(..0, new.into_iter().map(|(id, _)| id.clone()));
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (OPEN_INDEX, Action::Click) => {
                self.is_index_open = true;
                ctx.send(CloseMenus);
            }
            (CLOSE_INDEX, Action::Click) | (INDEX, Action::Back) => self.is_index_open = false,
            _ => {}
        }
        let Some((lesson, part)) = self.class(ctx.content()) else { return };
        let (next, command) = match (action.id.as_str(), &action.kind, part) {
            (NEXT, Action::Click, Part::Step(step)) => (Some(Part::Step((step + 1).min(lesson.steps.len() - 1))), None),
            (BACK, Action::Click, Part::Step(step)) => (Some(Part::Step(step.saturating_sub(1))), None),
            (TRY | TRY_AGAIN, Action::Click, _) => (Some(Part::Trying), lesson.scene.map(Command::Rehearse)),
            (FREEZE, Action::Click, Part::Watching) => (Some(Part::Frozen), None),
            (FREEZE, Action::Click, Part::Frozen) => (Some(Part::Watching), None),
            (SHOW | SHOW_AGAIN | REPLAY, Action::Click, _) => (Some(Part::Watching), Some(Command::Demonstrate)),
            (CLOSE | SKIP, Action::Click, _) | (SCREEN, Action::Back, _) => {
                (None, lesson.scene.map(|_| Command::EndRehearsal))
            }
            _ => return,
        };
        self.class = self.class.take().zip(next).map(|((id, _), part)| (id, part));
        if let Some(command) = command {
            ctx.send(command);
        }
    }
}
