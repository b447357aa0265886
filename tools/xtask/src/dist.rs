//! Lays out a copy of Keel that runs from any folder, and archives it.

use crate::{
    needs::Purpose,
    sdk, setup, third_party,
    workspace::{EVERY_PACKAGE, Workspace, cargo, host_file_name, run},
};
use anyhow::{Context, Result};
use std::{env::consts, fs, path::Path, process::Command};

const FOLDER: &str = "keel";

/// What ships exactly as it is in the repository.
const VERBATIM: [&str; 7] =
    ["experiences", "content", "docs", "README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"];

pub fn make(profile: &str) -> Result<()> {
    setup::prepare(Purpose::Build)?;
    run(cargo("build").args(EVERY_PACKAGE).args(["--profile", profile]).env("KEEL_DIST", "1"))?;

    let workspace = Workspace::load_resolved()?;
    let dist = workspace.target_dir().join("dist");
    let folder = dist.join(FOLDER);
    lay_out(&workspace, &workspace.output_dir(profile), &folder)
        .with_context(|| format!("cannot lay out {}", folder.display()))?;

    let archive = format!("keel-{}-{}-{}.tar.gz", workspace.host()?.field("version"), consts::OS, consts::ARCH);
    run(Command::new("tar").current_dir(&dist).args(["-czf", &archive, FOLDER]))?;
    println!("{}\n{}", folder.display(), dist.join(archive).display());
    Ok(())
}

fn lay_out(workspace: &Workspace, built: &Path, folder: &Path) -> Result<()> {
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    sdk::copy(&built.join(host_file_name()), &folder.join(host_file_name()))?;
    for (_, library) in workspace.features() {
        sdk::copy(&built.join(&library), &folder.join("features").join(&library))?;
    }
    for name in VERBATIM {
        sdk::copy(&workspace.root().join(name), &folder.join(name))?;
    }
    sdk::lay_out(workspace.root(), &folder.join("sdk"))?;

    let shipped = workspace.features().map(|(package, _)| package).chain([workspace.host()?]);
    Ok(fs::write(folder.join("THIRD-PARTY.txt"), third_party::notices(&workspace.third_party(shipped))?)?)
}
