//! What the autopilot sees, and one decision from it.

use crate::skill::Skill;
use raid_contracts::{Definition, EnemyKind, EnemyState, RaidInput, RaidState, Source, Status};

#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub def: &'a Definition,
    pub state: &'a RaidState,
    pub skill: &'a Skill,
}

/// Something that moves, as seen from the craft: its place is relative, and its velocity is its own.
#[derive(Clone, Copy)]
pub struct Body {
    pub dx: f32,
    pub dy: f32,
    pub vx: f32,
    pub vy: f32,
    pub width: f32,
    pub height: f32,
}

impl<'a> Sight<'a> {
    pub fn decide(self) -> RaidInput {
        if self.state.status != Status::Playing || !self.state.craft.is_present() {
            return RaidInput::default();
        }
        let course = self.course(self.errand());
        let (stick, is_doomed) = self.evade(self.steer(&course));
        let smart_bomb = self.should_smart_bomb(is_doomed);
        RaidInput {
            x: stick.x,
            y: stick.y,
            face: self.facing_for(&course, stick),
            fire: self.should_fire(),
            smart_bomb,
            hyperspace: is_doomed && !smart_bomb && self.state.load() == 0,
            ..RaidInput::default()
        }
    }

    /// How far right of the craft `x` is.
    pub fn dx(self, x: f32) -> f32 {
        self.def.delta(self.state.craft.x, x)
    }

    pub fn body(self, (x, y): (f32, f32), (vx, vy): (f32, f32), (width, height): (f32, f32)) -> Body {
        Body { dx: self.dx(x), dy: y - self.state.craft.y, vx, vy, width, height }
    }

    pub fn enemy_body(self, enemy: &EnemyState, kind: &EnemyKind) -> Body {
        self.body((enemy.x, enemy.y), (enemy.vx, enemy.vy), (kind.width, kind.height))
    }

    pub fn source_body(self, source: &Source) -> Body {
        self.body((source.x, self.def.standing_y(source.x, source.height)), (0.0, 0.0), (source.width, source.height))
    }

    pub fn enemies(self) -> impl Iterator<Item = (&'a EnemyState, &'a EnemyKind)> {
        self.state.enemies.iter().filter_map(move |enemy| Some((enemy, self.def.kind(enemy.kind)?)))
    }

    pub fn enemies_on_screen(self) -> impl Iterator<Item = (&'a EnemyState, &'a EnemyKind)> {
        let near = self.state.enemies.iter().filter(move |enemy| self.def.on_screen(self.state.view_x, enemy.x, 0.0));
        near.filter_map(move |enemy| Some((enemy, self.def.kind(enemy.kind)?)))
    }

    pub fn shut_sources(self) -> impl Iterator<Item = &'a Source> {
        self.def.sources.iter().zip(&self.state.sources).filter(|(_, state)| !state.open).map(|(source, _)| source)
    }
}

/// The item with the least cost.
pub fn cheapest<T>(items: impl Iterator<Item = T>, cost: impl Fn(&T) -> f32) -> Option<T> {
    items.map(|item| (cost(&item), item)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
