//! Keystroke recordings: what is kept, when, and how much.

use super::rig;
use crate::desk::Desk;
use keel_contracts::{Rng, TICK_HZ, testkit::Kit};
use typing_contracts::recording::*;

fn kit() -> Kit<Desk> {
    rig().build().unwrap()
}

/// Right keys, five a second.
fn keys(positions: std::ops::Range<u32>) -> Vec<Entry> {
    let key = |position| Deed::Key { target: Some(0), position, typed: 'e', verdict: Verdict::Right, engaged_ms: 200 };
    positions.map(|position| Entry { at_ms: (position + 1) * 200, deed: key(position) }).collect()
}

fn whole(kit: &mut Kit<Desk>, entries: Vec<Entry>) {
    kit.call(Jot { begins: Some(Heading::new("sprint", "Quote")), entries, ends: Some(Status::Abandoned) });
}

fn kept(kit: &mut Kit<Desk>) -> Vec<Session> {
    kit.call(ReadSessions).unwrap().kept
}

fn numbers(kit: &mut Kit<Desk>) -> Vec<u32> {
    kept(kit).iter().map(|session| session.number).collect()
}

fn entries(kit: &mut Kit<Desk>, number: u32) -> Vec<Entry> {
    Reel::unpack(&kit.call(ReadReels(number)).unwrap()).unwrap()
}

fn any_entry(rng: &mut Rng) -> Entry {
    let mut number = || rng.u32() >> (1 + rng.below(31));
    let (at_ms, id, more, other) = (number(), number(), number(), number());
    let text = ["", "red sun", "é你\n\"🙂"][more as usize % 3].to_owned();
    let (target, name) = (other.checked_sub(1), format!("name {}", id % 5));
    let verdict = *rng.pick(&[Verdict::Right, Verdict::Wrong, Verdict::FollowOn, Verdict::Blocked]).unwrap();
    let scope = *rng.pick(&[Scope::Enemy, Scope::Boss, Scope::MiniBoss, Scope::Asteroid, Scope::Repair]).unwrap();
    let deed = match rng.below(9) {
        0 => Deed::Target { id, scope, name, text, part_of: target },
        1 => Deed::Text { target: id, more: text },
        2 => Deed::Erase { target },
        3 => Deed::Engaged { target, ms: more, is_estimate: rng.chance(0.5) },
        4 => Deed::Fate { target: id, fate: name },
        5 => Deed::Note { name, detail: text },
        6 => Deed::Halt { ms: more },
        _ => Deed::Key { target, position: id, typed: text.chars().last().unwrap_or(' '), verdict, engaged_ms: more },
    };
    Entry { at_ms, deed }
}

#[test]
fn any_entries_come_back_as_they_went_in_and_damaged_bytes_never_panic() {
    for seed in 0..20 {
        let (mut rng, mut reel) = (Rng::new(seed), Reel::default());
        let entries: Vec<_> = (0..60).map(|_| any_entry(&mut rng)).chain(keys(0..5)).collect();
        entries.iter().for_each(|entry| reel.push(entry));
        assert_eq!(Reel::unpack(std::slice::from_ref(&reel.bytes)).as_ref(), Some(&entries), "seed {seed}");
        assert_eq!(Reel::unpack(&[reel.bytes[..reel.bytes.len() - 1].to_vec()]), None, "seed {seed}");
        let place = rng.below(reel.bytes.len() as u32) as usize;
        reel.bytes[place] ^= 1 << rng.below(8);
        Reel::unpack(&[reel.bytes]);
    }
}

#[test]
fn the_bytes_that_saves_hold_keep_their_meaning() {
    let target = [0, 0, 0, 5, 0, 0, 1, b'P', 2, b'e', b'e'];
    let typed = [68, 200, 1, b'e', 1, 0, 64, 200, 1, b'e'];
    let deed = Deed::Target { id: 0, scope: Scope::Paragraph, name: "P".into(), text: "ee".into(), part_of: None };
    let expected = [vec![Entry { at_ms: 0, deed }], keys(0..2)].concat();
    assert_eq!(Reel::unpack(&[[&target[..], &typed].concat()]), Some(expected));
}

#[test]
fn a_run_is_saved_as_interrupted_within_two_seconds_until_it_says_how_it_ended() {
    let kit = &mut kit();
    kit.call(Jot { begins: Some(Heading::new("sprint", "Quote")), entries: keys(0..1500), ends: None });
    assert_eq!(kept(kit.swap().tick(2 * TICK_HZ + 1))[0].status, Status::Interrupted);
    assert_eq!((entries(kit, 1), kit.get::<LastRecording>()), (keys(0..1500), None));

    kit.call(Jot { begins: None, entries: keys(1500..4000), ends: Some(Status::Completed) });
    let [session] = &kept(kit)[..] else { panic!("one run made several recordings") };
    assert_eq!((session.status, session.tally.wpm(), session.duration_ms), (Status::Completed, 60.0, 800_000));
    assert!(session.bytes < 4000 * 5, "{} bytes", session.bytes);
    assert_eq!((entries(kit, 1), kit.get()), (keys(0..4000), Some(LastRecording(1))));
}

#[test]
fn a_pause_is_recorded_with_its_length_and_takes_no_time_on_the_runs_clock() {
    let kit = &mut kit();
    kit.call(Jot { begins: Some(Heading::default()), entries: keys(0..1), ends: None });
    kit.tick(5 * TICK_HZ).call(Jot { begins: None, entries: keys(1..2), ends: Some(Status::Completed) });
    assert_eq!(entries(kit, 1)[1], Entry { at_ms: 400, deed: Deed::Halt { ms: 4600 } });
}

#[test]
fn the_oldest_go_past_either_bound_and_a_recording_with_no_key_is_never_kept() {
    let bounds = "(recordings: (most: 3, most_bytes: 1000, most_bytes_each: 800))";
    let kit = &mut rig().overlay("rules", bounds).build().unwrap();
    (0..5).for_each(|_| whole(kit, keys(0..40)));
    whole(kit, vec![Entry { at_ms: 0, deed: Deed::Erase { target: None } }]);
    assert_eq!((numbers(kit), kit.get::<LastRecording>()), (vec![3, 4, 5], None));
    whole(kit, keys(0..5000));
    assert_eq!(kept(kit).iter().map(|it| (it.number, it.is_cut)).collect::<Vec<_>>(), [(5, false), (6, true)]);
    assert!(kit.call(ReadReels(4)).is_err(), "its keys were left behind");
}

#[test]
fn a_deleted_recordings_number_is_never_given_again() {
    let kit = &mut kit();
    (0..3).for_each(|_| whole(kit, keys(0..9)));
    kit.call(DeleteRecordings::One(3)).unwrap();
    assert_eq!((kit.get::<LastRecording>(), kit.call(ReadReels(3)).ok()), (None, None));
    whole(kit, keys(0..9));
    assert_eq!(numbers(kit), [1, 2, 4]);
    kit.call(DeleteRecordings::All).unwrap();
    assert_eq!(numbers(kit), []);
}
