//! The player among the cabinets: standing at one, playing it, and walking away.

use crate::content::Hall;
use arcade_contracts::{AtCabinet, Surroundings};
use campaign_contracts::{Area, Overlay};
use keel_contracts::{
    prelude::*,
    topics::{
        Address, ChildFailed, ChildWorld, ChildWorlds,
        input::{Button, Control, PadButton},
        ui::{Action, UiAction},
    },
};
use stock_contracts::{Bindings, Device, Menu, OpenMenu};
use terra_contracts::{
    Cutaway, Me,
    slots::{Interacted, Prompt},
};

pub const PAUSED: &str = "arcade.paused";
pub const RESUME: &str = "arcade.resume";
pub const RESTART: &str = "arcade.restart";
pub const SETTINGS: &str = "arcade.settings";
pub const LEAVE: &str = "arcade.leave";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Patron {
    pub area: Option<String>,
    /// The cabinet that the player stands at.
    pub cabinet: Option<String>,
    /// From using it until walking away.
    pub turn: Option<Turn>,
    /// The cabinet whose game would not start when it was last used.
    pub out_of_order: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Turn {
    seed: u64,
    /// Until the camera has reached the screen. The game starts then, so that its menus do not hang in the air.
    approach_ticks: u32,
    /// Whether the game has been told which device the player came with.
    is_greeted: bool,
    pub is_paused: bool,
    /// It waits for the end of the tick, by when the stock pause menu has opened if it is going to.
    pub interruption: Option<Interruption>,
}

impl Turn {
    pub fn has_started(&self) -> bool {
        self.approach_ticks == 0
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Interruption {
    /// Escape or Start.
    Asked,
    /// The window lost the focus, or a pad was pulled.
    CalledAway,
}

/// Whether a menu is open besides the one that keeps the character still.
fn has_other_menu(ctx: &mut Ctx) -> bool {
    ctx.claimants::<Menu>().len() > 1
}

impl Patron {
    /// The world of the cabinet that is in use.
    pub fn child(&self) -> Option<Address> {
        self.cabinet.clone().filter(|_| self.turn.is_some()).map(Address::Child)
    }

    pub fn is_covered(&self, ctx: &mut Ctx) -> bool {
        self.turn.as_ref().is_some_and(|turn| turn.is_paused) || has_other_menu(ctx)
    }

    /// Content may have lost the cabinet, moved it to another area, or given it another game.
    pub fn reload(&mut self, ctx: &mut Ctx) {
        let cabinet = self.cabinet.as_ref().and_then(|id| ctx.content::<Hall>().cabinets.get(id));
        if cabinet.is_none_or(|cabinet| Some(&cabinet.area) != self.area.as_ref()) {
            (self.cabinet, self.turn) = (None, None);
        }
        self.hold(ctx);
    }

    pub fn arrive(&mut self, area: Option<&Area>, ctx: &mut Ctx) {
        self.area = area.map(|area| area.info.id.clone());
        self.reload(ctx);
    }

    pub fn interact(&mut self, Interacted(prompt): &Interacted, ctx: &mut Ctx) {
        if self.prompt(ctx).as_ref() == Some(prompt) {
            let approach_ticks = (ctx.content::<Hall>().model.shot.glide_seconds * TICK_HZ as f32) as u32;
            self.turn = Some(Turn { seed: ctx.rng().u64(), approach_ticks, ..Turn::default() });
            self.out_of_order = None;
            self.hold(ctx);
        }
    }

    pub fn leave(&mut self, ctx: &mut Ctx) {
        self.turn = None;
        self.hold(ctx);
    }

    pub fn break_down(&mut self, failed: &ChildFailed, ctx: &mut Ctx) {
        if self.cabinet.as_ref() == Some(&failed.name) {
            self.out_of_order = Some(failed.name.clone());
            self.leave(ctx);
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        let Some(turn) = self.turn.as_mut().filter(|turn| turn.is_paused) else { return };
        match (action.id.as_str(), &action.kind) {
            (RESUME, Action::Click) | (PAUSED, Action::Back) => turn.is_paused = false,
            (RESTART, Action::Click) => {
                // A world with another seed is another world.
                (turn.seed, turn.is_paused, turn.is_greeted) = (ctx.rng().u64(), false, false);
                self.hold(ctx);
            }
            (SETTINGS, Action::Click) => ctx.send(OpenMenu::Settings),
            (LEAVE, Action::Click) => self.leave(ctx),
            _ => {}
        }
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let Some(turn) = &mut self.turn else { return self.look_about(ctx) };
        match turn.interruption.take().filter(|_| !has_other_menu(ctx)) {
            Some(Interruption::Asked) => turn.is_paused = !turn.is_paused,
            Some(Interruption::CalledAway) => turn.is_paused = true,
            None => {}
        }
        if !turn.has_started() {
            turn.approach_ticks -= 1;
            return self.hold(ctx);
        }
        let is_new = !std::mem::replace(&mut turn.is_greeted, true);
        if let Some(child) = self.child() {
            if is_new && ctx.get::<Bindings>().is_some_and(|bindings| bindings.device == Device::Pad) {
                // A release does nothing but bring up the pad's hints.
                let control = Control::Pad(PadButton::South);
                ctx.post(child.clone(), Button { control, down: false, pad: 0, sub_tick: 0.0 });
            }
            let surroundings = Surroundings { display: ctx.get(), is_covered: self.is_covered(ctx) };
            ctx.post(child, surroundings);
        }
    }

    fn look_about(&mut self, ctx: &mut Ctx) {
        let nearest = self.nearest(ctx);
        if nearest != self.cabinet.as_deref() {
            self.cabinet = nearest.map(str::to_owned);
            self.hold(ctx);
        }
    }

    fn nearest<'a>(&self, ctx: &mut Ctx<'a>) -> Option<&'a str> {
        let Hall { cabinets, model, .. } = ctx.content();
        let mut here = cabinets.iter().filter(|(_, cabinet)| Some(&cabinet.area) == self.area.as_ref()).peekable();
        here.peek()?;
        let feet =
            ctx.get::<Me>().filter(|me| me.pose.is_alive() && ctx.claimants::<Cutaway>().is_empty())?.pose.position;
        let distances = here.map(|(id, cabinet)| (id, cabinet.stand().point(model.spot).distance(feet)));
        distances
            .filter(|(_, distance_m)| *distance_m <= model.reach_m)
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .map(|it| it.0)
    }

    fn prompt(&self, ctx: &mut Ctx) -> Option<Prompt> {
        let cabinet = ctx.content::<Hall>().cabinets.get(self.cabinet.as_ref()?)?;
        self.turn.is_none().then(|| Prompt::interact(format!("Play: {}", cabinet.name)))
    }

    /// Holds all that goes with where the player is, and nothing else.
    fn hold(&self, ctx: &mut Ctx) {
        let (Hall { cabinets, model, .. }, is_in_use) = (ctx.content(), self.turn.is_some());
        let world =
            self.cabinet.as_ref().zip(self.turn.as_ref().filter(|turn| turn.has_started())).and_then(|(id, turn)| {
                let experience = cabinets.get(id)?.experience.clone();
                Some(ChildWorld { name: id.clone(), experience, seed: turn.seed, size: model.screen.size_px })
            });
        ctx.claim_or_release(world.map(|world| ChildWorlds(vec![world])));
        ctx.claim_or_release(is_in_use.then_some(Menu));
        ctx.claim_or_release(is_in_use.then_some(Overlay));
        let offer = self.prompt(ctx);
        ctx.claim_or_release(offer);
        ctx.set_or_unset(self.cabinet.clone().map(|cabinet| AtCabinet { cabinet, is_in_use }));
    }
}
