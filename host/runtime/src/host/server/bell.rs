//! How other threads wake a server that is waiting for its next tick.

use parking_lot::{Condvar, Mutex};
use std::{sync::Arc, time::Duration};

/// Its copies are one bell.
#[derive(Clone, Default)]
pub struct Bell(Arc<(Mutex<bool>, Condvar)>);

impl Bell {
    pub fn ring(&self) {
        let (has_rung, ringing) = &*self.0;
        *has_rung.lock() = true;
        ringing.notify_one();
    }

    /// Sleeps for this long at most, and not at all if it has rung since the last wait.
    pub fn wait(&self, time: Duration) {
        let (has_rung, ringing) = &*self.0;
        let mut has_rung = has_rung.lock();
        ringing.wait_while_for(&mut has_rung, |has_rung| !*has_rung, time);
        *has_rung = false;
    }
}
