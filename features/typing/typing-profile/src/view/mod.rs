//! The Pilot and Badges pages.

mod badges;
mod contracts;
mod medal;
mod standing;

use crate::{
    books::Dossier,
    content::Tables,
    counts::Headway,
    desk::{self, Desk},
};
use keel_contracts::{
    prelude::*,
    text::figures,
    topics::ui::{Action, Fill, Node, Size, UiAction},
};
use typing_contracts::hub::{OpenPage, PAGE_SLOT, Pages};

/// How long a ring takes to fill, or a medal to settle.
const EASE_SECONDS: f32 = 0.5;

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    /// Since the page opened, or since the last click on it.
    seconds: f32,
}

impl View {
    pub fn react(&mut self, _: &Desk, action: &UiAction, stage: &mut Stage) {
        let is_pick = action.id.starts_with(desk::BADGE) && matches!(action.kind, Action::Focus | Action::Click);
        if is_pick && action.kind == Action::Click {
            stage.show(stage.content::<Tables>().sounds.pick.clone());
        }
        if is_pick || action.id.starts_with("pilot.") && action.kind == Action::Click {
            self.seconds = 0.0;
        }
    }

    pub fn draw(&mut self, desk: &Desk, frame: &Frame, stage: &mut Stage) {
        let open = stage.get::<OpenPage>().map(|OpenPage(id)| id);
        let Some(open) = open.filter(|id| [desk::PILOT_PAGE, desk::BADGES_PAGE].contains(&id.as_str())) else {
            self.seconds = 0.0;
            return;
        };
        let is_still = stage.reduced_motion();
        self.seconds = if is_still { EASE_SECONDS } else { (self.seconds + frame.delta_seconds).min(EASE_SECONDS) };
        let ease = 1.0 - (1.0 - self.seconds / EASE_SECONDS).powi(3);

        let (tables, dossier) = (stage.content::<Tables>(), stage.get::<Dossier>().unwrap_or_default());
        let page = match &dossier.problem {
            Some(problem) => Node::panel([Node::label(problem).style("warning")]),
            None if open == desk::BADGES_PAGE => badges::page(&dossier.pilot, desk.picked.as_deref(), ease, tables),
            None => {
                let pages = stage.claimants::<Pages>().into_iter().flat_map(|(_, Pages(pages))| pages);
                standing::page(&dossier, desk, &pages.collect::<Vec<_>>(), ease, tables)
            }
        };
        stage.show(Fill::new(PAGE_SLOT, page.fill().height(Size::Fill)));
        if desk.is_asking_to_clear {
            stage.show(standing::clear_question(&dossier.pilot));
        }
    }
}

fn section(children: impl IntoIterator<Item = Node>) -> Node {
    Node::panel(children).padding(16.0).gap(8.0)
}

/// Such as "1,200 / 2,500 characters".
fn headway_text(headway: Headway, tables: &Tables) -> String {
    let (unit, per_unit) = tables.counts.get(headway.count).map_or(("", 1), |count| (&count.unit, count.per_unit));
    let [done, needed] = [headway.done.min(headway.needed), headway.needed].map(|amount| figures(amount / per_unit));
    format!("{done} / {needed} {unit}").trim_end().to_owned()
}
