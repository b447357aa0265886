//! Hands a feature its settings and tables, and collects every problem with them.

use super::{Layers, Place};
use crate::{
    Problem, did_you_mean,
    protocol::{ContentFile, Overlaid, Reference, Report, Setup},
};
use serde::de::DeserializeOwned;
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Debug,
    ops::{Bound, RangeBounds},
};

/// A table's rows, by id.
#[derive(Clone, Debug)]
pub struct Rows<T> {
    name: String,
    rows: BTreeMap<String, T>,
    /// Every row that was written, even one that failed to parse.
    places: BTreeMap<String, Layers>,
}

impl<T> Rows<T> {
    /// One row.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.rows.get(id)
    }

    /// Every row, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.rows.iter().map(|(id, row)| (id.as_str(), row))
    }

    /// Where a row was written.
    pub fn place(&self, id: &str) -> Layers {
        self.places.get(id).cloned().unwrap_or_default()
    }

    /// The rows alone.
    pub fn into_map(self) -> BTreeMap<String, T> {
        self.rows
    }
}

/// One file's say on a row.
struct Layer {
    overlay: Option<String>,
    place: Place,
}

/// A feature's files and settings, while its [`Content`](super::Content) loads.
pub struct Loader {
    feature: &'static str,
    setup: Setup,
    read: BTreeSet<String>,
    read_settings: bool,
    report: Report,
}

impl Loader {
    pub(crate) fn new(feature: &'static str, setup: Setup) -> Self {
        Self { feature, setup, read: BTreeSet::new(), read_settings: false, report: Report::default() }
    }

    /// Reports a problem. The feature will not start, or will keep its old content.
    pub fn reject(&mut self, problem: Problem) {
        self.report.problems.push(problem);
    }

    /// Reports a problem at `place`, and what to do about it, unless `holds`.
    pub fn require(&mut self, holds: bool, place: &Layers, problem: impl Into<String>, help: impl Into<String>) {
        if !holds {
            self.reject(place.problem(problem).help(help));
        }
    }

    /// Reports a number that is outside `range`, as NaN always is. `field` is its name in what is written at `place`,
    /// with dots between steps, as in `"engine.power"`. If there is no such field, the problem points at `place`.
    pub fn within<T: PartialOrd + Debug>(&mut self, place: &Layers, field: &str, value: T, range: impl RangeBounds<T>) {
        if !range.contains(&value) {
            let problem = place.path(field).problem(format!("{} is out of range for `{field}`", as_written(&value)));
            self.reject(problem.help(format!("write a number {}", in_words(&range))));
        }
    }

    /// What the experience says under this feature's name, or else `S::default()`.
    pub fn settings<S: DeserializeOwned + Default>(&mut self) -> Option<S> {
        self.read_settings = true;
        let parsed = self.setup.settings.as_ref().map_or_else(|| Ok(S::default()), Place::parse);
        self.accept(parsed)
    }

    /// Where the settings were written.
    pub fn settings_place(&self) -> Layers {
        self.setup.settings.clone().map(Layers::from).unwrap_or_default()
    }

    /// The single value in `<name>.ron`, and where it was written.
    pub fn value<T: DeserializeOwned>(&mut self, name: &str) -> Option<(T, Layers)> {
        let files = self.files(name, |file| file == name);
        let layers =
            files.into_iter().map(|file| Layer { overlay: file.overlay, place: file.place }).collect::<Vec<_>>();
        let place = (!layers.is_empty()).then(|| self.stack(name, name, layers))?;
        Some((self.accept(place.parse())?, place))
    }

    /// The rows of `<name>.ron` and of each file under `<name>/`. A bad row is reported and left out.
    pub fn table<T: DeserializeOwned>(&mut self, name: &str) -> Rows<T> {
        let places = self.places(name);
        let rows = places.iter().filter_map(|(id, place)| Some((id.clone(), self.accept(place.parse())?))).collect();
        Rows { name: name.to_owned(), rows, places }
    }

    /// The row that `id`, written at `place`, refers to. A wrong id is reported.
    pub fn lookup<'a, T>(&mut self, table: &'a Rows<T>, id: &str, place: &Layers) -> Option<&'a T> {
        if !table.places.contains_key(id) {
            let problem = place.problem(format!("no row named {id:?} in the table `{}`", table.name));
            self.reject(problem.help(did_you_mean(id, table.places.keys())));
        }
        table.get(id)
    }

    /// Lets other features' content [`refer`](Self::refer) to these ids. `kind` is a dotted name whose last word says
    /// what they are, such as `arena.enemy`. Any number of features may offer ids of one kind.
    pub fn offer(&mut self, kind: &str, ids: impl IntoIterator<Item = impl Into<String>>) {
        self.report.offers.push((kind.to_owned(), ids.into_iter().map(Into::into).collect()));
    }

    /// Has the host check that some feature [offers](Self::offer) `id`, which is written at `place`. While no feature
    /// offers ids of this kind, any id passes, so that the provider can be left out.
    pub fn refer(&mut self, kind: &str, id: &str, place: &Layers) {
        let location = place.problem("").location;
        self.report.references.push(Reference { kind: kind.to_owned(), id: id.to_owned(), location });
    }

    fn accept<T>(&mut self, parsed: Result<T, Problem>) -> Option<T> {
        parsed.map_err(|problem| self.reject(problem)).ok()
    }

    fn files(&mut self, name: &str, wanted: impl Fn(&str) -> bool) -> Vec<ContentFile> {
        self.read.insert(name.to_owned());
        let files: Vec<_> = self.setup.content.iter().filter(|file| wanted(&file.name)).cloned().collect();
        if files.is_empty() {
            let path = format!("content/{}/{name}.ron", self.feature);
            self.reject(
                Problem::new(format!("{path} is missing")).help(format!("restore it: \"{}\" reads it", self.feature)),
            );
        }
        files
    }

    fn places(&mut self, table: &str) -> BTreeMap<String, Layers> {
        let mut rows = BTreeMap::<String, Vec<Layer>>::new();
        for file in self.files(table, |file| is_in(table, file)) {
            let entries = file.place.entries();
            if !file.place.text().starts_with('{')
                || entries.is_empty() && file.place.parse::<BTreeMap<String, ()>>().is_err()
            {
                self.reject(
                    file.place.problem("a table is a map from ids to rows").help(r#"write `{"id": (...), ...}`"#),
                );
                continue;
            }
            for (id, place) in entries {
                let layers = rows.entry(id.clone()).or_default();
                match layers.iter().find(|layer| layer.overlay == file.overlay) {
                    Some(first) => {
                        let help = format!("rename or remove this one, or the one at {}", first.place.location());
                        self.reject(place.problem(format!("the row {id:?} is written twice")).help(help));
                    }
                    None => layers.push(Layer { overlay: file.overlay.clone(), place }),
                }
            }
        }
        let stacked = rows.into_iter().map(|(id, layers)| (self.stack(table, &id, layers), id));
        stacked.filter(|(layers, _)| !layers.0.is_empty()).map(|(layers, id)| (id, layers)).collect()
    }

    /// Leaves out the layers of mods that set the same value, unless one requires the other.
    fn stack(&mut self, table: &str, row: &str, layers: Vec<Layer>) -> Layers {
        let mut conflicted = BTreeSet::new();
        let is_shared = layers.iter().filter(|layer| layer.overlay.is_some()).count() > 1;
        let leaves: Vec<_> = layers.iter().filter(|_| is_shared).map(|layer| Layers::leaves(&layer.place)).collect();
        for (index, (later, ours)) in layers.iter().zip(&leaves).enumerate() {
            for (earlier, theirs) in layers[..index].iter().zip(&leaves) {
                let (Some(first), Some(second)) = (&earlier.overlay, &later.overlay) else { continue };
                let overrides =
                    self.setup.overrides.iter().any(|(name, required)| name == second && required.contains(first));
                let overlaps = |ours: &str| {
                    theirs.iter().any(|theirs| ours.starts_with(theirs.as_str()) || theirs.starts_with(ours))
                };
                if let Some(leaf) = ours.iter().find(|leaf| overlaps(leaf.as_str())).filter(|_| !overrides) {
                    let value = format!("{row}.{leaf}");
                    let message = format!(
                        "the mods {first:?} and {second:?} both change `{}` in `{table}`",
                        value.trim_end_matches('.')
                    );
                    let help = "neither changes this row until you disable one, or one requires the other";
                    self.report.conflicts.push(later.place.problem(message).help(help));
                    conflicted.extend([first.clone(), second.clone()]);
                }
            }
        }
        let kept =
            layers.into_iter().filter(|layer| !layer.overlay.as_ref().is_some_and(|name| conflicted.contains(name)));
        let places = kept.enumerate().map(|(index, layer)| {
            let overlaid = layer.overlay.map(|by| Overlaid {
                by,
                table: table.to_owned(),
                row: row.to_owned(),
                added: index == 0,
            });
            self.report.overlaid.extend(overlaid);
            layer.place
        });
        Layers(places.collect())
    }

    /// Adds problems for what nothing read, which is usually a misspelt name.
    pub(crate) fn finish(mut self) -> Report {
        if self.report.problems.is_empty() && !self.setup.authority {
            for file in self.setup.content.iter().filter(|file| !self.read.iter().any(|table| is_in(table, &file.name)))
            {
                let problem = file.place.problem(format!("{:?} has no table named {:?}", self.feature, file.name));
                self.report.problems.push(problem.help(did_you_mean(&file.name, &self.read)));
            }
            if let Some(settings) = self.setup.settings.filter(|_| !self.read_settings) {
                self.report
                    .problems
                    .push(settings.problem(format!("{:?} takes no settings", self.feature)).help("remove them"));
            }
        }
        self.report
    }
}

fn is_in(table: &str, file: &str) -> bool {
    file.strip_prefix(table).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

/// `Debug` gives a huge number an exponent, where `Display` would spell it out.
fn as_written(number: &impl Debug) -> String {
    format!("{number:?}").trim_end_matches(".0").to_owned()
}

fn in_words<T: Debug>(range: &impl RangeBounds<T>) -> String {
    let end = |bound: Bound<&T>, included: &str, excluded: &str| match bound {
        Bound::Included(number) => Some(format!("{included} {}", as_written(number))),
        Bound::Excluded(number) => Some(format!("{excluded} {}", as_written(number))),
        Bound::Unbounded => None,
    };
    match (range.start_bound(), range.end_bound()) {
        (Bound::Included(least), Bound::Included(most)) => {
            format!("from {} to {}", as_written(least), as_written(most))
        }
        (least, most) => {
            let ends = [end(least, "of at least", "above"), end(most, "up to", "below")];
            Vec::from_iter(ends.into_iter().flatten()).join(" and ")
        }
    }
}
