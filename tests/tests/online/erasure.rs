//! An operator deletes an account, on a real server.

use crate::market::{Shopper, deliver, holdings, refund, taking_cash};
use keel_contracts::topics::ui::Action;
use keel_tests::{
    campaign::Voyage,
    discord::{self, Discord},
    online::{Client, PASSWORD, Serve, Server, until, web},
    realm::HUB,
};
use market_contracts::OpenWallet;
use std::collections::BTreeSet;

const UNNEEDED: &str =
    "abilities character-screen crafting enemies figures loot maps missions omnivisor singularity vision";
const CLAN: Action = Action::Select(1);
const FRIENDS: Action = Action::Select(2);
const DISCORD: Action = Action::Select(3);

/// The collections that have such a record in the database.
fn stored(server: &Server, condition: &str) -> BTreeSet<String> {
    let database = rusqlite::Connection::open(server.data().join("server.db")).unwrap();
    let sql = format!("SELECT feature || '/' || collection FROM keel_records WHERE bytes IS NOT NULL AND {condition}");
    database.prepare(&sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

fn social(client: &mut Client, pane: Action) -> &mut Client {
    client.open_page("social.open").wait("it is briefed", |it| it.widget("social.tabs").is_some_and(|it| !it.disabled));
    client.work("social.tabs", pane);
    client
}

#[test]
fn a_deleted_account_leaves_its_name_free_and_nothing_behind_but_books_that_balance() {
    let (discord, unneeded) = (Discord::start(), Vec::from_iter(UNNEEDED.split_whitespace()));
    let mut server = taking_cash(Serve::new().without(&unneeded).starting_in(HUB))
        .overlay("realm/rules.ron", "(bot_fill_seconds: 1)")
        .overlay("matches/arena.ron", "(countdown_seconds: 0.3)")
        .overlay("matches/modes.ron", r#"{"ladder": (limits: (seconds: 2))}"#)
        .overlay("season-pass/rules.ron", "(match_xp: 600)")
        .settings("accounts", &format!("({})", discord.settings()))
        .secret("discord_client_secret", discord::CLIENT_SECRET)
        .start();
    let join = |server: &Server| server.join_with(Voyage::new().without(&unneeded));
    let key = server.admin(&["mint-api-key", "bot"]).succeeded().stdout.trim().to_owned();
    let get = |server: &Server, path: &str| web::request(&server.web(path), &[("X-API-Key", &key)], None);

    // She has a Discord link, a clan, a friend, a listing, a place on the Ladder, Credits and a role.
    let [mut asha, mut bram] = [(); 2].map(|()| join(&server));
    let character = asha.enlist("Asha").character().run.character.0;
    bram.enlist("Bram");
    social(&mut asha, CLAN).sees_widget("social.found").fill("social.text", "HAVOC").click("social.found");
    asha.sees("You have founded").work("social.tabs", DISCORD).click("accounts.discord");
    discord.consent(&mut asha, Some((77, "asha.on.discord")));
    asha.sees_widget("accounts.unlink").work("social.tabs", FRIENDS);
    asha.sees_widget("social.add").fill("social.text", "Bram").click("social.add");
    asha.sees("Friend request sent").click("social.close");
    let accept = format!("social.accept.{character}");
    social(&mut bram, FRIENDS).sees_widget(&accept).click(&accept);
    bram.sees("1 of 1 online");
    asha.post(OpenWallet);
    assert_eq!(deliver(&server, &asha.sees_widget("market.pack.0").check_out("pi_1")), 200);
    asha.has("196.00", "0").convert_all().turn_to(0).click("market.buy.mat_ember");
    asha.confirm("Bought").turn_to(1).sees_widget("market.sell.mat_ember").click("market.sell.mat_ember");
    asha.fill("market.asking", "750").confirm("Listed").escape().tick(2);
    asha.queue("ladder", 4);
    until(&mut [&mut asha, &mut bram], "the match is over", |[asha, _]| asha.widget("matches.continue").is_some());
    server.until("she is ranked", |server| get(server, "/v1/leaderboards/ladder").json["ranked"] == 1);
    asha.click("matches.continue");
    asha.lands_in(HUB).open_page("pass.open").sees("TIER 2 OF").click("pass.claim-all");
    asha.wait("her Credits are saved", |_| stored(&server, "owner = 1").iter().any(|it| it.starts_with("ledger/")));
    server.admin(&["set-role", "asha", "volunteer"]).succeeded();

    for (words, why) in [
        (&["delete-account", "asha"][..], "ACCOUNT forever"),
        (&["delete-account", "asha", "yes"], "nothing is deleted"),
        (&["delete-account", "nobody", "forever"], "no account is named"),
    ] {
        let ran = server.admin(words);
        assert!(ran.status != Some(0) && ran.stderr.contains(why), "{}", ran.stderr);
    }
    assert_eq!(get(&server, "/v1/profiles/1").status, 200);
    let named = ["Asha", "asha", "HAVOC"].map(|name| format!("instr(bytes, CAST('{name}' AS BLOB))")).join(" OR ");
    let (named, before) = (&format!("({named})"), ["companion-api/cards", "social/clans", "trust/staff"]);
    assert!(stored(&server, named).is_superset(&before.map(str::to_owned).into()));

    let said = server.admin(&["delete-account", "ASHA", "forever"]).succeeded().stdout;
    assert_eq!(said.trim(), "asha, account 1, is deleted.");
    assert!(asha.dropped().contains("signed out"));
    bram.sees("0 of 0 online");
    // Only `trust` has her name still: in its trail, and in the roster that a report of that match would need.
    let kept = BTreeSet::from(["trust/matches", "trust/trail"].map(str::to_owned));
    // The look that she had listed is back in the purse.
    server.until("the features have cleared up", |server| {
        stored(server, named).is_subset(&kept)
            && holdings(server, "player/1") == "1 look/decal_star\n1 look/mat_ember\n4300 lumenar"
    });
    assert_eq!(get(&server, "/v1/leaderboards/ladder").json["ranked"], 0);
    assert_eq!(["/v1/profiles/1", "/v1/memberships/by-discord/77"].map(|path| get(&server, path).status), [404; 2]);

    // Her last session saved nothing as it ended, and her money can still be refunded.
    server.stop().restart();
    assert_eq!(stored(&server, "owner = 1"), BTreeSet::new());
    assert_eq!(deliver(&server, &refund("re_1", "pi_1", 10000)), 200);
    assert!(server.admin(&["audit"]).succeeded().stdout.contains("The audit passed"));

    let mut heir = join(&server);
    heir.fill("accounts.name", "asha").fill_secret("accounts.password", PASSWORD).click("accounts.submit");
    heir.sees("Wrong name or password").enlist("Asha");
    assert_eq!(heir.account().unwrap().owner.0, 3);
    social(&mut heir, DISCORD).click("accounts.discord");
    discord.consent(&mut heir, Some((77, "asha.on.discord")));
    heir.sees_widget("accounts.unlink");
}
