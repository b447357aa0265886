//! Keystroke recordings, in records. None is ever evicted, so a recording is stored small, and read only when asked for.
//!
//! A recording is a [`Session`] in the [`register`], and its reels. Each checkpoint writes the session and the reels
//! that have changed, in one transaction. Until the game ends it, the session says that it was interrupted.

mod fingers;
mod register;

use crate::{archive, books::Dossier, content::Tables};
use fingers::Fingers;
use keel_contracts::{
    RecordError,
    prelude::*,
    topics::{Tone, input::Button},
};
use typing_contracts::{
    clearing::erase_all,
    recording::{
        Deed, DeleteRecordings, Entry, Heading, Jot, LastRecording, ReadSessions, Reel, Session, Sessions, Status,
    },
};

/// A checkpoint rewrites the last reel, so a full one is set aside.
const REEL_BYTES: usize = 4096;
/// The run's clock may lag the wall's by this much, and not have halted.
const LEAST_HALT_MS: u32 = 100;
const COUNTER: &str = "last";

#[derive(Serialize, Deserialize)]
struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

#[derive(Serialize, Deserialize)]
struct Counter(u32);

keel_contracts::records! {
    Packed = "reels";
    Counter = "recording-numbers";
}

/// Why recordings were not changed, as the end of a sentence.
struct Unsaved(String);

impl From<RecordError> for Unsaved {
    fn from(error: RecordError) -> Self {
        Self(error.to_string())
    }
}

impl From<CallError> for Unsaved {
    fn from(error: CallError) -> Self {
        Self(error.to_string())
    }
}

fn reels_of(number: u32) -> String {
    format!("{}/", archive::key(number))
}

fn runs(ctx: &mut Ctx) -> u32 {
    ctx.get::<Dossier>().map_or(0, |dossier| dossier.pilot.runs)
}

/// The recording that is under way.
#[derive(Serialize, Deserialize)]
struct Take {
    /// Its number is 0 until it is first saved.
    session: Session,
    /// The reels that are not yet saved for good, and how many before them are.
    reels: Vec<Reel>,
    sealed: u32,
    runs_before: u32,
    began_tick: u64,
    halted_ms: u32,
    has_warned: bool,
}

impl Take {
    fn new(heading: Heading, ctx: &mut Ctx) -> Self {
        let unix_seconds = ctx.unix_seconds();
        let session = Session { heading, unix_seconds, ..Session::default() };
        let (runs_before, began_tick) = (runs(ctx), ctx.tick());
        Self { session, reels: Vec::new(), sealed: 0, runs_before, began_tick, halted_ms: 0, has_warned: false }
    }

    /// Whatever time the wall's clock has gained on the run's was a pause or a card.
    fn add_all(&mut self, entries: &[Entry], fingers: &mut Fingers, ctx: &mut Ctx) {
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return };
        let wall_ms = (ctx.tick().saturating_sub(self.began_tick) * 1000 / u64::from(TICK_HZ)) as u32;
        let ms = wall_ms.saturating_sub(last.at_ms).saturating_sub(self.halted_ms);
        self.release(fingers, first.at_ms, ctx);
        if ms >= LEAST_HALT_MS {
            self.halted_ms += ms;
            self.add(&Entry { at_ms: first.at_ms, deed: Deed::Halt { ms } });
        }
        for entry in entries {
            self.release(fingers, entry.at_ms, ctx);
            self.add(entry);
        }
        fingers.follow(entries, ctx.tick());
    }

    /// Adds the releases that came before a moment of this tick.
    fn release(&mut self, fingers: &mut Fingers, until_ms: u32, ctx: &mut Ctx) {
        fingers.releases(self.session.duration_ms, until_ms, ctx.tick()).iter().for_each(|entry| self.add(entry));
    }

    fn add(&mut self, entry: &Entry) {
        let mut reel = self.reels.pop_if(|reel| reel.bytes.len() < REEL_BYTES).unwrap_or_default();
        let before = reel.bytes.len();
        reel.push(entry);
        self.session.bytes += (reel.bytes.len() - before) as u32;
        self.session.tally = self.session.tally + entry.deed.tally();
        self.session.duration_ms = self.session.duration_ms.max(entry.at_ms);
        self.reels.push(reel);
    }

    /// False if there is nothing to keep, or it was not kept. What was not is tried again at the next checkpoint.
    fn save(&mut self, ctx: &mut Ctx) -> bool {
        if self.session.tally.typed == 0 {
            return false;
        }
        match ctx.transaction(|ctx| self.write(ctx)) {
            Ok(number) => {
                self.session.number = number;
                self.sealed += self.reels.drain(..self.reels.len() - 1).count() as u32;
                true
            }
            Err(Unsaved(why)) => {
                if !std::mem::replace(&mut self.has_warned, true) {
                    ctx.send(Toast::new(format!("This run's keys are not being recorded: {why}.")).tone(Tone::Warning));
                }
                false
            }
        }
    }

    fn write(&self, ctx: &mut Ctx) -> Result<u32, Unsaved> {
        let mut session = self.session.clone();
        if session.number == 0 {
            session.number = ctx.load(COUNTER)?.map_or(0, |Counter(last)| last) + 1;
            ctx.save(COUNTER, &Counter(session.number))?;
        }
        let number = session.number;
        for (place, reel) in (self.sealed..).zip(&self.reels) {
            ctx.save(&(reels_of(number) + &archive::key(place)), &Packed(reel.bytes.clone()))?;
        }
        register::enter(session, ctx)?;
        Ok(number)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint;

#[derive(Default, Serialize, Deserialize)]
pub struct Recorder {
    take: Option<Take>,
    is_checkpoint_due: bool,
    #[serde(default)]
    fingers: Fingers,
}

impl Recorder {
    pub fn feel(&mut self, button: &Button, ctx: &mut Ctx) {
        self.fingers.feel(button, ctx.tick());
    }

    pub fn jot(&mut self, jot: &Jot, ctx: &mut Ctx) {
        if let Some(heading) = &jot.begins {
            self.end(Status::Interrupted, ctx);
            self.is_checkpoint_due = false;
            ctx.unset::<LastRecording>();
            // A profile that a newer release saved is left as it is.
            if let Some(Dossier { pilot, problem: None, .. }) = ctx.get() {
                let take = self.take.insert(Take::new(heading.clone(), ctx));
                if let Some(wpm) = pilot.paces.baseline_wpm {
                    let deed = Deed::Note { name: "Baseline".to_owned(), detail: format!("{wpm:.0} WPM") };
                    take.add(&Entry { at_ms: 0, deed });
                }
            }
        }
        let Some(take) = &mut self.take else { return };
        take.add_all(&jot.entries, &mut self.fingers, ctx);
        if let Some(status) = jot.ends {
            self.end(status, ctx);
        } else if !std::mem::replace(&mut self.is_checkpoint_due, true) {
            ctx.after_real(
                u32::from(ctx.content::<Tables>().rules.recordings.checkpoint_seconds) * TICK_HZ,
                Checkpoint,
            );
        }
    }

    pub fn checkpoint(&mut self, ctx: &mut Ctx) {
        self.is_checkpoint_due = false;
        if let Some(take) = &mut self.take {
            take.save(ctx);
        }
    }

    fn end(&mut self, status: Status, ctx: &mut Ctx) {
        let Some(mut take) = self.take.take() else { return };
        take.release(&mut self.fingers, take.session.duration_ms, ctx);
        self.fingers.disown();
        take.session.status = status;
        take.session.run = Some(runs(ctx)).filter(|runs| *runs > take.runs_before && status == Status::Completed);
        if take.save(ctx) {
            ctx.set(&LastRecording(take.session.number));
        }
    }
}

/// Brings the sessions of an earlier release into the register. If that fails, they wait for the next start.
pub fn open(ctx: &mut Ctx) {
    if ctx.get::<Dossier>().is_some_and(|dossier| dossier.problem.is_none())
        && let Err(Unsaved(why)) = ctx.transaction(|ctx| Ok(register::adopt_labels(ctx)?))
    {
        log::warn!("earlier recordings cannot be listed: {why}");
    }
}

pub fn list(wanted: &ReadSessions, ctx: &mut Ctx) -> Result<Sessions, String> {
    register::list(wanted, ctx).map_err(|why| format!("Your recordings cannot be shown: {why}."))
}

pub fn reels(number: u32, ctx: &mut Ctx) -> Result<Vec<Vec<u8>>, String> {
    match ctx.scan(&reels_of(number), None, u32::MAX) {
        Ok(reels) if reels.is_empty() => Err(format!("There is no recording {number}.")),
        Ok(reels) => Ok(reels.into_iter().map(|(_, Packed(bytes))| bytes).collect()),
        Err(why) => Err(format!("This recording cannot be shown: {why}.")),
    }
}

/// The numbers go on from where they were, so none ever names two recordings.
pub fn clear(ctx: &mut Ctx) -> Result<(), RecordError> {
    ctx.unset::<LastRecording>();
    erase_all::<Packed>(ctx)?;
    register::clear(ctx)
}

fn erase(number: u32, ctx: &mut Ctx) -> Result<(), RecordError> {
    if ctx.get() == Some(LastRecording(number)) {
        ctx.unset::<LastRecording>();
    }
    for (key, _) in ctx.scan::<Packed>(&reels_of(number), None, u32::MAX)? {
        ctx.erase::<Packed>(&key)?;
    }
    register::strike(number, ctx)
}

pub fn delete(wanted: DeleteRecordings, ctx: &mut Ctx) -> Result<(), String> {
    let deleted = ctx.transaction(|ctx| match wanted {
        DeleteRecordings::One(number) => Ok(erase(number, ctx)?),
        DeleteRecordings::All => Ok(clear(ctx)?),
    });
    deleted.map_err(|Unsaved(why)| format!("Nothing was deleted: {why}."))
}
