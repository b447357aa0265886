//! The one way in which Keel and its peers are timed.

use std::time::{Duration, Instant};

/// The time of one `step`: the median over 101 batches of 2 ms or more each.
pub fn nanoseconds_each(mut step: impl FnMut()) -> f64 {
    let mut batch = |steps: u32| {
        let started = Instant::now();
        (0..steps).for_each(|_| step());
        started.elapsed()
    };
    // Whole seconds of ticks, so that each batch pays its share of Keel's snapshots.
    let mut steps = 60;
    while batch(steps) < Duration::from_millis(2) {
        steps *= 2;
    }
    median((0..101).map(|_| batch(steps).as_secs_f64() * 1e9 / f64::from(steps)))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
