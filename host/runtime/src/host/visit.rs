//! A client's visit to a server, which stands in for the link to its own authority.

use super::{AUTHORITY, GAME, Host, link::PLAYER};
use crate::{
    remote::{
        Incoming, Line, MAX_DATAGRAM_BYTES, Mirror, Network, PlayoutClock, Quality,
        wire::{self, Down, Heading, Hello, PROTOCOL, Parcel, Stay, Terms, TopicId},
    },
    schema::{Topic, convert},
    world::{Crossing, Input, World},
};
use keel_abi::Buffer;
use keel_contracts::{
    TICK_HZ,
    topic::Topic as _,
    topics::{
        Toast, Tone,
        client::{Confide, Connect, Connection, Disconnect, HostGame, Status},
        inspect::LinkReport,
        net::{self, Corrected, Peer, Peers, Playout, Update},
    },
};
use std::{collections::VecDeque, sync::Arc};

/// Each parcel is in this many datagrams.
const REPEATED_PARCELS: usize = 4;
const REPORTED_SECONDS: usize = 60;
const MALFORMED: &str = "The server sent something that this game cannot read.";

pub struct Visit {
    /// Gone once the visit has ended.
    line: Option<Box<dyn Line>>,
    pub connection: Connection,
    /// What the line said as it opened.
    greeting: (String, Option<String>),
    /// As they were in the hello, by id.
    topics: Arc<[Arc<Topic>]>,
    peer: Peer,
    services: Option<Mirror>,
    instance: Option<Mirror>,
    clock: PlayoutClock,
    parcels_sent: u64,
    recent_parcels: VecDeque<Parcel>,
    ticks: u64,
    last_quality: Quality,
    corrections: usize,
    pub report: LinkReport,
}

impl Host {
    /// Leaves the authority that the game has, and joins a server.
    pub fn connect(&mut self, address: &str) {
        let line = self.network.as_mut().map(|network| network.dial(address));
        self.begin_visit(address, line);
    }

    /// Which authority the game has.
    pub fn connection(&self) -> Connection {
        self.visit.as_ref().map(|visit| visit.connection.clone()).unwrap_or_default()
    }

    /// The line to the server, while there is one.
    pub fn line_quality(&self) -> Option<Quality> {
        Some(self.visit.as_ref()?.line.as_ref()?.quality())
    }

    fn begin_visit(&mut self, address: &str, mut line: Option<Box<dyn Line>>) {
        let (terms, topics) = Terms::of(&[self.view().cast()]);
        let hello = Hello { protocol: PROTOCOL, game: self.view().cast().info.name.clone(), terms: terms.clone() };
        line.iter_mut().for_each(|line| line.send(wire::encode(&hello)));
        let status =
            if line.is_some() { Status::Connecting } else { Status::Failed("This game has no network.".into()) };
        let (greeting, peer, services, instance, clock, parcels_sent, recent_parcels, ticks, last_quality) =
            Default::default();
        self.change_authority(Some(Visit {
            line,
            connection: Connection { address: address.split('#').next().unwrap_or_default().to_owned(), status },
            greeting,
            topics: topics.into(),
            peer,
            services,
            instance,
            clock,
            parcels_sent,
            recent_parcels,
            ticks,
            last_quality,
            corrections: 0,
            report: LinkReport::default(),
        }));
    }

    fn change_authority(&mut self, visit: Option<Visit>) {
        self.tools.share(visit.is_some());
        self.link.restart();
        let peers = Peers(Vec::from_iter(visit.is_none().then_some(PLAYER)));
        self.visit = visit;
        self.sites[AUTHORITY].world.publish(&peers);
        self.sites[AUTHORITY].world.admit(Input::Crossed(Crossing::of::<keel_contracts::topics::Pause>(0, None)));
        self.resend();
        let (connection, link) = (self.connection(), self.link.described());
        let game = self.game();
        game.admit(Input::Forget);
        game.publish(&link);
        game.publish(&connection);
    }

    /// Before the game's tick.
    pub(super) fn hear_server(&mut self) {
        if let Some((visit, network)) = self.visit.as_mut().zip(self.network.as_mut()) {
            visit.hear(&mut self.sites[GAME].world, &mut **network);
        }
    }

    /// After it.
    pub(super) fn tell_server(&mut self) {
        let game = &mut self.sites[GAME].world;
        if let Some(visit) = &mut self.visit {
            visit.tell(game, self.network.as_deref());
        }
        if let Some(network) = &mut self.network {
            network.attend(game, self.visit.as_ref().map_or("", |visit| &visit.connection.address));
        }
    }

    /// Does what the game has asked about servers. A recorded click joins none.
    pub(super) fn obey_client(&mut self) {
        let game = self.game();
        let (leaves, connect, host) = (game.take::<Disconnect>(), game.take::<Connect>(), game.take::<HostGame>());
        if game.is_replaying() {
        } else if let Some((_, Connect { address })) = connect.last() {
            self.connect(address);
        } else if let Some((_, HostGame { experience, is_public })) = host.last() {
            let line = self.network.as_mut().map(|network| network.host(experience, *is_public));
            self.begin_visit("this computer", line);
        } else if !leaves.is_empty() {
            self.leave_server();
        }
    }

    pub(super) fn leave_server(&mut self) {
        if self.visit.is_some() {
            self.change_authority(None);
        }
    }
}

impl Visit {
    fn hear(&mut self, game: &mut World, network: &mut dyn Network) {
        let (before, mut news) = (self.connection.clone(), Vec::new());
        while let Some(incoming) = self.line.as_mut().and_then(|line| line.receive()) {
            let heard = match incoming {
                Incoming::Opened { address, fingerprint, invitation } => {
                    (self.connection.address, self.greeting) = (address, (fingerprint, invitation));
                    Ok(())
                }
                Incoming::Frame(frame) => self.take_frame(&frame, network, &mut news),
                Incoming::Datagram(datagram) => self.take_datagram(&datagram, &mut news).ok_or(MALFORMED.to_owned()),
                Incoming::Closed(reason) => Err(reason),
            };
            if let Err(reason) = heard {
                log::warn!(target: crate::world::HOST_NAME, "{}: {reason}", self.connection.address);
                // A game that has no online play has no screen for it.
                if !game.cast().members.iter().any(|member| member.code.provides(Connect::NAME)) {
                    game.toast(&Toast::new(format!("{}: {reason}", self.connection.address)).tone(Tone::Error));
                }
                let end = if self.services.is_some() { Status::Lost } else { Status::Failed };
                (self.connection.status, self.line) = (end(reason), None);
                news.clear();
                game.admit(Input::Forget);
            }
        }
        if self.connection != before {
            game.publish(&self.connection);
        }
        if let Some(quality) = self.line.as_ref().filter(|_| self.services.is_some()).map(|line| line.quality()) {
            if self.ticks.is_multiple_of(TICK_HZ.into()) {
                self.measure(quality, game);
            }
            self.ticks += 1;
            news.extend(self.clock.advance().map(|tick| Crossing::of(0, Some(&Playout { tick }))));
        }
        news.into_iter().for_each(|news| game.admit(Input::Crossed(news)));
    }

    fn take_frame(&mut self, frame: &[u8], network: &mut dyn Network, news: &mut Vec<Crossing>) -> Result<(), String> {
        match postcard::from_bytes(frame).map_err(|_| MALFORMED)? {
            Down::Farewell(reason) => return Err(reason.to_owned()),
            Down::Welcome { peer, name, first_entity } => {
                let (fingerprint, invitation) = self.greeting.clone();
                self.connection.status = Status::Joined { name: name.to_owned(), fingerprint, invitation };
                (self.peer, self.services) =
                    (peer, Some(Mirror::new(Stay { number: 0, first_entity }, self.topics.clone())));
            }
            Down::Entrust { label, secret } => network.keep(&self.connection.address, label, secret),
            Down::Moved(stay) => {
                let next = stay.map(|stay| Mirror::new(stay, self.topics.clone()));
                news.extend(std::mem::replace(&mut self.instance, next).into_iter().flat_map(Mirror::clear));
            }
            Down::News(heading, items) => {
                if let Some(mirror) = self.mirror(heading, news) {
                    mirror.take_items(heading.tick, items, news).ok_or(MALFORMED)?;
                }
            }
        }
        Ok(())
    }

    fn take_datagram(&mut self, mut datagram: &[u8], news: &mut Vec<Crossing>) -> Option<()> {
        let heading: Heading = wire::take(&mut datagram)?;
        self.clock.hear(heading.tick);
        self.mirror(heading, news).map_or(Some(()), |mirror| mirror.take_motions(heading.tick, datagram, news))
    }

    fn mirror(&mut self, Heading { stay, tick }: Heading, news: &mut Vec<Crossing>) -> Option<&mut Mirror> {
        let mirror = self.services.iter_mut().chain(&mut self.instance).find(|mirror| mirror.stay.number == stay)?;
        news.push(Crossing::of(0, Some(&Update { tick })));
        Some(mirror)
    }

    fn measure(&mut self, quality: Quality, game: &mut World) {
        let last = std::mem::replace(&mut self.last_quality, quality);
        let sent = quality.sent_packets.saturating_sub(last.sent_packets).max(1);
        let LinkReport { ping_ms, loss_percent, corrections } = &mut self.report;
        for (series, value) in [
            (ping_ms, quality.round_trip.as_secs_f32() * 1000.0),
            (loss_percent, quality.lost_packets.saturating_sub(last.lost_packets) as f32 * 100.0 / sent as f32),
            (corrections, std::mem::take(&mut self.corrections) as f32),
        ] {
            series.drain(..series.len().saturating_sub(REPORTED_SECONDS - 1));
            series.push(value);
        }
        let lag_ticks = (quality.round_trip.as_secs_f32() / 2.0 * TICK_HZ as f32).ceil().max(1.0) as u32;
        game.publish(&net::Link { peer: self.peer, lag_ticks });
    }

    fn tell(&mut self, game: &mut World, network: Option<&dyn Network>) {
        self.corrections += game.take::<Corrected>().len();
        let (confided, requests) = (game.take::<Confide>(), game.take_crossings());
        let reveal = |(_, Confide(handle))| Some((handle, network?.reveal(handle)?));
        let parcel = Parcel {
            number: self.parcels_sent,
            confided: confided.into_iter().filter_map(reveal).collect(),
            requests: requests.iter().filter_map(|request| self.as_agreed(request)).collect(),
        };
        let is_empty = parcel.confided.is_empty() && parcel.requests.is_empty();
        let Some(line) = self.line.as_mut().filter(|_| self.services.is_some() && !is_empty) else { return };
        self.parcels_sent += 1;
        line.send(wire::encode(&parcel));
        self.recent_parcels.push_back(parcel);
        while !self.recent_parcels.is_empty() {
            let datagram = wire::encode(&self.recent_parcels);
            let has_secret = self.recent_parcels.iter().any(|parcel| !parcel.confided.is_empty());
            if self.recent_parcels.len() <= REPEATED_PARCELS && datagram.len() <= MAX_DATAGRAM_BYTES && !has_secret {
                return line.send_datagram(datagram);
            }
            self.recent_parcels.pop_front();
        }
    }

    /// In the shape that the hello gave, whatever has been swapped since.
    fn as_agreed(
        &self,
        Crossing { topic, count, bytes, .. }: &Crossing,
    ) -> Option<(TopicId, u32, serde_bytes::ByteBuf)> {
        let id = self.topics.binary_search_by(|agreed| agreed.name.cmp(&topic.name)).ok()?;
        let (agreed, mut out) = (&self.topics[id], Buffer::default());
        if agreed.fingerprint == topic.fingerprint {
            out.push(bytes);
        } else {
            convert(&topic.schema, &agreed.schema, bytes, *count, &mut out).ok()?;
        }
        Some((id.try_into().ok()?, *count, out.to_vec().into()))
    }
}
