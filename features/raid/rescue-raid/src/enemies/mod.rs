//! Enemies: their arrival, movement and end. Each behaviour sets a velocity, and this applies it.

mod abductor;
mod chasers;
mod drifters;
mod gunnery;
mod military;

use crate::{
    hitbox::Hitbox,
    raid::{Raid, run_down},
    scoring::Deed,
};
use raid_contracts::{
    Behaviour, EnemyKind, EnemyMode, EnemyState, Id, KillCause, KindId, RaidEvent, Side, SpawnEnemy, SpawnRefusal,
    Status, WreckCause,
};

impl<'a> Raid<'a> {
    /// Brings in an enemy, unless the budget is spent.
    pub fn spawn(&mut self, kind: KindId, x: f32, y: f32) -> Option<&mut EnemyState> {
        let (def, kind) = (self.def, self.arrives_as(kind));
        let rules = def.kind(kind).filter(|_| self.state.enemies.len() < def.rules.max_enemies as usize)?;
        let x = def.world.confine(x);
        let dir = match rules.behaviour {
            Behaviour::Bomber(_) | Behaviour::Pod(_) => self.random_side(),
            _ => Side::of(def.delta(x, self.state.craft.x)),
        };
        let mut enemy = EnemyState {
            id: self.new_id(),
            kind,
            x,
            y: y.clamp(def.world.top, def.world.bottom),
            vx: 0.0,
            vy: 0.0,
            mode: EnemyMode::Seek,
            target: None,
            fire_s: self.fire_gap_s(rules),
            timer_s: 0.0,
            appear_s: rules.appear_s,
            hp: rules.hp,
            dir,
            quirk: self.state.random.unit(),
        };
        if let Behaviour::Tank(_) = rules.behaviour {
            self.keep_on_its_ground(&mut enemy, rules);
        }
        self.emit(RaidEvent::EnemySpawn { id: enemy.id, enemy: kind, x: enemy.x, y: enemy.y });
        self.state.enemies.push(enemy);
        self.state.enemies.last_mut()
    }

    /// Brings in an enemy for another feature.
    pub fn summon(&mut self, &SpawnEnemy { kind, x, y }: &SpawnEnemy) -> Result<Id, SpawnRefusal> {
        if self.def.kind(kind).is_none() {
            Err(SpawnRefusal::UnknownKind)
        } else if !(x.is_finite() && y.is_finite()) {
            Err(SpawnRefusal::BadPosition)
        } else if !matches!(self.state.status, Status::Playing | Status::Dying) {
            Err(SpawnRefusal::NotPlaying)
        } else {
            self.spawn(kind, x, y).map(|enemy| enemy.id).ok_or(SpawnRefusal::TooMany)
        }
    }

    /// Those that have finished materialising, with their kinds.
    pub fn tangible_enemies(&self) -> impl Iterator<Item = (&EnemyState, &'a EnemyKind)> {
        let def = self.def;
        let tangible = self.state.enemies.iter().filter(|enemy| enemy.appear_s <= 0.0);
        tangible.filter_map(move |enemy| Some((enemy, def.kind(enemy.kind)?)))
    }

    pub fn move_enemies(&mut self) {
        let mut index = 0;
        while let Some(mut enemy) = self.state.enemies.get(index).copied() {
            if self.act(&mut enemy) {
                self.state.enemies[index] = enemy;
                index += 1;
            } else {
                self.state.enemies.remove(index);
            }
        }
    }

    /// Gives an enemy its frame, and says whether it is still in the raid.
    fn act(&mut self, enemy: &mut EnemyState) -> bool {
        let Some(kind) = self.def.kind(enemy.kind) else { return false };
        if enemy.appear_s > 0.0 {
            run_down(&mut enemy.appear_s, self.dt_s);
            return true;
        }
        match &kind.behaviour {
            Behaviour::Abductor(rules) => self.abduct(enemy, rules),
            Behaviour::Hunter(rules) => self.hunt(enemy, rules),
            Behaviour::Baiter(rules) => self.bait(enemy, rules),
            Behaviour::Bomber(rules) => self.lay_mines(enemy, rules),
            Behaviour::Pod(rules) => self.drift(enemy, rules),
            Behaviour::Swarmer(rules) => self.swarm(enemy, rules),
            Behaviour::Tank(rules) => self.roll(enemy, rules),
            Behaviour::Jet(rules) => self.strafe(enemy, kind, rules),
            Behaviour::Mine(rules) => self.home_in(enemy, rules),
        }
        let met_the_end = self.apply_velocity(enemy, kind);
        self.take_aim(enemy, kind);
        match kind.behaviour {
            Behaviour::Tank(_) => self.keep_on_its_ground(enemy, kind),
            Behaviour::Jet(_) => return !met_the_end && !self.has_left(enemy),
            _ if met_the_end => enemy.dir = Side::of(-enemy.vx),
            _ => {}
        }
        true
    }

    /// Says whether it ran into an end of a bounded world.
    fn apply_velocity(&self, enemy: &mut EnemyState, kind: &EnemyKind) -> bool {
        let world = &self.def.world;
        let (x, y) = (enemy.x + enemy.vx * self.dt_s, enemy.y + enemy.vy * self.dt_s);
        enemy.x = world.confine(x);
        enemy.y = y.clamp(world.top, world.bottom);
        if enemy.y != y && kind.wrap_y && enemy.mode != EnemyMode::Lift {
            enemy.y = if y < world.top { world.bottom } else { world.top };
        } else if enemy.y != y {
            enemy.vy = -enemy.vy;
        }
        !world.wrap && enemy.x != x
    }

    /// How far the craft is from an enemy.
    fn to_craft(&self, enemy: &EnemyState) -> (f32, f32) {
        (self.def.delta(enemy.x, self.state.craft.x), self.state.craft.y - enemy.y)
    }

    pub fn ram_enemies(&mut self) {
        let (def, craft) = (self.def, Hitbox::craft(self.def, &self.state.craft));
        let rams =
            |(enemy, kind): &(&EnemyState, &EnemyKind)| kind.contact && Hitbox::enemy(kind, enemy).touches(craft, def);
        let rammed = self.tangible_enemies().find(rams).map(|(enemy, _)| enemy.id);
        if let Some(id) = rammed.filter(|_| self.is_craft_vulnerable()) {
            self.kill_enemy(id, KillCause::Collision);
            self.wreck_craft(WreckCause::Enemy);
        }
    }

    pub fn hit_enemy(&mut self, id: Id) {
        match self.state.enemies.iter_mut().find(|enemy| enemy.id == id) {
            Some(enemy) if enemy.hp > 1 => enemy.hp -= 1,
            _ => self.kill_enemy(id, KillCause::Shot),
        }
    }

    pub fn kill_enemy(&mut self, id: Id, cause: KillCause) {
        let Some(index) = self.state.enemies.iter().position(|enemy| enemy.id == id) else { return };
        let EnemyState { kind: enemy, x, y, .. } = self.state.enemies.remove(index);
        let Some(kind) = self.def.kind(enemy) else { return };
        let score = self.score(Deed::Kill(kind));
        self.emit(RaidEvent::EnemyKilled { id, enemy, x, y, score, cause });
        if let Behaviour::Pod(pod) = &kind.behaviour {
            self.burst(pod, x, y);
        }
    }
}
