//! Tries each part's code with its content, and keeps what is running wherever that fails.

use super::{
    Agency, Call, Casting, Setback, Veto,
    references::{self, Glossary, Mentions},
    setup,
    sources::{self, Source},
    understudies::Understudies,
};
use crate::{
    Name,
    cast::{Cast, Member, Rank},
    catalog::Catalog,
    experience::Experience,
    library::{Code, Runner, Trust},
    plan::Cause,
    text::shown,
    world::{Recast, log_fault},
};
use keel_contracts::{
    Problem,
    content::Place,
    protocol::{Overlaid, Report, Setup},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

struct Audition<'a> {
    catalog: &'a Catalog,
    call: &'a Call,
    vetoes: &'a [Veto],
    glossary: &'a Glossary,
    understudies: &'a Understudies,
    fresh: BTreeMap<Name, Runner>,
    setbacks: Vec<Setback>,
    overlaid: Vec<(Name, Overlaid)>,
}

/// Also returns the mods' features that stand in for stock ones.
pub fn hold(
    agency: &mut Agency,
    catalog: &Catalog,
    call: &Call,
    experience: &Experience,
    benched: &BTreeSet<Name>,
    vetoes: &[Veto],
    glossary: &Glossary,
) -> (Casting, Vec<Name>) {
    let found = sources::find(agency, catalog, call, experience, benched);
    let trusted = &agency.shelf.choices.trusted;
    let is_still_allowed = |member: &&Member| {
        member.rank != Rank::Mod || member.code.is_confined() || trusted.contains(member.code.hash.to_hex().as_str())
    };
    let incumbents: Vec<_> = call.running.members.iter().filter(|_| !call.launch).filter(is_still_allowed).collect();
    let setbacks = if call.side.reports() { found.setbacks } else { Vec::new() };
    let (understudies, fresh, overlaid) = (&agency.understudies, BTreeMap::new(), Vec::new());
    let mut audition = Audition { catalog, call, vetoes, glossary, understudies, fresh, setbacks, overlaid };
    let (mut members, mut unfit, mut replacements) = (Vec::new(), BTreeSet::new(), Vec::new());

    // One that reads what others offer goes after them, so that it is made only once.
    let mut parts = Vec::from_iter(&found.parts);
    parts.sort_by_cached_key(|(name, _)| references::reads_offers(catalog, name));
    for (name, source) in parts {
        let incumbent = incumbents.iter().copied().find(|member| **member.name() == **name);
        let Some(code) = load(agency, name, source).map(|code| call.side.half(code)).transpose() else { continue };
        if code.is_err() && !call.side.reports() && incumbent.is_none() {
            continue;
        }
        replacements.extend(source.replaces.then(|| Name::from(name.as_str())));
        let outcome = code.map_err(|problem| Box::new((None, Setback::new(name, vec![problem])))).and_then(|code| {
            let settings = match agency.shelf.choices.settings.get(name).filter(|_| source.rank == Rank::Mod) {
                Some(text) => Some(Place::root(format!("the settings of {name}"), text.clone())),
                None => experience.settings.get(name).cloned().map(Ok),
            };
            audition.try_out(code, source, settings, &members)
        });
        match (outcome.map_err(|failure| *failure), incumbent) {
            (Ok(member), _) => members.push(member),
            (Err((_, setback)), Some(incumbent)) => {
                members.push(incumbent.clone());
                audition.setbacks.extend(source.path.exists().then_some(setback));
            }
            (Err((member, setback)), None) => {
                unfit.insert(setback.subject.clone());
                members.extend(member);
                audition.setbacks.push(Setback { fatal: source.entry.required, spurned: None, ..setback });
            }
        }
    }

    let Audition { mut fresh, mut setbacks, overlaid, .. } = audition;
    let (plan, objections) = agency.settle(catalog, &call.wish.without, members, &unfit, &incumbents, &mut setbacks);
    let mut warnings = if call.side.reports() { found.warnings } else { Vec::new() };
    for objection in objections {
        let source = &found.parts[&*objection.feature];
        let joins_all = catalog
            .mod_features()
            .any(|(.., listed)| *listed.name == *objection.feature && listed.joins.iter().any(|joined| joined == "*"));
        match objection.cause {
            // It offered to join everything, and has nothing to do here.
            Cause::Missing(_)
                if source.rank == Rank::Mod && joins_all && !source.entry.required && !source.replaces =>
            {
                warnings.push(objection.problem)
            }
            cause => setbacks.push(Setback {
                fatal: source.entry.required && cause != Cause::Cycle,
                ..Setback::new(&objection.feature, vec![objection.problem])
            }),
        }
    }

    let mut cast =
        Cast { info: experience.info.clone(), members: plan.members, topics: plan.topics, rejected: BTreeMap::new() };
    let is_asked_for = |name: &str| found.parts.contains_key(name) || experience.entries.contains_key(name);
    for setback in setbacks.iter().filter(|setback| is_asked_for(&setback.subject)) {
        if cast.member(&setback.subject).is_none() {
            cast.rejected.entry(setback.subject.clone()).or_default().extend(setback.problems.iter().cloned());
        }
    }
    let is_kept = |name: &str, member: &Member| {
        !call.faulted.contains(name) && call.running.member(name).is_some_and(|old| old.is_same(member))
    };
    fresh.retain(|name, _| cast.member(name).is_some_and(|member| !is_kept(name, member)));
    let files = experience.files.iter().cloned().chain(found.parts.into_values().map(|source| source.path)).collect();
    (
        Casting {
            recast: Recast { cast: Arc::new(cast), fresh, launch: call.launch },
            setbacks,
            warnings,
            overlaid,
            files,
        },
        replacements,
    )
}

fn load(agency: &Agency, name: &str, source: &Source) -> Result<Arc<Code>, Problem> {
    let trust = if source.rank == Rank::Mod { Trust::Listed(&agency.shelf.choices.trusted) } else { Trust::Always };
    let here = |problem: Problem| problem.at(source.entry.location.clone());
    let code = agency.loader.load(&source.path, trust).map_err(here)?;
    let version =
        semver::Version::parse(&code.manifest.version).map_err(|error| here(Problem::new(error.to_string())))?;
    if *code.name != *name {
        let problem = Problem::new(format!("{} holds the feature {:?}, not {name:?}", shown(&source.path), code.name));
        return Err(here(problem.help("give the file the name that cargo gave it")));
    }
    if source.replaces && code.is_confined() {
        let problem = Problem::new(format!("{name:?} replaces a stock feature, which takes trust"));
        return Err(here(problem.help("if you know its author, trust it in your list of mods")));
    }
    match source.entry.versions.iter().find(|(range, _)| !range.matches(&version)) {
        Some((range, location)) => {
            let problem = Problem::new(format!("{name:?} is version {version}, and the experience asks for {range}"));
            Err(problem
                .at(location.clone())
                .help(format!("install a version in that range, or write \"{name}@^{version}\"")))
        }
        None => Ok(code),
    }
}

/// A part that failed, with the member that it would have been if that is known.
type Failure = (Option<Member>, Setback);

impl Audition<'_> {
    /// A mod whose overlay is bad is left out, so that it cannot keep the feature from running.
    fn try_out(
        &mut self,
        code: Arc<Code>,
        source: &Source,
        settings: Option<Result<Place, Problem>>,
        earlier: &[Member],
    ) -> Result<Member, Box<Failure>> {
        let name = code.name.clone();
        let spurned =
            self.call.running.member(&name).is_none_or(|old| !Arc::ptr_eq(&old.code, &code)).then(|| code.clone());
        let (mut left_out, mut of_mods) = (BTreeSet::new(), Vec::new());
        loop {
            let (mut setup, mut blamed) =
                setup::gather(self.catalog, &name, self.call.seed, settings.clone(), &left_out);
            references::fill_in(&mut setup.content, earlier.iter().flat_map(|member| &member.mentions.offers));
            let overlays: BTreeSet<_> = setup.content.iter().filter_map(|file| file.overlay.clone()).collect();
            let setup_hash = setup::hash(&setup);
            let unchanged = self.call.running.member(&name).filter(|old| old.setup_hash == setup_hash);
            let member = Member {
                code: code.clone(),
                setup_hash,
                setup: unchanged.map_or_else(|| Arc::new(setup.clone()), |old| old.setup.clone()),
                rank: source.rank,
                location: source.entry.location.clone(),
                mentions: unchanged.map(|old| old.mentions.clone()).unwrap_or_default(),
            };
            let fail = |in_content, problems| {
                Box::new((
                    Some(member.clone()),
                    Setback { in_content, spurned: spurned.clone(), ..Setback::new(&name, problems) },
                ))
            };

            let is_this = |veto: &&Veto| {
                veto.code.reading == code.reading && veto.setup_hash.is_none_or(|hash| hash == member.setup_hash)
            };
            if let Some(veto) = self.vetoes.iter().find(is_this) {
                return Err(fail(spurned.is_none(), veto.problems.clone()));
            }
            if blamed.is_empty() {
                let is_running = !self.call.faulted.contains(&name)
                    && self.call.running.member(&name).is_some_and(|old| old.is_same(&member));
                if is_running && overlays.is_empty() && self.glossary.dangling(&member.mentions.references).is_empty() {
                    self.setbacks.append(&mut of_mods);
                    return Ok(member);
                }
                setup.cache_keys = self.call.cache_keys.get(&name).filter(|_| !is_running).cloned().unwrap_or_default();
                let (runner, mut report) = self.understudies.create(&code, &setup, setup_hash).or_else(|fault| {
                    log_fault(&name, &fault);
                    let problem = Problem::new(format!("{name:?} failed as it loaded: {fault}"));
                    let problems = vec![problem.at(member.location.clone()).help("fix it, and build it again")];
                    // An overlay may have made it panic.
                    if overlays.is_empty() {
                        Err(fail(spurned.is_none(), problems))
                    } else {
                        Ok((None, Report { problems, ..Report::default() }))
                    }
                })?;
                let blame = |problem: Problem| {
                    let is_there = |place: &Place| {
                        problem.location.as_ref().is_some_and(|location| location.file == place.location().file)
                    };
                    (
                        setup.content.iter().find(|file| is_there(&file.place)).and_then(|file| file.overlay.clone()),
                        problem,
                    )
                };
                report.problems.extend(self.glossary.dangling(&report.references));
                if let Some(runner) = runner.filter(|_| report.problems.is_empty()) {
                    let conflicts = report.conflicts.into_iter().map(blame);
                    of_mods.extend(conflicts.map(|(overlay, problem)| {
                        Setback::in_content(overlay.as_deref().unwrap_or(&name), vec![problem])
                    }));
                    self.setbacks.append(&mut of_mods);
                    self.overlaid.extend(report.overlaid.into_iter().map(|row| (name.clone(), row)));
                    self.fresh.insert(name, runner);
                    let mentions = Arc::new(Mentions { offers: report.offers, references: report.references });
                    return Ok(Member { mentions, ..member });
                }
                blamed = report
                    .problems
                    .into_iter()
                    .map(|problem| blame(Problem { location: problem.location.or(member.location.clone()), ..problem }))
                    .collect();
            } else if overlays.is_empty() && blamed.iter().all(|(overlay, _)| overlay.is_none()) {
                blamed.extend(problems_in_readable_files(&code, &setup).map(|problem| (None, problem)));
            }

            // A problem in the feature's own files may still be an overlay's doing.
            let suspects: BTreeSet<_> = blamed.iter().filter_map(|(overlay, _)| overlay.clone()).collect();
            let suspects = if suspects.is_empty() { overlays } else { suspects };
            if suspects.is_empty() {
                of_mods
                    .retain(|setback: &Setback| !blamed.iter().any(|(_, problem)| setback.problems.contains(problem)));
                self.setbacks.append(&mut of_mods);
                return Err(fail(true, blamed.into_iter().map(|(_, problem)| problem).collect()));
            }
            for suspect in suspects {
                let own =
                    blamed.iter().filter(|(overlay, _)| overlay.as_ref().is_none_or(|overlay| *overlay == suspect));
                of_mods.push(Setback::in_content(&suspect, own.map(|(_, problem)| problem.clone()).collect()));
                left_out.insert(suspect);
            }
        }
    }
}

/// What else is wrong while some file cannot be read. A file or a row that seems to be missing may be in that one.
fn problems_in_readable_files(code: &Code, setup: &Setup) -> impl Iterator<Item = Problem> + use<> {
    let problems = code.build.create(setup).map(|(_, report)| report.problems).unwrap_or_default();
    problems.into_iter().filter(|problem| problem.location.is_some() && !problem.message.starts_with("no row named"))
}
