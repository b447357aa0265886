//! The privacy rows, on the Social tab of Settings.

use crate::{
    client::{Client, ROWS},
    privacy::Audience,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};
use realm_contracts::slots::SOCIAL_SETTINGS;
use stock_contracts::Menu;

/// Under the fireteam's privacy, and over the mute list.
const ORDER: i32 = 5;
const NOTE: &str =
    "Apps see only what is Public. Your names, clans, levels, Discord link and Ladder standing always are.";

pub fn draw(client: &Client, _: &Frame, stage: &mut Stage) {
    if stage.claimants::<Menu>().is_empty() {
        return;
    }
    let (privacy, names) = (client.privacy(), Audience::ALL.map(|audience| format!("{audience:?}")));
    let rows = ROWS.map(|row| {
        let label = format!("{}{}", row.label, if client.is_saving(&row) { "  ·  saving…" } else { "" });
        Node::choice(row.id, label, names.clone(), row.of(privacy.unwrap_or_default()) as usize)
            .enabled(privacy.is_ok())
    });
    let note = match privacy {
        Ok(_) => Node::label(NOTE).style("small"),
        Err(why) => Node::label(why.to_string()).style("refusal"),
    };
    let heading = [Node::space(6.0), Node::caption("What companion apps see"), note];
    stage.show(Fill::new(SOCIAL_SETTINGS, Node::column(heading).with(rows)).order(ORDER));
}
