//! What ranks, stats, the dock and tentacles add.

use super::*;

fn spent(fight: &mut Fight) -> f32 {
    fight.heard::<Spent>().iter().map(|spent| spent.energy).sum()
}

#[test]
fn rank_level_and_each_damage_stat_multiply_their_own_kind() {
    let mut fight = start();
    grant(&mut fight, &[(Stat::SkillDamage, 0.5), (Stat::UltimateDamage, 0.25), (Stat::GrenadeDamage, 1.0)]);
    for (id, key, expected) in
        [("repulse", Key::KeyQ, 90.0), ("shiv-fall", Key::KeyQ, 625.0), ("kinetic-brick", Key::KeyG, 300.0)]
    {
        foe(train(&mut fight, training(&[id])), 3.0);
        assert_near(dealt(charge(&mut fight).aim_at(vec3(0.0, 1.0, -3.0)).tap(key).tick(20)), expected);
    }
    train(
        grant(&mut fight, &[]),
        Training { ranks: [("ground-slam".to_owned(), 3)].into(), ..training(&["ground-slam"]) },
    );
    let encounter = Encounter { ruleset: Ruleset::Progressive, player_level: 11, ..Encounter::default() };
    foe(fight.order(SetEncounter(encounter)), 3.0);
    // Power Delta is at its cap.
    assert_near(dealt(fight.tap(Key::KeyQ).settle()), 105.0 * 1.3 * 1.4 * 1.15);
    fight.order(SetEncounter(Encounter { ruleset: Ruleset::Ladder, ..encounter }));
    foe(train(&mut fight, training(&["ground-slam"])), 3.0);
    assert_near(dealt(fight.tap(Key::KeyQ).settle()), 105.0);
}

#[test]
fn stats_shorten_cooldowns_cheapen_auras_and_tentacles_and_speed_the_meter() {
    let mut fight = start();
    let stats =
        [(Stat::Cooldown, 0.5), (Stat::AuraUpkeep, 0.2), (Stat::TentacleCost, 0.5), (Stat::UltimateCharge, -0.75)];
    grant(&mut fight, &stats).tap(Key::KeyE).settle();
    let ticks = fight.until(240, |fight| fight.row::<Hotbar>(fight.player).unwrap().0[1].as_ref().unwrap().ready);
    assert!(ticks.abs_diff(117) <= 2, "{ticks}");
    spent(&mut fight);
    assert_near(spent(fight.tap(Key::KeyF).tick(130).tap(Key::KeyF)), 3.0 * 7.0 * 0.8);
    let (player, foe) = (fight.player, foe(&mut fight, 20.0));
    assert_near(spent(shoot(fight.tap(Key::KeyT), player, foe, Channel::Kinetic, 100.0)), (2.0 + 6.0) * 0.5);
    assert_near(charge(&mut fight).row::<Ultimate>(player).unwrap().charge, 0.25);
}

#[test]
fn only_the_docks_active_cell_empowers_an_ultimate() {
    let mut fight = start();
    let mut unleash = |ultimate, cell, loadout, ahead_m, ticks| {
        foe(train(&mut fight, Training { loadout, ..training(&[ultimate, cell]) }), ahead_m);
        charge(&mut fight).listen::<Heal>().heard::<Heal>();
        let damage = dealt(fight.tap(Key::KeyQ).tick(ticks));
        damage + fight.heard::<Heal>().iter().map(|heal| heal.energy / 10.0).sum::<f32>()
    };
    assert_near(unleash("shiv-fall", "ground-slam", 0, 10.0, 2), 280.0);
    assert_near(unleash("shiv-fall", "kinetic-brick", 1, 10.0, 2), 280.0);
    assert_near(unleash("shiv-fall", "ground-slam", 1, 10.0, 2), 280.0 * 1.15);
    assert_near(unleash("shiv-fall", "repulse", 0, 15.0, 2), 0.0);
    assert_near(unleash("shiv-fall", "repulse", 1, 15.0, 2), 280.0);
    assert_near(unleash("shiv-fall", "lash", 1, 10.0, 2), 280.0 + 35.0);
    assert_near(unleash("absolute-zero", "field-mend", 1, 10.0, 2), 380.0 + 3.0);
    assert_near(unleash("absolute-zero", "aether-bolt", 1, 10.0, 60), 380.0 * 1.2);
    assert_near(unleash("absolute-zero", "live-wire", 1, 4.0, 400), 380.0 + 6.0 * 26.0);
    assert_near(unleash("soul-storm", "bulwark", 1, 4.0, 400), 13.0 * 50.0);
}

#[test]
fn an_offensive_set_mirrors_a_fifth_of_a_hit_on_its_channel_and_mechanical_arms_half_of_that() {
    let mut fight = start();
    let player = fight.player;
    let mirrored = |fight: &mut Fight| {
        let foe = foe(fight, 20.0);
        shoot(fight, player, foe, Channel::Void, 1.0).heard::<Hit>();
        let hits = shoot(fight, player, foe, Channel::Void, 100.0).heard::<Hit>();
        assert!(hits.iter().all(|hit| hit.channel == Channel::Void));
        hits[1..].iter().map(|hit| hit.amount / hits[0].amount).sum::<f32>() * 100.0
    };
    assert_eq!(mirrored(train(&mut fight, mounted(Polarity::Offensive, "lash"))), 0.0, "they are retracted");
    assert_near(mirrored(fight.tap(Key::KeyT)), 20.0);
    assert_near(fight.heard::<Spent>().last().unwrap().energy, 2.0);
    let outmatched = Encounter { ruleset: Ruleset::Progressive, recommended_level: 8, ..Encounter::default() };
    assert_near(mirrored(fight.order(SetEncounter(outmatched))), 20.0);

    assert!(says(train(&mut fight, training(&["repulse"])).tap(Key::KeyT), "No tentacles"));
    let worn = [(Slot::Arms, Gear::bare("arms-offensive", Kind::Arms(Polarity::Offensive)))].into();
    fight.order(Lesson::Dress(player, Belongings { worn, ..Belongings::default() })).settle();
    assert_near(mirrored(fight.tap(Key::KeyT)), 10.0);
    assert_eq!(pips(&mut fight).sets, [None; 3]);
}

#[test]
fn a_defensive_set_absorbs_and_shoves_but_deals_nothing_and_goes_slack_without_energy() {
    let costly = |rules: String| rules.replace("energy_per_point: 0.1", "energy_per_point: 10");
    let mut fight = plan(&[]).edit("abilities/rules.ron", costly).fixture("tutor").start();
    let (player, foe) = (fight.player, foe(train(&mut fight, mounted(Polarity::Defensive, "guard")), 2.0));
    let wound = |fight: &mut Fight| {
        let hits = shoot(fight.settle(), foe, player, Channel::Kinetic, 20.0).heard::<Hit>();
        hits.iter().rfind(|hit| hit.target == player).unwrap().amount
    };
    let plain = wound(&mut fight);
    assert_near(wound(fight.tap(Key::KeyT)), plain * 0.9);
    assert!(fight.tick(20).pose(foe).position.z < -3.0 && fight.pools(foe).health == STURDY);
    // Each takes 20 Energy, so the fifth cannot be paid for.
    (2..=5).for_each(|_| _ = wound(&mut fight));
    assert_near(wound(&mut fight), plain);
}
