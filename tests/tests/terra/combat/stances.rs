//! What each key and button puts in the hands, and does with it.

use super::*;

#[test]
fn every_loadout_key_taps_and_holds() {
    let mut fight = armed().lag(LAG_TICKS).start();
    for (key, ticks, expected) in [
        (Key::Digit1, 1, (Stance::WristMelee, None, Some(Wrist))),
        (Key::Digit2, 11, (Stance::SoloGun, None, Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::DualGun, Some(W2), Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::GunPhysShield, Some(Shield), Some(W1))),
        (Key::Digit2, HOLD_TICKS, (Stance::DualGun, Some(W2), Some(W1))),
        (Key::Digit3, 1, (Stance::SoloGun, None, Some(W2))),
        (Key::Digit4, HOLD_TICKS, (Stance::DualMelee, Some(W4), Some(W3))),
        (Key::Digit4, HOLD_TICKS, (Stance::MeleePhysShield, Some(Shield), Some(W3))),
        (Key::Digit4, 1, (Stance::SoloMelee, None, Some(W3))),
        (Key::Digit5, 1, (Stance::SoloMelee, None, Some(W4))),
        (Key::Digit6, 1, (Stance::Hybrid, Some(W3), Some(W1))),
        (Key::Digit6, HOLD_TICKS, (Stance::Hybrid, Some(W4), Some(W1))),
        (Key::Digit7, 1, (Stance::Hybrid, Some(W3), Some(W2))),
        (Key::Digit7, HOLD_TICKS, (Stance::Hybrid, Some(W4), Some(W2))),
    ] {
        assert_eq!(stance(fight.hold(key, ticks)), expected, "{key:?} for {ticks} ticks");
    }
}

#[test]
fn an_empty_shield_is_skipped_and_two_hands_lock_every_pair() {
    let mut fight = armed().start();
    let body = fight.player;
    fight.equip(W2, "cannon");
    for (key, ticks) in [(Key::Digit6, 1), (Key::Digit7, 1), (Key::Digit2, HOLD_TICKS), (Key::Digit4, HOLD_TICKS)] {
        assert_eq!(stance(fight.hold(key, ticks)), (Stance::TwoHand, None, Some(W2)));
    }
    assert_eq!(
        stance(fight.tap(Key::Digit2).hold(Key::Digit2, HOLD_TICKS)).0,
        Stance::GunPhysShield,
        "stowed, it locks nothing"
    );
    assert_eq!(stance(fight.order(Equip { body, seat: Shield, item: None, draw: false })).0, Stance::SoloGun);
    assert_eq!(stance(fight.hold(Key::Digit2, HOLD_TICKS)).0, Stance::SoloGun);
    assert_eq!(stance(fight.hold(Key::Digit4, HOLD_TICKS).hold(Key::Digit4, HOLD_TICKS)).0, Stance::DualMelee);
    fight.order(Equip { body, seat: Wrist, item: Some("pistol".into()), draw: true }).tick(1);
    assert_eq!(fight.refusals(), [Refusal::DoesNotFit]);
}

#[test]
fn the_wheel_stays_within_the_stances_own_loop() {
    let mut fight = armed().start();
    let turns = |fight: &mut Fight, count| {
        (0..count).map(|_| stance(fight.wheel(-1.0))).map(|(_, left, right)| (left, right.unwrap())).collect::<Vec<_>>()
    };
    assert_eq!(turns(&mut fight, 5), [W2, W3, W4, Wrist, W1].map(|seat| (None, seat)));
    assert_eq!(stance(fight.wheel(1.0)).2, Some(Wrist));
    assert_eq!(turns(fight.hold(Key::Digit2, HOLD_TICKS), 1), [(Some(W2), W1)]);
    assert_eq!(turns(fight.hold(Key::Digit2, HOLD_TICKS), 2), [(Some(Shield), W2), (Some(Shield), W1)]);
    let hybrids = turns(fight.post(ChooseStance(StanceChoice::Tap(6))).tick(1), 4);
    assert_eq!(hybrids, [(Some(W4), W1), (Some(W3), W2), (Some(W4), W2), (Some(W3), W1)]);
}

#[test]
fn the_shields_button_bashes_on_a_tap_and_blocks_on_a_hold() {
    for (key, hand, button) in
        [(Key::Digit2, Hand::Left, MouseButton::Right), (Key::Digit4, Hand::Right, MouseButton::Left)]
    {
        let mut fight = armed().start();
        let (body, foe) = (fight.player, fight.dummy(vec3(0.0, 0.0, -1.5)));
        fight.order(Assign::Shield { body, hand }).settle().hold(key, HOLD_TICKS).hold(key, HOLD_TICKS).tick(20);
        fight.tap(button).tick(30);
        assert_eq!(
            fight.heard::<Hit>().iter().map(|hit| (hit.target, hit.source)).collect::<Vec<_>>(),
            [(foe, Source::Bash)]
        );
        assert!(fight.pose(foe).position.z < -2.5, "it is knocked back");

        let pose = fight.down(button).tick(20).me().pose;
        assert_eq!((pose.block, pose.aim, pose.triggers), (1.0, 0.0, Triggers::default()));
        let shot = Damage::new(foe, body, Source::Gun, Channel::Kinetic, 30.0);
        fight.order(Inflict(shot.clone())).order(Inflict(Damage { from: Some(Vec3::Z * 5.0), ..shot })).tick(1);
        assert_eq!((fight.heard::<Blocked>().len(), fight.pools(body).shield), (1, 70.0), "only the front is covered");
        let pose = fight.up(button).tick(20).me().pose;
        assert_eq!((pose.block, pose.acting), (0.0, None));
    }
}

#[test]
fn only_a_gun_held_alone_aims_down_its_sights() {
    let mut fight = armed().start();
    let aimed = |fight: &mut Fight| {
        let pose = fight.down(MouseButton::Right).tick(30).me().pose;
        fight.up(MouseButton::Right).tick(10);
        (pose.aim, pose.triggers.left)
    };
    assert_eq!(aimed(fight.hold(Key::Digit2, HOLD_TICKS)), (0.0, Pull::Held));
    assert_eq!(aimed(fight.hold(Key::Digit2, HOLD_TICKS)), (0.0, Pull::Up));
    assert_eq!(aimed(fight.tap(Key::Digit6)), (0.0, Pull::Held));
    assert_eq!(aimed(fight.tap(Key::Digit2)), (1.0, Pull::Up));
}
