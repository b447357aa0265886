//! The report [`sheet`], the staff's [`page`] and a [`ghost`]'s controls, and the claims that go with them.

pub mod ghost;
pub mod page;
pub mod sheet;

use crate::{
    answer::{Done, Refusal},
    case::{Act, Role},
    content::Cues,
    link::{Ask, Notice, Outlook},
    widget::*,
};
use campaign_contracts::Overlay;
use ghost::Ghost;
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        client::{Connect, Connection, Status},
        sound::Sound,
        ui::{Action, PrivateEdit, UiAction},
    },
};
use page::Page;
use realm_contracts::{
    Drift, Posting,
    slots::{CASE_WORD, OpenReport, TakesReports},
};
use sheet::Sheet;
use stock_contracts::{Contexts, Menu};
use terra_contracts::{Cutaway, Me};

#[derive(Default, Serialize, Deserialize)]
pub struct Client {
    /// Whether the server runs `trust`, and the player has signed in.
    is_welcome: bool,
    pub role: Option<Role>,
    pub sheet: Option<Sheet>,
    pub page: Option<Page>,
    pub ghost: Option<Ghost>,
    /// The case to open once the player stands in the world: a link's, or the one that they were a ghost for.
    wanted: Option<u32>,
    /// Whether they have changed server to spectate that case.
    #[serde(default)]
    is_crossing: bool,
}

fn play(cue: fn(&Cues) -> &Sound, ctx: &mut Ctx) {
    ctx.send(cue(ctx.content()).clone());
}

impl Client {
    /// The sheet is no overlay, so that it stays up through a fall and leaves what is under it open.
    fn hold(&self, ctx: &mut Ctx) {
        ctx.claim_or_release(self.is_welcome.then_some(TakesReports));
        ctx.claim_or_release(self.page.as_ref().map(|_| Overlay));
        ctx.claim_or_release((self.page.is_some() || self.sheet.is_some()).then_some(Menu));
        ctx.claim_or_release(self.ghost.as_ref().map(|_| ctx.content::<Contexts>().clone()));
        if self.ghost.is_none() {
            ctx.release::<Drift>();
        }
    }

    pub fn reconnect(&mut self, connection: Option<&Connection>, ctx: &mut Ctx) {
        let is_on_its_way =
            connection.is_some_and(|it| matches!(it.status, Status::Connecting | Status::Joined { .. }));
        let wanted = self.wanted.filter(|_| if self.is_crossing { is_on_its_way } else { !self.is_welcome });
        *self = Self { wanted, is_crossing: self.is_crossing && wanted.is_some(), ..Self::default() };
        self.hold(ctx);
    }

    /// Leaves for the server that has a case's instance. That one checks the role, and writes the audit trail.
    fn cross(&mut self, case: u32, address: String, ctx: &mut Ctx) {
        if ctx.get::<Posting>().is_some_and(|posting| posting.fixture().is_some()) {
            self.page.iter_mut().for_each(|page| page.doubt = None);
            return self.take_answer(Err(Refusal::InMatch), ctx);
        }
        *self = Self { wanted: Some(case), is_crossing: true, ..Self::default() };
        self.hold(ctx);
        ctx.send(Connect { address });
    }

    pub fn open_sheet(&mut self, report: &OpenReport, ctx: &mut Ctx) {
        if self.is_welcome && self.ghost.is_none() {
            self.sheet = Some(Sheet::open(report, ctx));
            self.hold(ctx);
        }
    }

    fn open_page(&mut self, case: Option<u32>, ctx: &mut Ctx) {
        if self.role.is_none() {
            return ctx.send(Toast::new(Refusal::NotStaff.to_string()).tone(Tone::Warning));
        }
        self.page.insert(Page::default()).look_at(Outlook { case, ..Outlook::default() }, ctx);
        play(|cues| &cues.open, ctx);
        self.hold(ctx);
    }

    pub fn close_page(&mut self, ctx: &mut Ctx) {
        if self.page.take().is_some() {
            ctx.send(Ask::Browse(None));
            self.hold(ctx);
        }
    }

    pub fn hear(&mut self, notice: &Notice, ctx: &mut Ctx) {
        match notice {
            Notice::Welcome(role) => (self.is_welcome, self.role, self.page) = (true, *role, None),
            Notice::Answer(outcome) => self.take_answer(*outcome, ctx),
            Notice::Desk(desk) => self.page.iter_mut().for_each(|page| page.read(desk, ctx)),
            Notice::Clip(case, piece, clip) => self.page.iter_mut().for_each(|page| page.screen(*case, *piece, clip)),
            Notice::Ghost(Some(vigil)) => {
                self.close_page(ctx);
                self.ghost.insert(Ghost::new(vigil.clone())).steer(ctx);
                play(|cues| &cues.haunt, ctx);
            }
            Notice::Ghost(None) => {
                self.wanted = self.ghost.take().map(|ghost| ghost.vigil.case).filter(|_| self.role.is_some());
            }
        }
        self.hold(ctx);
    }

    fn take_answer(&mut self, outcome: Result<Done, Refusal>, ctx: &mut Ctx) {
        play(if outcome.is_ok() { |cues| &cues.granted } else { |cues| &cues.refused }, ctx);
        match (outcome, &mut self.sheet, &mut self.page) {
            (Ok(Done::Reported), ..) => {
                self.sheet = None;
                ctx.send(Toast::new("Report received.").tone(Tone::Success));
            }
            (Err(why), Some(sheet), _) => (sheet.is_sent, sheet.refusal) = (false, Some(why)),
            (outcome, _, Some(page)) => page.settle(outcome),
            (Err(why), ..) => ctx.send(Toast::new(why.to_string()).tone(Tone::Warning)),
            (Ok(Done::Acted), ..) => {}
        }
    }

    pub fn edit(&mut self, PrivateEdit { id, text }: &PrivateEdit, _: &mut Ctx) {
        match (id.as_str(), &mut self.sheet, &mut self.page) {
            (TEXT, Some(sheet), _) => sheet.text.clone_from(text),
            (NOTE, _, Some(page)) => page.note.clone_from(text),
            _ => {}
        }
    }

    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (LINK, Action::Edit(word)) => self.wanted = number(word, CASE_WORD),
            (OPEN, Action::Click) => self.open_page(None, ctx),
            (PAGE, Action::Back) | (CLOSE, Action::Click) => self.close_page(ctx),
            (LEAVE, Action::Click) => ctx.send(Ask::StopSpectating),
            (CONFIRM, Action::Click) if let Some((case, address)) = self.page.as_ref().and_then(Page::crossing) => {
                self.cross(case, address, ctx);
            }
            (SHEET, Action::Back) | (DISCARD, Action::Click) => {
                self.sheet = None;
                self.hold(ctx);
            }
            (id, _) if id.starts_with(SHEET) => self.sheet.iter_mut().for_each(|sheet| sheet.work(action, ctx)),
            _ => self.page.iter_mut().for_each(|page| page.work(action, ctx)),
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        self.page.iter_mut().for_each(Page::tick);
        self.ghost.iter_mut().for_each(|ghost| ghost.steer(ctx));
        if self.wanted.is_some()
            && self.is_welcome
            && ctx.get::<Me>().is_some_and(|me| me.pose.is_alive())
            && ctx.claimants::<Cutaway>().is_empty()
            && ctx.claimants::<Menu>().is_empty()
        {
            let case = self.wanted.take();
            self.open_page(case, ctx);
            if std::mem::take(&mut self.is_crossing) {
                self.page.iter_mut().for_each(|page| page.ask(Act::Spectate, ctx));
            }
        }
    }
}
