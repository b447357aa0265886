//! The renderer, from a feature's view to a finished picture off screen.

mod peer;
mod thread_time;

use crate::{
    report::Report,
    rig::{self, Rig},
    timing::median,
};
use anyhow::{Result, ensure};
use keel_contracts::{
    topic::State,
    topics::display::{Display, Quality},
};
use keel_hosted::{Attendant, Hosted};
use keel_runtime::{Host, Wish};
use keel_shell::Cost;
use std::{any::Any, fs, time::Duration};

pub const WINDOW: [u32; 2] = [1280, 720];
const LARGE_WINDOW: [u32; 2] = [3840, 2160];
const FRAME_GOAL_MS: f64 = 1000.0 / 30.0;
/// The first third of them is left out, for shaders to compile and the quality to settle.
const FRAMES: usize = 180;

pub fn run(report: &mut Report) -> Result<()> {
    let range = features(&["stock", "terra"])?;
    rig::build(&Vec::from_iter(range.iter().map(String::as_str)))?;
    let rig = Rig::new()?;
    rig.install("bench-scene")?;
    let scene = |show: &str, quality, size| {
        let host = rig.launch(rig.options()?, &["bench-scene"], &format!("\"bench-scene\": {show}"))?;
        measure(&mut played(host, quality), size)
    };

    // The picture is small because its pixels are no part of these cases.
    let (few, many) =
        (scene("Swarm(100)", Quality::Medium, [320, 180])?, scene("Swarm(10000)", Quality::Medium, [320, 180])?);
    report.case(
        "10,000 moving instances, CPU from view to commands",
        "ms/frame",
        median_ms(&many, |cost| cost.cpu),
        1.0,
    );
    let draw_calls = |costs: &[Cost]| median(costs.iter().map(|cost| cost.draw_calls as f64));
    report.beside(
        "10,000 moving instances, draw calls",
        "calls",
        draw_calls(&many),
        1.0,
        ("100 instances", draw_calls(&few)),
    );

    let mut frame_time = |name: &str, [width, height]: [u32; 2], costs: Vec<Cost>, goal_ms| {
        let quality = costs[costs.len() - 1].quality;
        let case = format!("{name} at {width}x{height}, ending on {quality:?}");
        report.case(&case, "ms/frame", median_ms(&costs, |cost| cost.whole), goal_ms);
        quality
    };
    frame_time("400 blocks and 10 figures", WINDOW, scene("Level", Quality::Auto, WINDOW)?, FRAME_GOAL_MS);
    let range = |size| {
        let mut options = rig.options()?;
        options.folders.features = vec![rig::built()?];
        measure(&mut played(rig::launch(options, Wish::new("terra-range"))?, Quality::Auto), size)
    };
    // Only a GPU holds the highest step, and a software driver would take minutes over the large picture.
    if frame_time("the range", WINDOW, range(WINDOW)?, FRAME_GOAL_MS) == Quality::High {
        frame_time("the range", LARGE_WINDOW, range(LARGE_WINDOW)?, FRAME_GOAL_MS / 2.0);
    }

    // Only Linux has the clock that the comparison needs.
    if cfg!(target_os = "linux") { peer::run(report, &rig) } else { Ok(()) }
}

/// Every feature of these families.
pub fn features(families: &[&str]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for family in families {
        for folder in fs::read_dir(rig::root().join("features").join(family))? {
            names.push(folder?.file_name().to_string_lossy().into_owned());
        }
    }
    Ok(names)
}

/// Each frame pays for two ticks, as at 30 frames a second.
pub fn measure(played: &mut Played, size: [u32; 2]) -> Result<Vec<Cost>> {
    let mut costs = keel_shell::measure(played, size, FRAMES, 2)?;
    rig::ensure_all_active(&mut played.host)?;
    ensure!(costs[FRAMES - 1].draw_calls > 0, "no scene was shown");
    Ok(costs.split_off(FRAMES / 3))
}

pub fn median_ms(costs: &[Cost], part: fn(&Cost) -> Duration) -> f64 {
    median(costs.iter().map(|cost| part(cost).as_secs_f64() * 1e3))
}

pub type Played = Hosted<Fixed>;

/// The quality setting, fixed from outside.
pub struct Fixed(Quality);

impl Attendant for Fixed {
    fn get<S: State>(&self, host: &Host) -> Option<S> {
        let display: Box<dyn Any> = Box::new(Display { quality: self.0, ..Display::default() });
        display.downcast().map_or_else(|_| host.view().get(), |display| Some(*display))
    }
}

pub fn played(host: Host, quality: Quality) -> Played {
    Hosted { host, attendant: Fixed(quality) }
}
