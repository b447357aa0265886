//! What the player is doing here: browsing a page, typing, or reading a result.

use crate::{
    academy::Keys,
    content::Tables,
    exercise::{ACADEMY_PAGE, Exercise, SCHOOL_PAGE, SPRINT_GAME},
    logbook::{Logbook, ONLY, Options},
    material::Weaknesses,
    report::Report,
    run::Run,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Pause, Tone,
        input::{Button, Control, Key},
        ui::{Action, UiAction},
    },
};
use std::collections::BTreeMap;
use stock_contracts::{CloseMenus, Menu, Playing, RestoreDefaults, menu::DISPLAY_SLOT};
use typing_contracts::{
    clearing,
    history::{ModeRecord, ReadModes},
    hub::{Engaged, FLIGHT_CHECK_PAGE, GoTo, Page, Pages},
    keyboard::{Keystroke, Stroke, Typing},
    keys::KeyModel,
    layout::Layouts,
    lexicon::{OwnTexts, ReadOwnTexts},
    passage::{Pressed, Sprint},
    practice::Practise,
    profile::Profile,
    recording::Status,
    run::Abandon,
};

pub const RESULTS: &str = "training.results";
pub const AGAIN: &str = "training.again";
pub const NEXT: &str = "training.next";
/// On the results, and beside a run, so that there is a way out with no pause menu.
pub const BACK: &str = "training.back";
/// These two are in the pause menu.
pub const RESTART: &str = "training.restart";
pub const LEAVE: &str = "training.leave";
pub const NEXT_GROUP: &str = "training.next-group";
pub const NEXT_LESSON: &str = "training.next-lesson";
pub const LOOK_AGAIN: &str = "training.look-again";
/// Before a file's name, for the slider that picks its passage.
pub const BOOKMARK_PREFIX: &str = "own-passage.";
pub const KEYBOARD_SETTING: &str = "training.settings.keyboard";

/// A timed run sounds each of its last so many seconds.
pub const COUNTDOWN_SECONDS: u32 = 5;
/// An input method composes just under the passage.
const COMPOSING_AT: [f32; 2] = [0.5, 0.53];

/// The text of the run that is under way, for scripts and tools.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "typing.training.underway")]
pub struct Underway {
    pub text: String,
}

/// Something for the view to answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "typing.training.cue")]
pub enum Cue {
    Started,
    Key(Stroke, Pressed),
    Countdown,
    Finished { is_honoured: bool },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Activity {
    #[default]
    Browsing,
    Typing(Box<Run>),
    Reading(Box<Report>),
}

/// The player's files, without their text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    /// Each name, with how many passages it has.
    pub texts: Vec<(String, usize)>,
    pub problems: Vec<String>,
}

impl From<&OwnTexts> for Shelf {
    fn from(own: &OwnTexts) -> Self {
        let texts = own.texts.iter().map(|text| (text.name.clone(), text.passages.len())).collect();
        Self { texts, problems: own.problems.clone() }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Grounds {
    pub activity: Activity,
    /// The card that last had the focus.
    pub focused: Option<Exercise>,
    /// Whether text was typed that nothing turned into a keystroke.
    pub is_unheard: bool,
    /// The rest are copies for the view, of records and of state that is too large to read each frame.
    pub logbook: Logbook,
    pub options: Options,
    pub layouts: Layouts,
    /// What the profile keeps of each node and of each check, by its title.
    pub nodes: BTreeMap<String, ModeRecord>,
    pub checks: BTreeMap<String, ModeRecord>,
    pub known: Keys,
    pub weak: Weaknesses,
    pub shelf: Option<Shelf>,
    pub has_lexicon: bool,
}

pub fn pages() -> Pages {
    let page = |id: &str, title: &str, order| Page { id: id.to_owned(), title: title.to_owned(), order };
    Pages(vec![
        page(FLIGHT_CHECK_PAGE, "Flight Check", 30),
        page(ACADEMY_PAGE, "Academy", 31),
        page(SCHOOL_PAGE, "Flight School", 32),
    ])
}

fn warn(ctx: &mut Ctx, text: String) {
    ctx.send(Toast::new(text).tone(Tone::Warning));
}

fn is_interrupted(ctx: &mut Ctx) -> bool {
    !ctx.claimants::<Menu>().is_empty() || !ctx.claimants::<Pause>().is_empty()
}

impl Grounds {
    pub fn recall(&mut self, ctx: &mut Ctx) {
        self.options = ctx.load(ONLY).ok().flatten().unwrap_or_default();
        match ctx.load(ONLY) {
            Ok(logbook) => self.logbook = logbook.unwrap_or_default(),
            Err(why) => warn(ctx, format!("Your training cannot be shown or added to: {why}.")),
        }
    }

    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        if clearing::obey("Your training", ctx, clearing::erase_all::<Logbook>) {
            (self.logbook, self.focused) = Default::default();
        }
    }

    pub fn learn(&mut self, model: Option<&KeyModel>, ctx: &mut Ctx) {
        let (model, count) = (model.cloned().unwrap_or_default(), ctx.content::<Tables>().rules.weak_spots);
        let keys = model.weak_keys(count).into_iter().map(String::from).collect();
        let pairs = model.weak_pairs(count).into_iter().map(|(first, second)| format!("{first}{second}")).collect();
        (self.weak, self.known) = (Weaknesses { keys, pairs }, model.keys);
    }

    pub fn read_records(&mut self, ctx: &mut Ctx) {
        [self.nodes, self.checks] =
            [SCHOOL_PAGE, SPRINT_GAME].map(|game| ctx.call(ReadModes(game.to_owned())).unwrap_or_default().0);
    }

    /// The pace that a node's stars are judged against.
    pub fn baseline_wpm(&self, title: &str) -> Option<f32> {
        self.nodes.get(title)?.own_pace_wpm
    }

    pub fn passages_in(&self, name: &str) -> usize {
        let mut texts = self.shelf.iter().flat_map(|shelf| &shelf.texts);
        texts.find(|(known, _)| known == name).map_or(0, |(_, passages)| *passages)
    }

    /// The ids of the groups that lack only a clean drill.
    pub fn proven_groups<'a>(&self, tables: &'a Tables) -> Vec<&'a str> {
        let layout = &self.layouts.chosen;
        let open = tables.groups.iter().filter(|(id, _)| !self.logbook.certified.contains(id));
        let proven = open.filter(|(_, group)| tables.rules.academy.is_proven(&group.keys_on(layout), &self.known));
        proven.map(|(id, _)| id.as_str()).collect()
    }

    /// A group to test out of comes before one to learn.
    pub fn next_group(&self, tables: &Tables) -> Option<Exercise> {
        let mut open =
            tables.groups.iter().map(|(id, _)| id.as_str()).filter(|id| !self.logbook.certified.contains(*id));
        self.proven_groups(tables).first().copied().or_else(|| open.next()).map(|id| Exercise::Group(id.to_owned()))
    }

    pub fn next_lesson(&self, tables: &Tables, skill_wpm: Option<f32>) -> Option<Exercise> {
        let lesson = tables.rules.school.recommend(&tables.lessons, &self.logbook.stars, skill_wpm);
        lesson.map(|(id, _)| Exercise::Lesson(id.clone()))
    }

    /// What to go on to after an exercise, unless that is more of the same.
    pub fn after(&self, done: &Exercise, tables: &Tables, skill_wpm: Option<f32>) -> Option<Exercise> {
        let next = match done {
            Exercise::Group(id) => self.next_group(tables).filter(|_| self.logbook.certified.contains(id)),
            Exercise::Lesson(id) => self.next_lesson(tables, skill_wpm).filter(|_| self.logbook.stars_on(id) > 0),
            Exercise::Placement => match tables.lessons.first() {
                Some((_, first)) if tables.rules.school.is_outgrown(first, 0, skill_wpm) => {
                    self.next_lesson(tables, skill_wpm)
                }
                _ => self.next_group(tables),
            },
            Exercise::Sprint(_) | Exercise::WeakKeys | Exercise::Own(_) => None,
            Exercise::Keys(_) | Exercise::Words(_) => None,
        };
        next.filter(|next| next != done)
    }

    pub fn exercise(&self) -> Option<&Exercise> {
        match &self.activity {
            Activity::Browsing => None,
            Activity::Typing(run) => Some(&run.exercise),
            Activity::Reading(report) => Some(&report.run.exercise),
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let tables = ctx.content::<Tables>();
        let mut skill_wpm = || ctx.get::<Profile>().and_then(|profile| profile.skill_wpm);
        let chosen = match (action.id.as_str(), &action.kind) {
            (AGAIN | RESTART, Action::Click) => self.exercise().cloned(),
            (NEXT, Action::Click) => self.exercise().and_then(|done| self.after(done, tables, skill_wpm())),
            (NEXT_GROUP, Action::Click) => self.next_group(tables),
            (NEXT_LESSON, Action::Click) => self.next_lesson(tables, skill_wpm()),
            (id, Action::Click) => Exercise::of_widget(id),
            _ => None,
        };
        if let Some(exercise) = chosen {
            self.start(exercise, ctx);
        }
        match (action.id.as_str(), &action.kind) {
            (BACK | LEAVE, Action::Click) | (RESULTS, Action::Back) => {
                if let Some(exercise) = self.exercise() {
                    ctx.send(GoTo(exercise.page().0.to_owned()));
                }
                self.turn_to(Activity::Browsing, ctx);
            }
            (LOOK_AGAIN, Action::Click) => ctx.send(ReadOwnTexts),
            (KEYBOARD_SETTING, Action::Toggle(is_on)) => {
                self.set_options(Options { shows_keyboard: *is_on }, ctx);
            }
            (id, Action::Slide(passage)) => {
                if let Some(name) = id.strip_prefix(BOOKMARK_PREFIX) {
                    self.bookmark(name, (passage.round() as usize).saturating_sub(1), ctx);
                }
            }
            (id, Action::Focus) => self.focused = Exercise::of_widget(id).or(self.focused.take()),
            _ => {}
        }
        if action.clicked(RESTART) || action.clicked(LEAVE) {
            ctx.send(CloseMenus);
        }
    }

    /// Another page has sent the player here. A run that is under way is left alone.
    pub fn practise(&mut self, wanted: &Practise, ctx: &mut Ctx) {
        let (tables, skill_wpm) = (ctx.content::<Tables>(), ctx.get::<Profile>().and_then(|it| it.skill_wpm));
        let exercise = match wanted {
            _ if matches!(self.activity, Activity::Typing(_)) => None,
            Practise::Placement => Some(Exercise::Placement),
            Practise::Minute => Some(Exercise::Sprint(Sprint::Minute)),
            Practise::Accuracy => self.next_group(tables).or(Some(Exercise::WeakKeys)),
            Practise::Pace => self.next_lesson(tables, skill_wpm),
            Practise::Keys(parts) => Some(Exercise::Keys(parts.clone())),
            Practise::Words(words) => Some(Exercise::Words(words.clone())),
        };
        if let Some(exercise) = exercise {
            self.start(exercise, ctx);
        }
    }

    fn bookmark(&mut self, name: &str, passage: usize, ctx: &mut Ctx) {
        self.logbook.bookmarks.insert(name.to_owned(), passage);
        if let Err(why) = ctx.load::<Logbook>(ONLY).and_then(|_| ctx.save(ONLY, &self.logbook)) {
            warn(ctx, format!("Your place in {name} was not saved: {why}."));
        }
    }

    pub fn restore_options(&mut self, request: &RestoreDefaults, ctx: &mut Ctx) {
        if request.slot == DISPLAY_SLOT {
            self.set_options(Options::default(), ctx);
        }
    }

    fn set_options(&mut self, options: Options, ctx: &mut Ctx) {
        if let Err(why) = ctx.save(ONLY, &options) {
            warn(ctx, format!("This choice was not saved: {why}."));
        }
        self.options = options;
    }

    /// Tab starts over with a new text.
    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        let Activity::Typing(run) = &self.activity else { return };
        if button.down && button.control == Control::Key(Key::Tab) && !is_interrupted(ctx) {
            self.start(run.exercise.clone(), ctx);
        }
    }

    fn start(&mut self, exercise: Exercise, ctx: &mut Ctx) {
        let Some(run) = exercise.prepare(self, ctx) else {
            return warn(ctx, "There is no text for that just now.".to_owned());
        };
        (self.focused, self.is_unheard) = (Some(exercise), false);
        self.turn_to(Activity::Typing(Box::new(run)), ctx);
        ctx.send(Cue::Started);
    }

    /// A run that this cuts short gives the profile its keys, and nothing else.
    pub fn turn_to(&mut self, activity: Activity, ctx: &mut Ctx) {
        if let Activity::Typing(mut run) = std::mem::replace(&mut self.activity, activity)
            && run.has_begun()
        {
            ctx.send(Abandon(run.passage.model().clone()));
            run.record(Some(Status::Abandoned), ctx);
        }
        let run = if let Activity::Typing(run) = &self.activity { Some(run) } else { None };
        ctx.claim_or_release(self.exercise().map(|_| Engaged));
        ctx.set_or_unset(run.map(|run| Underway { text: run.passage.text().iter().collect() }));
        ctx.claim_or_release(run.map(|_| Typing { at: COMPOSING_AT }));
        ctx.claim_or_release(run.map(|_| Playing));
    }

    pub fn write(&mut self, key: &Keystroke, ctx: &mut Ctx) {
        self.is_unheard = false;
        let Activity::Typing(run) = &mut self.activity else { return };
        if !is_interrupted(ctx)
            && let Some(pressed) = run.press(key)
        {
            ctx.send(Cue::Key(key.stroke, pressed));
            run.record(None, ctx);
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let Activity::Typing(run) = &mut self.activity else { return };
        let seconds_left = run.seconds_left();
        run.tick();
        if run.is_over() {
            let Activity::Typing(run) = std::mem::take(&mut self.activity) else { return };
            let report = Report::file(*run, self, ctx);
            ctx.send(Cue::Finished { is_honoured: report.is_honoured() });
            self.turn_to(Activity::Reading(Box::new(report)), ctx);
        } else if run.seconds_left() != seconds_left && run.seconds_left() <= Some(COUNTDOWN_SECONDS) {
            ctx.send(Cue::Countdown);
        }
    }
}
