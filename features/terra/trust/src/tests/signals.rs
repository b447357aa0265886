use super::*;
use crate::{
    clip::{Mark, Part, Track},
    link::{Alarm, Footage, Subpoena},
};
use keel_contracts::{glam::Vec3, topics::store::Leases};
use market_contracts::Traded;
use terra_contracts::{Body, Channel, Hit, Input, Look, Pose, Refusal as Why, Refused, Source, Team, combat::Step};

const SUSPECT: Entity = Entity(1);

/// With two players, whose bodies, peers and accounts have one number.
fn instance() -> Kit<Authority> {
    let mut kit = kit();
    kit.set(&ServerInfo { instance: Some("arena-1".to_owned()), ..ServerInfo::default() });
    kit.set(&Leases { owners: [(Peer(1), Owner(1)), (Peer(2), Owner(2))].into(), is_down: false });
    for number in [1, 2] {
        kit.put(Entity(number), Some(&Pose::default()));
        kit.put(Entity(number), Some(&Body { peer: Some(Peer(number)), ..Body::default() }));
    }
    kit
}

fn step(kit: &mut Kit<Authority>, yaw: f32) {
    let input = Input { look: Look::default().turned(yaw, 0.0), ..Input::default() };
    kit.request(Peer(1), Step { input, ..Step::default() });
}

fn hit(victim: u64) -> Hit {
    let (point, from, lost, critical, broke_shield, killed) = Default::default();
    let (attacker, target, source, part) = (SUSPECT, Entity(victim), Source::Gun, terra_contracts::Part::Head);
    let (channel, amount) = (Channel::Kinetic, 9.0);
    Hit { attacker, target, source, part, channel, point, from, lost, amount, critical, broke_shield, killed }
}

/// Turns to a new victim over so many steps, and hits them.
fn engage(kit: &mut Kit<Authority>, yaw: &mut f32, turn: f32, steps: u32, victim: u64) {
    for _ in 0..steps {
        *yaw += turn / steps as f32;
        step(kit, *yaw);
    }
    kit.send(hit(victim));
}

#[test]
fn snapping_from_victim_to_victim_trips_a_signal_and_fast_hands_on_a_bad_link_do_not() {
    for seed in 0..8 {
        let (mut kit, mut rng, mut yaw) = (instance(), Rng::new(seed), 0.0);
        for victim in 10..110 {
            // Flicks of up to 1,500 degrees a second, whose steps all arrive in one tick. One in eight is a lucky snap.
            let degrees = 20 + rng.u64() % 160;
            let steps = if u64::is_multiple_of(victim, 8) { 1 } else { degrees.div_ceil(25) + rng.u64() % 10 };
            engage(&mut kit, &mut yaw, (degrees as f32).to_radians(), steps as u32, victim);
            kit.tick(20);
        }
        assert_eq!(kit.sent::<Alarm>(), [], "seed {seed}");
    }
    let (mut kit, mut yaw) = (instance(), 0.0);
    step(&mut kit, yaw);
    let alarms = (10..20).map(|victim| {
        engage(&mut kit, &mut yaw, 1.0, 1, victim);
        kit.tick(20).sent::<Alarm>()
    });
    let alarms = Vec::from_iter(alarms);
    assert_eq!(Vec::from_iter(alarms.iter().map(Vec::len)), [0, 0, 0, 0, 0, 0, 0, 0, 0, 1]);

    let mut server = Server::new();
    server.change(1, |player| player.instance = "arena-1".to_owned());
    server.kit.send(alarms[9][0].clone()).decide();
    let case = server.case(1).unwrap();
    assert_eq!((case.target.owner, &case.evidence[0].reporter, case.evidence[0].has_clip), (Owner(1), &None, true));
}

#[test]
fn refusals_trip_a_signal_when_they_are_steady_and_never_when_they_follow_a_hitch() {
    for seed in 0..4 {
        let (mut kit, mut rng) = (instance(), Rng::new(seed));
        for _ in 0..150 {
            let (hitch, calm) = (10 + rng.u64() % 50, rng.u64() % 40);
            kit.tick(hitch as u32);
            for why in [Why::TooFast, Why::FalseOrigin, Why::NoAmmo].into_iter().cycle().take(hitch as usize) {
                step(&mut kit, 0.0);
                kit.send(Refused { body: SUSPECT, why });
            }
            (0..calm).for_each(|_| step(kit.tick(1), 0.0));
        }
        assert_eq!(kit.sent::<Alarm>(), [], "seed {seed}");
    }
    for (why, every_ticks, seconds) in [(Why::TooFast, 10, 45), (Why::Malformed, 60, 10), (Why::NoEnergy, 2, 0)] {
        let mut kit = instance();
        let tripped = (1..70 * TICK_HZ).find_map(|tick| {
            step(kit.tick(1), 0.0);
            if tick.is_multiple_of(every_ticks) {
                kit.send(Refused { body: SUSPECT, why });
            }
            Some((tick / TICK_HZ, kit.sent::<Alarm>().pop()?))
        });
        assert!(tripped.as_ref().map_or(0, |(second, _)| *second).abs_diff(seconds) <= 1, "{why:?}: {tripped:?}");
        assert!(tripped.is_none_or(|(_, alarm)| alarm.testimony.rejects[&format!("{why:?}")] >= 10));
    }
}

#[test]
fn a_player_is_not_blamed_for_arriving_or_for_a_server_that_runs_slow() {
    for (ticks_a_second, alarms, counted) in [(45, 0, "TooFast (in lag)"), (TICK_HZ, 1, "TooFast")] {
        let mut kit = instance();
        kit.tick(3).send(Refused { body: SUSPECT, why: Why::Malformed });
        for second in 0..80 {
            kit.set(&Date { unix_seconds: START_SECONDS + second });
            for _ in 0..ticks_a_second {
                step(kit.tick(1), 0.0);
                kit.send(Refused { body: SUSPECT, why: Why::TooFast });
            }
        }
        assert_eq!(kit.sent::<Alarm>().len(), alarms);
        kit.send(Subpoena { case: 1, piece: 0, target: Owner(1), clip_for: None });
        let rejects = kit.sent::<Footage>().pop().unwrap().testimony.rejects;
        assert!(rejects[counted] > 3000 && !rejects.contains_key("Malformed"), "{rejects:?}");
    }
}

#[test]
fn a_bunch_of_steps_is_lag_unless_they_are_ahead_of_the_date() {
    // Each second the server stalls for half of it, or else the client is sped up and pauses to look lagged.
    for (ticks, bunch, alarms) in [(30, 30, 0), (45, 75, 1)] {
        let mut kit = instance();
        kit.tick(TICK_HZ);
        for second in 0..80 {
            (0..bunch).for_each(|_| step(&mut kit, 0.0));
            (0..5).for_each(|_| _ = kit.send(Refused { body: SUSPECT, why: Why::TooFast }));
            kit.set(&Date { unix_seconds: START_SECONDS + second });
            (0..ticks).for_each(|_| step(kit.tick(1), 0.0));
            kit.tick(alarms * 15);
        }
        assert_eq!(kit.sent::<Alarm>().len(), alarms as usize);
        kit.send(Subpoena { case: 1, piece: 0, target: Owner(1), clip_for: None });
        let rejects = kit.sent::<Footage>().pop().unwrap().testimony.rejects;
        assert_eq!(rejects.contains_key("TooFast"), alarms > 0, "{rejects:?}");
    }
}

#[test]
fn a_clip_is_of_the_seconds_before_the_sheet_opened() {
    let mut kit = instance();
    let walk = |kit: &mut Kit<Authority>, ticks: std::ops::Range<u32>| {
        for tick in ticks {
            kit.put(SUSPECT, Some(&Pose { position: Vec3::X * tick as f32, ..Pose::default() })).tick(1);
        }
    };
    walk(&mut kit, 1..1000);
    kit.send(hit(2)).request(Peer(2), Ask::Cut(Owner(1)));
    walk(&mut kit, 1000..2000);
    let subpoena = Subpoena { case: 1, piece: 0, target: Owner(1), clip_for: Some(Owner(2)) };
    let clip = kit.swap().send(subpoena.clone()).sent::<Footage>().remove(0).testimony.clip.unwrap();
    let (target, parts) = (&clip.tracks[0], Vec::from_iter(clip.tracks.iter().map(|track| track.part)));
    assert_eq!((clip.ticks(), parts, target.shots[0].mark), (720, vec![Part::Target, Part::Reporter], Mark::Head));
    assert_eq!([0, 3, 720].map(|back| target.before_end(back).unwrap().0.x), [996.0, 993.0, 276.0]);
    assert_eq!(kit.send(Subpoena { clip_for: None, ..subpoena }).sent::<Footage>()[0].testimony.clip, None);
}

#[test]
fn a_clip_has_the_nearest_enemies_with_their_shots_until_they_go() {
    let mut kit = instance();
    let mut stand = |number, x, team| {
        kit.put(Entity(number), Some(&Pose { position: Vec3::X * x, ..Pose::default() }));
        kit.put(Entity(number), Some(&Body { team, ..Body::default() }));
    };
    let (own, other) = (Body::default().team, Team(7));
    (10..30).for_each(|number| stand(number, number as f32, other));
    stand(40, 5.0, own);
    stand(41, 200.0, own);
    kit.tick(120).send(Hit { attacker: Entity(10), ..hit(1) }).put::<Pose>(Entity(10), None).tick(60).swap();
    let mut cut = |ticks| {
        let subpoena = Subpoena { case: 1, piece: 0, target: Owner(1), clip_for: Some(Owner(2)) };
        kit.tick(ticks).send(subpoena).sent::<Footage>().remove(0).testimony.clip.unwrap().tracks
    };
    let places = |tracks: &[Track], part, back| {
        Vec::from_iter(tracks.iter().filter(|it| it.part == part).filter_map(|it| Some(it.before_end(back)?.0.x as u8)))
    };
    let tracks = cut(0);
    assert_eq!(places(&tracks, Part::Enemy, 90), Vec::from_iter(10..22));
    assert_eq!(places(&tracks, Part::Enemy, 30), Vec::from_iter(11..22));
    assert_eq!((places(&tracks, Part::Bystander, 0), tracks[3].shots.len()), (vec![5], 1));
    assert_eq!(places(&cut(720), Part::Enemy, 0), Vec::from_iter(11..23));
}

#[test]
fn odd_prices_between_two_accounts_open_a_studio_case_and_bargains_with_many_do_not() {
    let mut server = Server::new();
    let mut trade = |buyer, seller, price| {
        let (buyer, seller, look) = (Owner(buyer), Owner(seller), "mat_ember".to_owned());
        server.kit.send(Traded { buyer, seller, look, price, usual_price: Some(400) }).decide();
        server.case(1)
    };
    assert!((2..10).all(|buyer| trade(buyer, 1, 10).is_none() && trade(buyer, 1, 700).is_none()));
    assert!(trade(3, 4, 9000).is_none() && trade(4, 3, 1).is_none());
    let case = trade(3, 4, u32::MAX).unwrap();
    assert_eq!(
        (case.target.owner, case.is_studio_only, case.evidence[0].category),
        (Owner(4), true, Category::Economy)
    );
}
