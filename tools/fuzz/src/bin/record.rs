//! A stored record of any version, as the real feature that owns it reads, migrates and shows it.
#![no_main]

use keel_contracts::{
    protocol::RecordKey,
    topics::{
        Frame,
        ui::{Action, UiAction},
    },
};
use keel_runtime::{Host, Options, Records};
use keel_store::Store;
use std::{
    fs,
    sync::{LazyLock, Mutex},
};

/// The way to a character's records. Other games ignore it.
const CLICKS: [&str; 4] = ["frontend.start", "frontend.solo", "frontend.slot.0", "frontend.play"];
const TICKS_AFTER_A_CLICK: u32 = 3;

struct Saves {
    records: Records,
    /// Those of this game's features.
    keys: Vec<RecordKey>,
    /// While it lives, later hosts share its copies of the libraries. A copy is never unloaded.
    _first: Mutex<Host>,
}

static SAVES: LazyLock<Saves> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(keel_fuzz::here().join("../../tests/samples/2/saves.db"), folder.path().join("saves.db")).unwrap();
    let (_, records) = Store::open(folder.path()).unwrap();
    let first = play(records.clone());
    let keys = records
        .keys()
        .filter(|key| first.view().is_active(key.feature.trim_start_matches("authority/")))
        .cloned()
        .collect();
    Saves { records, keys, _first: Mutex::new(first) }
});

fn play(records: Records) -> Host {
    let mut host = keel_fuzz::launch(Options { records, ..Options::default() }, keel_fuzz::wish("sparks"));
    host.show(true);
    for id in CLICKS {
        host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
        (0..TICKS_AFTER_A_CLICK).for_each(|_| host.tick());
        host.frame(Frame { size: [1280.0, 720.0], ..Frame::default() });
    }
    for world in ["game", "authority"] {
        assert_eq!(keel_fuzz::faulted(host.world(world).unwrap()), [""; 0], "in {world}");
    }
    host
}

/// An input is a record's place among the keys, its version, and its bytes.
fn samples() -> impl Iterator<Item = Vec<u8>> {
    SAVES.keys.iter().zip(0..=u8::MAX).flat_map(|(key, place)| {
        let value = &SAVES.records[key];
        (0..=value.version as u8).map(move |version| [&[place, version], &value.bytes[..]].concat())
    })
}

libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, max_size: usize, seed: u32| {
    keel_fuzz::mutate_record(input, size, max_size, seed)
});

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("record", samples()), |input: &[u8]| {
    let [place, version, bytes @ ..] = input else { return };
    let mut records = SAVES.records.clone();
    let value = records.get_mut(&SAVES.keys[usize::from(*place) % SAVES.keys.len()]).unwrap();
    (value.version, value.bytes) = (u32::from(*version), bytes.to_vec().into());
    play(records);
});
