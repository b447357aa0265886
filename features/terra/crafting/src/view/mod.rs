//! Draws the pages that the client has drafted, and answers each order with motion and sound.

mod children;
mod feed;
mod flourish;
mod forge;
mod inspect;
mod pieces;

use crate::{
    client::{Client, Page},
    content::{Cues, Tables},
    link::{Done, Gained, NAME, Task},
    lore::{Lesson, key_word},
};
use feed::Feed;
use flourish::Flourish;
use gear_contracts::{Denied, Work, slots};
use keel_contracts::{
    prelude::*,
    topics::{Tone, canvas::Color, ui::Fill},
};
use pieces::{GOOD, SHORT, small};
use stock_contracts::{Bindings, Device};

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    flourish: Option<Flourish>,
    feed: Feed,
}

impl View {
    fn announce(&mut self, text: String, color: Color, is_forged: bool, stage: &mut Stage) {
        let is_still = stage.reduced_motion();
        self.flourish = Some(Flourish::new(text, color, is_forged, is_still));
    }

    pub fn cheer(&mut self, _: &Client, done: &Done, stage: &mut Stage) {
        let cues = stage.content::<Cues>();
        let (sound, verb) = match &done.task {
            Task::Dismantle(_) => {
                stage.show(cues.dismantled.clone());
                // Inspect closes with its item, so the news must outlast it.
                return stage.show(Toast::new(salvage_news(done)).tone(Tone::Success));
            }
            Task::Forge(_) => (&cues.forged, "Forged"),
            Task::Upgrade(_) => (&cues.attuned, "Fused"),
            Task::Rework(_, work) => match work {
                Work::Reroll { .. } | Work::Change { .. } | Work::Trait { .. } | Work::ShivSpec(_) => {
                    (&cues.etched, "Etched")
                }
                Work::Install { .. } => (&cues.fitted, "Refitted"),
                Work::Bore => (&cues.bored, "Bored"),
                Work::Unsocket => (&cues.dismantled, "Unsocketed"),
                Work::Chord(_) => (&cues.attuned, "Assembled a Chord in"),
                Work::Masterwork => (&cues.forged, "Masterworked"),
                Work::Artifact(Some(_)) => (&cues.attuned, "Seated an Artifact in"),
                Work::Artifact(None) => (&cues.fitted, "Took the Artifact out of"),
                Work::Repair => (&cues.fitted, "Repaired"),
            },
        };
        stage.show(sound.clone());
        let is_forged = matches!(done.task, Task::Forge(_));
        self.announce(
            format!("{verb} {}", done.name),
            if is_forged { done.quality.color() } else { GOOD },
            is_forged,
            stage,
        );
    }

    pub fn refuse(&mut self, client: &Client, Denied { by, why }: &Denied, stage: &mut Stage) {
        if by == NAME {
            stage.show(stage.content::<Cues>().refused.clone());
            match client.page {
                Page::Closed | Page::Barred(_) => stage.show(Toast::new(why.to_string()).tone(Tone::Warning)),
                _ => self.announce(why.to_string(), SHORT, false, stage),
            }
        }
    }

    pub fn gain(&mut self, _: &Client, Gained(gained): &Gained, stage: &mut Stage) {
        stage.show(stage.content::<Cues>().found.clone());
        self.feed.add(gained);
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        self.feed.draw(frame, stage);
        self.flourish.iter_mut().for_each(|flourish| flourish.seconds += frame.delta_seconds);
        self.flourish.take_if(|flourish| flourish.is_over() || client.browsing.is_none());
        let (Some(browsing), tables, flourish) = (&client.browsing, stage.content::<Tables>(), self.flourish.as_ref())
        else {
            return;
        };
        let node = match &client.page {
            Page::Closed => return,
            Page::Barred(why) => small(format!("No crafting can be done. {why}.")),
            Page::Forge(page) => forge::draw(page, &client.forge.search, flourish, tables),
            Page::Inspect(page) => inspect::draw(page, flourish, tables),
        };
        stage.show(Fill::new(if browsing.shows_forge() { slots::FORGE } else { slots::INSPECT }, node));
        if let Some(page) = &client.rewrite_page {
            let on_pad = stage.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad);
            stage.show(children::rewrite(page, flourish, on_pad, tables));
        }
        if let Some(page) = &client.doubt_page {
            stage.show(children::doubt(page, tables));
        }
    }
}

/// The question has just listed what it gives, and a toast that did so again would cover the Forge's prices.
fn salvage_news(done: &Done) -> String {
    let mut news = format!("Dismantled {}.", done.name);
    if done.lessons.iter().any(|lesson| matches!(lesson, Lesson::Recipe(_))) {
        news += &format!(" Its {} is at the Forge.", key_word(done.kind));
    }
    news
}
