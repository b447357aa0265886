//! Which board is showing, and what each widget does.

use super::{Client, complain, shelf::Consent};
use crate::{
    board::{Board, Scope},
    link::Ask,
    widget::*,
};
use keel_contracts::{
    prelude::*,
    topics::ui::{Action, UiAction},
};
use online_contracts::OpenServers;
use starfall_contracts::field::{Campaign, Catalogue, TIERS};
use typing_contracts::{hub::GoTo, waves::CompareWave};

#[derive(Default, Serialize, Deserialize)]
pub struct Choices {
    /// Among [`KINDS`](Self::KINDS).
    pub kind: usize,
    /// Until the player picks one, or a flight sets a best, it is the mission that the Arcade has selected.
    pub scope: Option<Scope>,
    /// Whether the question before a withdrawal is up.
    pub is_asking: bool,
}

impl Choices {
    pub const KINDS: [&str; 6] = ["Wave score", "Wave scrap", "30 seconds", "60 seconds", "Versus wins", "Level"];

    fn scope(&self, campaign: Option<&Campaign>) -> Scope {
        let mission = campaign.map(|campaign| campaign.selected.clone()).unwrap_or_default();
        self.scope.clone().unwrap_or(Scope::start_of(mission))
    }

    pub fn board(&self, campaign: Option<&Campaign>) -> Board {
        match self.kind {
            0 => Board::WaveScore(self.scope(campaign)),
            1 => Board::WaveScrap(self.scope(campaign)),
            2 => Board::HalfMinute,
            3 => Board::Minute,
            4 => Board::Wins,
            _ => Board::Level,
        }
    }
}

impl Client {
    pub fn compare(&mut self, CompareWave { sector, tier, wave }: &CompareWave, ctx: &mut Ctx) {
        (self.choices.kind, self.choices.scope) = (0, Some(Scope { sector: sector.clone(), tier: *tier, wave: *wave }));
        ctx.send(GoTo(PAGE.to_owned()));
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (action.id.as_str(), &action.kind) {
            (CONNECT, Action::Click) => return ctx.send(OpenServers),
            (JOIN, Action::Click) => return self.consent(true, ctx),
            (CONFIRM, Action::Click) => return self.consent(false, ctx),
            (WITHDRAW, Action::Click) => return self.choices.is_asking = true,
            (CANCEL, Action::Click) | (QUESTION, Action::Back) => return self.choices.is_asking = false,
            (REFRESH, Action::Click) => {}
            (KIND, Action::Select(index)) => self.choices.kind = (*index as usize).min(Choices::KINDS.len() - 1),
            (id @ (SECTOR | TIER | WAVE), &Action::Select(index)) => {
                let scope = self.choices.scope(ctx.get().as_ref());
                self.choices.scope = Some(match id {
                    TIER => Scope { tier: index.min(u32::from(TIERS) - 1) as u8 + 1, ..scope },
                    WAVE => Scope { wave: index.saturating_add(1), ..scope },
                    _ => {
                        let sector = ctx.get::<Catalogue>().and_then(|it| it.sectors.into_iter().nth(index as usize));
                        Scope { sector: sector.map_or(scope.sector, |sector| sector.id), wave: 1, ..scope }
                    }
                });
            }
            _ => return,
        }
        self.look(ctx);
    }

    /// A withdrawal holds on this computer at once, whatever the server makes of it.
    fn consent(&mut self, is_given: bool, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        let key = &visit.identity;
        let saved = if is_given { ctx.save(key, &Consent::default()) } else { ctx.erase::<Consent>(key) };
        (visit.has_consent, self.choices.is_asking) = (is_given && saved.is_ok(), false);
        complain(saved, ctx);
        match (is_given, visit.has_consent) {
            (false, _) => ctx.send(Ask::Withdraw),
            (true, true) => ctx.send(Ask::Join),
            (true, false) => {}
        }
    }
}
