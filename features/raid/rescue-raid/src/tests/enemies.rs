//! The nine behaviours, and what abduction does to a target.

use super::*;

/// A lander that has just seized the first target, with the craft out of the way.
fn abduction() -> (Play, Id) {
    let mut play = Play::empty("defender");
    play.disarm();
    play.put_craft(1000.0, 60.0, Facing::Right);
    let x = play.game.state.targets[0].x;
    let lander = play.put("lander", x + 80.0, 60.0);
    play.until(IDLE, |play| seen!(play, TargetCaptured { by, .. } if by == lander) > 0);
    (play, lander)
}

fn drop_from(height: f32) -> Play {
    let (mut play, lander) = abduction();
    play.until(IDLE, |play| play.game.state.targets[0].y <= 204.0 - height);
    play.raid().hit_enemy(lander);
    play.tick(IDLE);
    assert_eq!(seen!(play, TargetDropped { .. }), 1);
    play
}

#[test]
fn an_abductor_that_reaches_the_top_kills_its_target_and_mutates() {
    let (mut play, lander) = abduction();
    // From 195 to 50 at 22 a second.
    assert_near(play.until(IDLE, |play| play.enemy(lander).kind == "mutant"), 6.6, 0.15);
    assert_eq!(seen!(play, TargetKilled { cause: LossCause::Abducted, .. }), 1);
    assert_eq!(seen!(play, EnemyConverted { id, from, .. } if id == lander && from == "lander"), 1);
    assert_eq!(play.game.state.tally, Tally { killed: 1, remaining: 9, ..Tally::default() });
}

#[test]
fn a_short_fall_scores_250_and_a_long_one_kills() {
    let (mut short, mut long) = (drop_from(40.0), drop_from(60.0));
    short.hold(IDLE, 3.0);
    long.hold(IDLE, 3.0);
    assert_eq!((seen!(short, TargetLanded { score: 250, .. }), short.game.state.score), (1, 400));
    assert_eq!(seen!(long, TargetKilled { cause: LossCause::Fall, .. }), 1);
}

#[test]
fn catching_and_setting_down_score_500_each() {
    let mut play = drop_from(100.0);
    let TargetState { x, y, .. } = play.game.state.targets[0];
    play.put_craft(x, y + 15.0, Facing::Right);
    play.hold(IDLE, 1.5);
    assert_eq!(seen!(play, TargetCaught { score: 500, .. }), 1);
    assert_eq!(play.game.state.targets[0].y, play.craft().y + 9.0);
    play.hold(DOWN, 2.0);
    assert_eq!((seen!(play, TargetSetDown { score: 500, .. }), play.game.state.score), (1, 1150));
    assert_eq!(play.game.state.targets[0].mode, TargetMode::Walking);
}

#[test]
fn shooting_the_captive_sends_its_abductor_after_another() {
    let (mut play, lander) = abduction();
    play.hold(IDLE, 1.0);
    let TargetState { x, y, id, .. } = play.game.state.targets[0];
    play.put_craft(x - 30.0, y, Facing::Right);
    play.hold(FIRE, 0.2);
    assert_eq!(seen!(play, TargetKilled { cause: LossCause::Shot, .. }), 1);
    assert!(play.enemy(lander).mode == EnemyMode::Seek && play.enemy(lander).target.is_some_and(|next| next != id));
}

#[test]
fn a_materialising_enemy_is_still_and_intangible() {
    let mut play = Play::empty("defender");
    let id = play.raid().summon(&SpawnEnemy { kind: kind("mutant"), x: 78.0, y: 120.0 }).unwrap();
    play.hold(FIRE, 0.7);
    assert_eq!((play.enemy(id).x, play.craft().alive), (78.0, true));
    play.hold(IDLE, 0.2);
    assert!(!play.craft().alive);
}

#[test]
fn a_hunter_keeps_off_the_line_of_fire_until_it_is_close() {
    let mut play = Play::empty("defender");
    play.disarm();
    let hunter = play.put("mutant", 300.0, 121.0);
    assert_near(play.until(IDLE, |play| play.enemy(hunter).x <= 144.0), 2.0, 0.05);
    assert_near((play.enemy(hunter).y - 120.0).abs(), 18.0, 5.0);
    assert!(play.until(IDLE, |play| !play.craft().alive) < 1.5);
}

#[test]
fn a_baiter_cannot_be_outrun() {
    let mut play = Play::empty("defender");
    let flee = RaidInput { thrust: true, ..IDLE };
    play.hold(flee, 4.0);
    let baiter = play.put("baiter", play.craft().x - 150.0, 60.0);
    play.tick(flee);
    assert_eq!((play.enemy(baiter).vx, play.enemy(baiter).vy), (360.0 + 95.0, 42.0));
}

#[test]
fn a_bomber_keeps_its_distance_and_lays_deadly_mines_up_to_its_limit() {
    let mut play = Play::empty("defender");
    let Behaviour::Bomber(rules) = &mut play.def.preset.enemies.get_mut(&kind("bomber")).unwrap().behaviour else {
        panic!("it is a bomber")
    };
    (rules.mine_rate, rules.max_mines) = (30.0, 3);
    let bomber = play.put("bomber", 170.0, 110.0);
    play.hold(IDLE, 2.0);
    assert_near(play.enemy(bomber).y, 120.0 - 24.0, 1.0);
    assert_eq!(seen!(play, MineLaid { .. }), 3);
    let mine = play.game.state.shots[0];
    play.put_craft(mine.x, mine.y, Facing::Right);
    play.tick(IDLE);
    assert_eq!(seen!(play, CraftDestroyed { cause: WreckCause::Mine, .. }), 1);
}

#[test]
fn pods_burst_into_swarmers_up_to_the_cap() {
    let mut play = Play::empty("defender");
    for _ in 0..8 {
        let pod = play.put("pod", 1000.0, 100.0);
        play.raid().hit_enemy(pod);
    }
    assert!(seen!(play, PodBurst { released: 3..=7, .. }) >= 3);
    assert_eq!((seen!(play, PodBurst { .. }), play.game.state.alive(kind("swarmer"))), (8, 20));
}

#[test]
fn a_pod_that_leaves_by_the_top_returns_at_the_bottom() {
    let mut play = Play::empty("defender");
    let pod = play.put("pod", 1000.0, 43.0);
    play.state().enemies[0].quirk = 0.0;
    play.hold(IDLE, 0.2);
    assert!(play.enemy(pod).y > 230.0);
}

#[test]
fn a_swarmer_overshoots_before_it_turns() {
    let mut play = Play::empty("defender");
    play.state().craft.invulnerable_s = 100.0;
    let swarmer = play.put("swarmer", 250.0, 80.0);
    play.until(IDLE, |play| play.enemy(swarmer).dir == Side::Right);
    assert_near(play.def.delta(70.0, play.enemy(swarmer).x), -130.0, 3.0);
    assert!(play.enemy(swarmer).vy.abs() <= 85.0);
}

#[test]
fn a_tank_stops_short_stays_in_its_territory_and_cannot_reach_a_high_craft() {
    let mut play = Play::empty("choplifter");
    play.put_craft(2000.0, 100.0, Facing::Left);
    let tank = play.put("tank", 1850.0, 0.0);
    play.hold(IDLE, 15.0);
    assert_near(play.enemy(tank).x, 2000.0 - 56.0 - 40.0 * play.enemy(tank).quirk, 0.5);
    assert_eq!((play.enemy(tank).y, seen!(play, EnemyFire { .. })), (203.0, 0));
    play.state().craft.invulnerable_s = 100.0;
    play.hold(DOWN, 6.0);
    assert!(seen!(play, EnemyFire { enemy, .. } if enemy == "tank") > 0);
    play.put_craft(2400.0, 100.0, Facing::Left);
    play.hold(IDLE, 20.0);
    assert_eq!(play.enemy(tank).x, 2120.0);
}

#[test]
fn a_jet_passes_through_the_craft_and_leaves() {
    let mut play = Play::empty("choplifter");
    play.disarm();
    play.put_craft(1000.0, 100.0, Facing::Left);
    let jet = play.put("jet", 820.0, 80.0);
    play.until(IDLE, |play| play.enemy(jet).mode == EnemyMode::Pass);
    assert_near(play.enemy(jet).y, 100.0, 0.01);
    assert!(play.until(IDLE, |play| play.game.state.enemies.is_empty()) < 2.0);
    assert_eq!((play.craft().alive, play.game.state.score), (true, 0));
}

#[test]
fn a_jet_bombs_a_landed_craft() {
    let mut play = Play::empty("choplifter");
    play.put_craft(1000.0, 208.0, Facing::Left);
    play.put("jet", 820.0, 150.0);
    play.state().enemies[0].quirk = 0.5;
    play.until(IDLE, |play| !play.game.state.shots.is_empty());
    assert_eq!(play.game.state.shots[0].style, ShotStyle::Drop);
    assert!(play.until(IDLE, |play| !play.craft().alive) < 1.0);
}

#[test]
fn a_jet_breaks_off_at_the_border() {
    let mut play = Play::empty("choplifter");
    play.put("jet", 2100.0, 150.0);
    play.until(IDLE, |play| play.game.state.enemies.is_empty());
    assert_eq!(seen!(play, EnemyFire { .. }), 0);
}

#[test]
fn a_mine_homes_on_the_craft() {
    let mut play = Play::empty("choplifter");
    play.put_craft(1000.0, 160.0, Facing::Left);
    play.put("air-mine", 1080.0, 100.0);
    // The boxes touch after 82.5 of the 100 units, at 36 a second, and 0.4 s is lost in gaining speed.
    assert_near(play.until(IDLE, |play| !play.craft().alive), 2.7, 0.1);
}
