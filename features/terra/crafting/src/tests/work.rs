//! Work on an item that is already owned.

use super::*;

#[test]
fn a_part_installs_only_on_its_own_family_and_never_below_its_quality() {
    let mut bench = Bench::new().rich();
    let items =
        [("auto", Quality::Rare), ("auto", Quality::Augmented), ("pulse", Quality::Rare), ("auto", Quality::Apex)];
    let [rare, augmented, pulse, apex] = items.map(|(base, quality)| bench.hold(gear(base, quality)));
    assert!(bench.order(install(rare, "vented", None)).is_err());
    bench.dismantle(with_barrel("auto", Quality::Rare, "vented", Some(4)));
    assert_eq!(bench.order(install(rare, "vented", None)), Ok(bill(&[("ferrospine", RARE, 3), (CELL, None, 10)])));
    assert!([augmented, pulse, apex].iter().all(|item| bench.order(install(*item, "vented", None)).is_err()));
    assert_eq!(bench.order(install(rare, "standard", Some(4))), Ok(bill(&[(CELL, None, 5)])));
    assert!(bench.order(install(rare, "standard", Some(2))).is_err());
    assert!(bench.order(install(rare, "standard", None)).is_err());

    bench.dismantle(with_barrel("auto", Quality::Augmented, "long", None));
    assert!([rare, augmented].iter().all(|item| bench.order(install(*item, "long", None)).is_ok()));
}

#[test]
fn each_step_of_overpay_costs_a_reagent_and_twelve_cells() {
    let mut bench = Bench::new().rich();
    let affixes = vec![Rolled { affix: "output-1".into(), side: Side::Prefix, roll: 0.5 }];
    let item = bench.hold(Gear { affixes, ..gear("auto", Quality::Rare) });
    for (steps, bands) in (1..).zip([FLOOR_ODDS, [30, 40, 30], [18, 37, 45], [10, 30, 60]]) {
        let price = bill(&[("forge-stamp", RARE, steps), (CELL, None, 12 * steps)]);
        assert_eq!(bench.order(Task::Rework(item, Work::Reroll { affix: 0, bands })), Ok(price));
    }
    assert!(bench.order(Task::Rework(item, Work::Reroll { affix: 0, bands: [0, 0, 100] })).is_err());
    assert!(bench.order(Task::Rework(item, Work::Reroll { affix: 1, bands: FLOOR_ODDS })).is_err());
    let change = Work::Change { affix: None, side: Side::Suffix, group: "reload".into(), bands: FLOOR_ODDS };
    let price = bill(&[("telemetry-coda", RARE, 1), (CELL, None, 12), ("sigil-tempo", None, 1)]);
    assert_eq!(bench.order(Task::Rework(item, change)), Ok(price));
}

#[test]
fn boring_costs_a_tap_and_eight_cells_for_each_well() {
    let mut bench = Bench::new().rich();
    for (open, cells) in [(0, 8), (2, 24), (5, 48)] {
        let item = bench.hold(Gear { wells: vec![None; open], ..gear("trace", Quality::Rare) });
        assert_eq!(
            bench.order(Task::Rework(item, Work::Bore)),
            Ok(bill(&[("well-tap", None, 1), (CELL, None, cells)]))
        );
    }
}

#[test]
fn repair_costs_by_wear_and_a_shard_once_broken() {
    let mut bench = Bench::new().rich();
    let item = bench.hold(gear("helm", Quality::Rare));
    let mut repair = |wear| {
        bench.kit.put(BODY, Some(&Tallies([(item, Tally { wear, ..Tally::default() })].into())));
        bench.order(Task::Rework(item, Work::Repair))
    };
    assert!(repair(0.0).is_err());
    assert_eq!(repair(0.0001), Ok(bill(&[(CELL, None, 1)])));
    assert_eq!(repair(0.5), Ok(bill(&[(CELL, None, 10)])));
    assert_eq!(repair(1.0), Ok(bill(&[(CELL, None, 20), ("kha-shard", None, 1)])));
}

#[test]
fn three_gems_fuse_into_one_of_the_next_tier() {
    let mut bench = Bench::new().rich();
    for _ in 0..3 {
        assert!(matches!(bench.order(Task::Upgrade("ruby-1".into())), Err(Denial::Short { needs: 3, .. })));
        bench.hold(gear("ruby-1", Quality::Common));
    }
    assert_eq!(bench.order(Task::Upgrade("ruby-1".into())), Ok(bill(&[(CELL, None, 10)])));
    let [Gear { id, base, .. }] = &bench.bags.borrow().items.clone()[..] else { panic!("one gem should be left") };
    assert_eq!(base, "ruby-2");
    assert!(bench.order(Task::Upgrade("ruby-2".into())).is_err() && bench.order(Task::Dismantle(*id)).is_err());
}
