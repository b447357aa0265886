//! Outpace, Sparks, and moving between games.

pub mod launch;
mod outpace;
mod rest;
mod sparks;

use crate::report::Report;
use anyhow::Result;

pub fn run(report: &mut Report) -> Result<()> {
    launch::run(report)?;
    if cfg!(target_os = "linux") {
        rest::run(report)?;
    }
    outpace::run(report)?;
    sparks::run(report)?;
    Ok(())
}
