//! Matches that lose a player, or their database.

use super::*;

#[test]
fn bots_fill_a_match_and_take_the_place_of_one_who_leaves() {
    let modes = r#"{"progressive": (limits: (seconds: 9, bots: ["champion"]))}"#;
    let server = serve("").overlay("matches/modes.ron", modes).overlay("combat/damage.ron", "(pvp_scale: 1.5)").start();
    let (mut asha, mut bram) = (server.player("Asha"), server.player("Bram"));
    queue(&mut [&mut asha, &mut bram], "progressive", 8);
    until(&mut [&mut asha, &mut bram], "the match begins", |players| players.iter_mut().all(|it| is_playing(it)));
    assert_eq!(asha.state::<Encounter>().ruleset, Ruleset::Progressive);
    let bots =
        |client: &Client, side| bodies(client).values().filter(|it| it.peer.is_none() && it.team == side).count();
    let (mut named, brams_team) = (bodies(&asha), team(&bram));
    assert_eq!([bots(&asha, Team(0)), bots(&asha, Team(1))], [3, 3]);
    assert_ne!(team(&asha), brams_team);

    bram.escape().click("realm.leave-match");
    until(&mut [&mut asha, &mut bram], "a bot takes Bram's place", |[asha, _]| bots(asha, brams_team) == 4);
    named.extend(bodies(&asha));
    until(&mut [&mut asha, &mut bram], "time is up", |[asha, _]| asha.widget("matches.continue").is_some());

    let (figures, mut team_kills) = (reckon(&server), [0; 2]);
    assert_eq!(named.len(), 9);
    for (body, Body { name, team, .. }) in named {
        let (own, row) =
            (figures.get(&body.0).copied().unwrap_or_default(), row(&mut asha, name.trim_end_matches(" (bot)")));
        own.assert_shown(&mut asha, &row);
        let completed = if name == "Bram" { "N" } else { "Y" };
        assert_figures(&mut asha, &row, &[("score", &own.base_score().to_string()), ("completed", completed)]);
        team_kills[usize::from(team.0)] += own.kills;
    }
    assert!(team_kills[0] + team_kills[1] > 0, "the bots fight");
    let scores = team_kills.map(|kills| (100 * kills).to_string());
    assert_figures(&mut asha, "matches.team", &[("0.score", &scores[0]), ("1.score", &scores[1])]);
    let brams_row = row(&mut asha, "Bram");
    assert_figures(&mut asha, &brams_row, &[("standing", "9")]);
    asha.click(&expander(&brams_row));
    assert_figures(&mut asha, "matches.detail", &[("left-early", "Yes: left or dropped"), ("reward-score", "absent")]);

    // Leaving is a loss, and is not the Last match. Only Ladder matches reach the board.
    bram.lands_in(HUB);
    bram.open_page("matches.journey");
    assert_figures(&mut bram, "matches.career", &[("matches-played", "1"), ("wins", "0"), ("losses", "1")]);
    bram.work("matches.tabs", Action::Select(1));
    assert_figures(&mut bram, "matches.past.0", &[("mode", "PROGRESSIVE"), ("outcome", "Left early")]);
    bram.work("matches.tabs", Action::Select(4));
    bram.sees("0 ranked").escape().hold(Key::Tab, 20);
    assert!(bram.sees_widget("maps.close").widget("matches.last-match").is_none());
}

#[test]
fn a_raid_counts_once_for_one_who_is_dropped_and_comes_back() {
    let raid = r#"{"raid-1": (mission: (steps: [(id: "lever", goal: "Pull it", task: Use("raid-1/way-out"))]))}"#;
    let area = r#"{"raid-1": (sites: {"way-out": (name: "Lever", kind: Terminal)})}"#;
    let server = Serve::new()
        .starting_in(HUB)
        .overlay("missions/raids.ron", raid)
        .overlay("world/areas/raids.ron", area)
        .start();
    let (mut asha, mut bram) = (server.player("Asha"), server.player("Bram"));
    queue(&mut [&mut asha, &mut bram], "raid-1", 2);
    bram.lands_in("raid-1");
    asha.lands_in("raid-1").escape().click("matches.menu-results");
    asha.sees("Bram");
    let brams_row = row(&mut asha, "Bram");
    let completed = |asha: &mut Client| shown(asha, &format!("{brams_row}.completed"));
    let mut bram = bram.relaunch();
    asha.wait("Bram's row is marked", |asha| completed(asha) == "N");
    bram.play(0).lands_in("raid-1");
    asha.wait("Bram has his row again", |asha| completed(asha) == "–").escape();

    walk(&mut asha, &mut bram, "way-out", |asha| !asha.host.view().claimants::<Prompt>().is_empty());
    asha.tap(Key::KeyE);
    assert_eq!(shown(&mut bram, "matches.outcome"), "Raid cleared");
    assert_figures(&mut bram, &brams_row, &[("completed", "Y"), ("standing", "absent"), ("score", "absent")]);
    assert_figures(&mut bram, "matches.team", &[("0.name", "absent")]);
    asha.sees_widget("matches.continue").escape();
    bram.escape();

    // The next match has live Results of its own, and leaves the Last match as it is.
    let old_body = bram.player;
    queue(&mut [&mut asha, &mut bram], "raid-1", 2);
    until(&mut [&mut asha, &mut bram], "the next Raid begins", |[_, bram]| {
        ![old_body, Entity::NONE].contains(&bram.player)
    });
    bram.lands_in("raid-1").escape().click("matches.menu-results");
    assert_eq!(shown(&mut bram, "matches.outcome"), "In progress");
    bram.escape().hold(Key::Tab, 20);
    bram.click("matches.last-match");
    assert_eq!(shown(&mut bram, "matches.outcome"), "Raid cleared");
    bram.escape();
    bram.open_page("matches.journey").work("matches.tabs", Action::Select(3));
    let totals = [("matches", "1"), ("wins", "1"), ("losses", "0"), ("average-score", "–")];
    assert_figures(&mut bram, "matches.mode.raid", &totals);
}

#[test]
fn a_match_that_ends_while_the_database_is_down_is_counted_once_when_it_is_back() {
    let (mut postgres, modes) = (Postgres::start(), r#"{"ladder": (limits: (seconds: 3))}"#);
    let server =
        serve("").store(&postgres.url()).overlay("matches/modes.ron", modes).trace("keel.store.decided").start();
    let mut asha = server.player("Asha");
    asha.queue("ladder", 4).wait("the match begins", is_playing);
    postgres.stop();
    let is_refused = || server.traced("keel.store.decided").iter().any(|it| it["verdict"] == "Unavailable");
    asha.wait("the match ends unsaved", |_| is_refused());
    postgres.resume();
    asha.click("matches.continue");
    asha.lands_in(HUB).open_page("matches.journey");
    assert_figures(&mut asha, "matches.career", &[("matches-played", "1"), ("time-played", "0:03")]);
    asha.work("matches.tabs", Action::Select(4));
    assert_eq!(shown(&mut asha, "ladder.pinned.name"), "Asha");
    let [wins, losses] = ["wins", "losses"].map(|it| shown(&mut asha, &format!("ladder.pinned.{it}")));
    asha.work("matches.tabs", Action::Select(0));
    assert_figures(&mut asha, "matches.career", &[("wins", &wins), ("losses", &losses)]);
}
