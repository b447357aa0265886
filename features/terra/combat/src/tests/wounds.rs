//! What blows, statuses and modifiers do to bodies.

use super::*;
use keel_contracts::glam::{Vec2, vec3};

const AHEAD: Vec3 = vec3(0.0, 0.0, -5.0);

fn strike(kit: &mut Kit<Authority>, attacker: Entity, target: Entity, channel: Channel, amount: f32) -> Outcome {
    kit.call(Damage::new(attacker, target, Source::Gun, channel, amount))
}

fn pools(kit: &mut Kit<Authority>, body: Entity) -> Pools {
    kit.row::<Vitals>(body).unwrap().now
}

#[test]
fn bars_go_in_order_and_only_shield_recharges() {
    let (mut kit, player) = fight();
    let elite = spawn(&mut kit, Rank::Elite, AHEAD);
    strike(&mut kit, player, elite, Channel::Kinetic, 185.0);
    assert_eq!(pools(&mut kit, elite), Pools { shield: 0.0, armor: 0.0, health: 90.0 });
    assert_eq!(pools(kit.tick(200), elite).shield, 0.0);
    assert_eq!(pools(kit.tick(250), elite), Pools { shield: 100.0, armor: 0.0, health: 90.0 });
}

#[test]
fn plasma_is_strong_against_shield_alone() {
    let (mut kit, player) = fight();
    let elite = spawn(&mut kit, Rank::Elite, AHEAD);
    strike(&mut kit, player, elite, Channel::Plasma, 60.0);
    assert_eq!(pools(&mut kit, elite), Pools { shield: 0.0, armor: 65.0, health: 100.0 });
}

#[test]
fn toxin_deals_its_whole_over_time_and_credits_the_kill() {
    let (mut kit, player) = fight();
    let grunt = spawn(&mut kit, Rank::Grunt, AHEAD);
    strike(&mut kit, player, grunt, Channel::Toxin, 60.0);
    assert_eq!(pools(&mut kit, grunt).health, 100.0);
    assert_near(pools(kit.tick(90), grunt).health, 70.0, 0.01);
    assert_near(pools(kit.tick(100), grunt).health, 40.0, 0.01);
    assert_eq!(kit.row(grunt), Some(Statuses::default()));
    strike(&mut kit, player, grunt, Channel::Toxin, 60.0);
    let kills = kit.tick(190).sent::<Killed>();
    assert_eq!(kills.iter().map(|kill| (kill.attacker, kill.source)).collect::<Vec<_>>(), [(player, Source::Status)]);
}

#[test]
fn cryo_chills_and_then_freezes_whoever_can_be_frozen() {
    let (mut kit, player) = fight();
    for cannot_be_frozen in [false, true] {
        let defences = Some(Defences { cannot_be_frozen, ..Defences::default() });
        let body = kit.call(Spawn { position: AHEAD, defences, ..Spawn::default() }).unwrap();
        kit.send(Drive { body, input: Input { walk: Vec2::Y, ..Input::default() } });
        strike(&mut kit, player, body, Channel::Cryo, 30.0);
        assert_near(kit.tick(20).row::<Pose>(body).unwrap().velocity.length(), 4.2, 0.01);
        strike(&mut kit, player, body, Channel::Cryo, 30.0);
        assert_eq!(kit.tick(20).row::<Pose>(body).unwrap().velocity == Vec3::ZERO, !cannot_be_frozen);
    }
}

#[test]
fn friends_the_dead_and_nonsense_are_ignored() {
    let (mut kit, player) = fight();
    let [grunt, friend] = [AHEAD, -AHEAD].map(|position| spawn(&mut kit, Rank::Grunt, position));
    assert_eq!(strike(&mut kit, friend, grunt, Channel::Kinetic, 10.0), Outcome::Ignored);
    assert_eq!(strike(&mut kit, player, grunt, Channel::Arc, f32::NAN), Outcome::Ignored);
    assert!(matches!(strike(&mut kit, player, grunt, Channel::Kinetic, 100.0), Outcome::Hit(Hit { killed: true, .. })));
    assert_eq!(strike(&mut kit, player, grunt, Channel::Kinetic, 100.0), Outcome::Ignored);
    assert_eq!(kit.tick(200).row::<Body>(grunt), None, "its corpse is cleared away");
}

#[test]
fn a_dodge_avoids_a_blow_only_at_its_start() {
    let (mut kit, player) = fight();
    let body = spawn(&mut kit, Rank::Grunt, AHEAD);
    kit.send(Drive { body, input: Input { dodge: Some(Heading::Left), ..Input::default() } }).tick(5);
    assert_eq!(strike(&mut kit, player, body, Channel::Kinetic, 10.0), Outcome::Missed);
    assert!(matches!(strike(kit.tick(12), player, body, Channel::Kinetic, 10.0), Outcome::Hit(_)));
}

#[test]
fn steal_comes_from_what_was_really_lost() {
    let (mut kit, player) = fight();
    let grunt = spawn(&mut kit, Rank::Grunt, AHEAD);
    strike(&mut kit, grunt, player, Channel::Kinetic, 280.0);
    assert!(
        kit.call(SpendEnergy { body: player, amount: 70.0 }) && !kit.call(SpendEnergy { body: player, amount: 31.0 })
    );
    let kinetic = Kinetic { base: (900.0, 900.0), life_steal: 0.1, energy_steal: 0.2, ..Kinetic::default() };
    kit.call(Damage { kinetic, ..Damage::new(player, grunt, Source::Melee, Channel::Kinetic, 0.0) });
    assert_eq!((pools(&mut kit, player).health, kit.row::<Energy>(player).unwrap().now), (30.0, 50.0));
    assert_near(kit.tick(60).row::<Energy>(player).unwrap().now, 54.0, 0.01);
}

#[test]
fn modifiers_last_as_long_as_their_claim() {
    let (mut kit, player) = fight();
    let grunt = spawn(&mut kit, Rank::Grunt, AHEAD);
    let claim = |modifier| Modifiers([(player, modifier)].into());
    kit.claim("ward", Some(&claim(Modifier { overshield: 50.0, time_scale: 0.25, ..Modifier::default() })));
    strike(&mut kit, grunt, player, Channel::Kinetic, 30.0);
    assert_eq!(kit.row::<Vitals>(player).map(|vitals| (vitals.overshield, vitals.now.shield)), Some((20.0, 100.0)));
    assert_eq!(kit.tick(1).row::<Pose>(grunt).unwrap().dilation, 0.75);
    kit.claim("god", Some(&claim(Modifier { invulnerable: true, ..Modifier::default() })));
    assert_eq!(strike(&mut kit, grunt, player, Channel::Kinetic, 30.0), Outcome::Ignored);
    kit.claim::<Modifiers>("ward", None).tick(1);
    assert_eq!((kit.row::<Vitals>(player).unwrap().overshield, kit.row::<Pose>(grunt).unwrap().dilation), (0.0, 0.0));
}
