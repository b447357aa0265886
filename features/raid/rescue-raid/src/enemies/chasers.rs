//! The four that go for the craft: hunters, baiters, swarmers and homing mines.

use crate::raid::{Raid, closing, run_down};
use raid_contracts::{Baiter, EnemyMode, EnemyState, Hunter, Mine, Side, Swarmer};

/// The time between a hunter's hops.
const HOP_S: f32 = 0.1;

impl Raid<'_> {
    pub(super) fn hunt(&mut self, enemy: &mut EnemyState, rules: &Hunter) {
        if !run_down(&mut enemy.timer_s, self.dt_s) {
            return;
        }
        let (pace, (dx, dy)) = (self.state.speed, self.to_craft(enemy));
        let gap_y = if dx.abs() <= rules.close { dy } else { dy - rules.avoid.copysign(dy) };
        (enemy.dir, enemy.timer_s) = (Side::of(dx), HOP_S);
        enemy.vx = closing(dx, rules.speed_x * pace, HOP_S);
        enemy.vy = closing(gap_y, rules.speed_y * pace, HOP_S) + self.scatter(rules.hop * pace);
    }

    pub(super) fn bait(&mut self, enemy: &mut EnemyState, rules: &Baiter) {
        if !run_down(&mut enemy.timer_s, self.dt_s) {
            return;
        }
        let (pace, craft, (dx, dy)) = (self.state.speed, self.state.craft, self.to_craft(enemy));
        (enemy.dir, enemy.timer_s) = (Side::of(dx), rules.retarget_s * self.state.random.range(0.5, 1.5));
        enemy.vx = craft.vx + enemy.dir.sign() * rules.speed * pace;
        enemy.vy = craft.vy + (rules.speed_y * pace).copysign(dy);
    }

    pub(super) fn swarm(&self, enemy: &mut EnemyState, rules: &Swarmer) {
        let (pace, (dx, dy)) = (self.state.speed, self.to_craft(enemy));
        if -dx * enemy.dir.sign() > rules.pass {
            enemy.dir = enemy.dir.opposite();
        }
        enemy.mode = if dx * enemy.dir.sign() < 0.0 { EnemyMode::Pass } else { EnemyMode::Seek };
        // Each has its own pace, which strings a swarm out.
        let own_pace = pace * (0.8 + 0.2 * enemy.quirk);
        let most = rules.max_speed_y * pace;
        enemy.vx = enemy.dir.sign() * rules.speed * own_pace;
        enemy.vy = (enemy.vy + (rules.accel * own_pace * self.dt_s).copysign(dy)).clamp(-most, most);
    }

    pub(super) fn home_in(&self, enemy: &mut EnemyState, rules: &Mine) {
        let (pace, (dx, dy)) = (self.state.speed, self.to_craft(enemy));
        let length = |x: f32, y: f32| (x * x + y * y).sqrt().max(1e-3);
        let wanted = rules.speed * pace / length(dx, dy);
        let (change_x, change_y) = (dx * wanted - enemy.vx, dy * wanted - enemy.vy);
        let share = (rules.accel * pace * self.dt_s / length(change_x, change_y)).min(1.0);
        (enemy.dir, enemy.vx, enemy.vy) = (Side::of(dx), enemy.vx + change_x * share, enemy.vy + change_y * share);
    }
}
