//! Orders that meet a fight, a full bag, a fall or a fault.

use super::*;

fn wound(game: &mut Campaign, amount: f32) {
    let (player, dummy) = (game.player, game.dummy(Vec3::NEG_Z * 5.0));
    game.order(Inflict(Damage::new(dummy, player, Source::Gun, Channel::Kinetic, amount))).settle();
}

#[test]
fn under_the_spend_lock_a_fight_allows_browsing_alone_and_solo_has_no_such_gate() {
    for is_locked in [true, false] {
        let voyage = voyage(&[], &format!("spend_lock: {is_locked}")).without(&["world"]).geared();
        let voyage = voyage.edit("crafting/prices.ron", |it| it.replace("combat_seconds: 6", "combat_seconds: 1"));
        let mut game =
            voyage.edit("inventory/rules.ron", |it| it.replace("masterwork_rank: 3", "masterwork_rank: 0")).play();
        let (gun, helm) =
            (game.grant(with_barrel(AUTO, "standard-bore", None)), game.grant(order("helm-light", Common)));
        game.wear(helm, Slot::Helm).unwrap();
        game.stock_up(&[Rare]).dismantle(with_barrel(AUTO, "vented-bore", None)).click("character.close").tick(200);
        wound(&mut game, 20.0);
        game.tick(10);
        let spends = |game: &mut Campaign, is_barred: bool| {
            let spend = |game: &mut Campaign, id: &str| match is_barred {
                true => _ = game.is_refused(id).shows("Not while in combat"),
                false => assert!(!game.change(|game| _ = game.click(id)).is_empty(), "{id}"),
            };
            spend(game.forge_page().click("crafting.shelf.weapons"), "crafting.forge");
            spend(game.click("crafting.desk.upkeep"), &format!("crafting.service.repair.{}", helm.0));
            spend(
                game.inspect(gun).click("crafting.socket.barrel").click("crafting.part.auto.vented-bore"),
                "crafting.install",
            );
            spend(game, "crafting.bore");
            spend(game, "crafting.masterwork");
            spend(game.click("crafting.rewrite"), "crafting.etch");
            assert!(game.host.is_paused());
            game.escape().click("character.close");
        };
        if is_locked {
            spends(&mut game, true);
            game.tick(60);
        }
        spends(&mut game, false);
        assert_eq!((game.tick(70).gear(gun).masterwork, game.tally(helm).wear), (1, 0.0));
    }
}

/// Clicks, and does something else while the order is on its way.
fn race(game: &mut Campaign, id: &str, meanwhile: impl FnOnce(&mut Campaign)) -> Vec<Denial> {
    assert!(!game.is_dim(id));
    game.denials();
    game.post(UiAction { id: id.to_owned(), kind: Action::Click }).tick(1);
    meanwhile(game);
    game.settle().denials()
}

#[test]
fn an_order_that_is_repeated_or_overtaken_by_a_full_bag_or_a_fall_loses_nothing() {
    let mut game = voyage(&[], "spend_lock: true").without(&["world"]).geared().lag(LAG_TICKS).play();
    game.stock_up(&[Rare]).dismantle(order("ring", Rare)).forge_page();
    let click = |game: &mut Campaign| _ = game.post(UiAction { id: "crafting.forge".into(), kind: Action::Click });
    assert_eq!(race(&mut game, "crafting.forge", click), [Denial::Stale]);
    assert_eq!(game.belongings().bag(Bag::Gear).count(), 1);

    // The gem is taken before the ring turns out to have no room.
    let gem = game.grant(order("ruby-1", Common));
    game.supply("sigil-guard", None, 1);
    game.pick("crafting.guide.suffix", "Thermal Guard").fill_the_bag();
    let last = game.belongings().bag(Bag::Gear).last().unwrap().gear.id;
    let (player, ring, materials) = (game.player, game.take_gear(last).unwrap(), game.materials());
    let denials = race(&mut game, "crafting.forge", |game| _ = game.order(Errand::Give(Give(player, ring))));
    assert_eq!((denials, game.materials()), (vec![Denial::BagFull(Bag::Gear)], materials.clone()));
    assert!(game.belongings().get(gem).is_some());

    let last = game.belongings().bag(Bag::Gear).last().unwrap().gear.id;
    game.take_gear(last).unwrap();
    let blow = Inflict(Damage::new(keel_contracts::Entity::NONE, player, Source::World, Channel::Kinetic, 1e6));
    let denials = race(&mut game, "crafting.forge", |game| _ = game.order(blow));
    assert_eq!((denials, game.materials()), (vec![Denial::Rule("Not while you are down".into())], materials));
}

#[test]
fn an_inventory_that_panics_or_goes_in_the_middle_of_a_trade_costs_nothing() {
    let mut game = indoors().lag(LAG_TICKS).play();
    let materials = game.stock_up(&[Rare]).dismantle(order("ring", Rare)).materials();
    game.forge_page();
    race(&mut game, "crafting.forge", |game| game.host.toggle("inventory"));
    assert_eq!(game.materials(), materials);

    let saves = game.quit().bench;
    saves.install("brittle", "brittle");
    let mut game = Voyage::on(saves).without(&["world"]).with(&["brittle"]).launch();
    let faults = Trace::of(&mut game.host, &["keel.feature.faulted"]);
    game.enter(0).forge_page().click("crafting.desk.gems");
    assert_eq!(race(&mut game, "crafting.service.upgrade.glass", |_| ()), [Denial::Unavailable]);
    assert!(faults.take("keel.feature.faulted").iter().any(|fault| fault.to_string().contains("cannot give")));

    let mut game = Voyage::on(game.quit().bench).without(&["world"]).launch();
    assert_eq!(game.enter(0).forge_page().shows("No crafting can be done").materials(), materials);
}
