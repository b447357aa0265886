//! Targets: walking, abduction, falling, being caught and set down, and being lost.

use crate::{hitbox::Hitbox, raid::Raid, scoring::Deed};
use raid_contracts::{Delivery, EnemyMode, LossCause, Objective, RaidEvent, SourceId, Tally, TargetMode, TargetState};

impl Raid<'_> {
    /// Adds a target on the ground at `x`, or inside the source there.
    pub fn add_target(&mut self, x: f32, source: Option<SourceId>) {
        let (id, dir, y) = (self.new_id(), self.random_side(), self.def.standing_y(x, self.def.targets.height));
        let mode = if source.is_some() { TargetMode::Held } else { TargetMode::Walking };
        let (carrier, dropped, waving) = (None, false, false);
        self.state.targets.push(TargetState {
            id,
            x,
            y,
            vy: 0.0,
            mode,
            dir,
            carrier,
            source,
            home: x,
            dropped,
            waving,
        });
    }

    pub fn move_targets(&mut self) {
        for index in 0..self.state.targets.len() {
            let mut target = self.state.targets[index];
            match target.mode {
                TargetMode::Held | TargetMode::Rescued | TargetMode::Dead => continue,
                TargetMode::Walking | TargetMode::Running => {
                    if !self.make_for_craft(&mut target) {
                        self.stroll(&mut target);
                    }
                }
                TargetMode::Captured => self.hang_from_abductor(&mut target),
                TargetMode::Falling => self.fall(&mut target),
                TargetMode::Carried => self.hang_from_craft(&mut target),
                TargetMode::Aboard => (target.x, target.y) = (self.state.craft.x, self.state.craft.y),
                TargetMode::Leaving => self.walk_to_door(&mut target),
            }
            self.state.targets[index] = target;
        }
    }

    /// Moves a target along the ground.
    pub fn walk(&self, target: &mut TargetState, vx: f32) {
        target.x = self.def.world.confine(target.x + vx * self.dt_s);
        target.y = self.def.standing_y(target.x, self.def.targets.height);
    }

    fn stroll(&mut self, target: &mut TargetState) {
        let (world, rules) = (&self.def.world, &self.def.targets);
        (target.mode, target.waving) = (TargetMode::Walking, false);
        let ahead = target.dir.sign();
        let has_strayed = target.source.is_some() && world.delta(target.home, target.x) * ahead >= rules.wander;
        let is_at_end = !world.wrap && target.x == world.width * ahead.max(0.0);
        if has_strayed || is_at_end || self.state.random.chance(rules.turn_rate * self.dt_s) {
            target.dir = target.dir.opposite();
        }
        self.walk(target, target.dir.sign() * rules.walk_speed);
    }

    /// However its abductor ends, the target falls.
    fn hang_from_abductor(&mut self, target: &mut TargetState) {
        let carrier = self.state.enemies.iter().find(|enemy| Some(enemy.id) == target.carrier);
        let holder = carrier.filter(|enemy| enemy.mode == EnemyMode::Lift && enemy.target == Some(target.id));
        match holder.and_then(|enemy| Some((enemy, self.abductor(enemy.kind)?))) {
            Some((enemy, rules)) => (target.x, target.y, target.vy) = (enemy.x, enemy.y + rules.grab_offset, enemy.vy),
            None => {
                (target.mode, target.carrier, target.vy, target.dropped) = (TargetMode::Falling, None, 0.0, true);
                self.emit(RaidEvent::TargetDropped { id: target.id, x: target.x, y: target.y });
            }
        }
    }

    fn fall(&mut self, target: &mut TargetState) {
        let (def, rules) = (self.def, &self.def.targets);
        let ground = def.standing_y(target.x, rules.height);
        target.vy = (target.vy + rules.gravity * self.dt_s).min(rules.max_fall);
        target.y = (target.y + target.vy * self.dt_s).min(ground);
        let (TargetState { id, x, y, .. }, craft, load) = (*target, self.state.craft, self.state.load());
        let is_touched = craft.is_present() && Hitbox::craft(def, &craft).touches(Hitbox::target(def, target), def);
        if rules.catch && is_touched && load < def.craft.capacity {
            (target.mode, target.vy, target.dropped) = (TargetMode::Carried, 0.0, false);
            let score = self.score(Deed::Catch(load));
            self.emit(RaidEvent::TargetCaught { id, x, y, score });
        } else if y >= ground && target.vy > rules.safe_speed {
            self.kill_target(target, LossCause::Fall);
        } else if y >= ground {
            let score = if target.dropped { self.score(Deed::SafeFall) } else { 0 };
            (target.mode, target.vy, target.dropped) = (TargetMode::Walking, 0.0, false);
            self.emit(RaidEvent::TargetLanded { id, x, y, score });
        }
    }

    fn hang_from_craft(&mut self, target: &mut TargetState) {
        let (def, craft) = (self.def, self.state.craft);
        let ground = def.standing_y(craft.x, def.targets.height);
        (target.x, target.y) = (craft.x, (craft.y + def.craft.carry_offset).min(ground));
        let is_down = craft.is_present() && (craft.landed || target.y >= ground);
        if is_down && matches!(def.targets.delivery, Delivery::Ground { .. }) {
            (target.mode, target.y, target.home) = (TargetMode::Walking, ground, craft.x);
            let score = self.score(Deed::Deliver);
            self.emit(RaidEvent::TargetSetDown { id: target.id, x: target.x, y: target.y, score });
            if def.rules.objective != Objective::Destroy {
                self.rescue(target, 0);
            }
        }
    }

    pub fn rescue(&mut self, target: &mut TargetState, score: u32) {
        let rescued = self.state.targets_in(TargetMode::Rescued) + 1;
        target.mode = TargetMode::Rescued;
        self.emit(RaidEvent::TargetRescued { id: target.id, score, rescued });
    }

    pub fn kill_targets(&mut self, cause: LossCause, is_doomed: impl Fn(&TargetState) -> bool) {
        for index in 0..self.state.targets.len() {
            let mut target = self.state.targets[index];
            if is_doomed(&target) {
                self.kill_target(&mut target, cause);
                self.state.targets[index] = target;
            }
        }
    }

    fn kill_target(&mut self, target: &mut TargetState, cause: LossCause) {
        (target.mode, target.carrier, target.vy, target.waving) = (TargetMode::Dead, None, 0.0, false);
        self.emit(RaidEvent::TargetKilled { id: target.id, x: target.x, y: target.y, cause });
    }

    /// Brings the tally up to date, and ends the world if it shows nobody left.
    pub fn count_targets(&mut self) {
        let mut tally = Tally { trips: self.state.tally.trips, ..Tally::default() };
        for target in &self.state.targets {
            *match target.mode {
                TargetMode::Rescued => &mut tally.rescued,
                TargetMode::Dead => &mut tally.killed,
                TargetMode::Carried | TargetMode::Aboard | TargetMode::Leaving => &mut tally.aboard,
                _ => &mut tally.remaining,
            } += 1;
        }
        self.state.tally = tally;
        let all_are_lost = tally.killed > 0 && tally.killed as usize == self.state.targets.len();
        if all_are_lost && self.def.targets.world_loss && !self.state.world_lost {
            self.state.world_lost = true;
            self.emit(RaidEvent::WorldDestroyed);
            self.convert_every_abductor();
        }
    }
}
