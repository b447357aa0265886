//! The controls in force, for showing on screen and for changing.

use crate::{Trigger, menu};
use keel_contracts::{prelude::*, topics::input::Control};

/// What the player holds in their hands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Device {
    /// Keyboard and mouse.
    #[default]
    Keyboard,
    /// A gamepad.
    Pad,
}

impl Device {
    /// The device that a control is on.
    pub fn of(control: Control) -> Self {
        if control.is_pad() { Self::Pad } else { Self::Keyboard }
    }
}

/// A control, and what to call it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub struct Bound {
    /// The control.
    pub control: Control,
    /// Its name in the player's own layout, as far as that is known.
    pub label: String,
}

/// An action with the player's changes applied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct BoundAction {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub label: String,
    /// When it is triggered.
    pub trigger: Trigger,
    /// The action that it makes a chord with.
    pub with: Option<String>,
    /// Its controls, on every device.
    pub controls: Vec<Bound>,
    /// Whether the player has changed them.
    pub rebound: bool,
}

impl BoundAction {
    /// Its controls on one device.
    pub fn on(&self, device: Device) -> impl Iterator<Item = &Bound> {
        self.controls.iter().filter(move |bound| Device::of(bound.control) == device)
    }
}

/// A claimed context, active or not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct BoundContext {
    /// Its id.
    pub id: String,
    /// What players call it.
    pub label: String,
    /// Whether its feature says that it applies now.
    pub active: bool,
    /// Its actions.
    pub actions: Vec<BoundAction>,
}

/// Every action's controls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "stock.input.bindings", mods = listen)]
pub struct Bindings {
    /// The device that the player used last.
    pub device: Device,
    /// The contexts, by feature name and then by id.
    pub contexts: Vec<BoundContext>,
}

impl Bindings {
    /// One action.
    pub fn action(&self, id: &str) -> Option<&BoundAction> {
        self.contexts.iter().flat_map(|context| &context.actions).find(|action| action.id == id)
    }

    /// What to show for an action: its first control on the device that was used last.
    pub fn label(&self, id: &str) -> Option<&str> {
        self.action(id)?.on(self.device).next().map(|bound| bound.label.as_str())
    }

    /// What to show for opening the pause menu.
    pub fn menu_label(&self) -> String {
        menu::CONTROLS[self.device as usize].label()
    }
}

/// The player changed their controls. It applies at once, and is remembered.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "stock.input.rebind")]
pub enum Rebind {
    /// Replaces all of an action's controls.
    Set {
        /// The action's id.
        action: String,
        /// Its new controls, on every device.
        controls: Vec<Control>,
    },
    /// Gives every claimed action its default controls again.
    ResetAll,
}
