//! The hub's vendors.

use crate::outing::*;
use campaign_contracts::{Deed, Reward};
use gear_contracts::*;
use keel_contracts::topics::ui::Action;
use keel_tests::{
    campaign::Campaign,
    gear::{order, print},
    links::economy::{Deal, Trade},
    terra::LAG_TICKS,
};
use terra_contracts::Rank;

const PURSE: u64 = 9000;

fn hub(lag_ticks: u32) -> Campaign {
    let mut game = paying(voyage(&["crafting", "economy", "ledger", "world"]), PURSE as u16).lag(lag_ticks).play();
    game.travel(HUB);
    game
}

fn tab(game: &mut Campaign, index: u32) -> &mut Campaign {
    game.work("economy.tab", Action::Select(index))
}

#[test]
fn an_item_is_bought_sold_for_less_and_bought_back_through_the_shop() {
    let mut game = hub(LAG_TICKS);
    let ware = game.market().shelves["gunsmith"][0].gear.clone();
    let subtitle = game.appraise(&ware).subtitle;
    game.kill(Rank::Grunt, 1).shop("gunsmith").says("GUNSMITH").shows(&subtitle, "economy.details");
    assert!(game.host.is_paused());

    let price = game.price("economy.buy.0");
    let bought = game.click("economy.buy.0").says("Bought").carried().pop().unwrap();
    assert_eq!((Gear { id: ware.id, ..bought.clone() }, game.credits()), (ware.clone(), PURSE - u64::from(price)));

    let sell = format!("economy.sell.{}", bought.id.0);
    assert_eq!(tab(&mut game, 1).price(&sell), price / 5);
    game.click(&sell).says("Your bags are empty");
    assert_eq!(game.credits(), PURSE - u64::from(price - price / 5));

    let mut game = game.relaunch();
    let again = tab(game.enter(0).shop("dealer"), 2).click("economy.buy-back.0").carried().pop().unwrap();
    assert_eq!((Gear { id: ware.id, ..again }, game.credits()), (ware, PURSE - u64::from(price)));
    assert!(game.market().shelves["gunsmith"][0].is_sold && game.market().pawned.is_empty());

    let before = game.materials();
    let gained = tab(&mut game, 0).click("economy.order.0").materials().less(&before);
    assert_eq!(Vec::from_iter(gained.iter().map(|(it, count)| (&*it.material, count))), [("dual-stack-cell", 10)]);
    assert_eq!((game.credits(), game.audited()), (PURSE - u64::from(price) - 90, 5));

    let warden = game.grant(print("tfa-warden"));
    let sell = format!("economy.sell.{}", warden.0);
    tab(&mut game, 1).click(&sell).says("Only your last 2 sales").escape();
    assert!(game.belongings().get(warden).is_some());
    assert!(game.click(&sell).click("economy.confirm").belongings().get(warden).is_none());
    assert!(game.escape().widget("economy.tab").is_none() && !game.host.is_paused());
}

#[test]
fn a_refused_trade_says_why_and_changes_nothing() {
    #[track_caller]
    fn refused(game: &mut Campaign, vendor: &str, deal: Deal, price: u32) -> String {
        let before = (game.belongings(), game.market());
        let why = game.trade(vendor, deal, price).unwrap_err();
        assert_eq!((game.belongings(), game.market()), before);
        why.to_string()
    }
    let (mut game, gone) = (hub(0), Denial::Unknown.to_string());
    let game = &mut game;
    game.shop("armorer");
    let [price, second] = ["economy.buy.0", "economy.buy.1"].map(|id| game.price(id));
    game.click("economy.buy.0").says(&format!("Needs {price} Credits, and you have 0")).escape();
    assert!(game.carried().is_empty());

    game.visit("start").kill(Rank::Grunt, 1).visit("armorer");
    assert_eq!(refused(game, "dealer", Deal::Order(0), 90), "You are too far from the vendor");
    assert_eq!(refused(game, "armorer", Deal::Buy(0), price - 1), Denial::Stale.to_string());
    let worn = game.belongings().worn[&Slot::Helm].id;
    assert_eq!(refused(game, "armorer", Deal::Sell(worn), 1), "Take it off before you sell it");
    assert_eq!(refused(game, "nobody", Deal::Buy(0), price), gone);
    for deal in [Deal::Buy(u32::MAX), Deal::Order(0), Deal::Sell(GearId(999)), Deal::BuyBack(0)] {
        assert_eq!(refused(game, "armorer", deal, price), gone);
    }
    let ring = game.grant(order("ring", Quality::Common));
    assert_eq!(refused(game, "armorer", Deal::Sell(ring), 5000), Denial::Stale.to_string());

    let trade = Trade { revision: game.market().revision, vendor: "armorer".into(), deal: Deal::Buy(0), price };
    assert_eq!(game.request(trade.clone()).request(trade).settle().denials(), [Denial::Stale]);
    assert_eq!(refused(game, "armorer", Deal::Buy(0), price), gone);

    game.bench.install("ledger", "cracked_ledger");
    game.host.reload();
    assert!(refused(game, "armorer", Deal::Buy(1), second).starts_with("Credits cannot be paid"));
    assert!(!game.authority().is_active("ledger") && game.authority().is_active("economy"));
    game.swap("ledger").tick(4);
    assert_eq!(refused(game.fill_bag(), "armorer", Deal::Buy(1), second), "No room in the Gear bag");
    game.host.toggle("crafting");
    assert_eq!(refused(game.visit("dealer"), "dealer", Deal::Order(0), 90), Denial::Unavailable.to_string());
    assert_eq!((game.credits(), game.audited()), (PURSE - u64::from(price), 2));
}

#[test]
fn shelves_change_with_play_and_level_but_not_with_quitting_or_travel() {
    let mut game = hub(0);
    let first = game.kill(Rank::Grunt, 1).kill(Rank::Grunt, 1).market().shelves;
    let mut game = game.relaunch();
    assert_eq!(game.enter(0).travel(HUB).market().shelves, first);
    assert_eq!(game.kill(Rank::Grunt, 1).market().shelves, first, "they hold still while the player is there");
    assert_ne!(game.travel(HUB).market().shelves, first);
    let reward = campaign_contracts::Reward { level: Some(9), ..Default::default() };
    let shelves = game.reward(campaign_contracts::Deed::Cache, reward).travel(HUB).market().shelves;
    assert!(shelves.len() == 3 && shelves.values().flatten().all(|ware| ware.gear.level == 9));
}

#[test]
fn arms_are_neither_sold_nor_dropped_once_a_tentacle_set_is_open() {
    let voyage = voyage(&["economy", "ledger", "loot", "progression", "world"]);
    let mut game = dropping(voyage, 1, "of: {Arms: 1}").play();
    let mut arms_at = |level| {
        game.reward(Deed::Cache, Reward { level: Some(level), ..Reward::default() }).travel(HUB);
        let is_sold = game.market().shelves["armorer"].iter().any(|ware| matches!(ware.gear.kind, Kind::Arms(_)));
        (is_sold, game.visit("start").kill(Rank::Grunt, 1).floor().len())
    };
    assert_eq!([arms_at(5), arms_at(6)], [(true, 1), (false, 0)]);
}
