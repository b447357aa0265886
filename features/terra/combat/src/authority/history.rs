//! Everyone's hit volumes in the last ticks, for rewinding.

use crate::targets::Targets;
use keel_contracts::prelude::*;
use std::collections::VecDeque;
use terra_contracts::REWIND_TICKS;

#[derive(Default, Serialize, Deserialize)]
pub struct History {
    /// Newest first.
    ticks: VecDeque<(u64, Targets)>,
    /// Always empty.
    #[serde(skip)]
    nobody: Targets,
}

impl History {
    pub fn record(&mut self, tick: u64, targets: Targets) {
        self.ticks.truncate(REWIND_TICKS as usize);
        self.ticks.push_front((tick, targets));
    }

    /// No tick, or one yet to come, counts as now. One that is too old has nobody in it.
    pub fn at(&self, tick: Option<u64>) -> &Targets {
        let then = self.ticks.iter().find(|(then, _)| tick.is_none_or(|tick| *then <= tick));
        then.map_or(&self.nobody, |(_, targets)| targets)
    }
}
