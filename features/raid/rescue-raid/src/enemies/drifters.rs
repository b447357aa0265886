//! The two that keep their own course: bombers and pods.

use super::gunnery::at_rest;
use crate::raid::{Raid, closing};
use raid_contracts::{Behaviour, Bomber, EnemyState, Pod, RaidEvent, Shooter, ShotState, ShotStyle, Swarmer};

/// A bomber eases toward its height over this time.
const SETTLE_S: f32 = 0.5;

impl Raid<'_> {
    pub(super) fn lay_mines(&mut self, enemy: &mut EnemyState, rules: &Bomber) {
        let (world, speed, (_, dy)) = (&self.def.world, rules.speed * self.state.speed, self.to_craft(enemy));
        let is_engaged = self.is_on_screen(enemy.x, 0.0) && self.state.craft.is_present();
        let wanted_y = if is_engaged {
            (self.state.craft.y - rules.keep_away.copysign(dy)).clamp(world.top, world.bottom)
        } else {
            rules.cruise_min + (rules.cruise_max - rules.cruise_min) * enemy.quirk
        };
        enemy.vx = enemy.dir.sign() * speed;
        enemy.vy = closing(wanted_y - enemy.y, speed / 2.0, SETTLE_S.max(self.dt_s));
        if is_engaged && self.state.random.chance(rules.mine_rate * self.dt_s / self.state.fire) {
            let is_ours = |shot: &&ShotState| shot.style == ShotStyle::Mine && shot.from == Shooter::Enemy(enemy.kind);
            if (self.state.shots.iter().filter(is_ours).count() as u32) < rules.max_mines
                && self.launch(|id| at_rest(id, enemy, ShotStyle::Mine, rules.mine_size, rules.mine_life_s))
            {
                self.emit(RaidEvent::MineLaid { x: enemy.x, y: enemy.y });
            }
        }
    }

    pub(super) fn drift(&self, enemy: &mut EnemyState, rules: &Pod) {
        let speed = rules.speed * self.state.speed;
        let slant = enemy.quirk * 2.0 - 1.0;
        enemy.vx = enemy.dir.sign() * speed;
        // It keeps the vertical heading that a bounce gave it.
        enemy.vy = (speed * slant).copysign(if enemy.vy == 0.0 { slant } else { enemy.vy });
    }

    pub(super) fn burst(&mut self, rules: &Pod, x: f32, y: f32) {
        let rolled = rules.min + self.state.random.below(rules.max - rules.min + 1);
        let room = rules.cap.saturating_sub(self.state.alive(self.arrives_as(rules.releases)));
        let fling = match self.def.kind(rules.releases).map(|kind| kind.behaviour) {
            Some(Behaviour::Swarmer(Swarmer { max_speed_y, .. })) => max_speed_y,
            _ => rules.speed,
        };
        let mut released = 0;
        for _ in 0..rolled.min(room) {
            let (dir, vy) = (self.random_side(), self.scatter(fling));
            if let Some(enemy) = self.spawn(rules.releases, x, y) {
                (enemy.dir, enemy.vy) = (dir, vy);
                released += 1;
            }
        }
        self.emit(RaidEvent::PodBurst { x, y, released });
    }
}
