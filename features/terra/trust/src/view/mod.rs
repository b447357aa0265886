//! Draws the report sheet, the Trust page with its button on the Command Deck, and a ghost's HUD.

mod case;
mod clip;
mod ghost;
mod page;
mod sheet;

use crate::{client::Client, widget::OPEN};
use campaign_contracts::DECK_SLOT;
use keel_contracts::{
    prelude::*,
    topics::ui::{Align, Color, Fill, Node},
};
use stock_contracts::{Bindings, Device, Menu, menu};

const TARGET: Color = Color::hex(0xff7a6b);
const REPORTER: Color = Color::hex(0x4de1ff);
const BYSTANDER: Color = Color::hex(0x9db0c0);
const NOTICE: Color = Color::hex(0xffb53d);

pub fn draw(client: &Client, frame: &Frame, stage: &mut Stage) {
    match (&client.page, client.role) {
        (Some(page), Some(role)) => page::draw(page, role, stage),
        (None, Some(_)) if !stage.claimants::<Menu>().is_empty() => {
            stage.show(Fill::new(DECK_SLOT, Node::button(OPEN, "Trust")).order(90));
        }
        _ => {}
    }
    client.sheet.iter().for_each(|sheet| sheet::draw(sheet, stage));
    client.ghost.iter().for_each(|ghost| ghost::draw(ghost, frame, stage));
}

/// A button that is low enough for a row of many.
fn small(id: impl Into<String>, label: &str) -> Node {
    Node::card(id, [Node::label(label.to_uppercase()).style("tag").align(Align::Center)])
        .padding(9.0)
        .justify(Align::Center)
}

/// A [`small`] button in another colour.
fn tinted(mut button: Node, color: Color) -> Node {
    button.children.iter_mut().for_each(|label| label.color = Some(color));
    button.color(color)
}

fn hints(back: &str, has_tabs: bool, stage: &mut Stage) -> Node {
    let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
    let [select, leave] = if on_pad { ["A", "B"] } else { ["Enter", "Esc"] };
    match on_pad && has_tabs {
        true => menu::hints(&[(&[select], "Select"), (&["LB", "RB"], "Tabs"), (&[leave], back)]),
        false => menu::hints(&[(&[select], "Select"), (&[leave], back)]),
    }
}

fn ago(then_seconds: u64, now_seconds: u64) -> String {
    match now_seconds.saturating_sub(then_seconds) / 60 {
        ..=1 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
