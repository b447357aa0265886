//! Kinetic Flow: what a streak earns, and what breaks it.

use super::*;

fn charge(fight: &mut Fight) -> f32 {
    fight.row::<Ultimate>(fight.player).unwrap().charge
}

#[test]
fn thirty_kills_set_off_a_takedown_in_third_person_and_empty_the_flow() {
    let mut fight = Plan::with(&["melee", "singularity", "firehand"]).start();
    kill(fight.listen::<Unleashed>(), 29);
    assert_eq!((flow(&mut fight).tier, fight.state::<CameraRig>().now.third_person), (FlowTier::Overclocked, 0.0));
    let foes = [1.5, 4.0, 7.0, 9.5].map(|distance_m| sturdy(&mut fight, ahead(distance_m)));
    fight.dummy(Vec3::X * 2.0);
    kill(&mut fight, 1);
    assert_eq!((flow(&mut fight).combo, flow(&mut fight).tier), (30, FlowTier::Singularity));

    let pose = fight.tick(20).me().pose;
    assert_eq!((pose.acting.unwrap().gesture, fight.state::<CameraRig>().now.third_person), (Gesture::Takedown, 1.0));
    assert!(pose.dilation > 0.5 && pose.grounded);
    assert_eq!(fight.until(20, |fight| !fight.heard::<Unleashed>().is_empty()), 10, "half a second of bullet time");
    let [thrown, slid, pushed, spared] = foes.map(|foe| fight.pose(foe));
    assert!(thrown.velocity.y > 0.0 && thrown.velocity.z < slid.velocity.z && slid.velocity.z < pushed.velocity.z);
    assert_eq!((slid.verb, slid.grounded, pushed.verb), (Verb::Stagger, true, Verb::Walk));
    assert!(pushed.velocity.z < 0.0 && spared.velocity == Vec3::ZERO && fight.pools(foes[3]).health == 10_000.0);

    assert!((12..=27).contains(&fight.until(40, |fight| flow(fight) == Flow::default())));
    assert_eq!(fight.tick(40).state::<CameraRig>().now.third_person, 0.0);
    let claims = fight.host.view().claimants::<Contexts>();
    let actions = claims.iter().flat_map(|(_, claim)| claim.0.values()).flat_map(|context| &context.actions);
    assert!(
        actions
            .map(|action| format!("{} {}", action.id, action.label).to_lowercase())
            .all(|it| !it.contains("takedown"))
    );
}

#[test]
fn fifteen_kills_overclock_by_thirty_percent_with_a_sting() {
    let mut fight = ready(plan());
    let speed = |fight: &mut Fight| {
        let speed = fight.down(Key::KeyW).tick(30).me().pose.velocity.length();
        fight.up(Key::KeyW).tick(30).frame();
        speed
    };
    kill(&mut fight, 14);
    let baseline = speed(&mut fight);
    kill(&mut fight, 1);
    assert!((speed(&mut fight) / baseline - 1.3).abs() < 1e-3);
    let captions: Vec<_> = own::<Sound>(&mut fight, "singularity").into_iter().filter_map(|it| it.caption).collect();
    assert!(captions.contains(&"Overclocked".to_owned()), "{captions:?}");
}

fn assert_broken(fight: &mut Fight, combo: u32, whiffed: bool) {
    let body = fight.player;
    assert_eq!((fight.heard(), flow(fight)), (vec![Broken { body, combo, whiffed }], Flow::default()));
    assert_eq!(fight.pose(body).verb, Verb::Stagger);
    assert!((29..=31).contains(&fight.until(60, |fight| fight.pose(body).verb != Verb::Stagger)));
}

#[test]
fn any_damage_at_twenty_empties_the_flow_and_staggers_for_half_a_second() {
    let mut fight = ready(plan());
    let scratch = Inflict(Damage::new(Entity::NONE, fight.player, Source::Gun, Channel::Kinetic, 1.0));
    fight.order(scratch.clone()).tick(1);
    assert_ne!(fight.pose(fight.player).verb, Verb::Stagger, "with no Flow to lose");
    kill(&mut fight, 20);
    assert_broken(fight.order(scratch).tick(1), 20, false);
}

#[test]
fn a_whiff_empties_the_flow_and_staggers_for_half_a_second() {
    let mut fight = ready(plan());
    kill(&mut fight, 5);
    fight.tap(ATTACK).until(40, |fight| !fight.heard::<Whiffed>().is_empty());
    assert_broken(&mut fight, 5, true);
}

#[test]
fn a_streak_pays_more_for_each_kill_until_its_cap_or_a_gap() {
    let mut fight = ready(plan());
    let pay = |fight: &mut Fight, percent: f32, energy: f32| {
        let before = charge(fight);
        kill(fight, 1);
        let (gained, sip) = ((charge(fight) - before) * 100.0, fight.heard::<Heal>()[0].energy);
        assert!((gained - percent).abs() < 0.05 && (sip - energy).abs() < 1e-3, "{gained} and {sip}");
    };
    for (percent, energy) in [(8.0, 6.0), (10.0, 7.2), (12.0, 8.4)] {
        pay(&mut fight, percent, energy);
    }
    let before = charge(&mut fight);
    assert!((charge(fight.tick(540)) - before - 0.032).abs() < 2e-4, "0.4% a second for 8 seconds");
    pay(&mut fight, 8.0, 6.0);
    kill(&mut fight, 8);
    assert_eq!(fight.heard::<Heal>().last().unwrap().energy, 12.0);
}

#[test]
fn the_ten_storms_differ_in_shape_and_sound() {
    let (mut fight, mut shapes, mut sounds) = (ready(plan()), BTreeSet::new(), BTreeSet::new());
    let storms = std::fs::read_to_string(keel_tests::root().join("content/singularity/storms.ron")).unwrap();
    for id in ron::from_str::<std::collections::BTreeMap<String, ron::Value>>(&storms).unwrap().into_keys() {
        fight.order(Unleashed { body: fight.player, storm: id, at: Vec3::ZERO }).settle().frame();
        shapes.insert(own::<Batch>(&mut fight, "singularity").iter().map(|it| it.mesh.key()).collect::<Vec<_>>());
        sounds.insert(format!("{:?}", own::<Sound>(&mut fight, "singularity")[0].voices));
        (0..90).for_each(|_| _ = fight.frame());
        fight.host.take::<Batch>();
    }
    assert_eq!((shapes.len(), sounds.len()), (10, 10));
}

#[test]
fn a_client_that_ticks_alone_changes_no_power() {
    let mut fight = ready(Plan::with(&["melee", "singularity", "abilities"]).lag(LAG_TICKS));
    kill(&mut fight, 9);
    let grunt = fight.dummy(ahead(2.0));
    let powers = |fight: &mut Fight| {
        let topics = ["combat.vitals", "combat.energy", "singularity.flow", "singularity.ultimate"];
        topics.map(|topic| fight.host.view().topic_json(&format!("terra.{topic}")).unwrap())
    };
    let before = powers(&mut fight);
    fight.host.game().tap::<Connected>();
    fight.down(ATTACK).down(Key::KeyQ).down(Key::KeyE);
    (0..60).for_each(|_| fight.host.game().tick());
    assert!(!fight.host.game().take::<Connected>().is_empty());
    assert_eq!(powers(&mut fight), before);
    assert_eq!((fight.pools(grunt).health, flow(&mut fight).combo, charge(&mut fight)), (100.0, 9, 1.0));
}
