//! What a new item costs, and what it is made with.

use super::*;

#[test]
fn one_stamp_never_pays_for_another() {
    let mut bench = Bench::new();
    let unique = Some(Quality::Unique);
    let expected =
        bill(&[("ferrospine", unique, 3), ("weldalloy", unique, 2), ("nanite-residue", None, 3), (CELL, None, 52)]);
    assert_eq!(bench.dismantle(gear("auto", Quality::Unique)).yields, expected);
    for (quality, wrong) in [(Quality::Rare, Quality::Common), (Quality::Legendary, Quality::Unique)] {
        bench.dismantle(gear("auto", quality));
        bench.supply(CELL, None, 500).and(bench.supply("ferrospine", Some(wrong), 500)).unwrap();
        let short = Denial::Short { of: format!("{quality:?} Ferrospine"), has: 3, needs: 8 };
        assert_eq!(bench.order(forge("auto", quality)), Err(short));
    }
}

#[test]
fn an_apex_is_reprinted_for_residue_and_is_never_found() {
    let (mut bench, apex) = (Bench::new().rich(), Some(Quality::Apex));
    bench.dismantle(gear("auto", Quality::Apex));
    let price =
        bill(&[("ferrospine", apex, 8), ("weldalloy", apex, 5), ("nanite-residue", None, 13), (CELL, None, 200)]);
    assert_eq!(bench.order(forge("auto", Quality::Apex)), Ok(price));
    let roll = bench.last_roll();
    assert_eq!((roll.package.as_deref(), roll.found, roll.parts), (Some("Apex"), false, None));
}

#[test]
fn mechanical_arms_spend_no_affix_reagents() {
    let mut bench = Bench::new().rich();
    bench.dismantle(gear("arms", Quality::Rare));
    let price = bench.order(forge("arms", Quality::Rare)).unwrap();
    assert!(price.iter().all(|(stack, _)| !["forge-stamp", "telemetry-coda"].contains(&&*stack.material)));
}

#[test]
fn a_guided_forge_spends_a_sigil_and_for_a_channel_the_cheapest_gem() {
    let mut bench = Bench::new().rich();
    bench.dismantle(gear("helm", Quality::Rare));
    let guided = |side, group: &str| {
        let plain = Commission::from(Recipe::of(&gear("helm", Quality::Rare)));
        Task::Forge(Commission { guides: [(side, group.to_owned())].into(), ..plain })
    };
    assert_eq!(bench.order(guided(Side::Suffix, "thermal")), Err(Denial::Unknown));
    assert_eq!(
        bench.order(guided(Side::Prefix, "thermal")),
        Err(Denial::Short { of: "Ruby".into(), has: 0, needs: 1 })
    );
    let (fine, _) = (bench.hold(gear("ruby-2", Quality::Common)), bench.hold(gear("ruby-1", Quality::Common)));
    let plain = bench.order(forge("helm", Quality::Rare)).unwrap();
    assert_eq!(bench.order(guided(Side::Prefix, "thermal")).unwrap().less(&plain), bill(&[("sigil-channel", None, 1)]));
    assert_eq!(bench.last_roll().groups, ["thermal"]);
    let gems: Vec<_> = bench.bags.borrow().items.iter().filter(|it| it.kind == Kind::Gem).map(|it| it.id).collect();
    assert_eq!(gems, [fine]);
}

#[test]
fn a_forged_weapon_has_only_known_parts_and_choosing_costs_more() {
    let mut bench = Bench::new().rich();
    bench.dismantle(with_barrel("auto", Quality::Rare, "vented", None));
    let mut drawn = BTreeSet::new();
    for _ in 0..15 {
        bench.order(forge("auto", Quality::Rare)).unwrap();
        drawn.insert(bench.last_roll().parts.unwrap()["barrel"].part.clone());
    }
    assert_eq!(Vec::from_iter(drawn), ["standard", "vented"]);
    let chosen = |part: &str| {
        let plain = Commission::from(Recipe::of(&gear("auto", Quality::Rare)));
        Task::Forge(Commission { parts: [("barrel".into(), part.into())].into(), ..plain })
    };
    assert!(bench.order(chosen("long")).is_err());
    assert_eq!(bench.order(chosen("vented")).unwrap().count(&Stack { material: CELL.into(), stamp: None }), 45 + 6);
    assert_eq!(bench.last_roll().parts.unwrap()["barrel"].part, "vented");
}

#[test]
fn forging_and_dismantling_always_loses_some_of_every_material() {
    let mut bench = Bench::new().rich();
    bench.kit.set(&fabricator());
    let plain = ["auto", "trace", "helm", "arms"]
        .into_iter()
        .flat_map(|base| Quality::ALL[..4].iter().map(move |it| (base, *it)));
    for (base, quality) in plain.chain(Quality::ALL[4..].iter().map(|quality| ("auto", *quality))) {
        let yields = bench.dismantle(gear(base, quality)).yields;
        let price = bench.order(forge(base, quality)).unwrap();
        assert!(!yields.is_empty() && yields.less(&price).is_empty(), "{quality:?} {base}");
        assert!(price.iter().all(|(stack, count)| yields.count(stack) < count), "{quality:?} {base}");
    }
}
