//! What a match counts, and the records that it goes into.

use super::*;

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
    winner.sees_widget(&losers_row).escape();
    assert!(winner.widget("matches.past.0").unwrap().autofocus, "the way back leads to the match's row");
    winner.work("matches.tabs", Action::Select(2));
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
