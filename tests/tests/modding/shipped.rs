//! A copy of Keel as it ships, in a folder with an awkward name.

use keel_package::stock;
use keel_tests::{Ran, built, program, root};
use std::{
    fs,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};
use tempfile::TempDir;

/// A folder that holds `keel/`, and stands in for the user's home too.
pub struct Shipped(TempDir);

impl Shipped {
    pub fn new() -> Self {
        let shipped = Self(tempfile::Builder::new().prefix("mes jeux préférés ").tempdir().unwrap());
        stock::lay_out(root(), built(), &shipped.path("keel")).unwrap();
        fs::create_dir(shipped.path("keel/mods")).unwrap();
        // Running a file that this process has written races with other tests' forks.
        assert!(Command::new("cp").arg(program()).arg(shipped.path("keel/keel")).status().unwrap().success());
        shipped
    }

    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, text: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), text).unwrap();
    }

    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// Copies one of the example mods here.
    pub fn example(&self, name: &str) {
        keel_package::copy(&root().join("examples").join(name), &self.path(name)).unwrap();
    }

    /// Makes `keel` run `cargo.sh` for cargo.
    pub fn stand_in_for_cargo(&self) {
        symlink(root().join("tests/tests/modding/cargo.sh"), self.path("cargo")).unwrap();
    }

    /// A program, in a folder under this one, with no display and none of this build's cargo settings.
    pub fn command(&self, program: impl AsRef<Path>, folder: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.path(folder)).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("CARGO_")) {
            if !["CARGO_HOME", "CARGO_NET", "CARGO_HTTP", "CARGO_REGISTR"].iter().any(|kept| name.starts_with(kept)) {
                command.env_remove(name);
            }
        }
        command.envs(Some(self.path("cargo")).filter(|cargo| cargo.exists()).map(|cargo| ("CARGO", cargo)));
        command.env("XDG_DATA_HOME", self.path("home/data")).env("XDG_CACHE_HOME", self.path("home/cache"));
        command
    }

    pub fn keel_command(&self, folder: &str, args: &[&str]) -> Command {
        let mut command = self.command(self.path("keel/keel"), folder);
        command.args(args);
        command
    }

    pub fn keel(&self, folder: &str, args: &[&str]) -> Ran {
        finish(&mut self.keel_command(folder, args))
    }

    /// The names in a folder, in order.
    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

pub fn finish(command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { status: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}
