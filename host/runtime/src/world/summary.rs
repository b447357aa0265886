//! A world as JSON.

use super::{
    World,
    held::{Held, Spot},
};
use crate::{
    Name,
    schema::{Topic, to_json},
};
use keel_contracts::{protocol::SavedFeature, topic::Kind};
use serde::Serialize;
use serde_json::{Map, Value as Json};

/// What `--json` ends with.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Summary {
    pub ticks: u64,
    /// Covers the simulation alone, so that swapping in equal code leaves it equal.
    pub state_hash: String,
    pub features: Vec<FeatureSummary>,
    /// What the features hold, by topic. A table is keyed by entity, and a claim by feature.
    pub state: Map<String, Json>,
}

impl Summary {
    /// Adds the authority's world to its client's. Where both hold a topic, the authority is right.
    pub(crate) fn absorb(&mut self, authority: Self) {
        if authority.features.is_empty() {
            return;
        }
        let both = blake3::hash(format!("{}{}", self.state_hash, authority.state_hash).as_bytes());
        self.state_hash = format!("{:016x}", crate::schema::short_hash(both));
        self.state.extend(authority.state);
        for half in authority.features.into_iter().filter(|half| half.status != "active") {
            self.features.iter_mut().filter(|own| own.name == half.name).for_each(|own| own.status = half.status);
        }
    }
}

/// A feature, and whether it runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FeatureSummary {
    pub name: Name,
    /// Empty for a rejected feature.
    pub version: String,
    /// `active`, `faulted` or `rejected`.
    pub status: &'static str,
}

pub fn held_json(topic: &Topic, held: &Held) -> Json {
    let mut values = held.iter().map(|(spot, value)| {
        let key = match spot {
            Spot::Value(holder) => holder.to_string(),
            Spot::Row(_, entity) => entity.to_string(),
        };
        (key, to_json(&topic.schema, value))
    });
    if topic.kind == Kind::State { values.next().map_or(Json::Null, |(_, value)| value) } else { values.collect() }
}

/// A feature's own fields.
pub fn saved_json(saved: &[u8]) -> Json {
    postcard::from_bytes::<SavedFeature>(saved).map_or(Json::Null, |saved| packed_json(&saved.state))
}

/// MessagePack as JSON.
pub fn packed_json(mut bytes: &[u8]) -> Json {
    use rmpv::Value;
    fn json(value: Value) -> Json {
        match value {
            Value::Nil | Value::Ext(..) => Json::Null,
            Value::Boolean(truth) => truth.into(),
            Value::Integer(number) => number.as_i64().map_or_else(|| number.as_u64().into(), Json::from),
            Value::F32(number) => crate::schema::Value::F32(number).into(),
            Value::F64(number) => crate::schema::Value::F64(number).into(),
            Value::String(text) => text.into_str().into(),
            Value::Binary(bytes) => bytes.into(),
            Value::Array(items) => items.into_iter().map(json).collect(),
            Value::Map(entries) => entries
                .into_iter()
                .map(|(key, value)| (key.as_str().map_or_else(|| key.to_string(), str::to_owned), json(value)))
                .collect(),
        }
    }
    rmpv::decode::read_value_with_max_depth(&mut bytes, 256).map_or(Json::Null, json)
}

impl World {
    /// The world as it is now.
    pub fn summary(&mut self) -> Summary {
        let snapshot = self.snapshot();
        let seated = self.router.seats.iter().map(|seat| FeatureSummary {
            name: seat.member.name().clone(),
            version: seat.member.code.manifest.version.clone(),
            status: if seat.quarantine.is_some() { "faulted" } else { "active" },
        });
        let rejected = self.cast.rejected.keys().map(|name| FeatureSummary {
            name: name.clone(),
            version: String::new(),
            status: "rejected",
        });
        let state = snapshot.simulated().map(|(topic, held)| (topic.name.clone(), held_json(topic, &held)));
        Summary {
            ticks: self.ticks(),
            state_hash: format!("{:016x}", snapshot.hash()),
            features: seated.chain(rejected).collect(),
            state: state.collect(),
        }
    }

    /// What a topic holds.
    pub fn topic_json(&self, topic: &str) -> Option<Json> {
        let route = &self.router.routes[*self.router.route_ids.get(topic)? as usize];
        (!route.held.is_empty()).then(|| held_json(&route.topic, &route.held))
    }

    /// A feature's own fields.
    pub fn feature_json(&mut self, feature: &str) -> Option<Json> {
        self.snapshot().saved(feature).map(|saved| saved_json(saved))
    }
}
