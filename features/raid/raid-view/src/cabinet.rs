//! The round from the title to a game, its end, the initials and back. The raid's state leads, and this follows.

use crate::{
    initials::Initials,
    pilot::{self, Hands},
    scores::Scores,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        input::{Button, Control, Key, Typed},
        ui::{Action, UiAction},
    },
};
use raid_contracts::{Controls, Definition, Pilot, RaidEvent, RaidState, Start};
use stock_contracts::{Menu, OpenMenu, Playing};

pub const PLAY: &str = "raid.play";
pub const SETTINGS: &str = "raid.settings";
pub const SIGN: &str = "raid.sign";
pub const TITLE: &str = "raid.title";

/// Long enough that a player who is still hammering the fire button skips nothing.
const MOURNING_TICKS: u32 = 2 * TICK_HZ;

/// What the player is looking at. A `place` is this game's index in the high scores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Mode {
    #[default]
    Title,
    Playing,
    Mourning {
        ticks_left: u32,
        place: Option<usize>,
    },
    Signing {
        initials: Initials,
        place: usize,
    },
    Over {
        place: Option<usize>,
    },
}

#[derive(Default, Serialize, Deserialize)]
pub struct Cabinet {
    pub mode: Mode,
    /// A copy of the preset's record, since a view cannot read records.
    pub scores: Scores,
    pub hands: Hands,
    preset: String,
    /// While the raid is away, the mode waits for it.
    has_raid: bool,
}

impl Cabinet {
    pub fn adopt(&mut self, definition: Option<&Definition>, ctx: &mut Ctx) {
        self.has_raid = definition.is_some();
        if let Some(definition) = definition.filter(|definition| definition.id != self.preset) {
            (self.preset, self.mode) = (definition.id.clone(), Mode::Title);
            self.scores = Scores::read(&self.preset, ctx).unwrap_or_else(|why| {
                ctx.send(Toast::new(format!("The high scores were not loaded: {why}")).tone(Tone::Warning));
                Scores::default()
            });
        }
        pilot::claim_controls(ctx);
        self.catch_up(ctx);
    }

    pub fn follow(&mut self, event: &RaidEvent, ctx: &mut Ctx) {
        if matches!(event, RaidEvent::GameStart { .. } | RaidEvent::SnapshotRestored | RaidEvent::GameOver { .. }) {
            self.catch_up(ctx);
        }
    }

    fn catch_up(&mut self, ctx: &mut Ctx) {
        let Some(state) = ctx.get::<RaidState>() else { return ctx.release::<Playing>() };
        self.mode = match (state.pilot, state.outcome(), &self.mode) {
            (Pilot::Autopilot, ..) => Mode::Title,
            (Pilot::Player, None, _) => Mode::Playing,
            (Pilot::Player, Some(_), Mode::Playing) => {
                // It is saved now, under the last initials, so that quitting cannot lose it.
                let place = self.scores.enter(state.score, state.wave);
                if place.is_some() {
                    self.save(ctx);
                }
                Mode::Mourning { ticks_left: MOURNING_TICKS, place }
            }
            (Pilot::Player, Some(_), Mode::Title) => Mode::Over { place: None },
            (Pilot::Player, Some(_), ending) => ending.clone(),
        };
        ctx.claim_or_release((self.mode == Mode::Playing).then_some(Playing));
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        match &mut self.mode {
            Mode::Playing => {
                let held = ctx.get().unwrap_or_else(|| self.hands.unmapped(ctx.content()));
                ctx.send(Controls { pilot: Pilot::Player, input: self.hands.fly(&held) });
            }
            Mode::Mourning { ticks_left: 0, place: None } => self.mode = Mode::Over { place: None },
            &mut Mode::Mourning { ticks_left: 0, place: Some(place) } => {
                self.mode = Mode::Signing { initials: Initials::new(self.scores.last_initials), place };
            }
            Mode::Mourning { ticks_left, .. } => *ticks_left -= 1,
            Mode::Signing { .. } => self.sign(ctx, Initials::tick),
            Mode::Title | Mode::Over { .. } => {}
        }
        self.hands.end_tick();
    }

    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        if button.down && !self.is_listening(ctx) {
            return;
        }
        self.hands.press(button);
        match self.mode {
            Mode::Title if button.down && button.control == Control::Key(Key::Space) => ctx.send(Start::GAME),
            _ => self.sign(ctx, |initials| initials.press(button.control, button.down)),
        }
    }

    pub fn write(&mut self, typed: &Typed, ctx: &mut Ctx) {
        if self.is_listening(ctx) {
            self.sign(ctx, |initials| initials.write(&typed.text));
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (&self.mode, action.id.as_str(), &action.kind) {
            (Mode::Title | Mode::Over { .. }, PLAY, Action::Click) => ctx.send(Start::GAME),
            (Mode::Over { .. }, TITLE, Action::Click) => ctx.send(Start::DEMO),
            (Mode::Signing { .. }, SIGN, Action::Click) => self.sign(ctx, |initials| initials.is_done = true),
            (Mode::Title, SETTINGS, Action::Click) => ctx.send(OpenMenu::Settings),
            _ => {}
        }
    }

    fn is_listening(&self, ctx: &mut Ctx) -> bool {
        self.has_raid && ctx.claimants::<Menu>().is_empty()
    }

    /// Changes the initials, if they are being entered, and saves each change.
    fn sign(&mut self, ctx: &mut Ctx, edit: impl FnOnce(&mut Initials)) {
        let Mode::Signing { initials, place } = &mut self.mode else { return };
        edit(initials);
        let is_changed = self.scores.sign(*place, initials.letters);
        if initials.is_done {
            self.mode = Mode::Over { place: Some(*place) };
        }
        if is_changed {
            self.save(ctx);
        }
    }

    fn save(&self, ctx: &mut Ctx) {
        if let Err(why) = self.scores.write(&self.preset, ctx) {
            ctx.send(Toast::new(format!("The high score was not saved: {why}")).tone(Tone::Warning));
        }
    }
}
