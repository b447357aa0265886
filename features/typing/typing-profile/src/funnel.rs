//! Every way in which a player gains anything. Each is one transaction.

use crate::{
    archive,
    board::Prize,
    books::{self, ONLY, Owed},
    content::Tables,
    counts, gate, news,
    pace::{self, Mastery, Showing},
    pilot::Pilot,
    recordings,
};
use keel_contracts::prelude::*;
use typing_contracts::{
    clearing::{Clearings, erase_all},
    history::{RunDetail, RunSummary},
    keys::KeyModel,
    profile::SetBaseline,
    reward::{Granted, Purse},
    run::{Abandon, Dropped, Finish, Place, Placement, Raced, Receipt, Settle},
};

/// An encounter that has been paid for, with the answer that it got.
#[derive(Serialize, Deserialize)]
struct Settled(Granted);

impl Record for Settled {
    const COLLECTION: &str = "settled";
}

/// A race that has been counted.
#[derive(Serialize, Deserialize)]
struct Counted;

impl Record for Counted {
    const COLLECTION: &str = "races";
}

pub fn finish(run: &Finish, ctx: &mut Ctx) -> Result<Receipt, Dropped> {
    let tables = ctx.content::<Tables>();
    tables.rules.gate.admit_run(run).map_err(Dropped::Implausible)?;
    // Watching a run end by itself is no cheat, and no run either.
    if run.tally.correct == 0 {
        return Ok(Receipt::default());
    }
    books::keep(ctx, |books, ctx| {
        let mode = Mastery::key(&run.game, &run.mode);
        let mut mastery = ctx.load::<Mastery>(&mode)?.unwrap_or_default();
        let (own_pace_wpm, showing) = (mastery.own_pace_wpm, mastery.note(run, &tables.rules));
        ctx.save(&mode, &mastery)?;
        books::change_keys(ctx, |model| model.absorb(&run.keys))?;

        let level_before = books.pilot.level(&tables.rules);
        books.pilot.note_purse(ctx.get::<Purse>().unwrap_or_default());
        let earned = books.pilot.finish(run, showing, books.today, tables);
        let granted = books.pay(earned.scrap, None, ctx)?;
        let new_level = Some(books.pilot.level(&tables.rules)).filter(|level| *level > level_before);
        news::of_run(&earned, new_level, ctx);

        let is_best = showing != Showing::Ordinary;
        let summary = RunSummary {
            number: books.pilot.runs,
            unix_seconds: ctx.unix_seconds(),
            game: run.game.clone(),
            mode: run.mode.clone(),
            tally: run.tally,
            duration_ms: run.duration_ms,
            score: run.score,
            xp: earned.xp.iter().map(|(_, xp)| xp).sum(),
            is_best,
        };
        let detail = RunDetail {
            keys: run.keys.clone(),
            trouble_words: run.trouble_words.clone(),
            facts: run.facts.clone(),
            timeline: run.timeline.clone(),
            xp: earned.xp.clone(),
            scrap: granted.scrap,
            badges: earned.badges.clone(),
            own_pace_wpm,
        };
        archive::file(summary, detail, ctx)?;
        Ok(Receipt { xp: earned.xp, granted, new_level, badges: earned.badges, is_best, own_pace_wpm })
    })
}

pub fn abandon(Abandon(keys): &Abandon, ctx: &mut Ctx) {
    if gate::admit_keys(keys).is_ok() && !keys.keys.is_empty() {
        _ = books::keep(ctx, |_, ctx| books::change_keys(ctx, |model| model.absorb(keys)));
    }
}

pub fn settle(encounter: &Settle, ctx: &mut Ctx) -> Result<Granted, Dropped> {
    if encounter.id.is_empty() || !(f32::MIN_POSITIVE..f32::INFINITY).contains(&encounter.drop.scale) {
        return Err(Dropped::Implausible("it is no encounter that a run could hold.".to_owned()));
    }
    books::keep(ctx, |books, ctx| {
        if let Some(Settled(granted)) = ctx.load(&encounter.id)? {
            return Ok(granted);
        }
        let granted = books.pay(0, Some(&encounter.drop), ctx)?;
        ctx.save(&encounter.id, &Settled(granted.clone()))?;
        Ok(granted)
    })
}

pub fn place(check: &Place, ctx: &mut Ctx) -> Result<Placement, Dropped> {
    let rules = &ctx.content::<Tables>().rules;
    rules.gate.admit_placement(check).map_err(Dropped::Implausible)?;
    books::keep(ctx, |books, ctx| {
        books::change_keys(ctx, |model| pace::seed(model, &check.keys))?;
        let placement = books.pilot.place(check.tally, rules);
        if placement.granted_xp > 0 {
            news::level(placement.level, ctx);
        }
        Ok(placement)
    })
}

pub fn raced(race: &Raced, ctx: &mut Ctx) {
    _ = books::keep(ctx, |books, ctx| {
        if ctx.load::<Counted>(&race.id)?.is_none() {
            books.pilot.totals.add(counts::RACES, 1);
            books.pilot.totals.add(counts::WINS, race.has_won.into());
        }
        ctx.save(&race.id, &Counted)
    });
}

pub fn set_baseline(baseline: &SetBaseline, ctx: &mut Ctx) {
    _ = books::keep(ctx, |books, _| {
        books.pilot.paces.set_baseline(baseline.wpm);
        Ok(())
    });
}

pub fn claim(is_wanted: impl Fn(&Prize) -> bool, ctx: &mut Ctx) {
    let rules = &ctx.content::<Tables>().rules;
    _ = books::keep(ctx, |books, ctx| {
        let level_before = books.pilot.level(rules);
        let (xp, scrap) = books.pilot.claim(&is_wanted, rules);
        if (xp, scrap) != (0, 0) {
            books.pay(scrap, None, ctx)?;
            news::claimed(xp, scrap, ctx);
        }
        if books.pilot.level(rules) > level_before {
            news::level(books.pilot.level(rules), ctx);
        }
        Ok(())
    });
}

pub fn ascend(ctx: &mut Ctx) {
    let rules = &ctx.content::<Tables>().rules;
    _ = books::keep(ctx, |books, ctx| {
        if books.pilot.may_ascend(rules) {
            books.pilot.ascend();
            books.pay(rules.ascension.scrap, None, ctx)?;
            news::ascended(books.pilot.ascension_bonus(rules), ctx);
        }
        Ok(())
    });
}

/// Starts the pilot afresh, and has the other features do the same. The receipts of races stay, since a server may
/// offer an old result again.
pub fn clear(ctx: &mut Ctx) {
    _ = books::keep(ctx, |books, ctx| {
        books.pilot = Pilot::default();
        books::change_keys(ctx, |model| *model = KeyModel::default())?;
        let clearings = Clearings(Clearings::load(ctx)?.0 + 1);
        clearings.save(ctx)?;
        ctx.set(&clearings);
        erase_all::<Mastery>(ctx)?;
        erase_all::<Settled>(ctx)?;
        erase_all::<Owed>(ctx)?;
        archive::clear(ctx)?;
        recordings::clear(ctx)?;
        news::cleared(ctx);
        Ok(())
    });
}

/// Hands over what is owed, now that something keeps a purse.
pub fn collect(ctx: &mut Ctx) {
    let Ok(Some(owed)) = ctx.load::<Owed>(ONLY) else { return };
    _ = books::keep(ctx, |books, ctx| {
        ctx.erase::<Owed>(ONLY)?;
        let mut grants = vec![books.pay(owed.scrap, None, ctx)?];
        for drop in &owed.drops {
            grants.push(books.pay(0, Some(drop), ctx)?);
        }
        if ctx.load::<Owed>(ONLY)?.is_none() {
            news::collected(&grants, ctx);
        }
        Ok(())
    });
}
