//! A scratch installation of the real program, and what a command costs in it.

use crate::rig::{self, Rig};
use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use std::{
    fs::{self, File},
    process::{Command, Stdio},
    time::{Duration, SystemTime},
};

pub const HOARD: &str = "bench-hoard";
/// A process is charged with its parent's peak memory too, so a small one stands between. It gets this argument.
const WEIGHER: &str = "--weigh";

/// The time is that of the program and its children. The memory is that of the largest of them.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    pub cpu_ms: f64,
    pub peak_mib: f64,
}

/// Runs the command that follows a file's path, writes its cost there, and exits as it did.
pub fn serve_if_asked() -> Result<()> {
    let words = Vec::from_iter(std::env::args_os().skip(1));
    let [flag, file, program, arguments @ ..] = &words[..] else { return Ok(()) };
    if flag != WEIGHER {
        return Ok(());
    }
    let status = Command::new(program).args(arguments).status()?;
    fs::write(file, serde_json::to_vec(&cost_of_children()?)?)?;
    std::process::exit(status.code().unwrap_or(1))
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn cost_of_children() -> Result<Cost> {
    // SAFETY: zeros are a valid `rusage`, and the call writes to nothing else.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &raw mut usage);
        usage
    };
    let ms = |time: libc::timeval| time.tv_sec as f64 * 1e3 + time.tv_usec as f64 / 1e3;
    Ok(Cost { cpu_ms: ms(usage.ru_utime) + ms(usage.ru_stime), peak_mib: usage.ru_maxrss as f64 / 1024.0 })
}

#[cfg(not(target_os = "linux"))]
fn cost_of_children() -> Result<Cost> {
    anyhow::bail!("this benchmark runs only on Linux")
}

/// Its one experience is `game`.
pub struct Trial(pub Rig);

impl Trial {
    pub fn new() -> Result<Self> {
        let (rig, program) = (Rig::new()?, rig::built()?.join("keel"));
        fs::hard_link(&program, rig.path("keel")).or_else(|_| fs::copy(&program, rig.path("keel")).map(drop))?;
        Ok(Self(rig))
    }

    /// One whose game is the hoard alone.
    pub fn of_hoard(settings: &str, rows: usize) -> Result<Self> {
        let trial = Self::new()?;
        trial.add_hoard(rows)?;
        trial.list(&[HOARD], &format!("{HOARD:?}: ({settings})"))?;
        Ok(trial)
    }

    pub fn add_hoard(&self, rows: usize) -> Result<()> {
        self.0.install(HOARD)?;
        self.write(&format!("content/{HOARD}/coins.ron"), &coins("coin", rows))
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        let path = self.0.path(file);
        fs::create_dir_all(path.parent().context("it is in no folder")?)?;
        Ok(fs::write(path, text)?)
    }

    /// Says what the game is, once its features are installed. `settings` is what goes between the braces.
    pub fn list(&self, features: &[impl std::fmt::Debug], settings: &str) -> Result<()> {
        // A library that was written just now is read afresh at each start, which no player's is.
        for library in fs::read_dir(self.0.path("features"))? {
            File::open(library?.path())?.set_modified(SystemTime::now() - Duration::from_secs(60))?;
        }
        self.write("experiences/game.ron", &format!("(features: {features:?}, settings: {{{settings}}})"))
    }

    /// `keel` with these words, for [`cost`](Self::cost) once it has ended.
    pub fn weighed(&self, words: &str) -> Result<Command> {
        let mut weigher = Command::new(std::env::current_exe()?);
        weigher.arg(WEIGHER).args([self.0.path("cost.json"), self.0.path("keel")]);
        Ok(self.inside(weigher, words))
    }

    pub fn keel(&self, words: &str) -> Command {
        self.inside(Command::new(self.0.path("keel")), words)
    }

    fn inside(&self, mut command: Command, words: &str) -> Command {
        command.args(words.split(' ')).current_dir(self.0.path("")).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", self.0.path("cache")).env("XDG_DATA_HOME", self.0.path("home"));
        command
    }

    pub fn cost(&self) -> Result<Cost> {
        Ok(serde_json::from_slice(&fs::read(self.0.path("cost.json"))?)?)
    }

    /// It must succeed, and print `mark` this many times, to show that it did the whole job.
    pub fn once(&self, words: &str, (mark, count): (&str, usize)) -> Result<Cost> {
        let output = self.weighed(words)?.output()?;
        ensure!(output.status.success(), "`keel {words}` failed: {}", String::from_utf8_lossy(&output.stderr));
        let found = String::from_utf8_lossy(&output.stdout).matches(mark).count();
        ensure!(found == count, "`keel {words}` printed {mark:?} {found} times, not {count}");
        self.cost()
    }

    /// The quickest of three, so never a first start, which tries each library in a child process.
    pub fn best(&self, words: &str, proof: (&str, usize)) -> Result<Cost> {
        let costs = (0..3).map(|_| self.once(words, proof)).collect::<Result<Vec<_>>>()?;
        costs.into_iter().min_by(|one, other| one.cpu_ms.total_cmp(&other.cpu_ms)).context("it never ran")
    }

    /// Runs the game, in which this many features must stay active.
    pub fn run(&self, more: &str, features: usize) -> Result<Cost> {
        self.best(&format!("run game --json {more}"), (r#""active""#, features))
    }

    /// The same with a recording, and then its replay.
    pub fn record_and_replay(&self, more: &str, features: usize) -> Result<[Cost; 2]> {
        Ok([
            self.run(&format!("{more} --record run.keelrec"), features)?,
            self.best("replay run.keelrec", ("verified", 1))?,
        ])
    }
}

/// A table for the hoard, in which each row refers to another.
pub fn coins(prefix: &str, rows: usize) -> String {
    let row =
        |row: usize| format!("    \"{prefix}-{row}\": (worth: {row}.5, buys: \"{prefix}-{}\"),\n", row * 7 % rows);
    format!("{{\n{}}}\n", String::from_iter((0..rows).map(row)))
}
