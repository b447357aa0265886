//! Shows the compiler's errors over the game.

use keel_contracts::{
    Problem,
    topics::ui::{Anchor, Node, Screen, Theme},
};

/// Later errors mostly follow from the first few, and the game should stay in sight.
const SHOWN_ERRORS: usize = 3;
const SHOWN_LINES: usize = 6;

/// It takes no keys, so play goes on under it.
pub fn panel(errors: &[Problem], is_building: bool, is_playing: bool) -> Option<Screen> {
    let root = match errors.len() {
        0 if is_building => Node::panel([Node::label("Building…").style("small")]).padding(10.0),
        0 => return None,
        count => {
            let title =
                if count == 1 { "Build failed: 1 error".to_owned() } else { format!("Build failed: {count} errors") };
            let status = match (is_building, is_playing) {
                (true, _) => "Building…",
                (false, true) => "The game plays on. Save a fix to swap it in.",
                (false, false) => "The game starts when you save a fix.",
            };
            let title = Node::label(title).style("strong").color(Theme::default().danger);
            let more = (count > SHOWN_ERRORS).then(|| format!("…and {} more, in the terminal", count - SHOWN_ERRORS));
            Node::panel([Node::row([title, Node::spring().height(0.0), Node::label(status).style("small")])])
                .with(errors.iter().take(SHOWN_ERRORS).flat_map(|error| [Node::rule(), entry(error)]))
                .with(more.map(|more| Node::label(more).style("small")))
                .width(760.0)
                .padding(18.0)
        }
    };
    Some(Screen::new("keel.dev", root.id("keel.dev.panel")).layer(i32::MAX).anchor(Anchor::BottomLeft))
}

fn entry(error: &Problem) -> Node {
    let place = error.location.as_ref().map(|place| Node::label(place.to_string()).style("accent"));
    let message = error.message.lines().take(SHOWN_LINES).collect::<Vec<_>>().join("\n");
    let help = error.help.as_ref().map(|help| Node::label(format!("help: {help}")).style("small"));
    Node::column(place).with([Node::label(message).style("mono")]).with(help).gap(4.0)
}
