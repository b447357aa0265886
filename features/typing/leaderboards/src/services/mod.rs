//! The authority half: it judges each run, and ranks what its own replay gives.

mod records;

use crate::{
    board::Board,
    content::Rules,
    link::{Ask, Word},
};
use keel_contracts::{
    prelude::*,
    rate::Allowance,
    topics::{
        Address, Awaiting, Ticket,
        net::Peer,
        store::{Decided, Owner, Verdict},
    },
};
use online_contracts::{Account, Erased, SignedIn};
use records::{Change, Member};
use starfall_contracts::field::{Mode, Verified, Verify};
use std::collections::BTreeMap;
use versus_contracts::{Edition, Proof, Refusal, Run, Won};

/// A flight that the referee is replaying.
#[derive(Serialize, Deserialize)]
struct Hearing {
    account: Account,
    seed: u64,
    claimed: u64,
}

/// A change that the database has yet to decide.
#[derive(Serialize, Deserialize)]
struct Writing {
    account: Account,
    change: Change,
    bests: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Allowances {
    asks: Allowance,
    posts: Allowance,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Services {
    pub edition: Option<Edition>,
    here: BTreeMap<Peer, Account>,
    allowances: BTreeMap<Owner, Allowances>,
    hearings: Awaiting<Hearing>,
    writings: Awaiting<Writing>,
}

pub fn erase(erased: &Erased, ctx: &mut Ctx) {
    erased.propose(ctx, |proposal, ctx| records::erase(erased.0, proposal, ctx));
}

impl Services {
    pub fn greet(&mut self, signed_in: Option<&SignedIn>, ctx: &mut Ctx) {
        let before = std::mem::replace(&mut self.here, signed_in.cloned().unwrap_or_default().0);
        let arrivals = self.here.iter().filter(|(peer, _)| !before.contains_key(peer));
        arrivals.for_each(|(_, account)| self.welcome(account.owner, ctx));
        self.allowances.retain(|_, it| !it.asks.is_whole(ctx.tick()) || !it.posts.is_whole(ctx.tick()));
    }

    fn welcome(&self, you: Owner, ctx: &mut Ctx) {
        let is_member = matches!(Member::load(you, ctx), Ok(Some(_)));
        self.tell(you, Word::Welcome { you, edition: self.edition, is_member }, ctx);
    }

    fn tell(&self, owner: Owner, word: Word, ctx: &mut Ctx) {
        if let Some((peer, _)) = self.here.iter().rfind(|(_, account)| account.owner == owner) {
            ctx.post(Address::Peer(*peer), word);
        }
    }

    pub fn hear(&mut self, peer: Peer, ask: &Ask, ctx: &mut Ctx) {
        let Some(account) = self.here.get(&peer).cloned() else { return };
        let (owner, rules) = (account.owner, ctx.content::<Rules>());
        match ask {
            Ask::Post(proof) => {
                if let Err(why) = self.judge(account, proof, ctx) {
                    self.tell(owner, Word::Verdict { seed: proof.run.seed(), bests: Err(why) }, ctx);
                }
            }
            _ if !self.allowances.entry(owner).or_default().asks.spend(rules.asks, ctx.tick()) => {
                self.tell(owner, Word::Refused(Refusal::TooOften), ctx);
            }
            Ask::Look(board) => {
                let word = records::sheet(board, owner, ctx).map_or_else(Word::Refused, Word::Sheet);
                self.tell(owner, word, ctx);
            }
            Ask::Stand(claim) => {
                let is_possible =
                    (1..=rules.most_level).contains(&claim.level) && claim.ascensions <= rules.most_ascensions;
                let own = records::sheet(&Board::Level, owner, ctx).ok().and_then(|sheet| sheet.own);
                if is_possible && own.is_none_or(|own| own.mark.score < claim.mark().score) {
                    self.write(account, Change::Stand(*claim), ctx);
                }
            }
            Ask::Join => self.write(account, Change::Join, ctx),
            Ask::Withdraw => self.write(account, Change::Withdraw, ctx),
        }
    }

    /// The checks go from the cheapest to the dearest.
    fn judge(&mut self, account: Account, proof: &Proof, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (rules, seed) = (ctx.content::<Rules>(), proof.run.seed());
        if !self.allowances.entry(account.owner).or_default().posts.spend(rules.posts, ctx.tick()) {
            return Err(Refusal::TooOften);
        }
        Member::posting(account.owner, Some(seed), ctx)?;
        rules.gate.screen(proof, self.edition)?;
        match &proof.run {
            Run::Sprint(sprint) => {
                let board = Board::of_sprint(sprint.mode).ok_or(Refusal::OtherRun)?;
                let mark = rules.gate.sprint(sprint, proof.score, &ctx.get().ok_or(Refusal::NoReferee)?)?;
                self.write(account, Change::Post { seed, marks: vec![(board, mark)] }, ctx);
            }
            Run::Flight(flight) if flight.setup.mode != Mode::Solo => return Err(Refusal::OtherRun),
            Run::Flight(flight) if !rules.gear.admit(flight) => return Err(Refusal::ImpossibleGear),
            Run::Flight(flight) => {
                let is_heard = self.hearings.iter().any(|hearing| hearing.account.owner == account.owner);
                if is_heard || self.hearings.iter().count() >= rules.replays_at_once.into() {
                    return Err(Refusal::Busy);
                }
                let ticket = self.hearings.add(ctx, Hearing { account, seed, claimed: proof.score });
                ctx.send(Verify { ticket, recording: (**flight).clone() });
                ctx.after_real(u32::from(rules.replay_seconds) * TICK_HZ, ticket);
            }
        }
        Ok(())
    }

    pub fn verified(&mut self, verified: &Verified, ctx: &mut Ctx) {
        let Some(Hearing { account, seed, claimed }) = self.hearings.take(verified.ticket) else { return };
        match ctx.content::<Rules>().gate.flight(&verified.outcome, claimed) {
            Ok(outcome) => self.write(account, Change::Post { seed, marks: Board::marks_of(outcome) }, ctx),
            Err(why) => self.tell(account.owner, Word::Verdict { seed, bests: Err(why) }, ctx),
        }
    }

    pub fn overdue(&mut self, ticket: Ticket, ctx: &mut Ctx) {
        if let Some(Hearing { account, seed, .. }) = self.hearings.take(ticket) {
            self.tell(account.owner, Word::Verdict { seed, bests: Err(Refusal::NoReferee) }, ctx);
        }
    }

    pub fn won(&mut self, won: &Won, ctx: &mut Ctx) {
        self.write(won.account.clone(), Change::Win { seed: won.race }, ctx);
    }

    fn write(&mut self, account: Account, change: Change, ctx: &mut Ctx) {
        match change.propose(&account, ctx) {
            Ok((mut proposal, bests)) => {
                proposal.ticket = self.writings.add(ctx, Writing { account, change, bests });
                ctx.send(proposal);
            }
            Err(why) => self.answer(account.owner, &change, Err(why), ctx),
        }
    }

    pub fn decided(&mut self, decided: &Decided, ctx: &mut Ctx) {
        let Some(Writing { account, change, bests }) = self.writings.take(decided.ticket) else { return };
        match decided.verdict {
            Verdict::Saved => self.answer(account.owner, &change, Ok(bests), ctx),
            Verdict::Overtaken => self.write(account, change, ctx),
            Verdict::Unavailable => self.answer(account.owner, &change, Err(Refusal::Unsaved), ctx),
        }
    }

    fn answer(&self, owner: Owner, change: &Change, bests: Result<u32, Refusal>, ctx: &mut Ctx) {
        match (change, bests) {
            (Change::Post { seed, .. }, _) => self.tell(owner, Word::Verdict { seed: *seed, bests }, ctx),
            (Change::Stand(_), Ok(_)) => self.tell(owner, Word::Stood, ctx),
            (Change::Win { .. } | Change::Stand(_), _) => {}
            (_, Ok(_)) => self.welcome(owner, ctx),
            (_, Err(why)) => self.tell(owner, Word::Refused(why), ctx),
        }
    }
}
