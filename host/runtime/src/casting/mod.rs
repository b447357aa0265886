//! From a wish to a cast: finds the code, reads the content, makes instances and checks the
//! wiring. A launch, a swap, a reload and `keel check` all come through here. It touches no
//! world, so it can run off the game thread.

mod audition;
mod references;
mod setup;
mod sources;
mod understudies;

pub use references::Mentions;

use crate::{
    Folders, Name,
    cast::{Cast, Member, Rank, Wish},
    catalog::Catalog,
    experience::{Experience, plain_name},
    library::{Code, Loader, Trust},
    mods::Shelf,
    plan::{Cause, Objection, plan},
    text::Parsed,
    world::Recast,
};
use keel_contracts::{Problem, protocol::Overlaid};
use references::Glossary;
use serde_bytes::ByteBuf;
use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::PathBuf,
    sync::Arc,
};
use understudies::Understudies;

/// Leaving out a mod for a wrong id takes away the ids that it offered, which may leave out another.
const MAX_RECOUNTS: u32 = 8;

/// Which of an experience's features a world runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// All but the tools, and of those with two halves the client's. It reports on files.
    #[default]
    Game,
    Tools,
    Authority,
    /// The authority's halves, with no client's beside them to report on files.
    Server,
}

impl Side {
    pub fn reports(self) -> bool {
        matches!(self, Self::Game | Self::Server)
    }

    /// The part of a library that runs on this side.
    pub fn half(self, code: Arc<Code>) -> Option<Arc<Code>> {
        match self {
            Self::Authority | Self::Server => code.authority.clone(),
            Self::Game | Self::Tools => (code.manifest.tool == (self == Self::Tools)).then_some(code),
        }
    }
}

/// What one world wants.
#[derive(Clone, Default)]
pub struct Call {
    pub wish: Wish,
    pub side: Side,
    pub seed: u64,
    /// Whether the world starts this experience, or already runs it.
    pub launch: bool,
    pub running: Arc<Cast>,
    /// Those that a launch starts again even though they do not differ.
    pub faulted: BTreeSet<Name>,
    pub cache_keys: BTreeMap<Name, Vec<(String, ByteBuf)>>,
}

/// Something that was asked for and not done.
#[derive(Clone)]
pub struct Setback {
    /// A feature, a mod or an experience.
    pub subject: Name,
    pub problems: Vec<Problem>,
    /// Whether the fault is in content, or else in code or wiring.
    pub in_content: bool,
    /// Whether the experience cannot start.
    pub fatal: bool,
    /// The code that was turned down, while older code runs on.
    pub spurned: Option<Arc<Code>>,
}

impl Setback {
    pub fn new(subject: &str, problems: Vec<Problem>) -> Self {
        Self { subject: subject.into(), problems, in_content: false, fatal: false, spurned: None }
    }

    fn in_content(subject: &str, problems: Vec<Problem>) -> Self {
        Self { in_content: true, ..Self::new(subject, problems) }
    }
}

/// The answer to a [`Call`].
pub struct Casting {
    pub recast: Recast,
    pub setbacks: Vec<Setback>,
    /// Nothing is wrong, but a person may have meant otherwise.
    pub warnings: Vec<Problem>,
    /// By feature.
    pub overlaid: Vec<(Name, Overlaid)>,
    /// The experience's files and its libraries, wherever they are.
    pub files: BTreeSet<PathBuf>,
}

/// New code or content that some world has turned down, so that no world takes it.
#[derive(Clone)]
pub struct Veto {
    pub code: Arc<Code>,
    /// With none, the code is turned down whatever its content.
    pub setup_hash: Option<blake3::Hash>,
    pub problems: Vec<Problem>,
}

/// Knows where things are, and keeps what it has loaded.
pub struct Agency {
    pub folders: Folders,
    pub loader: Loader,
    pub shelf: Shelf,
    /// What each experience last held while it could be read.
    last_good: HashMap<String, Experience>,
    parsed: Parsed,
    understudies: Understudies,
}

impl Agency {
    pub fn new(folders: Folders) -> Self {
        let (last_good, parsed, understudies) = Default::default();
        Self { loader: Loader::new(&folders), shelf: Shelf::new(&folders), last_good, parsed, understudies, folders }
    }

    pub fn scan(&mut self) -> Catalog {
        Catalog::new(&self.folders, self.shelf.scan(&self.folders, &mut self.loader), self.parsed.clone())
    }

    /// Casts every world at once. Code that one of them turns down goes to none.
    pub fn cast_all(&mut self, catalog: &Catalog, calls: &[Call], mut vetoes: Vec<Veto>) -> Vec<Casting> {
        if calls.iter().any(|call| call.launch) {
            self.call_understudies(catalog, calls, &|| true);
        }
        loop {
            let castings: Vec<_> = calls.iter().map(|call| self.cast(catalog, call, &vetoes)).collect();
            let is_taken = |code: &Arc<Code>| {
                castings.iter().any(|casting| {
                    casting.recast.cast.member(&code.name).is_some_and(|member| member.code.reading == code.reading)
                })
            };
            let split = castings.iter().flat_map(|casting| &casting.setbacks).filter_map(|setback| {
                // A feature with two halves runs in both worlds or in neither.
                let other_half = || {
                    let halves = castings.iter().filter_map(|casting| casting.recast.cast.member(&setback.subject));
                    let halves: Vec<_> =
                        halves.filter(|half| half.code.is_authority || half.code.authority.is_some()).collect();
                    (halves.iter().filter(|half| half.code.is_authority).count() * 2 != halves.len()
                        && calls.iter().any(|call| call.side == Side::Authority))
                    .then(|| halves[0].code.clone())
                };
                let code = setback.spurned.clone().filter(is_taken).or_else(other_half);
                let code = code.filter(|code| !vetoes.iter().any(|veto| veto.code.reading == code.reading))?;
                Some(Veto { code, setup_hash: None, problems: setback.problems.clone() })
            });
            let split: Vec<_> = split.collect();
            if split.is_empty() {
                return castings;
            }
            vetoes.extend(split);
        }
    }

    pub fn cast(&mut self, catalog: &Catalog, call: &Call, vetoes: &[Veto]) -> Casting {
        let (mut setbacks, mut benched) = (Vec::new(), BTreeSet::new());
        let experience = self.experience(catalog, call, &mut setbacks);
        let (mut glossary, mut recounts) = (Glossary::default(), 0..MAX_RECOUNTS);
        loop {
            let (mut casting, replacements) =
                audition::hold(self, catalog, call, &experience, &benched, vetoes, &glossary);
            // What is offered is known only once all the content has loaded, so a wrong id takes a second audition.
            let members = &casting.recast.cast.members;
            let offered = Glossary::of(members);
            let is_wrong = |member: &Member| !offered.dangling(&member.mentions.references).is_empty();
            if offered != glossary && members.iter().any(is_wrong) && recounts.next().is_some() {
                glossary = offered;
                continue;
            }
            // A mod that cannot take a feature's place gives it back.
            let has_failed = |name: &Name| casting.recast.cast.member(name).is_none_or(|own| own.rank != Rank::Mod);
            let failed = replacements.into_iter().filter(has_failed);
            let failed: Vec<_> = failed.filter(|name| benched.insert(name.clone())).collect();
            if failed.is_empty() {
                casting.setbacks.splice(..0, setbacks);
                return casting;
            }
            let own = casting.setbacks.into_iter().filter(|setback| failed.contains(&setback.subject));
            setbacks.extend(own.map(|setback| Setback { fatal: false, ..setback }));
        }
    }

    fn experience(&mut self, catalog: &Catalog, call: &Call, setbacks: &mut Vec<Setback>) -> Experience {
        let wanted = &call.wish.experience;
        let mut read = catalog
            .experience(wanted)
            .unwrap_or_else(|problem| Experience { problems: vec![problem], ..Experience::default() });
        for (name, location) in &read.instances {
            read.problems.extend(catalog.experience(name).err().map(|problem| problem.at(location.clone())));
        }
        read.settings.extend(call.wish.settings.iter().map(|(name, place)| (plain_name(name), place.clone())));
        if read.problems.is_empty() {
            let is_unknown = |name: &String| {
                !catalog.libraries.contains_key(name)
                    && !catalog.mod_features().any(|(.., listed)| listed.name == *name)
            };
            // A name that was just misspelt must not stop the feature that it meant, and so lose its state.
            if let Some(last) = self.last_good.get(wanted).filter(|_| !call.launch)
                && read.entries.keys().any(|name| !last.entries.contains_key(name) && is_unknown(name))
            {
                read.entries = last.entries.clone().into_iter().chain(read.entries).collect();
                read.settings = last.settings.clone().into_iter().chain(read.settings).collect();
            } else {
                self.last_good.insert(wanted.clone(), read.clone());
            }
            return read;
        }
        if call.side.reports() {
            setbacks.push(Setback { fatal: true, ..Setback::in_content(wanted, read.problems.clone()) });
        }
        self.last_good.get(wanted).filter(|_| !call.launch).cloned().unwrap_or(read)
    }

    /// Plans `members`. While the world is running, a newcomer that would put out a feature which
    /// runs is turned down, and its predecessor stays.
    fn settle(
        &mut self,
        catalog: &Catalog,
        left_out: &BTreeSet<String>,
        mut members: Vec<Member>,
        unfit: &BTreeSet<Name>,
        incumbents: &[&Member],
        setbacks: &mut Vec<Setback>,
    ) -> (crate::plan::Plan, Vec<Objection>) {
        let incumbent = |name: &Name| incumbents.iter().copied().find(|member| member.name() == name);
        let unloaded: Vec<_> =
            unfit.iter().filter(|name| !members.iter().any(|member| member.name() == *name)).collect();
        loop {
            let mut plan = plan(members.clone(), unfit, true);
            let mut objections = std::mem::take(&mut plan.objections);
            for objection in &mut objections {
                if let Cause::Missing(topic) = &objection.cause {
                    objection.problem.help = Some(self.who_provides(catalog, topic, &unloaded, left_out));
                }
            }
            let is_new = |member: &Member| incumbent(member.name()).is_none_or(|old| !old.is_same(member));
            let culprit = objections.iter().find_map(|objection| {
                let victim = members.iter().find(|member| *member.name() == objection.feature)?;
                incumbent(victim.name()).filter(|_| victim.rank != Rank::Mod || is_new(victim))?;
                let is_involved = |member: &Member| match &objection.cause {
                    _ if member.name() == victim.name() => true,
                    Cause::Dispute(rival) => rival.as_ref() == Some(member.name()),
                    Cause::Missing(topic) => incumbent(member.name()).is_some_and(|old| old.code.provides(topic)),
                    Cause::Cycle => {
                        objections.iter().any(|other| other.cause == Cause::Cycle && other.feature == *member.name())
                    }
                };
                let index = members.iter().position(|member| is_new(member) && is_involved(member))?;
                let (culprit, problem) = (members[index].name(), objection.problem.clone());
                if matches!(objection.cause, Cause::Missing(_)) && culprit != victim.name() {
                    let help = format!("the new {culprit:?} drops it: put it back, or remove the need for it");
                    return Some((index, problem.help(help)));
                }
                Some((index, problem))
            });
            let Some((index, problem)) = culprit else { return (plan, objections) };
            let spurned = members.remove(index);
            members.extend(incumbent(spurned.name()).cloned());
            setbacks
                .push(Setback { spurned: Some(spurned.code.clone()), ..Setback::new(spurned.name(), vec![problem]) });
        }
    }

    fn who_provides(
        &mut self,
        catalog: &Catalog,
        topic: &str,
        unloaded: &[&Name],
        left_out: &BTreeSet<String>,
    ) -> String {
        let stock: Vec<_> =
            catalog.libraries.values().filter_map(|path| self.loader.list(path, Trust::Always).ok()).collect();
        let listed = stock.iter().map(|listed| &**listed).chain(catalog.mod_features().map(|(.., listed)| listed));
        let names: BTreeSet<_> =
            listed.filter(|listed| listed.provides(topic)).map(|listed| format!("{:?}", listed.name)).collect();
        self.loader.save_index();
        match Vec::from_iter(names) {
            names if names.is_empty() && !unloaded.is_empty() => {
                format!("it may come from {:?}, which cannot be loaded", unloaded[0])
            }
            names if names.is_empty() => "no installed feature provides it: install one that does".to_owned(),
            names if left_out.iter().any(|name| names.contains(&format!("{name:?}"))) => {
                format!("it comes from {}, which is switched off", names.join(" or "))
            }
            names => format!("add {} to the experience", names.join(" or ")),
        }
    }
}
