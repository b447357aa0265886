//! Deleting an account, and telling the other features until they are sure to have cleared up.

use super::records::*;
use crate::{name::Name, refusal::Refusal};
use keel_contracts::{
    prelude::*,
    topics::store::{Owner, Proposal},
};
use online_contracts::Erased;

/// Long enough for a last session's news to come in, and for a short outage to pass.
const REMINDER_SECONDS: [u32; 4] = [2, 10, 60, 600];

#[derive(Serialize, Deserialize)]
pub enum Reminder {
    Of(Owner),
    /// Of each deleted account whose key comes after this, one a tick.
    OfAll(Option<String>),
}

pub fn propose(owner: Owner, proposal: &mut Proposal, ctx: &mut Ctx) -> Result<(), Refusal> {
    let key = Member::key(owner);
    let Some(member) = Member::of(owner, ctx)? else { return Ok(proposal.rely_on::<Grave>(ctx, &key)?) };
    proposal.erase::<ByName>(ctx, &Name::vet(&member.name)?.key())?;
    if let Some(user) = member.discord {
        proposal.erase::<ByDiscord>(ctx, &user.id.to_string())?;
    }
    for token in member.tokens {
        proposal.erase::<ByToken>(ctx, &token.digest)?;
    }
    proposal.erase::<Banned>(ctx, &key)?;
    proposal.erase::<Member>(ctx, &key)?;
    let grave = Grave { unix_seconds: ctx.unix_seconds() };
    Ok(proposal.save(ctx, &key, &grave)?)
}

/// With the key of a [`Grave`] that has just been saved, here or on another server.
pub fn announce(key: &str, ctx: &mut Ctx) {
    let Ok(owner) = key.parse().map(Owner) else { return };
    ctx.send(Erased(owner));
    for seconds in REMINDER_SECONDS {
        ctx.after_real(seconds * TICK_HZ, Reminder::Of(owner));
    }
}

pub fn remind(reminder: Reminder, ctx: &mut Ctx) {
    match reminder {
        Reminder::Of(owner) => ctx.send(Erased(owner)),
        Reminder::OfAll(after) => {
            let Some((key, _)) = ctx.scan::<Grave>("", after.as_deref(), 1).unwrap_or_default().pop() else { return };
            key.parse().into_iter().for_each(|number| ctx.send(Erased(Owner(number))));
            ctx.after_real(1, Reminder::OfAll(Some(key)));
        }
    }
}
