//! A world's history, laid out to be written: each thing once, and then only its changes.

use super::{Recording, tracks::Tracks};
use crate::{
    Name,
    cast::{Cast, Member, Rank},
    schema::{Reader, Topic},
    world::{Crossing, Held, Input, Ledger, Quarantine, Saves, Segment, Snapshot, Writes},
};
use keel_abi::Clock;
use keel_contracts::{protocol::Setup, topic::TopicInfo, topics::ExperienceInfo};
use serde::{Deserialize, Serialize};
use std::{
    collections::{BTreeMap, HashMap, HashSet},
    path::PathBuf,
    sync::Arc,
};

/// A snapshot follows each second.
const MAX_REEL_TICKS: u64 = 120;

/// A feature as it was recorded.
#[derive(Serialize, Deserialize)]
pub struct Player {
    pub name: Name,
    pub version: String,
    pub hash: [u8; 32],
    /// Where its library was, if it was given on the command line or is a stock one.
    pub path: PathBuf,
    pub is_mod: bool,
    pub setup: Arc<Setup>,
    pub setup_hash: [u8; 32],
}

pub struct Company {
    pub info: ExperienceInfo,
    pub players: Vec<Arc<Player>>,
}

#[derive(Serialize, Deserialize)]
pub enum Cue {
    Crossed { topic: usize, key: u64, count: u32, bytes: Arc<[u8]> },
    JobDone(u64),
    Records(Writes),
    Forget,
    Step,
}

/// A segment, less what is on the tape's tracks, and with indexes in place of what segments share.
#[derive(Default, Serialize, Deserialize)]
pub struct Reel {
    pub company: usize,
    pub cut: bool,
    pub tick: u64,
    pub game_tick: u64,
    pub quarantined: Vec<(Name, String)>,
    pub ledger: Ledger,
    /// How the records differ from the last reel's.
    pub writes: Writes,
    pub inputs: Vec<(u64, Cue)>,
    /// Its place on the tracks.
    #[serde(skip)]
    pub number: usize,
    /// The records alone, sharing with the last reel's all that was not written.
    #[serde(skip)]
    pub records: Ledger,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Tape {
    pub keel_version: String,
    pub seed: u64,
    pub shown: bool,
    pub is_authority: bool,
    /// Each is MessagePack, whose reader bounds how deeply a schema may nest.
    pub packed_topics: Vec<serde_bytes::ByteBuf>,
    pub players: Vec<Arc<Player>>,
    /// Each company, with indexes for its players.
    pub lineups: Vec<(ExperienceInfo, Vec<usize>)>,
    pub reels: Vec<Reel>,
    pub saves: Tracks<Name, Arc<[u8]>>,
    /// By topic.
    pub held: Tracks<usize, Held>,
    pub entities: Tracks<(), Arc<BTreeMap<u64, Name>>>,
    #[serde(skip)]
    pub topics: Vec<Arc<Topic>>,
    #[serde(skip)]
    pub companies: Vec<Company>,
    /// It follows this one in the file.
    #[serde(skip)]
    pub authority: Option<Box<Tape>>,
}

impl Tape {
    pub fn of(recording: &Recording) -> Self {
        let mut tape = Self {
            keel_version: env!("CARGO_PKG_VERSION").to_owned(),
            seed: recording.seed,
            shown: recording.shown,
            is_authority: recording.is_authority,
            authority: recording.authority.as_deref().map(Self::of).map(Box::new),
            ..Self::default()
        };
        let (mut known, mut players, mut last) = (HashMap::new(), HashMap::new(), None::<&Snapshot>);
        for Segment { snapshot, cut, inputs, .. } in &recording.segments {
            if last.is_none_or(|last| !Arc::ptr_eq(&last.cast, &snapshot.cast)) {
                let lineup = snapshot.cast.members.iter().map(|member| {
                    let identity = (Arc::as_ptr(&member.code), Arc::as_ptr(&member.setup), member.rank == Rank::Mod);
                    *players.entry(identity).or_insert_with(|| {
                        tape.players.push(Arc::new(player(member)));
                        tape.players.len() - 1
                    })
                });
                tape.lineups.push((snapshot.cast.info.clone(), lineup.collect()));
            }
            let is_public = snapshot.publicity();
            let mut index = |topic: &Arc<Topic>| {
                *known.entry((topic.name.clone(), topic.fingerprint)).or_insert_with(|| {
                    tape.packed_topics.push(keel_contracts::saved::encode::<TopicInfo>(topic).into());
                    tape.packed_topics.len() - 1
                })
            };
            let held = snapshot.held.iter().filter(|(topic, _)| !topic.private);
            let held = held.map(|(topic, held)| (index(topic), held.of(|holder| is_public(holder)))).collect();
            let cues = inputs.iter().filter_map(|(tick, input)| match input {
                Input::Crossed(crossing) if crossing.topic.private => None,
                Input::Crossed(Crossing { topic, key, count, bytes }) => {
                    Some((*tick, Cue::Crossed { topic: index(topic), key: *key, count: *count, bytes: bytes.clone() }))
                }
                Input::JobDone(job) => Some((*tick, Cue::JobDone(*job))),
                Input::Records(writes) => Some((
                    *tick,
                    Cue::Records(writes.iter().filter(|(key, _)| snapshot.shows(&key.feature)).cloned().collect()),
                )),
                Input::Forget => Some((*tick, Cue::Forget)),
                Input::Step => Some((*tick, Cue::Step)),
            });
            // A panic's message may quote what the feature held.
            let reason =
                |name: &Name, out: &Quarantine| if is_public(name) { out.reason.clone() } else { String::new() };
            let writes = snapshot.records_since(last.replace(snapshot));
            let reel = Reel {
                company: tape.lineups.len() - 1,
                cut: *cut,
                tick: snapshot.clock.tick,
                game_tick: snapshot.clock.game_tick,
                quarantined: snapshot.quarantined.iter().map(|(name, out)| (name.clone(), reason(name, out))).collect(),
                ledger: snapshot.public_ledger(),
                writes: writes.into_iter().map(|(key, value)| (key.into(), value.map(Into::into))).collect(),
                inputs: cues.collect(),
                ..Reel::default()
            };
            tape.add(reel, snapshot.public_saves(), held);
        }
        tape
    }

    pub fn add(&mut self, mut reel: Reel, saves: Saves, held: Vec<(usize, Held)>) {
        let number = self.reels.len();
        self.saves.note(number, saves);
        self.held.note(number, held);
        self.entities.note(number, [((), std::mem::take(&mut reel.ledger.entities))]);
        self.reels.push(reel);
    }

    /// Works out what is not written, and checks what is.
    pub fn unpack(mut self) -> Result<Self, String> {
        let topics = self.packed_topics.iter().map(|packed| keel_contracts::saved::decode(packed).map(Topic::new));
        self.topics = topics.collect::<Result<_, _>>()?;
        let companies = std::mem::take(&mut self.lineups).into_iter().map(|(info, lineup)| {
            let players = lineup.into_iter().map(|index| self.players.get(index).cloned());
            Some(Company { info, players: players.collect::<Option<_>>()? })
        });
        self.companies = companies.collect::<Option<_>>().ok_or_else(damaged)?;
        let mut records = Ledger::default();
        for (number, reel) in self.reels.iter_mut().enumerate() {
            for (key, value) in std::mem::take(&mut reel.writes) {
                records.set_record((&key).into(), value.as_ref().map(Into::into));
            }
            (reel.number, reel.records) = (number, records.clone());
        }
        self.is_sound().then_some(self).ok_or_else(damaged)
    }

    fn is_sound(&self) -> bool {
        let fits = |topic: &usize, count: u32, bytes: &[u8]| {
            self.topics.get(*topic).is_some_and(|topic| Reader::check(&topic.schema, bytes, count).is_ok())
        };
        let is_sound = |reel: &Reel| {
            reel.company < self.companies.len()
                && reel.tick.max(reel.game_tick).max(reel.ledger.last_deferred) < 1 << 48
                && reel.ledger.last_entity < 1 << 62
                && reel.inputs.iter().all(|(_, cue)| {
                    if let Cue::Crossed { topic, count, bytes, .. } = cue { fits(topic, *count, bytes) } else { true }
                })
        };
        let follows = |[reel, next]: &[Reel; 2]| (reel.tick..=reel.tick + MAX_REEL_TICKS).contains(&next.tick);
        let holds = |(topic, held): (&usize, &Held)| {
            *topic < self.topics.len() && held.iter().all(|(_, value)| fits(topic, 1, value))
        };
        let is_cast_once = |company: &Company| {
            let mut names = HashSet::new();
            company.players.iter().all(|player| names.insert(&player.name))
        };
        !self.reels.is_empty()
            && self.reels.iter().all(is_sound)
            && self.reels.array_windows().all(follows)
            && self.held.all().all(holds)
            && self.companies.iter().all(is_cast_once)
    }

    pub fn snapshot(&self, reel: &Reel, cast: Arc<Cast>) -> Snapshot {
        let quarantined = reel
            .quarantined
            .iter()
            .map(|(name, reason)| (name.clone(), Arc::new(Quarantine { reason: reason.clone(), remains: None })));
        let saves = self.saves.at(reel.number).map(|(name, saved)| (name.clone(), saved.clone()));
        let held = self.held.at(reel.number).map(|(topic, held)| (self.topics[*topic].clone(), held.clone()));
        let mut ledger = reel.ledger.clone();
        ledger.entities = self.entities.at(reel.number).next().map(|(_, all)| all.clone()).unwrap_or_default();
        Snapshot {
            clock: Clock { tick: reel.tick, game_tick: reel.game_tick },
            cast,
            saves: (Arc::default(), saves.collect()),
            quarantined: Arc::new(quarantined.collect()),
            held: held.collect(),
            ledger: ledger.with_records_of(&reel.records),
        }
    }

    pub fn inputs(&self, reel: &Reel) -> Vec<(u64, Input)> {
        let input = |cue: &Cue| match cue {
            Cue::Crossed { topic, key, count, bytes } => Input::Crossed(Crossing {
                topic: self.topics[*topic].clone(),
                key: *key,
                count: *count,
                bytes: bytes.clone(),
            }),
            Cue::JobDone(job) => Input::JobDone(*job),
            Cue::Records(writes) => Input::Records(writes[..].into()),
            Cue::Forget => Input::Forget,
            Cue::Step => Input::Step,
        };
        reel.inputs.iter().map(|(tick, cue)| (*tick, input(cue))).collect()
    }
}

pub fn damaged() -> String {
    "it is cut short or damaged".to_owned()
}

fn player(member: &Member) -> Player {
    Player {
        name: member.name().clone(),
        version: member.code.manifest.version.clone(),
        hash: member.code.hash.into(),
        path: std::path::absolute(&member.code.path).ok().filter(|path| path.to_str().is_some()).unwrap_or_default(),
        is_mod: member.rank == Rank::Mod,
        setup: member.setup.clone(),
        setup_hash: member.setup_hash.into(),
    }
}
