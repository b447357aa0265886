//! The Trust page: its tabs, its lists, and what it asks before a kick, a ban or a change of server.

use super::{NOTICE, ago, case, hints, small};
use crate::{
    answer::Refusal,
    case::{Act, Entry, Role, State, Summary},
    client::page::{Page, terms},
    link::{Desk, Neighbour, Scene, Shelf},
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Anchor, Node, Screen, Size},
};
use stock_contracts::menu;

/// Over the Command Deck, and under the pause menu.
const LAYER: i32 = 85;
/// It leaves Shield, Armor and Health in sight.
const PANEL: [f32; 2] = [1220.0, 590.0];
const LIST_WIDTH: f32 = 270.0;

pub fn draw(page: &Page, role: Role, stage: &mut Stage) {
    let titles = State::ALL.map(State::name).into_iter().chain((role == Role::Studio).then_some("Audit trail"));
    let picked = if let Shelf::Queue(state) = page.outlook.shelf { state as usize } else { State::ALL.len() };
    let caption = format!("{role:?}  ·  LIVE").to_uppercase();
    let name = Node::column([Node::label(caption).style("tag"), Node::label("Trust").style("heading")]).gap(0.0);
    let tabs = Node::tabs(TABS, titles, picked).autofocus().fill();
    let bar = Node::row([name, tabs, Node::button(CLOSE, "Resume")]).gap(20.0);

    let desk = page.desk.as_ref().filter(|desk| desk.outlook.shelf == page.outlook.shelf);
    let body = match desk {
        None => notice("Asking the server…"),
        Some(desk) if desk.outlook.shelf == Shelf::Trail => {
            list(desk, desk.trail.iter().map(|entry| trail_row(entry, desk)), "Staff have done nothing yet.")
        }
        Some(desk) => {
            let rows = desk.cases.iter().map(|summary| queue_row(summary, page, desk));
            let file = match page.file() {
                Some(file) => case::draw(file, page, role, desk.now_seconds, stage),
                None if page.outlook.case.is_none() => notice("Reports and signals open cases here."),
                None if desk.outlook == page.outlook => notice(&Refusal::NoSuchCase.to_string()),
                None => notice("Opening the case…"),
            };
            Node::row([list(desk, rows, "No cases.").width(LIST_WIDTH), file.fill()]).gap(18.0).align(Align::Start)
        }
    };
    let outcome = page.outcome.as_ref().map(|outcome| match outcome {
        Ok(Act::Note(_)) => Node::label("Note added.").style("success"),
        Ok(act) => Node::label(format!("{act}.")).style("success"),
        Err(why) => Node::label(why.to_string()).style("refusal"),
    });
    let foot = Node::row([hints("Resume", true, stage).fill()]).with(outcome).height(26.0);
    let panel = Node::panel([bar, body.height(Size::Fill), foot]).padding(14.0).width(PANEL[0]).height(PANEL[1]);
    stage.show(Screen::new(PAGE, panel).anchor(Anchor::Bottom).margin(14.0).layer(LAYER).modal().closable());
    if let Some((act, file)) = page.doubt.as_ref().zip(page.file()) {
        match (act, &file.scene) {
            (Act::Spectate, Scene::Abroad(neighbour)) => stage.show(crossing(neighbour)),
            (Act::Spectate, _) => {}
            _ => stage.show(doubt(act, &file.case.target.name, stage)),
        }
    }
}

fn notice(text: &str) -> Node {
    Node::column([Node::label(text).style("muted")]).align(Align::Center).justify(Align::Center).height(Size::Fill)
}

fn list(desk: &Desk, rows: impl ExactSizeIterator<Item = Node>, if_empty: &str) -> Node {
    let empty = (rows.len() == 0).then(|| Node::label(if_empty).style("small"));
    let turns = [desk.outlook.before.map(|_| small(NEWEST, "Newest")), desk.older.map(|_| small(OLDER, "Older"))];
    Node::scroll(LIST, rows).with(empty).with(turns.into_iter().flatten()).gap(5.0).height(Size::Fill)
}

fn queue_row(summary: &Summary, page: &Page, desk: &Desk) -> Node {
    let number = Node::label(format!("#{}", summary.number)).style("tag");
    let scope = summary.is_studio_only.then(|| Node::label("STUDIO").style("tag").color(NOTICE));
    let top = Node::row([number, Node::label(&summary.target.name).style("strong").fill()]).gap(8.0);
    let more = if summary.pieces > 1 { format!(" +{}", summary.pieces - 1) } else { String::new() };
    let about = format!("{}{more}  ·  {}", summary.category.name(), ago(summary.opened_seconds, desk.now_seconds));
    let lines = Node::column([top, Node::label(about).style("small")]).with(scope).gap(0.0).fill();
    let card =
        Node::card(format!("{CASE}{}", summary.number), [Node::row([Node::space(2.0), lines]).gap(6.0)]).padding(8.0);
    if page.outlook.case == Some(summary.number) { card.style("selected") } else { card }
}

fn trail_row(entry: &Entry, desk: &Desk) -> Node {
    let cells = [
        Node::label(ago(entry.at_seconds, desk.now_seconds)).style("small").width(100.0),
        Node::label(entry.author()).style("figure").width(300.0),
        Node::label(entry.case.map(|number| format!("#{number}")).unwrap_or_default()).style("tag").width(60.0),
        Node::label(&entry.target.name).style("figure").width(240.0),
        Node::label(entry.act.to_string()).style("figure").fill(),
    ];
    Node::panel([Node::row(cells)]).style("inset").padding(7.0)
}

fn doubt(act: &Act, name: &str, stage: &Stage) -> Screen {
    let (verb, consequence, term) = if let Act::Ban(days) = act {
        let terms = terms(stage.content());
        let words = terms.iter().map(|term| match term {
            Some(1) => "A day".to_owned(),
            Some(days) => format!("{days} days"),
            None => "Until it is lifted".to_owned(),
        });
        let choice = Node::choice(TERM, "For", words, terms.iter().position(|term| term == days).unwrap_or(0));
        ("Ban", "They are dropped, and cannot sign in on any server here.", Some(choice))
    } else {
        ("Kick", "They are dropped, and may sign in again. Their fireteam plays on.", None)
    };
    let buttons = [Node::button(CANCEL, "Cancel").autofocus(), Node::button(CONFIRM, verb).style("danger")];
    let body = [Node::label(consequence).style("muted")].into_iter().chain(term);
    menu::dialog(DIALOG, format!("{verb} {name}?"), body.chain([Node::row(buttons).justify(Align::End)]))
}

fn crossing(Neighbour { name, address }: &Neighbour) -> Screen {
    let address = address.as_deref().unwrap_or_default();
    let way = format!("You leave this server for {address}. Sign in and play a character, and you join as a ghost.");
    let buttons = [Node::button(CANCEL, "Cancel").autofocus(), Node::button(CONFIRM, "Go").style("primary")];
    let body = [Node::label(way).style("muted"), Node::row(buttons).justify(Align::End)];
    menu::dialog(DIALOG, format!("Spectate on {name}?"), body)
}
