//! Single steps of both pipelines. `tests/tests/terra/damage.rs` has their order.

use super::*;
use crate::{content::Rules, damage::*};

fn rules() -> Rules {
    rig().build::<Authority>().unwrap().given::<Rules>().clone()
}

fn terms(attacker: (Rank, u8), target: (Rank, u8), encounter: Encounter) -> Terms {
    let body = |(rank, level)| Body { rank, level, ..Body::default() };
    Terms::between(Some(&body(attacker)), &body(target), &encounter, &rules())
}

fn at_level(recommended_level: u8) -> Encounter {
    Encounter { recommended_level, ..Encounter::default() }
}

fn blow(kinetic: Kinetic) -> Damage {
    Damage { kinetic, ..Damage::new(Entity(1), Entity(2), Source::Melee, Channel::Kinetic, 0.0) }
}

#[test]
fn energy_pays_for_its_share_of_a_blow_only_while_it_lasts() {
    let terms = terms((Rank::Grunt, 20), (Rank::Operative, 20), at_level(20));
    let defences = Defences { energy_shift: 0.25, ..Defences::default() };
    let mut channels = Channels::default();
    channels[Channel::Kinetic] = 200.0;
    for (energy, paid) in [(100.0, 50.0), (30.0, 30.0)] {
        let guard = Guard { defences: &defences, energy, has_armor: false };
        let taken = mitigate(channels, Channels::default(), guard, &terms, &rules().harm);
        assert_near(taken.shifted, paid, 0.001);
        assert_near(taken.channels.total(), 200.0 - paid, 0.001);
    }
}

#[test]
fn only_story_has_critical_hits() {
    let lucky = blow(Kinetic { base: (100.0, 100.0), critical: 1.0, ..Kinetic::default() });
    for (ruleset, expected) in [(Ruleset::Story, 150.0), (Ruleset::Progressive, 100.0), (Ruleset::Ladder, 100.0)] {
        let terms = terms((Rank::Operative, 1), (Rank::Grunt, 1), Encounter { ruleset, ..Encounter::default() });
        let dealt = |damage: &Damage, streak| {
            form(damage, &terms, 0.0, streak, &rules().harm, &mut Rng::new(1)).channels.total()
        };
        assert_eq!(dealt(&lucky, 0), expected);
        let headshot = Damage { part: Part::Head, ..lucky.clone() };
        assert_eq!(dealt(&headshot, 0), 200.0);
        assert_near(dealt(&headshot, 2), if ruleset == Ruleset::Story { 240.0 } else { 200.0 }, 0.01);
    }
}

#[test]
fn power_delta_follows_its_knots_outside_ladder_and_pvp() {
    let factors = |level, monster, encounter| {
        let (player, monster) = ((Rank::Operative, level), (Rank::Grunt, monster));
        (terms(player, monster, encounter).outgoing, terms(monster, player, encounter).incoming)
    };
    assert_eq!(factors(30, 30, at_level(30)), (1.0, 1.0));
    assert_eq!(factors(25, 30, at_level(30)), (0.65, 1.35));
    assert_eq!(factors(1, 30, at_level(30)), (0.35, 1.75));
    assert_eq!(factors(60, 30, at_level(30)), (1.15, 0.85));
    assert_eq!(factors(30, 10, at_level(30)), (0.8, 1.2), "a monster's offset stops at -3");
    assert_eq!(factors(25, 30, Encounter { ruleset: Ruleset::Ladder, ..at_level(30) }), (1.0, 1.0));
    let duel = terms((Rank::Operative, 5), (Rank::Operative, 50), at_level(30));
    assert_eq!((duel.outgoing, duel.incoming), (rules().harm.pvp_scale, 1.0));
}

#[test]
fn a_monster_is_immune_until_its_resistance_is_pierced() {
    let terms = terms((Rank::Operative, 1), (Rank::Grunt, 1), Encounter::default());
    let defences = Defences { resists: [(Channel::Arc, 1.1)].into(), ..Defences::default() };
    let mut channels = Channels::default();
    channels[Channel::Arc] = 100.0;
    let guard = Guard { defences: &defences, energy: 0.0, has_armor: false };
    for (pierce, expected) in [(0.0, 0.0), (0.105, 1.0), (0.6, 50.0), (1.6, 150.0)] {
        assert_near(
            mitigate(channels, Channels::energy(pierce), guard, &terms, &rules().harm).channels.total(),
            expected,
            0.01,
        );
    }
}

#[test]
fn the_chance_to_hit_weighs_ratings_and_levels() {
    assert_near(chance_to_hit(300.0, 100.0, 10, 30), 0.375, 1e-6);
    assert_eq!((chance_to_hit(1.0, 1000.0, 1, 1), chance_to_hit(1000.0, 1.0, 9, 1)), (0.05, 0.95));
}
