//! Bots that jump gaps, climb decks, slide under things and run walls.

use crate::{
    bots::{PLAYS, bot, play},
    orders::Drill,
    yard::*,
};
use campaign_contracts::Squad;
use keel_contracts::{
    Entity, Rng, TICK_HZ,
    glam::{Quat, Vec3, vec3},
};
use keel_tests::campaign::Voyage;
use terra_contracts::*;

/// Where the player waits, out of every bot's sight.
const PERCH: Vec3 = vec3(0.0, 200.0, 0.0);

fn stage(yard: &mut Yard, solids: &[Solid]) {
    let perch = Solid::block(PERCH - Vec3::Y, Vec3::splat(2.0));
    let (solids, spawns) = ([solids, &[perch]].concat(), vec![SpawnPoint { position: PERCH, ..SpawnPoint::default() }]);
    yard.order(Drill::Level(Level { solids, spawns, ..Level::default() })).settle();
}

fn send(yard: &mut Yard, skill: &str, from: Vec3, to: Vec3) -> Entity {
    yard.clear();
    yard.place(PERCH, 0.0);
    let body = bot(yard, 1, from);
    yard.claim(Squad { profile: Some(skill.to_owned()), beat: vec![to], ..squad("bot", &[body], PLAYS) });
    body
}

/// Two decks over the abyss, and perhaps a wall that reaches this far past each brink. All is turned by `yaw`.
fn chasm(gap_m: f32, overhang_m: Option<f32>, yaw: f32) -> Vec<Solid> {
    let decks =
        [1.0, -1.0].map(|side| Solid::block(vec3(0.0, -1.0, side * (gap_m / 2.0 + 7.0)), vec3(14.0, 2.0, 14.0)));
    let side = |overhang_m: f32| wall(-7.25, 0.0, vec3(0.5, 6.0, gap_m + 2.0 * overhang_m));
    let solids = decks.into_iter().chain(overhang_m.map(|it| Solid { wall_runnable: true, ..side(it) }));
    solids.map(|solid| Solid { center: Quat::from_rotation_y(yaw) * solid.center, yaw, ..solid }).collect()
}

fn is_on_wall(pose: &Pose) -> bool {
    matches!(pose.verb, Verb::WallRun(_))
}

#[test]
fn a_bot_crosses_the_gaps_that_its_skill_allows_and_stops_at_the_brink_of_the_rest() {
    let (mut yard, mut rng) = (Yard::new(plan(), &[]), Rng::new(3));
    for (gap_m, overhang_m, able, unable) in [
        (3.0, None, Some("cadet"), None),
        (7.0, None, Some("contender"), Some("trainee")),
        (14.0, Some(3.0), Some("duelist"), Some("contender")),
        (14.0, Some(-0.5), Some("paragon"), None),
        (14.0, None, None, Some("paragon")),
        (26.0, Some(3.0), None, Some("paragon")),
    ] {
        for yaw in [0.0, rng.range(0.0, 6.3)] {
            stage(&mut yard, &chasm(gap_m, overhang_m, yaw));
            for (skill, crosses) in able.map(|it| (it, true)).into_iter().chain(unable.map(|it| (it, false))) {
                let turn = Quat::from_rotation_y(yaw);
                let [from, to] =
                    [1.0, -1.0].map(|side| turn * vec3(rng.range(-5.0, 5.0), 0.0, side * (gap_m / 2.0 + 8.0)));
                let body = send(&mut yard, skill, from, to);
                let film = yard.film(&[body], if crosses { 7 } else { 3 }).concat();
                let case = format!("a {skill} at {gap_m} m, turned {yaw}, is at {}", yard.at(body));
                assert!(film.iter().all(|pose| pose.position.y > -0.5), "{case}");
                assert_eq!(yard.at(body).distance(to) < 1.0, crosses, "{case}");
                assert_eq!(film.iter().any(is_on_wall), crosses && overhang_m.is_some(), "{case}");
            }
        }
    }
}

#[test]
fn a_bot_jumps_down_from_a_deck_where_the_ramp_is_the_long_way() {
    let ramp = Solid { form: Form::Ramp, ..wall(0.0, 14.0, vec3(6.0, 2.4, 8.0)) };
    let mut yard = Yard::new(plan(), &[]);
    let floor = Solid::block(Vec3::NEG_Y, vec3(50.0, 2.0, 50.0));
    stage(&mut yard, &[floor, ramp, wall(0.0, 0.0, vec3(10.0, 2.4, 20.0))]);
    let (from, to) = (vec3(0.0, 2.4, -4.0), vec3(14.0, 0.0, -6.0));
    let body = send(&mut yard, "cadet", from, to);
    let film = yard.film(&[body], 4).concat();
    assert!(film.iter().all(|pose| pose.position.z < 5.0) && yard.at(body).distance(to) < 1.0, "{}", yard.at(body));
}

#[test]
fn a_bot_jumps_up_onto_the_decks_that_its_skill_allows() {
    let (mut yard, mut rng) = (Yard::new(plan(), &[]), Rng::new(5));
    for (top_m, thickness_m, able, unable) in [
        (0.8, 0.8, Some("cadet"), None),
        (1.5, 1.5, Some("cadet"), None),
        (2.4, 2.4, Some("contender"), Some("trainee")),
        (2.4, 0.3, Some("paragon"), None),
        (3.2, 3.2, None, Some("paragon")),
    ] {
        for yaw in [0.0, rng.range(0.0, 6.3)] {
            let deck = Solid::block(Vec3::Y * (top_m - thickness_m / 2.0), vec3(9.0, thickness_m, 9.0));
            stage(&mut yard, &[Solid::block(Vec3::NEG_Y, vec3(36.0, 2.0, 36.0)), Solid { yaw, ..deck }]);
            for (skill, climbs) in able.map(|it| (it, true)).into_iter().chain(unable.map(|it| (it, false))) {
                let (from, to) = (vec3(rng.range(-5.0, 5.0), 0.0, 10.0), Vec3::Y * top_m);
                let body = send(&mut yard, skill, from, to);
                let at = yard.seconds(4.0).at(body);
                assert_eq!(at.distance(to) < 1.0, climbs, "a {skill} at {top_m} m, turned {yaw}, is at {at}");
            }
        }
    }
}

#[test]
fn a_bot_slides_under_a_bar_and_crawls_where_a_slide_would_take_it_over_a_brink() {
    let (mut yard, mut rng) = (Yard::new(plan(), &[]), Rng::new(7));
    for (room_m, depth_m, beyond_m, gets_by) in [
        (1.3, 1.5, 14.0, Some(Verb::Slide)),
        (1.6, 5.0, 14.0, Some(Verb::Slide)),
        (1.3, 1.5, 5.0, Some(Verb::Crouch)),
        (1.0, 1.5, 14.0, None),
    ] {
        for yaw in [0.0, rng.range(0.0, 6.3)] {
            let floor = Solid::block(vec3(0.0, -1.0, (14.0 - beyond_m) / 2.0), vec3(10.0, 2.0, 14.0 + beyond_m));
            let (bar, turn) =
                (Solid::block(Vec3::Y * (room_m + 2.0), vec3(12.0, 4.0, depth_m)), Quat::from_rotation_y(yaw));
            stage(&mut yard, &[floor, bar].map(|solid| Solid { center: turn * solid.center, yaw, ..solid }));
            let [from, to] = [11.0, 2.0 - beyond_m].map(|z| turn * vec3(rng.range(-3.0, 3.0), 0.0, z));
            let body = send(&mut yard, "cadet", from, to);
            let film = yard.film(&[body], 5).concat();
            let under = film.iter().find(|pose| (turn.inverse() * pose.position).z < 0.0);
            let case = format!("{room_m} m of room, {beyond_m} m beyond, turned {yaw}: at {}", yard.at(body));
            assert_eq!(under.map(|pose| pose.verb), gets_by, "{case}");
            assert_eq!(yard.at(body).distance(to) < 1.0, gets_by.is_some(), "{case}");
        }
    }
}

#[test]
fn a_bot_whose_mind_is_swapped_on_a_wall_still_lands() {
    let mut yard = Yard::new(plan(), &[]);
    stage(&mut yard, &chasm(14.0, Some(3.0), 0.0));
    let body = send(&mut yard, "ace", Vec3::Z * 15.0, Vec3::Z * -15.0);
    yard.until(5 * TICK_HZ, |fight| is_on_wall(&fight.pose(body)));
    yard.swap("ai");
    assert!(yard.seconds(4.0).at(body).distance(Vec3::Z * -15.0) < 1.0, "{}", yard.at(body));
}

#[test]
fn in_the_arena_skilled_bots_run_the_walls_and_fire_from_them() {
    let mut game = Voyage::new().without(&["missions", "enemies", "figures", "maps", "ai"]).play();
    let arena = game.travel("arena").host.view().get::<Level>().unwrap();
    let mut yard = Yard::new(hardy(), &[]);
    stage(&mut yard, &arena.solids);
    let mut runs = |skill: &str| {
        yard.clear();
        yard.place(PERCH, 0.0);
        let places = [-9.0, 9.0].into_iter().flat_map(|x| [(2, vec3(x, 0.0, 24.0)), (3, vec3(x, 0.0, -24.0))]);
        let bodies: Vec<_> = places.map(|(team, position)| bot(&mut yard, team, position)).collect();
        (0..4).for_each(|index| play(&mut yard, bodies[index], skill, bodies[index ^ 1]));
        let (mut runners, mut shots) = (Vec::new(), 0);
        for _ in 0..10 * TICK_HZ {
            let (poses, fired) = (yard.tick(1).rows::<Pose>(), yard.heard::<Fired>());
            let on_wall = |body: &Entity| poses.get(body).is_some_and(is_on_wall);
            runners.extend(bodies.iter().copied().filter(on_wall));
            shots += fired.iter().filter(|shot| on_wall(&shot.body)).count();
        }
        (runners.len() as u32, shots)
    };
    let ((ticks, shots), (plain_ticks, _)) = (runs("ace"), runs("contender"));
    assert!(
        ticks > TICK_HZ / 2 && shots > 0 && plain_ticks < 10,
        "{ticks} ticks, {shots} shots, {plain_ticks} unskilled"
    );
}
