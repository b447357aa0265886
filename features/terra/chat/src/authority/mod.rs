//! In the services' world: routes each line to those who should hear it. Only [`earshot`] runs in an instance.

pub mod earshot;
mod preferences;
pub mod transcript;

use crate::{
    content::Rules,
    link::{Amend, Audience, Channel, Declined, Heard, Route, Say, Speaker, Tuning},
    text,
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{Address, Awaiting, net::Peer, store::Owner},
};
use preferences::Preferences;
use realm_contracts::{Abroad, Clan, ClanOf, Fireteams, Player, Presence};
use std::collections::{BTreeMap, VecDeque};
use transcript::Transcript;

/// Changes that come this close together are told as one.
const RETUNE_TICKS: u32 = 6;

/// Those who may be on any server.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
pub enum Afar {
    Clan(u64),
    Account(Owner),
}

impl Afar {
    fn includes(self, character: CharacterId, ctx: &mut Ctx) -> bool {
        match self {
            Self::Clan(id) => clan_of(character, ctx).is_some_and(|clan| clan.id == id),
            Self::Account(owner) => character.owner() == owner,
        }
    }
}

/// From one server's services to the others'.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.chat.relayed", private)]
pub struct Relayed {
    to: Afar,
    line: Heard,
}

/// From the services to the speaker's instance, which knows where everyone stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.chat.carry", private)]
pub struct Carry {
    speaker: Peer,
    line: Heard,
}

/// Answers a [`Carry`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.chat.carried", private)]
pub struct Carried {
    hearers: Vec<Peer>,
    line: Heard,
}

#[derive(Serialize, Deserialize)]
pub struct Retune;

/// A player who is in the world.
#[derive(Default, Serialize, Deserialize)]
struct Seat {
    player: Player,
    lines: Allowance,
    amends: Allowance,
    /// In the order asked. The first is with the database.
    unsaved: VecDeque<Amend>,
    told: Option<Tuning>,
}

/// It has seats only in the services' world, and ignores whoever has none.
#[derive(Default, Serialize, Deserialize)]
pub struct Switchboard {
    seats: BTreeMap<Peer, Seat>,
    saving: Awaiting<Peer>,
    is_retuning: bool,
    #[serde(default)]
    pub transcript: Transcript,
}

fn clan_of(character: CharacterId, ctx: &mut Ctx) -> Option<Clan> {
    ctx.call(ClanOf(character)).ok().flatten()
}

impl Switchboard {
    pub fn seat(&mut self, presence: Option<&Presence>, ctx: &mut Ctx) {
        let players = presence.map(|presence| presence.0.clone()).unwrap_or_default();
        self.seats.retain(|peer, seat| players.get(peer).is_some_and(|player| player.owner == seat.player.owner));
        players.into_iter().for_each(|(peer, player)| self.seats.entry(peer).or_default().player = player);
        self.retune_soon(ctx);
    }

    /// Any shared record may be a clan's, so each that changes calls for this.
    pub fn retune_soon(&mut self, ctx: &mut Ctx) {
        if !self.seats.is_empty() && !std::mem::replace(&mut self.is_retuning, true) {
            ctx.after(RETUNE_TICKS, Retune);
        }
    }

    pub fn retune(&mut self, _: Retune, ctx: &mut Ctx) {
        self.is_retuning = false;
        for (peer, Seat { player, told, .. }) in &mut self.seats {
            let Preferences { channel, muted } = Preferences::of(player.owner, ctx).unwrap_or_default();
            let clan = clan_of(player.passenger.character, ctx).map(|clan| clan.name);
            let is_open = |channel: &Channel| match channel {
                Channel::Clan => clan.is_some(),
                Channel::Match => player.posting.fixture().is_some(),
                _ => true,
            };
            let channels = Channel::ALL.into_iter().filter(is_open).collect();
            let tuning = Tuning { me: player.owner, channels, clan, remembered: channel, muted };
            if told.as_ref() != Some(&tuning) {
                ctx.post(Address::Peer(*peer), told.insert(tuning).clone());
            }
        }
    }

    pub fn say(&mut self, peer: Peer, say: &Say, ctx: &mut Ctx) {
        let Some(seat) = self.seats.get_mut(&peer) else { return };
        let outcome = if seat.lines.spend(ctx.content::<Rules>().pace, ctx.game_tick()) {
            self.route(peer, say, ctx)
        } else {
            Err(Declined::TooFast)
        };
        outcome.unwrap_or_else(|why| ctx.post(Address::Peer(peer), why));
    }

    fn route(&mut self, peer: Peer, say: &Say, ctx: &mut Ctx) -> Result<(), Declined> {
        let player = self.seats[&peer].player.clone();
        let text = text::clean(&say.text, ctx.content())?;
        let route = match say.to {
            Audience::Channel(channel) => Route::Channel(channel),
            Audience::Whisper(owner) => Route::Whisper(self.find_other(player.owner, owner, ctx)?),
        };
        let line = Heard { from: Speaker { owner: player.owner, name: player.passenger.name.clone() }, route, text };
        match say.to {
            Audience::Channel(Channel::Fireteam) => {
                let fireteams = ctx.get::<Fireteams>().unwrap_or_default();
                self.deliver(fireteams.of(peer).map_or(&[peer], |fireteam| &fireteam.members[..]), &line, ctx);
            }
            Audience::Channel(Channel::Clan) => {
                let clan = clan_of(player.passenger.character, ctx).ok_or(Declined::NoClan)?;
                self.relay(Afar::Clan(clan.id), line, ctx);
            }
            Audience::Channel(Channel::Match) if player.posting.fixture().is_none() => return Err(Declined::NoMatch),
            Audience::Channel(Channel::Match | Channel::General) => {
                self.deliver(&self.peers(|other| other.instance == player.instance), &line, ctx);
            }
            Audience::Channel(Channel::Proximity) => {
                ctx.post(Address::Child(player.instance.clone()), Carry { speaker: peer, line });
            }
            Audience::Whisper(owner) => {
                self.deliver(&[peer], &line, ctx);
                self.relay(Afar::Account(owner), line, ctx);
            }
        }
        Ok(())
    }

    /// Someone who is in the world, on this server or another.
    fn find_other(&self, me: Owner, owner: Owner, ctx: &mut Ctx) -> Result<Speaker, Declined> {
        if owner == me {
            return Err(Declined::Yourself);
        }
        let here =
            self.seats.values().find(|seat| seat.player.owner == owner).map(|seat| seat.player.passenger.clone());
        let passenger = here.or_else(|| ctx.get::<Abroad>()?.0.remove(&owner)).ok_or(Declined::Offline)?;
        Ok(Speaker { owner, name: passenger.name })
    }

    fn peers(&self, mut is_wanted: impl FnMut(&Player) -> bool) -> Vec<Peer> {
        self.seats.iter().filter(|(_, seat)| is_wanted(&seat.player)).map(|(peer, _)| *peer).collect()
    }

    /// To this server's players, and to the other servers if it has a hearer there.
    fn relay(&mut self, to: Afar, line: Heard, ctx: &mut Ctx) {
        let relayed = Relayed { to, line };
        self.pass_on(&relayed, ctx);
        if ctx.get::<Abroad>().is_some_and(|abroad| abroad.0.values().any(|it| to.includes(it.character, ctx))) {
            ctx.post(Address::Servers, relayed);
        }
    }

    pub fn pass_on(&mut self, Relayed { to, line }: &Relayed, ctx: &mut Ctx) {
        self.deliver(&self.peers(|player| to.includes(player.passenger.character, ctx)), line, ctx);
    }

    pub fn carried(&mut self, Carried { hearers, line }: &Carried, ctx: &mut Ctx) {
        self.deliver(hearers, line, ctx);
    }

    /// A speaker never learns that they are muted.
    fn deliver(&mut self, peers: &[Peer], line: &Heard, ctx: &mut Ctx) {
        let mut hearers = Vec::new();
        for (peer, seat) in peers.iter().filter_map(|peer| self.seats.get_key_value(peer)) {
            if !Preferences::of(seat.player.owner, ctx).is_ok_and(|it| it.mutes(line.from.owner)) {
                ctx.post(Address::Peer(*peer), line.clone());
                hearers.push(seat.player.owner);
            }
        }
        self.transcript.note(line, hearers, ctx);
    }
}
