//! From saving a mod's source to its code being live, in `keel dev`.

use crate::{
    report::Report,
    rig::{self, time},
    timing::median,
};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::Duration,
};

const EDITED: &str = "const MOST_FIREFLIES: usize = ";
const ROUNDS: u32 = 9;

pub fn run(report: &mut Report) -> Result<()> {
    // The program that `cargo play` builds, so that the graphics stack is not built a second time.
    rig::succeed(rig::cargo().args(["build", "--quiet", "--workspace"]))?;
    let (program, scratch) = (rig::built()?.with_file_name("debug").join("keel"), tempfile::tempdir()?);
    rig::succeed(Command::new(&program).args(["new", "timed"]).current_dir(&scratch).stdout(Stdio::null()))?;
    let (folder, target) = (scratch.path().join("timed"), rig::built()?.with_file_name("timed-mod"));
    let (source, mut count) = (folder.join("src/lib.rs"), 0);
    let template = fs::read_to_string(&source)?;
    ensure!(template.contains(EDITED), "the template has no `{EDITED}`");
    let mut edit = || {
        count += 1;
        fs::write(&source, template.replace(EDITED, &format!("{EDITED}{count} + ")))
    };

    let mut cargo = rig::cargo();
    cargo.args(["build", "--quiet"]).current_dir(&folder).env("CARGO_TARGET_DIR", &target);
    rig::succeed(&mut cargo)?;
    let mut builds = Vec::new();
    for _ in 0..ROUNDS {
        edit()?;
        let mut built = Ok(());
        builds.push(time(|| built = rig::succeed(&mut cargo)).as_secs_f64() * 1e3);
        built?;
    }

    let mut dev = Command::new(&program);
    dev.args(["dev", "raid-defender", "--headless", "--no-mods", "--trace", "keel.feature"]);
    let mut dev = dev
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", &target)
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut lines = BufReader::new(dev.stdout.take().context("no output")?).lines().map_while(Result::ok);
    let mut wait_for = |topic: &str| lines.any(|line| line.contains(topic) && line.contains("\"timed\""));
    let mut lives = Vec::new();
    let mut is_running = wait_for("activated");
    while is_running && lives.len() < ROUNDS as usize {
        std::thread::sleep(Duration::from_millis(300));
        is_running = edit().is_ok();
        lives.push(time(|| is_running &= wait_for("swapped")).as_secs_f64() * 1e3);
    }
    dev.kill().and_then(|()| dev.wait())?;
    ensure!(is_running, "`keel dev` stopped");

    let build = median(builds);
    report.case("cargo's build of a one-line change to the template", "ms", build, 1500.0);
    report.print(
        "source saved to new code live",
        "ms",
        median(lives),
        build + 100.0,
        Some(("cargo's build alone", build)),
    );
    Ok(())
}
