//! Drops in the world.

use crate::outing::*;
use campaign_contracts::{Deed, MissionKind, Reward};
use gear_contracts::*;
use keel_contracts::{
    glam::Vec3,
    topics::{
        input::MouseButton,
        scene::{Batch, Mesh, Trail},
    },
};
use keel_runtime::library_file_name;
use keel_tests::{
    library,
    links::loot::{DropId, PickUp},
    root,
    terra::LAG_TICKS,
};
use terra_contracts::{Fired, Loadout, Pose, Rank, Seat};

const RARE_ARMOR: &str = "of: {Armor: 1}, qualities: {Rare: 1}";

#[test]
fn a_drop_lands_shows_its_quality_and_is_picked_up_once_from_nearby() {
    let mut game = dropping(voyage(&["loot", "omnivisor"]), 1, RARE_ARMOR).lag(LAG_TICKS).play();
    let (id, drop) = game.kill(Rank::Grunt, 7).floor().pop_first().unwrap();
    assert!(drop.at.y.abs() < 0.01 && (0.9..=2.1).contains(&drop.at.distance(Vec3::NEG_Z * 4.0)), "{}", drop.at);
    game.swap("loot").tick(FLIGHT_TICKS);
    game.says(&drop.gear.name).says("Rare · Level 7");
    let [near_m, far_m] = [2.0, 12.0].map(|back_m| {
        game.place(drop.at + Vec3::Z * back_m, 0.0).settle().frame();
        let beams = game.host.take::<Trail>();
        beams.iter().rfind(|(_, beam)| beam.points[0] == drop.at).unwrap().1.points[1].y - drop.at.y
    });
    assert!(near_m < Pose::EYE_M && (far_m - 4.0).abs() < 0.01, "its beam is {near_m} m close by, and {far_m} m afar");

    game.denials();
    game.place(Vec3::Z * 9.0, 0.0).request(PickUp(id)).request(PickUp(DropId(9999))).settle();
    assert_eq!(game.denials(), [Denial::Rule("That is out of reach".into()), Denial::Unknown]);
    game.fetch(&drop).says(&format!("+ {}", drop.gear.name)).request(PickUp(id)).settle();
    let carried = game.carried();
    assert_eq!(carried, [Gear { id: carried[0].id, ..drop.gear }]);
    assert!(carried[0].found && game.floor().is_empty());
}

#[test]
fn chips_are_gathered_by_walking_over_them() {
    let mut game = dropping(voyage(&["loot"]), 1, "of: {Gem: 1}").lag(LAG_TICKS).play();
    let (_, gem) = game.kill(Rank::Grunt, 1).floor().pop_first().unwrap();
    game.tick(FLIGHT_TICKS).denials();
    assert!(game.carried().is_empty());
    game.place(gem.at, 0.0).settle().settle();
    assert_eq!((game.carried().len(), game.floor().len(), game.denials()), (1, 0, vec![]));
}

#[test]
fn a_drop_stays_put_with_the_reason_while_the_bag_is_full() {
    let mut game = dropping(voyage(&["loot"]), 1, "of: {Jewelry: 1}").play();
    let (id, drop) = game.fill_bag().kill(Rank::Grunt, 1).floor().pop_first().unwrap();
    game.fetch(&drop).says("No room in the Gear bag").denials();
    assert_eq!(game.request(PickUp(id)).settle().denials(), [Denial::BagFull(Bag::Gear)]);
    let junk = game.carried()[0].id;
    assert_eq!((game.floor().len(), game.wish(Wish::Discard(junk))), (1, Ok(())));
    assert!(game.fetch(&drop).floor().is_empty());
}

#[test]
fn a_missions_weapon_and_a_legendary_follow_the_player_until_they_are_taken() {
    let mut game = dropping(voyage(&["loot", "world"]), 1, "of: {Armor: 1, Gun: 1}, qualities: {Legendary: 1}").play();
    let weapon = |id: &str| Reward { weapon: Some(id.to_owned()), ..Reward::default() };
    game.travel(HUB).kill(Rank::Grunt, 20).reward(Deed::Mission(MissionKind::Sub), weapon("sabre"));
    let floor = game.reward(Deed::Cache, weapon("auto_adaptive")).floor();
    let mut kept = Vec::from_iter(floor.into_values().map(|drop| drop.gear));
    let found = kept.pop().unwrap();
    assert_eq!((&*found.base, &*kept[1].base, kept[0].quality), ("auto_adaptive", "sabre", Quality::Legendary));

    let at_feet = |game: &mut keel_tests::campaign::Campaign| {
        let feet = game.tick(4).me().pose.position;
        Vec::from_iter(game.floor().into_values().filter(|drop| drop.at.distance(feet) < 2.5).map(|drop| drop.gear))
    };
    assert_eq!(at_feet(game.travel("ashfall-basin")), kept);
    let mut game = game.relaunch();
    assert!(at_feet(game.create(1, "Bela").enter(1)).is_empty());
    assert_eq!(at_feet(game.leave().enter(0)), kept);
    game.host.toggle("loot");
    game.tick(2).host.toggle("loot");
    assert_eq!(at_feet(&mut game), kept);

    let legendary = game.floor().pop_first().unwrap().0;
    game.request(PickUp(legendary)).settle();
    assert_eq!((at_feet(game.travel(HUB)), game.carried().len()), (kept[1..].to_vec(), 1));
}

#[test]
fn the_example_mods_gun_drops_equips_and_saves() {
    let voyage = dropping(voyage(&["loot"]), 40, "of: {Gun: 1}");
    let (bench, source) = (&voyage.bench, root().join("examples/sunspike"));
    for part in ["mod.ron", "content"] {
        keel_package::copy(&source.join(part), &bench.path("mods/sunspike").join(part)).unwrap();
    }
    bench
        .write(format!("mods/sunspike/{}", library_file_name("sunspike")), std::fs::read(library("sunspike")).unwrap());
    let mut game = voyage.play();
    let mut hunt =
        (0..20).map(|_| game.kill(Rank::Grunt, 10).floor().into_iter().find(|(_, it)| it.gear.base == "sunspike"));
    let (id, drop) = hunt.find_map(|drop| drop).expect("it never dropped");
    game.place(drop.at, 0.0).tick(2).frame();
    assert!(game.host.take::<Batch>().iter().any(|(_, batch)| batch.mesh == Mesh::model("sunspike/sunspike.gltf")));

    game.request(PickUp(id)).settle();
    let gun = game.carried().pop().unwrap();
    game.wear(gun.id, Slot::W1).unwrap();
    let mut game = game.relaunch();
    let player = game.enter(0).player;
    assert_eq!(game.belongings().worn[&Slot::W1], gun);
    assert_eq!(game.told::<Loadout>(player).unwrap().item(Seat::W1).unwrap().id, "sunspike");
    assert_eq!(game.tick(60).tap(MouseButton::Left).settle().heard::<Fired>().len(), 1);
}
