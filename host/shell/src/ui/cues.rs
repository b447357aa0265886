//! The soft sounds of menus.

use super::map::Modal;
use keel_contracts::topics::sound::{self, Sound, Voice, Wave};

/// How soon after a press a change of menu is taken to be its answer.
const ANSWER_SECONDS: f64 = 0.2;
const MAX_MENUS: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    Move,
    Adjust,
    Click,
    Open,
    Back,
    /// A character that is typed or erased.
    Type,
    /// A press that can do nothing.
    Refuse,
}

impl Cue {
    pub fn sound(self) -> Sound {
        let tone = |hz, seconds, volume| Voice::new(Wave::Sine, hz, seconds).volume(volume);
        let voices = match self {
            Self::Move => vec![tone(880.0, 0.05, 0.07), tone(1760.0, 0.025, 0.02)],
            Self::Adjust => vec![tone(1175.0, 0.04, 0.07)],
            Self::Click => vec![tone(659.0, 0.08, 0.12), tone(988.0, 0.14, 0.11).delay(0.045)],
            Self::Open => vec![tone(440.0, 0.08, 0.1), tone(587.0, 0.13, 0.1).delay(0.045)],
            Self::Back => vec![tone(587.0, 0.08, 0.1), tone(440.0, 0.13, 0.1).delay(0.045)],
            Self::Type => vec![tone(1480.0, 0.02, 0.05)],
            Self::Refuse => vec![Voice::new(Wave::Triangle, 196.0, 0.09).volume(0.13)],
        };
        Sound::synth(voices).bus(sound::UI)
    }
}

/// Gives a sound to a menu that a press opens or closes by way of the game, as Start does the pause menu.
#[derive(Default)]
pub struct Usher {
    /// When the game last got a press that nothing has answered aloud.
    pub pressed_at_seconds: Option<f64>,
    /// The menus that are open one over another, if they are of the kind that Escape closes.
    menus: Vec<String>,
}

impl Usher {
    /// `sounds` are the game's own in this frame. A game that answers for itself is left to.
    pub fn attend(&mut self, top: Option<&Modal>, sounds: &[Sound], seconds: f64) -> Option<Cue> {
        let is_answered = sounds.iter().any(|sound| sound.bus == sound::UI);
        self.pressed_at_seconds.take_if(|pressed_at| is_answered || seconds - *pressed_at > ANSWER_SECONDS);
        let top = top.filter(|modal| modal.closable).map(|modal| &modal.id);
        if top == self.menus.last() {
            return None;
        }
        let cue = match top.map(|id| (id, self.menus.iter().position(|open| open == id))) {
            Some((id, None)) => {
                self.menus.truncate(MAX_MENUS - 1);
                self.menus.push(id.clone());
                Cue::Open
            }
            back => {
                self.menus.truncate(back.and_then(|(_, place)| place).map_or(0, |place| place + 1));
                Cue::Back
            }
        };
        self.pressed_at_seconds.take().map(|_| cue)
    }
}
