//! Opening Progress over a long History, from the click on its tab to the end of the first frame's views, and
//! exporting it.

#[path = "../../../../tests/examples/stenographer/dictation.rs"]
mod dictation;

use crate::{
    report::Report,
    rig::{self, Metronome, Rig, time},
    timing::median,
};
use anyhow::{Result, ensure};
use dictation::Dictation;
use keel_contracts::topics::ui::{Action, Fill, UiAction};
use keel_runtime::{Host, Options, Pace};
use keel_tests::terra::FRAME;
use typing_contracts::{hub::GoTo, profile::Profile};

const FEATURES: [&str; 3] = ["typing-hub", "typing-profile", "progress"];
const RUNS: u32 = 10_000;
const RUNS_PER_TICK: u32 = 10;
const RECORDINGS: u32 = 200;
const MOST_EXPORT_TICKS: usize = 20_000;

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&[&FEATURES[..], &["keel-tests"]].concat())?;
    let (rig, features) = (Rig::new()?, [&FEATURES[..], &["stenographer"]].concat());
    features.iter().try_for_each(|feature| rig.install(feature))?;
    let mut options = Options { pace: Pace::Live, ..rig.options()? };
    options.folders.data = Some(rig.path("data"));
    let mut host = rig.launch(options, &features, "")?;
    for _ in 0..RUNS / RUNS_PER_TICK {
        host.post(&Dictation::Runs(RUNS_PER_TICK));
        host.tick();
    }
    for _ in 0..RECORDINGS / RUNS_PER_TICK {
        host.post(&Dictation::Recordings(RUNS_PER_TICK));
        host.tick();
    }
    ensure!(host.view().get::<Profile>().is_some_and(|profile| profile.runs == RUNS), "not every run was kept");
    host.show(true);

    let opens_ms = (0..11).map(|_| open(&mut host)).collect::<Result<Vec<_>>>()?;
    report.case("Progress opened with 10,000 runs stored", "ms", median(opens_ms), 100.0);
    let finish = time(|| {
        host.post(&Dictation::Runs(1));
        host.tick();
    });
    report.case("the next run banked, with Progress open", "ms", finish.as_secs_f64() * 1e3, 100.0);

    let file = rig.path("data/exports/typing-history.json");
    host.post(&UiAction { id: "progress.export".to_owned(), kind: Action::Click });
    let mut metronome = Metronome::new();
    let ticks = (0..MOST_EXPORT_TICKS).take_while(|_| !file.exists()).map(|_| metronome.tick(&mut host));
    let longest = ticks.max().unwrap_or_default();
    ensure!(file.exists(), "the export did not finish");
    report.case("the longest tick while all of it is exported", "ms", longest.as_secs_f64() * 1e3, 16.0);
    rig::ensure_all_active(&mut host)
}

fn open(host: &mut Host) -> Result<f64> {
    host.post(&GoTo("pilot".to_owned()));
    host.tick();
    let took = time(|| {
        host.post(&UiAction { id: "hub.progress".to_owned(), kind: Action::Click });
        host.tick();
        host.frame(FRAME);
    });
    ensure!(host.take::<Fill>().iter().any(|(_, fill)| fill.node.find("progress.tabs").is_some()), "it did not open");
    Ok(took.as_secs_f64() * 1e3)
}
