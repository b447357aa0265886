//! Tries a trusted library in a child process, so that no broken file can crash the host.

use crate::child;
use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

const PATIENCE: Duration = Duration::from_secs(10);

/// The library's manifest, or why it could not give one.
pub fn probe(program: &Path, library: &Path) -> Result<Vec<u8>, String> {
    let verdict = library.with_extension("verdict");
    let mut command = Command::new(program);
    command
        .arg(child::PROBE)
        .arg(library)
        .arg(&verdict)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let mut child =
        command.spawn().map_err(|error| format!("{} could not be started to try it: {error}", program.display()))?;
    let started = Instant::now();
    let status = loop {
        match child.try_wait() {
            Ok(None) if started.elapsed() < PATIENCE => std::thread::sleep(started.elapsed() / 8),
            Ok(Some(status)) => break status,
            _ => {
                _ = child.kill().and_then(|()| child.wait());
                return Err(format!("it took more than {} seconds to load", PATIENCE.as_secs()));
            }
        }
    };
    let written = fs::read(&verdict).ok().and_then(|bytes| postcard::from_bytes(&bytes).ok());
    _ = fs::remove_file(verdict);
    written.unwrap_or_else(|| Err(format!("it crashed as it loaded ({status})")))
}
