//! The file: a magic word, a format version and a checksum, then deflated postcard.

use super::Recording;
use crate::{
    Name,
    cast::{Cast, Rank},
    schema::{Reader, Topic},
    world::{Crossing, Held, Input, Ledger, Quarantine, Saves, Segment, Shelf, Snapshot, Writes},
};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use keel_abi::Clock;
use keel_contracts::{protocol::Setup, topic::TopicInfo, topics::ExperienceInfo};
use serde::{Deserialize, Serialize};
use std::{
    collections::HashMap,
    io::{self, Read},
    path::PathBuf,
    sync::Arc,
};

const MAGIC: &[u8] = b"KEELREC\n";
const FORMAT: u32 = 2;
const MAX_BYTES: u64 = 2 << 30;
/// Snapshots of a still world deflate well, but not this well.
const MAX_GROWTH: u64 = 400;
const FREE_BYTES: u64 = 64 << 20;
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

#[derive(Serialize, Deserialize)]
pub struct Company {
    pub info: ExperienceInfo,
    pub players: Vec<Player>,
}

#[derive(Serialize, Deserialize)]
enum Cue {
    Crossed { topic: usize, key: u64, count: u32, bytes: Arc<[u8]> },
    JobDone(u64),
    Records(Writes),
    Forget,
    Step,
}

/// A segment, with indexes in place of what segments share.
#[derive(Serialize, Deserialize)]
pub struct Reel {
    pub company: usize,
    pub cut: bool,
    pub tick: u64,
    game_tick: u64,
    saves: Saves,
    quarantined: Vec<(Name, String)>,
    held: Vec<(usize, Held)>,
    ledger: Ledger,
    /// How they differ from the last reel's.
    writes: Writes,
    #[serde(skip)]
    records: Shelf,
    inputs: Vec<(u64, Cue)>,
}

#[derive(Serialize, Deserialize)]
pub struct Tape {
    pub keel_version: String,
    pub seed: u64,
    pub shown: bool,
    /// Each is MessagePack, whose reader bounds how deeply a schema may nest.
    packed_topics: Vec<serde_bytes::ByteBuf>,
    #[serde(skip)]
    topics: Vec<Arc<Topic>>,
    pub companies: Vec<Company>,
    pub reels: Vec<Reel>,
    pub is_authority: bool,
    /// It follows this one in the file.
    #[serde(skip)]
    pub authority: Option<Box<Tape>>,
}

impl Tape {
    pub fn of(recording: &Recording) -> Self {
        let (packed_topics, topics, companies, reels) = Default::default();
        let keel_version = env!("CARGO_PKG_VERSION").to_owned();
        let mut tape = Self {
            keel_version,
            seed: recording.seed,
            shown: recording.shown,
            packed_topics,
            topics,
            companies,
            reels,
            is_authority: recording.is_authority,
            authority: recording.authority.as_deref().map(Self::of).map(Box::new),
        };
        let (mut known, mut last_cast, mut last) = (HashMap::new(), None, None);
        for Segment { snapshot, cut, inputs, .. } in &recording.segments {
            if last_cast.replace(Arc::as_ptr(&snapshot.cast)) != Some(Arc::as_ptr(&snapshot.cast)) {
                tape.companies.push(company(&snapshot.cast));
            }
            let mut index = |topic: &Arc<Topic>| {
                *known.entry((topic.name.clone(), topic.fingerprint)).or_insert_with(|| {
                    tape.packed_topics.push(keel_contracts::saved::encode::<TopicInfo>(topic).into());
                    tape.packed_topics.len() - 1
                })
            };
            let held = snapshot.held.iter().filter(|(topic, _)| !topic.private);
            let held = held.map(|(topic, held)| (index(topic), held.of(|holder| snapshot.is_public(holder)))).collect();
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
            let reason = |name: &Name, out: &Quarantine| {
                if snapshot.is_public(name) { out.reason.clone() } else { String::new() }
            };
            tape.reels.push(Reel {
                company: tape.companies.len() - 1,
                cut: *cut,
                tick: snapshot.clock.tick,
                game_tick: snapshot.clock.game_tick,
                saves: snapshot.public_saves(),
                quarantined: snapshot.quarantined.iter().map(|(name, out)| (name.clone(), reason(name, out))).collect(),
                held,
                ledger: snapshot.public_ledger(),
                writes: writes_between(last.replace(snapshot), snapshot),
                records: Shelf::default(),
                inputs: cues.collect(),
            });
        }
        tape
    }

    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let mut deflated = DeflateEncoder::new(Vec::new(), Compression::fast());
        io::Write::write_all(&mut deflated, &self.plain())?;
        Ok(seal(&deflated.finish()?))
    }

    /// What the file holds, before it is deflated.
    pub fn plain(&self) -> Vec<u8> {
        postcard::to_stdvec(&(self, &self.authority)).expect("its paths are text")
    }

    /// Reads bytes that may be cut short or forged. Every index in the result is in range.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| {
            if MAGIC.starts_with(bytes) { damaged() } else { "it is not a Keel recording".to_owned() }
        })?;
        let (format, rest) = rest.split_first_chunk().ok_or_else(damaged)?;
        if u32::from_le_bytes(*format) != FORMAT {
            return Err(format!(
                "it is in format {}, and this Keel reads format {FORMAT}",
                u32::from_le_bytes(*format)
            ));
        }
        let (_, deflated) =
            rest.split_first_chunk::<32>().filter(|(hash, rest)| blake3::hash(rest) == **hash).ok_or_else(damaged)?;
        let (room, mut plain) = ((FREE_BYTES + deflated.len() as u64 * MAX_GROWTH).min(MAX_BYTES), Vec::new());
        if DeflateDecoder::new(deflated).take(room + 1).read_to_end(&mut plain).map_err(|_| damaged())? as u64 > room {
            return Err(format!("it unpacks to more than {MAX_GROWTH} times its size, or to more than 2 GiB"));
        }
        Self::from_plain(&plain)
    }

    pub fn from_plain(plain: &[u8]) -> Result<Self, String> {
        let (tape, authority): (Self, Option<Self>) = postcard::from_bytes(plain).map_err(|_| damaged())?;
        Ok(Self { authority: authority.map(Self::unpack).transpose()?.map(Box::new), ..tape.unpack()? })
    }

    fn unpack(self) -> Result<Self, String> {
        let mut tape = self;
        tape.topics = tape
            .packed_topics
            .iter()
            .map(|packed| keel_contracts::saved::decode(packed).map(Topic::new))
            .collect::<Result<_, _>>()?;
        let mut records = Shelf::default();
        for reel in &mut tape.reels {
            for (key, value) in std::mem::take(&mut reel.writes) {
                records.set((&key).into(), value.as_ref().map(Into::into));
            }
            reel.records = records.clone();
        }
        tape.is_sound().then_some(tape).ok_or_else(damaged)
    }

    fn is_sound(&self) -> bool {
        let fits = |topic: &usize, count: u32, bytes: &[u8]| {
            self.topics.get(*topic).is_some_and(|topic| Reader::check(&topic.schema, bytes, count).is_ok())
        };
        let is_sound = |reel: &Reel| {
            reel.company < self.companies.len()
                && reel.tick.max(reel.game_tick).max(reel.ledger.last_deferred) < 1 << 48
                && reel.ledger.last_entity < 1 << 62
                && reel.held.iter().all(|(topic, held)| {
                    *topic < self.topics.len() && held.iter().all(|(_, value)| fits(topic, 1, value))
                })
                && reel.inputs.iter().all(|(_, cue)| {
                    if let Cue::Crossed { topic, count, bytes, .. } = cue { fits(topic, *count, bytes) } else { true }
                })
        };
        let follows = |[reel, next]: &[Reel; 2]| (reel.tick..=reel.tick + MAX_REEL_TICKS).contains(&next.tick);
        !self.reels.is_empty() && self.reels.iter().all(is_sound) && self.reels.array_windows().all(follows)
    }

    pub fn snapshot(&self, reel: &Reel, cast: Arc<Cast>) -> Snapshot {
        let quarantined = reel
            .quarantined
            .iter()
            .map(|(name, reason)| (name.clone(), Arc::new(Quarantine { reason: reason.clone(), remains: None })));
        Snapshot {
            clock: Clock { tick: reel.tick, game_tick: reel.game_tick },
            cast,
            saves: (Arc::default(), reel.saves.clone()),
            quarantined: Arc::new(quarantined.collect()),
            held: reel.held.iter().map(|(topic, held)| (self.topics[*topic].clone(), held.clone())).collect(),
            ledger: reel.ledger.with_records(reel.records.of(|_| true)),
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

fn writes_between(before: Option<&Snapshot>, after: &Snapshot) -> Writes {
    let is_same = |before: &Snapshot| {
        Arc::ptr_eq(&before.cast, &after.cast) && before.ledger.records.ptr_eq(&after.ledger.records)
    };
    if before.is_some_and(is_same) {
        return Writes::new();
    }
    let (mut old, mut writes) = (before.into_iter().flat_map(Snapshot::public_records).peekable(), Writes::new());
    for (key, value) in after.public_records() {
        writes.extend(std::iter::from_fn(|| old.next_if(|(old, _)| *old < key)).map(|(old, _)| (old.into(), None)));
        if old.next_if(|(old, _)| *old == key).is_none_or(|(_, old)| old != value) {
            writes.push((key.into(), Some(value.into())));
        }
    }
    writes.extend(old.map(|(old, _)| (old.into(), None)));
    writes
}

fn damaged() -> String {
    "it is cut short or damaged".to_owned()
}

fn seal(deflated: &[u8]) -> Vec<u8> {
    [MAGIC, &FORMAT.to_le_bytes(), blake3::hash(deflated).as_bytes(), deflated].concat()
}

fn company(cast: &Cast) -> Company {
    let players = cast.members.iter().map(|member| Player {
        name: member.name().clone(),
        version: member.code.manifest.version.clone(),
        hash: member.code.hash.into(),
        path: std::path::absolute(&member.code.path).ok().filter(|path| path.to_str().is_some()).unwrap_or_default(),
        is_mod: member.rank == Rank::Mod,
        setup: member.setup.clone(),
        setup_hash: member.setup_hash.into(),
    });
    Company { info: cast.info.clone(), players: players.collect() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Pace, Records, World};
    use keel_contracts::topics::Date;
    use proptest::prelude::*;

    fn sample() -> Tape {
        let mut world = World::new(1, Pace::Exact, Records::new());
        for unix_seconds in 0..200 {
            world.publish(&Date { unix_seconds });
            world.tick();
        }
        Tape::of(&Recording::of(&mut world))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_cut_or_changed_file_is_refused(at: prop::sample::Index, change in 1..=255_u8) {
            let mut bytes = sample().encode().unwrap();
            prop_assert!(Tape::decode(&bytes).is_ok());
            prop_assert!(Tape::decode(&bytes[..at.index(bytes.len())]).is_err());
            *at.get_mut(&mut bytes) ^= change;
            prop_assert!(Tape::decode(&bytes).is_err());
        }

        #[test]
        fn a_forged_file_with_a_good_checksum_is_refused_or_usable(changes: [(prop::sample::Index, u8); 3]) {
            let mut plain = sample().plain();
            changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut plain) = byte);
            let mut deflated = Vec::new();
            flate2::read::DeflateEncoder::new(&plain[..], Compression::fast()).read_to_end(&mut deflated).unwrap();
            if let Ok(tape) = Tape::decode(&seal(&deflated)) {
                for reel in &tape.reels {
                    prop_assert_eq!(tape.snapshot(reel, Arc::default()).clock.tick, reel.tick);
                    prop_assert_eq!(tape.inputs(reel).len(), reel.inputs.len());
                }
            }
        }
    }
}
