//! What the HUD is told of a drawn gun.

use super::assist::sight_line;
use crate::{
    ammo, ballistics,
    content::{FireMode, Specialty},
    mechanism::Mechanism,
    operator::Drawn,
};
use keel_contracts::prelude::*;
use terra_contracts::{GunReadout, Me, firehand::Pouch};

pub fn readout(drawn: &Drawn, mechanism: &Mechanism, me: &Me, pouch: &Pouch, ctx: &mut Ctx) -> GunReadout {
    let (gun, heat, line) = (&drawn.gun, mechanism.heat, sight_line(me));
    let charge = match (gun.mode(), gun.frame.specialty) {
        (FireMode::Charge | FireMode::Draw, _) => Some(mechanism.wound(gun)),
        (FireMode::Beam, _) | (_, Some(Specialty::SpinUp { .. } | Specialty::Sustained | Specialty::Rotor)) => {
            Some(gun.sustain(heat.streak(gun)))
        }
        (_, Some(Specialty::Support { .. })) => Some(pouch.support),
        (_, Some(Specialty::Wave { .. })) => Some(mechanism.cycled(gun)),
        _ => None,
    };
    let venting = match gun.mode() {
        FireMode::Charge => mechanism.cycled(gun) < 1.0,
        FireMode::Beam => heat.bloom(gun) > 0.0 && heat.idle_ticks > gun.cadence_ticks(0) + 1.0,
        _ => false,
    };
    let ally_valid = gun.heal_cost(&me.pose, pouch.support).is_some() && {
        let (team, paths) =
            (ballistics::team(me.body, ctx), ballistics::trace(gun, me.body, &line, &[line.direction], ctx));
        paths.iter().flat_map(|path| &path.struck).any(|contact| contact.team == team)
    };
    GunReadout {
        hand: drawn.hand,
        name: gun.name(),
        reticle: gun.receiver.kind,
        bloom: gun.cone(&me.pose, heat),
        charge,
        venting,
        magazine: ammo::magazine(pouch, drawn.seat),
        magazine_size: gun.magazine(),
        magazine_family: format!("{:?}", gun.family()),
        reserve: ammo::reserve(pouch, gun),
        ammo: gun.receiver.ammo,
        reload: mechanism.reloading().map(|(progress, _)| progress),
        optic: gun.optic.map(|optic| optic.kind),
        ally_valid,
        lock: ballistics::lock(gun, me.body, &line, ctx),
    }
}
