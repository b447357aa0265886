//! How long a run lasts, and what a script says when it fails.

use crate::{fake::Fake, gallery, options, showing};
use keel_contracts::topics::ui::{Node, Screen};
use keel_shell::{Options, Outcome, run};
use serde_json::json;

fn failure<M>(mut game: Fake<M>, script: &str) -> String {
    game.attempt(script).unwrap_err().to_string()
}

#[test]
fn a_plain_run_shows_no_frames() {
    let mut game = showing(|_| panic!("a view ran"));
    assert_eq!(
        run(&mut game, Options { ticks: Some(100), ..Options::default() }),
        Ok(Outcome { ticks: 100, frames: 0 })
    );
    game.quit_at = Some(130);
    assert_eq!(run(&mut game, Options::default()).unwrap().ticks, 30);
}

#[test]
fn a_run_lasts_for_its_ticks_or_else_for_its_script() {
    let ticks = |ticks| {
        run(&mut showing(|_| ()), Options { ticks, ..options(r#"[Wait(30), Tap("Space")]"#).unwrap() }).unwrap().ticks
    };
    assert_eq!([None, Some(100), Some(10)].map(ticks), [32, 100, 10]);
}

#[test]
fn an_expectation_that_is_never_reached_fails() {
    let options = Options { ticks: Some(10), ..options(r#"[Wait(30), Expect(NoText("a"))]"#).unwrap() };
    assert_eq!(run(&mut showing(|_| ()), options).unwrap_err().message, "the game ended at tick 10, before this step");
}

#[test]
fn mistakes_are_placed_and_answered() {
    let cases = [
        ("[\n  Wait(1),\n  Tpa(\"KeyA\")]", "test.ron:3:3\n  help: did you mean \"Tap\"?"),
        (r#"[Down("W")]"#, "test.ron:1:2\n  help: did you mean \"KeyW\"?"),
        ("[Wait(3),\n Click(\"lanch\")]", "(at tick 3)\n  --> test.ron:2:2\n  help: did you mean \"launch\"?"),
        (r#"[Click("locked")]"#, "\"locked\" is disabled"),
        (r#"[Slide("volume", 3)]"#, "goes from 0 to 1"),
        (r#"[Select("mode", 3)]"#, "has no option 3"),
        (r#"[Until(Text("Victory"), 5)]"#, "the text \"Victory\" is not on screen (at tick 5)"),
        ("[Resize(99999, 1)]", "too large"),
        ("Wait(1)", "a script is a list"),
    ];
    for (script, expected) in cases {
        let said = failure(gallery(), script);
        assert!(said.contains(expected), "{said}");
    }
}

#[test]
fn a_click_does_not_pass_through_a_modal_screen() {
    let game = showing(|stage| {
        stage.show(Screen::new("pause", Node::label("Paused")).modal().layer(1));
        stage.show(Screen::new("hud", Node::button("map", "Map")));
    });
    assert!(failure(game, r#"[Click("map")]"#).starts_with(r#""map" is covered by the modal screen "pause""#));
}

#[test]
fn state_is_checked_by_path() {
    let game = || {
        let mut game = showing(|_| ());
        game.json = |()| json!({"score": 150, "ships": [{"fuel": 0.1_f32, "name": "Kite"}]});
        game
    };
    game().after(
        r#"[Expect(Above("fake.model", "score", 100)), Expect(Below("fake.model", "score", 151)), Expect(Equals("fake.model", "score", 150)),
            Expect(Equals("fake.model", "ships.0.fuel", 0.1)), Expect(Equals("fake.model", "ships.0.name", "Kite"))]"#,
    );
    assert!(failure(game(), r#"[Expect(Above("fake.model", "score", 150))]"#).contains("is 150, not above 150"));
    assert!(failure(game(), r#"[Expect(Equals("fake.model", "scroe", 1))]"#).contains(r#"did you mean "score"?"#));
}

#[test]
fn a_walk_brings_the_focus_to_a_widget_by_the_pad_alone_and_changes_nothing_on_its_way() {
    let game = gallery().after(r#"[Walk("mission.9"), Walk("help"), Walk("erase"), Tap("PadSouth")]"#);
    assert_eq!(game.actions(), [("erase", keel_contracts::topics::ui::Action::Click)]);
    let problem = gallery().attempt(r#"[Walk("locked")]"#).unwrap_err();
    assert!(problem.message.starts_with(r#"the D-pad does not lead to "locked""#), "{problem}");
}
