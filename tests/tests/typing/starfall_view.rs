//! Starfall Keys as a player meets it, through the `keel` program.

use keel_tests::{Bench, Ran};
use serde_json::Value as Json;

const IN_COMBAT: &str = r#"Until(Equals("starfall.field", "beat", "Combat"), 400)"#;

/// The stock experience, with these settings for the run, and with no lessons unless they are asked for.
#[track_caller]
fn play(bench: &Bench, run: &str, has_lessons: bool, steps: &str, flags: &[&str]) -> Ran {
    let experience = format!(
        r#"Experience(
            title: "Starfall Keys", include: ["sets/stock"],
            features: [
                "typing-hub", "typing-keyboard", "typing-profile", "lexicon", "starfall", "starfall-view", "armory", "pause-menu",
            ],
            settings: {{"starfall": ({run}), "starfall-view": (lessons: {has_lessons})}},
        )"#
    );
    bench.write("game.ron", experience);
    bench.write("script.ron", format!("[Wait(2), {steps}]"));
    let command = ["run", "game.ron", "--script", "script.ron", "--data-dir", "saves", "--json"];
    bench.keel(&[&command, flags].concat()).succeeded()
}

#[test]
fn a_first_flight_is_taught_once_and_each_key_shows_and_sounds_in_its_own_tick() {
    let bench = Bench::new();
    let launch = r#"Tap("Enter"), Until(Focused("arcade.launch"), 3), Tap("Enter"), Wait(2)"#;
    let steps = format!(
        r#"{launch}, Expect(Text("Typing is firing")), Type("stray keys "), Expect(Text("1 OF 2")),
        Tap("Enter"), Tap("Enter"), {IN_COMBAT}, Wait(20),
        Type("st"), Type("x"), Expect(Text("ERASE 1")), Tap("Backspace"), Expect(NoText("ERASE")),
        Type("ar"), Type("fly h"), Type("om"), Expect(Text("hom")), Type("e"),
        Until(Text("PRACTICE COMPLETE"), 120), Tap("Enter"), Until(Text("WAVE 1"), 5)"#
    );
    let ran = play(&bench, "", true, &steps, &["--trace", "starfall.happening", "--trace", "keel.sound.play"]);
    let lines: Vec<Json> = ran.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let keys: Vec<_> = lines.iter().filter(|line| line["value"]["Key"].is_object()).collect();
    assert_eq!(keys.len(), "starfly home".len());
    for key in keys {
        assert!(lines.iter().any(|line| line["topic"] == "keel.sound.play" && line["tick"] == key["tick"]), "{key}");
    }
    play(&bench, "", true, &format!(r#"{launch}, Expect(Text("WAVE 1")), Expect(NoText("Typing is firing"))"#), &[]);
}

#[test]
fn the_guide_replays_a_lesson_and_returns_to_itself() {
    let steps = r#"Click("hub.guide"), Wait(2), Click("guide.lesson.relay"), Wait(2), Expect(Text("PRACTICE")),
        Click("starfall.lesson.next"), Wait(1), Click("starfall.lesson.show"), Until(Text("PRACTICE COMPLETE"), 900),
        Click("starfall.lesson.try-again"), Wait(2), Tap("Escape"), Until(Widget("guide.lesson.relay"), 3), Expect(NoText("Paused"))"#;
    play(&Bench::new(), "", true, steps, &[]);
}

#[test]
fn a_flight_waits_for_a_lesson_from_its_dock_or_its_pause_menu_and_keeps_nothing_of_it() {
    let click = |x| format!(r#"MoveTo({x}, 614), Wait(1), Tap("MouseLeft"), Wait(2)"#);
    let (relay, index) = (click(983), click(1019));
    let steps = format!(
        r#"{IN_COMBAT}, {index}, Expect(Widget("guide.lesson.flares")), Expect(NoWidget("guide.lesson.nuke")),
        Expect(Equals("starfall.field", "halt", "Paused")), Tap("Escape"), Expect(NoText("Paused")),
        {index}, Tap("F8"), Expect(Focused("starfall.recorder.close")), Tap("Escape"), {relay},
        Expect(Text("Target Relay")), Click("starfall.lesson.next"), Wait(1), Click("starfall.lesson.show"), Wait(2),
        Click("starfall.lesson.freeze"), Wait(400), Expect(Equals("starfall.field", "totals.tally.typed", 0)),
        Click("starfall.lesson.freeze"), Until(Text("PRACTICE COMPLETE"), 900), Expect(Text("LAST TARGET")),
        Click("starfall.lesson.close"), Until(Text("WAVE 1"), 5), Expect(NoText("LAST TARGET")),
        Tap("PadStart"), Wait(1), Click("starfall.lessons.open"), Wait(2), Click("guide.lesson.flares"), Wait(2),
        Expect(Text("emergency flare")), Expect(Below("starfall.field", "clock_ms", 200))"#
    );
    play(&Bench::new(), "start: (tier: 5)", false, &steps, &[]);
}

#[test]
fn the_recorder_zooms_with_the_wheel_and_can_follow_a_run_that_goes_on() {
    let steps = format!(
        r#"{IN_COMBAT}, Tap("F8"), MoveTo(640, 300), Wheel(1), Wait(2), Expect(Text("0:10")), Expect(NoText("0:30")),
        Click("starfall.recorder.live"), Tap("F8"), Until(Above("starfall.field", "clock_ms", 500), 200),
        Expect(Text("ENEMIES")), Expect(NoWidget("starfall.recorder.close"))"#
    );
    play(&Bench::new(), "start: (tier: 5)", false, &steps, &[]);
}

#[test]
fn the_recorders_charts_follow_a_drag_at_any_size_and_a_pad_steps_along_them() {
    // The charts' time runs from 188 to 1,154 of 1,280 pixels, so 675 is just past half way along the lanes' 30 seconds.
    let drag = |scale: u32| {
        let path = [300, 500, 674, 675].map(|x| format!("MoveTo({}, {}), Wait(2)", x * scale, 320 * scale));
        format!(r#"{}, Down("MouseLeft"), {}, Up("MouseLeft")"#, path[0], path[1..].join(","))
    };
    let (small, big) = (drag(1), drag(2));
    let start = r#"Slide("starfall.recorder.run", 0), Wait(1), Expect(Text("Wave 1 began"))"#;
    let [wide, close] = [2, 0].map(|zoom| format!(r#"Select("starfall.recorder.zoom", {zoom}), Wait(1)"#));
    let at_15 = format!(r#"{close}, Expect(Text("0:14")), Expect(Text("0:16"))"#);
    let steps = format!(
        r#"Until(Above("starfall.field", "clock_ms", 19000), 400), Tap("F8"), Wait(1), {start}, {small}, {at_15},
        {start}, {wide}, Resize(2560, 1440), {big}, {at_15},
        Hover("starfall.recorder.lanes"), Down("PadDPadLeft"), Until(Text("0:13"), 120), Up("PadDPadLeft"),
        Tap("PadDPadUp"), Expect(Focused("starfall.recorder.run")), Tap("PadSouth"), Expect(Text("Wave 1 began"))"#
    );
    play(&Bench::new(), "start: (tier: 1), speed: 10, typist: ()", false, &steps, &[]);
}

#[test]
fn a_boss_is_announced_beaten_and_paid_and_its_checkpoint_is_then_on_offer() {
    let bench = Bench::new();
    let run = "start: (tier: 12, start_wave: 5), speed: 20, typist: (pace: Share(2.0), accuracy: 1.0, card_ms: None)";
    let steps = r#"Until(Text("Begin"), 60), Wait(10), Type("still typing "), Expect(Text("Begin")), Tap("Enter"),
        Until(Text("PHASE 1 OF"), 20), Expect(NoText("REQUIRED WPM")),
        Until(Text("is scrap"), 900), Expect(Text("Capacitor Repeater")), Expect(Text("Wave 6")), Wait(10),
        Click("starfall.confirm"), Until(Text("WAVE 6"), 20),
        Tap("Escape"), Click("starfall.abandon"), Until(Widget("hub.arcade"), 3), Expect(NoText("Paused"))"#;
    play(&bench, run, false, steps, &[]);
    let steps = r#"Click("hub.arcade"), Wait(2), Slide("arcade.tier", 10), Select("arcade.checkpoint", 0), Wait(2),
        Expect(Text("from 35 to 51 WPM")), Select("arcade.checkpoint", 1), Wait(2), Click("arcade.launch"),
        Until(Text("FROM A CHECKPOINT"), 3), Expect(Equals("starfall.field", "wave.number", 6))"#;
    play(&bench, "", false, steps, &[]);
}

#[test]
fn a_lost_run_ends_on_its_timeline_which_exports_and_can_be_played_again() {
    let bench = Bench::new();
    let run = "start: (tier: 19, start_wave: 1), speed: 20, typist: (pace: Wpm(25))";
    let steps = r#"Until(Text("Shot down"), 1500), Until(Focused("starfall.again"), 60), Expect(Text("XP")), Expect(Text("TYPING")),
        Click("starfall.recorder.open"), Wait(1), Expect(Text("Hit for")), Click("starfall.recorder.hull"), Wait(1), Expect(NoText("Hit for")),
        Click("starfall.recorder.export"), Until(Text("The flight is in"), 30), Tap("Escape"),
        Click("starfall.again"), Until(NoText("Shot down"), 3), Expect(Equals("starfall.field", "mission.tier", 19))"#;
    play(&bench, run, false, steps, &[]);
    let export = std::fs::read_to_string(bench.path("saves/exports/starfall-flight.ndjson")).unwrap();
    let records: Vec<Json> = export.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(records.is_sorted_by_key(|record| record["at_ms"].as_u64()));
    assert!(["Wave", "Arrival", "Hit"].iter().all(|kind| records.iter().any(|record| record["kind"] == *kind)));
}

#[test]
fn watching_a_run_changes_nothing_in_it() {
    let run = "start: (tier: 14, start_wave: 2), speed: 10, typist: (uses_tools: true)";
    let field = |flags| play(&Bench::new(), run, false, "Wait(150)", flags).summary()["state"]["starfall.field"].take();
    let watched = field(&[]);
    assert!(watched["totals"]["kills"].as_u64() > Some(3), "{watched}");
    assert_eq!(watched, field(&["--without", "starfall-view"]));
}
