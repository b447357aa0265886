//! Names, in the log, a trusted feature that does not return. Nothing can safely stop one.

use crate::world::Pulse;
use parking_lot::Mutex;
use std::{
    sync::{Arc, Weak, atomic::Ordering},
    time::Duration,
};

const INTERVAL: Duration = Duration::from_millis(500);
/// Longer than a confined mod is ever given.
const HUNG_INTERVALS: u32 = 4;

struct Patient {
    pulse: Weak<Pulse>,
    last_beat: u64,
    unchanged: u32,
}

/// Its thread ends soon after it is dropped.
pub struct Watchdog(Arc<Mutex<Vec<Patient>>>);

impl Default for Watchdog {
    fn default() -> Self {
        let patients = Arc::<Mutex<Vec<Patient>>>::default();
        let watched = Arc::downgrade(&patients);
        std::thread::spawn(move || {
            while watched.upgrade().map(|patients| patients.lock().retain_mut(examine)).is_some() {
                std::thread::sleep(INTERVAL);
            }
        });
        Self(patients)
    }
}

impl Watchdog {
    pub fn watch(&self, pulse: &Arc<Pulse>) {
        self.0.lock().push(Patient { pulse: Arc::downgrade(pulse), last_beat: 0, unchanged: 0 });
    }
}

/// False once the world has gone.
fn examine(patient: &mut Patient) -> bool {
    let Some(pulse) = patient.pulse.upgrade() else { return false };
    let beat = pulse.beat.load(Ordering::Relaxed);
    patient.unchanged =
        if beat == std::mem::replace(&mut patient.last_beat, beat) { patient.unchanged.saturating_add(1) } else { 0 };
    let running = usize::from(beat as u16).checked_sub(1).and_then(|seat| pulse.names.lock().get(seat).cloned());
    if let Some(feature) = running.filter(|_| patient.unchanged == HUNG_INTERVALS) {
        log::error!(target: &feature, "{feature} has not returned for {} seconds, and may be hung", (INTERVAL * HUNG_INTERVALS).as_secs());
    }
    true
}
