//! Draws the way to the page, and the page. Solo has neither.

mod art;
mod page;

use crate::{
    client::{Client, OPEN},
    content::{Season, Seasons, Style},
    link::{Notice, Pass, Progress, Slot},
};
use campaign_contracts::DECK_SLOT;
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};

const FLASH_SECONDS: f32 = 0.9;
/// How quickly the bar catches up, in e-folds a second.
const FILL_RATE: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct View {
    /// The share of the XP that the bar shows. It fills as the page opens.
    filled: f32,
    /// The rewards that have just been claimed, each with how much of its flash is left.
    flashes: Vec<(Slot, f32)>,
    /// From 0 to 1, for what pulses.
    phase: f32,
}

/// What every part of the page is drawn from.
struct Scene<'a> {
    view: &'a View,
    client: &'a Client,
    id: &'a str,
    season: &'a Season,
    pass: &'a Pass,
    progress: Progress,
    style: &'a Style,
}

impl View {
    pub fn hear(&mut self, _: &Client, notice: &Notice, _: &mut Stage) {
        if let Notice::Claimed(_, slot) = notice {
            self.flashes.push((*slot, 1.0));
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let seasons = stage.content::<Seasons>();
        if !client.is_open {
            *self = Self::default();
            if client.pursued.is_some() {
                let is_ready = |pass: &Pass| seasons.all.iter().any(|(id, season)| !pass.ready(id, season).is_empty());
                let label = if client.pass.as_ref().is_some_and(is_ready) { "Season Pass •" } else { "Season Pass" };
                stage.show(Fill::new(DECK_SLOT, Node::button(OPEN, label)).order(25));
            }
            return;
        }
        self.flashes.iter_mut().for_each(|(_, left)| *left -= frame.delta_seconds / FLASH_SECONDS);
        self.flashes.retain(|(_, left)| *left > 0.0);
        if stage.reduced_motion() {
            (self.filled, self.phase) = (1.0, 0.5);
            self.flashes.clear();
        } else {
            self.filled = (self.filled + (1.01 - self.filled) * FILL_RATE * frame.delta_seconds).min(1.0);
            self.phase = (self.phase + frame.delta_seconds / 1.8).fract();
        }
        let ((id, season), none) = (client.season(seasons), Pass::default());
        let pass = client.pass.as_ref().unwrap_or(&none);
        page::show(
            &Scene { view: self, client, id, season, pass, progress: pass.of(id), style: stage.content() },
            stage,
        );
    }
}
