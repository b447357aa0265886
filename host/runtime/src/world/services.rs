//! What the router does for a running feature: reads, calls and requests.

use super::{
    crossing::Crossing,
    door::Mail,
    ledger::{Deferred, Due, record_size},
    router::{Router, Run},
    scope::Undo,
    shelf::{Contents, Place},
    table::Table,
};
use crate::{library::Runner, schema::convert};
use keel_abi::{Buffer, CallStatus, Host, Rows, Services};
use keel_contracts::{
    Entity, RecordError, TimerId,
    manifest::Wake,
    protocol::{Pending, RecordKey, Request, StoredValue, encode},
};
use serde_bytes::ByteBuf;
use std::sync::Arc;

const RECORD_QUOTA_BYTES: usize = 1 << 30;
/// What an untrusted mod may take up.
const MOD_RECORD_QUOTA_BYTES: usize = 4 << 20;
const MOD_DEFERRED_BYTES: usize = 4 << 20;
const MOD_ENTITIES: usize = 100_000;
const MOD_JOBS: usize = 4;
const MOD_SCOPES: usize = 16;

impl Router {
    #[inline(always)]
    fn route_at(&self, slot: u32) -> usize {
        self.seats[self.current as usize].routes[slot as usize] as usize
    }

    /// Appends one of a route's values in the running feature's own shape.
    fn copy_out(&self, slot: u32, value: &[u8], out: &mut Buffer) -> bool {
        let (ours, route) =
            (&self.seats[self.current as usize].member.code.topics[slot as usize], &self.routes[self.route_at(slot)]);
        if ours.fingerprint == route.topic.fingerprint {
            out.push(value);
            return true;
        }
        convert(&route.topic.schema, &ours.schema, value, 1, out).is_ok()
    }

    fn copy(&self, slot: u32, value: &[u8]) -> Option<ByteBuf> {
        let mut out = Buffer::default();
        self.copy_out(slot, value, &mut out).then(|| out.to_vec().into())
    }

    /// The size of the running feature's state topics, claims and rows.
    pub fn held_bytes(&self) -> usize {
        let own = &self.seats[self.current as usize];
        let size =
            |route: &u32| self.routes[*route as usize].held.of(|holder| holder == own.member.name()).size_bytes();
        own.routes.iter().map(size).sum()
    }

    /// Refuses what an untrusted mod may not ask.
    pub fn vet(&self, request: &Request) -> Result<(), String> {
        let (name, usage) = (self.name(self.current), self.ledger.usage(self.name(self.current)));
        let wake =
            |handler: &u32| self.seats[self.current as usize].member.code.manifest.handlers.get(*handler as usize);
        let refusal = match request {
            Request::Spawn if usage.entities >= MOD_ENTITIES => format!("it has more than {MOD_ENTITIES} entities"),
            Request::Despawn(entity) if self.ledger.entities.get(&entity.0).is_some_and(|owner| owner != name) => {
                "it tried to despawn another feature's entity".to_owned()
            }
            Request::StartTimer { handler, .. } if !matches!(wake(handler), Some(Wake::Timer(_))) => {
                "it started an unknown timer".to_owned()
            }
            Request::StartJob { handler, .. } if !matches!(wake(handler), Some(Wake::Job(_))) => {
                "it started an unknown job".to_owned()
            }
            Request::StartJob { .. } if usage.jobs >= MOD_JOBS => format!("it has more than {MOD_JOBS} jobs pending"),
            Request::StartTimer { .. } | Request::StartJob { .. } if usage.deferred_bytes > MOD_DEFERRED_BYTES => {
                format!("its timers and jobs hold more than {} MiB", MOD_DEFERRED_BYTES >> 20)
            }
            Request::Post { .. } => "posting to another world takes trust".to_owned(),
            Request::Begin if self.scopes.len() >= MOD_SCOPES => "its transactions nest too deeply".to_owned(),
            Request::Commit | Request::Abort if self.scopes.last().is_none_or(|scope| scope.seat != self.current) => {
                "it ended a transaction that it had not begun".to_owned()
            }
            _ => return Ok(()),
        };
        Err(refusal)
    }

    pub fn serve(&mut self, outbox: &mut Buffer, request: Request, out: &mut Buffer) {
        self.settle(outbox);
        let name = self.name(self.current).clone();
        match request {
            Request::Spawn => {
                self.ledger.last_entity += 1;
                let entity = self.ledger.last_entity;
                self.ledger.set_entity(entity, Some(name));
                self.remember(|| Undo::Entity(entity, None));
                encode(&Entity(entity), out);
            }
            Request::Despawn(entity) => self.despawn(outbox, entity.0),
            Request::Claims { slot } => {
                let claims = self.routes[self.route_at(slot)].held.values.iter();
                encode(
                    &claims.filter_map(|(holder, value)| Some((holder, self.copy(slot, value)?))).collect::<Vec<_>>(),
                    out,
                );
            }
            Request::StartTimer { handler, ticks, pauses, payload } => {
                let ticks = u64::from(ticks.max(1));
                let due = if pauses {
                    Due::AtGameTick(self.clock.game_tick + ticks)
                } else {
                    Due::AtTick(self.clock.tick + ticks)
                };
                encode(&TimerId(self.defer(handler, due, payload)), out);
            }
            Request::StartJob { handler, input } => _ = self.defer(handler, Due::Job(self.clock.tick), input),
            Request::CancelTimer(TimerId(id)) => {
                // A job shares the timers' ids, but it would run on, uncounted.
                let is_own_timer = |timer: &Deferred| timer.feature == name && !matches!(timer.due, Due::Job(_));
                if self.ledger.deferred.get(&id).is_some_and(is_own_timer) {
                    let old = self.ledger.set_deferred(id, None);
                    self.remember(|| Undo::Deferred(id, old));
                }
            }
            Request::Post { to, slot, message } => {
                let topic = self.routes[self.route_at(slot)].topic.clone();
                self.mail.push(Mail {
                    to,
                    crossing: Crossing { topic, key: 0, count: 1, bytes: message.into_vec().into() },
                });
                self.attention = true;
            }
            Request::Begin => self.begin(),
            Request::Commit => encode(&self.commit(), out),
            Request::Abort => self.abort(),
            Request::Load { collection, key } => {
                encode(&self.ledger.records.get(Place { feature: &name, collection: &collection, key: &key }), out);
            }
            Request::Save { collection, key, version, value } => {
                let value = value.map(|(rank, bytes)| StoredValue { version, rank, bytes });
                encode(
                    &self.save_record(RecordKey { feature: name.to_string(), collection, key }, version, value),
                    out,
                );
            }
            Request::List { collection, limit } => {
                let first = Place { feature: &name, collection: &collection, key: "" };
                let mut own = Vec::from_iter(self.ledger.records.onward(first));
                own.sort_by_key(|(_, value)| value.rank);
                own.truncate(limit as usize);
                encode(&own, out);
            }
            Request::Scan { collection, prefix, first, limit } => {
                let own = self.ledger.records.onward(Place { feature: &name, collection: &collection, key: &first });
                let own = own.take(limit as usize).take_while(|(key, _)| key.starts_with(&prefix));
                encode(&Vec::from_iter(own), out);
            }
        }
    }

    fn defer(&mut self, handler: u32, due: Due, payload: ByteBuf) -> u64 {
        let code = &self.seats[self.current as usize].member.code;
        let (Wake::Timer(name) | Wake::Job(name)) = &code.manifest.handlers[handler as usize] else { return 0 };
        let deferred = Deferred { feature: code.name.clone(), due, pending: Pending { name: name.clone(), payload } };
        self.ledger.last_deferred += 1;
        let id = self.ledger.last_deferred;
        self.ledger.set_deferred(id, Some(deferred));
        self.remember(|| Undo::Deferred(id, None));
        id
    }

    fn save_record(&mut self, key: RecordKey, version: u32, value: Option<StoredValue>) -> Result<(), RecordError> {
        let (place, value) = (Place::from(&key), value.as_ref().map(Contents::from));
        let old = self.ledger.records.get(place);
        let size = |value: Option<Contents>| value.map_or(0, |value| record_size(place, value));
        let is_confined = self.seats[self.current as usize].member.code.is_confined();
        let quota = if is_confined { MOD_RECORD_QUOTA_BYTES } else { RECORD_QUOTA_BYTES };
        let growth = size(value).saturating_sub(size(old));
        match old {
            Some(old) if old.version > version => return Err(RecordError::Newer(old.version)),
            _ if growth > 0 && self.ledger.usage(&key.feature).record_bytes + growth > quota => {
                return Err(RecordError::OverQuota(quota as u64));
            }
            _ if old == value => return Ok(()),
            _ => self.lease_refusal(&key.key).map_or(Ok(()), Err)?,
        }
        let old = self.ledger.set_record(place, value);
        self.written.insert(key.clone());
        self.remember(|| Undo::Record(key, old));
        self.attention = true;
        Ok(())
    }
}

impl Services for Router {
    fn read(&mut self, outbox: &mut Buffer, slot: u32, entity: u64, out: &mut Buffer) -> bool {
        self.settle(outbox);
        self.routes[self.route_at(slot)].held.value(entity).is_some_and(|value| self.copy_out(slot, value, out))
    }

    fn rows(&mut self, outbox: &mut Buffer, slot: u32) -> Rows {
        self.settle(outbox);
        let id = self.route_at(slot);
        let is_reshaped = self.seats[self.current as usize].member.code.topics[slot as usize].fingerprint
            != self.routes[id].topic.fingerprint;
        let table = self.routes[id].held.table.as_mut().map_or_else(Arc::default, |(_, table)| {
            if !table.is_tidy() {
                Arc::make_mut(table).tidy();
            }
            table.clone()
        });
        if is_reshaped {
            return Rows::new(Arc::new(
                table.iter().filter_map(|(entity, row)| Some((entity, self.copy(slot, row)?))).collect::<Table>(),
            ));
        }
        Rows::new(table)
    }

    #[inline]
    fn call(&mut self, outbox: &mut Buffer, slot: u32, count: u32, requests: &[u8], out: &mut Buffer) -> CallStatus {
        self.settle(outbox);
        let id = self.route_at(slot);
        let route = &self.routes[id];
        let Some((seat, handler)) = route.provider else { return CallStatus::Absent };
        if route.observed {
            self.observe(Run { route: id as u32, from: self.current, count, start: 0, end: 0 }, requests);
        }
        let answered = self.invoke(outbox, seat, |runner, router, outbox| match runner {
            Runner::Local(instance) => {
                let clock = router.clock;
                instance.answer(&mut Host::new(router, outbox, clock), handler, count, requests, out)
            }
            Runner::Confined(sandbox) => sandbox.answer(router, outbox, handler, count, requests, out),
        });
        if answered { CallStatus::Answered } else { CallStatus::Faulted }
    }

    fn request(&mut self, outbox: &mut Buffer, request: &[u8], out: &mut Buffer) {
        // An empty reply makes the feature panic, inside its own library.
        if let Ok(request) = postcard::from_bytes(request) {
            self.serve(outbox, request, out);
        }
    }
}
