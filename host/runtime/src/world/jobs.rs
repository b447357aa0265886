//! Runs pending jobs on the pool, and decides in which tick each one is done.

use super::{World, ledger::Deferred};
use keel_abi::Fault;
use keel_contracts::manifest::Wake;
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock, OnceLock},
};

/// How many ticks a job takes at the [`Pace::Exact`].
const EXACT_JOB_TICKS: u64 = 10;

/// How a world treats things whose time it cannot know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    /// Jobs take ten ticks however long that holds the world up, and the date is fixed, so a run
    /// repeats exactly.
    #[default]
    Exact,
    /// Jobs are done when they are done, and the date is today's.
    Live,
}

static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    let pool = ThreadPoolBuilder::new().thread_name(|index| format!("keel-jobs-{index}"));
    pool.start_handler(|_| give_way()).build().expect("the jobs' threads can be started")
});

/// A thread that a tick wakes would otherwise take that tick's core for a whole time slice.
#[allow(unsafe_code)]
fn give_way() {
    #[cfg(target_os = "linux")]
    // SAFETY: all zeros is a valid `sched_param`, the call only reads it, and 0 is the calling thread.
    unsafe {
        libc::sched_setscheduler(0, libc::SCHED_BATCH, &std::mem::zeroed());
    }
}

type Outcome = Arc<OnceLock<Result<Vec<u8>, Fault>>>;

/// Jobs on the pool. Forgetting one makes it run again.
pub struct Runs {
    pub pace: Pace,
    pub outcomes: BTreeMap<u64, Outcome>,
}

impl Runs {
    pub fn new(pace: Pace) -> Self {
        Self { pace, outcomes: BTreeMap::new() }
    }
}

impl World {
    /// Jobs start between ticks, so that none from a discarded scope ever runs.
    pub(super) fn start_jobs(&mut self) {
        let ledger = &self.router.ledger;
        self.jobs.outcomes.retain(|id, _| ledger.deferred.contains_key(id));
        for (id, _) in ledger.jobs() {
            let Deferred { feature, pending, .. } = &ledger.deferred[&id];
            if let Some(member) = self.cast.member(feature).filter(|_| !self.jobs.outcomes.contains_key(&id)) {
                let (build, job, outcome) = (member.code.build.clone(), pending.clone(), Outcome::default());
                self.jobs.outcomes.insert(id, outcome.clone());
                POOL.spawn(move || _ = outcome.set(build.work(&job).map(|result| result.to_vec())));
            }
        }
    }

    pub(super) fn finished_jobs(&self) -> Vec<u64> {
        let is_finished = |(id, started): &(u64, u64)| match self.jobs.pace {
            Pace::Exact => started.saturating_add(EXACT_JOB_TICKS) <= self.router.clock.tick,
            Pace::Live => self.jobs.outcomes.get(id).is_some_and(|outcome| outcome.get().is_some()),
        };
        self.router.ledger.jobs().filter(is_finished).map(|(id, _)| id).collect()
    }

    /// Waits for a job's result, and hands it to its feature.
    pub(super) fn finish_job(&mut self, id: u64) {
        self.start_jobs();
        let Some(outcome) = self.jobs.outcomes.remove(&id) else { return };
        let Some(Deferred { feature, pending, .. }) = self.router.ledger.set_deferred(id, None) else { return };
        match outcome.wait() {
            Ok(result) => self.wake(&feature, &Wake::Job(pending.name), result),
            Err(fault) => self.fault(&feature, fault.clone()),
        }
    }
}
