//! What is kept of a career, whatever is asked.

use super::*;

#[test]
fn a_repeated_request_does_nothing_and_a_kill_makes_none_stale() {
    let mut player = Player::at(3);
    let request = Choose { revision: 0, choice: Raise(0) };
    assert_eq!(player.kill(Rank::Grunt, 3).asks(request.clone()), Ok(()));
    assert_eq!(player.asks(request), Err(Denial::Stale));
    let bonuses = player.0.claimed::<Bonuses>().unwrap().0;
    assert_eq!(
        bonuses[&ME].iter().map(|it| (it.stat, it.amount)).collect::<Vec<_>>(),
        [(Stat::Health, 100.0), (Stat::Strength, 1.0)]
    );
}

#[test]
fn each_character_keeps_its_own_career_until_it_is_deleted() {
    let mut player = Player::at(5);
    let first = player.learn(&["jab"]).career();
    assert_eq!(player.enter(2, Order::Magus).career(), Career::new(CharacterId(2), Class::Arcwarden));
    assert_eq!(player.enter(1, Order::Fist).career(), first);
    player.0.put::<Character>(ME, None).send(Deleted(CharacterId(1)));
    assert_eq!(player.0.row::<Growth>(ME), None);
    assert_eq!(player.enter(1, Order::Fist).growth().level, 1);
}

#[test]
fn a_skill_whose_row_has_gone_is_kept_with_its_points() {
    let mut player = Player::at(5);
    let before = player.learn(&["jab", "jab"]).training();
    let mut fewer = syllabus();
    fewer.0.remove("jab");
    player.0.set(&fewer).swap();
    assert_eq!(player.choose(Refund("jab".into())), Err(Denial::Inert));
    player.choose(Raise(0)).unwrap();
    assert_eq!(
        (player.enter(1, Order::Fist).training(), player.growth().classes[&Class::Enforcer].unspent_points),
        (before, 3)
    );
}

fn any_choice(dice: &mut Rng, ids: &[String]) -> Choice {
    let (id, number) = (dice.pick(ids).unwrap().clone(), dice.below(7) as u8);
    let socket = *dice.pick(&Socket::all().collect::<Vec<_>>()).unwrap();
    match dice.below(14) {
        0 if number % 2 == 0 => Pour(number / 2),
        0 => Raise(number / 2),
        1 => Lower(number),
        2..=5 => Learn(id),
        6 => Refund(id),
        7 => Commit(*dice.pick(&CLASSES).unwrap()),
        8 => Loadout(number),
        9 => Polarise(number, *dice.pick(&[Polarity::Offensive, Polarity::Defensive]).unwrap()),
        10 => Put(socket, dice.chance(0.5).then_some(Assigned::Ultimate(number))),
        _ => Put(socket, skill(&id)),
    }
}

#[test]
fn points_are_conserved_and_gates_hold_whatever_is_asked() {
    let syllabus = syllabus();
    let (ids, mut ever_learned) = (syllabus.0.keys().cloned().collect::<Vec<_>>(), BTreeSet::new());
    for seed in 0..12 {
        let (mut dice, mut player) = (Rng::new(seed), Player::at(1));
        for _ in 0..700 {
            match dice.below(40) {
                0..=5 => _ = player.kill(Rank::Boss, dice.below(50) as u8),
                6 => _ = player.0.swap(),
                7 => _ = player.enter(1, Order::Fist),
                _ => _ = player.choose(any_choice(&mut dice, &ids)),
            }
            let (growth, training, career) = (player.growth(), player.training(), player.career());
            let (ranks, skills) = (&training.ranks, &syllabus.0);
            let on = |purse| ranks.iter().filter(move |(id, _)| Purse::of(skills[*id].branch) == purse);
            let spent = |purse| on(purse).map(|(_, rank)| u16::from(*rank)).sum::<u16>();
            let level = u16::from(growth.level);
            assert_eq!(
                growth.attributes.iter().sum::<u16>() + growth.unspent_attributes,
                3 * (level - 1),
                "seed {seed}"
            );
            assert_eq!(spent(Purse::Field) + growth.unspent_points, level, "seed {seed}");
            for (class, own) in &growth.classes {
                assert_eq!(spent(Purse::Combat(*class)) + own.unspent_points, u16::from(own.level), "seed {seed}");
            }
            assert!(career.refunds_used <= 3 + (level - 1) / 2 && training.loadout < 4, "seed {seed}");
            for (id, rank) in &training.ranks {
                let reach = career.reaches(&syllabus.0[id], &syllabus, player.0.given::<Rules>());
                assert!((1..=3).contains(rank) && reach.is_ok(), "seed {seed}: {id} {reach:?}");
            }
            for (socket, id) in Socket::all().filter_map(|socket| Some((socket, socket.skill(&training)?))) {
                assert!(career.rank(&id) > 0 && socket.takes(&syllabus.0[&id], &training).is_ok(), "seed {seed}");
            }
            ever_learned.extend(training.ranks.into_keys());
        }
    }
    assert_eq!(ever_learned.len(), ids.len(), "some skill was never reached");
}
