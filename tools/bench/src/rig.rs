//! Builds what a benchmark needs, and lays out a scratch installation for it.

use anyhow::{Context, Result, anyhow, ensure};
use keel_bench_fixtures::LISTENER;
use keel_contracts::TICK_SECONDS;
use keel_runtime::{Folders, Host, Options, Wish, library_file_name};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};
use tempfile::TempDir;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap_or(Path::new("."))
}

/// The folder of this program, where cargo also puts the release libraries.
pub fn built() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.parent().context("the program is in no folder")?.to_owned())
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

pub fn succeed(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}

/// Builds these features and the fixtures.
pub fn build(features: &[&str]) -> Result<()> {
    let packages = features.iter().chain(&["keel-bench-fixtures"]).flat_map(|package| ["-p", package]);
    succeed(cargo().args(["build", "--quiet", "--release", "--lib", "--examples"]).args(packages))
}

/// Builds a workspace of peers, and returns the folder that holds their programs.
pub fn peers(workspace: &str) -> Result<PathBuf> {
    let target = built()?.with_file_name("peers");
    succeed(
        cargo()
            .current_dir(root().join(workspace))
            .args(["build", "--quiet", "--release", "--workspace", "--target-dir"])
            .arg(&target),
    )?;
    Ok(target.join("release"))
}

/// The one number that a peer prints.
pub fn ask(peer: &mut Command) -> Result<f64> {
    let output = peer.output()?;
    String::from_utf8(output.stdout)?
        .trim()
        .parse()
        .with_context(|| String::from_utf8_lossy(&output.stderr).into_owned())
}

pub fn library(name: &str) -> Result<Vec<u8>> {
    let file = library_file_name(name);
    fs::read(built()?.join(&file)).or_else(|_| fs::read(built()?.join("examples").join(&file)).context(file))
}

pub struct Rig(TempDir);

impl Rig {
    pub fn new() -> Result<Self> {
        let rig = Self(tempfile::tempdir()?);
        ["features", "mods"].into_iter().try_for_each(|folder| fs::create_dir(rig.path(folder)))?;
        Ok(rig)
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, folder: &str, feature: &str, bytes: &[u8]) -> Result<()> {
        Ok(fs::write(self.path(folder).join(library_file_name(feature)), bytes)?)
    }

    pub fn install(&self, feature: &str) -> Result<()> {
        self.write("features", feature, &library(feature)?)
    }

    /// Puts listeners in `folder`, each a library of its own, and returns their names.
    pub fn listeners(&self, folder: &str, numbers: std::ops::Range<usize>) -> Result<Vec<String>> {
        self.copies("bench-listener", (LISTENER, LISTENER), folder, numbers)
    }

    /// The same for any fixture. Each copy has its number for the zeros, wherever its `name` or another text has `mark`.
    pub fn copies(
        &self,
        fixture: &str,
        (name, mark): (&str, &str),
        folder: &str,
        numbers: std::ops::Range<usize>,
    ) -> Result<Vec<String>> {
        let mut bytes = library(fixture)?;
        let spots = bytes.windows(mark.len()).enumerate().filter(|(_, text)| *text == mark.as_bytes());
        let spots = Vec::from_iter(spots.map(|(at, _)| at));
        let install = |number| {
            let [name, mark] = [name, mark].map(|text| text.replace("0000", &format!("{number:04}")));
            spots.iter().for_each(|at| bytes[*at..][..mark.len()].copy_from_slice(mark.as_bytes()));
            self.write(folder, &name, &bytes).map(|()| name)
        };
        numbers.map(install).collect()
    }

    pub fn options(&self) -> Result<Options> {
        let folders = Folders {
            features: vec![self.path("features")],
            experiences: vec![root().join("experiences")],
            content: vec![root().join("content")],
            mods: vec![self.path("mods")],
            cache: self.path("cache"),
            child_program: std::env::current_exe()?,
            ..Folders::default()
        };
        Ok(Options { folders, ..Options::default() })
    }

    /// `settings` is what goes between the braces.
    pub fn launch(&self, options: Options, features: &[impl std::fmt::Debug], settings: &str) -> Result<Host> {
        let experience = self.path("bench.ron");
        fs::write(&experience, format!("(features: {features:?}, settings: {{{settings}}})"))?;
        launch(options, Wish::new(experience.to_string_lossy()))
    }
}

pub fn launch(options: Options, wish: Wish) -> Result<Host> {
    let mut host = Host::new(options);
    host.launch(wish).map_err(|problems| anyhow!("{}", problems[0]))?;
    Ok(host)
}

/// Makes sure that the figures are for features that really ran.
pub fn ensure_all_active(host: &mut Host) -> Result<()> {
    let idle = host.summary().features.into_iter().find(|feature| feature.status != "active");
    idle.map_or(Ok(()), |feature| Err(anyhow!("{} is {}", feature.name, feature.status)))
}

/// Sixty ticks a second.
pub struct Metronome(Instant);

impl Metronome {
    pub fn new() -> Self {
        Self(Instant::now())
    }

    /// Waits for the next tick, runs it, and says how long it took.
    pub fn tick(&mut self, host: &mut Host) -> Duration {
        self.0 += Duration::from_secs_f32(TICK_SECONDS);
        std::thread::sleep(self.0.saturating_duration_since(Instant::now()));
        time(|| host.tick())
    }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

pub fn percentile_ms(times: &[Duration], percent: usize) -> f64 {
    let mut times = times.to_vec();
    times.sort();
    times[times.len() * percent / 100].as_secs_f64() * 1e3
}
