//! Reads an experience file, and the files that it includes, into one list.

use crate::text::{Parsed, shown};
use keel_contracts::{Location, Problem, content::Place, did_you_mean, topics::ExperienceInfo};
use semver::VersionReq;
use serde::Deserialize;
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

const MAX_INCLUDE_DEPTH: usize = 64;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename = "Experience")]
struct File {
    title: String,
    description: String,
    controls: String,
    picture: String,
    hidden: bool,
    include: Vec<String>,
    features: Vec<String>,
    optional: Vec<String>,
    instances: Vec<String>,
    secrets: Vec<String>,
    /// Each feature reads its own, from the text.
    settings: BTreeMap<String, Box<ron::value::RawValue>>,
}

/// A feature that an experience lists.
#[derive(Clone, Debug, Default)]
pub struct Entry {
    /// Whether the experience cannot start without it.
    pub required: bool,
    /// Each range that its version must be in, and where that was written.
    pub versions: Vec<(VersionReq, Location)>,
    pub location: Option<Location>,
}

/// An experience with its includes worked in.
#[derive(Clone, Debug, Default)]
pub struct Experience {
    pub info: ExperienceInfo,
    pub hidden: bool,
    pub entries: BTreeMap<String, Entry>,
    pub settings: BTreeMap<String, Place>,
    /// The experiences that a server of this one may run as instances, and where each is named.
    pub instances: BTreeMap<String, Location>,
    /// The names of the secrets that a server of this one can use.
    pub secrets: BTreeSet<String>,
    /// Every file that it was read from.
    pub files: BTreeSet<PathBuf>,
    pub problems: Vec<Problem>,
}

impl Experience {
    /// Reads `path`. An include is a file beside the one that names it, or one of `installed`.
    pub(crate) fn read(name: &str, path: &Path, installed: &BTreeMap<String, PathBuf>, parsed: &Parsed) -> Self {
        let mut experience = Self::default();
        let file = experience.add(path, installed, parsed, &mut Vec::new()).unwrap_or_default();
        experience.hidden = file.hidden;
        experience.info = ExperienceInfo {
            name: name.to_owned(),
            title: if file.title.is_empty() { name.to_owned() } else { file.title },
            description: file.description,
            controls: file.controls,
            picture: Some(file.picture).filter(|path| !path.is_empty()),
            problem: experience.problems.first().map(ToString::to_string),
        };
        experience
    }

    fn add(
        &mut self,
        path: &Path,
        installed: &BTreeMap<String, PathBuf>,
        parsed: &Parsed,
        including: &mut Vec<PathBuf>,
    ) -> Option<File> {
        self.files.insert(identity(path));
        let read = parsed.read(path).and_then(|root| Ok((root.parse::<File>()?, root)));
        let (file, root) = read.map_err(|problem| self.problems.push(problem)).ok()?;
        let fields: BTreeMap<_, _> = root.entries().into_iter().collect();
        let places = |field: &str| fields.get(field).map(Place::items).unwrap_or_default();

        including.push(identity(path));
        for (name, place) in file.include.iter().zip(places("include")) {
            match find_include(name, path, installed, including) {
                Ok(included) if self.files.contains(&identity(&included)) => {}
                Ok(included) => _ = self.add(&included, installed, parsed, including),
                Err(problem) => self.problems.push(problem.at(place.location())),
            }
        }
        including.pop();

        for (field, names, required) in [("features", &file.features, true), ("optional", &file.optional, false)] {
            names.iter().zip(places(field)).for_each(|(written, place)| self.list(written, &place, required));
        }
        let instances = file.instances.iter().zip(places("instances"));
        self.instances.extend(instances.map(|(name, place)| (plain_name(name), place.location())));
        self.secrets.extend(file.secrets.iter().cloned());
        let mut own = BTreeSet::new();
        for (feature, place) in fields.get("settings").map(Place::entries).unwrap_or_default() {
            if !own.insert(plain_name(&feature)) {
                self.problems.push(place.problem(format!("{feature:?} has settings twice")).help("merge them"));
            }
            self.settings.insert(plain_name(&feature), place);
        }
        Some(file)
    }

    fn list(&mut self, written: &str, place: &Place, required: bool) {
        let (name, range) = requirement(written);
        let entry = self.entries.entry(name).or_default();
        entry.required |= required;
        entry.location.get_or_insert_with(|| place.location());
        match range {
            Ok(range) => entry.versions.extend(range.map(|range| (range, place.location()))),
            Err(problem) => self.problems.push(problem.at(place.location())),
        }
    }
}

/// Splits `name@range`.
pub fn requirement(written: &str) -> (String, Result<Option<VersionReq>, Problem>) {
    let (name, range) = written.split_once('@').map_or((written, None), |(name, range)| (name, Some(range)));
    let range = range.map(VersionReq::parse).transpose().map_err(|error| {
        Problem::new(format!("{written:?} has a bad version range: {error}"))
            .help(format!("write it as in \"{name}@^1.2\""))
    });
    (plain_name(name), range)
}

/// A name as it is compared: letter case does not matter, nor does `_` for `-`.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace('_', "-")
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn find_include(
    name: &str,
    from: &Path,
    installed: &BTreeMap<String, PathBuf>,
    including: &[PathBuf],
) -> Result<PathBuf, Problem> {
    let name = name.trim_end_matches(".ron").replace('\\', "/");
    let stays_inside = Path::new(&name)
        .components()
        .all(|part| matches!(part, std::path::Component::Normal(_) | std::path::Component::CurDir));
    if !stays_inside {
        return Err(Problem::new(format!("the include {name:?} leaves its folder"))
            .help("name a file beside or below this one, or an installed one"));
    }
    let beside = Some(from.with_file_name(format!("{name}.ron"))).filter(|beside| beside.is_file());
    let path = beside.or_else(|| installed.get(&plain_name(&name)).cloned());
    let path = path.ok_or_else(|| {
        Problem::new(format!("nothing named {name:?} to include")).help(did_you_mean(&name, installed.keys()))
    })?;
    if let Some(start) = including.iter().position(|outer| *outer == identity(&path)) {
        let chain: Vec<_> = including[start..].iter().chain([&including[start]]).map(|path| shown(path)).collect();
        return Err(
            Problem::new(format!("the includes form a loop: {}", chain.join(" -> "))).help("remove one of them")
        );
    }
    if including.len() >= MAX_INCLUDE_DEPTH {
        return Err(Problem::new(format!("includes nest more than {MAX_INCLUDE_DEPTH} deep"))
            .help("list the features directly"));
    }
    Ok(path)
}
