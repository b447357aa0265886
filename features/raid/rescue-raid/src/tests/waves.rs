//! Squads, spoilers, spawners, escalation and the run of waves.

use super::*;

fn alive(play: &Play, name: &str) -> u32 {
    play.game.state.alive(kind(name))
}

#[test]
fn landers_come_in_fives_on_time_or_at_once_but_not_past_eight() {
    let mut play = Play::shielded("defender", 1);
    play.tick(IDLE);
    assert_eq!((alive(&play, "lander"), play.def.remaining(&play.game.state)), (5, 15));
    assert_near(play.until(IDLE, |play| alive(play, "lander") == 10), 7.5, 0.02);
    play.state().targets.clear();
    play.hold(IDLE, 20.0);
    assert_eq!(seen!(play, EnemySpawn { .. }), 10);

    let mut play = Play::shielded("defender", 1);
    play.tick(IDLE);
    play.state().enemies.clear();
    play.tick(IDLE);
    assert_eq!(alive(&play, "lander"), 5);
}

#[test]
fn later_waves_begin_with_bombers_far_away_and_pods() {
    for (wave, bombers, pods) in [(1, 0, 0), (2, 3, 1), (3, 4, 3), (4, 5, 4), (30, 5, 4)] {
        let play = Play::shielded("defender", wave);
        assert_eq!((alive(&play, "bomber"), alive(&play, "pod")), (bombers, pods));
        let mut bombers = play.game.state.enemies.iter().filter(|enemy| enemy.kind == "bomber");
        assert!(bombers.all(|bomber| play.def.delta(70.0, bomber.x).abs() > 600.0));
    }
}

#[test]
fn a_baiter_comes_after_53_seconds_and_sooner_when_few_enemies_are_left() {
    for (landers, expected_s) in [(15, 53.0), (8, 26.5), (3, 13.25)] {
        let mut play = Play::shielded("defender", 1);
        play.state().squads[0].reserve = landers;
        assert_near(play.until(IDLE, |play| alive(play, "baiter") == 1), expected_s, 0.05);
    }
}

#[test]
fn a_wave_escalates_every_ten_seconds_up_to_its_limits() {
    let mut play = Play::shielded("defender", 1);
    assert_near(play.until(IDLE, |play| play.game.state.speed > 1.0), 10.0, 0.02);
    assert_eq!((play.game.state.fire, play.game.state.spoiler_interval_s), (0.97, 50.0));
    play.hold(IDLE, 280.0);
    let state = &play.game.state;
    assert_eq!((state.speed, state.fire, state.spoiler_interval_s, alive(&play, "baiter")), (1.3, 0.7, 8.0, 12));
}

#[test]
fn waves_past_the_table_ramp_up_to_their_limits() {
    let (seventh, last) = (Play::shielded("defender", 7).game.state, Play::shielded("defender", u32::MAX).game.state);
    assert_near(seventh.speed, 1.6, 1e-5);
    assert_eq!((seventh.spoiler_s, last.speed, last.fire, last.spoiler_s), (33.0, 2.2, 0.25, 8.0));
}

#[test]
fn each_survivor_pays_100_a_wave_up_to_500_and_goes_on_to_the_next() {
    for (wave, each) in [(1, 100), (3, 300), (5, 500), (8, 500)] {
        let mut play = Play::shielded("defender", wave);
        play.state().targets[..3].iter_mut().for_each(|target| target.mode = TargetMode::Dead);
        play.next_wave();
        assert_eq!(seen!(play, WaveComplete { bonus, survivors: 7, .. } if bonus == 7 * each), 1);
        assert_eq!((play.game.state.last_bonus, play.game.state.targets.len()), (7 * each, 7));
    }
}

#[test]
fn losing_everyone_destroys_the_world_until_the_fifth_wave() {
    let mut play = Play::shielded("defender", 3);
    play.tick(IDLE);
    play.raid().kill_targets(LossCause::Shot, |_| true);
    play.tick(IDLE);
    assert_eq!((seen!(play, WorldDestroyed), alive(&play, "lander"), alive(&play, "mutant")), (1, 0, 5));
    assert!(play.def.scanner(&play.game.state, 64).terrain.is_empty());
    play.next_wave();
    play.tick(IDLE);
    assert_eq!((play.game.state.world_lost, alive(&play, "lander"), alive(&play, "mutant")), (true, 0, 5));
    play.next_wave();
    assert_eq!(seen!(play, WaveStart { wave: 5, restored: true }), 1);
    assert_eq!((play.game.state.world_lost, play.game.state.targets.len()), (false, 10));
}

#[test]
fn tanks_need_the_territory_jets_a_trip_and_mines_two() {
    for (x, trips, expected) in
        [(2400.0, 2, [0, 0, 0]), (1000.0, 0, [1, 0, 0]), (1000.0, 1, [1, 1, 0]), (1000.0, 2, [1, 1, 1])]
    {
        let mut play = Play::shielded("choplifter", 1);
        play.put_craft(x, 150.0, Facing::Left);
        play.state().tally.trips = trips;
        play.hold(IDLE, 8.0);
        let came = ["tank", "jet", "air-mine"].map(|name| seen!(play, EnemySpawn { enemy, .. } if enemy == name));
        assert_eq!(came, expected);
    }
}

#[test]
fn sitting_in_the_territory_brings_one_more_tank() {
    let mut play = Play::shielded("choplifter", 1);
    play.put_craft(1000.0, 208.0, Facing::Left);
    assert_near(play.until(IDLE, |play| alive(play, "tank") == 2), 5.0, 0.03);
    assert_near(play.craft().landed_s, 5.0, 0.03);
    assert!(!play.def.on_screen(play.game.state.view_x, play.game.state.enemies[1].x, 11.0));
}

#[test]
fn a_spent_budget_keeps_the_rest_in_reserve() {
    let mut play = Play::shielded("defender", 1);
    (play.def.preset.rules.max_enemies, play.def.preset.rules.max_shots) = (3, 1);
    play.hold(IDLE, 8.0);
    assert_eq!((play.game.state.enemies.len(), play.def.remaining(&play.game.state)), (3, 15));
    play.tap(FIRE);
    play.hold(IDLE, 0.1);
    play.tap(FIRE);
    assert_eq!(play.game.state.shots.len(), 1);
}
