//! What the player has open, and what each of their choices does.

use crate::{
    content::Presentation,
    forecast::Forecast,
    layout::{self, Help},
    preferences::{Preferences, Switch, WordSize},
    recorder::Recorder,
    tutor::Tutor,
};
use keel_contracts::{
    prelude::*,
    topics::{
        Tone,
        canvas::Point,
        input::{Button, Control, Key, MouseButton, Pointer},
        ui::{Action, UiAction},
    },
};
use starfall_contracts::{
    field::{
        Act, Beat, Campaign, Catalogue, Command, Field, Happening, Hold, Mission, Mode, Refusal, Scene, WatchTimeline,
    },
    gear::{Loadout, Look, Mount, Pick},
};
use stock_contracts::CloseMenus;
use typing_contracts::hub::{FLIGHT_CHECK_PAGE, GoTo, Page, Pages};

pub const ARCADE_PAGE: &str = "arcade";
pub const GUIDE_PAGE: &str = "guide";

/// The ids of the widgets. One that ends in a dot is followed by the id of what it stands for.
pub mod widget {
    pub const SECTOR: &str = "arcade.sector.";
    pub const TIER: &str = "arcade.tier";
    pub const RECOMMENDED: &str = "arcade.recommended";
    pub const CHECKPOINT: &str = "arcade.checkpoint";
    pub const LAUNCH: &str = "arcade.launch";
    pub const FLIGHT_CHECK: &str = "arcade.flight-check";
    pub const WEAPONS: [&str; 2] = ["arcade.primary", "arcade.secondary"];
    pub const CHAPTER: &str = "guide.chapter";
    pub const LESSON: &str = "guide.lesson.";
    pub const HEAR_CHARGE: [&str; 2] = ["guide.hear-charge.0", "guide.hear-charge.1"];
    pub const HEAR_STREAK: [&str; 2] = ["guide.hear-streak.0", "guide.hear-streak.1"];
    pub const CONFIRM: &str = "starfall.confirm";
    pub const AGAIN: &str = "starfall.again";
    pub const LEAVE: &str = "starfall.leave";
    pub const DEBRIEF: &str = "starfall.debrief";
    pub const ABANDON: &str = "starfall.abandon";
}

#[derive(Default, Serialize, Deserialize)]
pub struct Cockpit {
    /// Copies of what every frame needs and seldom changes.
    pub catalogue: Catalogue,
    pub loadout: Loadout,
    pub look: Look,
    pub preferences: Preferences,
    pub tutor: Tutor,
    pub recorder: Recorder,
    pub forecast: Forecast,
    /// Of the guide.
    pub chapter: usize,
    pub pointer: Point,
}

impl Cockpit {
    pub fn recall(&mut self, ctx: &mut Ctx) {
        self.preferences = Preferences::load(ctx);
    }

    pub fn claim_pages(&mut self, ctx: &mut Ctx) {
        let page = |id: &str, title: &str, order| Page { id: id.to_owned(), title: title.to_owned(), order };
        ctx.claim(&Pages(vec![page(ARCADE_PAGE, "Arcade", -100), page(GUIDE_PAGE, "Guide", 900)]));
        self.hold(ctx);
    }

    /// Keeps the run still for as long as a lesson's card or the recorder covers it.
    fn hold(&self, ctx: &mut Ctx) {
        let is_covered = self.recorder.is_open || self.tutor.is_talking(ctx.content::<Presentation>());
        ctx.claim_or_release(is_covered.then_some(Hold));
        ctx.claim_or_release((self.recorder.is_open || self.recorder.is_live).then_some(WatchTimeline));
    }

    pub fn follow(&mut self, happening: &Happening, ctx: &mut Ctx) {
        match happening {
            Happening::Refused(why @ Refusal::NoWords) => ctx.send(Toast::new(why.reason()).tone(Tone::Error)),
            Happening::Began => self.recorder.is_open = false,
            _ => {}
        }
        self.tutor.follow(happening, &self.loadout, &mut self.preferences, ctx);
        self.hold(ctx);
    }

    /// F8 is heard directly, since it works under the pause menu too. It waits for a lesson, which would lie over it.
    pub fn press(&mut self, button: &Button, ctx: &mut Ctx) {
        match (button.control, button.down) {
            (Control::Key(Key::F8), true)
                if self.tutor.class(ctx.content()).is_none()
                    && ctx.get::<Field>().is_some_and(|field| field.mode == Mode::Solo) =>
            {
                self.tutor.is_index_open = false;
                self.recorder.set_open(!self.recorder.is_open);
                self.hold(ctx);
            }
            (Control::Mouse(MouseButton::Left), true) => {
                if let Some(power) = layout::slot_at(self.pointer).filter(|_| ctx.get::<Field>().is_some()) {
                    ctx.send(Command::Act(Act::Use(power)));
                } else if let Some(button) = Help::at(self.pointer) {
                    self.help(button, ctx);
                }
            }
            _ => {}
        }
    }

    pub fn point(&mut self, pointer: &Pointer, ctx: &mut Ctx) {
        self.pointer = layout::pointed_at(pointer);
        self.recorder.point(pointer, ctx);
    }

    fn help(&mut self, button: Help, ctx: &mut Ctx) {
        let is_flying = |field: Field| field.mode == Mode::Solo && !matches!(field.beat, Beat::Over { .. });
        if ctx.get().is_some_and(is_flying) && self.tutor.class(ctx.content()).is_none() {
            match button {
                Help::Relay => self.tutor.revisit(Scene::Relay, ctx),
                Help::Index => self.tutor.is_index_open = true,
            }
            self.hold(ctx);
        }
    }

    pub fn choose(&mut self, action: &UiAction, ctx: &mut Ctx) {
        self.tutor.choose(action, ctx);
        self.recorder.choose(action, ctx);
        self.adjust(action, ctx);
        plan(action, ctx);
        match (action.id.as_str(), &action.kind) {
            (widget::CHAPTER, Action::Select(chapter)) => self.chapter = *chapter as usize,
            (widget::CONFIRM, Action::Click) => ctx.send(Command::Act(Act::Confirm)),
            (widget::LEAVE, Action::Click) | (widget::DEBRIEF, Action::Back) => ctx.send(Command::Leave),
            // The run itself falls back to the checkpoint before that wave.
            (widget::AGAIN, Action::Click) => {
                if let Some(field) = ctx.get::<Field>() {
                    ctx.send(Command::Launch(Mission { start_wave: field.wave.number, ..field.mission }));
                }
            }
            (widget::ABANDON, Action::Click) => {
                self.tutor.dismiss();
                ctx.send(Command::Leave);
                ctx.send(CloseMenus);
            }
            (id, Action::Click) => {
                if let Some(lesson) = id.strip_prefix(widget::LESSON) {
                    self.tutor.open(lesson, ctx);
                }
            }
            _ => {}
        }
        self.hold(ctx);
    }

    /// The rows on the settings screen.
    fn adjust(&mut self, action: &UiAction, ctx: &mut Ctx) {
        match (Switch::ALL.into_iter().find(|switch| switch.row().0 == action.id), &action.kind) {
            (Some(switch), Action::Toggle(is_on)) => self.preferences.set(switch, *is_on),
            (None, Action::Select(index)) if action.id == WordSize::WIDGET => {
                self.preferences.word_size = WordSize::ALL.get(*index as usize).copied().unwrap_or_default();
            }
            _ => return,
        }
        self.preferences.save(ctx);
    }
}

/// The start waves that are earned in a sector.
pub fn checkpoints<'a>(campaign: &'a Campaign, sector: &str) -> &'a [u32] {
    campaign.checkpoints.get(sector).map_or(&[1], Vec::as_slice)
}

/// The choices on the Arcade page.
fn plan(action: &UiAction, ctx: &mut Ctx) {
    let Some(campaign) = ctx.get::<Campaign>() else { return };
    let selected = campaign.selected.clone();
    let mission = match (action.id.as_str(), &action.kind) {
        (widget::LAUNCH, Action::Click) => return ctx.send(Command::Launch(selected)),
        (widget::FLIGHT_CHECK, Action::Click) => return ctx.send(GoTo(FLIGHT_CHECK_PAGE.to_owned())),
        (id, Action::Click) if id == widget::WEAPONS[0] => return ctx.send(Pick(Mount::Primary)),
        (id, Action::Click) if id == widget::WEAPONS[1] => return ctx.send(Pick(Mount::Secondary)),
        (widget::TIER, Action::Slide(tier)) => Mission { tier: tier.round() as u8, ..selected },
        (widget::RECOMMENDED, Action::Click) => Mission { tier: campaign.recommended_tier, ..selected },
        (widget::CHECKPOINT, Action::Select(index)) => {
            let start_wave = checkpoints(&campaign, &selected.sector).get(*index as usize).copied().unwrap_or(1);
            Mission { start_wave, ..selected }
        }
        (id, Action::Click) => {
            let Some(sector) = id.strip_prefix(widget::SECTOR) else { return };
            let start_wave = checkpoints(&campaign, sector).last().copied().unwrap_or(1);
            Mission { sector: sector.to_owned(), start_wave, ..selected }
        }
        _ => return,
    };
    ctx.send(Command::Select(mission));
}
