//! The soft sounds of menus.

use keel_contracts::topics::sound::{self, Sound, Voice, Wave};

#[derive(Clone, Copy)]
pub enum Cue {
    Move,
    Adjust,
    Click,
    Back,
}

impl Cue {
    pub fn sound(self) -> Sound {
        let tone = |hz, seconds, volume| Voice::new(Wave::Sine, hz, seconds).volume(volume);
        let voices = match self {
            Self::Move => vec![tone(880.0, 0.05, 0.07), tone(1760.0, 0.025, 0.02)],
            Self::Adjust => vec![tone(1175.0, 0.04, 0.07)],
            Self::Click => vec![tone(659.0, 0.08, 0.12), tone(988.0, 0.14, 0.11).delay(0.045)],
            Self::Back => vec![tone(587.0, 0.08, 0.1), tone(440.0, 0.13, 0.1).delay(0.045)],
        };
        Sound::synth(voices).bus(sound::UI)
    }
}
