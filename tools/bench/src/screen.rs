//! A real window's worth of screen, under Xvfb.

use crate::rig;
use anyhow::{Context, Result};
use std::{
    io::{BufRead, BufReader, Lines},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

/// A process, and the lines that it prints. It is killed when this is dropped.
pub struct Process(Child, Lines<BufReader<ChildStdout>>);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let mut child =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().context("cargo xtask test installs it")?;
        let lines = BufReader::new(child.stdout.take().context("it has no output")?).lines();
        Ok(Self(child, lines))
    }

    pub fn id(&self) -> u32 {
        self.0.id()
    }

    pub fn line(&mut self) -> Result<String> {
        Ok(self.1.next().context("the process ended")??)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Screen {
    pub display: String,
    _server: Process,
}

impl Screen {
    pub fn open() -> Result<Self> {
        let options = "-displayfd 1 -nolisten tcp -noreset -screen 0 1280x720x24";
        let mut server = Process::start(Command::new("Xvfb").args(options.split(' ')))?;
        Ok(Self { display: format!(":{}", server.line()?), _server: server })
    }

    /// The command that plays an experience here.
    pub fn play(&self, experience: &str, data: &Path) -> Result<Command> {
        let mut keel = Command::new(rig::built()?.join("keel"));
        keel.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        keel.args(["play", experience, "--no-mods", "--data-dir"]).arg(data);
        Ok(keel)
    }
}
