//! Who is in the world, and with whom. All of these are in the services' world.

use crate::{Passenger, Posting};
use campaign_contracts::CharacterId;
use keel_contracts::{
    prelude::*,
    topics::{net::Peer, store::Owner},
};
use std::collections::BTreeMap;

/// Each of this server's players who is in the world, or on their way from one area to another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.realm.presence")]
pub struct Presence(pub BTreeMap<Peer, Player>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Player {
    pub owner: Owner,
    pub passenger: Passenger,
    /// The name of the instance that they are in, or bound for.
    pub instance: String,
    pub posting: Posting,
    /// What players call its area.
    pub place: String,
}

/// Each player who is in the world on another server of the same database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.social.abroad")]
pub struct Abroad(pub BTreeMap<Owner, Passenger>);

/// Everyone in the [`Presence`] is in one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
#[topic(state = "terra.social.fireteams")]
pub struct Fireteams(pub Vec<Fireteam>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Fireteam {
    /// It is never used twice.
    pub id: u64,
    /// Oldest first. The first leads.
    pub members: Vec<Peer>,
}

impl Fireteams {
    pub fn of(&self, peer: Peer) -> Option<&Fireteam> {
        self.0.iter().find(|fireteam| fireteam.members.contains(&peer))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.social.clan-of", reply = Option<Clan>)]
pub struct ClanOf(pub CharacterId);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Clan {
    pub id: u64,
    pub name: String,
}

/// From an instance to the services: a character is gone for good.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "terra.realm.retired")]
pub struct Retired(pub CharacterId);

/// What one player has lately said that another was sent, oldest first. `chat` answers, for a report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(call = "terra.chat.overheard", reply = Vec<Remark>, private)]
pub struct Overheard {
    pub speaker: Owner,
    pub hearer: Owner,
}

/// A line of chat, as the server had it. Cases store these, so a new field needs a default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Data)]
pub struct Remark {
    /// In Unix time.
    pub at_seconds: u64,
    pub channel: String,
    pub text: String,
}
