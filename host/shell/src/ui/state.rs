//! What the UI remembers between frames, and what it has to tell the game.

use super::{
    cues::Cue,
    flinch::Flinch,
    keyboard::Keyboard,
    map::{Map, Role, Target},
};
use crate::Secrets;
use egui::Pos2;
use keel_contracts::topics::ui::{Action, Entry, PrivateEdit, UiAction};
use std::collections::BTreeMap;

/// How far from a scroll's edge the focus is kept, in points.
const REVEAL_MARGIN: f32 = 56.0;
/// How far a notch of the wheel scrolls.
pub const SCROLL_LINE: f32 = 56.0;

pub enum Report {
    Action(UiAction),
    Private(PrivateEdit),
}

#[derive(Clone, Copy, Default)]
pub struct Scrolled {
    pub offset: f32,
    /// Where the offset is gliding to.
    pub goal: f32,
}

/// What the left mouse button went down on.
pub struct Grip {
    pub id: String,
    pub from: Pos2,
    /// On a scroll's bar: the offset that the scroll had.
    pub bar_offset: Option<f32>,
}

/// What is being dragged, by the mouse or by the focus.
pub struct Carried {
    pub id: String,
    pub kind: String,
}

/// A change that a widget shows until its feature has answered.
pub struct Asked {
    change: Action,
    /// Whether a tick has heard it, so that the next screens hold the answer.
    pub heard: bool,
}

#[derive(Default)]
pub struct State {
    pub focus: Option<String>,
    /// In points.
    pub pointer: Option<Pos2>,
    /// Whether the pointer moved more lately than the focus did.
    pub pointing: bool,
    /// How long the pointer or the focus has been still.
    pub rest_seconds: f32,
    pub grip: Option<Grip>,
    pub carried: Option<Carried>,
    /// The id of what the game was last told is carried.
    pub told_carried: Option<String>,
    pub scrolls: BTreeMap<String, Scrolled>,
    pub asked: BTreeMap<String, Asked>,
    /// What each secret field on screen holds.
    pub secret_texts: BTreeMap<String, String>,
    pub secrets: Secrets,
    /// The field that egui's one text editor is set up for.
    pub edited: Option<String>,
    pub keyboard: Option<Keyboard>,
    pub reports: Vec<Report>,
    pub cues: Vec<Cue>,
    pub flinch: Option<Flinch>,
    /// Whether the pad has asked for the clipboard's text.
    pub wants_paste: bool,
}

impl State {
    pub fn is_focused(&self, id: &str) -> bool {
        self.focus.as_deref() == Some(id)
    }

    pub fn tell(&mut self, id: &str, kind: Action) {
        self.reports.push(Report::Action(UiAction { id: id.to_owned(), kind }));
    }

    /// Tells a node that it has been picked up or let go of, so that its feature can show where it may land.
    pub fn tell_of_carrying(&mut self) {
        let carried = self.carried.as_ref().map(|carried| carried.id.clone());
        let told = std::mem::replace(&mut self.told_carried, carried.clone());
        if told != carried {
            told.inspect(|id| self.tell(id, Action::Toggle(false)));
            if let Some(id) = carried {
                self.tell(&id, Action::Toggle(true));
                self.cues.push(Cue::Open);
            }
        }
    }

    fn show(&mut self, id: &str, change: Action) {
        self.asked.insert(id.to_owned(), Asked { change, heard: false });
    }

    fn shown(&self, id: &str) -> Option<&Action> {
        self.asked.get(id).map(|asked| &asked.change)
    }

    /// Asks for a new value, and shows it at once.
    pub fn ask(&mut self, id: &str, change: Action, cue: impl Into<Option<Cue>>) {
        self.show(id, change.clone());
        self.tell(id, change);
        self.cues.extend(cue.into());
    }

    pub fn edit(&mut self, id: &str, entry: Entry, text: String) {
        // The pad's keyboard sounds its own keys.
        self.cues.extend(self.keyboard.is_none().then_some(Cue::Type));
        if entry != Entry::Secret {
            self.show(id, Action::Edit(text.clone()));
        }
        match entry {
            Entry::Open => self.tell(id, Action::Edit(text)),
            Entry::Private => self.reports.push(Report::Private(PrivateEdit { id: id.to_owned(), text })),
            Entry::Secret => {
                self.tell(id, Action::Secret(self.secrets.keep(id, &text)));
                self.secret_texts.insert(id.to_owned(), text);
            }
        }
    }

    pub fn is_on(&self, id: &str, given: bool) -> bool {
        if let Some(Action::Toggle(on)) = self.shown(id) { *on } else { given }
    }

    pub fn selected(&self, id: &str, given: u32) -> u32 {
        if let Some(Action::Select(index)) = self.shown(id) { *index } else { given }
    }

    pub fn value(&self, id: &str, given: f32) -> f32 {
        if let Some(Action::Slide(value)) = self.shown(id) { *value } else { given }
    }

    pub fn text(&self, id: &str, entry: Entry, given: &str) -> String {
        match (entry, self.shown(id)) {
            (Entry::Secret, _) => self.secret_texts.get(id).cloned().unwrap_or_default(),
            (_, Some(Action::Edit(text))) => text.clone(),
            _ => given.to_owned(),
        }
    }

    /// Moves the focus, and says whether it was elsewhere.
    pub fn focus_on(&mut self, target: &Target) -> bool {
        let moved = !self.is_focused(&target.id);
        if moved {
            (self.focus, self.rest_seconds) = (Some(target.id.clone()), 0.0);
            self.tell(&target.id, Action::Focus);
        }
        moved
    }

    /// Does what a click or Enter does.
    pub fn activate(&mut self, target: &Target) {
        let id = &target.id;
        match target.role {
            Role::Button => {
                self.tell(id, Action::Click);
                self.cues.push(Cue::Click);
            }
            Role::Field(_) | Role::Slider { is_picture: true, .. } => {
                self.tell(id, Action::Submit);
                self.cues.push(Cue::Click);
            }
            Role::Toggle(on) | Role::Tree(on) => self.ask(id, Action::Toggle(!self.is_on(id, on)), Cue::Click),
            Role::Choice { .. } | Role::Tabs { .. } => _ = self.cycle(target, 1),
            _ => self.cues.push(Cue::Refuse),
        }
    }

    /// Steps a choice or tabs round by one, and says whether the target is such a thing.
    pub fn cycle(&mut self, target: &Target, by: i32) -> bool {
        let (count, selected) = match &target.role {
            Role::Choice { count, selected, .. } => (*count, *selected),
            Role::Tabs { tabs, selected } => (tabs.len() as u32, *selected),
            _ => return false,
        };
        if count > 1 {
            let next = (self.selected(&target.id, selected) as i32 + by).rem_euclid(count as i32);
            self.ask(&target.id, Action::Select(next as u32), Cue::Adjust);
        } else {
            self.cues.push(Cue::Refuse);
        }
        true
    }

    /// Scrolls by `points`, and says how far it could.
    pub fn scroll(&mut self, scroll: &Target, points: f32) -> f32 {
        let Role::Scroll { overflow, .. } = scroll.role else { return 0.0 };
        let scrolled = self.scrolls.entry(scroll.id.clone()).or_default();
        let from = scrolled.goal;
        scrolled.goal = (from + points).clamp(0.0, overflow);
        scrolled.goal - from
    }

    /// Scrolls as the player asked, and says whether it could. It ticks once a line, however finely a touchpad turns.
    pub fn scroll_aloud(&mut self, scroll: &Target, points: f32) -> bool {
        let moved = self.scroll(scroll, points);
        let line = |offset: f32| (offset / SCROLL_LINE).floor();
        let goal = self.scrolls.get(&scroll.id).map_or(0.0, |scrolled| scrolled.goal);
        if moved != 0.0 && (moved != points || line(goal) != line(goal - moved)) {
            self.cues.push(Cue::Move);
        }
        moved != 0.0
    }

    /// Scrolls a target into sight.
    pub fn reveal(&mut self, map: &Map, target: &Target) {
        let mut rect = target.rect;
        for scroll in map.scrolls_around(target) {
            let scrolled = self.scrolls.get(&scroll.id).copied().unwrap_or_default();
            let margin = REVEAL_MARGIN.min((scroll.rect.height() - rect.height()) / 2.0).max(0.0);
            let (top, bottom) =
                (rect.top() + scrolled.offset - scrolled.goal, rect.bottom() + scrolled.offset - scrolled.goal);
            let needed = (bottom + margin - scroll.rect.bottom()).max(0.0).min(top - margin - scroll.rect.top());
            rect = rect.translate(egui::vec2(0.0, top - rect.top() - self.scroll(scroll, needed)));
        }
    }

    /// Drops what is carried on a target, if that takes it, or else lets go of it.
    pub fn drop_on(&mut self, target: Option<&Target>) {
        if let Some(Carried { id, .. }) =
            self.carried.take_if(|carried| target.is_some_and(|target| carried.fits(target)))
            && let Some(target) = target
        {
            self.tell(&target.id, Action::Drop(id));
            self.cues.push(Cue::Click);
        } else {
            self.cues.push(Cue::Refuse);
        }
        self.carried = None;
    }
}

impl Carried {
    pub fn of(target: &Target) -> Option<Self> {
        target.drags.clone().map(|kind| Self { id: target.id.clone(), kind })
    }

    pub fn fits(&self, target: &Target) -> bool {
        target.is_control() && target.accepts.as_ref() == Some(&self.kind) && target.id != self.id
    }
}
