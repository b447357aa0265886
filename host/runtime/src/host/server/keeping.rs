//! Carries records between a server's worlds and its database.

use super::{Database, Denial, Errand, News, Server};
use crate::{
    Records, Writes,
    remote::wire,
    schema::Reader,
    world::{Crossing, HOST_NAME, Input},
};
use keel_abi::Buffer;
use keel_contracts::{
    Message, TICK_HZ,
    protocol::RecordKey,
    topic::Kind,
    topics::{
        net::Peer,
        server::Lease,
        store::{Changed, Owner, Proposal},
    },
};
use serde_bytes::Bytes;
use std::collections::BTreeMap;

const RETRY_TICKS: u64 = 2 * TICK_HZ as u64;

/// An owner whose lease this server has, or has asked for.
pub struct Tenancy {
    pub peer: Peer,
    /// As they now are. There are none until the lease is granted.
    pub records: Option<Records>,
}

pub struct Keeper {
    pub database: Box<dyn Database>,
    pub tenancies: BTreeMap<Owner, Tenancy>,
    last_batch: u64,
    pub durable: u64,
    pub is_down: bool,
    /// Erases the archived records that the services have on loan.
    loans: Writes,
}

impl Keeper {
    pub fn new(database: Box<dyn Database>) -> Self {
        Self { database, tenancies: BTreeMap::new(), last_batch: 0, durable: 0, is_down: false, loans: Writes::new() }
    }

    pub fn broadcast(&mut self, Crossing { topic, bytes, .. }: &Crossing) {
        self.database.ask(Errand::Broadcast(wire::encode(&(&topic.name, topic.fingerprint, Bytes::new(bytes)))));
    }
}

/// A [`Changed`] for each, as one run.
fn announce(writes: &Writes) -> Crossing {
    let mut bytes = Buffer::default();
    for (RecordKey { feature, collection, key }, _) in writes {
        Changed { feature: feature.clone(), collection: collection.clone(), key: key.clone() }.encode(&mut bytes);
    }
    Crossing { count: writes.len() as u32, bytes: bytes[..].into(), ..Crossing::of::<Changed>(0, None) }
}

impl Server {
    pub(super) fn hear_database(&mut self) {
        while let Some(news) = self.keeper.database.poll() {
            match news {
                News::Leased(owner, outcome) => self.take_lease(owner, outcome),
                News::Lost(owner) => {
                    let peer = self.keeper.tenancies.get(&owner).map(|tenancy| tenancy.peer);
                    if let Some(guest) = peer.and_then(|peer| self.guests.get_mut(&peer)) {
                        guest.dismiss("Your account has been signed in on another server.");
                    }
                }
                News::Durable(batch) => {
                    self.keeper.durable = batch;
                    self.guests.values_mut().for_each(|guest| guest.release(batch));
                }
                News::Shared(writes) => {
                    let changes = announce(&writes);
                    self.services().admit(Input::Records(writes.into()));
                    self.services().admit(Input::Crossed(changes));
                }
                News::Lent(records) => {
                    self.keeper.loans.extend(records.keys().map(|key| (key.clone(), None)));
                    let writes = records.into_iter().map(|(key, value)| (key, Some(value)));
                    self.services().admit(Input::Records(writes.collect()));
                }
                News::Decided(decided) => self.services().post(&decided),
                News::Mail(mail) => _ = self.take_mail(&mail),
                News::Down | News::Up => {
                    self.keeper.is_down = news == News::Down;
                    for hall in 0..self.halls.len() {
                        self.halls[hall].leases.is_down = self.keeper.is_down;
                        self.publish_seats(hall);
                    }
                }
            }
        }
    }

    /// Once the services have heard the verdicts that the loans came with.
    pub(super) fn end_loans(&mut self) {
        if !self.keeper.loans.is_empty() {
            let loans = std::mem::take(&mut self.keeper.loans);
            self.services().admit(Input::Records(loans.into()));
        }
    }

    fn take_lease(&mut self, owner: Owner, outcome: Result<Records, Denial>) {
        let Some(tenancy) = self.keeper.tenancies.get_mut(&owner) else { return };
        let Some(guest) = self.guests.get_mut(&tenancy.peer).filter(|guest| guest.owner == Some(owner)) else {
            // Its client gave up waiting.
            self.keeper.tenancies.remove(&owner);
            return outcome.into_iter().for_each(|_| self.keeper.database.ask(Errand::Release(owner)));
        };
        match outcome {
            Ok(records) => (tenancy.records, guest.session.lease) = (Some(records), Lease::Held(owner)),
            Err(denial) => {
                self.keeper.tenancies.remove(&owner);
                guest.retry_tick = self.host.ticks + RETRY_TICKS;
                guest.session.lease = if denial == Denial::Elsewhere { Lease::Elsewhere } else { Lease::Unavailable };
            }
        }
    }

    /// Mail from a server with another shape for its topic is dropped.
    fn take_mail(&mut self, mail: &[u8]) -> Option<()> {
        let (name, fingerprint, bytes): (&str, u64, &Bytes) = postcard::from_bytes(mail).ok()?;
        let topic = self.services().cast().topics.get(name)?.clone();
        if topic.fingerprint != fingerprint || topic.kind != Kind::Event {
            log::warn!(target: HOST_NAME, "another server has another shape for `{name}`: run one release on all");
            return None;
        }
        Reader::check(&topic.schema, bytes, 1).ok()?;
        self.services().admit(Input::Crossed(Crossing { topic, key: 0, count: 1, bytes: bytes[..].into() }));
        Some(())
    }

    /// One tick's writes in one world are one batch.
    pub(super) fn commit(&mut self, hall: usize) {
        let writes = self.world(hall).take_writes();
        if writes.is_empty() {
            return;
        }
        let keeper = &mut self.keeper;
        keeper.last_batch += 1;
        for (key, value) in &writes {
            let Some(Tenancy { peer, records: Some(records) }) = keeper.tenancies.get_mut(&Owner::of_key(&key.key))
            else {
                continue;
            };
            match value {
                Some(value) => records.insert(key.clone(), value.clone()),
                None => records.remove(key),
            };
            self.guests.get_mut(peer).into_iter().for_each(|guest| guest.written = keeper.last_batch);
        }
        keeper.database.ask(Errand::Commit { batch: keeper.last_batch, writes });
    }

    pub(super) fn propose(&mut self) {
        for (feature, Proposal { ticket, terms }) in self.services().take() {
            let terms = terms.into_iter().map(|((collection, key), term)| {
                (RecordKey { feature: feature.to_string(), collection, key }, term.values())
            });
            self.keeper.database.ask(Errand::Propose { ticket, terms: terms.collect() });
        }
    }
}
