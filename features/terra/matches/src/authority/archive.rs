//! A character's records: one for their [`Journey`], and one for each recap in its History.

use crate::{
    content::Rules,
    journey::Journey,
    recap::{Mastery, Outcome, Recap},
};
use campaign_contracts::CharacterId;
use keel_contracts::{RecordError, prelude::*};
use market_contracts::tasks::{Merit, Merits};

/// One character's part in a match.
#[derive(Clone, Serialize, Deserialize)]
pub struct Part {
    pub recap: Recap,
    pub mastery: Mastery,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Dossier {
    journey: Journey,
    /// A match that was left. They may yet rejoin it, so it is counted only when they turn up elsewhere.
    unfinished: Option<Part>,
}

impl Record for Dossier {
    const COLLECTION: &str = "dossiers";
}

impl Record for Recap {
    const COLLECTION: &str = "recaps";
}

fn recap_key(character: CharacterId, number: u32) -> String {
    format!("{}/{number}", character.key())
}

pub fn recall(character: CharacterId, number: u32, ctx: &mut Ctx) -> Option<Recap> {
    ctx.load(&recap_key(character, number)).ok()?
}

/// Counts a match that they have finished, and one that they left, unless that is the match that they are `in_now`.
/// It may be tried again after any failure.
pub fn settle(
    character: CharacterId,
    in_now: Option<&str>,
    finished: Option<&Part>,
    ctx: &mut Ctx,
) -> Result<Journey, RecordError> {
    let mut dossier = ctx.load::<Dossier>(&character.key())?.unwrap_or_default();
    let left = dossier.unfinished.take_if(|part| Some(part.recap.heading.id.as_str()) != in_now);
    if left.is_none() && finished.is_none() {
        return Ok(dossier.journey);
    }
    dossier.unfinished = None;
    for Part { recap, mastery } in left.iter().chain(finished) {
        let Some(line) = recap.line_of(character) else { continue };
        let Some(number) = dossier.journey.count(&recap.heading, line, mastery) else { continue };
        ctx.save(&recap_key(character, number), recap)?;
        match line.outcome {
            Outcome::Left | Outcome::Underway => {}
            Outcome::Won => Merits::award(Merit::Win, character.owner(), ctx)?,
            Outcome::Lost | Outcome::Drew => Merits::award(Merit::Match, character.owner(), ctx)?,
        }
    }
    for number in dossier.journey.prune(ctx.content::<Rules>().general.history) {
        ctx.erase::<Recap>(&recap_key(character, number))?;
    }
    ctx.save(&character.key(), &dossier)?;
    Ok(dossier.journey)
}

/// Adds what was done outside any match.
pub fn practise(character: CharacterId, mastery: &Mastery, ctx: &mut Ctx) -> Result<Journey, RecordError> {
    let mut dossier = ctx.load::<Dossier>(&character.key())?.unwrap_or_default();
    dossier.journey.master(mastery);
    ctx.save(&character.key(), &dossier)?;
    Ok(dossier.journey)
}

/// What is on record, for when nothing can be saved.
pub fn journey(character: CharacterId, ctx: &mut Ctx) -> Journey {
    ctx.load::<Dossier>(&character.key()).ok().flatten().unwrap_or_default().journey
}

pub fn leave(character: CharacterId, part: Part, ctx: &mut Ctx) -> Result<(), RecordError> {
    let journey = settle(character, Some(&part.recap.heading.id), None, ctx)?;
    ctx.save(&character.key(), &Dossier { journey, unfinished: Some(part) })
}

pub fn erase(character: CharacterId, ctx: &mut Ctx) -> Result<(), RecordError> {
    let history = journey(character, ctx).history;
    history.iter().try_for_each(|summary| ctx.erase::<Recap>(&recap_key(character, summary.number)))?;
    ctx.erase::<Dossier>(&character.key())
}
