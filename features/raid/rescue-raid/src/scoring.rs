//! What each deed is worth, and the awards that a score earns.

use crate::raid::Raid;
use raid_contracts::{Definition, Delivery, EnemyKind, Objective, RaidEvent, RaidState, Source};

/// Something that scores.
pub enum Deed<'a> {
    Kill(&'a EnemyKind),
    Open(&'a Source),
    /// Catching a target while holding this many.
    Catch(u32),
    /// Setting a target down, or seeing one through a zone's door.
    Deliver,
    /// A dropped target landed alive.
    SafeFall,
    ShotDown,
    /// Ending a wave with this many targets alive.
    ClearWave(u32),
}

/// The scoring rules. Change one and rebuild this crate, and the running game takes it up.
fn points(deed: Deed, def: &Definition, state: &RaidState) -> u32 {
    match deed {
        Deed::Kill(kind) => kind.score,
        Deed::Open(source) => source.score,
        Deed::Catch(held) => {
            let scores = &def.targets.catch_scores;
            scores.get(held as usize).or(scores.last()).copied().unwrap_or(0)
        }
        Deed::Deliver => match def.targets.delivery {
            Delivery::Ground { score } | Delivery::Zone { score, .. } => score,
        },
        Deed::SafeFall => def.targets.safe_land_score,
        Deed::ShotDown => def.craft.bullet_score,
        Deed::ClearWave(survivors) => match def.rules.objective {
            Objective::Destroy => survivors.saturating_mul(def.wave(state.wave).bonus_per_target),
            Objective::Rescue { bonus: None, .. } => 0,
            Objective::Rescue { bonus: Some(bonus), .. } if state.tally.killed == 0 => bonus.perfect,
            Objective::Rescue { bonus: Some(bonus), goal } => {
                let goal = if goal == 0 { state.targets.len() as u32 } else { goal };
                goal.saturating_sub(state.tally.killed).saturating_mul(bonus.per_saved)
            }
        },
    }
}

impl Raid<'_> {
    /// Pays for a deed, and says how much.
    pub fn score(&mut self, deed: Deed) -> u32 {
        let points = points(deed, self.def, self.state);
        self.add_points(points);
        points
    }

    pub fn add_points(&mut self, points: u32) {
        if self.state.outcome().is_some() {
            return;
        }
        let before = self.state.score;
        self.state.score = before.saturating_add(points.into());
        self.aim_for_next_award();
        if let Some(awards) = self.def.craft.awards {
            let earned = (self.state.score / u64::from(awards.every) - before / u64::from(awards.every)) as u32;
            self.grant(earned.saturating_mul(awards.lives), earned.saturating_mul(awards.smart_bombs));
        }
    }

    pub fn aim_for_next_award(&mut self) {
        let (score, every) = (self.state.score, self.def.craft.awards.map(|awards| u64::from(awards.every)));
        self.state.next_award = every.map_or(0, |every| (score - score % every).saturating_add(every));
    }

    pub fn grant(&mut self, lives: u32, smart_bombs: u32) {
        if self.state.outcome().is_none() && (lives, smart_bombs) != (0, 0) {
            let state = &mut *self.state;
            state.lives = state.lives.saturating_add(lives);
            state.smart_bombs = state.smart_bombs.saturating_add(smart_bombs).min(self.def.craft.max_smart_bombs);
            self.events.push(RaidEvent::ExtraLife { lives: state.lives, smart_bombs: state.smart_bombs });
        }
    }
}
