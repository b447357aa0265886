//! The inspector against a scripted host.

use super::*;
use crate::graph::Graph;
use keel_contracts::{
    testkit::Kit,
    topics::{
        input::{Button, Control, Key},
        inspect::{FeatureReport, Inspection, StateTree, Status, Timeline},
        ui::{Action, Node, UiAction, Widget},
    },
};

const F12: Button = Button { control: Control::Key(Key::F12), down: true, pad: 0, sub_tick: 0.0 };
const LIVE: Timeline = Timeline { first: 0, now: 100, last: 100, held: false, scratch: false, read_only: false };

fn feature(name: &str, provides: &[&str], consumes: &[&str]) -> FeatureReport {
    let names = |topics: &[&str]| topics.iter().map(ToString::to_string).collect();
    FeatureReport {
        provides: names(provides),
        consumes: names(consumes),
        ..FeatureReport::new(name, Status::Active, String::new())
    }
}

fn report(timeline: Timeline) -> Inspection {
    Inspection {
        timeline,
        features: vec![feature("ship", &[], &[]), feature("alien", &[], &[])],
        ..Inspection::default()
    }
}

fn opened(report: &Inspection) -> Kit<Inspector> {
    let mut kit = Kit::new();
    kit.send(F12).set(report);
    kit
}

fn act(id: &str, kind: Action) -> UiAction {
    UiAction { id: format!("inspector.{id}"), kind }
}

fn shown(kit: &mut Kit<Inspector>) -> Option<Node> {
    kit.frame().sent::<Screen>().pop().map(|screen| screen.root)
}

fn count(node: &Node, is_wanted: &impl Fn(&Node) -> bool) -> usize {
    usize::from(is_wanted(node)) + node.children.iter().map(|child| count(child, is_wanted)).sum::<usize>()
}

#[test]
fn closed_it_costs_the_game_nothing_and_obeys_nobody() {
    let mut kit = opened(&report(LIVE));
    assert!(kit.claimed::<Watch>().is_some() && shown(&mut kit).is_some());
    kit.send(Button { down: false, ..F12 }).send(F12).send(act("pause", Action::Click));
    assert_eq!((kit.claimed::<Watch>(), shown(&mut kit), kit.sent::<Command>()), (None, None, Vec::new()));
}

#[test]
fn opening_and_closing_each_have_a_sound_of_their_own() {
    let sounds = opened(&report(LIVE)).send(F12).sent::<keel_contracts::topics::sound::Sound>();
    assert!(matches!(&sounds[..], [open, close] if open != close), "{sounds:?}");
}

#[test]
fn rewinding_stops_at_the_first_tick_of_all() {
    let mut kit = opened(&report(Timeline { now: 20, last: 20, ..LIVE }));
    kit.send(act("back", Action::Click)).send(act("back-second", Action::Click));
    assert_eq!(kit.sent::<Command>(), [Command::Seek(19), Command::Seek(0)]);
}

#[test]
fn the_timeline_stays_up_until_the_recorded_input_runs_out() {
    let mut kit = opened(&report(Timeline { now: 40, ..LIVE }));
    let panel = shown(kit.send(F12)).unwrap();
    assert!(panel.find("inspector.take-over").is_some() && panel.find("inspector.tabs").is_none());
    assert_eq!((shown(kit.set(&report(LIVE))), kit.claimed::<Watch>()), (None, None));
}

#[test]
fn folded_it_keeps_its_timeline_and_goes_on_watching() {
    let mut kit = opened(&report(LIVE));
    let panel = shown(kit.send(act("fold", Action::Click))).unwrap();
    assert!(panel.find("inspector.pause").is_some() && panel.find("inspector.tabs").is_none());
    assert!(shown(kit.send(act("fold", Action::Click))).unwrap().find("inspector.tabs").is_some());
}

#[test]
fn only_the_state_page_asks_for_state_and_a_feature_that_leaves_is_dropped() {
    let mut kit = opened(&report(LIVE));
    let watched = |kit: &mut Kit<Inspector>| kit.claimed::<Watch>().unwrap().feature;
    assert_eq!(watched(kit.send(act("features", Action::Select(1)))), None);
    assert_eq!(watched(kit.send(act("tabs", Action::Select(2)))).as_deref(), Some("alien"));
    assert_eq!(watched(kit.set(&Inspection::default())), None);
}

#[test]
fn a_huge_state_leaves_room_for_other_screens_and_for_overlays() {
    let tree = |label: usize, parts| StateTree { label: label.to_string(), value: "é".repeat(240), parts };
    let state = (0..64).map(|root| tree(root, (0..64).map(|leaf| tree(leaf, Vec::new())).collect())).collect();
    let mut kit = opened(&Inspection { state, ..report(LIVE) });
    let panel = shown(kit.send(act("feature.ship", Action::Click)).send(act("tabs", Action::Select(2)))).unwrap();
    assert!((500..1024).contains(&count(&panel, &|_| true)));
    assert_eq!(count(&panel, &|node| node.widget == Widget::Slot("inspector.overlays".to_owned())), 1);
}

#[test]
fn topics_lie_level_with_their_features_and_the_hosts_show_for_the_selected_one() {
    let features = [
        feature("top", &["z.first", "m.shared"], &["keel.input.button"]),
        feature("bottom", &["a.last", "keel.ui.screen"], &["m.shared", "keel.input.button"]),
    ];
    let Graph { topics, host_topics } = Graph::new(&features.each_ref(), Some(0));
    assert_eq!(topics.iter().map(|topic| topic.name).collect::<Vec<_>>(), ["z.first", "m.shared", "a.last"]);
    assert_eq!(host_topics, [graph::Topic { name: "keel.input.button", providers: vec![], consumers: vec![0] }]);
}
