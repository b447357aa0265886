//! The presses that call the inspector. They are heard directly, so that they work whatever has become of the game's
//! own input.

use keel_contracts::{
    prelude::*,
    topics::input::{Button, Control, Key, PadButton},
};
use stock_contracts::Device;

/// Opens or closes it, and leaves the keys with the game.
pub const SHOW: Key = Key::F12;
/// Moves the keys to it, or back to the game.
pub const TAKE_KEYS: Key = Key::F10;
/// The same for a pad: the first is held and the second is pressed, which play never comes to by accident.
pub const TAKE_PAD: [PadButton; 2] = [PadButton::Select, PadButton::RightStick];

pub enum Summons {
    Show,
    TakeInput,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Listener {
    /// What the player used last.
    pub device: Device,
    is_chord_begun: bool,
}

impl Listener {
    pub fn hear(&mut self, &Button { control, down, .. }: &Button) -> Option<Summons> {
        self.device = Device::of(control);
        if control == Control::Pad(TAKE_PAD[0]) {
            self.is_chord_begun = down;
        }
        match control {
            _ if !down => None,
            Control::Key(SHOW) => Some(Summons::Show),
            Control::Key(TAKE_KEYS) => Some(Summons::TakeInput),
            Control::Pad(button) if button == TAKE_PAD[1] && self.is_chord_begun => Some(Summons::TakeInput),
            _ => None,
        }
    }
}
