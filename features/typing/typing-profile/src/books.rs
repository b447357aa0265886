//! The records, and the one transaction through which they change.

use crate::{content::Tables, news, pace::Mastery, pilot::Pilot};
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{Date, TimeZone},
};
use typing_contracts::{
    clearing::Clearings,
    keys::KeyModel,
    reward::{Drop, Grant, Granted},
    run::Dropped,
};

/// The key of a record that is the only one of its kind.
pub const ONLY: &str = "own";

impl Record for Pilot {
    const COLLECTION: &str = "pilot";
}

impl Record for Mastery {
    const COLLECTION: &str = "mastery";
}

#[derive(Default, Serialize, Deserialize)]
struct Hands(KeyModel);

impl Record for Hands {
    const COLLECTION: &str = "hands";
}

/// What was earned while nothing could take it.
#[derive(Default, Serialize, Deserialize)]
pub struct Owed {
    pub scrap: u64,
    pub drops: Vec<Drop>,
}

impl Record for Owed {
    const COLLECTION: &str = "owed";
}

/// What the pages draw from. It is a topic, so that it is undone with any transaction that changed it.
#[derive(Default, Serialize, Deserialize, Data)]
#[topic(state = "typing.profile.dossier")]
pub struct Dossier {
    pub pilot: Pilot,
    pub today: u32,
    /// Why the pilot's record cannot be used.
    pub problem: Option<String>,
}

pub enum Failure {
    Record(RecordError),
    /// Whoever takes grants panicked, and took the transaction with it.
    Payee,
}

impl From<RecordError> for Failure {
    fn from(error: RecordError) -> Self {
        Self::Record(error)
    }
}

impl From<CallError> for Failure {
    fn from(_: CallError) -> Self {
        Self::Payee
    }
}

/// The open transaction.
pub struct Books {
    pub pilot: Pilot,
    pub today: u32,
    may_grant: bool,
}

impl Books {
    /// Pays now if it can, and otherwise owes.
    pub fn pay(&self, scrap: u64, drop: Option<&Drop>, ctx: &mut Ctx) -> Result<Granted, RecordError> {
        if scrap == 0 && drop.is_none() {
            return Ok(Granted::default());
        }
        let grant = Grant { scrap, cores: 0, drop: drop.cloned() };
        if let Some(Ok(Ok(granted))) = self.may_grant.then(|| ctx.call(grant)) {
            return Ok(granted);
        }
        let mut owed = ctx.load::<Owed>(ONLY)?.unwrap_or_default();
        owed.scrap = owed.scrap.saturating_add(scrap);
        owed.drops.extend(drop.cloned());
        ctx.save(ONLY, &owed)?;
        Ok(Granted { scrap, ..Granted::default() })
    }
}

/// Does `work` and saves the pilot, all together or not at all.
pub fn keep<T>(ctx: &mut Ctx, work: impl Fn(&mut Books, &mut Ctx) -> Result<T, RecordError>) -> Result<T, Dropped> {
    let mut attempt = |may_grant| {
        ctx.transaction(|ctx| {
            let pilot = ctx.load::<Pilot>(ONLY)?.unwrap_or_default();
            let mut books = Books { today: today(&pilot, ctx), pilot, may_grant };
            let value = work(&mut books, ctx)?;
            ctx.save(ONLY, &books.pilot)?;
            publish(books.pilot, None, ctx);
            Ok(value)
        })
    };
    let outcome = match attempt(true) {
        Err(Failure::Payee) => attempt(false),
        outcome => outcome,
    };
    outcome.map_err(|failure| {
        let why = match failure {
            Failure::Record(error) => format!("{error}."),
            Failure::Payee => "a feature faulted.".to_owned(),
        };
        news::failure(&why, ctx);
        Dropped::Unsaved(why)
    })
}

pub fn change_keys(ctx: &mut Ctx, change: impl FnOnce(&mut KeyModel)) -> Result<(), RecordError> {
    let mut hands = ctx.load::<Hands>(ONLY)?.unwrap_or_default();
    change(&mut hands.0);
    ctx.save(ONLY, &hands)?;
    ctx.set(&hands.0);
    Ok(())
}

/// Publishes what the records hold. If they cannot be read, the games go on with a new pilot who is never saved.
pub fn open(ctx: &mut Ctx) {
    let read = |ctx: &mut Ctx| Ok::<_, RecordError>((ctx.load::<Pilot>(ONLY)?, ctx.load::<Hands>(ONLY)?));
    let ((pilot, hands), problem) = match read(ctx) {
        Ok(records) => (records, None),
        Err(error) => ((None, None), Some(format!("Your typing profile cannot be used: {error}."))),
    };
    ctx.set(&hands.unwrap_or_default().0);
    let clearings = Clearings::load(ctx).ok();
    ctx.set_or_unset(clearings);
    publish(pilot.unwrap_or_default(), problem, ctx);
}

/// The player's day by the clock, whatever it has been set to.
pub fn clock_day(ctx: &mut Ctx) -> u32 {
    let zone = ctx.get::<TimeZone>().unwrap_or_default();
    ctx.get::<Date>().map_or(0, |date| zone.day(date))
}

fn today(pilot: &Pilot, ctx: &mut Ctx) -> u32 {
    pilot.calendar.today(clock_day(ctx), &ctx.content::<Tables>().rules.streak)
}

fn publish(pilot: Pilot, problem: Option<String>, ctx: &mut Ctx) {
    let today = today(&pilot, ctx);
    ctx.set(&pilot.profile(today, &ctx.content::<Tables>().rules));
    ctx.set(&Dossier { pilot, today, problem });
}
