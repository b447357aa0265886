//! Finds the first feature and field in which two snapshots differ.

use crate::{
    Name,
    world::{HOST_NAME, Snapshot, held_json, packed_json, saved_json},
};
use keel_contracts::protocol::SavedFeature;
use serde_json::{Map, Value as Json, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

/// Where a replay left the recording.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// The first tick after which the two differ.
    pub tick: u64,
    /// The last tick at which they are known to agree. It is the one before, unless the recorded
    /// build is not at hand and only the recording's snapshots can be compared.
    pub agreed_at: u64,
    pub feature: Name,
    /// A path into the feature's own fields, or into a topic that it holds.
    pub field: String,
    /// `None` where there is no such field.
    pub recorded: Option<Json>,
    pub replayed: Option<Json>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, agreed_at, feature, field, .. } = self;
        let shown = |value: &Option<Json>| {
            value.as_ref().map_or("nothing".to_owned(), |value| format!("{:.300}", value.to_string()))
        };
        let since =
            if agreed_at + 1 < *tick { format!(" (it last agreed at tick {agreed_at})") } else { String::new() };
        write!(f, "the replay differs at tick {tick}{since}, in {feature:?}, field `{field}`")?;
        write!(f, "\n  recorded: {}\n  replayed: {}", shown(&self.recorded), shown(&self.replayed))
    }
}

/// A feature's part of a snapshot. What is not one of its own fields is named in brackets.
fn part(snapshot: &Snapshot, feature: &str, with_records: bool) -> Json {
    let status = snapshot.quarantined.get(feature).map_or("active".to_owned(), |_| "faulted".to_owned());
    let mut part = Map::from_iter([("(status)".to_owned(), status.into())]);
    if let Some(remains) = snapshot.remains(feature) {
        match saved_json(&remains.saved) {
            Json::Object(fields) => part.extend(fields),
            whole => _ = part.insert("(state)".to_owned(), whole),
        }
        part.extend(remains.held.iter().map(|(topic, held)| (format!("({})", topic.name), held_json(topic, held))));
        let deferred = remains.deferred.iter().map(
            |(_, own)| json!({"name": own.pending.name, "due": own.due, "data": packed_json(&own.pending.payload)}),
        );
        part.insert("(timers and jobs)".to_owned(), deferred.collect());
        part.insert(
            "(random stream)".to_owned(),
            json!(postcard::from_bytes::<SavedFeature>(&remains.saved).ok().map(|saved| saved.rng)),
        );
    }
    let records = snapshot.ledger.records.of(|other| with_records && other == feature);
    part.insert(
        "(records)".to_owned(),
        records.map(|(key, value)| (format!("{}/{}", key.collection, key.key), packed_json(value.bytes))).collect(),
    );
    part.insert(
        "(entities)".to_owned(),
        snapshot.ledger.entities.iter().filter(|(_, owner)| ***owner == *feature).map(|(entity, _)| *entity).collect(),
    );
    Json::Object(part)
}

/// Whether a feature's parts are surely the same, its records aside. It is far quicker than spelling them out.
fn agree_on(feature: &str, snapshots: [&Snapshot; 2]) -> bool {
    let [ours, theirs] = snapshots.map(|snapshot| {
        let remains = snapshot.remains(feature).map(|remains| {
            let held = remains.held.into_iter().map(|(topic, held)| ((topic.name.clone(), topic.fingerprint), held));
            (remains.saved, BTreeMap::from_iter(held), remains.deferred)
        });
        (snapshot.quarantined.contains_key(feature), remains, &snapshot.ledger.entities)
    });
    ours == theirs
}

type Found<'a> = (String, Option<&'a Json>, Option<&'a Json>);

fn walk<'a>(path: String, recorded: Option<&'a Json>, replayed: Option<&'a Json>, found: &mut Vec<Found<'a>>) {
    match (recorded, replayed) {
        _ if recorded == replayed => {}
        // One field each, of different names, is an enum's variant.
        (Some(Json::Object(old)), Some(Json::Object(new)))
            if old.len().max(new.len()) > 1 || old.keys().eq(new.keys()) =>
        {
            for key in old.keys().chain(new.keys().filter(|key| !old.contains_key(*key))) {
                walk(
                    if path.is_empty() { key.clone() } else { format!("{path}.{key}") },
                    old.get(key),
                    new.get(key),
                    found,
                );
            }
        }
        (Some(Json::Array(old)), Some(Json::Array(new))) => {
            (0..old.len().max(new.len()))
                .for_each(|index| walk(format!("{path}[{index}]"), old.get(index), new.get(index), found));
        }
        _ => found.push((path, recorded, replayed)),
    }
}

/// The path of the first field that differs, and its two values.
pub fn first_difference(one: &Json, other: &Json) -> Option<(String, Json, Json)> {
    let mut found = Vec::new();
    walk(String::new(), Some(one), Some(other), &mut found);
    let (field, one, other) = found.into_iter().next()?;
    Some((field, one.cloned().unwrap_or_default(), other.cloned().unwrap_or_default()))
}

/// Every difference, in the features' running order.
fn all(recorded: &Snapshot, replayed: &Snapshot, agreed_at: u64) -> Vec<Divergence> {
    let is_public = recorded.publicity();
    let features = recorded.cast.members.iter().map(|member| member.name()).filter(|name| is_public(name));
    let writers = BTreeSet::from_iter(replayed.records_since(Some(recorded)).into_iter().map(|(key, _)| key.feature));
    let mut all = Vec::new();
    let mut add = |feature: &Name, old: Json, new: Json| {
        let mut found = Vec::new();
        walk(String::new(), Some(&old), Some(&new), &mut found);
        let tick = replayed.clock.tick;
        all.extend(found.into_iter().map(|(field, old, new)| Divergence {
            tick,
            agreed_at,
            feature: feature.clone(),
            field,
            recorded: old.cloned(),
            replayed: new.cloned(),
        }));
    };
    for (feature, with_records) in features.map(|feature| (feature, writers.contains(&**feature))) {
        if with_records || !agree_on(feature, [recorded, replayed]) {
            add(feature, part(recorded, feature, with_records), part(replayed, feature, with_records));
        }
    }
    add(
        &HOST_NAME.into(),
        json!({"game_tick": recorded.clock.game_tick}),
        json!({"game_tick": replayed.clock.game_tick}),
    );
    // What follows from a fault is less telling than the fault.
    all.sort_by_key(|divergence| divergence.field != "(status)");
    all
}

/// Compares two runs, passing over fields that only one side's code has.
#[derive(Default)]
pub struct Comparer {
    one_sided: BTreeSet<(Name, String)>,
}

fn without_indexes(divergence: &Divergence) -> (Name, String) {
    let parts = divergence.field.split('[').map(|part| part.split_once(']').map_or(part, |(_, rest)| rest));
    (divergence.feature.clone(), parts.collect())
}

impl Comparer {
    /// Notes the fields that were added or removed, given the same state in each side's code.
    pub fn calibrate(&mut self, recorded: &Snapshot, replayed: &Snapshot) {
        let one_sided = all(recorded, replayed, 0)
            .into_iter()
            .filter(|found| found.recorded.is_none() != found.replayed.is_none() && !found.field.ends_with(']'));
        self.one_sided.extend(one_sided.map(|found| without_indexes(&found)));
    }

    pub fn first(&self, recorded: &Snapshot, replayed: &Snapshot, agreed_at: u64) -> Option<Divergence> {
        if recorded.simulates_as(replayed) {
            return None;
        }
        all(recorded, replayed, agreed_at).into_iter().find(|found| !self.one_sided.contains(&without_indexes(found)))
    }
}
