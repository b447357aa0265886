//! The pages that are filled in and sent.

use super::{Sheet, back, notice, small};
use crate::{
    client::Client,
    link::{Step, escaped},
    name::{self, Name},
    refusal::Refusal,
    widget::*,
};
use keel_contracts::topics::{client::Status, ui::Node};

fn server_name(client: &Client) -> &str {
    if let Status::Joined { name, .. } = &client.connection.status { name } else { "" }
}

fn labelled(label: &str, field: Node) -> Node {
    Node::row([Node::label(label).style("muted").width(140.0), field.fill()])
}

fn secret(id: &str, hint: &str) -> Node {
    Node::field(id, "", hint).secret()
}

fn name_field(client: &Client) -> Node {
    Node::field(NAME, &client.fields.name, "").max_chars(name::LONGEST as u32)
}

fn code(client: &Client) -> Node {
    labelled("Code", Node::field(CODE, &client.fields.code, "Six digits").private().max_chars(7).autofocus())
}

fn invite(client: &Client) -> Option<Node> {
    let field = Node::field(INVITE, &client.fields.invite, "From whoever runs this server").private().max_chars(32);
    client.door.as_ref().is_some_and(|door| door.needs_invite).then(|| labelled("Invite code", field))
}

fn new_password(client: &Client, label: &str, is_first: bool) -> Node {
    let chars = client.door.as_ref().map_or(0, |door| door.min_password_chars);
    let field = secret(PASSWORD, &format!("At least {chars} characters"));
    let field = if is_first { field.autofocus() } else { field };
    Node::column([labelled(label, field), labelled("Again", secret(AGAIN, ""))])
}

fn stay(client: &Client) -> Node {
    if client.has_keyring {
        Node::toggle(STAY, "Stay signed in", client.memory.stays)
    } else {
        small("This computer has no keyring, so you cannot stay signed in.")
    }
}

fn form(client: &Client, rows: impl IntoIterator<Item = Option<Node>>, verb: &str) -> Vec<Node> {
    let buttons = Node::row([Node::button(SUBMIT, verb).style("primary").fill(), back("Back")]);
    rows.into_iter().flatten().chain(notice(client)).chain([buttons]).collect()
}

fn whereabouts(client: &Client) -> Node {
    small(format!("{}  ·  {}", server_name(client), client.connection.address))
}

pub fn sign_in(client: &Client) -> Sheet {
    let (name, password) = match (name_field(client), secret(PASSWORD, "")) {
        (name, password) if name.text.is_empty() => (name.autofocus(), password),
        (name, password) => (name, password.autofocus()),
    };
    let rows = [whereabouts(client), labelled("Name", name), labelled("Password", password), stay(client)];
    let mut body = form(client, rows.map(Some), "Sign in");
    let has_discord = client.door.as_ref().is_some_and(|door| door.discord.is_some());
    body.push(Node::rule());
    body.extend(has_discord.then(|| Node::button(DISCORD, "Continue with Discord")));
    body.push(Node::row([
        Node::button(NEW, "Create an account").fill(),
        Node::button(FORGOT, "Forgot password").fill(),
    ]));
    ("Sign in", body)
}

pub fn register(client: &Client) -> Sheet {
    let rows = [
        Some(whereabouts(client)),
        Some(labelled("Name", name_field(client).autofocus())),
        Some(new_password(client, "Password", false)),
        invite(client),
        Some(stay(client)),
    ];
    ("Create an account", form(client, rows, "Create"))
}

pub fn redeem(client: &Client) -> Sheet {
    let rows = [
        small("Ask whoever runs this server for a reset code."),
        labelled("Name", name_field(client).autofocus()),
        labelled("Reset code", secret(RESET_CODE, "")),
        new_password(client, "New password", false),
        stay(client),
    ];
    ("Forgot password", form(client, rows.map(Some), "Set password"))
}

pub fn challenge(client: &Client) -> Sheet {
    let rows = [small("Type the code that your authenticator app shows for this server."), code(client)];
    ("Two-step sign-in", form(client, rows.map(Some), "Sign in"))
}

/// Why the Discord name will not do, for as long as it is in the field and nothing else has been said.
fn objection(client: &Client) -> Option<Node> {
    let door = client.door.as_ref().filter(|_| notice(client).is_none())?;
    let is_untouched = matches!(&door.step, Step::Naming(name) if *name == client.fields.name);
    // A good name is only asked about if it is taken, or along with the invite code.
    let why = Name::vet(&client.fields.name).err().or((!door.needs_invite).then_some(Refusal::NameTaken));
    why.filter(|_| is_untouched).map(|why| Node::label(why.to_string()).style("warning"))
}

pub fn naming(client: &Client) -> Sheet {
    let about =
        "Your Discord is new to this server. If you have an account here, go back, sign in, and link it instead.";
    let rows =
        [Some(small(about)), Some(labelled("Name", name_field(client).autofocus())), invite(client), objection(client)];
    ("Choose a name", form(client, rows, "Create"))
}

pub fn password(client: &Client) -> Sheet {
    let has_password = client.profile().is_some_and(|profile| profile.has_password);
    let rows = [
        Some(small("This signs out your other devices.")),
        has_password.then(|| labelled("Current", secret(OLD_PASSWORD, "").autofocus())),
        Some(new_password(client, "New password", !has_password)),
    ];
    (if has_password { "Change password" } else { "Set a password" }, form(client, rows, "Save"))
}

pub fn begin_totp(client: &Client) -> Sheet {
    let about = small("Signing in with your password will also take a code from an authenticator app.");
    (
        "Two-step sign-in",
        form(client, [about, labelled("Password", secret(PASSWORD, "").autofocus())].map(Some), "Next"),
    )
}

pub fn confirm_totp(client: &Client) -> Sheet {
    let key = client.aside.totp_key.as_deref().unwrap_or_default();
    let groups: Vec<_> = key.as_bytes().chunks(4).map(String::from_utf8_lossy).collect();
    let (issuer, user) = (escaped(server_name(client)), client.profile().map_or("", |it| &it.account.name));
    let address = format!("otpauth://totp/{issuer}:{}?secret={key}&issuer={issuer}", escaped(user));
    let rows = [
        small("Give your authenticator app this key or this address, and then type the code that it shows."),
        Node::panel([Node::label(groups.join(" ")).style("mono")]).style("inset").padding(12.0),
        labelled("Address", Node::field(TOTP_ADDRESS, address, "").private().max_chars(1024)),
        code(client),
    ];
    ("Two-step sign-in", form(client, rows.map(Some), "Turn on"))
}

pub fn end_totp(client: &Client) -> Sheet {
    let rows = [small("Type a code from your authenticator app to turn it off."), code(client)];
    ("Two-step sign-in", form(client, rows.map(Some), "Turn off"))
}
