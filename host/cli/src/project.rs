//! A mod's source folder, as its author has it.

use crate::cargo::Build;
use keel_contracts::Problem;
use keel_package::{copy, sdk};
use keel_runtime::mods::MANIFEST_FILE;
use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The working directory, or the nearest folder above it, that `is_wanted`.
pub fn enclosing(is_wanted: impl Fn(&Path) -> bool) -> Option<PathBuf> {
    std::env::current_dir().ok()?.ancestors().find(|folder| is_wanted(folder)).map(Path::to_owned)
}

pub fn is_mod(folder: &Path) -> bool {
    folder.join(MANIFEST_FILE).is_file()
}

pub fn not_in_a_mod() -> Problem {
    Problem::new(format!("there is no {MANIFEST_FILE} in this folder or above it"))
        .help("run this in a mod's folder; `keel new NAME` makes one")
}

/// How to build the mod in `folder`, which is given the SDK if it lacks one. A mod of content alone has no build.
pub fn prepare(folder: &Path, sdk_root: &Path) -> Result<Option<Build>, Problem> {
    if !folder.join("Cargo.toml").is_file() {
        return Ok(None);
    }
    equip(folder, sdk_root).map_err(|error| {
        Problem::new(format!("cannot copy the SDK: {error}")).help("check that the mod's folder can be written")
    })?;
    Ok(Some(Build::new(folder)))
}

/// Gives a crate that depends on `./sdk` its own copy, and Keel's versions of everything under that.
/// What the crate already has stays.
pub fn equip(folder: &Path, sdk_root: &Path) -> io::Result<()> {
    let lacks = |name| folder.join(name).symlink_metadata().is_err();
    if lacks("sdk") && fs::read_to_string(folder.join("Cargo.toml"))?.contains("sdk/contracts/") {
        if lacks(sdk::LOCK) {
            copy(&sdk_root.join(sdk::LOCK), &folder.join(sdk::LOCK))?;
        }
        let scratch = tempfile::tempdir_in(folder)?;
        sdk::vendor(sdk_root, &scratch.path().join("sdk"))?;
        fs::rename(scratch.path().join("sdk"), folder.join("sdk"))?;
    }
    Ok(())
}
