//! Packing a folder into bytes, and unpacking it into a cache.

use keel_package::bundle::{pack, unpack};
use std::{
    fs,
    time::{Duration, SystemTime},
};
use tempfile::tempdir;

const FILE: &str = "content/château d'eau/rules.ron";

fn bundle(text: &str) -> Vec<u8> {
    let folder = tempdir().unwrap();
    fs::create_dir_all(folder.path().join(FILE).parent().unwrap()).unwrap();
    fs::write(folder.path().join(FILE), text).unwrap();
    fs::write(folder.path().join(".gitignore"), "/target").unwrap();
    pack(folder.path()).unwrap()
}

#[test]
fn equal_files_are_unpacked_once_and_different_ones_beside_them() {
    let cache = tempdir().unwrap();
    let first = unpack(&bundle("one"), cache.path()).unwrap();
    assert_eq!(fs::read_to_string(first.join(FILE)).unwrap(), "one");
    assert_eq!(fs::read_to_string(first.join(".gitignore")).unwrap(), "/target");

    fs::write(first.join("witness"), "").unwrap();
    assert_eq!(unpack(&bundle("one"), cache.path()).unwrap(), first);
    let second = unpack(&bundle("two"), cache.path()).unwrap();
    assert_eq!(fs::read_to_string(second.join(FILE)).unwrap(), "two");
    assert!(first.join("witness").exists());
}

#[test]
fn a_file_that_is_lost_or_cut_short_comes_back() {
    let (cache, bundle) = (tempdir().unwrap(), bundle("whole"));
    let file = unpack(&bundle, cache.path()).unwrap().join(FILE);
    for damage in [|file| fs::remove_file(file), |file| fs::write(file, "wh")] {
        damage(&file).unwrap();
        unpack(&bundle, cache.path()).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "whole");
    }
}

#[test]
fn programs_that_start_together_each_find_it_whole() {
    let (cache, text) = (tempdir().unwrap(), "row, ".repeat(200_000));
    let bundle = bundle(&text);
    std::thread::scope(|threads| {
        for _ in 0..8 {
            threads.spawn(|| {
                assert!(fs::read_to_string(unpack(&bundle, cache.path()).unwrap().join(FILE)).unwrap() == text)
            });
        }
    });
}

#[test]
fn a_bundle_cut_anywhere_is_refused_and_leaves_nothing_to_be_used() {
    let (cache, bundle) = (tempdir().unwrap(), bundle("whole"));
    for length in 0..bundle.len() {
        assert!(unpack(&bundle[..length], cache.path()).is_err(), "{length} bytes were enough");
    }
    assert_eq!(fs::read_to_string(unpack(&bundle, cache.path()).unwrap().join(FILE)).unwrap(), "whole");
}

#[test]
fn an_upgrade_clears_a_version_that_has_long_been_unused() {
    let cache = tempdir().unwrap();
    let old = unpack(&bundle("old"), cache.path()).unwrap();
    let last_year = SystemTime::now() - Duration::from_secs(365 * 24 * 60 * 60);
    fs::File::open(old.join(".inventory")).unwrap().set_modified(last_year).unwrap();
    unpack(&bundle("new"), cache.path()).unwrap();
    assert!(!old.exists());
}
