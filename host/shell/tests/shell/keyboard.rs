//! Typing with a pad.

use crate::{gallery, options, showing};
use keel_contracts::topics::{
    input::{Axis, Button},
    ui::{Action, Node, Screen},
};

fn taps(buttons: &str) -> String {
    buttons.split(' ').map(|button| format!(r#"Tap("Pad{button}"),"#)).collect()
}

#[test]
fn a_pad_types_corrects_and_submits() {
    // From q: a capital W, a space, an s, a slip that is deleted, and an a before the s.
    let typing = taps("South DPadRight LeftTrigger South North LeftTrigger LeftTrigger DPadDown South South West");
    let game = gallery().after(&format!(
        r#"[Click("name"), Down("ControlLeft"), Tap("KeyA"), Up("ControlLeft"), {typing} {}
            Expect(Text("Move the caret")), Tap("PadStart"), Expect(NoText("Move the caret"))]"#,
        taps("LeftBumper DPadLeft South"),
    ));
    assert_eq!(game.model.text("name"), "W as");
    assert_eq!(game.actions().last(), Some(&("name", Action::Submit)));
}

#[test]
fn east_puts_the_keyboard_away_before_it_leaves_the_screen_and_a_real_key_takes_over() {
    let form = showing(|stage| stage.show(Screen::new("form", Node::field("name", "", "")).modal().closable()));
    let game = form.after(&format!(r#"[Wait(1), {} Type("k"), Tap("PadEast")]"#, taps("South East South")));
    assert_eq!(game.actions(), [("name", Action::Edit("k".into())), ("form", Action::Back)]);
}

#[test]
fn neither_a_secret_nor_an_empty_field_is_copied() {
    let open = Node::field("name", "Asha", "");
    for (field, expected) in [(open, "Text"), (Node::field("name", "", ""), "NoText")] {
        let form = showing(move |stage| stage.show(Screen::new("form", field.clone()).modal()));
        form.after(&format!(r#"[Wait(1), {} Expect({expected}("Copied"))]"#, taps("South LeftStick")));
    }
    let login = showing(|stage| stage.show(Screen::new("login", Node::field("password", "", "").secret()).modal()));
    login.after(&format!(r#"[Wait(1), {} Expect(NoText("Copied"))]"#, taps("South South LeftStick")));
}

#[test]
fn the_game_hears_nothing_of_how_a_pad_spells_a_secret() {
    let mut game = showing(|stage| stage.show(Screen::new("login", Node::field("password", "", "").secret()).modal()));
    let options =
        options(&format!("[Wait(1), {} Axis(LeftX, -1), Axis(LeftX, 0), {}]", taps("South South"), taps("South")));
    let options = options.unwrap();
    keel_shell::run(&mut game, options.clone()).unwrap();
    let Some(&(_, Action::Secret(Some(handle)))) = game.actions().last() else { panic!("{:?}", game.actions()) };
    assert_eq!(options.secrets.reveal(handle).as_deref(), Some("q]"));
    assert!(game.events::<Button>().is_empty() && game.events::<Axis>().is_empty());
}
