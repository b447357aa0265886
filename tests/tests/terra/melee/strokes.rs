//! How a blow is struck and judged, by a player or a monster.

use super::*;

/// How many blades have met a body, whether or not they then made their chance to hit.
fn connects(fight: &mut Fight) -> usize {
    fight.heard::<Hit>().len() + fight.heard::<Missed>().len()
}

fn sight(fight: &Fight) -> Sight {
    Sight { origin: fight.me().pose.eye(), seen_tick: fight.me().seen_tick }
}

fn begin(sight: Sight) -> Stroke {
    Stroke::Begin { hand: Hand::Right, step: 0, direction: Vec3::NEG_Z, sight }
}

#[test]
fn a_lagged_lunge_shows_at_once_and_harms_only_when_authorised() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    let grunt = fight.dummy(vec3(-3.5, 0.0, -3.0));
    let walk = Input { walk: [1.0, 0.0].into(), ..Input::default() };
    fight.order(Drive { body: grunt, input: walk }).until(90, |fight| fight.posture(grunt).center().x > -0.8);
    fight.host.game().tap::<Connected>();

    fight.down(ATTACK).tick(1).up(ATTACK);
    let shown = fight.me().pose;
    assert_eq!((shown.verb, shown.acting.unwrap().gesture), (Verb::Lunge, Gesture::Slash));
    assert_eq!(fight.pose(fight.player).acting, None);

    fight.until(20, |fight| !fight.host.game().take::<Connected>().is_empty());
    assert_eq!((fight.pools(grunt).health, flow(&mut fight).combo), (100.0, 0));
    let waited = fight.until(20, |fight| fight.pools(grunt).health == 0.0);
    assert_eq!((waited, flow(&mut fight).combo), (LAG_TICKS, 1));
    assert_eq!(fight.told::<Flow>(fight.player).unwrap().combo, 0);

    fight.tick(40);
    assert_eq!(fight.told::<Flow>(fight.player).unwrap().combo, 1);
    assert!(fight.me().pose.position.distance(fight.pose(fight.player).position) < 0.01);
    assert_eq!((fight.refusals(), fight.heard::<Whiffed>()), (vec![], vec![]));
}

#[test]
fn a_cut_is_judged_where_the_striker_saw_its_target() {
    for (rewinds, expected) in [(true, 1), (false, 0)] {
        let mut fight = ready(plan());
        let grunt = sturdy(&mut fight, ahead(1.5));
        let then = sight(&fight);
        fight.order(Place { body: grunt, position: ahead(40.0), look: Look::default() });
        fight.request(begin(then)).tick(7);
        let seen_tick = if rewinds { then.seen_tick } else { fight.me().seen_tick };
        fight.request(Stroke::Cut(Sight { seen_tick, ..sight(&fight) })).tick(1);
        assert_eq!(connects(&mut fight), expected);
    }
}

#[test]
fn a_lunge_follows_the_controls_and_is_not_drawn_to_a_foe() {
    let mut fight = ready(plan());
    fight.dummy(vec3(2.0, 0.0, -3.0));
    fight.tap(ATTACK).tick(40);
    let stop = fight.pose(fight.player).position;
    assert!(stop.x.abs() < 1e-3 && (3.0..3.6).contains(&-stop.z), "{stop}");
    assert_eq!((connects(&mut fight), fight.heard::<Whiffed>().len()), (0, 1));

    fight.place(Vec3::ZERO, 0.0).down(Key::KeyA).tap(ATTACK).up(Key::KeyA).tick(40);
    let stop = fight.pose(fight.player).position;
    assert!(stop.x < -3.0 && stop.z.abs() < 1e-3, "{stop}");
}

#[test]
fn every_family_fells_a_grunt_in_one_blow_and_an_elite_in_two_or_three() {
    let mut fight = ready(Plan::with(&["melee"]));
    for (seat, family) in FAMILIES {
        fight.equip(seat, family);
        for (rank, blows) in [(Rank::Grunt, 1..=1), (Rank::Elite, 2..=3)] {
            let spawn = Spawn { body: Body { rank, ..Body::default() }, position: ahead(2.5), ..Spawn::default() };
            let foe = fight.place(Vec3::ZERO, 0.0).summon(spawn);
            fight.down(ATTACK).until(300, |fight| !fight.heard::<Killed>().is_empty());
            fight.up(ATTACK).order(Remove(foe)).tick(60);
            let landed = fight.heard::<Hit>().len();
            assert!(blows.contains(&landed), "{family} took {landed} for a {rank:?}");
        }
    }
    assert_eq!(fight.refusals(), []);
}

#[test]
fn two_blades_strike_faster_than_one() {
    let swings = |is_dual: bool| {
        let mut fight = ready(Plan::with(&["melee"]));
        fight.equip(Seat::W4, "sabre");
        if is_dual {
            assert_eq!(fight.hold(Key::Digit4, 15).tick(20).me().pose.stance, Stance::DualMelee);
        }
        fight.listen::<Act>().hold(Key::KeyB, 116).tick(5);
        assert_eq!(fight.refusals(), []);
        fight.heard::<Act>().into_iter().map(|act| act.hand).collect::<Vec<_>>()
    };
    assert_eq!(swings(false), [Hand::Right; 4]);
    assert_eq!(swings(true), [[Hand::Right, Hand::Left]; 3].concat());
}

#[test]
fn melee_strike_with_a_gun_drawn_uses_the_wrist() {
    let mut fight = Plan::with(&["melee", "firehand"]).start();
    sturdy(&mut fight, ahead(3.0));
    assert!(fight.tick(30).me().pose.hands.holds(ItemKind::Gun));
    fight.tap(Key::KeyB).tick(20);
    assert_eq!(
        fight.heard::<Hit>().iter().map(|hit| (hit.source, hit.amount)).collect::<Vec<_>>(),
        [(Source::Melee, 108.0)]
    );
}

#[test]
fn impossible_strokes_are_refused() {
    let wall = Solid::block(vec3(0.0, 1.5, -1.0), vec3(6.0, 3.0, 0.2));
    let mut fight = ready(plan().solids([wall]));
    sturdy(&mut fight, ahead(1.6));
    let here = sight(&fight);
    let from = |origin| Sight { origin, ..here };
    let strokes = [
        (Stroke::Cut(here), Refusal::Unable),
        (begin(from(Vec3::NAN)), Refusal::Malformed),
        (begin(from(here.origin + Vec3::X * 30.0)), Refusal::FalseOrigin),
        (begin(from(here.origin + ahead(1.4))), Refusal::ThroughWall),
        (Stroke::Begin { hand: Hand::Right, step: 0, direction: ahead(9.0), sight: here }, Refusal::Malformed),
    ];
    for (stroke, why) in strokes {
        assert_eq!(fight.request(stroke).tick(1).refusals(), [why], "{stroke:?}");
    }
    fight.request(begin(here)).request(begin(here)).request(Stroke::Cut(here)).tick(1);
    assert_eq!(fight.refusals(), [Refusal::TooFast; 2]);
    fight.tick(40).tap(ATTACK).tick(40);
    assert_eq!((connects(&mut fight), fight.heard::<Whiffed>().len()), (0, 2));
}

#[test]
fn an_operative_with_no_peer_strikes_at_the_same_pace_and_not_through_walls() {
    let mut fight = ready(plan().solids([Solid::block(vec3(20.0, 1.5, -1.0), vec3(6.0, 3.0, 0.2))]));
    for (x, expected) in [(10.0, 2), (20.0, 0)] {
        let (body, position) = (Body { team: Team::OPERATIVES, rank: Rank::Operative, ..Body::default() }, Vec3::X * x);
        sturdy(&mut fight, position + ahead(1.6));
        let items = vec![(Seat::W3, "sabre".to_owned())];
        let body = fight.summon(Spawn { body, position, items, ..Spawn::default() });
        fight.order(Drive { body, input: Input { attack: true, ..Input::default() } }).tick(56).order(Remove(body));
        assert_eq!((connects(&mut fight), fight.heard::<Whiffed>().len()), (expected, 2 - expected));
    }
}

/// A hostile that faces the player from this far ahead, and has just begun a swing.
fn monster(fight: &mut Fight, weapon: &str, distance_m: f32, growth: f32) -> Entity {
    let (items, look) = (vec![(Seat::W3, weapon.to_owned())], Look::along(Vec3::Z));
    let body = fight.summon(Spawn { position: ahead(distance_m), yaw: look.yaw, items, growth, ..Spawn::default() });
    for attack in [true, false] {
        fight.order(Drive { body, input: Input { attack, look, ..Input::default() } }).tick(1);
    }
    body
}

#[test]
fn a_monster_winds_up_in_plain_sight_with_no_weapon_drawn_and_can_be_sidestepped() {
    for (weapon, wind_up_ticks, damage) in [("claws", 25..=34, 24.0), ("maul-fists", 46..=58, 70.0)] {
        let mut fight = Plan::with(&["melee"]).lag(LAG_TICKS).start();
        fight.order(Equip { body: fight.player, seat: Seat::Wrist, item: None, draw: false });
        fight.equip(Seat::W3, "sabre");
        let body = monster(&mut fight, weapon, 2.0, 0.0);
        _ = (fight.tick(12).host.take::<Batch>(), fight.host.take::<Trail>(), fight.host.take::<Sound>());
        assert_eq!(own::<Batch>(fight.frame(), "melee").len(), 5, "only the player's sabre");
        assert!(
            !own::<Trail>(&mut fight, "melee").is_empty() && own::<Sound>(&mut fight, "melee")[0].caption.is_some()
        );
        assert!(fight.pose(body).position.distance(ahead(2.0)) < 0.01, "it has yet to lunge");
        let mut hits = Vec::new();
        let ticks = 14
            + fight.until(90, |fight| {
                hits = fight.heard::<Hit>();
                !hits.is_empty()
            });
        assert!(wind_up_ticks.contains(&ticks) && hits[0].amount == damage, "{weapon} took {ticks}: {hits:?}");

        fight.order(Remove(body)).tick(60).place(Vec3::ZERO, 0.0);
        monster(&mut fight, weapon, 2.0, 0.0);
        fight.until(20, |fight| fight.state::<Crowd>().0.iter().any(|seen| seen.now.acting.is_some()));
        fight.hold(Key::KeyD, 70);
        assert_eq!((connects(&mut fight), fight.heard::<Whiffed>().len()), (0, 1), "{weapon}");
    }
}

#[test]
fn a_giant_has_a_bigger_blade_and_a_longer_reach() {
    for (growth, expected) in [(0.0, 0), (2.0, 1)] {
        let mut fight = Plan::with(&["melee"]).start();
        monster(&mut fight, "axe", 6.5, growth);
        let batches = own::<Batch>(fight.tick(5).frame(), "melee");
        let sizes = batches.iter().flat_map(|batch| batch.instances.iter().map(|copy| copy.scale[2]));
        assert_eq!((sizes.fold(0.0, f32::max), connects(fight.tick(80))), (1.0 + growth, expected));
    }
}

#[test]
fn a_swap_in_mid_swing_keeps_the_blow_and_the_flow() {
    let mut fight = ready(plan().lag(LAG_TICKS));
    kill(&mut fight, 3);
    fight.dummy(ahead(4.0));
    fight.tap(ATTACK).tick(5).swap("melee").swap("singularity").tick(30);
    assert_eq!(flow(&mut fight).combo, 4);
}
