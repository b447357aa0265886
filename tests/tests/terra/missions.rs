//! Missions in the whole game: the story from end to end, saves, the locator, the check, and a mod.

use campaign_contracts::*;
use keel_contracts::{
    Entity, TICK_HZ,
    topics::{input::Key, scene::Camera},
};
use keel_tests::{
    Trace,
    campaign::{Campaign, Voyage},
    root,
    terra::LAG_TICKS,
};
use std::fs;
use stock_contracts::Bindings;
use terra_contracts::{Body, Channel, Damage, Inflict, Pose, Source, Vision, slots::Objective};

/// Enemies that stand still keep these tests about missions.
fn voyage() -> Voyage {
    Voyage::new().without(&["ai", "figures", "maps"])
}

/// With a tutorial of just these steps.
fn with_tutorial(voyage: Voyage, tasks: &[&str]) -> Voyage {
    let steps =
        tasks.iter().enumerate().map(|(at, task)| format!(r#"(id: "s{at}", goal: "Goal {at}", task: {task}),"#));
    let steps: String = steps.collect();
    voyage.edit("missions/missions/prologue.ron", |_| {
        format!(r#"{{"drill": (title: "Drill", sets: ["trained"], steps: [{steps}])}}"#)
    })
}

fn journal(game: &Campaign) -> Journal {
    game.told(game.player).expect("there is no journal")
}

fn primary(game: &Campaign) -> Entry {
    let Journal { entries, primary, .. } = journal(game);
    entries.into_iter().find(|entry| primary == Some(Primary::Mission(entry.id.clone()))).expect("there is no Primary")
}

fn goal(game: &Campaign) -> String {
    primary(game).goals.pop().unwrap().text
}

fn locator(game: &mut Campaign) -> Option<Objective> {
    let claims = game.host.view().topic_json("terra.hud.objective")?;
    serde_json::from_value(claims.get("missions")?.clone()).ok()
}

#[track_caller]
fn assert_locates(game: &mut Campaign, site: &str) {
    let (objective, area) = (locator(game).expect("the locator is off"), game.area());
    assert!(area.site(site).unwrap().holds(objective.position), "it points at {objective:?}, and not {site}");
}

fn foes(game: &mut Campaign) -> Vec<Entity> {
    let poses = game.rows::<Pose>();
    game.rows::<Foe>().into_keys().filter(|foe| poses.get(foe).is_some_and(Pose::is_alive)).collect()
}

fn slay(game: &mut Campaign, target: Entity) {
    game.order(Inflict(Damage::new(Entity::NONE, target, Source::Skill, Channel::Kinetic, 1e6))).tick(1);
}

/// Stands at a site, in the vision mode that it needs, and presses Interact.
fn interact(game: &mut Campaign, site: &str) {
    let (needs, player) = (game.visit(site).area().site(site).unwrap().needs_vision, game.player);
    while needs.is_some_and(|mode| game.row::<Vision>(player).unwrap_or_default().mode != mode) {
        game.tap(Key::KeyV).tick(10).settle();
    }
    game.tick(2).tap(Key::KeyE).settle().settle();
}

/// Does the Primary's next errand, with shortcuts for walking and for shooting.
#[track_caller]
fn run_errand(game: &mut Campaign) {
    let before = primary(game);
    let (errand, Whither { area, site }) = before.next.clone().unwrap();
    if game.area().info.id != area {
        let locked = game.told::<Locks>(game.player).unwrap().areas.remove(&area);
        assert_eq!(locked, None, "{} leads to {area}", before.id);
        game.travel(&area);
    }
    match errand {
        Errand::Reach | Errand::Fight | Errand::Hold => _ = game.visit(&site),
        Errand::Use | Errand::Talk => interact(game, &site),
        Errand::Watch => {}
    }
    for _ in 0..200 {
        if !journal(game).entries.contains(&before) {
            if game.widget("missions.play-on").is_none() {
                game.arrive(None);
            }
            return;
        }
        foes(game).into_iter().for_each(|foe| slay(game, foe));
        if matches!(errand, Errand::Use | Errand::Talk | Errand::Watch) {
            let exits = game.area().site(&site).unwrap().kind.exits().to_vec();
            let buttons = exits.iter().map(|area| format!("world.go.{area}"));
            let mut buttons = buttons.chain(["missions.accept", "missions.skip"].map(String::from));
            if let Some(id) = buttons.find(|id| game.widget(id).is_some()) {
                game.click(&id);
            }
        }
        game.tick(15);
    }
    panic!("{before:#?} was not done, among:\n{}", game.text());
}

#[test]
fn following_the_primary_finishes_the_campaign_and_every_sub_mission() {
    let brisk = |text: String| text.replace("wave_gap_seconds: 2", "wave_gap_seconds: 0");
    let mut game = voyage().without(&["omnivisor", "singularity"]).edit("missions/director.ron", brisk).play();
    let (player, mut levels) = (game.player, Vec::new());
    while !journal(&game).campaign_complete {
        let mission = primary(&game);
        run_errand(&mut game);
        if mission.next.unwrap().1.site == "exit" {
            levels.push(game.row::<Body>(player).unwrap().level);
        }
    }
    assert_eq!(levels, [5, 10, 15, 20]);
    assert!(game.text().contains("14 / 14") && game.text().contains("Asha, HAVOC unit"));
    game.click("missions.play-on");
    while journal(&game).primary.is_some() {
        run_errand(&mut game);
    }
    let entries = journal(&game).entries;
    assert!(entries.len() == 18 && entries.iter().all(|entry| entry.standing == Standing::Done));
    assert_eq!(locator(&mut game), None);

    game.travel("biolab-purge");
    assert_eq!(goal(&game), "Break into the biolab");
    let text = game.leave().click("frontend.slot.0").text();
    assert!(text.contains("Campaign complete"), "{text}");
}

#[test]
fn a_new_character_sees_kailashia_to_its_end_and_is_then_taught_with_their_own_controls() {
    let rebound = |text: String| text.replace("Key(ShiftLeft)", "Key(KeyG)");
    let mut game = voyage().lag(LAG_TICKS).edit("combat/controls.ron", rebound).launch();
    let trace = Trace::of(&mut game.host, &["terra.hud.comms"]);
    game.create(0, "Asha").enter(0).tick(2 * TICK_HZ);
    game.host.take::<Camera>();
    assert!(game.text().contains("K A I L A S H I A") && !game.text().contains("HEALTH"));
    let cameras = game.host.take::<Camera>();
    assert_eq!(&*cameras.iter().max_by_key(|(_, camera)| camera.priority).unwrap().0, "missions");

    let seconds = 2 + game.until(45 * TICK_HZ, |fight| {
        fight.told::<Journal>(fight.player).is_some_and(|journal| journal.entries[0].goals.len() == 2)
    }) / TICK_HZ;
    assert!((30..=40).contains(&seconds), "it took {seconds} s");
    game.tick(2);
    let speakers: Vec<_> = trace.take("terra.hud.comms").into_iter().map(|line| line["speaker"].clone()).collect();
    assert_eq!(speakers, ["Val", "Dea", "Val", "The Hive", "Dea", "Val", "Dea", "Dea"]);
    let text = game.text();
    assert!(text.contains("Follow the gold marker") && text.contains("G\nSprint"), "{text}");
    assert_locates(&mut game, "walk");
}

#[test]
fn the_shuttle_is_sealed_until_its_step_and_the_sector_until_training_is_done() {
    let tasks = [r#"Reach("moon-station/walk")"#, r#"Use("moon-station/shuttle"), sealed: "Not yet, soldier""#];
    let mut game = with_tutorial(voyage(), &tasks).play();
    let locked = |game: &Campaign, area: &str| game.told::<Locks>(game.player).unwrap().areas.remove(area);
    interact(&mut game, "shuttle");
    assert_eq!((game.area().info.id.as_str(), goal(&game).as_str()), ("moon-station", "Goal 0"));
    assert_eq!(locked(&game, "ashfall-basin").unwrap(), "Finish your training first");

    run_errand(&mut game);
    run_errand(&mut game);
    assert_eq!((game.area().info.id.as_str(), locked(&game, "ashfall-basin")), ("indras-ring", None));
    assert!(locked(&game, "biolab-purge").is_some());
}

#[test]
fn the_locator_follows_the_one_primary_through_a_briefing_and_across_areas() {
    let mut game = with_tutorial(voyage(), &[r#"Reach("moon-station/start")"#]).lag(LAG_TICKS).play();
    assert_locates(&mut game, "shuttle");
    assert_locates(game.travel("indras-ring"), "indra");
    interact(&mut game, "indra");
    assert!(game.text().contains("Fallen Star"));
    assert_eq!(primary(game.escape()).standing, Standing::Offered);
    interact(&mut game, "indra");
    assert_locates(game.click("missions.accept"), "dropship");
    assert_locates(game.travel("ashfall-basin"), "crash-site");

    let extraction = Whither { area: "ashfall-basin".to_owned(), site: "extraction".to_owned() };
    game.request(SetPrimary(Some(Primary::Site(extraction)))).settle();
    assert_locates(&mut game, "extraction");
    game.request(SetPrimary(None)).settle();
    assert_eq!(locator(&mut game), None);
}

#[test]
fn a_fight_starts_over_after_a_death_or_a_quit_and_a_reset_starts_the_story_over() {
    let tasks = [r#"Reach("moon-station/wall-run")"#, r#"Fight("moon-station/gallery", "gallery")"#];
    let mut game = with_tutorial(voyage(), &tasks).play();
    run_errand(&mut game);
    let tally = |game: &mut Campaign| game.visit("gallery").widget("missions.tally").unwrap().text;
    let kill_one = |game: &mut Campaign| {
        assert_eq!((tally(game).as_str(), foes(game).len()), ("0 / 4", 2));
        let foe = foes(game)[0];
        slay(game, foe);
        assert_eq!(tally(game), "1 / 4");
    };
    kill_one(&mut game);
    let (last, player) = (foes(&mut game)[0], game.player);
    assert!(locator(&mut game).unwrap().position.distance(game.pose(last).position) < 2.0);
    game.swap("missions").tick(2);
    assert_eq!(foes(&mut game), [last]);

    slay(&mut game, player);
    for _ in 0..60 {
        if game.widget("frontend.respawn").is_some_and(|button| !button.disabled) {
            break;
        }
        game.tick(30);
    }
    game.click("frontend.respawn").settle();
    assert!(game.area().site("wall-run").unwrap().holds(game.pose(player).position));
    assert!(!foes(&mut game).contains(&last));
    kill_one(&mut game);

    let mut game = game.relaunch();
    assert_eq!(goal(game.enter(0)), "Goal 1");
    kill_one(&mut game);

    game.leave();
    assert!(foes(&mut game).is_empty());
    game.click("frontend.slot.0").click("frontend.reset").click("frontend.proceed").click("frontend.confirm");
    assert_eq!(goal(game.enter(0)), "Goal 0");
}

#[test]
fn without_enemies_a_fight_passes_with_a_note() {
    let voyage = with_tutorial(voyage().without(&["enemies"]), &[r#"Fight("moon-station/gallery", "gallery")"#]);
    let mut game = voyage.play();
    assert_eq!(journal(game.visit("gallery")).entries[0].standing, Standing::Done);
    assert!(game.toasts().iter().any(|toast| toast.contains("this fight passes")));
}

#[test]
fn an_id_that_another_feature_lacks_fails_the_check_with_its_place_and_a_fix() {
    let missions = r#"{"typos": (title: "Typos", steps: [
        (id: "a", goal: "", task: Reach("ashfal-basin/depot")),
        (id: "b", goal: "", task: Reach("ashfall-basin/deport")),
        (id: "c", goal: "", task: Use("ashfall-basin/depot")),
    ], reward: (
        weapon: "smg_precison",
        ship: "kestral",
    ))}"#;
    let encounters = r#"{"typos": (waves: [(groups: [{"corp-gaurd": 1}])])}"#;
    let voyage = Voyage::new().edit("missions/missions/typos.ron", |_| missions.to_owned());
    let problems = voyage.edit("missions/encounters/typos.ron", |_| encounters.to_owned()).check();
    let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
    for (place, words) in [
        ("missions/typos.ron:2:", r#"did you mean "ashfall-basin"?"#),
        ("missions/typos.ron:3:", r#"did you mean "ashfall-basin/depot"?"#),
        ("missions/typos.ron:4:", "usable"),
        ("missions/typos.ron:6:", r#"did you mean "smg_precision"?"#),
        ("missions/typos.ron:7:", r#"did you mean "kestrel"?"#),
        ("encounters/typos.ron:1:", r#"did you mean "corp-guard"?"#),
    ] {
        assert!(problems.iter().any(|it| it.contains(place) && it.contains(words)), "{place} {words}: {problems:#?}");
    }
}

#[test]
fn a_mission_that_no_open_way_leads_to_fails_the_check() {
    let vault = r#"{"vault": (
        name: "Vault", summary: "", kind: Dungeon, recommended_level: 1, degrees: (0, 0), theme: "grid",
        route: [(role: "entry"), (role: "exit")],
        sites: {"start": (name: "In", kind: Volume), "exit": (name: "Out", kind: Gate("indras-ring"))},
    )}"#;
    // The last two dungeons are shut until this mission is done.
    let check = |entered_from: &[&str], task: &str| {
        let mission = format!(
            r#"{{"key": (title: "Key", needs: ["trained"], sets: ["key"], steps: [(id: "a", goal: "", task: {task})])}}"#
        );
        let ways =
            entered_from.iter().map(|area| format!(r#"{area:?}: (sites: {{"way-out": (kind: Gate("vault"))}}),"#));
        let shut = |text: String, flag: &str| text.replace(&format!("[{flag:?}]"), &format!(r#"[{flag:?}, "key"]"#));
        let voyage = Voyage::new()
            .edit("world/areas/vault.ron", |_| vault.to_owned())
            .edit("missions/missions/key.ron", |_| mission)
            .edit("missions/areas.ron", |text| shut(shut(text, "system-codes"), "core-exposed"));
        voyage.bench.write("mods/way/mod.ron", r#"Mod(name: "way", version: "1.0.0")"#);
        voyage.bench.write("mods/way/content/world/areas.ron", format!("{{{}}}", ways.collect::<String>()));
        voyage.check().iter().map(ToString::to_string).collect::<String>()
    };
    let in_the_vault = r#"Reach("vault/start")"#;
    assert_eq!(check(&["biolab-purge", "core-collapse"], in_the_vault), "");
    assert_eq!(check(&[], r#"Reach("ashfall-basin/core-gate")"#), "");
    for (entered_from, task, words) in [
        (&[][..], in_the_vault, r#"no reachable area named "vault""#),
        (&["system-purge", "core-collapse"], in_the_vault, r#"no open way leads to "vault""#),
        (&[], r#"Use("ashfall-basin/core-gate")"#, r#"which would open "core-collapse""#),
        (&[], r#"Fight("indras-ring/start", "gallery")"#, r#"no reachable combat area named "indras-ring""#),
    ] {
        let problems = check(entered_from, task);
        assert!(problems.contains(words) && problems.contains("key.ron:1:"), "{task}: {problems}");
    }
}

#[test]
fn one_typo_in_a_place_is_one_error() {
    for (task, message) in [
        (r#"Reach("ashfal-basin/nest")"#, r#"no reachable area named "ashfal-basin""#),
        (r#"Reach("moon-station/pt")"#, r#"no site named "moon-station/pt""#),
    ] {
        let problems = with_tutorial(voyage(), &[task]).check();
        assert_eq!(Vec::from_iter(problems.iter().map(|problem| problem.message.as_str())), [message]);
    }
}

#[test]
fn every_action_that_a_hint_may_name_is_one_that_the_game_has() {
    let bindings = Voyage::new().without(&["ai", "figures"]).play().host.view().get::<Bindings>().unwrap();
    let text = fs::read_to_string(root().join("content/missions/actions.ron")).unwrap();
    let actions: Vec<_> = text.split('"').skip(1).step_by(2).collect();
    let unknown = Vec::from_iter(actions.iter().filter(|action| bindings.action(action).is_none()));
    assert!(actions.len() > 30 && unknown.is_empty(), "{unknown:?}");
}

#[test]
fn the_mod_in_the_manual_adds_a_mission_with_content_alone() {
    let voyage = with_tutorial(voyage(), &[r#"Reach("moon-station/start")"#]);
    let page = fs::read_to_string(root().join("docs/terra/missions.md")).unwrap();
    for block in page.split("```ron\n// ").skip(1) {
        let (file, rest) = block.split_once('\n').unwrap();
        voyage.bench.write(format!("mods/lights-out/{file}"), rest.split("```").next().unwrap());
    }
    assert_eq!(voyage.check(), []);
    let mut game = voyage.play();
    game.listen::<Rewarded>().request(SetPrimary(Some(Primary::Mission("lights-out".to_owned())))).settle();
    for expected in ["Get the briefing from Val", "Clear the depot", "Switch off the relay"] {
        assert_eq!(goal(&game), expected);
        run_errand(&mut game);
    }
    assert_eq!(game.heard::<Rewarded>().pop().unwrap().reward.weapon.unwrap(), "smg_precision");
}
