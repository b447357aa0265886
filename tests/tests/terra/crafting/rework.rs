//! Changes to an item that exists: parts, affixes, wells and what sits in them.

use super::*;

#[test]
fn an_artifact_costs_materials_to_seat_and_to_take_out() {
    let mut game = indoors().lag(LAG_TICKS).play();
    let item = game.grant(print("vigil-mask"));
    game.inspect(item).shows("You carry none").shows("40 (40 short)");
    let artifact = game.grant(order("artifact-ember-heart", Unique));
    let (before, well) = (game.belongings(), "character.well.artifact");
    let seat = |game: &mut Campaign| _ = game.work(well, Action::Drop(tile_id(artifact)));
    seat(game.click("character.picker.Artifact"));
    assert_eq!(game.shows("Needs 40 Dual Stack Cell, and you have 0").belongings(), before);

    assert_eq!(game.stock_up(&[]).shows("40 of 2000").change(seat), counts(&[(CELL, -40), ("kha-shard", -1)]));
    assert_eq!(game.shows("20 of 1960").gear(item).artifact.map(|chip| chip.id), Some(artifact));
    assert_eq!(game.change(|game| _ = game.click(well)), counts(&[(CELL, -20)]));
    assert!(game.gear(item).artifact.is_none() && game.belongings().get(artifact).is_some());
}

#[test]
fn refit_previews_for_nothing_and_install_writes_one_socket() {
    let mut game = indoors().play();
    game.stock_up(&[Rare]).dismantle(with_barrel(AUTO, "vented-bore", Some(3)));
    for _ in 0..2 {
        let item = game.grant(with_barrel(AUTO, "standard-bore", None));
        let (before, plate) = (game.gear(item), game.inspect(item).widget("character.plate").unwrap());
        assert_eq!(game.ids("crafting.socket."), ["barrel", "mag", "optic", "stock", "grip"]);
        game.click("crafting.socket.barrel").is_refused("crafting.install").click("crafting.part.auto.long-bore");
        game.is_refused("crafting.install").shows("Learn it by dismantling one Rare Auto");
        assert_eq!(game.widget("character.plate").unwrap(), plate, "only what is learned is previewed");
        assert!(game.change(|game| _ = game.click("crafting.part.auto.vented-bore")).is_empty());
        let ghosted = game.widget("character.plate").unwrap();
        assert!(ghosted.children[0] == plate.children[0] && ghosted.children[1] != plate.children[1]);
        assert_eq!(game.gear(item), before);

        assert_eq!(
            game.change(|game| _ = game.click("crafting.install")),
            counts(&[("ferrospine.rare", -3), (CELL, -10)])
        );
        assert_eq!(
            game.change(|game| _ = game.click("crafting.finish.3").click("crafting.install")),
            counts(&[(CELL, -5)])
        );
        assert_eq!(
            game.shows("600 RPM").gear(item),
            Gear {
                parts: [(BARREL.into(), Installed { part: "auto.vented-bore".into(), finish: Some(3) })].into(),
                ..before
            }
        );
    }
    let pulse = game.grant(with_barrel(PULSE, "standard-bore", None));
    game.inspect(pulse).click("crafting.socket.barrel").click("crafting.part.pulse.vented-bore");
    game.is_refused("crafting.install").shows("Learn it by dismantling one Rare Pulse");
    for roll in [order("helm-heavy", Rare), print("crown-rifle")] {
        let item = game.grant(roll);
        assert!(game.inspect(item).ids("crafting.socket.").is_empty() && !game.has("crafting.install"));
        assert!(game.has("crafting.rewrite") && game.has("crafting.bore"));
    }
}

fn group_of(game: &Campaign, rolled: &Rolled) -> String {
    let groups = game.state::<Compendium>().groups;
    groups.into_iter().find(|(_, group)| group.affixes.iter().any(|(id, _)| rolled.affix == *id)).unwrap().0
}

fn lanes(game: &mut Campaign) -> Vec<String> {
    let Widget::Tabs { titles, .. } = game.widget("crafting.lane").unwrap().widget else { panic!("it has no tabs") };
    titles
}

#[test]
fn rewrite_rerolls_within_a_group_fills_an_empty_place_and_refuses_a_duplicate() {
    let mut game = indoors().play();
    let mut trace = game.stock_up(&[Rare]).roll(Roll { level: 15, wells: Some(2), ..order(TRACE, Rare) });
    trace.affixes = vec![Rolled { affix: "honed".into(), side: Side::Prefix, roll: 0.5 }];
    let (item, chip) = (game.give(trace).unwrap(), game.grant(order("topaz-1", Common)));
    game.wish(Wish::Socket { item, chip, well: 0 }).unwrap();
    let before = game.gear(item);
    assert_eq!(game.inspect(item).ids("crafting.socket.").len(), 5);
    game.click("crafting.rewrite").shows("Kinetic Output").shows("50%").pick("crafting.overpay", "+3").shows("60%");
    assert_eq!(game.change(|game| _ = game.click("crafting.etch")), counts(&[("forge-stamp.rare", -4), (CELL, -48)]));
    let after = game.gear(item);
    assert!(after.affixes != before.affixes && ["honed", "razor"].contains(&after.affixes[0].affix.as_str()));
    assert_eq!(Gear { affixes: before.affixes.clone(), ..after }, before);

    game.pick("crafting.overpay", "None").pick("crafting.lane", "Change").click("crafting.place.suffix.0");
    let paid = game.change(|game| _ = game.click("crafting.pick.reload").click("crafting.etch"));
    assert_eq!(paid, counts(&[("telemetry-coda.rare", -1), ("sigil-tempo", -1), (CELL, -12)]));
    assert_eq!(group_of(&game, &game.gear(item).affixes[1]), "reload");
    game.click("crafting.place.suffix.1")
        .click("crafting.pick.reload")
        .is_refused("crafting.etch")
        .shows("one affix of a group");

    game.pick("crafting.lane", "Traits").click("crafting.place.verb");
    let verb = game.ids("crafting.pick.").remove(0);
    assert_eq!(
        game.click(&format!("crafting.pick.{verb}")).click("crafting.etch").gear(item).traits[&Column::Verb],
        verb
    );

    game.tap(Key::KeyI).settle();
    assert!(!game.has("crafting.etch") && game.has("crafting.rewrite"));
    assert!(game.click("crafting.rewrite").escape().has("crafting.rewrite") && !game.escape().has("crafting.rewrite"));
}

#[test]
fn an_authored_item_only_rerolls_and_a_jewel_has_no_rewrite() {
    let mut game = indoors().play();
    game.stock_up(&[Legendary, Apex]);
    for (package, expected) in
        [("tfa-warden", &["Reroll", "Traits"][..]), ("crown-rifle", &["Reroll", "Traits", "Shiv Spec"])]
    {
        let item = game.grant(print(package));
        let before = game.gear(item).affixes;
        assert_eq!(lanes(game.inspect(item).click("crafting.rewrite")), expected);
        let after = game.click("crafting.etch").gear(item).affixes;
        assert!(after[0] != before[0] && after[1..] == before[1..]);
        assert_eq!(group_of(&game, &after[0]), group_of(&game, &before[0]));
        let change = Work::Change { affix: None, side: Side::Suffix, group: "magazine".into(), bands: [50, 35, 15] };
        assert!(game.rework(item, change).is_err());
    }
    let crown = game.state::<Browsing>().inspected.unwrap();
    for lane in ["Traits", "Shiv Spec"] {
        let pick = game.pick("crafting.lane", lane).ids("crafting.pick.").remove(0);
        game.click(&format!("crafting.pick.{pick}")).click("crafting.etch");
    }
    assert!(game.gear(crown).spare_traits.len() == 1 && game.gear(crown).shiv_spec.is_some());

    let jewel = game.grant(order("jewel", Rare));
    game.bag()
        .pick("character.bag", "Socketables")
        .work(&tile_id(jewel), Action::AltClick)
        .shows("A chip is not reworked");
    assert!(!game.has("crafting.rewrite") && !game.has("crafting.bore"));
}

#[test]
fn bore_opens_one_empty_well_at_a_time_up_to_six_and_never_in_a_chord_base() {
    let mut game = indoors().play();
    let item = game.stock_up(&[]).grant(Roll { wells: Some(2), ..order(TRACE, Rare) });
    let chip = game.grant(order("ruby-1", Common));
    assert!(game.wish(Wish::Socket { item, chip, well: 2 }).is_err());
    game.wish(Wish::Socket { item, chip, well: 1 }).unwrap();
    let mut expected = game.inspect(item).gear(item);
    for cells in [24, 32, 40, 48] {
        assert_eq!(game.change(|game| _ = game.click("crafting.bore")), counts(&[("well-tap", -1), (CELL, -cells)]));
        expected.wells.push(None);
        assert_eq!(game.gear(item), expected);
    }
    game.is_refused("crafting.bore").is_refused("crafting.masterwork").shows("Needs Familiarity rank");

    let helm = game.grant(Roll { wells: Some(0), ..order("helm-heavy", Rare) });
    assert_eq!(game.inspect(helm).click("crafting.bore").gear(helm).wells, [None]);
    let plain = game.grant(Roll { wells: Some(2), ..order(AUTO, Common) });
    game.inspect(plain).is_refused("crafting.bore").shows("Chord base");
    let crown = game.grant(print("crown-rifle"));
    let crown = game.inspect(crown).click("crafting.bore").click("crafting.bore").click("crafting.bore").gear(crown);
    assert!(crown.wells.len() == 6 && game.appraise(&crown).has_artifact_socket && game.is_dim("crafting.bore"));
}

#[test]
fn gems_fuse_a_chord_is_assembled_and_unsocketing_destroys_its_phonons() {
    let mut game = indoors().play();
    let item = game.stock_up(&[]).grant(Roll { wells: Some(2), ..order(AUTO, Common) });
    game.grant(Roll { wells: Some(2), ..order(AUTO, Augmented) });
    for base in ["ruby-1", "ruby-1", "ruby-1", "phonon-ka"] {
        game.grant(order(base, Common));
    }
    let chips =
        |game: &Campaign| Vec::from_iter(game.belongings().bag(Bag::Socketables).map(|it| it.gear.base.clone()));
    game.forge_page().click("crafting.desk.gems").click("crafting.service.upgrade.ruby-1");
    assert_eq!(chips(&game), ["phonon-ka", "ruby-2"]);

    assert_eq!(game.click("crafting.desk.chords").ids("crafting.service.chord.eka."), [item.0.to_string()]);
    let assemble = format!("crafting.service.chord.eka.{}", item.0);
    game.is_refused(&assemble).grant(order("phonon-e", Common));
    let gear = game.click(&assemble).click("crafting.confirm").gear(item);
    assert_eq!((game.appraise(&gear).chord.as_deref(), chips(&game)), (Some("Eka"), vec!["ruby-2".to_owned()]));

    game.inspect(item).click("crafting.unsocket").shows("This destroys");
    assert_eq!(game.change(|game| _ = game.click("crafting.confirm")), counts(&[("kha-shard", -1), (CELL, -10)]));
    assert!(game.gear(item).wells == [None, None] && chips(&game) == ["ruby-2"]);
}
