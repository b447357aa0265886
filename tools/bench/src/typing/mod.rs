//! Starfall Keys and its pages.

mod frame;
mod pace;
mod progress;

use crate::report::Report;
use anyhow::Result;

pub fn run(report: &mut Report) -> Result<()> {
    frame::run(report)?;
    pace::run(report)?;
    progress::run(report)?;
    Ok(())
}
