//! Opening and closing the screen, the claims that go with it, and asking `inventory` for things.

mod commands;
mod models;
mod widgets;

pub use models::STUDIO;

use crate::{
    content::Cues,
    page::{Page, Since},
    seen::Seen,
    widget::{Command, OPEN},
};
use campaign_contracts::{Cast, Overlay, Transit};
use gear_contracts::{
    Appraise, Ask, Browsing, Denial, Denied, GearId, InspectPane, Locker, Place, Wish, Work, slots::Hire,
};
use keel_contracts::{
    prelude::*,
    topics::{
        input::{Button, Control, PadButton},
        sound::Sound,
    },
};
use stock_contracts::{ActionEvent, Bindings, CloseMenus, Contexts, Menu};
use terra_contracts::{Body, Cutaway, Exhibits, Me};

/// How long the pad's Start is held to go from the pause menu to this screen.
const MENU_HOLD_TICKS: u32 = 21;

/// The tick in which Start went down.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct MenuHeld(u64);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Client {
    /// There is one while the screen is open.
    pub page: Option<Page>,
    /// All that other features add to Inspect, as one.
    pane: InspectPane,
    has_locker: bool,
    menu_held: Option<MenuHeld>,
    /// The press that closes the screen must not open it again.
    closed_tick: Option<u64>,
    #[serde(skip)]
    pub seen: Seen,
    /// It rises whenever the screen would look different.
    #[serde(skip)]
    pub version: u64,
}

fn play(ctx: &mut Ctx, cue: impl FnOnce(&Cues) -> &Sound) {
    ctx.send(cue(ctx.content()).clone());
}

/// Whether a control is one of an input action's.
pub fn is_bound(control: Control, action: &str, bindings: &Bindings) -> bool {
    bindings.action(action).is_some_and(|action| action.controls.iter().any(|bound| bound.control == control))
}

fn is_in_play(ctx: &mut Ctx) -> bool {
    ctx.claimants::<Cutaway>().is_empty() && ctx.get::<Transit>().is_none()
}

impl Client {
    pub fn load(&mut self, ctx: &mut Ctx) {
        ctx.claim(ctx.content::<Contexts>());
        self.look_again(ctx);
    }

    pub fn open(&mut self, browsing: Browsing, ctx: &mut Ctx) {
        let Some(me) = ctx.get::<Me>() else { return };
        match &mut self.page {
            Some(page) => page.browsing = browsing,
            None => self.page = Some(Page::new(me.body, browsing)),
        }
        play(ctx, |cues| &cues.open);
        self.look_again(ctx);
    }

    pub fn close(&mut self, ctx: &mut Ctx) {
        if self.page.as_ref().is_some_and(|page| page.at_locker) && self.has_locker {
            self.ask(Wish::CloseLocker, ctx);
        }
        if self.page.take().is_some() {
            (self.seen, self.closed_tick) = (Seen::default(), Some(ctx.tick()));
            ctx.unset::<Browsing>();
            ctx.release::<Overlay>();
            ctx.release::<Menu>();
            ctx.release::<Cutaway>();
            ctx.release::<Cast>();
            ctx.release::<Exhibits>();
            play(ctx, |cues| &cues.close);
        }
    }

    /// Reads everything afresh, if the screen is open.
    pub fn look_again(&mut self, ctx: &mut Ctx) {
        let Some(page) = &self.page else { return };
        self.seen.read_references(ctx);
        self.seen.read(page.body, ctx);
        self.seen.preview = self.pane.preview.clone().and_then(|gear| ctx.call(Appraise(gear)).ok());
        ctx.claim(&Overlay);
        ctx.claim(&Menu);
        ctx.claim(&Cutaway);
        self.publish(ctx);
    }

    /// One of a body's rows has changed. If its items have, that answers the last wish.
    pub fn notice(&mut self, body: Entity, ctx: &mut Ctx) {
        let Some(page) = self.page.as_mut().filter(|page| page.body == body) else { return };
        let items = |seen: &mut Seen| (seen.belongings.take(), seen.locker.take().map(|locker| locker.items));
        let (belongings, stored) = items(&mut self.seen);
        self.seen.read(body, ctx);
        let has_changed =
            belongings != self.seen.belongings || stored.as_ref() != self.seen.locker.as_ref().map(|it| &it.items);
        if let Some(wish) = page.pending.take_if(|_| has_changed) {
            let (item, cue): (_, fn(&Cues) -> &Sound) = match wish {
                Wish::Move(id, Place::Worn(_)) => (Some(id), |cues| &cues.equip),
                Wish::Move(id, _) => (Some(id), |cues| &cues.stow),
                Wish::Socket { chip, .. } => (Some(chip), |cues| &cues.socket),
                Wish::Discard(_) => (None, |cues| &cues.discard),
                Wish::Sort(..) => (None, |cues| &cues.stow),
                _ => (None, |cues| &cues.equip),
            };
            page.changed = item.map(|what| Since { tick: ctx.tick(), what });
            play(ctx, cue);
        }
        self.publish(ctx);
    }

    /// Lets go of items that have gone, and tells the other features what is shown.
    fn publish(&mut self, ctx: &mut Ctx) {
        let (Some(page), seen) = (&mut self.page, &mut self.seen) else { return };
        if page.browsing.inspected.take_if(|id| seen.belongings.as_ref().and_then(|it| it.get(*id)).is_none()).is_some()
        {
            page.dialog = None;
        }
        seen.appraise(page, ctx);
        ctx.set(&page.browsing);
        let (cast, exhibits) = models::stand(page, seen, self.pane.preview.as_ref(), ctx.get::<Me>());
        ctx.claim(&cast);
        ctx.claim(&exhibits);
        self.version += 1;
    }

    /// A player's body stays behind when they change instance.
    pub fn follow_body(&mut self, body: Entity, row: Option<&Body>, ctx: &mut Ctx) {
        if row.is_none() && self.page.as_ref().is_some_and(|page| page.body == body) {
            self.has_locker = false;
            self.close(ctx);
        }
    }

    pub fn adopt(&mut self, panes: Vec<(String, InspectPane)>, ctx: &mut Ctx) {
        let has_child = panes.iter().any(|(_, pane)| pane.has_child);
        let takes_work = panes.iter().any(|(_, pane)| pane.takes_work);
        let preview = panes.into_iter().find_map(|(_, pane)| pane.preview);
        self.pane = InspectPane { preview, has_child, takes_work };
        self.look_again(ctx);
    }

    pub fn visit_locker(&mut self, body: Entity, locker: Option<&Locker>, ctx: &mut Ctx) {
        let is_anothers = locker.is_some() && ctx.get::<Me>().is_none_or(|me| me.body != body);
        if is_anothers || self.has_locker == locker.is_some() {
            return;
        }
        self.has_locker = locker.is_some();
        if self.has_locker {
            self.page = Some(Page { at_locker: true, ..Page::new(body, Browsing::default()) });
            self.open(Browsing::default(), ctx);
        } else if self.page.as_ref().is_some_and(|page| page.at_locker) {
            self.close(ctx);
        }
    }

    pub fn act(&mut self, action: &ActionEvent, ctx: &mut Ctx) {
        if action.triggered(OPEN) && self.closed_tick != Some(ctx.tick()) && is_in_play(ctx) {
            self.open(Browsing::default(), ctx);
        }
    }

    /// The screen is a menu, which covers every input context, so it looks its own controls up.
    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        if button.control == Control::Pad(PadButton::Start) {
            self.menu_held = (button.down && is_in_play(ctx)).then(|| MenuHeld(ctx.tick()));
            self.menu_held.map(|held| ctx.after_real(MENU_HOLD_TICKS, held));
        }
        let Some(page) = self.page.as_ref().filter(|_| button.down && !self.pane.has_child) else { return };
        if ctx.claimants::<Menu>().len() > 1 {
            return;
        }
        let is = |action| is_bound(button.control, action, &self.seen.bindings);
        if is(OPEN) && page.browsing.inspected.is_some() {
            self.obey_key(Command::Back, None, ctx);
        } else if is(OPEN) {
            self.close(ctx);
        } else if let Some(command) = Command::ALL.iter().find(|command| is(command.id()) && page.dialog.is_none()) {
            let item = self.seen.focused(page).map(|gear| gear.id);
            self.obey_key(*command, item, ctx);
        }
    }

    /// A button clicks, and what moves an item has a sound of its own. A key that only changes the page needs one.
    fn obey_key(&mut self, command: Command, item: Option<GearId>, ctx: &mut Ctx) {
        let layout = |client: &Self| {
            let page = client.page.as_ref()?;
            let is_turned = page.carried.as_ref().map(|carried| carried.turned);
            Some((page.browsing.maximised, page.browsing.inspected, page.dialog.is_some(), is_turned))
        };
        let before = layout(self);
        self.obey(command, item, ctx);
        if layout(self).is_some_and(|after| Some(after) != before) {
            play(ctx, |cues| &cues.lift);
        }
        self.publish(ctx);
    }

    pub fn open_from_pause(&mut self, held: MenuHeld, ctx: &mut Ctx) {
        if self.menu_held == Some(held) && is_in_play(ctx) {
            ctx.send(CloseMenus);
            self.open(Browsing::default(), ctx);
        }
    }

    fn ask(&mut self, wish: Wish, ctx: &mut Ctx) {
        let (Some(page), Some(belongings)) = (&mut self.page, &self.seen.belongings) else {
            return self.refuse(&Denial::Unavailable, ctx);
        };
        let moves_items = !matches!(wish, Wish::Browse { .. } | Wish::LabelTab(..) | Wish::CloseLocker);
        page.pending = moves_items.then(|| wish.clone());
        ctx.send(Ask { revision: belongings.revision, wish });
    }

    /// Asks for work on the inspected item. Whoever is paid for it shows what comes of that.
    fn hire(&mut self, work: Work, ctx: &mut Ctx) {
        match self.page.as_ref().and_then(|page| page.browsing.inspected).filter(|_| self.pane.takes_work) {
            Some(item) => ctx.send(Hire(item, work)),
            None => self.refuse(&Denial::Rule("That takes crafting, which is not running".to_owned()), ctx),
        }
    }

    pub fn deny(&mut self, denied: &Denied, ctx: &mut Ctx) {
        if denied.by == "inventory" {
            self.refuse(&denied.why, ctx);
        }
    }

    fn refuse(&mut self, why: &Denial, ctx: &mut Ctx) {
        let Some(page) = &mut self.page else { return };
        (page.pending, page.refusal) = (None, Some(Since { tick: ctx.tick(), what: why.to_string() }));
        self.version += 1;
        play(ctx, |cues| &cues.refused);
    }
}
