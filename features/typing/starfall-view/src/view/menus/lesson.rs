//! A lesson's card, and the line over its practice.

use super::styled;
use crate::{
    content::lessons::Lesson,
    tutor::{BACK, CLOSE, NEXT, Part, SCREEN, SHOW, SHOW_AGAIN, SKIP, TRY, TRY_AGAIN},
    view::scene::Keys,
};
use keel_contracts::topics::ui::{Anchor, Node, Screen};
use stock_contracts::menu::hints;

pub fn screen(lesson: &Lesson, part: Part, keys: &Keys) -> Screen {
    let first = |id, label| Node::button(id, label).style("primary").autofocus();
    let (kicker, text, mut buttons) = match part {
        Part::Trying => return banner(keys.name_in(&lesson.goal)),
        Part::Watching => return banner(format!("Watch: {}", keys.name_in(&lesson.goal))),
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

/// It has nothing to focus, so it takes Escape and leaves every other key to the practice.
fn banner(goal: String) -> Screen {
    let line = Node::row([styled("strong", goal), hints(&[(&["Esc"], "Skip")])]).gap(20.0);
    let screen = Screen::new(SCREEN, Node::panel([line]).padding(10.0)).anchor(Anchor::Top).margin(8.0);
    screen.modal().closable()
}
