//! A mod on its author's machine: played in place, and packed to share.

use super::{MANIFEST_FILE, Mod, Package, archive};
use crate::{
    Checked, Folders, Installation, Wish,
    casting::Agency,
    folders::entries,
    library::{Loader, Trust, feature_name},
    text::shown,
};
use keel_contracts::Problem;
use std::{
    collections::BTreeSet,
    fs, io,
    path::{Path, PathBuf},
};

/// A mod that is being made. It is trusted and always on, and hides any installed copy of itself.
#[derive(Clone, Debug)]
pub struct Workshop {
    /// Its folder.
    pub path: PathBuf,
    /// What its build made.
    pub libraries: Vec<PathBuf>,
}

/// How a [`Workshop`] stands among the installed mods.
#[derive(Clone, Copy, PartialEq)]
pub enum Company {
    /// With all of them.
    Playing,
    /// With only those that it requires.
    Checking,
    /// The same, and untrusted.
    Stranger,
}

impl Workshop {
    pub(super) fn read(&self, cache: &Path, loader: &mut Loader) -> Result<Package, Problem> {
        let mut package = Package::read(&self.path, cache, loader, Trust::Always)?;
        for library in &self.libraries {
            // The build's own copy is newer than one that was left in the folder.
            package.libraries.retain(|(path, _)| path.file_name() != library.file_name());
            package.libraries.push((library.clone(), loader.list(library, Trust::Always)?));
        }
        Ok(package)
    }

    /// Makes room for it among `mods`, and settles its trust.
    pub(super) fn settle(&self, company: Company, mods: &mut Vec<Mod>, trusted: &mut BTreeSet<String>) {
        let Some(mut own) = mods.extract_if(.., |own| own.path == self.path).last() else { return };
        (own.enabled, own.usable) = (true, own.package.is_some());
        let libraries = own.package.iter().flat_map(|package| &package.libraries);
        let mut hidden = BTreeSet::from([&own.name]);
        for (_, listed) in libraries {
            hidden.insert(&listed.name);
            _ = if company == Company::Stranger {
                trusted.remove(&listed.hash)
            } else {
                trusted.insert(listed.hash.clone())
            };
        }
        mods.retain(|other| !hidden.contains(&other.name));
        if company != Company::Playing {
            let wanted = required(&own, mods);
            mods.retain(|other| wanted.contains(&other.name));
        }
        mods.push(own);
    }

    /// Writes the zip `to`, unless some experience finds a problem with the mod. Returns warnings, such as what a
    /// player must trust it for.
    pub fn pack(&self, folders: &Folders, to: &Path) -> Result<Vec<Problem>, Vec<Problem>> {
        // In place first, so that a problem points at the file to edit.
        let (Checked { problems, mut warnings, .. }, package) = self.check(folders, Company::Checking);
        let Some(package) = package.filter(|_| problems.is_empty()) else { return Err(problems) };

        let unwritten = |error: io::Error| vec![Problem::new(format!("cannot write {}: {error}", shown(to)))];
        let scratch = tempfile::tempdir().map_err(unwritten)?;
        let zipped = Self { path: scratch.path().join("mod.zip"), libraries: Vec::new() };
        self.files(&package).and_then(|files| archive::pack(&files, &zipped.path)).map_err(unwritten)?;

        let folders = &Folders { cache: scratch.path().join("cache"), ..folders.clone() };
        let (Checked { problems, .. }, _) = zipped.check(folders, Company::Checking);
        if !problems.is_empty() {
            return Err(problems);
        }
        let (as_stranger, _) = zipped.check(folders, Company::Stranger);
        warnings.extend(
            as_stranger
                .problems
                .iter()
                .map(|problem| Problem::new(format!("it stays off until a player trusts it: {}", problem.message))),
        );
        // Written afresh, since a temporary file can be read only by its owner.
        let folder = tempfile::tempdir_in(to.parent().unwrap_or(&self.path)).map_err(unwritten)?;
        let draft = folder.path().join("draft");
        let written = fs::read(&zipped.path).and_then(|bytes| fs::write(&draft, bytes));
        written.and_then(|()| fs::rename(&draft, to)).map_err(unwritten)?;
        Ok(warnings)
    }

    /// Tries it in every experience.
    fn check(&self, folders: &Folders, company: Company) -> (Checked, Option<Package>) {
        let mut agency = Agency::new(folders.clone());
        agency.shelf.choices.disabled.clear();
        agency.shelf.workshop = Some((self.clone(), company));
        let mut installation = Installation { catalog: agency.scan(), agency };
        let mut all = installation.check_mods();
        let mut unmodded = Installation::new(Folders { mods: Vec::new(), ..folders.clone() });
        for wish in installation.experiences().into_iter().map(Wish::new) {
            let mut checked = installation.check(&wish);
            checked.problems.retain(|problem| !all.problems.contains(problem));
            if !checked.problems.is_empty() {
                // What is wrong without the mod is not its author's to fix.
                let already = unmodded.check(&wish).problems;
                all.problems.extend(checked.problems.into_iter().filter(|problem| !already.contains(problem)));
            }
            all.features.extend(checked.features);
        }
        let own = installation.catalog.mods.iter().find(|own| own.path == self.path);
        let package = own.and_then(|own| own.package.as_deref()).cloned();
        let features = package.iter().flat_map(|package| &package.libraries).map(|(_, listed)| listed.name.as_str());
        all.warnings.extend(features.filter(|name| !all.features.iter().any(|active| **active == **name)).map(
            |name| {
                Problem::new(format!("no installed experience runs {name:?}")).help("name one in the feature's `JOINS`")
            },
        ));
        (all, package)
    }

    /// Each file's name in the zip, and its bytes. Source code stays out.
    fn files(&self, package: &Package) -> io::Result<Vec<(String, Vec<u8>)>> {
        let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_for_players = |path: &PathBuf| {
            let name = name(path).to_lowercase();
            let is_text = ["readme", "license", "licence", "changelog"].iter().any(|start| name.starts_with(start));
            path.is_file() && (name == MANIFEST_FILE || is_text && feature_name(path).is_none())
        };
        let loose = entries(&self.path).into_iter().filter(is_for_players).map(|path| (name(&path), path));
        let libraries = package.libraries.iter().map(|(path, _)| (format!("features/{}", name(path)), path.clone()));
        let data = ["content", "experiences"].into_iter().flat_map(|folder| {
            package.files(folder).into_iter().map(move |(name, path)| (format!("{folder}/{name}"), path))
        });
        loose.chain(libraries).chain(data).map(|(name, path)| Ok((name, fs::read(path)?))).collect()
    }
}

/// The names of the mods that `own` requires, directly or not.
fn required(own: &Mod, mods: &[Mod]) -> BTreeSet<String> {
    let (mut names, mut unvisited) = (BTreeSet::new(), vec![own]);
    while let Some(next) = unvisited.pop() {
        for requirement in next.package.iter().flat_map(|package| &package.requires) {
            if names.insert(requirement.name.clone()) {
                unvisited.extend(mods.iter().filter(|other| other.name == requirement.name));
            }
        }
    }
    names
}
