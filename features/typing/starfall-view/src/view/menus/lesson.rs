//! A lesson's card, the line over its practice, and the list of lessons.

use super::styled;
use crate::{
    cockpit::widget::LESSON,
    content::lessons::Lesson,
    tutor::{
        BACK, CLOSE, CLOSE_INDEX, FREEZE, INDEX, NEXT, Part, REPLAY, SCREEN, SHOW, SHOW_AGAIN, SKIP, TRY, TRY_AGAIN,
    },
    view::scene::Keys,
};
use keel_contracts::topics::ui::{Anchor, Node, Screen};
use stock_contracts::menu::{dialog, hints};

pub fn screen(lesson: &Lesson, part: Part, keys: &Keys) -> Screen {
    let first = |id, label| Node::button(id, label).style("primary").autofocus();
    let (kicker, text, mut buttons) = match part {
        Part::Trying => return banner(keys.name_in(&lesson.goal), hints(&[(&["Esc"], "Skip")])),
        Part::Watching | Part::Frozen => {
            let freeze = Node::button(FREEZE, if part == Part::Frozen { "Play" } else { "Pause" }).autofocus();
            let buttons = [freeze, Node::button(REPLAY, "Replay"), Node::button(SKIP, "Skip")];
            let buttons = Node::row(buttons.map(|button| button.padding(6.0).width(84.0)));
            return banner(format!("Watch: {}", keys.name_in(&lesson.goal)), buttons.gap(6.0));
        }
        Part::Done => {
            let buttons =
                vec![first(CLOSE, "Continue"), Node::button(TRY_AGAIN, "Try it"), Node::button(SHOW_AGAIN, "Show me")];
            ("Practice complete".to_owned(), "That is all there is to it. The Guide keeps this lesson.", buttons)
        }
        Part::Step(step) => {
            let mut buttons = match (step + 1 < lesson.steps.len(), lesson.scene) {
                (true, _) => vec![first(NEXT, "Next")],
                (false, Some(_)) => vec![first(TRY, "Try it"), Node::button(SHOW, "Show me")],
                (false, None) => vec![first(CLOSE, "Continue")],
            };
            buttons.extend((step > 0).then(|| Node::button(BACK, "Back")));
            let text = lesson.steps.get(step).map_or("", |(_, text)| text);
            (format!("Lesson · {} of {}", step + 1, lesson.steps.len()), text, buttons)
        }
    };
    if buttons.iter().all(|button| button.id != CLOSE) {
        buttons.push(Node::button(SKIP, "Skip").style("ghost"));
    }
    let lines = [
        Node::caption(&kicker),
        styled("heading", &lesson.title),
        Node::label(keys.name_in(text)),
        Node::grid(2, buttons.into_iter().map(Node::fill)),
    ];
    Screen::new(SCREEN, Node::panel(lines).width(340.0).padding(18.0).gap(12.0))
        .anchor(Anchor::Left)
        .margin(20.0)
        .modal()
        .closable()
}

pub fn index(lessons: Vec<(&String, &Lesson)>) -> Screen {
    let buttons = lessons.into_iter().map(|(id, lesson)| Node::button(format!("{LESSON}{id}"), &lesson.title).fill());
    let note = styled("muted", "The run waits, and a lesson spends nothing.");
    let back = Node::button(CLOSE_INDEX, "Back to the run").style("primary").autofocus();
    dialog(INDEX, "Lessons", [note, Node::grid(2, buttons).gap(6.0), back])
}

/// If `controls` has nothing to focus, it takes Escape and leaves every other key to the practice.
fn banner(goal: String, controls: Node) -> Screen {
    let line = Node::row([styled("strong", goal), controls]).gap(20.0);
    let screen = Screen::new(SCREEN, Node::panel([line]).padding(10.0)).anchor(Anchor::Top).margin(8.0);
    screen.modal().closable()
}
