//! The half that decides: who is on the field, and what `ai` and `combat` are told of them.

mod aiming;
mod caster;
mod hazards;
mod spoils;

use crate::{
    content::{Faction, Kind, Roster},
    news::{Cried, Cry},
};
use campaign_contracts::{Attention, Deploy, Foe, Squad, Squads};
use caster::{Caster, Deed};
use hazards::Hazards;
use keel_contracts::{glam::Vec3, prelude::*};
use realm_contracts::Witnesses;
use spoils::Salves;
use std::{
    collections::{BTreeMap, BTreeSet},
    f32::consts::PI,
};
use terra_contracts::{
    Body, Channel, Difficulty, Encounter, Killed, Look, Modifier, Modifiers, Pools, Pose, Posture, Rank, Remove,
    Source, Spawn,
};

#[derive(Serialize, Deserialize)]
struct Member {
    kind: String,
    squad: u64,
    summoner: Option<Entity>,
    /// As [`Deploy::extra_players`].
    #[serde(default)]
    extra_players: u8,
    attention: Option<Attention>,
    is_alive: bool,
}

/// What a squad was deployed with.
#[derive(Serialize, Deserialize)]
struct Orders {
    brain: String,
    beat: Vec<Vec3>,
    quarry: Option<Entity>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Authority {
    members: BTreeMap<Entity, Member>,
    /// The living members that have special attacks.
    casters: BTreeMap<Entity, Caster>,
    orders: BTreeMap<u64, Orders>,
    squads_made: u64,
    players: BTreeSet<Entity>,
    hazards: Hazards,
    salves: Salves,
    /// Whether the claims are to be made again at the end of the tick.
    is_stale: bool,
}

/// A time as a count of ticks.
impl Authority {
    pub fn deploy(&mut self, deploy: &Deploy, summoner: Option<Entity>, ctx: &mut Ctx) -> Vec<Entity> {
        let (roster, mut squads, mut bodies) = (ctx.content::<Roster>(), BTreeMap::new(), Vec::new());
        let quarry = deploy.quarry.and_then(|quarry| ctx.row::<Pose>(quarry)).map(|pose| pose.position);
        for (id, position) in &deploy.members {
            let Some((kind, faction)) = roster.kind(id) else { continue };
            let faced = quarry.or(deploy.beat.first().copied());
            let yaw = faced.map_or_else(|| ctx.rng().range(-PI, PI), |point| Look::along(point - *position).yaw);
            let spawn = Spawn { position: *position, yaw, ..enlist(kind, faction, deploy, ctx) };
            let Ok(Some(body)) = ctx.call(spawn) else { continue };
            let squad = *squads.entry(&kind.brain).or_insert_with(|| {
                self.squads_made += 1;
                let orders = Orders { brain: kind.brain.clone(), beat: deploy.beat.clone(), quarry: deploy.quarry };
                self.orders.insert(self.squads_made, orders);
                self.squads_made
            });
            let (attention, extra_players) = (None, deploy.extra_players);
            self.members
                .insert(body, Member { kind: id.clone(), squad, summoner, extra_players, attention, is_alive: true });
            if !kind.phases.is_empty() {
                self.casters.insert(body, Caster::default());
            }
            ctx.put(body, &Foe { kind: id.clone(), phase: 0 });
            bodies.push(body);
        }
        self.is_stale = true;
        bodies
    }

    /// Both claims follow from the members and from content, so a reload reaches those on the field.
    pub fn publish(&self, ctx: &mut Ctx) {
        let (roster, mut squads) = (ctx.content::<Roster>(), Squads::default());
        for (body, member) in &self.members {
            if let Some((kind, Orders { brain, beat, quarry })) =
                roster.kinds.get(&member.kind).zip(self.orders.get(&member.squad))
            {
                let empty = || Squad { brain: brain.clone(), beat: beat.clone(), quarry: *quarry, ..Squad::default() };
                squads.0.entry(member.squad).or_insert_with(empty).members.push((*body, kind.temper));
            }
        }
        ctx.claim(&squads);
        self.claim_modifiers(ctx);
    }

    /// A corpse keeps its own, since its shots may still be in the air.
    fn claim_modifiers(&self, ctx: &mut Ctx) {
        let roster = ctx.content::<Roster>();
        let modifiers = self.members.iter().filter_map(|(body, member)| {
            let (kind, cast) = (roster.kinds.get(&member.kind)?, self.casters.get(body).map(|caster| caster.modifier));
            let steadfast = kind.rank == Rank::Boss;
            Some((*body, Modifier { weapon_damage: kind.weapon_damage, steadfast, ..cast.unwrap_or_default() }))
        });
        ctx.claim(&Modifiers(modifiers.collect()));
    }

    /// Keeps up with who is a player, and forgets a member whose body has gone.
    pub fn muster(&mut self, entity: Entity, body: Option<&Body>, ctx: &mut Ctx) {
        if body.is_some_and(|body| body.peer.is_some()) {
            self.players.insert(entity);
        } else if body.is_none() {
            self.players.remove(&entity);
            if self.members.remove(&entity).is_some() {
                self.silence(entity, ctx);
                self.is_stale = true;
            }
        }
    }

    pub fn heed(&mut self, body: Entity, attention: Option<Attention>, ctx: &mut Ctx) {
        let Some(member) = self.members.get_mut(&body) else { return };
        if std::mem::replace(&mut member.attention, attention).is_none() && attention.is_some() {
            member.cry(body, Cry::Alert, ctx);
        }
    }

    pub fn bury(&mut self, killed: &Killed, ctx: &mut Ctx) {
        let Some(member) = self.members.get_mut(&killed.target) else { return };
        member.is_alive = false;
        member.cry(killed.target, Cry::Death, ctx);
        if let Some(pose) = ctx.row::<Pose>(killed.target).filter(|_| killed.source != Source::World) {
            self.salves.drop_spoils(killed.rank, pose.position, killed.attacker, ctx);
        }
        self.silence(killed.target, ctx);
    }

    /// Ends all that a body has under way: its attacks, and what it has summoned.
    fn silence(&mut self, body: Entity, ctx: &mut Ctx) {
        if self.casters.remove(&body).is_some() {
            self.is_stale = true;
            self.hazards.cancel(body, ctx);
            for (summon, member) in self.summons(body) {
                member.cry(summon, Cry::Death, ctx);
                ctx.send(Remove(summon));
            }
        }
    }

    fn summons(&self, summoner: Entity) -> impl Iterator<Item = (Entity, &Member)> {
        let members = self.members.iter().map(|(body, member)| (*body, member));
        members.filter(move |(_, member)| member.is_alive && member.summoner == Some(summoner))
    }

    pub fn leave_area(&mut self, is_leaving: bool, ctx: &mut Ctx) {
        if is_leaving {
            self.salves.clear(ctx);
        }
    }

    pub fn dismiss(&mut self, ctx: &mut Ctx) {
        self.members.keys().for_each(|body| ctx.send(Remove(*body)));
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let (roster, mut deeds, mut is_modified) = (ctx.content::<Roster>(), Vec::new(), false);
        for (body, caster) in &mut self.casters {
            let Some(member) = self.members.get(body) else { continue };
            let (Some(kind), before) = (roster.kinds.get(&member.kind), caster.modifier) else { continue };
            deeds.extend(caster.tick(*body, kind, member.attention, ctx).into_iter().map(|deed| (*body, deed)));
            is_modified |= caster.modifier != before;
        }
        deeds.into_iter().for_each(|(body, deed)| self.carry_out(body, deed, ctx));
        self.hazards.tick(ctx);
        self.salves.tick(&self.players, ctx);
        if std::mem::take(&mut self.is_stale) {
            let manned: BTreeSet<_> = self.members.values().map(|member| member.squad).collect();
            self.orders.retain(|squad, _| manned.contains(squad));
            self.publish(ctx);
        } else if is_modified {
            self.claim_modifiers(ctx);
        }
    }

    fn carry_out(&mut self, body: Entity, deed: Deed, ctx: &mut Ctx) {
        let Some((member, pose)) = self.members.get(&body).zip(ctx.row::<Pose>(body)) else { return };
        let quarry = member.attention.map(|attention| attention.target);
        match deed {
            Deed::Threaten(hazard) => self.hazards.add(*hazard, ctx),
            Deed::Falter => self.hazards.cancel(body, ctx),
            Deed::Enrage(phase) => {
                ctx.put(body, &Foe { kind: member.kind.clone(), phase });
                member.cry(body, Cry::Roar, ctx);
                self.hazards.cancel(body, ctx);
                // Supplies fall toward its foe, who could not safely fetch them from under it.
                let foe = quarry.and_then(|quarry| ctx.row::<Pose>(quarry)).map_or(pose.position, |foe| foe.position);
                let place = aiming::floor_toward(foe, (pose.position - foe).with_y(0.0).clamp_length_max(3.0), ctx);
                for _pair in 0..=member.extra_players / 2 {
                    self.salves.drop_spoils(Rank::Elite, place.unwrap_or(foe), quarry.unwrap_or(Entity::NONE), ctx);
                }
            }
            Deed::Summon(kind, count) => {
                let extra_players = member.extra_players;
                let factor = 1.0 + ctx.content::<Roster>().rules.summons_per_player * f32::from(extra_players);
                let wanted = ((f32::from(count) * factor) as usize).saturating_sub(self.summons(body).count());
                let members = aiming::ring(&pose, wanted, ctx).into_iter().map(|place| (kind.clone(), place)).collect();
                let level = ctx.row::<Body>(body).map_or(1, |body| body.level);
                self.deploy(&Deploy { members, level, beat: Vec::new(), quarry, extra_players }, Some(body), ctx);
            }
        }
    }
}

impl Member {
    fn cry(&self, body: Entity, cry: Cry, ctx: &mut Ctx) {
        if let Some(pose) = ctx.row::<Pose>(body) {
            let position = Posture::of(&pose).center();
            Witnesses::of(body, ctx).tell(Cried { kind: self.kind.clone(), cry, position }, ctx);
        }
    }
}

/// One of a kind, with no place yet. Its name tells of any immunity.
fn enlist(kind: &Kind, faction: &Faction, deploy: &Deploy, ctx: &mut Ctx) -> Spawn {
    let (mut name, mut defences) = (kind.name.clone(), kind.defences.clone());
    if let Some(channel) = immunity(kind.rank, faction, ctx) {
        defences.resists.insert(channel, 1.0);
        name += &format!(" ({channel:?} immune)");
    }
    let body = Body { name, rank: kind.rank, level: deploy.level.max(1), cloak: kind.cloak, ..Body::default() };
    let share = ctx.content::<Roster>().rules.toughness_per_player.get(&kind.rank).unwrap_or(&0.0);
    let factor = 1.0 + share * f32::from(deploy.extra_players);
    let pools =
        kind.pools.map(|it| Pools { shield: it.shield * factor, armor: it.armor * factor, health: it.health * factor });
    let (items, growth) = (kind.items.clone(), kind.growth);
    Spawn { body, pools, defences: Some(defences), items, growth, ..Spawn::default() }
}

fn immunity(rank: Rank, faction: &Faction, ctx: &mut Ctx) -> Option<Channel> {
    ctx.get::<Encounter>().filter(|encounter| encounter.difficulty == Difficulty::ApexThreat)?;
    let chance = *ctx.content::<Roster>().rules.immune_chance.get(&rank)?;
    ctx.rng().chance(chance).then(|| ctx.rng().pick(&faction.immunities).copied())?
}
