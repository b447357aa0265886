//! What the fallen leave: ammunition, and salves for Armor and Health.

use super::aiming;
use crate::{
    content::Roster,
    news::{Salve, Salved},
};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::{Brick, DropBrick, Heal, Pose, Rank, Vitals};

/// How far apart drops lie, and how far off the floor.
const SCATTER_M: f32 = 0.7;
const HOVER: Vec3 = Vec3::new(0.0, 0.3, 0.0);
/// Beyond this many, the oldest goes.
const MOST_SALVES: usize = 64;

/// Each one's place, and the tick at which it fades.
#[derive(Default, Serialize, Deserialize)]
pub struct Salves(BTreeMap<Entity, (Vec3, u64)>);

/// The share of its Armor and Health that a body lacks.
fn need(body: Entity, ctx: &mut Ctx) -> f32 {
    ctx.row(body)
        .map_or(0.0, |Vitals { now, full, .. }| 1.0 - (now.armor + now.health) / (full.armor + full.health).max(1.0))
}

impl Salves {
    pub fn drop_spoils(&mut self, rank: Rank, feet: Vec3, killer: Entity, ctx: &mut Ctx) {
        let rules = &ctx.content::<Roster>().rules;
        let Some(spoils) = rules.spoils.get(&rank) else { return };
        let bricks: Vec<_> = spoils.bricks.iter().filter(|(.., chance)| ctx.rng().chance(*chance)).collect();
        let salves = (spoils.salves + spoils.salves_in_need * need(killer, ctx) + ctx.rng().unit()) as usize;
        for (index, way) in aiming::spokes(bricks.len() + salves, ctx).enumerate() {
            let position = aiming::floor_toward(feet, way * SCATTER_M, ctx).unwrap_or(feet) + HOVER;
            if let Some(&&(ammo, rounds, _)) = bricks.get(index) {
                ctx.send(DropBrick(Brick { position, ammo, rounds }));
            } else {
                let salve = ctx.spawn();
                ctx.put(salve, &Salve(position));
                self.0.insert(salve, (position, ctx.game_tick() + ticks(rules.salve_seconds)));
            }
        }
        while self.0.len() > MOST_SALVES {
            self.0.pop_first().into_iter().for_each(|(oldest, _)| ctx.despawn(oldest));
        }
    }

    pub fn clear(&mut self, ctx: &mut Ctx) {
        std::mem::take(&mut self.0).into_keys().for_each(|salve| ctx.despawn(salve));
    }

    /// A player takes one salve in a tick, and only while they have need of it.
    pub fn tick(&mut self, players: &BTreeSet<Entity>, ctx: &mut Ctx) {
        let (rules, now) = (&ctx.content::<Roster>().rules, ctx.game_tick());
        self.0.extract_if(.., |_, (_, fades_tick)| now >= *fades_tick).for_each(|(salve, _)| ctx.despawn(salve));
        for &body in players {
            let is_wanted = !self.0.is_empty() && need(body, ctx) > 0.0;
            let Some(pose) = is_wanted.then(|| ctx.row::<Pose>(body)).flatten().filter(Pose::is_alive) else {
                continue;
            };
            let is_near =
                |_: &Entity, (place, _): &mut (Vec3, u64)| place.distance(pose.position) <= rules.salve_reach_m;
            if let Some((salve, (place, _))) = self.0.extract_if(.., is_near).next() {
                ctx.despawn(salve);
                ctx.send(Heal { body, pools: rules.salve, energy: 0.0 });
                ctx.send(Salved(place));
            }
        }
    }
}
