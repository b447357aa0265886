//! Records and transaction scopes, from a feature down to the store's file.

use keel_contracts::topics::Address;
use keel_fixtures::Step::{self, *};
use keel_store::Store;
use keel_tests::{
    Bench,
    puppets::{Theatre, listing, order, say},
};
use serde_json::json;

fn save(key: &str, amount: u32) -> Step {
    Save(key.into(), amount)
}

/// `alpha` is a shop with a sword, `beta` a bank with 100 in it, and `gamma` watches.
fn market() -> Theatre {
    let mut theatre = Theatre::of(&[
        ("alpha", "needs-favours owns-heights"),
        ("beta", "answers-favours owns-score"),
        ("gamma", "hears-words hears-score"),
    ]);
    theatre.tell("alpha", [save("sword", 1), Spawn(1)]);
    theatre.tell("beta", [save("credits", 100), SetScore(Some(100))]);
    theatre.tick(60);
    theatre.notes();
    theatre
}

/// Every kind of change that a scope covers, with `at_the_bank` inside the call and `last` after it.
fn trade(at_the_bank: Option<Step>, last: Option<Step>) -> Step {
    let pay = [save("credits", 40), SetScore(Some(40)), SendWord("paid".into())];
    let mut steps = vec![Erase("sword".into()), Despawn(1), Spawn(1), SetBoost(Some(1)), SendWord("sold".into())];
    steps.extend([
        After(1, vec![say("timer")]),
        Divide(1),
        Post(Address::Sibling("game".into()), order("gamma", [say("mail")])),
    ]);
    steps.push(Ask(pay.into_iter().chain(at_the_bank).collect()));
    Trade(steps.into_iter().chain(last).collect())
}

#[track_caller]
fn assert_untraded(theatre: &mut Theatre) {
    assert_eq!(theatre.tell("alpha", [Load("sword".into())]), ["alpha: Ok(Some(1))"]);
    assert_eq!(theatre.tell("beta", [Load("credits".into())]), ["beta: Ok(Some(100))"]);
    assert_eq!(json!(theatre.host.summary().state), json!({"test.height": {"1": 1}, "test.score": {"points": 100}}));
    assert_eq!(theatre.tick(20), [""; 0]);
}

#[test]
fn a_trade_that_goes_through_keeps_all_that_it_did() {
    let mut theatre = market();
    let notes = theatre.tell("alpha", [trade(None, None)]);
    assert_eq!(notes, ["alpha: traded", "gamma: heard sold", "gamma: score Some(40)", "gamma: heard paid"]);
    assert_eq!(theatre.tick(20), ["alpha: timer", "gamma: mail", "alpha: 1000 from build "]);
    assert_eq!(theatre.tell("alpha", [Load("sword".into())]), ["alpha: Ok(None)"]);
    assert_eq!(theatre.tell("beta", [Load("credits".into())]), ["beta: Ok(Some(40))"]);
    assert_eq!(theatre.held("test.height"), json!({"2": 2}));
}

#[test]
fn a_refusal_by_either_side_undoes_a_trade() {
    for trade in [trade(Some(Refuse), None), trade(None, Some(Refuse))] {
        let mut theatre = market();
        assert_eq!(theatre.tell("alpha", [say("before"), trade]), ["alpha: before", "alpha: refused"]);
        assert_untraded(&mut theatre);
    }
}

#[test]
fn a_panic_in_the_provider_undoes_a_trade_even_though_the_caller_goes_on() {
    let mut theatre = market();
    let notes = theatre.tell("alpha", [trade(Some(Panic), Some(save("sword", 9)))]);
    assert_eq!(notes, ["alpha: the feature that answers this call has faulted", "gamma: score None"]);
    theatre.swap("beta", "answers-favours owns-score build=2");
    assert_eq!(theatre.notes(), ["gamma: score Some(100)"]);
    assert_untraded(&mut theatre);
}

#[test]
fn a_panic_in_the_caller_undoes_what_the_provider_did_for_it() {
    let mut theatre = market();
    assert_eq!(theatre.tell("alpha", [trade(None, Some(Panic))]), [""; 0]);
    theatre.swap("alpha", "needs-favours owns-heights build=2");
    assert_untraded(&mut theatre);
}

#[test]
fn an_inner_scope_fails_alone_and_is_undone_with_the_outer() {
    let mut theatre = Theatre::of(&[("alpha", "")]);
    theatre.tell("alpha", [Trade(vec![save("outer", 1), Trade(vec![save("inner", 2), Refuse])])]);
    theatre.tell("alpha", [Trade(vec![Trade(vec![save("outer", 3), save("other", 4)]), Refuse])]);
    assert_eq!(theatre.tell("alpha", [List]), ["alpha: outer=1"]);
}

#[test]
fn records_are_listed_by_rank_and_private_to_their_feature_and_outlive_it() {
    let mut theatre = Theatre::of(&[("alpha", ""), ("beta", "")]);
    theatre.tell("alpha", [save("d", 5), save("a", 1), save("c", 9), save("b", 5)]);
    theatre.launch("()");
    theatre.launch(&listing(["alpha", "beta"]));
    assert_eq!(theatre.tell("alpha", [List]), ["alpha: c=9 b=5 d=5"]);
    assert_eq!(theatre.tell("beta", [Load("c".into())]), ["beta: Ok(None)"]);
}

/// What `alpha` notes in one run of `keel` on the bench's own saves.
fn session(bench: &Bench, settings: &str) -> Vec<serde_json::Value> {
    bench.experience(&format!(r#"(features: ["alpha"], settings: {{"alpha": ({settings})}})"#));
    bench.run("run test --ticks 5 --data-dir saves --trace test.note").succeeded().traced("test.note")
}

#[test]
fn records_reach_the_disk_from_the_first_handler_to_the_last_and_none_from_an_undone_trade() {
    let bench = Bench::with(&[("alpha", "")]);
    let undone = r#"Trade([Save("refused", 7), Erase("start"), Refuse])"#;
    session(&bench, &format!(r#"start: [Save("start", 3), After(2, [{undone}])], stop: [Save("stop", 2)]"#));
    session(&bench, r#"start: [After(1, [Save("kept", 1), Trade([Save("panicked", 9), Panic])])]"#);
    assert_eq!(session(&bench, "start: [List]"), ["start=3 stop=2 kept=1"]);
}

#[test]
fn an_older_record_is_migrated_and_a_newer_one_is_left_untouched() {
    let bench = Bench::with(&[("alpha", "")]);
    let stored = || Store::open(bench.path("saves")).unwrap().1;
    session(&bench, r#"start: [Save("gold", 3)]"#);
    assert_eq!(Vec::from_iter(stored().values().map(|value| value.version)), [1]);

    bench.build("alpha", "format-2");
    assert_eq!(session(&bench, r#"start: [Load("gold"), Save("gold", 350)]"#), ["Ok(Some(300))"]);
    let newer = stored();
    assert_eq!(Vec::from_iter(newer.values().map(|value| value.version)), [2]);

    bench.build("alpha", "");
    let notes = session(&bench, r#"start: [Load("gold"), Save("gold", 0), Erase("gold")]"#);
    assert_eq!(notes, ["Err(Newer(2))", "Newer(2)", "Newer(2)"]);
    assert_eq!(stored(), newer);
}
