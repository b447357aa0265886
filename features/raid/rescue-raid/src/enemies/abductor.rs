//! Abductors: find a target, seize it, lift it away, and become something worse.

use crate::raid::{Raid, closing};
use raid_contracts::{
    Abductor, Behaviour, EnemyMode, EnemyState, KindId, LossCause, RaidEvent, Side, TargetMode, TargetState,
};

impl<'a> Raid<'a> {
    pub fn abductor(&self, kind: KindId) -> Option<&'a Abductor> {
        match &self.def.kind(kind)?.behaviour {
            Behaviour::Abductor(rules) => Some(rules),
            _ => None,
        }
    }

    /// Once the world is lost, an abductor comes already changed.
    pub fn arrives_as(&self, kind: KindId) -> KindId {
        self.state.world_lost.then(|| self.abductor(kind)).flatten().map_or(kind, |rules| rules.becomes)
    }

    pub(super) fn abduct(&mut self, enemy: &mut EnemyState, rules: &Abductor) {
        let is_fair_game = |target: &TargetState| match enemy.mode {
            EnemyMode::Lift => target.carrier == Some(enemy.id),
            _ => target.mode.is_afoot(),
        };
        let quarry = self.state.targets.iter().position(|it| Some(it.id) == enemy.target && is_fair_game(it));
        match (enemy.mode, quarry) {
            (EnemyMode::Lift, Some(_)) => self.lift(enemy, rules),
            (EnemyMode::Descend, Some(index)) => self.descend(enemy, rules, index),
            _ => {
                let quarry = quarry.or_else(|| self.next_quarry()).map(|index| self.state.targets[index]);
                self.seek(enemy, rules, quarry);
            }
        }
    }

    /// Targets are handed out in turn, so that abductors spread over them.
    fn next_quarry(&mut self) -> Option<usize> {
        let (targets, cursor) = (&self.state.targets, self.state.target_cursor as usize);
        let mut in_turn = (0..targets.len()).map(|step| (cursor + step) % targets.len());
        let index = in_turn.find(|index| targets[*index].mode.is_afoot())?;
        self.state.target_cursor = index as u32 + 1;
        Some(index)
    }

    fn seek(&self, enemy: &mut EnemyState, rules: &Abductor, quarry: Option<TargetState>) {
        let (pace, hover_y) = (self.state.speed, self.def.ground_at(enemy.x) - rules.hover);
        (enemy.mode, enemy.target) = (EnemyMode::Seek, quarry.map(|target| target.id));
        if let Some(dx) = quarry.map(|target| self.def.delta(enemy.x, target.x)) {
            enemy.dir = Side::of(dx);
            if dx.abs() <= rules.align.max(rules.speed * pace * self.dt_s) {
                enemy.mode = EnemyMode::Descend;
            }
        }
        enemy.vx = enemy.dir.sign() * rules.speed * pace;
        enemy.vy = closing(hover_y - enemy.y, rules.climb * pace, self.dt_s);
    }

    fn descend(&mut self, enemy: &mut EnemyState, rules: &Abductor, index: usize) {
        let (pace, target) = (self.state.speed, &mut self.state.targets[index]);
        let grab_y = (target.y - rules.grab_offset).max(self.def.world.top);
        let (dx, dy) = (self.def.delta(enemy.x, target.x), grab_y - enemy.y);
        enemy.vx = closing(dx, rules.speed * pace, self.dt_s);
        enemy.vy = closing(dy, rules.grab_speed * pace, self.dt_s);
        if dx.abs() <= self.def.targets.width && dy.abs() <= self.def.targets.height / 4.0 {
            (target.mode, target.carrier, target.waving) = (TargetMode::Captured, Some(enemy.id), false);
            enemy.mode = EnemyMode::Lift;
            self.events.push(RaidEvent::TargetCaptured { id: target.id, by: enemy.id, x: target.x, y: target.y });
        }
    }

    fn lift(&mut self, enemy: &mut EnemyState, rules: &Abductor) {
        (enemy.vx, enemy.vy) = (0.0, -rules.climb * self.state.speed);
        if enemy.y <= rules.lift_to {
            self.kill_targets(LossCause::Abducted, |target| target.carrier == Some(enemy.id));
            self.convert(enemy, rules.becomes);
        }
    }

    pub fn convert_every_abductor(&mut self) {
        for index in 0..self.state.enemies.len() {
            let mut enemy = self.state.enemies[index];
            if let Some(rules) = self.abductor(enemy.kind) {
                self.convert(&mut enemy, rules.becomes);
                self.state.enemies[index] = enemy;
            }
        }
    }

    fn convert(&mut self, enemy: &mut EnemyState, to: KindId) {
        let Some(kind) = self.def.kind(to) else { return };
        self.emit(RaidEvent::EnemyConverted { id: enemy.id, from: enemy.kind, to, x: enemy.x, y: enemy.y });
        let (mode, fire_s) = (EnemyMode::Seek, self.fire_gap_s(kind));
        *enemy =
            EnemyState { kind: to, hp: kind.hp, mode, target: None, vx: 0.0, vy: 0.0, fire_s, timer_s: 0.0, ..*enemy };
    }
}
