//! The client half. A run is posted only while both this computer and the server hold that the player has joined.

mod choices;
mod shelf;

use crate::{
    board::{Board, Level, Scope},
    content::{Look, Rules},
    link::{Ask, Sheet, Word},
    widget,
};
pub use choices::Choices;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{
        Tone,
        client::{Connection, Status},
        store::Owner,
    },
};
use online_contracts::Standing;
use shelf::{Consent, Shelf};
use starfall_contracts::field::{Mode, Recording, Summary};
use typing_contracts::{clearing, hub::OpenPage, lexicon::Lexicon, passage::Sprinted, profile::Profile};
use versus_contracts::{Edition, Mark, Proof, Refusal, Run};

/// All that is known of the server that the player is signed in to.
#[derive(Serialize, Deserialize)]
pub struct Visit {
    /// The server's fingerprint and the account: what a consent is kept under.
    identity: String,
    pub you: Owner,
    pub edition: Option<Edition>,
    pub is_member: bool,
    pub has_consent: bool,
    pub sheet: Option<Sheet>,
    /// The seed of the run that is with the server, or waits to be tried again.
    pub posting: Option<u64>,
    /// The level that was last sent.
    #[serde(default)]
    told: Option<Level>,
    /// How the last request went.
    pub notice: Option<Result<String, String>>,
}

#[derive(Serialize, Deserialize)]
pub struct Retry(u64);

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    pub edition: Option<Edition>,
    pub visit: Option<Visit>,
    pub choices: Choices,
    pub is_open: bool,
}

fn complain(outcome: Result<(), RecordError>, ctx: &mut Ctx) {
    if let Err(why) = outcome {
        ctx.send(Toast::new(format!("A record of the leaderboards was not saved: {why}.")).tone(Tone::Warning));
    }
}

impl Client {
    pub fn stand(&mut self, standing: Option<&Standing>, _: &mut Ctx) {
        if !matches!(standing, Some(Standing::SignedIn(_))) {
            (self.visit, self.choices.is_asking) = (None, false);
        }
    }

    /// A new pilot has no runs to send, and has agreed to send none. What a server holds stays until it is withdrawn.
    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        if clearing::obey("The runs that are kept for the leaderboards", ctx, shelf::clear)
            && let Some(visit) = &mut self.visit
        {
            (visit.has_consent, visit.told) = (false, None);
        }
    }

    pub fn turn(&mut self, page: Option<&OpenPage>, ctx: &mut Ctx) {
        self.is_open = page.is_some_and(|page| page.0 == widget::PAGE);
        self.choices.is_asking &= self.is_open;
        self.look(ctx);
    }

    fn look(&mut self, ctx: &mut Ctx) {
        if self.is_open && self.visit.is_some() {
            let board = self.choices.board(ctx.get().as_ref());
            ctx.send(Ask::Look(board));
        }
    }

    /// It needs the same consent as a run does.
    pub fn tell_level(&mut self, ctx: &mut Ctx) {
        // A cleared profile's level may come before the news of the clearing does.
        self.start_afresh(ctx);
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.is_member && visit.has_consent) else { return };
        let level = ctx.get::<Profile>().map(|profile| Level::of(&profile));
        if std::mem::replace(&mut visit.told, level) != level {
            ctx.send_all(level.map(Ask::Stand).as_slice());
        }
    }

    pub fn sprinted(&mut self, sprint: &Sprinted, ctx: &mut Ctx) {
        let lexicon = Board::of_sprint(sprint.mode).and_then(|_| ctx.get::<Lexicon>());
        if let Some(tally) = lexicon.and_then(|lexicon| sprint.replay(&lexicon)) {
            self.keep(Run::Sprint(sprint.clone()), Mark::of_sprint(tally).score, ctx);
        }
    }

    /// A race is never posted, nor is a run that the profile dropped, or one that cleared no wave.
    pub fn flown(&mut self, recording: Option<&Recording>, ctx: &mut Ctx) {
        let Some(recording) = recording.filter(|recording| recording.setup.mode == Mode::Solo) else { return };
        let Some(Summary { outcome, receipt, .. }) = ctx.get() else { return };
        if outcome.waves.iter().any(|wave| wave.is_cleared) && !matches!(receipt, Some(Err(_))) {
            self.keep(Run::flight(recording), outcome.totals.score, ctx);
        }
    }

    fn keep(&mut self, run: Run, score: u64, ctx: &mut Ctx) {
        let Some(edition) = self.edition.filter(|_| score > 0) else { return };
        if run.is_oversized() {
            return self.report(Err(Refusal::Oversized), ctx);
        }
        let kept = Shelf::keep(Proof { edition, run, score }, ctx.content::<Rules>().kept_runs.into(), ctx);
        complain(kept, ctx);
        self.post(ctx);
    }

    /// Sends the next run, one at a time. Consent is read again for each.
    fn post(&mut self, ctx: &mut Ctx) {
        let is_ready = |visit: &&mut Visit| visit.is_member && visit.posting.is_none() && visit.edition == self.edition;
        let Some(visit) = self.visit.as_mut().filter(is_ready) else { return };
        let (Ok(Some(consent)), Ok(shelf)) = (ctx.load(&visit.identity), Shelf::load(ctx)) else { return };
        if let Some(proof) = shelf.next(&consent, ctx) {
            visit.posting = Some(proof.run.seed());
            ctx.send(Ask::Post(proof));
        }
    }

    pub fn retry(&mut self, Retry(seed): Retry, ctx: &mut Ctx) {
        self.visit.iter_mut().for_each(|visit| _ = visit.posting.take_if(|posting| *posting == seed));
        self.post(ctx);
    }

    pub fn hear(&mut self, word: &Word, ctx: &mut Ctx) {
        match (word, &mut self.visit) {
            (&Word::Welcome { you, edition, is_member }, _) => self.arrive(you, edition, is_member, ctx),
            (Word::Stood, _) => self.look(ctx),
            (Word::Sheet(sheet), Some(visit)) => visit.sheet = Some(sheet.clone()),
            (Word::Refused(why), Some(visit)) => {
                visit.notice = Some(Err(why.to_string()));
                ctx.send(ctx.content::<Look>().refused.clone());
            }
            (&Word::Verdict { seed, bests: Err(why) }, Some(visit)) if why.is_passing() => {
                visit.notice = Some(Err(format!("{why} Your run will be sent again.")));
                ctx.after_real(u32::from(ctx.content::<Rules>().retry_seconds) * TICK_HZ, Retry(seed));
            }
            (&Word::Verdict { seed, bests }, Some(visit)) if visit.posting == Some(seed) => {
                visit.posting = None;
                let noted = note_judged(&visit.identity, seed, ctx);
                self.report(bests, ctx);
                if let Ok(1..) = bests {
                    self.turn_to_flight(seed, ctx);
                }
                self.look(ctx);
                // With no note of it, the same run would be sent without end.
                if noted.is_ok() { self.post(ctx) } else { complain(noted, ctx) }
            }
            _ => {}
        }
    }

    /// The Arcade may have moved on to another mission, whose boards would not show the new bests.
    fn turn_to_flight(&mut self, seed: u64, ctx: &mut Ctx) {
        if let Some(Proof { run: Run::Flight(flight), .. }) = Shelf::proof(seed, ctx) {
            self.choices.scope = Some(Scope::start_of(flight.setup.mission));
        }
    }

    fn arrive(&mut self, you: Owner, edition: Option<Edition>, is_member: bool, ctx: &mut Ctx) {
        let Some(Connection { status: Status::Joined { fingerprint, .. }, .. }) = ctx.get() else { return };
        let identity = format!("{fingerprint}/{}", you.0);
        // The player may have withdrawn on another computer.
        if !is_member {
            let erased = ctx.erase::<Consent>(&identity);
            complain(erased, ctx);
        }
        let has_consent = matches!(ctx.load::<Consent>(&identity), Ok(Some(_)));
        let (look, (sheet, posting, notice)) = (ctx.content::<Look>(), Default::default());
        let visit = Visit { identity, you, edition, is_member, has_consent, sheet, posting, told: None, notice };
        if self.visit.replace(visit).is_some() {
            ctx.send(if is_member { &look.joined } else { &look.withdrawn }.clone());
        }
        self.look(ctx);
        self.tell_level(ctx);
        self.post(ctx);
    }

    fn report(&mut self, bests: Result<u32, Refusal>, ctx: &mut Ctx) {
        let Some(visit) = self.visit.as_mut().filter(|visit| visit.has_consent) else { return };
        let look = ctx.content::<Look>();
        let notice = visit.notice.insert(match bests {
            Ok(0) => Ok("Your run was verified. It beats none of your bests.".to_owned()),
            Ok(1) => Ok("Your run was verified: a new best on the leaderboards.".to_owned()),
            Ok(count) => Ok(format!("Your run was verified: {count} new bests on the leaderboards.")),
            Err(why) => Err(format!("Your run was not posted. {why}")),
        });
        let (text, tone, sound) = match notice {
            _ if bests == Ok(0) => return,
            Ok(text) => (text, Tone::Success, &look.best),
            Err(text) => (text, Tone::Warning, &look.refused),
        };
        ctx.send(sound.clone());
        if !self.is_open {
            ctx.send(Toast::new(text.clone()).tone(tone));
        }
    }
}

fn note_judged(identity: &str, seed: u64, ctx: &mut Ctx) -> Result<(), RecordError> {
    let (Some(mut consent), shelf) = (ctx.load::<Consent>(identity)?, Shelf::load(ctx)?) else { return Ok(()) };
    consent.judged.insert(seed);
    consent.judged.retain(|seed| shelf.holds(*seed));
    ctx.save(identity, &consent)
}
