//! Invoking an Apex.

use super::*;

fn apex(kind: Kind) -> Gear {
    Gear { id: GearId(7), quality: Quality::Apex, found: true, ..Gear::bare("", kind) }
}

fn invoker(overlay: &str, gear: Gear, carried: Vec<Stowed>) -> Player {
    let mut player = Player::on(rig(overlay));
    player.enter(1, Order::Fist).rise(11);
    player.0.put(ME, Some(&Belongings { worn: [(Slot::W1, gear)].into(), carried, ..Belongings::default() }));
    player
}

#[test]
fn invoke_grants_the_missing_classes_at_the_highest_level_and_only_once() {
    let mut player = invoker("(break_chance: 0)", apex(Kind::Gun), Vec::new());
    player.learn(&["jab", "jab"]).choose(Commit(Class::Phantom)).unwrap();
    let mut expected = player.kill(Rank::Elite, 9).growth();
    let twin = ClassGrowth { level: 11, xp: 90, subclasses: 2, active_subclass: Some(1), unspent_points: 11 };
    expected.classes.insert(Class::Arcwarden, twin);
    player.asks(Invoke(GearId(7))).unwrap();
    assert_eq!(player.growth(), expected);
    assert!(matches!(&player.0.sent()[..], [Invoked { broke: false, level: 11, .. }]));
    assert_eq!(player.asks(Invoke(GearId(7))), rule("You have every class already"));
}

#[test]
fn invoke_fails_closed() {
    for gear in [Gear { found: false, ..apex(Kind::Gun) }, Gear { quality: Quality::Unique, ..apex(Kind::Gun) }] {
        assert!(invoker("()", gear, Vec::new()).asks(Invoke(GearId(7))).is_err());
    }
    assert_eq!(invoker("()", apex(Kind::Gun), Vec::new()).asks(Invoke(GearId(8))), Err(Denial::Unknown));
    // It breaks, and nothing is there to take it.
    assert_eq!(
        invoker("(break_chance: 1)", apex(Kind::Gun), Vec::new()).asks(Invoke(GearId(7))),
        Err(Denial::Unavailable)
    );
    let gem = Gear { id: GearId(9), ..apex(Kind::Gem) };
    let cell =
        |index: u8| Stowed { gear: gem.clone(), cell: Cell { column: index % 10, row: index / 10, turned: false } };
    let mut full = invoker(
        "(break_chance: 0)",
        Gear { wells: vec![Some(gem.clone())], ..apex(Kind::Gun) },
        (0..60).map(cell).collect(),
    );
    assert_eq!(full.asks(Invoke(GearId(7))), Err(Denial::BagFull(Bag::Socketables)));
}

#[test]
fn an_apex_breaks_as_often_as_the_rules_say() {
    let mut player = invoker("()", apex(Kind::Gun), Vec::new());
    player.0.provide(|_: &Take| Ok(apex(Kind::Gun)));
    (2..1002).for_each(|id| player.enter(id, Order::Fist).asks(Invoke(GearId(7))).unwrap());
    let broken = player.0.sent::<Invoked>().iter().filter(|it| it.broke).count();
    assert!((305..=395).contains(&broken), "{broken} is not within three deviations of 350");
}
