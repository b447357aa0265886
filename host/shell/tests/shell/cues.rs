//! The sounds that widgets make, in the mixed output.

use crate::{
    fake::Fake,
    gallery, options, showing,
    sound::{TICK, listen, peak},
};
use keel_contracts::topics::{
    sound::{Sound, Voice, Wave},
    ui::{Node, Screen},
};

#[derive(Debug, PartialEq)]
enum Answer {
    Silence,
    Chime,
    /// A refusal, which is lower than any other cue.
    Thud,
}

/// What the mix holds while `action` is done, once all that `before` caused has died away.
fn answer<M>(game: fn() -> Fake<M>, before: &str, action: &str) -> Answer {
    let before = format!("{before}, Wait(14)");
    let start = keel_shell::run(&mut game(), options(&format!("[{before}]")).unwrap()).unwrap().ticks as usize * TICK;
    let [left, _] = listen(&mut game(), &format!("[{before}, {action}, Wait(2)]"));
    assert_eq!(peak(&left[start - TICK..start]), 0.0, "{before} still sounds");
    let heard = &left[start..];
    let Some(onset) = heard.iter().position(|sample| sample.abs() > 0.02) else { return Answer::Silence };
    let hz = 60 * heard[onset..onset + TICK].windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    if hz < 300 { Answer::Thud } else { Answer::Chime }
}

#[track_caller]
fn assert_answers<M>(game: fn() -> Fake<M>, expected: Answer, cases: &[(&str, &str)]) {
    for (before, action) in cases {
        assert_eq!(answer(game, before, action), expected, "{action} after {before}");
    }
}

const CLICK: &str = r#"Tap("MouseLeft")"#;
const SOUTH: &str = r#"Tap("PadSouth")"#;
const RIGHT: &str = r#"Tap("PadDPadRight")"#;

/// Sliders with no steps, one of them a picture, over a text that scrolls.
fn plain() -> Fake<()> {
    showing(|stage| {
        let text = Node::scroll("text", (0..30).map(|_| Node::label("Line"))).height(100.0);
        let chart = Node::slider("chart", "", 0.0, 0.0..=1.0).with([Node::label("Picture")]);
        let root = Node::panel([Node::slider("fine", "", 1.0, 0.0..=1.0), chart, text]).width(600.0);
        stage.show(Screen::new("page", root).modal());
    })
}

#[test]
fn all_that_the_mouse_does_to_a_widget_is_heard() {
    let held = r#"Hover("bag.0"), Down("MouseLeft")"#;
    let cases = [
        ("Wait(1)", r#"Hover("launch")"#),
        (r#"Hover("launch")"#, CLICK),
        (r#"Hover("launch")"#, r#"Tap("MouseRight")"#),
        (r#"Hover("vsync")"#, CLICK),
        (r#"Hover("mode")"#, CLICK),
        (r#"Hover("tree")"#, CLICK),
        (r#"Hover("tabs")"#, r#"Select("tabs", 2)"#),
        (r#"Hover("tabs")"#, r#"Select("tabs", 0)"#),
        (r#"Hover("volume")"#, r#"Slide("volume", 0.9)"#),
        (r#"Hover("name")"#, CLICK),
        (r#"Click("name")"#, r#"Type("a")"#),
        (r#"Click("name")"#, r#"Tap("Enter")"#),
        (r#"Hover("mission.1")"#, "Wheel(-1)"),
        (held, "MoveTo(640, 700)"),
        (&format!(r#"{held}, Hover("bag.4")"#), r#"Up("MouseLeft")"#),
    ];
    assert_answers(gallery, Answer::Chime, &cases);
    let drags = [r#"Hover("fine"), Down("MouseLeft")"#, r#"Hover("chart"), Down("MouseLeft")"#];
    assert_answers(plain, Answer::Chime, &drags.map(|grip| (grip, "MoveTo(500, 300)")));
}

#[test]
fn all_that_a_pad_does_to_a_widget_is_heard() {
    let carrying = format!(r#"Hover("bag.2"), {SOUTH}"#);
    let cases = [
        ("Wait(1)", r#"Tap("PadDPadDown")"#),
        ("Wait(1)", RIGHT),
        ("Wait(1)", r#"Tap("PadRightBumper")"#),
        ("Wait(1)", r#"Tap("PadEast")"#),
        ("Wait(1)", "Axis(RightY, -1)"),
        (r#"Hover("launch")"#, SOUTH),
        (r#"Hover("vsync")"#, SOUTH),
        (r#"Hover("mode")"#, RIGHT),
        (r#"Hover("tree")"#, SOUTH),
        (r#"Click("name")"#, SOUTH),
        (&format!(r#"Click("name"), {SOUTH}"#), SOUTH),
        (r#"Hover("bag.2")"#, SOUTH),
        (&carrying, r#"Tap("PadEast")"#),
        (&format!("{carrying}, {RIGHT}"), SOUTH),
    ];
    assert_answers(gallery, Answer::Chime, &cases);
    let down = r#"Tap("PadDPadDown")"#;
    assert_answers(plain, Answer::Chime, &[(down, RIGHT), (down, SOUTH), (&[down; 2].join(","), down)]);
}

#[test]
fn a_press_that_can_do_nothing_is_answered_with_a_thud() {
    let cases = [
        (r#"Hover("locked")"#, CLICK),
        (r#"Hover("bag.0"), Down("MouseLeft"), MoveTo(640, 700)"#, r#"Up("MouseLeft")"#),
        (&format!(r#"Hover("bag.2"), {SOUTH}"#), SOUTH),
        (r#"Hover("bag.4")"#, SOUTH),
        (r#"Hover("mission.1")"#, RIGHT),
    ];
    assert_answers(gallery, Answer::Thud, &cases);
    assert_answers(plain, Answer::Thud, &[("Wait(1)", RIGHT), ("Wait(1)", SOUTH)]);
    let nothing = [("MoveTo(5, 5)", CLICK), (r#"Down("PadDPadRight"), Wait(30)"#, "Wait(20)")];
    assert_answers(plain, Answer::Silence, &nothing);
}

#[test]
fn a_press_that_can_do_nothing_is_seen_for_a_moment() {
    let after = |script: &str| gallery().picture([640, 360], &format!("[{script}]")).rgb;
    for (before, press) in [(r#"Hover("locked")"#, CLICK), (r#"Hover("mission.1"), Tap("PadWest")"#, RIGHT)] {
        assert!(after(&format!("{before}, {press}, Wait(2)")) != after(&format!("{before}, Wait(4)")), "{before}");
        assert!(after(&format!("{before}, {press}, Wait(22)")) == after(&format!("{before}, Wait(24)")), "{before}");
    }
}

#[test]
fn a_script_hears_widgets_and_the_game_since_its_last_input() {
    gallery().after(
        r#"[Expect(NotHeard("ui")), Tap("ArrowDown"), Expect(Heard("ui")), Tap("KeyJ"), Expect(NotHeard("ui"))]"#,
    );
    let mut game = Fake::new((), |(), tick, stage| {
        if tick == 5 {
            stage.show(Sound::synth([Voice::new(Wave::Sine, 440.0, 0.1)]));
        }
    });
    let problem = game.attempt(r#"[Until(Heard("effects"), 9), Expect(Heard("ui"))]"#).unwrap_err();
    assert!(problem.message.contains(r#"no sound has begun on the bus "ui""#), "{problem}");
}
