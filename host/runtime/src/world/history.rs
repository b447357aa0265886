//! The recording that every world keeps, and travel along it.

use super::{World, door::Input, snapshot::Snapshot};
use keel_contracts::TICK_HZ;
use std::collections::VecDeque;

/// A snapshot is taken this often. It bounds what a revival loses, and what a rewind reruns.
pub const CHECKPOINT_TICKS: u64 = TICK_HZ as u64;

const MINUTE_TICKS: u64 = 60 * TICK_HZ as u64;
/// History goes back ten minutes, or less if that is over `SOFT_BYTES`, but one minute unless
/// even that is over `HARD_BYTES`.
const KEPT_TICKS: u64 = 10 * MINUTE_TICKS;
const SOFT_BYTES: usize = 64 << 20;
const HARD_BYTES: usize = 1 << 30;

/// A snapshot, and what came in from outside after it.
#[derive(Clone)]
pub struct Segment {
    pub snapshot: Snapshot,
    /// The host changed the world, so this snapshot does not follow from the one before.
    pub cut: bool,
    pub inputs: Vec<(u64, Input)>,
    size_bytes: usize,
}

impl Segment {
    fn new(snapshot: Snapshot, cut: bool, last: Option<&Snapshot>) -> Self {
        Self { size_bytes: size_of::<Self>() + snapshot.size_bytes(last), snapshot, cut, inputs: Vec::new() }
    }

    pub fn tick(&self) -> u64 {
        self.snapshot.clock.tick
    }
}

#[derive(Default)]
pub struct History {
    segments: VecDeque<Segment>,
    size_bytes: usize,
    /// Keep it all, up to `HARD_BYTES`.
    whole: bool,
    /// Keep only the latest snapshot, which a revival needs.
    forgetful: bool,
    /// In place of `SOFT_BYTES`.
    budget_bytes: Option<usize>,
    pub checkpoint_due: u64,
    /// In which tick of each second it is due.
    checkpoint_turn: u64,
    /// The tick at which this experience began. A rewind goes no further.
    pub floor: u64,
    /// Recorded input that lies ahead, which is played in place of live input up to `future_end`.
    future: VecDeque<(u64, Input)>,
    future_end: Option<u64>,
    /// Whether `future` is all that lies ahead, as after a rewind, and not just one reel of a file.
    pub rewound: bool,
    /// The snapshots that a rewind cut off, for as long as the code would run them the same way.
    pub ahead: Vec<Segment>,
}

impl History {
    pub fn latest(&self) -> Option<&Snapshot> {
        self.segments.back().map(|segment| &segment.snapshot)
    }

    #[inline]
    pub fn is_replaying(&self) -> bool {
        self.future_end.is_some()
    }

    pub fn replay(&mut self, tick: u64) -> Vec<Input> {
        let inputs =
            std::iter::from_fn(|| self.future.pop_front_if(|(at, _)| *at <= tick)).map(|(_, input)| input).collect();
        if self.future_end.is_some_and(|end| end <= tick) {
            self.drop_future();
        }
        inputs
    }

    /// The input of the next step ahead of this tick.
    pub fn replay_step(&mut self, tick: u64) -> Option<Vec<Input>> {
        let mut due = self.future.iter().take_while(|(at, _)| *at <= tick);
        let last = due.position(|(_, input)| matches!(input, Input::Step))?;
        Some(self.future.drain(..=last).map(|(_, input)| input).collect())
    }

    /// Whether the recording will never say when this job is done, as when new code started it.
    pub fn lacks(&self, job: u64) -> bool {
        self.rewound && !self.future.iter().any(|(_, input)| matches!(input, Input::JobDone(done) if *done == job))
    }

    /// Every segment, behind `now` and ahead of it, each with its input.
    fn line(&self, now: u64) -> Vec<Segment> {
        let ahead = self.ahead.iter().filter(|segment| segment.tick() > now);
        let mut line: Vec<_> = self.segments.iter().chain(ahead).cloned().collect();
        for (tick, input) in &self.future {
            let after = line.partition_point(|segment| segment.tick() < *tick);
            line[after - 1].inputs.push((*tick, input.clone()));
        }
        line
    }

    fn drop_future(&mut self) {
        (self.future, self.future_end, self.ahead) = Default::default();
    }

    pub fn record(&mut self, tick: u64, input: Input) {
        if let Some(segment) = self.segments.back_mut().filter(|_| !self.forgetful) {
            let size_bytes = size_of::<(u64, Input)>() + input.size_bytes();
            segment.inputs.push((tick, input));
            segment.size_bytes += size_bytes;
            self.size_bytes += size_bytes;
        }
    }

    fn push(&mut self, segment: Segment) {
        let now = segment.tick();
        self.checkpoint_due =
            now + CHECKPOINT_TICKS - (now + CHECKPOINT_TICKS - self.checkpoint_turn) % CHECKPOINT_TICKS;
        // Of several cuts between the same two ticks, only the last is ever resumed from.
        if let Some(replaced) = self.segments.pop_back_if(|last| segment.cut && last.cut && last.tick() == now) {
            self.size_bytes -= replaced.size_bytes;
        }
        self.segments.back_mut().into_iter().for_each(|last| last.inputs.shrink_to_fit());
        self.size_bytes += segment.size_bytes;
        self.segments.push_back(segment);
        while let Some(age) = self.segments.get(1).map(|second| now.saturating_sub(second.tick())) {
            let is_large = self.size_bytes > self.budget_bytes.unwrap_or(SOFT_BYTES);
            let is_spare = self.forgetful || !self.whole && (age >= KEPT_TICKS || age >= MINUTE_TICKS && is_large);
            let Some(oldest) = self.segments.pop_front_if(|_| is_spare || self.size_bytes > HARD_BYTES) else { break };
            self.size_bytes -= oldest.size_bytes;
        }
    }
}

impl World {
    /// Adds a snapshot to the history, unless the last one is of this very moment.
    pub(super) fn checkpoint(&mut self, cut: bool) {
        let is_current = self.history.latest().is_some_and(|latest| latest.clock.tick == self.router.clock.tick)
            && self.history.checkpoint_due > 0;
        if cut || !is_current {
            let snapshot = self.snapshot();
            self.history.push(Segment::new(snapshot, cut, self.history.latest()));
        }
    }

    /// Keeps the recording from its very start, and not only its last minutes.
    pub fn keep_whole_history(&mut self) {
        self.history.whole = true;
    }

    /// For a world that is never recorded or rewound.
    pub(crate) fn keep_no_history(&mut self) {
        self.history.forgetful = true;
    }

    pub(crate) fn keep_history_within(&mut self, bytes: usize) {
        self.history.budget_bytes = Some(bytes);
    }

    /// Worlds that step together take their snapshots in turns, so that no one tick pays for them all.
    pub(crate) fn checkpoint_in_turn(&mut self, turn: u64) {
        self.history.checkpoint_turn = turn % CHECKPOINT_TICKS;
    }

    /// The history up to this moment.
    pub(crate) fn segments(&mut self) -> Vec<Segment> {
        self.checkpoint(false);
        self.history.segments.iter().cloned().collect()
    }

    /// The first and last ticks that [`seek`](Self::seek) can reach.
    pub fn reach(&self) -> (u64, u64) {
        let first = self.history.segments.front().map_or(0, Segment::tick).max(self.history.floor);
        (first, self.history.future_end.unwrap_or(self.ticks()))
    }

    /// Plays `inputs` in place of live input, up to the tick `end`.
    pub(crate) fn follow(&mut self, inputs: impl IntoIterator<Item = (u64, Input)>, end: u64) {
        self.history.future = inputs.into_iter().collect();
        self.history.future_end = Some(end).filter(|end| *end > self.router.clock.tick);
    }

    /// Drops the recorded input that lies ahead.
    pub(crate) fn take_over(&mut self) {
        self.history.drop_future();
    }

    /// Goes to a tick, back or forward, by rerunning today's code from the snapshot before it.
    pub(crate) fn seek(&mut self, target: u64) -> Result<(), String> {
        let (first, end) = self.reach();
        let target = target.clamp(first, end);
        self.checkpoint(false);
        self.mute(true);
        let outcome = self.jump_before(target, end);
        while outcome.is_ok() && self.ticks() < target {
            self.tick();
        }
        self.mute(false);
        self.router.mail.clear();
        self.incidents.clear();
        self.router.meter.iter_mut().for_each(|meter| meter.rewind(target));
        outcome
    }

    fn jump_before(&mut self, target: u64, end: u64) -> Result<(), String> {
        let (mut line, floor) = (self.history.line(self.ticks()), self.history.floor);
        // A feature that has had new code since its fault is rerun from before that fault.
        let has_old_fault = |Snapshot { quarantined, cast, .. }: &Snapshot| {
            let both = quarantined.keys().filter_map(|name| cast.member(name).zip(self.cast.member(name)));
            both.into_iter().any(|(then, now)| !then.is_same(now))
        };
        let starts = || line.iter().enumerate().rev().filter(|(_, segment)| segment.tick() <= target);
        let sound = starts().find(|(_, segment)| !has_old_fault(&segment.snapshot) && segment.tick() >= floor);
        let Some((index, _)) = sound.or(starts().next()) else { return Ok(()) };
        if (line[index].tick()..=target).contains(&self.ticks()) {
            return Ok(());
        }
        let mut ahead = line.split_off(index);
        let inputs: Vec<_> = ahead.iter_mut().flat_map(|segment| std::mem::take(&mut segment.inputs)).collect();

        let present = self.snapshot();
        if let Err(why) = self.restore(&ahead[0].snapshot) {
            return self.restore(&present).and(Err(why));
        }
        line.push(ahead[0].clone());
        self.history.segments = line.into();
        self.history.size_bytes = self.history.segments.iter().map(|segment| segment.size_bytes).sum();
        self.checkpoint(true);
        self.follow(inputs, end);
        self.history.rewound = true;
        // Snapshots that other code made are no shortcut to where today's code would get.
        let is_shortcut = ahead.iter().all(|segment| std::sync::Arc::ptr_eq(&segment.snapshot.cast, &self.cast));
        self.history.ahead = if is_shortcut { ahead } else { Vec::new() };
        Ok(())
    }

    /// While muted, no view runs and nothing reaches a port.
    fn mute(&mut self, muted: bool) {
        self.router.muted = muted;
        self.rewire();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{
        Pace, Records,
        ledger::{Deferred, Due},
    };
    use keel_contracts::protocol::{Pending, RecordKey, StoredValue};

    const BYTES: usize = 10_000;

    /// How many seconds are kept of five minutes, with room for a hundred times [`BYTES`].
    fn kept_s(each_second: impl Fn(&mut World)) -> u64 {
        let mut world = World::new(0, Pace::Exact, Records::new());
        world.keep_history_within(100 * BYTES);
        for _ in 0..300 {
            each_second(&mut world);
            (0..CHECKPOINT_TICKS).for_each(|_| world.tick());
        }
        (world.ticks() - world.reach().0) / CHECKPOINT_TICKS
    }

    #[test]
    fn old_versions_of_a_record_count_toward_the_bound() {
        let save = |world: &mut World, key: String| {
            let key = RecordKey { feature: "diary".into(), collection: "pages".into(), key };
            let value = StoredValue { version: 1, rank: 0, bytes: vec![0; BYTES].into() };
            world.put_records([(&key, Some(&value))].into_iter());
        };
        assert!((80..=100).contains(&kept_s(|world| save(world, "today".into()))));
        assert!(kept_s(|world| save(world, world.ticks().to_string())) >= 299, "records that stay are shared");
    }

    #[test]
    fn so_does_what_a_timer_carries() {
        let pending = Pending { name: "alarm".into(), payload: vec![0; BYTES].into() };
        let timer = Deferred { feature: "diary".into(), due: Due::AtTick(u64::MAX), pending };
        assert!((80..=100).contains(&kept_s(|world| _ = world.router.ledger.set_deferred(1, Some(timer.clone())))));
    }
}
