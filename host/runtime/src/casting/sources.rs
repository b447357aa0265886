//! Decides which library plays each part: a stock one, a mod's, or one from the command line.

use super::{Agency, Call, Setback};
use crate::{
    Name,
    cast::Rank,
    catalog::Catalog,
    experience::{Entry, Experience, plain_name},
    library::{Listed, Trust, feature_name},
    mods::Package,
    text::shown,
};
use keel_contracts::{Location, Problem, did_you_mean};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

/// A part, and the library that is to play it.
pub struct Source {
    pub entry: Entry,
    pub path: PathBuf,
    pub rank: Rank,
    /// It takes a stock feature's place, which takes trust.
    pub replaces: bool,
}

#[derive(Default)]
pub struct Sources {
    pub parts: BTreeMap<String, Source>,
    pub setbacks: Vec<Setback>,
    pub warnings: Vec<Problem>,
}

fn rank(entry: &Entry) -> Rank {
    if entry.required { Rank::Required } else { Rank::Optional }
}

/// `benched` mods' features have already failed to take a stock feature's place.
pub fn find(
    agency: &Agency,
    catalog: &Catalog,
    call: &Call,
    experience: &Experience,
    benched: &BTreeSet<Name>,
) -> Sources {
    let mut found = Sources::default();
    let (mut entries, mut given) = (experience.entries.clone(), BTreeMap::new());
    for wanted in &call.wish.with {
        let path = Path::new(wanted);
        let Some(guess) = feature_name(path).or_else(|| wanted.contains(['/', '\\']).then(|| wanted.clone())) else {
            entries.entry(plain_name(wanted)).or_default().required = true;
            continue;
        };
        // While the file is broken, its name is that of whatever was loaded from it.
        let running =
            call.running.members.iter().find(|member| member.code.path == path).map(|member| member.code.clone());
        let code = agency.loader.load(path, Trust::Always).ok().or(running);
        let name = code.as_ref().map_or(guess, |code| code.name.to_string());
        if let Some(replaced) = code.as_ref().and_then(|code| code.manifest.replaces.as_deref()) {
            entries.remove(&plain_name(replaced));
        }
        entries
            .entry(name.clone())
            .or_insert_with(|| Entry { location: Some(Location::start_of(shown(path))), ..Entry::default() })
            .required = true;
        given.insert(name, path.to_owned());
    }

    let modded: BTreeMap<&str, (&Package, &Path, &Listed)> =
        catalog.mod_features().map(|feature| (feature.2.name.as_str(), feature)).collect();
    let known = || {
        catalog
            .libraries
            .keys()
            .map(String::as_str)
            .chain(modded.keys().copied())
            .filter(|name| !name.starts_with("keel-"))
    };
    let mut unknown = |name: &str, problem: Problem| {
        found.setbacks.push(Setback { fatal: true, ..Setback::in_content(name, vec![problem]) })
    };
    for (name, place) in experience
        .settings
        .iter()
        .filter(|(name, _)| !entries.contains_key(*name) && !known().any(|known| known == *name))
    {
        unknown(
            name,
            place
                .problem(format!("these settings are for {name:?}, and there is no such feature"))
                .help(did_you_mean(name, entries.keys())),
        );
    }
    let without: BTreeSet<_> = call.wish.without.iter().map(|name| plain_name(name)).collect();
    for name in without
        .iter()
        .filter(|name| call.launch && !entries.contains_key(*name) && !known().any(|known| known == *name))
    {
        unknown(
            name,
            Problem::new(format!("no feature named {name:?} to leave out")).help(did_you_mean(name, entries.keys())),
        );
    }

    let mut replacers = BTreeMap::<&str, Vec<&str>>::new();
    for (name, (package, _, listed)) in
        modded.iter().filter(|(name, _)| !given.contains_key(**name) && !benched.contains(**name))
    {
        let joins = listed.joins.iter().any(|joined| joined == "*" || *joined == experience.info.name);
        let replaced = if catalog.libraries.contains_key(*name) { Some(*name) } else { listed.replaces.as_deref() };
        match replaced {
            _ if without.contains(*name) => {}
            Some(replaced) if entries.contains_key(replaced) && !given.contains_key(replaced) => {
                replacers.entry(replaced).or_default().push(name)
            }
            None if joins => {
                _ = entries
                    .entry((*name).to_owned())
                    .or_insert_with(|| Entry { location: Some(package.location.clone()), ..Entry::default() })
            }
            _ => {}
        }
    }

    for (name, entry) in entries.into_iter().filter(|(name, _)| !without.contains(name)) {
        match replacers.get(name.as_str()).map(Vec::as_slice) {
            Some([replacer]) => {
                let (package, path, _) = modded[replacer];
                let entry = Entry { location: Some(package.location.clone()), ..Entry::default() };
                found.parts.insert(
                    (*replacer).to_owned(),
                    Source { entry, path: path.to_owned(), rank: Rank::Mod, replaces: true },
                );
                continue;
            }
            Some(rivals) => found.setbacks.extend(rivals.iter().map(|rival| {
                let problem =
                    Problem::new(format!("the mods' features {rivals:?} all replace {name:?}"))
                        .at(modded[rival].0.location.clone());
                Setback::new(rival, vec![problem.help("none does until you disable the others")])
            })),
            None => {}
        }
        let stock = given.get(&name).or_else(|| catalog.libraries.get(&name)).map(|path| (path.clone(), rank(&entry)));
        let from_mod = || {
            modded
                .get(name.as_str())
                .filter(|_| !benched.contains(name.as_str()))
                .map(|(_, path, _)| (path.to_path_buf(), Rank::Mod))
        };
        // A build removes a library for a moment before it writes the new one.
        let running = || {
            call.running
                .member(&name)
                .filter(|member| !call.launch && member.rank != Rank::Mod)
                .map(|member| (member.code.path.clone(), member.rank))
        };
        match stock.or_else(from_mod).or_else(running) {
            Some((path, rank)) => _ = found.parts.entry(name).or_insert(Source { entry, path, rank, replaces: false }),
            None => {
                let off = catalog.mods.iter().find(|own| {
                    own.package.iter().flat_map(|package| &package.libraries).any(|(_, listed)| listed.name == name)
                });
                let help = off.map_or_else(
                    || did_you_mean(&name, known()),
                    |own| format!("it is in the mod {:?}, which is off", own.name),
                );
                let problem = Problem::new(format!("no feature named {name:?}")).at(entry.location).help(help);
                if entry.required {
                    found.setbacks.push(Setback { fatal: true, ..Setback::new(&name, vec![problem]) });
                } else {
                    found
                        .warnings
                        .push(Problem { message: format!("{}, which is optional", problem.message), ..problem });
                }
            }
        }
    }
    found
}
