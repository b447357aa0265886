//! Sounds and music, synthesized from recipes or read from files.
//!
//! ```
//! use keel_contracts::topics::sound::{Music, Sound, Voice, Wave};
//!
//! let zap = Sound::synth([Voice::new(Wave::Saw, 1400.0, 0.15).sweep(200.0)]);
//! assert_eq!(ron::from_str("(voices: [(wave: Saw, hz: 1400, to_hz: Some(200), seconds: 0.15)])"), Ok(zap.clone()));
//! let engine = Sound::synth([Voice::new(Wave::Noise, 900.0, 1.0)]).volume(0.4).held("engine");
//! let music: Music = ron::from_str(r#"(bpm: 120, tracks: [(patterns: ["A2 - . A2", "C3+E3 . G2 ."])])"#).unwrap();
//! assert_eq!(music.tracks[0].notes().unwrap().0.len(), 5);
//! // In a view: stage.show(zap.pan(-0.5)) once; stage.show(engine) and stage.show(music) each frame.
//! ```

use crate::{
    Data,
    content::{Layers, Loader},
};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// The bus that all the others go through.
pub const MASTER: &str = "master";
/// The bus for a game's sounds, and the default.
pub const EFFECTS: &str = "effects";
/// The bus for [`Music`].
pub const MUSIC: &str = "music";
/// The bus for the sounds of menus.
pub const UI: &str = "ui";

/// The shape of a voice's wave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub enum Wave {
    /// Pure.
    #[default]
    Sine,
    /// Soft.
    Triangle,
    /// Hollow.
    Square,
    /// Nasal: high for this share of each cycle.
    Pulse(f32),
    /// Bright.
    Saw,
    /// A new random level `hz` times a second: a rumble when low, a hiss when high.
    Noise,
}

/// Which frequencies a filter lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Data)]
pub enum Pass {
    /// Those below the cutoff.
    #[default]
    Low,
    /// Those above it.
    High,
    /// Those near it.
    Band,
}

/// A resonant filter.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Filter {
    /// What it lets through.
    pub pass: Pass,
    /// Its cutoff at the start.
    pub hz: f32,
    /// Its cutoff at the end, if that differs.
    pub to_hz: Option<f32>,
    /// How much it rings, from 0 to 1.
    pub resonance: f32,
}

impl Default for Filter {
    fn default() -> Self {
        Self { pass: Pass::Low, hz: 2000.0, to_hz: None, resonance: 0.0 }
    }
}

/// One layer of a synthesized sound. It rises, holds, and then dies away over the rest of its length.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Voice {
    /// Its wave.
    pub wave: Wave,
    /// Its frequency at the start.
    pub hz: f32,
    /// Its frequency at the end, if that differs.
    pub to_hz: Option<f32>,
    /// Its whole length.
    pub seconds: f32,
    /// How long after the sound's start it comes in.
    pub delay_seconds: f32,
    /// How long it takes to rise.
    pub attack_seconds: f32,
    /// How long it stays at its peak.
    pub hold_seconds: f32,
    /// Its peak, from 0 to 1.
    pub volume: f32,
    /// How fast its pitch wavers.
    pub vibrato_hz: f32,
    /// How far its pitch wavers.
    pub vibrato_semitones: f32,
    /// What it passes through.
    pub filter: Option<Filter>,
}

impl Default for Voice {
    fn default() -> Self {
        Self {
            wave: Wave::Sine,
            hz: 440.0,
            to_hz: None,
            seconds: 0.2,
            delay_seconds: 0.0,
            attack_seconds: 0.004,
            hold_seconds: 0.0,
            volume: 0.5,
            vibrato_hz: 0.0,
            vibrato_semitones: 0.0,
            filter: None,
        }
    }
}

impl Voice {
    /// A plucked tone.
    pub fn new(wave: Wave, hz: f32, seconds: f32) -> Self {
        Self { wave, hz, seconds, ..Self::default() }
    }

    /// Gliding to another frequency.
    #[must_use]
    pub fn sweep(self, to_hz: f32) -> Self {
        Self { to_hz: Some(to_hz), ..self }
    }

    /// Coming in late.
    #[must_use]
    pub fn delay(self, delay_seconds: f32) -> Self {
        Self { delay_seconds, ..self }
    }

    /// Rising and holding for these times.
    #[must_use]
    pub fn envelope(self, attack_seconds: f32, hold_seconds: f32) -> Self {
        Self { attack_seconds, hold_seconds, ..self }
    }

    /// At another peak.
    #[must_use]
    pub fn volume(self, volume: f32) -> Self {
        Self { volume, ..self }
    }

    /// Through a filter whose cutoff glides from `hz` to `to_hz`.
    #[must_use]
    pub fn filter(self, pass: Pass, hz: f32, to_hz: f32) -> Self {
        Self { filter: Some(Filter { pass, hz, to_hz: Some(to_hz), resonance: 0.0 }), ..self }
    }
}

/// A sound, played once each time that it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.sound.play", mods = open)]
pub struct Sound {
    /// Its layers.
    pub voices: Vec<Voice>,
    /// An Ogg Vorbis or WAV file to play instead, by its path under `content/`.
    pub file: Option<String>,
    /// The bus whose volume it follows.
    pub bus: String,
    /// A multiple of its own loudness, from 0 to 2.
    pub volume: f32,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// A multiple of its own speed: 2 is an octave up.
    pub pitch: f32,
    /// Where it is in the [scene](super::scene). The camera hears it from that side, and fainter from afar.
    pub at: Option<Vec3>,
    /// With a place, the distance at which it is half as loud.
    pub half_m: f32,
    /// What the host writes on the screen for it, when subtitles are on.
    pub caption: Option<String>,
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            voices: Vec::new(),
            file: None,
            bus: EFFECTS.to_owned(),
            volume: 1.0,
            pan: 0.0,
            pitch: 1.0,
            at: None,
            half_m: 12.0,
            caption: None,
        }
    }
}

impl Sound {
    /// A synthesized sound.
    pub fn synth(voices: impl IntoIterator<Item = Voice>) -> Self {
        Self { voices: voices.into_iter().collect(), ..Self::default() }
    }

    /// A sound from a file under `content/`.
    pub fn file(path: impl Into<String>) -> Self {
        Self { file: Some(path.into()), ..Self::default() }
    }

    /// On another bus.
    #[must_use]
    pub fn bus(self, bus: impl Into<String>) -> Self {
        Self { bus: bus.into(), ..self }
    }

    /// With its volume multiplied.
    #[must_use]
    pub fn volume(self, factor: f32) -> Self {
        Self { volume: self.volume * factor, ..self }
    }

    /// From one side.
    #[must_use]
    pub fn pan(self, pan: f32) -> Self {
        Self { pan, ..self }
    }

    /// From a place in the scene.
    #[must_use]
    pub fn at(self, at: Vec3) -> Self {
        Self { at: Some(at), ..self }
    }

    /// With a subtitle.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: Some(caption.into()), ..self }
    }

    /// With its pitch multiplied.
    #[must_use]
    pub fn pitch(self, factor: f32) -> Self {
        Self { pitch: self.pitch * factor, ..self }
    }

    /// As a loop, under a name of this feature's own.
    pub fn held(self, id: impl Into<String>) -> Loop {
        Loop { id: id.into(), sound: self }
    }
}

/// A sound that goes on for as long as it is shown each frame, such as an engine.
///
/// Its voices hold their peak, and its volume, pan and pitch glide to each frame's values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(deny_unknown_fields)]
#[topic(output = "keel.sound.loop", mods = open)]
pub struct Loop {
    /// Tells it from the feature's other loops.
    pub id: String,
    /// What it sounds like.
    pub sound: Sound,
}

/// A score that repeats for as long as it is shown each frame. A different score fades in over it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
#[topic(output = "keel.sound.music", mods = open)]
pub struct Music {
    /// Beats in a minute.
    pub bpm: f32,
    /// How many of a pattern's steps make a beat.
    pub steps_per_beat: u8,
    /// Its parts. The shorter ones repeat until the longest ends.
    pub tracks: Vec<Track>,
    /// From 0 to 2. Changing it does not restart the score.
    pub volume: f32,
    /// When several scores are shown, the highest plays, or the last of equals.
    pub priority: i32,
}

impl Default for Music {
    fn default() -> Self {
        Self { bpm: 120.0, steps_per_beat: 4, tracks: Vec::new(), volume: 1.0, priority: 0 }
    }
}

impl Music {
    /// Reports each track that cannot be played, in a score that content has at `place`.
    pub fn check(&self, place: &Layers, loader: &mut Loader) {
        for (index, track) in self.tracks.iter().enumerate() {
            if let Err(why) = track.notes() {
                let help = "a step is a note such as `F#4`, a chord such as `D3+A3`, `-` to hold or `.` to rest";
                loader.reject(place.field("tracks").item(index).problem(why).help(help));
            }
        }
    }
}

/// One instrument's part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[serde(default, deny_unknown_fields)]
pub struct Track {
    /// The instrument as it sounds A4, so `hz: 440` is in tune. With no voices, it is a sine.
    pub voices: Vec<Voice>,
    /// Steps with spaces between them: a note (`C4`, `F#3`, `Bb2`), a chord (`C4+E4+G4`), `x` for the
    /// voices as they are written, `-` to hold the last note and `.` to rest. A `|` is ignored.
    pub patterns: Vec<String>,
    /// Which patterns play, counting from 0. When it is empty, each plays in turn.
    pub order: Vec<u8>,
    /// From -1 at the left to 1 at the right.
    pub pan: f32,
    /// How loud its echo is, from 0 to 1. It comes three steps later, from the other side.
    pub echo: f32,
}

/// A note of a [`Track`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// The step that it starts on.
    pub step: usize,
    /// How many more steps it is held for.
    pub held_steps: usize,
    /// Its distance from A4.
    pub semitones: i32,
}

impl Track {
    /// The most steps in a track.
    pub const MAX_STEPS: usize = 4096;

    /// Its notes and its length in steps, or what is wrong with it.
    pub fn notes(&self) -> Result<(Vec<Note>, usize), String> {
        let order: Vec<usize> = match self.order.len() {
            0 => (0..self.patterns.len()).collect(),
            _ => self.order.iter().map(|&index| index.into()).collect(),
        };
        let (mut notes, mut step, mut sounding) = (Vec::<Note>::new(), 0, 0);
        for index in order.into_iter().take(Self::MAX_STEPS) {
            let pattern = self.patterns.get(index).ok_or_else(|| format!("there is no pattern {index}"))?;
            for word in pattern.split_whitespace().filter(|word| *word != "|") {
                match word {
                    _ if step == Self::MAX_STEPS => return Err(format!("a track has at most {step} steps")),
                    "-" => notes[sounding..].iter_mut().for_each(|note| note.held_steps += 1),
                    "." => sounding = notes.len(),
                    chord => {
                        sounding = notes.len();
                        for name in chord.splitn(8, '+') {
                            let semitones = semitones(name).ok_or_else(|| format!("{name:?} is not a note"))?;
                            notes.push(Note { step, held_steps: 0, semitones });
                        }
                    }
                }
                step += 1;
            }
        }
        Ok((notes, step))
    }
}

fn semitones(note: &str) -> Option<i32> {
    let (letter, shift, octave) = match *note.as_bytes() {
        [b'x'] => return Some(0),
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let above_c = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.checked_sub(b'A')?))?;
    Some(above_c + shift - 9 + 12 * (char::from(octave).to_digit(10)? as i32 - 4))
}
