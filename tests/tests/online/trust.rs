//! Reports, staff, ghosts, kicks and bans on real servers, through their screens.

use crate::bidding::{Bid, Bidding};
use keel_contracts::{
    Entity,
    topics::{
        input::{Key, MouseButton},
        scene::{Batch, Instance},
        ui::{Action, PrivateEdit, UiAction},
    },
};
use keel_tests::{
    campaign::Voyage,
    library,
    online::{Client, PASSWORD, Serve, Server, tick, until, web::Mock},
    postgres::Postgres,
    realm::HUB,
    terra::rows_of,
};
use realm_contracts::slots::{OpenLastMatch, OpenReport, ReportedFrom, TakesReports};
use serde_json::{Value as Json, json};
use std::{
    fs,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};
use terra_contracts::{Body, Look, Me, Pose, Posture, Signature};

fn admin(server: &Server, line: &str) -> String {
    server.admin(&Vec::from_iter(line.split(' '))).succeeded().stdout
}

fn type_in(client: &mut Client, id: &str, text: &str) {
    client.sees_widget(id).post(PrivateEdit { id: id.to_owned(), text: text.to_owned() }).tick(1);
}

/// Clicks a widget that is dimmed, as only a changed client could.
fn force(client: &mut Client, id: &str) {
    client.post(UiAction { id: id.to_owned(), kind: Action::Click }).tick(1);
}

/// From the open sheet.
#[track_caller]
fn send_report(client: &mut Client, name: &str, text: &str) {
    type_in(client.sees(&format!("Report {name}")), "trust.sheet.text", text);
    client.click("trust.sheet.category.1").click("trust.sheet.send");
    client.wait("it is thanked", |client| client.toasts().contains(&"Report received.".to_owned()));
}

/// The ids and names of the open Results' rows.
fn rows(client: &mut Client) -> Vec<(String, String)> {
    let list = client.sees_widget("matches.list").widget("matches.list").unwrap();
    list.children
        .iter()
        .flat_map(|pair| &pair.children)
        .filter_map(|row| Some((row.id.clone(), row.find(&format!("{}.name", row.id))?.text.clone())))
        .collect()
}

#[track_caller]
fn click_row<'a>(client: &'a mut Client, name: &str) -> &'a mut Client {
    let (id, _) = rows(client).into_iter().find(|(_, shown)| shown == name).unwrap();
    client.click(&id);
    client
}

fn players(client: &Client) -> usize {
    rows_of::<Body>(client.host.view()).values().filter(|body| body.peer.is_some()).count()
}

/// Answers with an error, then with a limit, and then takes all. It notes when each request came.
fn moody_discord() -> (Mock, Arc<Mutex<Vec<Instant>>>) {
    let times = Arc::new(Mutex::new(Vec::new()));
    let noted = times.clone();
    let mock = Mock::start(move |_| {
        let mut times = noted.lock().unwrap();
        times.push(Instant::now());
        match times.len() {
            1 => (500, String::new(), String::new()),
            2 => (429, "retry-after: 3\r\n".to_owned(), r#"{"retry_after": 2.5, "global": false}"#.to_owned()),
            _ => (200, String::new(), "{}".to_owned()),
        }
    });
    (mock, times)
}

fn pages(mock: &Mock) -> Vec<String> {
    let content = |body: &str| {
        let message: Json = serde_json::from_str(body).unwrap();
        assert_eq!(message["allowed_mentions"], json!({ "parse": [] }));
        message["content"].as_str().unwrap().to_owned()
    };
    mock.calls().iter().map(|call| content(&call.body)).collect()
}

#[test]
fn a_player_is_reported_watched_by_a_ghost_kicked_and_banned() {
    let ((volunteers, times), is_up) = (moody_discord(), Arc::new(AtomicBool::new(false)));
    let is_studio_up = is_up.clone();
    let studio = Mock::start(move |_| match is_studio_up.load(Ordering::SeqCst) {
        true => (200, String::new(), "{}".to_owned()),
        false => (503, String::new(), String::new()),
    });
    // The teams start in each other's sight, the bots stand still, and one kill wins.
    let arena = r##"(sides: ((name: "Aurora", color: "#5fe0c0", spawns: ["aurora-base"]),
                             (name: "Ember", color: "#ff9a4d", spawns: ["aurora-west"])),
                     countdown_seconds: 0.3, shelter_seconds: 0.1,
                     bots: (temper: (range_m: (0, 0.5), speed_mps: 0)))"##;
    let serve = Serve::new().starting_in(HUB).without(&["economy"]).overlay("matches/arena.ron", arena);
    let serve =
        serve.overlay("realm/rules.ron", "(bot_fill_seconds: 2)").overlay("combat/damage.ron", "(pvp_scale: 2)");
    let serve = serve.overlay("matches/rules.ron", "(points: (kill: 5000))");
    let serve = serve.overlay("trust/rules.ron", "(signals: (snaps: 1), pager: (longest_wait_seconds: 2))");
    let serve = serve.secret("trust_volunteer_webhook", &format!("{}/api/webhooks/1/hush", volunteers.url));
    let mut server = serve.secret("trust_studio_webhook", &format!("{}/api/webhooks/2/hush", studio.url)).start();
    let [mut asha, mut bram, mut cleo] = ["Asha", "Bram", "Cleo"].map(|name| server.player(name));
    assert_eq!(admin(&server, "set-role cleo volunteer").trim(), "cleo: Made a volunteer.");

    // The list of the instance and a chat line lead to the one sheet, and a player has no Trust button.
    let report = format!("social.report.{}", bram.character().run.character.0);
    asha.tap(Key::KeyK);
    assert!(asha.sees_widget("social.open").widget("trust.open").is_none());
    asha.click("social.open").click(&report);
    send_report(&mut asha, "Bram", "Too fast for the hub");
    asha.click("social.close");
    bram.tap(Key::Enter);
    bram.sees_widget("chat.text").tap(Key::Tab);
    type_in(&mut bram, "chat.text", "catch me");
    bram.work("chat.text", Action::Submit);
    asha.sees("catch me").tap(Key::Enter);
    asha.click("chat.name.0").click("chat.report").click("trust.sheet.send");
    asha.sees("You have just reported this player").click("trust.sheet.cancel");

    // Staff who spectate the instance that they stand in lose their body there, and come back in another.
    cleo.open_page("trust.open").sees("Too fast for the hub").click("trust.spectate");
    until(&mut [&mut asha, &mut cleo], "Cleo is gone", |both| both.iter().all(|it| players(it) == 2));
    cleo.sees("Following Bram").tap(Key::Tab);
    cleo.sees("Following Asha").tap(Key::KeyX);
    cleo.sees("Left as a ghost").click("trust.close");
    assert_eq!((players(&cleo), players(&asha)), (1, 2));

    // A row of the live Results leads to the sheet too, unless it is one's own.
    for client in [&mut asha, &mut bram] {
        client.open_page("realm.open").click("realm.pick.ladder").click("realm.size.4");
    }
    [&mut asha, &mut bram].into_iter().for_each(|client| _ = client.click("realm.join"));
    until(&mut [&mut asha, &mut bram], "the match is on", |both| both.iter_mut().all(|it| it.text().contains("RELAY")));
    click_row(asha.open_page("matches.deck-results"), "Asha").sees_widget("matches.detail");
    assert!(asha.widget("matches.report").is_none() && asha.widget("trust.sheet.send").is_none());
    send_report(click_row(&mut asha, "Bram"), "Bram", "Never misses");

    // The volunteer finds it with its clip, is refused a kick, and joins the full match as a ghost.
    cleo.open_page("trust.open").sees("Case 2: Bram").sees("Never misses").sees("TARGET").sees("enemy");
    assert!(cleo.widget("trust.kick").unwrap().disabled);
    ["trust.kick", "trust.confirm"].into_iter().for_each(|id| force(&mut cleo, id));
    cleo.sees("That is for studio staff").click("trust.spectate");
    cleo.wait("it is in the arena", |it| it.is_in("arena")).sees("Following Bram");
    let feet = bram.me().pose.position;
    cleo.wait("it rides behind Bram", |it| it.me().pose.position.distance(feet) < 4.0);
    assert_eq!((cleo.me().body, players(&cleo), players(&asha)), (Entity::NONE, 2, 2));
    cleo.down(Key::Space).down(MouseButton::Left).tap(Key::Enter).tap(Key::KeyI).tap(Key::KeyK);
    cleo.wait("it has flown up", |it| it.me().pose.position.y > feet.y + 6.0).sees("Free flight");
    assert!(cleo.screens().iter().all(|screen| !screen.modal) && !cleo.text().contains("SHIELD"), "{}", cleo.text());
    cleo.up(Key::Space).up(MouseButton::Left).tap(Key::KeyF);
    cleo.sees("Following Bram");
    tick(&mut [&mut asha, &mut bram, &mut cleo], 30);
    assert!(rows(&mut asha).len() == 4 && !asha.text().contains("Cleo"));
    asha.click("matches.close");
    asha.open_page("social.open").wait("the match's list replaces the hub's", |it| !it.text().contains("Cleo"));
    assert!(
        asha.widget(&report).is_some()
            && cleo.tick(1).host.view().get::<Me>().is_some_and(|me| me.body == Entity::NONE)
    );
    asha.click("social.close");

    // Bram snaps onto Asha. That is a signal, and the end of the match.
    let victim = bram.meets("Asha");
    until(&mut [&mut bram, &mut asha, &mut cleo], "Bram has won", |[bram, ..]| {
        let is_over = bram.widget("matches.continue").is_some();
        if !is_over {
            let onto = Look::along(Posture::of(&bram.told::<Pose>(victim).unwrap()).center() - bram.me().pose.eye());
            bram.look(onto.turned(1.0, 0.0)).tick(10).look(onto).tap(MouseButton::Left);
        }
        is_over
    });
    assert!(rows(&mut bram).len() == 4 && !bram.text().contains("Cleo"));
    cleo.tap(Key::KeyX);
    cleo.sees("Left as a ghost").sees("Signal  ·  Combat feel");
    assert!(cleo.is_in(HUB) && cleo.me().body != Entity::NONE);
    type_in(&mut cleo, "trust.note", "Saw it myself");
    cleo.click("trust.add-note").click("trust.move.2");
    cleo.sees("Note: Saw it myself").sees("NEEDS STUDIO");

    // The frozen Results still lead to the sheet once the instance is gone, but there is nothing to spectate.
    [&mut asha, &mut bram].into_iter().for_each(|client| _ = client.click("matches.continue"));
    [&mut asha, &mut bram].into_iter().for_each(|client| _ = client.lands_in(HUB));
    bram.post(OpenLastMatch);
    let (row, _) = rows(&mut bram).into_iter().find(|(_, name)| name == "Asha").unwrap();
    bram.click(&row.replace("row", "expand")).click("matches.report");
    send_report(&mut bram, "Asha", "Reported me");
    bram.click("matches.close");
    cleo.click("trust.case.3");
    cleo.sees("Case 3: Asha").sees("Competitive Ladder  ·  arena  ·  arena-");
    assert!(cleo.widget("trust.spectate").unwrap().disabled);

    // A studio kick takes the leader from a fireteam of three, and leaves the other two in it.
    admin(&server, "set-role cleo studio");
    cleo.wait("the page closes with the old role", |it| it.widget("trust.close").is_none());
    bram.recruit(&mut asha).recruit(&mut cleo);
    asha.open_page("social.open").sees("3 of 8");
    cleo.open_page("trust.open").work("trust.tabs", Action::Select(2)).click("trust.kick").click("trust.confirm");
    assert!(bram.dropped().contains("removed from the game by this server's staff"));
    asha.sees("2 of 8");
    bram.click("accounts.rejoin");
    bram.wait("his token lets him in", |it| it.account().is_some());
    cleo.click("trust.ban").work("trust.term", Action::Select(1)).click("trust.confirm");
    assert!(bram.dropped().contains("banned from this server, for 7 more days"));
    cleo.sees("Banned for 7 days.").click("trust.move.3");
    cleo.sees("CLOSED  ·  BANNED").work("trust.tabs", Action::Select(4));
    cleo.sees("Joined as a ghost");

    // Each case paged once. The studio's channel has been down, and gets its page after a restart.
    server.until("the volunteers have three pages", |_| volunteers.calls().len() == 5);
    assert_eq!(Vec::from_iter(pages(&volunteers).iter().map(|page| &page[5..6])), ["1", "1", "1", "2", "3"]);
    assert!(pages(&volunteers)[3].starts_with("Case 2 is new: Movement\nPlayer: Bram\n"));
    let times = times.lock().unwrap().clone();
    assert!(
        times[2] - times[1] >= Duration::from_secs(3) && volunteers.calls()[0].path == "/api/webhooks/1/hush?wait=true"
    );
    server.until("the studio has been tried", |_| !studio.calls().is_empty());
    assert!(!server.log().contains("hush"));
    server.kill();
    let failed = studio.calls().len();
    is_up.store(true, Ordering::SeqCst);
    server.restart().until("the studio has its page", |_| studio.calls().len() > failed);
    assert!(pages(&studio).iter().all(|page| page.starts_with("Case 2 needs studio")));
    let case = admin(&server, "case 2");
    assert!(
        ["Outcome: Banned", "clip 2.0", "cleo (Studio)\t2\tbram\tBram\tKicked"].iter().all(|it| case.contains(it)),
        "{case}"
    );
}

#[test]
fn staff_read_reported_chat_on_one_server_and_cross_to_watch_the_cloaked_on_another() {
    const UNNEEDED: &str = "abilities ai arcade arcade-triumphs character-screen companion-api crafting economy enemies \
        firehand inventory ladder ledger loot maps matches melee missions progression season-pass singularity \
        tasks vision wardrobe";
    let (postgres, steward) = (Postgres::start(), library("steward"));
    let (unneeded, steward) = (Vec::from_iter(UNNEEDED.split_whitespace()), [steward.to_str().unwrap()]);
    let serve = || Serve::new().starting_in(HUB).without(&unneeded).with(&steward).store(&postgres.url());
    let (east, mut west) = (serve().start(), serve().config(r#"name: "West""#).settings("trust", "()").start());
    // Its port is known only once it has started, and a restart keeps that.
    let config = west.data().join("server.ron");
    let address = format!(r#""trust": (address: {:?})"#, west.address());
    fs::write(&config, fs::read_to_string(&config).unwrap().replace(r#""trust": ()"#, &address)).unwrap();
    west.restart();
    let [mut asha, mut bram, mut cleo] = [(&west, "Asha"), (&west, "Bram"), (&east, "Cleo")].map(|(server, name)| {
        let mut client = server.join_with(Voyage::new().without(&unneeded).with(&steward));
        client.enlist(name);
        client
    });
    admin(&east, "set-role cleo volunteer");

    // Bram's fireteam is himself alone, so Asha is sent only what he says after the Tab.
    for (text, turns) in [("to myself", false), ("you are hopeless", true), ("go home", false)] {
        bram.tap(Key::Enter);
        bram.sees_widget("chat.text");
        if turns {
            bram.tap(Key::Tab);
        }
        type_in(&mut bram, "chat.text", text);
        bram.work("chat.text", Action::Submit);
        bram.sees(text);
    }
    asha.sees("go home").tap(Key::Enter);
    asha.click("chat.name.0").click("chat.report");
    send_report(&mut asha, "Bram", "Rude");
    cleo.open_page("trust.open").sees("you are hopeless").sees("go home").sees("live on West");
    assert!(!cleo.text().contains("to myself") && !west.log().contains("hopeless"));

    cleo.click("trust.spectate");
    cleo.sees("Spectate on West?").click("trust.confirm");
    cleo.sees_widget("accounts.password").sign_in("cleo").click("frontend.slot.0").click("frontend.play");
    cleo.sees("Following Bram");
    assert!(cleo.host.connection().address == west.address() && admin(&west, "case 1").contains("Joined as a ghost"));

    bram.post(Bid(Bidding::Lurker)).tick(2);
    let is_drawn = |client: &mut Client| {
        client.screens();
        let cloaked = |it: &Instance| it.mask[0] == Signature::Cloaked as u8 && it.tint[3] > 128;
        client.host.take::<Batch>().iter().any(|(_, batch)| batch.instances.iter().any(cloaked))
    };
    cleo.wait("the ghost sees what lurks", is_drawn);
    assert!(rows_of::<Body>(asha.tick(10).host.view()).values().all(|body| body.cloak.is_none()));
}

#[test]
fn a_ban_holds_on_another_server_for_a_token_and_a_password_and_without_trust() {
    let postgres = Postgres::start();
    let east = Serve::new().store(&postgres.url()).start();
    let west = Serve::new().without(&["trust"]).store(&postgres.url()).start();
    let mut bram = west.join();
    bram.register("bram");
    east.until("it knows Bram", |east| admin(east, "accounts").contains("bram"));
    admin(&east, "ban bram forever");
    assert_eq!(bram.dropped(), "This account is banned from this server.");
    assert!(admin(&west, "accounts").contains("banned"));
    bram.click("accounts.rejoin");
    assert_eq!(bram.sees_widget("accounts.password").sees("This account is banned").account(), None);

    bram.fill("accounts.name", "bram").fill_secret("accounts.password", "a wrong password").click("accounts.submit");
    bram.sees("Wrong name or password").fill_secret("accounts.password", PASSWORD).click("accounts.submit");
    assert_eq!(bram.sees("This account is banned").account(), None);
    admin(&east, "unban bram");
    west.until("it knows of that", |west| !admin(west, "accounts").contains("banned"));
    bram.sign_in("bram");
}

#[test]
fn solo_has_no_trust_page_and_no_report_sheet() {
    let mut game = Voyage::new().play();
    let from = ReportedFrom::Instance;
    game.post(OpenReport { target: Default::default(), name: "Bram".to_owned(), from });
    game.tap(Key::KeyK).tick(2);
    assert!(game.widget("social.open").is_some() && game.widget("trust.open").is_none());
    assert!(game.host.view().claimants::<TakesReports>().is_empty());
}
