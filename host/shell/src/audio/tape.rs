//! A kira backend with no device, which renders the mix a tick at a time.

use keel_contracts::TICK_HZ;
use kira::backend::{Backend, Renderer};
use std::convert::Infallible;

const SAMPLE_HZ: u32 = 48_000;
const MAX_SECONDS: usize = 3600;

#[derive(Default)]
pub struct Tape {
    renderer: Option<Renderer>,
    /// Left and right in turn, as 16-bit little-endian numbers.
    samples: Vec<u8>,
}

impl Tape {
    pub fn record_tick(&mut self) {
        let has_room = self.samples.len() < MAX_SECONDS * 4 * SAMPLE_HZ as usize;
        let Some(renderer) = self.renderer.as_mut().filter(|_| has_room) else { return };
        let mut tick = [0.0; 2 * (SAMPLE_HZ / TICK_HZ) as usize];
        renderer.on_start_processing();
        renderer.process(&mut tick, 2);
        self.samples.extend(tick.iter().flat_map(|sample| ((sample * f32::from(i16::MAX)) as i16).to_le_bytes()));
    }

    pub fn wav(&self) -> Vec<u8> {
        let (word, length) = (u32::to_le_bytes, self.samples.len() as u32);
        // Each pair is two 16-bit fields: PCM in two channels; four bytes a frame and 16 bits a sample.
        let format = [word(16), [1, 0, 2, 0], word(SAMPLE_HZ), word(4 * SAMPLE_HZ), [4, 0, 16, 0]];
        [b"RIFF", &word(36 + length)[..], b"WAVEfmt ", format.as_flattened(), b"data", &word(length), &self.samples]
            .concat()
    }
}

impl Backend for Tape {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), SAMPLE_HZ))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(renderer);
        Ok(())
    }
}
