//! In the services' world: seats each player who is in the world, and decides their petitions, one at a time.
//!
//! What changes a shared record is answered only once the database has it. In Solo every petition is refused, and in an
//! instance none is heard.

mod books;
mod census;
pub mod clans;
mod code;
mod discord;
mod fireteams;
mod friends;
mod people;
mod sight;

use crate::{
    answer::{Answer, Done, Refusal},
    content::Rules,
    link::{Brief, Group, Lists, Petition},
};
use books::{Card, Draft, Member, Page, Profile};
use campaign_contracts::CharacterId;
pub use census::Census;
use census::Neighbours;
use code::Code;
use discord::{Call, Courier, Letter};
use fireteams::Muster;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{
        Address, Awaiting, Ticket,
        net::Peer,
        server::ServerInfo,
        store::{Decided, Owner, Proposal, Verdict},
    },
};
use online_contracts::{Erased, SignedIn};
use realm_contracts::{Passenger, Player, Presence, Retired};
use std::collections::{BTreeMap, VecDeque};

/// Changes that come this close together are told as one.
const REFRESH_TICKS: u32 = 6;
/// How long a chore waits for a database that is out of reach.
const RETRY_TICKS: u32 = 2 * TICK_HZ;
/// How many of one player's petitions may wait, and how much text one may carry.
const MAX_WAITING: usize = 8;
const MAX_TYPED_BYTES: usize = 512;

/// A player who is in the world.
#[derive(Default, Serialize, Deserialize)]
struct Seat {
    player: Player,
    allowance: Allowance,
    /// In the order asked. The first is with the database.
    waiting: VecDeque<Petition>,
    saving: Option<Ticket>,
    is_watching: bool,
    /// As they were last sent.
    brief: Brief,
    lists: Option<Lists>,
}

impl Seat {
    fn member(&self) -> Member {
        Member::from(&self.player.passenger)
    }
}

impl From<&Passenger> for Member {
    fn from(passenger: &Passenger) -> Self {
        Self { character: passenger.character, name: passenger.name.clone() }
    }
}

/// A change that nobody asked for. It is tried until it is saved.
#[derive(Serialize, Deserialize)]
pub enum Chore {
    Enrol(Member),
    Retire(CharacterId),
    Erase(Owner),
}

/// What a petition comes to, once it holds.
#[derive(Serialize, Deserialize)]
enum Grant {
    Done(Done),
    Invite(Letter),
}

#[derive(Serialize, Deserialize)]
enum Saving {
    Petition(Peer, Grant),
    Chore(Chore),
}

#[derive(Serialize, Deserialize)]
pub enum Due {
    Refresh,
    Heartbeat,
    Chore(Chore),
    Discord(Call),
}

#[derive(Default, Serialize, Deserialize)]
pub struct Authority {
    seats: BTreeMap<Peer, Seat>,
    muster: Muster,
    neighbours: Neighbours,
    pub courier: Courier,
    saving: Awaiting<Saving>,
    is_refreshing: bool,
}

fn answer(peer: Peer, outcome: Result<Done, Refusal>, ctx: &mut Ctx) {
    ctx.post(Address::Peer(peer), Answer(outcome));
}

impl Authority {
    pub fn seat(&mut self, presence: Option<&Presence>, ctx: &mut Ctx) {
        let players = presence.map(|presence| presence.0.clone()).unwrap_or_default();
        if players.is_empty() && self.seats.is_empty() {
            return;
        }
        let (rules, now, mut arrivals) = (ctx.content::<Rules>(), ctx.game_tick(), Vec::new());
        let has_gone = |peer: &Peer, seat: &mut Seat| {
            players.get(peer).is_none_or(|player| player.passenger.character != seat.player.passenger.character)
        };
        for (peer, seat) in self.seats.extract_if(.., has_gone) {
            // One who left by the menu is still signed in.
            if ctx.get().is_some_and(|SignedIn(accounts)| !accounts.contains_key(&peer)) {
                self.muster.miss(peer, seat.player.passenger.character, now, rules);
            }
        }
        for (peer, player) in players {
            let member = Member::from(&player.passenger);
            if !self.seats.contains_key(&peer) {
                arrivals.push((peer, member.character));
                if !people::is_enrolled(&member, ctx) {
                    self.do_chore(Chore::Enrol(member), ctx);
                }
            }
            self.seats.entry(peer).or_default().player = player;
        }
        self.muster.keep(&Vec::from_iter(self.seats.keys().copied()));
        arrivals.into_iter().for_each(|(peer, character)| self.muster.readmit(peer, character, now, rules));
        ctx.set(&self.muster.fireteams);
        self.refresh_soon(ctx);
    }

    pub fn refresh_soon(&mut self, ctx: &mut Ctx) {
        if !std::mem::replace(&mut self.is_refreshing, true) {
            ctx.after(REFRESH_TICKS, Due::Refresh);
        }
    }

    pub fn fall_due(&mut self, due: Due, ctx: &mut Ctx) {
        match due {
            Due::Refresh => {
                self.is_refreshing = false;
                self.announce(false, ctx);
                self.show(ctx);
            }
            Due::Heartbeat => self.beat(ctx),
            Due::Chore(chore) => self.do_chore(chore, ctx),
            Due::Discord(call) => self.courier.call(call, ctx),
        }
    }

    pub fn retire(&mut self, Retired(character): &Retired, ctx: &mut Ctx) {
        if ctx.get::<ServerInfo>().is_some_and(|server| server.instance.is_none()) {
            self.do_chore(Chore::Retire(*character), ctx);
        }
    }

    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        for id in erased.ids::<Card>("", ctx) {
            self.do_chore(Chore::Retire(CharacterId(id)), ctx);
        }
        if Profile::read(erased.0, ctx).is_ok_and(|profile| profile != Profile::default()) {
            self.do_chore(Chore::Erase(erased.0), ctx);
        }
    }

    fn do_chore(&mut self, chore: Chore, ctx: &mut Ctx) {
        let mut draft = Draft::new(ctx);
        let outcome = match &chore {
            Chore::Enrol(member) => people::enrol(member, &mut draft),
            Chore::Retire(character) => people::retire(*character, &mut draft),
            Chore::Erase(owner) => friends::erase(*owner, &mut draft),
        };
        match outcome.map(|()| draft.proposal) {
            Ok(proposal) => _ = self.propose(proposal, Saving::Chore(chore), ctx),
            Err(why) => log::warn!("a character's social record is left as it was: {why}"),
        }
    }

    fn propose(&mut self, proposal: Proposal, saving: Saving, ctx: &mut Ctx) -> Ticket {
        let ticket = self.saving.add(ctx, saving);
        ctx.send(Proposal { ticket, ..proposal });
        ticket
    }

    pub fn hear(&mut self, peer: Peer, petition: &Petition, ctx: &mut Ctx) {
        let Some(seat) = self.seats.get_mut(&peer) else {
            return match ctx.get::<ServerInfo>() {
                _ if matches!(petition, Petition::Watch(_)) => {}
                None => answer(peer, Err(Refusal::Solo), ctx),
                Some(ServerInfo { instance: None, .. }) => answer(peer, Err(Refusal::NotInWorld), ctx),
                Some(_) => {}
            };
        };
        if let Petition::Watch(is_watching) = *petition {
            seat.is_watching = is_watching;
            return self.refresh_soon(ctx);
        }
        if seat.waiting.len() >= MAX_WAITING || !seat.allowance.spend(ctx.content::<Rules>().pace, ctx.game_tick()) {
            return answer(peer, Err(Refusal::TooFast), ctx);
        }
        if petition.typed().is_some_and(|text| text.len() > MAX_TYPED_BYTES) {
            return answer(peer, Err(Refusal::TooLong), ctx);
        }
        seat.waiting.push_back(petition.clone());
        if seat.saving.is_none() {
            self.serve(peer, ctx);
        }
    }

    /// Decides a player's petitions until one has to wait for the database.
    fn serve(&mut self, peer: Peer, ctx: &mut Ctx) {
        while let Some(petition) = self.seats.get(&peer).and_then(|seat| seat.waiting.front()).cloned() {
            let mut draft = Draft::new(ctx);
            match (self.decide(peer, &petition, &mut draft), draft.proposal) {
                (Ok(grant), proposal) if proposal != Proposal::default() => {
                    let ticket = self.propose(proposal, Saving::Petition(peer, grant), ctx);
                    self.seats.entry(peer).and_modify(|seat| seat.saving = Some(ticket));
                    return;
                }
                (outcome, _) => self.conclude(peer, outcome, ctx),
            }
        }
    }

    fn decide(&mut self, peer: Peer, petition: &Petition, draft: &mut Draft) -> Result<Grant, Refusal> {
        let me = &self.seats[&peer].member();
        match *petition {
            Petition::Send(group, ref to) => {
                let guest = people::find(to, draft.ctx)?;
                return Ok(Grant::Invite(match group {
                    Group::Fireteam => self.invite(peer, guest.owner(), draft.ctx)?,
                    Group::Clan => clans::invite(me, &guest, draft)?,
                }));
            }
            Petition::Redeem(ref code) => return self.redeem(peer, me, &Code::typed(code), draft.ctx).map(Grant::Done),
            Petition::Found(ref name) => return clans::found(me, name, draft).map(Grant::Done),
            Petition::Befriend(ref other) => {
                return friends::befriend(me.owner(), people::find(other, draft.ctx)?, draft).map(Grant::Done);
            }
            Petition::Watch(_) => {}
            Petition::Join(owner) => self.join(peer, me, owner, draft.ctx)?,
            Petition::LeaveFireteam => self.muster.leave(peer),
            Petition::Remove(owner) => self.remove(peer, owner, draft.ctx)?,
            Petition::AcceptClan(clan) => clans::accept(me, clan, draft)?,
            Petition::DeclineClan(clan) => clans::take_invite(me, clan, draft)?,
            Petition::LeaveClan => clans::leave(me, draft)?,
            Petition::Expel(character) => clans::expel(me, character, draft)?,
            Petition::Unfriend(owner) => friends::unfriend(me.owner(), owner, draft)?,
            Petition::Favour(owner, is_favourite) => friends::favour(me, owner, is_favourite, draft)?,
            Petition::SetPrivacy(privacy) => draft.change(me.owner(), |it: &mut Profile| it.privacy = privacy)?,
        }
        Ok(Grant::Done(Done::Plain))
    }

    fn conclude(&mut self, peer: Peer, outcome: Result<Grant, Refusal>, ctx: &mut Ctx) {
        let outcome = outcome.map(|grant| match grant {
            Grant::Done(done) => done,
            Grant::Invite(letter) => {
                self.courier.deliver(&letter, ctx);
                Done::Invited(letter.to.name)
            }
        });
        if outcome.is_ok() {
            ctx.set(&self.muster.fireteams);
            self.refresh_soon(ctx);
        }
        self.seats.entry(peer).and_modify(|seat| _ = seat.waiting.pop_front());
        answer(peer, outcome, ctx);
    }

    pub fn decided(&mut self, decided: &Decided, ctx: &mut Ctx) {
        match (self.saving.take(decided.ticket), decided.verdict) {
            (None, _) | (Some(Saving::Chore(_)), Verdict::Saved) => {}
            (Some(Saving::Chore(chore)), Verdict::Overtaken) => self.do_chore(chore, ctx),
            (Some(Saving::Chore(chore)), Verdict::Unavailable) => _ = ctx.after(RETRY_TICKS, Due::Chore(chore)),
            (Some(Saving::Petition(peer, grant)), verdict) => {
                // A player who has left the world since then may have a new seat.
                let seat = self.seats.get_mut(&peer);
                if seat.and_then(|seat| seat.saving.take_if(|ticket| *ticket == decided.ticket)).is_none() {
                    return;
                }
                match verdict {
                    Verdict::Saved => self.conclude(peer, Ok(grant), ctx),
                    Verdict::Unavailable => self.conclude(peer, Err(Refusal::Unavailable), ctx),
                    // It is decided again, from the records as they now are.
                    Verdict::Overtaken => {}
                }
                self.serve(peer, ctx);
            }
        }
    }
}
