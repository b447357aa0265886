//! The `keel` program, from its start to its exit, on an input and on one ten times the size.

mod installed;
mod played;
mod served;
pub mod trial;

use crate::{report::Report, rig};
use anyhow::Result;
use trial::Cost;

/// How many times the cost may grow with ten times the input: where the job grows, and where it does not.
const LINEAR: f64 = 12.0;
const FLAT: f64 = 1.25;

pub fn run(report: &mut Report) -> Result<()> {
    rig::build(&[])?;
    rig::succeed(rig::cargo().args(["build", "--quiet", "--release", "-p", "keel"]))?;
    installed::run(report)?;
    played::run(report)?;
    served::run(report)
}

/// Measures some commands at `usual` and at ten times it. Each comes with how its memory may grow.
fn compare<const N: usize>(
    report: &mut Report,
    (usual, what): (usize, &str),
    commands: [(&str, f64); N],
    measure: impl Fn(usize) -> Result<[Cost; N]>,
) -> Result<()> {
    let (small, large, peer) = (measure(usual)?, measure(10 * usual)?, format!("with {usual}"));
    for ((command, memory), (small, large)) in commands.into_iter().zip(small.into_iter().zip(large)) {
        let case = format!("{} {what}: {command}", 10 * usual);
        report.beside(&case, "ms", large.cpu_ms, LINEAR, (&peer, small.cpu_ms));
        report.beside(&format!("{case}, memory"), "MiB", large.peak_mib, memory, (&peer, small.peak_mib));
    }
    Ok(())
}
