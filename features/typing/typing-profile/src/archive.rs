//! History, in records. It keeps every run, so a run is stored small, and nothing here reads them all.
//!
//! A summary goes on two shelves, its game's and that of all games. Each has a [`Career`], and sheets of summaries.

use crate::{
    books::{self, Dossier},
    content::Tables,
    pace::Mastery,
};
use keel_contracts::{RecordError, prelude::*};
use std::{cmp::Reverse, mem::take};
use typing_contracts::{
    clearing::erase_all,
    history::{Career, History, Modes, ReadHistory, RunDetail, RunSummary},
    keys::Evidence,
};

const RUNS_PER_SHEET: u32 = 32;
const KEPT_PAIRS: usize = 12;
const KEPT_WORDS: usize = 40;
const KEPT_STRETCHES: usize = 1000;

#[derive(Default, Serialize, Deserialize)]
struct Sheet {
    runs: Vec<RunSummary>,
}

impl Record for Sheet {
    const COLLECTION: &str = "history";
}

#[derive(Default, Serialize, Deserialize)]
struct Shelf(Career);

impl Record for Shelf {
    const COLLECTION: &str = "careers";
}

/// Presses, right ones, timed ones and their gaps. Field names would be most of a run's size.
type Packed = (u32, u32, u32, u64);

#[derive(Serialize, Deserialize)]
struct Filed {
    /// Less its keys.
    detail: RunDetail,
    keys: Vec<(char, Packed)>,
    pairs: Vec<((char, char), Packed)>,
}

impl Record for Filed {
    const COLLECTION: &str = "runs";
}

fn pack<K>((key, it): (K, Evidence)) -> (K, Packed) {
    (key, (it.presses, it.right, it.timed, it.gaps_ms))
}

fn unpack<K>((key, (presses, right, timed, gaps_ms)): (K, Packed)) -> (K, Evidence) {
    (key, Evidence { presses, right, timed, gaps_ms })
}

/// Keys sort as their numbers do.
pub fn key(number: u32) -> String {
    format!("{number:010}")
}

fn shelf_key(game: Option<&str>) -> String {
    game.map_or("all".to_owned(), |game| format!("game/{game}"))
}

/// `sheet` counts from 0.
fn sheet_key(shelf: &str, sheet: u32) -> String {
    format!("{shelf}/{}", key(sheet))
}

pub fn file(summary: RunSummary, mut detail: RunDetail, ctx: &mut Ctx) -> Result<(), RecordError> {
    let keys = take(&mut detail.keys);
    let mut missed: Vec<_> = keys.pairs.into_iter().filter(|(_, it)| it.right < it.presses).collect();
    missed.sort_by_key(|(_, it)| Reverse(it.presses - it.right));
    detail.trouble_words.truncate(KEPT_WORDS);
    detail.timeline.truncate(KEPT_STRETCHES);
    let pairs = missed.into_iter().take(KEPT_PAIRS).map(pack).collect();
    ctx.save(&key(summary.number), &Filed { detail, keys: keys.keys.into_iter().map(pack).collect(), pairs })?;

    let day = books::clock_day(ctx);
    for shelf in [None, Some(summary.game.as_str())].map(shelf_key) {
        let Shelf(mut career) = ctx.load(&shelf)?.unwrap_or_default();
        let sheet_key = sheet_key(&shelf, career.runs / RUNS_PER_SHEET);
        let mut sheet = ctx.load::<Sheet>(&sheet_key)?.unwrap_or_default();
        sheet.runs.push(summary.clone());
        career.add(summary.tally, day);
        ctx.save(&sheet_key, &sheet)?;
        ctx.save(&shelf, &Shelf(career))?;
    }
    Ok(())
}

pub fn history(wanted: &ReadHistory, ctx: &mut Ctx) -> Result<History, RecordError> {
    let shelf = shelf_key(wanted.game.as_deref());
    let Shelf(career) = ctx.load(&shelf)?.unwrap_or_default();
    let end = wanted.through.min(career.runs);
    let places = end.saturating_sub(wanted.count)..end;
    let mut runs = Vec::new();
    for number in places.start / RUNS_PER_SHEET..places.end.div_ceil(RUNS_PER_SHEET) {
        let sheet = ctx.load::<Sheet>(&sheet_key(&shelf, number))?.unwrap_or_default();
        let placed = (number * RUNS_PER_SHEET..).zip(sheet.runs);
        runs.extend(placed.filter(|(place, _)| places.contains(place)).map(|(_, run)| run));
    }
    let (tables, played) = (ctx.content::<Tables>(), ctx.get::<Dossier>().unwrap_or_default().pilot.games);
    let game_names = played.keys().map(|id| (id.clone(), tables.game_name(id).to_owned())).collect();
    Ok(History { runs, career, game_names })
}

/// If they cannot be read, there are none to show. The next run says why, as it fails to be saved.
pub fn modes(game: &str, ctx: &mut Ctx) -> Modes {
    let prefix = Mastery::key(game, "");
    let modes = ctx.scan::<Mastery>(&prefix, None, u32::MAX).unwrap_or_default();
    Modes(modes.into_iter().map(|(key, mastery)| (key[prefix.len()..].to_owned(), mastery.record())).collect())
}

pub fn detail(number: u32, ctx: &mut Ctx) -> Result<RunDetail, String> {
    let filed = ctx.load(&key(number)).map_err(unreadable)?;
    let Filed { mut detail, keys, pairs } = filed.ok_or_else(|| format!("There is no run {number}."))?;
    detail.keys.keys = keys.into_iter().map(unpack).collect();
    detail.keys.pairs = pairs.into_iter().map(unpack).collect();
    Ok(detail)
}

pub fn clear(ctx: &mut Ctx) -> Result<(), RecordError> {
    erase_all::<Filed>(ctx)?;
    erase_all::<Sheet>(ctx)?;
    erase_all::<Shelf>(ctx)
}

pub fn unreadable(error: RecordError) -> String {
    format!("Your History cannot be shown: {error}.")
}
