//! Dismantling for keys and materials, and forging with them.

use super::*;

#[test]
fn the_forge_fills_the_screen_and_writes_into_the_gear_bag_while_there_is_room() {
    let mut game = indoors().play();
    let ring = game.stock_up(&[Apex]).dismantle(print("crown-rifle")).grant(order("ring", Common));
    game.forge_page();
    for stays in ["character.slot.Helm", "character.slot.W1", "character.bag", "character.forge", "character.minimise"]
    {
        assert!(game.has(stays), "{stays}");
    }
    assert!(!game.has(&tile_id(ring)) && !game.has("character.vitals"));
    assert!(
        game.ids("crafting.socket.").is_empty() && game.ids("crafting.part.").is_empty() && !game.has("crafting.bore")
    );
    let scrolls = ["crafting.recipes", "crafting.rail"].map(|id| game.widget(id).unwrap());
    assert!(scrolls.iter().all(|node| node.widget == Widget::Scroll));
    assert!(scrolls[1].find("crafting.stack.well-tap").is_some() && scrolls[0].find("crafting.rail").is_none());

    _ = game.shows("1 / 60").host.take::<Sound>();
    let crown = game.strike();
    assert!(game.host.take::<Sound>().iter().any(|(from, _)| &**from == "crafting"));
    game.shows("9 / 60").shows("Forged Crown Rifle").fill_the_bag();
    game.is_refused("crafting.forge").shows("60 / 60").shows("No room in the Gear bag");

    assert!(!game.pick("character.bag", "Socketables").has("crafting.rail"));
    assert!(game.pick("character.bag", "Gear").has("crafting.rail"));
    assert!(game.click("character.minimise").has(&tile_id(crown.id)) && game.has("character.vitals"));
    assert!(game.click("character.forge").escape().has(&tile_id(crown.id)));
}

#[test]
fn each_key_is_listed_once_and_the_filters_narrow_the_list() {
    let mut game = indoors().play();
    game.forge_page().shows("No recipes yet");
    for base in [AUTO, AUTO, PULSE, TRACE, "wrist-razors", "helm-light", "chest-light"] {
        game.dismantle(order(base, Rare));
    }
    game.dismantle(order("helm-light", Common)).dismantle(print("crown-rifle")).forge_page();
    let lists = |game: &mut Campaign, expected: &[&str]| {
        let mut listed: Vec<_> = game.ids("crafting.recipe.").iter().map(|id| id.replace(".rare", "")).collect();
        listed.sort();
        assert_eq!(listed, expected);
    };
    let (crown, common) = ("crown-rifle.apex", "helm-light.common");
    let all = [AUTO, "chest-light", crown, "helm-light", common, PULSE, TRACE, "wrist-razors"];
    lists(game.shows("Rare Frame").shows("Rare Light Helm Blueprint"), &all);
    lists(game.work("crafting.search", Action::Edit("TRACE".into())), &[TRACE]);
    game.work("crafting.search", Action::Edit("zzz".into())).shows("No recipe matches");
    game.work("crafting.search", Action::Edit(String::new()));
    lists(game.click("crafting.shelf.armor"), &["chest-light", "helm-light", common]);
    assert!(!game.has("crafting.shelf.ranged"));
    lists(game.click("crafting.shelf.weapons"), &[AUTO, crown, PULSE, TRACE, "wrist-razors"]);
    lists(game.click("crafting.shelf.ranged"), &[AUTO, crown, PULSE, TRACE]);
    lists(game.click("crafting.shelf.melee"), &["wrist-razors"]);
    game.click("crafting.shelf.all").pick("crafting.rarity", "Rare");
    lists(&mut game, &[AUTO, "chest-light", "helm-light", PULSE, TRACE, "wrist-razors"]);
    lists(game.pick("crafting.rarity", "All rarities"), &all);
}

#[test]
fn dismantling_asks_first_gives_what_it_previewed_and_returns_the_chips() {
    let mut game = indoors().lag(LAG_TICKS).play();
    let item = game.grant(print("vigil-mask"));
    let (chip, artifact) = (game.grant(order("ruby-1", Common)), game.grant(order("artifact-ember-heart", Unique)));
    game.wish(Wish::Socket { item, chip, well: 0 }).unwrap();
    game.stock_up(&[])
        .forge_page()
        .click("crafting.desk.sockets")
        .click(&format!("crafting.service.artifact.artifact-ember-heart.{}", item.0));
    assert_eq!(game.gear(item).chips().count(), 2);

    game.inspect(item).click("crafting.dismantle").shows("Vigil Mask Unique Blueprint").shows("Unique Ferrospine");
    assert!(game.shows("+52").escape().has("crafting.dismantle") && game.belongings().get(item).is_some());
    let gained = game.change(|game| _ = game.click("crafting.dismantle").click("crafting.confirm"));
    assert_eq!(
        gained,
        counts(&[("ferrospine.unique", 3), ("sealant-mesh.unique", 2), ("nanite-residue", 3), (CELL, 52)])
    );
    let held = game.belongings();
    assert!(held.get(item).is_none());
    assert!(
        held.bag(Bag::Socketables).any(|it| it.gear.id == chip)
            && held.bag(Bag::Artifacts).any(|it| it.gear.id == artifact)
    );
    assert_eq!(game.forge_page().ids("crafting.recipe."), ["vigil-mask.unique"]);
}

#[test]
fn the_forge_pictures_each_family_and_shows_what_it_rolled() {
    let mut game = indoors().play();
    game.stock_up(&[Rare]).dismantle(order(AUTO, Rare)).dismantle(order(TRACE, Rare)).forge_page();
    let [auto, trace] = [AUTO, TRACE].map(|base| {
        let row = game.widget(&format!("crafting.recipe.{base}.rare")).unwrap();
        let Widget::Canvas(canvas) = &row.children[0].children[1].widget else { panic!("{row:?}") };
        canvas.shapes[0].clone()
    });
    assert_ne!(auto, trace);

    assert!(!game.has("crafting.made"));
    let forged = game.strike();
    let (made, sheet) = (format!("{:?}", game.widget("crafting.made")), game.appraise(&forged));
    let affixes = sheet.lines.iter().filter(|line| line.layer == Layer::Affix).map(|line| line.bonuses[0].to_string());
    affixes.chain([forged.name]).for_each(|words| assert!(made.contains(&words), "{words} is not in {made}"));
    assert_eq!(game.click("crafting.made").state::<Browsing>().inspected, Some(forged.id));
}

#[test]
fn a_key_and_its_materials_outlive_a_relaunch_and_belong_to_one_character() {
    let mut game = indoors().play();
    game.dismantle(order(AUTO, Rare)).supply("ferrospine", Some(Common), 99);
    game.forge_page().is_refused("crafting.forge").shows("Rare Ferrospine").shows("8 (5 short)");
    let materials = game.stock_up(&[Rare]).materials();

    let mut game = game.relaunch();
    assert_eq!(game.enter(0).materials(), materials);
    game.forge_page();
    for _ in 0..2 {
        let paid = game.change(|game| assert_eq!(game.strike().base, AUTO));
        let price =
            [("ferrospine.rare", -8), ("weldalloy.rare", -5), ("forge-stamp.rare", -3), ("telemetry-coda.rare", -3)];
        assert_eq!(paid, counts(&[&price[..], &[(CELL, -45)]].concat()));
        game.swap("crafting").settle();
    }
    game.click("character.close").leave().create(1, "Bram").enter(1);
    assert!(game.materials().is_empty() && !game.forge_page().has("crafting.forge"));
}

#[test]
fn a_forged_item_has_the_traits_and_origins_of_its_quality() {
    use Column::*;
    let mut game = indoors().play();
    game.stock_up(&[Rare, Legendary, Unique, Apex]);
    let cases: [(Roll, &[Column], usize); 6] = [
        (order(AUTO, Rare), &[Bullets, Feed, Verb], 0),
        (order("helm-light", Rare), &[Verb, Shell, Stride], 0),
        (order("ring", Rare), &[], 0),
        (print("tfa-warden"), &[Bullets, Feed, Plate, Verb], 0),
        (print("vigil-mask"), &[Verb, Shell, Stride, Brace], 1),
        (print("crown-rifle"), &[Bullets, Feed, Plate, Verb], 2),
    ];
    for (roll, columns, origins) in cases {
        let found = game.roll(roll.clone());
        let recipe = format!("crafting.recipe.{}.{:?}", found.package.as_ref().unwrap_or(&found.base), found.quality);
        let forged = game.dismantle(roll).forge_page().click(&recipe.to_lowercase()).strike();
        assert_eq!((&*Vec::from_iter(forged.traits.keys().copied()), forged.origins.len()), (columns, origins));
        assert!(found.found && !forged.found);
        assert_eq!(game.appraise(&forged).set, game.appraise(&found).set);
        assert!(found.package.is_none() || forged.affixes == found.affixes);
    }
}

#[test]
fn a_guided_forge_has_the_group_and_the_part_that_were_asked_for() {
    let mut game = indoors().play();
    game.stock_up(&[Rare]).dismantle(with_barrel(AUTO, "vented-bore", None)).forge_page();
    game.pick("crafting.guide.prefix", "Thermal Charge").pick("crafting.choose.barrel", "Vented");
    let gem = game.is_refused("crafting.forge").grant(order("ruby-1", Common));
    let forged = game.strike();
    let thermal = game.state::<Compendium>().groups["thermal-charge"].affixes.clone();
    assert!(forged.affixes.iter().any(|rolled| thermal.iter().any(|(id, _)| rolled.affix == *id)));
    assert_eq!(forged.parts[BARREL].part, "auto.vented-bore");
    assert!(game.belongings().get(gem).is_none() && game.materials()["sigil-channel"] == 49);
}

#[test]
fn a_fabricator_opens_the_forge_at_a_fifth_off() {
    let mut game = voyage(&[], "").geared().play();
    game.stock_up(&[Common]).dismantle(order("ring", Common)).click("character.close");
    game.travel("indras-ring").visit("fabricator").tick(10);
    game.request(UseSite { site: "fabricator".into(), to: None }).settle().settle();
    let paid = game.shows("At this fabricator").change(|game| _ = game.strike());
    assert_eq!(paid, counts(&[("optic-lens.common", -4), ("helion-prism.common", -4), (CELL, -8)]));
}
