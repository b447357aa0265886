//! The half that decides. All that it knows of a player is in their records and rows.

use crate::{
    content::Catalogue,
    docket::Docket,
    goal::{Deed, Goal, Ground, Means},
    link::{Due, News},
};
use campaign_contracts::{Area, Arrived, Character, Foe, Locks, Rewarded, Used};
use gear_contracts::Hunters;
use keel_contracts::{
    RecordError, TimerId,
    prelude::*,
    topics::{Address, Date, server::ServerInfo, store::Owner},
};
use market_contracts::{
    Mint, Minted,
    outbox::{self, Chit, Paying},
    tasks::{Agenda, MatchPlayed, Merits, TaskDone, TaskState},
};
use terra_contracts::{Body, Killed, Part, Pose, Source};

const DOCKET: &str = "docket";
/// Between two looks at where each player stands. A sprint crosses no site in less.
const ROUND_TICKS: u32 = 6;
/// Every so many rounds, it looks at the date too.
const ROUNDS_A_DEAL: u64 = 50;

#[derive(Serialize, Deserialize)]
pub struct Round;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Authority {
    pub hunters: Hunters,
    ground: Ground,
    next_round: Option<TimerId>,
    rounds: u64,
    paying: Paying<Due>,
}

/// Why a docket was not saved.
enum Unsaved {
    Store(RecordError),
    Scope(CallError),
}

impl From<RecordError> for Unsaved {
    fn from(error: RecordError) -> Self {
        Self::Store(error)
    }
}

impl From<CallError> for Unsaved {
    fn from(error: CallError) -> Self {
        Self::Scope(error)
    }
}

fn is_online(ctx: &mut Ctx) -> bool {
    ctx.get::<ServerInfo>().is_some_and(|server| server.instance.is_some())
}

/// In an instance.
impl Authority {
    pub fn survey(&mut self, ctx: &mut Ctx) {
        if is_online(ctx) {
            self.ground = ctx.get::<Area>().as_ref().into();
            if self.next_round.is_none() && !self.ground.area.is_empty() {
                self.next_round = Some(ctx.after_real(ROUND_TICKS, Round));
            }
        }
    }

    /// The deal waits for the next round, by when `missions` has said what is locked.
    pub fn arrive(&mut self, &Arrived(body): &Arrived, ctx: &mut Ctx) {
        if is_online(ctx) {
            ctx.put(body, &Agenda::default());
            self.rounds = 0;
        }
    }

    pub fn make_round(&mut self, ctx: &mut Ctx) {
        self.next_round = Some(ctx.after_real(ROUND_TICKS, Round));
        if self.rounds.is_multiple_of(ROUNDS_A_DEAL) {
            // One who has neither row is still on their way in.
            for &body in ctx.rows::<Character>().entities() {
                if ctx.row::<Agenda>(body).is_some() || ctx.row::<Locks>(body).is_some() {
                    count(body, None, ctx);
                }
            }
        }
        self.rounds += 1;
        let catalogue = ctx.content::<Catalogue>();
        for (body, agenda) in ctx.rows::<Agenda>().iter() {
            let Some(pose) = ctx.row::<Pose>(body).filter(Pose::is_alive) else { continue };
            let tours = agenda.open().filter_map(|task| catalogue.tasks.get(&task.id));
            let stops = tours.filter(|task| matches!(task.goal, Goal::Reach)).flat_map(|task| &task.sites);
            for stop in stops.filter(|stop| self.ground.site(stop).is_some_and(|site| site.holds(pose.position))) {
                count(body, Some(Deed::Reach(stop.clone())), ctx);
            }
        }
    }

    pub fn used(&mut self, Used { body, site }: &Used, ctx: &mut Ctx) {
        count(*body, Some(Deed::Use(self.ground.whither(site))), ctx);
    }
}

/// In the services.
impl Authority {
    pub fn mint(&mut self, due: &Due, ctx: &mut Ctx) {
        let (ticket, Due { chit, value, cause }) = (self.paying.add(due, ctx), due.clone());
        ctx.send(Mint { ticket, key: chit.key, owner: chit.owner, value, cause, is_returnable: false });
    }

    pub fn minted(&mut self, minted: &Minted, ctx: &mut Ctx) {
        self.paying.settle(minted.ticket, minted.outcome.is_ok(), ctx);
    }
}

pub fn see_off(body: Entity, character: Option<&Character>, ctx: &mut Ctx) {
    if character.is_none() {
        ctx.remove::<Agenda>(body);
    }
}

pub fn kill(hunter: Entity, killed: &Killed, ctx: &mut Ctx) {
    let Some(Foe { kind, .. }) = ctx.row(killed.target) else { return };
    let means = match killed.source {
        _ if killed.attacker != hunter => None,
        Source::Gun => (killed.part == Part::Head).then_some(Means::Precision),
        Source::Melee | Source::Bash | Source::Takedown => Some(Means::Melee),
        Source::Skill => Some(Means::Skill),
        _ => None,
    };
    count(hunter, Some(Deed::Kill { kind, rank: killed.rank, means }), ctx);
}

pub fn reward(rewarded: &Rewarded, ctx: &mut Ctx) {
    let deed = if rewarded.deed == campaign_contracts::Deed::Cache { Deed::Cache } else { Deed::Mission };
    count(rewarded.body, Some(deed), ctx);
}

pub fn finish_match(&MatchPlayed { body, mode, is_win, has_scored }: &MatchPlayed, ctx: &mut Ctx) {
    count(body, Some(Deed::Match { mode, is_win, has_scored }), ctx);
}

pub fn publish_to(owner: Owner, ctx: &mut Ctx) {
    for (body, _) in ctx.rows::<Character>().iter().filter(|(_, it)| it.run.character.owner() == owner) {
        count(body, None, ctx);
    }
}

/// Brings a player's docket up to the date, counts a deed, and tells them. A deed that finds the database out of reach
/// is tried again each second.
pub fn count(body: Entity, deed: Option<Deed>, ctx: &mut Ctx) {
    let Some(character) = ctx.row::<Character>(body).filter(|_| is_online(ctx)) else { return };
    let owner = character.run.character.owner();
    match ctx.transaction(|ctx| amend(body, owner, deed.as_ref(), ctx)) {
        Ok(()) => {}
        // Standing at a site is tried again by the next round.
        Err(Unsaved::Store(RecordError::Unavailable)) => {
            deed.filter(|deed| !matches!(deed, Deed::Reach(_))).map(|deed| ctx.after_real(TICK_HZ, (body, deed)));
        }
        Err(Unsaved::Store(why)) => log::warn!("the tasks of account {} stand still, because {why}", owner.0),
        Err(Unsaved::Scope(why)) => log::warn!("the tasks of account {} stand still, because {why}", owner.0),
    }
}

fn amend(body: Entity, owner: Owner, deed: Option<&Deed>, ctx: &mut Ctx) -> Result<(), Unsaved> {
    let (catalogue, Some(Date { unix_seconds })) = (ctx.content::<Catalogue>(), ctx.get()) else { return Ok(()) };
    let before = ctx.load::<Docket>(&owner.key(DOCKET))?.unwrap_or_default();
    let mut docket = before.clone();
    let dealt = docket.deal(owner, unix_seconds, &ctx.row(body).unwrap_or_default(), catalogue);
    let moved = deed.map(|deed| docket.count(deed, catalogue)).unwrap_or_default();
    if docket != before {
        ctx.save(&owner.key(DOCKET), &docket)?;
    } else if deed.is_some() {
        return Ok(());
    }
    let (mut agenda, mut news) = (Agenda::default(), Vec::from_iter((dealt > 0).then_some(News::Dealt(dealt))));
    for (key, mut task) in docket.list(owner, unix_seconds, catalogue) {
        if moved.contains(&task.id) {
            news.push(News::Advanced(task.clone()));
            if !task.is_open() {
                let cause = format!("{} task: {}", task.cadence.label(), task.title);
                outbox::file(Due { chit: Chit::new(owner, key.clone()), value: task.value, cause }, ctx)?;
                Merits::award(task.cadence.into(), owner, ctx)?;
                ctx.send(TaskDone { body, key, cadence: task.cadence });
            }
        } else if !task.is_open() && !outbox::is_owed::<Due>(owner, &key, ctx) {
            task.state = TaskState::Paid;
        }
        agenda.0.push(task);
    }
    ctx.put(body, &agenda);
    if let Some(peer) = ctx.row::<Body>(body).and_then(|body| body.peer) {
        news.into_iter().for_each(|news| ctx.post(Address::Peer(peer), news));
    }
    Ok(())
}
