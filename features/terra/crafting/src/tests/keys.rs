//! What a character has learnt, and how it is kept.

use super::*;

#[test]
fn a_frame_is_one_key_for_each_base_and_rarity_and_is_never_spent() {
    let mut bench = Bench::new().rich();
    assert!(matches!(bench.order(forge("auto", Quality::Rare)), Err(Denial::Rule(_))));
    assert_eq!(bench.dismantle(gear("auto", Quality::Rare)).lessons.len(), 1);
    let again = bench.dismantle(gear("auto", Quality::Rare));
    assert!(again.lessons.is_empty() && !again.yields.is_empty());
    let price = bill(&[
        ("ferrospine", RARE, 8),
        ("weldalloy", RARE, 5),
        ("forge-stamp", RARE, 3),
        ("telemetry-coda", RARE, 3),
        (CELL, None, 45),
    ]);
    (0..2).for_each(|_| assert_eq!(bench.order(forge("auto", Quality::Rare)), Ok(price.clone())));
    assert_eq!((bench.bags.borrow().items.len(), bench.last_roll().level), (2, 12));
    assert!(bench.order(forge("pulse", Quality::Rare)).is_err());
    assert!(bench.order(forge("auto", Quality::Augmented)).is_err());
}

#[test]
fn each_character_has_its_own_keys_until_it_is_deleted() {
    let mut bench = Bench::new().rich();
    bench.dismantle(with_barrel("auto", Quality::Rare, "vented", Some(3)));
    bench.dismantle(gear("helm", Quality::Common));
    let first = (bench.stock(), bench.lore());
    assert_eq!(first.1.0.len(), 4);

    bench.kit.put(BODY, Some(&character(2)));
    assert!(bench.stock().materials.is_empty());
    let mut bench = bench.rich();
    assert!(bench.order(forge("auto", Quality::Rare)).is_err());

    let after_a_reset = Character { run: Run { character: CharacterId(1), number: 1 }, ..character(1) };
    bench.kit.put(BODY, Some(&after_a_reset));
    assert_eq!((bench.stock(), bench.lore()), first);

    bench.kit.put::<Character>(BODY, None).send(Deleted(CharacterId(1)));
    assert_eq!(bench.kit.row::<Stock>(BODY), None);
    bench.kit.put(BODY, Some(&character(1)));
    assert_eq!((bench.stock(), bench.lore()), Default::default());
}

#[test]
fn an_item_whose_row_has_gone_is_kept_and_so_is_its_key() {
    let mut bench = Bench::new().rich();
    bench.dismantle(gear("auto", Quality::Rare));
    let item = bench.hold(gear("auto", Quality::Rare));
    bench.kit.set(&Compendium::default());
    for task in [Task::Dismantle(item), Task::Rework(item, Work::Bore), forge("auto", Quality::Rare)] {
        assert_eq!(bench.order(task), Err(Denial::Inert));
    }
    bench.kit.set(&compendium());
    assert!(bench.order(forge("auto", Quality::Rare)).is_ok());
}

#[test]
fn a_lesson_reads_back_after_a_swap() {
    let mut bench = Bench::new();
    bench.dismantle(gear("helm", Quality::Rare));
    bench.kit.swap();
    assert_eq!(Vec::from_iter(bench.lore().0), [Lesson::Recipe(Recipe::of(&gear("helm", Quality::Rare)))]);
}
