//! The movement function against the level.

use super::*;
use crate::{
    arena::Arena,
    content::Rules,
    motion::{Course, Motion},
};
use keel_contracts::glam::{Vec2, vec3};
use proptest::prelude::{ProptestConfig, any, prop_assert, proptest};

const FORWARD: Input = Input {
    walk: Vec2::Y,
    look: Look { yaw: 0.0, pitch: 0.0 },
    sprint: false,
    crouch: false,
    jump: false,
    dodge: None,
    attack: false,
    aim: false,
    strike: false,
    stance: None,
};

/// Each tick's pose, from the origin of a floor with these on it.
fn run(solids: &[Solid], inputs: impl IntoIterator<Item = Input>) -> Vec<Pose> {
    let arena = Arena::of(&[solids, &[Solid::block(Vec3::NEG_Y, vec3(200.0, 2.0, 200.0))]].concat());
    let (kit, mut motion) = (rig().build::<Authority>().unwrap(), Motion::default());
    motion.place(Vec3::ZERO, Look::default());
    let step = |input| {
        motion.step(
            &input,
            Course {
                arena: &arena,
                rules: &kit.given::<Rules>().movement,
                crowd: &Default::default(),
                me: Entity::NONE,
            },
        );
        motion.pose
    };
    inputs.into_iter().map(step).collect()
}

fn platform(height_m: f32) -> Solid {
    Solid::block(vec3(0.0, height_m / 2.0, -13.0), vec3(10.0, height_m, 20.0))
}

#[test]
fn it_steps_up_a_stair_and_is_stopped_by_a_ledge() {
    assert_near(run(&[platform(0.4)], [FORWARD; 60])[59].position.y, 0.4, 0.001);
    let stopped = run(&[platform(0.6)], [FORWARD; 60])[59].position;
    assert!(stopped.y.abs() < 0.001 && stopped.z > -3.0, "{stopped}");
}

#[test]
fn it_keeps_its_feet_up_and_down_a_ramp() {
    let ramp = Solid { form: Form::Ramp, ..Solid::block(vec3(0.0, 4.0, -7.0), vec3(4.0, 8.0, 10.0)) };
    let poses = run(&[ramp], [[FORWARD; 90], [Input { walk: Vec2::NEG_Y, ..FORWARD }; 90]].concat());
    for pose in &poses {
        assert!(pose.grounded, "{pose:?}");
        assert_near(pose.position.y, ((-2.0 - pose.position.z) * 0.8).max(0.0), 0.02);
    }
    assert!(poses[89].position.y > 5.0);
}

#[test]
fn jumps_reach_their_heights_and_there_is_no_third() {
    let jumps = (0..120).map(|tick| Input { jump: [0, 19, 36].contains(&tick), ..Input::default() });
    let heights: Vec<_> = run(&[], jumps).iter().map(|pose| pose.position.y).collect();
    assert_near(heights[18], 1.3, 0.02);
    assert_near(heights.into_iter().fold(0.0, f32::max), 2.4, 0.03);
}

#[test]
fn a_forged_speed_does_not_hang_the_step() {
    let (arena, crowd) = (&Arena::of(&[platform(1.0)]), &Default::default());
    let (kit, mut motion) = (rig().build::<Authority>().unwrap(), Motion::default());
    motion.place(Vec3::Y * 50.0, Look::default());
    (motion.pose.velocity, motion.pose.grounded) = (Vec3::X * 1e15, false);
    motion.step(&FORWARD, Course { arena, rules: &kit.given::<Rules>().movement, crowd, me: Entity::NONE });
    assert!(motion.pose.position.x > 0.0);
}

#[test]
fn a_low_roof_keeps_it_crouched() {
    let roof = Solid::block(vec3(0.0, 1.8, -4.0), vec3(6.0, 1.0, 4.0));
    assert!(run(&[roof], [FORWARD; 60])[59].position.z > -2.0);
    let poses = run(&[roof], [[Input { crouch: true, ..FORWARD }; 70], [FORWARD; 70], [FORWARD; 70]].concat());
    assert_eq!((poses[80].verb, poses[209].verb), (Verb::Crouch, Verb::Walk));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_input_leaves_a_closed_room(seed in any::<u64>()) {
        let tagged = |center, size| Solid { vaultable: true, wall_runnable: true, ..Solid::block(center, size) };
        let mut room = vec![tagged(Vec3::Y * 4.5, vec3(14.0, 0.1, 14.0)), tagged(vec3(2.0, 0.6, 5.0), vec3(3.0, 1.2, 1.0))];
        room.push(Solid { form: Form::Ramp, yaw: 0.7, ..Solid::block(vec3(-3.0, 1.0, -3.0), vec3(2.0, 2.0, 4.0)) });
        room.extend([Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z].map(|side| tagged(side * 6.0 + Vec3::Y * 2.0, 14.0 - side.abs() * 13.9)));
        let (mut rng, mut input) = (Rng::new(seed), FORWARD);
        let inputs = (0..600).map(|_| {
            if rng.chance(0.05) {
                input = Input { look: Look::default().turned(rng.range(-3.0, 3.0), 0.0), sprint: rng.chance(0.8), crouch: rng.chance(0.2), ..FORWARD };
            }
            let dodge = rng.pick(&[Heading::Left, Heading::Right, Heading::Forward]).copied();
            Input { jump: rng.chance(0.06), dodge: dodge.filter(|_| rng.chance(0.04)), ..input }
        });
        for pose in run(&room, inputs) {
            let at = pose.position;
            prop_assert!(at.x.abs() < 5.9 && at.z.abs() < 5.9 && (-0.01..3.5).contains(&at.y), "{pose:?}");
        }
    }
}

#[test]
fn a_giant_meets_the_level_at_its_own_size_unless_it_is_already_squeezed() {
    let floor = Solid::block(Vec3::NEG_Y, Vec3::new(100.0, 2.0, 100.0));
    let wall = Solid::block(Vec3::new(0.0, 3.0, -10.5), Vec3::new(20.0, 6.0, 1.0));
    let lintel = Solid::block(Vec3::new(0.0, 4.0, -5.0), Vec3::new(20.0, 3.0, 2.0));
    let walks_to = |solids: &[Solid], growth, z| {
        let (mut kit, _) = fight();
        kit.set(&Level { solids: solids.to_vec(), ..Level::default() });
        let body = kit.call(Spawn { position: Vec3::new(4.0, 0.0, z), growth, ..Spawn::default() }).unwrap();
        kit.send(Drive { body, input: Input { walk: [0.0, 1.0].into(), ..Input::default() } });
        kit.tick(150).row::<Pose>(body).unwrap().position.z
    };
    assert_near(walks_to(&[floor, wall, lintel], 0.0, 0.0), -9.6, 0.03);
    assert_near(walks_to(&[floor, wall], 1.0, 0.0), -9.2, 0.03);
    assert_near(walks_to(&[floor, wall, lintel], 1.0, 0.0), -3.2, 0.03);
    assert_near(walks_to(&[floor, wall, lintel], 1.0, -5.0), -9.2, 0.03);
}
