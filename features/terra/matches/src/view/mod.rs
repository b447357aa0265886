//! Draws the page that is open, the ways into the pages, and the match on the HUD.

mod detail;
mod hud;
mod journey;
mod mastery;
mod parts;
mod results;
mod triumphs;
mod words;

use crate::{
    client::{Client, Page},
    content::{Look, Rules},
    journey::Journey,
    link::Scoreline,
    recap::best_of,
    widget::*,
};
use campaign_contracts::DECK_SLOT;
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};
use realm_contracts::slots;
use stock_contracts::{Bindings, Menu, menu::PAUSE_SLOT};

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// As it was in the last frame, for the sounds of what has changed.
    scoreline: Option<Scoreline>,
}

impl View {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let before = std::mem::replace(&mut self.scoreline, client.scoreline.clone());
        let Some(journey) = &client.journey else { return };
        let is_covered = !stage.claimants::<Menu>().is_empty();
        if let Some(scoreline) = &client.scoreline {
            hud::draw(scoreline, before.as_ref(), is_covered, frame, stage);
        }
        let screen = match client.page {
            Some(Page::Results | Page::Past { .. }) => results::page(client, stage),
            Some(Page::Journey(tab)) => journey::page(tab, client, journey, stage),
            Some(Page::Mastery) => mastery::page(&journey.mastery, stage),
            None if is_covered => return offer(client, journey, stage),
            None => return,
        };
        stage.show(screen);
    }
}

/// Fills other features' slots.
fn offer(client: &Client, journey: &Journey, stage: &mut Stage) {
    let (rules, colors) = (stage.content::<Rules>(), &stage.content::<Look>().colors);
    stage.show(Fill::new(DECK_SLOT, Node::button(JOURNEY, "Journey")));
    stage.show(Fill::new(slots::RECENT_MATCHES, Node::button(RECENT, "Recent matches")));
    if client.scoreline.is_some() {
        stage.show(Fill::new(DECK_SLOT, Node::button(DECK_RESULTS, "Results")));
        stage.show(Fill::new(PAUSE_SLOT, Node::button(MENU_RESULTS, "Results")).order(10));
    }
    if let Some(last) = journey.last_match() {
        let outcome = Node::label(words::outcome(last.outcome, last.heading.mode, rules)).style("strong");
        let what = Node::row([Node::label(&last.heading.activity).fill(), outcome.color(colors.of(last.outcome))]);
        let bindings = stage.get::<Bindings>().unwrap_or_default();
        let key = bindings.label(slots::OpenLastMatch::ACTION).map(|key| format!(" ({key})")).unwrap_or_default();
        let tag = Node::label(format!("LAST MATCH{key}")).style("tag");
        let card = Node::card(LAST_MATCH, [tag, what]).gap(0.0).padding(6.0);
        stage.show(Fill::new(slots::LAST_MATCH, card));
    }
    let note = match best_of(&journey.mastery) {
        Some((_, usage)) => format!("Favorite: {}", usage.name),
        None => "Earned with every fight Online".to_owned(),
    };
    let lines = [Node::label("Weapon mastery").style("strong"), Node::label(note).style("small")];
    stage.show(Fill::new(slots::MASTERY, Node::card(MASTERY, lines).gap(2.0).padding(8.0)));
}
