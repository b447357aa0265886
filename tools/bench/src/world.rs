//! Terra Firma's campaign: the worst tick of a playthrough, entering a dungeon, and launching to the title screen.

use crate::{
    render::features,
    report::Report,
    rig::{self, Metronome, Rig, time},
    screen::Screen,
    soak::gauge::thread_time,
    timing::median,
};
use anyhow::{Result, anyhow, ensure};
use campaign_contracts::{AreaKind, Atlas, Journal, Standing, Transit};
use keel_runtime::{Host, Options, Pace, Storage, Wish};
use keel_store::Store;
use keel_tests::{campaign::Saves, pilot::Pilot, terra::FRAME};
use std::{
    fs,
    process::Stdio,
    sync::Arc,
    time::{Duration, Instant},
};

const LAUNCHES: usize = 5;
const TITLE_SCRIPT: &str = r#"[Until(Widget("frontend.start"), 3)]"#;

pub fn run(report: &mut Report) -> Result<()> {
    let features = features(&["stock", "terra"])?;
    let packages = features.iter().map(String::as_str).chain(["keel"]).flat_map(|package| ["-p", package]);
    // As for `dist`, the program gets no bundle, which would build every feature a second time.
    rig::succeed(rig::cargo().env("KEEL_DIST", "1").args(["build", "--quiet", "--release"]).args(packages))?;
    let rig = Rig::new()?;

    let mut timer = Timer::default();
    play(&rig, &mut timer)?;
    ensure!(timer.entries_ms.len() >= 4, "only {} dungeons were entered", timer.entries_ms.len());
    let worst = |times_ms: &[f64]| times_ms.iter().copied().fold(0.0, f64::max);
    let case = format!("the worst of a playthrough's {} ticks", timer.ticks_ms.len());
    report.case(&case, "ms", worst(&timer.ticks_ms), 8.0);
    report.case("the worst, in its thread's processor time", "ms", timer.most_spent.as_secs_f64() * 1e3, 8.0);
    timer.ticks_ms.sort_by(f64::total_cmp);
    report.case("its 99.9th percentile", "ms", timer.ticks_ms[timer.ticks_ms.len() * 999 / 1000], 8.0);
    report.case("entering a generated dungeon, the slowest of four", "ms", worst(&timer.entries_ms), 1000.0);

    if cfg!(target_os = "linux") { launches(report, &rig) } else { Ok(()) }
}

/// A first launch has an empty cache: no library has been tried, and the driver has compiled no shader.
fn launches(report: &mut Report, rig: &Rig) -> Result<()> {
    let screen = Screen::open()?;
    fs::write(rig.path("title.ron"), TITLE_SCRIPT)?;
    let both = || -> Result<_> {
        let times_ms = [launch(rig, &screen)?, launch(rig, &screen)?];
        Ok(fs::remove_dir_all(rig.path("home")).map(|()| times_ms)?)
    };
    let rounds = (0..LAUNCHES).map(|_| both()).collect::<Result<Vec<_>>>()?;
    for (index, name) in ["first", "second"].into_iter().enumerate() {
        let case = format!("{name} launch to the title screen, in a window");
        report.case(&case, "ms", median(rounds.iter().map(|round| round[index])), 1000.0);
    }
    Ok(())
}

/// The pilot plays every mission, with saves on disk and with jobs done when they are done.
fn play(rig: &Rig, timer: &mut Timer) -> Result<()> {
    let (store, records) = Store::open(rig.path("saves"))?;
    let storage: Option<Box<dyn Storage>> = Some(Box::new(Saves(Arc::new(store))));
    let mut options = Options { pace: Pace::Live, records, storage, ..rig.options()? };
    options.folders.features = vec![rig::built()?];
    let mut host = rig::launch(options, Wish::new("terra-firma"))?;
    let is_over =
        |journal: &Journal| journal.campaign_complete && journal.entries.iter().all(|it| it.standing == Standing::Done);
    let mut pilot = Pilot::new(&mut host).clocked(|host| timer.tick(host));
    pilot.enlist("Asha").and_then(|()| pilot.play_until(is_over)).map_err(|lost| anyhow!("{lost:?}"))?;
    drop(pilot);
    rig::ensure_all_active(&mut host)
}

#[derive(Default)]
struct Timer {
    ticks_ms: Vec<f64>,
    most_spent: Duration,
    /// From the start of each journey to a dungeon, to the end of its first frame's views.
    entries_ms: Vec<f64>,
    /// When the journey under way began, and whether it is to a dungeon.
    journey: Option<(Instant, Metronome, bool)>,
}

impl Timer {
    /// Ticks follow each other at once, but in a journey they come sixty a second, as a player waits for them.
    fn tick(&mut self, host: &mut Host) {
        host.show(true);
        let started = Instant::now();
        let spent_before = thread_time();
        let took = match &mut self.journey {
            Some((_, metronome, _)) => metronome.tick(host),
            None => time(|| host.tick()),
        };
        self.ticks_ms.push(took.as_secs_f64() * 1e3);
        self.most_spent = self.most_spent.max(thread_time() - spent_before);
        match (host.view().get::<Transit>(), &self.journey) {
            (Some(transit), None) => {
                let atlas = host.view().get::<Atlas>().unwrap_or_default();
                let is_dungeon = atlas.0.get(&transit.to).is_some_and(|place| place.info.kind == AreaKind::Dungeon);
                self.journey = Some((started, Metronome::new(), is_dungeon));
            }
            (None, Some((began, _, is_dungeon))) => {
                host.frame(FRAME);
                self.entries_ms.extend(is_dungeon.then(|| began.elapsed().as_secs_f64() * 1e3));
                self.journey = None;
            }
            _ => {}
        }
    }
}

/// The whole life of a `keel` that shows the title screen, and quits.
fn launch(rig: &Rig, screen: &Screen) -> Result<f64> {
    let mut keel = screen.play("terra-firma", &rig.path("home/saves"))?;
    keel.args(["--ticks", "4", "--script"]).arg(rig.path("title.ron"));
    keel.env("XDG_CACHE_HOME", rig.path("home")).stderr(Stdio::null());
    let mut ran = Ok(());
    let took = time(|| ran = rig::succeed(&mut keel));
    ran.map(|()| took.as_secs_f64() * 1e3)
}
