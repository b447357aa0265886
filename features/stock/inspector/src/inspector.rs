//! What the inspector has open, and what each of its controls asks of the host.

use crate::{
    summons::{Listener, Summons},
    widget,
};
use keel_contracts::{
    prelude::*,
    topics::{
        input::Button,
        inspect::{Command, FeatureReport, Inspection, Watch},
        sound::{self, Sound, Voice, Wave},
        ui::{Action, UiAction},
    },
};
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tab {
    #[default]
    Graph,
    Log,
    State,
    Time,
    Net,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Graph, Self::Log, Self::State, Self::Time, Self::Net];
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Inspector {
    pub open: bool,
    /// The arrows, Enter and the pad work the inspector, and not the game.
    pub has_input: bool,
    pub listener: Listener,
    /// Recorded input lies ahead. The timeline then stays up even when closed, since the game ignores the player.
    pub rewound: bool,
    /// Only the timeline shows, which leaves most of the game in sight.
    pub folded: bool,
    pub docked_left: bool,
    pub tab: Tab,
    pub selected: Option<String>,
    pub filter: String,
    /// The branches of the state that are folded or unfolded against their default.
    pub flipped: BTreeSet<String>,
}

/// In order of name, which holds still as features are switched off and on.
pub fn listed(report: &Inspection) -> Vec<&FeatureReport> {
    let mut features: Vec<_> = report.features.iter().collect();
    features.sort_by_key(|feature| &feature.name);
    features
}

/// It rises as the inspector opens, and falls as it closes.
fn chirp(is_open: bool) -> Sound {
    let (from_hz, to_hz) = if is_open { (520.0, 780.0) } else { (780.0, 520.0) };
    Sound::synth([Voice::new(Wave::Sine, from_hz, 0.09).sweep(to_hz).volume(0.1)]).bus(sound::UI)
}

impl Inspector {
    pub fn is_showing(&self) -> bool {
        self.open || self.rewound
    }

    pub fn shows_pages(&self) -> bool {
        self.open && !self.folded
    }

    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        match self.listener.hear(button) {
            Some(Summons::Show) => self.show_or_hide(),
            Some(Summons::TakeInput) => (self.open, self.has_input) = (true, !self.has_input),
            None => return,
        }
        ctx.send(chirp(self.open));
        self.watch(ctx);
    }

    fn show_or_hide(&mut self) {
        self.open = !self.open;
        self.has_input &= self.open;
    }

    pub fn follow(&mut self, report: Option<&Inspection>, ctx: &mut Ctx) {
        let Some(Inspection { timeline, features, .. }) = report else { return };
        self.rewound = timeline.now < timeline.last;
        self.selected.take_if(|name| !features.iter().any(|feature| feature.name == *name));
        self.watch(ctx);
    }

    pub fn act(&mut self, UiAction { id, kind }: &UiAction, ctx: &mut Ctx) {
        if !self.is_showing() || !id.starts_with(widget::PANEL) {
            return;
        }
        let report = ctx.get::<Inspection>().unwrap_or_default();
        let back = |ticks: u32| Command::Seek(report.timeline.now.saturating_sub(ticks.into()));
        match (id.as_str(), kind) {
            (widget::PAUSE, Action::Click) => ctx.send(Command::Hold),
            (widget::PLAY, Action::Click) => ctx.send(Command::Resume),
            (widget::STEP, Action::Click) => ctx.send(Command::Step),
            (widget::BACK, Action::Click) => ctx.send(back(1)),
            (widget::BACK_SECOND, Action::Click) => ctx.send(back(TICK_HZ)),
            (widget::TIMELINE, Action::Slide(tick)) => ctx.send(Command::Seek(tick.round() as u64)),
            (widget::TAKE_OVER, Action::Click) => {
                self.has_input = false;
                ctx.send_all(&[Command::TakeOver, Command::Resume]);
            }
            (widget::SAVE, Action::Click) => ctx.send(Command::SaveRecording),
            (widget::TOGGLE, Action::Toggle(_)) => {
                self.selected.iter().for_each(|feature| ctx.send(Command::Toggle(feature.clone())))
            }
            (widget::PANEL, Action::Back) => self.has_input = false,
            (widget::CLOSE, Action::Click) => self.show_or_hide(),
            (widget::FOLD, Action::Click) => (self.folded, self.open) = (self.shows_pages(), true),
            (widget::DOCK, Action::Click) => self.docked_left = !self.docked_left,
            (widget::TABS, Action::Select(index)) => self.tab = *Tab::ALL.get(*index as usize).unwrap_or(&self.tab),
            (widget::FILTER, Action::Edit(text)) => self.filter.clone_from(text),
            // The first option is no feature at all.
            (widget::FEATURES, Action::Select(option)) => {
                let index = (*option as usize).checked_sub(1);
                self.selected = index.and_then(|index| Some(listed(&report).get(index)?.name.clone()));
            }
            (_, Action::Click) => self.pick(id),
            _ => {}
        }
        self.watch(ctx);
    }

    /// A second click on a feature or a branch undoes the first.
    fn pick(&mut self, id: &str) {
        if let Some(name) = id.strip_prefix(widget::FEATURE) {
            self.selected = (self.selected.as_deref() != Some(name)).then(|| name.to_owned());
        } else if let Some(path) = id.strip_prefix(widget::BRANCH)
            && !self.flipped.remove(path)
        {
            self.flipped.insert(path.to_owned());
        }
    }

    /// The host measures the game only while this is claimed, and saves a feature only while it is named.
    fn watch(&self, ctx: &mut Ctx) {
        let feature = self.selected.clone().filter(|_| self.shows_pages() && self.tab == Tab::State);
        ctx.claim_or_release(self.is_showing().then(|| Watch { feature, filter: self.filter.clone() }));
    }
}
