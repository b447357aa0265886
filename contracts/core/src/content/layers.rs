//! A value as several files write it: the original, and the patches that mods lay over it.

use super::place::{self, Place};
use crate::Problem;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// Where a row, or a part of one, was written. Use it to point a problem at the right line.
#[derive(Clone, Debug, Default)]
pub struct Layers(pub(super) Vec<Place>);

impl From<Place> for Layers {
    fn from(place: Place) -> Self {
        Self(vec![place])
    }
}

impl Layers {
    /// One of its fields or entries, or itself if that was left to a default.
    #[must_use]
    pub fn field(&self, name: &str) -> Self {
        self.or(self.0.iter().filter_map(|layer| layer.field(name)).collect())
    }

    /// The field at the end of a path with dots between its steps, or the last on the way that was written.
    pub(crate) fn path(&self, path: &str) -> Self {
        path.split('.').fold(self.clone(), |place, field| place.field(field))
    }

    /// One of its items, or itself if there is no such item.
    #[must_use]
    pub fn item(&self, index: usize) -> Self {
        self.or(self.0.last().and_then(|top| top.item(index)).into_iter().collect())
    }

    /// A problem here, in the file that had the last word.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        Problem::new(message).at(self.0.last().map(Place::location))
    }

    fn or(&self, part: Vec<Place>) -> Self {
        if part.is_empty() { self.clone() } else { Self(part) }
    }

    /// Reads the layers as one value. Structs and maps merge by name; anything else is replaced.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        let mut merged = Merged::default();
        merged.write(&self.0);
        let extensions = self.0.iter().map(Place::extensions).collect();
        place::parse(&merged.text, extensions).map_err(|(offset, problem)| {
            let origin = merged.origins.iter().rfind(|origin| origin.start <= offset);
            problem
                .at(origin.map(|origin| origin.place.locate(if origin.verbatim { offset - origin.start } else { 0 })))
        })
    }

    /// The path of each value that the layer `place` sets, such as `craft.speed`.
    pub(super) fn leaves(place: &Place) -> Vec<String> {
        let entries = place.entries();
        if entries.is_empty() {
            return vec![String::new()];
        }
        let under =
            |(name, part): (String, Place)| Self::leaves(&part).into_iter().map(move |leaf| format!("{name}.{leaf}"));
        entries.into_iter().flat_map(under).collect()
    }
}

/// The name and bracket that open a struct, a variant or a map, inside any `Some`. `()` is a struct with no fields.
fn opening(place: &Place) -> Option<(&str, char)> {
    let text = place.text().strip_prefix("Some(").unwrap_or(place.text());
    let (name, rest) = text.split_at(text.find(['(', '{']).filter(|_| text == "()" || !place.entries().is_empty())?);
    Some((name.trim(), rest.chars().next()?))
}

/// How the top layers open, and how many they are, if several merge. A name that is left out agrees with any.
fn merging(layers: &[Place]) -> Option<(String, usize)> {
    let (top, under) = layers.split_last().filter(|(_, under)| !under.is_empty())?;
    let ((mut name, bracket), mut count) = (opening(top)?, 1);
    for (other, other_bracket) in under.iter().rev().map_while(opening) {
        if other_bracket != bracket || !(name.is_empty() || other.is_empty() || other == name) {
            break;
        }
        (name, count) = (name.max(other), count + 1);
    }
    (count > 1).then(|| (format!("{name}{bracket}"), count))
}

struct Origin {
    start: usize,
    place: Place,
    verbatim: bool,
}

#[derive(Default)]
struct Merged {
    text: String,
    origins: Vec<Origin>,
}

impl Merged {
    fn write(&mut self, layers: &[Place]) {
        let Some(top) = layers.last() else { return self.text.push_str("()") };
        let Some((opening, merging)) = merging(layers) else {
            self.mark(top, true);
            return self.text.push_str(top.text());
        };
        let (mut fields, mut known) = (Vec::<(String, Vec<Place>)>::new(), BTreeMap::<String, usize>::new());
        for (name, part) in layers[layers.len() - merging..].iter().flat_map(Place::entries) {
            let index = *known.entry(name.clone()).or_insert(fields.len());
            match fields.get_mut(index) {
                Some((_, parts)) => parts.push(part),
                None => fields.push((name, vec![part])),
            }
        }
        let is_map = opening.ends_with('{');
        self.mark(top, false);
        self.text.push_str(&opening);
        for (name, parts) in fields {
            self.mark(&parts[parts.len() - 1], false);
            self.text.push_str(&if is_map { format!("{name:?}:") } else { format!("{name}:") });
            self.write(&parts);
            self.text.push(',');
        }
        self.mark(top, false);
        self.text.push(if is_map { '}' } else { ')' });
    }

    fn mark(&mut self, place: &Place, verbatim: bool) {
        self.origins.push(Origin { start: self.text.len(), place: place.clone(), verbatim });
    }
}
