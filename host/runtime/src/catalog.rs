//! What is installed at one moment: libraries, experiences, content and mods.

use crate::{
    Folders,
    experience::{Experience, plain_name},
    folders::{Links, entries, ron_files_under},
    library::{Listed, feature_name},
    mods::{Children, Choices, Mod, Package, children},
    text::{Parsed, shown},
};
use keel_contracts::{
    Location, Problem, did_you_mean,
    protocol::ContentFile,
    topics::{ExperienceInfo, mods::ModInfo},
};
use parking_lot::Mutex;
use std::{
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
    /// Each content folder with what is in it, so that no feature lists it again.
    content: Vec<(PathBuf, Children)>,
    /// The same for each of the [`packages`](Self::packages).
    mod_content: Vec<Children>,
    parsed: Parsed,
    /// Each world of an experience asks for it, and for its features' content.
    read: Mutex<BTreeMap<String, Result<Experience, Problem>>>,
    read_content: Mutex<BTreeMap<String, Vec<ReadFile>>>,
}

/// A file that cannot be read comes with the name of the mod that it is in.
type ReadFile = Result<ContentFile, (Option<String>, Problem)>;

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
        let packages = mods.iter().filter_map(Mod::usable_package);
        let mod_content =
            packages.map(|package| package.folder("content").as_deref().map(children).unwrap_or_default());
        Self {
            mod_content: mod_content.collect(),
            libraries: libraries.collect(),
            experiences,
            mod_assets,
            mods,
            content: folders.content.iter().map(|folder| (folder.clone(), children(folder))).collect(),
            parsed,
            read: Mutex::default(),
            read_content: Mutex::default(),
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

    /// The experiences that a launcher shows, and the hidden ones.
    pub fn described(&self) -> [Vec<ExperienceInfo>; 2] {
        let mut lists = [Vec::new(), Vec::new()];
        for experience in
            self.playable().map(|(name, path)| Experience::read(name, path, &self.experiences, &self.parsed))
        {
            lists[usize::from(experience.hidden)].push(experience.info);
        }
        lists
    }

    /// Every mod, in order of name.
    pub fn mod_infos(&self, choices: &Choices) -> Vec<ModInfo> {
        let mut mods: Vec<_> = self.mods.iter().map(|own| own.info(choices)).collect();
        mods.sort_by(|a, b| a.name.cmp(&b.name));
        mods
    }

    /// Reads an experience, given its name or its path.
    pub fn experience(&self, wanted: &str) -> Result<Experience, Problem> {
        self.read.lock().entry(wanted.to_owned()).or_insert_with(|| self.read_experience(wanted)).clone()
    }

    fn read_experience(&self, wanted: &str) -> Result<Experience, Problem> {
        let (name, path) = (plain_name(wanted), Path::new(wanted));
        let by_name = |name: &str| {
            self.experiences.get(name).map(|path| Experience::read(name, path, &self.experiences, &self.parsed))
        };
        let by_path = || {
            path.is_file().then(|| {
                Experience::read(
                    &plain_name(&path.file_stem().unwrap_or_default().to_string_lossy()),
                    path,
                    &self.experiences,
                    &self.parsed,
                )
            })
        };
        by_name(&name).or_else(by_path).or_else(|| by_name(name.strip_suffix(".ron")?)).ok_or_else(|| {
            Problem::new(format!("no experience named {wanted:?}, and no such file"))
                .help(did_you_mean(wanted, self.playable().map(|(name, _)| name)))
        })
    }

    /// A feature's content files: its own, then those of each mod that is not `left_out`.
    pub fn content(&self, feature: &str, left_out: &BTreeSet<String>) -> Vec<ReadFile> {
        let known = self.read_content.lock().get(feature).cloned();
        let mut files = known.unwrap_or_else(|| {
            let files = self.read_content(feature);
            self.read_content.lock().entry(feature.to_owned()).or_insert(files).clone()
        });
        files.retain(|file| {
            let overlay = file.as_ref().map_or_else(|(overlay, _)| overlay, |file| &file.overlay);
            overlay.as_ref().is_none_or(|overlay| !left_out.contains(overlay))
        });
        files
    }

    fn read_content(&self, feature: &str) -> Vec<ReadFile> {
        let names = [feature.to_ascii_lowercase(), feature.to_ascii_lowercase().replace('-', "_")];
        let find = |content: &Children| names.iter().find_map(|name| content.get(name)).cloned();
        let own = self.content.iter().find_map(|(folder, content)| {
            find(content).or_else(|| Some(folder.join(feature)).filter(|linked| linked.is_dir()))
        });
        let is_stock = own.is_some();
        let modded = self.packages().zip(&self.mod_content).filter_map(|(package, content)| {
            let is_its_own = !is_stock && package.libraries.iter().any(|(_, listed)| listed.name == feature);
            Some(((!is_its_own).then(|| package.name.clone()), find(content)?, Links::Skip))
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
