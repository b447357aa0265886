//! Matches on a real server, through their screens. Expected figures are worked out here, from the blows that it traces.

use keel_contracts::{
    Entity,
    glam::Vec3,
    topics::{
        input::{Key, MouseButton},
        ui::{Action, Node},
    },
};
use keel_tests::{
    campaign::Voyage,
    online::{Client, Serve, Server, tick, until},
    postgres::Postgres,
    realm::HUB,
    terra::{Fight, Plan, rows_of},
};
use realm_contracts::{Art, SkillKill};
use std::collections::BTreeMap;
use terra_contracts::{slots::Prompt, *};

const ASSIST_TICKS: u64 = 5 * 60;

/// Both teams start behind Aurora's screen, 22 m apart and in each other's sight, and a match starts as soon as it can.
fn serve(arena: &str) -> Serve {
    let sides = r##"((name: "Aurora", color: "#5fe0c0", spawns: ["aurora-base"]),
                     (name: "Ember", color: "#ff9a4d", spawns: ["aurora-west"]))"##;
    let times = "countdown_seconds: 0.3, respawn_seconds: 0.5, shelter_seconds: 0.1";
    let serve =
        Serve::new().starting_in(HUB).overlay("matches/arena.ron", &format!("(sides: {sides}, {times}, {arena})"));
    serve.overlay("realm/rules.ron", "(bot_fill_seconds: 2)").trace("terra.combat.hit")
}

/// They get as far as the button first, so that they are matched with each other.
fn queue(players: &mut [&mut Client; 2], activity: &str, size: u8) {
    for client in players.iter_mut() {
        client.open_page("realm.open").click(&format!("realm.pick.{activity}"));
        client.click(&format!("realm.size.{size}"));
    }
    players.iter_mut().for_each(|client| _ = client.click("realm.join"));
}

fn is_playing(client: &mut Client) -> bool {
    client.text().contains("RELAY OPEN")
}

fn bodies(client: &Client) -> BTreeMap<Entity, Body> {
    rows_of(client.host.view())
}

fn team(client: &Client) -> Team {
    client.told::<Body>(client.player).unwrap().team
}

#[track_caller]
fn shown(client: &mut Client, id: &str) -> String {
    client.sees_widget(id).widget(id).unwrap().text
}

/// The id of the row of the open Results that has this name.
#[track_caller]
fn row(client: &mut Client, name: &str) -> String {
    let list = client.sees_widget("matches.list").widget("matches.list").unwrap();
    let is_theirs = |row: &&Node| row.find(&format!("{}.name", row.id)).is_some_and(|cell| cell.text == name);
    let mut rows = list.children.iter().flat_map(|pair| &pair.children);
    rows.find(is_theirs).unwrap_or_else(|| panic!("{name} has no row")).id.clone()
}

fn expander(row: &str) -> String {
    row.replace("row", "expand")
}

#[track_caller]
fn assert_figures(client: &mut Client, of: &str, figures: &[(&str, &str)]) {
    let panel = client.screens().pop().unwrap().root;
    let text = |name: &str| panel.find(&format!("{of}.{name}")).map_or("absent", |cell| cell.text.trim());
    assert_eq!(Vec::from_iter(figures.iter().map(|(name, _)| (*name, text(name)))), figures, "in {of}");
}

#[derive(Clone, Copy, Debug, Default)]
struct Figures {
    kills: u32,
    assists: u32,
    deaths: u32,
    gun_kills: u32,
    precision_kills: u32,
    streak: u32,
    best_streak: u32,
    gun_damage: f64,
}

/// By the body's number.
fn reckon(server: &Server) -> BTreeMap<u64, Figures> {
    let (mut figures, mut wounded_at) = (BTreeMap::<u64, Figures>::new(), BTreeMap::new());
    for line in server.printed().iter().filter(|line| line["topic"] == "terra.combat.hit") {
        let (tick, hit) = (line["tick"].as_u64().unwrap(), &line["value"]);
        let (attacker, target) = (hit["attacker"].as_u64().unwrap(), hit["target"].as_u64().unwrap());
        let (by_gun, own) = (hit["source"] == "Gun", figures.entry(attacker).or_default());
        let lost: f64 = hit["lost"].as_object().unwrap().values().map(|points| points.as_f64().unwrap()).sum();
        own.gun_damage += if by_gun { lost } else { 0.0 };
        wounded_at.insert((target, attacker), tick);
        if hit["killed"] == true {
            (own.kills, own.streak) = (own.kills + 1, own.streak + 1);
            own.best_streak = own.best_streak.max(own.streak);
            own.gun_kills += u32::from(by_gun);
            own.precision_kills += u32::from(by_gun && hit["part"] == "Head");
            for ((_, helper), at) in wounded_at.extract_if(.., |(wounded, _), _| *wounded == target) {
                figures.entry(helper).or_default().assists +=
                    u32::from(helper != attacker && tick <= at + ASSIST_TICKS);
            }
            let victim = figures.entry(target).or_default();
            (victim.deaths, victim.streak) = (victim.deaths + 1, 0);
        }
    }
    figures
}

impl Figures {
    fn ratios(self) -> [String; 3] {
        let [kills, assists, deaths] = [self.kills, self.assists, self.deaths].map(|count| count as f32);
        let ratios =
            [kills / deaths.max(1.0), (kills + assists / 2.0) / deaths.max(1.0), (kills + assists) / (deaths + 1.0)];
        ratios.map(|ratio| format!("{ratio:.2}"))
    }

    fn base_score(self) -> u32 {
        100 * self.kills + 50 * self.assists
    }

    /// The figures that a row of the Results and the Career have in common.
    #[track_caller]
    fn assert_shown(self, client: &mut Client, of: &str) {
        let [kills, assists, deaths, precise] =
            [self.kills, self.assists, self.deaths, self.precision_kills].map(|count| count.to_string());
        let [kd, kda, efficiency] = self.ratios();
        let percent = match self.gun_kills {
            0 => "–".to_owned(),
            gun_kills => format!("{:.0}%", f64::from(100 * self.precision_kills) / f64::from(gun_kills)),
        };
        let figures = [
            ("kills", &*kills),
            ("assists", &assists),
            ("deaths", &deaths),
            ("kd", &kd),
            ("kda", &kda),
            ("efficiency", &efficiency),
            ("precision-kills", &precise),
            ("precision-percent", &percent),
            ("ultimate-kills", "0"),
        ];
        assert_figures(client, of, &figures);
    }
}

fn look_at(client: &mut Client, point: Vec3) {
    let (eye, look) = (client.me().pose.eye(), client.me().pose.look);
    let wanted = Look::along(point - eye);
    if (wanted.direction() - look.direction()).length() > 0.002 {
        client.look(wanted);
    }
}

/// Shoots at the head of whichever foe is nearest, until the server has traced this many kills by the shooter.
fn shoot(server: &Server, shooter: &mut Client, other: &mut Client, kills: u32) {
    let (body, side) = (shooter.player, team(shooter));
    shooter.down(MouseButton::Right);
    until(&mut [shooter, other], "the shooter has their kills", |[shooter, _]| {
        let foes = bodies(shooter).into_iter().filter(|(_, foe)| foe.team != side);
        let poses = foes.filter_map(|(foe, _)| shooter.told::<Pose>(foe)).filter(Pose::is_alive);
        let feet = shooter.me().pose.position;
        if let Some(pose) = poses.min_by_key(|pose| pose.position.distance(feet) as u32) {
            look_at(shooter, Posture::of(&pose).head.position);
            shooter.tap(MouseButton::Left).tick(6);
        }
        reckon(server).get(&body.0).is_some_and(|figures| figures.kills >= kills)
    });
    shooter.up(MouseButton::Right);
}

fn walk(walker: &mut Client, other: &mut Client, site: &str, is_done: impl Fn(&mut Client) -> bool) {
    let goal = walker.area().site(site).unwrap().position + Vec3::Y * Pose::EYE_M;
    walker.down(Key::KeyW).down(Key::ShiftLeft);
    until(&mut [walker, other], "the walk is over", |[walker, _]| {
        is_done(walker) || walker.host.view().get::<Me>().inspect(|_| look_at(walker, goal)).is_none()
    });
    walker.up(Key::KeyW).up(Key::ShiftLeft);
}

fn handling(client: &Client) -> Option<f32> {
    Some(client.told::<Stats>(client.player)?.seats.get(&Seat::W1)?.of(Stat::Handling)).filter(|sum| *sum != 0.0)
}

#[test]
fn a_ladder_match_is_frozen_and_counted_in_every_record() {
    // The bots stand still, one capture wins, and one kill makes a gun familiar enough to handle better.
    let arena = r#"relay: (site: "aurora-east", opens_seconds: 0.1, hold_seconds: 0.2, team_points: 5000),
                   bots: (temper: (range_m: (0, 0.5), speed_mps: 0))"#;
    let familiarity =
        "(familiarity: (masterwork_rank: 1, ranks: [(xp: 1, weapon: [(stat: Handling, amount: 0.25)], worn: [])]))";
    let serve = serve(arena).overlay("combat/damage.ron", "(pvp_scale: 2)");
    let mut server = serve.overlay("inventory/rules.ron", familiarity).start();
    let (mut asha, mut bram) = (server.player("Asha"), server.player("Bram"));
    queue(&mut [&mut asha, &mut bram], "ladder", 4);
    until(&mut [&mut asha, &mut bram], "the match begins", |players| players.iter_mut().all(|it| is_playing(it)));
    // Aurora starts nearer the relay.
    let [(mut winner, name), (mut loser, loser_name)] =
        if team(&asha) == Team(0) { [(asha, "Asha"), (bram, "Bram")] } else { [(bram, "Bram"), (asha, "Asha")] };
    let mut roster: Vec<_> = bodies(&winner).into_values().map(|body| (body.team.0, body.peer.is_some())).collect();
    roster.sort();
    assert_eq!(roster, [(0, false), (0, true), (1, false), (1, true)]);
    assert_eq!(winner.state::<Encounter>().ruleset, Ruleset::Ladder);

    // Results are live: the loser watches the kills come in, and is killed and brought back under the open sheet.
    loser.open_page("matches.deck-results");
    assert_eq!(shown(&mut loser, "matches.vitals"), "SHIELD 100  ·  ARMOR 100  ·  HEALTH 200");
    let winners_row = row(&mut loser, name);
    assert_figures(&mut loser, &winners_row, &[("kills", "0"), ("completed", "–"), ("order", "Enforcer")]);
    shoot(&server, &mut winner, &mut loser, 3);
    loser.wait("the sheet follows", |it| shown(it, &format!("{winners_row}.kills")).parse::<u32>().unwrap() >= 3);
    loser.click("matches.close");
    loser.wait("the loser is alive", |loser| loser.me().pose.is_alive());
    assert_eq!(handling(&winner), None, "Ladder flattens what Familiarity gives");

    walk(&mut winner, &mut loser, "aurora-east", |winner| winner.widget("matches.continue").is_some());
    let (figures, nobody) = (reckon(&server), Figures::default());
    let (won, lost) = (figures[&winner.player.0], figures.get(&loser.player.0).copied().unwrap_or(nobody));
    assert!(won.precision_kills > 0, "{won:?}");
    let (score, losers_row) = (won.base_score() + 150, row(&mut winner, loser_name));
    won.assert_shown(&mut winner, &winners_row);
    lost.assert_shown(&mut winner, &losers_row);
    let seconds = shown(&mut winner, "matches.reason").replace("Score limit reached  ·  ", "");
    let placed = [("standing", "1"), ("score", &score.to_string()), ("completed", "Y"), ("time-played", &seconds)];
    assert_figures(&mut winner, &winners_row, &placed);
    assert_figures(&mut winner, &losers_row, &[("standing", "3"), ("score", "0"), ("peak-flow", "Tier 1")]);
    let team_score = (5000 + 100 * won.kills).to_string();
    assert_figures(&mut winner, "matches.team.0", &[("name", "Aurora"), ("standing", "1st"), ("score", &team_score)]);
    assert_figures(&mut winner, "matches.team.1", &[("name", "Ember"), ("standing", "2nd"), ("score", "0")]);
    assert_eq!([shown(&mut winner, "matches.outcome"), shown(&mut loser, "matches.outcome")], ["Victory", "Defeat"]);

    let (kills, reward) = (won.kills.to_string(), ((score as f32 * 1.5 * 1.1).round() as u32).to_string());
    let (base, damage) = (won.base_score().to_string(), format!("{:.0}", won.gun_damage));
    let detail = [
        ("gun-kills", &*kills),
        ("melee-kills", "0"),
        ("defeats", &kills),
        ("best-kill-streak", &won.best_streak.to_string()),
        ("average-life", &seconds),
        ("best-weapon", "Auto Rifle"),
        ("w1.kills", &kills),
        ("w1.precision", &won.precision_kills.to_string()),
        ("w1.damage", &damage),
        ("left-early", "No"),
        ("base-score", &base),
        ("objective-bonus", "150"),
        ("victory", "×1.50"),
        ("no-deaths", "×1.10"),
        ("reward-score", &reward),
    ];
    winner.click(&winners_row);
    assert_figures(&mut winner, "matches.detail", &detail);
    assert_eq!(shown(&mut winner, "matches.triumph.top-rung"), "Top Rung");
    assert!(winner.widget("matches.triumph.reaper").is_none() && winner.widget("matches.whisper").is_none());

    // The recap opens by itself only once, and a name leads to a whisper.
    loser.click(&expander(&winners_row)).click("matches.whisper");
    tick(&mut [&mut winner, &mut loser], 70);
    assert!(loser.widget("matches.list").is_none() && loser.text().contains(name));
    winner.escape().escape().click("matches.menu-results").click("matches.continue");
    winner.lands_in(HUB).wait("gear counts again", |winner| handling(winner) == Some(0.25));

    winner.hold(Key::Tab, 20);
    winner.sees_widget("matches.last-match").tap(Key::Tab);
    winner.sees_widget("matches.last-match").sees("Victory").click("matches.last-match");
    assert_eq!(row(&mut winner, name), winners_row);
    won.assert_shown(&mut winner, &winners_row);
    assert!(winner.widget("matches.continue").is_none());
    winner.escape();

    // All of it outlasts the server.
    server.kill().restart();
    let mut winner = winner.relaunch();
    winner.play(0);
    winner.tap(Key::KeyK);
    winner.sees_widget("matches.journey");
    assert!(winner.widget("matches.deck-results").is_none());
    winner.click("matches.journey");
    won.assert_shown(&mut winner, "matches.career");
    let career = [("matches-played", "1"), ("wins", "1"), ("losses", "0"), ("time-played", &seconds), ("tier-1", "1")];
    assert_figures(&mut winner, "matches.career", &career);
    winner.work("matches.tabs", Action::Select(1));
    let past =
        [("mode", "LADDER"), ("size", "4"), ("outcome", "Victory"), ("standing", "1"), ("score", &score.to_string())];
    assert_figures(&mut winner, "matches.past.0", &past);
    winner.click("matches.past.0");
    winner.sees_widget(&losers_row).escape().work("matches.tabs", Action::Select(2));
    assert_figures(&mut winner, "matches.triumph", &[("top-rung.count", "×1"), ("reaper.count", "×0")]);
    winner.work("matches.tabs", Action::Select(3));
    let totals =
        [("ladder.wins", "1"), ("ladder.kills", &kills), ("ladder.average-standing", "1.0"), ("raid.matches", "0")];
    assert_figures(&mut winner, "matches.mode", &totals);
    assert_eq!(shown(&mut winner, "ladder.rank"), "1 of 2");
    winner.work("matches.tabs", Action::Select(4));
    winner.sees_widget("ladder.pinned");
    let [kd, _, efficiency] = won.ratios();
    let best =
        [("place", "1"), ("name", name), ("score", &reward), ("wins", "1"), ("kd", &kd), ("efficiency", &efficiency)];
    assert_figures(&mut winner, "ladder.pinned", &best);
    assert_figures(&mut winner, "ladder.row.0", &best);
    assert_figures(&mut winner, "ladder.row.1", &[("place", "2"), ("name", loser_name), ("losses", "1")]);

    winner.escape();
    winner.tap(Key::KeyK);
    winner.work("frontend.tabs", Action::Select(1)).click("matches.mastery");
    let mastery = [("badge", "FAVORITE"), ("kills", &kills), ("damage-dealt", &damage), ("matches-as-primary", "1")];
    assert_figures(&mut winner, "matches.family.gun.auto", &mastery);
}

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

#[test]
fn a_kill_by_a_grenade_or_a_tentacle_is_told_apart_from_a_skills() {
    let mut fight = Plan::with(&["abilities"]).start();
    let (player, position) = (fight.player, Vec3::NEG_Z * 3.0);
    let summon = |fight: &mut Fight, health| {
        fight.summon(Spawn { position, pools: Some(Pools { health, ..Pools::default() }), ..Spawn::default() })
    };
    let arts = |fight: &mut Fight| Vec::from_iter(fight.heard::<SkillKill>().iter().map(|it| (it.target, it.art)));
    let foe = summon(fight.listen::<SkillKill>().place(Vec3::ZERO, 0.0), 1.0);
    assert_eq!(arts(fight.aim_at(position + Vec3::Y).tap(Key::KeyG).tick(240)), [(foe, Art::Ordnance)]);
    let foe = summon(&mut fight, 11.0);
    let mut blow = Damage::new(player, foe, Source::Gun, Channel::Kinetic, 10.0);
    blow.kinetic.critical = -1.0;
    assert_eq!(arts(fight.tap(Key::KeyT).settle().order(Inflict(blow)).settle()), [(foe, Art::Tentacle)]);
}

#[test]
fn solo_has_no_results_and_no_journey() {
    let mut game = Voyage::new().play();
    game.escape();
    assert!(game.widget("frontend.open-deck").is_some() && game.widget("matches.menu-results").is_none());
    game.click("frontend.open-deck").work("frontend.tabs", Action::Select(1));
    for id in ["matches.journey", "matches.deck-results", "matches.mastery"] {
        assert!(game.widget(id).is_none(), "{id} is offered");
    }
}
