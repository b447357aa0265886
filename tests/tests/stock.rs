//! The stock features as a player meets them, through the `keel` program.

use keel_runtime::library_file_name;
use keel_tests::{Bench, Ran, library};
use serde_json::json;

const CONTROLS: &str = r#"{"flight": (label: "Flight", actions: [
    (id: "ship.fire", label: "Fire", bindings: [Key(Space), Pad(South)]),
    (id: "ship.bomb", label: "Bomb", bindings: [Key(KeyB), Pad(West)]),
    (id: "ship.roll", label: "Roll", bindings: [Key(KeyR), Pad(North)], trigger: Tap(ms: 300)),
])}"#;

const OPEN_CONTROLS: &str =
    r#"Tap("Escape"), Wait(1), Click("menu.settings"), Wait(1), Select("settings.tabs", 2), Wait(1)"#;
const RESUME: &str = r#"Wait(1), Click("settings.close"), Wait(1), Click("menu.resume"), Wait(1)"#;

/// Writes the mod `ship` under `folder`: the experience `game`, and an untrusted library that claims controls.
fn write_mod(bench: &Bench, folder: &str) {
    let write = |file: &str, bytes: &[u8]| bench.write(format!("{folder}/ship/{file}"), bytes);
    write("mod.ron", br#"Mod(name: "ship", version: "1.0.0")"#);
    write("experiences/game.ron", br#"(title: "Ship", include: ["sets/stock"], features: ["pause-menu"])"#);
    write("content/claim-controls/controls.ron", CONTROLS.as_bytes());
    write(&library_file_name("claim-controls"), &std::fs::read(library("claim-controls")).unwrap());
}

fn bench() -> Bench {
    let bench = Bench::new();
    write_mod(&bench, "data/mods");
    bench
}

/// Runs `keel run WORDS` on the bench's own saves.
#[track_caller]
fn play(bench: &Bench, words: &str, steps: &str) -> Ran {
    bench.write("script.ron", format!("[Wait(1), {steps}, Wait(1)]"));
    let command = format!("run {words} --data-dir data --script script.ron --trace stock.input.action --json");
    bench.keel(&command.split(' ').collect::<Vec<_>>()).succeeded()
}

fn triggered(ran: &Ran) -> Vec<String> {
    let events = ran.traced("stock.input.action").into_iter().filter(|event| event["edge"] == "Triggered");
    events.map(|event| event["id"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_rebinding_applies_at_once_and_lasts_through_a_run_without_its_feature() {
    let bench = bench();
    let rebind = r#"Click("settings.bind.ship.fire.key1"), Wait(1), Tap("KeyF")"#;
    let ran = play(&bench, "game", &format!(r#"Tap("Space"), {OPEN_CONTROLS}, {rebind}, {RESUME}, Tap("KeyF")"#));
    assert_eq!(triggered(&ran), ["ship.fire", "ship.fire"]);
    play(&bench, "launcher --no-mods", "Wait(1)");
    let ran = play(&bench, "game", r#"Tap("Space"), Tap("KeyB"), Tap("KeyF")"#);
    assert_eq!(triggered(&ran), ["ship.bomb", "ship.fire"]);
}

#[test]
fn a_pad_alone_swaps_two_controls() {
    let presses =
        |buttons: &str| buttons.split(' ').map(|name| format!(r#"Tap("Pad{name}"), Wait(1), "#)).collect::<String>();
    let steps = presses("Start DPadDown South RightBumper RightBumper DPadDown DPadRight DPadRight")
        + r#"Expect(Focused("settings.bind.ship.fire.pad1")), "#
        + &presses("South West")
        + r#"Expect(Text("X is used for Bomb")), "#
        + &presses("South East East West South")
        + r#"Expect(NoWidget("menu.resume"))"#;
    assert_eq!(triggered(&play(&bench(), "game", &steps)), ["ship.fire", "ship.bomb"]);
}

#[test]
fn escape_backs_out_one_screen_at_a_time() {
    let steps = format!(
        r#"{OPEN_CONTROLS}, Tap("ArrowDown"), Wait(1), Tap("Enter"), Wait(1), Expect(Text("Press a key")),
        Tap("Escape"), Wait(1), Expect(NoText("Press a key")), Expect(Focused("settings.bind.ship.fire.key1")),
        Tap("Escape"), Wait(1), Expect(NoWidget("settings.close")), Expect(Widget("menu.resume")), Tap("KeyB"),
        Tap("Escape"), Wait(1), Expect(NoWidget("menu.resume")), Tap("Space")"#
    );
    assert_eq!(triggered(&play(&bench(), "game", &steps)), ["ship.fire"]);
}

#[test]
fn losing_the_window_or_the_pad_is_not_a_tap() {
    let steps = r#"Down("KeyR"), Wait(1), Focus(false), Wait(1), Focus(true), Up("KeyR"),
        Down("PadNorth"), Wait(1), Pull(0), Wait(1), Expect(Equals("stock.input.held", "values", {})), Tap("KeyR")"#;
    assert_eq!(triggered(&play(&bench(), "game", steps)), ["ship.roll"]);
}

#[test]
fn settings_made_in_the_launcher_are_there_in_the_next_game() {
    let bench = bench();
    let steps = r#"Click("launcher.settings"), Wait(1), Slide("settings.volume.music", 0.25),
        Select("settings.tabs", 1), Wait(1), Click("settings.reduced_motion")"#;
    play(&bench, "launcher", steps);
    let display = &play(&bench, "game", "Wait(1)").summary()["state"]["keel.display.settings"];
    assert_eq!((&display["volumes"]["music"], &display["reduced_motion"]), (&json!(0.25), &json!(true)));
}

#[test]
fn the_launcher_starts_a_game_and_takes_the_player_back_to_its_card() {
    let bench = bench();
    bench.write("data/mods/ship/experiences/another.ron", "()");
    let steps = r#"Click("launcher.play.game"), Until(NoWidget("launcher.quit"), 10), Tap("Space"), Wait(1),
        Tap("Escape"), Wait(1), Click("menu.launcher"), Until(Focused("launcher.play.game"), 10),
        Expect(NoWidget("menu.resume")), Expect(NoWidget("launcher.play.launcher")), Click("launcher.quit"), Wait(500)"#;
    let ran = play(&bench, "launcher", steps);
    assert_eq!(triggered(&ran), ["ship.fire"]);
    assert!(ran.summary()["ticks"].as_u64().unwrap() < 500, "Quit did not end the run");
}

#[test]
fn a_mod_that_blocks_every_control_leaves_the_menu_within_reach() {
    let bench = bench();
    let wall = r#"{"wall": (label: "Wall", priority: 2147483647, blocks: true, actions: [
        (id: "wall.take", label: "Take", bindings: [Key(Escape), Pad(Start)]),
    ])}"#;
    bench.write("data/mods/ship/content/claim-controls/controls/wall.ron", wall);
    let ran = play(&bench, "game", r#"Tap("Space"), Tap("Escape"), Wait(1), Expect(Focused("menu.resume"))"#);
    assert!(!triggered(&ran).contains(&"ship.fire".to_owned()));
}

#[test]
fn the_mods_page_installs_trusts_and_disables_a_mod_and_remembers() {
    let bench = Bench::new();
    write_mod(&bench, "downloads");
    let steps = r#"Click("launcher.mods"), Wait(1), Expect(Text("No mods yet")),
        Click("mods.path"), Type("downloads/ship"), Wait(1), Click("mods.install"), Until(Text("Isolated"), 10),
        Click("mods.ship.trust"), Wait(1), Expect(Focused("mods.cancel")), Click("mods.confirm"),
        Until(Widget("mods.ship.untrust"), 10), Click("mods.close"), Until(Widget("launcher.play.game"), 10)"#;
    play(&bench, "launcher", steps);
    let steps = r#"Click("launcher.mods"), Wait(1), Click("mods.ship.untrust"), Until(Text("Isolated"), 10),
        Click("mods.ship.enable"), Wait(5)"#;
    play(&bench, "launcher", steps);
    play(&bench, "launcher", r#"Expect(Widget("launcher.quit")), Expect(NoWidget("launcher.play.game"))"#);
}

#[test]
fn a_recording_replays_though_features_changed_while_the_mods_page_was_open() {
    let bench = Bench::new();
    let steps = r#"Click("launcher.mods"), Wait(5), Tap("F12"), Wait(5), Click("inspector.feature.theme"), Wait(3),
        Click("inspector.toggle"), Wait(9), Tap("F12"), Wait(70), Tap("Escape"), Wait(130)"#;
    play(&bench, "launcher --record run.keelrec", steps);
    bench.keel(&["replay", "run.keelrec"]).succeeded();
}

#[test]
fn each_stock_feature_can_be_left_out() {
    let bench = bench();
    for feature in ["input-map", "settings", "theme"] {
        play(&bench, &format!("game --without {feature}"), r#"Tap("Escape"), Wait(1), Expect(Focused("menu.resume"))"#);
    }
    for feature in ["input-map", "settings", "theme", "mods-page"] {
        play(&bench, &format!("launcher --without {feature}"), r#"Expect(Focused("launcher.play.game"))"#);
    }
}
