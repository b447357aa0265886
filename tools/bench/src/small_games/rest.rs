//! How little a game at rest draws, in a real window under Xvfb.

use crate::{
    report::Report,
    rig::{self, Rig},
    screen::{Process, Screen},
};
use anyhow::{Result, ensure};
use std::process::{Command, Stdio};

/// Frames a second over a few seconds, after some to settle in. Each frame at rest shows a cap, and the date changes
/// every sixty ticks.
fn frame_rate(game: &mut Process, settling_seconds: usize) -> Result<f64> {
    const SECONDS: usize = 4;
    let (mut seconds, mut frames) = (0, 0);
    while seconds < settling_seconds + SECONDS {
        let is_date = game.line()?.contains("keel.time.date");
        frames += u32::from(!is_date && seconds >= settling_seconds);
        seconds += usize::from(is_date);
    }
    Ok(f64::from(frames) / SECONDS as f64)
}

pub fn run(report: &mut Report) -> Result<()> {
    rig::succeed(rig::cargo().args(["build", "--quiet", "--release", "-p", "keel"]))?;
    let (screen, rig) = (Screen::open()?, Rig::new()?);
    let play = |experience: &str| {
        let mut keel = screen.play(experience, &rig.path("data"))?;
        // The system's clock may give two of the game's seconds the same date.
        keel.arg("--date=2030-01-01T00:00:00Z");
        Process::start(keel.args(["--trace=keel.time.date", "--trace=keel.display.frame-cap"]))
    };
    let xdotool = |game: &Process, words: &str| {
        // The pattern matches any name, and ends the search's own arguments.
        let search = format!("search --sync --onlyvisible --pid {} --all --name . {words}", game.id());
        rig::succeed(
            Command::new("xdotool").env("DISPLAY", &screen.display).args(search.split(' ')).stdout(Stdio::null()),
        )
    };

    let idle = frame_rate(&mut play("launcher")?, 13)?;
    let mut raid = play("raid-defender")?;
    frame_rate(&mut raid, 0)?;
    xdotool(&raid, "windowfocus --sync %1 key Escape")?;
    let paused = frame_rate(&mut raid, 2)?;
    ensure!(idle > 0.0 && paused > 0.0, "no frame was capped");
    report.case("frames: the launcher, idle", "a second", idle, 15.0);
    report.case("frames: Rescue Raid, paused", "a second", paused, 15.0);
    xdotool(&raid, "windowmove %1 4000 4000")?;
    report.case("frames: Rescue Raid, hidden", "a second", frame_rate(&mut raid, 2)?, 0.0);
    Ok(())
}
