//! Cones, falloff, recoil and parts.

use super::*;
use crate::{ballistics::scatter, mechanism::Heat};

fn after(gun: &Gun, rounds: u32) -> Heat {
    (0..rounds).fold(Heat::default(), |heat, _| heat.stoked(gun))
}

#[test]
fn every_pellet_of_every_gun_stays_inside_its_cone() {
    let kit = build::<Authority>();
    let (armory, mut rng) = (kit.given::<Armory>(), Rng::new(9));
    for (id, _) in armory.frames.iter() {
        let gun = stock(armory, id);
        for number in 0..40 {
            let direction = Look { yaw: rng.range(-3.0, 3.0), pitch: rng.range(-1.55, 1.55) }.direction();
            let cone = gun.cone(&Pose { aim: rng.unit(), ..standing() }, after(&gun, number));
            for pellet in scatter(&gun, &Shot { direction, cone, ..shot() }, PLAYER, number) {
                assert!(pellet.distance(direction) <= cone + 1e-5, "{id}");
            }
        }
    }
}

#[test]
fn fire_blooms_the_cone_and_rest_or_sights_close_it() {
    let kit = build::<Authority>();
    let (gun, aimed) = (stock(kit.given(), "auto_adaptive"), Pose { aim: 1.0, ..standing() });
    let degrees = |pose: &Pose, heat| (gun.cone(pose, heat).to_degrees() * 100.0).round() / 100.0;
    let mut hot = after(&gun, 30);
    assert_eq!([degrees(&aimed, Heat::default()), degrees(&aimed, hot), degrees(&standing(), hot)], [0.15, 1.1, 2.3]);
    assert_eq!(degrees(&Pose { grounded: false, ..standing() }, hot), 3.5);
    hot.idle_ticks = 60.0;
    assert_eq!(degrees(&aimed, hot), 0.15);
}

#[test]
fn falloff_follows_the_receivers_curve_and_zoom_stretches_it() {
    let kit = build::<Authority>();
    let falloff = |id, aim| stock(kit.given(), id).falloff(aim);
    // RangeStat 50 is half way between 14 and 28 m, and between 30 and 48 m.
    assert_eq!(
        [10.0, 21.0, 30.0, 39.0, 200.0].map(|metres| falloff("auto_adaptive", 0.0).share(metres)),
        [1.0, 1.0, 0.75, 0.5, 0.5]
    );
    assert_eq!(falloff("auto_adaptive", 1.0).start_m, 21.0 * 1.5);
    assert_eq!(falloff("gl_adaptive", 1.0), falloff("gl_adaptive", 0.0));
    assert_eq!(falloff("heavy_adaptive", 1.0), falloff("heavy_adaptive", 0.0));
}

#[test]
fn a_part_scales_the_recoil_pattern_without_bending_it() {
    let harness = build::<Authority>();
    let armory = harness.given::<Armory>();
    let parts = [("barrel".to_owned(), "vented-bore".to_owned())].into();
    let kit = Kit { gun: "auto_rapid".to_owned(), parts, ..Kit::default() };
    let (plain, vented) = (stock(armory, "auto_rapid"), armory.gun(&kit, armory.rules.feel).unwrap());
    for round in 0..20 {
        let (before, now) = (plain.recoil(after(&plain, round)), vented.recoil(after(&vented, round)));
        assert!((now.yaw - before.yaw * 0.75).abs() < 1e-7 && (now.pitch - before.pitch * 0.75).abs() < 1e-7);
    }
    assert_ne!(plain.recoil(after(&plain, 1)), plain.recoil(after(&plain, 5)));
}

#[test]
fn sustained_fire_tightens_a_heavy_gun_and_steadies_a_rotor() {
    let kit = build::<Authority>();
    let [sustained, adaptive, rotor] =
        ["heavy_sustained", "heavy_adaptive", "gatling_mg_rotor"].map(|id| stock(kit.given(), id));
    let cone = |gun: &Gun, rounds| gun.cone(&standing(), after(gun, rounds));
    assert!(cone(&sustained, 30) < cone(&sustained, 0) && cone(&adaptive, 30) > cone(&adaptive, 0));
    assert!(rotor.kick_deg(after(&rotor, 30)) < rotor.kick_deg(Heat::default()) / 2.0);
}

#[test]
fn each_kit_comes_with_its_own_magazine_and_reserve() {
    let mut post = Post::new();
    for (gun, magazine, reserve) in [("auto_adaptive", 40, 280), ("hc_adaptive", 11, 88), ("hc_aggressive", 8, 64)] {
        let pouch = post.arm(gun).pouch();
        assert_eq!((pouch.magazines[&Seat::W1], pouch.reserves), (magazine, [reserve, 0, 0]));
    }
}

#[test]
fn an_optic_or_a_magazine_fits_only_where_it_is_allowed() {
    let mut post = Post::new();
    for (gun, slot, part) in [
        ("hc_adaptive", "optic", "sniper.glass-4"),
        ("auto_adaptive", "optic", "sniper.glass-4"),
        ("sniper_adaptive", "optic", "rifle.reflex"),
        ("gl_adaptive", "optic", "grenade-launcher.prism"),
        ("heavy_adaptive", "optic", "heavy-gun.reflex"),
        ("gatling_rifle_adaptive", "counterweight", "heavy-gun.gyro-mass"),
        ("auto_adaptive", "mag", "hand-cannon.standard-mag"),
        ("pulse_rapid", "barrel", "auto.long-bore"),
    ] {
        assert_eq!(post.arm(gun).fit(slot, part), Some(Refusal::DoesNotFit), "{part} on {gun}");
    }
    assert_eq!(post.arm("gatling_rifle_adaptive").fit("optic", "rifle.prism"), None);
    assert_eq!(
        (post.arm("auto_adaptive").fit("optic", "rifle.prism"), post.fit("mag", "rifle.drum-mag")),
        (None, None)
    );
    let facts = post.sheet().facts;
    let fact = |label| facts.iter().find(|fact| fact.0 == label).unwrap().1.as_str();
    assert_eq!((fact("Aimed falloff"), fact("Magazine")), ("44.1 to 81.9 m", "64 / 280 · Drum"));
}

#[test]
fn a_grip_and_the_dials_reach_the_gun_in_hand() {
    let mut post = Post::with("auto_adaptive");
    post.fit("grip", "rifle.quickdraw-grip");
    assert_eq!(post.kit.tick(4).claimed::<Modifiers>().unwrap().0[&PLAYER].draw_speed, 1.35);
    post.kit.set(&Tuning([("firehand.impact".to_owned(), 2.0), ("firehand.magazine".to_owned(), 0.5)].into()));
    post.fire();
    assert_eq!((amount(&post.blows.borrow()[0]), post.kit.claimed::<Dials>().unwrap().0.len()), (100.0, 19));
    assert_eq!(post.pouch().magazines[&Seat::W1], 19);
}
