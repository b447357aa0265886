//! Starfall Keys and its pages.

mod frame;
mod pace;
mod progress;

use crate::{report::Report, rig};
use anyhow::Result;
use std::process::Command;

/// Mesa's software driver draws nothing under this. Its drawing would empty the caches of the cores that it shares.
const NO_RASTERISING: &str = "LP_NO_RAST";

/// Runs this benchmark in a process that rasterises nothing, unless the caller has chosen. True if it did.
pub fn run_apart(flags: &[String]) -> Result<bool> {
    if std::env::var_os(NO_RASTERISING).is_some() {
        return Ok(false);
    }
    rig::succeed(Command::new(std::env::current_exe()?).arg("typing").args(flags).env(NO_RASTERISING, "1"))?;
    Ok(true)
}

pub fn run(report: &mut Report) -> Result<()> {
    frame::run(report)?;
    pace::run(report)?;
    progress::run(report)?;
    Ok(())
}
