//! The rules of changing a control: slots, clashes and swaps.

use crate::widget;
use keel_contracts::{
    prelude::*,
    topics::input::{Control, Key, PadButton},
};
use std::mem::discriminant;
use stock_contracts::{Bindings, Bound, BoundAction, Device, Rebind};

/// How many controls the screen shows for an action on each device.
pub const SLOTS: usize = 2;

/// What empties a slot in place of filling it, on each [`Device`].
pub const CLEARS: [Control; 2] = [Control::Key(Key::Delete), Control::Pad(PadButton::Select)];

/// One cell of the controls table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub action: String,
    pub device: Device,
    pub index: usize,
}

impl Slot {
    /// An action's row of cells.
    pub fn row(action: &str) -> impl Iterator<Item = Self> {
        let cells = move |device| (0..SLOTS).map(move |index| Self { action: action.to_owned(), device, index });
        [Device::Keyboard, Device::Pad].into_iter().flat_map(cells)
    }

    /// As in `settings.bind.raid.fire.key1`.
    pub fn id(&self) -> String {
        format!("{}{}.{}{}", widget::BIND, self.action, ["key", "pad"][self.device as usize], self.index + 1)
    }

    pub fn with_id(id: &str) -> Option<Self> {
        let (action, _) = id.strip_prefix(widget::BIND)?.rsplit_once('.')?;
        Self::row(action).find(|slot| slot.id() == id)
    }

    pub fn bound<'a>(&self, bindings: &'a Bindings) -> Option<&'a Bound> {
        bindings.action(&self.action)?.on(self.device).nth(self.index)
    }

    /// Puts `control` here, or empties the slot. If the action has it in another slot, the two trade places.
    pub fn assign(&self, bindings: &Bindings, control: Option<Control>) -> Option<Rebind> {
        let old = self.bound(bindings).map(|bound| bound.control);
        Some(exchange(bindings.action(&self.action)?, old, control))
    }

    /// Like [`assign`](Self::assign), and each rival gets what this slot held instead of `control`.
    pub fn take(&self, bindings: &Bindings, control: Control) -> Vec<Rebind> {
        let old = self.bound(bindings).map(|bound| bound.control).filter(|old| !same(*old, control));
        let rivals = rivals(bindings, &self.action, control).into_iter();
        rivals.map(|rival| exchange(rival, Some(control), old)).chain(self.assign(bindings, Some(control))).collect()
    }
}

fn exchange(action: &BoundAction, old: Option<Control>, new: Option<Control>) -> Rebind {
    let is = |control, other: Option<Control>| other.is_some_and(|other| same(control, other));
    let exchanged = action.controls.iter().filter_map(|bound| match bound.control {
        control if is(control, old) => new,
        control if is(control, new) => old,
        control => Some(control),
    });
    Rebind::Set { action: action.id.clone(), controls: exchanged.chain(new.filter(|_| old.is_none())).collect() }
}

/// A pad's trigger is both a button and an axis, under one name.
fn same(a: Control, b: Control) -> bool {
    a == b || a.is_pad() && b.is_pad() && a.label() == b.label()
}

/// The other actions that `control` would work at the same moment as the action `id`.
///
/// A tap and a hold may share a control, and so may contexts that are not both active.
pub fn rivals<'a>(bindings: &'a Bindings, id: &str, control: Control) -> Vec<&'a BoundAction> {
    let mut contexts = bindings.contexts.iter();
    let home = contexts.find_map(|context| Some((context, context.actions.iter().find(|action| action.id == id)?)));
    let Some((home, action)) = home else { return Vec::new() };
    let beside = bindings.contexts.iter().filter(|other| std::ptr::eq(*other, home) || other.active && home.active);
    let clashes = |other: &&BoundAction| {
        other.id != id
            && other.with == action.with
            && discriminant(&other.trigger) == discriminant(&action.trigger)
            && other.controls.iter().any(|bound| same(bound.control, control))
    };
    beside.flat_map(|context| &context.actions).filter(clashes).collect()
}
