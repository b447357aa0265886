//! A player's saves and their backup, damaged anywhere. What opens was once committed, and no loss goes untold.
#![no_main]

use keel_contracts::protocol::{RecordKey, StoredValue};
use keel_fuzz::Sound;
use keel_store::{Records, Store, StoreError};
use std::{fs, sync::LazyLock};

const FILES: [&str; 2] = ["saves.db", "saves.backup.db"];

/// The saves, and a backup that is one commit behind, each with its records.
static SOUND: LazyLock<[(Sound, Records); 2]> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let commit = |changes: &[(&str, Option<&[u8]>)]| {
        let key = |key: &str| RecordKey { feature: "bank".into(), collection: "coins".into(), key: key.into() };
        let value = |bytes: &[u8]| StoredValue { version: 1, rank: bytes.len() as i64, bytes: bytes.to_vec().into() };
        let (store, _) = Store::open(folder.path()).unwrap();
        store.commit(changes.iter().map(|(name, bytes)| (key(name), bytes.map(value))).collect());
        store.close().unwrap();
        (Sound::read(&folder.path().join(FILES[0])), Store::open(folder.path()).unwrap().1)
    };
    // The longest spills onto a page of its own.
    let backup =
        commit(&[("ann", Some(b"ten")), ("bob", Some(b"five")), ("cy", Some(b"one")), ("log", Some(&[0; 5000]))]);
    [commit(&[("ann", Some(b"nine")), ("cy", None), ("di", Some(b"two"))]), backup]
});

/// Each four bytes of an input are one blow, to one file.
fn damaged(input: &[u8]) -> [Vec<u8>; 2] {
    let mut files = SOUND.each_ref().map(|(sound, _)| sound.bytes.clone());
    for blow in input.as_chunks().0 {
        let file = usize::from(blow[0] & 1);
        SOUND[file].0.strike(&mut files[file], *blow);
    }
    files
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("saves_file", SOUND[0].0.samples(0, 100)), |input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    FILES.into_iter().zip(damaged(input)).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let (store, mut records) = match Store::open(folder.path()) {
        Err(StoreError::Newer { .. }) => return,
        opened => opened.unwrap(),
    };
    assert!(records.is_empty() || SOUND.iter().any(|(_, sound)| *sound == records), "{records:?}");
    let notices = store.notices();
    assert!(records == SOUND[0].1 || !notices.is_empty());

    // The game goes on from there, and is saved.
    let (key, value) = SOUND[1].1.first_key_value().unwrap();
    store.commit(vec![(key.clone(), Some(value.clone()))]);
    records.insert(key.clone(), value.clone());
    store.close().unwrap_or_else(|error| panic!("{error}, after {notices:?}"));
    assert_eq!(Store::open(folder.path()).unwrap().1, records);
});
