//! Backups, and files that are not a server's.

use super::*;

#[test]
fn a_backup_of_a_running_server_restores_into_either_database() {
    let (sqlite, postgres) = (Place::sqlite(), Place::postgres());
    let file = |name: &str| sqlite.folder.path().join(name);
    refusal(ServerStore::back_up(&sqlite.site, &file("none")), "check the name");
    refusal(ServerStore::back_up(&postgres.site, &file("none")), "check the name");
    // More than a page of them.
    let purses = |count| (0..1200).map(move |n| (key(ANN, &n.to_string()), coins(count)));

    for (place, name) in [(&sqlite, "sqlite"), (&postgres, "postgres")] {
        let (mut a, _reader) = (place.open(1), place.open(2));
        a.propose(&[(name, None, Some(1))]);
        a.hears([changed(name, Some(1)), decided(Verdict::Saved)]);
        a.store.ask(Errand::Broadcast(b"a whisper".to_vec()));
        a.lease(ANN).unwrap();
        let mut change_all = |count| {
            let durable = a.commit(purses(count).map(|(key, value)| (key, Some(value))));
            a.hears([durable]);
        };
        change_all(0);
        let (site, backup) = (place.site.clone(), file(name));
        let copying = thread::spawn(move || ServerStore::back_up(&site, &backup));
        (1..).take_while(|_| !copying.is_finished()).for_each(change_all);
        copying.join().unwrap().unwrap();

        assert_eq!(mode(&file(name)), 0o600);
        assert!(!fs::read(file(name)).unwrap().windows(9).any(|bytes| bytes == b"a whisper"));
        refusal(ServerStore::back_up(&place.site, &file(name)), "already exists");
        refusal(ServerStore::restore(&place.site, &file(name)), "stop every server");
        assert_eq!(a.lease(BOB), Ok(Records::new()));
    }

    let holds = |place: &Place, name| {
        let mut server = place.open(1);
        assert_eq!(server.shared, [(shared(name), coins(1))].into());
        let records = server.lease(ANN).unwrap();
        assert_eq!(records, purses(-records[&key(ANN, "0")].rank as u32).collect());
    };
    let sound = fs::read(file("sqlite")).unwrap();
    let spoil = |text: &[u8]| {
        let mut bytes = sound.clone();
        bytes[sound.windows(text.len()).position(|bytes| bytes == text).unwrap() + text.len() - 1] ^= 1;
        bytes
    };
    let (in_a_key, in_a_value) = (spoil(b"bankcoins@1/1199"), spoil(b"sqlite\0\0\xff\xff\xff\xff\xff\x01"));
    for bytes in [in_a_key, in_a_value, sound[..sound.len() / 2].to_vec(), Vec::new(), b"not a database".repeat(99)] {
        fs::write(file("bad"), bytes).unwrap();
        refusal(ServerStore::restore(&postgres.site, &file("bad")), "nothing was restored");
    }
    holds(&postgres, "postgres");

    // A server that was only cut off does not write over what was restored.
    let mut cut_off = Server::open(&postgres.site, 9, FAINT);
    cut_off.lease(ANN).unwrap();
    ServerStore::restore(&postgres.site, &file("sqlite")).unwrap();
    cut_off.pay(&[(ANN, 1)]);
    cut_off.hears([News::Down, News::Lost(ANN)]);
    holds(&postgres, "sqlite");
    ServerStore::restore(&sqlite.site, &file("postgres")).unwrap();
    holds(&sqlite, "postgres");

    // What each restore replaced was kept.
    for (kept, name) in [("sqlite.replaced-1", "postgres"), ("data/server.db.replaced-1", "sqlite")] {
        let empty = Place::sqlite();
        ServerStore::restore(&empty.site, &file(kept)).unwrap();
        holds(&empty, name);
    }
}

#[test]
fn a_file_that_is_not_a_servers_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (saves, notes) = (folder.path().join("saves.db"), folder.path().join("notes"));
    let (store, _) = keel_store::Store::open(folder.path()).unwrap();
    store.commit(vec![(shared("best"), Some(coins(1)))]);
    store.close().unwrap();
    fs::write(&notes, "not a database".repeat(99)).unwrap();
    for (path, fix) in [(saves, "name another file"), (notes, "restore a backup")] {
        let before = fs::read(&path).unwrap();
        refusal(ServerStore::open(&Site::Sqlite(path.clone()), 1), fix);
        assert_eq!(fs::read(&path).unwrap(), before);
    }
}
