//! The inspector as an engineer uses it, over a running game.

use keel_contracts::topics::{
    Frame,
    input::Key,
    inspect::Inspection,
    ui::{Action, Screen, UiAction},
};
use keel_mod_fixtures::topics::{Frost, Water};
use keel_runtime::Host;
use keel_tests::{Bench, Ran, gardens::*, tick};
use std::fs;

const GAME: &str = r#"(include: ["sets/stock"], features: ["garden"])"#;

/// Runs the garden through `keel`, with a script.
#[track_caller]
fn play(bench: &Bench, steps: &str) -> Ran {
    bench.write("game.ron", GAME);
    bench.write("script.ron", format!("[{steps}]"));
    let words = "run game.ron --with features/libgarden.so --data-dir data --script script.ron --json";
    bench.keel(&words.split(' ').collect::<Vec<_>>()).succeeded()
}

fn click(id: &str) -> String {
    format!(r#"Click("inspector.{id}"), Wait(2)"#)
}

fn height_is(height: u64) -> String {
    format!(r#"Expect(Equals("garden.weather", "height", {height}))"#)
}

fn opened(bench: &Bench, shared: bool) -> Host {
    let mut host = bench.launch(GAME);
    if shared {
        host.connect("a-server");
    }
    host.post(&key(Key::F12, true));
    host.tick();
    host
}

fn act(host: &mut Host, id: &str, kind: Action) {
    host.post(&UiAction { id: format!("inspector.{id}"), kind });
    host.tick();
}

fn report(host: &mut Host) -> Inspection {
    host.world("tools").unwrap().get().unwrap()
}

/// The inspector's screen, as JSON.
fn panel(host: &mut Host) -> String {
    host.frame(Frame::default());
    let screens = host.take::<Screen>().into_iter();
    screens
        .filter(|(from, _)| **from == *"inspector")
        .map(|(_, screen)| serde_json::to_string(&screen).unwrap())
        .collect()
}

#[test]
fn it_pauses_steps_rewinds_plays_forward_and_hands_the_game_back() {
    let steps = [
        r#"Wait(97), Tap("F12")"#,
        &click("pause"),
        r#"Wait(20), Expect(Text("Tick 100"))"#,
        &click("step"),
        &height_is(101),
        &click("back-second"),
        &click("back"),
        &height_is(40),
        r#"Expect(Text("Writes go to a scratch copy")), Slide("inspector.timeline", 70), Wait(2)"#,
        &height_is(70),
        &click("play"),
        r#"Tap("Space"), Expect(Equals("garden.weather", "water", 0))"#,
        &click("take-over"),
        r#"Expect(NoText("recorded input lies ahead")), Tap("Space"), Expect(Equals("garden.weather", "water", 1))"#,
        &click("save"),
    ];
    let bench = Bench::garden();
    play(&bench, &steps.join(", "));
    let recording = fs::read_dir(bench.path("data/recordings")).unwrap().next().unwrap().unwrap().path();
    bench.keel(&["replay", recording.to_str().unwrap()]).succeeded();
    assert_eq!(play(&bench, "Wait(1)").summary()["state"]["garden.weather"]["water"], 0);
}

#[test]
fn the_game_is_played_through_it_and_ends_in_the_same_state() {
    let tour = |first: &str| {
        let pages = (0..4).map(|tab| match first {
            "F12" => format!(r#"Select("inspector.tabs", {tab}), Tap("Space"), Wait(10)"#),
            _ => r#"Wait(1), Tap("Space"), Wait(10)"#.to_owned(),
        });
        let steps = format!(r#"Tap("{first}"), {}"#, pages.collect::<Vec<_>>().join(", "));
        play(&Bench::garden(), &steps).summary()
    };
    let (watched, alone) = (tour("F12"), tour("F11"));
    assert_eq!(watched["state"]["garden.weather"]["water"], 4);
    assert_eq!(watched["state_hash"], alone["state_hash"]);
}

#[test]
fn closing_it_lets_a_paused_game_go_on() {
    let steps = format!(r#"Wait(7), Tap("F12"), {}, {}, {}"#, click("pause"), height_is(10), click("close"));
    play(&Bench::garden(), &format!(r#"{steps}, Expect(NoWidget("inspector.tabs")), {}"#, height_is(12)));
}

#[test]
fn a_filter_typed_into_a_paused_log_finds_earlier_messages() {
    let steps = [
        r#"Tap("F12"), Tap("Space"), Wait(200)"#,
        &click("pause"),
        r#"Select("inspector.tabs", 1), Wait(2), Expect(Text("garden.weather")), Expect(NoText("Space"))"#,
        &click("filter"),
        r#"Type("BUTTON garden -weather -plant"), Wait(2), Expect(NoText("garden.weather"))"#,
        r#"Expect(Text("{\"petals\":5,\"kind\":\"rose\"}"))"#,
        r#"Hover("inspector.page.Log"), Wheel(-5), Wait(2), Expect(Text("Space"))"#,
    ];
    play(&Bench::garden(), &steps.join(", "));
}

#[test]
fn a_features_state_unfolds_and_the_feature_can_be_switched_off_and_on() {
    let steps = [
        r#"Tap("F12"), Wait(30)"#,
        &click("feature.garden"),
        r#"Select("inspector.tabs", 2), Wait(2), Expect(Text("space_is_down"))"#,
        &click("state.garden.weather"),
        r#"Expect(NoText("height"))"#,
        &click("state.garden/stem"),
        r#"Expect(Text("height"))"#,
        &click("toggle"),
        r#"Expect(Text("It is not running"))"#,
        &click("toggle"),
        &height_is(2),
    ];
    play(&Bench::garden(), &steps.join(", "));
}

#[test]
fn it_counts_each_features_messages_and_marks_those_that_are_isolated_or_faulted() {
    let bench = Bench::new();
    bench.put("features", "garden brittle");
    bench.put("mods", "visitor");
    let mut host = opened(&bench, false);
    (0..3).for_each(|_| host.post(&Water(1)));
    tick(&mut host, 5);
    let garden = report(&mut host).features.into_iter().find(|feature| feature.name == "garden").unwrap();
    // It sets the weather once in each tick.
    assert_eq!(garden.messages[garden.messages.len() - 5..], [4.0, 1.0, 1.0, 1.0, 1.0]);
    assert_eq!(garden.time_us.len(), garden.messages.len());
    assert!(panel(&mut host).contains("isolated") && !panel(&mut host).contains("FAULTED"));

    host.post(&Frost);
    act(&mut host, "feature.garden", Action::Click);
    tick(&mut host, 6);
    assert_says(panel(&mut host), "FAULTED");
    assert_says(panel(&mut host), "the garden froze");
}

#[test]
fn in_a_shared_game_it_only_reads() {
    let bench = Bench::garden();
    let mut host = opened(&bench, true);
    act(&mut host, "pause", Action::Click);
    tick(&mut host, 4);
    assert_says(panel(&mut host), "Read only: others share this game");
    assert_eq!((report(&mut host).timeline.now, weather(&host).height), (6, 6));
}

#[test]
fn a_keyboard_or_a_pad_alone_rewinds_the_game_turns_the_pages_and_gives_the_controls_back() {
    let keys = (r#"Tap("F10")"#, ["ArrowLeft", "Enter", "Escape"], r#"Tap("ArrowDown"), Tap("ArrowRight")"#);
    let chord = r#"Down("PadSelect"), Tap("PadRightStick"), Up("PadSelect")"#;
    let pad = (chord, ["PadDPadLeft", "PadSouth", "PadEast"], r#"Tap("PadRightBumper")"#);
    for (summon, [left, accept, back], next_page) in [keys, pad] {
        let steps = format!(
            r#"Wait(30), {summon}, Wait(2), Expect(Focused("inspector.pause")), Tap("{accept}"), Wait(2),
            Expect(Focused("inspector.play")), Tap("{left}"), Tap("{accept}"), Wait(2),
            Expect(Text("0.02 s of recorded input lies ahead")), {next_page}, Expect(Widget("inspector.filter")),
            Tap("{back}"), Expect(Text("Work the inspector by")), Tap("{accept}"), Wait(2), Expect(Text("0.02 s of"))"#
        );
        play(&Bench::garden(), &steps);
    }
}
