//! Sparring bots, which a player adds from the pause menu.

use super::Authority;
use crate::{
    content::Doctrine,
    nav::{Footwork, Ground},
    topics::{Partners, Spar},
};
use campaign_contracts::{Squad, Squads};
use keel_contracts::{
    glam::{Vec2, Vec3, Vec3Swizzles},
    prelude::*,
    topics::net::Peer,
};
use terra_contracts::{Body, Catalogue, Identify, Look, Pose, Rank, Refusal, Refused, Remove, Seat, Spawn, Team};

/// How many places are tried for a bot. The one nearest its proper distance is taken.
const TRIES: u32 = 12;

#[derive(Default, Serialize, Deserialize)]
pub struct Ring {
    /// Who asked for a bot, and of which rung. They wait for the navmesh.
    pub waiting: Vec<(Entity, u32)>,
    /// By rung.
    squads: Squads,
}

impl Ring {
    fn count(&self) -> u32 {
        (self.waiting.len() + self.squads.0.values().map(|squad| squad.members.len()).sum::<usize>()) as u32
    }

    pub fn publish(&self, ctx: &mut Ctx) {
        ctx.set(&Partners(self.count()));
        ctx.claim_or_release((!self.squads.0.is_empty()).then(|| self.squads.clone()));
    }

    pub fn clear(&mut self, ctx: &mut Ctx) {
        let squads = std::mem::take(self).squads.0.into_values();
        squads.flat_map(|squad| squad.members).for_each(|(body, _)| ctx.send(Remove(body)));
    }

    pub fn admit(&mut self, ground: &Ground, ctx: &mut Ctx) {
        let sparring = &ctx.content::<Doctrine>().sparring;
        for (maker, rung) in std::mem::take(&mut self.waiting) {
            let Some(body) = spawn(maker, rung, ground, ctx) else {
                ctx.send(Refused { body: maker, why: Refusal::Unable });
                continue;
            };
            let squad = self.squads.0.entry(rung.into()).or_insert_with(|| Squad {
                brain: sparring.brain.clone(),
                profile: sparring.ladder.get(rung as usize).cloned(),
                quarry: Some(maker),
                ..Squad::default()
            });
            squad.members.push((body, sparring.temper));
        }
        self.publish(ctx);
    }

    /// A sparring bot always comes looking.
    pub fn quarry(&self, rung: u64) -> Option<Entity> {
        self.squads.0.get(&rung)?.quarry
    }
}

fn spawn(maker: Entity, rung: u32, ground: &Ground, ctx: &mut Ctx) -> Option<Entity> {
    let (doctrine, pose, rival) = (ctx.content::<Doctrine>(), ctx.row::<Pose>(maker)?, ctx.row::<Body>(maker)?);
    let (spot, distance_m) = (ground.footing(pose.position)?, doctrine.sparring.arrives_m);
    let places = (1..=TRIES).filter_map(|tried| {
        let turn = ctx.rng().range(-0.3, 0.3) * tried as f32;
        let way = Vec2::from_angle(turn).rotate(pose.look.forward().xz()) * distance_m;
        ground.toward(spot, spot.at + Vec3::new(way.x, 0.0, way.y), Footwork::Walk).map(|place| place.at)
    });
    let position = places.min_by_key(|at| ((at.distance(spot.at) - distance_m).abs() / 4.0) as u32)?;
    let offered = ctx.claimants::<Catalogue>().into_iter().flat_map(|(_, catalogue)| catalogue.0);
    let starters = offered.filter_map(|item| Some((item.starter?, item.id)));
    let spawn = Spawn {
        body: Body {
            name: format!("{} Bot", doctrine.skills().nth(rung as usize)?),
            team: if rival.team == Team::HOSTILES { Team::OPERATIVES } else { Team::HOSTILES },
            rank: Rank::Operative,
            level: rival.level,
            ..Body::default()
        },
        position,
        yaw: Look::along(pose.position - position).yaw,
        items: starters.filter(|(seat, _)| matches!(seat, Seat::W1 | Seat::Wrist)).collect(),
        respawn_seconds: Some(doctrine.sparring.respawn_seconds),
        ..Spawn::default()
    };
    ctx.call(spawn).ok()?
}

impl Authority {
    pub fn spar(&mut self, peer: Peer, spar: &Spar, ctx: &mut Ctx) {
        let (doctrine, Ok(Some(body))) = (ctx.content::<Doctrine>(), ctx.call(Identify(peer))) else { return };
        let why = match *spar {
            _ if !doctrine.settings.sparring => Some(Refusal::Unable),
            Spar::Add(rung) if rung as usize >= doctrine.sparring.ladder.len() => Some(Refusal::Malformed),
            Spar::Add(_) if self.ring.count() >= doctrine.sparring.most_bots => Some(Refusal::Unable),
            Spar::Add(rung) => {
                self.ring.waiting.push((body, rung));
                None
            }
            Spar::Clear => {
                self.ring.clear(ctx);
                None
            }
        };
        match why {
            Some(why) => ctx.send(Refused { body, why }),
            None => self.ring.publish(ctx),
        }
    }
}
