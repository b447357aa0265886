//! Grenades: their charges, and the throw.

use super::{
    Caster,
    field::{Field, Site},
    missile::Missile,
};
use crate::{
    content::{Codex, Fuse, Kind, Row, Tweak},
    link::Figure,
};
use gear_contracts::Denial;
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use std::collections::BTreeSet;
use terra_contracts::{Ammo, Brick, Pose, Stat};

/// However long it is cooked, a grenade gets this far from the hand.
const SHORTEST_FUSE_SECONDS: f32 = 0.25;
/// A grenade that has met nothing by now goes off in the air.
const LONGEST_FLIGHT_SECONDS: f32 = 6.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Belt {
    /// The charges that are gone. The fraction is what is left of the next one's wait.
    missing: f32,
    pub cooking_since: Option<u64>,
    ready_at: u64,
    /// The bricks that have refilled it, until they are taken.
    tapped: BTreeSet<Entity>,
}

impl Caster {
    fn grenade_mod<'a>(&self, codex: &'a Codex) -> (Tweak, Option<&'a Row>) {
        let row = self.kit.grenade_mod.as_ref().and_then(|skill| codex.skills.get(&skill.id));
        (if let Some(Kind::Mod(tweak)) = row.map(|row| row.kind) { tweak } else { Tweak::default() }, row)
    }

    pub fn charges(&self, codex: &Codex) -> u8 {
        let most = codex.rules.ordnance.charges.saturating_add(self.grenade_mod(codex).0.extra_charges);
        most.saturating_sub(self.belt.missing.ceil() as u8)
    }

    pub fn throw(&mut self, site: Site, field: &mut Field, ctx: &mut Ctx) -> Result<(), Denial> {
        let (codex, now, rule) =
            (ctx.content::<Codex>(), ctx.game_tick(), |broken: &str| Denial::Rule(broken.to_owned()));
        let cooked_seconds = self.belt.cooking_since.take().map_or(0.0, |since| (now - since) as f32 * TICK_SECONDS);
        let skill = self.kit.grenade.as_ref().ok_or(rule("No grenade is equipped"))?;
        let Some(row @ Row { kind: Kind::Grenade(fuse), .. }) = codex.skills.get(&skill.id) else {
            return Err(Denial::Inert);
        };
        if self.charges(codex) == 0 {
            return Err(rule("No grenades left"));
        } else if now < self.belt.ready_at {
            return Err(rule("The next grenade is not in hand yet"));
        }
        let (rules, (tweak, fitted)) = (&codex.rules.ordnance, self.grenade_mod(codex));
        (self.belt.missing, self.belt.ready_at) = (self.belt.missing + 1.0, now + ticks(rules.cooldown_seconds));
        let (fuse, seconds) = match *fuse {
            Fuse::Timed { seconds } => (*fuse, (seconds * tweak.fuse - cooked_seconds).max(SHORTEST_FUSE_SECONDS)),
            Fuse::Sticky { seconds } => (Fuse::Sticky { seconds: seconds * tweak.fuse }, LONGEST_FLIGHT_SECONDS),
            fuse => (fuse, LONGEST_FLIGHT_SECONDS),
        };
        let scale = self.scale(skill, Stat::GrenadeDamage, codex);
        let payload = [row].into_iter().chain(fitted).flat_map(|row| scale.apply(&row.effects)).collect();
        let velocity = site.direction * rules.speed_mps * tweak.speed + Vec3::Y * rules.loft_mps;
        let cause = self.cause(skill, row);
        cause.flash(Figure::Cast(site.at), ctx);
        let missile = Missile::new(cause, payload, site.origin, velocity, seconds, ctx);
        field.launch(missile.thrown(fuse, rules.gravity_mps2));
        self.spent(skill, 0.0, BTreeSet::new(), ctx);
        Ok(())
    }

    /// One tick of the wait for a charge. A Field brick within reach brings them all back, once.
    pub fn restock(&mut self, ctx: &mut Ctx) {
        if self.belt.missing == 0.0 && self.belt.tapped.is_empty() {
            return;
        }
        let codex = ctx.content::<Codex>();
        let (rules, bricks) = (&codex.rules.ordnance, ctx.rows::<Brick>());
        let pace = self.grenade_mod(codex).0.recharge * (1.0 + self.stats.of(Stat::GrenadeRecharge)).max(0.0);
        let belt = &mut self.belt;
        belt.missing = (belt.missing - pace * TICK_SECONDS / rules.recharge_seconds).max(0.0);
        belt.tapped.retain(|brick| bricks.entities().contains(brick));
        let Some(pose) = ctx.row::<Pose>(self.entity).filter(|pose| pose.is_alive() && belt.missing > 0.0) else {
            return;
        };
        let is_near =
            |brick: &Brick| brick.ammo == Ammo::Field && brick.position.distance(pose.position) <= rules.pickup_m;
        if let Some((brick, _)) = bricks.iter().find(|(id, brick)| is_near(brick) && !belt.tapped.contains(id)) {
            belt.tapped.insert(brick);
            belt.missing = 0.0;
        }
    }
}
