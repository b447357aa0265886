//! `cargo xtask bench [NAME] [--json]`: each case beside its goal and its peer. Lower is better.

mod ai;
mod api;
mod combat;
mod economy;
mod editing;
mod items;
mod modding;
mod net;
mod render;
mod report;
mod rig;
mod router;
mod scale;
mod screen;
mod small_games;
mod soak;
mod swap;
mod timing;
mod typing;
mod world;

use anyhow::{Result, bail};
use report::Report;
use std::process::Command;

type Bench = fn(&mut Report) -> Result<()>;

const BENCHES: [(&str, Bench); 15] = [
    ("router", router::run),
    ("swap", swap::run),
    ("modding", modding::run),
    ("combat", combat::run),
    ("ai", ai::run),
    ("world", world::run),
    ("items", items::run),
    ("economy", economy::run),
    ("net", net::run),
    ("api", api::run),
    ("typing", typing::run),
    ("small-games", small_games::run),
    ("render", render::run),
    ("scale", scale::run),
    ("soak", soak::run),
];

/// Mesa's software driver draws nothing under this. Its drawing would empty the caches of the cores that it shares.
const NO_RASTERISING: &str = "LP_NO_RAST";
/// Their goals leave rasterising aside, so each runs in a process that has that set, unless the caller has chosen.
const UNRASTERISED: [&str; 2] = ["typing", "small-games"];

fn main() -> Result<()> {
    keel_runtime::child::serve_if_asked();
    small_games::launch::serve_if_asked()?;
    scale::trial::serve_if_asked()?;
    let (flags, names): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg == "--json");
    let known = BENCHES.map(|(name, _)| name);
    if let Some(unknown) = names.iter().find(|name| !known.contains(&name.as_str())) {
        bail!("no benchmark named {unknown:?}: {}", keel_contracts::did_you_mean(unknown, known));
    }
    for (name, bench) in
        BENCHES.into_iter().filter(|(name, _)| names.is_empty() || names.iter().any(|wanted| wanted == name))
    {
        if UNRASTERISED.contains(&name) && std::env::var_os(NO_RASTERISING).is_none() {
            rig::succeed(Command::new(std::env::current_exe()?).arg(name).args(&flags).env(NO_RASTERISING, "1"))?;
        } else {
            bench(&mut Report::new(name, !flags.is_empty()))?;
        }
    }
    Ok(())
}
