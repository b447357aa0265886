//! The campaign's places, in the real host.

use campaign_contracts::*;
use keel_contracts::{
    glam::{Vec3, vec3},
    topics::{input::Key, scene::Batch},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    terra::LAG_TICKS,
};
use terra_contracts::{firehand::Pouch, *};

fn voyage() -> Voyage {
    Voyage::new().without(&["ai", "enemies", "figures", "maps", "melee", "missions", "singularity"])
}

fn play(voyage: Voyage) -> Campaign {
    let mut game = voyage.play();
    game.listen::<Used>().listen::<Rewarded>().listen::<Arrived>().host.game().tap::<SiteAnswer>();
    game
}

fn feet(game: &mut Campaign) -> Vec3 {
    let player = game.player;
    game.pose(player).position
}

#[track_caller]
fn assert_at(game: &mut Campaign, site: &str) {
    let (feet, site) = (feet(game), game.area().site(site).unwrap().position);
    assert!(feet.distance(site) < 0.1, "{feet} is not {site}");
}

fn interact(game: &mut Campaign) {
    game.tick(2).tap(Key::KeyE).settle();
}

fn used(game: &mut Campaign) -> Vec<String> {
    game.heard::<Used>().into_iter().map(|used| used.site).collect()
}

/// Asks for a site whatever the prompt says, as a changed client could.
fn denial(game: &mut Campaign, site: &str, to: Option<&str>) -> Option<Denial> {
    game.host.game().take::<SiteAnswer>();
    game.request(UseSite { site: site.to_owned(), to: to.map(str::to_owned) }).settle();
    game.host.game().take::<SiteAnswer>().pop().expect("it was not answered").1.denial
}

fn fog(game: &Campaign, area: &str) -> Fog {
    game.told::<Explored>(game.player).unwrap().0.remove(area).unwrap_or_default()
}

fn wound(game: &mut Campaign, amount: f32) {
    let damage = Damage::new(keel_contracts::Entity::NONE, game.player, Source::World, Channel::Kinetic, amount);
    game.order(Inflict(damage)).tick(1);
}

#[test]
fn each_area_brings_its_own_difficulty_and_level() {
    let mut game = play(voyage());
    assert_eq!(game.area().info.kind, AreaKind::Tutorial);
    assert_at(&mut game, "start");
    let body = game.player;
    game.order(Rewarded {
        body,
        reward: Reward { level: Some(7), ..Reward::default() },
        deed: campaign_contracts::Deed::Cache,
    })
    .settle();
    for (area, difficulty, level) in [
        ("core-collapse", Difficulty::ApexThreat, 19),
        ("system-purge", Difficulty::Veteran, 14),
        ("biolab-purge", Difficulty::Operative, 4),
        ("ashfall-basin", Difficulty::Operative, 1),
    ] {
        let encounter = game.travel(area).state::<Encounter>();
        assert_eq!((encounter.difficulty, encounter.recommended_level), (difficulty, level));
        assert_eq!((game.row::<Body>(body).unwrap().level, game.heard::<Arrived>().len()), (7, 1));
        assert_at(&mut game, "start");
    }
    assert_eq!(game.state::<Atlas>().next_toward("moon-station", "core-collapse"), Some("indras-ring"));
    assert!(game.state::<Atlas>().0.values().all(|place| place.venue.is_none()), "Solo has no Raid or Vault");
}

#[test]
fn entering_a_dungeon_shows_its_progress_and_takes_under_a_second_of_ticks() {
    let mut game = play(voyage());
    let body = game.player;
    game.order(Travel { body, area: "grid-collapse".to_owned(), seed: None }).tick(2);
    let text = game.text();
    assert!(text.contains("GRID COLLAPSE") && text.contains('%') && text.contains("level 9"), "{text}");
    game.until(58, |game| game.host.view().get::<Transit>().is_none());
    assert_eq!(game.area().info.id, "grid-collapse");

    let percent = |text: String| text.lines().find_map(|line| line.strip_suffix('%')?.parse::<u32>().ok());
    let shown: Vec<_> = (0..20).filter_map(|_| percent(game.text())).collect();
    assert!(shown[0] < 50 && shown.is_sorted() && shown.last() == Some(&100), "{shown:?}");
}

#[test]
fn the_loading_screen_hides_the_hud_until_it_has_cleared() {
    let mut game = play(voyage());
    let body = game.player;
    game.order(Travel { body, area: "grid-collapse".to_owned(), seed: None }).tick(2);
    game.screens();
    game.until(58, |game| game.host.view().get::<Transit>().is_none());
    game.tick(2);
    let mut stack = || Vec::from_iter(game.screens().into_iter().map(|screen| screen.id));
    let clearing = stack();
    assert!(
        clearing.contains(&slots::TOP.to_owned()) && clearing.ends_with(&["world.loading".to_owned()]),
        "{clearing:?}"
    );
    assert!((0..60).any(|_| !stack().contains(&"world.loading".to_owned())));
}

#[test]
fn the_opening_scene_starts_behind_the_loading_screen() {
    let mut game = Voyage::new().launch();
    game.create(0, "Asha").click("frontend.slot.0").click("frontend.play");
    let mut stacks = (0..600).map(|_| {
        game.tick(1);
        Vec::from_iter(game.screens().into_iter().map(|screen| screen.id))
    });
    let opening = stacks.find(|stack| stack.iter().any(|id| id == "missions.subtitles")).unwrap();
    assert_eq!(opening.last().unwrap(), "world.loading");
}

#[test]
fn quitting_comes_back_to_the_same_place_in_the_same_dungeon() {
    let mut game = play(voyage().lag(LAG_TICKS));
    game.travel("biolab-purge").visit("cache-1");
    interact(&mut game);
    game.visit("fight-3").tick(10);
    let (area, level, explored) = (game.area(), game.state::<Level>(), fog(&game, "biolab-purge"));
    assert!(explored.spent.contains("cache-1"));

    // Another seed for the game, so that only the save can bring the same dungeon back.
    let mut game = game.quit().seed(99).launch();
    assert!(game.choose_solo().text().contains("Biolab Purge"));
    game.enter(0);
    assert!(game.area() == area && game.state::<Level>() == level && fog(&game, "biolab-purge") == explored);
    assert_at(&mut game, "fight-3");

    game.travel("indras-ring").travel("biolab-purge");
    assert!(game.state::<Level>() != level && fog(&game, "biolab-purge").spent.is_empty());
}

#[test]
fn nothing_is_shown_out_of_the_world_and_each_character_has_its_own_place() {
    let mut game = play(voyage());
    let shows_scenery = |game: &mut Campaign| {
        game.screens();
        game.host.take::<Batch>().iter().any(|(feature, _)| &**feature == "world")
    };
    game.travel("ashfall-basin").visit("ridge").tick(10);
    assert!(shows_scenery(&mut game));
    game.leave().settle();
    assert!(game.host.view().get::<Area>().is_none() && !shows_scenery(&mut game));
    assert_eq!(game.create(1, "Bo").enter(1).area().info.id, "moon-station");
    game.leave().enter(0);
    assert_at(&mut game, "ridge");
}

#[test]
fn a_saved_place_that_content_has_lost_falls_back() {
    let mut game = play(voyage());
    game.travel("indras-ring").place(vec3(18.0, 0.0, 5.0), 0.0).tick(10);
    let block =
        |text: String| text.replacen("pieces: [", "pieces: [(kind: Wall, from: (17, 0, 4), to: (19, 3, 6)),", 1);
    let mut game = game.quit().edit("world/rooms/indras-ring.ron", block).launch();
    assert_at(game.enter(0), "start");

    game.travel("core-collapse");
    let rename = |text: String| text.replace("\"core-collapse\"", "\"core-rebuilt\"");
    let files = ["world/areas/open.ron", "world/areas/dungeons.ron", "world/rooms/signatures.ron"];
    let mut game = files.into_iter().fold(game.quit(), |voyage, file| voyage.edit(file, rename)).launch();
    assert_eq!(game.enter(0).area().info.id, "indras-ring");
}

#[test]
fn a_cache_gives_once_a_terminal_speaks_and_a_fabricator_restores() {
    // With `loot`, the second press would pick up what the cache dropped.
    let mut game = play(voyage().without(&["loot"]).lag(LAG_TICKS));
    let player = game.player;
    let magazines = |game: &mut Campaign| game.row::<Pouch>(player).unwrap().magazines;
    let fire = |game: &mut Campaign| _ = game.hold(keel_contracts::topics::input::MouseButton::Left, 20).settle();
    let full = magazines(game.travel("ashfall-basin").visit("cache-1"));
    for is_first in [true, false] {
        fire(&mut game);
        assert_ne!(magazines(&mut game), full);
        interact(&mut game);
        let weapons: Vec<_> = game.heard::<Rewarded>().into_iter().filter_map(|it| it.reward.weapon).collect();
        assert_eq!((weapons.len(), magazines(&mut game) == full), (usize::from(is_first), is_first));
    }

    interact(game.visit("black-box"));
    (0..40).for_each(|_| _ = game.screens());
    assert!(game.text().contains("a friendly code"));

    let whole = game.visit("fabricator").pools(player);
    wound(&mut game, whole.total() * 0.8);
    game.tick(60);
    interact(&mut game);
    assert_eq!((game.pools(player), magazines(&mut game)), (whole, full));
    assert_eq!(used(&mut game), ["cache-1", "cache-1", "black-box", "fabricator"]);
}

#[test]
fn an_extraction_offers_its_destinations_and_a_way_out_leads_back_to_the_gate() {
    let mut game = play(voyage().lag(LAG_TICKS));
    interact(game.travel("indras-ring").visit("dropship"));
    assert!(game.widget("world.go.moon-station").is_some());
    assert!(game.escape().widget("world.go.moon-station").is_none());
    interact(&mut game);
    game.click("world.go.ashfall-basin").arrive(Some("ashfall-basin"));
    assert_at(&mut game, "start");

    interact(game.visit("grid-gate"));
    interact(game.arrive(Some("grid-collapse")).visit("way-out"));
    game.click("world.go.ashfall-basin").arrive(Some("ashfall-basin"));
    assert_at(&mut game, "grid-gate");
    assert_eq!(used(&mut game), ["dropship", "grid-gate", "way-out"]);
}

#[test]
fn a_site_is_refused_from_afar_in_the_wrong_vision_or_to_the_dead() {
    let mut game = play(voyage());
    assert_eq!(denial(&mut game, "shuttle", None), Some(Denial::TooFar));
    assert_eq!(denial(&mut game, "start", None), Some(Denial::Unknown));
    assert_eq!(denial(&mut game, "no such site", None), Some(Denial::Unknown));
    assert_eq!(denial(game.visit("shuttle"), "shuttle", Some("core-collapse")), Some(Denial::Unknown));
    assert_eq!(denial(game.visit("glyph"), "glyph", None), Some(Denial::NeedsVision(VisionMode::Ultraviolet)));
    assert!(game.tick(2).host.view().topic_json("terra.hud.prompt").unwrap().to_string().contains("Ultraviolet"));
    assert!(used(&mut game).is_empty());

    (0..3).for_each(|_| _ = game.tap(Key::KeyV).tick(10));
    assert_eq!(denial(&mut game, "glyph", None), None);
    wound(&mut game, 1e6);
    assert_eq!(denial(&mut game, "glyph", None), Some(Denial::Unable));
}

#[test]
fn a_locked_area_bars_its_gate_and_says_why() {
    let mut game = play(Voyage::new().without(&["ai", "figures", "maps"]));
    game.travel("ashfall-basin").skip_scene().visit("core-gate");
    let why = game.told::<Locks>(game.player).unwrap().areas.remove("core-collapse").expect("the story locks it");
    assert_eq!(denial(&mut game, "core-gate", None), Some(Denial::Locked(why.clone())));
    assert!(game.tick(2).host.view().topic_json("terra.hud.prompt").unwrap().to_string().contains(&why));
    game.tick(20);
    assert_eq!(game.area().info.id, "ashfall-basin");
}

#[test]
fn a_fall_in_training_costs_only_shield_and_a_respawn_goes_to_the_checkpoint() {
    let mut game = play(voyage());
    let body = game.player;
    let whole = game.visit("slide").pools(body).total();
    game.down(Key::KeyW).until(240, |game| game.pose(body).position.y < -1.0);
    game.up(Key::KeyW).until(60, |game| game.pose(body).grounded);
    let back = feet(&mut game);
    assert!(back.y == 0.0 && (-55.5..-53.0).contains(&back.z), "{back}");
    assert!(game.pools(body).total() < whole);
    for _ in 0..15 {
        game.place(vec3(0.0, -6.0, -59.5), 0.0).tick(2);
    }
    let Pools { shield, armor, health } = game.pools(body);
    assert_eq!((shield, armor.round(), health), (0.0, 100.0, 200.0));

    game.order(Checkpoint { body, site: "gallery".to_owned() }).order(Respawned(body)).settle();
    assert_at(&mut game, "gallery");
}

#[test]
fn a_fall_in_the_field_hurts_but_never_kills() {
    let mut game = play(voyage());
    let body = game.player;
    let whole = game.travel("ashfall-basin").pools(body).total();
    for _ in 0..15 {
        game.place(vec3(0.0, Level::ABYSS_M + 3.0, 0.0), 0.0).tick(2);
    }
    assert!(game.pose(body).is_alive() && game.pools(body).total() < whole / 4.0);
}

#[test]
fn fog_clears_where_the_player_has_been_and_a_swap_changes_nothing() {
    let mut game = play(voyage().without(&["firehand", "omnivisor", "vision"]));
    let area = game.travel("ashfall-basin").area();
    let clear = |game: &Campaign| {
        ["start", "plaza", "foundry"].map(|id| fog(game, "ashfall-basin").is_clear(area.site(id).unwrap().position))
    };
    assert_eq!(clear(&game), [true, false, false]);
    game.visit("foundry").tick(10).swap("world").tick(10);
    assert_eq!(clear(&game), [true, false, true]);
    assert_at(&mut game, "foundry");
    assert!(game.area() == area && game.heard::<Arrived>().len() == 1);
}

#[test]
fn a_mod_adds_an_area_with_content_alone_and_a_broken_room_fails_the_check() {
    let page = std::fs::read_to_string(keel_tests::root().join("docs/terra/world.md")).unwrap();
    let examples = page.split("```ron\n// ").skip(1).filter_map(|block| block.split("```").next()?.split_once('\n'));
    let modded =
        examples.fold(voyage(), |voyage, (file, text)| voyage.edit(&format!("world/{file}"), |_| text.to_owned()));
    assert_eq!(modded.check(), []);
    let mut game = play(modded);
    assert!(game.travel("old-cistern").area().site("hoard").is_some());

    let broken = game.quit().edit("world/rooms/mine.ron", |text| text.replace("kind: Ledge", "kind: Wall"));
    let problems: Vec<_> = broken.check().iter().map(ToString::to_string).collect();
    assert!(problems.iter().any(|it| it.contains("the Vault from") && it.contains("mine.ron:")), "{problems:?}");
}
