//! Casting and throwing, and what lag, death and a swap do to them.

use super::*;

fn energy(fight: &mut Fight) -> f32 {
    fight.row::<Energy>(fight.player).unwrap().now
}

fn grenades(fight: &mut Fight) -> u32 {
    pips(fight).grenade.unwrap().1
}

#[test]
fn with_no_training_the_six_keys_cast_for_energy_or_the_meter_and_a_refusal_says_why() {
    let mut fight = plan(&[]).lag(LAG_TICKS).start();
    assert!(says(fight.listen::<Spent>().tap(Key::KeyQ), "Shiv Fall needs a full Ultimate meter"));
    foe(&mut fight, 10.0);
    assert_near(dealt(charge(&mut fight).tap(Key::KeyQ).settle()), 280.0);
    assert!(fight.row::<Ultimate>(fight.player).unwrap().charge < 0.01 && energy(&mut fight) == 100.0);
    fight.tap(Key::KeyZ).tap(Key::KeyX);
    assert!(says(fight.tap(Key::KeyE), "Repulse needs 35 Energy"));
    assert!(says(fight.tap(Key::KeyZ), "Bulwark is cooling down"));
    assert_eq!(fight.row::<Vitals>(fight.player).unwrap().overshield, 120.0);
    fight.order(Heal { body: fight.player, energy: 100.0, ..Heal::default() });
    fight.tap(Key::KeyE).tap(Key::KeyC).tap(Key::KeyF).settle();
    let cast: Vec<_> = fight.heard::<Spent>().into_iter().map(|it| format!("{} {}", it.skill, it.energy)).collect();
    assert_eq!(cast, ["shiv-fall 0", "bulwark 50", "field-mend 45", "repulse 35", "surge 25", "live-wire 7"]);
}

#[test]
fn a_pad_casts_from_the_radial_throws_with_north_and_toggles_with_the_right_stick() {
    let mut fight = plan(&["omnivisor"]).start();
    fight.listen::<Spent>().down(PadButton::LeftBumper).tick(15).axis(PadAxis::RightX, 0.87).axis(PadAxis::RightY, 0.5);
    fight.tick(3).up(PadButton::LeftBumper).tick(2).tap(PadButton::North).tap(PadButton::RightStick);
    let pips_now = pips(&mut fight);
    assert_eq!(fight.heard::<Spent>().into_iter().map(|it| it.skill).collect::<Vec<_>>(), ["repulse", "kinetic-brick"]);
    assert_eq!(
        (pips_now.arms_active, pips_now.sets),
        (true, [Some(Polarity::Offensive), Some(Polarity::Defensive), None])
    );
    let retracted = pips(fight.tap(PadButton::RightStick));
    assert_eq!((retracted.arms_active, retracted.sets), (false, pips_now.sets));
}

#[test]
fn two_throws_empty_the_charges_and_take_no_energy_and_time_or_a_field_brick_brings_them_back() {
    let mut fight = start();
    fight.tap(Key::KeyG).tick(30).tap(Key::KeyG);
    assert_eq!((energy(&mut fight), grenades(&mut fight)), (100.0, 0));
    assert!(says(fight.tick(30).tap(Key::KeyG), "No grenades left"));
    assert_eq!((grenades(fight.tick(1400)), grenades(fight.tick(40))), (0, 1));
    let brick = |ammo| Lesson::Lay(Brick { position: Vec3::X, ammo, rounds: 5 });
    assert_eq!((grenades(fight.order(brick(Ammo::Siege))), grenades(fight.order(brick(Ammo::Field)))), (1, 2));
    assert_eq!(grenades(fight.tap(Key::KeyG)), 1, "a brick refills once");
}

/// The ticks from the release of the key to the blast.
fn fuse_ticks(fight: &mut Fight, grenade_mod: Option<&str>, held_ticks: u32) -> u32 {
    let skills = ["fission-cap", grenade_mod.unwrap_or("fission-cap")];
    foe(train(fight, Training { grenade_mod: grenade_mod.map(str::to_owned), ..training(&skills) }), 2.0);
    fight.aim_at(vec3(0.0, 1.0, -2.0)).tick(30).heard::<Hit>();
    fight.hold(Key::KeyG, held_ticks).until(200, |fight| dealt(fight) > 0.0)
}

#[test]
fn a_held_grenade_cooks_and_each_mod_changes_the_grenade() {
    let mut fight = start();
    grant(&mut fight, &[(Stat::GrenadeRecharge, 1000.0)]);
    for (grenade_mod, held_ticks, expected) in [(None, 1, 143), (None, 61, 83), (Some("quick-fuse"), 1, 57)] {
        assert!(
            fuse_ticks(&mut fight, grenade_mod, held_ticks).abs_diff(expected) <= 1,
            "{grenade_mod:?} {held_ticks}"
        );
    }
    let fitted = |id: &str| Training { grenade_mod: Some(id.to_owned()), ..training(&["cryo-canister", id]) };
    foe(train(&mut fight, fitted("channel-bleed")), 2.0);
    let hits = fight.aim_at(vec3(0.0, 1.0, -2.0)).tap(Key::KeyG).tick(280).heard::<Hit>();
    assert_eq!(hits.iter().filter(|hit| (hit.amount, hit.channel) == (9.0, Channel::Cryo)).count(), 6);

    assert_eq!(grenades(train(grant(&mut fight, &[(Stat::GrenadeRecharge, 9.0)]), fitted("heavy-payload"))), 3);
    let ticks = fight
        .tap(Key::KeyG)
        .settle()
        .until(400, |fight| fight.host.view().claimants::<GearPips>()[0].1.grenade.as_ref().unwrap().1 == 3);
    assert!(ticks.abs_diff(213) <= 3, "25 s, at 0.7 of ten times the pace: {ticks}");
}

#[test]
fn an_aura_goes_down_by_its_key_or_for_want_of_energy_and_a_weapon_hit_ends_a_cloak() {
    let mut fight = start();
    assert_eq!(pips(train(&mut fight, training(&["war-footing"])).tap(Key::KeyQ).tick(200)).auras, ["War Footing"]);
    assert!(stats(&mut fight).contains(r#""Damage",0.15"#));
    assert!(pips(fight.tap(Key::KeyQ)).auras.is_empty() && !stats(&mut fight).contains("Damage"));
    assert_eq!(pips(&mut fight).suit_cell, None);
    let is_browning_out = |fight: &mut Fight| pips(fight).suit_cell.is_some_and(|charge| charge < 0.25);
    grant(&mut fight, &[(Stat::AuraUpkeep, -1.0)]).tap(Key::KeyQ).until(400, is_browning_out);
    fight.until(400, |fight| pips(fight).auras.is_empty());
    assert!(says(&mut fight, "has run out of Energy"));
    assert!(pips(fight.tick(10)).auras.is_empty() && !stats(&mut fight).contains("Damage"));

    let (player, foe) = (fight.player, foe(train(&mut fight, training(&["vanish"])), 5.0));
    assert_eq!(fight.tap(Key::KeyQ).settle().told::<Body>(player).unwrap().cloak, Some(Cloak::Refractive));
    assert_eq!(
        shoot(&mut fight, player, foe, Channel::Kinetic, 10.0).settle().row::<Body>(player).unwrap().cloak,
        None
    );
}

#[test]
fn all_that_lasts_ends_with_death_or_a_new_level() {
    let skills = ["decoy", "toxin-bloom", "immolation", "lash"];
    let mut all = Training {
        ranks: training(&skills).ranks,
        grenade: Some(skills[1].to_owned()),
        ..mounted(Polarity::Offensive, "lash")
    };
    all.hotbar[..2].clone_from_slice(&["decoy", "immolation"].map(|id| Some(Assigned::Skill(id.to_owned()))));
    let floor = Solid::block(Vec3::NEG_Y, vec3(99.0, 2.0, 99.0));
    for is_death in [true, false] {
        let mut fight = plan(&[]).fixture("tutor").fixture("stagehand").start();
        let (player, foe) = (fight.player, foe(train(&mut fight, all.clone()), 3.0));
        let lasting = |fight: &mut Fight| {
            let (pips, presences) = (pips(fight), fight.authority().topic_json("terra.abilities.presence"));
            let bodies = fight.rows::<Body>();
            let is_decoy = bodies.values().any(|body| body.name == "Decoy");
            let is_shown = presences.is_some_and(|rows| rows.as_object().is_some_and(|rows| !rows.is_empty()));
            [pips.arms_active, !pips.auras.is_empty(), is_shown, is_decoy, bodies[&player].cloak.is_some()]
        };
        fight.tap(Key::KeyG).tap(Key::KeyE).tap(Key::KeyT).tick(20).tap(Key::KeyQ).tap(Key::KeyG);
        assert_eq!(lasting(&mut fight), [true; 5]);
        if is_death {
            shoot(&mut fight, foe, player, Channel::Kinetic, 1e6);
        } else {
            fight.order(crate::cue::Cue::Enter(
                Level { name: "Next".to_owned(), solids: vec![floor], ..Level::default() },
                None,
            ));
        }
        assert_eq!(lasting(&mut fight), [false; 5]);
        dealt(&mut fight);
        assert_eq!(dealt(fight.tick(90)), 0.0);
    }
}

#[test]
fn a_lagged_dash_shows_at_once_and_both_halves_agree_on_where_it_ends() {
    let mut fight = plan(&[]).fixture("tutor").lag(LAG_TICKS).start();
    train(&mut fight, training(&["blink"])).tick(30).tap(Key::KeyQ).tick(2);
    assert!(fight.me().pose.position.z < -0.9 && fight.pose(fight.player).position.z == 0.0);
    let (predicted, real) = (fight.tick(60).me().pose.position, fight.pose(fight.player).position);
    assert!(predicted.distance(real) < 0.05 && (-11.0..-8.5).contains(&real.z), "{predicted} and {real}");
}

#[test]
fn a_swap_in_mid_flight_changes_nothing() {
    let [plain, swapped] = [false, true].map(|swaps| {
        let mut fight = plan(&[]).lag(LAG_TICKS).start();
        let foe = foe(&mut fight, 12.0);
        fight.tap(Key::KeyZ).tap(Key::KeyF).tap(Key::KeyT).tap(Key::KeyG).tick(15);
        if swaps {
            fight.swap("abilities");
        }
        let vitals = fight.tick(70).rows::<Vitals>();
        (
            fight.pools(foe).health,
            fight.pose(foe),
            vitals,
            energy(&mut fight),
            pips(&mut fight),
            fight.told::<Hotbar>(fight.player),
        )
    });
    assert_eq!(plain.0, STURDY - 150.0);
    assert_eq!(plain, swapped);
}
