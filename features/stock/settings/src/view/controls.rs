//! The table of actions and their controls.

use crate::rebinding::{Slot, rivals};
use keel_contracts::topics::ui::{Align, Node};
use stock_contracts::{Bindings, BoundAction, BoundContext, Trigger, menu::CONTROLS_SLOT};

const CELL_POINTS: f32 = 150.0;
const GAP_POINTS: f32 = 8.0;

pub fn table(bindings: &Bindings) -> Node {
    let mut contexts = bindings.contexts.iter().filter(|context| !context.actions.is_empty()).peekable();
    // What a slot holds is shown only while no game fills it.
    let own_rows = Node::slot(CONTROLS_SLOT).with(contexts.peek().is_none().then(nothing_to_change));
    Node::scroll("settings.controls", [own_rows]).with(contexts.map(|context| section(context, bindings))).gap(20.0)
}

fn nothing_to_change() -> Node {
    let advice = "Each game brings its own. Start one, then open Settings from its pause menu.";
    let lines = [Node::label("No controls to change here").style("heading"), Node::label(advice).style("muted")];
    Node::column([Node::space(140.0)]).with(lines).align(Align::Center)
}

fn section(context: &BoundContext, bindings: &Bindings) -> Node {
    let device = |name| Node::label(name).style("small").align(Align::Center).width(2.0 * CELL_POINTS + GAP_POINTS);
    let title = Node::caption(&context.label).fill();
    let heading = Node::row([title, device("Keyboard and mouse"), device("Gamepad")]).gap(GAP_POINTS);
    Node::column([heading]).with(context.actions.iter().map(|action| row(action, bindings))).gap(6.0)
}

fn row(action: &BoundAction, bindings: &Bindings) -> Node {
    let mut clashing = action.controls.iter().flat_map(|bound| rivals(bindings, &action.id, bound.control));
    let warning = match clashing.next() {
        Some(rival) => Some(format!("Clashes with {}", rival.label)),
        None => action.controls.is_empty().then(|| "Has no control".to_owned()),
    };
    let note = match warning {
        Some(warning) => Some(Node::label(warning).style("warning")),
        None => manner(action, bindings).map(|manner| Node::label(manner).style("small")),
    };
    let name = Node::column([Node::label(&action.label)]).with(note).gap(0.0).fill();
    Node::row([name]).with(Slot::row(&action.id).map(|slot| cell(&slot, bindings))).gap(GAP_POINTS)
}

/// How the action is worked, if not by a plain press.
fn manner(action: &BoundAction, bindings: &Bindings) -> Option<String> {
    let verb = match action.trigger {
        Trigger::Press => None,
        Trigger::Tap { .. } => Some("Tap"),
        Trigger::Hold { .. } => Some("Hold"),
        Trigger::DoubleTap { .. } => Some("Double tap"),
    };
    match action.with.as_ref().and_then(|with| bindings.action(with)) {
        Some(with) => Some(format!("{} while holding {}", verb.unwrap_or("Press"), with.label)),
        None => verb.map(str::to_owned),
    }
}

fn cell(slot: &Slot, bindings: &Bindings) -> Node {
    let button = |label: &str| Node::button(slot.id(), label).width(CELL_POINTS).padding(6.0);
    match slot.bound(bindings) {
        None => button("–").style("ghost"),
        Some(bound) if rivals(bindings, &slot.action, bound.control).is_empty() => button(&bound.label),
        Some(bound) => button(&format!("! {}", bound.label)).style("danger"),
    }
}
