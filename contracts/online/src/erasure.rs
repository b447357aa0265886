//! The end of an account, which `accounts` decides. Each feature removes its own shared records of it.

use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Ticket,
        store::{Owner, Proposal},
    },
};

/// In the services' world: an account has been deleted, with its own records. Its number is never given again.
///
/// It comes several times in the minutes after, and again whenever a server starts. So what a feature misses, fails to
/// save, or saves late from a last session, it removes the next time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Data)]
#[topic(event = "accounts.erased")]
pub struct Erased(pub Owner);

impl Erased {
    /// The account's [ids](Owner::id) that have a record under `prefix` and then the id.
    pub fn ids<R: Record>(self, prefix: &str, ctx: &mut Ctx) -> Vec<u64> {
        let [first, last] = [0, u32::MAX].map(|number| self.0.id(number).to_string());
        let shared = first.bytes().zip(last.bytes()).take_while(|(low, high)| low == high).count();
        let records = ctx.scan::<R>(&format!("{prefix}{}", &first[..shared]), None, u32::MAX);
        let records = records.inspect_err(|why| self.warn(why)).unwrap_or_default();
        let ids = records.into_iter().filter_map(|(key, _)| key[prefix.len()..].parse().ok());
        ids.filter(|id| Owner::of_id(*id) == self.0).collect()
    }

    /// Proposes what `draft` does, if anything. Nobody need hear the verdict, since this event comes again.
    pub fn propose(self, ctx: &mut Ctx, draft: impl FnOnce(&mut Proposal, &mut Ctx) -> Result<(), RecordError>) {
        let mut proposal = Proposal::default();
        match draft(&mut proposal, ctx) {
            Ok(()) if proposal.terms.values().all(|term| term.before == term.after) => {}
            Ok(()) => {
                let ticket = Ticket(ctx.rng().u64());
                ctx.send(Proposal { ticket, ..proposal });
            }
            Err(why) => self.warn(&why),
        }
    }

    /// Proposes to erase one record, if it is there.
    pub fn remove<R: Record>(self, key: &str, ctx: &mut Ctx) {
        self.propose(ctx, |proposal, ctx| proposal.erase::<R>(ctx, key));
    }

    fn warn(self, why: &RecordError) {
        log::warn!("a record of the deleted account {} is left, because {why}", self.0.0);
    }
}
