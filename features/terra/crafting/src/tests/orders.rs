//! When an order is refused, and when it is cheaper.

use super::*;

#[test]
fn a_repeated_order_or_a_full_bag_costs_nothing() {
    let mut bench = Bench::new().rich();
    bench.dismantle(gear("auto", Quality::Rare));
    let order = Order { revision: bench.stock().revision, task: forge("auto", Quality::Rare) };
    bench.supply(CELL, None, 1).unwrap();
    assert!(bench.send(order.clone()).is_ok());
    assert_eq!(bench.send(order), Err(Denial::Stale));
    bench.bags.borrow_mut().is_full = true;
    assert_eq!(bench.order(forge("auto", Quality::Rare)), Err(Denial::BagFull(Bag::Gear)));
}

#[test]
fn a_fabricator_takes_a_fifth_off_for_those_near_it() {
    let mut bench = Bench::new().rich();
    bench.dismantle(gear("helm", Quality::Common));
    let common = Some(Quality::Common);
    let price =
        |each, cells| bill(&[("sealant-mesh", common, each), ("limb-filament", common, each), (CELL, None, cells)]);
    bench.kit.set(&fabricator());
    assert_eq!(bench.order(forge("helm", Quality::Common)), Ok(price(4, 8)));
    bench.kit.put(BODY, Some(&Pose { position: Vec3::NEG_X * 3.0, ..Pose::default() }));
    assert_eq!(bench.order(forge("helm", Quality::Common)), Ok(price(5, 10)));
}

#[test]
fn the_spend_lock_holds_in_combat_and_while_down_only_if_it_is_on() {
    for is_on in [true, false] {
        let mut bench = Bench::on(rig().settings(&format!("(spend_lock: {is_on})"))).rich();
        let bore = Task::Rework(bench.hold(gear("auto", Quality::Rare)), Work::Bore);
        bench.kit.send(Missed { attacker: Entity(9), target: BODY, point: Vec3::ZERO }).tick(6 * 60 - 1);
        assert_eq!(bench.order(bore.clone()).err(), is_on.then_some(Denial::InCombat));
        bench.kit.tick(1);
        assert!(bench.order(bore.clone()).is_ok());
        bench.kit.put(BODY, Some(&Pose { verb: Verb::Dead, ..Pose::default() }));
        assert_eq!(bench.order(bore).is_err(), is_on);
    }
}
