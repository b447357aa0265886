//! The launcher's screen: the name and buttons at the left, and a card for each experience at the right.

use super::{picture, wordmark};
use crate::{
    choice::{PLAY, QUIT},
    look::Look,
};
use keel_contracts::topics::{
    ExperienceInfo,
    ui::{Align, Node, Screen, Size},
};
use stock_contracts::menu::{LAUNCHER_SLOT, hints};

pub fn screen(experiences: &[ExperienceInfo], last_played: Option<&str>, look: &Look) -> Screen {
    let buttons = Node::column([Node::slot(LAUNCHER_SLOT), Node::button(QUIT, "Quit")]).width(220.0);
    let name = [Node::canvas(wordmark::canvas(look)), Node::label(&look.tagline).style("muted")];
    let left = Node::column(name).with([Node::spring(), buttons]).align(Align::Start).width(330.0);
    let hints = hints(&[(&["↑", "↓"], "Choose"), (&["Enter", "A"], "Play")]).justify(Align::End);
    let heading = Node::caption("Choose a game");
    let right = Node::column([heading, cards(experiences, last_played, look).height(Size::Fill), hints]).gap(14.0);
    let columns = [left.height(Size::Fill), Node::spring(), right.width(660.0).height(Size::Fill)];
    Screen::new("launcher", Node::row(columns).width(1184.0).height(Size::Fill)).margin(48.0).modal()
}

fn cards(experiences: &[ExperienceInfo], last_played: Option<&str>, look: &Look) -> Node {
    if experiences.is_empty() {
        let advice = Node::label("Put an experience in the experiences folder, or install a mod that brings one.");
        return Node::column([Node::panel([Node::label("No games yet").style("heading"), advice.style("muted")])]);
    }
    let playable = || experiences.iter().filter(|info| info.problem.is_none());
    let focused = playable().find(|info| Some(info.name.as_str()) == last_played).or(playable().next());
    let card = |info| Node { autofocus: Some(info) == focused, ..card(info, look) };
    let broken = experiences.iter().filter(|info| info.problem.is_some());
    Node::scroll("launcher.games", playable().chain(broken).map(card)).gap(10.0)
}

/// A broken experience can still be picked: the host then says in full why it does not start.
fn card(info: &ExperienceInfo, look: &Look) -> Node {
    let title = if info.title.is_empty() { &info.name } else { &info.title };
    let problem = info.problem.as_ref().and_then(|problem| problem.lines().next());
    let text = Node::column([Node::label(title).style("heading")])
        .with((!info.description.is_empty()).then(|| Node::label(&info.description).style("small")))
        .with((!info.controls.is_empty() && problem.is_none()).then(|| controls(&info.controls, look)))
        .with(problem.map(|problem| Node::label(format!("Cannot start: {problem}")).style("warning")));
    let row = Node::row([Node::canvas(picture::canvas(info, look)), text.gap(4.0).fill()]).gap(16.0);
    Node::card(format!("{PLAY}{}", info.name), [row]).padding(10.0)
}

fn controls(text: &str, look: &Look) -> Node {
    let line = [Node::canvas(picture::key_cap(look)), Node::label(text).style("small").color(look.accent).fill()];
    Node::row(line).gap(7.0).align(Align::Start)
}
