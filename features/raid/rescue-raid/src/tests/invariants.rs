//! What holds in any game, however it is flown.

use super::*;
use crate::snapshot;
use keel_contracts::{Rng, saved};
use proptest::prelude::*;

fn any_game() -> impl Strategy<Value = (Definition, u32, u64)> {
    let settings = [
        r#"(preset: "defender")"#,
        r#"(preset: "defender", world_width: 320, humanoids: 2, speed: 3, lives: 20)"#,
        r#"(preset: "choplifter")"#,
        r#"(preset: "choplifter", world_width: 400, barracks: 2, rescue_goal: 0, lives: 20)"#,
    ];
    let rates = prop::sample::select(vec![10, 45, 60, 60, 144]);
    (prop::sample::select(settings.map(definition).to_vec()), rates, any::<bool>(), 1..9_u32, any::<u64>()).prop_map(
        |(mut def, hz, flips, wave, seed)| {
            def.preset.hz = hz;
            def.preset.world.wrap ^= flips;
            (def, wave, seed)
        },
    )
}

/// Holds random controls for a random time.
fn flail(play: &mut Play, hands: &mut Rng) {
    let input = RaidInput {
        x: *hands.pick(&[-1.0, -1.0, -0.3, 0.0, 1.0, 9.0, f32::NAN]).unwrap(),
        y: *hands.pick(&[-1.0, 0.0, 0.5, 1.0, f32::NEG_INFINITY]).unwrap(),
        thrust: hands.chance(0.3),
        face: *hands.pick(&[None, None, Some(Facing::Front), Some(Facing::Left)]).unwrap(),
        turn: hands.chance(0.1).then_some(Side::Right),
        reverse: hands.chance(0.1),
        fire: hands.chance(0.6),
        smart_bomb: hands.chance(0.03),
        hyperspace: hands.chance(0.02),
    };
    (0..=hands.below(40)).for_each(|_| play.tick(input));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn every_moment_is_a_valid_snapshot_and_events_account_for_the_score((def, wave, seed) in any_game()) {
        let (mut play, mut hands) = (Play::new(def, wave, seed), Rng::new(seed));
        for _ in 0..200 {
            flail(&mut play, &mut hands);
            let (def, state) = (&play.def, &play.game.state);
            prop_assert_eq!(snapshot::check(def, &play.game.snapshot()), Ok(()));
            prop_assert!(state.load() <= def.craft.capacity);
            let mut heights = state.enemies.iter().map(|enemy| enemy.y).chain([state.craft.y]);
            prop_assert!(heights.all(|y| (def.world.top..=def.world.bottom).contains(&y)));
            prop_assert!(def.on_screen(state.view_x, state.craft.x, 0.01));
        }
        let points = |event: &RaidEvent| match *event {
            RaidEvent::EnemyKilled { score, .. }
            | RaidEvent::TargetCaught { score, .. }
            | RaidEvent::TargetSetDown { score, .. }
            | RaidEvent::TargetLanded { score, .. }
            | RaidEvent::TargetRescued { score, .. }
            | RaidEvent::SourceOpened { score, .. }
            | RaidEvent::WaveComplete { bonus: score, .. } => score,
            RaidEvent::CraftDestroyed { cause: WreckCause::Shot, .. } => play.def.craft.bullet_score,
            _ => 0,
        };
        prop_assert_eq!(u64::from(play.game.events.iter().map(points).sum::<u32>()), play.game.state.score);
    }

    #[test]
    fn a_restored_snapshot_goes_on_bit_for_bit((def, wave, seed) in any_game(), moment in 0..80) {
        let (mut first, mut hands) = (Play::new(def.clone(), wave, seed), Rng::new(seed));
        (0..moment).for_each(|_| flail(&mut first, &mut hands));
        let mut second = Play::new(def, 1, !seed);
        let snapshot = saved::decode(&saved::encode(&first.game.snapshot())).unwrap();
        prop_assert_eq!(second.game.restore(&second.def, &snapshot), Ok(()));
        for play in [&mut first, &mut second] {
            let mut hands = hands.clone();
            play.game.events.clear();
            (0..60).for_each(|_| flail(play, &mut hands));
        }
        prop_assert!(saved::encode(&first.game.snapshot()) == saved::encode(&second.game.snapshot()));
        prop_assert_eq!(first.game.events, second.game.events);
    }

    #[test]
    fn a_game_goes_on_under_any_other_content((def, wave, seed) in any_game(), (mut other, ..) in any_game()) {
        let (mut play, mut hands) = (Play::new(def, wave, seed), Rng::new(seed));
        (0..50).for_each(|_| flail(&mut play, &mut hands));
        let before = play.game.state.clone();
        other.id.clone_from(&play.def.id);
        play.def = other;
        play.game.adopt(&play.def, || unreachable!("the game goes on"));
        let state = &play.game.state;
        prop_assert_eq!((state.score, state.lives, state.wave), (before.score, before.lives, before.wave));
        prop_assert_eq!(state.enemies.len(), before.enemies.iter().filter(|it| play.def.kind(it.kind).is_some()).count());
        for _ in 0..50 {
            flail(&mut play, &mut hands);
            prop_assert_eq!(snapshot::check(&play.def, &play.game.snapshot()), Ok(()));
        }
    }
}
