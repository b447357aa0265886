//! From a weapon's numbers to the blow that reaches its target.

use super::{Channels, Terms};
use crate::content::Harm;
use keel_contracts::Rng;
use terra_contracts::{Channel, Damage, Part};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Blow {
    pub channels: Channels,
    pub is_critical: bool,
    pub opens_wounds: bool,
}

/// From 0.05 to 0.95.
pub fn chance_to_hit(attack_rating: f32, defence_rating: f32, attacker_level: u8, defender_level: u8) -> f32 {
    let share = |own: f32, other: f32| own / (own + other).max(f32::EPSILON);
    (2.0 * share(attack_rating, defence_rating) * share(attacker_level.into(), defender_level.into())).clamp(0.05, 0.95)
}

/// `headshots` is how many the attacker had landed in a row before this blow.
pub fn form(damage: &Damage, terms: &Terms, target_health: f32, headshots: u32, rules: &Harm, rng: &mut Rng) -> Blow {
    let (kinetic, is_headshot) = (&damage.kinetic, damage.part == Part::Head);
    let placed = if is_headshot { damage.head_multiplier } else { 1.0 };

    let (least, most) = (kinetic.base.0 + kinetic.flat.0, kinetic.base.1 + kinetic.flat.1);
    let rolled = if most > least { rng.range(least, most) } else { least };
    let enhanced =
        rolled * (1.0 + kinetic.weapon_enhanced) * (1.0 + kinetic.other_enhanced + kinetic.attribute_enhanced);
    let mut physical = (enhanced * (1.0 + kinetic.skill_bonus) * placed * terms.outgoing).max(0.0);

    let mut channels = Channels::default();
    for (channel, points) in &damage.energy {
        channels[*channel] += (points * placed * terms.outgoing).max(0.0);
    }
    if let Some((channel, share)) = kinetic.convert {
        let converted = physical * share.clamp(0.0, 1.0);
        channels[channel] += converted;
        physical -= converted;
    }

    let mut rolls = |chance: f32| physical > 0.0 && chance > 0.0 && rng.chance(chance);
    let bonus = if !terms.allows_criticals || physical == 0.0 {
        0.0
    } else if rolls(kinetic.deadly_strike) {
        1.0
    } else if is_headshot {
        (headshots as f32 * rules.headshot_streak_bonus).min(rules.headshot_streak_cap)
    } else {
        f32::from(rolls(rules.critical_chance + kinetic.critical)) * rules.critical_bonus
    };
    let crushed = f32::from(rolls(kinetic.crushing_blow)) * target_health * rules.crushing_share * terms.effects;
    let opens_wounds = rolls(kinetic.open_wounds);
    channels[Channel::Kinetic] += physical * (1.0 + bonus) + crushed;
    Blow { channels, is_critical: bonus > 0.0, opens_wounds }
}
