//! Runs cargo, and reads what it knows about the workspace.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::{
    env::{self, consts},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

/// The package that builds the host's binary, and that binary's name.
pub const HOST: &str = "keel";

/// Every task selects the same packages, so that they share one build of each dependency. Windows cannot replace
/// this program while it runs.
pub const EVERY_PACKAGE: &[&str] =
    if cfg!(windows) { &["--workspace", "--exclude", "xtask"] } else { &["--workspace"] };

/// A subcommand of the cargo that started this program. It keeps the working directory, to which the user's paths
/// and `CARGO_TARGET_DIR` are relative.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    let xtask_dir = env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    let root = Path::new(&xtask_dir).ancestors().nth(2).unwrap_or(Path::new("."));
    command.arg(subcommand).arg("--manifest-path").arg(root.join("Cargo.toml"));
    // These describe xtask itself. A build script that watches one would rerun after each plain `cargo build`.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")) {
            command.env_remove(name);
        }
    }
    command
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| cannot_start(command))?;
    ensure!(status.success(), "`{}` failed ({status})", command_line(command));
    Ok(())
}

pub fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}

pub fn command_line(command: &Command) -> String {
    let words = [command.get_program()].into_iter().chain(command.get_args());
    words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ")
}

pub fn host_file_name() -> String {
    format!("{HOST}{}", consts::EXE_SUFFIX)
}

/// The output of `cargo metadata`.
pub struct Workspace(Value);

impl Workspace {
    /// The members alone, which is quick.
    pub fn load() -> Result<Self> {
        Self::query(&["--no-deps"])
    }

    /// The members, and everything that they use on this platform.
    pub fn load_resolved() -> Result<Self> {
        Self::query(&["--filter-platform", "host-tuple"])
    }

    fn query(args: &[&str]) -> Result<Self> {
        let mut command = cargo("metadata");
        command.args(["--format-version", "1"]).args(args).stderr(Stdio::inherit());
        let output = command.output().with_context(|| cannot_start(&command))?;
        ensure!(output.status.success(), "`cargo metadata` failed ({})", output.status);
        serde_json::from_slice(&output.stdout).map(Self).context("cannot read the output of `cargo metadata`")
    }

    pub fn root(&self) -> &Path {
        Path::new(text(&self.0["workspace_root"]))
    }

    pub fn target_dir(&self) -> &Path {
        Path::new(text(&self.0["target_directory"]))
    }

    pub fn output_dir(&self, profile: &str) -> PathBuf {
        self.target_dir().join(if profile == "dev" { "debug" } else { profile })
    }

    pub fn host(&self) -> Result<Package<'_>> {
        self.packages().find(|package| package.field("name") == HOST).context("the workspace has no `keel` package")
    }

    /// The packages under `features/`.
    pub fn features(&self) -> impl Iterator<Item = Package<'_>> {
        let folder = self.root().join("features");
        self.packages().filter(move |package| package.dir().starts_with(&folder))
    }

    /// The packages from outside the repository that `roots` reach through normal dependencies, by name.
    pub fn third_party<'a>(&'a self, roots: impl Iterator<Item = Package<'a>>) -> Vec<Package<'a>> {
        let mut reached: Vec<&Value> = roots.map(|package| &package.0["id"]).collect();
        let mut unvisited = reached.clone();
        while let Some(id) = unvisited.pop() {
            let node = items(&self.0["resolve"]["nodes"]).filter(|node| node["id"] == *id);
            for edge in node.flat_map(|node| items(&node["deps"])) {
                if items(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null()) && !reached.contains(&&edge["pkg"]) {
                    reached.push(&edge["pkg"]);
                    unvisited.push(&edge["pkg"]);
                }
            }
        }
        let outside = self.packages().filter(|package| !package.0["source"].is_null());
        let mut packages: Vec<_> = outside.filter(|package| reached.contains(&&package.0["id"])).collect();
        packages.sort_by_key(|package| package.field("name"));
        packages
    }

    fn packages(&self) -> impl Iterator<Item = Package<'_>> {
        items(&self.0["packages"]).map(Package)
    }
}

#[derive(Clone, Copy)]
pub struct Package<'a>(&'a Value);

impl<'a> Package<'a> {
    /// A text field of its manifest, or nothing.
    pub fn field(self, name: &str) -> &'a str {
        text(&self.0[name])
    }

    pub fn dir(self) -> &'a Path {
        Path::new(self.field("manifest_path")).parent().unwrap_or(Path::new("."))
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}
