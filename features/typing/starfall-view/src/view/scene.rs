//! All that one frame of a run is drawn from.

use super::ink::between;
use crate::{cockpit::Cockpit, content::Presentation, layout};
use keel_contracts::topics::canvas::Point;
use starfall_contracts::{
    field::{Beat, CueReason, Field, Mechanic, Mode, Power, SectorEntry, Target, action},
    gear::{Hardpoint, Loadout},
};
use stock_contracts::{Bindings, Device};

pub struct Scene<'a> {
    pub field: &'a Field,
    pub cockpit: &'a Cockpit,
    pub content: &'a Presentation,
    pub keys: &'a Keys,
    /// For what idles. It stands still under reduced motion.
    pub seconds: f32,
    pub alpha: f32,
    pub is_still: bool,
}

impl Scene<'_> {
    pub fn is_running(&self) -> bool {
        self.field.beat == Beat::Combat && self.field.halt.is_none()
    }

    pub fn at(&self, target: &Target) -> Point {
        layout::point(if self.is_running() { between(target.was_at, target.at, self.alpha) } else { target.at })
    }

    /// The share of a power-up's time that is left, while it lasts.
    pub fn active(&self, power: Power) -> Option<f32> {
        self.field.ship.slots[power as usize].active.map(|(_, share)| share)
    }

    /// Of the boss's phase.
    pub fn mechanic(&self) -> Option<Mechanic> {
        self.field.boss.as_ref().and_then(|boss| boss.phases.get(usize::from(boss.phase)).copied())
    }

    /// Whether the passage has ended, and is only in sight while the hands stop.
    pub fn is_outgoing(&self) -> bool {
        matches!(self.field.beat, Beat::Cue { reason: CueReason::Phase | CueReason::CoreClosed, .. })
            && self.field.passage.as_ref().is_some_and(|passage| passage.is_closing)
    }

    pub fn is_race(&self) -> bool {
        matches!(self.field.mode, Mode::Race { .. })
    }

    pub fn hardpoint(&self) -> &Hardpoint {
        hardpoint(&self.cockpit.loadout, self.field.ship.mount)
    }

    pub fn sector(&self) -> Option<&SectorEntry> {
        self.cockpit.catalogue.sector(&self.field.mission.sector)
    }

    /// What Flight Control says of a wave.
    pub fn dispatch(&self, wave: u32) -> Option<&String> {
        self.sector()?.dispatches.get(wave.checked_sub(1)? as usize)
    }
}

pub fn hardpoint(loadout: &Loadout, mount: u8) -> &Hardpoint {
    loadout.hardpoints().nth(mount.into()).unwrap_or(&loadout.primary)
}

/// Which of a sector's groups a wave is in.
pub fn group_index(sector: Option<&SectorEntry>, wave: u32) -> usize {
    sector.and_then(|sector| sector.groups.iter().position(|group| wave <= group.last_wave)).unwrap_or(0)
}

/// What the player's keys are called.
pub struct Keys(pub Bindings);

impl Keys {
    pub fn of(&self, action: &str) -> &str {
        self.0.action(action).and_then(|action| action.on(Device::Keyboard).next()).map_or("?", |key| &key.label)
    }

    /// The text with each `{action}` replaced by its key.
    pub fn name_in(&self, text: &str) -> String {
        let actions = [action::DISCHARGE, action::FLARE, action::SWAP].into_iter().chain(action::POWERS);
        actions.fold(text.to_owned(), |text, action| text.replace(&format!("{{{action}}}"), self.of(action)))
    }
}
