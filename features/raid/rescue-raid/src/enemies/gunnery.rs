//! When enemies fire, and where.

use crate::raid::{Raid, run_down};
use raid_contracts::{
    Aim, Behaviour, EnemyKind, EnemyMode, EnemyState, Id, RaidEvent, Shooter, ShotRules, ShotState, ShotStyle,
};

/// The shortest gap between two shots, as a share of the longest.
const SHORTEST_GAP: f32 = 0.25;

/// An enemy's shot, before it is given any speed.
pub fn at_rest(id: Id, enemy: &EnemyState, style: ShotStyle, size: f32, life_s: f32) -> ShotState {
    ShotState {
        id,
        from: Shooter::Enemy(enemy.kind),
        style,
        x: enemy.x,
        y: enemy.y,
        vx: 0.0,
        vy: 0.0,
        gravity: 0.0,
        tail: enemy.x,
        life_s: Some(life_s),
        range: None,
        width: size,
        height: size,
    }
}

impl Raid<'_> {
    pub(super) fn fire_gap_s(&mut self, kind: &EnemyKind) -> f32 {
        kind.shot.map_or(0.0, |shot| shot.interval_s * self.state.fire * self.state.random.range(SHORTEST_GAP, 1.0))
    }

    /// Its clock runs only while it has a shot, so nothing fires in the instant that it comes into view.
    pub(super) fn take_aim(&mut self, enemy: &mut EnemyState, kind: &EnemyKind) {
        let Some(rules) = kind.shot.as_ref().filter(|rules| self.has_a_shot(enemy, kind, rules)) else { return };
        if run_down(&mut enemy.fire_s, self.dt_s) {
            enemy.fire_s = self.fire_gap_s(kind);
            let (style, vx, vy) = self.aim(enemy, rules);
            self.shoot(enemy, |id| ShotState { vx, vy, ..at_rest(id, enemy, style, rules.size, rules.life_s) });
        }
    }

    pub(super) fn shoot(&mut self, enemy: &EnemyState, shot: impl FnOnce(Id) -> ShotState) {
        if self.launch(shot) {
            self.emit(RaidEvent::EnemyFire { enemy: enemy.kind, x: enemy.x, y: enemy.y });
        }
    }

    fn has_a_shot(&self, enemy: &EnemyState, kind: &EnemyKind, rules: &ShotRules) -> bool {
        let (craft, (dx, dy)) = (&self.state.craft, self.to_craft(enemy));
        let is_lined_up = match rules.style {
            Aim::Aimed => true,
            Aim::Forward => dx * enemy.dir.sign() > 0.0,
            Aim::Drop => dy > 0.0,
        };
        is_lined_up
            && dx.abs() <= rules.range
            && rules.reach.is_none_or(|reach| dy.abs() <= reach)
            && craft.is_present()
            && !(matches!(kind.behaviour, Behaviour::Jet(_)) && (craft.landed || enemy.mode != EnemyMode::Seek))
            && self.is_on_screen(enemy.x, 0.0)
    }

    fn aim(&mut self, enemy: &EnemyState, rules: &ShotRules) -> (ShotStyle, f32, f32) {
        let (speed, craft, (dx, dy)) = (rules.speed * self.state.speed, self.state.craft, self.to_craft(enemy));
        let (miss_x, miss_y) = (self.scatter(rules.spread), self.scatter(rules.spread));
        match rules.style {
            Aim::Aimed => {
                let (dx, dy) = (dx + miss_x, dy + miss_y);
                let per_unit = speed / (dx * dx + dy * dy).sqrt().max(1e-3);
                // With the craft's velocity added, the shot flies straight at it in the craft's own frame.
                let lead = if self.state.random.chance(rules.lead) { 1.0 } else { 0.0 };
                (ShotStyle::Aimed, dx * per_unit + craft.vx * lead, dy * per_unit + craft.vy * lead)
            }
            Aim::Forward => {
                (ShotStyle::Forward, enemy.dir.sign() * speed, speed * miss_y / rules.range.max(rules.spread))
            }
            Aim::Drop => (ShotStyle::Drop, speed * miss_x / dy.max(rules.spread), speed),
        }
    }
}
