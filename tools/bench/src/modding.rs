//! Editing, isolation, recording, rewinding, and starting with many features installed.

use crate::{
    report::Report,
    rig::{self, Metronome, Rig, time},
    timing::{median, nanoseconds_each},
};
use anyhow::{Result, ensure};
use keel_contracts::{
    Rng, TICK_HZ,
    topics::{input::Focus, inspect::Command},
};

const MINUTE_TICKS: u32 = 60 * TICK_HZ;

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&["rescue-raid", "raid-autopilot"])?;
    crate::editing::run(report)?;
    isolation(report)?;
    recording(report)?;
    rewind(report)?;
    start(report)
}

fn isolation(report: &mut Report) -> Result<()> {
    let rig = Rig::new()?;
    rig.install("bench-sender")?;
    let listener = rig.listeners("mods", 0..1)?.remove(0);
    let mut host = rig.launch(rig.options()?, &["bench-sender", &listener], r#""bench-sender": Plain(100)"#)?;
    let mut metronome = Metronome::new();
    let tick = median((0..300).map(|_| metronome.tick(&mut host).as_secs_f64() * 1e6));
    ensure!(
        host.game().feature_json(&listener).is_some_and(|listener| listener["damage"] == 300 * 4950),
        "the mod missed events"
    );
    report.case("an isolated mod, 100 events a tick, at 60 Hz", "µs/tick", tick, 100.0);
    Ok(())
}

/// The recording cannot be switched off. Its cost is that of the ticks that take a snapshot, less
/// that of their neighbours, and the whole cost of taking in one input on every tick.
fn recording(report: &mut Report) -> Result<()> {
    let rig = Rig::new()?;
    let raid = ["rescue-raid", "raid-autopilot"];
    raid.into_iter().try_for_each(|feature| rig.install(feature))?;
    let mut host = rig.launch(rig.options()?, &raid, r#""rescue-raid": (preset: "defender")"#)?;
    let ticks: Vec<_> = (0..10 * MINUTE_TICKS).map(|_| time(|| host.game().tick()).as_secs_f64() * 1e6).collect();
    let seconds = ticks.chunks(TICK_HZ as usize);
    let snapshot = median(seconds.map(|second| second[second.len() - 1] - second[second.len() - 2]));
    let mut empty = rig.launch(rig.options()?, &[] as &[&str], "")?;
    let input = nanoseconds_each(|| {
        empty.game().post(&Focus { focused: true });
        empty.game().tick();
    });
    report.case(
        "recording the raid, with input on every tick",
        "µs/tick",
        snapshot / f64::from(TICK_HZ) + input / 1e3,
        (median(ticks) * 0.03).max(2.0),
    );
    Ok(())
}

fn rewind(report: &mut Report) -> Result<()> {
    let rig = Rig::new()?;
    rig.install("bench-sender")?;
    let launch = |steps: f64| {
        rig.launch(rig.options()?, &["bench-sender"], &format!(r#""bench-sender": Churn({})"#, steps as u32))
    };
    let mut trial = launch(1e4)?;
    let mut host = launch(1e4 * 1e6 / nanoseconds_each(|| trial.tick()))?;
    (0..MINUTE_TICKS).for_each(|_| host.tick());
    // The tick before a snapshot is the farthest from the last one.
    let mut rng = Rng::new(1);
    let seeks = (0..21).map(|_| u64::from(rng.below(60) * TICK_HZ + TICK_HZ - 1)).map(|target| {
        let taken = time(|| host.command(Command::Seek(target)));
        ensure!(host.game().ticks() == target, "the rewind did not arrive");
        Ok(taken.as_secs_f64() * 1e3)
    });
    report.case("rewind to the worst tick, with 1 ms ticks", "ms", median(seeks.collect::<Result<Vec<_>>>()?), 100.0);
    Ok(())
}

fn start(report: &mut Report) -> Result<()> {
    let rigs = [Rig::new()?, Rig::new()?, Rig::new()?];
    let mut active = Vec::new();
    for rig in &rigs {
        active = rig.listeners("features", 0..10)?;
    }
    rigs[1].listeners("features", 10..200)?;
    rigs[2].listeners("mods", 10..200)?;
    let once = |rig: &Rig| -> Result<f64> {
        let started = std::time::Instant::now();
        rig.launch(rig.options()?, &active, "").map(|_| started.elapsed().as_secs_f64() * 1e3)
    };
    let rounds = (0..15).map(|_| rigs.iter().map(once).collect::<Result<Vec<_>>>()).collect::<Result<Vec<_>>>()?;
    let [ten, stock, mods] = [0, 1, 2].map(|side| median(rounds.iter().map(|round| round[side])));
    report.beside("start with 200 installed and 10 active", "ms", stock, 1.2, ("a start with 10 installed", ten));
    report.beside("start with 190 of those in the mods folder", "ms", mods, 1.2, ("a start with 10 installed", ten));
    Ok(())
}
