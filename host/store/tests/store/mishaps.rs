//! Kills, full disks and read-only folders. Each needs a process of its own, so the test runs itself as a child.
#![allow(unsafe_code)]

use crate::saves::*;
use keel_contracts::topics::Tone;
use keel_store::{Records, Store, StoreError};
use std::{
    env,
    fs::{self, Permissions},
    io::{BufRead, BufReader},
    os::unix::fs::PermissionsExt,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

const CHILD: &str = "KEEL_STORE_CHILD";

/// The running test again, in a new process that finds `argument` in its environment.
fn child(argument: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(CHILD, argument);
    command
}

fn in_own_process(test: fn()) {
    if env::var_os(CHILD).is_some() {
        return test();
    }
    let output = child("1").output().unwrap();
    let passed = String::from_utf8_lossy(&output.stdout).contains("1 passed");
    assert!(passed, "{}: {}", output.status, String::from_utf8_lossy(&output.stderr));
}

/// Makes every write past this offset of a file fail, as on a full disk.
fn limit_files_to(bytes: Option<libc::rlim_t>) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the pointers are to a live local, and ignoring a signal installs no handler.
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
        assert_eq!(libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit), 0);
        limit.rlim_cur = bytes.unwrap_or(limit.rlim_max);
        assert_eq!(libc::setrlimit(libc::RLIMIT_FSIZE, &limit), 0);
    }
}

/// Root ignores permissions, so it gives up its rights. For anyone else this fails, and changes nothing.
fn become_an_ordinary_user() {
    const NOBODY: libc::uid_t = 65534;
    // SAFETY: it takes no pointer.
    unsafe { libc::setuid(NOBODY) };
}

fn chmod(saves: &Saves, name: &str, mode: u32) {
    fs::set_permissions(saves.path(name), Permissions::from_mode(mode)).unwrap();
}

/// A scope that spans many pages, and both adds and erases.
fn scope(number: u64) -> Vec<Change> {
    let mut changes: Vec<_> =
        (0..20).map(|slot| put(&format!("slot {slot}"), &number.to_string().repeat(900))).collect();
    changes.push(put("number", &number.to_string()));
    changes.push(put(&format!("receipt {number}"), ""));
    changes.push(erase(&format!("receipt {}", number - 1)));
    changes
}

fn last_scope(records: &Records) -> u64 {
    records.get(&key("number")).map_or(0, |value| str::from_utf8(&value.bytes).unwrap().parse().unwrap())
}

#[test]
fn a_kill_during_a_save_leaves_each_scope_whole_or_absent() {
    if let Some(dir) = env::var_os(CHILD) {
        let (store, found) = Store::open_paced(dir, EAGER).unwrap();
        // The loop ends with the kill, or with a panic once the parent stops reading.
        for number in last_scope(&found) + 1.. {
            store.commit(scope(number));
            if number % 3 == 0 {
                store.flush().unwrap();
                println!("\ndurable {number}");
            }
        }
    }

    let saves = Saves::empty();
    for round in 0..40 {
        let mut game = child(saves.dir()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(game.stdout.take().unwrap()).lines();
        let mut promises = lines.filter_map(|line| line.unwrap().strip_prefix("durable ")?.parse::<u64>().ok());
        let first = promises.next().unwrap();
        thread::sleep(Duration::from_micros(370 * round));
        game.kill().unwrap();
        game.wait().unwrap();
        let promised = promises.last().unwrap_or(first);

        let whole = |found: &Records| {
            let expected = scope(last_scope(found)).into_iter().filter_map(|(key, value)| Some((key, value?)));
            *found == expected.collect()
        };
        assert!(!saves.path(BACKUP).exists() || whole(&saves.backed_up()), "round {round}");
        let found = saves.load();
        assert!(whole(&found) && last_scope(&found) >= promised, "round {round}");
    }
}

#[test]
fn a_full_disk_warns_once_keeps_the_writes_and_recovers_by_itself() {
    in_own_process(|| {
        let saves = Saves::holding(vec![put("gold", "5")]);
        let (store, _) = Store::open_paced(saves.dir(), EAGER).unwrap();
        let large = "x".repeat(200_000);
        limit_files_to(Some(64 * 1024));
        for gold in ["4", "3", "2"] {
            store.commit(vec![put("gold", gold), put("map", &large)]);
            let Err(StoreError::Unsaved { keys, .. }) = store.flush() else { panic!("it was saved") };
            assert_eq!(keys, [key("gold"), key("map")]);
        }
        expect_notice(&store, Tone::Warning, "disk is full");
        assert_eq!(saves.open().1, records(&[("gold", "5")]));

        limit_files_to(None);
        let notice = eventually(|| store.notices().pop());
        assert!(notice.severity == Tone::Success && notice.text.contains("works again"), "{notice:?}");
        assert_eq!(saves.open().1, records(&[("gold", "2"), ("map", &large)]));
    });
}

#[test]
fn a_disk_with_no_room_at_all_still_opens_and_the_close_says_what_was_lost() {
    in_own_process(|| {
        for (saves, expected) in
            [(Saves::empty(), Records::new()), (Saves::holding(vec![put("gold", "5")]), records(&[("gold", "5")]))]
        {
            limit_files_to(Some(0));
            let (store, found) = saves.open();
            assert_eq!(found, expected);
            store.commit(vec![put("sword", "1")]);
            let error = store.close().unwrap_err().to_string();
            assert!(error.starts_with("could not save shop/goods/sword: the disk is full"), "{error}");
            limit_files_to(None);
            assert_eq!(saves.load(), expected);
        }
    });
}

#[test]
fn damage_on_a_full_disk_plays_from_the_backup_and_is_mended_later() {
    in_own_process(|| {
        let saves = Saves::holding(vec![put("gold", "5")]);
        fs::write(saves.path(PRIMARY), "garbage").unwrap();
        limit_files_to(Some(0));
        let (store, found) = saves.open();
        assert_eq!(found, records(&[("gold", "5")]));
        assert_eq!(store.notices().len(), 2);
        limit_files_to(None);
        store.commit(vec![put("sword", "1")]);
        store.close().unwrap();
        assert_eq!(saves.load(), records(&[("gold", "5"), ("sword", "1")]));
        assert_eq!(saves.bytes("saves.db.damaged-1"), b"garbage");
    });
}

#[test]
fn a_read_only_folder_is_read_and_is_saved_to_once_it_allows() {
    in_own_process(|| {
        become_an_ordinary_user();
        let saves = Saves::holding(vec![put("gold", "5")]);
        let allow = |write: u32| [PRIMARY, BACKUP, "saves.lock", ""].map(|name| chmod(&saves, name, 0o500 | write));
        allow(0);
        let (store, found) = saves.open();
        assert_eq!(found, records(&[("gold", "5")]));
        store.commit(vec![put("gold", "6")]);
        assert!(store.flush().is_err());
        expect_notice(&store, Tone::Warning, "not being saved");
        allow(0o200);
        store.close().unwrap();
        assert_eq!(saves.load(), records(&[("gold", "6")]));
    });
}

#[test]
fn a_primary_that_is_merely_out_of_reach_is_never_replaced() {
    in_own_process(|| {
        become_an_ordinary_user();
        let saves = Saves::holding(vec![put("gold", "5")]);
        saves.save_without_backup(vec![put("gold", "500")]);
        chmod(&saves, PRIMARY, 0);
        let (store, found) = saves.open();
        assert_eq!(found, records(&[("gold", "5")]));
        expect_notice(&store, Tone::Error, "cannot be read");
        store.commit(vec![put("gold", "6")]);
        assert!(store.flush().is_err());
        chmod(&saves, PRIMARY, 0o600);
        assert!(store.close().is_err());
        assert_eq!(saves.load(), records(&[("gold", "500")]));
    });
}
