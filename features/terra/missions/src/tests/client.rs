//! The voice in the ear, and a scene's camera.

use super::*;
use crate::{
    client::Client,
    topics::{News, Showing},
};
use keel_contracts::topics::{display::Display, scene::Camera};
use terra_contracts::slots::{Comms, Objective};

const FILM: &str =
    r#"{"film": (shots: [(seconds: 2, from: (0, 0, 0), to: (8, 0, 0)), (seconds: 1, from: (0, 9, 0))])}"#;

fn client() -> Kit<Client> {
    job(&[r#"Watch("film")"#]).overlay("scenes", FILM).build().ok().unwrap()
}

#[test]
fn lines_wait_their_turn_and_for_a_cutaway_and_advice_lapses_with_its_step() {
    // Ten letters take 2.05 s to say.
    let line = |letter: &str| Comms { speaker: "Dea".to_owned(), text: letter.repeat(10) };
    let mut kit = client();
    kit.claim("world", Some(&Cutaway)).send(News::Said(vec![line("a"), line("b")])).send(News::Urged(vec![line("c")]));
    assert_eq!(kit.tick(TICK_HZ).sent::<Comms>(), []);
    assert_eq!(kit.claim::<Cutaway>("world", None).tick(2 * TICK_HZ).sent::<Comms>(), [line("a")]);
    assert_eq!(kit.send(News::Stepped).tick(10 * TICK_HZ).sent::<Comms>(), [line("b")]);
}

#[test]
fn with_reduced_motion_the_camera_only_cuts() {
    for (reduced_motion, places) in [(false, 5), (true, 2)] {
        let showing = Showing { mission: "job".to_owned(), step: "s0".to_owned(), scene: "film".to_owned() };
        let mut kit = client();
        kit.set(&Display { reduced_motion, ..Display::default() });
        kit.put(PLAYER, Some(&Duty { scene: Some(showing), ..Duty::default() }));
        let mut eyes: Vec<_> = (0..6).map(|_| kit.tick(25).frame().sent::<Camera>()[0].at).collect();
        eyes.dedup();
        assert_eq!((eyes.len(), kit.sent::<Ask>()), (places, vec![]));
        assert_eq!(kit.tick(TICK_HZ).sent::<Ask>(), [Ask::Watched("job".to_owned())]);
    }
}

#[test]
fn the_locator_goes_the_long_way_round_an_area_that_is_shut() {
    let roads = [("hub", vec!["field", "moor"]), ("field", vec!["cave"]), ("moor", vec!["fen"]), ("fen", vec!["cave"])];
    let leads_to = |exits: Vec<&str>| Destination {
        exits: exits.into_iter().map(str::to_owned).collect(),
        ..Destination::default()
    };
    let mut hub = area("hub", 0);
    (hub.sites[1].kind, hub.sites[2].kind) = (SiteKind::Gate("field".to_owned()), SiteKind::Gate("moor".to_owned()));
    let primary = Some(Primary::Site(Whither { area: "cave".to_owned(), site: "a".to_owned() }));
    let mut kit = client();
    kit.set(&hub).set(&Atlas(roads.map(|(id, exits)| (id.to_owned(), leads_to(exits))).into()));
    kit.put(PLAYER, Some(&Journal { primary, ..Journal::default() }));
    for (shut, site) in [(&[][..], "a"), (&["field"], "b"), (&["field", "fen"], "a")] {
        let areas = shut.iter().map(|area| (area.to_string(), String::new())).collect();
        kit.put(PLAYER, Some(&Locks { areas, ..Locks::default() }));
        assert_eq!(kit.tick(1).claimed::<Objective>().unwrap().name, site);
    }
}
