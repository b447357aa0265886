//! Mods as players and modders meet them: finding, combining, managing and outliving them.

use keel_contracts::topics::mods::{ModCommand, Standing};
use keel_mod_fixtures::topics::{BLOOM_TICKS, Bloomed, Diary, Weather};
use keel_runtime::{Host, Options, Wish, library_file_name};
use keel_tests::{Bench, gardens::*, start, tick};
use raid_contracts::RaidState;
use std::{
    fs,
    io::{Cursor, Write},
};
use zip::{ZipWriter, write::SimpleFileOptions};

const RAID: &str = r#"(features: ["rescue-raid"], settings: {"rescue-raid": (preset: "defender")})"#;

fn manifest(name: &str, more: &str) -> String {
    format!(r#"Mod(name: "{name}", version: "1.2.0", author: "A. Modder", {more})"#)
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn visitor_zip() -> Vec<u8> {
    zipped(&[("mod.ron", manifest("guests", "").as_bytes()), (&library_file_name("visitor"), &build("visitor"))])
}

/// Writes a mod that patches the raid's `defender` preset.
fn patch(bench: &Bench, name: &str, more: &str, fields: &str) {
    bench.write(format!("mods/{name}/mod.ron"), manifest(name, more));
    bench.write(format!("mods/{name}/content/rescue-raid/presets.ron"), format!(r#"{{"defender": ({fields})}}"#));
}

fn lives(bench: &Bench) -> u32 {
    bench.launch(RAID).view().get::<RaidState>().unwrap().lives
}

fn problems(host: &mut Host, name: &str) -> String {
    listed(host, name).problems.join("\n")
}

/// How much the garden grows in a tick, which tells a `fast` one from the stock one.
fn growth(host: &mut Host) -> u64 {
    tick(host, 150);
    let before = weather(host).height;
    host.tick();
    weather(host).height - before
}

#[test]
fn a_library_a_folder_and_a_zip_each_join_in_mid_game_and_leave_again() {
    let installs: [fn(&Bench); 3] = [
        |bench| _ = bench.put("mods", "visitor"),
        |bench| _ = (bench.write("mods/any/mod.ron", manifest("guests", "")), bench.put("mods/any", "visitor")),
        |bench| _ = bench.write("mods/any.zip", visitor_zip()),
    ];
    for install in installs {
        let bench = Bench::garden();
        let mut host = bench.launch(GARDEN);
        tick(&mut host, 30);
        install(&bench);
        host.reload();
        tick(&mut host, 10);
        assert_eq!(diary(&host).measured, 40);

        fs::remove_dir_all(bench.path("mods")).unwrap();
        host.reload();
        assert_eq!((status(&mut host, "visitor"), host.view().claimants::<Diary>().len()), ("absent", 0));
    }
}

#[test]
fn a_dropped_library_is_noticed_without_being_asked() {
    let bench = Bench::garden();
    let mut host = start(Options { watch: true, ..bench.options() }, bench.experience(GARDEN));
    bench.put("mods", "visitor");
    let joined = (0..12_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        host.tick();
        status(&mut host, "visitor") == "active"
    });
    assert!(joined);
}

#[test]
fn a_mod_joins_the_experiences_that_it_names_and_can_bring_its_own() {
    let bench = Bench::garden();
    bench.write("mods/guests/mod.ron", manifest("guests", ""));
    bench.write("mods/guests/experiences/party.ron", GARDEN);
    bench.write("mods/guests/content/visitor/bell.ogg", "ding");
    bench.put("mods/guests", "visitor joins=picnic,party");
    let mut host = bench.launch(GARDEN);
    assert_eq!(status(&mut host, "visitor"), "absent");
    host.launch(Wish::new("party")).unwrap();
    assert_eq!(status(&mut host, "visitor"), "active");
    assert_eq!(host.asset("visitor/bell.ogg").unwrap(), b"ding");

    let info = listed(&mut host, "guests");
    assert_eq!((&*info.version, &*info.author), ("1.2.0", "A. Modder"));
    assert!(info.features[0].topics.contains(&"hears garden.bloomed".to_owned()));
}

#[test]
fn a_mod_that_joins_everything_sits_out_quietly_where_its_needs_are_not_met() {
    let bench = Bench::garden();
    bench.put("mods", "visitor also=needs");
    let mut host = bench.launch(RAID);
    assert_eq!((status(&mut host, "visitor"), toasts(&mut host)), ("absent", String::new()));
}

#[test]
fn a_mod_waits_for_the_mods_that_it_requires() {
    let bench = Bench::garden();
    bench.write("mods/guests/mod.ron", manifest("guests", r#"requires: ["base@^1.2"]"#));
    bench.put("mods/guests", "visitor");
    let mut host = bench.launch(GARDEN);
    assert_says(problems(&mut host, "guests"), r#"requires "base", which is not installed"#);
    for (base, why) in [
        (r#"Mod(name: "base", version: "2.0.0")"#.to_owned(), "is version 2.0.0, not ^1.2"),
        (manifest("base", r#"requires: ["guests"]"#), "requires this one in turn"),
    ] {
        bench.write("mods/base/mod.ron", base);
        host.reload();
        assert_says(problems(&mut host, "guests"), why);
        assert_eq!(status(&mut host, "visitor"), "absent");
    }
    bench.write("mods/base/mod.ron", manifest("base", ""));
    host.reload();
    assert_eq!(status(&mut host, "visitor"), "active");
    manage(&mut host, ModCommand::Enable { name: "base".to_owned(), enabled: false });
    assert_says(problems(&mut host, "guests"), "is switched off");
    assert_eq!(status(&mut host, "visitor"), "absent");
}

#[test]
fn replacing_a_stock_feature_takes_trust() {
    for (recipe, name) in [("garden fast name=jungle replaces=garden", "jungle"), ("garden fast", "garden")] {
        let bench = Bench::garden();
        bench.put("mods", recipe);
        let mut host = bench.launch(GARDEN);
        assert_says(problems(&mut host, name), "replaces a stock feature, which takes trust");
        assert_eq!(growth(&mut host), 1);
        trust(&mut host, name, true);
        assert_eq!(growth(&mut host), 2);
        trust(&mut host, name, false);
        assert_eq!(growth(&mut host), 1);
    }
}

#[test]
fn a_stock_feature_still_swaps_while_an_untrusted_mod_wants_its_name() {
    let bench = Bench::garden();
    bench.put("mods", "garden brittle");
    let mut host = bench.launch(GARDEN);
    bench.put("features", "garden fast");
    host.reload();
    assert_eq!(growth(&mut host), 2);
}

#[test]
fn two_mods_that_replace_one_feature_both_stand_down() {
    let bench = Bench::garden();
    bench.put("mods", "garden fast name=aaa replaces=garden");
    bench.put("mods", "garden fast name=zzz replaces=garden");
    bench.trust_mods();
    let mut host = bench.launch(GARDEN);
    for name in ["aaa", "zzz"] {
        assert_says(problems(&mut host, name), r#"["aaa", "zzz"] all replace "garden""#);
    }
    assert_eq!(growth(&mut host), 1);
    manage(&mut host, ModCommand::Enable { name: "aaa".to_owned(), enabled: false });
    assert_eq!(growth(&mut host), 2);
}

#[test]
fn a_feature_that_is_installed_twice_runs_from_neither_file() {
    let bench = Bench::garden();
    bench.put("mods", "visitor");
    bench.write("mods/guests.zip", visitor_zip());
    let mut host = bench.launch(GARDEN);
    assert_says(problems(&mut host, "guests"), r#"the feature "visitor" is installed twice"#);
    assert_eq!(status(&mut host, "visitor"), "absent");
}

#[test]
fn mods_patch_different_fields_of_one_row_and_check_says_who_did() {
    let bench = Bench::new();
    assert_eq!(lives(&bench), 3);
    patch(&bench, "more-lives", "", "craft: (lives: 7)");
    patch(&bench, "new-title", "", r#"title: "Patched""#);
    assert_eq!(lives(&bench), 7);
    assert_says(bench.launch(RAID).view().topic_json("raid.definition").unwrap(), "Patched");

    let checked = bench.keel(&["check", "experiences/test.ron", "--mods", "mods"]).succeeded();
    for name in ["more-lives", "new-title"] {
        assert_says(&checked.stdout, &format!(r#"the mod "{name}" changes the row "defender" of rescue-raid/presets"#));
    }
}

#[test]
fn mods_that_patch_one_field_conflict_unless_one_requires_the_other() {
    let bench = Bench::new();
    patch(&bench, "aaa", "", "craft: (lives: 7)");
    patch(&bench, "zzz", "", "craft: (lives: 9)");
    assert_eq!(lives(&bench), 3);
    let checked = bench.keel(&["check", "experiences/test.ron", "--mods", "mods"]);
    assert_eq!(checked.status, Some(1));
    assert_says(checked.stderr, r#"the mods "aaa" and "zzz" both change `defender.craft.lives` in `presets`"#);

    patch(&bench, "aaa", r#"requires: ["zzz"]"#, "craft: (lives: 7)");
    assert_eq!(lives(&bench), 7);
}

#[test]
fn a_bad_overlay_is_left_out_and_a_good_one_stays() {
    for fields in ["craft: (livs: 1)", "craft: (width: -5)", "craft: ((", r#"hz: "fast""#] {
        let bench = Bench::new();
        patch(&bench, "good", "", "craft: (lives: 7)");
        patch(&bench, "bad", "", fields);
        assert_eq!(lives(&bench), 7, "{fields}");
        assert_says(problems(&mut bench.launch(RAID), "bad"), "mods/bad/content/rescue-raid/presets.ron:1:");
    }
}

#[test]
fn an_overlay_that_makes_its_feature_panic_does_not_stop_the_game() {
    let bench = Bench::new();
    bench.put("features", "garden seeds");
    bench.write("content/garden/seeds.ron", r#"{"rose": 3}"#);
    bench.write("mods/empty/mod.ron", manifest("empty", ""));
    bench.write("mods/empty/content/garden/seeds.ron", r#"{"rose": 0}"#);
    let mut host = bench.launch(GARDEN);
    assert_says(problems(&mut host, "empty"), "a packet is empty");
    assert_eq!(status(&mut host, "garden"), "active");
}

#[test]
fn a_players_choices_apply_at_once_and_are_remembered() {
    let bench = Bench::garden();
    let mut host = bench.launch(GARDEN);
    let download = bench.write("my downloads/guests.zip", visitor_zip());
    manage(&mut host, ModCommand::Install(format!("{download:?}")));
    assert_eq!(status(&mut host, "visitor"), "active");

    let configure =
        |settings: &str| ModCommand::Configure { feature: "visitor".to_owned(), settings: settings.to_owned() };
    manage(&mut host, configure("(stpe: 4)"));
    assert_says(problems(&mut host, "guests"), r#"did you mean "step"?"#);
    assert_eq!(diary(&host).step, 1);
    manage(&mut host, configure("(step: 4)"));
    assert_eq!((diary(&host).step, problems(&mut host, "guests")), (4, String::new()));
    trust(&mut host, "guests", true);
    manage(&mut host, ModCommand::Enable { name: "guests".to_owned(), enabled: false });
    assert_eq!(status(&mut host, "visitor"), "absent");

    let mut host = bench.launch(GARDEN);
    assert_eq!(status(&mut host, "visitor"), "absent");
    manage(&mut host, ModCommand::Enable { name: "guests".to_owned(), enabled: true });
    assert_eq!((diary(&host).step, listed(&mut host, "guests").features[0].standing), (4, Standing::Trusted));
}

#[test]
fn installing_takes_the_place_of_an_older_version_and_refuses_what_is_no_mod() {
    let bench = Bench::garden();
    bench.write("mods/old/mod.ron", r#"Mod(name: "guests", version: "0.1.0")"#);
    let mut host = bench.launch(GARDEN);
    for (file, bytes, toast) in [("notes.txt", vec![], "is not a mod"), ("new.zip", visitor_zip(), "Mod installed")] {
        manage(&mut host, ModCommand::Install(bench.write(file, bytes).display().to_string()));
        assert_says(toasts(&mut host), toast);
    }
    let info = listed(&mut host, "guests");
    assert_eq!((&*info.version, info.problems), ("1.2.0", Vec::new()));
}

#[test]
fn unreadable_choices_keep_every_mod_off_and_are_not_overwritten() {
    let bench = Bench::garden();
    bench.put("mods", "visitor");
    let choices = bench.write("mods.ron", "(disabled: [");
    let mut host = bench.launch(GARDEN);
    manage(&mut host, ModCommand::Enable { name: "visitor".to_owned(), enabled: true });
    assert_eq!((status(&mut host, "visitor"), &*fs::read_to_string(choices).unwrap()), ("absent", "(disabled: ["));
}

#[test]
fn a_save_opens_without_its_mod_and_has_the_mods_records_when_it_returns() {
    let bench = Bench::new();
    bench.write("game.ron", "()");
    bench.put("mods", "visitor");
    let garden = bench.put("features", "garden");
    let play = |mods: &str| {
        let words = format!("run game.ron --with {} --data-dir data --ticks 45 --json {mods}", garden.display());
        let state = bench.keel(&words.split(' ').collect::<Vec<_>>()).succeeded().summary()["state"].take();
        (state["garden.weather"]["water"].as_u64(), state["visitor.diary"]["visitor"]["visits"].as_u64())
    };
    assert_eq!(play("--mods mods"), (Some(2), Some(1)));
    assert_eq!(play("--no-mods"), (Some(2), None));
    assert_eq!(play("--mods mods"), (Some(4), Some(2)));
}

#[test]
fn a_mod_keeps_working_when_an_event_state_and_a_table_gain_fields() {
    for trusted in [false, true] {
        let bench = Bench::garden();
        bench.put("mods", "visitor");
        trusted.then(|| bench.trust_mods());
        let mut host = bench.launch(GARDEN);
        tick(&mut host, BLOOM_TICKS);
        bench.put("features", "garden grown");
        host.reload();
        tick(&mut host, BLOOM_TICKS);
        assert_eq!(host.view().topic_json("garden.weather").unwrap()["wind"], "west");

        let (diary, weather) = (diary(&host), Some(Weather { height: 40, water: 2 }));
        assert_eq!(diary.bloom, Some(Bloomed { petals: 5, kind: "rose".to_owned() }));
        assert_eq!((&diary.weather, &diary.heard_weather), (&weather, &weather));
        assert_eq!((diary.leaves, diary.heard_leaves), (vec![20, 40], 60));
    }
}

#[test]
fn any_other_difference_is_refused_by_the_fields_name() {
    for (also, why) in [
        ("ahead", r#"the field `scent` is in "visitor" and not in "garden""#),
        ("retyped", r#"the field `petals` is u32 in "garden" and f32 in "visitor""#),
    ] {
        let bench = Bench::garden();
        bench.put("mods", &format!("visitor also={also}"));
        let mut host = bench.launch(GARDEN);
        assert_says(problems(&mut host, "visitor"), why);
        assert_eq!((status(&mut host, "visitor"), status(&mut host, "garden")), ("rejected", "active"));
    }
}

#[test]
fn a_hostile_archive_is_refused_and_the_game_goes_on() {
    let bench = Bench::garden();
    let (good, outside) = (manifest("trap", ""), bench.path("escaped"));
    let with = |name: &str, bytes: &[u8]| zipped(&[("mod.ron", good.as_bytes()), (name, bytes)]);
    let mut link = ZipWriter::new(Cursor::new(Vec::new()));
    link.add_symlink("content", bench.path("content").display().to_string(), SimpleFileOptions::default()).unwrap();
    let mut bomb = ZipWriter::new(Cursor::new(Vec::new()));
    bomb.start_file("zeros", SimpleFileOptions::default()).unwrap();
    bomb.write_all(&vec![0; 48 << 20]).unwrap();
    let bomb = bomb.finish().unwrap().into_inner();
    // Its headers say that it unpacks to one byte.
    let (mut modest, size) = (bomb.clone(), (48_u32 << 20).to_le_bytes());
    let sizes = (0..bomb.len()).filter(|at| bomb[*at..].starts_with(&size));
    sizes.for_each(|at| modest[at..at + 4].copy_from_slice(&[1, 0, 0, 0]));

    let mut host = bench.launch(GARDEN);
    for (zip, why) in [
        (with("../../../../escaped", b"!"), "leads out of the mod's folder"),
        (with(r"..\..\..\..\escaped", b"!"), "leads out of the mod's folder"),
        (with(outside.to_str().unwrap(), b"!"), "leads out of the mod's folder"),
        (link.finish().unwrap().into_inner(), "leads out of the mod's folder"),
        (bomb, "it unpacks to more than 100 times its size"),
        (modest, "cannot unpack"),
        (with("notes", b"!")[..40].to_vec(), "cannot unpack"),
        (zipped(&[("notes", b"!")]), "this mod has no mod.ron"),
        (with("libtrap.so", b"\x7fELF"), "cannot load"),
    ] {
        bench.write("mods/trap.zip", zip);
        host.reload();
        assert_says(problems(&mut host, "trap"), why);
    }
    assert!(!outside.exists());
    assert_eq!(weather(&host).height, 9);
}
