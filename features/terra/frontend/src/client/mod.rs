//! Which screen is up, what its widgets do, and the claims that go with it.

mod aid;
pub mod deck;
pub mod draft;
mod whereabouts;

use crate::{
    dossier::Realm,
    link::{Answer, Petition, Plight, Refusal, Roster, Slot},
    pool::SLOTS,
    ships,
    widget::{self, *},
};
use campaign_contracts::{Area, Cast, CloseOverlays, Extra, Guise, Overlay, SiteKind, Transit};
use deck::{Deck, Tab};
use draft::Draft;
use keel_contracts::{
    glam::Vec3,
    prelude::*,
    topics::{
        Launch, Pause, Quit, Tone,
        client::Disconnect,
        input::Button,
        ui::{Action, UiAction},
    },
};
use market_contracts::finery::Mirror;
use online_contracts::OpenServers;
use std::{collections::VecDeque, f32::consts::PI, mem::discriminant};
use stock_contracts::{ActionEvent, Bindings, CloseMenus, Contexts, Menu, OpenMenu};
use terra_contracts::{Cutaway, Level, Look, Pose, Weight, slots::Prompt};

/// Where previews stand: far under any level, whose scenery may still be drawn.
pub const STUDIO: Vec3 = Vec3::new(0.0, -900.0, 0.0);
/// Where a character stands on the hangar's plinth, clear of the ship.
const BESIDE_SHIP: Vec3 = Vec3::new(-3.4, 0.0, 2.4);

#[derive(Default, Serialize, Deserialize)]
pub enum Page {
    #[default]
    Title,
    Realms,
    /// One of the screens of `accounts` is up.
    Door,
    /// Between two instances, with the name of where the player is bound if that is known.
    Passage(Option<String>),
    Select(Option<Doubt>),
    Create(Box<Draft>),
    Play,
    Deck(Box<Deck>),
    /// The player watches an instance with no body, and `trust` has the screen.
    Ghost,
}

impl Page {
    pub fn is_in_world(&self) -> bool {
        matches!(self, Self::Play | Self::Deck(_))
    }
}

/// What cannot be undone is asked about twice.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Doubt {
    pub deletes: bool,
    pub is_last: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Client {
    pub page: Page,
    pub realm: Realm,
    /// The player's, while a character is on it.
    body: Option<Entity>,
    /// The teammate who could be revived, and what says so.
    aid: Option<(Entity, Prompt)>,
    pub slot: u8,
    /// Why the last petition failed.
    pub refusal: Option<Refusal>,
    pub plight: Option<Plight>,
    /// Where the player's ship hovers in this area, and its yaw.
    pub berths: Vec<(Vec3, f32)>,
    /// The petitions that have yet to be answered, oldest first. A second of one kind in that time is dropped.
    unanswered: VecDeque<Petition>,
}

impl Client {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(ctx.content::<Contexts>());
        self.hold(ctx);
    }

    /// Holds the claims that go with the page.
    pub fn hold(&self, ctx: &mut Ctx) {
        let covers = !matches!(self.page, Page::Play | Page::Ghost);
        ctx.claim_or_release(covers.then_some(Menu));
        ctx.claim_or_release(covers.then_some(Cutaway));
        let deck = if let Page::Deck(deck) = &self.page { Some(deck) } else { None };
        ctx.claim_or_release(deck.map(|_| Overlay));
        ctx.claim_or_release(deck.filter(|deck| deck.tab == Tab::Wardrobe).map(|_| Mirror(STUDIO)));
        let position = if deck.is_some_and(|deck| deck.shows_ship(ctx)) { STUDIO + BESIDE_SHIP } else { STUDIO };
        let look = Look { yaw: PI, pitch: 0.0 };
        let mut pose = Pose { position, look, facing: PI, grounded: true, ..Pose::default() };
        let weapon = deck.and_then(|deck| deck.arm(&mut pose, ctx));
        let model = self.model(ctx).map(|(guise, growth)| Cast(vec![Extra { guise, pose: Pose { growth, ..pose } }]));
        ctx.claim_or_release(model);
        ctx.claim_or_release(weapon);
    }

    /// Who stands in the studio, and their growth.
    fn model(&self, ctx: &mut Ctx) -> Option<(Guise, f32)> {
        match &self.page {
            Page::Select(_) => {
                let identity = Roster::among(&ctx.rows()).slot(self.slot).listing()?.identity.clone();
                let (sex, appearance) = (identity.sex, Box::new(identity.appearance));
                Some((Guise::Person { sex, appearance, plates: Some(Weight::Medium), helmet: false }, 0.0))
            }
            Page::Create(draft) => Some((draft.guise(), 0.0)),
            Page::Deck(deck) => deck.model(ctx),
            _ => None,
        }
    }

    /// Solo stops the world under any overlay, whoever's it is, and Online never does. The Deck gives way to one that opens from its bar.
    pub fn pause_under(&mut self, overlays: Vec<(String, Overlay)>, ctx: &mut Ctx) {
        let is_covered = !overlays.is_empty();
        ctx.claim_or_release((is_covered && self.realm == Realm::Solo).then_some(Pause));
        if is_covered && self.plight.is_some() {
            ctx.send(CloseOverlays);
        } else if overlays.len() > 1 && matches!(self.page, Page::Deck(_)) {
            self.page = Page::Play;
            self.hold(ctx);
        }
    }

    fn ask(&mut self, petition: Petition, ctx: &mut Ctx) {
        if !self.unanswered.iter().any(|other| discriminant(other) == discriminant(&petition)) {
            self.unanswered.push_back(petition.clone());
            ctx.send(petition);
        }
    }

    pub fn hear(&mut self, &Answer(refusal): &Answer, ctx: &mut Ctx) {
        self.refusal = refusal;
        // In play there is no page to write it on.
        if let Some(why) =
            refusal.filter(|_| matches!(self.page, Page::Play | Page::Passage(_)) && self.plight.is_none())
        {
            ctx.send(Toast::new(why.to_string()).tone(Tone::Warning));
        }
        if let (Some(Petition::Create(..)), None) = (self.unanswered.pop_front(), refusal) {
            self.page = Page::Select(None);
            self.hold(ctx);
        }
    }

    pub fn moor(&mut self, area: Option<&Area>, ctx: &mut Ctx) {
        let (sites, level) = (area.into_iter().flat_map(|area| &area.sites), ctx.get::<Level>().unwrap_or_default());
        let beacons = sites.filter(|site| matches!(site.kind, SiteKind::Extraction(_)));
        self.berths = beacons.filter_map(|site| Some((ships::berth(site, &level.solids)?, site.yaw))).collect();
    }

    /// Whether the Command Deck may open, given whether a scene or a journey has the screen.
    pub fn can_open_deck(&self, is_cut_away: bool) -> bool {
        matches!(self.page, Page::Play) && self.plight.is_none() && !is_cut_away
    }

    fn open_deck(&mut self, ctx: &mut Ctx) {
        let is_cut_away = !ctx.claimants::<Cutaway>().is_empty() || ctx.get::<Transit>().is_some();
        if self.can_open_deck(is_cut_away)
            && let Some(deck) = self.body.and_then(|body| Deck::open(body, ctx))
        {
            (self.page, self.refusal) = (Page::Deck(Box::new(deck)), None);
            self.hold(ctx);
        }
    }

    pub fn act(&mut self, action: &ActionEvent, ctx: &mut Ctx) {
        if action.triggered(DECK_ACTION) {
            self.open_deck(ctx);
        }
    }

    /// The Deck covers every input context, so it listens for its own key.
    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        if !button.down || !matches!(self.page, Page::Deck(_)) || ctx.claimants::<Menu>().len() > 1 {
            return;
        }
        let bindings = ctx.get::<Bindings>().unwrap_or_default();
        if bindings.action(DECK_ACTION).is_some_and(|it| it.controls.iter().any(|it| it.control == button.control)) {
            self.page = Page::Play;
            self.hold(ctx);
        }
    }

    pub fn work(&mut self, action: &UiAction, ctx: &mut Ctx) {
        if !action.id.starts_with("frontend.") {
            return;
        }
        if action.kind != Action::Focus {
            self.refusal = None;
        }
        let (id, is_click) = (action.id.as_str(), action.kind == Action::Click);
        if action.kind == Action::Back || is_click && [BACK, CANCEL, RESUME].contains(&id) {
            self.go_back(ctx);
        } else if let Page::Deck(deck) = &mut self.page {
            deck.work(action, ctx).into_iter().for_each(|petition| self.ask(petition, ctx));
        } else if let Page::Create(draft) = &mut self.page {
            draft.work(action, ctx);
            if action.clicked(CONFIRM) {
                let petition = Petition::Create(self.slot, Box::new(draft.identity.clone()));
                self.ask(petition, ctx);
            }
        } else if is_click {
            self.click(id, ctx);
        }
        self.hold(ctx);
    }

    fn go_back(&mut self, ctx: &mut Ctx) {
        self.page = match self.page {
            Page::Door | Page::Passage(_) | Page::Ghost => return,
            Page::Select(None) if self.realm == Realm::Online => return ctx.send(Disconnect),
            Page::Title | Page::Realms => Page::Title,
            Page::Select(None) => Page::Realms,
            Page::Select(Some(_)) | Page::Create(_) => Page::Select(None),
            Page::Play | Page::Deck(_) => Page::Play,
        };
    }

    fn click(&mut self, id: &str, ctx: &mut Ctx) {
        match (&self.page, id) {
            (Page::Title, START) => self.page = Page::Realms,
            (Page::Title, SETTINGS) => ctx.send(OpenMenu::Settings),
            (Page::Title, LAUNCHER) => ctx.send(Launch { experience: "launcher".to_owned() }),
            (Page::Title, QUIT) => ctx.send(Quit),
            (Page::Realms, ONLINE) => ctx.send(OpenServers),
            (Page::Passage(_), DISCONNECT) => ctx.send(Disconnect),
            (Page::Realms, SOLO) => self.page = Page::Select(None),
            (Page::Select(None), CREATE) => self.page = Page::Create(Box::new(Draft::fresh(ctx))),
            (Page::Select(None), PLAY) => self.ask(Petition::Enter(self.slot), ctx),
            (Page::Select(None), DELETE | RESET) => {
                self.page = Page::Select(Some(Doubt { deletes: id == DELETE, is_last: false }));
            }
            (Page::Select(None), _) => self.slot = widget::member(id, SLOT, 0..SLOTS).unwrap_or(self.slot),
            (Page::Select(Some(doubt)), PROCEED) => self.page = Page::Select(Some(Doubt { is_last: true, ..*doubt })),
            (&Page::Select(Some(Doubt { deletes, is_last: true })), CONFIRM) => {
                let roster = Roster::among(&ctx.rows());
                match (deletes, roster.slot(self.slot)) {
                    (true, slot) => self.ask(Petition::Delete(self.slot, slot.listing().map(|it| it.id)), ctx),
                    (false, Slot::Taken(listing)) => self.ask(Petition::Reset(self.slot, listing.id), ctx),
                    (false, _) => {}
                }
                self.page = Page::Select(None);
            }
            (Page::Play, OPEN_DECK) => {
                self.open_deck(ctx);
                ctx.send(CloseMenus);
            }
            (Page::Play, LEAVE) => {
                self.ask(Petition::Leave, ctx);
                ctx.send(CloseMenus);
            }
            (Page::Play, REVIVE) => self.ask(Petition::Reboot, ctx),
            (Page::Play, RESPAWN) => self.ask(Petition::Respawn, ctx),
            _ => {}
        }
    }
}
