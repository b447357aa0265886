//! Tiers, the price of typing, the planner and the meter.

use super::*;
use crate::{
    library::{Deck, initials},
    meter::{Gauge, Job, required_wpm},
    plan,
};
use keel_contracts::Rng;

#[test]
fn home_tiers_rise_by_equal_ratios() {
    let catalogue = book().rules.catalogue();
    let home = &catalogue.sectors[0];
    assert_eq!([1, 2, 10, 19].map(|tier| home.wpm_range(tier)), [(10, 20), (12, 22), (35, 51), (125, 130)]);
    assert_eq!(home.tier_for(30.0), 5);
    assert_eq!((home.groups.len(), home.groups[9].last_wave, home.dispatches.len()), (10, 50, 50));
    let ids: Vec<_> = catalogue.sectors.iter().map(|sector| (sector.id.as_str(), sector.groups[0].last_wave)).collect();
    assert_eq!(ids, [("home", 5), ("belt", 5), ("deep-field", 5), ("rift", 4)]);
}

#[test]
fn every_other_wave_of_home_asks_for_fifteen_percent_more() {
    let home = &book().rules.sectors[HOME];
    assert_eq!([1, 2, 3, 4, 5].map(|wave| home.wave_wpm(1, wave)), [10.0, 11.5, 10.0, 11.5, 10.0]);
    let mut game = Game::solo(mission(HOME, 10, 1), Stats::default());
    game.play_until(flawless(), |run| matches!(run.beat, Beat::WaveSummary { .. }));
    assert!(matches!(game.field().beat, Beat::WaveSummary { next: Wave { number: 2, is_boosted: true, .. }, .. }));
}

#[test]
fn five_characters_cost_more_as_a_lone_word_and_most_as_a_scramble() {
    let effort = book().rules.tuning.effort;
    let seconds = [effort.prose, effort.token, effort.scramble].map(|cost| format!("{:.2}", cost.ms(5, 60.0) / 1000.0));
    assert_eq!(seconds, ["1.00", "1.46", "2.42"]);
}

#[test]
fn vocabulary_starts_from_the_tier_and_climbs_a_rung_every_six_waves() {
    let book = book();
    assert_eq!([1, 6, 7, 13, 50].map(|wave| book.rung(10.0, wave)), [0, 0, 1, 2, 6]);
    let mut game = Game::solo(mission(HOME, 1, 1), sturdy());
    game.play_until(flawless(), |run| run.wave == 6);
    let keys: String = game.run.ledger.keys.keys.keys().filter(|key| key.is_alphabetic()).collect();
    assert!(keys.to_lowercase().chars().all(|key| "asdfghjkl".contains(key)), "{keys}");
}

#[test]
fn a_plan_leaves_time_for_each_ship_at_its_pace_through_every_event() {
    let (book, mut events) = (book(), std::collections::BTreeSet::new());
    let (home, token) = (&book.rules.sectors[HOME], book.rules.tuning.effort.token);
    for (tier, wave) in
        (1..=TIERS).flat_map(|tier| (1..50_u32).filter(|wave| !wave.is_multiple_of(5)).map(move |wave| (tier, wave)))
    {
        let (mut rng, mut deck) = (Rng::new(u64::from(tier) * 100 + u64::from(wave)), Deck::new(1));
        deck.rung = 3;
        let (plan, window) = plan::wave(&book, home, tier, wave, &mut rng, &mut deck);
        events.extend(window.map(|window| window.id));
        assert_eq!(plan.most_ships, ((plan.wpm / 10.0).ceil() as usize).clamp(3, 18));
        assert!(wave < 2 || plan.arrivals.iter().any(|arrival| matches!(arrival.kind, Kind::Elite | Kind::Carrier)));
        let mut busy_ms: f32 = 0.0;
        for arrival in &plan.arrivals {
            busy_ms = busy_ms.max(arrival.at_ms as f32) + arrival.reading.ms(plan.wpm);
            assert!(busy_ms <= arrival.at_ms as f32 + arrival.fires_ms, "tier {tier}, wave {wave}");
            assert!(initials(&arrival.reading.text).count() <= 8);
            let children = arrival.motes + if arrival.kind == Kind::Splitter { 2 } else { 0 };
            busy_ms += children as f32 * token.ms(4, plan.wpm);
        }
    }
    assert_eq!(events.len(), book.rules.events.len());
}

#[test]
fn how_a_run_goes_changes_none_of_its_later_waves() {
    let plans = [(1.5, 1.0), (0.7, 0.85)].map(|(share, accuracy)| {
        let mut game = Game::solo(mission(HOME, 12, 1), sturdy());
        game.play_until(Hands { pace: Pace::Share(share), accuracy, ..flawless() }, |run| {
            run.wave == 7 && run.is_in_combat()
        });
        game.run
            .plan
            .arrivals
            .iter()
            .map(|next| (next.reading.text.clone(), next.at_ms, next.fires_ms))
            .collect::<Vec<_>>()
    });
    assert!(plans[0].len() > 3);
    assert_eq!(plans[0], plans[1]);
}

#[test]
fn no_two_ships_of_a_wave_offer_the_same_initial_or_stand_too_low() {
    for (sector, tier) in [(HOME, 1), (HOME, 19), ("rift", 15)] {
        let mut game = Game::solo(mission(sector, tier, 1), Stats { hull: 100_000.0, ..Stats::BASELINE });
        game.play_until(Hands { pace: Pace::Share(0.6), uses_tools: true, accuracy: 0.9, ..flawless() }, |run| {
            let mut offered: Vec<_> = run.crafts.iter().filter_map(|craft| craft.text.initial()).collect();
            offered.sort_unstable();
            assert!(run.fight.is_some() || offered.windows(2).all(|pair| pair[0] != pair[1]), "{offered:?}");
            assert!(run.crafts.iter().all(|craft| craft.kind != Kind::Courier || craft.at[1] <= 0.6201));
            run.wave == 10
        });
    }
}

#[test]
fn a_gunship_fires_three_shots_and_withdraws_and_each_lands_later() {
    let mut game =
        Game::staged(Scene::Typing, &[(Kind::Cruiser, "Go on then now."), (Kind::Drone, "end")], Stats::default());
    game.idle_until(|run| matches!(run.news.last(), Some(Happening::Fired { .. })));
    assert_eq!(game.field().targets[0].intent.unwrap().hits, 2);
    game.type_in("Go on then now.").step(38);
    assert_eq!(game.field().ship.hull, 100.0, "a shot takes 0.65 seconds");
    assert_eq!(game.step(2).field().ship.hull, 97.0, "and lands though its ship is dead");

    let mut game = Game::solo(mission(HOME, 5, 1), sturdy());
    game.idle_until(|run| run.wave == 2);
    assert_eq!(game.count(|news| matches!(news, Happening::Left { .. })), game.run.results[0].escaped as usize);
    assert_eq!(
        game.count(|news| matches!(news, Happening::Fired { .. })),
        game.count(|news| matches!(news, Happening::Hit { .. }))
    );
}

#[test]
fn a_sentry_pays_a_quarter_of_its_damage_with_each_of_two_shots() {
    let mut game = Game::staged(Scene::Typing, &[(Kind::Sentry, "spike")], Stats::default());
    game.idle_until(|run| run.ship.hull <= 94.0);
    let hits =
        game.run.news.iter().filter_map(|news| if let Happening::Hit { hull, .. } = news { Some(*hull) } else { None });
    assert_eq!(hits.collect::<Vec<_>>(), [1.5, 1.5, 3.0]);
}

#[test]
fn the_meter_takes_the_worst_deadline_and_saturates_near_one() {
    let job = |work, due_s| Job { work, acquire_s: 0.0, due_s };
    assert_near(required_wpm(&mut [job(25.0, 2.0)], 2.5), 120.0, 0.01);
    assert_near(required_wpm(&mut [job(30.0, 20.0), job(10.0, 5.0), job(20.0, 6.0)], 2.5), 60.0, 0.01);
    assert_eq!(required_wpm(&mut [], 2.5), 0.0);
}

#[test]
fn the_meter_ignores_the_weapon_and_gives_up_on_what_no_one_could_save() {
    let readings = [Stats::default(), Stats { clean: 3.0, splash: 0.6, ..Stats::BASELINE }].map(|stats| {
        let (mut game, mut gauge, mut lost) = (Game::solo(mission(HOME, 15, 1), stats), Gauge::default(), 0);
        game.idle_until(Run::is_in_combat);
        for _ in 0..1200 {
            game.step(1);
            gauge.tick(&game.book, &game.run);
            lost += gauge.lost.len();
        }
        (gauge.meter, lost)
    });
    assert_eq!(readings[0], readings[1]);
    assert!(readings[0].0.peak_wpm > 80.0 && readings[0].0.band == Band::Overrun && readings[0].1 > 0, "{readings:?}");
}

#[test]
fn bad_content_is_refused_with_its_place() {
    for (file, overlay, message) in [
        ("sectors", r#"{"home": (bosses: ["sentinal"])}"#, "sentinel"),
        ("sectors", r#"{"belt": (scale: Fixed([10, 20]))}"#, "2 paces for 19 tiers"),
        ("formations", r#"{"mixed-patrol": (mix: [(Ward, 1)])}"#, "does not fly in a wave"),
        ("bosses", r#"{"oracle": (volleys: [])}"#, "empty"),
        ("bosses", r#"{"oracle": (voice: "oracel")}"#, "did you mean \"oracle\""),
        ("voices", r#"{"oracle": (lines: ["Two  spaces."])}"#, "cannot be typed"),
        ("tuning", "(effort: (token: (rate: 0)))", "above 0"),
    ] {
        let problems = stock().overlay(file, overlay).build::<Hangar>().err().unwrap();
        let said = problems[0].to_string();
        assert!(said.contains(message) && said.contains(&format!("{file}.ron:1:")), "{said}");
    }
    let problems = stock().settings("(start: (tier: 20))").build::<Hangar>().err().unwrap();
    assert!(problems[0].to_string().contains("from 1 to 19"));
}
