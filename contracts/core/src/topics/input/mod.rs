//! What the player does with keyboard, mouse and gamepads.
//!
//! A press that the UI uses (a click on a widget, a key in a text field, an arrow in a menu) is not
//! sent here. Every press that is sent gets its release, even if the window loses focus or the pad
//! is pulled. To hear every press while rebinding, show a [capturing](super::ui::Screen::capture)
//! screen.
//!
//! ```
//! use keel_contracts::topics::input::{Control, Key, PadAxis, PadButton};
//!
//! let thrust: Vec<Control> = ron::from_str("[Key(KeyW), Pad(South), Plus(LeftY)]").unwrap();
//! assert_eq!(thrust, [Control::Key(Key::KeyW), Control::Pad(PadButton::South), Control::Plus(PadAxis::LeftY)]);
//! assert_eq!(thrust.iter().map(|control| control.label()).collect::<Vec<_>>(), ["W", "A", "Left stick ↑"]);
//! ```

mod key;

use crate::Data;
pub use key::Key;
use serde::{Deserialize, Serialize};

/// A mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
pub enum MouseButton {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// A press on the wheel.
    Middle,
    /// The side button that goes back in a browser.
    Back,
    /// The side button that goes forward.
    Forward,
}

impl MouseButton {
    /// Every mouse button.
    pub const ALL: [Self; 5] = [Self::Left, Self::Right, Self::Middle, Self::Back, Self::Forward];
}

/// A gamepad button. The face buttons go by their place, and the triggers are also [axes](PadAxis).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
pub enum PadButton {
    /// A on an Xbox pad, and Cross on a PlayStation one.
    South,
    /// B, or Circle.
    East,
    /// X, or Square.
    West,
    /// Y, or Triangle.
    North,
    /// LB, or L1.
    LeftBumper,
    /// RB, or R1.
    RightBumper,
    /// LT, or L2.
    LeftTrigger,
    /// RT, or R2.
    RightTrigger,
    /// A press on the left stick.
    LeftStick,
    /// A press on the right stick.
    RightStick,
    /// The left of the middle buttons.
    Select,
    /// The right of the middle buttons.
    Start,
    /// The button with the maker's logo.
    Mode,
    /// Up on the cross.
    DPadUp,
    /// Down on the cross.
    DPadDown,
    /// Left on the cross.
    DPadLeft,
    /// Right on the cross.
    DPadRight,
}

impl PadButton {
    /// Every gamepad button.
    pub const ALL: [Self; 17] = [
        Self::South,
        Self::East,
        Self::West,
        Self::North,
        Self::LeftBumper,
        Self::RightBumper,
        Self::LeftTrigger,
        Self::RightTrigger,
        Self::LeftStick,
        Self::RightStick,
        Self::Select,
        Self::Start,
        Self::Mode,
        Self::DPadUp,
        Self::DPadDown,
        Self::DPadLeft,
        Self::DPadRight,
    ];
}

/// A stick's direction, from -1 to 1 with right and up positive, or a trigger, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
pub enum PadAxis {
    /// The left stick, from side to side.
    LeftX,
    /// The left stick, up and down.
    LeftY,
    /// The right stick, from side to side.
    RightX,
    /// The right stick, up and down.
    RightY,
    /// How far the left trigger is pulled.
    LeftTrigger,
    /// How far the right trigger is pulled.
    RightTrigger,
}

/// Anything that can be held down, and so bound to an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Data)]
pub enum Control {
    /// A physical key.
    Key(Key),
    /// A mouse button.
    Mouse(MouseButton),
    /// A gamepad button.
    Pad(PadButton),
    /// A stick pushed more than half way right or up.
    Plus(PadAxis),
    /// A stick pushed more than half way left or down.
    Minus(PadAxis),
}

impl Control {
    /// Whether it is on a gamepad.
    pub fn is_pad(self) -> bool {
        !matches!(self, Self::Key(_) | Self::Mouse(_))
    }

    /// A short name for players, as on a US keyboard and an Xbox pad.
    pub fn label(self) -> String {
        const BUTTONS: [&str; 17] = [
            "A",
            "B",
            "X",
            "Y",
            "LB",
            "RB",
            "LT",
            "RT",
            "L3",
            "R3",
            "Select",
            "Start",
            "Guide",
            "D-pad ↑",
            "D-pad ↓",
            "D-pad ←",
            "D-pad →",
        ];
        const PLUS: [&str; 6] = ["Left stick →", "Left stick ↑", "Right stick →", "Right stick ↑", "LT", "RT"];
        const MINUS: [&str; 6] = ["Left stick ←", "Left stick ↓", "Right stick ←", "Right stick ↓", "LT", "RT"];
        match self {
            Self::Key(key) => key.label(),
            Self::Mouse(button) => format!("Mouse {button:?}"),
            Self::Pad(button) => BUTTONS[button as usize].to_owned(),
            Self::Plus(axis) => PLUS[axis as usize].to_owned(),
            Self::Minus(axis) => MINUS[axis as usize].to_owned(),
        }
    }
}

/// A control went down or came up. Keys do not repeat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.button", mods = listen)]
pub struct Button {
    /// Which one.
    pub control: Control,
    /// Whether it is now down.
    pub down: bool,
    /// Which pad it is on, or 0 for keyboard and mouse.
    pub pad: u8,
    /// When, from 0 at the last tick to 1 at this one.
    pub sub_tick: f32,
}

/// A stick or trigger moved. A stick also presses [`Control::Plus`] and [`Control::Minus`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.axis", mods = listen)]
pub struct Axis {
    /// Which pad, counting from 0.
    pub pad: u8,
    /// Which axis.
    pub axis: PadAxis,
    /// Where it is now.
    pub value: f32,
}

/// Text was typed outside any text field, in the player's own layout. A held key repeats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.text", mods = listen)]
pub struct Typed {
    /// The characters, with no control characters.
    pub text: String,
    /// When, from 0 at the last tick to 1 at this one.
    pub sub_tick: f32,
    /// Whether it comes from a key that is being held, and not from a press.
    pub is_repeat: bool,
}

/// Shown each frame by a view whose game is being typed into. It turns on the player's input method, which many
/// scripts need, and which is otherwise off outside text fields.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(output = "keel.input.text-entry")]
pub struct TextEntry {
    /// Where the input method's own window goes, in pixels from the window's top left corner.
    pub caret: [f32; 2],
}

/// What an input method is putting together during a [`TextEntry`]. It is for showing: the result comes as [`Typed`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.composing", mods = listen)]
pub struct Composing {
    /// All of it so far. It is empty when the composing ends.
    pub text: String,
}

/// The pointer or its wheel moved. It comes at most once a tick, and before each mouse button.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.pointer", mods = listen)]
pub struct Pointer {
    /// Where it is, in pixels from the window's top left corner.
    pub at: [f32; 2],
    /// The window's size in pixels.
    pub window: [f32; 2],
    /// How far the mouse itself moved, in its own counts, with right and down positive. For mouse look,
    /// show a [`Grab`](super::scene::Grab), add this up in ticks, and add [`Frame::pending_look`](super::Frame) in the view.
    pub motion: [f32; 2],
    /// How many notches the wheel turned, with up positive.
    pub wheel: [f32; 2],
}

impl Pointer {
    /// Where it is on a [canvas](super::canvas::Canvas) of this size.
    pub fn on_canvas(&self, size: [f32; 2]) -> [f32; 2] {
        let scale = (self.window[0] / size[0]).min(self.window[1] / size[1]);
        [0, 1].map(|axis| (self.at[axis] - self.window[axis] / 2.0) / scale + size[axis] / 2.0)
    }
}

/// The window gained or lost the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.focus", mods = listen)]
pub struct Focus {
    /// Whether it has it now. A hidden window has not, and `true` comes again after a stall.
    pub focused: bool,
}

/// A gamepad was plugged in or pulled out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.pad", mods = listen)]
pub struct Pad {
    /// Its number: the lowest that was free when it came.
    pub pad: u8,
    /// What it calls itself.
    pub name: String,
    /// Whether it is there now.
    pub plugged: bool,
}

/// What the player's layout prints on a key, where that is not [`Key::label`]. It comes just before
/// each press of such a key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "keel.input.label", mods = listen)]
pub struct KeyLabel {
    /// The key.
    pub key: Key,
    /// Its label, such as `"Z"` for `KeyW` on AZERTY.
    pub label: String,
}
