//! One mod as it lies on disk: a library, a folder or a zip.

use super::archive::unpack;
use crate::{
    experience::{plain_name, requirement},
    folders::{Links, entries, files_under, list},
    library::{Listed, Loader, Trust, feature_name},
    text::{read_ron, shown},
};
use keel_contracts::{Location, Problem};
use semver::{Version, VersionReq};
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

/// The file that names a mod.
pub const MANIFEST_FILE: &str = "mod.ron";

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Mod")]
struct File {
    name: String,
    version: String,
    #[serde(default)]
    author: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    requires: Vec<String>,
}

/// A mod that another needs.
#[derive(Clone, Debug)]
pub struct Requirement {
    pub name: String,
    pub range: Option<VersionReq>,
    pub location: Location,
}

#[derive(Clone, Debug)]
pub struct Package {
    pub name: String,
    pub version: Version,
    pub author: String,
    pub description: String,
    pub requires: Vec<Requirement>,
    pub location: Location,
    /// The folder with its `content` and `experiences`. A bare library has none.
    pub root: Option<PathBuf>,
    pub libraries: Vec<(PathBuf, Arc<Listed>)>,
}

/// The name and version of the mod in `folder`, from its `mod.ron`.
pub fn describe_folder(folder: &Path) -> Result<(String, String), Problem> {
    Package::from_manifest(folder).map(|package| (package.name, package.version.to_string()))
}

fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// A folder's entries, by their names in lower case.
pub type Children = BTreeMap<String, PathBuf>;

/// A link is never followed out of a mod. Of names that differ only in case, the first wins.
pub fn children(folder: &Path) -> Children {
    let named = |path: PathBuf| Some((path.file_name()?.to_str()?.to_ascii_lowercase(), path));
    list(folder, Links::Skip).into_iter().rev().filter_map(named).collect()
}

/// An entry of `folder`, in any letter case.
fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    children(folder).remove(&name.to_ascii_lowercase())
}

impl Package {
    /// Whether something in a mods folder is meant as a mod.
    pub fn is_one(path: &Path) -> bool {
        feature_name(path).is_some() || is_zip(path) || path.is_dir()
    }

    /// What to call a mod that cannot be read.
    pub fn guess_name(path: &Path) -> String {
        feature_name(path).unwrap_or_else(|| plain_name(&path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    pub fn read(path: &Path, cache: &Path, loader: &mut Loader, trust: Trust) -> Result<Self, Problem> {
        if feature_name(path).is_some() || path.is_file() && !is_zip(path) {
            let location = Location::start_of(shown(path));
            let listed = loader.list(path, trust).map_err(|problem| problem.at(location.clone()))?;
            return Ok(Self {
                name: listed.name.clone(),
                version: listed.version.parse().unwrap_or(Version::new(0, 0, 0)),
                author: String::new(),
                description: listed.description.clone(),
                requires: Vec::new(),
                location,
                root: None,
                libraries: vec![(path.to_owned(), listed)],
            });
        }
        let mut root = if path.is_dir() { path.to_owned() } else { unpack(path, cache)? };
        // People zip the folder itself as often as what is in it.
        if let ([only], None) = (&entries(&root)[..], child(&root, MANIFEST_FILE)) {
            root = Some(only.clone()).filter(|only| only.is_dir() && !only.is_symlink()).unwrap_or(root);
        }
        let mut package = Self::from_manifest(&root).map_err(|problem| match problem.location {
            Some(_) => problem,
            None => problem.at(Location::start_of(shown(path))),
        })?;
        let beside = list(&root, Links::Skip).into_iter();
        let libraries = beside
            .chain(package.files("features").into_iter().map(|(_, path)| path))
            .filter(|path| feature_name(path).is_some());
        let listed = libraries.map(|library| loader.list(&library, trust).map(|listed| (library, listed)));
        package.libraries = listed.collect::<Result<_, _>>().map_err(|problem| problem.at(package.location.clone()))?;
        Ok(package)
    }

    fn from_manifest(root: &Path) -> Result<Self, Problem> {
        let missing = || {
            Problem::new(format!("this mod has no {MANIFEST_FILE}"))
                .help(r#"add one: Mod(name: "my-mod", version: "1.0.0")"#)
        };
        let place = read_ron(&child(root, MANIFEST_FILE).ok_or_else(missing)?)?;
        let file: File = place.parse()?;
        let field = |name| place.field(name).unwrap_or_else(|| place.clone());
        let name = plain_name(&file.name);
        if !(1..=64).contains(&name.len()) || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-') {
            return Err(field("name")
                .problem("a mod's name is up to 64 letters, digits and dashes")
                .help("put anything else in its description"));
        }
        let version = file.version.trim().parse().map_err(|error| {
            field("version").problem(format!("bad version: {error}")).help(r#"write it as in "1.0.0""#)
        })?;
        let requires = file.requires.iter().zip(field("requires").items()).map(|(written, place)| {
            let (name, range) = requirement(written);
            Ok(Requirement {
                name,
                range: range.map_err(|problem| problem.at(place.location()))?,
                location: place.location(),
            })
        });
        let (requires, location) = (requires.collect::<Result<_, Problem>>()?, field("name").location());
        Ok(Self {
            name,
            version,
            author: file.author,
            description: file.description,
            requires,
            location,
            root: Some(root.to_owned()),
            libraries: Vec::new(),
        })
    }

    /// One of its folders: `content`, `experiences` or `features`.
    pub fn folder(&self, name: &str) -> Option<PathBuf> {
        child(self.root.as_ref()?, name)
    }

    /// The files under one of its folders, with their paths from there.
    pub fn files(&self, folder: &str) -> Vec<(String, PathBuf)> {
        self.folder(folder).map(|folder| files_under(&folder)).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SAMPLE: &str = r#"Mod(name: "My_Mod", version: "1.2.0", author: "é", requires: ["base@^1", /* , */ "more"])"#;

    fn read(bytes: &[u8]) -> Result<Package, Problem> {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join(MANIFEST_FILE), bytes).unwrap();
        Package::from_manifest(folder.path())
    }

    #[test]
    fn a_manifest_gives_a_plain_name_and_its_requirements() {
        let package = read(SAMPLE.as_bytes()).unwrap();
        let requires: Vec<_> = package.requires.iter().map(|own| (&*own.name, own.range.is_some())).collect();
        assert_eq!((&*package.name, requires), ("my-mod", vec![("base", true), ("more", false)]));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_damaged_manifest_is_refused_with_a_place_or_has_a_safe_name(
            edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, r#"[()\[\]",:/\\*@.é\x00a-c]{0,3}"#), 1..4),
        ) {
            let mut bytes = SAMPLE.as_bytes().to_vec();
            for (at, cut, text) in edits {
                let start = at.index(bytes.len());
                bytes.splice(start..(start + cut).min(bytes.len()), text.bytes());
            }
            match read(&bytes) {
                Ok(package) => prop_assert!(package.name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-')),
                Err(problem) => prop_assert!(problem.location.is_some(), "{problem}"),
            }
        }
    }
}
