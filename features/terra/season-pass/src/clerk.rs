//! In the services: it enters XP, claims and purchases in the ledger, and tells each player how their pass stands.

use crate::{
    content::Seasons,
    earning,
    link::{Drips, Due, Lane, Notice, Pass, Refusal, Slot, Wish},
    pass,
};
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{Address, Awaiting, net::Peer, store::Owner},
};
use ledger_contracts::{
    Refusal as LedgerRefusal,
    shared::{Moved, Settled, Submit},
};
use market_contracts::{outbox::Paying, purse};
use online_contracts::SignedIn;
use realm_contracts::{Ghosts, Presence};
use std::collections::{BTreeMap, BTreeSet};

/// An entry that a player has asked for, in a season. With no slot, it buys the Advanced lane.
#[derive(Serialize, Deserialize)]
struct Errand {
    owner: Owner,
    season: String,
    slot: Option<Slot>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Clerk {
    players: BTreeMap<Peer, Owner>,
    allowances: BTreeMap<Peer, Allowance>,
    errands: Awaiting<Errand>,
    paying: Paying<Due>,
}

impl Clerk {
    pub fn call_roll(&mut self, signed_in: Option<&SignedIn>, ctx: &mut Ctx) {
        let Some(SignedIn(accounts)) = signed_in else { return };
        let before = std::mem::take(&mut self.players);
        self.players.extend(accounts.iter().map(|(peer, account)| (*peer, account.owner)));
        for (peer, owner) in self.players.iter().filter(|(peer, owner)| before.get(peer) != Some(owner)) {
            state(*peer, *owner, ctx);
        }
    }

    pub fn follow(&mut self, Moved(balances): &Moved, ctx: &mut Ctx) {
        let moved: BTreeSet<_> = balances.iter().map(|balance| &balance.account).collect();
        for (peer, owner) in &self.players {
            if moved.contains(&purse(*owner)) || moved.contains(&pass::account(*owner)) {
                state(*peer, *owner, ctx);
            }
        }
    }

    /// The player's instance hears each wish too.
    pub fn hear(&mut self, peer: Peer, wish: &Wish, ctx: &mut Ctx) {
        let (pace, now) = (ctx.content::<Seasons>().rules.requests, ctx.tick());
        self.allowances.retain(|_, allowance| !allowance.is_whole(now));
        let is_allowed = self.allowances.entry(peer).or_default().spend(pace, now);
        if let Some(&owner) = self.players.get(&peer) {
            let served = if is_allowed { self.serve(peer, owner, wish, ctx) } else { Err(Refusal::TooFast) };
            served.unwrap_or_else(|why| ctx.post(Address::Peer(peer), Notice::Refused(why)));
        } else if let Wish::Pursue(season) = wish
            && is_allowed
            && earning::instance(ctx).is_some()
        {
            earning::pursue(peer, season, ctx);
        }
    }

    fn serve(&mut self, peer: Peer, owner: Owner, wish: &Wish, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (seasons, pass) = (ctx.content::<Seasons>(), Pass::read(owner, ctx)?);
        let season = |id: &str| seasons.get(id).ok_or(Refusal::Unknown);
        match wish {
            Wish::Consult => ctx.post(Address::Peer(peer), Notice::Statement(pass)),
            Wish::Pursue(id) => _ = season(id)?,
            Wish::Buy(..) if ctx.get().is_some_and(|Ghosts(ghosts)| ghosts.contains(&peer)) => {
                return Err(Refusal::Spectating);
            }
            Wish::Buy(id, price) => self.submit(pass.buy(owner, id, season(id)?, *price)?, owner, id, None, ctx),
            Wish::Claim(id, slot) => {
                let season = season(id)?;
                let slots = slot.map_or_else(|| pass.ready(id, season), |slot| vec![slot]);
                if slots.is_empty() {
                    return Err(Refusal::NothingReady);
                }
                for slot in slots {
                    self.submit(pass.claim(owner, id, season, slot)?, owner, id, Some(slot), ctx);
                }
            }
        }
        Ok(())
    }

    fn submit(&mut self, entry: Submit, owner: Owner, season: &str, slot: Option<Slot>, ctx: &mut Ctx) {
        let ticket = self.errands.add(ctx, Errand { owner, season: season.to_owned(), slot });
        ctx.send(entry.ticket(ticket));
    }

    pub fn credit(&mut self, due: &Due, ctx: &mut Ctx) {
        let ticket = self.paying.add(due, ctx);
        ctx.send(pass::earn(due).ticket(ticket));
    }

    pub fn settle(&mut self, Settled { ticket, outcome }: &Settled, ctx: &mut Ctx) {
        let is_new = outcome.as_ref().is_ok_and(|receipt| !receipt.is_repeat);
        // After a crash, a deed may be counted again for another season, and its key has paid already.
        let is_paid = matches!(outcome, Ok(_) | Err(LedgerRefusal::KeyTaken));
        if let Some(Due { chit, season, xp }) = self.paying.settle(*ticket, is_paid, ctx).filter(|_| is_new) {
            return self.tell(chit.owner, Notice::Earned { season, xp }, ctx);
        }
        let Some(Errand { owner, season, slot }) = self.errands.take(*ticket) else { return };
        match (outcome, slot) {
            (Ok(_), _) if !is_new => {}
            (Ok(_), Some(slot)) => {
                self.tell(owner, Notice::Claimed(season, slot), ctx);
                let Presence(players) = ctx.get().unwrap_or_default();
                players.values().filter(|it| it.owner == owner).for_each(|it| send_drips(owner, &it.instance, ctx));
            }
            (Ok(_), None) => {
                self.tell(owner, Notice::Bought, ctx);
                self.catch_up(owner, &season, ctx);
            }
            (Err(why), _) => {
                let why = match *why {
                    LedgerRefusal::Short { has, needs } => Refusal::Short { has, needs },
                    LedgerRefusal::Bound(_) if slot.is_none() => Refusal::InDebt,
                    LedgerRefusal::Bound(_) => Refusal::Owned,
                    _ => Refusal::CannotSave,
                };
                self.tell(owner, Notice::Refused(why), ctx);
            }
        }
    }

    /// Grants the Advanced rewards of the tiers that have been reached. Any that a crash cuts off can still be claimed.
    fn catch_up(&mut self, owner: Owner, id: &str, ctx: &mut Ctx) {
        let (Some(season), Ok(pass)) = (ctx.content::<Seasons>().get(id), Pass::read(owner, ctx)) else { return };
        for (slot, _) in season.rewards().filter(|(slot, _)| slot.lane == Lane::Advanced) {
            if let Ok(entry) = pass.claim(owner, id, season, slot) {
                self.submit(entry, owner, id, Some(slot), ctx);
            }
        }
    }

    /// Their statement goes first, so that the news is read against it.
    fn tell(&self, owner: Owner, notice: Notice, ctx: &mut Ctx) {
        if let Some((peer, _)) = self.players.iter().find(|(_, other)| **other == owner) {
            state(*peer, owner, ctx);
            ctx.post(Address::Peer(*peer), notice);
        }
    }
}

fn state(peer: Peer, owner: Owner, ctx: &mut Ctx) {
    if let Ok(pass) = Pass::read(owner, ctx) {
        ctx.post(Address::Peer(peer), Notice::Statement(pass));
    }
}

pub fn send_drips(owner: Owner, instance: &str, ctx: &mut Ctx) {
    let drips = Pass::read(owner, ctx).unwrap_or_default().drips(ctx.content());
    if !drips.is_empty() {
        ctx.post(Address::Child(instance.to_owned()), Drips(owner, drips));
    }
}
