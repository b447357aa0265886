//! Flying, firing, dying and scoring.

use super::*;

#[test]
fn thrust_goes_the_way_the_craft_faces_and_wraps_round_the_planet() {
    let mut play = Play::empty("defender");
    play.tap(RaidInput { reverse: true, ..IDLE });
    play.hold(RaidInput { thrust: true, ..IDLE }, 4.0);
    assert_eq!((play.craft().facing, play.craft().vx), (Facing::Left, -360.0));
    assert!(play.craft().x > 800.0, "it began at 70 and flew left");
    // Mirrored anchor, less the lead: 320 * 0.78 - 360 * 0.1.
    assert_near(play.craft().screen_x, 213.6, 0.1);
    assert_near(play.def.view_offset(play.game.state.view_x, play.craft().x), 213.6, 0.1);
    play.hold(IDLE, 1.0);
    assert_near(play.craft().vx, -360.0 * 0.2725, 0.5);
}

#[test]
fn a_held_reverse_turns_once() {
    let mut play = Play::empty("defender");
    play.hold(RaidInput { reverse: true, ..IDLE }, 1.0);
    assert_eq!(play.craft().facing, Facing::Left);
}

#[test]
fn direct_climbing_ramps_up_and_stops_dead() {
    let mut play = Play::empty("defender");
    play.tick(DOWN);
    assert_eq!(play.craft().vy, 70.0);
    play.hold(DOWN, 0.5);
    assert_eq!(play.craft().vy, 130.0);
    play.tick(IDLE);
    assert_eq!(play.craft().vy, 0.0);
    play.hold(UP, 3.0);
    assert_eq!(play.craft().y, 42.0);
}

#[test]
fn a_helicopter_turns_through_front_and_holds_front_when_asked() {
    let mut play = Play::empty("choplifter");
    play.put_craft(1000.0, 100.0, Facing::Left);
    let right = RaidInput { x: 1.0, ..IDLE };
    assert_near(play.until(right, |play| play.craft().facing == Facing::Front), 0.35 + 0.14, 0.03);
    assert_near(play.until(right, |play| play.craft().facing == Facing::Right), 0.14, 0.02);
    play.tap(RaidInput { turn: Some(Side::Left), ..IDLE });
    play.hold(right, 2.0);
    assert_eq!(play.craft().facing, Facing::Front);
}

#[test]
fn a_bounded_world_stops_the_craft_and_the_window() {
    let mut play = Play::empty("choplifter");
    play.hold(RaidInput { x: 1.0, ..UP }, 4.0);
    assert_eq!((play.craft().x, play.game.state.view_x), (2560.0, 2560.0 - 256.0));
    assert_eq!(seen!(play, Takeoff { x: 2420.0 }), 1);
}

#[test]
fn a_hard_landing_wrecks_the_craft_and_a_soft_one_does_not() {
    let mut play = Play::empty("choplifter");
    play.def.preset.craft.landing.as_mut().unwrap().crash_speed = 50.0;
    play.put_craft(2400.0, 150.0, Facing::Left);
    play.hold(RaidInput { y: 0.4, ..IDLE }, 3.0);
    assert_eq!(seen!(play, Landed { zone: Some(zone), .. } if zone == "base"), 1);
    play.put_craft(2400.0, 150.0, Facing::Left);
    play.hold(DOWN, 1.5);
    assert_eq!(seen!(play, CraftDestroyed { cause: WreckCause::Crash, .. }), 1);
}

#[test]
fn a_beam_fires_once_a_press_and_stops_at_the_nearest_enemy() {
    let mut play = Play::empty("defender");
    play.disarm();
    let (far, near) = (play.put("lander", 160.0, 120.0), play.put("lander", 150.0, 120.0));
    play.hold(FIRE, 1.0);
    assert_eq!(seen!(play, Fire { weapon: WeaponKind::Beam, dir: Facing::Right, .. }), 1);
    assert_eq!(seen!(play, EnemyKilled { id, score: 150, cause: KillCause::Shot, .. } if id == near), 1);
    assert_eq!((play.enemy(far).hp, play.game.state.score), (1, 150));
}

#[test]
fn a_beam_crosses_the_seam_and_armour_takes_several_hits() {
    let mut play = Play::empty("defender");
    play.def.preset.enemies.get_mut(&kind("pod")).unwrap().hp = 2;
    play.put_craft(2030.0, 100.0, Facing::Right);
    let pod = play.put("pod", 30.0, 101.0);
    play.tap(FIRE);
    play.hold(IDLE, 0.1);
    assert_eq!(play.enemy(pod).hp, 1);
}

#[test]
fn an_automatic_gun_repeats_up_to_its_limit_but_not_on_the_ground() {
    let mut play = Play::empty("choplifter");
    play.hold(FIRE, 1.0);
    assert_eq!(seen!(play, Fire { .. }), 0);
    play.def.preset.craft.weapons.side.as_mut().unwrap().max_active = 2;
    play.put_craft(2000.0, 100.0, Facing::Left);
    play.hold(FIRE, 0.6);
    assert_eq!(seen!(play, Fire { weapon: WeaponKind::Projectile, .. }), 2);
}

#[test]
fn facing_front_drops_bombs_that_burst_on_the_ground() {
    let mut play = Play::empty("choplifter");
    play.put_craft(2000.0, 100.0, Facing::Front);
    play.tap(FIRE);
    // 102 units at 70 a second, gaining 200 a second.
    assert_near(
        play.until(IDLE, |play| seen!(play, ShotImpact { x: 2000.0, on: Surface::Ground, .. }) > 0),
        0.69,
        0.03,
    );
}

#[test]
fn a_smart_bomb_clears_the_screen_and_nothing_beyond_it() {
    let mut play = Play::empty("defender");
    play.put("lander", 200.0, 80.0);
    play.put("pod", 250.0, 80.0);
    play.put("lander", 900.0, 80.0);
    play.hold(RaidInput { smart_bomb: true, ..IDLE }, 0.1);
    assert_eq!(seen!(play, SmartBomb { killed: 2 }), 1);
    let state = play.state();
    assert_eq!((state.score, state.smart_bombs, state.alive(kind("lander"))), (1150, 2, 1));
    assert!(state.alive(kind("swarmer")) >= 3);
}

#[test]
fn hyperspace_kills_63_times_in_256() {
    let def = Play::empty("defender").def;
    let dies = |seed: &u64| {
        let mut play = Play::new(def.clone(), 1, *seed);
        play.tap(RaidInput { hyperspace: true, ..IDLE });
        assert!(seen!(play, Hyperspace { x: 70.0, y: 120.0 }) == 1 && !play.craft().visible);
        play.hold(IDLE, 0.7);
        let deaths = seen!(play, CraftDestroyed { cause: WreckCause::Hyperspace, .. });
        assert_eq!(seen!(play, HyperspaceExit { survived, .. } if survived == (deaths == 0)), 1);
        deaths == 1
    };
    assert_near((0..1024).filter(dies).count() as f32, 252.0, 42.0);
}

#[test]
fn three_collisions_end_the_game() {
    let mut play = Play::empty("defender");
    for _ in 0..3 {
        play.put("mutant", 70.0, 120.0);
        play.tick(IDLE);
        assert_eq!(play.game.state.status, Status::Dying);
        play.hold(IDLE, 2.5);
    }
    assert_eq!(seen!(play, EnemyKilled { cause: KillCause::Collision, .. }), 3);
    assert_eq!(seen!(play, CraftDestroyed { cause: WreckCause::Enemy, .. }), 3);
    assert_eq!(seen!(play, CraftRespawn { .. }), 2);
    assert_eq!(seen!(play, GameOver { reason: Outcome::Lives }), 1);
}

#[test]
fn being_shot_down_scores_25_and_the_next_craft_can_appear_in_place() {
    let mut play = Play::empty("defender");
    play.def.preset.craft.respawn = Respawn::InPlace;
    play.def.preset.enemies.get_mut(&kind("lander")).unwrap().shot.as_mut().unwrap().spread = 0.0;
    play.state().targets.clear();
    play.put_craft(500.0, 100.0, Facing::Right);
    play.put("lander", 560.0, 160.0);
    play.until(IDLE, |play| seen!(play, CraftRespawn { x: 500.0, y: 100.0 }) > 0);
    assert_eq!(seen!(play, CraftDestroyed { cause: WreckCause::Shot, .. }), 1);
    assert_eq!(play.game.state.score, 25);
}

#[test]
fn each_10000_points_earn_a_ship_and_a_smart_bomb() {
    let mut play = Play::empty("defender");
    play.raid().add_points(9_999);
    assert_eq!(play.game.state.lives, 3);
    play.raid().add_points(20_001);
    assert_eq!(seen!(play, ExtraLife { lives: 6, smart_bombs: 6 }), 1);
    assert_eq!(play.game.state.next_award, 40_000);
}

#[test]
fn any_frame_rate_keeps_real_time_and_loses_no_tap() {
    for hz in [25, 30, 144] {
        let mut play = Play::empty("defender");
        play.def.preset.hz = hz;
        play.tap(FIRE);
        play.hold(IDLE, 2.0 - 2.0 / 60.0);
        assert_eq!((play.game.state.frame, seen!(play, Fire { .. })), (2 * u64::from(hz), 1));
        assert_near(play.game.state.wave_s, 2.0, 1e-3);
    }
}
