//! One client, which may be hostile: its hello, its requests, and what waits to be sent to it.

use super::{Census, Server, pacing::Pacer};
use crate::{
    remote::{
        Incoming, Line, Shapes, Waiting,
        wire::{self, Down, Hello, PROTOCOL, Parcel, Stay},
    },
    schema::Reader,
    world::{Crossing, HOST_NAME, Input},
};
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use keel_contracts::{
    topic::Kind,
    topics::{net::Peer, server::Session, store::Owner, ui::SecretHandle},
};
use std::{
    collections::VecDeque,
    num::NonZeroU32,
    time::{Duration, Instant},
};

const HELLO_TIME: Duration = Duration::from_secs(10);
/// A client spends one for each packet, request and KiB. Play takes about 400 a second.
const ALLOWANCE: Quota = Quota::per_second(NonZeroU32::new(1500).unwrap()).allow_burst(NonZeroU32::new(6000).unwrap());
/// What is left over waits for the next tick, so that a burst holds up nobody else.
const SPENT_IN_A_TICK: u32 = 96;
const MAX_PARCEL_REQUESTS: u32 = 256;
const SECRET_COST: u32 = 200;
const MAX_SECRET_BYTES: usize = 2048;
const MAX_WAITING_BYTES: usize = 16 << 20;

const MALFORMED: &str = "The server could not read what this game sent.";
const FLOODING: &str = "This game sent more than the server allows.";

#[derive(Clone, Default, PartialEq)]
pub enum Seat {
    #[default]
    None,
    In(String),
    /// It has left the instance's `Peers`, and its records are still there.
    Leaving(String),
}

pub struct Guest {
    line: Box<dyn Line>,
    /// It stays until its records are out of its instance.
    pub is_gone: bool,
    /// It has these once its terms are met. It is welcomed when the services are told of it.
    pub shapes: Option<Shapes>,
    pub session: Session,
    pub seat: Seat,
    /// Whose records it has, or has asked for.
    pub owner: Option<Owner>,
    /// Since when it has had no admission.
    pub idle_since: Instant,
    pub retry_tick: u64,
    stays: u8,
    next_parcel: u64,
    pacer: Pacer<Vec<Crossing>>,
    allowance: DefaultDirectRateLimiter,
    /// The last batch that wrote its records, and the last such that an update has followed.
    pub written: u64,
    told_of: u64,
    /// Frames, each behind a batch.
    waiting: VecDeque<(u64, Vec<u8>)>,
}

/// What a client sent in one tick.
#[derive(Default)]
struct Heard {
    hello: Option<Hello>,
    confided: Vec<(SecretHandle, String)>,
    requests: Vec<Crossing>,
    spent: u32,
}

impl Guest {
    pub fn new(line: Box<dyn Line>, origin: String, is_local: bool) -> Self {
        let (is_gone, shapes, seat, owner, retry_tick, stays, next_parcel, written, told_of, waiting) =
            Default::default();
        Self {
            line,
            is_gone,
            shapes,
            session: Session { origin, is_local, ..Session::default() },
            seat,
            owner,
            idle_since: Instant::now(),
            retry_tick,
            stays,
            next_parcel,
            pacer: Pacer::default(),
            allowance: RateLimiter::direct(ALLOWANCE),
            written,
            told_of,
            waiting,
        }
    }

    pub fn send(&mut self, frame: &Down) {
        if !self.is_gone {
            self.line.send(wire::encode(frame));
        }
    }

    pub fn dismiss(&mut self, reason: &str) {
        self.send(&Down::Farewell(reason));
        if !std::mem::replace(&mut self.is_gone, true) {
            self.line.close(reason.lines().next().unwrap_or_default());
        }
    }

    pub fn count_traffic(&self, census: &mut Census) {
        let quality = self.line.quality();
        census.sent_bytes += quality.sent_bytes;
        census.received_bytes += quality.received_bytes;
    }

    /// Asked once for each update.
    pub fn waiting(&mut self, durable: u64, is_down: bool) -> Waiting {
        let has_new_writes = std::mem::replace(&mut self.told_of, self.written) != self.written;
        match self.written > durable {
            false => Waiting::Nothing,
            true if is_down && !has_new_writes => Waiting::Rows,
            true => Waiting::All,
        }
    }

    pub fn dispatch(&mut self, frame: Option<Vec<u8>>, waiting_frame: Option<Vec<u8>>, datagrams: Vec<Vec<u8>>) {
        if self.is_gone {
            return;
        }
        frame.into_iter().for_each(|frame| self.line.send(frame));
        datagrams.into_iter().for_each(|datagram| self.line.send_datagram(datagram));
        if let Some(frame) = waiting_frame {
            self.waiting.push_back((self.written, frame));
            if self.waiting.iter().map(|(_, frame)| frame.len()).sum::<usize>() > MAX_WAITING_BYTES {
                self.dismiss("The server has been unable to save for too long.");
            }
        }
    }

    /// Sends what was waiting for batches up to this one.
    pub fn release(&mut self, durable: u64) {
        while let Some((_, frame)) = self.waiting.pop_front_if(|(batch, _)| *batch <= durable && !self.is_gone) {
            self.line.send(frame);
        }
    }

    pub fn move_out(&mut self, durable: u64) {
        self.waiting.push_back((self.written, wire::encode(&Down::Moved(None))));
        self.release(durable);
    }

    pub fn move_in(&mut self, first_entity: u64) -> Stay {
        self.stays = self.stays % u8::MAX + 1;
        let stay = Stay { number: self.stays, first_entity };
        self.send(&Down::Moved(Some(stay)));
        stay
    }

    fn hear(&mut self, peer: Peer) -> Result<Heard, String> {
        let mut heard = Heard::default();
        while !self.is_gone && heard.hello.is_none() && heard.spent < SPENT_IN_A_TICK {
            match self.line.receive() {
                None => break,
                Some(Incoming::Closed(_) | Incoming::Opened { .. }) => self.is_gone = true,
                Some(Incoming::Frame(frame)) if self.shapes.is_none() => heard.hello = Some(hello(&frame)?),
                Some(Incoming::Frame(frame)) => {
                    heard.spent += 1 + (frame.len() >> 10) as u32;
                    let parcel: Parcel = postcard::from_bytes(&frame).map_err(|_| MALFORMED)?;
                    (parcel.number <= self.next_parcel).then_some(()).ok_or(MALFORMED)?;
                    self.open(peer, parcel, &mut heard)?;
                }
                Some(Incoming::Datagram(datagram)) => {
                    heard.spent += 1;
                    let parcels: Vec<Parcel> = postcard::from_bytes(&datagram).map_err(|_| MALFORMED)?;
                    parcels.into_iter().try_for_each(|parcel| self.open(peer, parcel, &mut heard))?;
                }
            }
        }
        if NonZeroU32::new(heard.spent).is_some_and(|spent| !matches!(self.allowance.check_n(spent), Ok(Ok(())))) {
            return Err(FLOODING.to_owned());
        }
        if self.shapes.is_none() && heard.hello.is_none() && self.idle_since.elapsed() > HELLO_TIME {
            return Err("This game did not say hello in time.".to_owned());
        }
        Ok(Heard { requests: self.pacer.due().flatten().collect(), ..heard })
    }

    /// Only the next parcel is opened. An earlier one is a repeat, and a later one comes again on the stream.
    fn open(&mut self, peer: Peer, parcel: Parcel, heard: &mut Heard) -> Result<(), &'static str> {
        let Some(shapes) = self.shapes.as_ref().filter(|_| parcel.number == self.next_parcel) else { return Ok(()) };
        self.next_parcel += 1;
        let count = parcel.requests.iter().fold(0_u32, |sum, (_, count, _)| sum.saturating_add((*count).max(1)));
        if count > MAX_PARCEL_REQUESTS || parcel.confided.iter().any(|(_, secret)| secret.len() > MAX_SECRET_BYTES) {
            return Err(FLOODING);
        }
        heard.spent += count + SECRET_COST * parcel.confided.len() as u32;
        heard.confided.extend(parcel.confided);
        let mut requests = Vec::new();
        for (id, count, bytes) in parcel.requests {
            // The client may have a feature that the server has left out.
            let Some(topic) = shapes.get(usize::from(id)).ok_or(MALFORMED)? else { continue };
            if topic.kind != Kind::Request {
                return Err("This game sent what only the server may.");
            }
            Reader::check(&topic.schema, &bytes, count).map_err(|_| MALFORMED)?;
            requests.push(Crossing { topic: topic.clone(), key: peer.0, count, bytes: bytes.into_vec().into() });
        }
        self.pacer.push(requests);
        Ok(())
    }
}

fn hello(frame: &[u8]) -> Result<Hello, String> {
    match wire::take::<u32>(&mut &*frame).ok_or(MALFORMED)? {
        PROTOCOL => Ok(postcard::from_bytes(frame).map_err(|_| MALFORMED)?),
        other => {
            Err(format!("The server speaks protocol {PROTOCOL}, and this game {other}. Update the older of them."))
        }
    }
}

impl Server {
    pub(super) fn hear_guests(&mut self) {
        for peer in Vec::from_iter(self.guests.keys().copied()) {
            let Some(guest) = self.guests.get_mut(&peer) else { continue };
            let (heard, seat) = (guest.hear(peer), guest.seat.clone());
            let hall = if let Seat::In(instance) = &seat { self.hall_named(instance) } else { None };
            let taken = heard.and_then(|Heard { hello, confided, requests, .. }| {
                self.confided.extend(confided.into_iter().map(|(handle, secret)| (peer, handle, secret)));
                for hall in std::iter::once(0).chain(hall) {
                    let world = self.world(hall);
                    for request in &requests {
                        if world.is_heard(&request.topic.name) {
                            world.admit(Input::Crossed(request.clone()));
                        }
                    }
                }
                hello.map_or(Ok(()), |hello| self.welcome(peer, &hello))
            });
            if let Some((reason, guest)) = taken.err().zip(self.guests.get_mut(&peer).filter(|guest| !guest.is_gone)) {
                let headline = reason.lines().next().unwrap_or_default();
                log::info!(target: HOST_NAME, "Refused peer {} from {}: {headline}", peer.0, guest.session.origin);
                self.census.refused_clients += 1;
                guest.dismiss(&reason);
            }
        }
    }

    fn welcome(&mut self, peer: Peer, hello: &Hello) -> Result<(), String> {
        if self.guests.values().filter(|guest| guest.shapes.is_some() && !guest.is_gone).count() >= self.max_players {
            return Err(format!("The server is full: it takes {} players.", self.max_players));
        }
        let shapes = hello
            .terms
            .meet(&self.casts())
            .map_err(|differences| self.repertoire.refusal(&hello.game, &differences))?;
        if let Some(guest) = self.guests.get_mut(&peer) {
            log::info!(target: HOST_NAME, "Peer {} joined from {}", peer.0, guest.session.origin);
            guest.shapes = Some(shapes.into());
        }
        Ok(())
    }
}
