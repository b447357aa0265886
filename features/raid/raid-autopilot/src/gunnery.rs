//! Fires when a shot would hit a foe and spare every target.

use crate::sight::{Body, Sight};
use raid_contracts::{Facing, TargetMode, Weapon, WeaponKind};

/// A shot that would leave the craft now.
struct Shot {
    body: Body,
    gravity: f32,
    range: f32,
}

impl Shot {
    /// When it would meet `other`, if it passes within `margin` of it.
    fn meets_s(&self, other: Body, margin: f32) -> Option<f32> {
        let Self { body, gravity, range } = self;
        let (dx, dy, vx, vy) = (other.dx - body.dx, other.dy - body.dy, body.vx - other.vx, body.vy - other.vy);
        let falls = body.vy.abs() + gravity > body.vx.abs();
        let time_s = match (falls, *gravity > 0.0) {
            (false, _) => dx / vx,
            (true, false) => dy / vy,
            (true, true) => ((vy * vy + 2.0 * gravity * dy).sqrt() - vy) / gravity,
        };
        let (miss_x, miss_y) = (dx - vx * time_s, dy - (vy + gravity * time_s / 2.0) * time_s);
        let is_hit = miss_x.abs() <= (body.width + other.width) / 2.0 + margin
            && miss_y.abs() <= (body.height + other.height) / 2.0 + margin;
        (is_hit && time_s >= 0.0 && dx.abs().max(dy.abs()) <= *range).then_some(time_s)
    }
}

impl Sight<'_> {
    pub fn should_fire(self) -> bool {
        let (def, craft) = (self.def, &self.state.craft);
        let Some(weapon) = def.craft.weapons.facing(craft.facing) else { return false };
        let shot = self.shot(weapon);
        // A beam lingers, so a foe that is nearly in line often moves into it.
        let margin = if weapon.kind == WeaponKind::Beam { 3.0 } else { 0.0 };
        let foes = self.enemies_on_screen().filter(|(enemy, _)| enemy.appear_s <= 0.0);
        let at_foe = foes.filter_map(|(enemy, kind)| shot.meets_s(self.enemy_body(enemy, kind), margin));
        let at_source = self.shut_sources().filter(|_| !self.is_source_doomed());
        let at_source = at_source.filter_map(|source| shot.meets_s(self.source_body(source), -2.0));
        at_foe.chain(at_source).min_by(f32::total_cmp).is_some_and(|hit_s| !self.endangers_someone(&shot, hit_s))
    }

    fn shot(self, weapon: &Weapon) -> Shot {
        let craft = &self.state.craft;
        let muzzle = (craft.x, craft.y + weapon.offset_y);
        let gravity = if weapon.kind == WeaponKind::Beam { 0.0 } else { weapon.gravity };
        Shot {
            body: self.body(muzzle, weapon.launch(craft), (weapon.width, weapon.height)),
            gravity,
            range: weapon.range,
        }
    }

    /// Whether the shots in the air are enough. One more would fall on whoever comes out.
    fn is_source_doomed(self) -> bool {
        let in_flight = self.state.shots.iter().filter(|shot| shot.from.is_craft()).count() as u32;

        self.def.sources.iter().zip(&self.state.sources).any(|(source, state)| {
            !state.open && state.hp <= in_flight && self.def.on_screen(self.state.view_x, source.x, source.width)
        })
    }

    fn endangers_someone(self, shot: &Shot, hit_s: f32) -> bool {
        let rules = &self.def.targets;
        // People move while a bomb falls. A level shot is stopped by the foe that it hits.
        let is_bomb = self.state.craft.facing == Facing::Front;
        let (margin, until_s) = if is_bomb { (rules.walk_speed * hit_s, f32::INFINITY) } else { (1.0, hit_s + 0.1) };
        let mut exposed = self.state.targets.iter().filter(|it| it.mode.is_visible() && it.mode != TargetMode::Carried);
        rules.friendly_fire
            && exposed.any(|target| {
                let body = self.body((target.x, target.y), (0.0, target.vy), (rules.width, rules.height));
                shot.meets_s(body, margin).is_some_and(|time_s| time_s <= until_s)
            })
    }

    /// For a crowd, or as a last resort.
    pub fn should_smart_bomb(self, is_doomed: bool) -> bool {
        let exposed = || self.enemies_on_screen().filter(|(enemy, kind)| kind.smart_bomb && enemy.appear_s <= 0.0);
        let is_upon_us = |x| self.dx(x).abs() < 2.0 * self.def.craft.width;
        self.state.smart_bombs > 0
            && (exposed().count() as u32 >= self.skill.smart_bomb_crowd
                || is_doomed && exposed().any(|(enemy, _)| is_upon_us(enemy.x)))
    }
}
