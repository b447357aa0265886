//! Measures an hour, minute by minute, in ways that other work on the machine does not move.
#![allow(unsafe_code)]

use crate::report::Report;
use keel_contracts::TICK_HZ;
use std::{ops::Range, time::Duration};

pub const MINUTE_TICKS: u64 = 60 * TICK_HZ as u64;
pub const MINUTES: usize = 60;
/// By now the recording has reached its ten minutes, and caches are warm.
pub const EARLY: Range<usize> = 15..30;
pub const LATE: Range<usize> = 45..60;
/// What counts as flat. Two stretches of play are never quite the same.
pub const FLAT_MEMORY: f64 = 1.1;
const FLAT_TIME: f64 = 1.25;

/// The processor time that some kind of work took in each minute, and how often it was done.
pub struct Stopwatch([(Duration, u32); MINUTES]);

impl Stopwatch {
    pub fn new() -> Self {
        Self([Default::default(); MINUTES])
    }

    pub fn time(&mut self, minute: usize, work: impl FnOnce()) {
        let before = thread_time();
        work();
        if let Some((spent, count)) = self.0.get_mut(minute) {
            (*spent, *count) = (*spent + (thread_time() - before), *count + 1);
        }
    }

    pub fn mean_us(&self, minutes: Range<usize>) -> f64 {
        let minutes = self.0[minutes].iter();
        let count = minutes.clone().map(|(_, count)| count).sum::<u32>();
        minutes.map(|(spent, _)| spent.as_secs_f64()).sum::<f64>() * 1e6 / f64::from(count)
    }

    pub fn report(&self, report: &mut Report, case: &str) {
        report.beside(case, "µs", self.mean_us(LATE), FLAT_TIME, ("early on", self.mean_us(EARLY)));
    }
}

/// The MiB that this process has allocated and not freed. Every feature's library uses the same `malloc`.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub fn heap_mib() -> f64 {
    // SAFETY: it takes nothing, and locks each arena as it reads it.
    let heap = unsafe { libc::mallinfo2() };
    (heap.uordblks + heap.hblkhd) as f64 / f64::from(1 << 20)
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn heap_mib() -> f64 {
    f64::NAN
}

#[cfg(unix)]
pub fn thread_time() -> Duration {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: it writes one `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &raw mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

#[cfg(not(unix))]
pub fn thread_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}
