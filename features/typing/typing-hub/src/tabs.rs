//! Which page is open, and what turns it.

use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        input::{Button, Control, Key, PadButton},
        ui::{Action, UiAction},
    },
};
use stock_contracts::{Menu, OpenMenu};
use typing_contracts::{
    clearing,
    hub::{FLIGHT_CHECK_PAGE, OpenPage, Page, Pages},
};

/// The screen of the tabs, which Escape leaves for the title.
pub const SCREEN: &str = "hub";
pub const TAB_PREFIX: &str = "hub.";
/// Opens the first page. Since no tab has this id, the focus then goes to the page's own default.
pub const PLAY: &str = "hub-menu.play";
pub const MENU: &str = "hub-menu.open";
pub const SETTINGS: &str = "hub-menu.settings";
pub const ACCEPT: &str = "hub-offer.accept";
pub const DECLINE: &str = "hub-offer.decline";

/// The player has answered the offer of a Flight Check, which is made once to each profile.
#[derive(Serialize, Deserialize)]
struct Answered {}

impl Record for Answered {
    const COLLECTION: &str = "offers";
}

#[derive(Default, Serialize, Deserialize)]
pub struct Hub {
    pub pages: Vec<Page>,
    /// The page that was asked for, which may since have gone. With none, the title shows.
    wanted: Option<String>,
    pub is_engaged: bool,
    has_answered: bool,
    /// The page whose tab has the focus, if one has.
    #[serde(default)]
    focused: Option<String>,
    /// Whether a key has turned the page from under the focus, which has yet to follow.
    #[serde(default)]
    pub is_focus_behind: bool,
    /// Whether the open page's tab was pressed, and has yet to hand the focus to the page's own default.
    #[serde(default)]
    pub is_entering: bool,
}

impl Hub {
    pub fn recall(&mut self, ctx: &mut Ctx) {
        self.has_answered = !matches!(ctx.load::<Answered>(FLIGHT_CHECK_PAGE), Ok(None));
    }

    pub fn start_afresh(&mut self, ctx: &mut Ctx) {
        self.has_answered &= !clearing::obey("The offer of a Flight Check", ctx, clearing::erase_all::<Answered>);
    }

    /// The page whose tab must give the focus up to the open one's.
    pub fn left_behind(&self) -> Option<&String> {
        self.focused.as_ref().filter(|id| self.is_focus_behind && Some(*id) != self.wanted.as_ref())
    }

    pub fn open(&self) -> Option<&Page> {
        self.pages.iter().find(|page| Some(&page.id) == self.wanted.as_ref())
    }

    pub fn offers_flight_check(&self) -> bool {
        !self.has_answered && self.pages.iter().any(|page| page.id == FLIGHT_CHECK_PAGE)
    }

    /// Of two pages with one id, the first feature's stays.
    pub fn gather(&mut self, claims: Vec<(String, Pages)>, ctx: &mut Ctx) {
        self.pages.clear();
        for page in claims.into_iter().flat_map(|(_, Pages(pages))| pages) {
            if self.pages.iter().all(|known| known.id != page.id) {
                self.pages.push(page);
            }
        }
        self.pages.sort_by_key(|page| page.order);
        self.publish(ctx);
    }

    pub fn engage(&mut self, is_engaged: bool, ctx: &mut Ctx) {
        self.is_engaged = is_engaged;
        self.publish(ctx);
    }

    pub fn turn_to(&mut self, page: Option<String>, ctx: &mut Ctx) {
        if page.as_ref().is_none_or(|id| self.pages.iter().any(|page| page.id == *id)) {
            self.wanted = page;
            self.publish(ctx);
        }
    }

    fn publish(&self, ctx: &mut Ctx) {
        ctx.set_or_unset(self.open().filter(|_| !self.is_engaged).map(|page| OpenPage(page.id.clone())));
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (SCREEN, Action::Back) => self.turn_to(None, ctx),
            (PLAY, Action::Click) => self.turn_to(self.pages.first().map(|page| page.id.clone()), ctx),
            (MENU, Action::Click) => ctx.send(OpenMenu::Pause),
            (SETTINGS, Action::Click) => ctx.send(OpenMenu::Settings),
            (DECLINE, Action::Click) => self.answer(ctx),
            (ACCEPT, Action::Click) => {
                self.answer(ctx);
                self.turn_to(Some(FLIGHT_CHECK_PAGE.to_owned()), ctx);
            }
            (id, Action::Focus) => {
                (self.focused, self.is_focus_behind) = (id.strip_prefix(TAB_PREFIX).map(str::to_owned), false);
                self.is_entering = false;
            }
            (id, Action::Click) => {
                if let Some(page) = id.strip_prefix(TAB_PREFIX) {
                    self.is_entering = [&self.wanted, &self.focused].iter().all(|id| id.as_deref() == Some(page));
                    self.turn_to(Some(page.to_owned()), ctx);
                }
            }
            _ => {}
        }
    }

    fn answer(&mut self, ctx: &mut Ctx) {
        self.has_answered = true;
        if let Err(why) = ctx.save(FLIGHT_CHECK_PAGE, &Answered {}) {
            ctx.send(Toast::new(format!("Your answer was not saved: {why}.")).tone(Tone::Warning));
        }
    }

    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        let step = match button.control {
            Control::Key(Key::KeyQ) | Control::Pad(PadButton::LeftBumper | PadButton::LeftTrigger) => -1,
            Control::Key(Key::KeyE) | Control::Pad(PadButton::RightBumper | PadButton::RightTrigger) => 1,
            _ => return,
        };
        let Some(at) = self.pages.iter().position(|page| Some(page) == self.open()) else { return };
        if button.down && !self.is_engaged && ctx.claimants::<Menu>().is_empty() {
            let next = (at as isize + step).rem_euclid(self.pages.len() as isize);
            self.is_focus_behind = true;
            self.turn_to(Some(self.pages[next as usize].id.clone()), ctx);
        }
    }
}
