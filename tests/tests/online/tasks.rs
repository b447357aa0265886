//! Online tasks and the Season Pass on a real server, and their absence from Solo.

use crate::bidding::{Bid, Bidding};
use campaign_contracts::{Area, Foe, Used};
use keel_contracts::topics::{
    canvas::{Color, Form, Paint, Shape},
    input::Key,
    scene::Trail,
    sound::Sound,
    ui::{Action, Widget},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    library,
    links::economy::Wallet,
    online::{
        Client, Serve, Server,
        web::{Mock, unix_seconds},
    },
    realm::HUB,
    terra::rows_of,
};
use market_contracts::{
    Mint, OpenWallet,
    tasks::{Agenda, TaskDone, TaskState},
};
use std::sync::{Arc, Mutex};
use terra_contracts::slots::Objective;

const UNNEEDED: &[&str] = &["abilities", "ai", "chat", "crafting", "figures", "loot", "melee", "singularity", "vision"];
const AMBER: Color = Color::hex(0xff9d1f);
/// Each is worth a dollar.
const DUMMIES: &str = r#"
    "read": (title: "Read Up", text: "Use the archive", cadence: Daily, cents: 100, goal: Use, at: ["indras-ring/archive"], is_pinned: true),
    "cull": (
        title: "Cull", text: "Kill a crawler", cadence: Weekly, cents: 100, at: ["ashfall-basin/nest"], is_pinned: true,
        goal: Kills(count: 1, kinds: ["mutant-crawler"], by: [Skill]),
    ),
    "bout": (title: "Bout", text: "Finish a match", cadence: Hard, cents: 100, goal: Matches(count: 1, may_idle: true), at: ["indras-ring/val"], is_pinned: true),
"#;

fn holdings(server: &Server, account: &str) -> String {
    server.admin(&["holdings", account]).succeeded().stdout.trim().to_owned()
}

/// The amber diamonds on the map that is open.
fn diamonds(game: &mut Campaign) -> usize {
    fn count(shape: &Shape) -> usize {
        match &shape.form {
            Form::Group { shapes, .. } => shapes.iter().map(count).sum(),
            _ => usize::from(shape.paint == Paint::Solid(AMBER)),
        }
    }
    let screen = game.screens().into_iter().find(|screen| screen.id == "maps").unwrap();
    let Widget::Canvas(canvas) = screen.root.widget else { panic!("it is no picture") };
    canvas.shapes.iter().map(count).sum()
}

/// The sites over which an amber marker stands.
fn marked(game: &mut Campaign) -> Vec<String> {
    game.host.game().tap::<Trail>();
    game.host.game().take::<Trail>();
    let trails = game.frame().host.game().take::<Trail>();
    let points: Vec<_> =
        trails.into_iter().filter(|(_, it)| it.colors[0] == AMBER).flat_map(|(_, it)| it.points).collect();
    let sites = game.state::<Area>().sites.into_iter();
    let marked = sites.filter(|site| points.iter().any(|point| (*point - site.position).with_y(0.0).length() < 0.01));
    marked.map(|site| site.id).collect()
}

trait Operative {
    /// Chooses the open map's Tasks filter, which lists these three and nothing else, and makes one the Primary.
    fn follow(&mut self, task: &str, locator: &str) -> &mut Self;
    fn finds(&mut self, task: &str, state: TaskState) -> &mut Self;
    fn convert_all(&mut self, lumenar: u32) -> &mut Self;
}

impl Operative for Client {
    #[track_caller]
    fn follow(&mut self, task: &str, locator: &str) -> &mut Self {
        let Widget::Tabs { titles, .. } = self.sees_widget("maps.filter").widget("maps.filter").unwrap().widget else {
            panic!("it has no tabs")
        };
        self.work("maps.filter", Action::Select(titles.iter().position(|title| title == "Tasks").unwrap() as u32));
        let text = self.sees("Read Up").text();
        assert!(["Cull", "Bout"].iter().all(|title| text.contains(title)), "{text}");
        assert!(self.widget("maps.mission.cold-start").is_none() && text.matches("$1.00 in BTUCOIN\n").count() == 3);
        self.click(&format!("maps.task.{task}")).click("maps.primary");
        self.wait(&format!("the locator is on {locator}"), |client| {
            client.host.view().claimants::<Objective>().iter().any(|(_, objective)| objective.name == locator)
        })
    }

    #[track_caller]
    fn finds(&mut self, task: &str, state: TaskState) -> &mut Self {
        self.wait(&format!("{task} is {state:?}"), |client| {
            client.told::<Agenda>(client.player).is_some_and(|it| it.get(task).is_some_and(|it| it.state == state))
        })
    }

    #[track_caller]
    fn convert_all(&mut self, lumenar: u32) -> &mut Self {
        self.click("market.share.100").click("market.convert").click("market.confirm");
        self.sees(&format!("LUMENAR\n{lumenar}\nBTUCOIN\n0.00\n")).escape().tick(2);
        self
    }
}

#[test]
fn tasks_from_either_map_mint_btucoin_and_earn_a_pass_whose_advanced_lane_only_lumenar_buys() {
    let quote = Arc::new(Mutex::new("1"));
    let price = quote.clone();
    let feed = Mock::start(move |_| {
        (200, String::new(), format!(r#"{{"price": {}, "time": {}}}"#, price.lock().unwrap(), unix_seconds()))
    });
    let older = r##""thaw": (number: 0, name: "Thaw", about: "", color: "#7fd8ff", lumenar: 9, tiers: [(xp: 100, basic: Look("fx_pulse"))])"##;
    let steward = library("steward");
    let steward = [steward.to_str().unwrap()];
    let mut server = Serve::new()
        .starting_in(HUB)
        .without(UNNEEDED)
        .with(&steward)
        .settings("economy", &format!(r#"(feed: (url: "{}/btucoin", every_seconds: 1))"#, feed.url))
        .overlay("economy/marketplace.ron", r#"(floor: "1")"#)
        .overlay("tasks/tasks.ron", &format!("{{{DUMMIES}}}"))
        .overlay(
            "tasks/rotation.ron",
            "(daily: (dealt: 1, days: 366), weekly: (dealt: 1, days: 366), hard: (dealt: 1, days: 366))",
        )
        .overlay("season-pass/seasons.ron", &format!(r#"{{"first-light": (lumenar: 140), {older}}}"#))
        .overlay("season-pass/rules.ron", "(task_xp: (200, 400, 1000))")
        .overlay("realm/rules.ron", "(bot_fill_seconds: 1)")
        .overlay("matches/arena.ron", "(countdown_seconds: 0.3)")
        .overlay("matches/modes.ron", r#"{"progressive": (limits: (seconds: 1))}"#)
        .start();
    let mut asha = server.join_with(Voyage::new().without(UNNEEDED).with(&steward));
    asha.enlist("Asha").finds("read", TaskState::Open);
    assert_eq!(marked(&mut asha), ["archive", "val"]);

    // In orbit the World Map opens first. It has a diamond for the Ring and one for the basin.
    asha.hold(Key::Tab, 20);
    asha.sees("WORLD MAP").sees("2/4/8").follow("bout", "Val").sees("DAILY").sees("WEEKLY").sees("HARD · PRIMARY");
    assert_eq!(diamonds(&mut asha), 2);
    asha.follow("read", "Archive").tap(Key::Tab);
    asha.sees("LOCAL MAP").follow("cull", "Dropship").follow("read", "Archive").escape();

    // At the floor, a dollar is one coin.
    let archive = asha.state::<Area>().site("archive").unwrap().position;
    asha.host.game().tap::<Sound>();
    asha.post(Bid(Bidding::Place(archive + keel_contracts::glam::Vec3::NEG_Z * 1.5)));
    asha.sees("READ UP").sees("ARCHIVE").tap(Key::KeyE);
    asha.sees("DAILY TASK COMPLETE").finds("read", TaskState::Paid);
    assert!(asha.host.game().take::<Sound>().iter().any(|sound| format!("{sound:?}").contains("Task complete")));
    assert_eq!(["treasury", "player/1"].map(|it| holdings(&server, it)), ["510000000 btucoin", "490000000 btucoin"]);
    assert_eq!(marked(&mut asha), ["val"]);
    asha.tap(Key::KeyI);
    asha.sees("BTUCOIN\n0.49\n").escape().post(OpenWallet);
    *quote.lock().unwrap() = "1e6";
    asha.sees("Settlement\nClosed").escape().tick(2);

    // A mint that is refused is still owed after a crash. At four dollars it is a quarter of a coin.
    asha.post(Bid(Bidding::Enemy("mutant-crawler".to_owned())));
    let crawler = |asha: &Client| rows_of::<Foe>(asha.host.view()).into_keys().next();
    let crawler = crawler(asha.wait("there is a crawler", |asha| crawler(asha).is_some())).unwrap();
    asha.post(Bid(Bidding::Slay(crawler, true)));
    asha.finds("cull", TaskState::Owed);
    assert_eq!(holdings(&server, "player/1"), "490000000 btucoin");
    server.kill();
    *quote.lock().unwrap() = "4";
    server.restart();
    let mut asha = asha.relaunch();
    asha.play(0).finds("cull", TaskState::Paid);
    assert_eq!(["treasury", "player/1"].map(|it| holdings(&server, it)), ["637500000 btucoin", "612500000 btucoin"]);

    // With 600 XP, Basic's first two tiers are free. Credits and BTUCOIN do not buy Advanced.
    asha.open_page("pass.open").sees("600 XP\n").sees("TIER 2 OF 8").sees("BASIC").sees("ADVANCED");
    let credits = |asha: &Client| asha.told::<Wallet>(asha.player).unwrap().0.unwrap();
    let from_the_kill = credits(&asha);
    asha.click("pass.claim-all");
    asha.wait("both are claimed", |asha| asha.text().matches("CLAIMED").count() == 2);
    asha.wait("the Credits come", |asha| credits(asha) == from_the_kill + 150);
    asha.click("pass.buy").click("pass.confirm");
    asha.sees("It takes 140 LUMENAR, and you have 0");
    assert_eq!(holdings(&server, "player/1"), "612500000 btucoin\n1 look/decal_star");

    // The second mint converts at its own price to 49, as the first would have at the floor.
    asha.click("pass.wallet");
    asha.sees("Settlement\n$4.00").fill("market.amount", "0.1225").click("market.convert").click("market.confirm");
    asha.sees("LUMENAR\n49\nBTUCOIN\n0.49\n").convert_all(49 + 196);
    asha.open_page("pass.open").click("pass.buy").click("pass.confirm");
    asha.sees("105 LUMENAR").wait("four are claimed", |asha| asha.text().matches("CLAIMED").count() == 4);
    assert_eq!(holdings(&server, "player/1"), "1 look/decal_star\n1 look/plate_circuit\n1 look/wrap_tide\n105 lumenar");

    // A past season takes the XP of a drawn match, and of the hard task that it finishes.
    asha.work("pass.season", Action::Select(1)).click("pass.pursue");
    asha.sees("YOUR XP GOES HERE").escape().tick(2);
    asha.queue("progressive", 4).finds("bout", TaskState::Paid);
    asha.click("matches.continue");
    asha.lands_in(HUB).open_page("pass.open").sees("THAW").sees("1100 XP\n").click("pass.reward.basic.1");
    asha.sees("CLAIMED");
    assert!(holdings(&server, "player/1").starts_with("122500000 btucoin\n1 look/decal_star\n1 look/fx_pulse\n"));
    assert!(holdings(&server, "pass/1").contains("600 first-light/xp"));
    server.admin(&["audit"]).succeeded();
}

#[test]
fn solo_has_no_task_to_list_mark_or_finish_and_no_pass() {
    let voyage = Voyage::new().without(UNNEEDED).edit("tasks/tasks/dummies.ron", |_| format!("{{{DUMMIES}}}"));
    let mut game = voyage.play();
    game.travel(HUB).skip_scene().listen::<Used>().listen::<TaskDone>().listen::<Mint>().tick(30);
    assert_eq!((marked(&mut game), game.told::<Agenda>(game.player)), (Vec::new(), None));
    game.hold(Key::Tab, 20).settle();
    for title in ["WORLD MAP", "LOCAL MAP"] {
        let text = game.text();
        assert!(text.contains(title) && !text.contains("Task") && !text.contains("Read Up"), "{text}");
        assert_eq!(diamonds(&mut game), 0);
        game.tap(Key::Tab).settle();
    }
    game.escape().visit("archive").tap(Key::KeyE).tick(30);
    assert_eq!((game.heard::<Used>().len(), game.heard::<TaskDone>().len(), game.heard::<Mint>().len()), (1, 0, 0));
    game.tap(Key::KeyK).settle();
    assert!(game.text().contains("COMMAND DECK") && game.widget("pass.open").is_none());
}

#[test]
fn check_refuses_a_reward_that_is_no_open_look_and_a_task_at_no_site() {
    let voyage = Voyage::new()
        .edit("season-pass/seasons.ron", |text| {
            text.replace("decal_star", "auto_adaptive").replace("prop_halo", "prop_hardlight_vanes")
        })
        .edit("tasks/tasks/daily.ron", |text| text.replace("ashfall-basin/plaza", "ashfall-basin/plazza"));
    let problems = format!("{:?}", voyage.check());
    assert!(["auto_adaptive", "prop_hardlight_vanes", "plazza"].iter().all(|id| problems.contains(id)), "{problems}");
}
