//! One enemy's phases, and its turn of special attacks.

use super::{aiming, hazards::Hazard};
use crate::{
    content::{Attack, Effect, Kind, Roster},
    news::WoundUp,
};
use campaign_contracts::Attention;
use keel_contracts::{prelude::*, ticks};
use realm_contracts::Witnesses;
use terra_contracts::{Act, Gesture, Hand, Modifier, Pose, Posture, Verb, Vitals};

/// A gesture's blow falls this far through it.
const BLOW_SHARE: f32 = 0.4;
/// A rooted body cannot lunge, and `combat` takes this long to hear that it is free.
const UNROOT_TICKS: u64 = 2;

/// What a caster needs the rest of the authority to do.
pub enum Deed {
    Threaten(Box<Hazard>),
    /// Its warnings come to nothing.
    Falter,
    /// It enters this phase.
    Enrage(u8),
    Summon(String, u8),
}

#[derive(Serialize, Deserialize)]
struct Cast {
    attack: String,
    gesture: Gesture,
    target: Entity,
    volleys_made: u8,
    next_volley_tick: u64,
    /// When the first volley lands, and with it any summons and shield.
    first_lands_tick: u64,
    /// The ticks between which it runs down a lane.
    run: Option<(u64, u64)>,
    ends_tick: u64,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Caster {
    phase: u8,
    /// Its place in the phase's list of attacks.
    turn: usize,
    ready_tick: u64,
    cast: Option<Cast>,
    interlude_ends_tick: u64,
    shield_ends_tick: u64,
    /// What its attacks and phases do to its own body.
    pub modifier: Modifier,
}

impl Caster {
    pub fn tick(&mut self, body: Entity, kind: &Kind, attention: Option<Attention>, ctx: &mut Ctx) -> Vec<Deed> {
        let (now, mut deeds) = (ctx.game_tick(), Vec::new());
        if self.is_phase_spent(body, kind, ctx) {
            self.enrage(body, ctx);
            deeds.push(Deed::Enrage(self.phase));
        }
        if self.cast.is_none() {
            self.choose(body, kind, attention, ctx);
        }
        if self.cast.is_some() && self.perform(body, &mut deeds, ctx).is_none() {
            self.rest(body, kind, ctx);
        }
        if self.modifier.overshield > 0.0 && now >= self.shield_ends_tick {
            self.modifier.overshield = 0.0;
        }
        let is_running = |(from, to): (u64, u64)| (from..=to + UNROOT_TICKS).contains(&(now + UNROOT_TICKS));
        self.modifier.invulnerable = now < self.interlude_ends_tick;
        self.modifier.rooted =
            self.modifier.invulnerable || self.cast.as_ref().is_some_and(|cast| !cast.run.is_some_and(is_running));
        deeds
    }

    fn is_phase_spent(&self, body: Entity, kind: &Kind, ctx: &mut Ctx) -> bool {
        let next = kind.phases.get(usize::from(self.phase) + 1).filter(|_| ctx.game_tick() >= self.interlude_ends_tick);
        next.is_some_and(|next| {
            let is_low =
                |Vitals { now, full, .. }| now.armor + now.health <= (full.armor + full.health) * next.from_share;
            ctx.row(body).is_some_and(is_low)
        })
    }

    fn enrage(&mut self, body: Entity, ctx: &mut Ctx) {
        let seconds = ctx.content::<Roster>().rules.interlude_seconds;
        (self.phase, self.turn, self.cast) = (self.phase.saturating_add(1), 0, None);
        [self.interlude_ends_tick, self.ready_tick] = [ctx.game_tick() + ticks(seconds); 2];
        self.modifier.overshield = 0.0;
        ctx.send(Act { body, gesture: Gesture::Takedown, hand: Hand::Right, seconds });
    }

    /// Starts the next attack that would reach its target, if it has rested.
    fn choose(&mut self, body: Entity, kind: &Kind, attention: Option<Attention>, ctx: &mut Ctx) -> Option<()> {
        let (roster, now) = (ctx.content::<Roster>(), ctx.game_tick());
        let Some(Attention { target, in_sight }) = attention else {
            // Each body waits a little longer than the last, so that a group does not open with every attack at once.
            let seconds = roster.rules.notice_seconds * (1.0 + (body.0 % 4) as f32 / 2.0);
            self.ready_tick = self.ready_tick.max(now + ticks(seconds));
            return None;
        };
        let attacks = &kind.phases.get(usize::from(self.phase)).filter(|_| in_sight && now >= self.ready_tick)?.attacks;
        let (own, foe) = (ctx.row::<Pose>(body).filter(is_poised)?, ctx.row::<Pose>(target).filter(Pose::is_alive)?);
        let distance_m = own.position.distance(foe.position);
        let (turn, id, attack) = (self.turn..self.turn + attacks.len()).find_map(|turn| {
            let id = &attacks[turn % attacks.len()];
            let attack = roster.attacks.get(id)?;
            let is_wasted =
                self.modifier.overshield > 0.0 && attack.effects.iter().any(|it| matches!(it, Effect::Shield { .. }));
            ((attack.range_m.0..=attack.range_m.1).contains(&distance_m) && !is_wasted).then_some((turn, id, attack))
        })?;
        self.turn = (turn + 1) % attacks.len();
        self.cast = Some(Cast {
            attack: id.clone(),
            gesture: attack.gesture,
            target,
            volleys_made: 0,
            next_volley_tick: now,
            first_lands_tick: now + ticks(attack.windup_seconds),
            run: None,
            ends_tick: now,
        });
        Some(())
    }

    /// One tick of the attack under way. It is `None` when that is over.
    fn perform(&mut self, body: Entity, deeds: &mut Vec<Deed>, ctx: &mut Ctx) -> Option<()> {
        let (cast, now) = (self.cast.as_mut()?, ctx.game_tick());
        let attack = ctx.content::<Roster>().attacks.get(&cast.attack)?;
        let Some(pose) = ctx.row::<Pose>(body).filter(|pose| pose.verb != Verb::Stagger) else {
            deeds.push(Deed::Falter);
            return None;
        };
        if cast.volleys_made < attack.volleys.0 && now >= cast.next_volley_tick {
            deeds.extend(cast.volley(body, &pose, attack, ctx)?.into_iter().map(Box::new).map(Deed::Threaten));
        }
        for effect in attack.effects.iter().filter(|_| now == cast.first_lands_tick) {
            match effect {
                Effect::Summon { kind, count } => deeds.push(Deed::Summon(kind.clone(), *count)),
                Effect::Shield { points, seconds } => {
                    (self.modifier.overshield, self.shield_ends_tick) = (*points, now + ticks(*seconds))
                }
                _ => {}
            }
        }
        (now < cast.ends_tick || cast.volleys_made < attack.volleys.0).then_some(())
    }

    fn rest(&mut self, body: Entity, kind: &Kind, ctx: &mut Ctx) {
        let seconds = kind.phases.get(usize::from(self.phase)).map_or(0.0, |phase| phase.rest_seconds);
        // Those who arrive together do not then attack in step.
        self.ready_tick = ctx.game_tick() + ticks(seconds * ctx.rng().range(0.8, 1.2));
        if let Some(Cast { gesture, .. }) = self.cast.take() {
            ctx.send(Act { body, gesture, hand: Hand::Right, seconds: 0.0 });
        }
    }
}

impl Cast {
    /// Winds up and aims, unless the target has gone.
    fn volley(&mut self, body: Entity, pose: &Pose, attack: &Attack, ctx: &mut Ctx) -> Option<Vec<Hazard>> {
        let (target, now) = (ctx.row::<Pose>(self.target).filter(Pose::is_alive)?, ctx.game_tick());
        let (count, step_seconds) = attack.volleys;
        let seconds =
            if count > 1 { attack.windup_seconds.min(step_seconds) } else { attack.windup_seconds } / BLOW_SHARE;
        ctx.send(Act { body, gesture: self.gesture, hand: Hand::Right, seconds });
        let wound_up = WoundUp { attacker: body, attack: self.attack.clone(), position: Posture::of(pose).center() };
        Witnesses::of(body, ctx).tell(wound_up, ctx);

        let lands_tick = now + ticks(attack.windup_seconds);
        let aim = aiming::Aim { attacker: body, attack: &self.attack, pose, target: target.position, lands_tick };
        let hazards: Vec<_> = attack.effects.iter().flat_map(|effect| aim.hazards(effect, ctx)).collect();
        self.run = hazards.iter().find_map(Hazard::run);
        let landings = hazards.iter().map(|hazard| hazard.telegraph.lands_tick).chain(self.run.map(|(_, to)| to));
        self.ends_tick = landings.fold(lands_tick, u64::max) + ticks(attack.recover_seconds);
        (self.volleys_made, self.next_volley_tick) = (self.volleys_made + 1, now + ticks(step_seconds));
        Some(hazards)
    }
}

/// Whether it stands firm, with its arms free.
fn is_poised(pose: &Pose) -> bool {
    let is_striking = pose.acting.is_some_and(|acting| acting.gesture.is_strike());
    matches!(pose.verb, Verb::Walk | Verb::Sprint | Verb::Crouch) && !is_striking
}
