//! The analysis, from figures that are worked out by hand.

use crate::{
    advice::{Advice, advise},
    content::Tables,
    json,
    study::Study,
    trends::{Form, Trends},
};
use keel_contracts::testkit::{Kit, Rig};
use typing_contracts::{
    history::{Career, RunSummary},
    keys::KeyModel,
    measure::Tally,
    recording::{Deed, Entry, Reel},
};

fn kit() -> Kit<Study> {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/progress")).build().unwrap()
}

fn run(mode: &str, wpm: u32, seconds: u32, mistakes: u32) -> RunSummary {
    let correct = wpm * seconds / 12;
    RunSummary {
        number: 1,
        unix_seconds: 1_835_440_496,
        game: "sprint".to_owned(),
        mode: mode.to_owned(),
        tally: Tally { correct, typed: correct + mistakes, active_ms: seconds * 1000 },
        duration_ms: seconds * 1000,
        score: 0,
        xp: 0,
        is_best: false,
    }
}

fn trends(runs: &[RunSummary], kit: &Kit<Study>) -> Trends {
    let mut career = Career::default();
    runs.iter().for_each(|run| career.add(run.tally, 21_243));
    Trends::of(career, runs, 21_245, &kit.given::<Tables>().rules)
}

#[test]
fn form_compares_three_long_runs_of_one_mode_with_the_three_before() {
    let kit = kit();
    let mut runs = Vec::from([99, 30, 40, 90].map(|wpm| run("a", wpm, 60, 0)));
    runs.extend([run("a", 50, 60, 10), run("b", 10, 60, 0), run("a", 120, 15, 0), run("a", 60, 60, 20)]);
    runs.extend([run("a", 48, 60, 10), run("b", 10, 60, 0)]);
    let comparison = trends(&runs, &kit).comparison.unwrap();
    assert_eq!(comparison.before, Some(Form { wpm: 40.0, accuracy: 1.0 }));
    assert_eq!(comparison.now, Form { wpm: 50.0, accuracy: 0.96 });
    assert!(comparison.trades_accuracy_for_speed(&kit.given::<Tables>().rules));
    assert_eq!(trends(&runs[..5], &kit).comparison.unwrap().before, None);
    assert!(trends(&runs[..2], &kit).comparison.is_none());
}

#[test]
fn ten_thousand_runs_are_charted_from_first_to_last() {
    let runs: Vec<_> = (0..10_000).map(|index| run("a", 20 + index / 128, 60, 0)).collect();
    let trends = trends(&runs, &kit());
    let points = trends.plot(|tally| tally.wpm().round());
    assert_eq!([points[0], points[points.len() - 1]], [[128.0, 20.0], [10_000.0, 98.0]]);
    assert_eq!(trends.daily_ms[..3], [0, 0, 600_000_000]);
}

#[test]
fn advice_needs_evidence() {
    let (kit, mut model) = (kit(), KeyModel::default());
    for (key, right, wrong, gap_ms) in
        [('a', 40, 0, 150), ('s', 40, 0, 150), ('d', 12, 1, 150), ('z', 1, 3, 150), ('q', 12, 4, 400)]
    {
        (0..right + wrong).for_each(|press| model.note(Some('e'), key, press < right, Some(gap_ms)));
    }
    let trouble = [vec!["quay".to_owned(), "once".to_owned()], vec!["quay".to_owned()]];
    let rules = &kit.given::<Tables>().rules;
    assert_eq!(
        advise(true, run("a", 36, 60, 20).tally, &model, &trouble, rules),
        [
            Advice::MissedKeys(vec!['q']),
            Advice::SlowDown(0.9),
            Advice::MissedPairs(vec![('e', 'q')]),
            Advice::SlowKeys(vec!['q']),
            Advice::Words(vec!["quay".to_owned()]),
            Advice::Stretch,
        ]
    );
    assert_eq!(
        advise(false, Tally::default(), &KeyModel::default(), &[], rules),
        [Advice::FlightCheck, Advice::Stretch]
    );
}

#[test]
fn a_run_with_odd_text_or_no_analysis_is_still_exported() {
    let unread = (run("my \"notes\"\n\\.txt", 40, 60, 0), Err("It cannot be read.".to_owned()));
    let runs = json::write(json::Batch::Runs { is_first: true, runs: vec![unread] }).pieces.concat();
    let damaged =
        json::Batch::Recording { is_first: true, session: Default::default(), reels: Ok(vec![vec![9]]), from_event: 0 };
    let text =
        [json::head(&KeyModel::default()), runs, json::write(damaged).pieces.concat(), json::tail(true)].concat();
    let file: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(file["recordings"][0]["problem"].as_str().unwrap().contains("damaged"));
    let run = &file["runs"][0];
    assert_eq!([&run["mode"], &run["date"]], ["my \"notes\"\n\\.txt", "2028-02-29T12:34:56Z"]);
    assert_eq!((run["wpm"].as_f64(), run["problem"].as_str()), (Some(40.0), Some("It cannot be read.")));
}

#[test]
fn a_long_recording_is_exported_whole_in_several_batches() {
    let mut reel = Reel::default();
    (0..9000).for_each(|at_ms| reel.push(&Entry { at_ms, deed: Deed::Erase { target: None } }));
    let (mut text, mut next, mut batches) = (json::head(&KeyModel::default()), Some(0), 0);
    while let Some(from_event) = next {
        let (session, reels) = (Default::default(), Ok(vec![reel.bytes.clone()]));
        let written = json::write(json::Batch::Recording { is_first: true, session, reels, from_event });
        text.extend(written.pieces);
        (next, batches) = (written.next_event, batches + 1);
    }
    let file: serde_json::Value = serde_json::from_str(&(text + &json::tail(true))).unwrap();
    let events = file["recordings"][0]["events"].as_array().unwrap();
    assert!(batches > 1 && events.iter().map(|event| event["at_ms"].as_u64().unwrap()).eq(0..9000));
}
