//! Putting skills where they can be used.

use super::*;

#[test]
fn a_new_character_can_use_a_skill_and_a_grenade_at_once() {
    let training = Player::at(1).learn(&["jab", "brick"]).training();
    assert_eq!((&training.hotbar[0], training.grenade.as_deref()), (&skill("jab"), Some("brick")));
}

#[test]
fn support_takes_two_grenades_and_a_mod_three() {
    let mut player = Player::at(10);
    assert!(player.learn(&["brick", "brick"]).choose(Learn("cover".into())).is_err());
    assert_eq!(player.learn(&["spike"]).choose(Learn("fuse".into())), rule("A mod takes 3 grenades"));
    assert_eq!(player.learn(&["cover", "fuse"]).training().grenade_mod.as_deref(), Some("fuse"));
    assert_eq!(player.choose(Refund("cover".into())), rule("fuse depends on it"));
    player.learn(&["bloom"]).choose(Refund("spike".into())).unwrap();
    player.put(Socket::Grenade, "bloom").unwrap();
    assert_eq!(player.training().grenade.as_deref(), Some("bloom"));
}

#[test]
fn each_socket_takes_only_its_own_kind() {
    let mut player = Player::at(14);
    player.learn(&["jab", "grit", "ruin", "lash", "coil", "brick"]);
    let cell = Socket::Cell { row: 0, loadout: 2 };
    let table = [
        (Socket::Hotbar(5), &["jab", "grit", "ruin"][..]),
        (Socket::Seat(1), &["ruin"]),
        (cell, &["jab", "grit", "lash", "coil"]),
        (Socket::Tentacles(0), &["lash"]),
        (Socket::Tentacles(1), &["coil"]),
        (Socket::Tentacles(2), &[]),
        (Socket::Grenade, &["brick"]),
        (Socket::GrenadeMod, &[]),
        (Socket::Hotbar(6), &[]),
    ];
    for (socket, takes) in table {
        let all = ["jab", "grit", "ruin", "lash", "coil", "brick", "rage", "nothing"];
        assert_eq!(
            all.into_iter().filter(|id| player.put(socket, id).is_ok()).collect::<Vec<_>>(),
            takes,
            "{socket:?}"
        );
    }
    player.choose(Polarise(0, Polarity::Defensive)).unwrap();
    assert_eq!(player.training().tentacles[0], TentacleSet { polarity: Polarity::Defensive, skill: None });
}

#[test]
fn a_skill_dropped_on_another_slot_changes_places() {
    let mut player = Player::at(4);
    player.learn(&["jab", "grit", "ruin"]).put(Socket::Hotbar(0), "ruin").unwrap();
    assert_eq!(player.training().hotbar[..3], [Some(Assigned::Ultimate(0)), skill("grit"), skill("jab")]);
}

#[test]
fn refunds_are_few_and_empty_the_skills_sockets() {
    let mut player = Player::at(4);
    assert_eq!(player.learn(&["jab", "hook", "ruin"]).choose(Refund("jab".into())), rule("hook depends on it"));
    ["hook", "jab", "ruin"].into_iter().for_each(|id| player.choose(Refund(id.into())).unwrap());
    assert_eq!((player.training(), player.growth().classes[&Class::Enforcer].unspent_points), (Training::default(), 4));
    [Raise(2), Raise(2), Lower(2)].into_iter().for_each(|choice| player.choose(choice).unwrap());
    assert_eq!(player.choose(Lower(2)), rule("No refunds are left. Levels give more"));
}

#[test]
fn a_widget_is_found_by_its_id() {
    let named = [Widget::Skill("a.mod's.skill".into()), Widget::Arms(GearId(900)), Widget::Commit(Class::Phantom)];
    for widget in Socket::all().map(Widget::Socket).chain(named).chain([Widget::Tier(3), Widget::Confirm]) {
        assert_eq!(Widget::of(&widget.id()), Some(widget));
    }
}
