//! Which page is open, what its widgets do, and the claims that go with it.

use crate::{
    content::{Cues, Look},
    journey::Journey,
    link::{Ask, Period, Recalled, Relay, Scoreline, Sheet},
    recap::Recap,
    widget::*,
};
use campaign_contracts::{Character, CharacterId, CloseOverlays, Overlay};
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        sound::Sound,
        ui::{Action, UiAction},
    },
};
use realm_contracts::slots::{BoardWatched, OpenReport, OpenWhisper, ReportedFrom, TakesReports};
use stock_contracts::{CloseMenus, Menu};
use terra_contracts::slots::Objective;

/// The authority drops a question that comes too soon after the last, so it is asked again this often.
const ASK_TICKS: u64 = 45;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Career,
    History,
    Triumphs,
    Modes,
    Ladder,
}

impl Tab {
    pub const ALL: [Self; 5] = [Self::Career, Self::History, Self::Triumphs, Self::Modes, Self::Ladder];
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Page {
    /// Of this instance's match.
    Results,
    /// A match of the History, and whether closing it goes back there.
    Past {
        number: u32,
        is_from_history: bool,
    },
    Journey(Tab),
    Mastery,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Client {
    pub page: Option<Page>,
    opened_at: u64,
    /// The number of the row that is open.
    pub expanded: Option<u8>,
    /// The player's body, and what the authority has put on it.
    pub body: Entity,
    pub journey: Option<Journey>,
    pub sheet: Option<Sheet>,
    pub scoreline: Option<Scoreline>,
    past: Option<Recap>,
    /// The match of the History that was just left, whose row gets the focus back.
    pub left_past: Option<u32>,
    /// The id of the last match whose recap opened by itself.
    announced: String,
    pub is_leaving: bool,
}

fn play(cue: impl Fn(&Cues) -> &Sound, ctx: &mut Ctx) {
    ctx.send(cue(&ctx.content::<Look>().cues).clone());
}

impl Client {
    /// The Results that are on the screen, once they have come.
    pub fn recap(&self) -> Option<&Recap> {
        match self.page? {
            Page::Results => self.sheet.as_ref().map(|sheet| &sheet.recap),
            Page::Past { .. } => self.past.as_ref(),
            _ => None,
        }
    }

    pub fn character(&self, stage: &mut Stage) -> Option<CharacterId> {
        stage.row::<Character>(self.body).map(|character| character.run.character)
    }

    pub fn hold(&self, ctx: &mut Ctx) {
        ctx.claim_or_release(self.page.map(|_| Overlay));
        ctx.claim_or_release(self.page.map(|_| Menu));
        ctx.claim_or_release(
            matches!(self.page, Some(Page::Journey(Tab::Ladder | Tab::Modes))).then_some(BoardWatched),
        );
    }

    fn turn_to(&mut self, page: Option<Page>, ctx: &mut Ctx) {
        let before = std::mem::replace(&mut self.page, page);
        if before == page {
            return;
        }
        (self.expanded, self.past) = (None, None);
        self.left_past = if let Some(Page::Past { number, .. }) = before { Some(number) } else { None };
        if [before, page].contains(&Some(Page::Results)) {
            ctx.send(Ask::Watch(page == Some(Page::Results)));
        }
        match page {
            Some(Page::Past { number, .. }) => ctx.send(Ask::Recall(number)),
            None => play(|cues| &cues.close, ctx),
            _ => {}
        }
        if before.is_none() {
            self.opened_at = ctx.tick();
            ctx.send(CloseOverlays);
            ctx.send(CloseMenus);
            play(|cues| &cues.open, ctx);
        }
        self.hold(ctx);
    }

    /// Results stay up through a fall, and no page closes on its own word.
    pub fn give_way(&mut self, _: &CloseOverlays, ctx: &mut Ctx) {
        if self.page != Some(Page::Results) && self.opened_at != ctx.tick() {
            self.turn_to(None, ctx);
        }
    }

    pub fn follow(&mut self, body: Entity, journey: Option<&Journey>, ctx: &mut Ctx) {
        if journey.is_some() || body == self.body {
            (self.body, self.journey) = (body, journey.cloned());
        }
        if self.journey.is_none() {
            self.is_leaving = false;
            self.turn_to(None, ctx);
        }
    }

    pub fn read(&mut self, _: Entity, sheet: Option<&Sheet>, ctx: &mut Ctx) {
        self.sheet = sheet.cloned();
        let Some(recap) = sheet.map(|sheet| &sheet.recap).filter(|recap| recap.ending.is_some()) else { return };
        if recap.heading.id != self.announced {
            self.announced.clone_from(&recap.heading.id);
            self.turn_to(Some(Page::Results), ctx);
            let line = ctx.row::<Character>(self.body).and_then(|me| recap.line_of(me.run.character));
            play(|cues| if line.is_some_and(|line| line.outcome.is_loss()) { &cues.lost } else { &cues.won }, ctx);
        }
    }

    pub fn keep_score(&mut self, scoreline: Option<&Scoreline>, ctx: &mut Ctx) {
        self.scoreline = scoreline.cloned();
        let race = scoreline.filter(|it| it.period == Period::Playing).and_then(|it| it.race.as_ref());
        let open = race.filter(|race| !matches!(race.relay, Relay::Resting { .. }));
        ctx.claim_or_release(open.map(|race| Objective { name: "Relay".to_owned(), position: race.relay_at }));
        if scoreline.is_none() && self.page == Some(Page::Results) {
            self.turn_to(None, ctx);
        }
    }

    pub fn recall(&mut self, recalled: &Recalled, ctx: &mut Ctx) {
        if matches!(self.page, Some(Page::Past { number, .. }) if number == recalled.number) {
            self.past.clone_from(&recalled.recap);
            if self.past.is_none() {
                ctx.send(Toast::new("The server cannot read that match's Results").tone(Tone::Warning));
                self.go_back(ctx);
            }
        }
    }

    pub fn insist(&mut self, ctx: &mut Ctx) {
        match self.page.filter(|_| ctx.tick().is_multiple_of(ASK_TICKS) && self.recap().is_none()) {
            Some(Page::Past { number, .. }) => ctx.send(Ask::Recall(number)),
            Some(Page::Results) => ctx.send(Ask::Watch(true)),
            _ => {}
        }
    }

    fn go_back(&mut self, ctx: &mut Ctx) {
        let returns = matches!(self.page, Some(Page::Past { is_from_history: true, .. }));
        self.turn_to(returns.then_some(Page::Journey(Tab::History)), ctx);
    }

    pub fn operate(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let Some(journey) = &self.journey else { return };
        let page = match (action.id.as_str(), &action.kind) {
            (PAGE | JOURNEY_PAGE, Action::Back) | (CLOSE, Action::Click) => return self.go_back(ctx),
            (TABS, Action::Select(index)) => Tab::ALL.get(*index as usize).copied().map(Page::Journey),
            (DECK_RESULTS | MENU_RESULTS, Action::Click) => self.scoreline.as_ref().map(|_| Page::Results),
            (JOURNEY, Action::Click) => Some(Page::Journey(Tab::Career)),
            (RECENT, Action::Click) => Some(Page::Journey(Tab::History)),
            (MASTERY, Action::Click) => {
                ctx.send(Ask::Mastery);
                Some(Page::Mastery)
            }
            (LAST_MATCH, Action::Click) => {
                journey.last_match().map(|last| Page::Past { number: last.number, is_from_history: false })
            }
            (WHISPER, Action::Click) => return self.whisper(ctx),
            (REPORT, Action::Click) => {
                return self.expanded.and_then(|row| self.report(row, ctx)).into_iter().for_each(|it| ctx.send(it));
            }
            (id, Action::Click) if let Some(report) = number(id, ROW).and_then(|row| self.report(row, ctx)) => {
                return ctx.send(report);
            }
            (id, Action::Click | Action::AltClick) if let Some(row) = number(id, ROW).or(number(id, EXPAND)) => {
                self.expanded = (self.expanded != Some(row)).then_some(row);
                return;
            }
            (CONTINUE, Action::Click) => {
                self.is_leaving = true;
                return ctx.send(Ask::Continue);
            }
            (id, Action::Click) => number(id, PAST).map(|number| Page::Past { number, is_from_history: true }),
            _ => None,
        };
        if page.is_some() {
            self.turn_to(page, ctx);
        }
    }

    /// The sheet that a row opens. There is none for a bot, for oneself, or on a server that takes no reports.
    fn report(&self, row: u8, ctx: &mut Ctx) -> Option<OpenReport> {
        let recap = self.recap().filter(|_| !ctx.claimants::<TakesReports>().is_empty())?;
        let line = recap.lines.iter().find(|line| line.number == row)?;
        let target = line.other_than(ctx.row::<Character>(self.body).map(|me| me.run.character))?;
        Some(OpenReport { target, name: line.name.clone(), from: ReportedFrom::Results(recap.heading.id.clone()) })
    }

    fn whisper(&mut self, ctx: &mut Ctx) {
        let line = self.recap().into_iter().flat_map(|it| &it.lines).find(|line| Some(line.number) == self.expanded);
        if let Some(whisper) =
            line.and_then(|it| Some(OpenWhisper { to: it.character?.0.owner(), name: it.name.clone() }))
        {
            self.turn_to(None, ctx);
            ctx.send(whisper);
        }
    }
}
