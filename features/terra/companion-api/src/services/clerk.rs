//! Makes each change to the shared records. Those of one subject go in turn, and a newer one replaces one that waits.

use super::{
    locksmith::Errand,
    records::{Feats, History, Shelf, Tombstone, Totals, account_key, cards, character_key, read, shelf_key},
};
use crate::{
    herald::{Card, Introduced},
    link::{Chosen, Denial},
    privacy::Privacy,
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Address, Awaiting, Ticket,
        net::Peer,
        store::{Decided, Owner, Proposal, Verdict},
    },
};
use market_contracts::looks::{Look, Looks};
use online_contracts::Erased;
use realm_contracts::{Definition, Definitions, EntityType, Showcase};
use std::collections::BTreeMap;

/// While the database is out of reach.
const RETRY_TICKS: u32 = 2 * TICK_HZ;

#[derive(Serialize, Deserialize)]
pub enum Chore {
    Introduce(Introduced),
    Show(Box<Showcase>),
    Define(Definitions),
    Retire(CharacterId),
    Choose(Peer, Owner, Privacy),
    /// For the order that has this ticket.
    Key(Ticket, Errand),
}

/// Why a chore is given up.
pub enum Failure {
    Record(RecordError),
    /// In words for the operator.
    Refused(String),
}

impl From<RecordError> for Failure {
    fn from(why: RecordError) -> Self {
        Self::Record(why)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Retry(Chore);

#[derive(Default, Serialize, Deserialize)]
pub struct Clerk {
    saving: Awaiting<Chore>,
    /// Each subject that has a chore under way, and the chore that waits for it.
    busy: BTreeMap<String, Option<Chore>>,
}

/// Most arrivals change nothing, and so never reach the database.
fn update<R: Record + Default + PartialEq>(
    key: &str,
    record: &R,
    proposal: &mut Proposal,
    ctx: &mut Ctx,
) -> Result<(), RecordError> {
    if read::<R>(key, ctx).is_ok_and(|old| old == *record) { Ok(()) } else { proposal.save(ctx, key, record) }
}

/// Writes a character's records, unless they are Solo's or have been deleted.
fn publish(
    character: CharacterId,
    ctx: &mut Ctx,
    write: impl FnOnce(&str, &mut Proposal, &mut Ctx) -> Result<(), RecordError>,
) -> Result<Proposal, RecordError> {
    let (key, mut proposal) = (character_key(character), Proposal::default());
    if character.owner() != Owner::LOCAL && ctx.load::<Tombstone>(&key)?.is_none() {
        write(&key, &mut proposal, ctx)?;
    }
    if proposal != Proposal::default() {
        proposal.rely_on::<Tombstone>(ctx, &key)?;
    }
    Ok(proposal)
}

impl Chore {
    fn subject(&self) -> String {
        match self {
            Self::Introduce(Introduced(character, _)) => format!("the card of character {}", character.0),
            Self::Show(showcase) => format!("the Journey of character {}", showcase.character.0),
            Self::Define(Definitions(entity_type, _)) => format!("the {entity_type:?} definitions"),
            Self::Retire(character) => format!("the deletion of character {}", character.0),
            Self::Choose(_, owner, _) => format!("the privacy of account {}", owner.0),
            Self::Key(ticket, _) => format!("order {}", ticket.0),
        }
    }

    /// What is left to do of it, as the records are now.
    fn proposal(&self, ctx: &mut Ctx) -> Result<Proposal, Failure> {
        let mut proposal = Proposal::default();
        match self {
            Self::Introduce(Introduced(character, card)) => {
                proposal = publish(*character, ctx, |key, proposal, ctx| update(key, card, proposal, ctx))?;
            }
            Self::Show(showcase) => {
                let Showcase { character, career, mastery, triumphs, modes, history, last_match } = *showcase.clone();
                proposal = publish(character, ctx, |key, proposal, ctx| {
                    update(key, &Totals(career), proposal, ctx)?;
                    update(key, &Feats { mastery, triumphs, modes }, proposal, ctx)?;
                    update(key, &History { matches: history, last: last_match }, proposal, ctx)
                })?;
            }
            Self::Define(Definitions(entity_type, definitions)) => {
                update(&shelf_key(*entity_type), &Shelf(definitions.clone()), &mut proposal, ctx)?;
            }
            Self::Retire(character) => {
                proposal = publish(*character, ctx, |key, proposal, ctx| {
                    proposal.erase::<Card>(ctx, key)?;
                    proposal.erase::<Totals>(ctx, key)?;
                    proposal.erase::<Feats>(ctx, key)?;
                    proposal.erase::<History>(ctx, key)?;
                    proposal.save(ctx, key, &Tombstone)
                })?;
            }
            // It is written even if it seems unchanged, so that only the database confirms it.
            Self::Choose(_, owner, privacy) => proposal.save(ctx, &account_key(*owner), privacy)?,
            Self::Key(_, errand) => errand.propose(&mut proposal, ctx)?,
        }
        Ok(proposal)
    }

    fn conclude(self, outcome: Result<(), Failure>, ctx: &mut Ctx) {
        if let Err(Failure::Record(why)) = &outcome {
            log::warn!("{} is not saved: {why}", self.subject());
        }
        match self {
            Self::Choose(peer, _, privacy) => {
                let chosen = outcome.map_or(Chosen::Refused(Denial::CannotSave), |()| Chosen::Saved(privacy));
                ctx.post(Address::Peer(peer), chosen);
            }
            Self::Key(ticket, errand) => errand.report(ticket, outcome, ctx),
            _ => {}
        }
    }
}

impl Clerk {
    pub fn take(&mut self, chore: Chore, ctx: &mut Ctx) {
        if let Some(next) = self.busy.get_mut(&chore.subject()) {
            *next = Some(chore);
        } else if super::are_here(ctx) {
            self.propose(chore, ctx);
        }
    }

    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        for (character, _) in cards(erased.0, ctx).unwrap_or_default() {
            self.take(Chore::Retire(character), ctx);
        }
        erased.remove::<Privacy>(&account_key(erased.0), ctx);
    }

    pub fn define_looks(&mut self, looks: Option<&Looks>, ctx: &mut Ctx) {
        let Some(Looks(looks)) = looks else { return };
        let define = |(id, Look { name, about, kind, .. }): (&String, &Look)| {
            let (name, category, description) = (name.clone(), format!("{kind:?}"), Some(about.clone()));
            (id.clone(), Definition { name, category, description, ..Definition::default() })
        };
        self.take(Chore::Define(Definitions(EntityType::Look, looks.iter().map(define).collect())), ctx);
    }

    fn propose(&mut self, chore: Chore, ctx: &mut Ctx) {
        match chore.proposal(ctx) {
            Ok(proposal) if proposal != Proposal::default() => {
                self.busy.insert(chore.subject(), None);
                let ticket = self.saving.add(ctx, chore);
                ctx.send(Proposal { ticket, ..proposal });
            }
            outcome => chore.conclude(outcome.map(drop), ctx),
        }
    }

    pub fn decide(&mut self, decided: &Decided, ctx: &mut Ctx) {
        let Some(chore) = self.saving.take(decided.ticket) else { return };
        let outcome = match (decided.verdict, &chore) {
            (Verdict::Saved, _) => Ok(()),
            (Verdict::Overtaken, _) => return self.retry(Retry(chore), ctx),
            // Somebody waits for these, and can ask again.
            (Verdict::Unavailable, Chore::Choose(..) | Chore::Key(..)) => Err(RecordError::Unavailable.into()),
            (Verdict::Unavailable, _) => {
                ctx.after_real(RETRY_TICKS, Retry(chore));
                return;
            }
        };
        let next = self.busy.remove(&chore.subject()).flatten();
        chore.conclude(outcome, ctx);
        next.into_iter().for_each(|next| self.propose(next, ctx));
    }

    pub fn retry(&mut self, Retry(chore): Retry, ctx: &mut Ctx) {
        let newer = self.busy.remove(&chore.subject()).flatten();
        self.propose(newer.unwrap_or(chore), ctx);
    }
}
