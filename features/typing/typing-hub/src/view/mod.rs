//! The hub as it is seen and heard.

mod backdrop;
mod screens;

use crate::{look::Look, tabs::Hub};
use keel_contracts::{
    prelude::*,
    topics::{Running, display::FrameCap},
};
use stock_contracts::Bindings;
use typing_contracts::profile::Profile;

/// The backdrop only drifts, so it needs few frames.
const DRIFT: FrameCap = FrameCap { per_second: 30 };

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
    /// The page of the last frame.
    page: Option<String>,
}

impl View {
    pub fn draw(&mut self, hub: &Hub, frame: &Frame, stage: &mut Stage) {
        let look = stage.content::<Look>();
        stage.show(look.theme.clone());
        if hub.is_engaged {
            return;
        }
        let is_still = stage.reduced_motion();
        self.seconds += if is_still { 0.0 } else { frame.delta_seconds };
        let open = hub.open();
        let page = open.map(|page| page.id.clone());
        if std::mem::replace(&mut self.page, page) != self.page {
            stage.show(look.page_turn.clone());
        }
        stage.show(if is_still { FrameCap::IDLE } else { DRIFT });
        stage.show(look.music.clone());
        stage.show(backdrop::picture(frame, self.seconds, open.is_some()));

        let (game, profile) = (stage.get::<Running>().unwrap_or_default().0, stage.get::<Profile>());
        let standing = screens::standing(profile.as_ref(), stage.get());
        let device = stage.get::<Bindings>().unwrap_or_default().device;
        stage.show(match open {
            Some(page) => screens::tabs(hub, &game, page, standing, device),
            None => {
                let is_new = profile.is_some_and(|profile| profile.placed_level.is_none());
                screens::title(hub, &game, look, standing, is_new && hub.offers_flight_check())
            }
        });
    }
}
