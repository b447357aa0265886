//! What runs pay, and what pays nothing.

use super::*;
use crate::content::Tables;
use keel_contracts::{prelude::*, topics::Tone};
use typing_contracts::{
    history::{ReadHistory, ReadRun},
    reward::{Drop, Purse, Source},
    run::{Abandon, Dropped, Milestone, Raced, Settle, target_xp},
};

pub fn boss(id: &str) -> Settle {
    let drop = Drop { source: Source::Boss, foe: "warden".to_owned(), seed: 7, scale: 1.0, guaranteed: None };
    Settle { id: id.to_owned(), drop }
}

#[test]
fn a_hundred_characters_pay_200_points_at_40_wpm_and_361_at_80_wpm_and_95_percent() {
    assert_eq!((target_xp(100, 0, 30_000) * 10.0).round(), 200.0);
    assert_eq!((target_xp(100, 0, 15_000) * 10.0).round(), 400.0);
    // No whole number of mistakes in 100 characters is 95%, but 100 in 1,900 is.
    assert_eq!((target_xp(1900, 100, 19 * 15_000) * 10.0 / 19.0).round(), 361.0);
    assert_eq!(target_xp(100, 0, 0), 0.0);
}

#[test]
fn levels_10_22_and_30_take_3508_20398_and_41115_xp() {
    for (level, xp) in [(10, 3508), (22, 20_398), (30, 41_115)] {
        let profile = |xp| Player::from(&Pilot { xp, ..Pilot::default() }).profile();
        assert_eq!((profile(xp - 1).level, profile(xp).level, profile(xp).level_xp), (level - 1, level, 0));
    }
}

#[test]
fn pace_xp_follows_speed_within_its_clamps_and_the_square_of_accuracy() {
    // 80 WPM is 80 words at 2 ^ 1.35. The floor is 0.35, and the ceiling 8.
    let cases = [(40, 1.0, 40), (80, 1.0, 204), (10, 1.0, 4), (250, 1.0, 2000), (40, 0.7, 20), (40, 0.95, 36)];
    let mut player = Player::new();
    for (wpm, accuracy, xp) in cases {
        assert_eq!(part(&player.play(round(minute(wpm, accuracy))), "Typing"), xp, "{wpm} WPM at {accuracy}");
    }
}

#[test]
fn a_starfall_run_pays_its_targets_and_nothing_else_whatever_the_gear_or_ascensions() {
    let mut player = Player::from(&Pilot { ascensions: 5, ..Pilot::default() });
    let grants = player.purse();
    player.0.set(&Purse { gear_owned: 53, best_upgrade: 5, ..Purse::default() });
    for day in [MONDAY, MONDAY + 1, MONDAY + 20] {
        let run = Finish { score: (day - MONDAY).into(), milestones: vec![Milestone::Graduated], ..arcade(36.1, 77) };
        let receipt = player.on(day).play(run);
        assert_eq!((receipt.xp, receipt.granted.scrap), (vec![("Targets".to_owned(), 36)], 77));
    }
    assert_eq!(player.profile().xp, 3 * 36);
    assert!(player.profile().badges.contains(&"masterwork".to_owned()));
    assert_eq!(grants.borrow().iter().map(|grant| grant.scrap).sum::<u64>(), 3 * 77);
}

#[test]
fn a_certificate_pays_300_and_graduating_3000_and_badge_xp_stays_out_of_the_game_rank() {
    let mut player = Player::new();
    let milestones = vec![Milestone::GroupCertified, Milestone::GroupCertified, Milestone::Graduated];
    let receipt = player.play(Finish { game: "academy".to_owned(), format: Format::Drill, milestones, ..sprint() });
    assert_eq!((part(&receipt, "certified"), part(&receipt, "Graduation")), (600, 3000));
    assert_eq!((receipt.new_level, player.profile().xp), (Some(10), part(&receipt, "")));
    assert!(receipt.badges.contains(&"Commissioned".to_owned()) && part(&receipt, "Badges") > 0);
    let games = player.dossier().pilot.games;
    assert_eq!((games.len(), games["academy"].xp), (1, part(&receipt, "") - part(&receipt, "Badges")));
    // The first rank costs 120 + 70, and the second 120 + 70 * 2 ^ 1.15.
    assert_eq!(player.0.given::<Tables>().rules.game_ranks.total(3), 190 + 275);
}

#[test]
fn an_implausible_run_changes_nothing() {
    let tally = |correct, typed, active_ms| round(Tally { correct, typed, active_ms });
    let mut miscounted = pressed('a', 3, 0);
    miscounted.keys.values_mut().for_each(|key| key.right = 9);
    let runs = [
        tally(3000, 3000, 60_000),
        tally(500, 500, 0),
        tally(200, 100, 60_000),
        tally(10, u32::MAX, 60_000),
        tally(200, 200, u32::MAX),
        Finish { duration_ms: 5000, ..sprint() },
        Finish { keys: miscounted, ..sprint() },
        Finish { game: String::new(), ..sprint() },
        Finish { milestones: vec![Milestone::Graduated; 500], ..sprint() },
        Finish { score: 1_000_000, ..arcade(40.0, 0) },
        arcade(f32::NAN, 0),
        arcade(-1.0, 0),
        arcade(5000.0, 0),
        arcade(40.0, u64::MAX),
    ];
    let mut player = Player::new();
    let (grants, before) = (player.purse(), player.profile());
    for run in runs {
        assert!(matches!(player.0.call(run.clone()), Err(Dropped::Implausible(_))), "{run:?}");
    }
    assert_eq!(player.play(tally(0, 0, 0)), Receipt::default());
    assert_eq!((player.profile(), player.0.get(), grants.borrow().len()), (before, Some(KeyModel::default()), 0));
    assert_eq!(player.0.call(ReadHistory::latest(9)).unwrap().runs, []);
    player.play(round(minute(260, 0.9)));
}

#[test]
fn an_abandoned_run_leaves_only_its_keys() {
    let mut player = Player::new();
    let before = player.profile();
    player.0.send(Abandon(pressed('q', 8, 4)));
    assert_eq!((player.profile(), player.0.get()), (before, Some(pressed('q', 8, 4))));
    assert_eq!(player.0.call(ReadHistory::latest(9)).unwrap().runs, []);
}

#[test]
fn a_race_counts_once_and_touches_nothing_until_the_next_solo_run() {
    let mut player = Player::new();
    let before = player.profile();
    for _ in 0..10 {
        player.0.send(Raced { id: "same".to_owned(), has_won: true });
    }
    assert_eq!(player.profile(), before);
    let badges = player.play(sprint()).badges;
    assert!(badges.contains(&"First Past the Post".to_owned()) && !badges.contains(&"Champion".to_owned()));
}

#[test]
fn an_encounter_pays_once_and_gets_the_same_answer_again() {
    let mut player = Player::new();
    let grants = player.purse();
    let answers = ["1/5", "1/10", "1/5"].map(|id| player.0.swap().call(boss(id)).unwrap().cores);
    player.play(arcade(40.0, 0));
    assert_eq!((answers, grants.borrow().len()), ([1, 2, 1], 2));
}

#[test]
fn what_is_earned_with_no_armory_or_one_that_cannot_save_is_owed_and_paid_once() {
    let mut player = Player::new();
    player.play(arcade(40.0, 100));
    player.0.provide(|_: &Grant| Err("The disk is full.".to_owned())).set(&Purse { cores: 9, ..Purse::default() });
    player.play(arcade(40.0, 25));
    for _ in 0..2 {
        player.0.call(boss("1/5")).unwrap();
    }
    let grants = player.purse();
    for scrap in 0..3 {
        player.0.set(&Purse { scrap, ..Purse::default() });
    }
    player.0.call(boss("1/5")).unwrap();
    let drop = Some(boss("").drop);
    assert_eq!(*grants.borrow(), [Grant { scrap: 125, ..Grant::default() }, Grant { drop, ..Grant::default() }]);
}

#[test]
fn ascending_takes_level_100_and_a_second_click_keeps_all_else_and_mints_no_core() {
    let ascend = |player: &mut Player| ["pilot.ascend", "pilot.confirm"].map(|id| player.click(id));
    let mut early = Player::from(&Pilot { xp: 50_000, ..Pilot::default() });
    ascend(&mut early);
    assert_eq!(early.profile().ascensions, 0);

    let mut player = Player::from(&Pilot { xp: 10_000_000, ..Pilot::default() });
    let grants = player.purse();
    player.play(sprint());
    let before = player.profile();
    player.click("pilot.confirm");
    assert_eq!((before.level, player.profile().level), (100, 100));
    ascend(&mut player);
    ascend(&mut player);
    let after = player.profile();
    assert_eq!((after.level, after.xp, after.ascensions, after.ascension_bonus), (1, 0, 1, 0.06));
    assert_eq!((after.badges, after.runs, after.skill_wpm), (before.badges, 1, before.skill_wpm));
    let receipt = player.play(Finish { mode: "other".to_owned(), ..round(minute(250, 1.0)) });
    assert_eq!((part(&receipt, "Typing"), part(&receipt, "Ascension")), (2000, 120));
    assert!(grants.borrow().iter().all(|grant| grant.cores == 0 && grant.drop.is_none()));
}

#[test]
fn history_gives_back_what_was_reported() {
    let mut player = Player::new();
    let run = Finish { keys: pressed('q', 8, 4), trouble_words: vec!["quay".to_owned()], ..sprint() };
    let receipt = player.play(run.clone());
    let (history, detail) = (player.0.call(ReadHistory::latest(9)).unwrap(), player.0.call(ReadRun(1)).unwrap());
    assert_eq!((history.runs[0].tally, history.runs[0].xp), (run.tally, player.profile().xp));
    assert_eq!((detail.keys, detail.trouble_words, detail.xp), (run.keys, run.trouble_words, receipt.xp));
    assert!(player.0.call(ReadRun(2)).is_err());
}

#[test]
fn a_profile_from_a_newer_release_is_left_untouched_and_the_player_is_told() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Future(u32);

    impl Record for Future {
        const COLLECTION: &str = Pilot::COLLECTION;
        const VERSION: u32 = 9;
    }

    let mut player = Player(rig().build().unwrap());
    player.0.store(ONLY, Some(&Future(7)));
    assert!(matches!(player.0.call(sprint()), Err(Dropped::Unsaved(why)) if why.contains("newer release")));
    assert_eq!((player.0.stored(ONLY), player.profile().level), (Some(Future(7)), 1));
    assert!(player.0.sent::<Toast>().iter().any(|toast| toast.tone == Tone::Error));
}
