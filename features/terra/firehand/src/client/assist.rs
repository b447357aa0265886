//! Help with aiming, for a pad alone. The Receiver owns its strength, and no part changes that.

use crate::{
    ballistics,
    content::{Band, FireMode},
    gun::Gun,
    mechanism::{Heat, Mechanism},
};
use keel_contracts::prelude::*;
use terra_contracts::{AimAssist, Look, Me, Reticle, firehand::Shot, wrap_angle};

/// Straight down the player's aim.
pub fn sight_line(me: &Me) -> Shot {
    Shot { origin: me.pose.eye(), direction: me.pose.look.direction(), cone: 0.0, power: 1.0, seen_tick: me.seen_tick }
}

/// Magnetism: a shot that would just miss is turned onto its target. Bloom wears it away.
pub fn bend(gun: &Gun, heat: Heat, shot: Shot, me: &Me, ctx: &mut Ctx) -> Shot {
    if !me.on_pad {
        return shot;
    }
    let band = if shot.power < 1.0 { Band::Low } else { gun.receiver.assist.magnetism };
    let worn = (1.0 - 0.5 * heat.bloom(gun) * gun.feel.degradation / gun.stability()).max(0.0);
    let reach = |band: Band| band.of(gun.rules().magnetism_deg).to_radians() * gun.feel.magnetism * worn;
    let near = ballistics::enemy_near(gun, me.body, &shot, reach(band), ctx);
    let direction = near.and_then(|contact| {
        let direction = (contact.point - shot.origin).try_normalize()?;
        let is_spent = gun.receiver.kind == Reticle::Shotgun && contact.distance_m > gun.falloff(me.pose.aim).end_m;
        (!is_spent || direction.angle_between(shot.direction) <= reach(Band::Low)).then_some(direction)
    });
    Shot { direction: direction.unwrap_or(shot.direction), ..shot }
}

/// Stickiness slows the stick over a target. Rotation and strafing turn toward it, only as far as a stick is pushed.
pub fn steer(gun: &Gun, mechanism: &Mechanism, me: &Me, ctx: &mut Ctx) -> Option<AimAssist> {
    let (rules, bands, line) = (gun.rules(), gun.receiver.assist, me.on_pad.then(|| sight_line(me))?);
    let half_angle = rules.assist_deg.to_radians();
    let toward = ballistics::enemy_near(gun, me.body, &line, half_angle, ctx)?.point - line.origin;
    let nearness = (1.0 - toward.angle_between(line.direction) / half_angle).clamp(0.0, 1.0).sqrt();
    let is_drawing = gun.mode() == FireMode::Draw && (0.01..1.0).contains(&mechanism.wound(gun));
    let stickiness = if is_drawing { Band::Low } else { bands.stickiness };
    let pull = bands.rotation.of(rules.pull) * gun.feel.rotation * me.stick.length()
        + bands.strafing.of(rules.pull) * gun.feel.strafing * me.pose.walk.x.abs();
    let (target, look) = (Look::along(toward), me.pose.look);
    Some(AimAssist {
        friction: (stickiness.of(rules.stickiness) * gun.feel.stickiness * nearness).min(0.9),
        turn: Look { yaw: wrap_angle(target.yaw - look.yaw) * pull, pitch: (target.pitch - look.pitch) * pull },
    })
}
