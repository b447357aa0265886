//! The actions that a feature offers the player, and their default controls.

use keel_contracts::{content::Layers, did_you_mean, prelude::*, topics::input::Control};
use std::collections::{BTreeMap, BTreeSet};

/// When an action is [triggered](crate::Edge::Triggered).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's text covers its fields")]
pub enum Trigger {
    /// As it goes down.
    #[default]
    Press,
    /// As it comes up, if it was down for less than this.
    Tap { ms: u32 },
    /// Once it has been down for this long.
    Hold { ms: u32 },
    /// As it goes down again, within this long of the press before.
    DoubleTap { ms: u32 },
}

/// Something that the player can do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct InputAction {
    /// Its name among every feature's actions, such as `raid.fire`. Rebindings are kept under it.
    pub id: String,
    /// What players call it.
    pub label: String,
    /// Its controls until the player changes them. Any one of them works it.
    pub bindings: Vec<Control>,
    /// When it is triggered.
    pub trigger: Trigger,
    /// Makes a chord: the id of an action in this context that must be down first. A chord takes the
    /// press from the plain actions on the same control.
    pub with: Option<String>,
    /// How far a stick or trigger moves before it counts, from 0 to 0.9.
    pub dead_zone: f32,
}

impl Default for InputAction {
    fn default() -> Self {
        let (id, label, bindings, trigger, with) = Default::default();
        Self { id, label, bindings, trigger, with, dead_zone: 0.25 }
    }
}

/// Actions that apply together, such as those for flying or for a map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Context {
    /// Its heading on the settings screen.
    pub label: String,
    /// A control goes to the highest active contexts that bind it.
    pub priority: i32,
    /// Whether it applies now. An inactive context can still be rebound.
    pub active: bool,
    /// Whether, while active, it keeps every control from lower contexts.
    pub blocks: bool,
    /// Its actions, in the order that players see them.
    pub actions: Vec<InputAction>,
}

impl Default for Context {
    fn default() -> Self {
        Self { label: String::new(), priority: 0, active: true, blocks: false, actions: Vec::new() }
    }
}

/// A feature's contexts, by id. As [`Content`], it reads and checks the table `controls`.
///
/// An open [`Menu`](crate::Menu) covers every context. No context can take the
/// [menu's own controls](crate::menu::CONTROLS) from it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(claim = "stock.input.contexts", mods = open)]
pub struct Contexts(pub BTreeMap<String, Context>);

impl Contexts {
    /// The most contexts that one feature may claim.
    pub const MAX_CONTEXTS: usize = 16;
    /// The most actions in a context.
    pub const MAX_ACTIONS: usize = 64;
    /// The most controls on an action.
    pub const MAX_BINDINGS: usize = 8;
    /// The most characters in an id or a label.
    pub const MAX_CHARS: usize = 64;
    /// The widest dead zone.
    pub const MAX_DEAD_ZONE: f32 = 0.9;

    /// A copy in which just these contexts are active. Claim it whenever the game changes mode.
    #[must_use]
    pub fn only(&self, active: &[&str]) -> Self {
        let mut copy = self.clone();
        copy.0.iter_mut().for_each(|(id, context)| context.active = active.contains(&id.as_str()));
        copy
    }
}

impl Content for Contexts {
    fn load(loader: &mut Loader) -> Option<Self> {
        let rows = loader.table::<Context>("controls");
        let mut ids = BTreeSet::new();
        for (index, (id, context)) in rows.iter().enumerate() {
            let place = rows.place(id);
            let mut check = Check { loader, place: place.clone() };
            check.count("label", index + 1, Self::MAX_CONTEXTS, "contexts");
            check.count("actions", context.actions.len(), Self::MAX_ACTIONS, "actions");
            check.name("label", &context.label);
            for (index, action) in context.actions.iter().enumerate() {
                check.place = place.field("actions").item(index);
                if !ids.insert(&action.id) {
                    check.reject("id", format!("the action {:?} is written twice", action.id), "rename one");
                }
                check.action(action, context);
            }
        }
        Some(Self(rows.into_map()))
    }
}

/// Reports problems with the fields of what is written at `place`.
struct Check<'a> {
    loader: &'a mut Loader,
    place: Layers,
}

impl Check<'_> {
    fn action(&mut self, action: &InputAction, context: &Context) {
        self.name("id", &action.id);
        self.name("label", &action.label);
        self.count("bindings", action.bindings.len(), Contexts::MAX_BINDINGS, "bindings");
        if !(0.0..=Contexts::MAX_DEAD_ZONE).contains(&action.dead_zone) {
            let help = format!("write a number from 0 to {}", Contexts::MAX_DEAD_ZONE);
            self.reject("dead_zone", format!("a dead zone of {} is out of range", action.dead_zone), help);
        }
        if let Trigger::Tap { ms: 0 } | Trigger::Hold { ms: 0 } | Trigger::DoubleTap { ms: 0 } = action.trigger {
            self.reject("trigger", "a trigger's time cannot be 0".to_owned(), "write a time such as `ms: 250`");
        }
        let plain = || context.actions.iter().filter(|other| other.with.is_none()).map(|other| &other.id);
        if let Some(with) = action.with.as_ref().filter(|with| !plain().any(|id| id == *with)) {
            self.reject("with", format!("this context has no plain action {with:?}"), did_you_mean(with, plain()));
        }
    }

    fn name(&mut self, field: &str, text: &str) {
        if !(1..=Contexts::MAX_CHARS).contains(&text.chars().count()) {
            let help = format!("give it 1 to {} characters", Contexts::MAX_CHARS);
            self.reject(field, format!("`{field}` is missing or too long"), help);
        }
    }

    fn count(&mut self, field: &str, count: usize, most: usize, things: &str) {
        if count > most {
            self.reject(field, format!("there are too many {things}"), format!("keep {most} at most"));
        }
    }

    fn reject(&mut self, field: &str, message: String, help: impl Into<String>) {
        self.loader.reject(self.place.field(field).problem(message).help(help));
    }
}
