//! Baking and paths, checked against the solids themselves.

use super::*;
use keel_contracts::glam::vec3;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use terra_contracts::Form;

fn ground(side_m: f32, solids: impl IntoIterator<Item = Solid>) -> (Ground, Vec<Solid>) {
    let floor = Solid::block(Vec3::NEG_Y, vec3(side_m, 2.0, side_m));
    let solids: Vec<_> = solids.into_iter().chain([floor]).collect();
    (Ground::of(&Baked::of(Bake { fingerprint: 1, solids: solids.clone() })), solids)
}

fn clutter(rng: &mut Rng, side_m: f32, count: u32) -> Vec<Solid> {
    let solid = |_| {
        let size = vec3(rng.range(0.3, 6.0), rng.range(0.9, 4.0), rng.range(0.3, 3.0));
        let center = vec3(rng.range(-0.5, 0.5) * side_m, size.y / 2.0, rng.range(-0.5, 0.5) * side_m);
        Solid { yaw: rng.range(0.0, 6.0), ..Solid::block(center, size) }
    };
    (0..count).map(solid).collect()
}

/// Each step of following a path, as an agent does.
fn follow(ground: &Ground, mut spot: Spot, goal: Spot) -> Vec<Vec3> {
    let (mut corners, mut steps) =
        (Finder::default().begin(ground, goal, Footwork::Walk).path(spot, goal.at.xz()).0, Vec::new());
    while let Some(corner) = corners.last().filter(|_| steps.len() < 5000) {
        spot = ground.step(spot, (*corner - spot.at.xz()).clamp_length_max(0.1));
        steps.push(spot.at);
        corners.pop_if(|corner| corner.distance(spot.at.xz()) < 0.01);
    }
    steps
}

fn is_within(solids: &[Solid], margin_m: f32, point: Vec3) -> bool {
    let near = solids.iter().filter(|solid| solid.center.y > 0.0 && solid.center.distance_squared(point) < 64.0);
    near.map(|solid| Solid { size: solid.size + 2.0 * margin_m, ..*solid }).any(|solid| solid.contains(point))
}

/// How far each whole metre is from `start`, by king's moves that keep well clear of the solids.
fn walks_m(solids: &[Solid], start: (i8, i8)) -> BTreeMap<(i8, i8), f32> {
    let is_open = |(x, z): &(i8, i8)| !is_within(solids, 1.4, vec3(f32::from(*x), 0.0, f32::from(*z)));
    let open: BTreeSet<_> = (-24..=24).flat_map(|x| (-24..=24).map(move |z| (x, z))).filter(is_open).collect();
    let (mut walks_m, mut queue) = (BTreeMap::new(), VecDeque::from([(start, 0.0)]));
    while let Some((cell, walk_m)) = queue.pop_front() {
        if open.contains(&cell) && walks_m.get(&cell).is_none_or(|known| walk_m + 0.01 < *known) {
            walks_m.insert(cell, walk_m);
            let steps = (-1..=1).flat_map(|x| (-1..=1).map(move |z| (x, z)));
            queue.extend(
                steps.map(|(x, z): (i8, i8)| ((cell.0 + x, cell.1 + z), walk_m + f32::from(x * x + z * z).sqrt())),
            );
        }
    }
    walks_m
}

#[test]
fn paths_through_clutter_arrive_by_a_short_way_and_touch_no_solid() {
    let mut compared = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let (ground, solids) = ground(50.0, clutter(&mut rng, 44.0, 30 + seed as u32));
        let (start, walks_m) = (ground.footing(vec3(-24.0, 0.0, -24.0)).unwrap(), walks_m(&solids, (-24, -24)));
        for _ in 0..12 {
            let [x, z] = [(); 2].map(|()| rng.below(49) as i8 - 24);
            let goal = ground.toward(start, vec3(x.into(), 0.0, z.into()), Footwork::Walk).unwrap();
            let steps = follow(&ground, start, goal);
            assert!(steps.last().unwrap().distance(goal.at) < 0.05, "seed {seed}: it never got to {}", goal.at);
            assert!(!steps.iter().any(|feet| is_within(&solids, 0.05, *feet)), "seed {seed}");
            if let Some(walk_m) = walks_m.get(&(x, z)) {
                compared += 1;
                assert!(steps.len() as f32 * 0.1 < 1.15 * walk_m + 1.0, "seed {seed}: {} for {walk_m}", steps.len());
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn the_mesh_covers_all_open_floor_and_nothing_that_is_solid() {
    for (seed, side_m, count) in [(0, 220.0, 1500), (1, 120.0, 12), (2, 40.0, 120), (3, 60.0, 40)] {
        let mut rng = Rng::new(seed);
        let (ground, solids) = ground(side_m, clutter(&mut rng, side_m, count));
        for _ in 0..1500 {
            let point = vec3(rng.range(-0.45, 0.45), 0.0, rng.range(-0.45, 0.45)) * side_m;
            let is_on_mesh = ground.mesh.nearest(point, 0.0, |_| true).is_some_and(|(_, cost)| cost < 0.01);
            let is_near = is_within(&solids, if is_on_mesh { 0.05 } else { 1.5 }, point);
            assert_ne!(is_on_mesh, is_near, "seed {seed}: {point}");
        }
    }
}

#[test]
fn a_path_round_a_wall_is_taut() {
    let (ground, _) = ground(40.0, [Solid::block(vec3(0.0, 1.5, 0.0), vec3(12.0, 3.0, 1.0))]);
    let [start, goal] = [8.0, -8.0].map(|z| ground.footing(vec3(0.0, 0.0, z)).unwrap());
    // A string round the wall itself is 2 × √(6² + 7.5²) + 1 = 20.2 m.
    let length_m = follow(&ground, start, goal).len() as f32 * 0.1;
    assert!((20.2..22.5).contains(&length_m), "{length_m}");
}

#[test]
fn a_ramp_leads_to_a_deck_and_the_floor_goes_on_under_it() {
    let ramp = Solid { form: Form::Ramp, ..Solid::block(vec3(0.0, 1.5, 2.0), vec3(4.0, 3.0, 4.0)) };
    let (ground, _) = ground(40.0, [ramp, Solid::block(vec3(0.0, 2.8, -5.0), vec3(10.0, 0.4, 10.0))]);
    let [under, over] = [0.0, 3.0].map(|y| ground.footing(vec3(0.0, y, -6.0)).unwrap());
    assert_eq!((under.at.y, over.at.y), (0.0, 3.0));
    let steps = follow(&ground, under, over);
    assert!(steps.last().unwrap().distance(over.at) < 0.05);
    assert!(steps.windows(2).all(|pair| (pair[1].y - pair[0].y).abs() < 0.55));
}

#[test]
fn a_line_is_clear_just_when_no_point_of_it_is_in_a_solid() {
    let mut rng = Rng::new(3);
    let mut solids = clutter(&mut rng, 40.0, 60);
    solids.iter_mut().step_by(3).for_each(|solid| solid.form = Form::Ramp);
    let (terrain, mut blocked) = (Terrain::new(&solids), 0);
    for _ in 0..200 {
        let [from, to] = [(); 2].map(|()| vec3(rng.range(-30.0, 30.0), rng.range(0.1, 4.0), rng.range(-30.0, 30.0)));
        let meets = |solid: &Solid, steps: u16| {
            (0..=steps).any(|step| solid.contains(from.lerp(to, f32::from(step) / f32::from(steps))))
        };
        match terrain.obstacle(from, to) {
            Some(block) => {
                blocked += 1;
                assert!(meets(&block.solid, 20_000), "{from} to {to}");
            }
            None => assert!(!solids.iter().any(|solid| meets(solid, 200)), "{from} to {to}"),
        }
    }
    assert!((40..190).contains(&blocked));
}

#[test]
fn cover_is_on_the_far_side_of_a_wall_from_the_threat() {
    let (ground, _) = ground(40.0, [Solid::block(vec3(0.0, 0.6, 0.0), vec3(5.0, 1.2, 0.6))]);
    let spot = ground.footing(vec3(6.0, 0.0, 0.0)).unwrap();
    for side in [-1.0, 1.0] {
        let found = ground.cover(spot, (spot.at, 12.0), vec3(0.0, 1.6, 15.0 * side), |at| Some(at.distance(spot.at)));
        let (hide, peek) = found.unwrap();
        assert!(hide.at.z * side < -0.3 && hide.at.x.abs() < 2.6, "{}", hide.at);
        assert_eq!(peek, Some(hide), "one stands up to shoot over a low wall");
    }
}

#[test]
fn a_level_with_no_floor_or_with_nonsense_in_it_has_no_footing() {
    for solids in [vec![], vec![Solid::block(Vec3::NAN, Vec3::ONE), Solid::block(Vec3::ZERO, Vec3::splat(1e30))]] {
        assert_eq!(Ground::of(&Baked::of(Bake { fingerprint: 1, solids })).footing(Vec3::ZERO), None);
    }
}
