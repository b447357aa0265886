//! Menus and HUDs. A view shows its screens anew each frame, and hears [`UiAction`]s.
//!
//! The feature holds every value: a widget shows what it is given, and asks for a change with an
//! action. Lengths are in points, and the window is 720 points high at a UI scale of 1.
//!
//! ```
//! use keel_contracts::topics::ui::{Action, Node, Screen, UiAction};
//!
//! let mut volume = 0.8;
//! let screen = Screen::new("pause", Node::panel([
//!     Node::label("Paused").style("title"),
//!     Node::slider("pause.volume", "Volume", volume, 0.0..=1.0).step(0.05),
//!     Node::button("pause.resume", "Resume").style("primary").autofocus(),
//!     Node::slot("pause.extras"),
//! ]).width(420.0)).modal().closable();
//! assert!(screen.root.find("pause.resume").is_some());
//! // In a view: stage.show(screen);
//!
//! let heard = UiAction { id: "pause.volume".into(), kind: Action::Slide(0.5) };
//! if let ("pause.volume", Action::Slide(value)) = (heard.id.as_str(), &heard.kind) {
//!     volume = *value;
//! }
//! assert_eq!(volume, 0.5);
//! ```

mod node;
mod theme;
mod widget;

pub use super::canvas::{Align, Color, Font};
use crate::Data;
pub use node::{Node, Size};
use serde::{Deserialize, Serialize};
pub use theme::{TextStyle, Theme};
pub use widget::{Entry, Series, Widget};

/// Where a screen sits in the window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
#[allow(missing_docs, reason = "each name says it all")]
pub enum Anchor {
    TopLeft,
    Top,
    TopRight,
    Left,
    #[default]
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

/// A tree of widgets. Screens are stacked by layer, then by feature name, then as they were shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.ui.screen", mods = open)]
pub struct Screen {
    /// Its name, which [`Action::Back`] carries.
    pub id: String,
    /// Higher layers cover lower ones.
    pub layer: i32,
    /// Where it sits.
    pub anchor: Anchor,
    /// The least room between it and the window's edges.
    pub margin: f32,
    /// Whether it blocks the screens under it, and takes the arrows, Enter and the pad. A screen that
    /// is not modal answers only the mouse.
    pub modal: bool,
    /// Whether it dims all that is under it.
    pub backdrop: bool,
    /// Whether, when it is the top modal screen, Escape and the pad's East send [`Action::Back`]
    /// instead of reaching the game.
    pub closable: bool,
    /// Whether the UI stands aside, so that every press reaches the features.
    pub capture: bool,
    /// What it holds.
    pub root: Node,
}

impl Screen {
    /// A screen in the middle of the window, on layer 0, that takes no keys.
    pub fn new(id: impl Into<String>, root: Node) -> Self {
        let (modal, backdrop, closable, capture) = Default::default();
        Self { id: id.into(), layer: 0, anchor: Anchor::Center, margin: 24.0, modal, backdrop, closable, capture, root }
    }

    /// On another layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// At an edge or a corner.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// With another margin.
    #[must_use]
    pub fn margin(self, margin: f32) -> Self {
        Self { margin, ..self }
    }

    /// As a menu that takes the keyboard and the pad.
    #[must_use]
    pub fn modal(self) -> Self {
        Self { modal: true, ..self }
    }

    /// Dimming what is under it.
    #[must_use]
    pub fn backdrop(self) -> Self {
        Self { backdrop: true, ..self }
    }

    /// Sending [`Action::Back`] on Escape and East.
    #[must_use]
    pub fn closable(self) -> Self {
        Self { closable: true, ..self }
    }

    /// Letting every press through while `capture` is true, as when rebinding.
    #[must_use]
    pub fn capture(self, capture: bool) -> Self {
        Self { capture, ..self }
    }
}

/// Puts a node in another feature's [slot](Node::slot), for one frame.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.ui.fill", mods = open)]
pub struct Fill {
    /// The slot's name.
    pub slot: String,
    /// A slot's nodes go by this, then by feature name, then as they were shown.
    pub order: i32,
    /// What goes there.
    pub node: Node,
}

impl Fill {
    /// A node for a slot, at order 0.
    pub fn new(slot: impl Into<String>, node: Node) -> Self {
        Self { slot: slot.into(), order: 0, node }
    }

    /// Earlier or later in the slot.
    #[must_use]
    pub fn order(self, order: i32) -> Self {
        Self { order, ..self }
    }
}

/// Stands for the text of a secret field, which only a host port can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Data)]
pub struct SecretHandle(pub u64);

/// What the player did to a widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Action {
    /// Pressed a button.
    Click,
    /// Pressed a button with the right mouse button.
    AltClick,
    /// Asked for a toggle to be on or off, or for a tree to be open or shut.
    Toggle(bool),
    /// Picked a choice's option or a tab, counting from 0.
    Select(u32),
    /// Moved a slider to this value.
    Slide(f32),
    /// Changed a text field to this.
    Edit(String),
    /// Changed a secret field. An empty one has no handle.
    Secret(Option<SecretHandle>),
    /// Pressed Enter in a text field, or on a slider that holds a picture.
    Submit,
    /// Dropped the node with this id here.
    Drop(String),
    /// Moved the focus here.
    Focus,
    /// Asked to leave a [closable](Screen::closable) screen, whose id this carries.
    Back,
}

/// The player used a widget.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.ui.action", mods = listen)]
pub struct UiAction {
    /// The widget's id.
    pub id: String,
    /// What they did.
    pub kind: Action,
}

impl UiAction {
    /// Whether this is a click on the widget `id`.
    pub fn clicked(&self, id: &str) -> bool {
        self.kind == Action::Click && self.id == id
    }
}

/// The player changed a [private](Node::private) field. It comes instead of [`Action::Edit`], on a
/// topic of its own, so that a recording can leave it out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.ui.private", private)]
pub struct PrivateEdit {
    /// The field's id.
    pub id: String,
    /// All that it now holds.
    pub text: String,
}
