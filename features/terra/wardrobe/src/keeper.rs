//! In the services' world: what each account owns, and what each character wears of it.

use crate::{
    content::{Catalogue, Rules},
    link::{Answer, Dressed, Entered, Outfit, Refusal, Synced, Wish},
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{
        Address, Awaiting,
        net::Peer,
        server::ServerInfo,
        store::{Changed, Decided, Owner, Proposal, Verdict},
    },
};
use ledger_contracts::shared::{Holdings, Moved};
use market_contracts::{
    looks::{WornBy, look_of},
    owner_of, purse,
};
use online_contracts::{Erased, SignedIn};
use realm_contracts::Presence;
use std::collections::{BTreeMap, BTreeSet};

/// A player who is signed in.
#[derive(Default, Serialize, Deserialize)]
struct Guest {
    owner: Owner,
    /// Whom they play, and in which instance.
    seat: Option<(CharacterId, String)>,
    allowance: Allowance,
}

#[derive(Serialize, Deserialize)]
enum Errand {
    Wish(Peer, CharacterId, Wish),
    Retire(CharacterId),
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Keeper {
    guests: BTreeMap<Peer, Guest>,
    errands: Awaiting<Errand>,
    /// In an instance: those who have emoted lately.
    pub emoters: BTreeMap<Peer, Allowance>,
}

/// An instance has no use for the catalogue's pictures.
pub fn offer(ctx: &mut Ctx) {
    if ctx.get::<ServerInfo>().is_some_and(|server| server.instance.is_none()) {
        ctx.set(&ctx.content::<Catalogue>().looks);
    }
}

/// With no ledger to ask, nobody owns anything.
fn owned(owner: Owner, ctx: &mut Ctx) -> Option<BTreeSet<String>> {
    let legs = ctx.call(Holdings::Of(purse(owner))).ok()?;
    Some(legs.iter().filter_map(|leg| look_of(&leg.balance.currency)).map(str::to_owned).collect())
}

pub fn worn_by(_: &mut Keeper, &WornBy { owner, character }: &WornBy, ctx: &mut Ctx) -> Vec<String> {
    let character = CharacterId(character);
    let outfit = Outfit::of(character, ctx).ok().filter(|_| character.owner() == owner);
    let worn = outfit.zip(owned(owner, ctx)).map(|(outfit, owned)| outfit.worn(&owned, ctx.content()));
    worn.unwrap_or_default().0.into_values().collect()
}

impl Guest {
    fn plays(&self, character: CharacterId) -> bool {
        self.seat.as_ref().is_some_and(|(own, _)| *own == character)
    }

    fn tell(&self, peer: Peer, ctx: &mut Ctx) {
        let owned = owned(self.owner, ctx);
        let outfit = self.seat.as_ref().map(|(character, _)| Outfit::of(*character, ctx));
        if let Some(((character, instance), outfit)) = self.seat.as_ref().zip(outfit.as_ref()) {
            let worn = outfit.as_ref().ok().zip(owned.as_ref()).map(|(it, owned)| it.worn(owned, ctx.content()));
            ctx.post(Address::Child(instance.clone()), Dressed(*character, worn.unwrap_or_default()));
        }
        // A ledger that is out of order must not empty the player's cache.
        if let Some(owned) = owned {
            let outfit = outfit.and_then(Result::ok).unwrap_or_default();
            ctx.post(Address::Peer(peer), Synced { owner: self.owner, owned, outfit });
        }
    }
}

impl Keeper {
    pub fn call_roll(&mut self, ctx: &mut Ctx) {
        let (mut before, mut presence) = (std::mem::take(&mut self.guests), ctx.get::<Presence>().unwrap_or_default());
        for (peer, account) in ctx.get::<SignedIn>().unwrap_or_default().0 {
            let known = before.remove(&peer).filter(|guest| guest.owner == account.owner);
            let seat = presence.0.remove(&peer).map(|player| (player.passenger.character, player.instance));
            let guest = Guest { owner: account.owner, seat, allowance: Allowance::default() };
            match known {
                Some(known) => _ = self.guests.insert(peer, Guest { allowance: known.allowance, ..guest }),
                None => self.guests.entry(peer).or_insert(guest).tell(peer, ctx),
            }
        }
    }

    fn tell(&self, is_concerned: impl Fn(&Guest) -> bool, ctx: &mut Ctx) {
        self.guests.iter().filter(|(_, guest)| is_concerned(guest)).for_each(|(peer, guest)| guest.tell(*peer, ctx));
    }

    pub fn greet(&mut self, &Entered(character): &Entered, ctx: &mut Ctx) {
        self.tell(|guest| guest.plays(character), ctx);
    }

    pub fn follow_books(&mut self, Moved(balances): &Moved, ctx: &mut Ctx) {
        let looks = balances.iter().filter(|balance| look_of(&balance.currency).is_some());
        let owners: BTreeSet<_> = looks.filter_map(|balance| owner_of(&balance.account)).collect();
        self.tell(|guest| owners.contains(&guest.owner), ctx);
    }

    pub fn follow_records(&mut self, changed: &Changed, ctx: &mut Ctx) {
        if changed.feature == env!("CARGO_PKG_NAME")
            && let Ok(character) = changed.key.parse()
        {
            self.tell(|guest| guest.plays(CharacterId(character)), ctx);
        }
    }

    pub fn hear(&mut self, peer: Peer, wish: &Wish, ctx: &mut Ctx) {
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        let refusal = match guest.seat {
            _ if !guest.allowance.spend(ctx.content::<Rules>().changes, ctx.game_tick()) => Refusal::TooFast,
            Some((character, _)) => return self.grant(peer, character, wish, ctx),
            None => Refusal::NotInWorld,
        };
        ctx.post(Address::Peer(peer), Answer(Some(refusal)));
    }

    fn grant(&mut self, peer: Peer, character: CharacterId, wish: &Wish, ctx: &mut Ctx) {
        let (owned, mut proposal) = (owned(character.owner(), ctx).unwrap_or_default(), Proposal::default());
        let drafted = Outfit::of(character, ctx)
            .and_then(|outfit| outfit.after(wish, &owned, ctx.content()))
            .and_then(|outfit| proposal.save(ctx, &Outfit::key(character), &outfit).map_err(|_| Refusal::Unsaved));
        match drafted {
            Ok(()) => self.propose(proposal, Errand::Wish(peer, character, wish.clone()), ctx),
            Err(refusal) => ctx.post(Address::Peer(peer), Answer(Some(refusal))),
        }
    }

    pub fn retire(&mut self, character: CharacterId, ctx: &mut Ctx) {
        let (key, mut proposal) = (Outfit::key(character), Proposal::default());
        if matches!(ctx.load::<Outfit>(&key), Ok(Some(_))) && proposal.erase::<Outfit>(ctx, &key).is_ok() {
            self.propose(proposal, Errand::Retire(character), ctx);
        }
    }

    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        erased.ids::<Outfit>("", ctx).into_iter().for_each(|id| self.retire(CharacterId(id), ctx));
    }

    fn propose(&mut self, proposal: Proposal, errand: Errand, ctx: &mut Ctx) {
        let ticket = self.errands.add(ctx, errand);
        ctx.send(Proposal { ticket, ..proposal });
    }

    pub fn decide(&mut self, decided: &Decided, ctx: &mut Ctx) {
        match (self.errands.take(decided.ticket), decided.verdict) {
            (Some(Errand::Wish(peer, character, wish)), Verdict::Overtaken) => self.grant(peer, character, &wish, ctx),
            (Some(Errand::Wish(peer, ..)), verdict) => {
                ctx.post(Address::Peer(peer), Answer((verdict != Verdict::Saved).then_some(Refusal::Unsaved)));
            }
            (Some(Errand::Retire(character)), Verdict::Overtaken) => self.retire(character, ctx),
            _ => {}
        }
    }
}
