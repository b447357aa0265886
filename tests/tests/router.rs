//! Order, events, state, tables, calls, timers, jobs and randomness, across real libraries.

use keel_fixtures::Step::*;
use keel_runtime::{Options, Pace};
use keel_tests::{
    Bench,
    puppets::{Theatre, assert_says, listing, order, say},
};
use serde_json::json;

const NOTHING: [&str; 0] = [];

#[test]
fn a_tick_goes_by_phase_then_dependency_then_name_whatever_the_lists_order() {
    for names in [["alpha", "beta", "gamma"], ["gamma", "beta", "alpha"], ["beta", "alpha", "gamma"]] {
        let bench = Bench::with(&[
            ("alpha", "notes-phases reads-score"),
            ("beta", "notes-phases"),
            ("gamma", "notes-phases owns-score"),
        ]);
        let phases = ["Input", "Think", "Simulate", "React", "Interface"];
        let expected = phases.map(|phase| ["beta", "gamma", "alpha"].map(|name| format!("{name}: {phase}"))).concat();
        assert_eq!(Theatre::new(bench, &listing(names)).tick(1), expected);
    }
}

#[test]
fn state_may_be_read_in_a_circle() {
    let mut theatre = Theatre::of(&[("beta", "owns-score owns-labels"), ("alpha", "reads-score owns-heights")]);
    assert_eq!(theatre.statuses(), ["alpha active", "beta active"]);
}

#[test]
fn each_listener_hears_plain_and_serde_events_in_the_order_sent() {
    let listener = "hears-blips hears-words";
    let mut theatre = Theatre::of(&[("alpha", listener), ("beta", ""), ("gamma", listener)]);
    let notes = theatre.tell("beta", [SendWord("é".into()), SendBlips(2), SendWord("two".into()), SendBlips(1)]);
    let heard = ["heard é", "blip 1 0.5", "blip 2 1", "heard two", "blip 1 0.5"];
    assert_eq!(notes, ["alpha", "gamma"].map(|name| heard.map(|what| format!("{name}: {what}"))).concat());
    assert_eq!(theatre.tick(1), NOTHING);
}

#[test]
fn ten_thousand_events_all_arrive() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "hears-blips")]);
    let expected: Vec<_> = (1..=10_000).map(|number| format!("beta: blip {number} {}", number as f32 / 2.0)).collect();
    assert_eq!(theatre.tell("alpha", [SendBlips(10_000)]), expected);
}

#[test]
fn state_is_read_at_once_and_heard_only_when_it_changes() {
    let mut theatre = Theatre::of(&[("alpha", "owns-score"), ("beta", "reads-score hears-score")]);
    assert_eq!(theatre.tell("beta", [ReadScore]), ["beta: None"]);
    assert_eq!(theatre.tell("alpha", [SetScore(Some(5)), ReadScore]), ["alpha: Some(5)", "beta: score Some(5)"]);
    assert_eq!(theatre.tell("alpha", [SetScore(Some(5))]), NOTHING);
    assert_eq!(theatre.tell("beta", [ReadScore]), ["beta: Some(5)"]);
    assert_eq!(theatre.tell("alpha", [SetScore(None)]), ["beta: score None"]);
}

#[test]
fn a_latecomer_hears_what_is_already_so() {
    let bench =
        Bench::with(&[("alpha", "owns-score owns-heights"), ("beta", "hears-score hears-boosts hears-heights")]);
    let mut theatre = Theatre::new(bench, &listing(["alpha"]));
    theatre.tell("alpha", [SetScore(Some(5)), SetBoost(Some(2)), Spawn(2)]);
    theatre.launch(&listing(["alpha", "beta"]));
    let notes = ["beta: score Some(5)", r#"beta: [("alpha", 2)]"#, "beta: 1 is Some(1)", "beta: 2 is Some(2)"];
    assert_eq!(theatre.notes(), notes);
}

#[test]
fn each_feature_holds_its_own_claim_until_it_lets_go_or_leaves() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", ""), ("gamma", "hears-boosts")]);
    theatre.tell("beta", [SetBoost(Some(2))]);
    assert_eq!(theatre.tell("alpha", [SetBoost(Some(1))]), [r#"gamma: [("alpha", 1), ("beta", 2)]"#]);
    assert_eq!(theatre.tell("alpha", [SetBoost(None)]), [r#"gamma: [("beta", 2)]"#]);
    theatre.launch(&listing(["alpha", "gamma"]));
    assert_eq!(theatre.notes(), ["gamma: []"]);
}

#[test]
fn a_thousand_row_table_is_read_whole_and_changed_by_the_row() {
    let mut theatre = Theatre::of(&[("alpha", "owns-heights"), ("beta", "hears-heights")]);
    assert_eq!(theatre.tell("alpha", [Spawn(1000)]).len(), 1000);
    assert_eq!(theatre.tell("beta", [SumHeights]), ["beta: 1000 rows sum to 500500"]);
    let notes = theatre.tell("alpha", [SetHeight(500, Some(0)), SetHeight(7, Some(7)), SetHeight(1000, None)]);
    assert_eq!(notes, ["beta: 500 is Some(0)", "beta: 1000 is None"]);
    theatre.swap("alpha", "owns-heights build=2");
    assert_eq!(theatre.tell("beta", [SumHeights]), ["beta: 999 rows sum to 499000"]);
}

#[test]
fn a_despawned_entity_loses_its_rows_everywhere_and_its_id_is_never_used_again() {
    let mut theatre = Theatre::of(&[("alpha", "owns-heights"), ("beta", "owns-labels"), ("gamma", "")]);
    theatre.tell("alpha", [Spawn(3)]);
    theatre.tell("beta", [LabelAll]);
    theatre.tell("gamma", [Despawn(3), Despawn(1), Despawn(1), Despawn(99)]);
    theatre.tell("alpha", [SetHeight(3, Some(9)), SetHeight(0, Some(9)), Spawn(1)]);
    assert_eq!(theatre.held("test.height"), json!({"2": 2, "4": 4}));
    assert_eq!(theatre.held("test.label"), json!({"2": "2"}));

    theatre.launch("()");
    theatre.launch(&listing(["alpha"]));
    theatre.tell("alpha", [Spawn(1)]);
    assert_eq!(theatre.held("test.height"), json!({"5": 5}));
}

#[test]
fn writing_a_table_does_not_disturb_a_reading_of_it() {
    let mut theatre = Theatre::of(&[("alpha", "owns-heights")]);
    // 1 to 1,000 doubled, and then 1,001 to 2,000.
    let sum = 2 * 500_500 + 1_500_500;
    assert_eq!(theatre.tell("alpha", [Spawn(1000), Breed, SumHeights]), [format!("alpha: 2000 rows sum to {sum}")]);
}

#[test]
fn a_call_is_answered_inside_the_callers_handler_and_may_make_another() {
    let mut theatre = Theatre::of(&[
        ("alpha", "needs-favours"),
        ("beta", "answers-favours asks-doubles"),
        ("gamma", "answers-doubles"),
    ]);
    let notes = theatre.tell("alpha", [say("before"), Ask(vec![AskDouble(vec![1, 20, 300])]), say("after")]);
    assert_eq!(notes, ["alpha: before", "beta: Ok([2, 40, 600])", "alpha: after"]);
    assert_eq!(theatre.tell("beta", [AskDouble(vec![])]), ["beta: Ok([])"]);
}

#[test]
fn a_call_to_an_absent_provider_is_an_error_until_one_comes() {
    let bench = Bench::with(&[("alpha", "asks-doubles"), ("beta", "answers-doubles")]);
    let mut theatre = Theatre::new(bench, &listing(["alpha"]));
    assert_eq!(theatre.tell("alpha", [AskDouble(vec![4])]), ["alpha: Err(Absent)"]);
    theatre.launch(&listing(["alpha", "beta"]));
    assert_eq!(theatre.tell("alpha", [AskDouble(vec![4])]), ["alpha: Ok([8])"]);
    theatre.launch(&listing(["alpha"]));
    assert_eq!(theatre.tell("alpha", [AskDouble(vec![4])]), ["alpha: Err(Absent)"]);
}

#[test]
fn using_a_topic_that_the_manifest_lacks_is_a_fault_that_gives_the_line_to_add() {
    for (dials, step, fix) in [
        ("", ReadScore, "wiring.reads::<Score>()"),
        ("hears-score", SetScore(Some(1)), "wiring.owns::<Score>()"),
        ("answers-doubles", AskDouble(vec![1]), "wiring.calls::<Double>()"),
        ("no-timers", After(1, vec![]), "wiring.on_timer("),
    ] {
        let mut theatre = Theatre::of(&[("alpha", dials)]);
        theatre.tell("alpha", [step]);
        assert_says(&theatre.report("feature.faulted").to_string(), &[fix, "fixtures/src/steps.rs:"]);
    }
}

#[test]
fn timers_fire_on_their_tick_in_the_order_started_unless_cancelled() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    let late = [AfterReal(5, vec![say("first")]), After(5, vec![Time]), After(3, vec![say("never")]), CancelLastTimer];
    theatre.tell("alpha", late);
    assert_eq!(theatre.tell("alpha", [After(0, vec![Time])]), NOTHING);
    assert_eq!(theatre.tick(3), ["alpha: tick 3, game tick 3"]);
    assert_eq!(theatre.tick(100), ["alpha: first", "alpha: tick 6, game tick 6"]);
}

#[test]
fn a_pause_stops_the_game_clock_its_timers_and_its_phases() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "")]);
    theatre.tell("alpha", [After(5, vec![Time]), AfterReal(5, vec![Time]), SetPause(true)]);
    assert_eq!(theatre.tick(99), ["alpha: tick 6, game tick 1"]);
    theatre.swap("beta", "notes-phases");
    assert_eq!(theatre.notes(), ["beta: Input", "beta: Interface"]);
    theatre.swap("beta", "");
    theatre.tell("alpha", [SetPause(false)]);
    assert_eq!(theatre.tick(10), ["alpha: tick 108, game tick 6"]);
}

#[test]
fn at_the_exact_pace_jobs_take_ten_ticks_and_end_in_the_order_started() {
    let mut theatre = Theatre::of(&[("alpha", "build=1")]);
    theatre.tell("alpha", [Divide(4), Divide(10)]);
    assert_eq!(theatre.tick(9), NOTHING);
    assert_eq!(theatre.tick(1), ["alpha: 250 from build 1", "alpha: 100 from build 1"]);
}

#[test]
fn at_the_live_pace_a_job_ends_in_a_later_tick_once() {
    let bench = Bench::with(&[("alpha", "build=1")]);
    let mut theatre =
        Theatre::with_options(Options { pace: Pace::Live, ..bench.options() }, bench, &listing(["alpha"]));
    assert_eq!(theatre.tell("alpha", [Divide(4)]), NOTHING);
    let first = std::iter::repeat_with(|| theatre.tick(1)).find(|notes| !notes.is_empty());
    assert_eq!(first.unwrap(), ["alpha: 250 from build 1"]);
    assert_eq!(theatre.tick(100), NOTHING);
}

#[test]
fn a_features_random_numbers_depend_on_the_seed_and_its_name_alone() {
    let rolls = |seed, other: &str, swaps: bool| {
        let bench = Bench::with(&[("alpha", ""), ("beta", ""), ("gamma", "")]);
        let mut theatre = Theatre::with_options(Options { seed, ..bench.options() }, bench, &listing([other, "beta"]));
        let mut rolls = theatre.tell("beta", [Roll]);
        let others = theatre.tell(other, [Roll]);
        assert_ne!(others[0].split(' ').next_back(), rolls[0].split(' ').next_back());
        if swaps {
            theatre.swap("beta", "build=2");
        }
        rolls.extend(theatre.tell("beta", [Roll]));
        assert_ne!(rolls[0], rolls[1]);
        rolls
    };
    let usual = rolls(7, "alpha", false);
    assert_eq!(usual, rolls(7, "gamma", true));
    assert_ne!(usual, rolls(8, "alpha", false));
}

#[test]
fn a_long_exchange_ends_within_its_tick() {
    let mut theatre = Theatre::of(&[("alpha", "echoes")]);
    theatre.tell("alpha", [SendEcho { hops: 60, copies: 1 }]);
    assert_eq!(theatre.fields("alpha")["count"], 61);
    assert_eq!(theatre.toasts(), NOTHING);
}

#[test]
fn a_runaway_exchange_is_cut_off_and_its_features_are_named() {
    // One echo goes on for ever. With two, the messages double in each round.
    for (beta, culprits) in [("", &["alpha"][..]), ("echoes", &["alpha", "beta"])] {
        let mut theatre = Theatre::of(&[("alpha", "echoes"), ("beta", beta), ("gamma", "")]);
        theatre.host.post(&order("gamma", [SendEcho { hops: u32::MAX, copies: 1 }]));
        theatre.tick(1);
        assert_eq!(theatre.report("router.runaway"), json!({"features": culprits, "topics": ["test.echo"]}));
        assert_says(&theatre.toasts()[0], culprits);

        let count = theatre.fields("alpha")["count"].clone();
        assert_eq!(theatre.tell("alpha", [say("still here")]), ["alpha: still here"]);
        assert_eq!(theatre.fields("alpha")["count"], count);
    }
}
