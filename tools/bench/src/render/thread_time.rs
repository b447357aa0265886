//! The one way in which Keel's renderer and its peer are timed.

use std::io::{Error, Result};

/// Left out, for shaders to compile and buffers to grow.
const WARM_FRAMES: usize = 15;
const TIMED_FRAMES: usize = 45;

/// The median processor time that this thread spends on a `frame`, which must end by waiting for its picture. The
/// driver rasterises on threads of its own.
pub fn milliseconds_each(mut frame: impl FnMut()) -> Result<f64> {
    let mut clock = Vec::new();
    for _ in 0..=WARM_FRAMES + TIMED_FRAMES {
        clock.push(nanoseconds_spent()?);
        frame();
    }
    let mut times = Vec::from_iter(clock[WARM_FRAMES..].windows(2).map(|ends| ends[1] - ends[0]));
    times.sort();
    Ok(times[TIMED_FRAMES / 2] as f64 / 1e6)
}

/// Linux brings it up to date whenever the thread waits.
fn nanoseconds_spent() -> Result<u64> {
    let figures = std::fs::read_to_string("/proc/thread-self/schedstat")?;
    figures.split(' ').next().unwrap_or_default().parse().map_err(Error::other)
}
