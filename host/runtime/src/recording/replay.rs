//! Plays a recording back in worlds of its own, which have no store and no network.

use super::{
    Divergence,
    divergence::Comparer,
    tape::{Company, Player, Reel, Tape},
    unreadable,
};
use crate::{
    Folders, Installation,
    cast::{Cast, Member, Rank},
    library::{Code, Runner, Trust},
    plan::plan,
    world::{Pace, Recast, Records, Summary, Traced, World},
};
use keel_contracts::{Problem, protocol::Setup};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

type Sink = Arc<dyn Fn(Traced) + Send + Sync>;

/// What to replay, and with what.
#[derive(Default)]
pub struct Replay {
    pub folders: Folders,
    /// Libraries to run in place of the recorded ones.
    pub with: Vec<PathBuf>,
    /// See [`World::trace`].
    pub trace: Option<(Vec<String>, Sink)>,
}

/// How a replay went.
pub struct Replayed {
    /// How this build differs from the one that recorded.
    pub differences: Vec<String>,
    /// The first tick, feature and field that differ, if any do.
    pub divergence: Option<Divergence>,
    /// The first tick of the recording.
    pub first_tick: u64,
    /// The world where the replay ended.
    pub summary: Summary,
}

/// The world under test and, if that runs other code, the recorded build beside it to compare each tick.
struct Pair {
    subject: World,
    control: Option<World>,
    /// The recorded features, for reading the recording's snapshots.
    cast: Arc<Cast>,
}

struct Deck<'a> {
    replay: &'a Replay,
    tape: Tape,
    installation: Installation,
    given: Vec<Arc<Code>>,
    differences: BTreeSet<String>,
    comparer: Comparer,
}

impl Replay {
    fn load(&self, path: &Path) -> Result<Deck<'_>, Problem> {
        let bytes = std::fs::read(path).map_err(|error| unreadable(path, &error.to_string()).help("check the path"))?;
        let tape = Tape::decode(&bytes).map_err(|why| unreadable(path, &why))?;
        let installation = Installation::new(self.folders.clone());
        let given = self
            .with
            .iter()
            .map(|library| installation.agency.loader.load(library, Trust::Always))
            .collect::<Result<Vec<_>, _>>()?;
        let names: BTreeSet<_> =
            tape.companies.iter().flat_map(|company| &company.players).map(|player| &player.name).collect();
        if let Some(stranger) = given.iter().find(|code| !names.contains(&code.name)) {
            let problem = Problem::new(format!("the recording has no feature named {:?}", stranger.name));
            return Err(problem.help(keel_contracts::did_you_mean(&stranger.name, names)));
        }
        let is_other_keel = tape.keel_version != env!("CARGO_PKG_VERSION");
        let differences = is_other_keel.then(|| {
            format!("it was recorded by Keel {:.32}, and this is {}", tape.keel_version, env!("CARGO_PKG_VERSION"))
        });
        let (differences, comparer) = (differences.into_iter().collect(), Comparer::default());
        Ok(Deck { replay: self, tape, installation, given, differences, comparer })
    }

    /// Hands `sink` each `predicted` event of one half. It starts each second afresh from the recording's snapshot, so
    /// what a private feature did, which no recording has, cannot lead it far astray.
    pub(super) fn trace_predicted(&self, path: &Path, of_authority: bool, sink: Sink) -> Result<(), Problem> {
        let mut deck = self.load(path)?;
        if let Some(authority) = deck.tape.authority.take().filter(|_| of_authority) {
            deck.tape = *authority;
        }
        if deck.tape.is_authority != of_authority {
            let whose =
                if of_authority { "it is a player's, and `--against` takes a server's" } else { "it is a server's" };
            return Err(unreadable(path, whose).help("write `keel replay CLIENT --against SERVER`"));
        }
        let reels = std::mem::take(&mut deck.tape.reels);
        for run in reels.chunk_by(|reel, next| reel.company == next.company) {
            let (Pair { mut subject, cast, .. }, sink) = (deck.cue(run)?, sink.clone());
            let predicted = cast.topics.values().filter(|topic| topic.predicted).map(|topic| topic.name.clone());
            subject.trace(predicted.collect(), move |traced| sink(traced));
            for [reel, next] in run.array_windows() {
                subject.restore(&deck.tape.snapshot(reel, cast.clone())).map_err(Problem::new)?;
                subject.follow(deck.tape.inputs(reel), next.tick);
                (reel.tick..next.tick).for_each(|_| subject.tick());
            }
        }
        Ok(())
    }

    pub fn run(&self, path: &Path) -> Result<Replayed, Problem> {
        let mut deck = self.load(path)?;
        let authority = deck.tape.authority.take();
        let mut replayed = deck.play()?;
        // Each world recorded what it heard from the other, so each replays by itself.
        if let Some(authority) = authority {
            (deck.tape, deck.comparer) = (*authority, Comparer::default());
            let Replayed { differences, divergence, summary, .. } = deck.play()?;
            replayed.divergence = divergence.into_iter().chain(replayed.divergence).min_by_key(|found| found.tick);
            replayed.differences = differences;
            replayed.summary.absorb(summary);
        }
        Ok(replayed)
    }
}

impl Deck<'_> {
    fn play(&mut self) -> Result<Replayed, Problem> {
        let mut reels = std::mem::take(&mut self.tape.reels);
        self.skip_lost_builds(&mut reels);
        let (mut pair, mut divergence) = (self.cue(&reels)?, None);
        for (index, [reel, next]) in reels.array_windows().enumerate() {
            divergence = self.play_reel(&mut pair, reel, next);
            if divergence.is_some() {
                break;
            }
            if next.cut {
                pair = self.cue(&reels[index + 1..])?;
            }
        }
        Ok(Replayed {
            differences: self.differences.iter().cloned().collect(),
            divergence,
            first_tick: reels[0].tick,
            summary: pair.subject.summary(),
        })
    }

    /// A rebuild overwrites the library that it replaces, so what that library played is passed over.
    fn skip_lost_builds(&mut self, reels: &mut Vec<Reel>) {
        let (companies, differences) = (std::mem::take(&mut self.tape.companies), self.differences.clone());
        let mut latest = BTreeMap::new();
        let lost = companies.iter().enumerate().rev().find_map(|(index, company)| {
            let mut replaced = company
                .players
                .iter()
                .filter(|player| *latest.entry(&player.name).or_insert(player.hash) != player.hash);
            replaced
                .find(|player| !self.find(player).is_ok_and(|(recorded, _)| recorded.is_some()))
                .map(|player| (index, player.name.clone()))
        });
        (self.tape.companies, self.differences) = (companies, differences);
        let start =
            lost.and_then(|(company, name)| Some((reels.iter().position(|reel| reel.company > company)?, name)));
        if let Some((start, name)) = start {
            reels.drain(..start);
            let tick = reels[0].tick;
            self.differences.insert(format!(
                "the build of {name:?} that ran until tick {tick} is not here, so the replay starts there"
            ));
        }
    }

    fn play_reel(&self, Pair { subject, control, cast }: &mut Pair, reel: &Reel, next: &Reel) -> Option<Divergence> {
        control.iter_mut().chain([&mut *subject]).for_each(|world| world.follow(self.tape.inputs(reel), next.tick));
        for agreed_at in reel.tick..next.tick {
            subject.tick();
            if let Some(control) = control {
                control.tick();
                if let found @ Some(_) = self.comparer.first(&control.snapshot(), &subject.snapshot(), agreed_at) {
                    return found;
                }
            }
        }
        self.comparer
            .first(&self.tape.snapshot(next, cast.clone()), &subject.snapshot(), reel.tick)
            .filter(|_| !next.cut)
    }

    /// New worlds at the start of the first of `reels`.
    fn cue(&mut self, reels: &[Reel]) -> Result<Pair, Problem> {
        let reel = &reels[0];
        let companies = std::mem::take(&mut self.tape.companies);
        let company = &companies[reel.company];
        let codes = company.players.iter().map(|player| self.find(player)).collect::<Result<Vec<_>, _>>()?;
        let (recorded, tested): (Vec<_>, Vec<_>) = codes.into_iter().unzip();
        let is_changed = tested.iter().zip(&company.players).any(|(code, player)| code.hash != player.hash);
        let recorded = recorded.into_iter().collect::<Option<Vec<_>>>().filter(|_| is_changed);
        let mut control = recorded.map(|codes| self.assemble(company, codes)).transpose()?;
        let mut subject = self.assemble(company, tested)?;
        self.tape.companies = companies;

        let cast = control.as_ref().unwrap_or(&subject).cast().clone();
        // A field that the code has gained or lost shows only in a snapshot that has a value with it.
        for later in reels[1..].iter().take_while(|later| is_changed && !later.cut) {
            let snapshot = self.tape.snapshot(later, cast.clone());
            if subject.restore(&snapshot).is_ok() {
                self.comparer.calibrate(&snapshot, &subject.snapshot());
            }
        }
        let snapshot = self.tape.snapshot(reel, cast.clone());
        for world in control.iter_mut().chain([&mut subject]) {
            world.restore(&snapshot).map_err(|why| {
                Problem::new(why).help("write `Feature::migrate`, or replay with the build that recorded it")
            })?;
        }
        self.comparer.calibrate(&snapshot, &subject.snapshot());
        if let Some((prefixes, sink)) = self.replay.trace.clone() {
            subject.trace(prefixes, move |traced| sink(traced));
        }
        Ok(Pair { subject, control, cast })
    }

    /// The very library that was recorded, if it is here, and the one to run.
    fn find(&mut self, player: &Player) -> Result<(Option<Arc<Code>>, Arc<Code>), Problem> {
        let Installation { agency, catalog } = &mut self.installation;
        let trust = Trust::Listed(&agency.shelf.choices.trusted);
        let stock = catalog.libraries.get(&*player.name).map(|path| (path.as_path(), Trust::Always));
        let modded = catalog
            .mod_features()
            .filter(|(.., listed)| *listed.name == *player.name)
            .map(|(_, path, _)| (path, trust));
        let mut installed: Vec<_> =
            stock.into_iter().chain(modded).filter_map(|(path, trust)| agency.loader.load(path, trust).ok()).collect();
        let given = self.given.iter().find(|code| code.name == player.name);
        let is_recorded = |code: &&Arc<Code>| code.hash == player.hash;
        // A recording may come from anyone, so a path in it leads only to confined code.
        if !installed.iter().chain(given).any(|code| is_recorded(&code)) && player.path.is_file() {
            installed.extend(
                agency
                    .loader
                    .load(&player.path, trust)
                    .ok()
                    .filter(|code| code.name == player.name && (is_recorded(&code) || stock.is_none())),
            );
        }
        let recorded = installed.iter().chain(given).find(is_recorded);
        let Some(tested) = given.or(recorded).or(installed.first()) else {
            let kind = if player.is_mod { "install that mod" } else { "install it" };
            let problem = Problem::new(format!(
                "the recording needs the feature {:.128?}, version {:.32}, which is not installed",
                player.name, player.version
            ));
            return Err(problem.help(format!("{kind}, or give its library with `--with`")));
        };
        if tested.hash != player.hash {
            let build = |version: &str, hash: blake3::Hash| format!("{version:.32} (build {})", &hash.to_hex()[..8]);
            let (then, now) =
                (build(&player.version, player.hash.into()), build(&tested.manifest.version, tested.hash));
            self.differences.insert(format!("{:?} was recorded at {then}, and is replayed at {now}", player.name));
        }
        let half = |code: &Arc<Code>| if self.tape.is_authority { code.authority.clone() } else { Some(code.clone()) };
        let no_half = || {
            Problem::new(format!("{:?} no longer has an authority half", player.name))
                .help("replay with the build that recorded it")
        };
        Ok((recorded.and_then(half), half(tested).ok_or_else(no_half)?))
    }

    fn assemble(&mut self, company: &Company, codes: Vec<Arc<Code>>) -> Result<World, Problem> {
        let (mut members, mut fresh) = (Vec::new(), BTreeMap::new());
        for (player, code) in company.players.iter().zip(codes) {
            let (setup, runner) = self.instantiate(player, &code)?;
            fresh.insert(code.name.clone(), runner);
            let rank = if player.is_mod { Rank::Mod } else { Rank::Required };
            let (setup_hash, mentions) = (player.setup_hash.into(), Arc::default());
            members.push(Member { code, setup, setup_hash, rank, location: None, mentions });
        }
        let plan = plan(members, &BTreeSet::new(), false);
        if let Some(objection) = plan.objections.into_iter().next() {
            return Err(objection.problem.help("give each library that changed with `--with`"));
        }
        let cast = Arc::new(Cast {
            info: company.info.clone(),
            members: plan.members,
            topics: plan.topics,
            rejected: BTreeMap::new(),
        });
        let mut world = World::new(self.tape.seed, Pace::Exact, Records::new());
        if self.tape.is_authority {
            world.become_authority();
        }
        world.keep_no_history();
        world.show(self.tape.shown);
        world.start(Recast { cast, fresh, launch: true });
        Ok(world)
    }

    /// With the recorded content, or with the installed content if the code no longer takes that.
    fn instantiate(&mut self, player: &Player, code: &Code) -> Result<(Arc<Setup>, Runner), Problem> {
        let create = |setup: Arc<Setup>| match code.build.create(&setup) {
            Ok((Some(runner), _)) => Ok((setup, runner)),
            Ok((None, report)) => {
                Err(report.problems.into_iter().next().unwrap_or_else(|| Problem::new("its content was refused")))
            }
            Err(fault) => Err(Problem::new(format!("{:?} failed as it loaded: {fault}", code.name))),
        };
        create(player.setup.clone()).or_else(|refusal| {
            self.differences.insert(format!(
                "{:?} does not take the recorded content, and is replayed with the installed content",
                code.name
            ));
            let content =
                self.installation.catalog.content(&code.name, &BTreeSet::new()).into_iter().flatten().collect();
            create(Arc::new(Setup { content, ..Setup::clone(&player.setup) })).map_err(|_| refusal)
        })
    }
}
