//! The companion API and the web port, on real servers.

use keel_contracts::topics::ui::{Action, Widget};
use keel_tests::{
    campaign::Voyage,
    discord::{self, Discord},
    online::{
        Client, PATIENCE, Serve, Server, until,
        web::{self, Reply},
    },
    postgres::Postgres,
    realm::HUB,
};
use serde_json::{Value as Json, json};
use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::Arc,
};
use ureq::tls::{Certificate, RootCerts, TlsConfig};

const UNNEEDED: &str = "abilities character-screen chat crafting economy enemies figures ledger loot maps missions \
    omnivisor singularity vision";
/// Past what a double holds.
const DISCORD_USER: u64 = 80_351_110_224_678_913;
const ALL: &str = "components=Profiles,Characters,CharacterEquipment,Career,CollectionsMastery,Triumphs,\
    ModeAggregates,LadderStanding,MatchHistory,LastMatchRecap";

fn mint(server: &Server, name: &str) -> String {
    server.admin(&["mint-api-key", name]).succeeded().stdout.trim().to_owned()
}

fn get(server: &Server, key: &str, target: &str) -> Reply {
    web::request(&server.web(&format!("/v1/{target}")), &[("X-API-Key", key)], None)
}

#[track_caller]
fn found(server: &Server, key: &str, target: &str) -> Json {
    let reply = get(server, key, target);
    assert_eq!(reply.status, 200, "{target}: {}", reply.json);
    reply.json
}

fn open_privacy(client: &mut Client) {
    client.escape().click("menu.settings").work("settings.tabs", Action::Select(3));
}

#[test]
fn a_key_shows_what_a_player_has_made_public_and_nothing_else() {
    let (discord, unneeded) = (Discord::start(), Vec::from_iter(UNNEEDED.split_whitespace()));
    let unlimited = "(burst: 100000, refill_seconds: 0)";
    let mut server = Serve::new()
        .without(&unneeded)
        .starting_in(HUB)
        .overlay("realm/rules.ron", "(bot_fill_seconds: 1)")
        .overlay("matches/arena.ron", "(countdown_seconds: 0.3)")
        .overlay("matches/modes.ron", r#"{"ladder": (limits: (seconds: 2))}"#)
        .settings("companion-api", &format!("(reads: {unlimited}, searches: {unlimited})"))
        .settings("accounts", &format!("({})", discord.settings()))
        .secret("discord_client_secret", discord::CLIENT_SECRET)
        .secret("discord_bot_token", discord::BOT_TOKEN)
        .start();
    let key = &mint(&server, "stats-bot");

    // The same player has a Solo character, who is locked out of all this.
    let mut asha = server.client(Voyage::new().without(&unneeded));
    asha.choose_solo().create(0, "Ashen Solo").enter(0);
    open_privacy(&mut asha);
    assert!(asha.widget("companion.career").unwrap().disabled && asha.text().contains("Solo characters never"));
    let mut asha = asha.relaunch();
    asha.connect(&server.address()).enlist("Asha");
    let (puid, id) = (asha.account().unwrap().owner.0, asha.character().run.character.0);

    let by_discord = format!("memberships/by-discord/{DISCORD_USER}");
    assert_eq!(get(&server, key, &by_discord).status, 404);
    asha.open_page("social.open").work("social.tabs", Action::Select(1));
    asha.sees_widget("social.found").fill("social.text", "HAVOC").click("social.found");
    asha.sees("You have founded").work("social.tabs", Action::Select(3)).click("accounts.discord");
    discord.consent(&mut asha, Some((DISCORD_USER, "asha.on.discord")));
    asha.sees_widget("accounts.unlink").click("social.close");
    let membership = json!({"display_name": "asha", "discord_id": DISCORD_USER.to_string(), "clan_tag": "HAVOC"});
    assert_eq!(found(&server, key, &by_discord)["profile"], json!({"privacy": "public", "data": membership}));
    let asked_of_discord = discord.state().requests.len();

    // A search has the character, and after a match their Career and their place on the Ladder.
    let search = || found(&server, key, "memberships/search?displayname=ASH")["results"].take();
    let unranked = json!({"privacy": "public", "data": null});
    server.until("the character is published", |_| search()[0]["characters"][0]["ladder_standing"] == unranked);
    asha.queue("ladder", 4);
    until(&mut [&mut asha], "the match is over", |[asha]| asha.widget("matches.continue").is_some());
    server.until("the match is published", |_| {
        let character = &search()[0]["characters"][0];
        character["career"]["data"]["matches"] == 1 && character["ladder_standing"] != unranked
    });
    let results = search();
    assert_eq!((results.as_array().unwrap().len(), &results[0]["puid"]), (1, &json!(puid.to_string())));
    let [character] = &results[0]["characters"].as_array().unwrap()[..] else { panic!("{results}") };
    let identity = &character["character"]["data"];
    assert_eq!(character["character_id"], id.to_string());
    assert_eq!(json!([identity["name"], identity["faction"], identity["level"]]), json!(["Asha", "Enforcer", 1]));
    let board = found(&server, key, "leaderboards/ladder?season=1");
    assert_eq!(board["rows"], json!([character["ladder_standing"]["data"]]));
    assert_eq!(json!([board["rows"][0]["place"], board["rows"][0]["clan_tag"]]), json!([1, "HAVOC"]));
    assert_eq!(get(&server, key, "leaderboards/ladder?season=2").status, 404);
    assert_eq!(found(&server, key, "memberships/search?displayname=Ashen")["results"], json!([]));
    assert_eq!(get(&server, key, "profiles/0").status, 404);

    // Match History is for Friends until the player says otherwise.
    let whole =
        |server: &Server| found(server, key, &format!("profiles/{puid}/characters/{id}?{ALL}"))["characters"][0].take();
    let (shown, locked) = (whole(&server), json!({"privacy": "locked", "data": null}));
    assert_eq!([&shown["match_history"], &shown["last_match_recap"]], [&locked; 2]);
    assert_eq!(shown["mode_aggregates"]["data"]["modes"][0]["mode"], "Ladder");
    let weapon = shown["collections_mastery"]["data"][0]["weapon"].as_str().unwrap();
    assert_ne!(found(&server, key, &format!("manifest/weapon/{weapon}"))["definition"]["name"], "");
    assert_eq!(found(&server, key, "manifest/triumph/reaper")["definition"]["description"], "Make 20 kills.");
    assert_eq!(found(&server, key, "manifest/look/mat_ember")["definition"]["category"], "Material");
    assert_eq!(shown["equipment"]["data"]["looks"], json!([]));
    asha.click("matches.continue");
    open_privacy(asha.lands_in(HUB));
    asha.work("companion.history", Action::Select(0)).work("companion.career", Action::Select(2));
    asha.sees("Career  ·  saving…").wait("it is saved", |asha| !asha.text().contains("saving…"));

    for component in ["Bags", "Wallet"] {
        let refused = get(&server, key, &format!("profiles/{puid}?components=Career,{component}"));
        assert_eq!((refused.status, &refused.json["error"]), (403, &json!("denied")));
    }
    // The application that sends invites has no way in, and a key has no way to it.
    for credential in [discord::BOT_TOKEN, discord::CLIENT_SECRET] {
        assert_eq!(get(&server, credential, &by_discord).status, 401);
    }
    let posted = web::request(&server.web(&format!("/v1/{by_discord}")), &[("X-API-Key", key)], Some("{}"));
    assert_eq!((posted.status, posted.headers["allow"].to_str().unwrap()), (405, "GET"));
    assert_eq!(discord.state().requests.len(), asked_of_discord);

    // It all outlasts the server, with nobody playing. A deleted character goes.
    server.kill().restart();
    let shown = whole(&server);
    assert_eq!((&shown["career"], &shown["ladder_standing"]["data"]["place"]), (&locked, &json!(1)));
    assert_eq!(shown["match_history"]["data"][0]["activity"], "Competitive Ladder");
    assert_eq!(shown["last_match_recap"]["data"]["summary"], shown["match_history"]["data"][0]);
    let mut asha = asha.relaunch();
    open_privacy(asha.play(0));
    assert!(matches!(asha.widget("companion.career").unwrap().widget, Widget::Choice { selected: 2, .. }));
    asha.escape().escape().leave();
    asha.click("frontend.delete").click("frontend.proceed").click("frontend.confirm");
    server.until("the character is gone", |server| {
        found(server, key, &format!("profiles/{puid}"))["characters"] == json!([])
            && found(server, key, "leaderboards/ladder")["ranked"] == 0
    });
}

/// The API and its accounts, with no game.
fn bare() -> Serve {
    let serve = Serve::of("bare.ron");
    serve.bench.write("bare.ron", r#"Experience(features: ["accounts", "companion-api"])"#);
    serve
}

#[test]
fn a_key_works_on_every_server_at_its_own_pace_until_it_is_revoked() {
    let database = Postgres::start();
    let slow = "(searches: (burst: 3, refill_seconds: 600))";
    let [first, second] = [(); 2].map(|()| bare().store(&database.url()).settings("companion-api", slow).start());
    let (key, other) = (&mint(&first, "site"), &mint(&second, "bot"));
    second.until("the key has come", |second| get(second, key, "profiles/1").status == 404);
    assert_eq!(second.admin(&["api-keys"]).succeeded().stdout.trim(), "name\tdays old\nbot\t0\nsite\t0");
    for (words, why) in [
        (["mint-api-key", "site"], "already"),
        (["mint-api-key", "two words"], "1 to 40 letters"),
        (["revoke-api-key", "sight"], "no key is named"),
    ] {
        assert!(second.admin(&words).stderr.contains(why), "{words:?}");
    }
    first.keel(&["backup", "copy.db"]).succeeded();
    let kept = String::from_utf8_lossy(&std::fs::read(first.bench().path("copy.db")).unwrap()).into_owned();
    assert!(kept.contains(&keel_net::private::digest(key)) && !kept.contains(key) && !first.log().contains(key));

    let search = |key| get(&second, key, "memberships/search?displayname=nobody");
    assert_eq!([key, key, key, key, other].map(|key| search(key).status), [200, 200, 200, 429, 200]);
    let wait_seconds: u32 = search(key).headers["retry-after"].to_str().unwrap().parse().unwrap();
    assert!((500..=600).contains(&wait_seconds), "{wait_seconds}");
    assert_eq!(web::request(&second.web("/v1/profiles/1"), &[], None).status, 401);

    first.admin(&["revoke-api-key", "site"]).succeeded();
    assert_eq!(get(&first, key, "profiles/1").status, 401);
    second.until("the key has gone", |second| get(second, key, "profiles/1").status == 401);
    assert_eq!(get(&second, other, "profiles/1").status, 404);
}

/// The whole reply to a request that is written out here.
fn exchange(server: &Server, head: &str, body: &[u8]) -> String {
    let mut stream = TcpStream::connect(server.web("").strip_prefix("http://").unwrap()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    // The server may answer and hang up before it has had all of this.
    _ = stream.write_all(&[format!("{head}\r\nhost: keel\r\nconnection: close\r\n\r\n").as_bytes(), body].concat());
    let mut reply = Vec::new();
    _ = stream.read_to_end(&mut reply);
    String::from_utf8(reply).unwrap()
}

#[test]
fn the_web_port_refuses_what_is_unknown_or_too_large_and_serves_on() {
    const MOST: usize = 256 << 10;
    let server = bare().start();
    let post = |header: &str| format!("POST /v1/profiles/1 HTTP/1.1\r\n{header}");
    let chunk = format!("{:x}\r\n{}\r\n0\r\n\r\n", MOST + 1, "a".repeat(MOST + 1));
    for (head, body, status, error) in [
        ("GET /v1x HTTP/1.1".to_owned(), &b""[..], 404, "not_found"),
        ("GET /metrics HTTP/1.1".to_owned(), b"", 404, "not_found"),
        ("DELETE /v1/profiles/1 HTTP/1.1".to_owned(), b"", 405, "method_not_allowed"),
        (post(&format!("content-length: {MOST}")), &vec![b'a'; MOST], 405, "method_not_allowed"),
        (post(&format!("content-length: {}", MOST + 1)), b"", 413, "too_large"),
        (post("transfer-encoding: chunked"), chunk.as_bytes(), 413, "too_large"),
        (post("content-length: 2"), b"\xff\xfe", 400, "bad_request"),
        (post(&format!("padding: {}", "a".repeat(17 << 10))), b"", 431, ""),
        ("GET /v1/openapi.json HTTP/1.1".to_owned(), b"", 200, "openapi"),
    ] {
        let reply = exchange(&server, &head, body);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status} ")) && reply.contains(error), "{head:.60}: {reply:.300}");
    }
}

#[test]
fn the_web_port_closes_a_connection_past_its_512th_and_has_room_again_when_one_ends() {
    let server = bare().start();
    let connect = || TcpStream::connect(server.web("").trim_start_matches("http://")).unwrap();
    let is_served = |mut stream: &TcpStream| {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(b"GET /v1x HTTP/1.1\r\nhost: keel\r\n\r\n").is_ok()
            && matches!(stream.read(&mut [0; 512]), Ok(1..))
    };
    // In small groups, so that none overflows the listener's backlog.
    let mut held = Vec::new();
    while held.len() < 512 {
        held.extend((0..64).map(|_| connect()));
        assert!(held.last().is_some_and(is_served));
    }
    assert!(!is_served(&connect()) && is_served(&held[500]));
    held.pop();
    server.until("there is room", |_| is_served(&connect()));
}

#[test]
fn beyond_loopback_the_web_port_speaks_only_tls_with_the_servers_certificate() {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let serve = bare().config(r#"web: "0.0.0.0:0", certificate: (chain: "chain.pem", key: "key.pem")"#);
    serve.bench.write("server/chain.pem", made.cert.pem());
    serve.bench.write("server/key.pem", made.signing_key.serialize_pem());
    let server = serve.start();
    let url = server.web("/v1/openapi.json").replace("https://0.0.0.0:", "https://127.0.0.1:");
    assert!(url.starts_with("https://127.0.0.1:"), "{url}");

    #[allow(deprecated, reason = "it is what the server uses")]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let roots = RootCerts::new_with_certs(&[Certificate::from_der(made.cert.der()).to_owned()]);
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography).root_certs(roots).build();
    let config = ureq::Agent::config_builder().proxy(None).tls_config(tls).timeout_global(Some(PATIENCE));
    let agent = config.build().new_agent();
    assert!(agent.get(url.replace("https", "http")).call().is_err());
    assert!(agent.get(url).call().unwrap().body_mut().read_to_string().unwrap().contains("/v1/profiles/{puid}"));
}
