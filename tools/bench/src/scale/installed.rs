//! More of what is installed: features, topics, mods and content.

use super::{
    FLAT, LINEAR, compare,
    trial::{HOARD, Trial, coins},
};
use crate::report::Report;
use anyhow::Result;
use keel_bench_fixtures::ALMANAC;
use keel_runtime::library_file_name;
use std::fs;

const SENDER: &str = "bench-sender";
const ALMANAC_TOPICS: usize = 20;
const ROWS_A_MOD: usize = 20;

pub fn run(report: &mut Report) -> Result<()> {
    compare(report, (20, "features"), [("run", LINEAR), ("check", LINEAR), ("list", FLAT)], |count| {
        let (trial, _) = listening("features", count)?;
        let named = ("bench-listener", count);
        Ok([trial.run("--ticks 600", count + 1)?, trial.best("check", named)?, trial.best("list", named)?])
    })?;

    compare(report, (200, "topics"), [("record", LINEAR), ("replay", LINEAR)], |topics| {
        let (trial, count) = (Trial::new()?, topics / ALMANAC_TOPICS);
        trial.list(&trial.0.copies("bench-almanac", (ALMANAC, "own-0000"), "features", 0..count)?, "")?;
        trial.once("run game --ticks 1 --json", ("bench-almanac.page-", topics))?;
        trial.record_and_replay("--ticks 3600", count)
    })?;

    compare(report, (10, "mods"), [("isolated", LINEAR), ("trusted", LINEAR)], |count| {
        let (trial, mods) = listening("mods", count)?;
        let run = |standing: &str| {
            trial.once("list --data-dir .", (standing, count))?;
            trial.run("--ticks 300 --data-dir .", count + 1)
        };
        let isolated = run("(isolated)")?;
        let bytes = |name: &String| fs::read(trial.0.path("mods").join(library_file_name(name)));
        let hashes = mods.iter().map(|name| Ok(blake3::hash(&bytes(name)?).to_string()));
        trial.write("mods.ron", &format!("(trusted: {:?})", hashes.collect::<Result<Vec<_>>>()?))?;
        Ok([isolated, run("(trusted)")?])
    })?;

    compare(report, (50, "content mods"), [("start", LINEAR), ("check", LINEAR)], |count| {
        let trial = Trial::new()?;
        trial.add_hoard(1)?;
        let features = [trial.0.listeners("features", 0..40)?, vec![HOARD.to_owned()]].concat();
        trial.list(&features, "")?;
        for name in (0..count).map(|number| format!("mint-{number}")) {
            trial.write(&format!("mods/{name}/mod.ron"), &format!("(name: {name:?}, version: \"1.0.0\")"))?;
            trial.write(&format!("mods/{name}/content/{HOARD}/coins.ron"), &coins(&name, ROWS_A_MOD))?;
        }
        Ok([trial.run("--ticks 1", features.len())?, trial.best("check", ("adds the row", count * ROWS_A_MOD))?])
    })?;

    compare(report, (5000, "content rows"), [("start", LINEAR), ("check", LINEAR)], |rows| {
        let trial = Trial::of_hoard("", rows)?;
        Ok([trial.run("--ticks 1", 1)?, trial.best("check", ("game: ok", 1))?])
    })
}

/// A game in which listeners from `folder` hear ten events a tick, and their names.
fn listening(folder: &str, count: usize) -> Result<(Trial, Vec<String>)> {
    let trial = Trial::new()?;
    trial.0.install(SENDER)?;
    let listeners = trial.0.listeners(folder, 0..count)?;
    trial.list(&[&listeners[..], &[SENDER.to_owned()]].concat(), &format!("{SENDER:?}: Plain(10)"))?;
    Ok((trial, listeners))
}
