//! An hour of simulated play in each game, and on a server. Memory and tick time should end as they were early on.
//!
//! `KEEL_SOAK=NAME` runs one of them, and prints each minute's figures.

mod games;
pub mod gauge;
mod server;

use crate::{render::features, report::Report, rig};
use anyhow::{Context, Result, ensure};

type Case = fn(&mut Report, &str) -> Result<()>;

const CASES: [(&str, Case); 9] = [
    ("raid-defender", games::raid),
    ("raid-choplifter", games::raid),
    ("terra-range", games::range),
    ("terra-firma", games::campaign),
    ("starfall", games::starfall),
    ("outpace", games::scripted),
    ("word-garden", games::scripted),
    ("sparks", games::sparks),
    ("terra-online", server::run),
];

fn chosen() -> Option<String> {
    std::env::var("KEEL_SOAK").ok()
}

pub fn run(report: &mut Report) -> Result<()> {
    let cases = Vec::from_iter(CASES.into_iter().filter(|(name, _)| chosen().is_none_or(|chosen| chosen == *name)));
    ensure!(!cases.is_empty(), "KEEL_SOAK must be one of {:?}", CASES.map(|(name, _)| name));
    let all = features(&["arcade", "raid", "services", "sparks", "stock", "terra", "typing"])?;
    rig::build(&Vec::from_iter(all.iter().map(String::as_str)))?;
    // One that fails should not cost the others their figures.
    let outcomes = Vec::from_iter(cases.into_iter().map(|(name, case)| case(report, name).context(name)));
    outcomes.into_iter().collect()
}
