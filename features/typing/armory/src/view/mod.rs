//! The Armory as it is seen.

mod art;
mod comparison;
mod gambits;
mod loadout;
mod parts;
mod picker;
mod vendors;
mod wardrobe;

use crate::{
    counter::{Counter, TAB_NAMES, Tab},
    locker::Locker,
    sheet::Build,
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Date, TimeZone,
        ui::{Align, Fill, Node, Screen, Size},
    },
};
use stock_contracts::{
    Menu,
    menu::{DISPLAY_SLOT, dialog},
};
use typing_contracts::hub::{OpenPage, PAGE_SLOT};

/// How long a deal's flourish lasts.
const FLOURISH_TICKS: f32 = 30.0;

/// What every part of the Armory is drawn from.
#[derive(Clone, Copy)]
struct Scene<'a> {
    counter: &'a Counter,
    build: Build<'a>,
    seconds: f32,
    /// How far the answer to the last deal has played, from 0 to 1, while it plays.
    flourish: Option<f32>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    seconds: f32,
}

impl View {
    pub fn draw(&mut self, counter: &Counter, frame: &Frame, stage: &mut Stage) {
        if !stage.claimants::<Menu>().is_empty() {
            stage.show(Fill::new(DISPLAY_SLOT, cheat_row()).order(100));
            if counter.is_offering_cheat {
                stage.show(cheat_dialog());
            }
        }
        let is_open = stage.get::<OpenPage>().is_some_and(|page| page.0 == PAGE);
        if !is_open && counter.picker.is_none() {
            return;
        }
        let is_still = stage.reduced_motion();
        self.seconds += if is_still { 0.0 } else { frame.delta_seconds };
        let played = counter.notice.as_ref().map(|it| stage.tick().saturating_sub(it.tick) as f32 / FLOURISH_TICKS);
        let locker = stage.get::<Locker>().unwrap_or_default();
        let build = Build { catalogue: stage.content(), locker: &locker };
        let scene =
            Scene { counter, build, seconds: self.seconds, flourish: played.filter(|&it| it < 1.0 && !is_still) };
        if let Some(open) = &counter.picker {
            stage.show(picker::screen(scene, open));
        }
        if is_open {
            let clock = stage.get::<Date>().map(|date| (date, stage.get::<TimeZone>().unwrap_or_default()));
            // Under the picker, the page holds still.
            let scene = if counter.picker.is_some() { Scene { seconds: 0.0, flourish: None, ..scene } } else { scene };
            stage.show(Fill::new(PAGE_SLOT, page(scene, clock)));
        }
    }
}

fn page(scene: Scene, clock: Option<(Date, TimeZone)>) -> Node {
    let counter = scene.counter;
    let tabs = Node::tabs(TABS, TAB_NAMES.map(|(_, name)| name), counter.tab as usize).width(500.0);
    let trouble = counter.trouble.as_ref().map(|why| Node::label(why).style("small").color(parts::WARNING));
    let news = trouble.or_else(|| parts::notice(scene).filter(|_| counter.picker.is_none()));
    let body = match counter.tab {
        Tab::Loadout => loadout::page(scene),
        Tab::Vendors => vendors::page(scene, clock),
        Tab::Cosmetics => wardrobe::page(scene),
        Tab::Gambits => gambits::page(scene),
    };
    let head = Node::row([tabs]).with(news.map(|news| news.align(Align::End).fill()));
    Node::column([head, body.height(Size::Fill)]).fill().height(Size::Fill)
}

fn cheat_row() -> Node {
    let label = Node::label("Cheat: own all gear and cosmetics").fill();
    Node::row([label, Node::button(CHEAT, "Unlock everything").style("danger")])
}

fn cheat_dialog() -> Screen {
    let warning = "This is a cheat, and it cannot be undone. You get every item and every cosmetic, so there is nothing \
        left to find or buy, and none of it counts toward a badge. Upgrades still cost scrap, and your XP, level and \
        scores stay as they are.";
    let cancel = Node::button(CHEAT_CANCEL, "Keep earning").autofocus().fill();
    let confirm = Node::button(CHEAT_CONFIRM, "Unlock everything").style("danger").fill();
    dialog(CHEAT_DIALOG, "Unlock everything?", [Node::label(warning), Node::row([cancel, confirm])])
}
