//! The checks that every deed goes through, a player's or not.

use super::{Authority, harm};
use crate::{
    ammo, ballistics,
    content::FireMode,
    flight,
    gun::Gun,
    operator::{Drawn, hands_full},
};
use keel_contracts::prelude::*;
use std::f32::consts::FRAC_PI_4;
use terra_contracts::{firehand::*, *};

/// The client's pose and bloom differ a little from the authority's, so its cone may be this much narrower.
const CONE_TRUST: f32 = 0.6;
/// And its sights may be this much further up.
const AIM_TRUST: f32 = 0.3;
/// A gun that is less than this far drawn cannot fire, however the packets fell.
const LEAST_DRAWN: f32 = 0.5;

fn is_well_formed(shot: &Shot, gun: &Gun) -> bool {
    let least_power = if gun.mode() == FireMode::Draw { gun.rules().least_draw } else { 1.0 };
    shot.origin.is_finite()
        && (0.99..=1.01).contains(&shot.direction.length())
        && (0.0..=std::f32::consts::PI).contains(&shot.cone)
        && (least_power..=1.0).contains(&shot.power)
}

impl Authority {
    pub(super) fn judge(
        &mut self,
        body: Entity,
        pose: &Pose,
        drawn: &Drawn,
        deed: Deed,
        pouch: &mut Pouch,
        ctx: &mut Ctx,
    ) -> Result<(), Refusal> {
        let (&Drawn { hand, seat, ref gun, .. }, now) = (drawn, ctx.game_tick());
        let governors = self.governors.entry(body).or_default();
        let is_stowed =
            |seat: Seat| Hand::BOTH.iter().all(|hand| pose.hands.get(*hand).is_none_or(|held| held.seat != seat));
        governors.iter_mut().filter(|(seat, _)| is_stowed(**seat)).for_each(|(_, governor)| governor.abandon_reload());
        let governor = governors.entry(seat).or_default();
        match deed {
            _ if !pose.is_alive() => return Err(Refusal::Unable),
            Deed::BeginReload if ammo::reserve(pouch, gun) == 0 => return Err(Refusal::NoAmmo),
            Deed::BeginReload => {
                let seconds = gun.reload_seconds(hands_full(pose));
                governor.begin_reload(gun, seconds, now);
                ctx.send(Act { body, gesture: Gesture::Reload, hand, seconds });
            }
            Deed::FinishReload => governor.finish_reload(now)?,
            Deed::Fire(shot) if !is_well_formed(&shot, gun) => return Err(Refusal::Malformed),
            Deed::Fire(_) if ammo::magazine(pouch, seat) == 0 => return Err(Refusal::NoAmmo),
            Deed::Fire(_)
                if pose.acting.is_some_and(|act| act.gesture == Gesture::Draw && act.progress < LEAST_DRAWN) =>
            {
                return Err(Refusal::NotHeld);
            }
            Deed::Fire(shot) => {
                ctx.call(Vouch { body, origin: shot.origin }).unwrap_or(Err(Refusal::Unable))?;
                let heat = governor.admit(gun, shot.power, now)?;
                let steadiest =
                    Pose { aim: if pose.aim > 0.0 { (pose.aim + AIM_TRUST).min(1.0) } else { 0.0 }, ..*pose };
                let cone = shot.cone.max(gun.cone(&steadiest, heat) * CONE_TRUST).min(FRAC_PI_4);
                let shot =
                    Shot { cone, direction: shot.direction.normalize(), seen_tick: shot.seen_tick.min(now), ..shot };
                let directions = ballistics::scatter(gun, &shot, body, pouch.shots);
                let direction = if let [only] = directions[..] { only } else { shot.direction };
                ctx.send(Fired { body, hand, origin: shot.origin, direction });
                match flight::launch(gun, body, &shot, pose.aim, &directions, ctx) {
                    Some(flights) => self.flights.extend(flights),
                    None => {
                        let paths = ballistics::trace(gun, body, &shot, &directions, ctx);
                        harm::strike(gun, body, pose, gun.damage(heat.streak(gun)), &paths, &mut pouch.support, ctx);
                    }
                }
            }
        }
        ammo::apply(pouch, seat, gun, &deed);
        Ok(())
    }
}
