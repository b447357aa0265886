//! Swapping the raid in mid-game, beside hot-lib-reloader, and the raid's own speed.

use crate::{
    report::Report,
    rig::{self, Metronome, Rig},
    timing::{median, nanoseconds_each},
};
use anyhow::{Context, Result, ensure};
use keel_contracts::{TICK_HZ, topics::Swapped};
use keel_runtime::{Options, library_file_name};
use std::{process::Command, time::Instant};

const RAID: [&str; 2] = ["rescue-raid", "raid-autopilot"];

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&RAID)?;
    let rig = Rig::new()?;
    RAID.into_iter().try_for_each(|feature| rig.install(feature))?;
    let launch = |watch, preset: &str| {
        rig.launch(Options { watch, ..rig.options()? }, &RAID, &format!(r#""rescue-raid": (preset: {preset:?})"#))
    };
    // Each write has new bytes, so that each is tried in a child process and loaded afresh.
    let mut bytes = rig::library(RAID[0])?;
    let mut rewrite = || {
        bytes.push(0);
        rig.write("features", RAID[0], &bytes)
    };

    let mut host = launch(true, "defender")?;
    host.game().tap::<Swapped>();
    (0..1200).for_each(|_| host.tick());
    let (mut latencies, mut pauses) = (Vec::new(), Vec::new());
    for round in 0..21 {
        let mut metronome = Metronome::new();
        (0..10).for_each(|_| _ = metronome.tick(&mut host));
        std::thread::sleep(std::time::Duration::from_micros(round * 700));
        rewrite()?;
        let (written, mut pause) = (Instant::now(), 0.0);
        while host.game().take::<Swapped>().is_empty() {
            ensure!(written.elapsed().as_secs() < 10, "the raid was not swapped");
            pause = metronome.tick(&mut host).as_secs_f64().max(pause);
        }
        latencies.push(written.elapsed().as_secs_f64() * 1e3);
        pauses.push(pause * 1e3);
    }
    rig::ensure_all_active(&mut host)?;
    drop(host);
    let (peers, folder) = (rig::peers("tools/peers")?, tempfile::tempdir()?);
    std::fs::copy(peers.join(library_file_name("reloaded")), folder.path().join(library_file_name("reloaded")))?;
    let peer = rig::ask(Command::new(peers.join("reloader")).arg(folder.path()))?;
    report.beside("library written to new code live", "ms", median(latencies), 0.1, ("hot-lib-reloader", peer));
    report.case("game thread paused by a swap of the raid", "ms", median(pauses), 1.0);

    let mut host = launch(false, "defender")?;
    let mut swaps = |count| -> Result<f64> {
        for _ in 0..count {
            rewrite()?;
            host.reload();
            host.tick();
        }
        private_kib()
    };
    let (before, after) = (swaps(20)?, swaps(200)?);
    report.case("private memory kept per swap", "KiB", (after - before) / 200.0, 128.0);

    for preset in ["defender", "choplifter"] {
        let mut host = launch(false, preset)?;
        let tick = nanoseconds_each(|| host.tick());
        rig::ensure_all_active(&mut host)?;
        report.case(&format!("raid with no window, {preset}"), "µs/tick", tick / 1e3, 1e3 / f64::from(TICK_HZ));
    }
    Ok(())
}

fn private_kib() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status").context("memory is measured only on Linux")?;
    let field = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).context("the kernel gives no RssAnon")?;
    Ok(field.trim().trim_end_matches(" kB").parse()?)
}
