//! New code and new content in a running game.

use keel_contracts::topics::{
    Frame,
    input::{Button, Control, Key},
    ui::Screen,
};
use keel_fixtures::Step::*;
use keel_tests::{
    Bench, Trace, program,
    puppets::{Theatre, assert_says, dialled, find, listing, say, stripped},
    tick,
};
use serde_json::json;
use std::fs;
use stock_contracts::Bindings;

const NOTHING: [&str; 0] = [];

#[test]
fn new_code_takes_over_with_the_old_state_and_does_not_start_again() {
    let bench = Bench::with(&[("alpha", "notes-build build=1 owns-score"), ("beta", "hears-score")]);
    let experience = r#"(features: ["alpha", "beta"], settings: {"alpha": (start: [Count(1)], stop: [Say("bye")])})"#;
    let mut theatre = Theatre::new(bench, experience);
    theatre.tell("alpha", [Count(4), SetScore(Some(9)), SetBoost(Some(2)), After(20, vec![Time])]);
    theatre.swap("alpha", "notes-build build=2 owns-score");

    assert_eq!(theatre.notes(), ["alpha: build 2"]);
    let swapped = json!({"feature": "alpha", "version": env!("CARGO_PKG_VERSION"), "changes": []});
    assert_eq!(theatre.report("feature.swapped"), swapped);
    assert_eq!(theatre.toasts(), ["Swapped alpha"]);
    assert_eq!(theatre.fields("alpha")["count"], 5);
    assert_eq!(json!(theatre.host.summary().state), json!({"test.boost": {"alpha": 2}, "test.score": {"points": 9}}));
    assert_eq!(theatre.tick(30), ["alpha: tick 21, game tick 21"]);
}

#[test]
fn new_code_brings_its_own_wiring() {
    let mut theatre = Theatre::of(&[("alpha", "hears-words owns-score"), ("beta", "hears-score")]);
    theatre.tell("alpha", [SetScore(Some(1))]);
    theatre.swap("alpha", "hears-blips");
    assert_eq!(theatre.notes(), ["beta: score None"]);
    assert_eq!(theatre.tell("beta", [SendWord("stale".into()), SendBlips(1)]), ["alpha: blip 1 0.5"]);
}

fn replaced(mut bytes: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    let mut at = find(&bytes, from.as_bytes()).unwrap_or_else(|| panic!("the library has no {from:?}"));
    loop {
        bytes[at..][..to.len()].copy_from_slice(to.as_bytes());
        let Some(further) = find(&bytes[at..], from.as_bytes()) else { return bytes };
        at += further;
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_broken_library_leaves_the_old_code_running_and_says_why_in_a_few_lines() {
    let build = |dials| dialled(&stripped("alpha"), "alpha", dials);
    let whole = build("build=2");
    let (half, zeros) = (&whole[..whole.len() / 2], vec![0; whole.len() - whole.len() / 2]);
    let hollow = [&whole[..4096], &vec![0; whole.len() - 8192], &whole[whole.len() - 4096..]].concat();
    let mut theatre = Theatre::of(&[("alpha", "build=1 counts-ticks")]);
    for (bytes, complaint) in [
        (half.to_vec(), "only partly written"),
        (Vec::new(), "the file is empty"),
        ([half, &zeros].concat(), "only partly written"),
        (b"This is a shopping list.".to_vec(), "not a library"),
        (whole[..whole.len() - 1].to_vec(), "only partly written"),
        (vec![0; whole.len()], "not a library"),
        (hollow, "libalpha.so"),
        (replaced(whole.clone(), "KEEL_LIBRARY", "SOME_LIBRARY"), "not a Keel feature"),
        (replaced(whole.clone(), "libgcc_s.so.1", "libgone_.so.1"), "needs the system library libgone_.so.1"),
        (
            replaced(whole.clone(), "game_tick", "game_time"),
            "expected field_name:game_tick type:u64, found field_name:game_time",
        ),
        (build("aborts"), "crashed as it loaded"),
        (build("panics-in=setup"), "it failed in setup"),
        (stripped("beta").to_vec(), r#"holds the feature "beta""#),
    ] {
        theatre.bench.write_library("alpha", bytes);
        theatre.reload();
        let reason = theatre.refusal("alpha");
        assert_says(&reason, &[complaint, "libalpha.so", "help: "]);
        assert!(reason.lines().count() <= 4 && reason.lines().all(|line| line.len() < 240));
        assert_eq!(theatre.toasts(), [format!("alpha keeps its old code\n{reason}")]);
        theatre.tell("alpha", [Divide(1)]);
        assert_eq!(theatre.tick(10), ["alpha: 1000 from build 1"]);
    }
    theatre.swap("alpha", "counts-ticks");
    assert_eq!(theatre.reported("feature.swapped"), ["alpha"]);
    assert_eq!(theatre.fields("alpha")["count"], theatre.host.view().ticks());
}

#[test]
#[cfg(target_os = "linux")]
fn a_library_for_another_abi_version_is_refused_before_anything_in_it_is_used() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    let source = theatre.bench.write("next.c", "const unsigned KEEL_ABI_VERSION = 2; const char KEEL_LIBRARY = 0;");
    let mut compile = std::process::Command::new("cc");
    compile.arg("-shared").arg(source).arg("-o").arg(theatre.bench.path("features/libalpha.so"));
    assert!(compile.status().unwrap().success());
    theatre.reload();
    assert_says(&theatre.refusal("alpha"), &["built for ABI version 2, and this host speaks version 1", "rebuild it"]);
    assert_eq!(theatre.tell("alpha", [say("still here")]), ["alpha: still here"]);
}

#[test]
fn a_library_that_is_missing_for_a_while_as_in_a_build_is_no_error() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    fs::remove_file(theatre.bench.build("alpha", "")).unwrap();
    theatre.reload();
    assert_eq!(theatre.statuses(), ["alpha active"]);
    theatre.swap("alpha", "build=2");
    assert_eq!(theatre.toasts(), ["Swapped alpha"]);
}

#[test]
fn fields_may_be_added_removed_and_moved_and_the_message_lists_them() {
    let mut theatre = Theatre::of(&[("purse", "")]);
    theatre.tick(9);
    theatre.swap("purse", "reshaped");
    assert_eq!(theatre.fields("purse"), json!({"gems": [{"polish": 0, "carats": 3}], "luck": 7, "coins": 10}));
    let changes = [
        "`gems[].flaws` was dropped",
        "`gems[].polish` was given its default",
        "`label` was dropped",
        "`luck` was given its default",
    ];
    assert_eq!(theatre.report("feature.swapped")["changes"], json!(changes));
    assert_says(&theatre.toasts()[0], &changes);

    theatre.swap("purse", "");
    assert_says(&theatre.refusal("purse"), &["`flaws`", "no default", "#[serde(default)]"]);
}

#[test]
fn state_that_cannot_be_carried_refuses_the_swap_until_a_migration_takes_it() {
    let mut theatre = Theatre::of(&[("purse", "")]);
    theatre.tick(9);
    theatre.swap("purse", "retyped");
    assert_says(&theatre.refusal("purse"), &["cannot be carried", "`coins`", "Feature::migrate"]);
    theatre.reload();
    assert_eq!(theatre.reported("feature.rejected"), NOTHING);

    theatre.swap("purse", "retyped migrates");
    assert_eq!(theatre.fields("purse"), json!({"coins": "11 coins"}));
    assert_eq!(theatre.report("feature.swapped")["changes"], json!(["its state was migrated"]));
}

#[test]
fn a_new_state_version_needs_a_migration_even_though_the_fields_fit() {
    let mut theatre = Theatre::of(&[("purse", "")]);
    let swap = |theatre: &mut Theatre, dials| {
        theatre.bench.write_library("purse", dialled(&stripped("purse-next"), "purse", dials));
        theatre.reload();
    };
    swap(&mut theatre, "");
    assert_says(&theatre.refusal("purse"), &["version 0", "is 1"]);
    swap(&mut theatre, "migrates");
    assert_eq!(theatre.fields("purse"), json!({"coins": 100}));
}

#[test]
fn code_that_cannot_take_a_pending_timer_is_refused() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    theatre.tell("alpha", [After(5, vec![say("rang")])]);
    theatre.swap("alpha", "no-timers");
    assert_says(&theatre.refusal("alpha"), &[r#""later""#, "no handler"]);
    assert_eq!(theatre.tick(5), ["alpha: rang"]);
    theatre.swap("alpha", "no-timers");
    assert_eq!(theatre.reported("feature.swapped"), ["alpha"]);
}

#[test]
fn code_that_would_put_out_another_feature_is_refused() {
    let mut theatre = Theatre::of(&[
        ("alpha", "owns-score answers-doubles"),
        ("beta", "reads-score owns-heights answers-favours asks-doubles"),
    ]);
    for (dials, complaint) in [
        ("answers-doubles", r#"the new "alpha" drops it"#),
        ("owns-score answers-doubles owns-heights", "both own `test.height`"),
        ("owns-score answers-doubles asks-favours", "cycle"),
    ] {
        theatre.swap("alpha", dials);
        assert_says(&theatre.refusal("alpha"), &[complaint]);
        assert_eq!(theatre.statuses(), ["alpha active", "beta active"]);
    }
}

#[test]
fn two_features_whose_shared_type_changed_swap_together() {
    let builds = [("alpha", "owns-wide-score"), ("beta", "reads-wide-score")];
    for [(first, first_dials), (second, second_dials)] in [builds, [builds[1], builds[0]]] {
        let mut theatre = Theatre::of(&[("alpha", "owns-score"), ("beta", "reads-score")]);
        theatre.tell("alpha", [SetScore(Some(9))]);
        theatre.swap(first, first_dials);
        assert_says(&theatre.refusal(first), &["disagree on `test.score`", "`bonus`", "swap in together"]);
        assert_eq!(theatre.tell("beta", [ReadScore]), ["beta: Some(9)"]);

        theatre.swap(second, second_dials);
        let swapped = theatre.trace.take("keel.feature.swapped");
        assert_eq!([&swapped[0]["feature"], &swapped[1]["feature"]], ["alpha", "beta"]);
        assert_eq!(swapped[0]["changes"], json!(["in `test.score`, `bonus` was given its default"]));
        assert_eq!(theatre.held("test.score"), json!({"bonus": 0, "points": 9}));
    }
}

#[test]
fn neither_of_two_features_that_share_a_type_swaps_if_either_cannot() {
    for [alpha, beta] in [["panics-in=restore", ""], ["", "panics-in=restore"], ["", "has-wares"]] {
        let mut theatre = Theatre::of(&[("alpha", "owns-score"), ("beta", "reads-score")]);
        theatre.tell("alpha", [SetScore(Some(9))]);
        theatre.bench.build("alpha", &format!("owns-wide-score {alpha}"));
        theatre.swap("beta", &format!("reads-wide-score {beta}"));
        assert_eq!(theatre.reported("feature.swapped"), NOTHING);
        assert_eq!(theatre.reported("feature.rejected").len(), 2);
        assert_eq!(theatre.tell("beta", [ReadScore]), ["beta: Some(9)"]);
    }
}

#[test]
fn a_cache_is_rebuilt_off_the_game_thread_and_a_pending_job_runs_in_the_new_code() {
    let run = |swaps: bool| {
        let mut theatre = Theatre::of(&[("alpha", "build=1")]);
        assert_eq!(theatre.tell("alpha", [Square(12), Divide(8)]), ["alpha: 144, built here"]);
        if swaps {
            theatre.bench.build("alpha", "build=2");
            theatre.host.reload_soon();
            // A held game takes swaps and no ticks, so the job stays pending however long the loading takes.
            theatre.host.command(keel_contracts::topics::inspect::Command::Hold);
            while theatre.reported("feature.swapped").is_empty() {
                theatre.tick(1);
                std::thread::yield_now();
            }
            theatre.host.command(keel_contracts::topics::inspect::Command::Resume);
        }
        let notes = [theatre.tell("alpha", [Square(12)]), theatre.tick(20)].concat();
        (notes, theatre.host.summary().state_hash)
    };
    let ((plain, plain_hash), (swapped, swapped_hash)) = (run(false), run(true));
    assert_eq!(plain, ["alpha: 144, built here", "alpha: 125 from build 1"]);
    assert_eq!(swapped, ["alpha: 144, built elsewhere", "alpha: 125 from build 2"]);
    assert_eq!(plain_hash, swapped_hash);
}

#[test]
fn content_reloads_whole_or_not_at_all() {
    let bench = Bench::with(&[("alpha", "has-wares")]);
    let ware = |id: &str, fields: &str| (format!("content/alpha/wares/{id}.ron"), format!("{{{id:?}: ({fields})}}"));
    let write = |bench: &Bench, (path, text)| bench.write(path, text);
    write(&bench, ware("axe", "price: 5, metal: Iron"));
    let mut theatre = Theatre::new(bench, &listing(["alpha"]));
    theatre.tell("alpha", [Count(3)]);

    write(&theatre.bench, ware("axe", "price: 6, metal: Iron"));
    write(&theatre.bench, ware("cup", "price: -1, metal: Gold"));
    theatre.reload();
    assert_says(
        theatre.report("content.rejected")["reason"].as_str().unwrap(),
        &["wares/cup.ron:1:18", "out of range"],
    );
    assert_says(&theatre.toasts()[0], &["alpha keeps its old content"]);
    assert_eq!(theatre.held("test.wares"), json!(["Iron axe at 5"]));

    let cup = write(&theatre.bench, ware("cup", "price: 1, metal: Gold"));
    theatre.reload();
    assert_eq!(theatre.reported("content.reloaded"), ["alpha"]);
    assert_eq!(theatre.toasts(), ["Reloaded alpha"]);
    assert_eq!(theatre.held("test.wares"), json!(["Iron axe at 6", "Gold cup at 1"]));

    fs::remove_file(cup).unwrap();
    theatre.reload();
    assert_eq!(theatre.held("test.wares"), json!(["Iron axe at 6"]));
    assert_eq!(theatre.fields("alpha")["count"], 3);
    assert_eq!(theatre.reported("feature.swapped"), NOTHING);
}

const BUSY: &str = "hears-words has-controls shows-a-button counts-ticks";

/// A puppet with a handler, a binding and a widget, beside the stock input map.
fn busy_theatre() -> Theatre {
    let bench = Bench::with(&[("alpha", &format!("{BUSY} build=0")), ("beta", "")]);
    let controls = r#"{"test": (label: "Test", actions: [(id: "test.jump", label: "Jump", bindings: [Key(Space)])])}"#;
    bench.write("content/alpha/controls.ron", controls);
    Theatre::new(bench, &listing(["alpha", "beta", "input-map"]))
}

/// What answers a word and a key in two ticks, the jump's bindings, and the screens shown.
fn registrations(theatre: &mut Theatre) -> (Vec<String>, usize, Vec<Screen>) {
    let space = |down| Button { control: Control::Key(Key::Space), down, pad: 0, sub_tick: 0.0 };
    theatre.host.post(&space(true));
    let mut notes = theatre.tell("beta", [SendWord("hello".into())]);
    theatre.host.post(&space(false));
    notes.extend(theatre.tick(1));
    notes.sort();
    let contexts = theatre.host.view().get::<Bindings>().unwrap_or_default().contexts;
    let jumps = contexts.iter().flat_map(|context| &context.actions).filter(|action| action.id == "test.jump");
    theatre.host.frame(Frame::default());
    let screens = theatre.host.take().into_iter().map(|(_, screen)| screen).collect();
    (notes, jumps.map(|jump| jump.controls.len()).sum(), screens)
}

#[track_caller]
fn assert_registered_once(theatre: &mut Theatre, build: u32) {
    let (notes, bindings, screens) = registrations(theatre);
    assert_eq!(notes, ["alpha: heard hello", "alpha: jump"]);
    assert_eq!((bindings, screens.len()), (1, 1));
    assert!(format!("{screens:?}").contains(&format!("\"build {build}\"")));
}

#[test]
fn two_thousand_swaps_leave_no_stale_handler_doubled_binding_or_leftover_widget() {
    let mut theatre = busy_theatre();
    for build in 1..=2000 {
        theatre.bench.build("alpha", &format!("{BUSY} build={build}"));
        theatre.host.reload();
        assert_registered_once(&mut theatre, build);
    }
    assert_eq!(theatre.reported("feature.swapped").len(), 2000);
    assert_eq!(theatre.fields("alpha")["count"], 4000);
    let Theatre { host, bench, .. } = theatre;
    drop(host);
    assert_eq!(fs::read_dir(bench.path("cache/loaded")).unwrap().count(), 0);
}

#[test]
fn a_thousand_activations_and_deactivations_leave_nothing_behind() {
    let mut theatre = busy_theatre();
    for _ in 0..1000 {
        assert_registered_once(&mut theatre, 0);
        theatre.tell("alpha", [After(1, vec![say("stale")]), SetBoost(Some(1))]);
        assert_eq!(theatre.fields("alpha")["count"], 3);
        theatre.host.toggle("alpha");
        assert_eq!(registrations(&mut theatre), (Vec::new(), 0, Vec::new()));
        assert!(theatre.held("test.boost").is_null());
        theatre.host.toggle("alpha");
    }
    assert_eq!(theatre.reported("feature.deactivated"), ["alpha"; 1000]);
}

#[test]
fn the_raid_with_a_swap_at_every_hundredth_tick_ends_as_it_does_with_none() {
    let host_before = fs::read(program()).unwrap();
    let run = |preset: &str, ticks: u64, swaps: bool| {
        let bench = Bench::new();
        let features = ["rescue-raid", "raid-autopilot"];
        let settings = format!(r#"{{"rescue-raid": (preset: {preset:?})}}"#);
        let mut host = bench.launch(&format!("(features: {features:?}, settings: {settings})"));
        let trace = Trace::of(&mut host, &["keel.feature.swapped"]);
        host.post(&raid_contracts::Start::DEMO);
        for round in 0..ticks / 100 {
            tick(&mut host, 100);
            for name in features.iter().filter(|_| swaps) {
                // Bytes of its own make each one a library that has never been loaded.
                bench.write_library(name, [&stripped(name)[..], &round.to_le_bytes()].concat());
            }
            host.reload();
        }
        assert_eq!(trace.drain().len() as u64, if swaps { 2 * ticks / 100 } else { 0 });
        host.summary()
    };
    for preset in ["defender", "choplifter"] {
        let plain = run(preset, 3000, false);
        assert_eq!(run(preset, 3000, true), plain);
        assert_ne!(run(preset, 2900, false).state, plain.state);
    }
    assert!(fs::read(program()).unwrap() == host_before);
}
