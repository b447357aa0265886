//! Working the widgets, by mouse, keyboard and pad.

use crate::{fake::Fake, gallery, showing};
use keel_contracts::topics::{
    canvas::{Canvas, Shape},
    display::Display,
    ui::{Action, Anchor, Fill, Node, Screen, UiAction},
};

fn list(count: usize) -> Fake<()> {
    let buttons = (0..count).map(|index| Node::button(format!("item.{index}"), format!("Item {index}.")));
    let root = Node::panel([Node::button("top", "Top"), Node::scroll("list", buttons), Node::button("done", "Done")]);
    showing(move |stage| stage.show(Screen::new("menu", root.clone()).modal()))
}

#[test]
fn the_mouse_works_each_widget() {
    let game = gallery().after(
        r#"[Slide("volume", 0.85), Click("vsync"), Select("mode", 1), Select("tabs", 3), Click("tree"),
            Expect(NoWidget("leaf")), Drag("bag.0", "bag.4"), Drag("bag.0", "bag.1"), Click("mission.11"), Tap("MouseRight")]"#,
    );
    let expected = [
        ("volume", Action::Slide(0.85)),
        ("vsync", Action::Toggle(false)),
        ("mode", Action::Select(1)),
        ("tabs", Action::Select(3)),
        ("tree", Action::Toggle(false)),
        ("bag.0", Action::Toggle(true)),
        ("bag.4", Action::Drop("bag.0".into())),
        ("bag.0", Action::Toggle(false)),
        ("bag.0", Action::Toggle(true)),
        ("bag.0", Action::Toggle(false)),
        ("mission.11", Action::Click),
        ("mission.11", Action::AltClick),
    ];
    assert_eq!(game.actions(), expected);
}

#[test]
fn a_pad_and_a_keyboard_work_the_same_menu() {
    for [down, left, accept, back] in
        [["ArrowDown", "ArrowLeft", "Enter", "Escape"], ["PadDPadDown", "PadDPadLeft", "PadSouth", "PadEast"]]
    {
        let taps = [left, down, accept, down, left, back].map(|name| format!("Tap({name:?})")).join(",");
        let expected = [
            ("volume", Action::Slide(0.45)),
            ("vsync", Action::Toggle(false)),
            ("mode", Action::Select(2)),
            ("gallery", Action::Back),
        ];
        assert_eq!(gallery().after(&format!("[{taps}]")).actions(), expected);
    }
}

#[test]
fn the_focus_skips_what_is_disabled_and_can_drag_and_drop() {
    let game = gallery().after(
        r#"[Hover("launch"), Tap("ArrowRight"), Expect(Focused("erase")), Hover("bag.2"), Tap("PadSouth"),
            Axis(LeftX, 1), Axis(LeftX, 0), Tap("PadSouth"), Tap("PadLeftBumper")]"#,
    );
    let expected = [
        ("bag.2", Action::Toggle(true)),
        ("bag.3", Action::Drop("bag.2".into())),
        ("bag.2", Action::Toggle(false)),
        ("tabs", Action::Select(3)),
    ];
    assert_eq!(game.actions(), expected);
}

#[test]
fn scrolling_follows_the_focus_through_a_list_and_round_again() {
    let taps = r#"Tap("ArrowDown"),"#.repeat(30);
    let game = list(30).after(&format!(
        r#"[Expect(NoText("Item 29.")), {taps} Expect(Text("Item 29.")), Expect(NoText("Item 0.")), Tap("ArrowDown"), Tap("ArrowDown")]"#
    ));
    let items = (0..30).map(|index| format!("item.{index}"));
    let expected: Vec<_> = ["top".into()].into_iter().chain(items).chain(["done".into(), "top".into()]).collect();
    assert_eq!(game.events::<UiAction>().into_iter().map(|action| action.id).collect::<Vec<_>>(), expected);
}

#[test]
fn a_held_direction_repeats_and_the_wheel_scrolls() {
    list(30).after(r#"[Down("ArrowDown"), Wait(20), Expect(Focused("item.0")), Until(Focused("item.5"), 40)]"#);
    list(30).after(r#"[Hover("item.2"), Wheel(-100), Wait(1), Expect(Text("Item 29."))]"#);
}

#[test]
fn changes_within_one_tick_build_on_each_other() {
    let game = gallery().after(r#"[Down("ArrowRight"), Up("ArrowRight"), Down("ArrowRight"), Up("ArrowRight")]"#);
    assert_eq!(game.actions(), [("volume", Action::Slide(0.55)), ("volume", Action::Slide(0.6))]);
}

#[test]
fn a_change_that_the_feature_ignores_does_not_stay() {
    let game = showing(|stage| stage.show(Screen::new("menu", Node::toggle("god", "God mode", false))));
    let game = game.after(r#"[Click("god"), Expect(Text("Off")), Click("god")]"#);
    assert_eq!(game.actions(), [("god", Action::Toggle(true)), ("god", Action::Toggle(true))]);
}

#[test]
fn a_field_edits_like_any_other() {
    let game = gallery().after(
        r#"[Click("name"), Type("old"), Down("ControlLeft"), Tap("KeyA"), Up("ControlLeft"), Type("Aax"), Tap("Backspace"),
            Tap("ArrowLeft"), Down("KeyD"), Tap("Tab"), Expect(Focused("note"))]"#,
    );
    assert_eq!(game.model.text("name"), "Ada");
}

#[test]
fn a_pad_reaches_the_buttons_beside_tabs_though_nothing_is_in_line_with_them() {
    let page = || {
        showing(|stage| {
            let tabs = Node::tabs("tabs", ["One", "Two"], 0).autofocus().fill();
            let bar = Node::row([tabs, Node::button("help", "Help"), Node::button("close", "Close")]);
            let first = Node::slider("first", "First", 0.5, 0.0..=1.0).width(300.0);
            let root = Node::panel([bar, Node::row([first])]).width(900.0);
            stage.show(Screen::new("page", root).modal());
        })
    };
    page().after(
        r#"[Tap("PadDPadUp"), Expect(Focused("close")), Tap("PadDPadUp"), Expect(Focused("help")),
            Tap("PadDPadUp"), Expect(Focused("first"))]"#,
    );
    page().after(
        r#"[Tap("PadDPadDown"), Expect(Focused("first")), Tap("PadDPadDown"), Expect(Focused("help")),
            Tap("PadDPadRight"), Expect(Focused("close"))]"#,
    );
}

#[test]
fn a_button_of_a_dialog_can_be_clicked_though_it_covers_one_with_its_id() {
    let game = showing(|stage| {
        stage.show(Screen::new("page", Node::button("back", "Back")).anchor(Anchor::TopLeft).modal());
        stage.show(Screen::new("dialog", Node::button("back", "Cancel")).layer(1).modal());
    });
    let game = game.after(r#"[Click("back")]"#);
    assert_eq!(game.actions(), [("back", Action::Click)]);
}

#[test]
fn the_focus_returns_when_a_dialog_closes() {
    let game = Fake::new((), |(), tick, stage| {
        stage.show(Screen::new("menu", Node::column(["a", "b"].map(|id| Node::button(id, id)))).modal());
        if (5..10).contains(&tick) {
            stage.show(
                Screen::new("sure", Node::row([Node::button("yes", "Yes"), Node::button("no", "No").autofocus()]))
                    .modal(),
            );
        }
    });
    let game = game.after(r#"[Tap("ArrowDown"), Wait(12)]"#);
    assert_eq!(game.events::<UiAction>().iter().map(|action| &action.id).collect::<Vec<_>>(), ["a", "b", "no", "b"]);
}

#[test]
fn the_focus_returns_to_a_button_that_opened_a_dialog_in_the_frame_that_it_was_reached() {
    let game = Fake::new((), |(), tick, stage| {
        stage.show(Screen::new("menu", Node::column(["a", "b"].map(|id| Node::button(id, id)))).modal());
        if (4..10).contains(&tick) {
            stage.show(Screen::new("sure", Node::button("yes", "Yes")).modal());
        }
    });
    game.after(r#"[Wait(3), Click("b"), Expect(Focused("yes")), Wait(12), Expect(Focused("b"))]"#);
}

#[test]
fn fills_go_in_their_slot_by_order() {
    let game = showing(|stage| {
        stage.show(Fill::new("extras", Node::button("late", "")).order(5));
        stage.show(Screen::new("menu", Node::column([Node::slot("extras"), Node::button("last", "")])).modal());
        stage.show(Fill::new("extras", Node::button("early", "")));
    });
    game.after(
        r#"[Expect(Focused("early")), Tap("Tab"), Expect(Focused("late")), Tap("Tab"), Expect(Focused("last"))]"#,
    );
}

#[test]
fn every_widget_stays_in_reach_at_any_size() {
    for (size, ui_scale) in [("3840, 2160", 1.0), ("1280, 720", 1.5), ("600, 900", 1.0), ("0, 0", 1.0)] {
        let mut game = gallery();
        game.states.push(Box::new(Display { ui_scale, ..Display::default() }));
        let game = game.after(&format!(r#"[Resize({size}), Click("launch"), Click("mission.9"), Click("help")]"#));
        assert_eq!(game.actions().len(), 3, "at {size}");
    }
}

#[test]
fn a_pointer_that_only_lies_there_does_not_take_the_focus() {
    gallery().after(r#"[MoveTo(200, 487), Expect(Focused("volume")), MoveTo(201, 487), Expect(Focused("launch"))]"#);
}

#[test]
fn tooltips_wait_for_the_pointer_to_rest() {
    gallery().after(r#"[Hover("launch"), Expect(NoText("Starts the game")), Until(Text("Starts the game"), 40)]"#);
}

#[test]
fn a_new_form_starts_in_its_field_though_the_focused_button_is_on_it_too() {
    let game = Fake::new((), |(), tick, stage| {
        let id = if tick < 20 { "password" } else { "code" };
        let form = Node::panel([Node::field(id, "", "").autofocus(), Node::button("submit", "Sign in")]);
        stage.show(Screen::new(format!("{id}-form"), form).modal());
    });
    game.after(r#"[Click("submit"), Expect(Focused("submit")), Wait(30), Expect(Focused("code"))]"#);
}

#[test]
fn a_slider_that_holds_a_picture_is_worked_across_the_whole_of_it() {
    let game = showing(|stage| {
        let picture = Canvas::new([400.0, 200.0]).with([Shape::text("Chart", [0.0, 20.0], 12.0)]);
        let slider = Node::slider("chart", "Unseen", 50.0, 0.0..=100.0).with([Node::canvas(picture)]);
        stage.show(Screen::new("page", slider).modal());
    });
    // It lies from 440 to 840 across, and from 260 to 460 down.
    let game = game.after(
        r#"[Expect(Text("Chart")), Expect(NoText("Unseen")), MoveTo(444, 265), Down("MouseLeft"), Wait(1), MoveTo(740, 455),
            Wait(1), MoveTo(1200, 700), Up("MouseLeft"), Wait(1), Tap("PadDPadLeft"), Tap("PadSouth")]"#,
    );
    let expected = [1.0, 75.0, 100.0, 45.0].map(Action::Slide).into_iter().chain([Action::Submit]);
    assert_eq!(game.actions(), Vec::from_iter(expected.map(|action| ("chart", action))));
}

#[test]
fn a_container_that_is_the_default_gives_the_focus_to_its_first_control_unless_one_of_them_is() {
    for (is_enabled, focused) in [(true, "go"), (false, "first")] {
        let game = showing(move |stage| {
            let page =
                Node::column([Node::button("first", ""), Node::button("go", "").autofocus().enabled(is_enabled)]);
            stage.show(Screen::new("hub", Node::column([Node::button("menu", ""), page.autofocus()])).modal());
        });
        game.after(&format!("[Expect(Focused({focused:?}))]"));
    }
}
