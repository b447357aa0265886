//! Three letters, typed or dialled.

use keel_contracts::{
    prelude::*,
    topics::input::{Control, Key, PadAxis, PadButton},
};

pub type Letters = [char; 3];

const DIAL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";
const FIRST_REPEAT_TICKS: u32 = 22;
const REPEAT_TICKS: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Spin {
    by: isize,
    ticks_left: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Initials {
    pub letters: Letters,
    /// The letter being chosen. One past the last is the confirmation.
    pub cursor: usize,
    pub is_done: bool,
    spin: Option<Spin>,
    /// A key that has been down since the game keeps typing, so text waits for a fresh press.
    takes_text: bool,
}

impl Initials {
    pub fn new(letters: Letters) -> Self {
        Self { letters, cursor: 0, is_done: false, spin: None, takes_text: false }
    }

    pub fn press(&mut self, control: Control, down: bool) {
        use Control::{Key as K, Minus, Pad, Plus};
        self.takes_text |= down;
        self.spin = None;
        match control {
            _ if !down => {}
            K(Key::ArrowUp) | Pad(PadButton::DPadUp) | Plus(PadAxis::LeftY) => self.dial(1, FIRST_REPEAT_TICKS),
            K(Key::ArrowDown) | Pad(PadButton::DPadDown) | Minus(PadAxis::LeftY) => self.dial(-1, FIRST_REPEAT_TICKS),
            K(Key::ArrowLeft | Key::Backspace) | Pad(PadButton::DPadLeft | PadButton::East) | Minus(PadAxis::LeftX) => {
                self.cursor = self.cursor.saturating_sub(1);
            }
            K(Key::Enter | Key::NumpadEnter) => self.is_done = true,
            Pad(PadButton::South) if self.cursor == self.letters.len() => self.is_done = true,
            K(Key::ArrowRight) | Pad(PadButton::DPadRight | PadButton::South) | Plus(PadAxis::LeftX) => {
                self.cursor = (self.cursor + 1).min(self.letters.len());
            }
            _ => {}
        }
    }

    pub fn write(&mut self, text: &str) {
        let letters = text.chars().flat_map(char::to_uppercase).filter(|it| it.is_alphanumeric() || *it == '-');
        for (slot, letter) in self.letters.iter_mut().skip(self.cursor).zip(letters.filter(|_| self.takes_text)) {
            *slot = letter;
            self.cursor += 1;
        }
    }

    /// Keeps the dial turning while it is held.
    pub fn tick(&mut self) {
        match &mut self.spin {
            &mut Some(Spin { by, ticks_left: 0 }) => self.dial(by, REPEAT_TICKS),
            Some(spin) => spin.ticks_left -= 1,
            None => {}
        }
    }

    fn dial(&mut self, by: isize, ticks_left: u32) {
        if let Some(letter) = self.letters.get_mut(self.cursor) {
            let index = DIAL.iter().position(|known| char::from(*known) == *letter).unwrap_or(0);
            *letter = DIAL[(index as isize + by).rem_euclid(DIAL.len() as isize) as usize].into();
            self.spin = Some(Spin { by, ticks_left });
        }
    }
}
