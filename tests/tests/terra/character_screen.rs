//! The Character screen and the Secure Locker, worked as a player would.

use campaign_contracts::{Cast, Deed, Guise, Overlay, Reward, Rewarded};
use gear_contracts::{slots::tile_id, *};
use keel_contracts::topics::{
    canvas::Form,
    input::Key,
    scene::Camera,
    sound::Sound,
    ui::{Action, Node, UiAction, Widget},
};
use keel_tests::{
    campaign::{Campaign, SAVES, Voyage},
    gear::{order, print},
};
use terra_contracts::{Exhibits, Loadout, Seat};

/// The campaign with the screen and these features, and no others.
fn voyage(features: &[&str]) -> Voyage {
    let (voyage, base) = (Voyage::new(), ["combat", "frontend", "pause-menu", "world", "character-screen"]);
    let features = [&base, features].concat();
    voyage.bench.write("experiences/terra-firma.ron", format!(r#"(include: ["sets/stock"], features: {features:?})"#));
    voyage
}

fn geared() -> Voyage {
    voyage(&["firehand", "melee"]).geared()
}

fn browsing(game: &Campaign) -> Option<Browsing> {
    game.host.view().get()
}

fn open(game: &mut Campaign) -> &mut Campaign {
    game.tap(Key::KeyI).settle();
    game
}

fn drag(game: &mut Campaign, item: GearId, to: &str) {
    game.work(to, Action::Drop(tile_id(item)));
}

fn inspect(game: &mut Campaign, item: GearId) {
    if browsing(game).unwrap().inspected.is_some() {
        game.escape();
    }
    game.work(&tile_id(item), Action::AltClick);
}

#[track_caller]
fn has<const N: usize>(game: &mut Campaign, ids: [&str; N]) -> [bool; N] {
    ids.map(|id| game.widget(&format!("character.{id}")).is_some())
}

#[track_caller]
fn says(game: &mut Campaign, words: &[&str]) {
    let text = game.text().replace('\n', " ");
    words.iter().for_each(|word| assert!(text.contains(word), "{word:?} is not among: {text}"));
}

fn cells(game: &mut Campaign, prefix: &str) -> usize {
    fn count(node: &Node, prefix: &str) -> usize {
        usize::from(node.id.starts_with(prefix)) + node.children.iter().map(|child| count(child, prefix)).sum::<usize>()
    }
    game.screens().iter().map(|screen| count(&screen.root, prefix)).sum()
}

fn camera(game: &mut Campaign) -> Camera {
    game.host.take::<Camera>();
    let cameras = game.frame().host.take::<Camera>();
    cameras.into_iter().map(|(_, camera)| camera).max_by_key(|camera| camera.priority).unwrap()
}

#[test]
fn the_tabs_swap_only_the_centre_round_a_doll_that_turns() {
    let mut game = geared().play();
    let (player, paused_at) = (game.player, open(&mut game).me().pose);
    let casts = game.host.view().claimants::<Cast>();
    assert!(casts.iter().flat_map(|(_, cast)| &cast.0).any(|extra| extra.guise == Guise::Double(player)));
    let before = camera(&mut game);
    game.down(Key::KeyE).down(Key::KeyW).tick(5).frame().up(Key::KeyE).up(Key::KeyW).tick(1);
    assert_ne!(camera(&mut game).rotation, before.rotation);
    assert_eq!(game.me().pose.position, paused_at.position);
    says(&mut game, &["HELM", "AMULET", "RING 1", "RING 2", "WRIST MELEE", "ENERGY SHIELD", "GRENADE", "LOAD OUT"]);

    let persistent =
        |game: &mut Campaign| ["doll", "loadout", "vitals"].map(|id| game.widget(&format!("character.{id}")).unwrap());
    let first = persistent(&mut game);
    for (index, tab) in (1..).zip([Tab::Combat, Tab::Tentacles, Tab::Ordnance, Tab::Channels]) {
        game.work("character.tab", Action::Select(index));
        assert_eq!((browsing(&game).unwrap().tab, persistent(&mut game)), (tab, first.clone()));
        assert_eq!(has(&mut game, ["bag"]), [false]);
    }
    assert_eq!(game.widget("character.channels").unwrap().widget, Widget::Scroll);
    says(&mut game, &["OFFENSE", "DEFENSE", "CORE DEFENSES", "Kinetic", "Void", "capped at 75%"]);

    game.work("character.tab", Action::Select(0)).click("character.forge");
    assert!(browsing(&game).unwrap().shows_forge());
    let parts = ["doll", "loadout", "bag", "forge", "minimise", "cell.9.5", "vitals"];
    assert_eq!(has(&mut game, parts), [true, true, true, true, true, false, false]);
    game.work("character.bag", Action::Select(1));
    assert_eq!(cells(&mut game, "character.cell."), 60);
    assert_eq!(has(game.escape(), parts), [true, true, true, true, false, true, true]);
    assert!(browsing(open(&mut game)).is_none() && game.host.view().claimants::<Overlay>().is_empty());

    game.tap(Key::KeyK).tick(2);
    game.click("character.open");
    assert!(browsing(&game).is_some() && game.widget("frontend.resume").is_none());
}

#[test]
fn it_opens_alone_and_says_what_is_missing() {
    let mut game = voyage(&[]).play();
    says(open(&mut game), &["The inventory is not running", "Levels and attributes are not running"]);
    says(game.click("character.forge"), &["Crafting is not running"]);
    says(game.work("character.tab", Action::Select(1)), &["Skills are not running"]);
    assert!(browsing(game.click("character.close")).is_none());
}

#[test]
fn inspect_shows_what_each_kind_of_item_has_and_takes_only_the_right_chips() {
    let mut game = geared().lag(5).play();
    let trace = game.grant(Roll { wells: Some(2), ..order("trace_adaptive", Quality::Rare) });
    let [helm, apex, piece, legend] =
        [order("helm-light", Quality::Rare), print("crown-rifle"), print("descant"), print("tfa-warden")]
            .map(|it| game.grant(it));
    let [ruby, artifact] = ["ruby-1", "artifact-ember-heart"].map(|base| game.grant(order(base, Quality::Common)));
    let parts = ["plate", "trackers", "well.artifact", "picker.Artifact", "membership"];

    inspect(open(&mut game), trace);
    assert_eq!(has(&mut game, parts), [true, true, false, false, false]);
    says(&mut game, &["Directed Energy", "Trace", "Adaptive", "2 of 6 open", "AFFIXES", "TRAITS", "FIELD SPECS"]);
    let takes_drops =
        [1, 2, 3, 4, 5, 6].map(|well| game.widget(&format!("character.well.{well}")).unwrap().accepts.is_some());
    assert_eq!(takes_drops, [true, true, false, false, false, false]);
    let shown = game.host.view().claimants::<Exhibits>();
    assert!(shown.iter().flat_map(|(_, shown)| &shown.0).any(|(assembly, _)| assembly.weapon == "trace_adaptive"));
    game.click(&tile_id(ruby)).click("character.well.2");
    assert_eq!(game.gear(trace).wells[1].as_ref().map(|chip| chip.id), Some(ruby));
    let rolled = game.gear(trace);
    let spec = game
        .appraise(&rolled)
        .choices
        .field_specs
        .into_iter()
        .find(|it| Some(&it.id) != rolled.field_specs[0].as_ref());
    let spec = spec.unwrap().id;
    game.click("character.field-spec.0").click(&format!("character.spec.{spec}"));
    assert_eq!(game.gear(trace).field_specs, [Some(spec)]);

    inspect(&mut game, helm);
    assert_eq!(has(&mut game, parts), [false; 5]);
    inspect(&mut game, legend);
    assert_eq!(has(&mut game, parts), [true, true, false, false, false]);
    inspect(&mut game, piece);
    assert_eq!(has(&mut game, parts), [true; 5]);
    says(&mut game, &["Storm Choir · piece 1 of", "ORIGIN", "SHIV SPEC"]);

    inspect(&mut game, apex);
    drag(game.click("character.picker.Artifact"), artifact, "character.well.1");
    assert!(game.widget("character.refusal").is_some() && game.gear(apex).chips().next().is_none());
    drag(&mut game, artifact, "character.well.artifact");
    says(&mut game, &["That takes crafting, which is not running"]);
    assert!(game.belongings().get(artifact).is_some());

    // I goes back from Inspect, and only then closes the screen.
    assert_eq!(browsing(open(&mut game)).unwrap().inspected, None);
    assert!(browsing(open(&mut game)).is_none());
}

#[test]
fn a_tooltip_compares_and_a_discard_asks_first() {
    let mut game = geared().play();
    let [worn, spare] = ["helm-light", "helm-heavy"].map(|base| game.grant(order(base, Quality::Common)));
    drag(open(&mut game), worn, "character.slot.Helm");
    let against = format!("Against {} (Helm)", game.gear(worn).name);
    says(game.work(&tile_id(spare), Action::Focus), &[&against, "Armor"]);
    drag(&mut game, spare, "character.slot.Boots");
    says(&mut game, &["It is not worn there"]);

    game.tap(Key::Delete).settle();
    assert!(game.escape().belongings().get(spare).is_some());
    game.click(&tile_id(spare)).click("character.discard");
    assert!(!game.text().contains("Lost with it"));
    assert!(game.click("character.confirm").belongings().get(spare).is_none());

    let item = game.grant(Roll { wells: Some(1), ..order("ring", Quality::Common) });
    let chip = game.grant(order("ruby-5", Quality::Common));
    game.wish(Wish::Socket { item, chip, well: 0 }).unwrap();
    says(game.click(&tile_id(item)).click("character.discard"), &["Lost with it: Perfect Ruby."]);
}

#[test]
fn gear_that_cannot_be_worn_is_marked_and_arms_retire_as_levels_come() {
    let mut game = voyage(&["progression"]).geared().play();
    let mut ring = game.roll(order("ring", Quality::Augmented));
    ring.affixes = vec![Rolled { affix: "warded".into(), side: Side::Prefix, roll: 0.0 }];
    let ring = game.give(ring).unwrap();
    open(&mut game).work(&tile_id(ring), Action::Focus);
    let shapes = |game: &mut Campaign| match game.widget(&tile_id(ring)).unwrap().children.remove(0).widget {
        Widget::Canvas(canvas) => canvas.shapes,
        other => panic!("{other:?}"),
    };
    let is_struck = |game: &mut Campaign| shapes(game).iter().any(|shape| matches!(shape.form, Form::Line { .. }));
    says(&mut game, &["Requires character level 9 (not met)"]);
    assert_eq!((is_struck(&mut game), has(&mut game, ["slot.Arms"])), (true, [true]));

    let (body, reward) = (game.player, Reward { level: Some(9), ..Reward::default() });
    game.order(Rewarded { body, reward, deed: Deed::Cache }).settle().settle();
    assert_eq!((is_struck(&mut game), has(&mut game, ["slot.Arms"])), (false, [false]));
}

#[test]
fn the_load_out_gives_each_key_a_weapon_of_its_kind_and_that_is_saved() {
    use Seat::*;
    let keys = |game: &Campaign| Vec::from_iter(game.told::<Loadout>(game.player).unwrap().assigned.into_values());
    let mut game = geared().play();
    assert_eq!(keys(&game), [W1, W2, W3, W4]);
    open(&mut game).click("character.keys").click("inventory.key.PrimaryGun.W2").settle();
    game.click("inventory.key.SecondaryMelee.W3").settle();
    assert_eq!(keys(&game), [W2, W1, W4, W3]);

    let blade_as_gun = "inventory.key.PrimaryGun.W3";
    assert!(game.widget(blade_as_gun).is_none());
    game.post(UiAction { id: blade_as_gun.to_owned(), kind: Action::Click }).settle().settle();
    says(&mut game, &["Gun keys draw guns"]);

    let mut game = game.relaunch();
    game.enter(0).settle();
    assert_eq!(keys(&game), [W2, W1, W4, W3]);
}

#[test]
fn a_set_is_switched_on_from_its_strip() {
    let mut game = geared().play();
    let [mask, cord] = ["vigil-mask", "vigil-cord"].map(|package| game.grant(print(package)));
    drag(open(&mut game), mask, "character.slot.Helm");
    assert!(game.click("character.set.ashfall-vigil").widget("character.refusal").is_some());
    drag(&mut game, cord, "character.slot.Belt");
    assert_eq!(game.click("character.set.ashfall-vigil").widget("character.budget").unwrap().text, "2 / 6");
}

#[test]
fn the_locker_takes_a_chest_and_keeps_it_from_a_full_bag() {
    let mut game = geared().play();
    game.travel("indras-ring").visit("locker").tick(5).tap(Key::KeyE).settle();
    says(&mut game, &["CHARACTER GEAR", "SECURE LOCKER", "DEPOSIT →", "← WITHDRAW", "0 / 144"]);
    let free = 60 - game.belongings().grid(Bag::Gear).used() as usize;
    assert_eq!([cells(&mut game, "character.cell."), cells(&mut game, "character.locker-cell.")], [free, 144]);

    let chest = game.grant(order("chest-heavy", Quality::Common));
    let name = game.gear(chest).name;
    says(game.click(&tile_id(chest)).click("character.deposit"), &["6 / 144"]);
    let ring = game.roll(order("ring", Quality::Augmented));
    while game.give(ring.clone()).is_ok() {}
    let before = game.belongings();
    says(game.click("character.withdraw"), &["No room in the Gear bag", "6 / 144"]);
    assert_eq!(game.belongings(), before);

    drag(&mut game, chest, "character.locker-tab.2");
    game.click("character.locker-tab.2").work("character.locker.name", Action::Edit("Plate".to_owned()));
    game.click("character.locker.symbol").click("character.locker.accent").click("character.locker-tab.0");
    let locker = |game: &Campaign| game.told::<Locker>(game.player);
    assert_eq!(locker(&game).unwrap().tabs[2], LockerTab { name: "Plate".to_owned(), symbol: 3, accent: 3 });
    let word = game.belongings().carried[0].gear.name.clone();
    says(game.work("character.search", Action::Edit(word)), &["0 found"]);
    says(game.work("character.search", Action::Edit(name)), &["All tabs", "1 found"]);
    says(game.click("character.search.scope"), &["This tab", "0 found"]);
    game.click("character.search.scope");
    says(game.click(&format!("character.found.{}", chest.0)), &["6 / 144"]);
    assert_eq!((locker(game.escape()), browsing(&game)), (None, None));
}

#[test]
fn the_real_shell_equips_by_mouse_by_keyboard_and_by_pad() {
    let mut game = geared().play();
    let items = ["helm-light", "boots-light", "gloves-light", "belt-light"]
        .map(|base| game.grant(order(base, Quality::Uncommon)));
    let [helm, boots, gloves, belt] = items.map(tile_id);
    assert_eq!(game.belongings().bag(Bag::Gear).count(), 4);
    let slots = [Slot::Helm, Slot::Boots, Slot::Gloves, Slot::Belt];
    let voyage = game.quit();
    // They lie along the top of the bag in that order, and the focus starts on its tabs.
    let script = format!(
        r#"[
            Wait(3), Click("frontend.start"), Wait(3), Click("frontend.solo"), Wait(3), Click("frontend.play"), Wait(60),
            Tap("KeyI"), Wait(2), Tap("ArrowDown"), Expect(Focused({helm:?})), Tap("ArrowRight"), Tap("KeyF"), Wait(3),
            Expect(NoWidget({boots:?})), Tap("KeyI"), Wait(2), Expect(NoWidget("character.close")),

            Down("PadStart"), Wait(30), Up("PadStart"), Expect(NoWidget("menu.resume")),
            Tap("PadDPadDown"), Expect(Focused({helm:?})),
            Tap("PadRightTrigger"), Wait(2), Expect(Focused("character.back")), Tap("PadEast"), Wait(2),
            Expect(Focused({helm:?})), Tap("PadWest"), Wait(2),
            Tap("PadDPadLeft"), Tap("PadDPadLeft"), Expect(Focused("character.slot.Helm")), Tap("PadSouth"), Wait(3),
            Expect(NoWidget({helm:?})),
            Tap("PadRightTrigger"), Wait(2), Expect(Focused("character.back")), Tap("PadEast"), Wait(2),
            Expect(Focused("character.slot.Helm")),

            Drag({gloves:?}, "character.slot.Gloves"), Wait(3), Click({belt:?}), Click({belt:?}), Wait(3),
            Tap("Escape"), Wait(2), Expect(NoWidget("character.close")), Expect(NoWidget("menu.resume")),
        ]"#
    );
    voyage.bench.write("equip.ron", script);
    let run =
        ["run", "experiences/terra-firma.ron", "--with", "inventory", "--script", "equip.ron", "--data-dir", SAVES];
    voyage.bench.keel(&run).succeeded();
    let mut game = voyage.launch();
    let worn = game.enter(0).belongings().worn;
    assert_eq!(slots.map(|slot| worn.get(&slot).map(|gear| gear.id)), items.map(Some));
}

#[test]
fn a_key_that_only_changes_the_page_is_heard() {
    let mut game = geared().play();
    open(&mut game).host.take::<Sound>();
    for _ in 0..2 {
        game.tap(Key::KeyM).settle();
        assert_eq!(game.host.take::<Sound>().iter().filter(|(_, sound)| sound.bus == "ui").count(), 1);
    }
}
