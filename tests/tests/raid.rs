//! Rescue Raid and its autopilot, as real libraries in the real host.

use keel_runtime::{Host, Options, library_file_name};
use keel_tests::{Bench, Trace, library, root, start, tick};
use raid_contracts::{Controls, Definition, Pilot, RaidInput, RaidState, Start, Status};

const PRESETS: &str = "content/rescue-raid/presets";

fn experience(settings: &str) -> String {
    format!(r#"(title: "Raid", features: ["rescue-raid", "raid-autopilot"], settings: {{"rescue-raid": {settings}}})"#)
}

fn state(host: &Host) -> RaidState {
    host.view().get().expect("the raid is not running")
}

fn definition(host: &Host) -> Definition {
    host.view().get().expect("the raid is not running")
}

fn stock(preset: &str) -> String {
    std::fs::read_to_string(root().join(format!("{PRESETS}/{preset}.ron"))).unwrap()
}

/// Of the first `games` demos, how many clear their first wave within five minutes.
fn waves_cleared(bench: &Bench, preset: &str, games: usize) -> usize {
    let mut host = bench.launch(&experience(&format!("(preset: {preset:?})")));
    let clears = |_: &usize| {
        host.post(&Start::DEMO);
        let mut statuses = (0..300).map(|_| {
            tick(&mut host, 60);
            state(&host).status
        });
        statuses.find(|status| matches!(status, Status::WaveComplete | Status::GameOver(_)))
            == Some(Status::WaveComplete)
    };
    let cleared = (0..games).filter(clears).count();
    println!("{preset}: {cleared} of {games}");
    cleared
}

#[test]
fn the_autopilot_clears_a_wave_of_each_preset() {
    let bench = Bench::new();
    assert!(waves_cleared(&bench, "defender", 10) >= 9);
    assert!(waves_cleared(&bench, "choplifter", 10) >= 7);
}

#[test]
#[ignore = "measures the rates in docs/benchmarks.md"]
fn the_autopilot_clears_nine_first_waves_in_ten() {
    let bench = Bench::new();
    assert!(["defender", "choplifter"].iter().all(|preset| waves_cleared(&bench, preset, 200) >= 180));
}

#[test]
fn the_manuals_third_preset_plays_from_content_alone() {
    let manual = std::fs::read_to_string(root().join("docs/rescue-raid.md")).unwrap();
    let preset = manual.split("```ron").find(|block| block.contains(r#""moon-ferry": ("#)).unwrap();
    let bench = Bench::new();
    bench.write(format!("{PRESETS}/moon-ferry.ron"), preset.split("```").next().unwrap());
    assert!(waves_cleared(&bench, "moon-ferry", 5) >= 4);
}

#[test]
fn options_shape_the_game() {
    let bench = Bench::new();
    let mut host = bench.launch(&experience(r#"(preset: "defender", humanoids: 4, lives: 7, landers: [2])"#));
    tick(&mut host, 1);
    let state = state(&host);
    assert_eq!((state.targets.len(), state.lives, definition(&host).remaining(&state)), (4, 7, 2));
}

#[test]
fn a_player_takes_over_from_the_autopilot() {
    let bench = Bench::new();
    let mut host = bench.launch(&experience(r#"(preset: "defender")"#));
    tick(&mut host, 120);
    host.post(&Start::GAME);
    tick(&mut host, 60);
    let start = state(&host);
    assert_eq!((start.pilot, start.craft.x, start.craft.y), (Pilot::Player, 70.0, 120.0));
    host.post(&Controls { pilot: Pilot::Player, input: RaidInput { y: -1.0, ..RaidInput::default() } });
    tick(&mut host, 1);
    assert_eq!(state(&host).craft.vy, -70.0);
}

#[test]
fn the_seed_decides_the_game_and_swaps_do_not() {
    let bench = Bench::new();
    let hash = |seed, swaps: bool| {
        let mut host =
            start(Options { seed, ..bench.options() }, bench.experience(&experience(r#"(preset: "defender")"#)));
        for round in 0..4 {
            tick(&mut host, 200);
            if swaps {
                for feature in ["rescue-raid", "raid-autopilot"] {
                    // Bytes after its end make it a new library, with the same code.
                    let bytes = std::fs::read(library(feature)).unwrap();
                    bench.write(format!("features/{}", library_file_name(feature)), [bytes, vec![round]].concat());
                }
                let trace = Trace::of(&mut host, &["keel.feature.swapped"]);
                host.reload();
                tick(&mut host, 1);
                assert_eq!(trace.take("keel.feature.swapped").len(), 2);
            } else {
                tick(&mut host, 1);
            }
        }
        host.summary().state_hash
    };
    let plain = hash(1, false);
    assert_ne!(hash(2, false), plain);
    assert_eq!(hash(1, true), plain);
}

#[test]
fn new_content_arrives_in_mid_flight_and_bad_content_does_not() {
    let bench = Bench::new();
    let mut host = bench.launch(&experience(r#"(preset: "defender")"#));
    tick(&mut host, 400);
    let before = state(&host);
    assert!(before.score > 0 && !before.enemies.is_empty());
    let mut reload = |text: String| {
        bench.write(format!("{PRESETS}/defender.ron"), text);
        host.reload();
        (definition(&host), state(&host))
    };

    let (def, after) = reload(stock("defender").replace("bullet_score: 25", "bullet_score: 99"));
    assert_eq!((def.craft.bullet_score, &after), (99, &before));
    let (def, after) = reload(stock("defender").replace("hz: 60", "hz: 0"));
    assert_eq!((def.hz, def.craft.bullet_score, &after), (60, 99, &before));
    let (_, after) = reload(stock("defender").replace(r#""lander""#, r#""snatcher""#));
    assert_eq!((after.score, after.craft, after.enemies.len()), (before.score, before.craft, 0));
    tick(&mut host, 600);
    assert!(state(&host).score > before.score);
}

#[test]
fn another_preset_is_another_game() {
    let bench = Bench::new();
    let mut host = bench.launch(&experience(r#"(preset: "defender")"#));
    tick(&mut host, 400);
    host.launch(bench.experience(&experience(r#"(preset: "choplifter")"#))).unwrap();
    tick(&mut host, 60);
    let state = state(&host);
    assert_eq!((state.score, state.targets.len(), state.craft.landed), (0, 64, false));
}

#[test]
fn check_points_at_each_bad_value_and_option() {
    let bench = Bench::new();
    let text =
        stock("defender").replace(r#"becomes: "mutant""#, r#"becomes: "mutnat""#).replace("drag: 1.3", "drag: -1");
    bench.write(format!("{PRESETS}/defender.ron"), &text);
    bench.write(format!("{PRESETS}/choplifter.ron"), stock("choplifter"));
    let settings = experience(r#"(preset: "choplifter", pods: [1])"#);
    let problems = bench.check(&settings);
    for (file, text, culprit, help) in [
        ("defender.ron", &text, r#""mutnat""#, r#"did you mean "mutant"?"#),
        ("defender.ron", &text, "-1,", "write a number from 0 to 100"),
        ("test.ron", &settings, "[1]", "remove the option, or choose another preset"),
    ] {
        let problem = problems.iter().find(|problem| problem.help.as_deref() == Some(help)).expect(help);
        let place = problem.location.as_ref().unwrap();
        let line = text.lines().nth(place.line as usize - 1).unwrap();
        assert!(place.file.ends_with(file) && line[place.column as usize - 1..].starts_with(culprit), "{problem}");
    }
}
