//! Messages without their types: fingerprints, printing, comparison and conversion.

mod convert;
mod difference;
mod value;

pub use convert::convert;
pub use difference::{Tolerance, difference};
pub use value::{Reader, Value, to_json};

use keel_contracts::{
    schema::{Body, Field, Schema, Type},
    topic::{self, TopicInfo},
    topics,
};
use parking_lot::Mutex;
use std::{
    any::TypeId,
    borrow::Cow,
    collections::{BTreeMap, HashMap},
    fmt::Write,
    ops::Deref,
    sync::{Arc, LazyLock, Weak},
};

/// A topic and the fingerprint of its shape.
#[derive(Debug)]
pub struct Topic {
    info: TopicInfo,
    pub fingerprint: u64,
}

impl Topic {
    pub fn new(info: TopicInfo) -> Arc<Self> {
        let mut outline = format!("{:?} {:?}", info.kind, info.down);
        std::iter::once(&info.schema).chain(&info.reply).for_each(|schema| write_outline(schema, &mut outline));
        Arc::new(Self { fingerprint: short_hash(blake3::hash(outline.as_bytes())), info })
    }

    /// As [`new`](Self::new), but the many libraries that describe a topic alike get one copy of it.
    pub fn shared(info: &TopicInfo) -> Arc<Self> {
        static LATEST: LazyLock<Mutex<HashMap<String, Weak<Topic>>>> = LazyLock::new(Mutex::default);
        let known = LATEST.lock().get(&info.name).and_then(Weak::upgrade);
        known.filter(|known| known.info == *info).unwrap_or_else(|| {
            let (topic, mut latest) = (Self::new(info.clone()), LATEST.lock());
            if latest.len().is_power_of_two() {
                latest.retain(|_, topic| topic.strong_count() > 0);
            }
            latest.insert(info.name.clone(), Arc::downgrade(&topic));
            topic
        })
    }

    /// The topic of a type that the host links.
    pub fn of<T: topic::Topic>() -> Arc<Self> {
        static KNOWN: LazyLock<Mutex<HashMap<TypeId, Arc<Topic>>>> = LazyLock::new(Mutex::default);
        KNOWN.lock().entry(TypeId::of::<T>()).or_insert_with(|| Self::new(TopicInfo::of::<T>())).clone()
    }
}

impl Deref for Topic {
    type Target = TopicInfo;

    fn deref(&self) -> &TopicInfo {
        &self.info
    }
}

pub fn short_hash(hash: blake3::Hash) -> u64 {
    u64::from_be_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
}

/// The host's own topics by name, and whether it provides each.
pub static HOST_TOPICS: LazyLock<BTreeMap<String, (Arc<Topic>, bool)>> = LazyLock::new(|| {
    topics::all().into_iter().map(|topic| (topic.info.name.clone(), (Topic::new(topic.info), topic.provided))).collect()
});

/// Everything that decides a message's bytes and field names, and no type names or docs.
fn write_outline(schema: &Schema, out: &mut String) {
    let fields = |fields: &[Field]| {
        fields
            .iter()
            .map(|field| format!("{}:{},", word(&field.name), spell(&field.ty, &|index| format!("#{index}"))))
            .collect::<String>()
    };
    _ = write!(out, "{:?} {};", schema.encoding, spell(&schema.root, &|index| format!("#{index}")));
    for definition in &schema.definitions {
        _ = match &definition.body {
            Body::Struct(own) => write!(out, "{{{}}}", fields(own)),
            Body::Enum(variants) => variants
                .iter()
                .try_for_each(|variant| write!(out, "|{}({})", word(&variant.name), fields(&variant.fields))),
        };
        out.push(';');
    }
}

/// A name that holds an outline's punctuation is quoted, or a forged one could pass for several fields of another shape.
fn word(name: &str) -> Cow<'_, str> {
    if name.contains([':', ',', ';', '|', '(', ')', '{', '}', '"']) { format!("{name:?}").into() } else { name.into() }
}

/// A type as Rust writes it.
pub fn type_name(schema: &Schema, ty: &Type) -> String {
    spell(ty, &|index| {
        schema.definitions.get(index as usize).map_or_else(|| "?".to_owned(), |named| named.name.clone())
    })
}

fn spell(ty: &Type, named: &dyn Fn(u32) -> String) -> String {
    match ty {
        Type::Scalar(keel_contracts::schema::Scalar::String) => "String".to_owned(),
        Type::Scalar(scalar) => format!("{scalar:?}").to_lowercase(),
        Type::Option(inner) => format!("Option<{}>", spell(inner, named)),
        Type::List(item) => format!("Vec<{}>", spell(item, named)),
        Type::Array(item, count) => format!("[{}; {count}]", spell(item, named)),
        Type::Tuple(items) => {
            format!("({})", items.iter().map(|item| spell(item, named)).collect::<Vec<_>>().join(", "))
        }
        Type::Map(key, value) => format!("Map<{}, {}>", spell(key, named), spell(value, named)),
        Type::Named(index) => named(*index),
    }
}

/// `path.field`, where a newtype's only field adds nothing.
fn field_path(path: &str, field: &str) -> String {
    match (path, field) {
        (_, "0") => path.to_owned(),
        ("", _) => field.to_owned(),
        _ => format!("{path}.{field}"),
    }
}

#[cfg(test)]
mod tests;
