//! Draws the page that is up, and remembers what it must to animate it.

mod chrome;
mod create;
mod deck;
mod gains;
mod orbit;
mod passage;
mod plight;
mod select;
mod ship;
mod studio;
mod title;

use crate::{
    client::{Client, Page},
    content::Look,
    link::{Answer, Belongings},
    ships::Fleet,
    widget::{DECK_ACTION, LEAVE, OPEN_DECK, VITALS},
};
use campaign_contracts::{Overlay, Transit};
use gains::Gains;
use keel_contracts::{
    glam::{Quat, Vec3},
    prelude::*,
    topics::{
        canvas::{Color, Shape},
        ui::{Anchor, Fill, Node, Screen},
    },
};
use stock_contracts::{
    Bindings, Menu,
    menu::{PAUSE_LAYER, PAUSE_SLOT},
};
use studio::Studio;
use terra_contracts::{Cutaway, Me};

/// The clock starts again before it loses precision.
const CLOCK_WRAP_SECONDS: f32 = 3600.0;
const FADE_SECONDS: f32 = 0.35;

/// What the camera is pointed at. A change of it fades in from black.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum Set {
    #[default]
    Orbit,
    Passage,
    Studio,
    Deck,
    World,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    #[serde(default)]
    pub studio: Studio,
    pub gains: Gains,
    plight: plight::Wash,
    /// It stands still under reduced motion.
    clock_seconds: f32,
    set: Set,
    set_seconds: f32,
}

pub fn answer(Answer(refusal): &Answer, stage: &mut Stage) {
    let cues = &stage.content::<Look>().cues;
    stage.show(if refusal.is_some() { &cues.refused } else { &cues.granted }.clone());
}

/// Over the pause menu's backdrop, but under an overlay, which may want that corner or show them itself.
fn show_vitals(stage: &mut Stage) {
    let Some(vitals) = stage.get::<Me>().and_then(|me| stage.row(me.body)) else { return };
    let layer = if stage.claimants::<Overlay>().is_empty() { PAUSE_LAYER + 1 } else { 0 };
    let panel = Node::panel([chrome::vitals(vitals, &stage.content::<Look>().theme)]).padding(10.0);
    stage.show(Screen::new(VITALS, panel).anchor(Anchor::TopLeft).margin(20.0).layer(layer));
}

impl View {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let (look, is_still) = (stage.content::<Look>(), stage.reduced_motion());
        if !is_still {
            self.clock_seconds = (self.clock_seconds + frame.delta_seconds) % CLOCK_WRAP_SECONDS;
        }
        stage.show(look.theme.clone());
        if !client.page.is_in_world() && !matches!(client.page, Page::Passage(_) | Page::Ghost) {
            stage.show(look.music.clone());
        }
        self.fade(&client.page, is_still, frame, stage);
        let subject = match &client.page {
            Page::Door => {
                orbit::draw(self.clock_seconds, frame, stage);
                None
            }
            Page::Passage(place) => {
                let is_slow = self.set_seconds >= passage::PATIENCE_SECONDS;
                passage::draw(place.as_deref(), self.clock_seconds, is_slow, frame, stage);
                None
            }
            Page::Title | Page::Realms => {
                orbit::draw(self.clock_seconds, frame, stage);
                title::draw(&client.page, self.clock_seconds, frame, stage);
                None
            }
            Page::Select(doubt) => Some(select::draw(client, *doubt, stage)),
            Page::Create(draft) => Some(create::draw(draft, client, stage)),
            Page::Deck(deck) => Some(deck::draw(deck, client, stage)),
            Page::Ghost => None,
            Page::Play => {
                self.draw_play(client, is_still, frame, stage);
                None
            }
        };
        match subject {
            Some(subject) => self.studio.draw(&subject, self.clock_seconds, is_still, frame, stage),
            None => self.studio.rest(),
        }
    }

    fn fade(&mut self, page: &Page, is_still: bool, frame: &Frame, stage: &mut Stage) {
        let set = match page {
            Page::Title | Page::Realms | Page::Door => Set::Orbit,
            Page::Passage(_) => Set::Passage,
            Page::Select(_) | Page::Create(_) => Set::Studio,
            Page::Deck(_) => Set::Deck,
            Page::Play | Page::Ghost => Set::World,
        };
        let before = std::mem::replace(&mut self.set, set);
        if before != set {
            // Going back to a fight must not cost the player any sight of it.
            self.set_seconds = if set == Set::World { FADE_SECONDS } else { 0.0 };
            if set == Set::Deck {
                stage.show(stage.content::<Look>().cues.deck.clone());
            }
        }
        self.set_seconds = (self.set_seconds + frame.delta_seconds).min(CLOCK_WRAP_SECONDS);
        if self.set_seconds < FADE_SECONDS && !is_still {
            let canvas = chrome::canvas(frame, chrome::LAYER + 1);
            let black =
                Shape::rect([0.0; 2], canvas.size).color(Color::BLACK.fade(1.0 - self.set_seconds / FADE_SECONDS));
            stage.show(canvas.with([black]));
        }
    }

    fn draw_play(&mut self, client: &Client, is_still: bool, frame: &Frame, stage: &mut Stage) {
        let is_cut_away = !stage.claimants::<Cutaway>().is_empty() || stage.get::<Transit>().is_some();
        let key = stage.get::<Bindings>().and_then(|bindings| Some(bindings.label(DECK_ACTION)?.to_owned()));
        let label = key.as_ref().map_or_else(|| "Command Deck".to_owned(), |key| format!("Command Deck ({key})"));
        stage.show(Fill::new(PAUSE_SLOT, Node::button(OPEN_DECK, label).enabled(client.can_open_deck(is_cut_away))));
        stage.show(Fill::new(PAUSE_SLOT, Node::button(LEAVE, "Character Select")).order(200));
        self.plight.draw(client, frame, stage);
        if is_cut_away {
            return;
        }
        plight::mark_downed(frame, stage);
        let menus = stage.claimants::<Menu>().len();
        let is_in_menu = menus > 0;
        // A second menu, such as Settings, would cut them in half.
        if frame.paused && menus == 1 {
            show_vitals(stage);
        }
        if !frame.paused && !is_in_menu && client.plight.is_none() {
            self.gains.draw(key.as_deref(), is_still, frame, stage);
        }
        let owned = stage.get::<Me>().filter(|_| !client.berths.is_empty()).and_then(|me| stage.row(me.body));
        let Some(ship) = owned.and_then(|owned: Belongings| stage.content::<Fleet>().get(&owned.ship)) else { return };
        for (at, yaw) in &client.berths {
            let (bob, sway) = ship::hover(self.clock_seconds);
            ship::draw(ship, at + Vec3::Y * bob, Quat::from_rotation_y(*yaw + 1.2) * sway, 1.0, frame, stage);
        }
    }
}
