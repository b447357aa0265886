//! Runs key by key, from each game to the analysis and the export.

use crate::{
    profile::play,
    progress::{OPEN, exported},
};
use keel_contracts::topics::ui::{Action, UiAction};
use keel_runtime::Host;
use keel_tests::{Bench, share_libraries, tick};
use serde_json::Value as Json;
use starfall_contracts::field::{Command, Summary};
use typing_contracts::{hub::OpenPage, profile::Profile};

fn click(host: &mut Host, id: &str) {
    host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
    tick(host, 3);
}

/// Every recording, as "Export all" writes it.
fn recordings(host: &mut Host, bench: &Bench) -> Vec<Json> {
    click(host, "hub.progress");
    click(host, "progress.export");
    let path = "exports/typing-history.json";
    assert!((0..200).any(|_| {
        host.tick();
        bench.path(path).exists()
    }));
    exported(bench, path)["recordings"].as_array().unwrap().clone()
}

fn keys(recording: &Json) -> impl Iterator<Item = &Json> {
    recording["events"].as_array().unwrap().iter().filter(|event| event.get("Key").is_some())
}

fn fly(bench: &Bench, speed: u32) -> Host {
    share_libraries();
    let typist = "(pace: Wpm(34), accuracy: 0.93, uses_tools: true)";
    bench.launch(&format!(
        r#"(features: ["typing-hub", "typing-profile", "lexicon", "starfall", "progress", "leaderboards"],
        settings: {{"starfall": (start: (tier: 9), typist: {typist}, speed: {speed}, meter: false)}})"#
    ))
}

#[test]
fn a_flights_recording_adds_up_to_what_the_game_measured_for_the_run_and_leads_to_the_boards() {
    let bench = Bench::new();
    let mut host = fly(&bench, 1000);
    let summary = (0..500).find_map(|_| {
        host.tick();
        host.game().get::<Summary>()
    });
    let outcome = summary.unwrap().outcome;
    assert!(outcome.bosses > 0);
    host.post(&Command::Leave);
    let [recording] = &recordings(&mut host, &bench)[..] else { panic!("one flight is one recording") };
    assert_eq!([&recording["status"], &recording["variant"]], ["Completed", "from wave 1"]);
    assert_eq!([&recording["run"], &recording["duration_ms"]], [1, outcome.duration_ms]);

    // The game leaves a repair out of its measure.
    let targets = recording["targets"].as_array().unwrap();
    let tally = outcome.totals.tally;
    for (field, measured) in [("correct", tally.correct), ("typed", tally.typed), ("active_ms", tally.active_ms)] {
        let repairs = targets.iter().filter(|target| target["name"] == "Repair");
        let repairing: u64 = repairs.map(|target| target["measured"]["tally"][field].as_u64().unwrap()).sum();
        assert_eq!(recording["tally"][field].as_u64().unwrap() - repairing, u64::from(measured), "{field}");
    }
    for key in keys(recording) {
        match key["Key"]["verdict"].as_str().unwrap() {
            "Right" => assert_eq!(key["Key"]["typed"], key["expected"], "{key}"),
            "Wrong" => assert_ne!(key["Key"]["typed"], key["expected"], "{key}"),
            _ => {}
        }
    }
    let beaten = targets.iter().filter(|target| target["fate"] == "Defeated");
    assert_eq!(beaten.count() as u32, outcome.bosses + outcome.mini_bosses);

    click(&mut host, "progress.compare");
    assert_eq!(host.view().get(), Some(OpenPage("boards".to_owned())));
}

#[test]
fn an_abandoned_flight_is_recorded_and_earns_nothing() {
    let bench = Bench::new();
    let mut host = fly(&bench, 100);
    tick(&mut host, 15);
    host.post(&Command::Leave);
    let [recording] = &recordings(&mut host, &bench)[..] else { panic!("one flight is one recording") };
    assert_eq!((&recording["status"], &recording["run"]), (&"Abandoned".into(), &Json::Null));
    assert!(keys(recording).count() > 10);
    assert_eq!(host.view().get::<Profile>().map(|profile| (profile.runs, profile.xp)), Some((0, 0)));
}

#[test]
fn a_player_reviews_a_check_from_its_results_and_after_a_restart_exports_and_deletes_it() {
    let (bench, features) = (Bench::new(), ["progress", "training", "lexicon", "typing-keyboard"]);
    bench.write("saves/texts/mine.txt", "red fox");
    let keys = r#"Type("r"), Wait(11), Type("w"), Wait(11), Type("w"), Wait(10), Tap("Backspace"), Wait(10),
        Tap("Backspace"), Wait(11), Type("e"), Wait(11), Type("d"), Wait(11), Type(" "), Wait(11), Type("f"), Wait(11),
        Type("o"), Wait(11), Type("x")"#;
    let steps = format!(
        r#"Click("hub.flight-check"), Until(Widget("own-text.mine.txt"), 30), Click("own-text.mine.txt"), Wait(2), {keys}, Wait(4),
        Click("analysis.open"), Until(Text("corrections"), 20), Expect(Text("77.8%")), Expect(Text("9 keys, 2 wrong")),
        Select("analysis.tabs", 5), Wait(1), Expect(Text("w for e")), Expect(Text("w, behind a mistake")),
        Tap("Escape"), Expect(NoWidget("analysis.tabs")), Click("training.again"), Wait(2), Type("re"), Wait(2)"#
    );
    play(&bench, &features, 0, &steps);
    let steps = format!(
        r#"{OPEN}, Select("progress.tabs", 1), Wait(1), Click("progress.analyse"), Until(Text("corrections"), 20),
        Expect(Text("Recording 1 ")), Expect(Widget("analysis.recording.2")),
        Click("analysis.export"), Until(Text("Exported 1 run and 1 recording"), 40),
        Click("analysis.delete"), Wait(1), Click("analysis.confirm"), Wait(2), Expect(NoWidget("analysis.recording.1")),
        Expect(NoText("completed")), Select("progress.tabs", 1), Wait(1), Expect(Text("summary only"))"#
    );
    play(&bench, &features, 0, &steps);
    let file = exported(&bench, "saves/exports/typing-recording-1.json");
    let wrong = self::keys(&file["recordings"][0]).nth(1).unwrap();
    assert_eq!([&wrong["Key"]["typed"], &wrong["before"], &wrong["expected"], &wrong["after"]], ["w", "r", "e", "d"]);
    assert!(!file.to_string().contains("mine.txt"));
    let events = file["recordings"][0]["events"].as_array().unwrap();
    let released = Vec::from_iter(events.iter().filter_map(|event| event["Release"]["key"].as_str()));
    assert_eq!(released[..7], ["KeyR", "KeyW", "KeyW", "Backspace", "Backspace", "KeyE", "KeyD"]);
    assert!(events.is_sorted_by_key(|event| event["at_ms"].as_u64()));
}

#[test]
fn history_and_the_analysis_chart_a_check_in_the_same_windows() {
    let (bench, features) = (Bench::new(), ["progress", "training", "lexicon", "typing-keyboard"]);
    bench.write("saves/texts/mine.txt", "red foxes dig");
    // A key each second, with a slip at 5.5 seconds. Two equal halves would have it in the first.
    let keys = "red fo#xes dig".chars().map(|key| match key {
        'o' => r#"Type("o"), Wait(29)"#.to_owned(),
        '#' => r#"Type("q"), Wait(9), Tap("Backspace"), Wait(18)"#.to_owned(),
        key => format!(r#"Type("{key}"), Wait(59)"#),
    });
    let steps = format!(
        r#"Click("hub.flight-check"), Until(Widget("own-text.mine.txt"), 30), Click("own-text.mine.txt"), Wait(2), {},
        Click("training.back"), Wait(2), {OPEN}, Select("progress.tabs", 1), Wait(1), Expect(Text("WPM, 0 TO 12 S")),
        Select("progress.run-tabs", 2), Wait(1), Expect(Text("5–10 s")), Expect(Text("83.3%")),
        Click("progress.analyse"), Until(Text("corrections"), 20), Expect(Text("12 WPM · 100.0% · 5 keys, 0 wrong")),
        Click("analysis.later"), Wait(1), Expect(Text("12 WPM · 83.3% · 6 keys, 1 wrong"))"#,
        keys.collect::<Vec<_>>().join(", ")
    );
    play(&bench, &features, 0, &steps);
}
