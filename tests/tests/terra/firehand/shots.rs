//! Firing: cadence, harm, ammunition, and what the authority refuses.

use super::*;

fn honest(fight: &Fight) -> Shot {
    let me = fight.me();
    Shot { origin: me.pose.eye(), direction: me.pose.look.direction(), cone: 0.0, power: 1.0, seen_tick: me.seen_tick }
}

fn forge(fight: &mut Fight, seat: Seat, deed: Deed) -> &mut Fight {
    fight.request(Order { number: 0, seat, deed })
}

#[test]
fn the_authority_counts_the_stated_rate_of_fire_through_a_slow_link() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    for (gun, rpm, gaps, taps) in [
        ("auto_adaptive", 600.0, 12, false),
        ("auto_lightweight", 660.0, 33, false),
        ("smg_lightweight", 950.0, 38, false),
        ("gatling_heavy_aggressive", 1100.0, 44, false),
        ("trace_adaptive", 1000.0, 25, false),
        ("sg_precision", 65.0, 3, false),
        ("pulse_adaptive_burst", 390.0, 15, true),
        ("hc_adaptive", 140.0, 7, true),
        ("scout_rapid", 260.0, 13, true),
    ] {
        let ticks = rounds(fight.equip(Seat::W1, gun), gaps + 1, taps);
        let error_ticks = (ticks[gaps] - ticks[0]) as f32 - gaps as f32 * 3600.0 / rpm;
        assert!(error_ticks.abs() < 1.0, "{gun} is {error_ticks} ticks out");
        assert_eq!(fight.refusals(), [], "{gun}");
    }
    // 500 ms of charge, and the link.
    assert_eq!(rounds(fight.equip(Seat::W1, "fusion_rapid"), 1, false), [30 + LAG_TICKS]);
}

#[test]
fn a_shot_shows_at_once_and_harms_a_moving_target_only_after_the_authority_agrees() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    let runner = fight.dummy(vec3(-4.0, 0.0, -10.0));
    fight
        .order(Drive { body: runner, input: Input { walk: [1.0, 0.0].into(), ..Input::default() } })
        .down(AIM)
        .tick(30);
    // It is aimed a tick before the shot, and then fired a tick after that.
    let lead = fight.state::<Crowd>().0.iter().find(|seen| seen.body == runner).unwrap().now.velocity / 30.0;
    let chest = fight.posture(runner).center() + lead;
    fight.aim_at(chest).frame();
    fight.host.take::<Sound>();
    fight.host.take::<Trail>();
    fight.host.take::<Burst>();
    fight.host.game().tap::<Connected>();
    assert!(fight.pose(runner).position.x - chest.x > 0.3, "the authority's body is not where the client aims");

    fight.down(FIRE).tick(1).up(FIRE);
    let host = &mut fight.host;
    assert!(host.take::<Sound>().iter().any(|(from, _)| &**from == "firehand"));
    assert!(host.take::<Burst>().iter().any(|(_, flash)| flash.layer == Layer::FirstPerson));
    assert_eq!((host.take::<Trail>().len(), host.game().take::<Connected>().len()), (1, 1));
    assert_eq!((hud(&fight).magazine, pouch(&mut fight).magazines[&Seat::W1]), (39, 40));

    assert_eq!(fight.until(20, |fight| fight.pools(runner).health < 100.0), LAG_TICKS);
    assert_eq!(fight.pools(runner).health, 50.0);
    assert_eq!(hud(fight.settle()).magazine, 39);
}

#[test]
fn a_grunt_falls_to_one_round_in_the_head_or_two_in_the_body() {
    let mut fight = ready(plan());
    fight.down(AIM).tick(20);
    for (x, part, expected) in [(-2.0, Part::Head, 1), (2.0, Part::Body, 2)] {
        let grunt = fight.dummy(vec3(x, 0.0, -10.0));
        let kills = |_: &u32| {
            let posture = fight.tick(30).posture(grunt);
            let point = if part == Part::Head { posture.head.position } else { posture.center() };
            !fight.aim_at(point).tap(FIRE).heard::<Killed>().is_empty()
        };
        assert_eq!((1..5).find(kills), Some(expected));
    }
}

#[test]
fn the_authority_refuses_impossible_shots() {
    let wall = Solid::block(vec3(0.0, 2.0, -0.6), vec3(8.0, 4.0, 0.2));
    let mut fight = ready(plan().lag(LAG_TICKS).solids([wall]));
    let hidden = fight.dummy(vec3(0.0, 0.0, -4.0));
    let shot = honest(&fight);
    for (seat, shot, why) in [
        (Seat::W1, Shot { direction: Vec3::NAN, ..shot }, Refusal::Malformed),
        (Seat::W1, Shot { origin: Vec3::INFINITY, ..shot }, Refusal::Malformed),
        (Seat::W1, Shot { cone: f32::NAN, ..shot }, Refusal::Malformed),
        (Seat::W1, Shot { power: 9.0, ..shot }, Refusal::Malformed),
        (Seat::W1, Shot { origin: vec3(0.0, 1.6, 30.0), ..shot }, Refusal::FalseOrigin),
        (Seat::W1, Shot { origin: shot.origin + Vec3::NEG_Z * 0.75, ..shot }, Refusal::ThroughWall),
        (Seat::W2, shot, Refusal::NotHeld),
    ] {
        assert_eq!(forge(&mut fight, seat, Deed::Fire(shot)).tick(1).refusals(), [why]);
    }
    assert_eq!(forge(&mut fight, Seat::W1, Deed::FinishReload).tick(1).refusals(), [Refusal::TooFast]);
    assert_eq!((fight.heard::<Fired>().len(), pouch(&mut fight).magazines[&Seat::W1]), (0, 40));

    // A second of orders at six times the cadence, all into the wall.
    (0..60).for_each(|_| _ = forge(&mut fight, Seat::W1, Deed::Fire(shot)).tick(1));
    assert_eq!((fight.heard::<Fired>().len(), fight.refusals()), (11, vec![Refusal::TooFast; 49]));
    (0..30).for_each(|_| _ = forge(fight.tick(6), Seat::W1, Deed::Fire(shot)));
    assert_eq!(fight.tick(1).refusals(), [Refusal::NoAmmo]);
    assert_eq!(fight.pools(hidden).health, 100.0);
}

#[test]
fn a_swap_in_mid_burst_keeps_the_magazine_the_bloom_and_the_cadence() {
    let run = |swaps: bool| {
        let mut fight = ready(plan().lag(LAG_TICKS));
        fight.equip(Seat::W1, "pulse_aggressive_burst").down(FIRE).tick(6);
        if swaps {
            let trace = keel_tests::Trace::of(&mut fight.host, &["keel.feature.swapped"]);
            fight.swap("firehand").tick(1);
            assert!(!trace.take("keel.feature.swapped").is_empty());
        } else {
            fight.tick(1);
        }
        let during = hud(&fight);
        (during, hud(fight.tick(20)), fight.heard::<Fired>().len(), fight.refusals())
    };
    let swapped = run(true);
    assert_eq!((swapped.0.magazine, swapped.1.magazine, swapped.2), (34, 32, 4));
    assert_eq!(swapped, run(false));
}

#[test]
fn a_spread_shotgun_fans_its_pellets_inside_the_cone_and_a_slug_fires_one() {
    let mut fight = ready(plan());
    fight.host.game().tap::<Discharged>();
    let fire = |fight: &mut Fight| {
        let (pose, cone) = (fight.tick(90).me().pose, hud(fight).bloom);
        let ends = fight.tap(FIRE).host.game().take::<Discharged>().remove(0).1.ends;
        let widest =
            ends.iter().map(|end| (end.point() - pose.eye()).angle_between(pose.look.direction())).fold(0.0, f32::max);
        assert!(widest <= cone + 1e-3);
        ends.len()
    };
    let before = sheet(fight.equip(Seat::W1, "sg_aggressive"));
    assert_eq!(fire(&mut fight), 12);
    fit(&mut fight, "barrel", "shotgun.tight-bore");
    let after = sheet(&fight);
    assert_eq!((fire(&mut fight), facts(&after, ASSIST)), (12, facts(&before, ASSIST)));
    assert_eq!(facts(&before, ["Fire mode", "Shot type", "Pellets"]), ["Pump", "Spread", "12 within 3.6°"]);
    assert_eq!(facts(&after, ["Fire mode", "Shot type", "Pellets"]), ["Pump", "Spread", "12 within 2.7°"]);
    assert_eq!(fire(fight.equip(Seat::W1, "sg_slug")), 1);
    assert_eq!(facts(&sheet(&fight), ["Receiver", "Fire mode", "Shot type"]), ["Shotgun", "Pump", "Single"]);
}

#[test]
fn a_brick_fills_the_reserve_to_its_cap_and_the_rest_stays_on_the_ground() {
    let mut fight = ready(plan());
    let bricks = |fight: &mut Fight| fight.rows::<Brick>().into_values().map(|brick| brick.rounds).collect::<Vec<_>>();
    let spend_ten = |fight: &mut Fight| _ = fight.hold(FIRE, 55).tap(Key::KeyR).tick(110);
    let brick = |z, rounds| DropBrick(Brick { position: vec3(0.0, 0.0, z), ammo: Ammo::Field, rounds });
    let loadout = fight.row::<Loadout>(fight.player);
    spend_ten(&mut fight);
    assert_eq!((hud(&fight).magazine, hud(&fight).reserve), (40, 270));

    fight.order(brick(-2.0, 4)).order(brick(-5.0, 20)).order(brick(-8.0, 30)).hold(Key::KeyW, 110).settle();
    assert!(fight.me().pose.position.z < -9.5);
    assert_eq!((hud(&fight).reserve, bricks(&mut fight)), (280, vec![14, 30]));
    spend_ten(&mut fight);
    fight.place(vec3(0.0, 0.0, -8.0), 0.0).tick(5);
    assert_eq!((hud(&fight).reserve, bricks(&mut fight)), (280, vec![14, 20]));
    assert_eq!(fight.row(fight.player), loadout, "ammunition is no item");
}

#[test]
fn two_guns_answer_to_two_triggers_and_a_tap_of_the_bumper_reloads_both() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    let magazines = |fight: &Fight| fight.state::<GunHud>().0.iter().map(|gun| gun.magazine).collect::<Vec<_>>();
    fight.hold(Key::Digit2, 20).tick(40).hold(FIRE, 13).tap(AIM).settle();
    assert_eq!((magazines(&fight), fight.me().pose.aim), (vec![37, 10], 0.0));
    assert_eq!(magazines(fight.tap(PadButton::RightBumper).tick(130)), [37, 10]);
    assert_eq!(magazines(fight.tick(20).settle()), [40, 11]);
    assert_eq!((pouch(&mut fight).reserves[0], fight.refusals()), (276, vec![]));
}

#[test]
fn a_dummy_shoots_the_player_and_is_seen_and_heard_to() {
    let mut fight = ready(plan());
    let items = vec![(Seat::W1, "hc_adaptive".to_owned())];
    let gunman = fight.summon(Spawn { position: vec3(0.0, 0.0, -6.0), items, ..Spawn::default() });
    let input = Input { look: Look::along(vec3(0.0, -0.5, 6.0)), ..Input::default() };
    fight.order(Drive { body: gunman, input }).tick(30).host.take::<Sound>();
    fight.order(Drive { body: gunman, input: Input { attack: true, ..input } }).tick(4);
    assert_eq!(
        fight.heard::<Hit>().iter().map(|hit| (hit.attacker, hit.target)).collect::<Vec<_>>(),
        [(gunman, fight.player)]
    );
    assert!(fight.host.take::<Sound>().iter().any(|(_, sound)| sound.caption.as_deref() == Some("Gunfire")));
    let batches = fight.frame().host.take::<Batch>();
    let parts: Vec<_> =
        batches.iter().filter(|(from, batch)| &**from == "firehand" && batch.layer == Layer::World).collect();
    let hand = fight.posture(gunman).grip(&fight.pose(gunman), Hand::Right).position;
    assert!(parts.len() >= 7 && parts.iter().all(|(_, part)| hand.distance(part.instances[0].at.into()) < 0.4));
}

#[test]
fn an_arrow_and_a_grenade_fly_and_land() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    let [near, beside] = [0.0, 1.5].map(|x| sturdy(&mut fight, vec3(x, 0.0, -8.0)));
    for (gun, hold_ticks, struck) in [("bow_lightweight", 40, vec![near]), ("gl_adaptive", 1, vec![near, beside])] {
        let chest = fight.equip(Seat::W1, gun).posture(near).center();
        fight.aim_at(chest).hold(FIRE, hold_ticks).tick(30);
        assert_eq!(fight.heard::<Hit>().iter().map(|hit| hit.target).collect::<Vec<_>>(), struck, "{gun}");
    }
}
