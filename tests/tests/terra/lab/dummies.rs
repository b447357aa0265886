//! What there is to shoot at, and to heal.

use super::*;

#[test]
fn dummies_stand_move_wear_armour_shoot_and_brawl_until_cleared() {
    let mut fight = open(3);
    let [still, moving, armoured, shooting, brawling] =
        ["still", "moving", "armoured", "shooting", "brawling"].map(|kind| {
            click(&mut fight, &format!("spawn.{kind}"));
            *fight.rows::<Body>().keys().last().unwrap()
        });
    assert!(fight.pose(still).position.distance([0.0, 0.0, -10.0].into()) < 0.05);
    assert!(fight.pose(moving).velocity.length() > 1.0 && fight.pools(armoured).armor > 0.0);
    let hits = fight.tick(200).heard::<Hit>();
    for attack in [(shooting, Source::Gun), (brawling, Source::Melee)] {
        assert!(
            hits.iter().any(|hit| (hit.attacker, hit.source) == attack && hit.target == fight.player),
            "{attack:?}"
        );
    }
    click(&mut fight, "clear");
    assert_eq!((fight.rows::<Body>().len(), fight.state()), (1, Dummies(0)));
}

#[test]
fn a_hit_floats_its_damage() {
    let mut fight = open(3);
    click(&mut fight, "spawn.bulk");
    click(&mut fight, "close");
    let bulk = *fight.rows::<Body>().keys().last().unwrap();
    fight.aim_at(fight.posture(bulk).center()).tap(MouseButton::Left).settle();
    let amount = fight.heard::<Hit>()[0].amount;
    let drawn = fight.frame().host.take::<Canvas>().into_iter().find(|(from, _)| &**from == "lab").unwrap();
    assert!(format!("{drawn:?}").contains(&format!("text: \"{amount:.0}\"")));
}

#[test]
fn a_support_frame_heals_the_wounded_ally_from_the_hip_alone() {
    let mut fight = open(3);
    act(&mut fight, "dummy-distance", Action::Slide(4.0));
    let [bulk, ally] = ["bulk", "ally"].map(|kind| {
        click(&mut fight, &format!("spawn.{kind}"));
        *fight.rows::<Body>().keys().last().unwrap()
    });
    click(&mut fight, "close");
    fight.equip(Seat::W1, "auto_support");
    let face = |fight: &mut Fight, body| {
        let chest = fight.tick(30).posture(body).center();
        fight.aim_at(chest).tick(1).state::<GunHud>().0[0].ally_valid
    };
    let shoot = |fight: &mut Fight| fight.tap(MouseButton::Left).settle().pools(ally).health;
    assert_eq!((face(&mut fight, ally), shoot(&mut fight)), (false, 25.0), "it has no charge yet");
    for _ in 0..6 {
        assert!(!face(&mut fight, bulk));
        shoot(&mut fight);
    }
    assert_eq!((face(fight.down(MouseButton::Right), ally), shoot(&mut fight)), (false, 25.0), "down the sights");
    assert_eq!((face(fight.up(MouseButton::Right), ally), shoot(&mut fight)), (true, 40.0));
    assert!(format!("{:?}", fight.frame().host.take::<Canvas>()).contains("HEALED"));

    fight.order(Heal { body: ally, pools: Pools { health: 100.0, ..Pools::default() }, energy: 0.0 });
    assert_eq!([230, 20].map(|ticks| fight.tick(ticks).pools(ally).health), [100.0, 25.0], "it relapses after 4 s");
}

#[test]
fn damage_to_and_from_a_rival_operative_is_scaled_for_pvp() {
    let mut fight = open(3);
    click(&mut fight, "spawn.rival");
    click(&mut fight, "close");
    let rival = *fight.rows::<Body>().keys().last().unwrap();
    let chest = fight.tick(20).posture(rival).center();
    fight.aim_at(chest).tap(MouseButton::Left).tick(150);
    let hits = fight.heard::<Hit>();
    for attacker in [fight.player, rival] {
        let hit = hits.iter().find(|hit| hit.attacker == attacker && hit.part == Part::Body).unwrap();
        assert!((hit.amount - 35.0).abs() < 0.01, "0.7 of the rifle's 50: {hit:?}");
    }
}
