//! The boards as the database has them. Every server of a database shares them.

use crate::{
    board::{Board, Entry, Level},
    content::Rules,
    link::Sheet,
};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::store::{Owner, Proposal},
};
use online_contracts::Account;
use versus_contracts::{Mark, Refusal};

/// An older run that comes again is replayed, and can beat nothing that it has not.
const REMEMBERED_SEEDS: usize = 128;

/// A player who has joined. Each change rewrites it, so none can slip past a withdrawal.
#[derive(Default, Serialize, Deserialize)]
pub struct Member {
    /// Of the runs and the wins that were taken last.
    seeds: Vec<u64>,
}

impl Record for Member {
    const COLLECTION: &str = "members";
}

/// An entry, under its owner and then its board.
#[derive(Serialize, Deserialize)]
struct Best(Entry);

impl Record for Best {
    const COLLECTION: &str = "bests";
}

/// The same, under a key that sorts a board from the top, so that reading its leaders costs no more than they do.
#[derive(Serialize, Deserialize)]
struct Ranked(Entry);

impl Record for Ranked {
    const COLLECTION: &str = "ranks";
}

fn best_key(owner: Owner, prefix: &str) -> String {
    format!("{}/{prefix}", owner.0)
}

fn rank_key(prefix: &str, Entry { account, mark, unix_seconds }: &Entry) -> String {
    format!("{prefix}{:016x}/{unix_seconds:012}/{}", !mark.score, account.owner.0)
}

fn unsaved(why: RecordError) -> Refusal {
    log::warn!("a record of the leaderboards was not used: {why}");
    Refusal::Unsaved
}

impl Member {
    pub fn load(owner: Owner, ctx: &mut Ctx) -> Result<Option<Self>, Refusal> {
        ctx.load(&owner.0.to_string()).map_err(unsaved)
    }

    /// The member, if they may post the run with this seed, or something that is no run.
    pub fn posting(owner: Owner, seed: Option<u64>, ctx: &mut Ctx) -> Result<Self, Refusal> {
        let member = Self::load(owner, ctx)?.ok_or(Refusal::NotMember)?;
        if seed.is_some_and(|seed| member.seeds.contains(&seed)) { Err(Refusal::Repeated) } else { Ok(member) }
    }
}

pub fn sheet(board: &Board, owner: Owner, ctx: &mut Ctx) -> Result<Sheet, Refusal> {
    let rules = ctx.content::<Rules>();
    let prefix = board.prefix(&rules.rules_version);
    let ranked = ctx.scan::<Ranked>(&prefix, None, rules.leaders.into()).map_err(unsaved)?;
    let own = ctx.load::<Best>(&best_key(owner, &prefix)).map_err(unsaved)?.map(|best| best.0);
    Ok(Sheet { board: board.clone(), leaders: ranked.into_iter().map(|(_, ranked)| ranked.0).collect(), own })
}

#[derive(Serialize, Deserialize)]
pub enum Change {
    Join,
    Withdraw,
    Post { seed: u64, marks: Vec<(Board, Mark)> },
    Win { seed: u64 },
    Stand(Level),
}

impl Change {
    /// What it comes to as the records now stand, and how many bests that sets.
    pub fn propose(&self, account: &Account, ctx: &mut Ctx) -> Result<(Proposal, u32), Refusal> {
        let (mut proposal, owner, key) = (Proposal::default(), account.owner, account.owner.0.to_string());
        let (seed, marks) = match self {
            Self::Join => {
                let member = Member::load(owner, ctx)?.unwrap_or_default();
                return proposal.save(ctx, &key, &member).map(|()| (proposal, 0)).map_err(unsaved);
            }
            Self::Withdraw => return erase(owner, &mut proposal, ctx).map(|()| (proposal, 0)).map_err(unsaved),
            Self::Stand(level) => (None, vec![(Board::Level, level.mark())]),
            Self::Post { seed, marks } => (Some(*seed), marks.clone()),
            Self::Win { seed } => {
                let wins = sheet(&Board::Wins, owner, ctx)?.own.map_or(0, |entry| entry.mark.score);
                (Some(*seed), vec![(Board::Wins, Mark { score: wins + 1, ..Mark::default() })])
            }
        };
        let mut member = Member::posting(owner, seed, ctx)?;
        member.seeds.splice(..0, seed);
        member.seeds.truncate(REMEMBERED_SEEDS);
        proposal.save(ctx, &key, &member).map_err(unsaved)?;
        let (mut bests, unix_seconds) = (0, ctx.unix_seconds());
        for (board, mark) in marks {
            let entry = Entry { account: account.clone(), mark, unix_seconds };
            bests += u32::from(enter(&board, entry, &mut proposal, ctx).map_err(unsaved)?);
        }
        Ok((proposal, bests))
    }
}

/// False if the player's entry is as good already.
fn enter(board: &Board, entry: Entry, proposal: &mut Proposal, ctx: &mut Ctx) -> Result<bool, RecordError> {
    let prefix = board.prefix(&ctx.content::<Rules>().rules_version);
    let key = best_key(entry.account.owner, &prefix);
    let before = ctx.load::<Best>(&key)?;
    if entry.mark.score <= before.as_ref().map_or(0, |best| best.0.mark.score) {
        return Ok(false);
    }
    if let Some(Best(before)) = before {
        proposal.erase::<Ranked>(ctx, &rank_key(&prefix, &before))?;
    }
    proposal.save(ctx, &rank_key(&prefix, &entry), &Ranked(entry.clone()))?;
    proposal.save(ctx, &key, &Best(entry)).map(|()| true)
}

/// All of a player's, under every version of the rules.
pub fn erase(owner: Owner, proposal: &mut Proposal, ctx: &mut Ctx) -> Result<(), RecordError> {
    let own = best_key(owner, "");
    for (key, Best(entry)) in ctx.scan(&own, None, u32::MAX)? {
        proposal.erase::<Ranked>(ctx, &rank_key(&key[own.len()..], &entry))?;
        proposal.erase::<Best>(ctx, &key)?;
    }
    proposal.erase::<Member>(ctx, &owner.0.to_string())
}
