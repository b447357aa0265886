//! What the game hears of keyboard, mouse and pads.

use crate::{fake::Fake, gallery, options, showing};
use keel_contracts::topics::{
    input::{
        Axis, Button, Composing, Control, Focus, Key, MouseButton, Pad, PadAxis, PadButton, Pointer, TextEntry, Typed,
    },
    ui::{Action, Node, PrivateEdit, Screen},
};

fn buttons<M>(game: &Fake<M>) -> Vec<(Control, bool)> {
    game.events::<Button>().iter().map(|button| (button.control, button.down)).collect()
}

fn tap(control: Control) -> [(Control, bool); 2] {
    [(control, true), (control, false)]
}

#[test]
fn a_key_also_types_its_us_character() {
    let game = showing(|_| ())
        .after(r#"[Tap("KeyA"), Down("ShiftLeft"), Tap("Digit1"), Up("ShiftLeft"), Tap("F1"), Type("é?")]"#);
    assert_eq!(game.events::<Typed>().into_iter().map(|typed| typed.text).collect::<String>(), "a!é?");
    assert!(buttons(&game).ends_with(&tap(Control::Key(Key::Slash))));
}

fn typed<M>(game: &Fake<M>) -> Vec<(String, bool)> {
    game.events::<Typed>().into_iter().map(|typed| (typed.text, typed.is_repeat)).collect()
}

fn composed<M>(game: &Fake<M>) -> Vec<String> {
    game.events::<Composing>().into_iter().map(|composing| composing.text).collect()
}

/// A game that is typed into for so many ticks.
fn typing_game(ticks: u64) -> Fake<()> {
    Fake::new((), move |(), tick, stage| {
        if tick < ticks {
            stage.show(TextEntry { caret: [100.0, 200.0] });
        }
    })
}

#[test]
fn keys_that_roll_over_in_one_tick_keep_their_order_and_only_a_held_one_repeats() {
    let script = r#"[Down("KeyT"), Down("KeyH"), Up("KeyT"), Down("KeyE"), Down("KeyE"), Up("KeyE"), Down("KeyE")]"#;
    let expected = [("t", false), ("h", false), ("e", false), ("e", true), ("e", false)];
    assert_eq!(typed(&typing_game(9).after(script)), expected.map(|(text, is_repeat)| (text.to_owned(), is_repeat)));
}

#[test]
fn an_input_method_shows_its_work_and_types_only_its_result() {
    let game = typing_game(9).after(r#"[Compose("n"), Compose("ni"), Compose("ni"), Commit("你")]"#);
    assert_eq!((composed(&game), typed(&game)), (["n", "ni", ""].map(String::from).into(), vec![("你".into(), false)]));
}

#[test]
fn composing_ends_when_the_focus_or_the_text_entry_goes() {
    assert_eq!(composed(&typing_game(9).after(r#"[Compose("n"), Focus(false)]"#)), ["n", ""]);
    assert_eq!(composed(&typing_game(3).after(r#"[Compose("n"), Wait(5)]"#)), ["n", ""]);
    assert!(typing_game(0).attempt(r#"[Compose("n")]"#).unwrap_err().message.contains("no input method is on"));
}

#[test]
fn a_key_whose_release_an_input_method_swallowed_does_not_stick() {
    let game = typing_game(9).after(r#"[Down("KeyA"), Compose("´"), Commit("é"), Down("KeyA")]"#);
    assert_eq!(typed(&game), ["a", "é", "a"].map(|text| (text.to_owned(), false)));
    assert_eq!(buttons(&game).into_iter().map(|(_, down)| down).collect::<Vec<_>>(), [true, false, true]);
}

#[test]
fn what_is_composed_in_a_secret_field_never_reaches_the_game() {
    let game = showing(|stage| {
        stage.show(TextEntry { caret: [0.0; 2] });
        stage.show(Screen::new("login", Node::field("password", "", "").secret()).modal());
    });
    let game = game.after(r#"[Compose("mi"), Commit("密"), Expect(Text("•"))]"#);
    assert_eq!((composed(&game), typed(&game)), (vec![], vec![]));
}

#[test]
fn losing_focus_releases_a_held_key_once() {
    let game = showing(|_| ()).after(r#"[Down("KeyW"), Down("KeyW"), Wait(2), Focus(false), Wait(2), Up("KeyW")]"#);
    assert_eq!(buttons(&game), tap(Control::Key(Key::KeyW)));
    assert_eq!(
        game.heard.iter().filter(|(_, event)| event.is::<Button>()).map(|heard| heard.0).collect::<Vec<_>>(),
        [1, 3]
    );
    assert_eq!(game.events::<Focus>(), [Focus { focused: false }]);
}

#[test]
fn pulling_a_pad_releases_its_buttons_and_axes_alone() {
    let game = showing(|_| ()).after(r#"[Down("KeyW"), Down("PadSouth"), Axis(LeftX, -0.9), Wait(1), Pull(0)]"#);
    let (south, left) = (Control::Pad(PadButton::South), Control::Minus(PadAxis::LeftX));
    assert_eq!(buttons(&game)[1..], [(south, true), (left, true), (south, false), (left, false)]);
    assert_eq!(game.events::<Axis>().iter().map(|axis| axis.value).collect::<Vec<_>>(), [-0.9, 0.0]);
    assert_eq!(game.events::<Pad>().iter().map(|pad| pad.plugged).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn a_stick_that_trembles_at_half_way_presses_once() {
    let game = showing(|_| ()).after("[Axis(LeftY, 0.51), Axis(LeftY, 0.49), Axis(LeftY, 0.52), Axis(LeftY, 0.1)]");
    assert_eq!(buttons(&game), tap(Control::Plus(PadAxis::LeftY)));
}

#[test]
fn motion_is_summed_for_each_tick() {
    let game = showing(|_| ()).after("[MoveTo(640, 180), Look(3, 1), Look(4, 1), Wheel(-2), Wait(3)]");
    let [pointer] = game.events::<Pointer>()[..] else { panic!("not one event") };
    assert_eq!((pointer.motion, pointer.wheel, pointer.on_canvas([100.0; 2])), ([7.0, 2.0], [0.0, -2.0], [50.0, 25.0]));
}

#[test]
fn a_hud_takes_clicks_on_itself_and_no_keys() {
    let hud = showing(|stage| stage.show(Screen::new("hud", Node::button("map", "Map"))));
    let game = hud.after(r#"[Click("map"), Tap("Enter"), Tap("ArrowUp"), MoveTo(5, 5), Tap("MouseLeft")]"#);
    assert_eq!(game.actions(), [("map", Action::Click)]);
    assert_eq!(
        buttons(&game),
        [Control::Key(Key::Enter), Control::Key(Key::ArrowUp), Control::Mouse(MouseButton::Left)].map(tap).concat()
    );
}

#[test]
fn a_key_held_as_a_menu_opens_is_still_released_in_the_game() {
    let game = Fake::new((), |(), tick, stage| {
        if tick > 1 {
            stage.show(Screen::new("menu", Node::button("ok", "OK")).modal());
        }
    });
    let game = game.after(r#"[Down("ArrowUp"), Wait(4), Up("ArrowUp"), Tap("ArrowUp"), Tap("Escape")]"#);
    assert_eq!(buttons(&game), [Key::ArrowUp, Key::Escape].map(Control::Key).map(tap).concat());
}

#[test]
fn the_game_learns_which_device_works_a_menu_from_releases_alone() {
    let menu = showing(|stage| stage.show(Screen::new("menu", Node::button("ok", "OK")).modal()));
    let game = menu.after(r#"[Wait(1), Tap("Enter"), Tap("PadSouth"), Tap("ArrowUp"), Tap("Enter")]"#);
    assert_eq!(buttons(&game), [(Control::Pad(PadButton::South), false), (Control::Key(Key::ArrowUp), false)]);
}

#[test]
fn a_capturing_screen_lets_every_press_through() {
    let screen = Screen::new("rebind", Node::button("ok", "OK")).modal().closable().capture(true);
    let game = showing(move |stage| stage.show(screen.clone())).after(r#"[Tap("Enter"), Tap("Escape"), Click("ok")]"#);
    assert_eq!((buttons(&game).len(), game.actions()), (6, vec![]));
}

#[test]
fn a_field_keeps_its_keys_until_enter_gives_them_back() {
    let chat = showing(|stage| stage.show(Screen::new("chat", Node::field("say", "", ""))));
    let game = chat.after(r#"[Click("say"), Down("KeyW"), Up("KeyW"), Tap("Enter"), Tap("KeyS")]"#);
    assert_eq!(game.actions(), [("say", Action::Edit("w".into())), ("say", Action::Submit)]);
    assert_eq!(buttons(&game), tap(Control::Key(Key::KeyS)));
}

#[test]
fn a_composer_takes_shift_enter_as_a_line_break_and_leaves_tab_to_the_game() {
    let chat = showing(|stage| {
        let field = Node::field("say", "one", "").style("composer");
        stage.show(Screen::new("chat", Node::column([field, Node::button("next", "Next")])).modal());
    });
    let game = chat.after(r#"[Wait(1), Tap("Tab"), Down("ShiftLeft"), Tap("Enter"), Up("ShiftLeft"), Tap("Enter")]"#);
    assert_eq!(game.actions(), [("say", Action::Edit("one\n".into())), ("say", Action::Submit)]);
    assert_eq!(buttons(&game), tap(Control::Key(Key::Tab)));
}

#[test]
fn private_text_has_a_topic_of_its_own() {
    let game = gallery().after(r#"[Click("note"), Type("hi")]"#);
    assert_eq!(game.events::<PrivateEdit>().last(), Some(&PrivateEdit { id: "note".into(), text: "hi".into() }));
    assert_eq!((game.actions(), buttons(&game), game.events::<Typed>()), (vec![], vec![], vec![]));
}

#[test]
fn a_secret_reaches_only_the_store_even_under_a_capturing_screen() {
    let mut game = Fake::new((), |(), tick, stage| {
        stage.show(Screen::new("login", Node::field("password", "", "").secret()).modal());
        stage.show(Screen::new("other", Node::label("")).layer(1).capture(tick > 2));
    });
    let script =
        r#"[Type("hunter23"), Tap("Backspace"), Tap("Escape"), Expect(NoText("hunter")), Expect(Text("•••••••"))]"#;
    let options = options(script).unwrap();
    keel_shell::run(&mut game, options.clone()).unwrap();
    let revealed = game.actions().into_iter().map(|action| match action {
        ("password", Action::Secret(Some(handle))) => options.secrets.reveal(handle),
        other => panic!("{other:?}"),
    });
    assert_eq!(revealed.flatten().collect::<Vec<_>>(), ["hunter2"]);
    assert_eq!((buttons(&game), game.events::<Typed>(), game.events::<PrivateEdit>()), (vec![], vec![], vec![]));
}
