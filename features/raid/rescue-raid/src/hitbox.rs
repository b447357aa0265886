//! The boxes that collide.

use raid_contracts::{CraftState, Definition, EnemyKind, EnemyState, ShotState, Source, TargetState};

/// A box around its centre.
#[derive(Clone, Copy)]
pub struct Hitbox {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Hitbox {
    pub fn craft(def: &Definition, craft: &CraftState) -> Self {
        Self { x: craft.x, y: craft.y, width: def.craft.width, height: def.craft.height }
    }

    pub fn enemy(kind: &EnemyKind, enemy: &EnemyState) -> Self {
        Self { x: enemy.x, y: enemy.y, width: kind.width, height: kind.height }
    }

    pub fn target(def: &Definition, target: &TargetState) -> Self {
        Self { x: target.x, y: target.y, width: def.targets.width, height: def.targets.height }
    }

    pub fn source(def: &Definition, source: &Source) -> Self {
        Self { x: source.x, y: def.standing_y(source.x, source.height), width: source.width, height: source.height }
    }

    /// All that a shot covered in the last frame, from its tail to its head, so that none is too fast to hit.
    pub fn shot(def: &Definition, shot: &ShotState, dt_s: f32) -> Self {
        let (length, fall) = (def.delta(shot.tail, shot.x), shot.vy * dt_s);
        let (width, height) = (shot.width + length.abs(), shot.height + fall.abs());
        Self { x: shot.x - length / 2.0, y: shot.y - fall / 2.0, width, height }
    }

    pub fn touches(self, other: Self, def: &Definition) -> bool {
        (self.y - other.y).abs() * 2.0 < self.height + other.height
            && def.delta(self.x, other.x).abs() * 2.0 < self.width + other.width
    }
}
