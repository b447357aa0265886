//! Terrain, and the queries and scanner over it.

use super::*;
use crate::terrain;
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn mountains_keep_their_bounds_and_slope_even_across_the_seam(
        seed: u64, wrap: bool, width in 16.0_f32..4000.0, step in 1.0_f32..50.0, slope in 0.0_f32..20.0,
    ) {
        let ground = Ground::Generated { step, min: 150.0, max: 220.0, slope, seed };
        let Terrain { step, mut heights } = terrain::build(&World { width, top: 0.0, bottom: 240.0, wrap, ground });
        heights.extend(wrap.then_some(heights[0]));
        assert_near(step * (heights.len() - 1) as f32, width, 0.01);
        prop_assert!(heights.iter().all(|y| (150.0..=220.0).contains(y)));
        prop_assert!(heights.windows(2).all(|pair| (pair[0] - pair[1]).abs() <= slope + 1e-3));
    }
}

#[test]
fn the_ground_is_straight_between_samples_and_wraps_or_holds() {
    let mut def = definition(r#"(preset: "defender")"#);
    def.terrain = Terrain { step: 1024.0, heights: vec![100.0, 200.0] };
    assert_eq!([256.0, 1536.0, -512.0].map(|x| def.ground_at(x)), [125.0, 150.0, 150.0]);
    assert_eq!([def.delta(2000.0, 10.0), def.delta(10.0, 2000.0), def.delta(0.0, 5000.0)], [58.0, -58.0, 904.0]);
    def.preset.world.wrap = false;
    assert_eq!([256.0, 1536.0, -512.0].map(|x| def.ground_at(x)), [125.0, 200.0, 100.0]);
    assert_eq!(def.delta(2000.0, 10.0), -1990.0);
}

#[test]
fn a_planets_scanner_is_centred_on_the_window() {
    let mut play = Play::empty("defender");
    play.state().view_x = 1888.0;
    let pod = play.put("pod", 512.0, 139.0);
    let scanner = play.def.scanner(&play.game.state, 4);
    assert_eq!((scanner.u0, scanner.u1), (0.421875, 0.578125));
    assert!(scanner.blips.contains(&Blip { role: Role::Enemy(pod, kind("pod")), u: 0.75, v: 0.5 }));
    assert_eq!((scanner.blips.len(), scanner.blips[11].role), (12, Role::Craft));
    assert_eq!(scanner.terrain.iter().map(|it| (it.x, it.u)).collect::<Vec<_>>()[3], (1536.0, 0.25));
}

#[test]
fn a_bounded_scanner_stands_still_and_shows_places_but_nobody_indoors() {
    let play = Play::empty("choplifter");
    let scanner = play.def.scanner(&play.game.state, 4);
    assert!(scanner.blips.iter().any(|blip| matches!(blip.role, Role::Source(_)) && blip.u == 0.125));
    assert_eq!((scanner.blips.len(), scanner.terrain[0].u, scanner.terrain[4].u), (6, 0.0, 1.0));
    assert_near(scanner.u1 - scanner.u0, 0.1, 1e-5);
}
