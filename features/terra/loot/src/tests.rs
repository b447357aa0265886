//! Drops, with no host.

use crate::{
    authority::Authority,
    link::{Dropped, Floor},
    tables::Tables,
};
use campaign_contracts::{Character, Deed, MissionKind, Reward, Rewarded};
use gear_contracts::{spoils::Feat, *};
use keel_contracts::{
    glam::{Vec3, vec3},
    prelude::*,
    testkit::{Kit, Rig},
};
use terra_contracts::{Body, Channel, Credited, Hit, Impact, Killed, Part, Pose, Rank, Ray, Source, Trace, Weight};

const PLAYER: Entity = Entity(9001);
const ENEMY: Entity = Entity(9002);

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/loot"))
}

/// The client half loads all the content, so it is the one that is built on it.
fn tables() -> Kit<crate::Client> {
    rig().build().unwrap()
}

fn compendium() -> Compendium {
    let base = |(id, kind, level): (&str, _, _)| {
        (id.to_owned(), Base { name: id.into(), kind, family: id.into(), footprint: (1, 1), level, upgrade: None })
    };
    let bases =
        [("gun", Kind::Gun, 1), ("late", Kind::Gun, 30), ("helm", Kind::Helm(Weight::Light), 1), ("gem", Kind::Gem, 1)];
    let package =
        |quality| (format!("{quality:?}"), Package { name: String::new(), base: "gun".into(), quality, level: 8 });
    let packages = [Quality::Legendary, Quality::Unique, Quality::Apex].map(package).into();
    Compendium { bases: bases.map(base).into(), packages, ..Compendium::default() }
}

fn orders(feat: Feat, level: u8, item_find: f32, times: u32) -> Vec<Roll> {
    let (kit, all, rng) = (tables(), compendium(), &mut Rng::new(1));
    let tables = kit.given::<Tables>();
    let due = Vec::from_iter((0..times).flat_map(|_| tables.due(feat, level, rng)));
    due.into_iter().filter_map(|items| tables.order(items, &all, level, item_find, rng)).collect()
}

/// Within four standard deviations.
#[track_caller]
fn assert_odds(count: usize, trials: u32, chance: f32) {
    let expected = trials as f32 * chance;
    assert!((count as f32 - expected).abs() <= 4.0 * expected.sqrt(), "{count} came, and {expected} were expected");
}

#[test]
fn a_grunt_drops_by_the_odds_of_its_table() {
    let all = orders(Feat::Kill(Rank::Grunt), 10, 0.0, 200_000);
    let (gems, gear): (Vec<_>, Vec<_>) = all.iter().partition(|order| order.base == "gem");
    assert_odds(gems.len(), 200_000, 0.05);
    for (quality, thousandths) in Quality::ALL.into_iter().zip([250.0, 250.0, 350.0, 130.0, 14.0, 5.0, 1.0]) {
        assert_odds(gear.iter().filter(|order| order.quality == quality).count(), 200_000, 0.1 * thousandths / 1000.0);
    }
    assert_odds(gear.iter().filter(|order| order.base == "helm").count(), 200_000, 0.1 * 0.98 * 40.0 / 68.0);
    assert!(all.iter().all(|it| it.base != "late" && it.found && it.package.is_some() == it.quality.is_authored()));
}

#[test]
fn item_find_raises_the_odds_of_rare_and_better_by_less_and_less() {
    for (item_find, luck) in [(-3.0, 1.0), (0.5, 1.4167), (2.5, 2.25), (1e6, 3.5)] {
        let all = orders(Feat::Kill(Rank::Grunt), 10, item_find, 100_000);
        let good = all.iter().filter(|order| order.quality >= Quality::Rare).count();
        assert_odds(good, 100_000, 0.1 * 150.0 * luck / (850.0 + 150.0 * luck));
    }
}

#[test]
fn a_boss_always_drops_an_authored_item_or_a_rare_when_its_level_has_none() {
    let (kit, all, rng) = (tables(), compendium(), &mut Rng::new(2));
    let tables = kit.given::<Tables>();
    for (level, least, most) in [(7, Quality::Rare, Quality::Rare), (8, Quality::Legendary, Quality::Apex)].repeat(300)
    {
        let due = tables.due(Feat::Kill(Rank::Boss), level, rng).into_iter();
        let best = due.filter_map(|items| tables.order(items, &all, level, 0.0, rng)).map(|order| order.quality).max();
        assert!((least..=most).contains(&best.unwrap()));
    }
}

#[test]
fn a_bad_table_is_rejected_with_its_fix() {
    for (row, problem) in [
        ("(from: {Cache: 2})", "a chance is from 0 to 1"),
        ("(count: (3, 2))", "it runs backward"),
        ("(items: (of: {}))", "it has nothing in it"),
    ] {
        let problems =
            rig().overlay("tables", &format!(r#"{{"chips": {row}}}"#)).build::<crate::Client>().err().unwrap();
        assert!(problems[0].to_string().contains(problem), "{}", problems[0]);
    }
}

fn rolled(order: &Roll) -> Result<Gear, Denial> {
    let Roll { base, quality, level, package, found, .. } = order.clone();
    Ok(Gear { quality, level, package, found, ..Gear::bare(&base, Kind::Gun) })
}

/// The player is at the origin, on a ledge that ends at z = -5 and has a wall at x = 1. Each grunt drops one item.
fn field(enemy: Vec3) -> Kit<Authority> {
    let rules =
        "(item_find_cap: 1, cache_weapon: Rare, mission_weapon: Common, kept_from: Legendary, most_on_floor: 30,
        most_restored: 2, toss_m: (1, 2), reach_m: 2, chip_reach_m: 1)";
    let table = r#"{"all": (from: {Kill(Grunt): 1}, items: (of: {Gun: 1}, qualities: {Common: 3, Rare: 1}))}"#;
    let mut kit: Kit<Authority> = Rig::default().file("rules", rules).file("tables", table).build().unwrap();
    kit.set(&compendium()).put(PLAYER, Some(&Character::default())).provide(|ray: &Ray| {
        let is_down = ray.direction.y < 0.0;
        let distance_m = if is_down { ray.origin.y } else { (1.0 - ray.origin.x) / ray.direction.x };
        let is_met = (0.0..=ray.range_m).contains(&distance_m) && !(is_down && ray.origin.z < -5.0);
        let wall =
            is_met.then(|| Impact { point: ray.origin + ray.direction * distance_m, normal: Vec3::Y, distance_m });
        Trace { wall, ..Trace::default() }
    });
    for (body, position) in [(PLAYER, Vec3::ZERO), (ENEMY, enemy)] {
        kit.put(body, Some(&Body::default())).put(body, Some(&Pose { position, ..Pose::default() }));
    }
    kit
}

fn floor(kit: &mut Kit<Authority>, kills: u32) -> Vec<Dropped> {
    let (attacker, target, source, part, point) = (PLAYER, ENEMY, Source::Gun, Part::Body, Vec3::ZERO);
    (0..kills).for_each(|_| _ = kit.send(Killed { attacker, target, rank: Rank::Grunt, source, part, point }));
    kit.row::<Floor>(PLAYER).unwrap_or_default().0.into_values().collect()
}

#[test]
fn drops_rest_short_of_walls_and_never_in_the_abyss() {
    for (enemy, is_near_player) in
        [(vec3(0.5, 0.0, -4.8), false), (vec3(0.0, 9.0, -4.9), false), (vec3(0.0, -40.0, -9.0), true)]
    {
        let drops = floor(field(enemy).provide(rolled), 30);
        assert_eq!(drops.len(), 30);
        for Dropped { at, .. } in drops {
            assert!(at.y.abs() < 1e-4 && at.x < 1.0 && at.z >= -5.0 && (at.length() < 2.1) == is_near_player, "{at}");
        }
    }
}

#[test]
fn a_crowded_floor_loses_its_poorest_and_what_is_owed_waits_for_inventory() {
    let mut kit = field(Vec3::NEG_Z);
    let reward = Reward { weapon: Some("owed".into()), ..Reward::default() };
    kit.send(Rewarded { body: PLAYER, reward, deed: Deed::Mission(MissionKind::Sub) }).tick(5);
    assert!(floor(&mut kit, 1).is_empty());
    kit.provide(rolled).set(&Compendium { chords: [Default::default()].into(), ..compendium() }).tick(5);
    let drops = floor(kit.swap(), 400);
    assert_eq!((drops.len(), &*drops[0].gear.base), (30, "owed"));
    assert!(drops[1..].iter().all(|drop| drop.gear.quality == Quality::Rare));
}

#[test]
fn each_who_wounded_the_fallen_gets_drops_of_their_own() {
    let (helper, bystander) = (Entity(9003), Entity(9004));
    let mut kit = field(Vec3::NEG_Z);
    for body in [helper, bystander] {
        kit.provide(rolled).put(body, Some(&Character::default())).put(body, Some(&Pose::default()));
    }
    let hit = Hit {
        attacker: helper,
        target: ENEMY,
        source: Source::Gun,
        part: Part::Body,
        channel: Channel::Kinetic,
        point: Vec3::ZERO,
        from: Vec3::ZERO,
        lost: Default::default(),
        amount: 1.0,
        critical: false,
        broke_shield: false,
        killed: false,
    };
    kit.send(Credited { hit, seat: None, mitigated: 0.0, outgoing: 1.0 }).swap();
    assert_eq!(floor(&mut kit, 2).len(), 2);
    let counts = [helper, bystander].map(|body| kit.row::<Floor>(body).unwrap_or_default().0.len());
    assert_eq!(counts, [1, 0], "a wound is a share in one death alone");
}

#[test]
fn a_reward_lands_in_view_and_to_one_side_of_the_crosshair() {
    let mut kit = field(Vec3::NEG_Z);
    let reward = Reward { weapon: Some("owed".into()), ..Reward::default() };
    for _ in 0..30 {
        let deed = Deed::Mission(MissionKind::Sub);
        kit.provide(rolled).send(Rewarded { body: PLAYER, reward: reward.clone(), deed }).tick(1);
    }
    let off_deg = |drop: &Dropped| drop.at.angle_between(Vec3::NEG_Z).to_degrees();
    let angles = Vec::from_iter(floor(&mut kit, 0).iter().map(off_deg));
    assert!(angles.len() == 30 && angles.iter().all(|angle| (15.0..50.0).contains(angle)), "{angles:?}");
}
