//! What the player does on the Pilot and Badges pages. Nothing here outlasts the game.

use crate::{
    board,
    books::{self, Dossier},
    funnel, layouts,
    recordings::{self, Recorder},
};
use keel_contracts::{
    prelude::*,
    topics::{
        Date,
        ui::{Action, UiAction},
    },
};
use typing_contracts::{
    hub::{FLIGHT_CHECK_PAGE, GoTo, Page, Pages},
    layout::CHOICE_PREFIX,
    profile::SetBaseline,
};

pub const PILOT_PAGE: &str = "pilot";
pub const BADGES_PAGE: &str = "badges";

pub const BASELINE: &str = "pilot.baseline";
pub const FLIGHT_CHECK: &str = "pilot.flight-check";
pub const ASCEND: &str = "pilot.ascend";
pub const CONFIRM: &str = "pilot.confirm";
pub const CANCEL: &str = "pilot.cancel";
pub const CLAIM_EARLIER: &str = "pilot.claim-earlier";
/// The button that clears the profile, the question that it asks, and the two answers.
pub const CLEAR: &str = "pilot.clear";
pub const CLEAR_QUESTION: &str = "pilot.clear-question";
pub const CLEAR_CONFIRM: &str = "pilot.clear-confirm";
pub const CLEAR_CANCEL: &str = "pilot.clear-cancel";
/// These two go before a contract's place on the board, and a badge's id.
pub const CLAIM: &str = "pilot.claim.";
pub const BADGE: &str = "badges.pick.";

#[derive(Default, Serialize, Deserialize)]
pub struct Desk {
    /// The badge that is shown large.
    pub picked: Option<String>,
    pub is_confirming: bool,
    #[serde(default)]
    pub is_asking_to_clear: bool,
    clock_day: u32,
    #[serde(default)]
    pub recorder: Recorder,
}

impl Desk {
    pub fn load(&mut self, ctx: &mut Ctx) {
        let page = |id: &str, title: &str, order| Page { id: id.to_owned(), title: title.to_owned(), order };
        ctx.claim(&Pages(vec![page(PILOT_PAGE, "Pilot", 60), page(BADGES_PAGE, "Badges", 61)]));
        layouts::open(ctx);
        books::open(ctx);
        recordings::open(ctx);
    }

    /// At midnight there are new contracts, and the streak is a day older.
    pub fn follow_date(&mut self, _: Option<&Date>, ctx: &mut Ctx) {
        let day = books::clock_day(ctx);
        if std::mem::replace(&mut self.clock_day, day) != day {
            books::open(ctx);
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if let (Some(id), Action::Click | Action::Focus) = (action.id.strip_prefix(BADGE), &action.kind) {
            self.picked = Some(id.to_owned());
        }
        match (action.id.as_str(), &action.kind) {
            (BASELINE, Action::Slide(wpm)) => funnel::set_baseline(&SetBaseline { wpm: *wpm }, ctx),
            (FLIGHT_CHECK, Action::Click) => ctx.send(GoTo(FLIGHT_CHECK_PAGE.to_owned())),
            (id, Action::Select(index)) if id.starts_with(CHOICE_PREFIX) => layouts::choose(*index as usize, ctx),
            (ASCEND, Action::Click) => self.is_confirming = true,
            (CANCEL, Action::Click) => self.is_confirming = false,
            (CONFIRM, Action::Click) if self.is_confirming => {
                self.is_confirming = false;
                funnel::ascend(ctx);
            }
            (CLEAR, Action::Click) => self.is_asking_to_clear = true,
            (CLEAR_CANCEL, Action::Click) | (CLEAR_QUESTION, Action::Back) => self.is_asking_to_clear = false,
            (CLEAR_CONFIRM, Action::Click) if self.is_asking_to_clear => {
                self.is_asking_to_clear = false;
                funnel::clear(ctx);
            }
            (id, Action::Click) if id == CLAIM_EARLIER || id.starts_with(CLAIM) => claim(id, ctx),
            _ => {}
        }
    }
}

fn claim(button: &str, ctx: &mut Ctx) {
    let Dossier { pilot, today, .. } = ctx.get().unwrap_or_default();
    let postings = board::postings(&pilot.calendar, today, ctx.content());
    let wanted = button.strip_prefix(CLAIM).and_then(|place| place.parse::<usize>().ok());
    funnel::claim(|prize| postings.iter().position(|posting| posting.offers(prize)) == wanted, ctx);
}
