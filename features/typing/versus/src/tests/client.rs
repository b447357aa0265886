use super::{QUOTE, account, client, lexicon};
use crate::{
    client::Client,
    link::{Place, Step, Wish, Word},
    race::{Format, Race},
    room::Room,
    widget,
};
use keel_contracts::{
    TICK_HZ,
    testkit::Kit,
    topics::{
        client::{Connect, Connection, Status},
        ui::{Action, UiAction},
    },
};
use online_contracts::Standing;
use typing_contracts::{
    hub::Engaged,
    keyboard::{Keystroke, Stroke},
    passage::Sprint,
};
use versus_contracts::Edition;

const SEED: u64 = 7;

/// Of a quote that starts at tick 60.
fn word(now: u64) -> Word {
    let format = Format::Sprint(Sprint::Quote);
    let mut room = Room::new("BCDFG".to_owned(), format, false);
    room.admit(account(1), false).unwrap();
    room.race = Some(Race::new(SEED, format, 60, [1, 2].map(account).into_iter()));
    let edition = Some(Edition::of(&lexicon()));
    Word { you: account(1).owner, now, edition, rulebook: None, place: Place::Room(room), owed: Vec::new() }
}

fn counting_down() -> Kit<Client> {
    let mut kit = client();
    kit.set(&Standing::SignedIn(account(1))).send(word(0));
    kit
}

fn write(kit: &mut Kit<Client>, text: &str) {
    for stroke in text.chars().map(Stroke::Char) {
        kit.send(Keystroke { stroke, is_shifted: false, is_repeat: false, sub_tick: 0.0 }).tick(6).frame();
    }
}

fn handed_in(kit: &mut Kit<Client>) -> Vec<u64> {
    let score = |wish| if let Wish::InRace(SEED, Step::Finish(proof)) = wish { Some(proof.score) } else { None };
    kit.sent::<Wish>().into_iter().filter_map(score).collect()
}

fn connection(status: Status) -> Connection {
    Connection { address: "127.0.0.1:1".to_owned(), status }
}

#[test]
fn a_lost_link_ends_no_race_and_the_run_is_handed_in_once_the_server_speaks_again() {
    let mut kit = counting_down();
    write(&mut kit, "too early.");
    kit.set(&Standing::AtTheDoor).tick(6).swap();
    write(&mut kit, QUOTE);
    kit.set(&Standing::SignedIn(account(1))).tick(60);
    assert!(handed_in(&mut kit).is_empty() && kit.claimed::<Engaged>().is_some());
    // 60 characters in 6 seconds are 120 WPM.
    assert_eq!(handed_in(kit.send(word(500)).tick(60).send(word(560)).tick(60)), [12_000]);

    let mut kit = counting_down();
    kit.tick(90).send(Word { place: Place::Hall { pilots: 1, listed: Vec::new() }, ..word(90) });
    assert_eq!(kit.claimed::<Engaged>(), None);
}

#[test]
fn a_link_that_fell_silent_is_dialled_again_with_backoff_but_a_dismissal_is_not() {
    let lost = connection(Status::Lost(String::new()));
    assert_eq!(counting_down().tick(30).set(&lost).tick(600).sent::<Connect>(), []);

    let mut kit = counting_down();
    kit.tick(7 * TICK_HZ).set(&lost);
    let mut dialled = Vec::new();
    for second in 0..70 {
        if !kit.sent::<Connect>().is_empty() {
            dialled.push(second);
            kit.set(&connection(Status::Connecting)).set(&connection(Status::Failed(String::new())));
        }
        kit.tick(TICK_HZ);
    }
    assert_eq!(dialled, [1, 2, 4, 8, 16, 24, 32, 40, 48, 56]);
}

#[test]
fn a_computer_that_falls_behind_gains_no_time() {
    let mut kit = counting_down();
    // It hears that ten and a half seconds are gone when it has counted one.
    kit.tick(120).send(word(690));
    assert_eq!(kit.feature().heat.as_ref().unwrap().now_ms(), 10_000);
}

#[test]
fn keys_that_overrun_the_line_cannot_close_the_results() {
    let mut kit = counting_down();
    write(kit.tick(60), &format!("{QUOTE} and some more words"));
    let back = UiAction { id: widget::BACK.to_owned(), kind: Action::Click };
    assert!(kit.send(back.clone()).claimed::<Engaged>().is_some());
    assert_eq!(kit.tick(60).send(back).send(word(900)).claimed::<Engaged>(), None);
}

#[test]
fn a_race_takes_nobody_out_of_another_run() {
    let mut kit = client();
    kit.claim("training", Some(&Engaged)).send(word(0));
    assert_eq!((kit.claimed::<Engaged>(), kit.sent()), (None, vec![Wish::InRace(SEED, Step::Retire)]));
}
