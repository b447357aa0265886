//! Plays a score's notes in time, on the audio thread.

use super::synth::{self, BLOCK, Oscillator};
use crate::bounds::{bound, shorten};
use keel_contracts::topics::sound::{Music, Note, Track, Voice};
use kira::{Frame, Panning};

const MAX_TRACKS: usize = 16;
const MAX_SOUNDING: usize = 96;
const ECHO_STEPS: f32 = 3.0;

/// Brings a score within what can be heard and afforded.
pub fn limit(music: &mut Music) {
    (music.bpm, music.steps_per_beat) = (bound(music.bpm, 20.0, 400.0), music.steps_per_beat.clamp(1, 12));
    music.tracks.truncate(MAX_TRACKS);
    for track in &mut music.tracks {
        synth::limit(&mut track.voices);
        track.patterns.truncate(256);
        track.patterns.iter_mut().for_each(|pattern| shorten(pattern, 4096));
        track.order.truncate(256);
        (track.pan, track.echo) = (bound(track.pan, -1.0, 1.0), bound(track.echo, 0.0, 1.0));
    }
}

struct Part {
    track: Track,
    notes: Vec<Note>,
    steps: usize,
}

pub struct Sequencer {
    parts: Vec<Part>,
    step_seconds: f32,
    steps: usize,
    next_step: usize,
    until_next_seconds: f32,
    /// Each with its gain in the two ears. It never grows past its first capacity.
    sounding: Vec<(Oscillator, Frame)>,
}

impl Sequencer {
    /// Leaves out, with a warning, each track that cannot be read.
    pub fn new(music: &Music) -> Self {
        let parts = music.tracks.iter().enumerate().filter_map(|(index, track)| {
            let (notes, steps) =
                track.notes().map_err(|why| log::warn!("cannot play the music's track {index}: {why}")).ok()?;
            let voices = if track.voices.is_empty() { vec![Voice::default()] } else { track.voices.clone() };
            (steps > 0).then(|| Part {
                track: Track { voices, pan: track.pan, echo: track.echo, ..Track::default() },
                notes,
                steps,
            })
        });
        let parts: Vec<_> = parts.collect();
        Self {
            steps: parts.iter().map(|part| part.steps).max().unwrap_or(1),
            parts,
            step_seconds: 60.0 / music.bpm / f32::from(music.steps_per_beat),
            next_step: 0,
            until_next_seconds: 0.0,
            sounding: Vec::with_capacity(MAX_SOUNDING),
        }
    }

    /// Adds at most a [`BLOCK`] of frames, which are `step` seconds apart.
    pub fn add_to(&mut self, out: &mut [Frame], step: f32) {
        if self.until_next_seconds <= 0.0 {
            self.strike();
            self.until_next_seconds += self.step_seconds;
            self.next_step = (self.next_step + 1) % self.steps;
        }
        self.until_next_seconds -= step * out.len() as f32;
        self.sounding.retain_mut(|(oscillator, ears)| {
            let mono = &mut [0.0; BLOCK][..out.len()];
            oscillator.add_to(mono, step);
            out.iter_mut().zip(mono).for_each(|(frame, sample)| *frame += *ears * *sample);
            !oscillator.finished()
        });
    }

    fn strike(&mut self) {
        for Part { track, notes, steps } in &self.parts {
            let step = self.next_step % steps;
            let due =
                notes[notes.partition_point(|note| note.step < step)..].iter().take_while(|note| note.step == step);
            let echo_pan = if track.pan > 0.0 { -0.6 } else { 0.6 };
            let echo = (track.echo > 0.0).then_some((ECHO_STEPS * self.step_seconds, track.echo, echo_pan));
            for (note, voice) in due.flat_map(|note| track.voices.iter().map(move |voice| (note, voice))) {
                let (ratio, held_seconds) =
                    ((note.semitones as f32 / 12.0).exp2(), note.held_steps as f32 * self.step_seconds);
                for (delay_seconds, gain, pan) in [(0.0, 1.0, track.pan)].into_iter().chain(echo) {
                    let voice = Voice {
                        hz: voice.hz * ratio,
                        to_hz: voice.to_hz.map(|hz| hz * ratio),
                        seconds: voice.seconds + held_seconds,
                        hold_seconds: voice.hold_seconds + held_seconds,
                        delay_seconds: voice.delay_seconds + delay_seconds,
                        ..*voice
                    };
                    if self.sounding.len() < MAX_SOUNDING {
                        let oscillator = Oscillator::new(voice, false, (step + self.sounding.len()) as u32);
                        self.sounding.push((oscillator, Frame::from_mono(gain).panned(Panning(pan))));
                    }
                }
            }
        }
    }
}
