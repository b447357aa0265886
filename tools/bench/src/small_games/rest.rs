//! How little a game at rest draws, in a real window under Xvfb.

use crate::{
    report::Report,
    rig::{self, Rig},
};
use anyhow::{Context, Result, ensure};
use std::{
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStdout, Command, Stdio},
};

/// A process, and the lines that it prints.
struct Process(Child, Lines<BufReader<ChildStdout>>);

impl Process {
    fn start(command: &mut Command) -> Result<Self> {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context("cargo xtask test installs it")?;
        let lines = BufReader::new(child.stdout.take().context("it has no output")?).lines();
        Ok(Self(child, lines))
    }

    /// Frames a second over a few seconds, after some to settle in. Each frame at rest shows a cap, and the date changes
    /// every sixty ticks.
    fn frame_rate(&mut self, settling_seconds: usize) -> Result<f64> {
        const SECONDS: usize = 4;
        let (mut seconds, mut frames) = (0, 0);
        while seconds < settling_seconds + SECONDS {
            let is_date = self.1.next().context("the game ended")??.contains("keel.time.date");
            frames += u32::from(!is_date && seconds >= settling_seconds);
            seconds += usize::from(is_date);
        }
        Ok(f64::from(frames) / SECONDS as f64)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub fn run(report: &mut Report) -> Result<()> {
    rig::succeed(rig::cargo().args(["build", "--quiet", "--release", "-p", "keel"]))?;
    let mut server =
        Process::start(Command::new("Xvfb").args("-displayfd 1 -nolisten tcp -screen 0 1280x720x24".split(' ')))?;
    let (display, rig) = (format!(":{}", server.1.next().context("Xvfb ended")??), Rig::new()?);
    let play = |experience: &str| {
        let mut keel = Command::new(rig::built()?.join("keel"));
        keel.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").args([
            "play",
            experience,
            "--no-mods",
            "--data-dir",
        ]);
        // The system's clock may give two of the game's seconds the same date.
        keel.arg(rig.path("data")).arg("--date=2030-01-01T00:00:00Z");
        Process::start(keel.args(["--trace=keel.time.date", "--trace=keel.display.frame-cap"]))
    };
    let xdotool = |game: &Process, words: &str| {
        // The pattern matches any name, and ends the search's own arguments.
        let search = format!("search --sync --onlyvisible --pid {} --all --name . {words}", game.0.id());
        rig::succeed(Command::new("xdotool").env("DISPLAY", &display).args(search.split(' ')).stdout(Stdio::null()))
    };

    let idle = play("launcher")?.frame_rate(13)?;
    let mut raid = play("raid-defender")?;
    raid.frame_rate(0)?;
    xdotool(&raid, "windowfocus --sync %1 key Escape")?;
    let paused = raid.frame_rate(2)?;
    ensure!(idle > 0.0 && paused > 0.0, "no frame was capped");
    report.case("frames: the launcher, idle", "a second", idle, 15.0);
    report.case("frames: Rescue Raid, paused", "a second", paused, 15.0);
    xdotool(&raid, "windowmove %1 4000 4000")?;
    report.case("frames: Rescue Raid, hidden", "a second", raid.frame_rate(2)?, 0.0);
    Ok(())
}
