//! The front end under a real keyboard and a real pad.

use super::*;
use keel_tests::Bench;

/// Plays some steps from Create Character on.
fn create(steps: &str) {
    let bench = Bench::new();
    let opening = ["start", "solo", "create"].map(|id| format!(r#"Click("frontend.{id}"), Wait(3),"#)).concat();
    bench.write("create.ron", format!("[{opening} {steps}]"));
    let without = OTHERS.map(|feature| ["--without", feature]).concat();
    bench.keel(&[&["run", "terra-firma", "--script", "create.ron"], &without[..]].concat()).succeeded();
}

const CONFIRM: &str = r#"Wait(3), Click("frontend.confirm"), Until(Widget("frontend.play"), 30), Wait(3)"#;

#[test]
fn what_is_typed_replaces_the_suggested_name() {
    let pad = r#"Tap("PadSouth"), Wait(2), Tap("PadSouth"), Tap("PadSouth"), Tap("PadEast")"#;
    for (typing, name) in [(r#"Type("Asha")"#, "Asha"), (pad, "qq")] {
        let asked = format!(r#"Click("frontend.delete"), Wait(3), Expect(Text("Delete {name}?"))"#);
        create(&format!(r#"Click("frontend.name"), Wait(2), {typing}, {CONFIRM}, {asked}"#));
    }
}

#[test]
fn a_question_starts_on_cancel_whatever_was_answered_last() {
    let ask = |id: &str| format!(r#"Click("frontend.{id}"), Wait(3), Expect(Focused("frontend.cancel"))"#);
    let [reset, proceed, delete] = ["reset", "proceed", "delete"].map(ask);
    create(&format!(r#"{CONFIRM}, {reset}, {proceed}, Click("frontend.confirm"), Wait(9), {delete}, {proceed}"#));
}
