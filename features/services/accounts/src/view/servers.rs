//! The list of servers, and the way to one and back.

use super::{Sheet, back, notice, small};
use crate::{
    client::{Client, Page, Way},
    content::Settings,
    link::Hold,
    widget::*,
};
use keel_contracts::topics::{client::Status, ui::Node};

/// How many servers, and how many lines of a reason, show before they scroll.
const SERVERS_IN_SIGHT: usize = 3;
const LINES_IN_SIGHT: usize = 8;
const MOST_LINES: usize = 500;
const SWEEP_SECONDS: f32 = 2.0;

pub fn list(client: &Client, settings: &Settings) -> Sheet {
    let servers = &client.memory.servers;
    let focus = |node: Node, is_first: bool| if is_first { node.autofocus() } else { node };
    let address = focus(Node::field(ADDRESS, &client.fields.address, "Address, or an invitation"), servers.is_empty());
    let mut body = vec![Node::row([address.fill(), Node::button(JOIN, "Join").style("primary").width(140.0)])];
    body.extend(notice(client));
    if !servers.is_empty() {
        let rows = servers.iter().enumerate().map(|(at, server)| {
            let user = if server.user.is_empty() { String::new() } else { format!("  ·  as {}", server.user) };
            let lines = [Node::label(&server.name).style("strong"), small(format!("{}{user}", server.address))];
            let card = focus(Node::card(format!("{SERVER}{at}"), lines).gap(0.0).padding(8.0).fill(), at == 0);
            Node::row([card, Node::button(format!("{REMOVE}{at}"), "Remove").style("ghost").width(140.0)])
        });
        let list = Node::scroll(LIST, rows).gap(6.0);
        body.push(Node::caption("Recent"));
        body.push(if servers.len() > SERVERS_IN_SIGHT { list.height(190.0) } else { list });
    }
    if settings.hosts.is_some() {
        let card = |id, name: &str, about: &str| {
            Node::card(id, [Node::label(name).style("strong"), small(about)]).gap(2.0).padding(10.0).fill()
        };
        body.push(Node::caption("Host a game"));
        body.push(Node::row([
            card(HOST_PRIVATE, "Privately", "Only this computer may join."),
            card(HOST_PUBLIC, "For others", "Friends join by invitation."),
        ]));
    }
    body.push(Node::row([back("Back"), small(&settings.about).fill()]).gap(16.0));
    ("Choose a server", body)
}

fn cancel() -> Node {
    back("Cancel").id(CANCEL).autofocus()
}

fn sweep(seconds: f32) -> Node {
    Node::progress((seconds / SWEEP_SECONDS).fract())
}

pub fn progress(client: &Client, page: Page, seconds: f32) -> Sheet {
    let (title, text) = match (page, &client.connection.status, &client.way) {
        (Page::Leaving, ..) => ("Leaving", "Signing off…".to_owned()),
        (_, Status::Joined { name, .. }, _) => ("Connecting", format!("Joining {name}…")),
        (.., Some(Way::Host { .. })) => ("Connecting", "Starting your server…".to_owned()),
        _ => ("Connecting", format!("Calling {}…", client.connection.address)),
    };
    (title, vec![Node::label(text), sweep(seconds), Node::row([cancel()])])
}

pub fn waiting(client: &Client, hold: Hold, seconds: f32) -> Sheet {
    let (title, text) = match hold {
        Hold::Loading => ("Signing in", "Loading your account…"),
        Hold::Elsewhere => (
            "Playing elsewhere",
            "This account is playing on another server. You will be let in as soon as it leaves there.",
        ),
        Hold::Unavailable => {
            ("Please wait", "The server cannot reach its database. You will be let in as soon as it can.")
        }
    };
    let take_over = Node::button(SIGN_OUT_OTHERS, "Sign out other devices").fill();
    let buttons = Node::row([cancel()]).with((hold == Hold::Elsewhere).then_some(take_over));
    (title, [Node::label(text), sweep(seconds)].into_iter().chain(notice(client)).chain([buttons]).collect())
}

pub fn trouble(client: &Client, page: Page) -> Sheet {
    let (Status::Failed(reason) | Status::Lost(reason)) = &client.connection.status else { return ("", Vec::new()) };
    let (title, again) =
        if page == Page::Lost { ("Connection lost", "Rejoin") } else { ("Could not join", "Try again") };
    let line = |(at, text)| if at == 0 { Node::label(text) } else { small(text) };
    let lines = Node::scroll(LIST, reason.lines().take(MOST_LINES).enumerate().map(line)).gap(4.0);
    let lines = if reason.lines().count() > LINES_IN_SIGHT { lines.height(260.0) } else { lines };
    let buttons = match client.way {
        Some(_) => Node::row([back("Leave"), Node::button(REJOIN, again).style("primary").autofocus().fill()]),
        None => Node::row([back("Leave").autofocus()]),
    };
    (title, vec![small(&client.connection.address), Node::panel([lines]).style("inset").padding(12.0), buttons])
}

/// What the player who hosts must pass on to others.
pub fn hosting(client: &Client) -> Option<Node> {
    let (Status::Joined { invitation: Some(invitation), .. }, Some(Way::Host { is_public: true })) =
        (&client.connection.status, &client.way)
    else {
        return None;
    };
    let code =
        client.aside.invite_code.iter().flat_map(|code| {
            [small("To make an account, they need this invite code:"), Node::label(code).style("mono")]
        });
    let advice = if invitation.starts_with("127.") {
        Node::label("This computer is on no network, so friends cannot join.").style("warning")
    } else {
        small("Friends join with this invitation. Copy it from the field, or read it out.")
    };
    // The field is too narrow to show it all.
    let whole = Node::column(invitation.split_inclusive('#').map(|part| Node::label(part).style("mono"))).gap(0.0);
    let field = Node::field(INVITATION, invitation, "").max_chars(512);
    let panel = Node::panel([Node::caption("You are hosting"), advice, whole, field]);
    Some(panel.with(code).with([small("The server stops when you quit.")]).width(320.0))
}
