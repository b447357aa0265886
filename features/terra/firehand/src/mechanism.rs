//! How a trigger becomes rounds. Time is in ticks with their fractions, so any cadence is exact on average.

use crate::{
    content::FireMode,
    gun::{Gun, ticks},
};
use keel_contracts::prelude::*;
use terra_contracts::Pull;

/// Rounding must not put a round that is due on a tick into the next.
const DUE_TICKS: f32 = 1e-3;

/// What recent fire has done to a gun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heat {
    /// The rounds on end and the bloom, as of the last round.
    streak: u32,
    bloom: f32,
    pub idle_ticks: f32,
}

impl Heat {
    /// How many rounds it has fired on end.
    pub fn streak(self, gun: &Gun) -> u32 {
        let lasts = ticks(gun.rules().settle_delay_seconds) + gun.rest_ticks(0);
        if self.idle_ticks <= lasts { self.streak } else { 0 }
    }

    /// From 0 to 1.
    pub fn bloom(self, gun: &Gun) -> f32 {
        let settling = (self.idle_ticks - ticks(gun.rules().settle_delay_seconds)).max(0.0);
        (self.bloom - settling / ticks(gun.rules().settle_seconds)).max(0.0)
    }

    /// After one more round.
    pub fn stoked(self, gun: &Gun) -> Self {
        let bloom = (self.bloom(gun) + 1.0 / gun.receiver.bloom_rounds as f32).min(1.0);
        Self { streak: self.streak(gun).saturating_add(1), bloom, idle_ticks: 0.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Step {
    /// Ready, once the wait is over.
    #[default]
    Resting,
    /// Charging or drawing.
    Winding,
    Bursting {
        left: u32,
    },
    Reloading {
        whole_ticks: f32,
    },
}

/// What a gun is given in one tick.
#[derive(Clone, Copy, Default)]
pub struct Handling {
    pub pull: Pull,
    pub wants_reload: bool,
    /// Whether the hands are busy with something that rules out a reload.
    pub is_busy: bool,
    pub hands_full: bool,
    pub magazine: u32,
    pub reserve: u32,
    /// How far time is slowed, from 0 toward 1.
    pub dilation: f32,
}

/// What a gun did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Motion {
    /// `heat` is from before this round.
    Fire {
        power: f32,
        heat: Heat,
    },
    BeginReload,
    FinishReload,
    /// The trigger was pulled with nothing to fire or to load.
    Dry,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Mechanism {
    step: Step,
    /// Until the step ends. Its overshoot is taken off the next step, if that follows at once.
    wait_ticks: f32,
    /// How much longer an early press is remembered.
    queued_ticks: f32,
    pub heat: Heat,
}

impl Mechanism {
    pub fn step(&mut self, gun: &Gun, handling: Handling) -> Option<Motion> {
        self.pass(1.0 - handling.dilation);
        let Handling { pull, magazine, reserve, .. } = handling;
        if pull == Pull::Pressed && gun.mode() != FireMode::SingleShot {
            self.queued_ticks = ticks(gun.rules().queue_seconds);
        }
        let is_due = self.wait_ticks <= DUE_TICKS;
        let reloads =
            reserve > 0 && !handling.is_busy && (handling.wants_reload && magazine < gun.magazine() || magazine == 0);
        match self.step {
            Step::Reloading { .. } => is_due.then(|| {
                (self.step, self.wait_ticks) = (Step::Resting, 0.0);
                Motion::FinishReload
            }),
            Step::Bursting { left } if magazine > 0 => is_due.then(|| self.fire(gun, 1.0, left - 1)),
            _ if reloads => {
                // A reload is no way round a slow cadence.
                let whole_ticks = ticks(gun.reload_seconds(handling.hands_full)).max(self.owed_ticks(gun));
                (self.step, self.wait_ticks) = (Step::Reloading { whole_ticks }, whole_ticks);
                Some(Motion::BeginReload)
            }
            _ if magazine == 0 => {
                self.interrupt(gun);
                (pull == Pull::Pressed).then_some(Motion::Dry)
            }
            Step::Winding => self.wind(gun, pull, is_due),
            _ if is_due => self.pull(gun, pull),
            _ => None,
        }
    }

    /// One tick out of the hands.
    pub fn stow(&mut self, gun: &Gun) {
        self.pass(1.0);
        self.interrupt(gun);
    }

    /// Whether it might as well be new.
    pub fn is_cold(&self, gun: &Gun) -> bool {
        self.step == Step::Resting
            && self.wait_ticks <= DUE_TICKS
            && self.heat.streak(gun) == 0
            && self.heat.bloom(gun) == 0.0
    }

    /// How far it is charged or drawn, from 0 to 1.
    pub fn wound(&self, gun: &Gun) -> f32 {
        if self.step == Step::Winding { (1.0 - self.wait_ticks / gun.cadence_ticks(0)).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// How far it is from its last round to being ready, from 0 to 1.
    pub fn cycled(&self, gun: &Gun) -> f32 {
        1.0 - (self.owed_ticks(gun) / gun.rest_ticks(0).max(1.0)).clamp(0.0, 1.0)
    }

    /// How far through a reload it is, and how many ticks are left.
    pub fn reloading(&self) -> Option<(f32, f32)> {
        let Step::Reloading { whole_ticks } = self.step else { return None };
        Some((1.0 - self.wait_ticks / whole_ticks, self.wait_ticks))
    }

    /// How long until the last round's cycle is over.
    fn owed_ticks(&self, gun: &Gun) -> f32 {
        match self.step {
            Step::Resting => self.wait_ticks,
            Step::Bursting { .. } => gun.rest_ticks(0),
            Step::Reloading { .. } if self.heat.streak > 0 => (gun.rest_ticks(0) - self.heat.idle_ticks).max(0.0),
            Step::Winding | Step::Reloading { .. } => 0.0,
        }
    }

    fn pass(&mut self, ticks: f32) {
        self.wait_ticks = if self.wait_ticks <= DUE_TICKS { 0.0 } else { self.wait_ticks - ticks };
        self.queued_ticks = (self.queued_ticks - ticks).max(0.0);
        self.heat.idle_ticks += ticks;
    }

    fn interrupt(&mut self, gun: &Gun) {
        (self.wait_ticks, self.step, self.queued_ticks) = (self.owed_ticks(gun), Step::Resting, 0.0);
    }

    fn pull(&mut self, gun: &Gun, pull: Pull) -> Option<Motion> {
        let is_pressed = pull == Pull::Pressed || self.queued_ticks > 0.0;
        let fires = match gun.mode() {
            FireMode::FullAuto | FireMode::Beam => pull.is_down(),
            FireMode::Pump => pull.is_down() || is_pressed,
            FireMode::Burst | FireMode::Semi | FireMode::SingleShot => is_pressed,
            FireMode::Charge | FireMode::Draw => {
                if pull.is_down() {
                    self.step = Step::Winding;
                    self.wait_ticks += gun.cadence_ticks(0);
                }
                false
            }
        };
        fires.then(|| self.fire(gun, 1.0, gun.burst() - 1))
    }

    fn wind(&mut self, gun: &Gun, pull: Pull, is_due: bool) -> Option<Motion> {
        let power = if is_due { 1.0 } else { self.wound(gun) };
        let fires = match gun.mode() {
            FireMode::Draw => pull == Pull::Released && power >= gun.rules().least_draw,
            _ => pull.is_down() && is_due,
        };
        if fires {
            self.wait_ticks = self.wait_ticks.min(0.0);
            return Some(self.fire(gun, power, gun.burst() - 1));
        }
        if !pull.is_down() {
            self.interrupt(gun);
        }
        None
    }

    fn fire(&mut self, gun: &Gun, power: f32, left: u32) -> Motion {
        let heat = self.heat;
        (self.heat, self.queued_ticks) = (heat.stoked(gun), 0.0);
        self.step = if left > 0 { Step::Bursting { left } } else { Step::Resting };
        self.wait_ticks += if left > 0 { gun.burst_gap_ticks() } else { gun.rest_ticks(self.heat.streak) };
        Motion::Fire { power, heat }
    }
}
