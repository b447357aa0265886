//! Bosses, mini-bosses and their phases.

use super::*;
use crate::library::{Deck, Hand, initials};

/// In combat, at the start of the first phase with this mechanic.
fn at(sector: &str, tier: u8, wave: u32, mechanic: Mechanic, stats: Stats) -> Game {
    let mut game = Game::solo(mission(sector, tier, wave), stats);
    game.play_until(flawless(), |run| {
        run.is_in_combat() && run.fight.as_ref().is_some_and(|fight| fight.mechanic() == mechanic)
    });
    game
}

impl Game {
    fn boss(&self) -> Boss {
        self.field().boss.unwrap()
    }

    fn kinds(&self) -> Vec<Kind> {
        self.field().targets.iter().map(|target| target.kind).collect()
    }

    /// Types that many keys of the passage, and returns what each dealt.
    fn transmit(&mut self, keys: usize) -> Vec<f32> {
        let (label, heard) = (self.field().passage.unwrap().label, self.run.news.len());
        self.type_in(&label.text[label.caret.into()..][..keys]);
        let dealt = |news: &Happening| {
            if let Happening::Key { effect: KeyEffect::Damage(damage), .. } = news { Some(*damage) } else { None }
        };
        self.run.news[heard..].iter().filter_map(dealt).collect()
    }
}

#[test]
fn the_roster_comes_round_again_with_harder_hits() {
    let bosses = [5, 10, 15, 20, 25]
        .map(|wave| Game::solo(mission(HOME, 10, wave), sturdy()).idle_until(|run| run.fight.is_some()).boss());
    let met = bosses.each_ref().map(|boss| (boss.id.as_str(), boss.lap));
    assert_eq!(met, [("sentinel", 0), ("hive-mind", 0), ("dreadnought", 0), ("oracle", 0), ("sentinel", 1)]);
    assert!(bosses[4].volley.unwrap().damage > bosses[0].volley.unwrap().damage);
}

#[test]
fn a_bosss_cadence_knows_nothing_of_the_gear_and_no_clock_ends_the_fight() {
    let strong = Stats { clean: 3.0, hull: 500.0, ..Stats::BASELINE };
    let cycles = [Stats::default(), strong]
        .map(|stats| at(HOME, 10, 5, Mechanic::Transmission, stats).boss().volley.unwrap().in_ms);
    assert_eq!(cycles[0], cycles[1]);
    let mut game = at(HOME, 10, 5, Mechanic::Transmission, sturdy());
    assert_eq!(game.step(60 * 600).field().beat, Beat::Combat);
    assert_eq!(game.act(Act::Flare), Some(Refusal::InBossFight));
}

#[test]
fn a_typo_fouls_ten_new_keys_and_damage_is_capped() {
    let mut game = at(HOME, 15, 5, Mechanic::Transmission, Stats { clean: 2.0, foul: 0.5, ..sturdy() });
    assert_eq!(game.transmit(1), [1.35]);
    game.type_in("#<<");
    assert_eq!(game.transmit(12), [[0.5; 10].as_slice(), &[1.35]].concat(), "the retyped key deals nothing");
}

#[test]
fn a_profile_makes_the_same_keys_worth_more_or_less() {
    let mut game = at(HOME, 15, 20, Mechanic::Cipher, sturdy());
    assert!(game.boss().is_shielded && game.transmit(5).is_empty());
    game.idle_until(Run::is_in_combat);
    assert_eq!([game.transmit(1), game.type_in("#<").transmit(1)], [[1.2], [0.6]]);
}

#[test]
fn a_phase_ends_on_the_word_that_it_forecast() {
    let mut game = at(HOME, 15, 5, Mechanic::Transmission, Stats { combo_gain: 0.01, ..sturdy() });
    let passage = game.field().passage.unwrap();
    let goal = usize::from(passage.goal.unwrap());
    assert!(goal < passage.label.text.len());
    game.transmit(goal - 1);
    assert_eq!(game.field().beat, Beat::Combat);
    game.transmit(1);
    assert_eq!(game.idle_until(Run::is_in_combat).boss().phase, 1);
}

#[test]
fn a_passage_with_text_unread_stays_for_half_a_second_and_then_its_successor_takes_keys_at_once() {
    let mut game = at(HOME, 15, 5, Mechanic::Transmission, Stats { clean: 2.0, ..sturdy() });
    let goal = game.field().passage.unwrap().goal.unwrap();
    game.transmit(goal.into());
    let ended = game.field();
    assert_eq!(ended.beat, Beat::Cue { reason: CueReason::Phase, left_ms: 500 });
    assert!(ended.passage.as_ref().unwrap().is_closing && ended.targets.is_empty());

    let held = game.type_in(" and<").step(29).field();
    assert_eq!((&held.passage, held.totals, held.clock_ms), (&ended.passage, ended.totals, ended.clock_ms));
    assert!(held.errors.is_empty());

    let next = game.step(1).field();
    assert_eq!((next.beat, next.passage, game.kinds()), (Beat::Combat, None, vec![Kind::Projector; 2]));
    let initial = game.left()[0][..1].to_owned();
    assert_eq!(game.type_in(&initial).field().totals.tally.correct, ended.totals.tally.correct + 1);
}

#[test]
fn finished_generators_and_a_passage_typed_to_its_end_add_no_pause() {
    let mut game = at(HOME, 15, 5, Mechanic::Relays, sturdy());
    game.play_until(flawless(), |run| run.passage().is_some());
    assert_eq!((game.field().beat, game.transmit(1).len()), (Beat::Combat, 1));

    let mut game = at(HOME, 15, 5, Mechanic::Transmission, sturdy());
    let keys = game.run.prompt().unwrap().keys_left();
    game.run.fight.as_mut().unwrap().work.health = f32::MAX;
    game.transmit(keys - 1);
    game.run.fight.as_mut().unwrap().work.health = 0.5;
    game.transmit(1);
    assert_eq!((game.field().beat, game.kinds()), (Beat::Combat, vec![Kind::Projector; 2]));
}

#[test]
fn every_sixth_key_shoots_down_an_escort() {
    let mut game = at(HOME, 15, 5, Mechanic::Transmission, sturdy());
    let escorts = [0, 5, 1, 6].map(|keys| (game.transmit(keys), game.kinds().len()).1);
    assert_eq!(escorts, [2, 2, 1, 0]);
}

#[test]
fn a_core_opens_for_fifteen_seconds_lets_a_word_finish_and_mends_four_percent() {
    let mut game = at(HOME, 19, 5, Mechanic::Relays, Stats { hull: 100_000.0, ..Stats::BASELINE });
    game.run.ship.charge = 24.0;
    assert_eq!((game.kinds(), game.act(Act::Discharge)), (vec![Kind::Projector; 2], Some(Refusal::TypeOnly)));
    game.play_until(flawless(), |run| run.passage().is_some() && run.is_in_combat());
    assert_eq!(game.run.fight.as_ref().unwrap().work.max_health, (125.0_f32 * 0.7 * 3.2).round());
    game.transmit(40);
    while !game.run.prompt().unwrap().is_mid_word() {
        game.transmit(1);
    }
    assert!(!game.step(14 * 60).field().passage.unwrap().is_closing);
    assert!(game.step(120).field().passage.unwrap().is_closing);
    let (health, letters) = (game.boss().phase_health, game.run.prompt().unwrap().letters_left());
    game.transmit(letters);
    assert_eq!(game.field().beat, Beat::Cue { reason: CueReason::CoreClosed, left_ms: 500 });
    assert!(game.field().passage.is_some());
    assert_eq!((game.step(30).field().beat, game.kinds()), (Beat::Combat, vec![Kind::Projector; 2]));
    assert_near(game.boss().phase_health, health - letters as f32 / 280.0 + 0.04, 0.001);

    let before = game.field().totals;
    let after = game.play_until(flawless(), |run| run.passage().is_some()).field().totals;
    assert_eq!((after.score, after.scrap), (before.score, before.scrap), "new projectors pay nothing");
    assert!(game.count(|news| matches!(news, Happening::Arrived { kind: Kind::Interceptor, .. })) <= 2);
}

#[test]
fn a_brood_hatches_two_echoes_at_most_and_they_pay_nothing() {
    let mut game = at(HOME, 10, 10, Mechanic::Formation, sturdy());
    assert_eq!(game.kinds(), [Kind::Ward, Kind::Brood, Kind::Runner]);
    let initial = game.left()[1][..1].to_owned();
    game.type_in(&initial).type_in("#<#<#<<<");
    assert_eq!(game.kinds()[3..], [Kind::Echo; 2]);
    let echo = game.left()[3].clone();
    let receipt = game.type_every(6, &echo).receipts().pop().unwrap();
    assert!(receipt.tally.is_some() && receipt.score == 0.0 && receipt.scrap == 0);
}

#[test]
fn a_rewind_resets_twice_at_most_and_pays_each_position_once() {
    let mut game = Game::staged(Scene::Typing, &[(Kind::Rewind, "red sun")], Stats::default());
    let left = ["red s#<", "red#<", "red s#<"].map(|keys| game.type_in(keys).left().remove(0));
    assert_eq!(left, ["red sun", "red sun", "un"]);
    assert_eq!(game.run.crafts[0].sample.unique, 5);
}

#[test]
fn fast_tiers_meet_three_groups() {
    for (tier, groups) in [(10, 2), (19, 3)] {
        let mut game = at(HOME, tier, 20, Mechanic::Weakpoints, sturdy());
        game.play_until(flawless(), |run| run.passage().is_some());
        assert_eq!(game.count(|news| matches!(news, Happening::Destroyed { kind: Kind::Weakpoint, .. })), groups);
    }
}

#[test]
fn belt_batteries_fire_in_the_bosss_place_and_the_choirs_reactor_stays_open() {
    let mut game = at("belt", 10, 10, Mechanic::Batteries, sturdy());
    assert_eq!((game.boss().name.as_str(), game.boss().volley), ("Scrap Choir", None));
    let shots =
        |game: &Game, id: Option<u32>| game.count(|news| matches!(news, Happening::Fired { by, .. } if *by == id));
    game.step(60 * 60);
    assert!(shots(&game, Some(1)) > shots(&game, Some(2)) && shots(&game, Some(2)) > 0 && shots(&game, None) == 0);

    game.play_until(flawless(), |run| run.passage().is_some_and(|passage| passage.purpose == Purpose::Core));
    assert_eq!(game.step(60 * 60).field().passage.unwrap().left_ms, None);
    assert_eq!(game.count(|news| matches!(news, Happening::Arrived { kind: Kind::Clamp | Kind::Interceptor, .. })), 2);
}

#[test]
fn a_home_mini_boss_takes_no_toll_at_the_pace_and_the_wave_then_goes_on() {
    let mut game = Game::solo(mission(HOME, 10, 6), sturdy());
    game.play_until(flawless(), |run| run.fight.as_ref().is_some_and(|fight| fight.boss.is_mini));
    let (queued, scrap) = (game.run.plan.arrivals.len(), game.field().totals.scrap);
    game.run.news.clear();
    game.play_until(Hands::default(), |run| run.fight.is_none());
    assert_eq!(game.count(|news| matches!(news, Happening::Hit { .. })), 0);
    assert_eq!((game.run.plan.arrivals.len(), game.field().totals.scrap), (queued, scrap + 40));
    assert!(queued > 0);
}

#[test]
fn a_boss_victory_refills_flares_and_continuing_mends_the_hull() {
    let mut game = at(HOME, 10, 5, Mechanic::Transmission, Stats::default());
    game.run.ship.flares = 0;
    game.play_until(flawless(), |run| matches!(run.beat, Beat::BossVictory { .. }));
    let field = game.field();
    assert!(matches!(
        field.beat,
        Beat::BossVictory { spoils: Spoils { flares_restored: 1, checkpoint: Some(6), .. }, .. }
    ));
    assert!(field.ship.hull < 100.0 && field.targets.is_empty() && field.shots.is_empty());
    assert_eq!(game.count(|news| *news == Happening::BossDefeated { is_mini: false, scrap: 120 + 3 * 40 }), 1);
    assert_eq!(game.idle_until(|run| run.wave == 6).field().ship.hull, 100.0);
}

#[test]
fn every_sector_can_be_flown_to_its_end() {
    for (sector, waves) in [(HOME, 50), ("belt", 50), ("deep-field", 50), ("rift", 48)] {
        let mut game =
            Game::solo(mission(sector, 16, waves - 19), Stats { hull: 100_000.0, splash: 0.4, ..Stats::BASELINE });
        game.play_until(Hands { uses_tools: true, accuracy: 0.9, ..flawless() }, |run| run.ending().is_some());
        let outcome = game.run.outcome().unwrap();
        assert_eq!((outcome.ending, outcome.wave, outcome.totals.waves_cleared), (Ending::Cleared, waves, 20));
    }
}

#[test]
fn each_of_a_pair_of_guards_is_for_one_hand_so_they_never_share_an_initial() {
    let book = book();
    for (seed, rung, keys) in (0..30).map(|n| (n, n as usize % 3, 3 + 4 * n as usize)) {
        let mut deck = Deck::new(seed);
        deck.rung = rung;
        let guards = Hand::BOTH.map(|hand| deck.one_handed(&book, hand, keys));
        for (reading, hand) in guards.iter().zip(["qwertasdfgzxcvb ", "yuiophjklnm "]) {
            assert!(reading.keys().abs_diff(keys) <= 3, "{keys}: {}", reading.text);
            assert!(initials(&reading.text).all(|key| hand.contains(key)), "{}", reading.text);
            // No word has only the right hand's home keys.
            assert!(rung == 0 || reading.text.chars().all(|key| hand.contains(key)), "{}", reading.text);
        }
    }
    for (sector, mechanic) in [(HOME, Mechanic::Relays), ("belt", Mechanic::Batteries)] {
        let [left, right] = &at(sector, 19, 5, mechanic, sturdy()).left()[..] else { panic!() };
        assert!(initials(left).all(|key| initials(right).all(|other| other != key)), "{left}; {right}");
    }
}

#[test]
fn each_boss_speaks_whole_lines_of_its_own_at_its_tiers_length_and_none_twice_running() {
    let book = book();
    for (id, voice) in &book.rules.voices {
        for keys in [38..=60, 70..=120, 144..=200, 210..=290, 252..=348] {
            let mut deck = Deck::new(5);
            deck.rung = 2;
            let said = [(); 3].map(|()| deck.speech(&book, Some(id), keys.clone()).text);
            assert!(said[0] != said[1] && said[1] != said[2], "{said:?}");
            for text in said {
                let rest = voice.lines.iter().fold(text.clone(), |rest, line| rest.replacen(line, "", 1));
                assert!(keys.contains(&text.len()) && rest.trim().is_empty(), "{id}, {keys:?}: {text}");
            }
        }
    }
    for (sector, wave, voice) in [(HOME, 5, "sentinel"), ("belt", 10, "foundry")] {
        let text = at(sector, 12, wave, Mechanic::Transmission, sturdy()).field().passage.unwrap().label.text;
        assert!(book.rules.voices[voice].lines.iter().any(|line| text.starts_with(line)), "{text}");
    }
}

#[test]
fn the_hive_minds_last_phase_and_the_rocks_seek_out_a_pilots_weak_keys() {
    let mut game = Game::solo(mission(HOME, 9, 6), sturdy());
    game.run.setup.weak_keys = "ow".to_owned();
    let mut rocks = std::collections::BTreeSet::new();
    game.play_until(flawless(), |run| {
        let aloft = run.crafts.iter().filter(|craft| !craft.is_hostile());
        rocks.extend(aloft.map(|rock| rock.text.label(false, 0).text.to_lowercase()));
        run.fight.as_ref().is_some_and(|fight| fight.mechanic() == Mechanic::Probe)
    });
    assert!(!rocks.is_empty() && rocks.iter().all(|word| word.contains(['o', 'w'])), "{rocks:?}");
    let (boss, text) = (game.boss(), game.field().passage.unwrap().label.text);
    assert_eq!((boss.id.as_str(), usize::from(boss.phase) + 1), ("hive-mind", boss.phases.len()));
    assert!(text.split(' ').zip(['o', 'w'].iter().cycle()).all(|(word, key)| word.contains(*key)), "{text}");
}

#[test]
fn the_oracles_cipher_is_longer_in_its_last_phase_and_on_a_later_lap() {
    let lengths = [(20, 1), (20, 3), (40, 3)].map(|(wave, phase)| {
        let mut game = Game::solo(mission(HOME, 15, wave), sturdy());
        game.play_until(flawless(), |run| run.fight.as_ref().is_some_and(|fight| fight.phase == phase));
        game.field().passage.unwrap().label.text.len()
    });
    assert_eq!(lengths, [5, 9, 10]);
}
