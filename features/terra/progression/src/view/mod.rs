//! Fills the Character screen's slots, and marks a new level in play.

mod attributes;
mod combat;
mod detail;
mod dialogs;
mod flourish;
mod ink;
mod invoke;
mod ordnance;
mod sockets;
mod tentacles;
mod tree;

use crate::{
    career::Career,
    client::{Client, Dialog, Rite},
    look::{Colors, Look},
    rules::{Classes, Rules},
    widget::Widget,
};
use flourish::Flourishes;
use gear_contracts::{Belongings, Browsing, Prepared, Syllabus, Tab, slots};
use keel_contracts::{
    prelude::*,
    topics::ui::{Fill, Node, Screen},
};
use stock_contracts::Bindings;
use terra_contracts::Stats;

const PULSE_TICKS: u64 = 24;

/// All that the screens are drawn from.
struct Desk<'a> {
    client: &'a Client,
    career: Career,
    syllabus: Syllabus,
    browsing: Browsing,
    stats: Stats,
    belongings: Option<Belongings>,
    bindings: Bindings,
    rules: &'a Rules,
    classes: &'a Classes,
    look: &'a Look,
    colors: &'a Colors,
    tick: u64,
    is_still: bool,
}

impl Desk<'_> {
    /// How far a widget is through the pulse that follows a change to it, from 0 to 1.
    fn pulse(&self, widget: &Widget) -> Option<f32> {
        let (id, since) = self.client.touched.as_ref().filter(|_| !self.is_still)?;
        let age = self.tick.saturating_sub(*since);
        (age < PULSE_TICKS && *id == widget.id()).then(|| age as f32 / PULSE_TICKS as f32)
    }

    fn tree_width(&self) -> f32 {
        if self.browsing.maximised { 900.0 } else { 620.0 }
    }

    fn fills(&self) -> Vec<Fill> {
        let tree = match self.browsing.tab {
            Tab::Combat => Some(combat::page(self)),
            Tab::Tentacles => Some(tentacles::page(self)),
            Tab::Ordnance => Some(ordnance::page(self)),
            Tab::Inventory | Tab::Channels => None,
        };
        let fills = [
            Fill::new(slots::ATTRIBUTES, attributes::panel(self)),
            Fill::new(slots::DOCK, sockets::dock(self)),
            Fill::new(slots::HOTBAR, sockets::hotbar(self)),
            Fill::new(slots::GRENADE, sockets::grenade(self)),
        ];
        let invoke = invoke::button(self).map(|node| Fill::new(slots::INSPECT, node).order(-10));
        fills.into_iter().chain(tree.map(|node| Fill::new(slots::TREE, node))).chain(invoke).collect()
    }
}

#[derive(Default)]
struct Drawn {
    /// The client's edition, unless it was in motion.
    edition: Option<u64>,
    fills: Vec<Prepared<Fill>>,
    screens: Vec<Prepared<Screen>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    pub flourishes: Flourishes,
    #[serde(skip)]
    drawn: Drawn,
}

fn redraw(client: &Client, browsing: Browsing, stage: &mut Stage) -> Drawn {
    let Some((body, career)) = stage.rows::<Career>().iter().next() else {
        let note = Node::label("This character has no levels that can be read.").style("small");
        return Drawn {
            edition: Some(client.edition),
            fills: vec![Prepared::from(&Fill::new(slots::ATTRIBUTES, note))],
            screens: vec![],
        };
    };
    let (syllabus, rules, look) = (stage.get().unwrap_or_default(), stage.content(), stage.content::<Look>());
    let desk = Desk {
        client,
        career: client.foresee(career, &syllabus, rules),
        syllabus,
        browsing,
        stats: stage.row(body).unwrap_or_default(),
        belongings: stage.row(body),
        bindings: stage.get().unwrap_or_default(),
        rules,
        classes: stage.content(),
        look,
        colors: &look.colors,
        tick: stage.tick(),
        is_still: stage.reduced_motion(),
    };
    let is_holding = matches!(client.dialog, Some(Dialog::Invoke(_, Rite::Held { .. })));
    if is_holding {
        stage.show(look.cues.gathering.clone().pitch(1.0 + 2.0 * invoke::charge(&desk)).held("progression.invoke"));
    }
    let is_moving = is_holding || client.touched.as_ref().is_some_and(|(_, since)| desk.tick < since + PULSE_TICKS);
    let screens = client.dialog.as_ref().map(|dialog| dialogs::screens(dialog, &desk)).unwrap_or_default();
    Drawn {
        edition: (!is_moving).then_some(client.edition),
        fills: desk.fills().iter().map(Prepared::from).collect(),
        screens: screens.iter().map(Prepared::from).collect(),
    }
}

impl View {
    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let Some(browsing) = stage.get::<Browsing>() else { return self.flourishes.draw(frame, stage) };
        if self.drawn.edition != Some(client.edition) {
            self.drawn = redraw(client, browsing, stage);
        }
        self.drawn.fills.iter().for_each(|fill| stage.show(fill.clone()));
        self.drawn.screens.iter().for_each(|screen| stage.show(screen.clone()));
    }
}
