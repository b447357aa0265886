//! The background thread: it gathers commits into batches, and decides when to write, retry and back up.

use crate::{StoreError, disk::Disk, snapshot::Changes};
use keel_contracts::protocol::{RecordKey, StoredValue};
use parking_lot::{Condvar, Mutex};
use std::{
    mem,
    sync::{Arc, mpsc},
    time::{Duration, Instant},
};

/// The least time between two uses of the disk. The first of each kind is immediate.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    /// Between writes. A crash loses about this much.
    pub write: Duration,
    /// After a failed write.
    pub retry: Duration,
    /// Between backups. Damage loses at most about this much.
    pub backup: Duration,
}

impl Default for Pace {
    fn default() -> Self {
        Self { write: Duration::from_millis(100), retry: Duration::from_secs(2), backup: Duration::from_secs(30) }
    }
}

/// What the game has asked for since the writer last looked. Its lock is never held while the disk is used.
#[derive(Default)]
pub struct Inbox {
    requests: Mutex<Requests>,
    arrived: Condvar,
}

#[derive(Default)]
struct Requests {
    changes: Changes,
    flushes: Vec<mpsc::Sender<Result<(), StoreError>>>,
    closed: bool,
}

impl Inbox {
    pub fn add(&self, changes: Vec<(RecordKey, Option<StoredValue>)>) {
        let mut requests = self.requests.lock();
        if requests.changes.is_empty() && !changes.is_empty() {
            self.arrived.notify_one();
        }
        requests.changes.extend(changes);
    }

    pub fn flush(&self) -> Result<(), StoreError> {
        let (reply, outcome) = mpsc::channel();
        let mut requests = self.requests.lock();
        if requests.closed {
            return Err(StoreError::Stopped);
        }
        requests.flushes.push(reply);
        drop(requests);
        self.arrived.notify_one();
        outcome.recv().unwrap_or(Err(StoreError::Stopped))
    }

    pub fn close(&self) {
        let mut requests = self.requests.lock();
        requests.closed = true;
        requests.flushes.clear();
        self.arrived.notify_one();
    }
}

pub struct Writer {
    disk: Disk,
    inbox: Arc<Inbox>,
    pace: Pace,
    /// One entry for each record however often it changes, which bounds it while writes fail.
    unsaved: Changes,
    next_write: Instant,
    next_backup: Instant,
}

impl Writer {
    pub fn new(disk: Disk, inbox: Arc<Inbox>, pace: Pace) -> Self {
        let now = Instant::now();
        Self { disk, inbox, pace, unsaved: Changes::new(), next_write: now, next_backup: now }
    }

    pub fn run(mut self) -> Result<(), StoreError> {
        loop {
            let Requests { changes, flushes, closed } = self.wait();
            self.unsaved.extend(changes);
            if closed {
                let result = self.save();
                self.back_up();
                return result;
            }
            for reply in flushes {
                let _ = reply.send(self.save());
            }
            if !self.unsaved.is_empty() && Instant::now() >= self.next_write {
                // The disk has told the player, and the changes stay in `unsaved`.
                let _ = self.save();
            }
            if Instant::now() >= self.next_backup {
                self.back_up();
            }
        }
    }

    /// Sleeps until something is due, then empties the inbox.
    fn wait(&self) -> Requests {
        let mut requests = self.inbox.requests.lock();
        while !requests.closed && requests.flushes.is_empty() {
            let write = (!requests.changes.is_empty() || !self.unsaved.is_empty()).then_some(self.next_write);
            let backup = self.disk.needs_backup().then_some(self.next_backup);
            match write.into_iter().chain(backup).min() {
                Some(due) if due <= Instant::now() => break,
                Some(due) => _ = self.inbox.arrived.wait_until(&mut requests, due),
                None => self.inbox.arrived.wait(&mut requests),
            }
        }
        mem::take(&mut requests)
    }

    fn save(&mut self) -> Result<(), StoreError> {
        let result = self.disk.save(&mut self.unsaved);
        self.next_write = Instant::now() + if result.is_ok() { self.pace.write } else { self.pace.retry };
        result
            .map_err(|cause| StoreError::Unsaved { keys: self.unsaved.keys().cloned().collect(), cause: cause.into() })
    }

    fn back_up(&mut self) {
        if self.disk.needs_backup() {
            self.disk.back_up();
            self.next_backup = Instant::now() + self.pace.backup;
        }
    }
}

impl Drop for Writer {
    /// After a panic, nobody may be left waiting for a flush.
    fn drop(&mut self) {
        self.inbox.close();
    }
}
