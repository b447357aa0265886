//! Shows drops, and what has just been picked up.

mod beacons;
mod labels;

use crate::{
    client::{Client, HOVER},
    link::{NAME, Picked},
    looks::Looks,
};
use campaign_contracts::Overlay;
use gear_contracts::{Denial, Denied};
use keel_contracts::{
    prelude::*,
    topics::{Tone, scene::Burst, ui::Fill},
};
use std::collections::VecDeque;
use terra_contracts::{Moment, slots};

const FEED_SECONDS: f32 = 3.5;
const MOST_IN_FEED: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    /// Each with the seconds that it has left.
    feed: VecDeque<(Picked, f32)>,
}

impl View {
    pub fn pocket(&mut self, _: &Client, picked: &Picked, stage: &mut Stage) {
        let pitch = 0.92 + 0.08 * f32::from(picked.quality.pips());
        stage.show(stage.content::<Looks>().signs.picked.clone().pitch(pitch));
        stage.show(Burst::new(14, picked.quality.color()).at(picked.at + HOVER));
        self.feed.push_back((picked.clone(), FEED_SECONDS));
        self.feed.drain(..self.feed.len().saturating_sub(MOST_IN_FEED));
    }

    /// A drop that is unknown was asked for twice, and is in the bag already.
    pub fn refuse(&mut self, _: &Client, Denied { by, why }: &Denied, stage: &mut Stage) {
        if by == NAME && *why != Denial::Unknown {
            stage.show(stage.content::<Looks>().signs.refused.clone());
            stage.show(Toast::new(why.to_string()).tone(Tone::Warning));
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        self.feed.iter_mut().for_each(|(_, left)| *left -= frame.delta_seconds);
        self.feed.retain(|(_, left)| *left > 0.0);
        if !self.feed.is_empty() {
            stage.show(Fill::new(slots::BOTTOM_LEFT, labels::feed(&self.feed)));
        }
        let Some(moment) = (!client.drops.is_empty()).then(|| Moment::of(frame, stage)).flatten() else { return };
        if !frame.paused && !stage.reduced_motion() {
            self.seconds += frame.delta_seconds;
        }
        beacons::draw(client, self.seconds, moment.camera.placement.position, frame, stage);
        if stage.claimants::<Overlay>().is_empty() {
            stage.show(labels::over_drops(client, &moment.camera, frame));
        }
    }
}
