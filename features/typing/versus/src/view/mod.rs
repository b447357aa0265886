//! Versus as it is seen: the hub's page, the track of a sprint, the rivals in a flight, and the results.

mod art;
mod lobby;
mod results;
mod rivals;
mod track;

use crate::{
    client::{Client, Heat, Play},
    content::Look,
    room::SEATS,
    widget,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node},
};
use stock_contracts::menu::PAUSE_SLOT;
use typing_contracts::{
    hub::{OpenPage, PAGE_SLOT},
    passage::Glide,
};

/// How much of the way to its place a ship goes in a second, were it not to slow.
const EASE: f32 = 7.0;
/// The stars stream past at this pace for each word a minute.
const TRAVEL_PER_WPM: f32 = 0.012;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// The race that the rest is of.
    seed: u64,
    travel: f32,
    glide: Option<Glide>,
    /// How far along each lane its ship is drawn, from 0 to 1.
    lanes: [f32; SEATS],
    /// Since the race was decided. It stands still under reduced motion.
    decided_seconds: f32,
}

impl View {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let Some(heat) = &client.heat else {
            if stage.get::<OpenPage>().is_some_and(|page| page.0 == widget::PAGE) {
                let page = lobby::page(client, stage);
                stage.show(Fill::new(PAGE_SLOT, page));
            }
            return;
        };
        let look = stage.content::<Look>();
        let is_still = stage.reduced_motion();
        self.advance(heat, look, frame.delta_seconds, is_still);
        match &heat.play {
            Play::Flight => return stage.show(rivals::picture(heat, &look.palette)),
            Play::Done { .. } => stage.show(results::screen(client, heat, &look.palette, self.decided_seconds)),
            Play::Sprint(_) | Play::Boarding { .. } => {
                stage.show(track::picture(heat, look, &self.lanes, self.glide.unwrap_or_default(), is_still));
                stage.show(Fill::new(PAUSE_SLOT, Node::button(widget::RETIRE, "Retire from the race").style("danger")));
            }
        }
        stage.show(art::sky(frame, self.travel, &look.palette));
        stage.show(look.music.clone());
    }

    fn advance(&mut self, heat: &Heat, look: &Look, delta_seconds: f32, is_still: bool) {
        if self.seed != heat.race.seed {
            *self = Self { seed: heat.race.seed, travel: self.travel, ..Self::default() };
        }
        let share = if is_still { 1.0 } else { 1.0 - (-EASE * delta_seconds).exp() };
        for (lane, goal) in self.lanes.iter_mut().zip(track::reaches(heat)) {
            *lane += (goal - *lane) * share;
        }
        let mut wpm = 0.0;
        if let Play::Sprint(passage) = &heat.play {
            let aim = look.sheet.aim(passage);
            if is_still { self.glide.insert(aim) } else { self.glide.get_or_insert(aim) }.follow(aim, delta_seconds);
            wpm = passage.tally(heat.now_ms().max(1000)).wpm();
        }
        self.travel += if is_still { 0.0 } else { (0.05 + wpm * TRAVEL_PER_WPM) * delta_seconds };
        if heat.race.is_decided {
            self.decided_seconds =
                if is_still { results::SETTLED_SECONDS } else { self.decided_seconds + delta_seconds };
        }
    }
}
