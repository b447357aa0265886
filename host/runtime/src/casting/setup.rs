//! What a feature's instance is made from: its settings and its content.

use crate::catalog::Catalog;
use keel_contracts::{Problem, content::Place, protocol::Setup};
use std::collections::BTreeSet;

/// Also returns what could not be read, each with the mod that it is in.
pub fn gather(
    catalog: &Catalog,
    feature: &str,
    seed: u64,
    settings: Option<Result<Place, Problem>>,
    left_out: &BTreeSet<String>,
) -> (Setup, Vec<(Option<String>, Problem)>) {
    let (mut content, mut unread) = (Vec::new(), Vec::new());
    for file in catalog.content(feature, left_out) {
        _ = file.map(|file| content.push(file)).map_err(|failure| unread.push(failure));
    }
    let settings = settings.and_then(|settings| settings.map_err(|problem| unread.push((None, problem))).ok());
    let overlays = BTreeSet::from_iter(content.iter().filter_map(|file| file.overlay.as_ref()));
    let overriders = catalog.mods.iter().filter(|own| overlays.contains(&own.name));
    let overrides = overriders.map(|own| (own.name.clone(), own.builds_on.iter().cloned().collect())).collect();
    (Setup { authority: false, seed, settings, content, overrides, cache_keys: Vec::new() }, unread)
}

pub fn hash(setup: &Setup) -> blake3::Hash {
    let content: Vec<_> = setup.content.iter().map(|file| (&file.name, &file.overlay, file.place.text())).collect();
    let mut hasher = blake3::Hasher::new();
    postcard::to_io(&(setup.settings.as_ref().map(Place::text), content, &setup.overrides), &mut hasher)
        .expect("a hasher takes any write");
    hasher.finalize()
}
