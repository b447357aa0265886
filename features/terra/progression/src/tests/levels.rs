//! Experience, classes and the gates between subclasses.

use super::*;

#[test]
fn a_kill_gives_xp_by_rank_level_and_gear() {
    let mut player = Player::at(1);
    assert_eq!(player.kill(Rank::Grunt, 1).growth().xp, (10, 150));
    assert_eq!(player.kill(Rank::Elite, 5).growth().xp, (10 + 80, 150));
    player.0.put(ME, Some(&Stats { body: [(Stat::Experience, 0.5)].into(), ..Stats::default() }));
    let growth = player.kill(Rank::Boss, 1).growth();
    assert_eq!((growth.level, growth.xp.0, growth.unspent_attributes), (3, 90 + 300 - 150 - 211, 6));
    assert_eq!(player.0.sent::<Levelled>(), [2, 3].map(|level| Levelled { body: ME, level }));
    assert_eq!(Player::at(8).kill(Rank::Grunt, 1).growth().xp.0, 5, "five levels past the grace halve it");
}

#[test]
fn a_reward_raises_to_its_level_and_never_lowers_or_passes_the_cap() {
    let mut player = Player::at(12);
    assert_eq!((player.growth().level, player.growth().xp.0), (12, 0));
    assert_eq!(player.rise(5).growth().level, 12);
    let growth = player.rise(200).kill(Rank::Boss, 50).growth();
    assert_eq!((growth.level, growth.xp, growth.classes[&Class::Enforcer].level), (50, (0, 0), 50));
}

#[test]
fn subclasses_open_one_at_a_time_for_each_order() {
    for order in Order::ALL {
        let mut player = Player::on(rig("()"));
        player.enter(1, order);
        for level in 1..=50 {
            let growth = player.rise(level).growth();
            let open = [4, 10, 16, 24, 34].iter().filter(|gate| **gate <= level).count() as u8;
            let class = &growth.classes[&order.class()];
            assert_eq!(
                (growth.classes.len(), class.subclasses, class.active_subclass),
                (1, open, (level >= 4).then_some(1))
            );
        }
        let opened: Vec<_> = player.0.sent::<Milestone>().into_iter().flat_map(|it| it.subclasses).collect();
        assert_eq!(opened, [1, 2, 3, 4, 5].map(|tier| (order.class(), tier)));
    }
}

#[test]
fn a_gated_tree_takes_no_points() {
    let mut player = Player::at(2);
    assert_eq!(player.choose(Learn("rage".into())), rule("T1 opens at Enforcer level 4"));
    assert_eq!(player.choose(Refund("rage".into())), rule("T1 opens at Enforcer level 4"));
    assert_eq!(player.choose(Learn("bolt".into())), rule("You are not Arcwarden yet"));
    assert_eq!(player.choose(Learn("lash".into())), rule("Set 1 opens at level 6"));
    assert_eq!(player.choose(Learn("hook".into())), rule("It takes Enforcer level 3"));
    assert_eq!(player.rise(4).choose(Learn("hook".into())), rule("Learn jab first"));
    assert_eq!(player.learn(&["rage", "rage", "rage"]).choose(Learn("rage".into())), rule("It is at its highest rank"));
    assert_eq!(player.choose(Learn("wall".into())), rule("T2 opens at Enforcer level 10"));
    assert_eq!(player.learn(&["jab"]).choose(Learn("jab".into())), rule("No skill points are left"));
}

#[test]
fn another_class_starts_at_level_one_and_taxes_all_class_xp() {
    assert_eq!(Player::at(7).choose(Commit(Class::Phantom)), rule("Another class takes character level 8"));
    let mut player = Player::at(9);
    player.choose(Commit(Class::Phantom)).unwrap();
    assert!(player.choose(Commit(Class::Phantom)).is_err());
    let growth = player.kill(Rank::Elite, 9).growth();
    let expected = ClassGrowth { level: 1, xp: 90, subclasses: 0, active_subclass: None, unspent_points: 1 };
    assert_eq!(
        (growth.xp.0, growth.classes[&Class::Enforcer].xp, &growth.classes[&Class::Phantom]),
        (120, 90, &expected)
    );
}

#[test]
fn a_sandbox_player_has_every_class_at_the_cap() {
    assert_eq!(Player::on(rig("()")).0.row::<Growth>(ME), None);
    let mut player = Player::on(rig("()").settings(r#"(sandbox: true, training: (ranks: {"brick": 2}))"#));
    assert_eq!(player.growth().classes.values().map(|it| (it.level, it.subclasses)).collect::<Vec<_>>(), [(50, 5); 3]);
    assert_eq!((player.learn(&["halo", "fire"]).training().ranks.len(), player.training().tentacles.len()), (3, 3));
}

#[test]
fn gates_out_of_order_are_rejected_with_the_fix() {
    let problems = rig("(subclass_levels: (4, 16, 10, 24, 34), break_chance: 35)").build::<Authority>().err().unwrap();
    let text = problems.iter().map(ToString::to_string).collect::<String>();
    assert!(text.contains("write rising levels") && text.contains("from 0 to 1"), "{text}");
}
