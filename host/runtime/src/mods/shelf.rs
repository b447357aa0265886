//! Every installed mod, and which of them can be used together.

use super::{Choices, Company, Package, Workshop};
use crate::{
    Folders,
    folders::{entries, files_under},
    library::{Loader, Trust},
    text::shown,
};
use keel_contracts::{
    Problem,
    topics::mods::{ModCommand, ModFeature, ModInfo, Standing},
};
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Something in a mods folder.
pub struct Mod {
    pub name: String,
    pub path: PathBuf,
    /// While its files are broken, this is what they last held.
    pub package: Option<Arc<Package>>,
    pub enabled: bool,
    /// Whether it is enabled, has all that it requires, and clashes with nothing.
    pub usable: bool,
    /// The mods that it requires, directly or not.
    pub builds_on: BTreeSet<String>,
    pub problems: Vec<Problem>,
}

pub struct Shelf {
    pub choices: Choices,
    /// Why the choices could not be read. The file is then never written.
    pub choices_problem: Option<Problem>,
    pub workshop: Option<(Workshop, Company)>,
    last_good: HashMap<PathBuf, Arc<Package>>,
}

impl Shelf {
    pub fn new(folders: &Folders) -> Self {
        let read = folders.mod_choices.as_deref().map(Choices::read).transpose();
        Self {
            choices_problem: read.as_ref().err().cloned(),
            choices: read.ok().flatten().unwrap_or_default(),
            workshop: None,
            last_good: HashMap::new(),
        }
    }

    /// Each mod comes after those that it requires, and otherwise in order of name.
    pub fn scan(&mut self, folders: &Folders, loader: &mut Loader) -> Vec<Mod> {
        let paths = folders.mods.iter().flat_map(|folder| entries(folder)).filter(|path| Package::is_one(path));
        let mut last_good = std::mem::take(&mut self.last_good);
        let own = self.workshop.iter().map(|(workshop, _)| (workshop.path.clone(), Some(workshop)));
        let read = paths.map(|path| (path, None)).chain(own).map(|(path, workshop)| {
            let package = match workshop {
                Some(workshop) => workshop.read(&folders.cache, loader),
                None => Package::read(&path, &folders.cache, loader, Trust::Listed(&self.choices.trusted)),
            };
            let (package, mut problems) = match package {
                Ok(package) => (Some(Arc::new(package)), Vec::new()),
                Err(problem) => (last_good.remove(&path), vec![problem]),
            };
            self.last_good.extend(package.clone().map(|package| (path.clone(), package)));
            let name = package.as_ref().map_or_else(|| Package::guess_name(&path), |package| package.name.clone());
            // With the player's choices unreadable, a mod that they switched off must not come back on.
            let enabled = !self.choices.disabled.contains(&name) && self.choices_problem.is_none();
            let libraries = package.iter().flat_map(|package| &package.libraries);
            let unopened: Vec<_> = libraries.filter_map(|(_, listed)| listed.unopened.clone()).collect();
            let usable = enabled && package.is_some() && unopened.is_empty();
            problems.extend(unopened);
            Mod { usable, enabled, name, path, package, builds_on: BTreeSet::new(), problems }
        });
        let mut mods: Vec<_> = read.collect();
        if let Some((workshop, company)) = &self.workshop {
            workshop.settle(*company, &mut mods, &mut self.choices.trusted);
        }
        loader.save_index();
        refuse_clashes(&mut mods);
        resolve_requirements(&mut mods);
        mods.sort_by(|a, b| (a.builds_on.len(), &a.name).cmp(&(b.builds_on.len(), &b.name)));
        mods
    }

    pub fn obey(&mut self, command: ModCommand, folders: &Folders, loader: &mut Loader) -> Result<(), Problem> {
        let choose =
            |set: &mut BTreeSet<String>, item, wanted| _ = if wanted { set.insert(item) } else { set.remove(&item) };
        match command {
            ModCommand::Install(path) => {
                return install(Path::new(path.trim().trim_matches(['"', '\''])), folders, loader);
            }
            _ if self.choices_problem.is_some() => return self.choices_problem.clone().map_or(Ok(()), Err),
            ModCommand::Enable { name, enabled } => choose(&mut self.choices.disabled, name, !enabled),
            ModCommand::Trust { hash, trusted } => choose(&mut self.choices.trusted, hash, trusted),
            ModCommand::Configure { feature, settings } if settings.trim().is_empty() => {
                _ = self.choices.settings.remove(&feature)
            }
            ModCommand::Configure { feature, settings } => _ = self.choices.settings.insert(feature, settings),
        }
        folders
            .mod_choices
            .as_ref()
            .filter(|_| folders.remembers_mod_choices)
            .map_or(Ok(()), |path| self.choices.write(path))
    }
}

impl Mod {
    pub fn usable_package(&self) -> Option<&Package> {
        self.package.as_deref().filter(|_| self.usable)
    }

    fn refuse(&mut self, problem: Problem) {
        self.usable = false;
        self.problems.push(problem);
    }

    pub fn info(&self, choices: &Choices) -> ModInfo {
        let problems = self.problems.iter().map(ToString::to_string).collect();
        let bare = ModInfo { name: self.name.clone(), enabled: self.enabled, problems, ..ModInfo::default() };
        let Some(package) = &self.package else { return bare };
        let features = package.libraries.iter().map(|(_, listed)| ModFeature {
            name: listed.name.clone(),
            hash: listed.hash.clone(),
            standing: if choices.trusted.contains(&listed.hash) { Standing::Trusted } else { Standing::Isolated },
            joins: listed.joins.clone(),
            replaces: listed.replaces.clone(),
            topics: listed.topics.iter().map(|(verb, topic)| format!("{verb} {topic}")).collect(),
            settings: choices.settings.get(&listed.name).cloned().unwrap_or_default(),
        });
        let files =
            |folder: &'static str| package.files(folder).into_iter().map(move |(name, _)| format!("{folder}/{name}"));
        ModInfo {
            version: package.version.to_string(),
            author: package.author.clone(),
            description: package.description.clone(),
            requires: package.requires.iter().map(|required| required.name.clone()).collect(),
            features: features.collect(),
            files: files("content").chain(files("experiences")).collect(),
            ..bare
        }
    }
}

/// Mods that share a name, or a feature's name, all stay off: no file's name decides.
fn refuse_clashes(mods: &mut [Mod]) {
    let mut holders = BTreeMap::<String, Vec<usize>>::new();
    for (index, package) in mods.iter().enumerate().filter_map(|(index, own)| Some((index, own.usable_package()?))) {
        let features = package.libraries.iter().map(|(_, listed)| format!("the feature {:?}", listed.name));
        features
            .chain([format!("the mod {:?}", package.name)])
            .for_each(|what| holders.entry(what).or_default().push(index));
    }
    for (what, holders) in holders.iter().rev().filter(|(_, holders)| holders.len() > 1) {
        let paths: Vec<_> = holders.iter().map(|index| shown(&mods[*index].path)).collect();
        for index in holders {
            if let Some(location) = mods[*index].usable_package().map(|package| package.location.clone()) {
                mods[*index].refuse(
                    Problem::new(format!("{what} is installed twice: {}", paths.join(" and ")))
                        .at(location)
                        .help("remove or disable one"),
                );
            }
        }
    }
}

fn resolve_requirements(mods: &mut [Mod]) {
    let mut waiting: Vec<_> = (0..mods.len()).filter(|index| mods[*index].usable).collect();
    let mut settled = BTreeMap::<String, usize>::new();
    loop {
        let before = waiting.len();
        waiting.retain(|index| {
            let Some(package) = mods[*index].package.clone() else { return false };
            let found = package.requires.iter().map(|required| {
                let other = &mods[*settled.get(&required.name)?];
                let version = &other.package.as_ref()?.version;
                required
                    .range
                    .as_ref()
                    .is_none_or(|range| range.matches(version))
                    .then(|| other.builds_on.iter().chain([&other.name]).cloned())
            });
            let Some(found) = found.collect::<Option<Vec<_>>>() else { return true };
            mods[*index].builds_on = found.into_iter().flatten().collect();
            settled.insert(package.name.clone(), *index);
            false
        });
        if waiting.len() == before {
            break;
        }
    }
    for index in waiting {
        let Some(package) = mods[index].package.clone() else { continue };
        for required in &package.requires {
            let other = mods.iter().find(|other| other.name == required.name);
            let version = other.and_then(|other| other.package.as_ref()).map(|other| &other.version);
            let (why, help) = match (other, version.zip(required.range.as_ref())) {
                (None, _) => ("is not installed".to_owned(), "install it"),
                (Some(other), _) if !other.enabled => ("is switched off".to_owned(), "enable it"),
                (_, Some((version, range))) if !range.matches(version) => {
                    (format!("is version {version}, not {range}"), "install a version in that range")
                }
                _ if settled.contains_key(&required.name) => continue,
                _ => ("cannot be used, or requires this one in turn".to_owned(), "fix that mod first"),
            };
            let message = format!("the mod {:?} requires {:?}, which {why}", package.name, required.name);
            mods[index].refuse(Problem::new(message).at(required.location.clone()).help(help));
        }
    }
}

/// Copies a mod into the mods folder, once it is known to be one. An older version of it is
/// moved to `.replaced` in that folder.
fn install(from: &Path, folders: &Folders, loader: &mut Loader) -> Result<(), Problem> {
    let folder = folders
        .mods
        .first()
        .ok_or_else(|| Problem::new("mods are switched off").help("start Keel without `--no-mods`"))?;
    let (true, Some(file_name)) = (from.exists() && Package::is_one(from), from.file_name()) else {
        return Err(Problem::new(format!("{} is not a mod", from.display()))
            .help("give the path of a zip, a folder or a library"));
    };
    let mut name_of = |path: &Path| {
        Package::read(path, &folders.cache, loader, Trust::Listed(&BTreeSet::new())).map(|package| package.name)
    };
    let name = name_of(from)?;
    let to = folder.join(file_name);
    let older: Vec<_> = entries(folder)
        .into_iter()
        .filter(|path| *path == to || Package::is_one(path) && name_of(path).is_ok_and(|other| other == name))
        .collect();
    let copy = || -> io::Result<()> {
        fs::create_dir_all(folder)?;
        let draft = tempfile::tempdir_in(folder)?;
        let copy = draft.path().join(file_name);
        if from.is_file() {
            fs::copy(from, &copy)?;
        }
        for (name, file) in files_under(from).into_iter().filter(|(name, _)| !name.starts_with("target/")) {
            fs::create_dir_all(copy.join(&name).parent().unwrap_or(&copy))?;
            fs::copy(file, copy.join(name))?;
        }
        for old in &older {
            fs::create_dir_all(folder.join(".replaced"))?;
            let kept =
                tempfile::Builder::new().prefix(&format!("{name}-")).tempdir_in(folder.join(".replaced"))?.keep();
            fs::rename(old, kept.join(old.file_name().unwrap_or_default()))?;
        }
        fs::rename(copy, to)
    };
    copy().map_err(|error| {
        Problem::new(format!("cannot install {}: {error}", from.display()))
            .help("check that the mods folder can be written")
    })
}
