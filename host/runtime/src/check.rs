//! Looks over an installation without launching anything.

use crate::{
    Folders, Name,
    cast::Wish,
    casting::{Agency, Call, Side},
    catalog::Catalog,
    experience::plain_name,
    folders::files_under,
    library::Trust,
};
use keel_contracts::{
    Location, Problem, did_you_mean,
    manifest::Manifest,
    protocol::Overlaid,
    topics::{ExperienceInfo, mods::ModInfo},
};
use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

/// What is installed in some [`Folders`].
pub struct Installation {
    pub(crate) agency: Agency,
    pub(crate) catalog: Catalog,
}

/// What a check found.
#[derive(Default)]
pub struct Checked {
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// Each row that a mod adds or changes, by feature.
    pub overlaid: Vec<(Name, Overlaid)>,
    /// The features that would run, in order.
    pub features: Vec<Name>,
}

impl Checked {
    /// Keeps only the first of each problem, warning and row.
    pub fn drop_repeats(&mut self) {
        for problems in [&mut self.problems, &mut self.warnings] {
            let mut seen = HashSet::new();
            problems.retain(|problem| seen.insert(problem.to_string()));
        }
        let mut seen = HashSet::new();
        self.overlaid.retain(|(feature, Overlaid { by, table, row, added })| {
            seen.insert((feature.clone(), by.clone(), table.clone(), row.clone(), *added))
        });
    }
}

/// An installed feature.
pub struct FeatureListing {
    pub name: String,
    pub version: String,
    pub description: String,
    /// Why it cannot be loaded.
    pub problem: Option<Problem>,
}

/// Everything that is installed.
pub struct Listing {
    pub experiences: Vec<ExperienceInfo>,
    /// Those that no launcher shows, such as servers'.
    pub hidden: Vec<ExperienceInfo>,
    pub features: Vec<FeatureListing>,
    pub mods: Vec<ModInfo>,
}

impl Installation {
    pub fn new(folders: Folders) -> Self {
        let mut agency = Agency::new(folders);
        Self { catalog: agency.scan(), agency }
    }

    /// The names of the experiences that can be launched, hidden ones too.
    pub fn experiences(&self) -> Vec<String> {
        self.catalog.playable().map(|(name, _)| name.clone()).collect()
    }

    /// Whether a launcher shows an experience. It is an error if there is none of that name or path.
    pub fn is_shown(&self, wanted: &str) -> Result<bool, Problem> {
        let experience = self.catalog.experience(wanted)?;
        Ok(!experience.hidden && self.catalog.experiences.contains_key(&plain_name(wanted)))
    }

    /// The installed experience whose server runs this one as its instances.
    pub fn server_of(&self, wanted: &str) -> Option<String> {
        let runs_it = |name: &String| {
            self.catalog.experience(name).is_ok_and(|server| {
                server.hidden && server.instances.keys().any(|instance| plain_name(instance) == plain_name(wanted))
            })
        };
        self.experiences().into_iter().find(runs_it)
    }

    /// Whether an experience is hidden, and has what only a server uses.
    pub fn is_server(&self, wanted: &str) -> bool {
        self.catalog
            .experience(wanted)
            .is_ok_and(|own| own.hidden && !(own.instances.is_empty() && own.secrets.is_empty()))
    }

    /// The names of the secrets that a server of an experience can use.
    pub fn secrets(&self, wanted: &str) -> Result<Vec<String>, Problem> {
        Ok(self.catalog.experience(wanted)?.secrets.into_iter().collect())
    }

    /// Every problem with an experience's files, wiring and content.
    pub fn check(&mut self, wish: &Wish) -> Checked {
        let mut checked = Checked::default();
        let calls = [Side::Game, Side::Tools, Side::Authority].map(|side| Call {
            wish: wish.clone(),
            side,
            launch: true,
            ..Call::default()
        });
        for (call, casting) in calls.iter().zip(self.agency.cast_all(&self.catalog, &calls, Vec::new())) {
            checked.problems.extend(casting.setbacks.into_iter().flat_map(|setback| setback.problems));
            if call.side == Side::Authority {
                continue;
            }
            checked.warnings.extend(casting.warnings);
            checked.overlaid.extend(casting.overlaid);
            checked.features.extend(casting.recast.cast.members.iter().map(|member| member.name().clone()));
        }
        checked.drop_repeats();
        checked
    }

    /// Every problem with the enabled mods themselves. Content for a feature that is not installed is a warning.
    pub fn check_mods(&self) -> Checked {
        let enabled = self.catalog.mods.iter().filter(|own| own.enabled);
        let problems =
            self.agency.shelf.choices_problem.iter().chain(enabled.flat_map(|own| &own.problems)).cloned().collect();
        let known: Vec<_> =
            self.catalog.libraries.keys().chain(self.catalog.mod_features().map(|(.., listed)| &listed.name)).collect();
        let files = self
            .catalog
            .packages()
            .flat_map(|package| package.files("content"))
            .filter(|(name, _)| name.to_lowercase().ends_with(".ron"));
        let stray = files.filter_map(|(name, path)| {
            let feature = plain_name(name.split('/').next()?);
            let problem = Problem::new(format!("this content is for {feature:?}, and there is no such feature"));
            (!known.contains(&&feature))
                .then(|| problem.at(Location::start_of(crate::text::shown(&path))).help(did_you_mean(&feature, &known)))
        });
        Checked { problems, warnings: stray.collect(), ..Checked::default() }
    }

    /// Every file under `content` that is not RON, by its path from there. A mod's hides a stock one.
    pub fn assets(&self) -> BTreeMap<String, PathBuf> {
        let stock = self.agency.folders.content.iter().rev().flat_map(|folder| files_under(folder));
        stock
            .filter(|(name, _)| !name.to_lowercase().ends_with(".ron"))
            .chain(self.catalog.mod_assets.clone())
            .collect()
    }

    pub fn list(&mut self) -> Listing {
        let features = self.catalog.libraries.iter().filter_map(|(name, path)| {
            match self.agency.loader.list(path, Trust::Always) {
                Ok(listed) => Some(FeatureListing {
                    name: name.clone(),
                    version: listed.version.clone(),
                    description: listed.description.clone(),
                    problem: None,
                }),
                // A build folder also holds the SDK's own macros.
                Err(_) if name.starts_with("keel-") => None,
                Err(problem) => Some(FeatureListing {
                    name: name.clone(),
                    version: String::new(),
                    description: String::new(),
                    problem: Some(problem),
                }),
            }
        });
        let features = features.collect();
        self.agency.loader.save_index();
        let [experiences, hidden] = self.catalog.described();
        Listing { experiences, hidden, features, mods: self.catalog.mod_infos(&self.agency.shelf.choices) }
    }

    /// The manifest of each stock feature, and of each authority half.
    pub fn manifests(&mut self) -> Vec<Manifest> {
        let loaded =
            self.catalog.libraries.values().filter_map(|path| self.agency.loader.load(path, Trust::Always).ok());
        loaded
            .flat_map(|code| [Some(code.clone()), code.authority.clone()])
            .flatten()
            .map(|half| Manifest::clone(&half.manifest))
            .collect()
    }
}
