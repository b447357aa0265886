//! Draws and sounds what the client knows.

mod cards;
mod goal;
mod markers;
mod pages;
mod scene;

use crate::{
    client::Client,
    story::{Mission, Raid, Story},
    topics::{News, Score},
};
use campaign_contracts::{MissionKind, Reward};
use cards::Cards;
use keel_contracts::{prelude::*, topics::canvas::Canvas};
use scene::Projector;
use terra_contracts::{Catalogue, Moment};

/// A canvas's height.
const HEIGHT: f32 = 720.0;
/// How long a card waits in a new area, whose own title is in its place.
const ARRIVAL_SECONDS: f32 = 5.2;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    cards: Cards,
    projector: Projector,
    /// Since the goal last changed.
    goal_seconds: f32,
    held_seconds: u32,
    /// The area, and how long it has been in view.
    area: (String, f32),
}

impl View {
    pub fn news(&mut self, client: &Client, news: &News, stage: &mut Stage) {
        self.cards.hear(news);
        if matches!(news, News::Stepped | News::Began(_)) {
            self.goal_seconds = 0.0;
        }
        if *news == News::Stepped && client.playback.is_none() {
            stage.show(stage.content::<Story>().scenery.style.stepped.clone());
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        if client.journal.entries.is_empty() {
            (self.cards, self.area) = Default::default();
        }
        self.projector.draw(client, frame, stage);
        pages::show(client, stage);
        let Some(moment) = Moment::of(frame, stage).filter(|_| !frame.paused && client.page.is_none()) else { return };
        self.goal_seconds += frame.delta_seconds;
        goal::show(client, self.goal_seconds, stage);
        markers::rings(client, stage);
        if self.area.0 != client.area {
            self.area = (client.area.clone(), 0.0);
        }
        self.area.1 += frame.delta_seconds;
        if self.area.1 > ARRIVAL_SECONDS && !self.cards.is_empty() {
            self.cards.draw(frame, stage);
        } else {
            markers::names(client, &moment, frame, stage);
        }
        if let Some(Score::Hold { seconds, of, .. }) = client.duty.fight.as_ref().map(|fight| fight.score.clone())
            && std::mem::replace(&mut self.held_seconds, seconds) < seconds
        {
            stage.show(stage.content::<Story>().scenery.style.held.clone().pitch(1.0 + seconds as f32 / of as f32));
        }
    }
}

/// A canvas that covers the window.
fn canvas(frame: &Frame, layer: i32) -> Canvas {
    Canvas::new(frame.canvas_size([0.0, HEIGHT])).layer(layer)
}

fn is_calm(stage: &mut Stage) -> bool {
    stage.reduced_motion()
}

/// In capitals, with room between them.
fn spaced(text: &str) -> String {
    text.to_uppercase().chars().map(String::from).collect::<Vec<_>>().join(" ")
}

/// The part that a mission belongs to, or what else it is.
fn heading<'a>(story: &'a Story, mission: &Mission) -> &'a str {
    match (story.raids.get(&mission.id), mission.kind) {
        (Some(Raid { ends: Some(_), .. }), _) => "Raid",
        (Some(_), _) => "Vault",
        (None, MissionKind::Campaign) => &story.rules.parts[mission.part],
        (None, MissionKind::Sub) => "Sub-mission",
    }
}

fn attempts(left: u8) -> String {
    if left == 1 { "Last attempt".to_owned() } else { format!("{left} attempts left") }
}

/// Each thing that a reward gives, in words.
fn prizes(reward: &Reward, stage: &mut Stage) -> Vec<String> {
    let weapon = reward.weapon.as_ref().and_then(|id| {
        let mut items = stage.claimants::<Catalogue>().into_iter().flat_map(|(_, catalogue)| catalogue.0);
        items.find(|item| item.id == *id).map(|item| item.name)
    });
    let ship = reward.ship.as_ref().map(|id| {
        let mut letters = id.chars();
        format!("Ship: {}{}", letters.next().unwrap_or(' ').to_uppercase(), letters.as_str())
    });
    [reward.level.map(|level| format!("Level {level}")), weapon, ship].into_iter().flatten().collect()
}
