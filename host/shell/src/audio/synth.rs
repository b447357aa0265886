//! Synthesizes one voice, as it plays, on the audio thread.

use crate::bounds::bound;
use keel_contracts::topics::sound::{Pass, Voice, Wave};
use std::f32::consts::{PI, TAU};

/// Pitch, loudness and cutoff are worked out once for this many samples.
pub const BLOCK: usize = 32;
const MAX_VOICES: usize = 8;
const MAX_SECONDS: f32 = 10.0;

/// Brings a recipe within what can be heard and afforded.
pub fn limit(voices: &mut Vec<Voice>) {
    let hz = |hz| bound(hz, 1.0, 48_000.0);
    voices.truncate(MAX_VOICES);
    for voice in voices {
        (voice.hz, voice.to_hz) = (hz(voice.hz), voice.to_hz.map(hz));
        voice.seconds = bound(voice.seconds, 0.005, MAX_SECONDS);
        voice.delay_seconds = bound(voice.delay_seconds, 0.0, MAX_SECONDS);
        voice.attack_seconds = bound(voice.attack_seconds, 0.0005, voice.seconds);
        voice.hold_seconds = bound(voice.hold_seconds, 0.0, voice.seconds);
        voice.volume = bound(voice.volume, 0.0, 1.0);
        voice.vibrato_hz = bound(voice.vibrato_hz, 0.0, 200.0);
        voice.vibrato_semitones = bound(voice.vibrato_semitones, 0.0, 24.0);
        if let Wave::Pulse(share) = &mut voice.wave {
            *share = bound(*share, 0.02, 0.98);
        }
        if let Some(filter) = &mut voice.filter {
            (filter.hz, filter.to_hz) = (hz(filter.hz), filter.to_hz.map(hz));
            filter.resonance = bound(filter.resonance, 0.0, 1.0);
        }
    }
}

/// A voice that is sounding.
pub struct Oscillator {
    voice: Voice,
    /// A held voice stays at its peak, and repeats its sweeps.
    held: bool,
    seconds: f64,
    phase: f32,
    gain: f32,
    noise: u32,
    filter_state: [f32; 2],
}

impl Oscillator {
    /// `seed` keeps voices of noise from being copies of each other.
    pub fn new(voice: Voice, held: bool, seed: u32) -> Self {
        let (seconds, noise) = (-f64::from(voice.delay_seconds), seed.wrapping_add(1).wrapping_mul(0x9e37_79b9) | 1);
        Self { voice, held, seconds, phase: 0.0, gain: 0.0, noise, filter_state: [0.0; 2] }
    }

    pub fn finished(&self) -> bool {
        !self.held && self.seconds >= f64::from(self.voice.seconds)
    }

    fn envelope(&self) -> f32 {
        let (voice, seconds) = (&self.voice, self.seconds as f32);
        let rise = (seconds / voice.attack_seconds).min(1.0);
        let fall_seconds = (voice.seconds - voice.attack_seconds - voice.hold_seconds).max(0.004);
        let fall = if self.held { 1.0 } else { ((voice.seconds - seconds) / fall_seconds).clamp(0.0, 1.0) };
        voice.volume * rise * fall * fall
    }

    /// Adds at most a [`BLOCK`] of samples, which are `step` seconds apart.
    pub fn add_to(&mut self, out: &mut [f32], step: f32) {
        let (voice, finished) = (self.voice, self.finished());
        self.seconds += f64::from(step) * out.len() as f64;
        if self.seconds <= 0.0 || finished {
            return;
        }
        let progress = self.seconds / f64::from(voice.seconds);
        let progress = if self.held { progress.fract() } else { progress.min(1.0) } as f32;
        let glide = |from: f32, to: Option<f32>| to.map_or(from, |to| from * (to / from).powf(progress));
        let waver = (TAU * (self.seconds * f64::from(voice.vibrato_hz)).fract() as f32).sin() * voice.vibrato_semitones;
        let cycles = glide(voice.hz, voice.to_hz) * (waver / 12.0).exp2() * step;
        let cycles = cycles.min(if voice.wave == Wave::Noise { 1.0 } else { 0.45 });
        let gain_step = (self.envelope() - self.gain) / out.len() as f32;
        // A state-variable filter, by the trapezoidal rule, which is stable at any cutoff.
        let filter = voice.filter.map(|filter| {
            let rate = (PI * (glide(filter.hz, filter.to_hz) * step).min(0.45)).tan();
            let damping = 1.5 - 1.35 * filter.resonance;
            (filter.pass, rate, damping, 1.0 / (1.0 + rate * (rate + damping)))
        });
        for sample in out {
            let mut level = self.wave(cycles);
            if let Some((pass, rate, damping, scale)) = filter {
                let [band_state, low_state] = self.filter_state;
                let band = scale * (band_state + rate * (level - low_state));
                let low = low_state + rate * band;
                self.filter_state = [2.0 * band - band_state, 2.0 * low - low_state];
                level = match pass {
                    Pass::Low => low,
                    Pass::Band => band,
                    Pass::High => level - damping * band - low,
                };
            }
            self.gain += gain_step;
            *sample += level * self.gain;
        }
    }

    #[inline(always)]
    fn wave(&mut self, cycles: f32) -> f32 {
        self.phase += cycles;
        if self.phase >= 1.0 {
            self.phase -= 1.0;
            self.noise ^= self.noise << 13;
            self.noise ^= self.noise >> 17;
            self.noise ^= self.noise << 5;
        }
        // The difference of two saws is a pulse with no constant offset.
        let phase = self.phase;
        let pulse =
            |share: f32| saw(phase + if phase < share { 1.0 - share } else { -share }, cycles) - saw(phase, cycles);
        match self.voice.wave {
            Wave::Sine => (TAU * phase).sin(),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            Wave::Square => pulse(0.5),
            Wave::Pulse(share) => pulse(share) * 0.5 / share.max(1.0 - share),
            Wave::Saw => saw(phase, cycles),
            Wave::Noise => self.noise as i32 as f32 / i32::MAX as f32,
        }
    }
}

/// A saw whose drop is rounded off over two samples, so that high notes do not alias.
#[inline(always)]
fn saw(phase: f32, cycles: f32) -> f32 {
    let (after, before) = ((1.0 - phase / cycles).max(0.0), (1.0 - (1.0 - phase) / cycles).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}
