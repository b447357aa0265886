//! What an untrusted mod cannot do, and what it costs the game when it tries.
#![cfg(target_os = "linux")]

use keel_contracts::topics::{Frame, Toast, mods::Standing, ui::Screen};
use keel_mod_fixtures::topics::{Deed, Water};
use keel_runtime::{Folders, Options};
use keel_tests::{Bench, Trace, gardens::*, program, start, tick};
use std::{
    collections::BTreeMap,
    fs,
    io::{BufRead, BufReader},
    net::TcpListener,
    os::unix::{fs::PermissionsExt, net::UnixListener},
    process::{Command, Stdio},
};

#[test]
fn an_isolated_mod_reaches_none_of_what_a_trusted_one_does() {
    let bench = Bench::new();
    let files = ["home/diary", "home/letter", "descriptor"].map(|file| bench.write(file, "mine"));
    fs::set_permissions(bench.write("home/script", "#!/bin/sh\n"), fs::Permissions::from_mode(0o755)).unwrap();
    let (tcp, _unix) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), UnixListener::bind(bench.path("home/socket")).unwrap());
    let port = tcp.local_addr().unwrap().port();
    bench.put("mods", &format!("rogue folder={} port={port}", bench.path("home").display()));
    bench.write("game.ron", "()");
    let attempts = || -> BTreeMap<String, bool> {
        let mut shell = Command::new("sh");
        shell.args(["-c", r#"exec "$0" run game.ron --data-dir . --ticks 1 --json 9>>descriptor"#]).arg(program());
        shell.current_dir(bench.path("")).env("XDG_CACHE_HOME", bench.path("cache")).env("KEEL_TEST_VARIABLE", "mine");
        let output = shell.output().unwrap();
        let mut summary: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        serde_json::from_value(summary["state"]["rogue.attempts"].take()).unwrap_or_else(|_| panic!("{output:?}"))
    };

    let isolated = attempts();
    assert!(isolated.len() == 26 && !isolated.values().any(|worked| *worked), "{isolated:#?}");
    assert!(files.iter().all(|file| fs::read(file).unwrap() == b"mine"));
    tcp.set_nonblocking(true).unwrap();
    assert!(tcp.accept().is_err());

    bench.trust_mods();
    let trusted = attempts();
    assert!(trusted.len() == 26 && trusted.values().all(|worked| *worked), "{trusted:#?}");
}

#[test]
fn whatever_a_mod_does_ends_it_alone_with_a_message_and_a_new_build_brings_it_back() {
    let bench = Bench::garden();
    bench.put("mods", "rogue");
    let mut host = bench.launch(GARDEN);
    let trace = Trace::of(&mut host, &["keel.feature.faulted", "garden.bloomed"]);
    tick(&mut host, 20);
    for (deed, ticks, message) in [
        (Deed::Panic, 1, "the rogue was told to"),
        (Deed::Abort, 1, "it aborted"),
        (Deed::Segfault, 1, "segmentation fault"),
        (Deed::Loop, 1, "it held up the game for too long"),
        (Deed::Allocate, 1, "ran out of its 512 MiB of memory"),
        (Deed::HoardRows, 18, "its topics hold more than 16 MiB"),
        (Deed::Flood, 1, "it flooded the router"),
        (Deed::Oversize, 1, "it sent a message of more than 16 MiB"),
        (Deed::Malformed, 1, "it sent a malformed message on `keel.ui.toast`"),
        (Deed::Torn, 1, "it sent a malformed message"),
        (Deed::Forge, 1, "its manifest does not declare"),
        (Deed::BadRequest, 1, "it sent a malformed request"),
        (Deed::Commit, 1, "a transaction that it had not begun"),
        (Deed::Despawn, 1, "another feature's entity"),
        (Deed::HoardState, 60, "its saved state is more than 4 MiB"),
    ] {
        assert_eq!(status(&mut host, "rogue"), "active", "before {deed:?}");
        host.post(&deed);
        tick(&mut host, ticks);
        let faults = trace.take("keel.feature.faulted");
        assert_eq!(faults.iter().map(|fault| &fault["feature"]).collect::<Vec<_>>(), ["rogue"], "{deed:?}");
        assert_says(toasts(&mut host), message);
        assert_says(listed(&mut host, "rogue").problems.concat(), message);
        bench.put("mods", "rogue");
        host.reload();
    }
    let weather = weather(&host);
    assert_eq!((weather.height, weather.water), (host.view().ticks(), 0));
    assert!(trace.take("garden.bloomed").iter().all(|bloom| bloom["petals"] == 5));
}

#[test]
fn a_mod_that_dies_as_it_is_opened_is_refused() {
    let bench = Bench::garden();
    bench.put("mods", "rogue deed=abort");
    let mut host = bench.launch(GARDEN);
    assert_says(listed(&mut host, "rogue").problems.concat(), "it aborted");
    assert_eq!(weather(&host).height, 1);
}

#[test]
fn a_mods_records_have_a_quota() {
    let bench = Bench::garden();
    bench.put("mods", "rogue");
    let mut host = bench.launch(GARDEN);
    for _ in 0..4 {
        host.post(&Deed::HoardRecords);
        host.tick();
    }
    assert_eq!(toasts(&mut host), "saved\nsaved\nsaved\nthis feature may store 4 MiB at most\n");
}

#[test]
fn a_mod_reaches_only_its_own_records() {
    let bench = Bench::garden();
    let mut host = bench.launch(GARDEN);
    host.post(&Water(50));
    host.tick();
    bench.put("mods", "visitor");
    host.reload();
    host.tick();
    assert_eq!((diary(&host).visits, weather(&host).water), (1, 50));
}

#[test]
fn a_topic_that_is_not_open_to_mods_takes_trust() {
    let bench = Bench::garden();
    for (word, topic) in [
        ("also=pay", "garden.pay"),
        ("also=open-pay", "garden.pay"),
        ("also=frost", "garden.frost"),
        ("also=bloom", "garden.bloomed"),
        ("also=weather", "garden.weather"),
        ("also=button", "keel.input.button"),
        ("also=pause", "keel.time.pause"),
        ("also=launch", "keel.experience.launch"),
        ("also=trust", "keel.mods.command"),
        ("also=rewind", "keel.inspect.command"),
        ("chat", "keel.ui.private"),
    ] {
        bench.put("mods", &format!("visitor {word}"));
        let mut host = bench.launch(GARDEN);
        let why = format!("uses `{topic}` in a way that is not open to untrusted mods");
        assert_says(listed(&mut host, "visitor").problems.concat(), &why);
        assert_eq!((status(&mut host, "visitor"), status(&mut host, "garden")), ("rejected", "active"));
    }
    bench.trust_mods();
    assert_eq!(status(&mut bench.launch(GARDEN), "visitor"), "active");
}

#[test]
fn trust_is_tied_to_a_librarys_bytes() {
    let bench = Bench::garden();
    bench.put("mods", "visitor also=pay");
    let mut host = bench.launch(GARDEN);
    trust(&mut host, "visitor", true);
    assert_eq!(status(&mut host, "visitor"), "active");
    trust(&mut host, "visitor", false);
    assert_eq!(status(&mut host, "visitor"), "rejected");
    trust(&mut host, "visitor", true);

    bench.put("mods", "visitor also=pay updated");
    let mut host = bench.launch(GARDEN);
    assert_eq!(listed(&mut host, "visitor").features[0].standing, Standing::Isolated);
    assert_eq!(status(&mut host, "visitor"), "rejected");
}

#[test]
fn an_untrusted_mod_shows_no_widgets_where_trust_can_be_granted() {
    let bench = Bench::garden();
    bench.put("mods", "visitor form");
    let is_shown = |experience| {
        let mut host = bench.launch(experience);
        host.frame(Frame::default());
        host.take::<Screen>().iter().any(|(from, _)| **from == *"visitor")
    };
    assert!(is_shown(GARDEN));
    assert!(!is_shown(r#"(features: ["garden", "mods-page"])"#));
}

#[test]
fn an_untrusted_mod_that_arrives_is_announced_and_cannot_cover_the_pause_menu() {
    let bench = Bench::garden();
    let mut host = bench.launch(GARDEN);
    bench.put("mods", "visitor form");
    host.reload();
    assert!(host.take::<Toast>().iter().any(|(_, toast)| toast.text == "Added visitor"));
    host.frame(Frame::default());
    let (_, screen) = host.take::<Screen>().into_iter().find(|(from, _)| **from == *"visitor").unwrap();
    assert!(screen.layer < stock_contracts::menu::PAUSE_LAYER && !screen.closable);
}

#[test]
fn where_nothing_can_be_confined_a_mod_stays_off_until_it_is_trusted() {
    let bench = Bench::garden();
    // With no descriptor to spare for a Landlock ruleset and its rule, confining fails.
    let script = format!("#!/bin/sh\ncase $1 in *confined) ulimit -n 4;; esac\nexec {:?} \"$@\"\n", program());
    let child_program = bench.write("child", script);
    fs::set_permissions(&child_program, fs::Permissions::from_mode(0o755)).unwrap();
    bench.put("mods", "visitor");
    let folders = Folders { child_program, ..bench.folders() };
    let mut host = start(Options { folders, ..bench.options() }, bench.experience(GARDEN));
    let problems = listed(&mut host, "visitor").problems.concat();
    assert_says(&problems, "this system cannot confine it");
    assert_says(&problems, "it stays off unless you trust it");
    assert_eq!(status(&mut host, "visitor"), "absent");
    trust(&mut host, "visitor", true);
    assert_eq!((status(&mut host, "visitor"), listed(&mut host, "visitor").problems), ("active", Vec::new()));
}

#[test]
fn a_mod_gives_the_same_state_isolated_trusted_and_moved_between_the_two() {
    let run = |trusted_at: &[u64]| {
        let bench = Bench::garden();
        bench.put("mods", "visitor");
        let mut host = bench.launch(GARDEN);
        for half in 0..2 {
            trust(&mut host, "visitor", trusted_at.contains(&half));
            tick(&mut host, 40);
        }
        assert!(diary(&host).luck > 0 && weather(&host).water > 0);
        host.summary().state_hash
    };
    assert_eq!([run(&[0, 1]), run(&[0]), run(&[1])].to_vec(), vec![run(&[]); 3]);
}

#[test]
fn a_trusted_feature_that_hangs_is_named_in_the_log() {
    let bench = Bench::new();
    let (game, rogue) = (bench.write("game.ron", "()"), bench.put("features", "rogue deed=loop"));
    let mut keel =
        bench.command().arg("run").arg(game).arg("--with").arg(rogue).stderr(Stdio::piped()).spawn().unwrap();
    let line = BufReader::new(keel.stderr.take().unwrap()).lines().next();
    keel.kill().and_then(|()| keel.wait()).unwrap();
    assert_says(line.unwrap().unwrap(), "[rogue] rogue has not returned for 2 seconds");
}
