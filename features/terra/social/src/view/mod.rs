//! The Social page, its button on the Command Deck, and the privacy rows in Settings.

mod panes;
mod rows;

use crate::{
    answer::{Done, Refusal},
    client::{ACCEPT_OPTIONS, Client, Doubt, JOIN_OPTIONS, Page, Pane},
    link::{Brief, Circle},
    widget::*,
};
use campaign_contracts::DECK_SLOT;
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Anchor, Fill, Node, Screen, Size},
};
use panes::Panes;
use realm_contracts::slots::{CHAT_ACTION, RECENT_MATCHES, SOCIAL_SETTINGS, TakesReports};
use rows::Rows;
use stock_contracts::{Bindings, Device, Menu, menu};

/// Over the Command Deck, and under the pause menu.
const LAYER: i32 = 85;
/// It leaves Shield, Armor and Health in sight.
const HEIGHT: f32 = 580.0;

pub fn draw(client: &Client, _: &Frame, stage: &mut Stage) {
    if let Some(page) = &client.page {
        show_page(client, page, stage);
    } else if !stage.claimants::<Menu>().is_empty() {
        let waiting = client.brief.as_ref().map_or(0, |brief| brief.offers.len() + brief.requests.len());
        let button = Node::button(OPEN, counted("Social", waiting));
        let button = if client.is_online { button } else { button.tooltip(Refusal::Solo.to_string()) };
        stage.show(Fill::new(DECK_SLOT, button).order(10));
        stage.show(Fill::new(SOCIAL_SETTINGS, privacy(client)));
    }
}

fn counted(title: &str, count: usize) -> String {
    if count == 0 { title.to_owned() } else { format!("{title} ({count})") }
}

/// Why nothing can be changed, if that is so.
fn lock(client: &Client) -> Option<Refusal> {
    match client.brief {
        _ if !client.is_online => Some(Refusal::Solo),
        None => Some(Refusal::NotInWorld),
        Some(_) => None,
    }
}

fn show_page(client: &Client, page: &Page, stage: &mut Stage) {
    let bindings = stage.get::<Bindings>().unwrap_or_default();
    let Brief { offers, requests, .. } = &client.brief.clone().unwrap_or_default();
    let waiting = [0, offers.len(), requests.len(), 0];
    let titles = Pane::ALL.map(|pane| counted(&format!("{pane:?}"), waiting[pane as usize]));
    let tabs = Node::tabs(TABS, titles, page.pane as usize).enabled(lock(client).is_none()).autofocus();
    let name = Node::column([Node::label("COMMAND DECK").style("tag"), Node::label("Social").style("heading")]);
    let bar = Node::row([name.gap(0.0), tabs.fill()]).gap(20.0);
    let bar = bar.with(client.is_online.then(|| Node::slot(RECENT_MATCHES))).with([Node::button(CLOSE, "Resume")]);

    let body = match &client.brief {
        Some(brief) => {
            let can_report = !stage.claimants::<TakesReports>().is_empty();
            let rows = Rows { brief, can_whisper: bindings.action(CHAT_ACTION).is_some(), can_report };
            Panes { page, lists: &client.lists, rules: stage.content(), rows }.draw()
        }
        None => locked(client.is_online),
    };
    let hints: &[(&[&str], &str)] = match bindings.device {
        Device::Pad if lock(client).is_some() => &[(&["B"], "Resume")],
        Device::Keyboard if lock(client).is_some() => &[(&["Esc"], "Resume")],
        Device::Pad => &[(&["A"], "Select"), (&["LB", "RB"], "Tabs"), (&["B"], "Resume")],
        Device::Keyboard => &[(&["Enter"], "Select"), (&["Arrows"], "Move and change"), (&["Esc"], "Resume")],
    };
    let outcome = page.outcome.as_ref().filter(|outcome| **outcome != Ok(Done::Plain)).map(|outcome| match outcome {
        Ok(done) => Node::label(done.to_string()).style("success"),
        Err(why) => Node::label(why.to_string()).style("warning"),
    });
    // Under the field, where no toast covers it.
    let foot = Node::row([outcome.unwrap_or_else(|| menu::hints(hints))]).height(30.0);
    let panel = Node::panel([bar, body, Node::rule(), foot]).padding(16.0).fill().height(HEIGHT);
    stage.show(Screen::new(PAGE, panel).layer(LAYER).anchor(Anchor::Bottom).margin(20.0).modal().closable());

    if let Some(Doubt { question, consequence, verb, .. }) = &page.doubt {
        let buttons = [Node::button(CANCEL, "Cancel").autofocus(), Node::button(CONFIRM, verb).style("danger")];
        let body = [Node::label(consequence), Node::row(buttons.map(Node::fill))];
        stage.show(menu::dialog(DIALOG, question, body).layer(LAYER + 1));
    }
}

fn locked(is_online: bool) -> Node {
    let (title, about) = match is_online {
        true => ("Waiting for the server…".to_owned(), "If this lasts, the server has no Social service."),
        false => (Refusal::Solo.to_string(), "Fireteams, clans and friends are for Online characters."),
    };
    let lines = Node::column([Node::label(title).style("title"), Node::label(about).style("muted")]);
    lines.align(Align::Center).justify(Align::Center).height(Size::Fill)
}

fn privacy(client: &Client) -> Node {
    let row = |id: &str, label: &str, options: [Circle; 5], nobody: &str, chosen: Circle| {
        let names = options.map(|circle| match circle {
            Circle::Anyone => "Anyone",
            Circle::FriendsOrClan => "Friends or clan",
            Circle::Friends => "Friends",
            Circle::Clan => "Clan",
            Circle::Nobody => nobody,
        });
        let at = options.iter().position(|circle| *circle == chosen).unwrap_or(0);
        Node::choice(id, label, names, at).enabled(lock(client).is_none())
    };
    let privacy = client.privacy();
    let note = match lock(client) {
        Some(why) => Node::label(why.to_string()).style("refusal"),
        None => Node::label("An invite from someone you accept moves you to their fireteam at once.").style("small"),
    };
    Node::column([
        Node::caption("Fireteam privacy"),
        row(ACCEPT_FROM, "Accept fireteam invites from", ACCEPT_OPTIONS, "Nobody", privacy.accept),
        row(JOIN_BY, "Who can join my fireteam", JOIN_OPTIONS, "Invite only", privacy.join),
        note,
    ])
}
