//! The pages, and the cards and screens that lie over a run.

mod arcade;
mod cards;
mod chart;
mod debrief;
mod guide;
mod lesson;
mod pause;
mod recorder;

use super::{
    ink,
    scene::{Keys, Scene},
};
use crate::{
    cockpit::{ARCADE_PAGE, Cockpit, GUIDE_PAGE},
    content::Presentation,
    layout::STAGE,
    preferences::{Switch, WordSize},
    tutor,
};
use keel_contracts::{
    prelude::*,
    topics::{
        canvas::Canvas,
        ui::{Fill, Node, Size},
    },
};
pub use recorder::tail;
use starfall_contracts::field::{Beat, Catalogue, Halt, Mode, Summary, Timeline};
use stock_contracts::{Menu, menu::DISPLAY_SLOT};
use typing_contracts::hub::{Engaged, OpenPage, PAGE_SLOT};

fn styled(style: &str, text: impl Into<String>) -> Node {
    Node::label(text).style(style)
}

/// What a later lap of the roster does to a boss.
fn lap(lap: u32, catalogue: &Catalogue) -> Option<String> {
    let [harder, longer] = [catalogue.lap_damage, catalogue.lap_length].map(|share| ink::percent(share * lap as f32));
    (lap > 0).then(|| format!("Mark {}: it hits {harder} harder, and talks {longer} longer.", lap + 1))
}

/// The settings' rows, and the lesson that is open.
pub fn show_always(cockpit: &Cockpit, keys: &Keys, stage: &mut Stage) {
    if !stage.claimants::<Menu>().is_empty() {
        let preferences = &cockpit.preferences;
        let sizes = WordSize::ALL.map(|size| format!("{size:?}"));
        let switches =
            Switch::ALL.map(|switch| Node::toggle(switch.row().0, switch.row().1, preferences.is_on(switch)));
        let size = Node::choice(WordSize::WIDGET, "Size of words", sizes, preferences.word_size as usize);
        stage.show(Fill::new(DISPLAY_SLOT, Node::column(switches).with([size])));
    }
    if let Some((lesson, part)) = cockpit.tutor.class(stage.content::<Presentation>()) {
        stage.show(lesson::screen(lesson, part, keys));
    } else if cockpit.tutor.is_index_open {
        stage.show(lesson::index(tutor::known(stage.content(), &cockpit.preferences)));
    }
}

pub fn show_page(cockpit: &Cockpit, keys: &Keys, stage: &mut Stage) {
    let content = stage.content::<Presentation>();
    let page = match stage.get::<OpenPage>().as_ref().map(|page| page.0.as_str()) {
        Some(ARCADE_PAGE) => arcade::page(cockpit, content, stage.get().as_ref(), stage.get().as_ref()),
        Some(GUIDE_PAGE) => guide::page(cockpit, content, stage.get().as_ref(), keys),
        None if stage.claimants::<Engaged>().is_empty() => {
            // The hub's backdrop covers this.
            let advice = "Starfall Keys is launched from its menu: add the typing-hub feature to this experience.";
            let advice = ink::centred(ink::text(advice, STAGE.map(|side| side / 2.0), 20.0, ink::AMBER));
            return stage.show(Canvas::new(STAGE).layer(i32::MIN).with([advice]));
        }
        _ => return,
    };
    stage.show(Fill::new(PAGE_SLOT, page.height(Size::Fill)));
}

/// `width` is the window's, in the UI's points.
pub fn show_run(scene: &Scene, width: f32, stage: &mut Stage) {
    let (field, cockpit) = (scene.field, scene.cockpit);
    let summary = matches!(field.beat, Beat::Over { .. }).then(|| stage.get::<Summary>()).flatten();
    let is_in_menu = !stage.claimants::<Menu>().is_empty();
    if cockpit.recorder.is_open {
        let timeline = summary.map(|summary| summary.timeline).or_else(|| stage.get::<Timeline>());
        return stage.show(recorder::screen(&cockpit.recorder, &timeline.unwrap_or_default(), field.clock_ms));
    }
    if cockpit.tutor.is_index_open || cockpit.tutor.class(scene.content).is_some() {
        return;
    }
    if let (Beat::Over { is_armed, .. }, Some(summary)) = (&field.beat, &summary) {
        stage.show(debrief::screen(summary, *is_armed, scene));
    } else if is_in_menu {
        stage.show(pause::entries(field.mode));
        if field.halt == Some(Halt::Paused) && field.mode == Mode::Solo && width >= pause::ROOM {
            pause::sides(scene, &stage.get().unwrap_or_default()).into_iter().for_each(|side| stage.show(side));
        }
    } else if let Some(card) = cards::card(scene).filter(|_| field.halt.is_none()) {
        stage.show(card);
    }
}
