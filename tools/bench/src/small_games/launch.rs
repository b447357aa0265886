//! From the launcher to each experience and back, as far as the first frame's views.

use crate::{
    render::features,
    report::Report,
    rig::{self, Rig},
    timing::median,
};
use anyhow::{Context, Result, ensure};
use keel_contracts::topics::{
    Experiences, Launch, Running,
    ui::{Action, UiAction},
};
use keel_runtime::{Host, Wish};
use keel_tests::terra::FRAME;
use std::{
    path::PathBuf,
    process::Command,
    time::{Duration, Instant},
};

/// How long a quick player has a card in focus before picking it.
const POINTING_MS: u64 = 200;
/// A process never unloads a library, so each change is timed in a new one, which gets this argument.
const CHILD: &str = "--time-one-change";

pub fn run(report: &mut Report) -> Result<()> {
    let all = features(&["arcade", "raid", "services", "sparks", "stock", "terra", "typing"])?;
    rig::build(&Vec::from_iter(all.iter().map(String::as_str)))?;
    let rig = Rig::new()?;
    let Experiences(listed) = launcher(&rig, rig.path("cache"))?.view().get().context("no list")?;
    let there_and_back_ms = |name: &str, pointing_ms: u64| -> Result<[f64; 2]> {
        let mut child = Command::new(std::env::current_exe()?);
        let output = child.args([CHILD, name, &pointing_ms.to_string()]).arg(rig.path("cache")).output()?;
        serde_json::from_slice(&output.stdout).with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
    };
    let mut slowest_back_ms = 0_f64;
    for name in listed.iter().map(|info| &info.name) {
        // Each library is tried in a child process once, after it is installed. That is not what is timed here.
        there_and_back_ms(name, 0)?;
        for (pointing_ms, how) in [(POINTING_MS, ""), (0, ", with no warning")] {
            let runs = (0..5).map(|_| there_and_back_ms(name, pointing_ms)).collect::<Result<Vec<_>>>()?;
            let [there_ms, back_ms] = [0, 1].map(|way| median(runs.iter().map(|run| run[way])));
            report.case(&format!("change experience: launcher to {name}{how}"), "ms", there_ms, 100.0);
            slowest_back_ms = slowest_back_ms.max(back_ms);
        }
    }
    report.case("change experience: back to the launcher, the slowest", "ms", slowest_back_ms, 100.0);
    Ok(())
}

/// If [`run`] started this process, prints its two times and exits.
pub fn serve_if_asked() -> Result<()> {
    let args = Vec::from_iter(std::env::args().skip(1));
    let [CHILD, name, pointing_ms, cache] = Vec::from_iter(args.iter().map(String::as_str))[..] else { return Ok(()) };
    let rig = Rig::new()?;
    let (mut host, card) = (launcher(&rig, cache.into())?, format!("launcher.play.{name}"));
    host.frame(FRAME);
    if let pointing_ms @ 1.. = pointing_ms.parse()? {
        host.post(&UiAction { id: card.clone(), kind: Action::Focus });
        host.tick();
        std::thread::sleep(Duration::from_millis(pointing_ms));
    }
    host.post(&UiAction { id: card, kind: Action::Click });
    let there_ms = arrival_ms(&mut host, name)?;
    rig::ensure_all_active(&mut host)?;
    host.post(&Launch { experience: "launcher".to_owned() });
    println!("{:?}", [there_ms, arrival_ms(&mut host, "launcher")?]);
    drop((host, rig));
    std::process::exit(0)
}

fn launcher(rig: &Rig, cache: PathBuf) -> Result<Host> {
    let mut options = rig.options()?;
    (options.folders.features, options.folders.cache) = (vec![rig::built()?], cache);
    rig::launch(options, Wish::new("launcher"))
}

fn arrival_ms(host: &mut Host, name: &str) -> Result<f64> {
    let started = Instant::now();
    (0..2).for_each(|_| host.tick());
    host.frame(FRAME);
    let elapsed = started.elapsed();
    ensure!(host.view().get::<Running>().is_some_and(|running| running.0.name == name), "{name} did not start");
    Ok(elapsed.as_secs_f64() * 1e3)
}
