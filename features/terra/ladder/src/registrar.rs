//! The services' half: it writes the board one change at a time, and reads it to those who ask.

use crate::{
    content::Season,
    link::{Board, Consult, Row},
    ranking::Rankings,
    records::Entry,
};
use campaign_contracts::CharacterId;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Address, Date, Ticket,
        net::Peer,
        server::ServerInfo,
        store::{Decided, Proposal, Verdict},
    },
};
use online_contracts::Erased;
use realm_contracts::{Concluded, LadderPage, Mode, Placing, Presence, Rung};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// While the database is out of reach.
const RETRY_TICKS: u32 = 2 * TICK_HZ;
/// Between two answers to one viewer.
const ANSWER_TICKS: u64 = 30;
/// Past this, the database has been away for days, and new changes are dropped.
const MOST_WAITING: usize = 10_000;

#[derive(Serialize, Deserialize)]
pub struct Retry;

#[derive(Serialize, Deserialize)]
enum Change {
    Match { id: u64, season: u16, placings: Vec<Placing> },
    Retirement(CharacterId),
}

#[derive(Serialize, Deserialize)]
struct Viewer {
    character: CharacterId,
    answers_from: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Registrar {
    /// The first is being saved, or waits for its [`Retry`].
    waiting: VecDeque<Change>,
    ticket: Option<Ticket>,
    viewers: BTreeMap<Peer, Viewer>,
    #[serde(skip)]
    pub rankings: Rankings,
}

impl Change {
    /// What is left to do of it, as the records are now.
    fn proposal(&self, ctx: &mut Ctx) -> Result<Proposal, RecordError> {
        let mut proposal = Proposal::default();
        match self {
            Self::Match { id, season, placings } => {
                for placing in placings {
                    let key = Entry::key(*season, placing.character);
                    if let Some(entry) = ctx.load::<Entry>(&key)?.unwrap_or_default().after(*id, placing) {
                        proposal.save(ctx, &key, &entry)?;
                    }
                }
            }
            Self::Retirement(character) => {
                for key in (0..=ctx.content::<Season>().number).map(|season| Entry::key(season, *character)) {
                    if ctx.load::<Entry>(&key)?.is_some() {
                        proposal.erase::<Entry>(ctx, &key)?;
                    }
                }
            }
        }
        Ok(proposal)
    }
}

impl Registrar {
    pub fn call_roll(&mut self, presence: Option<&Presence>) {
        let before = std::mem::take(&mut self.viewers);
        for (peer, player) in presence.into_iter().flat_map(|presence| &presence.0) {
            let answers_from = before.get(peer).map_or(0, |viewer| viewer.answers_from);
            self.viewers.insert(*peer, Viewer { character: player.passenger.character, answers_from });
        }
    }

    pub fn conclude(&mut self, concluded: &Concluded, ctx: &mut Ctx) {
        if concluded.mode == Mode::Ladder {
            // The server and the date keep it apart from the ids of another run with the same seed.
            let (server, date) = (ctx.get::<ServerInfo>().unwrap_or_default(), ctx.get::<Date>());
            let id = ctx.rng().u64() ^ server.id ^ date.map_or(0, |date| date.unix_seconds);
            let (season, placings) = (ctx.content::<Season>().number, concluded.placings.clone());
            self.enqueue(Change::Match { id, season, placings }, ctx);
        }
    }

    pub fn retire(&mut self, character: CharacterId, ctx: &mut Ctx) {
        self.enqueue(Change::Retirement(character), ctx);
    }

    pub fn erase(&mut self, erased: &Erased, ctx: &mut Ctx) {
        let seasons = 0..=ctx.content::<Season>().number;
        let ranked = BTreeSet::from_iter(seasons.flat_map(|season| erased.ids::<Entry>(&format!("{season}/"), ctx)));
        ranked.into_iter().for_each(|id| self.retire(CharacterId(id), ctx));
    }

    fn enqueue(&mut self, change: Change, ctx: &mut Ctx) {
        if ctx.get::<ServerInfo>().is_none_or(|server| server.instance.is_some()) {
            return;
        } else if self.waiting.len() >= MOST_WAITING {
            return log::warn!("a change to the board is dropped, as {MOST_WAITING} already wait for the database");
        }
        self.waiting.push_back(change);
        if self.waiting.len() == 1 {
            self.propose(ctx);
        }
    }

    pub fn propose(&mut self, ctx: &mut Ctx) {
        while let Some(change) = self.waiting.front() {
            match change.proposal(ctx) {
                Ok(proposal) if proposal == Proposal::default() => {}
                Ok(proposal) => {
                    let ticket = *self.ticket.insert(Ticket(ctx.rng().u64()));
                    return ctx.send(Proposal { ticket, ..proposal });
                }
                Err(why) => log::warn!("a change to the board is dropped, because of one of its records: {why}"),
            }
            self.waiting.pop_front();
        }
    }

    pub fn decide(&mut self, decided: &Decided, ctx: &mut Ctx) {
        if self.ticket.take_if(|ticket| *ticket == decided.ticket).is_none() {
            return;
        }
        match decided.verdict {
            Verdict::Saved => _ = self.waiting.pop_front(),
            Verdict::Overtaken => {}
            Verdict::Unavailable => {
                ctx.after_real(RETRY_TICKS, Retry);
                return;
            }
        }
        self.propose(ctx);
    }

    pub fn consult(&mut self, peer: Peer, _: &Consult, ctx: &mut Ctx) {
        let now = ctx.game_tick();
        let Some(viewer) = self.viewers.get_mut(&peer).filter(|viewer| now >= viewer.answers_from) else { return };
        viewer.answers_from = now + ANSWER_TICKS;
        let top = self.rankings.page(&LadderPage { season: None, page: 0 }, ctx);
        let (Ok(top), Ok(mut own)) = (top, self.rankings.rung_of(viewer.character, ctx)) else { return };
        let row =
            |Rung { character, place, clan, form }| Row { place, clan, form, is_viewer: character == viewer.character };
        let (season, viewer) = (ctx.content::<Season>().name.clone(), own.rungs.pop().map(row));
        let board = Board { season, ranked: top.ranked, top: top.rungs.into_iter().map(row).collect(), viewer };
        ctx.post(Address::Peer(peer), board);
    }
}
