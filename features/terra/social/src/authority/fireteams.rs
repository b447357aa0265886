//! Fireteams, and the invites that last as long as one does. They belong to one server, and are never stored.

use super::{
    Authority,
    books::{Member, Page, Profile},
    code::Code,
    discord::Letter,
    people,
};
use crate::{
    answer::{Done, Refusal, ensure},
    content::Rules,
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    prelude::*,
    topics::{net::Peer, store::Owner},
};
use realm_contracts::{Abroad, Fireteam, Fireteams};
use std::collections::BTreeMap;

/// An invite is accepted as it lands. Its code then lets the guest back in, once.
#[derive(Serialize, Deserialize)]
struct Pass {
    code: Code,
    fireteam: u64,
    from: CharacterId,
    to: Owner,
    until_tick: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Muster {
    pub fireteams: Fireteams,
    formed: u64,
    passes: Vec<Pass>,
    /// Those who were dropped: the fireteam that each may come back to, and until which tick.
    #[serde(default)]
    absent: BTreeMap<CharacterId, (u64, u64)>,
}

impl Muster {
    /// Keeps only these players, and gives each who has no fireteam one of their own.
    pub fn keep(&mut self, peers: &[Peer]) {
        self.drop_members(|member| !peers.contains(&member));
        for peer in peers {
            if self.fireteams.of(*peer).is_none() {
                self.form(*peer);
            }
        }
    }

    /// Notes the fireteam of a player who has been dropped. It holds no room for them.
    pub fn miss(&mut self, peer: Peer, character: CharacterId, now: u64, rules: &Rules) {
        self.absent.retain(|_, (_, until_tick)| now < *until_tick);
        let until_tick = now + u64::from(rules.rejoin_seconds) * u64::from(TICK_HZ);
        self.absent.extend(self.fireteams.of(peer).map(|fireteam| (character, (fireteam.id, until_tick))));
    }

    /// Puts one who was dropped back in their fireteam, as its newest. If all were, the first back stands in for it.
    pub fn readmit(&mut self, peer: Peer, character: CharacterId, now: u64, rules: &Rules) {
        let Some((id, _)) = self.absent.remove(&character).filter(|(_, until_tick)| now < *until_tick) else { return };
        if let Some(fireteam) = self.fireteams.0.iter().find(|it| it.id == id).cloned() {
            _ = self.admit(peer, &fireteam, Ok(()), rules);
        } else if let Some(own) = self.fireteams.of(peer) {
            self.absent.values_mut().filter(|(awaited, _)| *awaited == id).for_each(|(awaited, _)| *awaited = own.id);
        }
    }

    fn drop_members(&mut self, goes: impl Fn(Peer) -> bool) {
        let Fireteams(all) = &mut self.fireteams;
        all.iter_mut().for_each(|fireteam| fireteam.members.retain(|member| !goes(*member)));
        all.retain(|fireteam| !fireteam.members.is_empty());
        self.passes.retain(|pass| all.iter().any(|fireteam| fireteam.id == pass.fireteam));
    }

    fn form(&mut self, peer: Peer) {
        self.formed += 1;
        self.fireteams.0.push(Fireteam { id: self.formed, members: vec![peer] });
    }

    pub fn leave(&mut self, peer: Peer) {
        self.drop_members(|member| member == peer);
        self.form(peer);
    }

    fn of(&self, peer: Peer) -> Result<Fireteam, Refusal> {
        self.fireteams.of(peer).cloned().ok_or(Refusal::NotInWorld)
    }

    fn led_by(&self, peer: Peer) -> Result<Fireteam, Refusal> {
        let fireteam = self.of(peer)?;
        ensure(fireteam.members[0] == peer, Refusal::NotLeader).map(|()| fireteam)
    }

    /// Moves a player to a fireteam, unless it is full or `privacy` forbids it.
    fn admit(&mut self, peer: Peer, to: &Fireteam, privacy: Result<(), Refusal>, rules: &Rules) -> Result<(), Refusal> {
        ensure(!to.members.contains(&peer), Refusal::SameFireteam)?;
        privacy?;
        ensure(to.members.len() < rules.fireteam_size, Refusal::FireteamFull)?;
        self.drop_members(|member| member == peer);
        self.fireteams.0.iter_mut().filter(|it| it.id == to.id).for_each(|it| it.members.push(peer));
        Ok(())
    }

    /// An account has one pass to a fireteam at most.
    fn revoke(&mut self, fireteam: u64, owner: Owner) {
        self.passes.retain(|pass| (pass.fireteam, pass.to) != (fireteam, owner));
    }
}

impl Authority {
    fn peer_of(&self, owner: Owner, ctx: &mut Ctx) -> Result<Peer, Refusal> {
        let is_abroad = ctx.get::<Abroad>().is_some_and(|abroad| abroad.0.contains_key(&owner));
        let here = self.seats.iter().find(|(_, seat)| seat.player.owner == owner);
        here.map(|(peer, _)| *peer).ok_or(if is_abroad { Refusal::OtherServer } else { Refusal::Offline })
    }

    pub(super) fn invite(&mut self, peer: Peer, owner: Owner, ctx: &mut Ctx) -> Result<Letter, Refusal> {
        let (rules, from, fireteam) = (ctx.content::<Rules>(), self.seats[&peer].member(), self.muster.led_by(peer)?);
        ensure(owner != from.owner(), Refusal::Yourself)?;
        let guest = self.peer_of(owner, ctx)?;
        let to = self.seats[&guest].member();
        let accepts = people::lets_in(to.character, |it| it.accept, from.character, ctx)?;
        self.muster.admit(guest, &fireteam, ensure(accepts, Refusal::NotAccepting), rules)?;

        let (code, lasts_seconds, now) = (Code::draw(ctx.rng()), rules.fireteam_invite_seconds, ctx.game_tick());
        let until_tick = now + u64::from(lasts_seconds) * u64::from(TICK_HZ);
        self.muster.revoke(fireteam.id, owner);
        self.muster.passes.retain(|pass| now < pass.until_tick);
        let pass = Pass { code: code.clone(), fireteam: fireteam.id, from: from.character, to: owner, until_tick };
        self.muster.passes.push(pass);
        Ok(Letter { from, to, clan: None, code, lasts_seconds })
    }

    /// A fireteam is as open as its leader says.
    pub(super) fn is_open(&self, fireteam: &Fireteam, to: CharacterId, ctx: &mut Ctx) -> bool {
        let leader = self.seats[&fireteam.members[0]].player.passenger.character;
        people::lets_in(leader, |it| it.join, to, ctx).unwrap_or(false)
    }

    pub(super) fn join(&mut self, peer: Peer, me: &Member, owner: Owner, ctx: &mut Ctx) -> Result<(), Refusal> {
        let fireteam = self.muster.of(self.peer_of(owner, ctx)?)?;
        let privacy = ensure(self.is_open(&fireteam, me.character, ctx), Refusal::NotJoinable);
        self.muster.admit(peer, &fireteam, privacy, ctx.content())
    }

    pub(super) fn remove(&mut self, peer: Peer, owner: Owner, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (fireteam, member) = (self.muster.led_by(peer)?, self.peer_of(owner, ctx)?);
        ensure(member != peer, Refusal::Yourself)?;
        ensure(fireteam.members.contains(&member), Refusal::NotOnFireteam)?;
        self.muster.revoke(fireteam.id, owner);
        self.muster.leave(member);
        Ok(())
    }

    /// A fireteam's code follows privacy, as its Send did. A clan's only presents its invite.
    pub(super) fn redeem(&mut self, peer: Peer, me: &Member, code: &Code, ctx: &mut Ctx) -> Result<Done, Refusal> {
        let is_live = |pass: &&Pass| pass.code == *code && pass.to == me.owner() && ctx.game_tick() < pass.until_tick;
        let Some(&Pass { fireteam, from, .. }) = self.muster.passes.iter().find(is_live) else {
            let mut profile = Profile::read(me.owner(), ctx)?;
            profile.prune(ctx);
            return ensure(profile.invites.iter().any(|it| it.code == *code), Refusal::DeadInvite)
                .map(|()| Done::Offered);
        };
        let to = self.muster.fireteams.0.iter().find(|it| it.id == fireteam).cloned().ok_or(Refusal::DeadInvite)?;
        let accepts = people::lets_in(me.character, |it| it.accept, from, ctx)?;
        self.muster.admit(peer, &to, ensure(accepts, Refusal::YouDoNotAccept), ctx.content())?;
        self.muster.revoke(fireteam, me.owner());
        Ok(Done::Plain)
    }
}
