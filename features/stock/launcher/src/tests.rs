//! The launcher as a player meets it.

use super::*;
use keel_contracts::{
    testkit::{Kit, Rig},
    topics::{
        ExperienceInfo,
        ui::{Action, Node, UiAction},
    },
};

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/launcher"))
}

/// `a` is broken.
fn kit() -> Kit<Launcher> {
    let info = |name: &str| ExperienceInfo {
        name: name.to_owned(),
        problem: (name == "a").then(|| "a bracket is missing".to_owned()),
        description: format!("All about {name}."),
        controls: format!("Press {name}."),
        picture: (name == "c").then(|| "c/picture.png".to_owned()),
        ..Default::default()
    };
    let mut kit = rig().build().unwrap();
    kit.set(&Experiences(["a", "b", "c"].map(info).into()));
    kit
}

fn cards(kit: &mut Kit<Launcher>) -> Vec<Node> {
    kit.frame().sent::<Screen>()[0].root.find("launcher.games").unwrap().children.clone()
}

#[test]
fn a_card_launches_its_experience_and_quit_quits() {
    let act = |id: &str, kind| UiAction { id: id.to_owned(), kind };
    let mut kit = kit();
    kit.send(act("launcher.play.b", Action::Focus));
    assert_eq!(kit.sent::<Preload>(), [Preload { experience: "b".to_owned() }]);
    kit.send(act("launcher.play.c", Action::Click));
    assert_eq!(kit.sent::<Launch>(), [Launch { experience: "c".to_owned() }]);
    assert_eq!(kit.send(act("launcher.quit", Action::Click)).sent::<Quit>(), [Quit]);
}

#[test]
fn a_broken_experience_goes_last_and_says_why() {
    let cards = cards(&mut kit());
    let listed: Vec<_> = cards.iter().map(|card| (card.id.as_str(), card.autofocus)).collect();
    assert_eq!(listed, [("launcher.play.b", true), ("launcher.play.c", false), ("launcher.play.a", false)]);
    assert!(format!("{:?}", cards[2]).contains("a bracket is missing"));
}

#[test]
fn a_card_has_its_experiences_picture_description_and_controls() {
    let card = format!("{:?}", cards(&mut kit())[1]);
    assert!(["c/picture.png", "All about c.", "Press c."].iter().all(|part| card.contains(part)), "{card}");
}

#[test]
fn it_idles_after_ten_seconds_untouched_and_wakes_as_the_focus_moves() {
    let mut kit = kit();
    let idle_frames =
        |kit: &mut Kit<Launcher>, frames| (0..frames).filter(|_| !kit.frame().sent::<FrameCap>().is_empty()).count();
    assert_eq!(idle_frames(&mut kit, 590), 0);
    assert!(idle_frames(&mut kit, 20) >= 9);
    kit.send(UiAction { id: "launcher.play.b".to_owned(), kind: Action::Focus });
    assert_eq!(idle_frames(&mut kit, 5), 0);
}

#[test]
fn an_experience_with_no_picture_keeps_an_emblem_of_its_own() {
    let emblems = || cards(&mut kit()).iter().map(|card| card.children[0].children[0].clone()).collect::<Vec<_>>();
    assert_eq!(emblems(), emblems());
    assert_ne!(emblems()[0], emblems()[2]);
}

#[test]
fn reduced_motion_stills_the_backdrop() {
    let moves = |reduced_motion| {
        let frames = kit().set(&Display { reduced_motion, ..Default::default() }).frame().frame().sent::<Canvas>();
        frames[0] != frames[1]
    };
    assert_eq!((moves(false), moves(true)), (true, false));
}

#[test]
fn a_wrong_note_is_refused() {
    let problems = rig().overlay("music", r#"(tracks: [(patterns: ["H4"])])"#).build::<Launcher>().err().unwrap();
    assert_eq!(problems[0].message, r#""H4" is not a note"#);
}
