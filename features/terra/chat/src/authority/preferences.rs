//! What is kept for an account, on every server of a database.

use super::Switchboard;
use crate::{
    content::Rules,
    link::{Amend, Channel, Declined, Speaker},
    text,
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Address,
        net::Peer,
        store::{Decided, Owner, Proposal, Verdict},
    },
};
use online_contracts::Erased;

/// How many of one player's changes may wait for the database.
const MAX_UNSAVED: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub channel: Channel,
    pub muted: Vec<Speaker>,
}

impl Record for Preferences {
    const COLLECTION: &str = "preferences";
}

impl Preferences {
    fn key(owner: Owner) -> String {
        owner.0.to_string()
    }

    pub fn of(owner: Owner, ctx: &mut Ctx) -> Result<Self, RecordError> {
        ctx.load(&Self::key(owner)).map(Option::unwrap_or_default)
    }

    pub fn mutes(&self, owner: Owner) -> bool {
        self.muted.iter().any(|muted| muted.owner == owner)
    }
}

impl From<RecordError> for Declined {
    fn from(_: RecordError) -> Self {
        Self::CannotSave
    }
}

/// A channel that is not remembered is no loss to tell of.
fn decline(peer: Peer, amend: &Amend, why: Declined, ctx: &mut Ctx) {
    if !matches!(amend, Amend::Remember(_)) {
        ctx.post(Address::Peer(peer), why);
    }
}

impl Switchboard {
    pub fn amend(&mut self, peer: Peer, amend: &Amend, ctx: &mut Ctx) {
        let Some(seat) = self.seats.get_mut(&peer) else { return };
        if seat.unsaved.len() >= MAX_UNSAVED || !seat.amends.spend(ctx.content::<Rules>().amend_pace, ctx.game_tick()) {
            return decline(peer, amend, Declined::TooFast, ctx);
        }
        seat.unsaved.push_back(amend.clone());
        if !self.saving.iter().any(|saving| *saving == peer) {
            self.save_next(peer, ctx);
        }
    }

    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        erased.remove::<Preferences>(&Preferences::key(erased.0), ctx);
    }

    pub fn decided(&mut self, decided: &Decided, ctx: &mut Ctx) {
        let Some(peer) = self.saving.take(decided.ticket) else { return };
        let Some(seat) = self.seats.get_mut(&peer) else { return };
        if decided.verdict != Verdict::Overtaken
            && let Some(amend) = seat.unsaved.pop_front()
            && decided.verdict == Verdict::Unavailable
        {
            decline(peer, &amend, Declined::CannotSave, ctx);
        }
        self.retune_soon(ctx);
        self.save_next(peer, ctx);
    }

    fn save_next(&mut self, peer: Peer, ctx: &mut Ctx) {
        let Some(seat) = self.seats.get_mut(&peer) else { return };
        while let Some(amend) = seat.unsaved.front() {
            match draft(seat.player.owner, amend, ctx) {
                Ok(proposal) => {
                    let ticket = self.saving.add(ctx, peer);
                    return ctx.send(Proposal { ticket, ..proposal });
                }
                Err(why) => decline(peer, amend, why, ctx),
            }
            seat.unsaved.pop_front();
        }
    }
}

fn draft(me: Owner, amend: &Amend, ctx: &mut Ctx) -> Result<Proposal, Declined> {
    let (mut preferences, rules) = (Preferences::of(me, ctx)?, ctx.content::<Rules>());
    match amend {
        Amend::Remember(channel) => preferences.channel = *channel,
        Amend::Unmute(owner) => preferences.muted.retain(|muted| muted.owner != *owner),
        Amend::Mute(who) if who.owner == me => return Err(Declined::Yourself),
        Amend::Mute(who) if preferences.mutes(who.owner) => {}
        Amend::Mute(_) if preferences.muted.len() >= rules.max_muted => return Err(Declined::TooManyMuted),
        Amend::Mute(who) => preferences.muted.push(Speaker { owner: who.owner, name: text::clean(&who.name, rules)? }),
    }
    let mut proposal = Proposal::default();
    proposal.save(ctx, &Preferences::key(me), &preferences)?;
    Ok(proposal)
}
