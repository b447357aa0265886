//! Shots, beams, bombs and laid mines: their flight, and what they hit.

use crate::{
    hitbox::Hitbox,
    raid::{Raid, run_down},
};
use raid_contracts::{Id, LossCause, RaidEvent, ShotState, ShotStyle, Surface, TargetMode, WreckCause};

/// A beam grows because its tail moves at only this share of its head's speed.
const BEAM_TAIL_PACE: f32 = 0.4;

/// A beam's length is measured the short way round, so it stays under this share of the world.
const LONGEST_BEAM: f32 = 0.45;

/// The craft's shot uses up its range at least this fast, so that one at rest cannot hang forever.
const LEAST_PACE: f32 = 20.0;

#[derive(Clone, Copy)]
enum Victim {
    Craft,
    Enemy(Id),
    Target(Id),
    /// An index into the preset's sources.
    Source(usize),
}

impl Raid<'_> {
    /// Adds a shot, and says whether the budget had room for it.
    pub fn launch(&mut self, shot: impl FnOnce(Id) -> ShotState) -> bool {
        let has_room = self.state.shots.len() < self.def.rules.max_shots as usize;
        if has_room {
            let shot = shot(self.new_id());
            self.state.shots.push(shot);
        }
        has_room
    }

    pub fn move_shots(&mut self) {
        let mut shots = std::mem::take(&mut self.state.shots);
        shots.retain_mut(|shot| {
            let flies_on = self.advance(shot);
            !self.strike(shot) && flies_on
        });
        self.state.shots = shots;
    }

    /// Moves a shot, and says whether it has further to go.
    fn advance(&self, shot: &mut ShotState) -> bool {
        let (world, dt_s) = (&self.def.world, self.dt_s);
        shot.vy += shot.gravity * dt_s;
        let (x, is_beam) = (shot.x + shot.vx * dt_s, shot.style == ShotStyle::Beam);
        shot.tail = if is_beam {
            let length = world.delta(shot.tail, shot.x) + shot.vx * dt_s * (1.0 - BEAM_TAIL_PACE);
            world.confine(x - length.abs().min(world.width * LONGEST_BEAM).copysign(length))
        } else {
            shot.x
        };
        (shot.x, shot.y) = (world.confine(x), shot.y + shot.vy * dt_s);
        let travel = (shot.vx * shot.vx + shot.vy * shot.vy).sqrt().max(LEAST_PACE) * dt_s;
        let is_spent = shot.life_s.as_mut().is_some_and(|life_s| run_down(life_s, dt_s))
            || shot.range.as_mut().is_some_and(|range| run_down(range, travel));
        let is_gone = !world.wrap && shot.x != x
            || shot.y > world.bottom + shot.height
            || shot.y < world.top - shot.height && shot.gravity <= 0.0
            || is_beam && !self.is_on_screen(shot.x, 0.0);
        !is_spent && !is_gone
    }

    /// Lets a shot hit the first thing in its way, and says whether it did.
    fn strike(&mut self, shot: &ShotState) -> bool {
        match self.first_in_the_way(shot) {
            Some(Victim::Craft) if shot.style == ShotStyle::Mine => self.wreck_craft(WreckCause::Mine),
            Some(Victim::Craft) => self.wreck_craft(WreckCause::Shot),
            Some(Victim::Enemy(id)) => self.hit_enemy(id),
            Some(Victim::Target(id)) => {
                let cause = if shot.from.is_craft() { LossCause::Shot } else { LossCause::EnemyShot };
                self.kill_targets(cause, |target| target.id == id);
            }
            Some(Victim::Source(index)) => {
                self.emit(RaidEvent::ShotImpact { x: shot.x, y: shot.y, on: Surface::Source });
                self.hit_source(index);
            }
            None if self.is_in_ground(shot) => {
                self.emit(RaidEvent::ShotImpact { x: shot.x, y: self.def.ground_at(shot.x), on: Surface::Ground });
            }
            None => return false,
        }
        true
    }

    fn first_in_the_way(&self, shot: &ShotState) -> Option<Victim> {
        let (def, state) = (self.def, &*self.state);
        let swept = Hitbox::shot(def, shot, self.dt_s);
        let mut first: Option<(f32, Victim)> = None;
        let mut consider = |hitbox: Hitbox, victim| {
            if swept.touches(hitbox, def) {
                let distance = def.delta(shot.tail, hitbox.x).abs() - hitbox.width / 2.0;
                first = first.filter(|(nearest, _)| *nearest <= distance).or(Some((distance, victim)));
            }
        };
        if shot.from.is_craft() {
            for (enemy, kind) in self.tangible_enemies() {
                consider(Hitbox::enemy(kind, enemy), Victim::Enemy(enemy.id));
            }
            for (index, source) in def.sources.iter().enumerate().filter(|(index, _)| !state.sources[*index].open) {
                consider(Hitbox::source(def, source), Victim::Source(index));
            }
        } else if self.is_craft_vulnerable() {
            consider(Hitbox::craft(def, &state.craft), Victim::Craft);
        }
        if if shot.from.is_craft() { def.targets.friendly_fire } else { def.targets.enemy_fire } {
            for target in state.targets.iter().filter(|it| it.mode.is_visible() && it.mode != TargetMode::Carried) {
                consider(Hitbox::target(def, target), Victim::Target(target.id));
            }
        }
        first.map(|(_, victim)| victim)
    }

    /// Where the craft flies through the hills, so does all but a bomb: they give no shelter.
    fn is_in_ground(&self, shot: &ShotState) -> bool {
        let is_solid = self.def.craft.landing.is_some() || shot.gravity > 0.0 || shot.style == ShotStyle::Drop;
        is_solid && !self.state.world_lost && shot.y >= self.def.ground_at(shot.x)
    }
}
