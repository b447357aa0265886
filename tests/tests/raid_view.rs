//! Rescue Raid as a player meets it, through the `keel` program.

use keel_contracts::topics::{Frame, canvas::Canvas};
use keel_runtime::{Host, Wish};
use keel_tests::{Bench, Ran, Trace};
use raid_contracts::Start;
use serde_json::Value as Json;
use std::collections::BTreeSet;

/// One craft on a small, crowded planet, where the enemy hardly fires and hyperspace is fatal.
const LAST_CRAFT: &str = r#"Experience(
    title: "Rescue Raid", include: ["sets/stock"], features: ["rescue-raid", "raid-view", "pause-menu"],
    settings: {"rescue-raid": (
        preset: "defender", seed: 1, world_width: 400, lives: 1, hyperspace_risk: 1.0, fire: 10, speed: 0.25,
    )},
)"#;

const PLAYING: &str = r#"Until(Equals("raid.state", "pilot", "Player"), 5)"#;
const SIGNING: &str = r#"Until(Text("ENTER YOUR INITIALS"), 600)"#;

fn bench() -> Bench {
    let bench = Bench::new();
    bench.write("last-craft.ron", LAST_CRAFT);
    bench
}

#[track_caller]
fn play(bench: &Bench, experience: &str, steps: &str, flags: &[&str]) -> Ran {
    bench.write("script.ron", format!("[Wait(2), {steps}]"));
    let command = ["run", experience, "--script", "script.ron", "--data-dir", "saves", "--json"];
    bench.keel(&[&command, flags].concat()).succeeded()
}

/// Sweeps the sky with fire from the top down, pauses, and then jumps to its death.
fn sortie([up, down, fire, pause, resume, hyperspace]: [&str; 6]) -> String {
    let sweep = format!(r#"Down("{down}"), Tap("{fire}"), Up("{down}"), Wait(8),"#).repeat(16);
    format!(
        r#"{PLAYING}, Expect(Text("WAVE 1")),
        Down("{up}"), Until(Below("raid.state", "craft.y", 45), 90), Up("{up}"), {sweep}
        Expect(Above("raid.state", "score", 100)),
        Tap("{pause}"), Expect(Text("Paused")), Tap("{hyperspace}"), Wait(120), Tap("{resume}"),
        Expect(NoText("Paused")), Expect(Equals("raid.state", "craft.visible", true)),
        Tap("{hyperspace}"), Until(Text("GAME OVER"), 300), {SIGNING}"#
    )
}

const KEYS: [&str; 6] = ["KeyW", "KeyS", "Space", "Escape", "Enter", "KeyH"];
const PAD: [&str; 6] = ["PadDPadUp", "PadDPadDown", "PadSouth", "PadStart", "PadStart", "PadNorth"];

/// The step that finds a run's final score on screen.
fn expect_score(ran: &Ran) -> String {
    let score = ran.summary()["state"]["raid.state"]["score"].as_u64().unwrap();
    let text = if score < 1000 { score.to_string() } else { format!("{},{:03}", score / 1000, score % 1000) };
    format!("Expect(Text({text:?}))")
}

#[test]
fn a_click_accepts_the_initials_and_a_second_one_starts_no_game() {
    let steps = format!(
        r#"Click("raid.play"), {}, Click("raid.sign"), Wait(2), Tap("MouseLeft"), Expect(Text("FINAL SCORE"))"#,
        sortie(KEYS)
    );
    play(&bench(), "last-craft.ron", &steps, &[]);
}

#[test]
fn a_keyboard_player_signs_a_score_that_the_next_run_shows() {
    let bench = bench();
    let steps = format!(
        r#"Expect(Text("Space")), Tap("Enter"), {},
        Type("kx"), Tap("Backspace"), Type("ez"), Tap("Enter"), Expect(Focused("raid.play")), Expect(Text("KEZ"))"#,
        sortie(KEYS)
    );
    let score = expect_score(&play(&bench, "last-craft.ron", &steps, &[]));
    play(&bench, "raid-defender", &format!(r#"Expect(Text("KEZ")), {score}"#), &[]);
    play(&bench, "raid-choplifter", r#"Expect(Text("HIGH SCORES")), Expect(NoText("KEZ"))"#, &[]);
}

#[test]
fn a_pad_player_dials_initials_plays_again_and_finds_them_in_the_next_run() {
    let bench = bench();
    let steps = format!(
        r#"Plug(0), Wait(1), Expect(Text("Left stick")), Tap("PadSouth"), {},
        Tap("PadDPadUp"), Tap("PadSouth"), Axis(LeftY, -1), Wait(2), Axis(LeftY, 0), Wait(2), Tap("PadSouth"),
        Tap("PadDPadUp"), Tap("PadDPadUp"), Tap("PadSouth"), Tap("PadSouth"), Expect(Text("B-C")),
        Tap("PadSouth"), Expect(Equals("raid.state", "score", 0)), Expect(NoText("GAME OVER")),
        Axis(LeftX, -1), Until(Below("raid.state", "craft.vx", -100), 30)"#,
        sortie(PAD)
    );
    play(&bench, "last-craft.ron", &steps, &[]);
    play(&bench, "last-craft.ron", r#"Expect(Text("B-C"))"#, &[]);
}

#[test]
fn quitting_in_the_middle_of_the_initials_keeps_the_score() {
    let bench = bench();
    let steps = format!(r#"Tap("Space"), {}, Type("z"), Tap("Escape"), Click("menu.quit")"#, sortie(KEYS));
    let score = expect_score(&play(&bench, "last-craft.ron", &steps, &[]));
    play(&bench, "last-craft.ron", &format!(r#"Expect(Text("ZAA")), {score}"#), &[]);
}

#[test]
fn the_helicopter_bombs_a_barracks_open_and_lands_for_its_hostages() {
    let steps = format!(
        r#"Expect(Text("Face front")), Expect(NoText("Hyperspace")), Click("raid.play"), {PLAYING},
        Down("KeyW"), Wait(40), Up("KeyW"), Down("KeyA"), Until(Below("raid.state", "craft.x", 1785), 600), Up("KeyA"),
        Down("KeyF"), Wait(150), Expect(Equals("raid.state", "craft.facing", "Front")),
        Tap("Space"), Wait(20), Tap("Space"), Up("KeyF"), Until(Equals("raid.state", "score", 200), 120),
        Expect(Equals("raid.state", "craft.facing", "Left")),
        Down("KeyA"), Wait(20), Up("KeyA"), Wait(30), Down("KeyS"), Until(Text("1 / 16"), 600)"#
    );
    play(&bench(), "raid-choplifter", &steps, &[]);
}

#[test]
fn a_tap_shorter_than_a_tick_fires_with_or_without_the_stock_features() {
    let steps = format!(
        r#"Expect(Text("Space")), Tap("Enter"), {PLAYING}, Down("Space"), Up("Space"), Wait(2),
        Down("ArrowRight"), Until(Above("raid.state", "craft.vx", 100), 30)"#
    );
    let bare = ["input-map", "settings", "raid-autopilot", "pause-menu"].map(|name| ["--without", name]).concat();
    for without in [&[][..], &bare] {
        let ran = play(&bench(), "raid-defender", &steps, &[without, &["--trace", "raid.event"]].concat());
        let events = ran.traced("raid.event");
        let since_start = events.iter().rev().take_while(|event| event["GameStart"].is_null());
        assert_eq!(since_start.filter(|event| !event["Fire"].is_null()).count(), 1, "{without:?}");
    }
}

#[test]
fn a_rebound_key_shows_on_the_title_and_fires() {
    let steps = format!(
        r#"Click("raid.settings"), Select("settings.tabs", 2), Click("settings.bind.raid.fire.key1"), Tap("Tab"),
        Click("settings.close"), Expect(Text("Tab")), Expect(NoText("Space")), Click("raid.play"), {PLAYING},
        Tap("Tab"), Expect(Equals("raid.state", "shots.0.style", "Beam"))"#
    );
    play(&bench(), "raid-defender", &steps, &[]);
}

#[test]
fn changing_experience_under_the_view_brings_the_other_title_and_controls() {
    let mut host = keel_tests::start(bench().options(), Wish::new("raid-defender"));
    let screen = |host: &mut Host| {
        keel_tests::tick(host, 30);
        host.frame(Frame { size: [1280.0, 720.0], ..Default::default() });
        format!("{:?}", host.take::<Canvas>())
    };
    host.show(true);
    host.post(&Start::GAME);
    assert!(screen(&mut host).contains("TO DESTROY"));

    let trace = Trace::of(&mut host, &["keel.feature"]);
    host.launch(Wish::new("raid-choplifter")).unwrap();
    let title = screen(&mut host);
    assert!(title.contains("DESERT AIRLIFT") && title.contains("Face front") && !title.contains("Hyperspace"));
    assert!(!trace.take("keel.feature.deactivated").iter().any(|report| report["feature"] == "raid-view"));
}

#[test]
fn every_event_of_a_long_demo_makes_a_sound_in_its_own_tick() {
    let mut kinds = BTreeSet::new();
    for experience in ["raid-defender", "raid-choplifter"] {
        let ran = play(&bench(), experience, "Wait(3600)", &["--trace", "raid.event", "--trace", "keel.sound.play"]);
        let lines: Vec<Json> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        // The first demo begins before anything is shown.
        let on = |topic| lines.iter().filter(move |line| line["topic"] == topic && line["tick"].as_u64() > Some(1));
        let ticks = |topic| on(topic).map(|line| &line["tick"]).collect::<Vec<_>>();
        assert_eq!(ticks("raid.event"), ticks("keel.sound.play"));
        kinds.extend(on("raid.event").filter_map(|line| line["value"].as_object()?.keys().next().cloned()));
    }
    assert!(kinds.len() >= 12, "{kinds:?}");
}
