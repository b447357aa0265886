//! In an instance: the season that each player pursues, the XP that they earn, and the Credits that they have claimed.

use crate::{
    content::Seasons,
    link::{Collect, Drips, Due, Notice, Pursuit, Refusal},
    pass::NAME,
};
use campaign_contracts::Character;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{Address, net::Peer, server::ServerInfo, store::Owner},
};
use ledger_contracts::{Account, Post};
use market_contracts::{
    credits,
    outbox::{self, Chit},
    tasks::{MatchMerits, Merits, TaskMerits},
};

const CHOICE: &str = "choice";

/// A player who has made none pursues whichever season is the newest.
#[derive(Serialize, Deserialize)]
struct Choice {
    season: String,
}

impl Record for Choice {
    const COLLECTION: &str = "choices";
}

pub fn instance(ctx: &mut Ctx) -> Option<String> {
    ctx.get::<ServerInfo>()?.instance
}

fn owner_of(body: Entity, ctx: &mut Ctx) -> Option<Owner> {
    instance(ctx)?;
    Some(ctx.row::<Character>(body)?.run.character.owner())
}

fn pursued(owner: Owner, ctx: &mut Ctx) -> String {
    let choice = ctx.load::<Choice>(&owner.key(CHOICE)).ok().flatten();
    ctx.content::<Seasons>().or_newest(choice.as_ref().map_or("", |choice| &choice.season)).0.clone()
}

pub fn admit_all(ctx: &mut Ctx) {
    for &body in ctx.rows::<Character>().entities() {
        if let Some(owner) = owner_of(body, ctx) {
            let season = pursued(owner, ctx);
            ctx.put(body, &Pursuit(season));
        }
    }
}

/// Follows a body into the world as a character, or out of it.
pub fn admit(body: Entity, ctx: &mut Ctx) {
    let Some((owner, instance)) = owner_of(body, ctx).zip(instance(ctx)) else { return ctx.remove::<Pursuit>(body) };
    admit_all(ctx);
    reckon(body, ctx);
    ctx.post(Address::Parent, Collect { owner, instance });
}

pub fn pursue(peer: Peer, season: &str, ctx: &mut Ctx) {
    let Some(owner) = Owner::of(peer, ctx).filter(|_| ctx.content::<Seasons>().get(season).is_some()) else { return };
    match ctx.save(&owner.key(CHOICE), &Choice { season: season.to_owned() }) {
        Ok(()) => admit_all(ctx),
        Err(_) => ctx.post(Address::Peer(peer), Notice::Refused(Refusal::CannotSave)),
    }
}

/// Turns into XP each deed that `tasks` and `matches` have counted and this feature has not, however long ago it was done.
pub fn reckon(body: Entity, ctx: &mut Ctx) {
    let Some(owner) = owner_of(body, ctx) else { return };
    match owe(owner, ctx) {
        Ok(()) => {}
        // Nobody leaves an instance while the database is out of reach.
        Err(RecordError::Unavailable) => _ = ctx.after_real(TICK_HZ, body),
        Err(why) => log::warn!("the XP of account {} waits, because {why}", owner.0),
    }
}

fn owe(owner: Owner, ctx: &mut Ctx) -> Result<(), RecordError> {
    let (rules, mut counted) = (&ctx.content::<Seasons>().rules, Merits::of(owner, ctx)?);
    let done = [ctx.call(TaskMerits(owner)), ctx.call(MatchMerits(owner))];
    for (merit, count) in done.into_iter().flat_map(|merits| merits.unwrap_or_default().0) {
        let before = counted.0.get(&merit).copied().unwrap_or(0);
        if count <= before {
            continue;
        }
        let xp = rules.xp_for(merit).saturating_mul(count - before);
        if xp > 0 {
            // A crash may undo this tick after the debt is paid. The next one then has the same key.
            let chit = Chit::new(owner, format!("xp/{}/{merit:?}/{before}", owner.0));
            outbox::file(Due { chit, season: pursued(owner, ctx), xp }, ctx)?;
        }
        counted.0.insert(merit, count);
        ctx.save(&Merits::key(owner), &counted)?;
    }
    Ok(())
}

/// The ledger passes over those that it has paid. Any that it cannot pay now come again with the player's next arrival.
pub fn pay(Drips(owner, drips): &Drips, ctx: &mut Ctx) {
    for (key, amount) in drips {
        let post =
            Post::transfer(credits::CURRENCY, *amount, Account::issuer(NAME).of(*owner), credits::holder(*owner));
        _ = ctx.call(post.key(key).memo("Season Pass reward"));
    }
}
