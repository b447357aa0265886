//! Draws the open screen. Its trees are built when something changes, and shown again in every other frame.

mod bag;
mod channels;
mod chrome;
mod dialog;
mod doll;
mod frame;
mod grid;
mod inspect;
mod locker;
mod plate;
mod powers;
mod sets;
mod studio;
mod tile;
mod tooltip;

pub use tile::depict;

use crate::{
    client::Client,
    content::{Icons, Resistance},
    page::{Page, Since},
    seen::Seen,
    widget::OPEN,
};
use campaign_contracts::{DECK_SLOT, Overlay};
use gear_contracts::{Gear, GearId, Prepared};
use keel_contracts::{
    glam::Vec2,
    prelude::*,
    topics::{
        display::Display,
        input::Pointer,
        ui::{Fill, Node, Screen},
    },
};
use studio::Showing;
use terra_contracts::{Me, Seat, Vitals};
use tooltip::Tooltip;

/// In points, at a UI scale of 1.
const WINDOW_HEIGHT: f32 = 720.0;
const REFUSAL_TICKS: u64 = 300;
/// An item that has changed glows for this many steps, each of two ticks.
const GLOW_STEPS: u64 = 10;

/// All that the trees are built from.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub page: &'a Page,
    pub seen: &'a Seen,
    pub icons: &'a Icons,
    pub resistance: &'a Resistance,
    pub live: &'a Live,
}

impl<'a> Sight<'a> {
    /// How much narrower than its full width the window makes the screen.
    pub fn squeeze(self) -> f32 {
        (frame::WIDTH + 2.0 * frame::MARGIN - self.live.window.x).max(0.0)
    }

    /// The side of a cell, for this many columns that bear the whole squeeze. A grid cannot be left to shrink by itself,
    /// since its picture and its widgets would part.
    pub fn cell_side(self, full: f32, columns: u8) -> f32 {
        (full - self.squeeze() / f32::from(columns)).floor().max(full / 3.0)
    }

    pub fn carried(self) -> Option<&'a Gear> {
        self.seen.gear(self.page.carried?.id)
    }
}

/// What changes with no word from the client.
#[derive(PartialEq)]
pub struct Live {
    version: u64,
    /// In points.
    pub window: Vec2,
    pub vitals: Vitals,
    /// The seat of the weapon in hand.
    pub drawn: Option<Seat>,
    pub shows_refusal: bool,
    /// The item that has just changed, and how brightly it glows, from 0 to 1.
    pub glow: Option<(GearId, f32)>,
}

struct Built {
    live: Live,
    screens: Vec<Prepared<Screen>>,
    tooltip: Option<(Tooltip, Prepared<Screen>)>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct View {
    #[serde(default)]
    pub showing: Showing,
    /// The focus stays on an item when the pointer leaves it, so its tooltip gives way once the pointer comes under it.
    #[serde(skip)]
    is_tooltip_in_the_way: bool,
    #[serde(skip)]
    built: Option<Built>,
}

impl View {
    pub fn point(&mut self, pointer: &Pointer) {
        self.showing.turntable.drag(pointer);
        if let Some(built @ Built { tooltip: Some((tooltip, _)), .. }) = &self.built {
            self.is_tooltip_in_the_way =
                tooltip.covers(pointer.on_canvas(built.live.window.to_array())[0] - built.live.window.x / 2.0);
        }
    }

    pub fn draw(&mut self, client: &Client, frame: &Frame, stage: &mut Stage) {
        let Some(page) = &client.page else {
            self.built = None;
            self.showing.rest();
            // The Command Deck is an overlay.
            if !stage.claimants::<Overlay>().is_empty() {
                stage.show(Fill::new(DECK_SLOT, Node::button(OPEN, "Character")));
            }
            return;
        };
        let (display, tick) = (stage.get::<Display>().unwrap_or_default(), stage.tick());
        let glow = |Since { tick: since, what }: &Since<GearId>| {
            let left = GLOW_STEPS.checked_sub(tick.saturating_sub(*since) / 2).filter(|_| !display.reduced_motion)?;
            Some((*what, left as f32 / GLOW_STEPS as f32))
        };
        let live = Live {
            version: client.version,
            window: Vec2::from(frame.canvas_size([0.0, WINDOW_HEIGHT])) / display.ui_scale,
            vitals: stage.row(page.body).unwrap_or_default(),
            drawn: stage
                .get::<Me>()
                .and_then(|Me { pose, .. }| pose.hands.right.or(pose.hands.left))
                .map(|held| held.seat),
            shows_refusal: page.refusal.as_ref().is_some_and(|refusal| tick < refusal.tick + REFUSAL_TICKS),
            glow: page.changed.as_ref().and_then(glow),
        };
        let (icons, resistance) = (stage.content(), stage.content());
        let sight = Sight { page, seen: &client.seen, icons, resistance, live: &live };
        self.showing.draw(sight, &display, frame, stage);
        let built = match self.built.take() {
            Some(built) if built.live == live => built,
            stale => {
                let screens = [frame::screen(sight)].into_iter().chain(dialog::screen(sight));
                let screens = screens.map(|screen| Prepared::from(&screen)).collect();
                let tooltip = tooltip::tooltip(sight);
                self.is_tooltip_in_the_way &= stale.is_some_and(|stale| stale.tooltip.map(|it| it.0) == tooltip);
                let tooltip = tooltip.map(|tooltip| {
                    let screen = Prepared::from(&tooltip.screen);
                    (tooltip, screen)
                });
                Built { live, screens, tooltip }
            }
        };
        let tooltip = built.tooltip.iter().filter(|_| !self.is_tooltip_in_the_way).map(|(_, screen)| screen);
        built.screens.iter().chain(tooltip).for_each(|screen| stage.show(screen.clone()));
        self.built = Some(built);
    }
}
