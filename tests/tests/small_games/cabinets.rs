//! The arcade cabinets on Indra's Ring.

use arcade_contracts::AtCabinet;
use campaign_contracts::Overlay;
use keel_contracts::{
    Entity,
    glam::{Vec2, Vec3, vec3},
    topics::{
        ChildWorlds, Pause,
        display::Display,
        input::{Focus, Key, PadButton, Typed},
        scene::Batch,
        ui::{Action, UiAction},
    },
};
use keel_runtime::World;
use keel_tests::{
    Ran,
    campaign::{Campaign, SAVES, Voyage},
    online::Serve,
    realm::HUB,
};
use raid_contracts::{AwardPoints, RaidState};
use std::{collections::BTreeSet, f32::consts::TAU};
use stock_contracts::{Bindings, Device, Menu};
use terra_contracts::{Channel, Damage, Inflict, Source, slots::Prompt};
use typing_contracts::outpace::{Flight, Outpaced};

/// Where a player stands to play each.
const DEFENCE: Vec3 = vec3(1.5, 0.0, 12.05);
const OUTPACE: Vec3 = vec3(0.0, 0.0, 12.05);
/// Long enough for the camera to reach a screen.
const APPROACH_TICKS: u32 = 40;

/// What the arcade has no use for, and would only take time to load.
const UNUSED: [&str; 22] = [
    "abilities",
    "ai",
    "character-screen",
    "crafting",
    "economy",
    "enemies",
    "inventory",
    "ledger",
    "loot",
    "maps",
    "melee",
    "missions",
    "singularity",
    "wardrobe",
    "chat",
    "companion-api",
    "ladder",
    "season-pass",
    "social",
    "tasks",
    "trust",
    "inspector",
];

fn voyage() -> Voyage {
    Voyage::new().without(&UNUSED)
}

fn on_the_ring(voyage: Voyage) -> Campaign {
    let mut game = voyage.play();
    game.travel("indras-ring");
    game
}

fn start(game: &mut Campaign, spot: Vec3) {
    game.place(spot, std::f32::consts::PI).tick(3).tap(Key::KeyE).tick(APPROACH_TICKS);
    assert_eq!(game.host.children().count(), 1, "{:?}", game.toasts());
}

fn flying(voyage: Voyage) -> Campaign {
    let mut game = on_the_ring(voyage);
    start(&mut game, DEFENCE);
    game.tap(Key::Space).tick(3);
    game
}

fn inside(game: &mut Campaign) -> &mut World {
    game.host.children().next().expect("no cabinet is running").1
}

fn raid(game: &mut Campaign) -> RaidState {
    inside(game).get().unwrap()
}

fn walk_away(game: &mut Campaign) {
    game.escape().click("arcade.leave").tick(2);
}

/// Has the `keel` program continue the saved game with these steps.
fn resume(voyage: &Voyage, steps: &str, flags: &[&str]) -> Ran {
    let script = format!(
        r#"[
        Wait(3), Click("frontend.start"), Wait(3), Click("frontend.solo"), Wait(3), Click("frontend.play"), Wait(30),
        Down("KeyS"), Until(Text("PLAY: OUTPACE"), 200), Up("KeyS"), Wait(20), {steps}]"#
    );
    voyage.bench.write("arcade.ron", script);
    let run = ["run", "terra-firma", "--script", "arcade.ron", "--data-dir", SAVES];
    voyage.bench.keel(&[&run[..], flags, &UNUSED.map(|feature| ["--without", feature]).concat()].concat()).succeeded()
}

#[test]
fn a_script_walks_to_a_cabinet_plays_and_walks_away() {
    let voyage = on_the_ring(voyage()).quit();
    let steps = r#"
        Down("KeyD"), Until(Text("PLAY: PLANET DEFENCE"), 60), Up("KeyD"), Wait(20), Expect(NoText("HIGH SCORES")),

        Tap("KeyE"), Until(Widget("raid.play"), 40), Expect(Text("HIGH SCORES")),
        Tap("Enter"), Until(NoWidget("raid.play"), 10), Down("KeyW"), Down("Space"), Wait(40), Up("KeyW"), Up("Space"),

        Tap("Escape"), Expect(NoWidget("menu.resume")), Tap("ArrowDown"), Tap("Enter"), Until(Text("PLAY: PLANET DEFENCE"), 60),
        Down("KeyW"), Wait(40), Up("KeyW"), Expect(NoText("PLANET DEFENCE")), Expect(Below("terra.combat.me", "pose.position.2", 11)),
    "#;
    let ran = resume(&voyage, steps, &["--trace", "keel.world.children"]);
    let [opened, closed] = &ran.traced("keel.world.children")[..] else { panic!("{}", ran.stdout) };
    assert_eq!((opened[0]["experience"].as_str(), closed.is_null()), (Some("cabinets/planet-defence"), true));
}

#[test]
fn no_cabinet_is_offered_to_the_fallen() {
    let mut game = on_the_ring(voyage());
    let is_offered = |game: &Campaign| game.host.view().claimants::<Prompt>().iter().any(|(by, _)| &**by == "arcade");
    game.place(DEFENCE, std::f32::consts::PI).tick(3);
    assert!(is_offered(&game));
    let blow = Inflict(Damage::new(Entity::NONE, game.player, Source::Gun, Channel::Kinetic, 1e6));
    game.order(blow).tick(3);
    assert!(!game.me().pose.is_alive());
    assert!(!is_offered(&game));
}

#[test]
fn a_cabinets_cards_name_the_controls_of_the_device_in_use() {
    let mut game = on_the_ring(voyage());
    game.place(DEFENCE, std::f32::consts::PI).tick(3);
    assert!(game.text().contains("Space fires"));
    game.tap(PadButton::LeftStick).tick(1);
    assert!(game.text().contains("A fires"));
    game.tap(PadButton::DPadDown).tick(APPROACH_TICKS);
    assert_eq!(inside(&mut game).get::<Bindings>().unwrap().device, Device::Pad);
    game.tap(PadButton::Start).tick(2);
    let paused = game.text();
    assert!(paused.contains("Walk away") && paused.contains("A fires") && !paused.contains("Space fires"), "{paused}");
}

#[test]
fn a_cabinets_music_and_sounds_are_heard_until_the_player_walks_away() {
    const TUNE: &str =
        r#"(bpm: 60, tracks: [(voices: [(wave: Sine, seconds: 4, volume: 0.3)], patterns: ["A7 - - -"])])"#;
    let voyage = on_the_ring(voyage()).quit();
    for (file, ron) in [
        ("mod.ron", r#"Mod(name: "tones", version: "1.0.0")"#),
        ("content/outpace/music.ron", &format!("(rest: {TUNE})")),
        ("content/outpace/sounds.ron", "(slip: (voices: [(wave: Sine, hz: 5000, seconds: 0.5, volume: 0.3)]))"),
    ] {
        voyage.bench.write(format!("mods/tones/{file}"), ron);
    }
    let steps = r#"Tap("KeyE"), Until(Widget("outpace.fly"), 60), Tap("Enter"), Wait(60), Type("1"), Wait(28),
        Tap("Escape"), Click("arcade.leave"), Wait(117)"#;
    resume(&voyage, steps, &["--mods", "mods", "--sound", "heard.wav"]);

    let wav = std::fs::read(voyage.bench.path("heard.wav")).unwrap();
    let rate = f32::from(u16::from_le_bytes([wav[24], wav[25]]));
    let left = Vec::from_iter(wav[44..].chunks(4).map(|frame| f32::from(i16::from_le_bytes([frame[0], frame[1]]))));
    // Whether a tone is in the tenth of a second that starts so long before the end.
    let holds = |hz: f32, seconds: f32| {
        let samples = &left[left.len() - (seconds * rate) as usize..][..rate as usize / 10];
        let turned = samples
            .iter()
            .zip(0_u16..)
            .map(|(sample, nth)| sample * Vec2::from_angle(TAU * hz * f32::from(nth) / rate));
        turned.sum::<Vec2>().length() / samples.len() as f32 > 50.0
    };
    let heard = [2.7, 2.4, 0.1].map(|seconds| [holds(3520.0, seconds), holds(5000.0, seconds)]);
    assert_eq!(heard, [[true, false], [true, true], [false, false]]);
}

#[test]
fn the_keys_fly_the_craft_while_the_character_stands_still_and_leaving_leaves_nothing_behind() {
    let mut game = flying(voyage());
    let (craft, feet) = (raid(&mut game).craft, game.me().pose.position);
    game.tick(120).hold(Key::KeyW, 20);
    assert!(!raid(&mut game).is_demo() && raid(&mut game).craft.y < craft.y);
    assert_eq!(game.me().pose.position, feet);
    let worlds_on_show = |game: &mut Campaign| {
        game.screens();
        Vec::from_iter(game.host.take::<Batch>().into_iter().filter_map(|(_, batch)| batch.material.world))
    };
    assert_eq!(worlds_on_show(&mut game), ["planet-defence"]);

    walk_away(&mut game);
    game.hold(Key::KeyS, 40);
    assert_eq!((game.host.children().count(), worlds_on_show(&mut game).len()), (0, 0));
    let world = game.host.view();
    assert!(!world.is_active("rescue-raid") && world.get::<AtCabinet>().is_none());
    assert!(world.claimants::<ChildWorlds>().is_empty() && world.claimants::<Menu>().is_empty());
    assert!(world.claimants::<Overlay>().is_empty() && world.claimants::<Pause>().is_empty());
}

#[test]
fn a_menu_over_a_cabinet_pauses_its_game_and_the_players_settings_apply_inside() {
    let mut game = flying(voyage());
    let moves = |game: &mut Campaign| {
        let before = raid(game).frame;
        game.tick(5);
        raid(game).frame > before
    };
    assert!(!moves(game.escape()));
    game.click("arcade.settings")
        .post(UiAction { id: "settings.reduced_motion".into(), kind: Action::Toggle(true) })
        .tick(3);
    assert!(inside(&mut game).get::<Display>().unwrap().reduced_motion);
    assert!(moves(game.escape().escape()));
    game.post(Focus { focused: false }).tick(2);
    assert!(!moves(&mut game));
    assert!(moves(game.click("menu.resume")));
}

#[test]
fn starting_over_brings_back_the_title_of_a_run_that_is_under_way() {
    let steps = r#"Tap("KeyE"), Until(Widget("outpace.fly"), 60), Tap("Enter"), Until(NoWidget("outpace.fly"), 10),
        Tap("Escape"), Click("arcade.restart"), Until(Widget("outpace.fly"), 10), Expect(NoWidget("arcade.resume"))"#;
    resume(&on_the_ring(voyage()).quit(), steps, &[]);
}

#[test]
fn a_swap_changes_the_cabinets_game_in_mid_play() {
    let mut game = flying(voyage());
    let (sender, swaps) = std::sync::mpsc::channel();
    inside(&mut game).trace(vec!["keel.feature.swapped".into()], move |swap| _ = sender.send(swap.value));
    inside(&mut game).post(&AwardPoints(700));
    let before = raid(game.escape().escape());
    game.swap("rescue-raid").swap("arcade").tick(5);
    assert_eq!(Vec::from_iter(swaps.try_iter().map(|swap| swap["feature"].clone())), ["rescue-raid"]);
    let after = raid(&mut game);
    assert_eq!((after.score, after.frame), (700, before.frame + 5));
}

#[test]
fn a_high_score_is_a_triumph_once_and_for_good() {
    let mut game = flying(voyage());
    let score = |game: &mut Campaign, points| {
        inside(game).post(&AwardPoints(points));
        game.tick(5);
        Vec::from_iter(game.toasts().into_iter().filter(|toast| toast.contains("Triumph")))
    };
    assert!(score(&mut game, 4999).is_empty());
    assert_eq!(score(&mut game, 1), ["Triumph earned: Colony Keeper"]);
    assert!(score(&mut game, 250).is_empty());
    walk_away(&mut game);

    let mut game = game.relaunch();
    game.enter(0).place(DEFENCE, 0.0).tick(3);
    let card = game.text();
    assert!(card.contains("Colony Keeper\nEARNED") && card.contains("Your best: 5,250"), "{card}");
    game.leave().create(1, "Bren").enter(1).travel("indras-ring").place(DEFENCE, 0.0).tick(3);
    let card = game.text();
    assert!(card.contains("Colony Keeper") && !card.contains("EARNED"), "{card}");
}

/// The authority cannot check a score, so all that follows from one is here: with every feature of the game running, it
/// changes two rows.
#[test]
fn any_score_at_all_earns_nothing_but_the_triumph() {
    let mut game = on_the_ring(Voyage::new());
    start(&mut game, OUTPACE);
    let (sender, traced) = std::sync::mpsc::channel();
    game.authority().trace(vec![String::new()], move |message| _ = sender.send(message.topic));
    let topics = |game: &mut Campaign| {
        game.tick(10);
        BTreeSet::from_iter(traced.try_iter())
    };
    let usual = topics(&mut game);
    inside(&mut game).post(&Outpaced { score: u64::MAX, skies: u8::MAX, tally: Default::default() });
    let then = topics(&mut game);
    let new = Vec::from_iter(then.difference(&usual).filter(|topic| !topic.starts_with("keel.")));
    assert_eq!(new, ["arcade.triumphs.enter", "arcade.triumphs.honours", "terra.realm.side-triumphs"]);
}

#[test]
fn online_the_server_keeps_the_triumph_and_the_journey_counts_it() {
    let server = Serve::new().starting_in(HUB).trace("terra.matches.showcase").trace("terra.realm.definitions").start();
    let mut asha = server.player("Asha");
    asha.down(Key::KeyS);
    asha.sees("PLAY: OUTPACE").up(Key::KeyS).tick(20).tap(Key::KeyE);
    asha.wait("the cabinet starts", |asha| asha.host.children().count() == 1);
    inside(&mut asha).post(&Outpaced { score: 5400, skies: 5, tally: Default::default() });
    asha.wait("the Triumph", |asha| asha.toasts().contains(&"Triumph earned: Ahead of the Night".to_owned()));
    asha.escape().click("arcade.leave").tick(5).tap(Key::KeyK);
    asha.sees_widget("matches.journey").click("matches.journey");
    assert_eq!(asha.widget("matches.career.triumphs-earned").unwrap().text, "1");
    server.until("the companion API's copy", |server| {
        let told = |topic| server.traced(topic).iter().any(|it| it.to_string().contains("ahead-of-the-night"));
        told("terra.matches.showcase") && told("terra.realm.definitions")
    });
    asha.work("matches.tabs", Action::Select(2));
    let card = format!("{:?}", asha.widget("arcade.triumph.ahead-of-the-night"));
    assert!(card.contains("EARNED"), "{card}");
}

#[test]
fn outpace_is_typed_in_its_cabinet_and_has_a_triumph_of_its_own() {
    let mut game = on_the_ring(voyage());
    start(&mut game, OUTPACE);
    game.post(UiAction { id: "outpace.fly".into(), kind: Action::Click }).tick(3);
    let ahead = |game: &mut Campaign| inside(game).get::<Flight>().expect("no run has started").ahead;
    let line = ahead(&mut game);
    for letter in line.chars().take(8) {
        game.post(Typed { text: letter.into(), sub_tick: 0.5, is_repeat: false }).tick(8);
    }
    assert!(ahead(&mut game).starts_with(&line[8..12]), "{line}");

    // The cabinet's own Resume is enough.
    game.escape().click("arcade.resume").tick(3);
    game.post(Typed { text: line[8..9].into(), sub_tick: 0.5, is_repeat: false }).tick(3);
    assert!(ahead(&mut game).starts_with(&line[9..12]), "{line}");

    inside(&mut game).post(&Outpaced { score: 5400, skies: 5, tally: Default::default() });
    game.tick(5);
    assert!(game.toasts().contains(&"Triumph earned: Ahead of the Night".to_owned()));
}

#[test]
fn a_cabinet_whose_game_is_missing_is_out_of_order_and_lets_the_player_go() {
    let lose = |rows: String| rows.replace("cabinets/planet-defence", "cabinets/gone");
    let mut game = on_the_ring(voyage().without(&["arcade-triumphs"]).edit("arcade/cabinets.ron", lose));
    game.place(DEFENCE, 0.0).tick(3).tap(Key::KeyE).tick(APPROACH_TICKS);
    assert!(game.toasts().iter().any(|toast| toast.contains("cabinets/gone")));
    // The camera goes back a frame at a time.
    game.tick(2);
    assert!((0..2 * APPROACH_TICKS).any(|_| game.text().contains("Out of order")), "{}", game.text());
    assert!(game.host.view().claimants::<Menu>().is_empty());
}

#[test]
fn a_bad_cabinet_is_refused_with_its_place() {
    let spoil = |rows: String| rows.replace("TYPE TO FLY", "type").replace(r#""keyboard""#, r#""keybord""#);
    let problems = voyage().edit("arcade/cabinets.ron", spoil).check();
    let said = Vec::from_iter(problems.iter().map(ToString::to_string)).join("\n");
    assert!(
        ["cabinets.ron:", "signs have no letter 't'", r#"did you mean "keyboard""#].iter().all(|it| said.contains(it)),
        "{said}"
    );
}
