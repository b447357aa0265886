//! State saved with field names, and read back by code that may have changed.

use rmpv::Value;
use serde::{Serialize, de::DeserializeOwned};
use std::collections::{BTreeMap, BTreeSet};

/// State that older code saved, handed to a migration.
pub struct Saved<'a> {
    /// The version of the code that saved it.
    pub version: u32,
    pub(crate) bytes: &'a [u8],
}

impl Saved<'_> {
    /// Reads it as `T`, a copy of the old type or of the part of it that matters.
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        decode(self.bytes).ok()
    }
}

/// `value` as MessagePack with field names.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("state could not be serialized")
}

/// Reads what [`encode`] wrote. The error names the field.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut reader = rmp_serde::Deserializer::new(std::io::Cursor::new(bytes));
    reader.set_max_depth(256);
    T::deserialize(&mut reader).map_err(|error| explain(&error, bytes, reader.position() as usize))
}

fn explain(error: &rmp_serde::decode::Error, bytes: &[u8], read: usize) -> String {
    let error = match error {
        rmp_serde::decode::Error::TypeMismatch(_) => "the saved value is of another type".to_owned(),
        other => other.to_string(),
    };
    match path_at(bytes, read) {
        // A missing field is noticed after the last field of its struct, and names itself.
        _ if error.starts_with("missing field") => format!("{error}, which has no default"),
        path if path.is_empty() => error,
        path => format!("`{path}`: {error}"),
    }
}

/// The field that a reader was in when it stopped, `read` bytes in.
fn path_at(bytes: &[u8], read: usize) -> String {
    let (mut path, mut start) = (String::new(), 0);
    let root = tree(bytes);
    let mut node = root.as_ref();
    while let Some(value) = node.take() {
        let parts: Vec<(Option<&Value>, &Value)> = match value {
            Value::Map(entries) => entries.iter().map(|(key, value)| (Some(key), value)).collect(),
            Value::Array(items) => items.iter().map(|item| (None, item)).collect(),
            _ => break,
        };
        let sizes: Vec<_> =
            parts.iter().map(|(key, part)| (key.map_or(0, |key| untree(key).len()), untree(part).len())).collect();
        start += untree(value).len() - sizes.iter().map(|(key, part)| key + part).sum::<usize>();
        for ((key, part), (key_size, size)) in parts.into_iter().zip(sizes) {
            start += key_size;
            if (start + 1..=start + size).contains(&read) {
                path = key.map_or_else(|| format!("{path}[]"), |key| join(&path, &label(key)));
                node = Some(part);
                break;
            }
            start += size;
        }
    }
    path
}

/// Like [`decode`], but a field that was added takes its value from `T::default()`.
pub(crate) fn carry<T: Default + Serialize + DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    let mut filled = bytes.to_vec();
    loop {
        match decode(&filled) {
            Ok(value) => return Ok(value),
            Err(error) => {
                let defaults = T::default();
                let bare = rmp_serde::to_vec(&defaults).unwrap_or_default();
                filled = fill_missing(&filled, &encode(&defaults), &bare, &error).ok_or(error)?;
            }
        }
    }
}

/// `bare` is `defaults` without field names. A struct is a list there, which tells it from a map of data.
fn fill_missing(saved: &[u8], defaults: &[u8], bare: &[u8], error: &str) -> Option<Vec<u8>> {
    fn fill(saved: &mut Value, defaults: &Value, bare: &Value, field: &str) -> bool {
        let (Value::Map(saved), Value::Map(defaults)) = (saved, defaults) else { return false };
        let bare_part = |index: usize| bare.as_map().map_or(&bare[index], |entries| &entries[index].1);
        defaults.iter().enumerate().any(|(index, (key, default))| {
            match saved.iter_mut().find(|(known, _)| known == key) {
                Some((_, value)) => fill(value, default, bare_part(index), field),
                None if bare.is_array() && key.as_str() == Some(field) => {
                    saved.push((key.clone(), default.clone()));
                    true
                }
                None => false,
            }
        })
    }
    let field = error.split_once("missing field `")?.1.split_once('`')?.0;
    let mut saved = tree(saved)?;
    fill(&mut saved, &tree(defaults)?, &tree(bare)?, field).then(|| untree(&saved))
}

fn tree(mut bytes: &[u8]) -> Option<Value> {
    rmpv::decode::read_value_with_max_depth(&mut bytes, 256).ok()
}

fn untree(tree: &Value) -> Vec<u8> {
    let mut bytes = Vec::new();
    rmpv::encode::write_value(&mut bytes, tree).expect("a Vec takes any write");
    bytes
}

fn label(key: &Value) -> String {
    key.as_str().map_or_else(|| key.to_string(), str::to_owned)
}

fn join(path: &str, field: &str) -> String {
    if path.is_empty() { field.to_owned() } else { format!("{path}.{field}") }
}

/// Whether a map holds rows rather than fields, so that a change to every row is told once.
fn is_table(entries: &[(Value, Value)]) -> bool {
    const MOST_ALIKE_FIELDS: usize = 4;
    let fields = |index: usize| entries[index].1.as_map().map(|row| Vec::from_iter(row.iter().map(|(key, _)| key)));
    entries.iter().any(|(key, _)| !key.is_str())
        || entries.len() > MOST_ALIKE_FIELDS
            && (1..entries.len()).all(|index| fields(index).is_some() && fields(index) == fields(0))
}

/// Each way in which `new` differs from `old`, as the same state saved by two builds.
pub(crate) fn changes(old: &[u8], new: &[u8]) -> Vec<String> {
    fn walk(path: &str, old: &Value, new: &Value, found: &mut BTreeSet<String>) {
        match (old, new) {
            _ if old == new => {}
            (Value::Map(old), Value::Map(new)) => {
                let mut new: BTreeMap<_, _> = new.iter().map(|(key, value)| (label(key), value)).collect();
                let is_table = is_table(old);
                for (key, old) in old {
                    let path = if is_table { format!("{path}[]") } else { join(path, &label(key)) };
                    match new.remove(&label(key)) {
                        Some(new) => walk(&path, old, new, found),
                        None => drop(found.insert(format!("`{path}` was dropped"))),
                    }
                }
                found.extend(new.keys().map(|key| format!("`{}` was given its default", join(path, key))));
            }
            (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
                let path = format!("{path}[]");
                old.iter().zip(new).for_each(|(old, new)| walk(&path, old, new, found));
            }
            _ if old.as_f64().zip(new.as_f64()).is_some_and(|(old, new)| old.total_cmp(&new).is_eq()) => {}
            _ => drop(found.insert(format!("`{path}` was converted"))),
        }
    }
    let mut found = BTreeSet::new();
    if let Some((old, new)) = (old != new).then(|| tree(old).zip(tree(new))).flatten() {
        walk("", &old, &new, &mut found);
    }
    found.into_iter().collect()
}

#[cfg(test)]
mod tests;
