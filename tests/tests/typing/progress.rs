//! The Progress page as a player meets it, through the `keel` program.

use crate::profile::{Dictation, bench, dictate, play};
use keel_contracts::topics::ui::{Action, UiAction};
use keel_tests::{Bench, Trace, tick};
use serde_json::Value as Json;
use std::fs;

pub const OPEN: &str = r#"Click("hub.progress"), Wait(1)"#;

pub fn exported(bench: &Bench, path: &str) -> Json {
    serde_json::from_slice(&fs::read(bench.path(path)).unwrap()).unwrap()
}

#[test]
fn a_player_pages_through_history_and_reads_a_run_and_their_keys() {
    let bench = Bench::new();
    let steps = format!(
        r#"{OPEN}, Expect(Text("6,000 characters")), Expect(Text("against the 3 before")),
        Select("progress.tabs", 1), Wait(1), Expect(Text("Run 20 ")), Expect(Text("WAVE 1 TO WAVE 10")),
        Click("progress.older"), Wait(1), Click("progress.run.11"), Wait(1), Expect(Text("Flight Check: Passage")),
        Expect(Text("pilots")), Select("progress.run-tabs", 2), Wait(1), Expect(Text("Line 3")),
        Select("progress.run-tabs", 3), Wait(1), Expect(Text("Against your pace")),
        Click("progress.export-run"), Until(Text("Exported 1 run to"), 20),
        Select("progress.game", 2), Wait(1), Expect(Widget("progress.run.6")), Expect(NoWidget("progress.run.19")),
        Select("progress.tabs", 3), Wait(1), Expect(NoText("ö")), Select("layout.progress", 4), Wait(1)"#
    );
    play(&bench, &["progress"], 20, &steps);
    assert_eq!(exported(&bench, "saves/exports/typing-run-11.json")["runs"][0]["number"], 11);
    // The Academy has the same keyboard, at the next start too.
    let steps = r#"Select("progress.tabs", 3), Wait(1), Expect(Text("ö")), Click("hub.academy"), Wait(2),
        Expect(Text("QWERTZ"))"#;
    play(&bench, &["progress", "training", "lexicon"], 0, &format!("{OPEN}, {steps}"));
}

#[test]
fn an_export_holds_every_run_and_recording_and_goes_out_in_small_pieces() {
    let bench = bench();
    let mut host = bench.launch(r#"(features: ["typing-hub", "typing-profile", "progress", "stenographer"])"#);
    dictate(&mut host, Dictation::Runs(70));
    dictate(&mut host, Dictation::Recordings(2));
    let trace = Trace::of(&mut host, &["keel.files.export"]);
    for (id, ticks) in [("hub.progress", 3), ("progress.export-compressed", 60), ("progress.export", 3)] {
        host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
        tick(&mut host, ticks);
    }
    assert!(!bench.path("exports/typing-history.json").exists(), "half a file has the real name");
    tick(&mut host, 60);
    let largest = trace.take("keel.files.export").iter().map(|piece| piece["text"].as_str().unwrap().len()).max();
    let file = exported(&bench, "exports/typing-history.json");
    assert!(largest.unwrap() < 150_000 && file.to_string().len() > 500_000, "{largest:?}");
    let packed = fs::read(bench.path("exports/typing-history.json.gz")).unwrap();
    let unpacked = std::io::read_to_string(flate2::read::MultiGzDecoder::new(&packed[..])).unwrap();
    assert!(unpacked == fs::read_to_string(bench.path("exports/typing-history.json")).unwrap());
    assert_eq!(fs::read_dir(bench.path("exports")).unwrap().count(), 2, "a draft was left behind");
    assert_eq!(file["recordings"][1]["tally"]["correct"], 1000);
    let runs = file["runs"].as_array().unwrap();
    assert!(runs.iter().map(|run| run["number"].as_u64().unwrap()).eq(1..=70));
    assert!(runs.iter().all(|run| run["tally"]["correct"] == 300 && run["timeline"].as_array().unwrap().len() == 10));
    let presses: u64 = runs.iter().map(|run| run["keys"]["q"]["presses"].as_u64().unwrap()).sum();
    assert_eq!(file["model"]["keys"]["q"]["presses"], presses);
}

#[test]
fn the_suggestion_for_missed_keys_starts_a_drill() {
    let steps = format!(
        r#"{OPEN}, Expect(Text("Keys that you miss")), Click("progress.practise.1"), Wait(2),
        Expect(NoWidget("progress.tabs")), Expect(Text("Key drill"))"#
    );
    let ran = play(&Bench::new(), &["progress", "training", "lexicon"], 6, &steps);
    let text = ran.summary()["state"]["typing.training.underway"]["text"].take();
    assert!(text.as_str().unwrap().split(' ').all(|word| word.contains(['q', 'z', 'p', 'b'])), "{text}");
}

#[test]
fn with_no_profile_or_no_runs_the_page_says_so() {
    let bench = Bench::new();
    play(&bench, &["progress"], 0, &format!(r#"{OPEN}, Expect(Text("No runs yet"))"#));
    bench.write("script.ron", format!(r#"[Wait(2), {OPEN}, Expect(Text("no typing profile"))]"#));
    bench.write("alone.ron", r#"(features: ["typing-hub", "progress"])"#);
    bench.keel(&["run", "alone.ron", "--script", "script.ron"]).succeeded();
}
