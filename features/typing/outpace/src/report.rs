//! Hands a run that is over to the profile, and keeps the best score.

use crate::{content::Tables, run::Run};
use keel_contracts::{prelude::*, topics::Tone};
use typing_contracts::{
    outpace::Outpaced,
    recording::{Heading, Status},
    run::{Abandon, Dropped, Finish, Format, Receipt, fact},
};

const GAME: &str = "outpace";
const KEY: &str = "best";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Best {
    pub score: u64,
    pub skies: u8,
}

impl Record for Best {
    const COLLECTION: &str = "scores";
    const VERSION: u32 = 1;
}

/// What came of a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub is_best: bool,
    /// There is none without a profile.
    pub answer: Option<Result<Receipt, Dropped>>,
}

pub fn best(ctx: &mut Ctx) -> Best {
    ctx.load(KEY).ok().flatten().unwrap_or_default()
}

fn mode(run: &Run) -> &'static str {
    if run.chase.is_some() { "Run" } else { "Warm-up" }
}

/// Hands a run's latest keys to the profile's recording.
pub fn record(run: &mut Run, ends: Option<Status>, ctx: &mut Ctx) {
    let mode = mode(run);
    run.line.scribe.report(|| Heading::new(GAME, mode), ends, ctx);
}

pub fn report(run: &Run, best: &mut Best, ctx: &mut Ctx) -> Outcome {
    let (rules, tally) = (&ctx.content::<Tables>().rules, run.line.tally());
    let ended =
        run.chase.as_ref().map(|chase| Outpaced { score: chase.score(rules), skies: chase.cleared() as u8, tally });
    if run.has_crawled {
        ctx.send(Abandon(run.line.keys().clone()));
        let why = "the computer was too slow to time it".to_owned();
        return Outcome { is_best: false, answer: Some(Err(Dropped::Implausible(why))) };
    }
    let is_best = ended.is_some_and(|ended| ended.score > best.score);
    if let Some(Outpaced { score, skies, .. }) = ended.filter(|_| is_best) {
        *best = Best { score, skies };
        // A record that this code cannot read is never written over.
        if let Err(why) = ctx.load::<Best>(KEY).and_then(|_| ctx.save(KEY, best)) {
            ctx.send(Toast::new(format!("The best score cannot be saved: {why}")).tone(Tone::Error));
        }
    }
    ctx.send_all(ended.as_slice());
    if tally.correct < rules.least_chars.into() {
        ctx.send(Abandon(run.line.keys().clone()));
        return Outcome { is_best, answer: Some(Err(Dropped::Implausible("it was too short to measure".to_owned()))) };
    }

    let usual_wpm = run.chase.as_ref().map_or(tally.wpm(), |chase| chase.usual_wpm);
    let finish = Finish {
        game: GAME.to_owned(),
        mode: mode(run).to_owned(),
        format: Format::Round,
        tally,
        // The wait for the night after the last key is no part of it.
        duration_ms: tally.active_ms,
        score: ended.map_or(0, |ended| ended.score),
        keys: run.line.keys().clone(),
        trouble_words: run.line.trouble_words(usual_wpm, rules.slow_slack),
        facts: ended.iter().map(|ended| (fact::SKIES.to_owned(), ended.skies.into())).collect(),
        milestones: Vec::new(),
        timeline: run.timeline.clone(),
    };
    Outcome { is_best, answer: ctx.call(finish).ok() }
}
