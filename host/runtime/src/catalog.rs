//! What is installed at one moment: libraries, experiences, content and mods.

use crate::{
    Folders,
    experience::{Experience, plain_name},
    folders::{Links, entries, ron_files_under},
    library::{Listed, feature_name},
    mods::{Choices, Mod, Package, child},
    text::{Parsed, shown},
};
use keel_contracts::{
    Location, Problem, did_you_mean,
    protocol::ContentFile,
    topics::{ExperienceInfo, mods::ModInfo},
};
use std::{
    cell::RefCell,
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

pub struct Catalog {
    /// Stock libraries, by the feature that each file is named for.
    pub libraries: BTreeMap<String, PathBuf>,
    /// With shared lists, whose names have a folder in them.
    pub experiences: BTreeMap<String, PathBuf>,
    /// Models, sounds and pictures from mods, by their paths under `content`.
    pub mod_assets: BTreeMap<String, PathBuf>,
    pub mods: Vec<Mod>,
    content: Vec<PathBuf>,
    parsed: Parsed,
    /// Each world of an experience asks for it.
    read: RefCell<BTreeMap<String, Result<Experience, Problem>>>,
}

impl Catalog {
    pub fn new(folders: &Folders, mut mods: Vec<Mod>, parsed: Parsed) -> Self {
        let libraries = folders
            .features
            .iter()
            .rev()
            .flat_map(|folder| entries(folder))
            .filter_map(|path| Some((feature_name(&path)?, path)));
        let experiences = folders.experiences.iter().rev().flat_map(|folder| ron_files_under(folder, Links::Follow));
        let mut experiences: BTreeMap<_, _> = experiences.map(|(name, path)| (plain_name(&name), path)).collect();

        let own_experiences = |package: &Package| {
            package.folder("experiences").map(|folder| ron_files_under(&folder, Links::Skip)).unwrap_or_default()
        };
        for (name, (index, path)) in undisputed(&mut mods, "experience", own_experiences) {
            match experiences.entry(plain_name(&name)) {
                std::collections::btree_map::Entry::Vacant(free) => _ = free.insert(path),
                _ => mods[index].problems.push(
                    Problem::new(format!("there is already an experience named {name:?}"))
                        .at(Location::start_of(shown(&path)))
                        .help("rename it"),
                ),
            }
        }
        let own_assets = |package: &Package| {
            package.files("content").into_iter().filter(|(name, _)| !name.to_lowercase().ends_with(".ron")).collect()
        };
        let mod_assets =
            undisputed(&mut mods, "file", own_assets).into_iter().map(|(name, (_, path))| (name, path)).collect();
        Self {
            libraries: libraries.collect(),
            experiences,
            mod_assets,
            mods,
            content: folders.content.clone(),
            parsed,
            read: RefCell::default(),
        }
    }

    pub fn packages(&self) -> impl Iterator<Item = &Package> {
        self.mods.iter().filter_map(Mod::usable_package)
    }

    /// Each usable mod's libraries.
    pub fn mod_features(&self) -> impl Iterator<Item = (&Package, &Path, &Listed)> {
        self.packages().flat_map(|package| {
            package.libraries.iter().map(move |(path, listed)| (package, path.as_path(), &**listed))
        })
    }

    /// The experiences that can be launched.
    pub fn playable(&self) -> impl Iterator<Item = (&String, &PathBuf)> {
        self.experiences.iter().filter(|(name, _)| !name.contains('/'))
    }

    /// The experiences that a launcher shows.
    pub fn launchable(&self) -> Vec<ExperienceInfo> {
        let all = self.playable().map(|(name, path)| Experience::read(name, path, &self.experiences));
        all.filter(|experience| !experience.hidden).map(|experience| experience.info).collect()
    }

    /// Every mod, in order of name.
    pub fn mod_infos(&self, choices: &Choices) -> Vec<ModInfo> {
        let mut mods: Vec<_> = self.mods.iter().map(|own| own.info(choices)).collect();
        mods.sort_by(|a, b| a.name.cmp(&b.name));
        mods
    }

    /// Reads an experience, given its name or its path.
    pub fn experience(&self, wanted: &str) -> Result<Experience, Problem> {
        self.read.borrow_mut().entry(wanted.to_owned()).or_insert_with(|| self.read_experience(wanted)).clone()
    }

    fn read_experience(&self, wanted: &str) -> Result<Experience, Problem> {
        let (name, path) = (plain_name(wanted), Path::new(wanted));
        let by_name =
            |name: &str| self.experiences.get(name).map(|path| Experience::read(name, path, &self.experiences));
        let by_path = || {
            path.is_file().then(|| {
                Experience::read(
                    &plain_name(&path.file_stem().unwrap_or_default().to_string_lossy()),
                    path,
                    &self.experiences,
                )
            })
        };
        by_name(&name).or_else(by_path).or_else(|| by_name(name.strip_suffix(".ron")?)).ok_or_else(|| {
            Problem::new(format!("no experience named {wanted:?}, and no such file"))
                .help(did_you_mean(wanted, self.playable().map(|(name, _)| name)))
        })
    }

    /// Whether a feature has this content file, of its own or from a mod.
    pub fn has_file(&self, feature: &str, name: &str) -> bool {
        let mut folders = self.content.iter().cloned().chain(self.packages().filter_map(|it| it.folder("content")));
        folders.any(|content| content.join(feature).join(name).with_extension("ron").is_file())
    }

    /// A feature's content files: its own, then those of each mod that is not `left_out`.
    /// A file that cannot be read comes with the name of the mod that it is in.
    pub fn content(
        &self,
        feature: &str,
        left_out: &BTreeSet<String>,
    ) -> Vec<Result<ContentFile, (Option<String>, Problem)>> {
        let find = |content: &Path| child(content, feature).or_else(|| child(content, &feature.replace('-', "_")));
        let own = self
            .content
            .iter()
            .find_map(|content| find(content).or_else(|| Some(content.join(feature)).filter(|linked| linked.is_dir())));
        let is_stock = own.is_some();
        let modded = self.packages().filter(|package| !left_out.contains(&package.name)).filter_map(|package| {
            let is_its_own = !is_stock && package.libraries.iter().any(|(_, listed)| listed.name == feature);
            Some(((!is_its_own).then(|| package.name.clone()), find(&package.folder("content")?)?, Links::Skip))
        });
        let mut folders: Vec<_> = own.map(|folder| (None, folder, Links::Follow)).into_iter().chain(modded).collect();
        folders.sort_by_key(|(overlay, ..)| overlay.is_some());
        let files = folders.into_iter().flat_map(|(overlay, folder, links)| {
            ron_files_under(&folder, links).into_iter().map(move |file| (overlay.clone(), file))
        });
        let read = |(overlay, (name, path)): (Option<String>, (String, PathBuf))| match self.parsed.read(&path) {
            Ok(place) => Ok(ContentFile { name, overlay, place }),
            Err(problem) => Err((overlay, problem)),
        };
        files.map(read).collect()
    }
}

/// The files that mods bring, by name, with each one's mod. Where several bring one name, it goes
/// to the mod that requires the others, or else to none.
fn undisputed(
    mods: &mut [Mod],
    noun: &str,
    files: impl Fn(&Package) -> Vec<(String, PathBuf)>,
) -> BTreeMap<String, (usize, PathBuf)> {
    let mut offers = BTreeMap::<String, Vec<(usize, PathBuf)>>::new();
    for (index, own) in mods.iter().enumerate() {
        own.usable_package()
            .into_iter()
            .flat_map(&files)
            .for_each(|(name, path)| offers.entry(name).or_default().push((index, path)));
    }
    let settle = |(name, mut offers): (String, Vec<(usize, PathBuf)>)| {
        let (last, path) = offers.pop()?;
        let Some((rival, _)) = offers.iter().find(|(other, _)| !mods[last].builds_on.contains(&mods[*other].name))
        else {
            return Some((name, (last, path)));
        };
        let message =
            format!("the mods {:?} and {:?} both bring the {noun} {name:?}", mods[*rival].name, mods[last].name);
        let problem = Problem::new(message)
            .at(Location::start_of(shown(&path)))
            .help("neither is used until you disable one, or one requires the other");
        [*rival, last].into_iter().for_each(|index| mods[index].problems.push(problem.clone()));
        None
    };
    offers.into_iter().filter_map(settle).collect()
}
