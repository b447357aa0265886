//! Finding a case's instance, on this server or on another of its database. A server is hailed only while staff have
//! one of its cases open.

use super::Services;
use crate::{
    case::Place,
    content::Settings,
    link::{Beacon, Hail, Neighbour, Scene},
};
use keel_contracts::{
    prelude::*,
    topics::{Address, server::ServerInfo},
};
use realm_contracts::Presence;
use std::collections::BTreeSet;

/// A server that has been silent for this long has stopped.
const BELIEVED_BEATS: u64 = 5;

impl Services {
    pub(super) fn scene(&self, place: &Place, ctx: &mut Ctx) -> Scene {
        match self.beacons.get(&place.server) {
            _ if self.is_live(place, ctx) => Scene::Here,
            Some((it, _)) if it.started_seconds <= place.seen_seconds && it.instances.contains(&place.instance) => {
                Scene::Abroad(it.neighbour.clone())
            }
            _ => Scene::Gone,
        }
    }

    pub(super) fn hail(&mut self, ctx: &mut Ctx) {
        self.beacons.retain(|_, (_, until_beat)| self.beats < *until_beat);
        let places = self.seats.values().filter_map(|seat| Some(&seat.desk.as_ref()?.file.as_ref()?.case.place));
        for server in BTreeSet::from_iter(places.filter(|place| !place.instance.is_empty()).map(|place| place.server)) {
            if ctx.get::<ServerInfo>().is_some_and(|own| own.id != server) {
                ctx.post(Address::Servers, Hail(server));
            }
        }
    }

    pub fn answer_hail(&self, &Hail(server): &Hail, ctx: &mut Ctx) {
        let own = ctx.get::<ServerInfo>().filter(|own| own.id == server);
        let Some((own, started_seconds)) = own.zip(self.started_seconds) else { return };
        let neighbour = Neighbour { name: own.name, address: ctx.settings::<Settings>().address.clone() };
        let instances = ctx.get::<Presence>().unwrap_or_default().0.into_values().map(|it| it.instance).collect();
        ctx.post(Address::Servers, Beacon { server, neighbour, started_seconds, instances });
    }

    pub fn note_beacon(&mut self, beacon: &Beacon, ctx: &mut Ctx) {
        self.beacons.insert(beacon.server, (beacon.clone(), self.beats + BELIEVED_BEATS));
        self.show_desks(ctx);
    }
}
