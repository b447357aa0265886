//! Installs what the system lacks on Debian and Ubuntu, and names it elsewhere.

use crate::{
    needs::{self, Need, Purpose, answer, has_program},
    workspace::{command_line, run},
};
use anyhow::{Result, bail, ensure};
use std::{collections::BTreeSet, io, process::Command};

/// Fails only if the build would. What is needed later may be somewhere that the checks do not look, or go unused.
pub fn prepare(purpose: Purpose) -> Result<()> {
    let mut missing = needs::missing(purpose);
    let mut help = "install these with your package manager; in brackets are Debian's names for them".to_owned();
    if !missing.is_empty() && uses_apt() {
        eprintln!("Keel needs these system packages, and will now install them:\n{}", list(&missing));
        if let Err(error) = install(&missing) {
            eprintln!("warning: {error:#}");
        }
        missing = needs::missing(purpose);
        help =
            format!("as root, run: apt-get update && apt-get install {}", Vec::from_iter(packages(&missing)).join(" "));
    }

    let report = format!("this system lacks:\n{}\nhelp: {help}", list(&missing));
    if missing.iter().any(|need| need.purpose == Purpose::Build) {
        bail!(report);
    }
    if !missing.is_empty() {
        eprintln!("warning: {report}");
    }
    Ok(())
}

/// Other distributions offer these tools too, but there dpkg does not list itself as installed.
fn uses_apt() -> bool {
    has_program("apt-get") && answer("dpkg-query", &["--show", "dpkg"]).is_some()
}

fn install(missing: &[&Need]) -> Result<()> {
    let is_root = answer("id", &["-u"]).is_some_and(|id| id == "0");
    ensure!(is_root || has_program("sudo"), "cannot install them: this user is not root, and there is no sudo");
    let apt_get = |args: &[&str]| {
        let mut command = Command::new(if is_root { "apt-get" } else { "sudo" });
        command.args((!is_root).then_some("apt-get")).args(args);
        command.env("DEBIAN_FRONTEND", "noninteractive").stdout(io::stderr());
        eprintln!("+ {}", command_line(&command));
        run(&mut command)
    };
    // One unreachable third-party source fails the update, though the distribution's own lists are fine.
    if let Err(error) = apt_get(&["update"]) {
        eprintln!("warning: {error:#}");
    }
    // A machine that has just started may still be running its automatic upgrades.
    let mut args = vec!["install", "--yes", "--no-install-recommends", "-o", "DPkg::Lock::Timeout=300"];
    args.extend(packages(missing));
    apt_get(&args)
}

fn packages(needs: &[&Need]) -> BTreeSet<&'static str> {
    needs.iter().map(|need| need.package).collect()
}

fn list(needs: &[&Need]) -> String {
    needs.iter().map(|need| format!("  {} ({})", need.what, need.package)).collect::<Vec<_>>().join("\n")
}
