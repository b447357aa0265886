//! Figures with no host: where their bones go, and what is drawn on them.

mod attire;
mod guises;
mod looks;

use crate::{
    Figures,
    skeleton::{Carriage, Joint},
    wardrobe::Wardrobe,
};
use campaign_contracts::*;
use keel_contracts::{
    glam::{Vec3, vec3},
    prelude::*,
    testkit::{Kit, Rig},
    topics::scene::{Batch, Blend, Instance, Layer},
};
use serde::de::value::{Error, U32Deserializer};
use terra_contracts::*;

const ME: Entity = Entity(1);

/// Those that carry nothing are found by their numbers, so a new one cannot be missed.
fn verbs() -> Vec<Verb> {
    let plain = (0..u8::MAX.into()).filter_map(|number| Verb::deserialize(U32Deserializer::<Error>::new(number)).ok());
    let on_walls = Hand::BOTH.into_iter().flat_map(|side| [Verb::WallRun(side), Verb::WallDash(side)]);
    plain.chain((0..Verb::VAULT_CLIPS).map(Verb::Vault)).chain(on_walls).collect()
}

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/figures"))
}

fn holding(left: Option<ItemKind>, right: Option<ItemKind>) -> Hands {
    let [left, right] = [left, right].map(|kind| kind.map(|kind| InHand { seat: Seat::W1, kind }));
    Hands { left, right }
}

fn moving(verb: Verb, progress: f32) -> Pose {
    let crouch = f32::from(matches!(verb, Verb::Crouch | Verb::Slide));
    let speed_mps = if verb == Verb::Sprint { 9.0 } else { 6.0 };
    Pose { verb, progress, crouch, stride: progress, velocity: Vec3::NEG_Z * speed_mps, ..Pose::default() }
}

fn joints(pose: &Pose) -> Vec<Joint> {
    Carriage::of(pose, 0.0, 0.0).joints(pose)
}

/// The player, in first person, facing a row of bodies.
fn scene(bodies: &[Body], hands: Hands) -> Kit<Figures> {
    let mut kit = rig().build::<Figures>().unwrap();
    let (pose, lens) = (Pose { hands, ..Pose::default() }, Lens { fov_y: 1.2, ..Lens::default() });
    let mut crowd = vec![Seen { body: ME, before: pose, now: pose }];
    kit.put(ME, Some(&Body { team: Team::OPERATIVES, rank: Rank::Operative, ..Body::default() }));
    for (index, body) in bodies.iter().enumerate() {
        let (entity, pose) =
            (Entity(index as u64 + 2), Pose { position: vec3(index as f32 * 0.1, 0.0, -5.0), ..Pose::default() });
        kit.put(entity, Some(body));
        crowd.push(Seen { body: entity, before: pose, now: pose });
    }
    kit.set(&Me { body: ME, pose, ..Me::default() }).set(&Crowd(crowd));
    kit.set(&CameraRig { before: lens, now: lens, ..CameraRig::default() });
    kit
}

fn drawn(kit: &mut Kit<Figures>, layer: Layer, blend: Blend) -> Vec<Instance> {
    let batches = kit.frame().sent::<Batch>().into_iter();
    batches
        .filter(|batch| batch.layer == layer && batch.material.blend == blend)
        .flat_map(|batch| batch.instances.0)
        .collect()
}

#[test]
fn in_any_pose_limbs_join_hands_hold_their_grips_and_the_spine_is_in_its_hit_volumes() {
    let (mut rng, verbs) = (Rng::new(4), verbs());
    let kinds = [None, Some(ItemKind::Gun), Some(ItemKind::Melee), Some(ItemKind::Shield)];
    for _ in 0..2000 {
        let mut pose = moving(*rng.pick(&verbs).unwrap(), rng.unit());
        pose.position = vec3(rng.range(-50.0, 50.0), rng.unit(), rng.range(-50.0, 50.0));
        pose.look = Look { yaw: rng.range(-3.0, 3.0), pitch: rng.range(-1.5, 1.5) };
        (pose.facing, pose.aim, pose.block) = (rng.range(-3.0, 3.0), rng.unit(), rng.unit());
        pose.hands = holding(*rng.pick(&kinds).unwrap(), *rng.pick(&kinds).unwrap());
        let (joints, posture) = (joints(&pose), Posture::of(&pose));
        let find = |bone, side| joints.iter().find(|joint| joint.bone == bone && joint.side == side).unwrap();
        let [head, trunk, _] = posture.hit_volumes();
        assert!(find(Bone::Head, None).placement.position.distance(head.from) < 0.035, "{pose:?}");
        assert!(find(Bone::Pelvis, None).placement.position.distance(trunk.from) < 0.035, "{pose:?}");
        for side in Hand::BOTH {
            assert_eq!(find(Bone::Hand, Some(side)).placement, posture.grip(&pose, side));
            use Bone::*;
            for (upper, length_m, lower) in
                [(UpperArm, 0.28, Forearm), (Forearm, 0.32, Hand), (Thigh, 0.42, Shin), (Shin, 0.42, Foot)]
            {
                let (upper, lower) = (find(upper, Some(side)), find(lower, Some(side)));
                let end = upper.placement.point(Vec3::NEG_Y * length_m * upper.stretch);
                assert!(end.distance(lower.placement.position) < 0.02, "{upper:?} in {pose:?}");
            }
        }
    }
}

#[test]
fn every_verb_has_a_shape_of_its_own() {
    let verbs = verbs();
    assert!(verbs.contains(&Verb::Walk) && verbs.contains(&Verb::Dead));
    let shapes = Vec::from_iter(verbs.iter().map(|verb| joints(&moving(*verb, 0.4))));
    for (index, one) in shapes.iter().enumerate() {
        for (other, two) in shapes.iter().enumerate().take(index) {
            let apart = one.iter().zip(two).map(|(a, b)| a.placement.position.distance(b.placement.position));
            assert!(apart.fold(0.0, f32::max) > 0.08, "{:?} looks like {:?}", verbs[index], verbs[other]);
        }
    }
}

#[test]
fn a_heavy_chest_plate_swaps_on_the_same_socket_over_the_same_undersuit() {
    let [light, heavy] = [Weight::Light, Weight::Heavy].map(|weight| {
        let body = Body { weight, rank: Rank::Elite, ..Body::default() };
        let mut kit = scene(std::slice::from_ref(&body), Hands::default());
        let batches = kit.frame().sent::<Batch>();
        let wardrobe = kit.given::<Wardrobe>();
        let plates = &wardrobe.outfit(&body, false).plates;
        let chest = &plates["a_socket_chest"];
        assert!(batches.iter().any(|batch| batch.mesh == chest.meshes[&Bone::Chest]));
        let under: Vec<_> = batches
            .into_iter()
            .filter(|batch| wardrobe.undersuit.bones.values().any(|mesh| *mesh == batch.mesh))
            .collect();
        (chest.name.clone(), chest.meshes[&Bone::Chest].key(), plates.keys().cloned().collect::<Vec<_>>(), under)
    });
    assert_eq!([light.0, heavy.0], ["a_plate_chest_light_c3_kit_v1", "a_plate_chest_heavy_c3_kit_v1"]);
    assert_ne!(light.1, heavy.1);
    assert_eq!(light.2, heavy.2);
    assert!(!light.3.is_empty() && light.3 == heavy.3);
}

#[test]
fn a_model_replaces_the_plate_that_it_is_named_after() {
    let model =
        |name: &str| rig().overlay("models", &format!(r#"{{"{name}": {{Head: Model(file: "mine/helm.glb")}}}}"#));
    let kit = model("a_plate_helm_med_c1_kit_v1").build::<Figures>().unwrap();
    let helm = &kit.given::<Wardrobe>().outfit(&Body::default(), true).plates["a_socket_helm"];
    assert_eq!(helm.meshes[&Bone::Head], keel_contracts::topics::scene::Mesh::model("mine/helm.glb"));
    let problems = model("a_plate_helm_medium_c1_kit_v1").build::<Figures>().err().unwrap();
    assert!(problems[0].to_string().contains(r#"did you mean "a_plate_helm_med_c1_kit_v1""#), "{}", problems[0]);
}

#[test]
fn players_grunts_elites_bosses_and_dummies_differ_in_shape_as_well_as_colour() {
    let kit = rig().build::<Figures>().unwrap();
    let wearers = [
        ("Operative", Rank::Operative),
        ("Grunt", Rank::Grunt),
        ("Elite", Rank::Elite),
        ("Boss", Rank::Boss),
        ("Still Dummy", Rank::Grunt),
    ];
    let helms = wearers.map(|(name, rank)| {
        let outfit = kit
            .given::<Wardrobe>()
            .outfit(&Body { name: name.into(), rank, ..Body::default() }, rank == Rank::Operative);
        let Some(keel_contracts::topics::scene::Source::Parts(parts)) =
            outfit.plates["a_socket_helm"].meshes[&Bone::Head].source()
        else {
            panic!()
        };
        parts.into_iter().map(|part| part.shape).collect::<Vec<_>>()
    });
    assert!((0..5).all(|one| !helms[..one].contains(&helms[one])));
}

#[test]
fn more_figures_cost_no_more_batches() {
    let batches = |count| scene(&vec![Body::default(); count], Hands::default()).frame().sent::<Batch>().len();
    assert_eq!(batches(1), batches(40));
}

#[test]
fn the_board_is_drawn_only_while_it_is_held() {
    let count =
        |left| drawn(&mut scene(&[], holding(left, Some(ItemKind::Gun))), Layer::FirstPerson, Blend::Opaque).len();
    assert_eq!(count(Some(ItemKind::Shield)), count(None) + 1);
}

#[test]
fn shields_shimmer_health_flashes_and_an_overshield_is_purple() {
    let (target, point) = (Entity(2), Vec3::ZERO);
    let (source, part, channel, critical, broke_shield, killed) = Default::default();
    let hit = |lost| Hit {
        attacker: ME,
        target,
        source,
        part,
        channel,
        point,
        from: point,
        lost,
        amount: 10.0,
        critical,
        broke_shield,
        killed,
    };
    let looks = |kit: &mut Kit<Figures>| {
        let flashes = drawn(kit, Layer::World, Blend::Opaque).iter().any(|instance| instance.glow > 0.0);
        (flashes, drawn(kit, Layer::World, Blend::Additive).first().map(|shell| shell.tint))
    };
    let fresh = || scene(&[Body::default()], Hands::default());
    assert_eq!(looks(&mut fresh()), (false, None));
    assert_eq!(looks(fresh().send(hit(Pools { health: 10.0, ..Pools::default() })).tick(1)), (true, None));
    let mut shielded = fresh();
    assert!(matches!(looks(shielded.send(hit(Pools { shield: 10.0, ..Pools::default() })).tick(1)), (false, Some(_))));
    for _ in 0..60 {
        looks(&mut shielded);
    }
    assert_eq!(looks(&mut shielded), (false, None));
    let [red, green, blue, _] =
        looks(fresh().put(target, Some(&Vitals { overshield: 50.0, ..Vitals::default() }))).1.unwrap();
    assert!(blue > red && red > green);
}
