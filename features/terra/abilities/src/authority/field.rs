//! Makes effects happen, and keeps those that last. Each holds its own numbers, so a reload changes nothing in flight.

use super::{missile::Missile, strike};
use crate::{
    content::{Boon, Codex, Effect, Kind},
    link::{Figure, Flash, Form, Presence},
};
use keel_contracts::{glam::Vec3, prelude::*, ticks};
use realm_contracts::{Art, SkillKill, Witnesses};
use std::collections::{BTreeMap, BTreeSet};
use terra_contracts::{
    Body, Bonus, Bonuses, Channel, Damage, Heal, Hit, Look, Lunge, Modifier, Modifiers, Outcome, Pools, Pose, Rank,
    Ray, Remove, Spawn, Team, When,
};

/// Of zones, and of missiles. Past it, effects make no more.
const MOST: usize = 256;
/// A boon with no length of its own just outlasts the wait for an aura's next pulse.
const LINGER_SECONDS: f32 = 1.1;
/// A place this near the ground is on it, and acts from a height above it that clears a kerb.
const DROP_M: f32 = 4.0;
const HEIGHT_M: f32 = 0.9;
/// How far short of a wall an aimed effect lands.
const STAND_OFF_M: f32 = 0.4;
/// A blast that is further than this from its caster says nothing of where they stand.
const APART_M: f32 = 1.5;

/// Whose effects these are.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cause {
    pub owner: Entity,
    pub team: Team,
    pub skill: String,
    pub channel: Channel,
    /// Whether they come over and over.
    pub is_pulse: bool,
}

impl Cause {
    /// A blast that is away from its caster is there for all to see. Any other figure would give the caster away.
    pub fn flash(&self, figure: Figure, ctx: &mut Ctx) {
        let feet = ctx.row::<Pose>(self.owner).map(|pose| pose.position);
        let is_apart = |at: Vec3| feet.is_none_or(|feet| (at - feet).with_y(0.0).length() > APART_M);
        let subject =
            if matches!(figure, Figure::Blast { at, .. } if is_apart(at)) { Entity::NONE } else { self.owner };
        self.flash_of(subject, figure, ctx);
    }

    fn flash_of(&self, subject: Entity, figure: Figure, ctx: &mut Ctx) {
        let flash = Flash { body: self.owner, skill: self.skill.clone(), figure, is_faint: self.is_pulse };
        Witnesses::of(subject, ctx).tell(flash, ctx);
    }

    /// Deals a blow, and says what kind of skill it was if it kills.
    pub fn deal(&self, blow: Damage, ctx: &mut Ctx) -> Option<Hit> {
        let Ok(Outcome::Hit(hit)) = ctx.call(blow) else { return None };
        let art = match ctx.content::<Codex>().skills.get(&self.skill).filter(|_| hit.killed).map(|row| &row.kind) {
            Some(Kind::Tentacle { .. }) => Art::Tentacle,
            Some(Kind::Grenade(_) | Kind::Mod(_)) => Art::Ordnance,
            Some(Kind::Ultimate) => Art::Ultimate,
            _ => return Some(hit),
        };
        ctx.send(SkillKill { attacker: self.owner, target: hit.target, art });
        Some(hit)
    }
}

/// Where effects happen.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Site {
    /// On the ground, if that is near.
    pub at: Vec3,
    /// What they are measured from.
    pub origin: Vec3,
    pub direction: Vec3,
    /// Along the ground.
    pub heading: Vec3,
    /// The tick that the caster saw, or `None` for now.
    pub tick: Option<u64>,
}

impl Site {
    pub fn of(pose: &Pose) -> Self {
        let (at, origin, direction) = (pose.position, pose.eye(), pose.look.direction());
        Self { at, origin, direction, heading: pose.heading(), tick: None }
    }

    pub fn placed(point: Vec3, course: Vec3, ctx: &mut Ctx) -> Self {
        let down = Ray { origin: point, direction: Vec3::NEG_Y, range_m: DROP_M, ..Ray::default() };
        let ground = ctx.call(down).ok().and_then(|trace| Some(trace.wall?.point));
        let heading = course.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let origin = ground.map_or(point, |ground| ground + Vec3::Y * HEIGHT_M);
        Self { at: ground.unwrap_or(point), origin, direction: heading, heading, tick: None }
    }
}

/// Effects that have yet to come, once or more.
#[derive(Serialize, Deserialize)]
struct Zone {
    cause: Cause,
    effects: Vec<Effect>,
    /// With none, wherever its owner then is.
    site: Option<Site>,
    due: u64,
    every_ticks: u64,
    pulses_left: u64,
    /// What shows it, and the body that stands in it.
    presence: Option<Entity>,
    decoy: Option<Entity>,
}

impl Zone {
    fn once(cause: &Cause, effects: Vec<Effect>, due: u64) -> Self {
        Self {
            cause: cause.clone(),
            effects,
            site: None,
            due,
            every_ticks: 0,
            pulses_left: 1,
            presence: None,
            decoy: None,
        }
    }

    fn fix(&mut self, site: Site, ctx: &mut Ctx) {
        let radius_m = self.effects.iter().map(Effect::radius_m).fold(0.0, f32::max);
        let entity = ctx.spawn();
        ctx.put(entity, &Presence { skill: self.cause.skill.clone(), at: site.at, form: Form::Zone { radius_m } });
        (self.site, self.presence) = (Some(Site { tick: None, ..site }), Some(entity));
    }

    fn end(self, ctx: &mut Ctx) {
        self.presence.into_iter().for_each(|entity| ctx.despawn(entity));
        self.decoy.into_iter().for_each(|body| ctx.send(Remove(body)));
    }
}

#[derive(Serialize, Deserialize)]
struct Granted {
    owner: Entity,
    skill: String,
    body: Entity,
    boon: Boon,
    until: u64,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Field {
    missiles: Vec<Missile>,
    zones: Vec<Zone>,
    granted: Vec<Granted>,
    /// By body: its sonar's range, and the tick at which that ends.
    echoes: BTreeMap<Entity, (f32, u64)>,
}

/// The bodies that a heal or a boon goes to.
fn friends(cause: &Cause, radius_m: f32, site: Site, ctx: &mut Ctx) -> Vec<Entity> {
    let mut bodies = vec![cause.owner];
    if radius_m > 0.0 {
        let near = strike::around(site.origin, radius_m, None, ctx);
        bodies = near.iter().filter(|contact| contact.team == cause.team).map(|contact| contact.body).collect();
    }
    for body in bodies.iter().filter(|_| !cause.is_pulse) {
        ctx.row::<Pose>(*body).into_iter().for_each(|pose| cause.flash_of(*body, Figure::Gift(pose.position), ctx));
    }
    bodies
}

impl Field {
    /// It answers whom they helped.
    pub fn run(&mut self, cause: &Cause, effects: &[Effect], site: Site, ctx: &mut Ctx) -> BTreeSet<Entity> {
        let mut helped = BTreeSet::new();
        effects.iter().for_each(|effect| self.apply(cause, effect, site, &mut helped, ctx));
        helped
    }

    fn apply(&mut self, cause: &Cause, effect: &Effect, site: Site, helped: &mut BTreeSet<Entity>, ctx: &mut Ctx) {
        let (rules, now, owner) = (&ctx.content::<Codex>().rules, ctx.game_tick(), cause.owner);
        match effect {
            Effect::Strike(area, blow) => strike::strike(cause, *area, *blow, site, ctx),
            Effect::Heal(mending) => {
                for body in friends(cause, mending.radius_m, site, ctx) {
                    ctx.send(Heal { body, pools: mending.pools, energy: mending.energy });
                    helped.insert(body);
                }
            }
            Effect::Boon(boon) => {
                let until = now + ticks(if boon.seconds > 0.0 { boon.seconds } else { LINGER_SECONDS });
                for body in friends(cause, boon.radius_m, site, ctx) {
                    let granted = Granted { owner, skill: cause.skill.clone(), body, boon: boon.clone(), until };
                    match self.granted.iter_mut().find(|it| it.body == body && it.skill == cause.skill) {
                        Some(renewed) => *renewed = granted,
                        None => self.granted.push(granted),
                    }
                    helped.insert(body);
                }
            }
            Effect::Echo { range_m, seconds } => _ = self.echoes.insert(owner, (*range_m, now + ticks(*seconds))),
            Effect::AtAim { range_m, then } => {
                let Site { origin, direction, tick, .. } = site;
                let ray =
                    Ray { origin, direction, range_m: *range_m, radius_m: STAND_OFF_M, ignore: Some(owner), tick };
                let trace = ctx.call(ray).unwrap_or_default();
                let foe = trace.bodies.iter().find(|contact| contact.team != cause.team).map(|foe| foe.point);
                let point = foe.or(trace.wall.map(|wall| wall.point + wall.normal * STAND_OFF_M));
                let site = Site::placed(point.unwrap_or(origin + direction * *range_m), direction, ctx);
                helped.extend(self.run(cause, then, site, ctx));
            }
            _ if self.zones.len().max(self.missiles.len()) >= MOST => {}
            Effect::Bolts { count, speed_mps, spread, then } => {
                for index in 0..*count {
                    let turn = (f32::from(index) - f32::from(count - 1) / 2.0) * spread;
                    let velocity = Look::along(site.direction).turned(turn, 0.0).direction() * *speed_mps;
                    let seconds = rules.bolt_range_m / speed_mps;
                    self.launch(Missile::new(cause.clone(), then.clone(), site.origin, velocity, seconds, ctx));
                }
            }
            Effect::Zone { seconds, every_seconds, follows, then } => {
                let every_ticks = ticks(*every_seconds);
                let pulses_left = ticks(*seconds).div_ceil(every_ticks);
                let mut zone = Zone { every_ticks, pulses_left, ..Zone::once(cause, then.clone(), now) };
                if !follows {
                    zone.fix(site, ctx);
                }
                self.zones.push(zone);
            }
            Effect::Dash { distance_m, then } => {
                let seconds = distance_m / rules.dash_mps;
                ctx.send(Lunge { body: owner, direction: site.heading, distance_m: *distance_m, seconds });
                self.later(cause, then.clone(), seconds, ctx);
            }
            Effect::Decoy { seconds, health, then } => {
                let body =
                    Body { name: "Decoy".to_owned(), team: cause.team, rank: Rank::Operative, ..Body::default() };
                let (yaw, pools) = (Look::along(site.heading).yaw, Some(Pools { health: *health, ..Pools::default() }));
                let mut zone = Zone::once(cause, then.clone(), now + ticks(*seconds));
                zone.decoy = ctx.call(Spawn { body, position: site.at, yaw, pools, ..Spawn::default() }).ok().flatten();
                zone.fix(site, ctx);
                self.zones.push(zone);
            }
        }
    }

    pub fn launch(&mut self, missile: Missile) {
        self.missiles.push(missile);
    }

    /// Has effects happen where their owner then is.
    pub fn later(&mut self, cause: &Cause, effects: Vec<Effect>, seconds: f32, ctx: &mut Ctx) {
        self.zones.push(Zone::once(cause, effects, ctx.game_tick() + ticks(seconds)));
    }

    pub fn tick(&mut self, ctx: &mut Ctx) {
        let now = ctx.game_tick();
        for mut missile in std::mem::take(&mut self.missiles) {
            if let Some(site) = missile.step(ctx) {
                self.run(&missile.cause, &missile.payload, site, ctx);
            }
            if missile.is_spent { ctx.despawn(missile.entity) } else { self.missiles.push(missile) }
        }
        for mut zone in self.zones.extract_if(.., |zone| zone.due <= now).collect::<Vec<_>>() {
            // A zone shows for the whole of the wait after its last pulse.
            if zone.pulses_left > 0
                && let Some(site) = zone.site.or_else(|| ctx.row(zone.cause.owner).as_ref().map(Site::of))
            {
                self.run(&zone.cause, &zone.effects, site, ctx);
                (zone.due, zone.pulses_left, zone.cause.is_pulse) =
                    (now + zone.every_ticks, zone.pulses_left - 1, true);
                self.zones.push(zone);
            } else {
                zone.end(ctx);
            }
        }
        self.granted.retain(|granted| now < granted.until);
        self.echoes.retain(|_, (_, until)| now < *until);
    }

    /// Ends all that these bodies have caused, and the boons that are on them.
    pub fn end(&mut self, is_over: impl Fn(Entity) -> bool, ctx: &mut Ctx) {
        self.missiles.extract_if(.., |it| is_over(it.cause.owner)).for_each(|missile| ctx.despawn(missile.entity));
        self.zones.extract_if(.., |it| is_over(it.cause.owner)).for_each(|zone| zone.end(ctx));
        self.granted.retain(|granted| !is_over(granted.owner) && !is_over(granted.body));
        self.echoes.retain(|body, _| !is_over(*body));
    }

    /// Ends the boons of one caster's skill.
    pub fn lift(&mut self, owner: Entity, skill: &str) {
        self.granted.retain(|granted| granted.owner != owner || granted.skill != skill);
    }

    pub fn uncloak(&mut self, body: Entity) {
        self.granted.retain(|granted| granted.body != body || granted.boon.cloak.is_none());
    }

    pub fn echo_m(&self, body: Entity) -> Option<f32> {
        self.echoes.get(&body).map(|(range_m, _)| *range_m)
    }

    /// Each with its skill.
    pub fn boons_on(&self, body: Entity) -> impl Iterator<Item = (&String, &Boon)> {
        self.granted.iter().filter(move |granted| granted.body == body).map(|granted| (&granted.skill, &granted.boon))
    }

    pub fn boons(&self) -> (Bonuses, Modifiers) {
        let (mut bonuses, mut modifiers) = (Bonuses::default(), Modifiers::default());
        for Granted { body, boon, .. } in &self.granted {
            for &(stat, amount) in &boon.bonuses {
                bonuses.0.entry(*body).or_default().push(Bonus { stat, amount, when: When::Always, seat: None });
            }
            let Modifier { overshield, steadfast, invulnerable, .. } = modifiers.0.entry(*body).or_default();
            *overshield += boon.overshield;
            *steadfast |= boon.steadfast;
            *invulnerable |= boon.invulnerable;
        }
        (bonuses, modifiers)
    }
}
