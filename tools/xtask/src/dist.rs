//! Lays out a copy of Keel that runs from any folder, and archives it.

use crate::{
    needs::Purpose,
    setup, third_party,
    workspace::{EVERY_PACKAGE, Workspace, cargo, host_file_name, run},
};
use anyhow::{Context, Result};
use keel_package::{copy, stock};
use std::{env::consts, fs, path::Path, process::Command};

const FOLDER: &str = "keel";

/// What ships for people to read, exactly as it is in the repository.
const READING: [&str; 6] = ["docs", "examples", "README.md", "CHANGELOG.md", "LICENSE-MIT", "LICENSE-APACHE"];

const MODS_NOTE: &str = "\
Drop a mod here: a zip, a folder or a library. Keel takes it at once, even in mid-game, and runs it isolated until you
trust it on the launcher's Mods page.

If you cannot write here, or want your mods to outlast this copy of Keel, use your own mods folder. The Mods page and
`keel list` show where that is.

To make a mod, see ../docs/tutorial.md.
";

pub fn make(profile: &str) -> Result<()> {
    setup::prepare(Purpose::Build)?;
    // The features go beside the program, so it need not carry them.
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
    copy(&built.join(host_file_name()), &folder.join(host_file_name()))?;
    stock::lay_out(workspace.root(), built, folder)?;
    for name in READING {
        copy(&workspace.root().join(name), &folder.join(name))?;
    }
    // It builds the examples inside the repository's workspace. Each has a manifest of its own too.
    fs::remove_file(folder.join("examples/Cargo.toml"))?;
    fs::create_dir(folder.join("mods"))?;
    fs::write(folder.join("mods/README.txt"), MODS_NOTE)?;

    let shipped = workspace.features().chain([workspace.host()?]);
    Ok(fs::write(folder.join("THIRD-PARTY.txt"), third_party::notices(&workspace.third_party(shipped))?)?)
}
