//! What most needs doing.

use crate::sight::{Body, Sight, cheapest};
use raid_contracts::{Behaviour, Delivery, EnemyKind, EnemyMode, EnemyState, Objective, TargetMode, TargetState};

#[derive(Clone, Copy)]
pub enum Errand {
    /// Get a side gun onto this.
    Shoot(Body),
    /// Get over this, facing front, at least this far above it.
    Bomb(Body, f32),
    /// Fly into this.
    Catch(Body),
    /// Lower what the craft carries onto the ground.
    SetDown,
    /// Land this far to the right, or stay landed.
    Land(f32),
    /// Nothing: cruise.
    Patrol,
}

impl Sight<'_> {
    pub fn errand(self) -> Errand {
        (self.catch_someone())
            .or_else(|| self.defend())
            .or_else(|| self.stop_an_abduction())
            .or_else(|| self.deliver())
            .or_else(|| self.pick_up())
            .or_else(|| self.open_a_source())
            .or_else(|| self.hunt())
            .unwrap_or(Errand::Patrol)
    }

    fn catch_someone(self) -> Option<Errand> {
        let rules = &self.def.targets;
        if !rules.catch || self.state.load() >= self.def.craft.capacity {
            return None;
        }
        let falling = self.state.targets.iter().filter(|target| target.mode == TargetMode::Falling);
        let target = cheapest(falling, |target| self.dx(target.x).abs())?;
        Some(Errand::Catch(self.body((target.x, target.y), (0.0, target.vy), (rules.width, rules.height))))
    }

    /// Deals first with whatever is about to do harm.
    fn defend(self) -> Option<Errand> {
        let craft = &self.state.craft;
        let is_unloading = craft.landed && self.def.zone_at(craft.x).is_some() && self.state.load() > 0;
        let near = self.def.view.width * if is_unloading { 0.2 } else { 0.45 };
        let is_a_menace = |(enemy, kind): &(&EnemyState, &EnemyKind)| match kind.behaviour {
            Behaviour::Hunter(_) | Behaviour::Baiter(_) | Behaviour::Swarmer(_) | Behaviour::Mine(_) => {
                self.dx(enemy.x).abs() < near
            }
            Behaviour::Tank(_) => self.is_in_the_way(enemy, kind),
            _ => false,
        };
        let (enemy, kind) = cheapest(self.enemies().filter(is_a_menace), |(enemy, _)| self.dx(enemy.x).abs())?;
        self.attack(enemy, kind)
    }

    fn stop_an_abduction(self) -> Option<Errand> {
        let lifting = self.enemies().filter(|(enemy, _)| enemy.mode == EnemyMode::Lift);
        let (enemy, kind) = cheapest(lifting, |(enemy, _)| self.dx(enemy.x).abs())?;
        self.attack(enemy, kind).filter(|_| self.state.load() < self.def.craft.capacity)
    }

    /// Whether a tank covers ground where the craft has people to pick up.
    fn is_in_the_way(self, tank: &EnemyState, kind: &EnemyKind) -> bool {
        let range = kind.shot.map_or(0.0, |shot| shot.range);
        let is_near = |target: &TargetState| target.mode.is_afoot() && self.dx(target.x).abs() < range * 1.5;
        self.dx(tank.x).abs() < range * 1.1 && !self.should_go_home() && self.state.targets.iter().any(is_near)
    }

    fn should_go_home(self) -> bool {
        let (state, load) = (self.state, self.state.load());
        let has_enough = match self.def.rules.objective {
            Objective::Rescue { goal, .. } => goal > 0 && state.tally.rescued + state.tally.aboard >= goal,
            Objective::Destroy => false,
        };
        let is_near = |x| self.dx(x).abs() < self.def.view.width;
        let more_are_near = || {
            state.targets.iter().any(|it| (it.mode.is_afoot() || it.mode == TargetMode::Held) && is_near(it.x))
                && self.def.targets.board.is_some()
        };
        let is_home = state.craft.landed && self.def.zone_at(state.craft.x).is_some();
        load > 0 && (is_home || load >= self.def.craft.capacity || has_enough || !more_are_near())
    }

    fn deliver(self) -> Option<Errand> {
        if !self.should_go_home() {
            return None;
        }
        if let Delivery::Ground { .. } = self.def.targets.delivery {
            return Some(Errand::SetDown);
        }
        if self.state.craft.landed && self.def.zone_at(self.state.craft.x).is_some() {
            return Some(Errand::Land(0.0));
        }
        cheapest(self.def.zones.iter().map(|zone| self.dx(zone.x0.midpoint(zone.x1))), |dx| dx.abs()).map(Errand::Land)
    }

    /// Lands beside the nearest crowd, and never on it.
    fn pick_up(self) -> Option<Errand> {
        let (def, state) = (self.def, self.state);
        let board = def.targets.board.filter(|_| def.rules.objective != Objective::Destroy)?;
        let is_coming_out = |target: &TargetState| {
            target.mode == TargetMode::Held && state.sources.iter().any(|it| it.open && Some(it.id) == target.source)
        };
        let waiting = || state.targets.iter().filter(|it| it.mode.is_afoot() || is_coming_out(it));
        let nearest = cheapest(waiting(), |target| self.dx(target.x).abs())?;
        if state.craft.landed && self.dx(nearest.x).abs() < board.radius {
            return Some(Errand::Land(0.0));
        }
        let room = def.craft.width / 2.0 + self.skill.landing_room;
        let is_clear = |dx: &f32| {
            let is_in_world = def.world.wrap || (0.0..def.world.width).contains(&(state.craft.x + dx));
            is_in_world && waiting().all(|target| (self.dx(target.x) - dx).abs() >= room * 0.9)
        };
        let dx = self.dx(nearest.x);
        let here = (dx.abs() < board.radius / 2.0).then_some(0.0);
        let beside = (1..=8).flat_map(|step| [-1.0, 1.0].map(|side| dx + side * room.copysign(dx) * step as f32));
        Some(Errand::Land(here.into_iter().chain(beside).find(is_clear).unwrap_or(dx)))
    }

    fn open_a_source(self) -> Option<Errand> {
        let source = cheapest(self.shut_sources(), |source| self.dx(source.x).abs());
        self.assault(self.source_body(source.filter(|_| self.def.rules.objective != Objective::Destroy)?), 0.0)
    }

    fn hunt(self) -> Option<Errand> {
        let urgency = |(enemy, kind): &(&EnemyState, &EnemyKind)| {
            let distance = self.dx(enemy.x).abs() + (enemy.y - self.state.craft.y).abs();
            match enemy.mode {
                EnemyMode::Descend => distance / 2.0,
                _ if kind.counts => distance,
                _ => distance + self.def.world.width,
            }
        };
        // Where the only way to save someone is to catch them, an abductor must lift them first.
        let must_wait = |kind: &EnemyKind| {
            self.def.rules.objective != Objective::Destroy && matches!(kind.behaviour, Behaviour::Abductor(_))
        };
        let (enemy, kind) = cheapest(self.enemies().filter(|(_, kind)| !must_wait(kind)), urgency)?;
        self.attack(enemy, kind)
    }

    fn attack(self, enemy: &EnemyState, kind: &EnemyKind) -> Option<Errand> {
        let body = self.enemy_body(enemy, kind);
        match kind.behaviour {
            Behaviour::Tank(_) => self.assault(body, kind.shot.and_then(|shot| shot.reach).unwrap_or(0.0)),
            _ => self.def.craft.weapons.side.map(|_| Errand::Shoot(body)).or_else(|| self.assault(body, 0.0)),
        }
    }

    /// Attacks something on the ground, from above if the craft has a weapon for that.
    fn assault(self, body: Body, reach: f32) -> Option<Errand> {
        let weapons = &self.def.craft.weapons;
        let height = self.skill.bombing_height.max(reach + self.def.craft.height);
        weapons.forward.map(|_| Errand::Bomb(body, height)).or(weapons.side.map(|_| Errand::Shoot(body)))
    }
}
