//! What a player who has signed in sees of their account.

use super::{Sheet, back, notice, small};
use crate::{client::Client, link::Profile, widget::*};
use keel_contracts::topics::ui::Node;

fn setting(name: &str, state: impl Into<String>, button: Option<Node>) -> Node {
    let text = Node::column([Node::label(name).style("strong"), small(state)]).gap(0.0).fill();
    Node::row([text]).with(button.map(|button| button.width(140.0)))
}

/// For a game's own screen.
pub fn strip(profile: &Profile) -> Node {
    let who = Node::column([small("Signed in as"), Node::label(&profile.account.name).style("strong")]).gap(0.0);
    Node::row([Node::space(0.0), who.fill(), Node::button(MANAGE, "Account"), Node::button(LOG_OUT, "Log Out")]).fill()
}

pub fn discord(client: &Client, profile: &Profile) -> Node {
    let is_offered = client.door.as_ref().is_some_and(|door| door.discord.is_some());
    match &profile.discord {
        Some(user) => setting("Discord", format!("Linked to {user}"), Some(Node::button(UNLINK, "Unlink"))),
        None if is_offered => setting("Discord", "Not linked", Some(Node::button(DISCORD, "Link"))),
        None => setting("Discord", "This server does not offer Discord.", None),
    }
}

pub fn page(client: &Client) -> Sheet {
    let Some(profile) = client.profile() else { return ("", Vec::new()) };
    let (password, verb) = if profile.has_password { ("Set", "Change") } else { ("None: you use Discord", "Set") };
    let totp = match (profile.has_password, profile.has_totp) {
        (false, _) => ("It needs a password", None),
        (true, true) => ("On", Some("Turn off")),
        (true, false) => ("Off", Some("Turn on")),
    };
    let rows = [
        Node::label(&profile.account.name).style("heading"),
        setting("Password", password, Some(Node::button(CHANGE_PASSWORD, verb).autofocus())),
        setting("Two-step sign-in", totp.0, totp.1.map(|verb| Node::button(TOTP, verb))),
        discord(client, profile),
        setting("Other devices", "They will have to sign in again", Some(Node::button(SIGN_OUT_OTHERS, "Sign out"))),
    ];
    let buttons = Node::row([
        back("Back"),
        Node::spring().height(0.0),
        Node::button(LOG_OUT, "Log Out").style("danger").width(140.0),
    ]);
    ("Account", rows.into_iter().chain(notice(client)).chain([buttons]).collect())
}
