//! The command line.

use clap::{
    Parser, Subcommand,
    error::{ContextKind, ContextValue},
};
use keel_contracts::topics::{Date, TimeZone};
use keel_net::DEFAULT_PORT;
use keel_runtime::{Calendar, Wish};
use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
};
use time::{OffsetDateTime, format_description::well_known::Rfc3339};

/// A thin game host. With no command, it opens the launcher.
#[derive(Parser)]
#[command(name = "keel", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "`keel list` names the games, and `keel play NAME` starts one.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub launcher: Session,
}

impl Args {
    /// Wrong usage ends the process.
    pub fn read() -> Self {
        Self::try_parse().unwrap_or_else(|mut error| {
            if let Some(word) = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string) {
                let tip = format!("to start a game, write `keel play {word}`");
                error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
            }
            error.exit()
        })
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Play an experience in a window
    Play(Play),
    /// Run an experience with no window, as fast as it goes; --json prints the result
    Run(Run),
    /// Check wiring and content, and launch nothing
    Check(Check),
    /// List experiences, features and mods
    List(Installed),
    /// Make a mod's crate in ./NAME
    New(New),
    /// Build the mod in this folder into a zip to share
    Pack(Installed),
    /// Play, and rebuild and swap each feature as its source is saved
    Dev(Dev),
    /// Play a recording back, and verify it
    Replay(Replay),
    /// Have this desktop open keel:// links with this program
    RegisterLinks,
    /// Run a server, which `play` and `run` join with --connect
    Serve(Serve),
    /// Give a command to the server that is running, or list its commands
    Admin(Admin),
    /// Copy a server's database to a file, even while it runs
    Backup(Archive),
    /// Replace a stopped server's database with a backup
    Restore(Archive),
}

/// Where mods and saves are.
#[derive(clap::Args, Clone, Default)]
pub struct Installed {
    /// Take mods from this folder, in place of the usual ones
    #[arg(long, value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// Use no mods
    #[arg(long, conflicts_with = "mods")]
    pub no_mods: bool,
    /// Keep saves, mods, logs and recordings in this folder
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

/// Changes to an experience's list of features.
#[derive(clap::Args, Clone, Default)]
pub struct Lineup {
    /// Add a feature, or use this library for one. A library given here is trusted
    #[arg(long, value_name = "FEATURE_OR_LIBRARY")]
    pub with: Vec<String>,
    /// Leave a feature out
    #[arg(long, value_name = "FEATURE")]
    pub without: Vec<String>,
}

impl Lineup {
    pub fn wish(&self, experience: &str) -> Wish {
        Wish {
            experience: experience.to_owned(),
            with: self.with.clone(),
            without: self.without.iter().cloned().collect(),
            ..Wish::default()
        }
    }
}

/// What goes to standard output.
#[derive(clap::Args, Clone, Default)]
pub struct Output {
    /// Print each message whose topic starts with this, as one JSON object a line
    #[arg(long, value_name = "PREFIX")]
    pub trace: Vec<String>,
    /// End with one line of JSON: ticks, state hash, features and state
    #[arg(long)]
    pub json: bool,
}

/// What every way of playing takes.
#[derive(clap::Args, Clone, Default)]
pub struct Session {
    /// Stop after this many ticks. A second has 60
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// The seed for all randomness [default: 0 for run, otherwise a new one]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Start the game's calendar at this time, as in 2030-06-01T09:00:00+02:00
    #[arg(long, value_name = "TIME", value_parser = calendar)]
    pub date: Option<Calendar>,
    /// Take input from a script
    #[arg(long, value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Save the last frame, as a PNG
    #[arg(long, value_name = "FILE.png", value_parser = png)]
    pub screenshot: Option<PathBuf>,
    /// Save a recording, for `keel replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Delay the link between client and authority by this long, each way
    #[arg(long, value_name = "MS", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=5000))]
    pub lag: u32,
    /// Join the server at HOST, HOST:PORT, or either with #FINGERPRINT after it
    #[arg(long, value_name = "ADDRESS", conflicts_with = "lag")]
    pub connect: Option<keel_net::Address>,
    /// The size of the window or the screenshots [default: 1280x720]
    #[arg(long, value_name = "WIDTHxHEIGHT", value_parser = size)]
    pub size: Option<[u32; 2]>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    pub installed: Installed,
}

#[derive(clap::Args)]
pub struct Play {
    /// A name from `keel list`, a path or a keel:// link
    #[arg(default_value = LAUNCHER)]
    pub experience: String,
    #[command(flatten)]
    pub session: Session,
}

/// The experience that `keel` alone plays.
pub const LAUNCHER: &str = "launcher";

#[derive(clap::Args)]
pub struct Run {
    /// A name from `keel list`, a path or a keel:// link
    pub experience: String,
    /// Keep to 60 ticks a second
    #[arg(long)]
    pub realtime: bool,
    /// Save the run's sound
    #[arg(long, value_name = "FILE.wav")]
    pub sound: Option<PathBuf>,
    #[command(flatten)]
    pub session: Session,
}

#[derive(clap::Args)]
pub struct Check {
    /// A name or a path [default: every installed experience]
    pub experience: Option<String>,
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    pub installed: Installed,
}

#[derive(clap::Args)]
pub struct New {
    /// Lower-case letters, digits and dashes, as in my-mod
    pub name: String,
}

#[derive(clap::Args)]
pub struct Dev {
    /// A name or a path
    #[arg(default_value = LAUNCHER)]
    pub experience: String,
    /// Open no window, and keep to 60 ticks a second
    #[arg(long)]
    pub headless: bool,
    #[command(flatten)]
    pub session: Session,
}

#[derive(clap::Args)]
pub struct Replay {
    /// A recording, from --record or from the recordings folder
    pub file: PathBuf,
    /// Run this library in place of the recorded one, and say what first differs
    #[arg(long, value_name = "LIBRARY")]
    pub with: Vec<PathBuf>,
    /// Compare a client's recording with this one of its server's, and say what it first mispredicted
    #[arg(long, value_name = "SERVER", conflicts_with_all = ["json", "trace"])]
    pub against: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub installed: Installed,
}

#[derive(clap::Args)]
pub struct Serve {
    /// The server's experience, which is seldom the game's own: a name from `keel list`, or a path
    pub experience: String,
    /// Take players at IP, IP:PORT or PORT; 0.0.0.0 lets other computers in [default: 127.0.0.1:7470]
    #[arg(long, value_name = "ADDRESS", value_parser = socket)]
    pub listen: Option<SocketAddr>,
    /// Stop after this many ticks. A second has 60
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Stop when standard input closes, as it does when the program that started this one ends
    #[arg(long)]
    pub tethered: bool,
    #[command(flatten)]
    pub setup: Setup,
    #[command(flatten)]
    pub output: Output,
    #[command(flatten)]
    pub lineup: Lineup,
    #[command(flatten)]
    pub installed: Installed,
}

/// Where a server's configuration and database are.
#[derive(clap::Args)]
pub struct Setup {
    /// Read this file [default: server.ron in the data folder]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Keep records at postgres://USER@HOST/DATABASE, or in this SQLite file [default: server.db in the data folder]
    #[arg(long, value_name = "URL")]
    pub store: Option<String>,
}

#[derive(clap::Args)]
pub struct Admin {
    /// The command, and its arguments. With none, the server's commands are listed
    #[arg(value_name = "COMMAND")]
    pub words: Vec<String>,
    /// The server's data folder
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Archive {
    /// The backup
    pub file: PathBuf,
    /// The server's data folder
    #[arg(long, value_name = "DIR")]
    pub data_dir: Option<PathBuf>,
    #[command(flatten)]
    pub setup: Setup,
}

/// `IP:PORT`, `IP`, or a port on loopback.
pub fn socket(text: &str) -> Result<SocketAddr, &'static str> {
    let text = text.trim().replace("localhost", "127.0.0.1");
    let ip_alone = || Some((text.trim_matches(['[', ']']).parse::<IpAddr>().ok()?, DEFAULT_PORT).into());
    let port_alone = || Some((Ipv4Addr::LOCALHOST, text.parse().ok()?).into());
    text.parse().ok().or_else(ip_alone).or_else(port_alone).ok_or("write it as in 127.0.0.1:7470, 0.0.0.0 or [::]:7470")
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    let is_png = |path: &PathBuf| path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
    Some(text.into()).filter(is_png).ok_or("a screenshot is a PNG, so end its name with .png")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.parse().ok().filter(|side| (1..=8192).contains(side));
    let sides = text.split_once(['x', 'X']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write it as in 1920x1080, with each side from 1 to 8192")
}

fn calendar(text: &str) -> Result<Calendar, String> {
    let time = OffsetDateTime::parse(text, &Rfc3339).map_err(|_| "write it as in 2030-06-01T09:00:00Z")?;
    let unix_seconds = time.unix_timestamp().try_into().map_err(|_| "it must be in 1970 or later")?;
    Ok(Calendar {
        start: Some(Date { unix_seconds }),
        zone: TimeZone { offset_seconds: time.offset().whole_seconds() },
    })
}
