//! The files that people write, as in a mod: taken apart, read into a type, and each mistake placed.
#![no_main]

use keel_contracts::content::Place;
use serde::Deserialize;
use std::{collections::BTreeMap, fs};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Experience {
    title: String,
    hidden: bool,
    features: Vec<String>,
    settings: BTreeMap<String, Option<(f32, u8)>>,
}

fn samples() -> Vec<Vec<u8>> {
    let folders = keel_fuzz::folders();
    let folders = [folders.experiences[1].clone(), folders.content[0].join("sparks")];
    let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap().flatten());
    files.filter_map(|file| fs::read(file.path()).ok()).filter(|text| text.len() < 1500).collect()
}

fn take_apart(place: &Place, depth: u32) {
    _ = (place.location(), place.parse::<Experience>());
    let parts = place.entries().into_iter().map(|(_, part)| part).chain(place.items());
    parts.take(4).filter(|_| depth < 3).for_each(|part| take_apart(&part, depth + 1));
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("ron_text", samples()), |input: &[u8]| {
    if let Ok(place) = Place::root("fuzz.ron", String::from_utf8_lossy(input).into_owned()) {
        take_apart(&place, 0);
    }
});
