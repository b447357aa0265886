//! Saving and backing up on a healthy disk, alone or beside another copy of the game.

use crate::saves::*;
use keel_contracts::{
    protocol::{RecordKey, StoredValue},
    topics::Tone,
};
use keel_store::{Pace, Records, Store, StoreError};
use proptest::{collection::vec, option, prelude::*, test_runner::RngSeed};
use std::time::Duration;

fn change() -> impl Strategy<Value = Change> {
    let key =
        ("[ab]", "[c\0]?", "[é']{0,2}").prop_map(|(feature, collection, key)| RecordKey { feature, collection, key });
    let value = (any::<u32>(), any::<i64>(), vec(any::<u8>(), 0..4)).prop_map(|(version, rank, bytes)| StoredValue {
        version,
        rank,
        bytes: bytes.into(),
    });
    (key, option::of(value))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn each_start_finds_what_the_last_one_committed(runs in vec(vec(vec(change(), 0..6), 0..6), 1..4)) {
        let (saves, mut expected) = (Saves::empty(), Records::new());
        for scopes in runs {
            let (store, _) = Store::open_paced(saves.dir(), EAGER).unwrap();
            for scope in scopes {
                store.commit(scope.clone());
                for (key, value) in scope {
                    expected.remove(&key);
                    expected.extend(value.map(|value| (key, value)));
                }
            }
            store.close().unwrap();
            prop_assert_eq!(&saves.load(), &expected);
        }
    }
}

#[test]
fn the_folder_is_made_and_dropping_the_store_saves() {
    let saves = Saves::empty();
    let dir = saves.path("not/yet/here");
    let (store, found) = Store::open(&dir).unwrap();
    assert_eq!((found, store.notices()), (Records::new(), vec![]));
    store.commit(vec![put("gold", "5")]);
    drop(store);
    assert_eq!(Store::open(&dir).unwrap().1, records(&[("gold", "5")]));
}

#[test]
fn commits_reach_the_primary_and_the_backup_unasked() {
    let saves = Saves::empty();
    let (store, _) = Store::open_paced(saves.dir(), EAGER).unwrap();
    for gold in ["5", "6"] {
        store.commit(vec![put("gold", gold)]);
        eventually(|| (saves.path(BACKUP).exists() && saves.backed_up() == records(&[("gold", gold)])).then_some(()));
        assert_eq!(saves.open().1, records(&[("gold", gold)]));
    }
}

#[test]
fn the_backup_waits_for_its_turn_or_for_the_close() {
    let saves = Saves::empty();
    let (store, _) = saves.open();
    for gold in ["5", "6", "7"] {
        store.commit(vec![put("gold", gold)]);
        store.flush().unwrap();
    }
    assert_eq!(saves.backed_up(), records(&[("gold", "5")]));
    store.close().unwrap();
    assert_eq!(saves.backed_up(), records(&[("gold", "7")]));
}

#[test]
fn a_large_backup_is_amended_where_it_lies_and_made_again_once_damaged() {
    let hoard = "x".repeat(2 << 20);
    let saves = Saves::holding(vec![put("hoard", &hoard), put("gold", "1"), put("sword", "dull")]);
    std::fs::hard_link(saves.path(BACKUP), saves.path("twin")).unwrap();
    saves.save(vec![put("gold", "2"), erase("sword")]);
    assert!(saves.bytes(BACKUP) == saves.bytes("twin"), "it was written whole");
    assert!(saves.backed_up() == records(&[("gold", "2"), ("hoard", &hoard)]));

    let mut damaged = saves.bytes(BACKUP);
    damaged[1 << 20..][..8].fill(b'y');
    std::fs::write(saves.path(BACKUP), damaged).unwrap();
    saves.save(vec![put("gold", "3")]);
    assert!(saves.backed_up() == records(&[("gold", "3"), ("hoard", &hoard)]));
}

#[test]
fn a_backup_that_cannot_be_replaced_warns_once_and_saving_goes_on() {
    let saves = Saves::holding(vec![put("gold", "5")]);
    std::fs::create_dir(saves.path("saves.draft")).unwrap();
    let (store, _) = Store::open_paced(saves.dir(), Pace { backup: Duration::ZERO, ..IDLE }).unwrap();
    for gold in ["6", "7", "8"] {
        store.commit(vec![put("gold", gold)]);
        store.flush().unwrap();
    }
    expect_notice(&store, Tone::Warning, "cannot be backed up");
    store.close().unwrap();
    assert_eq!((saves.open().1, saves.backed_up()), (records(&[("gold", "8")]), records(&[("gold", "5")])));
}

#[test]
fn a_newer_releases_saves_are_refused_and_untouched() {
    let saves = Saves::holding(vec![put("gold", "5")]);
    saves.sql(PRIMARY, "PRAGMA user_version = 2; ALTER TABLE records RENAME TO things;");
    let before = [saves.bytes(PRIMARY), saves.bytes(BACKUP)];
    assert!(matches!(Store::open(saves.dir()), Err(StoreError::Newer { found: 2, .. })));
    assert_eq!([saves.bytes(PRIMARY), saves.bytes(BACKUP)], before);
}

#[test]
fn a_second_copy_reads_the_saves_and_takes_over_when_the_first_leaves_them_unchanged() {
    let saves = Saves::holding(vec![put("gold", "5")]);
    let (first, _) = saves.open();
    let (second, found) = saves.open();
    assert_eq!(found, records(&[("gold", "5")]));
    expect_notice(&second, Tone::Warning, "another copy");

    second.commit(vec![put("gold", "6")]);
    assert!(second.flush().is_err());
    first.close().unwrap();
    second.flush().unwrap();
    expect_notice(&second, Tone::Success, "works again");
    second.close().unwrap();
    assert_eq!(saves.load(), records(&[("gold", "6")]));
}

#[test]
fn a_second_copy_never_writes_over_the_firsts_progress() {
    let saves = Saves::holding(vec![put("gold", "5")]);
    let ((first, _), (second, _)) = (saves.open(), saves.open());
    expect_notice(&second, Tone::Warning, "another copy");
    first.commit(vec![put("gold", "0"), put("sword", "1")]);
    first.close().unwrap();

    second.commit(vec![put("gold", "0"), put("shield", "1")]);
    assert!(second.flush().is_err());
    expect_notice(&second, Tone::Error, "restart");
    let error = second.close().unwrap_err().to_string();
    assert!(error.starts_with("could not save shop/goods/gold, shop/goods/shield: "), "{error}");
    assert_eq!(saves.load(), records(&[("gold", "0"), ("sword", "1")]));
    assert_eq!(saves.backed_up(), saves.load());
}

#[cfg(unix)]
#[test]
fn two_copies_stay_apart_even_if_the_lock_is_deleted() {
    let saves = Saves::holding(vec![put("gold", "5")]);
    let (first, _) = saves.open();
    first.flush().unwrap();
    std::fs::remove_file(saves.path("saves.lock")).unwrap();
    saves.save(vec![put("gold", "0"), put("sword", "1")]);
    first.commit(vec![put("gold", "0"), put("shield", "1")]);
    assert!(first.close().is_err());
    assert_eq!(saves.load(), records(&[("gold", "0"), ("sword", "1")]));
}
