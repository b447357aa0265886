//! Keystroke recordings, in records. They are bounded, since the host reads every record at the start.
//!
//! A recording is a [`Session`] and its reels. Each checkpoint writes the session and the reels that have changed, in
//! one transaction. Until the game ends it, the session says that it was interrupted.

use crate::{
    archive,
    books::{self, Dossier},
    content::Tables,
};
use keel_contracts::{RecordError, prelude::*, topics::Tone};
use typing_contracts::recording::{
    Deed, DeleteRecordings, Entry, Heading, Jot, LastRecording, Reel, Session, Sessions, Status,
};

/// A checkpoint rewrites the last reel, so a full one is set aside.
const REEL_BYTES: usize = 4096;
/// The run's clock may lag the wall's by this much, and not have halted.
const LEAST_HALT_MS: u32 = 100;
const COUNTER: &str = "last";

#[derive(Serialize, Deserialize)]
struct Label(Session);

#[derive(Serialize, Deserialize)]
struct Packed(#[serde(with = "serde_bytes")] Vec<u8>);

#[derive(Serialize, Deserialize)]
struct Counter(u32);

keel_contracts::records! {
    Label = "recordings";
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
    fn add_all(&mut self, entries: &[Entry], ctx: &mut Ctx) {
        let (Some(first), Some(last)) = (entries.first(), entries.last()) else { return };
        let most_bytes = ctx.content::<Tables>().rules.recordings.most_bytes_each;
        let wall_ms = (ctx.tick().saturating_sub(self.began_tick) * 1000 / u64::from(TICK_HZ)) as u32;
        let ms = wall_ms.saturating_sub(last.at_ms).saturating_sub(self.halted_ms);
        if ms >= LEAST_HALT_MS {
            self.halted_ms += ms;
            self.add(&Entry { at_ms: first.at_ms, deed: Deed::Halt { ms } }, most_bytes);
        }
        entries.iter().for_each(|entry| self.add(entry, most_bytes));
    }

    fn add(&mut self, entry: &Entry, most_bytes: u32) {
        self.session.is_cut |= self.session.bytes >= most_bytes;
        if self.session.is_cut {
            return;
        }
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
        ctx.save(&archive::key(number), &Label(session))?;
        Ok(number)
    }
}

#[derive(Serialize, Deserialize)]
pub struct Checkpoint;

#[derive(Default, Serialize, Deserialize)]
pub struct Recorder {
    take: Option<Take>,
    is_checkpoint_due: bool,
}

impl Recorder {
    pub fn jot(&mut self, jot: &Jot, ctx: &mut Ctx) {
        if let Some(heading) = &jot.begins {
            self.end(Status::Interrupted, ctx);
            self.is_checkpoint_due = false;
            ctx.unset::<LastRecording>();
            // A profile that a newer release saved is left as it is.
            if ctx.get::<Dossier>().is_some_and(|dossier| dossier.problem.is_none()) {
                self.take = Some(Take::new(heading.clone(), ctx));
            }
        }
        let Some(take) = &mut self.take else { return };
        take.add_all(&jot.entries, ctx);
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
        take.session.status = status;
        take.session.run = Some(runs(ctx)).filter(|runs| *runs > take.runs_before && status == Status::Completed);
        if take.save(ctx) {
            ctx.set(&LastRecording(take.session.number));
            if let Err(Unsaved(why)) = ctx.transaction(trim) {
                log::warn!("old recordings were not cleared away: {why}");
            }
        }
    }
}

fn kept(ctx: &mut Ctx) -> Result<Vec<Session>, RecordError> {
    Ok(ctx.scan("", None, u32::MAX)?.into_iter().map(|(_, Label(session))| session).collect())
}

fn erase(number: u32, ctx: &mut Ctx) -> Result<(), RecordError> {
    for (key, _) in ctx.scan::<Packed>(&reels_of(number), None, u32::MAX)? {
        ctx.erase::<Packed>(&key)?;
    }
    ctx.erase::<Label>(&archive::key(number))
}

/// The oldest go, until the rest are within bounds. The newest always stays.
fn trim(ctx: &mut Ctx) -> Result<(), Unsaved> {
    let (bounds, mut bytes) = (&ctx.content::<Tables>().rules.recordings, 0_u32);
    for (newer, session) in (0..).zip(kept(ctx)?.into_iter().rev()) {
        bytes = bytes.saturating_add(session.bytes);
        if newer > 0 && (newer >= bounds.most || bytes > bounds.most_bytes) {
            erase(session.number, ctx)?;
        }
    }
    Ok(())
}

pub fn list(ctx: &mut Ctx) -> Result<Sessions, String> {
    let kept = kept(ctx).map_err(|why| format!("Your recordings cannot be shown: {why}."))?;
    let tables = ctx.content::<Tables>();
    let games = kept.iter().map(|session| &session.heading.game);
    let game_names = games.map(|id| (id.clone(), tables.game_name(id).to_owned())).collect();
    let bounds = &tables.rules.recordings;
    Ok(Sessions { kept, game_names, most: bounds.most, most_bytes: bounds.most_bytes })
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
    books::erase_all::<Packed>(ctx)?;
    books::erase_all::<Label>(ctx)
}

pub fn delete(wanted: DeleteRecordings, ctx: &mut Ctx) -> Result<(), String> {
    let is_wanted = |number| [DeleteRecordings::All, DeleteRecordings::One(number)].contains(&wanted);
    let deleted = ctx.transaction(|ctx| {
        for session in kept(ctx)?.into_iter().filter(|session| is_wanted(session.number)) {
            erase(session.number, ctx)?;
        }
        if ctx.get().is_some_and(|LastRecording(last)| is_wanted(last)) {
            ctx.unset::<LastRecording>();
        }
        Ok(())
    });
    deleted.map_err(|Unsaved(why)| format!("Nothing was deleted: {why}."))
}
