//! Making, naming, resetting and deleting characters, and what each keeps.

use super::*;

fn slot_key(slot: u8) -> RecordKey {
    RecordKey { feature: "authority/frontend".into(), collection: "solo".into(), key: slot.to_string() }
}

fn records(voyage: &Voyage) -> Records {
    Store::open(voyage.bench.path(SAVES)).unwrap().1
}

fn rewrite(voyage: &Voyage, slot: u8, change: impl FnOnce(&mut StoredValue)) {
    let (store, mut records) = Store::open(voyage.bench.path(SAVES)).unwrap();
    let mut record = records.remove(&slot_key(slot)).unwrap();
    change(&mut record);
    store.commit(vec![(slot_key(slot), Some(record))]);
    store.close().unwrap();
}

/// Every widget on screen that takes input.
fn controls(game: &mut Campaign) -> Vec<Node> {
    fn gather(node: &Node, found: &mut Vec<Node>) {
        found.extend((!node.id.is_empty() && node.widget != Widget::Scroll).then(|| node.clone()));
        node.children.iter().for_each(|child| gather(child, found));
    }
    let mut found = Vec::new();
    game.screens().iter().for_each(|screen| gather(&screen.root, &mut found));
    found
}

/// The scales at which each mesh of a frame is drawn.
fn meshes(game: &mut Campaign) -> BTreeMap<u64, Vec<[i32; 3]>> {
    game.screens();
    let scales =
        |batch: &Batch| batch.instances.iter().map(|it| it.scale.map(|it| (it * 1e3).round() as i32)).collect();
    game.host.take::<Batch>().iter().map(|(_, batch)| (batch.mesh.key(), scales(batch))).collect()
}

fn reward(game: &mut Campaign, level: u8, weapon: &str, ship: &str) {
    let (body, reward) =
        (game.player, Reward { level: Some(level), weapon: Some(weapon.into()), ship: Some(ship.into()) });
    game.order(Rewarded { body, reward, deed: campaign_contracts::Deed::Cache }).settle();
}

fn carried(game: &mut Campaign, seat: Seat) -> Option<String> {
    let body = game.player;
    Some(game.row::<Loadout>(body)?.item(seat)?.id.clone())
}

#[test]
fn a_character_comes_back_to_the_same_slot_gear_and_place() {
    let mut game = quiet().lag(5).launch();
    game.create(3, "Asha").enter(3).travel("ashfall-basin").visit("depot");
    reward(&mut game, 4, "sg_slug", "kestrel");
    open_deck(&mut game, 1).click("frontend.pick.sg_slug").click("frontend.wield.w2").escape();
    let (before, place, loadout) = (game.character(), feet(&mut game), game.told::<Loadout>(game.player));
    assert_eq!(carried(&mut game, Seat::W2).as_deref(), Some("sg_slug"));
    game.leave();

    let mut game = game.relaunch();
    game.click("frontend.start");
    assert!(!game.text().contains("Asha") && game.widget("frontend.slot.3").is_none());
    game.click("frontend.solo").click("frontend.slot.3");
    assert_shows(&mut game, &["Asha", "Level 4 Enforcer", "Ashfall Basin", "LOCAL"]);
    game.enter(3);
    assert_eq!((game.character(), game.told::<Loadout>(game.player)), (before, loadout));
    assert_eq!(game.area().info.id, "ashfall-basin");
    assert!(feet(&mut game).distance(place) < 0.5);
    assert_eq!(game.told::<Body>(game.player).map(|body| (body.name, body.level)), Some(("Asha".into(), 4)));
}

#[test]
fn an_order_gives_its_faction_and_no_subclass() {
    let orders = [
        ("fist", "Enforcer", ["Berserker", "Vanguard", "Shock Trooper", "Battle Master", "Seraph"]),
        ("magus", "Arcwarden", ["Pyrocaster", "Torrentcaller", "Zypher", "Cyromancer", "Stormbringer"]),
        ("hidden", "Phantom", ["Infiltrator", "Specialist", "Wraith", "Shadow", "Ghost"]),
    ];
    let mut game = bare().launch();
    for (slot, (order, faction, subclasses)) in orders.iter().enumerate() {
        game.choose_solo().click(&format!("frontend.slot.{slot}")).click("frontend.create");
        game.click(&format!("frontend.order.{order}"));
        assert_shows(&mut game, &[faction, "Human", "LOCKED"]);
        let text = game.text();
        assert!(subclasses.map(|name| text.find(name).expect(name)).is_sorted());
        let offered = format!("{:?}", controls(&mut game));
        for absent in subclasses.iter().chain(&[*faction, "Human", "ubclass", "ifficulty"]) {
            assert!(!offered.contains(absent), "{absent} can be picked");
        }
        game.click("frontend.confirm");
        assert_eq!(game.widget(&format!("frontend.slot.{slot}")).unwrap().style, "selected");
    }
    let records = records(&game.quit());
    for (slot, (_, faction, _)) in (0..).zip(orders) {
        let record: Json = saved::decode(&records[&slot_key(slot)].bytes).unwrap();
        let fields =
            ["faction", "unlocked_subclass_count", "active_subclass", "race", "realm"].map(|it| record.get(it));
        assert_eq!(json!(fields), json!([faction, 0, null, "Human", "Solo"]));
        assert!(fields.iter().all(Option::is_some));
    }
}

#[test]
fn plates_change_no_body_and_a_look_outlasts_the_game() {
    let mut game = bare().launch();
    game.choose_solo().click("frontend.create");
    let [off, light, heavy] = [0, 1, 3].map(|plates| meshes(game.work("frontend.plates", Action::Select(plates))));
    assert!(light.keys().any(|mesh| !heavy.contains_key(mesh)) && heavy.keys().any(|mesh| !light.contains_key(mesh)));
    let under: Vec<_> = off.keys().filter(|mesh| light.contains_key(mesh) && heavy.contains_key(mesh)).collect();
    assert!(under.len() > 6, "the room is three meshes, and the body the rest");
    under.iter().for_each(|mesh| assert_eq!((&light[mesh], &heavy[mesh]), (&off[mesh], &off[mesh])));

    let mut dials = Vec::new();
    for (section, picks) in [(1, &["face", "facetattoo"][..]), (2, &["hair", "beard"]), (3, &["bodytattoo"])] {
        game.work("frontend.section", Action::Select(section));
        picks.iter().for_each(|pick| _ = game.work(&format!("frontend.look.{pick}"), Action::Select(2)));
        let sliders = controls(&mut game).into_iter().filter(|node| matches!(node.widget, Widget::Slider { .. }));
        dials.extend(sliders.map(|node| node.text));
    }
    assert_eq!(dials, ["Jaw", "Cheeks", "Nose", "Eyes"]);
    game.click("frontend.confirm");

    let mut game = game.relaunch();
    let (look, book) = (game.enter(0).character().appearance, game.host.view().claimants::<Stylebook>().remove(0).1);
    let third = |list: &[Styling]| list.iter().filter(|it| it.sex != Some(Sex::Female)).nth(2).unwrap().id.clone();
    assert_eq!(
        [look.face, look.hair, look.facial_hair, look.face_tattoo, look.body_tattoo],
        [&book.faces, &book.hair, &book.facial_hair, &book.face_tattoos, &book.body_tattoos].map(|list| third(list))
    );
}

#[test]
fn rewards_are_announced_once_and_kept_apart_for_each_character() {
    let mut game = bare().without(&["progression"]).play();
    reward(&mut game, 5, "sg_slug", "kestrel");
    assert_shows(&mut game, &["LEVEL UP", "Level 5", "ADDED TO COLLECTIONS", "Slug"]);
    (0..310).for_each(|_| _ = game.screens());
    assert_shows(&mut game, &["ADDED TO HANGAR", "Kestrel"]);
    (0..310).for_each(|_| _ = game.screens());
    reward(&mut game, 3, "sg_slug", "kestrel");
    assert!(!game.text().contains("ADDED") && game.told::<Body>(game.player).unwrap().level == 5);

    open_deck(&mut game, 1).click("frontend.pick.sg_slug").click("frontend.wield.w1").click("frontend.wield.w2");
    let guns = |game: &mut Campaign| [Seat::W1, Seat::W2].map(|seat| carried(game, seat).unwrap());
    let rearmed = guns(&mut game);
    assert!(rearmed[1] == "sg_slug" && rearmed[0] != "sg_slug", "the two change places");

    open_deck(game.escape().leave().create(1, "Bo").enter(1), 1);
    assert!(game.widget("frontend.pick.sg_slug").is_none());
    assert_eq!((guns(&mut game)[0].as_str(), game.told::<Body>(game.player).unwrap().level), ("auto_adaptive", 1));
    assert!(
        game.work("frontend.tabs", Action::Select(2))
            .click("frontend.pick.kestrel")
            .widget("frontend.board")
            .unwrap()
            .disabled
    );
    assert_eq!(guns(game.escape().leave().enter(0)), rearmed);
}

#[test]
fn a_gun_is_kept_through_a_launch_that_lacks_its_feature() {
    let mut game = bare().play();
    game.equip(Seat::W1, "sg_slug");
    let mut game = game.quit().without(&["firehand"]).launch();
    assert_eq!(carried(game.enter(0), Seat::W1), None);
    let bench = game.quit().bench;
    let mut game = Voyage::on(bench).without(&OTHERS).launch();
    assert_eq!(carried(game.enter(0), Seat::W1).as_deref(), Some("sg_slug"));
}

#[test]
fn the_chosen_ship_hovers_by_the_extraction() {
    let mut game = quiet().play();
    reward(game.travel("ashfall-basin"), 1, "sg_slug", "bulwark");
    let beacon = game.area().site("extraction").unwrap().position;
    let hovering = |game: &mut Campaign| {
        game.screens();
        let mut ours = game.host.take::<Batch>().into_iter().filter(|(feature, _)| &**feature == "frontend");
        let (_, ship) = ours.next().expect("no ship is drawn");
        let at = Vec3::from(ship.instances[0].at);
        assert!(at.distance(beacon) < 13.0 && at.y > beacon.y + 3.0);
        ship.mesh.key()
    };
    let skiff = hovering(&mut game);
    open_deck(&mut game, 2).click("frontend.pick.bulwark").click("frontend.board");
    let (in_the_hangar, bulwark) = (meshes(&mut game), hovering(game.escape()));
    assert!(bulwark != skiff && in_the_hangar.contains_key(&bulwark));
}

#[test]
fn a_reset_asks_twice_and_wipes_the_place_but_not_what_was_earned() {
    let mut game = quiet().play();
    let first = game.character();
    reward(game.travel("ashfall-basin"), 6, "sg_slug", "kestrel");
    game.equip(Seat::W1, "sg_slug");
    game.leave().click("frontend.reset");
    assert!(game.widget("frontend.confirm").is_none());
    assert_eq!(game.click("frontend.proceed").escape().enter(0).character(), first);

    game.leave().click("frontend.reset").click("frontend.proceed").click("frontend.confirm").enter(0);
    assert_eq!(game.character(), Character { run: Run { number: 1, ..first.run }, ..first });
    assert_eq!((game.area().info.id.as_str(), game.told::<Body>(game.player).unwrap().level), ("moon-station", 6));
    assert_eq!(carried(&mut game, Seat::W1).as_deref(), Some("sg_slug"));
    assert!(!open_deck(&mut game, 2).click("frontend.pick.kestrel").widget("frontend.board").unwrap().disabled);
}

#[test]
fn a_delete_asks_twice_and_frees_the_name_but_not_the_id() {
    let mut game = bare().play();
    let id = game.character().run.character;
    game.listen::<Deleted>();
    game.leave().click("frontend.delete").click("frontend.proceed").click("frontend.cancel");
    assert!(game.heard::<Deleted>().is_empty());
    game.click("frontend.delete").click("frontend.proceed").click("frontend.confirm");
    assert_eq!(game.heard::<Deleted>(), [Deleted(id)]);
    assert_ne!(game.relaunch().create(0, "Asha").enter(0).character().run.character, id);
}

#[test]
fn names_in_any_script_are_shown_as_typed_and_a_bad_one_says_why() {
    let names = ["Ольга", "李小龙", "आशा", "ليلى", "אביב", "Ζωή", "민준", "Zoe\u{308}", "さくら🌸"];
    let mut game = bare().launch();
    (0..).zip(names).for_each(|(slot, name)| _ = game.create(slot, &format!(" {name} ")));
    game.click("frontend.slot.9").click("frontend.create");
    for (name, why) in
        [("ОЛЬГА", "has that name"), ("李", "at least 2"), (&"x".repeat(17), "16"), ("a\u{7}b", "control")]
    {
        assert_shows(game.work("frontend.name", Action::Edit(name.into())), &[why]);
        assert!(game.widget("frontend.confirm").unwrap().disabled);
    }
    game.click("frontend.suggest").click("frontend.confirm");
    let text = game.relaunch().choose_solo().text();
    assert!(names.iter().all(|name| text.lines().any(|line| line == *name)) && text.contains("10 of 10"), "{text}");
}

#[test]
fn a_newer_or_unreadable_character_is_listed_refused_and_left_untouched() {
    let mut game = bare().launch();
    game.create(0, "Asha").create(1, "Bo").create(2, "Cy");
    let voyage = game.quit();
    rewrite(&voyage, 0, |record| record.version = 2);
    rewrite(&voyage, 1, |record| record.bytes.truncate(20));
    let before = records(&voyage);

    let mut game = voyage.launch();
    assert_shows(game.choose_solo(), &["Newer save", "update the game", "Damaged save"]);
    for button in ["frontend.play", "frontend.reset", "frontend.delete"] {
        assert!(game.widget(button).unwrap().disabled);
    }
    assert!(game.click("frontend.slot.1").widget("frontend.play").unwrap().disabled);
    assert_eq!(game.enter(2).character().name, "Cy");
    let voyage = game.quit();
    let after = records(&voyage);
    assert!([0, 1].map(slot_key).iter().all(|key| before[key] == after[key]));

    let mut game = voyage.launch();
    game.choose_solo().click("frontend.slot.1").click("frontend.delete").click("frontend.proceed");
    assert!(game.click("frontend.confirm").widget("frontend.create").is_some());
}

#[test]
fn a_damaged_file_falls_back_to_its_backup_and_says_so() {
    let voyage = bare().play().quit();
    fs::write(voyage.bench.path(SAVES).join("saves.db"), "not a database").unwrap();
    let mut game = voyage.launch();
    game.tick(60);
    assert!(game.toasts().iter().any(|toast| toast.contains("damaged")));
    assert_eq!(game.enter(0).character().name, "Asha");
}

#[test]
fn a_swap_at_any_step_loses_nothing() {
    let mut game = bare().lag(5).launch();
    game.choose_solo().click("frontend.create").work("frontend.name", Action::Edit("Asha".into())).swap("frontend");
    game.click("frontend.confirm").enter(0);
    strike(&mut game, 1e4).swap("frontend");
    assert_eq!(points(game.click("frontend.revive")), 400.0);
    open_deck(&mut game, 2).swap("frontend").settle();
    assert!(game.host.is_paused() && game.widget("frontend.board").is_some() && game.character().name == "Asha");
}

#[test]
fn a_pad_alone_makes_a_character_who_outlives_a_killed_process() {
    let bench = Voyage::new().bench;
    // Start, Solo, Create Character, Confirm and Play each have the focus in turn.
    let presses = r#"Tap("PadSouth"), Wait(6), "#.repeat(5);
    bench.write("pad.ron", format!(r#"[Wait(3), {presses} Wait(90), Tap("PadDPadLeft")]"#));
    let mut command = bench.command();
    command.args(["run", "terra-firma", "--realtime", "--ticks", "1800", "--script", "pad.ron", "--data-dir", SAVES]);
    command.args(OTHERS.iter().flat_map(|feature| ["--without", feature])).args(["--trace", "terra.frontend."]);
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut next = |topic: &str| {
        let mut traced = lines.by_ref().map(|line| serde_json::from_str::<Json>(&line.unwrap()).unwrap());
        traced.find(|line| line["topic"] == topic)
    };
    let (entered, deck) = (next("terra.frontend.character"), next("terra.frontend.overlay"));
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success() && deck.is_some(), "it was not killed in play");

    let name = Voyage::on(bench).without(&OTHERS).launch().enter(0).character().name;
    assert_eq!(entered.unwrap()["value"]["row"]["name"], name);
}
