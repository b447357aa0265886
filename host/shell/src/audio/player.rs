//! One playing sound as kira sees it, and the knobs that the game thread turns.

use super::{
    files::Recording,
    score::Sequencer,
    synth::{BLOCK, Oscillator},
};
use crate::bounds::bound;
use kira::{
    Frame, Panning,
    info::Info,
    sound::{Sound, SoundData},
};
use std::{
    convert::Infallible,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

/// How long volume, pan and pitch take to go most of the way to a new value.
const GLIDE_SECONDS: f32 = 0.03;

pub enum Source {
    Voices(Vec<Oscillator>),
    File {
        recording: Recording,
        position: f64,
        repeats: bool,
    },
    Score {
        sequencer: Sequencer,
        /// By this the mixer counts the scores that are still sounding.
        _token: Arc<()>,
    },
}

impl Source {
    /// Adds at most a [`BLOCK`] of frames, and says whether more will follow.
    fn add_to(&mut self, out: &mut [Frame], step: f32) -> bool {
        match self {
            Self::Voices(oscillators) => {
                let mono = &mut [0.0; BLOCK][..out.len()];
                oscillators.iter_mut().for_each(|oscillator| oscillator.add_to(mono, step));
                out.iter_mut().zip(mono).for_each(|(frame, sample)| *frame += Frame::from_mono(*sample));
                !oscillators.iter().all(Oscillator::finished)
            }
            Self::File { recording, position, repeats } => {
                // It starts once it has been decoded.
                let Some(decoded) = recording.get() else { return true };
                let Some(file) = decoded.as_ref().filter(|file| !file.frames.is_empty()) else { return false };
                let length = file.frames.len();
                let at = |index: usize| {
                    *file.frames.get(if *repeats { index % length } else { index }).unwrap_or(&Frame::ZERO)
                };
                for frame in out {
                    let index = *position as usize;
                    let fraction = position.fract() as f32;
                    *frame += kira::interpolate_frame(
                        at(index.saturating_sub(1)),
                        at(index),
                        at(index + 1),
                        at(index + 2),
                        fraction,
                    );
                    *position += f64::from(step) * f64::from(file.sample_rate);
                }
                *repeats || *position < length as f64
            }
            Self::Score { sequencer, .. } => {
                sequencer.add_to(out, step);
                true
            }
        }
    }
}

/// Volume, pan and pitch, as the bits of `f32`s.
type Knobs = [AtomicU32; 3];

/// Keeps a sound playing. When it is dropped, the sound fades out.
pub struct Playing(Arc<Knobs>);

impl Playing {
    pub fn set(&self, volume: f32, pan: f32, pitch: f32) {
        let values = [bound(volume, 0.0, 2.0), bound(pan, -1.0, 1.0), bound(pitch, 0.125, 8.0)];
        self.0.iter().zip(values).for_each(|(knob, value)| knob.store(value.to_bits(), Relaxed));
    }

    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.0) == 1
    }
}

/// How a sound starts and stops.
#[derive(Clone, Copy)]
pub struct Fades {
    pub in_seconds: f32,
    pub out_seconds: f32,
}

pub struct Player {
    source: Source,
    knobs: Arc<Knobs>,
    /// The knobs as they are heard, once it has started.
    glided: Option<[f32; 3]>,
    fades: Fades,
    fade: f32,
    finished: bool,
}

impl Player {
    pub fn new(source: Source, fades: Fades) -> (Self, Playing) {
        let knobs = Arc::<Knobs>::default();
        (Self { source, knobs: knobs.clone(), glided: None, fades, fade: 0.0, finished: false }, Playing(knobs))
    }
}

impl Sound for Player {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        let wanted = self.knobs.each_ref().map(|knob| f32::from_bits(knob.load(Relaxed)));
        let stopping = Arc::strong_count(&self.knobs) == 1;
        let fade_step = dt as f32 / if stopping { -self.fades.out_seconds } else { self.fades.in_seconds };
        for block in out.chunks_mut(BLOCK) {
            let (glided, share) = (self.glided.get_or_insert(wanted), dt as f32 * block.len() as f32 / GLIDE_SECONDS);
            glided.iter_mut().zip(wanted).for_each(|(value, wanted)| *value += (wanted - *value) * share.min(1.0));
            let [volume, pan, pitch] = *glided;
            self.finished |= !self.source.add_to(block, dt as f32 * pitch);
            let ears = Frame::from_mono(volume).panned(Panning(pan));
            for frame in block {
                self.fade = (self.fade + fade_step).clamp(0.0, 1.0);
                *frame = Frame::new(frame.left * ears.left, frame.right * ears.right) * self.fade;
            }
        }
        self.finished |= stopping && self.fade == 0.0;
    }

    fn finished(&self) -> bool {
        self.finished
    }
}

impl SoundData for Player {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}
