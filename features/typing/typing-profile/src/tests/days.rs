//! The streak, the comeback, contracts, and clocks that are wrong.

use super::*;
use crate::{
    board,
    calendar::Calendar,
    content::{Period, Tables},
    desk::{CLEAR, CLEAR_CANCEL, CLEAR_CONFIRM},
};
use keel_contracts::{Rng, topics::TimeZone};
use std::collections::BTreeSet;
use typing_contracts::history::{ReadHistory, ReadModes, ReadRun};

/// One run that finishes any contract that one run can.
fn epic() -> Finish {
    let facts = ["kills", "waves-cleared", "best-combo", "bosses", "snap-shots", "flawless-waves", "zone-ms"];
    let tally = Tally { correct: 15_000, typed: 15_000, active_ms: 3_000_000 };
    Finish { facts: facts.map(|name| (name.to_owned(), 300_000)).into(), ..round(tally) }
}

/// Finishes every contract that is on the board.
fn toil(player: &mut Player) {
    for format in [Format::Round, Format::Drill].into_iter().cycle().take(12) {
        player.play(Finish { format, ..epic() });
    }
}

#[test]
fn a_streak_forgives_one_day_halves_after_more_and_its_bonus_flattens() {
    let mut player = Player::new();
    let days = [0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 14].map(|day| {
        let receipt = player.on(MONDAY + day).play(sprint());
        (player.profile().streak_days, part(&receipt, "streak"))
    });
    assert_eq!(days.map(|(streak, _)| streak), [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 6]);
    assert!(days[..7].is_sorted_by(|a, b| a.1 < b.1) && days[6].1 == days[9].1);
}

#[test]
fn the_day_turns_at_the_players_own_midnight() {
    let mut player = Player::new();
    player.0.set(&TimeZone { offset_seconds: 11 * 3600 });
    let noon = u64::from(MONDAY) * 86_400 + 43_200;
    let paid = [0, 3599, 3600].map(|later| {
        player.0.set(&Date { unix_seconds: noon + later });
        part(&player.play(sprint()), "of the day") > 0
    });
    assert_eq!(paid, [true, false, true]);
}

#[test]
fn a_comeback_pays_120_to_700_once_and_waits_for_a_run_that_is_not_starfall() {
    for (away, xp) in [(4, 0), (5, 120), (10, 240), (29, 696), (30, 700), (400, 700)] {
        let mut player = Player::new();
        player.play(sprint());
        let runs = [arcade(40.0, 0), sprint(), sprint()];
        assert_eq!(runs.map(|run| part(&player.on(MONDAY + away).play(run), "Welcome")), [0, xp, 0], "{away} days");
    }
}

#[test]
fn a_clock_set_back_repeats_no_daily_reward() {
    let mut player = Player::new();
    for day in [MONDAY - 30, MONDAY] {
        toil(player.on(day));
        ["-earlier", ".0", ".1", ".2", ".3"].iter().for_each(|which| player.click(&format!("pilot.claim{which}")));
    }
    for day in [MONDAY - 1, MONDAY - 8, MONDAY - 30, MONDAY - 400, 0, MONDAY] {
        let receipt = player.on(day).play(epic());
        assert_eq!(["of the day", "streak", "Welcome"].map(|what| part(&receipt, what)), [0; 3], "on day {day}");
        assert_eq!((player.profile().claimable, player.profile().streak_days), (0, 1));
    }
    assert!(part(&player.on(MONDAY + 1).play(sprint()), "of the day") > 0);
}

#[test]
fn however_the_clock_jumps_no_day_pays_twice() {
    let (mut player, mut rng, mut paid) = (Player::new(), Rng::new(3), BTreeSet::new());
    for _ in 0..150 {
        let day = MONDAY + [0, 1000, 5000][rng.below(3) as usize] + rng.below(40);
        if part(&player.on(day).play(sprint()), "of the day") > 0 {
            assert!(paid.insert(day), "day {day} paid twice");
        }
    }
    assert!(paid.len() > 3);
}

#[test]
fn a_clock_that_was_years_fast_for_a_day_does_not_stop_the_streak() {
    let mut player = Player::new();
    for day in [0, 1, 3000, 2] {
        player.on(MONDAY + day).play(sprint());
    }
    assert_eq!(player.profile().streak_days, 3);
}

#[test]
fn each_day_deals_three_unlike_contracts_and_each_week_one() {
    let player = Player::new();
    let (tables, mut seen) = (player.0.given::<Tables>(), BTreeSet::new());
    let board = |day| board::postings(&Calendar::default(), day, tables);
    for day in MONDAY..MONDAY + 365 {
        let postings = board(day);
        let periods: Vec<_> = postings.iter().map(|it| it.contract.period == Period::Day).collect();
        assert_eq!(periods, [true, true, true, false]);
        assert_eq!(postings[..3].iter().map(|it| it.headway.count).collect::<BTreeSet<_>>().len(), 3);
        assert_eq!(postings[3].id, board(day - (day - MONDAY) % 7)[3].id);
        seen.extend(postings.iter().map(|it| it.id));
    }
    assert_eq!(seen.len(), tables.contracts.iter().count());
}

#[test]
fn a_finished_contract_waits_to_be_claimed_even_past_midnight_and_pays_once() {
    let mut player = Player::new();
    toil(&mut player);
    let (grants, before, prizes) = (player.purse(), player.profile(), player.dossier().pilot.prizes);
    assert_eq!(before.claimable, 4);
    (0..2).for_each(|_| player.click("pilot.claim.0"));
    assert_eq!(player.profile().claimable, 3);
    (0..2).for_each(|_| player.on(MONDAY + 9).click("pilot.claim-earlier"));
    assert_eq!(player.profile().xp - before.xp, prizes.iter().map(|prize| prize.xp).sum::<u64>());
    let paid: u64 = grants.borrow().iter().map(|grant| grant.scrap).sum();
    assert_eq!((paid, player.profile().claimable), (prizes.iter().map(|prize| prize.scrap).sum(), 0));
}

#[test]
fn a_combo_contract_takes_the_best_run_and_not_the_sum() {
    let mut player = Player::new();
    let tables = player.0.given::<Tables>();
    let has_it = |day: &u32| board::postings(&Calendar::default(), *day, tables).iter().any(|it| it.id == "unbroken");
    let day = (MONDAY..).find(has_it).unwrap();
    let finished = [60, 60, 75].map(|combo| {
        player.on(day).play(Finish { facts: [("best-combo".to_owned(), combo)].into(), ..arcade(40.0, 0) });
        player.dossier().pilot.prizes.iter().any(|prize| prize.contract == "unbroken")
    });
    assert_eq!(finished, [false, false, true]);
}

#[test]
fn clearing_the_profile_asks_first_and_starts_a_new_pilot() {
    let mut player = Player::new();
    let (grants, fresh) = (player.purse(), player.profile());
    player.play(Finish { keys: pressed('a', 150, 0), ..sprint() });
    toil(player.on(MONDAY + 1));
    player.0.call(funnel::boss("1/5")).unwrap();
    let earned = player.profile();
    assert_eq!((earned.runs, earned.claimable > 0, earned.streak_days), (13, true, 2));
    for button in [CLEAR_CONFIRM, CLEAR, CLEAR_CANCEL, CLEAR_CONFIRM] {
        player.click(button);
    }
    assert_eq!(player.profile(), earned);

    player.click(CLEAR);
    player.click(CLEAR_CONFIRM);
    assert_eq!((player.profile(), player.0.get()), (fresh, Some(KeyModel::default())));
    let history = player.0.call(ReadHistory { game: None, through: u32::MAX, count: 50 }).unwrap();
    assert!(history.runs.is_empty() && player.0.call(ReadRun(1)).is_err());
    assert!(player.0.call(ReadModes("sprint".to_owned())).0.is_empty());

    // All that the old pilot was paid has gone with them, so the same boss and the same day pay the new one.
    let paid = grants.borrow().len();
    player.0.call(funnel::boss("1/5")).unwrap();
    assert_eq!(grants.borrow().len(), paid + 1);
    assert_eq!(part(&player.play(sprint()), "of the day"), 100);
}
