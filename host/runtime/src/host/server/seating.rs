//! Takes each client a step toward the records and the instance that the services want for it.
//!
//! A client leaves an instance's `Peers` in one step, so that features can save. Its records leave in the next. They
//! enter another instance only once they are durable, so no two worlds ever hold them.

use super::{
    Errand, Server,
    guest::{Guest, Seat},
    keeping::Tenancy,
};
use crate::{
    remote::wire::{Down, Stay},
    world::{HOST_NAME, Input},
};
use keel_contracts::{
    topic::Topic,
    topics::{
        net::Peer,
        server::{Admissions, Lease},
        store::Owner,
    },
};
use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

const SIGN_IN_TIME: Duration = Duration::from_secs(600);

/// What the services want for one client.
struct Wanted<'a> {
    owner: Option<Owner>,
    instance: Option<&'a str>,
    needs_lease: bool,
}

impl Server {
    pub(super) fn seat_guests(&mut self) {
        let needs_lease = self.services().cast().topics.contains_key(Admissions::NAME);
        let (claims, mut guests) = (std::mem::take(&mut self.wanted), std::mem::take(&mut self.guests));
        let instances = claims.values().flat_map(|instances| &instances.0);
        let seats: BTreeMap<_, _> =
            instances.flat_map(|(name, instance)| instance.players.iter().map(move |peer| (*peer, &**name))).collect();
        let mut stirred = BTreeSet::new();
        guests.retain(|peer, guest| {
            let is_here = guest.shapes.is_some() && !guest.is_gone;
            let admitted = self.admissions.values().find_map(|admissions| admissions.0.get(peer));
            let owner = admitted.copied().filter(|owner| is_here && *owner != Owner::LOCAL);
            let wanted = Wanted { owner, instance: seats.get(peer).copied().filter(|_| is_here), needs_lease };
            if owner.is_some() || !needs_lease {
                guest.idle_since = if is_here { Instant::now() } else { guest.idle_since };
            } else if guest.idle_since.elapsed() > SIGN_IN_TIME {
                guest.dismiss("You did not sign in within ten minutes.");
            }
            stirred.extend(self.usher(*peer, guest, &wanted));
            stirred.extend(self.list(*peer, guest, is_here).then_some(0));
            let stays = is_here || !guest.is_gone || guest.seat != Seat::None || guest.owner.is_some();
            if !stays {
                guest.count_traffic(&mut self.census);
            }
            stays
        });
        (self.wanted, self.guests) = (claims, guests);
        if stirred.contains(&0) {
            let sessions = self.sessions.clone();
            self.services().publish(&sessions);
        }
        stirred.into_iter().for_each(|hall| self.publish_seats(hall));
    }

    pub(super) fn publish_seats(&mut self, hall: usize) {
        let (site, hall) = (self.site(hall), &self.halls[hall]);
        self.host.sites[site].world.publish(&hall.leases);
        self.host.sites[site].world.publish(&hall.peers);
    }

    /// Keeps the services told of a client. True if there is news for them.
    fn list(&mut self, peer: Peer, guest: &mut Guest, is_here: bool) -> bool {
        let (session, services) = (is_here.then_some(&guest.session), &mut self.halls[0]);
        if self.sessions.0.get(&peer) == session {
            return false;
        }
        match session.zip(guest.shapes.clone()) {
            Some((session, shapes)) => {
                if self.sessions.0.insert(peer, session.clone()).is_none() {
                    guest.send(&Down::Welcome { peer, name: &self.info.name, first_entity: services.first_entity });
                    services.peers.0.push(peer);
                    services.broadcast.add(peer, Stay { number: 0, first_entity: services.first_entity }, shapes);
                }
            }
            None => {
                log::info!(target: HOST_NAME, "Peer {} left", peer.0);
                self.sessions.0.remove(&peer);
                services.peers.0.retain(|other| *other != peer);
                services.broadcast.remove(peer);
            }
        }
        true
    }

    /// Gives the hall whose seats it changed.
    fn usher(&mut self, peer: Peer, guest: &mut Guest, wanted: &Wanted) -> Option<usize> {
        match &guest.seat {
            Seat::In(name) => {
                let can_move = |next: &str| next != name && !self.keeper.is_down && self.hall_named(next).is_some();
                let hall = self
                    .hall_named(name)
                    .filter(|_| guest.owner != wanted.owner || wanted.instance.is_none_or(can_move))?;
                self.halls[hall].peers.0.retain(|other| *other != peer);
                self.halls[hall].broadcast.remove(peer);
                (guest.seat, guest.session.instance) = (Seat::Leaving(name.clone()), None);
                guest.move_out(self.keeper.durable);
                Some(hall)
            }
            Seat::Leaving(name) => {
                let hall = self.hall_named(name)?;
                guest.seat = Seat::None;
                self.carry_records(guest.owner, hall, false);
                self.halls[hall].leases.owners.remove(&peer);
                Some(hall)
            }
            Seat::None => {
                self.lease(peer, guest, wanted.owner);
                let is_leased = matches!(guest.session.lease, Lease::Held(_)) || !wanted.needs_lease;
                let name = wanted.instance.filter(|_| is_leased && guest.written <= self.keeper.durable)?;
                let (index, shapes) = (self.hall_named(name)?, guest.shapes.clone()?);
                self.carry_records(guest.owner, index, true);
                let hall = &mut self.halls[index];
                hall.leases.owners.extend(guest.owner.map(|owner| (peer, owner)));
                hall.peers.0.push(peer);
                hall.broadcast.add(peer, guest.move_in(hall.first_entity), shapes);
                (guest.seat, guest.session.instance) = (Seat::In(name.to_owned()), Some(name.to_owned()));
                Some(index)
            }
        }
    }

    fn lease(&mut self, peer: Peer, guest: &mut Guest, wanted: Option<Owner>) {
        let keeper = &mut self.keeper;
        if guest.owner != wanted {
            // One that is still being asked for is let go when its answer comes.
            if let Lease::Held(owner) = guest.session.lease {
                keeper.tenancies.remove(&owner);
                keeper.database.ask(Errand::Release(owner));
            }
            (guest.owner, guest.retry_tick) = (wanted, 0);
            guest.session.lease = if wanted.is_some() { Lease::Loading } else { Lease::None };
        }
        let is_free = |owner: &Owner| !keeper.tenancies.contains_key(owner) && self.host.ticks >= guest.retry_tick;
        if let Some(owner) = wanted.filter(is_free) {
            keeper.tenancies.insert(owner, Tenancy { peer, records: None });
            keeper.database.ask(Errand::Lease(owner));
        }
    }

    fn carry_records(&mut self, owner: Option<Owner>, hall: usize, is_arriving: bool) {
        let tenancy = owner.and_then(|owner| self.keeper.tenancies.get(&owner));
        let records = tenancy.into_iter().flat_map(|tenancy| tenancy.records.iter().flatten());
        let writes = records.map(|(key, value)| (key.clone(), is_arriving.then(|| value.clone()))).collect();
        self.world(hall).admit(Input::Records(writes));
    }
}
