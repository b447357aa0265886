//! News about the saves, on its way to the player.

use keel_contracts::topics::Tone;
use parking_lot::Mutex;
use std::{mem, sync::Arc};

/// News about the saves, worded for the player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// What happened, and what follows from it.
    pub text: String,
    /// How serious it is.
    pub severity: Tone,
}

/// The notices that nobody has taken yet. Clones share one queue.
#[derive(Clone, Default)]
pub struct Notices(Arc<Mutex<Vec<Notice>>>);

impl Notices {
    /// Past this many, the oldest is dropped; the log still has it.
    const LIMIT: usize = 64;

    pub fn post(&self, severity: Tone, text: String) {
        match severity {
            Tone::Info | Tone::Success => log::info!("{text}"),
            Tone::Warning => log::warn!("{text}"),
            Tone::Error => log::error!("{text}"),
        }
        let mut queue = self.0.lock();
        if queue.len() == Self::LIMIT {
            queue.remove(0);
        }
        queue.push(Notice { text, severity });
    }

    pub fn take(&self) -> Vec<Notice> {
        mem::take(&mut self.0.lock())
    }
}
