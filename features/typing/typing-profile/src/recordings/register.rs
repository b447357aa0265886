//! The list of recordings. A record costs each start the same whatever its size, so many sessions share one.

use crate::{archive, content::Tables};
use keel_contracts::{RecordError, prelude::*};
use typing_contracts::{
    clearing::erase_all,
    measure::Tally,
    recording::{Among, Heading, ReadSessions, Session, Sessions, Status},
};

/// A checkpoint rewrites a whole sheet, which is then about 5 KB.
const NUMBERS_PER_SHEET: u32 = 128;

/// A session with no field names, which would be most of its size: its number, date, place in the sheet's headings,
/// status, run, tally, duration, bytes, and whether it is cut.
#[derive(Serialize, Deserialize)]
struct Row(u32, u64, usize, Status, Option<u32>, [u32; 3], u32, u32, bool);

#[derive(Default, Serialize, Deserialize)]
struct Sheet {
    headings: Vec<Heading>,
    /// By number.
    rows: Vec<Row>,
}

/// An earlier release kept each session in a record of its own.
#[derive(Serialize, Deserialize)]
struct Label(Session);

keel_contracts::records! {
    Sheet = "recording-sheets";
    Label = "recordings";
}

impl Sheet {
    fn push(&mut self, session: Session) {
        let Session { number, unix_seconds, heading, status, run, tally, duration_ms, bytes, is_cut } = session;
        let place = self.headings.iter().take_while(|known| **known != heading).count();
        self.headings.extend((place == self.headings.len()).then_some(heading));
        let tally = [tally.correct, tally.typed, tally.active_ms];
        self.rows.push(Row(number, unix_seconds, place, status, run, tally, duration_ms, bytes, is_cut));
    }

    fn session(&self, row: &Row) -> Session {
        let &Row(number, unix_seconds, place, status, run, [correct, typed, active_ms], duration_ms, bytes, is_cut) =
            row;
        let (heading, tally) =
            (self.headings.get(place).cloned().unwrap_or_default(), Tally { correct, typed, active_ms });
        Session { number, unix_seconds, heading, status, run, tally, duration_ms, bytes, is_cut }
    }

    fn is_wanted(&self, &Row(number, _, place, _, run, ..): &Row, wanted: &ReadSessions) -> bool {
        let heading = self.headings.get(place);
        (wanted.numbers.0..=wanted.numbers.1).contains(&number)
            && match &wanted.among {
                Among::All => true,
                Among::Game(game) => heading.is_some_and(|heading| heading.game == *game),
                Among::Like(like) => heading == Some(like),
                Among::Runs(runs) => run.is_some_and(|run| runs.contains(&run)),
            }
    }
}

fn sheet_key(number: u32) -> String {
    archive::key(number / NUMBERS_PER_SHEET)
}

fn replace(number: u32, session: Option<Session>, ctx: &mut Ctx) -> Result<(), RecordError> {
    let key = sheet_key(number);
    let old = ctx.load::<Sheet>(&key)?.unwrap_or_default();
    let others = old.rows.iter().filter(|Row(other, ..)| *other != number).map(|row| old.session(row));
    let (mut sessions, mut sheet) = (Vec::from_iter(others.chain(session)), Sheet::default());
    sessions.sort_by_key(|session| session.number);
    sessions.into_iter().for_each(|session| sheet.push(session));
    if sheet.rows.is_empty() { ctx.erase::<Sheet>(&key) } else { ctx.save(&key, &sheet) }
}

/// It takes the place of any session with its number.
pub fn enter(session: Session, ctx: &mut Ctx) -> Result<(), RecordError> {
    replace(session.number, Some(session), ctx)
}

pub fn strike(number: u32, ctx: &mut Ctx) -> Result<(), RecordError> {
    replace(number, None, ctx)
}

pub fn clear(ctx: &mut Ctx) -> Result<(), RecordError> {
    erase_all::<Label>(ctx)?;
    erase_all::<Sheet>(ctx)
}

pub fn adopt_labels(ctx: &mut Ctx) -> Result<(), RecordError> {
    for (key, Label(session)) in ctx.scan("", None, u32::MAX)? {
        enter(session, ctx)?;
        ctx.erase::<Label>(&key)?;
    }
    Ok(())
}

pub fn list(wanted: &ReadSessions, ctx: &mut Ctx) -> Result<Sessions, RecordError> {
    let (first, last) = wanted.numbers;
    let before = first.checked_sub(NUMBERS_PER_SHEET).map(sheet_key);
    let span = (last / NUMBERS_PER_SHEET + 1).saturating_sub(first / NUMBERS_PER_SHEET);
    let (tables, mut sessions) = (ctx.content::<Tables>(), Sessions::default());
    for (_, sheet) in ctx.scan::<Sheet>("", before.as_deref(), span)?.iter().rev() {
        for Heading { game, .. } in &sheet.headings {
            sessions.game_names.insert(game.clone(), tables.game_name(game).to_owned());
        }
        for row @ &Row(.., bytes, _) in sheet.rows.iter().rev().filter(|row| sheet.is_wanted(row, wanted)) {
            if sessions.count.checked_sub(wanted.skip).is_some_and(|listed| listed < wanted.count) {
                sessions.listed.push(sheet.session(row));
            }
            sessions.count += 1;
            sessions.bytes += u64::from(bytes);
        }
    }
    sessions.listed.reverse();
    Ok(sessions)
}
