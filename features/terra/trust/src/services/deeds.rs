//! Changes to the records. Each is one proposal, so an act, its line in the audit trail and its page are saved together.

use super::{
    now,
    pager::{self, Channel},
    records::*,
};
use crate::{
    answer::{Refusal, ensure},
    case::{Act, Case, Entry, Evidence, Outcome, Person, Place, Role, State, Summary},
    clip::Clip,
    content::{DAY_SECONDS, Rules},
    link::{Footage, Testimony},
};
use keel_contracts::{prelude::*, topics::store::Proposal};
use online_contracts::Account;

/// A case that has this much takes no more, and another is opened.
const MOST_EVIDENCE: usize = 50;
const MOST_CLIPS: usize = 6;
/// Of all the chat that a case quotes.
const MOST_REMARKS: usize = 72;
const MOST_NOTES: usize = 100;
/// Of a case's other lines. The audit trail keeps those that are dropped.
const MOST_LINES: usize = 100;

#[derive(Serialize, Deserialize)]
pub struct Filing {
    pub target: Person,
    pub place: Place,
    pub evidence: Evidence,
    pub is_studio_only: bool,
    pub testimony: Testimony,
    /// Whether the reporter has asked for a clip, which comes later.
    pub wants_clip: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Motion {
    /// With their role when they asked. The operator has none.
    pub by: Option<(Account, Role)>,
    pub case: Option<u32>,
    pub target: Person,
    pub act: Act,
}

#[derive(Serialize, Deserialize)]
pub enum Deed {
    File(Box<Filing>),
    Attach(Footage),
    Act(Motion),
    Remember(Bout),
    /// Cases by number, and matches by key.
    Expire(Vec<u32>, Vec<String>),
}

/// A proposal in the making.
pub struct Draft {
    pub proposal: Proposal,
    pub counters: Counters,
    /// The case that a filing went to, and its place there.
    pub filed: Option<(u32, u8)>,
}

impl Case {
    pub fn has_expired(&self, ctx: &mut Ctx) -> bool {
        let rules = ctx.content::<Rules>();
        let days = if self.state == State::Closed { rules.closed_days } else { rules.open_days };
        now(ctx) >= self.touched_seconds + u64::from(days) * DAY_SECONDS
    }
}

impl Deed {
    pub fn draft(&self, ctx: &mut Ctx) -> Result<Draft, Refusal> {
        let counters = ctx.load(Counters::KEY)?.unwrap_or_default();
        let mut draft = Draft { proposal: Proposal::default(), counters, filed: None };
        match self {
            Self::File(filing) => draft.file(filing, ctx)?,
            Self::Attach(Footage { case, piece, testimony }) => {
                let mut case = draft.take_out(Case::of(*case, ctx)?, ctx)?;
                draft.attach(&mut case, *piece, testimony, ctx)?;
                draft.put_back(case, ctx)?;
            }
            Self::Act(motion) => draft.act(motion, ctx)?,
            Self::Remember(bout) => draft.proposal.save(ctx, &bout.key(), bout)?,
            Self::Expire(cases, bouts) => {
                cases.iter().try_for_each(|number| draft.expire(*number, ctx))?;
                bouts.iter().try_for_each(|key| draft.proposal.erase::<Bout>(ctx, key))?;
            }
        }
        if matches!(self, Self::File(_) | Self::Act(_)) {
            draft.proposal.save(ctx, Counters::KEY, &draft.counters)?;
        }
        Ok(draft)
    }
}

impl Draft {
    fn take_out(&mut self, case: Case, ctx: &mut Ctx) -> Result<Case, Refusal> {
        self.proposal.erase::<Summary>(ctx, &case.queue_key())?;
        Ok(case)
    }

    fn put_back(&mut self, mut case: Case, ctx: &mut Ctx) -> Result<(), Refusal> {
        case.touched_seconds = now(ctx);
        self.proposal.save(ctx, &case.queue_key(), &case.summary())?;
        Ok(self.proposal.save(ctx, &descending(case.number), &case)?)
    }

    fn file(&mut self, filing: &Filing, ctx: &mut Ctx) -> Result<(), Refusal> {
        let (rules, now) = (ctx.content::<Rules>(), now(ctx));
        let key = Latest::key(filing.target.owner, &filing.place);
        let latest = ctx.load::<Latest>(&key)?.and_then(|Latest(number)| Case::of(number, ctx).ok());
        let is_within = |piece: &Evidence, seconds: u32| now < piece.at_seconds + u64::from(seconds);
        let reporter = |piece: &Evidence| piece.reporter.as_ref().map(|person| person.owner);
        let mut own = latest.iter().flat_map(|case| &case.evidence).filter(|it| reporter(it).is_some());
        let repeats =
            |it: &Evidence| reporter(it) == reporter(&filing.evidence) && is_within(it, rules.cooldown_seconds);
        ensure(!own.any(repeats), Refusal::Cooldown)?;

        let merges = |case: &Case| {
            let is_recent = case.evidence.last().is_some_and(|last| is_within(last, rules.merge_seconds));
            is_recent && case.state != State::Closed && case.evidence.len() < MOST_EVIDENCE
        };
        let mut case = match latest.filter(merges) {
            Some(case) => self.take_out(case, ctx)?,
            None => {
                self.counters.cases += 1;
                Case { number: self.counters.cases, target: filing.target.clone(), ..Case::default() }
            }
        };
        case.is_studio_only |= filing.is_studio_only || Staff::role_of(filing.target.owner, ctx).is_some();
        case.place = filing.place.clone();
        let piece = case.evidence.len() as u8;
        let mut evidence = Evidence { at_seconds: now, ..filing.evidence.clone() };
        let quoted = Vec::from_iter(case.evidence.iter().flat_map(|it| &it.remarks));
        evidence.remarks.retain(|remark| !quoted.contains(&remark));
        evidence.remarks.drain(..(quoted.len() + evidence.remarks.len()).saturating_sub(MOST_REMARKS));
        case.evidence.push(evidence);
        self.attach(&mut case, piece, &filing.testimony, ctx)?;
        if piece == 0 {
            pager::page(self, if case.is_studio_only { Channel::Studio } else { Channel::Volunteer }, &case, ctx)?;
        }
        self.filed = Some((case.number, piece));
        self.proposal.save(ctx, &key, &Latest(case.number))?;
        self.put_back(case, ctx)
    }

    fn attach(&mut self, case: &mut Case, piece: u8, testimony: &Testimony, ctx: &mut Ctx) -> Result<(), Refusal> {
        for (why, count) in &testimony.rejects {
            let kept = case.rejects.entry(why.clone()).or_default();
            *kept = (*kept).max(*count);
        }
        let has_room = case.evidence.iter().filter(|it| it.has_clip).count() < MOST_CLIPS;
        if let Some((clip, evidence)) = testimony.clip.as_ref().zip(case.evidence.get_mut(usize::from(piece)))
            && has_room
        {
            evidence.has_clip = true;
            self.proposal.save(ctx, &Clip::key(case.number, piece), clip)?;
        }
        Ok(())
    }

    fn act(&mut self, Motion { by, case, target, act }: &Motion, ctx: &mut Ctx) -> Result<(), Refusal> {
        let is_asked = !matches!(act, Act::Return | Act::BanFailed);
        if let Some((account, role)) = by.as_ref().filter(|_| is_asked) {
            ensure(Staff::role_of(account.owner, ctx) == Some(*role), Refusal::NotStaff)?;
            self.proposal.rely_on::<Staff>(ctx, &account_key(account.owner))?;
            case.iter().try_for_each(|number| Case::opened_by(*number, account.owner, *role, ctx).map(drop))?;
        }
        let (at_seconds, key) = (now(ctx), account_key(target.owner));
        match *act {
            Act::Hold(true) => self.proposal.save(ctx, &key, &Hold { since_seconds: at_seconds })?,
            Act::Hold(false) => self.proposal.erase::<Hold>(ctx, &key)?,
            Act::Appoint(Some(role)) => self.proposal.save(ctx, &key, &Staff { name: target.name.clone(), role })?,
            Act::Appoint(None) => self.proposal.erase::<Staff>(ctx, &key)?,
            _ => {}
        }
        let by = by.as_ref().map(|(account, role)| (account.name.clone(), *role));
        let entry = Entry { at_seconds, by, case: *case, target: target.clone(), act: act.clone() };
        self.counters.entries += 1;
        self.proposal.save(ctx, &descending(self.counters.entries), &entry)?;
        let Some(number) = *case else { return Ok(()) };
        let mut case = self.take_out(Case::of(number, ctx)?, ctx)?;
        let was = case.state;
        case.apply(entry)?;
        if case.state == State::NeedsStudio && was != State::NeedsStudio {
            pager::page(self, Channel::Studio, &case, ctx)?;
        }
        self.put_back(case, ctx)
    }

    fn expire(&mut self, number: u32, ctx: &mut Ctx) -> Result<(), Refusal> {
        let Some(case) = Case::of(number, ctx).ok().filter(|case| case.has_expired(ctx)) else { return Ok(()) };
        let (key, case) = (Latest::key(case.target.owner, &case.place), self.take_out(case, ctx)?);
        if ctx.load(&key)?.is_some_and(|Latest(latest)| latest == number) {
            self.proposal.erase::<Latest>(ctx, &key)?;
        }
        for (_, piece) in case.evidence.iter().zip(0..).filter(|(evidence, _)| evidence.has_clip) {
            self.proposal.erase::<Clip>(ctx, &Clip::key(number, piece))?;
        }
        Ok(self.proposal.erase::<Case>(ctx, &descending(number))?)
    }
}

impl Case {
    fn apply(&mut self, entry: Entry) -> Result<(), Refusal> {
        let is_note = |entry: &Entry| matches!(entry.act, Act::Note(_));
        let notes = self.log.iter().filter(|entry| is_note(entry)).count();
        let is_volunteer = matches!(entry.by, Some((_, Role::Volunteer)));
        match entry.act {
            Act::Note(_) => ensure(notes < MOST_NOTES, Refusal::CaseFull)?,
            Act::Move(_) if is_volunteer && self.state == State::Closed => return Err(Refusal::CaseClosed),
            Act::Move(State::Closed) => {
                (self.state, self.outcome) = (State::Closed, self.outcome.max(Some(Outcome::NoFault)))
            }
            Act::Move(state) => (self.state, self.outcome) = (state, self.outcome.filter(|it| *it != Outcome::NoFault)),
            Act::Restrict(is_studio_only) => self.is_studio_only = is_studio_only,
            Act::Spectate if self.state == State::New => self.state = State::Watching,
            Act::Hold(true) => self.outcome = self.outcome.max(Some(Outcome::Held)),
            Act::Kick => self.outcome = self.outcome.max(Some(Outcome::Kicked)),
            Act::Ban(_) => self.outcome = Some(Outcome::Banned),
            _ => {}
        }
        if self.log.len() - notes >= MOST_LINES
            && let Some(oldest) = self.log.iter().position(|entry| !is_note(entry))
        {
            self.log.remove(oldest);
        }
        self.log.push(entry);
        Ok(())
    }
}
