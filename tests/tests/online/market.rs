//! The Marketplace on a real server, with Stripe, a price feed and a bridge mocked on loopback.

use crate::bidding::{Bid, Bidding};
use campaign_contracts::{Area, Overlay};
use gear_contracts::Locker;
use keel_contracts::topics::{
    input::Key,
    ui::{Action, Node, UiAction, Widget},
};
use keel_tests::{
    Bench,
    campaign::Voyage,
    library,
    online::{
        Client, Serve, Server, until,
        web::{Mock, request, signature, unix_seconds},
    },
    realm::HUB,
};
use market_contracts::OpenWallet;
use serde_json::{Value as Json, json};
use std::sync::{Arc, Mutex};
use terra_contracts::Vitals;

const MARKET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/experiences/market.ron");
const SECRET: &str = "whsec_for_tests";
const PACKS: &str = r#"(packs: [(cents: 10000, id: "plink_hundred", url: "https://buy.stripe.com/test_hundred")])"#;

pub fn taking_cash(serve: Serve) -> Serve {
    serve.settings("payments", PACKS).secret("stripe_webhook_secret", SECRET)
}

fn event(kind: &str, object: Json) -> String {
    json!({"id": "evt_1", "object": "event", "type": kind, "livemode": true, "data": {"object": object}}).to_string()
}

fn post(server: &Server, body: &str, signature: &str) -> u16 {
    request(&server.web("/stripe"), &[("Stripe-Signature", signature)], Some(body)).status
}

pub fn deliver(server: &Server, body: &str) -> u16 {
    post(server, body, &signature(SECRET, body, unix_seconds()))
}

pub fn refund(id: &str, payment: &str, cents: u32) -> String {
    event("refund.created", json!({"id": id, "payment_intent": payment, "status": "succeeded", "amount": cents}))
}

pub trait Shopper {
    /// From the Wallet: opens the pack's checkout, and gives the event that Stripe would send once it is paid.
    fn check_out(&mut self, payment: &str) -> String;
    fn convert_all(&mut self) -> &mut Self;
    fn confirm(&mut self, outcome: &str) -> &mut Self;
    fn turn_to(&mut self, pane: u32) -> &mut Self;
    /// Waits until the chips show these.
    fn has(&mut self, coins: &str, lumenar: &str) -> &mut Self;
}

impl Shopper for Client {
    fn check_out(&mut self, payment: &str) -> String {
        self.click("market.pack.0");
        let session = json!({
            "payment_link": "plink_hundred", "payment_intent": payment, "payment_status": "paid", "currency": "usd",
            "client_reference_id": self.link().query("client_reference_id"), "amount_subtotal": 10000, "amount_total": 10000,
        });
        event("checkout.session.completed", session)
    }

    fn convert_all(&mut self) -> &mut Self {
        self.click("market.share.100").click("market.convert");
        self.confirm("Converted")
    }

    #[track_caller]
    fn confirm(&mut self, outcome: &str) -> &mut Self {
        self.click("market.confirm");
        self.sees(outcome)
    }

    fn turn_to(&mut self, pane: u32) -> &mut Self {
        self.work("market.tab", Action::Select(pane));
        self
    }

    #[track_caller]
    fn has(&mut self, coins: &str, lumenar: &str) -> &mut Self {
        self.sees(&format!("LUMENAR\n{lumenar}\nBTUCOIN\n{coins}\n"))
    }
}

fn shopper(server: &Server, name: &str) -> Client {
    let mut client = server.join();
    client.register(name).post(OpenWallet);
    client.has("0.00", "0");
    client
}

pub fn holdings(server: &Server, account: &str) -> String {
    server.admin(&["holdings", account]).succeeded().stdout.trim().to_owned()
}

#[test]
fn cash_becomes_btucoin_then_lumenar_then_a_look_that_one_of_two_buyers_gets() {
    let quote = Arc::new(Mutex::new("0.1"));
    let price = quote.clone();
    let feed = Mock::start(move |_| {
        (200, String::new(), format!(r#"{{"price": {}, "time": {}}}"#, price.lock().unwrap(), unix_seconds()))
    });
    let feed = format!(r#"(feed: (url: "{}/btucoin", every_seconds: 1))"#, feed.url);
    let mut server = taking_cash(Serve::of(MARKET)).settings("economy", &feed).trace("terra.market.traded").start();
    let [mut asha, mut bram, mut cleo] = ["asha", "bram", "cleo"].map(|name| shopper(&server, name));
    assert!(asha.sees("Market\n$0.10\nSettlement\n$0.25").widget("market.withdraw").is_none());

    let (paid, now) = (asha.check_out("pi_asha"), unix_seconds());
    let signatures = [signature("whsec_other", &paid, now), signature(SECRET, &paid, now - 400), String::new()];
    assert_eq!(signatures.map(|signature| post(&server, &paid, &signature)), [400; 3]);
    assert_eq!(post(&server, &paid.replace("pi_asha", "pi_more"), &signature(SECRET, &paid, now)), 400);
    assert_eq!(holdings(&server, "treasury"), r#"No account named "treasury" has anything."#);
    assert_eq!(
        [deliver(&server, &paid), deliver(&server, &paid), deliver(&server, &paid.replace("evt_1", "evt_2"))],
        [200; 3]
    );
    assert_eq!(holdings(&server, "treasury"), "204000000000 btucoin");

    asha.has("196.00", "0").turn_to(0).click("market.buy.mat_ember");
    asha.sees("That takes 600 LUMENAR, and you have 0.").click("market.to-wallet");
    for (typed, why) in
        [("-5", "cannot be negative"), ("1e9", "in digits"), ("0.0000000001", "9 decimal"), ("197", "that much")]
    {
        asha.fill("market.amount", typed).click("market.convert");
        assert!(asha.sees(why).widget("market.confirm").is_none());
    }
    asha.convert_all().has("0.00", "4,900").turn_to(0).click("market.buy.mat_ember");
    asha.confirm("Bought").has("0.00", "4,300").turn_to(1).click("market.sell.mat_ember");
    asha.fill("market.asking", "7.5").confirm("whole number").fill("market.asking", "750").confirm("Listed");

    // A payment waits for a sane price. A higher one mints fewer coins, which convert to as much.
    let payments = [bram.check_out("pi_bram"), cleo.check_out("pi_cleo")];
    *quote.lock().unwrap() = "1e6";
    bram.sees("Settlement\nClosed");
    assert_eq!(deliver(&server, &payments[0]), 503);
    *quote.lock().unwrap() = "3";
    for (buyer, paid) in [&mut bram, &mut cleo].into_iter().zip(&payments) {
        buyer.sees("Settlement\n$3.00");
        assert_eq!(deliver(&server, paid), 200);
        buyer
            .has("16.3333", "0")
            .convert_all()
            .has("0.00", "4,900")
            .turn_to(1)
            .sees("From asha")
            .click("market.take.0");
    }
    for buyer in [&mut bram, &mut cleo] {
        buyer.post(UiAction { id: "market.confirm".to_owned(), kind: Action::Click });
    }
    let buyers = &mut [&mut bram, &mut cleo];
    until(buyers, "both are answered", |buyers| buyers.iter_mut().all(|it| it.widget("market.notice").is_some()));
    buyers.sort_by_key(|buyer| buyer.account().unwrap().owner.0 != server.traced("terra.market.traded")[0]["buyer"]);
    buyers[0].sees("Bought").has("0.00", "4,150").sees_widget("market.sell.mat_ember");
    buyers[1].sees("That listing has gone.").has("0.00", "4,900");
    asha.sees("Sold").has("0.00", "5,050");

    // Half of a payment that she has spent is refunded. Of the next, a quarter is refunded before Stripe says it is paid.
    assert_eq!([(); 2].map(|()| deliver(&server, &refund("re_1", "pi_asha", 5000))), [200; 2]);
    asha.turn_to(2).sees("Owed\n98.00").turn_to(0).click("market.buy-tab");
    asha.sees("Nothing can be spent").click("market.to-wallet");
    *quote.lock().unwrap() = "0.1";
    let paid_again = asha.sees("Settlement\n$0.25").check_out("pi_again");
    assert_eq!([refund("re_2", "pi_again", 2500), paid_again].map(|event| deliver(&server, &event)), [200; 2]);
    assert!(!asha.has("49.00", "5,050").text().contains("Owed"));

    server.kill().restart();
    assert_eq!(deliver(&server, &paid), 200);
    assert_eq!(holdings(&server, "player/1"), "49000000000 btucoin\n5050 lumenar");
    server.admin(&["audit"]).succeeded();
}

#[test]
fn only_a_players_own_share_crosses_the_bridge_and_only_confirmed_coins_come_back() {
    let gates = r#"(bridge: (confirmations: 6, least: "1", delay_seconds: 0))"#;
    let server = taking_cash(Serve::of(MARKET)).with_copy("mock-bridge").settings("economy", gates).start();
    let mut asha = shopper(&server, "asha");
    assert_eq!(deliver(&server, &asha.sees("Market\nNo feed\nSettlement\n$0.25").check_out("pi_1")), 200);
    let withdraw = |asha: &mut Client, coins| {
        asha.fill("market.amount", coins).fill("market.address", "0x00c0ffee").click("market.withdraw");
    };
    withdraw(asha.has("196.00", "0").sees("after 6 confirmations"), "400");
    withdraw(asha.sees("You do not have that much"), "96");
    asha.confirm("96.00 BTUCOIN has been sent").has("100.00", "0");
    assert_eq!(["chain", "treasury"].map(|it| holdings(&server, it)), ["96000000000 btucoin", "204000000000 btucoin"]);

    assert!(server.admin(&["mock-deposit", "1", "tx-1", "50", "5"]).stderr.contains("5 of 6 confirmations"));
    ["6", "7"]
        .into_iter()
        .for_each(|confirmations| _ = server.admin(&["mock-deposit", "1", "tx-1", "50", confirmations]).succeeded());
    server.admin(&["mock-hold", "1"]).succeeded();
    withdraw(asha.has("150.00", "0"), "10");
    asha.confirm("Staff have put a hold").has("150.00", "0");
    server.admin(&["audit"]).succeeded();
}

#[test]
fn a_solo_player_signs_in_to_shop_and_online_the_fight_goes_on_under_the_marketplace() {
    let kept = [
        "accounts",
        "character-screen",
        "economy",
        "firehand",
        "inventory",
        "ledger",
        "omnivisor",
        "payments",
        "realm",
        "wardrobe",
    ];
    let optional = |file: &str| file.split("optional").nth(1).unwrap().split(']').next().unwrap().to_owned();
    let names = optional(include_str!("../../../experiences/terra-firma.ron"));
    let unneeded: Vec<_> = names.split('"').skip(1).step_by(2).filter(|name| !kept.contains(name)).collect();
    let steward = library("steward");
    let steward = [steward.to_str().unwrap()];
    let server = taking_cash(Serve::new()).starting_in(HUB).without(&unneeded).with(&steward).start();
    let mut asha = server.client(Voyage::new().without(&unneeded).with(&steward));

    asha.choose_solo().create(0, "Sol").enter(0).tap(Key::KeyI);
    asha.sees("BTUCOIN\nOffline").escape().tick(2);
    asha.open_page("market.open").sees("needs an account").click("market.sign-in");
    assert!(asha.sees_widget("accounts.address").host.is_paused());
    asha.connect(&server.address()).register("asha").has("0.00", "0").turn_to(2);
    assert_eq!(deliver(&server, &asha.check_out("pi_1")), 200);
    asha.has("196.00", "0").fill("market.amount", "96").click("market.convert");
    asha.confirm("Converted").escape();
    assert!(!asha.sees("0 of ").sees_widget("market.open").text().contains("Sol\n"));

    asha.create(0, "Asha");
    asha.play(0).tap(Key::KeyI);
    for tab in [1, 2, 3, 4, 0] {
        asha.work("character.tab", Action::Select(tab));
        assert!(!asha.sees("CREDITS\n0\nBTUCOIN\n100.00\n").text().contains("LUMENAR"));
    }
    fn bar(node: &Node) -> Option<&Node> {
        if node.children.iter().any(|it| it.id == "market.btucoin") {
            Some(node)
        } else {
            node.children.iter().find_map(bar)
        }
    }
    let screens = asha.screens();
    let chips = screens.iter().find_map(|screen| bar(&screen.root)).unwrap();
    assert!(chips.widget == Widget::Row && chips.children.len() == 2 && chips.gap >= Some(16.0));

    let site = asha.state::<Area>().site("locker").unwrap().position;
    asha.escape().post(Bid(Bidding::Place(site)));
    asha.sees("USE: SECURE LOCKER").tap(Key::KeyE);
    let tabs = |asha: &Client| asha.told::<Locker>(asha.player).map_or(0, |locker| locker.tabs.len());
    assert!(!asha.sees("LUMENAR\n2,400").text().contains("BTUCOIN") && tabs(&asha) == 6);
    asha.click("market.buy-tab").click("market.confirm");
    asha.sees("LUMENAR\n2,000").wait("there is a seventh tab", |asha| tabs(asha) == 7).escape();
    asha.wait("the locker is shut", |asha| tabs(asha) == 0).sees("USE: SECURE LOCKER").tap(Key::KeyE);
    asha.wait("the tab is there again", |asha| tabs(asha) == 7).escape().tick(2);

    asha.post(Bid(Bidding::Travel("ashfall-basin".to_owned())));
    asha.lands_in("ashfall-basin").open_page("market.open").has("100.00", "2,000");
    let shield = |asha: &Client| asha.told::<Vitals>(asha.player).unwrap().now.shield;
    let (whole, visor) = (shield(&asha), asha.text());
    asha.post(Bid(Bidding::Dummy));
    asha.wait("the dummy's shots show on the visor", |asha| shield(asha) < whole && asha.text() != visor);
    assert!(!asha.host.is_paused() && asha.widget("market.tab").is_some() && asha.text().contains("LIVE"));
    asha.post(Bid(Bidding::Strike(1e4)));
    assert!(asha.sees("DOWNED").host.view().claimants::<Overlay>().is_empty() && asha.widget("market.tab").is_none());
}

#[test]
fn the_storefront_cannot_be_made_to_sell_a_gun_or_a_founders_look() {
    for id in ["crown-rifle", "mat_founding_plate_matte"] {
        let bench = Bench::new();
        keel_tests::terra::edit_content(&bench, "economy/storefront.ron", |text| {
            text.replace(r#"Look("mat_ember")"#, &format!("Look({id:?})"))
        });
        let problems = bench.check(r#"(features: ["economy", "wardrobe"])"#);
        let said = problems[0].to_string();
        assert!(said.contains(id) && said.contains("storefront.ron"), "{said}");
    }
}
