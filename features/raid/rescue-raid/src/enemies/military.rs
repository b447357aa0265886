//! Tanks and jets.

use super::gunnery::at_rest;
use crate::raid::{Raid, closing};
use raid_contracts::{EnemyKind, EnemyMode, EnemyState, Jet, ShotState, ShotStyle, Side, Tank};

/// A jet stays this many of the craft's heights over the ground, so its bombs can be seen falling.
const JET_CLEARANCE: f32 = 4.0;

/// A jet is gone once it is this share of the window beyond it.
const WELL_PAST: f32 = 0.5;

impl Raid<'_> {
    pub(super) fn roll(&self, enemy: &mut EnemyState, rules: &Tank) {
        let (dx, _) = self.to_craft(enemy);
        let gap = dx.abs() - (rules.standoff + rules.spread * enemy.quirk);
        let advances = dx.abs() <= rules.engage && gap > 0.0;
        (enemy.dir, enemy.mode) = (Side::of(dx), if advances { EnemyMode::Seek } else { EnemyMode::Hold });
        (enemy.vx, enemy.vy) = (if advances { enemy.dir.sign() * rules.speed * self.state.speed } else { 0.0 }, 0.0);
    }

    pub(super) fn keep_on_its_ground(&self, enemy: &mut EnemyState, kind: &EnemyKind) {
        if let Some(territory) = self.def.territory.filter(|_| !self.def.in_territory(enemy.x)) {
            let distance = |x| self.def.delta(enemy.x, x).abs();
            let border = if distance(territory.x0) <= distance(territory.x1) { territory.x0 } else { territory.x1 };
            (enemy.x, enemy.vx, enemy.mode) = (self.def.world.confine(border), 0.0, EnemyMode::Hold);
        }
        enemy.y = self.def.standing_y(enemy.x, kind.height).max(self.def.world.top);
    }

    pub(super) fn strafe(&mut self, enemy: &mut EnemyState, kind: &EnemyKind, rules: &Jet) {
        let (pace, craft, (dx, _)) = (self.state.speed, self.state.craft, self.to_craft(enemy));
        let lowest = self.def.ground_at(enemy.x) - self.def.craft.height * JET_CLEARANCE;
        (enemy.vx, enemy.vy) = (enemy.dir.sign() * rules.speed * pace, 0.0);
        if enemy.mode == EnemyMode::Seek {
            enemy.vy = closing(craft.y.min(lowest) - enemy.y, rules.track * pace, self.dt_s);
            let release_error = kind.shot.map_or(0.0, |shot| shot.spread * (enemy.quirk * 2.0 - 1.0));
            if self.def.in_territory(enemy.x) && !self.def.in_territory(enemy.x + enemy.vx * self.dt_s) {
                // It breaks off at the border, so the base is a refuge.
                enemy.mode = EnemyMode::Pass;
            } else if dx * enemy.dir.sign() <= release_error {
                enemy.mode = EnemyMode::Pass;
                let may_bomb = rules.bomb_landed && craft.landed && craft.alive && self.is_on_screen(enemy.x, 0.0);
                if let Some(shot) = kind.shot.filter(|_| may_bomb) {
                    let bomb = |id| at_rest(id, enemy, ShotStyle::Drop, shot.size, shot.life_s);
                    self.shoot(enemy, |id| ShotState { gravity: shot.speed, ..bomb(id) });
                }
            }
        } else if !self.is_on_screen(enemy.x, kind.width) {
            enemy.mode = EnemyMode::Away;
        }
    }

    pub(super) fn has_left(&self, jet: &EnemyState) -> bool {
        // A small planet has no place that is well past the window, but the far side will do.
        let furthest = (self.def.world.width - self.def.view.width) / 4.0;
        jet.mode == EnemyMode::Away && !self.is_on_screen(jet.x, (self.def.view.width * WELL_PAST).min(furthest))
    }
}
