//! Missions for several players on a real server: a Raid from its queue to its end, and story co-op.

use crate::{
    bid,
    bidding::{Bid, Bidding},
};
use campaign_contracts::*;
use keel_contracts::{Entity, glam::Vec3, topic::Topic, topics::input::Key};
use keel_tests::{
    campaign::Voyage,
    library,
    online::{Client, Serve, Server, tick, until},
    postgres::Postgres,
    realm::HUB,
    terra::rows_of,
};
use realm_contracts::{Purpose, Resolved};
use terra_contracts::{Body, Hit, Pose, Rank, Vision, VisionMode, Vitals, singularity::Unleashed, slots::Objective};

/// Without `ai`, enemies stand where they arrive.
const UNNEEDED: [&str; 11] = [
    "abilities",
    "ai",
    "character-screen",
    "chat",
    "crafting",
    "economy",
    "figures",
    "ladder",
    "ledger",
    "loot",
    "melee",
];
const TUTORIAL: &str = "moon-station";

fn serve() -> Serve {
    let brisk = "(wave_gap_seconds: 0, longest_lull_seconds: 0, regroup_seconds: 0.5)";
    let serve = Serve::new().without(&UNNEEDED).with(&[library("steward").to_str().unwrap()]);
    serve.starting_in(HUB).overlay("missions/director.ron", brisk).trace(Rewarded::NAME)
}

fn player(server: &Server, name: &str) -> Client {
    let voyage = Voyage::new().without(&UNNEEDED).with(&["steward"]);
    voyage.bench.install("steward", "steward");
    let mut client = server.join_with(voyage);
    client.enlist(name);
    client
}

#[track_caller]
fn stand(client: &mut Client, feet: Vec3) -> &mut Client {
    bid(client, Bidding::Place(feet)).wait("it is there", |it| it.me().pose.position.distance(feet) < 1.0)
}

#[track_caller]
fn go<'a>(client: &'a mut Client, site: &str) -> &'a mut Client {
    let feet = client.area().site(site).unwrap().position;
    stand(client, feet)
}

/// The living enemies that a client is told of.
fn foes(client: &Client) -> Vec<(Entity, Body)> {
    let is_alive = |foe: &Entity| client.told::<Pose>(*foe).is_some_and(|pose| pose.is_alive());
    let foes = rows_of::<Foe>(client.host.view()).into_keys().filter(is_alive);
    foes.filter_map(|foe| Some((foe, client.told(foe)?))).collect()
}

/// The goal in hand of a mission, or how it stands if it is not active.
fn goal(client: &Client, mission: &str) -> String {
    let journal = client.told::<Journal>(client.player).unwrap_or_default();
    match journal.entries.iter().find(|entry| entry.id == mission) {
        Some(Entry { standing: Standing::Active, goals, .. }) => goals.last().unwrap().text.clone(),
        entry => format!("{:?}", entry.map(|entry| entry.standing)),
    }
}

/// Kills whatever the first player is told of, until both have this goal.
#[track_caller]
fn fight_until(pair: &mut [&mut Client; 2], mission: &str, next: &str) {
    until(pair, &format!("both have the goal {next:?}"), |pair| {
        let is_done = pair.iter().all(|client| goal(client, mission) == next);
        for (foe, _) in foes(pair[0]).into_iter().filter(|_| !is_done) {
            pair[0].post(Bid(Bidding::Slay(foe, false)));
        }
        is_done
    });
}

#[test]
fn two_players_see_one_takedown_and_play_a_raid_to_its_end() {
    let stock = std::fs::read_to_string(keel_tests::root().join("content/missions/raids.ron")).unwrap();
    let server = serve()
        .overlay("missions/raids.ron", &stock.replace(", 30)", ", 1)"))
        .overlay("singularity/rules.ron", "(flow: (overclock_combo: 4, singularity_combo: 8))")
        .trace(Resolved::NAME)
        .start();
    let [mut asha, mut bram] = ["Asha", "Bram"].map(|name| player(&server, name));
    assert_eq!(asha.state::<Atlas>().0["raid-1"].venue, Some(Venue::Raid));
    asha.queue("raid-1", 2);
    bram.queue("raid-1", 2).lands_in("raid-1");
    asha.lands_in("raid-1").sees("Break the quarantine").sees("3 ATTEMPTS LEFT").hold(Key::Tab, 20);
    asha.sees("Bram").sees_widget("maps.in-match").escape();
    assert!(asha.area() == bram.area() && asha.me().pose.position.distance(bram.me().pose.position) > 0.9);

    // A wave of three and two is half as large again, at the Raid's own level.
    go(&mut asha, "fight-1").wait("the first wave is there", |asha| foes(asha).len() == 7);
    go(&mut bram, "fight-1").wait("he is told of the same wave", |bram| foes(bram) == foes(&asha));
    for (foe, body) in foes(&asha) {
        assert_eq!((body.rank, body.level), (Rank::Grunt, 5));
        bid(&mut asha, Bidding::Slay(foe, true));
    }
    let of_rank = |client: &Client, rank| foes(client).into_iter().find(|(_, it)| it.rank == rank).map(|(foe, _)| foe);
    asha.wait("the elite comes", |asha| of_rank(asha, Rank::Elite).is_some() && foes(asha).len() == 4);
    let (elite, eighth) = (of_rank(&asha, Rank::Elite).unwrap(), of_rank(&asha, Rank::Grunt).unwrap());
    assert_eq!(asha.told::<Vitals>(elite).unwrap().full.total(), 375.0);
    let (lair, middle) = (asha.told::<Pose>(elite).unwrap().position, asha.area().site("fight-1").unwrap().position);
    stand(&mut asha, lair.move_towards(middle, 1.5));
    for client in [&mut asha, &mut bram] {
        client.host.game().tap::<Unleashed>();
        client.host.game().tap::<Hit>();
    }
    bid(&mut asha, Bidding::Slay(eighth, true));
    let (mut storms, mut blows) = ([vec![], vec![]], [vec![], vec![]]);
    until(&mut [&mut asha, &mut bram], "both see the takedown land", |pair| {
        for (index, client) in pair.iter_mut().enumerate() {
            storms[index].extend(client.host.game().take::<Unleashed>().into_iter().map(|(_, storm)| storm));
            let hits = client.host.game().take::<Hit>().into_iter().map(|(_, hit)| hit);
            blows[index].extend(hits.filter(|hit| hit.target == elite));
        }
        storms.iter().all(|seen| !seen.is_empty()) && blows.iter().all(|seen| !seen.is_empty())
    });
    assert_eq!((&storms[0], blows[0][0]), (&storms[1], blows[1][0]));
    assert_eq!((storms[1][0].body, blows[1][0].attacker), (asha.player, asha.player));
    fight_until(&mut [&mut asha, &mut bram], "raid-1", "Open both sluices together");

    // With both down, the fight starts over from the last step, at the cost of an attempt.
    for client in [&mut asha, &mut bram] {
        go(client, "locks").sees("One each, within 3 s");
    }
    // A blow may do no harm, so each is struck until one does.
    for client in [&mut asha, &mut bram] {
        client.wait("it is down", |it| !it.me().pose.is_alive() || !bid(it, Bidding::Strike(1e5)).me().pose.is_alive());
    }
    let checkpoint = asha.area().site("fight-1").unwrap().clone();
    for client in [&mut asha, &mut bram] {
        client.wait("it is back", |it| it.me().pose.is_alive() && checkpoint.holds(it.me().pose.position));
        go(client.sees("2 ATTEMPTS LEFT"), "locks").sees("0 / 2");
    }
    go(&mut asha, "lock-1").sees("FIRST SLUICE").tap(Key::KeyE);
    go(bram.sees("1 / 2"), "lock-2").sees("SECOND SLUICE");
    until(&mut [&mut asha, &mut bram], "the sluices open", |pair| {
        pair.iter_mut().for_each(|client| _ = client.tap(Key::KeyE));
        goal(pair[1], "raid-1") == "Cut down the brutes"
    });

    // One of them has to look in Ultraviolet, or neither is told of the cloaked elite.
    let mode = |client: &Client| client.told::<Vision>(client.player).unwrap_or_default().mode;
    while mode(&bram) != VisionMode::Ultraviolet {
        let before = mode(&bram);
        bram.tap(Key::KeyV);
        bram.wait("the mode changes", |bram| mode(bram) != before);
    }
    go(&mut bram, "fight-2");
    fight_until(&mut [&mut bram, &mut asha], "raid-1", "Stand on the burners until they light");

    go(&mut asha, "ring-1");
    go(&mut bram, "ring-1").sees("Stand in 2 rings at once: 1 held");
    tick(&mut [&mut asha, &mut bram], 90);
    assert_eq!(goal(&bram, "raid-1"), "Stand on the burners until they light");
    go(&mut bram, "ring-4").sees("Regroup at the fabricator");
    go(&mut bram, "resupply").sees("Kill the Matriarch");
    go(&mut asha, "boss").wait("the boss comes", |asha| of_rank(asha, Rank::Boss).is_some());
    let boss = of_rank(&asha, Rank::Boss).unwrap();
    assert_eq!(asha.told::<Vitals>(boss).unwrap().full.total().round(), 18_700.0);
    assert!(server.traced(Rewarded::NAME).is_empty());
    fight_until(&mut [&mut asha, &mut bram], "raid-1", "None");

    server.until("the Raid is resolved", |server| !server.traced(Resolved::NAME).is_empty());
    assert_eq!(server.traced(Resolved::NAME), [serde_json::json!({"is_won": true})]);
    let paid = server.traced(Rewarded::NAME).into_iter().map(|it| serde_json::from_value::<Rewarded>(it).unwrap());
    let paid: Vec<_> = paid.map(|rewarded| rewarded.body).collect();
    assert!(paid.len() == 2 && paid.contains(&asha.player) && paid.contains(&bram.player), "{paid:?}");

    // One who quits in a match is listed where they were before it.
    bram.sees_widget("matches.continue").escape().leave();
    bram.sees("Indra's Ring");
    asha.sees_widget("matches.continue").click("matches.continue");
    asha.lands_in(HUB).hold(Key::Tab, 20);
    asha.sees_widget("matches.last-match").tap(Key::KeyL);
    asha.sees_widget("matches.outcome");
}

/// Queues a party for each activity in turn. Each player then goes where their own locator leads, until it is won.
fn win<const N: usize>(activities: &[&str]) {
    let stock = std::fs::read_to_string(keel_tests::root().join("content/missions/raids.ron")).unwrap();
    let server = serve().overlay("missions/raids.ron", &stock.replace(", 30)", ", 1)")).trace(Resolved::NAME).start();
    let mut clients: [Client; N] = std::array::from_fn(|number| {
        player(&server, &format!("Raider{}", ["A", "B", "C", "D", "E", "F", "G", "H"][number]))
    });
    let party = &mut clients.each_mut();
    for (won, activity) in (1..).zip(activities) {
        party.iter_mut().for_each(|client| _ = client.queue(activity, N as u8));
        party.iter_mut().for_each(|client| _ = client.lands_in(activity));
        let lead = |client: &Client| {
            let journal = client.told::<Journal>(client.player)?;
            journal.entries.into_iter().find(|entry| entry.id == *activity)?.next
        };
        while server.traced(Resolved::NAME).len() < won {
            let before = goal(party[0], activity);
            until(party, &format!("{activity} is past {before:?}"), |party| {
                party[0].post(Bid(Bidding::Purge));
                for client in party.iter_mut() {
                    let pip = client.host.view().claimants::<Objective>().pop();
                    let Some(((errand, _), (_, pip))) = lead(client).zip(pip) else { continue };
                    let feet = pip.position - Vec3::Y * 1.2;
                    if client.me().pose.position.distance(feet) > 1.5 {
                        bid(client, Bidding::Place(feet));
                    } else if errand != Errand::Reach {
                        client.tap(Key::KeyE);
                    }
                }
                goal(party[0], activity) != before || server.traced(Resolved::NAME).len() == won
            });
        }
        assert_eq!(server.traced(Resolved::NAME)[won - 1], serde_json::json!({"is_won": true}));
        party.iter_mut().for_each(|client| _ = client.click("matches.continue"));
        party.iter_mut().for_each(|client| _ = client.lands_in(HUB));
        assert_eq!(server.traced(Rewarded::NAME).len(), won * N);
    }
}

#[test]
fn four_players_follow_their_locators_to_the_end_of_a_vault() {
    win::<4>(&["vault-1"]);
}

#[test]
#[ignore = "it takes minutes"]
fn every_raid_and_vault_is_won_by_two_and_by_eight() {
    let all = ["raid-1", "raid-2", "raid-3", "raid-4", "vault-1", "vault-2"];
    win::<2>(&all);
    win::<8>(&all);
}

#[test]
fn story_co_op_shares_a_fight_and_each_players_progress_is_their_own_and_waits_for_the_database() {
    let training = r#"{"cold-start": (steps: [
        (id: "gallery", goal: "Fight", task: Fight("moon-station/gallery", "gallery")),
        (id: "pit", goal: "Walk", task: Reach("moon-station/pit")),
        (id: "start", goal: "Return", task: Reach("moon-station/start")),
    ])}"#;
    let mut postgres = Postgres::start();
    let server = serve().store(&postgres.url()).overlay("missions/missions/prologue.ron", training).start();
    let [mut asha, mut bram] = ["Asha", "Bram"].map(|name| player(&server, name));
    asha.recruit(&mut bram);
    for client in [&mut asha, &mut bram] {
        go(client, "dropship").sees("TRAVEL: DROPSHIP").tap(Key::KeyE);
        client.sees("Locked: Finish your training first").click("world.go.moon-station");
        client.lands_in(TUTORIAL);
    }
    assert!(asha.posting().purpose == Purpose::Story && asha.meets("Bram") == bram.player);

    // Her death and her respawn leave him the same enemies.
    go(&mut asha, "gallery").sees("0 / 4");
    go(&mut bram, "gallery").sees("0 / 5");
    let before = foes(bram.wait("he is told of them", |bram| !foes(bram).is_empty()));
    bid(&mut asha, Bidding::Strike(1e5)).sees_widget("frontend.respawn").click("frontend.respawn");
    let her = asha.player;
    let start = bram.area().site("start").unwrap().position;
    let is_back = |bram: &mut Client| bram.told::<Pose>(her).is_some_and(|it| it.position.distance(start) < 3.0);
    bram.wait("she is back", is_back);
    assert!(before.iter().all(|foe| foes(&bram).contains(foe)), "{before:?}");
    fight_until(&mut [&mut bram, &mut asha], "cold-start", "Walk");
    go(&mut asha, "pit").sees("Return");
    bram.wait("he sees her go", |bram| !is_back(bram));

    postgres.stop();
    server.until("the server misses its database", |server| server.metric("keel_store_up") == 0.0);
    tick(&mut [&mut asha, &mut bram], 10);
    bid(bid(&mut asha, Bidding::Travel(HUB.to_owned())), Bidding::Place(start));
    until(&mut [&mut asha, &mut bram], "she has done her last step", |[_, bram]| is_back(bram));
    tick(&mut [&mut asha, &mut bram], 70);
    assert!(server.traced(Rewarded::NAME).is_empty() && goal(&asha, "cold-start") == "Return");
    postgres.resume();
    let mut toasts = Vec::new();
    until(&mut [&mut asha, &mut bram], "her training is saved", |[asha, _]| {
        toasts.extend(asha.toasts());
        goal(asha, "cold-start") == "Some(Done)"
    });
    assert!(toasts.contains(&"You cannot travel, because the server cannot save just now.".to_owned()), "{toasts:?}");
    assert!(!bram.toasts().iter().any(|toast| toast.contains("You cannot travel")) && asha.is_in(TUTORIAL));

    let is_shut = |client: &Client| client.told::<Locks>(client.player).unwrap().areas.contains_key("ashfall-basin");
    assert_eq!((is_shut(&asha), is_shut(&bram), goal(&bram, "cold-start").as_str()), (false, true, "Walk"));
    assert!(
        bram.told::<Journal>(her).is_none()
            && bram.told::<Locks>(her).is_none()
            && bram.told::<Explored>(her).is_none()
    );

    // She goes on alone, and he comes back to where he stood.
    bid(&mut asha, Bidding::Travel("ashfall-basin".to_owned())).lands_in("ashfall-basin");
    let gallery = bram.area().site("gallery").unwrap().clone();
    bram.leave();
    bram.sees("Shackleton Station").play(0).wait("he is where he was", |bram| gallery.holds(bram.me().pose.position));
    assert_eq!((goal(&bram, "cold-start").as_str(), server.traced(Rewarded::NAME).len()), ("Walk", 1));
}
