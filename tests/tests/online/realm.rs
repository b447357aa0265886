//! The Online realm on a real server: characters, instances, queues, and a world that never pauses.

use crate::{bid, bidding::Bidding};
use campaign_contracts::{Character, Overlay};
use keel_contracts::{
    Entity,
    glam::Vec3,
    topics::{input::Key, ui::Action},
};
use keel_tests::{
    campaign::Voyage,
    library,
    online::{Client, Serve, Server, until},
    realm::HUB,
    terra::rows_of,
};
use realm_contracts::{Mode, Purpose};
use serde_json::Value as Json;
use terra_contracts::{Body, Pose, Vitals};

/// The realm has no dealings with these, and each client that does without them is cheaper to run.
#[rustfmt::skip]
const UNNEEDED: &[&str] = &[
    "abilities", "character-screen", "chat", "crafting", "economy", "enemies", "inspector", "inventory", "ladder", "ledger",
    "loot", "maps", "melee", "missions", "progression", "singularity", "vision",
];
const TUTORIAL: &str = "moon-station";

fn serve(without: &[&str]) -> Serve {
    Serve::new().without(UNNEEDED).without(without).with(&[library("steward").to_str().unwrap()])
}

fn voyage(without: &[&str]) -> Voyage {
    let voyage = Voyage::new().without(UNNEEDED).without(without).with(&["steward"]);
    voyage.bench.install("steward", "steward");
    voyage
}

fn player(server: &Server, name: &str, without: &[&str]) -> Client {
    let mut client = server.join_with(voyage(without));
    client.enlist(name);
    client
}

#[track_caller]
fn travel<'a>(client: &'a mut Client, area: &str) -> &'a mut Client {
    bid(client, Bidding::Travel(area.to_owned())).lands_in(area)
}

#[track_caller]
fn feet(client: &Client, body: Entity) -> Vec3 {
    client.told::<Pose>(body).unwrap().position
}

fn points(client: &Client) -> f32 {
    client.told::<Vitals>(client.player).unwrap().now.total()
}

/// Every roster that a client has been told, as text.
fn rosters(client: &Client) -> Vec<String> {
    let rows = client.host.view().topic_json("terra.frontend.roster").unwrap_or_default();
    rows.as_object().into_iter().flat_map(|rows| rows.values()).map(Json::to_string).collect()
}

#[track_caller]
fn sees_walk(walker: &mut Client, watcher: &mut Client) {
    let body = watcher.meets(&walker.character().name);
    let before = feet(watcher, body);
    walker.down(Key::KeyW);
    until(&mut [walker, watcher], "one sees the other walk", |[_, it]| feet(it, body).distance(before) > 1.0);
    walker.up(Key::KeyW).tick(1);
}

#[test]
fn each_realm_keeps_its_own_characters_and_a_servers_outlive_its_being_killed() {
    const WITHOUT: &[&str] = &["ai", "figures", "firehand", "matches", "omnivisor", "social"];
    let mut server = serve(WITHOUT).start();
    let mut asha = server.client(voyage(WITHOUT));
    asha.create(3, "Loner").click("frontend.back").click("frontend.online");
    assert!(asha.widget("accounts.address").is_some() && !asha.text().contains("CHOOSE A REALM"));
    asha.connect(&server.address()).register("asha").sees("0 of 10").sees("ONLINE").sees_widget("accounts.log-out");
    assert!(!asha.text().contains("Loner") && !asha.text().contains("LOCAL"));

    // They share a lobby, and each is told one roster. A name is only taken within its own pool.
    let mut bram = server.join_with(voyage(WITHOUT));
    bram.register("bram").create(0, "Bram");
    bram.sees("1 of 10").create(1, "Loner");
    asha.create(3, "Asha");
    asha.wait("it is told of another body", |it| rows_of::<Body>(it.host.view()).len() == 2);
    for (client, own, other) in [(&mut asha, "Asha", "Bram"), (&mut bram, "Loner", "Asha")] {
        let told = rosters(client.sees_widget("frontend.play"));
        assert!(told.len() == 1 && told[0].contains(own) && !told[0].contains(other), "{told:?}");
    }

    // Strangers each have their own tutorial.
    asha.play(3);
    bram.play(0);
    assert_eq!((asha.posting().purpose, asha.posting().area.as_str()), (Purpose::Story, TUTORIAL));
    assert!(bram.body_of("Asha").is_none() && rosters(&bram).is_empty());
    assert_eq!(asha.character().run.character.owner(), asha.account().unwrap().owner);
    travel(&mut asha, HUB).tap(Key::KeyK);
    asha.work("frontend.tabs", Action::Select(3))
        .work("frontend.look.jaw", Action::Slide(0.5))
        .click("frontend.apply")
        .escape()
        .leave();
    asha.sees("1 of 10").sees("Indra's Ring").play(3).tap(Key::KeyK);
    let before = asha.sees_widget("frontend.tabs").character();
    assert_eq!(before.appearance.features.jaw, 0.5);

    server.kill().restart();
    asha.sees_widget("accounts.rejoin");
    assert!(asha.host.view().claimants::<Overlay>().is_empty(), "a disconnection closes the Deck");
    asha.click("accounts.rejoin");
    asha.play(3);
    assert!(asha.is_in(HUB) && asha.character() == before);

    asha.leave().click("frontend.back").click("frontend.solo");
    asha.sees("Loner").sees("LOCAL");
    assert!(!asha.text().contains("Asha"));
}

#[test]
fn players_meet_revive_each_other_and_are_never_paused() {
    const WITHOUT: &[&str] = &["ai", "matches", "social"];
    let caps = "(shared_players: 2, reserved_places: 0)";
    let server = serve(WITHOUT).starting_in(HUB).overlay("realm/rules.ron", caps).start();
    let [mut asha, mut bram, mut cleo] = ["Asha", "Bram", "Cleo"].map(|name| player(&server, name, WITHOUT));
    assert_eq!(asha.posting().purpose, Purpose::Shared);
    assert!(cleo.body_of("Asha").is_none() && cleo.body_of("Bram").is_none(), "the first hub is full");
    sees_walk(&mut asha, &mut bram);
    sees_walk(&mut bram, &mut asha);
    let spot = feet(&asha, asha.player);
    bid(&mut bram, Bidding::Place(spot + Vec3::Z * 4.0)).sees("ASHA · 1");

    // A feature that faults in one hub goes on in the other, and both hubs go on.
    bid(&mut cleo, Bidding::Panic);
    server.until("the steward faults", |server| server.log().contains("was bidden to"));
    let start = feet(&cleo, cleo.player);
    cleo.down(Key::KeyW);
    cleo.wait("she walks on", |cleo| feet(cleo, cleo.player).distance(start) > 1.0);
    drop(cleo);

    asha.escape();
    asha.sees("LIVE").click("menu.settings");
    assert!(!asha.host.is_paused() && !asha.text().contains("PAUSED"));
    asha.escape().click("frontend.open-deck").work("frontend.tabs", Action::Select(2));
    let whole = points(&asha);
    bid(&mut asha, Bidding::Dummy).wait("the dummy's shots show under the Deck", |asha| {
        let shield = asha.told::<Vitals>(asha.player).unwrap().now.shield.ceil();
        let text = asha.text();
        points(asha) < whole && text.contains(&format!("SHIELD\n{shield:.0}\n")) && text.contains("Hangar")
    });
    assert!(!asha.host.is_paused() && asha.text().contains("LIVE"));
    bid(&mut asha, Bidding::Strike(1e4)).sees("DOWNED").sees("A teammate can revive you");
    assert!(asha.host.view().claimants::<Overlay>().is_empty());

    assert!(!bram.text().contains("REVIVE ASHA"), "he is out of reach");
    bid(&mut bram, Bidding::Place(spot + Vec3::X * 1.5)).sees("REVIVE ASHA").tap(Key::KeyE);
    until(&mut [&mut asha, &mut bram], "she is up", |[asha, _]| asha.me().pose.is_alive());
    assert!(feet(&asha, asha.player).distance(spot) < 1.5 && asha.widget("frontend.respawn").is_none());
}

#[test]
fn a_fireteam_shares_a_story_up_to_its_cap_and_is_queued_as_one() {
    const WITHOUT: &[&str] = &["ai", "figures", "firehand", "matches"];
    let server = serve(WITHOUT).starting_in(HUB).start();
    let [mut asha, mut others @ ..] = ["Asha", "Bram", "Cleo", "Dov", "Esme"].map(|it| player(&server, it, WITHOUT));
    for other in &mut others {
        asha.recruit(other);
    }

    others[0].ask_to_queue("raid-1", 8).sees("Only your fireteam's leader").sees("Recommended level\n5").escape();
    asha.ask_to_queue("raid-1", 4).sees("Your fireteam of 5 is too large").escape();
    asha.ask_to_queue("ladder", 8).sees("room for 4 together").escape();
    asha.queue("vault-1", 8);
    others[3].sees("Dead Ledger").sees("5 of 8 players").open_page("realm.open").click("realm.leave-queue").escape();
    asha.wait("the queue is left", |asha| asha.toasts().contains(&"Esme left the queue.".to_owned()));
    assert!(!asha.text().contains("IN QUEUE"));

    travel(&mut asha, "biolab-purge");
    others.iter_mut().for_each(|other| _ = travel(other, "biolab-purge"));
    let [bram, cleo, dov, esme] = &mut others;
    for mate in [&mut *bram, cleo, dov] {
        assert_eq!(mate.posting(), asha.posting());
        mate.meets("Asha");
    }
    assert!(esme.posting().purpose == Purpose::Story && esme.body_of("Asha").is_none(), "a story holds four");

    // Her dungeon closes behind her, and is laid out as it was when she comes back.
    let (area, lair) = (esme.area(), esme.area().sites[1].clone());
    bid(esme, Bidding::Place(lair.position)).wait("she is there", |it| lair.holds(it.me().pose.position)).tick(70);
    esme.leave();
    server.until("the dungeon closes", |server| server.log().contains("closing biolab-purge"));
    assert_eq!(esme.play(0).area(), area);
    esme.wait("she is where she was", |it| lair.holds(it.me().pose.position));
}

#[test]
fn queues_make_matches_that_a_dropped_player_comes_back_to() {
    const WITHOUT: &[&str] = &["figures", "social"];
    let server = serve(WITHOUT).starting_in(HUB).overlay("realm/rules.ron", "(bot_fill_seconds: 1)").start();
    let [mut asha, mut bram] = ["Asha", "Bram"].map(|name| player(&server, name, WITHOUT));
    let ids = [&asha, &bram].map(|client| client.character().run.character);
    asha.queue("raid-1", 2).sees("IN QUEUE").sees("1 of 2 players");
    bram.queue("raid-1", 2).lands_in("raid-1");
    let posting = asha.lands_in("raid-1").posting();
    let fixture = posting.fixture().unwrap();
    assert_eq!((fixture.mode, fixture.size, &fixture.teams), (Mode::Raid, 2, &vec![ids.to_vec()]));
    assert!(!asha.text().contains("IN QUEUE"));
    asha.ask_to_queue("ladder", 4).sees("still in a match").escape();

    let body = asha.meets("Bram");
    let mut bram = bram.relaunch();
    asha.wait("he is gone", |asha| asha.told::<Character>(body).is_none());
    assert_eq!(bram.play(0).posting(), posting);
    asha.meets("Bram");

    for client in [&mut asha, &mut bram] {
        client.escape().click("realm.leave-match");
        client.lands_in(HUB);
    }
    server.until("the Raid closes", |server| server.log().contains("closing raid-1"));

    // Bots take the places that are left, and dying is the match's affair.
    let fixture = asha.queue("progressive", 4).lands_in("arena").posting().fixture().cloned().unwrap();
    assert_eq!(fixture.teams.concat(), [ids[0]]);
    asha.tap(Key::KeyK);
    asha.sees_widget("frontend.tabs");
    asha.wait("there are four", |asha| rows_of::<Body>(asha.host.view()).len() == 4);
    asha.wait("her death closes the Deck", |asha| {
        bid(asha, Bidding::Strike(1e4)).tick(5);
        !asha.me().pose.is_alive() && asha.widget("frontend.tabs").is_none()
    });
    asha.wait("she is back", |asha| {
        assert!(asha.widget("frontend.respawn").is_none());
        asha.me().pose.is_alive()
    });
}
