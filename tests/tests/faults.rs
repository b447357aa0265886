//! Panics, quarantine and revival.

use keel_fixtures::Step::{self, *};
use keel_tests::{
    Bench,
    puppets::{Theatre, assert_says, listing, order, say},
};
use serde_json::json;

const NOTHING: [&str; 0] = [];

#[track_caller]
fn assert_faulted(theatre: &Theatre, feature: &str, message: &str) {
    let fault = theatre.report("feature.faulted");
    assert_eq!([&fault["feature"], &fault["message"]], [feature, message]);
    assert_says(fault["location"].as_str().unwrap(), &["tests/fixtures/src/", ".rs:"]);
    assert_says(&theatre.toasts().join("\n"), &[feature, message]);
}

#[test]
fn a_panic_in_a_handler_withdraws_what_the_feature_held_and_the_game_goes_on() {
    let mut theatre = Theatre::of(&[
        ("alpha", "owns-score owns-heights hears-words"),
        ("beta", "hears-score hears-faults counts-ticks"),
    ]);
    theatre.tell("alpha", [SetScore(Some(1)), Spawn(3), SetBoost(Some(1)), AfterReal(5, vec![say("late")]), Divide(1)]);
    theatre.host.post(&order("alpha", [SetPause(true), Panic]));
    assert_eq!(theatre.tell("beta", [say("unharmed")]), ["beta: unharmed", "beta: score None", "beta: alpha is down"]);
    assert_faulted(&theatre, "alpha", "it was told to");
    assert_eq!(theatre.statuses(), ["alpha faulted", "beta active"]);
    assert_eq!(json!(theatre.host.summary().state), json!({}));
    assert_eq!([theatre.tell("beta", [SendWord("anyone?".into())]), theatre.tick(97)], [NOTHING; 2]);
    assert_eq!(theatre.fields("beta")["count"], 100);
}

#[test]
fn a_panic_in_a_call_is_the_providers_and_the_caller_gets_an_error() {
    let mut theatre = Theatre::of(&[("alpha", "needs-favours"), ("beta", "answers-favours")]);
    let notes = theatre.tell("alpha", [say("before"), Ask(vec![say("lost"), Panic]), Ask(vec![]), say("after")]);
    assert_eq!(notes, ["alpha: before", "alpha: Faulted", "alpha: Faulted", "alpha: after"]);
    assert_faulted(&theatre, "beta", "it was told to");
    assert_eq!(theatre.statuses(), ["beta faulted", "alpha active"]);
    theatre.swap("beta", "answers-favours build=2");
    assert_eq!(theatre.tell("alpha", [Ask(vec![say("back")])]), ["beta: back"]);
}

#[test]
fn a_panic_after_a_call_is_the_callers() {
    let mut theatre = Theatre::of(&[("alpha", "needs-favours"), ("beta", "answers-favours")]);
    theatre.tell("alpha", [Ask(vec![Count(1)]), Panic]);
    assert_faulted(&theatre, "alpha", "it was told to");
    assert_eq!(theatre.statuses(), ["beta active", "alpha faulted"]);
}

#[test]
fn a_panic_in_a_job_or_a_timer_is_the_features_that_started_it() {
    for (step, message) in [(Divide(0), "attempt to divide by zero"), (After(3, vec![Panic]), "it was told to")] {
        let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "")]);
        theatre.tell("beta", [step, Divide(1)]);
        assert_eq!(theatre.tick(20), NOTHING);
        assert_faulted(&theatre, "beta", message);
        assert_eq!(theatre.statuses(), ["alpha active", "beta faulted"]);
    }
}

#[test]
fn a_panic_on_load_stops_a_launch_and_names_the_feature() {
    for place in ["setup", "content"] {
        let bench = Bench::with(&[("alpha", ""), ("beta", &format!("has-wares panics-in={place}"))]);
        let [problem] = bench.check(&listing(["alpha", "beta"])).try_into().unwrap();
        assert_says(&problem.to_string(), &["beta", "puppet.rs:", &format!("it failed in {place}"), "test.ron:1:22"]);
    }
}

#[test]
fn a_panic_on_load_or_in_restore_refuses_the_swap() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "counts-ticks")]);
    theatre.bench.write("content/beta/wares.ron", "{}");
    for place in ["setup", "content", "restore", "save"] {
        theatre.swap("beta", &format!("has-wares panics-in={place}"));
        assert_says(&theatre.refusal("beta"), &["puppet.rs:", &format!("it failed in {place}"), "help: fix"]);
    }
    assert_eq!(theatre.fields("beta")["count"], 4);
    assert_eq!(theatre.reported("feature.faulted"), NOTHING);
}

#[test]
fn a_panic_in_the_new_codes_first_handler_loses_no_state() {
    let mut theatre = Theatre::of(&[("alpha", "owns-score")]);
    theatre.tell("alpha", [Count(5), SetScore(Some(9))]);
    theatre.swap("alpha", "owns-score panics-in=load");
    assert_faulted(&theatre, "alpha", "it failed in load");
    theatre.swap("alpha", "owns-score");
    assert_eq!([&theatre.fields("alpha")["count"], &theatre.held("test.score")["points"]], [5, 9]);
}

#[test]
fn a_feature_that_panicked_as_it_started_starts_afresh_once_fixed() {
    let experience = |start| format!(r#"(features: ["alpha"], settings: {{"alpha": (start: [Count({start})])}})"#);
    let mut theatre = Theatre::new(Bench::with(&[("alpha", "")]), &experience(1));
    theatre.tick(1);
    theatre.bench.build("alpha", "panics-in=start");
    theatre.launch(&experience(20));
    assert_faulted(&theatre, "alpha", "it failed in start");
    theatre.swap("alpha", "");
    assert_eq!(theatre.fields("alpha")["count"], 20);
}

#[test]
fn a_panic_in_saving_is_a_fault() {
    let mut theatre = Theatre::of(&[("alpha", "panics-in=save"), ("beta", "")]);
    assert_faulted(&theatre, "alpha", "it failed in save");
    assert_eq!(theatre.statuses(), ["alpha faulted", "beta active"]);
}

#[test]
fn a_panic_in_teardown_is_reported_and_the_feature_still_goes() {
    for (stop, message) in [("Panic", "it was told to"), ("ArmFuse", "it failed in drop")] {
        let experience = format!(r#"(features: ["alpha", "beta"], settings: {{"beta": (stop: [{stop}])}})"#);
        let mut theatre = Theatre::new(Bench::with(&[("alpha", ""), ("beta", "owns-heights")]), &experience);
        theatre.tell("beta", [Spawn(1), SetPause(true)]);
        theatre.launch(&listing(["alpha"]));
        assert_faulted(&theatre, "beta", message);
        assert_eq!(theatre.reported("feature.deactivated"), ["beta"]);
        assert_eq!(theatre.statuses(), ["alpha active"]);
        assert_eq!(json!(theatre.host.summary().state), json!({}));
    }
}

#[test]
fn a_panic_in_the_old_codes_teardown_does_not_touch_the_new() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    theatre.tell("alpha", [Count(5), ArmFuse]);
    theatre.swap("alpha", "build=2");
    assert_eq!(theatre.toasts(), ["Swapped alpha"]);
    let toasts = std::iter::repeat_with(|| (theatre.tick(1), theatre.toasts()).1).find(|toasts| !toasts.is_empty());
    assert_says(&toasts.unwrap()[0], &["The old code of alpha", "it failed in drop"]);
    assert_eq!(theatre.fields("alpha")["count"], 5);
}

#[test]
fn a_second_panic_as_a_faulted_feature_is_dropped_is_contained() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "")]);
    theatre.tell("alpha", [ArmFuse, Panic]);
    assert_faulted(&theatre, "alpha", "it was told to");
    assert_eq!(theatre.tell("beta", [say("unharmed")]), ["beta: unharmed"]);
}

#[test]
fn a_fixed_library_revives_a_feature_from_its_last_snapshot_and_the_current_records() {
    let dials = "counts-ticks owns-score owns-heights";
    let mut theatre = Theatre::of(&[("alpha", dials), ("beta", "hears-score")]);
    let before: [Step; 5] =
        [SetScore(Some(1)), Spawn(2), Save("gold".into(), 1), After(100, vec![say("rang")]), SetBoost(Some(3))];
    theatre.tell("alpha", before);
    theatre.tick(69);
    theatre.tell("alpha", [SetScore(Some(2)), Save("gold".into(), 2)]);
    theatre.tell("beta", [Despawn(1)]);
    theatre.tell("alpha", [Panic]);
    theatre.tick(200);
    theatre.reload();
    assert_eq!(theatre.statuses(), ["alpha faulted", "beta active"]);

    theatre.swap("alpha", &format!("{dials} build=2"));
    assert_eq!(theatre.reported("feature.swapped"), ["alpha"]);
    assert_eq!(theatre.notes(), ["beta: score Some(1)", "alpha: rang"]);
    assert_eq!(theatre.fields("alpha")["count"], 60 + 1);
    let state = json!({"test.boost": {"alpha": 3}, "test.height": {"2": 2}, "test.score": {"points": 1}});
    assert_eq!(json!(theatre.host.summary().state), state);
    assert_eq!(theatre.tell("alpha", [Load("gold".into())]), ["alpha: Ok(Some(2))"]);
}

#[test]
fn a_feature_stays_quarantined_through_other_swaps_and_a_new_launch_starts_it_afresh() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "")]);
    theatre.tell("alpha", [Count(5), Panic]);
    theatre.swap("beta", "build=2");
    theatre.swap("alpha", "panics-in=restore");
    assert_eq!(theatre.statuses(), ["alpha faulted", "beta active"]);
    theatre.launch(&listing(["alpha", "beta"]));
    assert_eq!(theatre.statuses(), ["alpha active", "beta active"]);
    assert_eq!(theatre.fields("alpha")["count"], 0);
}
