//! Keystroke recordings: what is kept, when, and how much.

use super::rig;
use crate::desk::Desk;
use keel_contracts::{
    prelude::*,
    testkit::Kit,
    topics::input::{Button, Control, Key},
};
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
    kit.call(ReadSessions::latest(Among::All, u32::MAX)).unwrap().listed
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
    let deed = match rng.below(10) {
        0 => Deed::Target { id, scope, name, text, part_of: target },
        1 => Deed::Text { target: id, more: text },
        2 => Deed::Erase { target },
        3 => Deed::Engaged { target, ms: more, is_estimate: rng.chance(0.5) },
        4 => Deed::Fate { target: id, fate: name },
        5 => Deed::Note { name, detail: text },
        6 => Deed::Halt { ms: more },
        7 => Deed::Release { key: name, held_ms: more },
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
    assert_eq!(Reel::unpack(&[[&target[..], &typed].concat()]), Some(expected.clone()));

    let released = [9, 70, 1, 4, b'K', b'e', b'y', b'E', 8, 5, 1, 90];
    let release = |at_ms, held_ms| Entry { at_ms, deed: Deed::Release { key: "KeyE".into(), held_ms } };
    let expected = [expected, vec![release(470, 70), release(475, 90)]].concat();
    assert_eq!(Reel::unpack(&[[&target[..], &typed, &released].concat()]), Some(expected));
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
fn a_keys_release_is_recorded_in_its_place_and_a_key_pressed_in_a_menu_is_not() {
    let kit = &mut kit();
    let feel = |kit: &mut Kit<Desk>, key, down| {
        kit.send(Button { control: Control::Key(key), down, pad: 0, sub_tick: 0.0 });
    };
    let jot = |kit: &mut Kit<Desk>, nth, ends| {
        kit.call(Jot { begins: (nth == 0).then(Heading::default), entries: keys(nth..nth + 1), ends });
    };
    feel(kit, Key::ShiftLeft, true);
    feel(kit.tick(3), Key::KeyE, true);
    jot(kit, 0, None);
    feel(kit.tick(6), Key::ShiftLeft, false);
    // The next key goes down before the first comes up.
    feel(kit.tick(6), Key::KeyR, true);
    jot(kit, 1, None);
    feel(kit.swap().tick(3), Key::KeyE, false);
    feel(kit.tick(3), Key::KeyR, false);
    feel(kit, Key::KeyX, true);
    feel(kit.tick(3), Key::KeyX, false);
    jot(kit.tick(3), 2, Some(Status::Completed));

    let release = |key: &str, at_ms, held_ms| vec![Entry { at_ms, deed: Deed::Release { key: key.into(), held_ms } }];
    let (shift, e, r) = (release("ShiftLeft", 300, 150), release("KeyE", 450, 250), release("KeyR", 500, 100));
    assert_eq!(entries(kit, 1), [keys(0..1), shift, keys(1..2), e, r, keys(2..3)].concat());
}

#[test]
fn every_recording_is_kept_whole_and_one_with_no_key_is_never_kept() {
    let kit = &mut kit();
    whole(kit, keys(0..80_000));
    (0..260).for_each(|_| whole(kit, keys(0..2)));
    whole(kit, vec![Entry { at_ms: 0, deed: Deed::Erase { target: None } }]);
    assert_eq!((numbers(kit), kit.get::<LastRecording>()), (Vec::from_iter(1..=261), None));
    assert_eq!(entries(kit, 1), keys(0..80_000));

    let mut listed = |wanted| {
        let Sessions { listed, count, .. } = kit.call::<ReadSessions>(wanted).unwrap();
        (Vec::from_iter(listed.iter().map(|session| session.number)), count)
    };
    let page = ReadSessions { skip: 4, ..ReadSessions::latest(Among::Game("sprint".into()), 3) };
    assert_eq!(listed(page), (vec![255, 256, 257], 261));
    assert_eq!(listed(ReadSessions::numbered(127, 129)), (vec![127, 128, 129], 3));
    assert_eq!(listed(ReadSessions::numbered(256, 256)), (vec![256], 1));
    assert_eq!(listed(ReadSessions::latest(Among::Like(Heading::new("sprint", "Other")), 3)), (vec![], 0));
}

#[test]
fn a_session_that_has_a_record_of_its_own_joins_the_list() {
    #[derive(Serialize, Deserialize)]
    struct Label(Session);
    keel_contracts::records! { Label = "recordings"; }

    let kit = &mut kit();
    let old = Session { number: 7, run: Some(3), is_cut: true, heading: Heading::new("a", "b"), ..Session::default() };
    kit.store("0000000007", Some(&Label(old.clone()))).swap();
    assert_eq!(kit.call(ReadSessions::latest(Among::Runs(vec![2, 3]), 9)).unwrap().listed, [old]);
    assert!(kit.stored::<Label>("0000000007").is_none());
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
