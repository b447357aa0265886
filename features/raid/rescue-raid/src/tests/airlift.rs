//! Sources, boarding, delivery and the rescue goal.

use super::*;

/// The first barracks, at 320, shot open and emptied.
fn opened() -> Play {
    let mut play = Play::empty("choplifter");
    play.put_craft(420.0, 192.0, Facing::Left);
    for _ in 0..2 {
        play.tap(FIRE);
        play.hold(IDLE, 0.5);
    }
    play.put_craft(420.0, 100.0, Facing::Left);
    play.hold(IDLE, 7.0);
    play
}

fn land(play: &mut Play, x: f32) {
    play.put_craft(x, 200.0, Facing::Left);
    play.until(DOWN, |play| play.craft().landed);
}

fn loaded() -> Play {
    let mut play = opened();
    land(&mut play, 390.0);
    play.hold(IDLE, 8.0);
    play
}

fn settle(play: &mut Play, rescued: usize, killed: usize) {
    let fates = std::iter::repeat_n(TargetMode::Rescued, rescued).chain(std::iter::repeat_n(TargetMode::Dead, killed));
    play.state().targets.iter_mut().zip(fates).for_each(|(target, fate)| target.mode = fate);
    play.tick(IDLE);
}

#[test]
fn a_source_takes_its_hits_and_lets_its_targets_out_nearby() {
    let play = opened();
    assert_eq!((seen!(play, SourceHit { hp: 1, .. }), seen!(play, ShotImpact { on: Surface::Source, .. })), (1, 2));
    assert_eq!(seen!(play, SourceOpened { id, x: 320.0, score: 200 } if id == "barracks-1"), 1);
    let out: Vec<_> = play.game.state.targets.iter().filter(|target| target.mode.is_afoot()).collect();
    assert_eq!(out.len(), 16);
    assert!(out.iter().all(|target| (target.x - 320.0).abs() < 41.0));
}

#[test]
fn hostages_board_until_it_is_full_and_the_rest_wave() {
    let mut play = opened();
    play.def.preset.craft.capacity = 10;
    land(&mut play, 390.0);
    play.hold(IDLE, 8.0);
    assert_eq!((seen!(play, TargetBoarded { .. }), seen!(play, TargetFull { aboard: 10 })), (10, 1));
    assert_eq!(play.game.state.targets.iter().filter(|target| target.waving).count(), 6);
}

#[test]
fn landing_at_the_base_is_one_trip_and_each_passenger_walks_to_the_door() {
    let mut play = loaded();
    land(&mut play, 2400.0);
    play.hold(IDLE, 8.0);
    assert_eq!((seen!(play, Trip { .. }), seen!(play, TargetRescued { score: 500, rescued: 16, .. })), (1, 1));
    assert_eq!(play.game.state.tally, Tally { rescued: 16, remaining: 48, trips: 1, ..Tally::default() });
    assert_near(play.game.state.targets[0].x, 2504.0, 0.01);
}

#[test]
fn a_low_hover_draws_hostages_underneath_and_landing_crushes_them() {
    let mut play = opened();
    play.put_craft(390.0, 192.0, Facing::Left);
    play.hold(IDLE, 5.0);
    play.hold(DOWN, 1.0);
    assert_eq!(seen!(play, TargetKilled { cause: LossCause::Crushed, .. }), 16);
}

#[test]
fn passengers_go_down_with_the_craft() {
    let mut play = loaded();
    play.put("air-mine", 390.0, 200.0);
    play.tick(IDLE);
    assert_eq!((seen!(play, TargetKilled { cause: LossCause::CraftLost, .. }), play.game.state.tally.killed), (16, 16));
}

#[test]
fn a_shell_kills_a_hostage_in_its_way() {
    let mut play = opened();
    play.put("tank", 300.0, 200.0);
    land(&mut play, 390.0);
    play.def.preset.targets.board = None;
    play.state().craft.invulnerable_s = 1000.0;
    assert!(play.until(IDLE, |play| seen!(play, TargetKilled { cause: LossCause::EnemyShot, .. }) > 0) < 30.0);
}

#[test]
fn the_level_bonus_falls_with_each_death_and_is_100000_with_none() {
    for (killed, expected) in [(0, 100_000), (1, 3900), (24, 1600)] {
        let mut play = Play::empty("choplifter");
        settle(&mut play, 40, killed);
        assert_eq!(seen!(play, WaveComplete { wave: 1, bonus, .. } if bonus == expected), 1);
        play.hold(IDLE, 5.0);
        assert_eq!((play.game.state.wave, play.game.state.targets_in(TargetMode::Held)), (2, 64));
    }
}

#[test]
fn the_game_is_lost_once_the_goal_is_out_of_reach() {
    let mut play = Play::empty("choplifter");
    settle(&mut play, 0, 24);
    assert_eq!(play.game.state.status, Status::Playing);
    settle(&mut play, 0, 25);
    assert_eq!((seen!(play, LevelFailed { .. }), play.game.state.outcome()), (1, Some(Outcome::Failed)));
}

#[test]
fn a_goal_of_zero_waits_for_every_target() {
    let mut play = Play::new(definition(r#"(preset: "choplifter", rescue_goal: 0)"#), 1, 1);
    settle(&mut play, 33, 30);
    assert_eq!(play.game.state.status, Status::Playing);
    settle(&mut play, 34, 30);
    assert_eq!(seen!(play, WaveComplete { bonus: 3400, survivors: 34, .. }), 1);
}
