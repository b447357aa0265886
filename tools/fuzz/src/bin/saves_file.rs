//! A player's saves and their backup, damaged anywhere. What opens was once committed, and no loss goes untold.
#![no_main]

use keel_contracts::protocol::{RecordKey, StoredValue};
use keel_store::{Records, Store, StoreError};
use std::{fs, sync::LazyLock};

const FILES: [&str; 2] = ["saves.db", "saves.backup.db"];

/// A file as it was written, and the records in it.
struct Sound {
    bytes: Vec<u8>,
    /// Where its bytes are not 0. Most of a small file is.
    written: Vec<usize>,
    records: Records,
}

/// The saves, and a backup that is one commit behind.
static SOUND: LazyLock<[Sound; 2]> = LazyLock::new(|| {
    let folder = tempfile::tempdir().unwrap();
    let commit = |changes: &[(&str, Option<&[u8]>)]| {
        let key = |key: &str| RecordKey { feature: "bank".into(), collection: "coins".into(), key: key.into() };
        let value = |bytes: &[u8]| StoredValue { version: 1, rank: bytes.len() as i64, bytes: bytes.to_vec().into() };
        let (store, _) = Store::open(folder.path()).unwrap();
        store.commit(changes.iter().map(|(name, bytes)| (key(name), bytes.map(value))).collect());
        store.close().unwrap();
        let bytes = fs::read(folder.path().join(FILES[0])).unwrap();
        let written = (0..bytes.len()).filter(|at| bytes[*at] != 0).collect();
        Sound { bytes, written, records: Store::open(folder.path()).unwrap().1 }
    };
    // The longest spills onto a page of its own.
    let backup =
        commit(&[("ann", Some(b"ten")), ("bob", Some(b"five")), ("cy", Some(b"one")), ("log", Some(&[0; 5000]))]);
    [commit(&[("ann", Some(b"nine")), ("cy", None), ("di", Some(b"two"))]), backup]
});

/// Each four bytes of an input are one blow: its kind and file, its place, and the byte that it leaves.
fn damaged(input: &[u8]) -> [Vec<u8>; 2] {
    let mut files = SOUND.each_ref().map(|sound| sound.bytes.clone());
    for &[kind, high, low, byte] in input.as_chunks().0 {
        let (file, place) = (usize::from(kind & 1), usize::from(u16::from_be_bytes([high, low])));
        let (bytes, written) = (&mut files[file], &SOUND[file].written);
        let at = if kind & 2 == 0 { written[place % written.len()] } else { place % SOUND[file].bytes.len() };
        match kind {
            0xfe.. => bytes.truncate(at),
            _ => bytes.get_mut(at).into_iter().for_each(|old| *old = byte),
        }
    }
    files
}

fn samples() -> impl Iterator<Item = Vec<u8>> {
    (0..SOUND[0].written.len() as u16).step_by(7).map(|place| [&[0][..], &place.to_be_bytes(), b"x"].concat())
}

libfuzzer_sys::fuzz_target!(init: keel_fuzz::sow("saves_file", samples()), |input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    FILES.into_iter().zip(damaged(input)).for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let (store, mut records) = match Store::open(folder.path()) {
        Err(StoreError::Newer { .. }) => return,
        opened => opened.unwrap(),
    };
    assert!(records.is_empty() || SOUND.iter().any(|sound| sound.records == records), "{records:?}");
    let notices = store.notices();
    assert!(records == SOUND[0].records || !notices.is_empty());

    // The game goes on from there, and is saved.
    let (key, value) = SOUND[1].records.first_key_value().unwrap();
    store.commit(vec![(key.clone(), Some(value.clone()))]);
    records.insert(key.clone(), value.clone());
    store.close().unwrap_or_else(|error| panic!("{error}, after {notices:?}"));
    assert_eq!(Store::open(folder.path()).unwrap().1, records);
});
