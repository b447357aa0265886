//! Transaction scopes: everything that a feature does through the host can be taken back.

use super::{
    held::Spot,
    ledger::{Deferred, Writes},
    router::Router,
    shelf::Packed,
};
use crate::Name;
use keel_contracts::protocol::RecordKey;

/// An open scope, and how far each list had got when it began.
pub struct Scope {
    pub seat: u32,
    /// A provider has panicked inside it.
    pub doomed: bool,
    undo: usize,
    runs: usize,
    mail: usize,
}

/// What something was before it changed.
pub enum Undo {
    Held(u32, Spot, Option<Box<[u8]>>),
    Entity(u64, Option<Name>),
    Deferred(u64, Option<Deferred>),
    Record(RecordKey, Option<Packed>),
}

impl Router {
    pub(super) fn remember(&mut self, undo: impl FnOnce() -> Undo) {
        if !self.scopes.is_empty() {
            self.undo.push(undo());
        }
    }

    pub(super) fn begin(&mut self) {
        self.scopes.push(Scope {
            seat: self.current,
            doomed: false,
            undo: self.undo.len(),
            runs: self.runs.len(),
            mail: self.mail.len(),
        });
    }

    /// Closes the innermost scope. False if it was doomed, and so discarded.
    pub(super) fn commit(&mut self) -> bool {
        let is_kept = self.scopes.pop_if(|scope| !scope.doomed).is_some();
        if !is_kept {
            self.abort();
        } else if self.scopes.is_empty() {
            self.undo.clear();
        }
        is_kept
    }

    pub(super) fn abort(&mut self) {
        self.abort_to(self.scopes.len().saturating_sub(1));
    }

    /// Discards every scope but the outermost `depth`.
    pub(super) fn abort_to(&mut self, depth: usize) {
        let Some(scope) = self.scopes.drain(depth..).next() else { return };
        self.runs.truncate(scope.runs);
        self.mail.truncate(scope.mail);
        for undo in self.undo.drain(scope.undo..).rev() {
            match undo {
                Undo::Held(route, spot, old) => self.routes[route as usize].held.put(spot, old.as_deref()),
                Undo::Entity(entity, owner) => _ = self.ledger.set_entity(entity, owner),
                Undo::Deferred(id, deferred) => _ = self.ledger.set_deferred(id, deferred),
                Undo::Record(key, value) => {
                    _ = self.ledger.set_record((&key).into(), value.as_ref().map(Packed::contents))
                }
            }
        }
    }

    /// Each record that has been written, as it now stands. No scope is open between ticks.
    pub(super) fn take_writes(&mut self) -> Writes {
        std::mem::take(&mut self.written)
            .into_iter()
            .map(|key| (key.clone(), self.ledger.records.get((&key).into()).map(Into::into)))
            .collect()
    }
}
