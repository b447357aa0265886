//! Experience files, what `check` finds in them, and changing from one to another.

use keel_contracts::Problem;
use keel_fixtures::Step::*;
use keel_runtime::Wish;
use keel_tests::{
    Bench,
    puppets::{Theatre, assert_says, listing},
};
use serde_json::json;

fn three() -> Bench {
    Bench::with(&[("alpha", ""), ("beta", ""), ("gamma", "")])
}

#[track_caller]
fn only_problem(problems: &[Problem]) -> String {
    assert_eq!(problems.len(), 1, "{problems:#?}");
    problems[0].to_string()
}

#[test]
fn includes_add_their_features_once_and_the_including_file_has_the_last_word_on_settings() {
    let bench = three();
    let settings = r#"{"alpha": (start: [Say("shared")]), "beta": (start: [Say("shared")])}"#;
    bench.write("experiences/sets/base.ron", format!(r#"(features: ["alpha", "beta"], settings: {settings})"#));
    bench.write("experiences/sets/more.ron", r#"(include: ["base"], features: ["gamma", "alpha"])"#);
    let experience = r#"(include: ["sets/more", "sets/base"], settings: {"beta": (start: [Say("own")])})"#;
    let mut theatre = Theatre::new(bench, experience);
    assert_eq!(theatre.statuses(), ["alpha active", "beta active", "gamma active"]);
    assert_eq!(theatre.notes(), ["alpha: shared", "beta: own"]);
}

#[test]
fn an_enum_inside_settings_keeps_its_variant() {
    let steps = r#"[Time, SendEcho(hops: 2, copies: 1), SetScore(Some(4)), SetBoost(3), After(1, [Say("later")])]"#;
    let experience = format!(r#"Experience(features: ["alpha"], settings: {{"alpha": (start: {steps})}})"#);
    let mut theatre = Theatre::new(Bench::with(&[("alpha", "owns-score echoes")]), &experience);
    assert_eq!(theatre.tick(1), ["alpha: tick 0, game tick 0", "alpha: later"]);
    assert_eq!(theatre.fields("alpha")["count"], 3);
    assert_eq!([theatre.held("test.score"), theatre.held("test.boost")], [json!({"points": 4}), json!({"alpha": 3})]);
}

#[test]
fn a_version_must_be_in_its_range() {
    let (bench, version) = (three(), env!("CARGO_PKG_VERSION"));
    assert_eq!(bench.check(&listing([&*format!("alpha@^{version}"), "beta@>=0.0.1, <99", "gamma@*"])), []);
    let problem = only_problem(&bench.check(&listing(["beta", "alpha@^99.1"])));
    assert_says(&problem, &[&format!("is version {version}"), "^99.1", "test.ron:1:21"]);
    assert_says(&only_problem(&bench.check(&listing(["alpha@newest"]))), &["bad version range", "test.ron:1:13"]);
}

#[test]
fn an_optional_feature_may_be_absent() {
    let mut theatre = Theatre::new(three(), r#"(features: ["alpha"], optional: ["beta", "delta"])"#);
    assert_eq!(theatre.statuses(), ["alpha active", "beta active"]);
}

#[test]
fn a_broken_optional_feature_disables_only_what_needs_it() {
    for breakage in ["aborts", "panics-in=setup", "has-wares"] {
        let bench = Bench::with(&[
            ("alpha", "asks-favours"),
            ("beta", &format!("answers-favours {breakage}")),
            ("gamma", "needs-favours"),
        ]);
        let mut theatre = Theatre::new(bench, r#"(features: ["alpha"], optional: ["beta", "gamma"])"#);
        assert_eq!(theatre.statuses(), ["alpha active", "beta rejected", "gamma rejected"]);
        assert_eq!(theatre.tell("alpha", [Ask(vec![])]), ["alpha: Absent"]);
        assert_eq!(theatre.reported("feature.rejected"), ["beta", "gamma"]);
        assert_says(&theatre.toasts().join("\n"), &["beta was refused", r#""gamma" needs `test.favour`"#]);

        theatre.swap("beta", "answers-favours");
        assert_eq!(theatre.statuses(), ["beta active", "alpha active", "gamma active"]);
    }
}

#[test]
fn a_cycle_of_calls_disables_only_its_members_and_what_needs_them() {
    let cycle = [("alpha", "answers-doubles asks-favours"), ("beta", "answers-favours asks-doubles")];
    for (gamma, status) in [("asks-favours", "gamma active"), ("needs-favours", "gamma rejected")] {
        let mut theatre = Theatre::of(&[cycle[0], cycle[1], ("gamma", gamma), ("purse", "")]);
        let mut statuses = theatre.statuses();
        statuses.sort();
        assert_eq!(statuses, ["alpha rejected", "beta rejected", status, "purse active"]);
    }
}

#[test]
fn a_broken_required_feature_stops_the_launch_and_changes_nothing() {
    let mut theatre = Theatre::new(Bench::with(&[("alpha", ""), ("beta", "reads-score")]), &listing(["alpha"]));
    theatre.bench.write("experiences/other.ron", listing(["beta"]));
    let problems = theatre.host.launch(Wish::new("other")).unwrap_err();
    assert_says(&only_problem(&problems), &[r#""beta" needs `test.score`"#]);
    theatre.tell("alpha", [Launch("other".into())]);
    assert_says(&theatre.toasts()[0], &["Cannot start other", "test.score"]);
    assert_eq!(theatre.statuses(), ["alpha active"]);
}

#[test]
fn changing_experience_changes_only_the_features_that_differ() {
    let experience = |features, count| {
        let settings = format!(r#"{{"beta": (start: [Count({count})], stop: [Say("bye")])}}"#);
        format!("(features: {features:?}, settings: {settings})")
    };
    let bench = Bench::with(&[("alpha", ""), ("beta", ""), ("gamma", "owns-heights"), ("purse", "")]);
    bench.write("experiences/other.ron", experience(["alpha", "beta", "purse"], 20));
    let mut theatre = Theatre::new(bench, &experience(["alpha", "beta", "gamma"], 1));
    theatre.tell("alpha", [Count(5), After(10, vec![Say("kept".into())])]);
    theatre.tell("gamma", [Spawn(2), SetPause(true), After(1, vec![Time]), Divide(1)]);
    theatre.trace.drain();

    assert_eq!(theatre.tell("alpha", [Launch("other".into())]), ["beta: bye"]);
    assert_eq!(theatre.reported("feature.deactivated"), ["gamma", "beta"]);
    assert_eq!(theatre.reported("feature.activated"), ["beta", "purse"]);
    assert_eq!([&theatre.fields("alpha")["count"], &theatre.fields("beta")["count"]], [5, 20]);
    assert_eq!(theatre.host.summary().state, serde_json::Map::new());
    assert_eq!(theatre.tick(30), ["alpha: kept"]);
}

#[test]
fn editing_the_running_experience_takes_effect_and_keeps_state() {
    let mut theatre = Theatre::new(three(), &listing(["alpha", "beta"]));
    theatre.tell("alpha", [Count(5)]);
    theatre.bench.experience(r#"(features: ["alpha", "gamma"], settings: {"alpha": (stop: [Say("bye")])})"#);
    theatre.reload();
    assert_eq!(theatre.statuses(), ["alpha active", "gamma active"]);
    assert_eq!(theatre.reported("content.reloaded"), ["alpha"]);
    assert_eq!(theatre.fields("alpha")["count"], 5);
    theatre.launch("()");
    assert_eq!(theatre.notes(), ["alpha: bye"]);
}

#[test]
fn a_slip_in_the_running_experience_costs_no_state() {
    let mut theatre = Theatre::new(three(), &listing(["alpha"]));
    theatre.tell("alpha", [Count(5)]);
    for (slip, complaint) in [
        ("", "test runs on as it was"),
        (r#"(features: ["alpha""#, "test.ron:1:"),
        (&listing(["alhpa"]), "did you mean"),
    ] {
        theatre.bench.experience(slip);
        theatre.reload();
        theatre.reload();
        assert_says(&only_toast(&theatre), &[complaint]);
    }
    theatre.bench.experience(&listing(["alpha"]));
    theatre.reload();
    assert_eq!(theatre.fields("alpha")["count"], 5);
}

#[track_caller]
fn only_toast(theatre: &Theatre) -> String {
    let [toast] = theatre.toasts().try_into().unwrap();
    toast
}

#[test]
fn check_reports_every_kind_of_problem_at_once_each_with_a_place_and_a_fix() {
    let bench = Bench::with(&[
        ("alpha", "owns-score owns-heights answers-doubles asks-favours"),
        ("beta", "owns-heights answers-favours asks-doubles has-wares has-controls"),
        ("gamma", "reads-wide-score has-wares"),
    ]);
    bench.write("content/beta/controls.ron", "{");
    bench.write("content/beta/wares.ron", r#"{"cup": (metal: Gold)}"#);
    bench.write(
        "content/gamma/wares.ron",
        r#"{
    "axe": (prize: 5, metal: Iron),
    "pot": (price: 2, metal: Iron, needs: "ax"),
    "cup": (price: 9, metal: Glod),
}"#,
    );
    bench.experience(
        r#"Experience(
    features: [
        "alpha",
        "beta",
        "gamma",
        "input_mpa",
        "raid-autopilot",
    ],
    settings: {"alpha": (strat: [])},
)"#,
    );
    let libraries =
        ["raid-autopilot", "rescue-raid", "input-map"].map(|name| (name, keel_tests::puppets::stripped(name)));
    libraries.iter().for_each(|(name, bytes)| _ = bench.write_library(name, bytes));

    let ran = bench.run("check test");
    println!("{}{}", ran.stdout, ran.stderr);
    assert_eq!(ran.status, Some(1));
    let problems: Vec<_> = ran.stderr.split_terminator("\n\n").collect();
    assert!(problems.iter().all(|problem| problem.starts_with("error: ") && problem.lines().count() == 3));
    for parts in [
        &[r#"no feature named "input-mpa""#, "--> experiences/test.ron:6:9", r#"did you mean "input-map"?"#][..],
        &[r#""raid-autopilot" needs `"#, "test.ron:7:9", r#"add "rescue-raid""#],
        &[r#""alpha" and "beta" both own `test.height`"#, "test.ron:3:9", "leave one of them out"],
        &["disagree on `test.score`", r#"`bonus` is in "gamma" and not in "alpha""#, "test.ron:5:9"],
        &[r#"cycle: "alpha" -> "beta" (`test.favour`) -> "alpha" (`test.double`)"#, "test.ron:3:9"],
        &["no field named `strat`", "test.ron:9:26", "spelling"],
        &["ends too soon", "--> content/beta/controls.ron:1:"],
        &["`price` is missing", "--> content/beta/wares.ron:1:"],
        &["no field named `prize`", "--> content/gamma/wares.ron:2:13", r#"did you mean "price"?"#],
        &["no variant named `Glod`", "wares.ron:4:30", r#"did you mean "Gold"?"#],
        &[r#"no row named "ax""#, "wares.ron:3:43", r#"did you mean "axe"?"#],
    ] {
        assert!(problems.iter().any(|problem| parts.iter().all(|part| problem.contains(part))), "none has {parts:?}");
    }
}

#[test]
fn settings_for_a_misspelt_feature_or_one_that_takes_none_are_errors() {
    let bench = Bench::with(&[("alpha", ""), ("purse", "")]);
    let check = |name| bench.check(&format!(r#"(features: ["alpha", "purse"], settings: {{{name:?}: (start: [])}})"#));
    assert_says(&only_problem(&check("alhpa")), &["test.ron:1:", r#"did you mean "alpha"?"#]);
    assert_says(&only_problem(&check("purse")), &["takes no settings", "test.ron:1:"]);
}

#[test]
fn a_library_under_another_features_name_is_refused() {
    let bench = Bench::new();
    bench.install("delta", "alpha");
    assert_says(&only_problem(&bench.check(&listing(["delta"]))), &[r#"holds the feature "alpha", not "delta""#]);
}
