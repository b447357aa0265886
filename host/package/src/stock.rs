//! The stock folder: `features`, `experiences`, `content` and `sdk`, made from a checkout.

use crate::{
    files::{copy, crates, entries},
    sdk,
};
use std::{
    env::consts::{DLL_PREFIX, DLL_SUFFIX},
    io,
    path::{Path, PathBuf},
};

/// What ships exactly as it is in the checkout.
const VERBATIM: [&str; 2] = ["experiences", "content"];

/// Whether `folder` is the root of a checkout of Keel.
pub fn is_checkout(folder: &Path) -> bool {
    ["Cargo.toml", "contracts/core/Cargo.toml", "host/cli/Cargo.toml"].iter().all(|file| folder.join(file).is_file())
}

/// The names of the crates in `features/<family>/`, each of which is named like its folder.
pub fn features(checkout: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for family in entries(&checkout.join("features"))?.into_iter().filter(|family| family.is_dir()) {
        names.extend(crates(&family)?.iter().filter_map(|folder| Some(folder.file_name()?.to_str()?.to_owned())));
    }
    Ok(names)
}

/// Fills the folder `to`. The features' libraries are in `built`.
pub fn lay_out(checkout: &Path, built: &Path, to: &Path) -> io::Result<()> {
    for feature in features(checkout)? {
        let library = format!("{DLL_PREFIX}{}{DLL_SUFFIX}", feature.replace('-', "_"));
        copy(&built.join(&library), &to.join("features").join(library))?;
    }
    VERBATIM.iter().try_for_each(|name| copy(&checkout.join(name), &to.join(name)))?;
    sdk::lay_out(checkout, &to.join("sdk"))
}

/// Every file and folder that the stock folder is made from.
pub fn sources(checkout: &Path) -> Vec<PathBuf> {
    let names = ["Cargo.toml", "features"].iter().chain(&VERBATIM).chain(&sdk::VENDORED).chain(&sdk::FOR_NEW_MODS);
    names.map(|name| checkout.join(name)).collect()
}
