//! Damaged files, at the start and in play.

use crate::saves::*;
use keel_contracts::{Rng, topics::Tone};
use keel_store::{Records, Store, StoreError};
use std::fs;

const SET_ASIDE: &str = "saves.db.damaged-1";

/// The backup is from before the sword was bought.
fn after_a_trade() -> Saves {
    let saves = Saves::holding(vec![put("gold", "plenty"), put("name", "unchanged"), put("voucher", "unspent")]);
    saves.save_without_backup(vec![put("gold", "little"), put("sword", "sharp"), erase("voucher")]);
    saves
}

fn before_the_trade() -> Records {
    records(&[("gold", "plenty"), ("name", "unchanged"), ("voucher", "unspent")])
}

fn with_the_sword() -> Records {
    records(&[("gold", "little"), ("name", "unchanged"), ("sword", "sharp")])
}

#[test]
fn an_unreadable_primary_is_set_aside_and_the_backup_is_loaded() {
    let sound = after_a_trade().bytes(PRIMARY);
    for damaged in
        [&b"not a database, but long enough to have a header".repeat(200)[..], &sound[..5000], &[0; 8192], &[]]
    {
        let saves = after_a_trade();
        fs::write(saves.path(PRIMARY), damaged).unwrap();
        let (store, found) = saves.open();
        assert_eq!(found, before_the_trade());
        assert!(expect_notice(&store, Tone::Warning, "backup was loaded").contains(SET_ASIDE));
        store.close().unwrap();
        assert_eq!(saves.bytes(SET_ASIDE), damaged);
        assert_eq!((saves.load(), saves.backed_up()), (before_the_trade(), before_the_trade()));
    }
}

#[test]
fn a_file_that_ends_within_a_long_record_is_repaired_and_saving_goes_on() {
    let story = "once upon a time ".repeat(300);
    let saves = Saves::holding(vec![put("story", &story)]);
    let sound = saves.bytes(PRIMARY);
    fs::write(saves.path(PRIMARY), &sound[..sound.len() - 2000]).unwrap();
    let (store, _) = saves.open();
    expect_notice(&store, Tone::Warning, "Nothing was lost");
    store.commit(vec![put("gold", "new")]);
    store.close().unwrap();
    assert_eq!(saves.load(), records(&[("gold", "new"), ("story", &story)]));
}

#[test]
fn a_missing_primary_is_restored_and_its_journals_move_out_of_the_way() {
    let saves = after_a_trade();
    fs::remove_file(saves.path(PRIMARY)).unwrap();
    fs::write(saves.path("saves.db-journal"), "journal").unwrap();
    fs::write(saves.path("saves.db-wal"), "log").unwrap();
    let (store, found) = saves.open();
    assert_eq!(found, before_the_trade());
    expect_notice(&store, Tone::Warning, "backup was loaded");
    assert_eq!(saves.bytes("saves.db.damaged-1-journal"), b"journal");
    assert_eq!(saves.bytes("saves.db.damaged-1-wal"), b"log");
}

#[test]
fn damage_to_a_record_that_the_backup_has_loses_nothing() {
    for text in ["unchanged", "name"] {
        let saves = after_a_trade();
        saves.spoil(PRIMARY, text);
        let (store, found) = saves.open();
        assert_eq!(found, with_the_sword());
        expect_notice(&store, Tone::Warning, "Nothing was lost");
    }
}

#[test]
fn damage_to_half_of_a_trade_undoes_all_of_it() {
    let saves = after_a_trade();
    saves.spoil(PRIMARY, "little");
    assert_eq!(saves.open().1, before_the_trade());
}

#[test]
fn a_row_that_vanished_is_noticed() {
    let saves = after_a_trade();
    saves.sql(PRIMARY, "DELETE FROM records WHERE key = 'sword'");
    assert_eq!(saves.open().1, before_the_trade());
}

#[test]
fn when_both_are_damaged_both_are_kept_and_saving_starts_afresh() {
    let saves = after_a_trade();
    fs::write(saves.path(PRIMARY), "one").unwrap();
    fs::write(saves.path(BACKUP), "two").unwrap();
    let (store, found) = saves.open();
    assert_eq!(found, Records::new());
    expect_notice(&store, Tone::Error, "saves.db.damaged-1 and saves.backup.db.damaged-1");
    store.commit(vec![put("gold", "new")]);
    store.close().unwrap();
    assert_eq!([saves.bytes(SET_ASIDE), saves.bytes("saves.backup.db.damaged-1")], [b"one", b"two"]);
    assert_eq!(saves.load(), records(&[("gold", "new")]));
}

#[test]
fn two_files_damaged_in_different_records_mend_each_other() {
    let saves = after_a_trade();
    saves.spoil(PRIMARY, "little");
    saves.spoil(BACKUP, "unchanged");
    assert_eq!(saves.open().1, before_the_trade());
}

#[test]
fn later_damage_does_not_replace_what_was_set_aside() {
    let saves = after_a_trade();
    for garbage in ["one", "two"] {
        fs::write(saves.path(PRIMARY), garbage).unwrap();
        saves.open().0.close().unwrap();
    }
    assert_eq!([saves.bytes(SET_ASIDE), saves.bytes("saves.db.damaged-2")], [b"one", b"two"]);
}

#[test]
fn a_damaged_backup_is_made_again() {
    let saves = after_a_trade();
    saves.spoil(BACKUP, "plenty");
    assert_eq!(saves.load(), with_the_sword());
    assert_eq!(saves.backed_up(), with_the_sword());
}

#[test]
fn a_newer_releases_backup_is_never_replaced() {
    let saves = after_a_trade();
    saves.sql(BACKUP, "PRAGMA user_version = 2");
    let backup = saves.bytes(BACKUP);
    saves.save(vec![put("gold", "none")]);
    fs::write(saves.path(PRIMARY), "garbage").unwrap();
    assert!(matches!(Store::open(saves.dir()), Err(StoreError::Newer { .. })));
    assert_eq!(saves.bytes(BACKUP), backup);
}

#[test]
fn silent_damage_in_play_never_reaches_the_backup() {
    let saves = after_a_trade();
    let (store, _) = saves.open();
    saves.spoil(PRIMARY, "sharp");
    store.commit(vec![erase("name")]);
    store.close().unwrap();
    let expected = records(&[("gold", "little"), ("sword", "sharp")]);
    assert_eq!((saves.backed_up(), saves.open().1), (expected.clone(), expected));
}

#[test]
fn a_primary_wrecked_or_deleted_in_play_is_written_anew() {
    let saves = after_a_trade();
    let (store, _) = saves.open();
    fs::write(saves.path(PRIMARY), "garbage").unwrap();
    store.commit(vec![erase("name")]);
    store.flush().unwrap();
    expect_notice(&store, Tone::Warning, SET_ASIDE);
    fs::remove_file(saves.path(PRIMARY)).unwrap();
    store.commit(vec![erase("gold")]);
    store.close().unwrap();
    assert_eq!(saves.load(), records(&[("sword", "sharp")]));
}

#[test]
fn any_flipped_bit_leaves_a_state_that_was_committed_and_can_be_saved_to() {
    const SCHEMA_VERSION_AT: std::ops::Range<usize> = 60..64;
    let original = after_a_trade();
    let (primary, backup) = (original.bytes(PRIMARY), original.bytes(BACKUP));
    let mut rng = Rng::new(1);
    // The whole header, and a sample of the other bytes that are in use.
    let used = (100..primary.len()).filter(|&at| primary[at] != 0).step_by(5);
    for at in (0..100).chain(used).filter(|at| !SCHEMA_VERSION_AT.contains(at)) {
        let (saves, mut damaged) = (Saves::empty(), primary.clone());
        damaged[at] ^= 1 << rng.below(8);
        fs::write(saves.path(PRIMARY), damaged).unwrap();
        fs::write(saves.path(BACKUP), &backup).unwrap();

        let (store, mut found) = saves.open();
        assert!(found == with_the_sword() || (found == before_the_trade() && !store.notices().is_empty()), "byte {at}");
        store.commit(vec![put("gold", "spent")]);
        store.close().unwrap_or_else(|error| panic!("byte {at}: {error}"));
        found.extend(records(&[("gold", "spent")]));
        assert_eq!(saves.open().1, found, "byte {at}");
    }
}
