//! Turns the whole mix down when it would clip.

use kira::{Frame, effect::Effect, info::Info};

const CEILING: f32 = 0.95;
const RELEASE_SECONDS: f32 = 0.25;

#[derive(Default)]
pub struct Limiter {
    peak: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let decay = 1.0 - dt as f32 / RELEASE_SECONDS;
        for frame in frames {
            // A file of floats can hold anything.
            if !(frame.left + frame.right).is_finite() {
                *frame = Frame::ZERO;
            }
            self.peak = (self.peak * decay).max(frame.left.abs()).max(frame.right.abs()).max(CEILING);
            *frame *= CEILING / self.peak;
        }
    }
}
