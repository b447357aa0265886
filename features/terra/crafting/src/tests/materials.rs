//! Where materials come from.

use super::*;

#[test]
fn supply_refuses_what_is_no_stack() {
    let mut bench = Bench::new();
    assert_eq!(bench.supply("unobtainium", None, 1), Err(Denial::Unknown));
    assert!(bench.supply("ferrospine", None, 1).is_err() && bench.supply(CELL, RARE, 1).is_err());
    assert_eq!(bench.supply(CELL, None, u32::MAX), Ok(()));
    assert!(bench.supply(CELL, None, 1).is_err());
    assert_eq!(bench.stock().materials, bill(&[(CELL, None, u32::MAX)]));
}

#[test]
fn kills_and_caches_give_their_finder_materials_and_say_so() {
    let mut bench = Bench::new();
    let (source, part, point) = (terra_contracts::Source::Gun, Part::Body, Vec3::ZERO);
    let kill = |attacker| Killed { attacker, target: Entity(9), rank: Rank::Boss, source, part, point };
    bench.kit.send(kill(Entity(8)));
    assert!(bench.stock().materials.is_empty());
    bench.kit.send(kill(BODY)).send(Rewarded { body: BODY, reward: Reward::default(), deed: Deed::Cache });
    let [Gained(first), Gained(second)] = bench.kit.sent().try_into().unwrap();
    assert_eq!(bench.stock().materials, first.plus(second));
}

#[test]
fn play_earns_every_stack_that_has_a_use_at_the_stated_odds() {
    let (bench, mut rng) = (Bench::new(), Rng::new(1));
    let tables = bench.kit.given::<Tables>();
    let found: Vec<_> = (0..10_000).map(|_| tables.draw_finds(Source::Cache, &mut rng)).collect();
    let taps = found.iter().filter(|it| it.count(&tables.stack("well-tap", Quality::Common)) > 0).count();
    assert!((2350..2650).contains(&taps), "{taps}");
    let all = found.into_iter().fold(Bill::default(), Bill::plus);
    for (stack, _) in tables.sandbox_stock().iter().filter(|(stack, _)| all.count(stack) == 0) {
        let is_reagent = ["forge-stamp", "telemetry-coda"].contains(&&*stack.material);
        assert!(is_reagent && stack.stamp < Some(Quality::Augmented), "{stack:?} is never found");
    }
}

#[test]
fn a_sandbox_stocks_a_player_with_no_character() {
    for is_on in [true, false] {
        let mut bench = Bench::on(rig().settings(&format!("(sandbox: {is_on})")));
        bench.kit.tick(1).put::<Character>(BODY, None);
        assert_eq!(bench.kit.row::<Stock>(BODY).is_some_and(|stock| !stock.materials.is_empty()), is_on);
    }
}

#[test]
fn content_that_would_break_the_sink_or_names_no_material_is_rejected() {
    let problem = |file, ron| {
        let problems = rig().overlay(file, ron).build::<Authority>().err().unwrap_or_default();
        problems.iter().map(Problem::to_string).collect::<String>()
    };
    assert!(problem("prices", "(salvage_percent: 80)").contains("would lose nothing"));
    assert!(problem("prices", "(bands: [(0, 0, 100)])").contains("add up to 100"));
    assert!(problem("prices", r#"(bore: {"well-tip": 1})"#).contains("well-tap"));
    assert!(problem("finds", r#"{"mine": (one_of: ["ferrospine"])}"#).contains("need a stamp"));
}
