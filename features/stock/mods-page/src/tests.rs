//! The page as a player uses it.

use super::*;
use keel_contracts::{
    testkit::Kit,
    topics::{
        mods::{ModFeature, ModInfo, Standing},
        ui::{Action, Node, PrivateEdit, UiAction},
    },
};

fn mods(hash: &str, standing: Standing) -> Mods {
    let feature = ModFeature {
        name: "rule".to_owned(),
        hash: hash.to_owned(),
        standing,
        joins: vec!["*".to_owned()],
        replaces: None,
        topics: vec!["hears raid.event".to_owned()],
        settings: String::new(),
    };
    let info = ModInfo {
        name: "shields".to_owned(),
        description: "é".repeat(100_000),
        features: vec![feature],
        files: vec!["content/rule/shields.ron".to_owned()],
        problems: vec!["it crashed".to_owned()],
        ..Default::default()
    };
    Mods { folder: Some("/home/mods".to_owned()), mods: vec![info] }
}

fn act(id: &str, kind: Action) -> UiAction {
    UiAction { id: id.to_owned(), kind }
}

fn click(id: &str) -> UiAction {
    act(id, Action::Click)
}

fn typed(id: &str, text: &str) -> PrivateEdit {
    PrivateEdit { id: id.to_owned(), text: text.to_owned() }
}

fn trust(trusted: bool) -> ModCommand {
    ModCommand::Trust { hash: "old".to_owned(), trusted }
}

fn opened() -> Kit<ModsPage> {
    let mut kit = Kit::new();
    kit.set(&mods("old", Standing::Isolated)).send(click("launcher.mods"));
    kit
}

fn shown(kit: &mut Kit<ModsPage>) -> String {
    fn text(node: &Node) -> String {
        node.children.iter().map(text).fold(node.text.clone(), |all, text| format!("{all}\n{text}"))
    }
    kit.frame().sent::<Screen>().iter().map(|screen| text(&screen.root)).collect()
}

#[test]
fn a_mod_is_switched_only_while_the_page_is_open() {
    let (mut kit, enable) = (opened(), act("mods.shields.enable", Action::Toggle(true)));
    kit.send(enable.clone()).send(click("mods.close")).send(enable);
    assert_eq!(kit.sent::<ModCommand>(), [ModCommand::Enable { name: "shields".to_owned(), enabled: true }]);
}

#[test]
fn trust_is_asked_in_plain_words_and_covers_only_the_bytes_that_were_asked_about() {
    let mut kit = opened();
    assert!(shown(kit.send(click("mods.shields.trust"))).contains("delete your files"));
    assert_eq!(kit.send(click("mods.cancel")).send(click("mods.confirm")).sent::<ModCommand>(), []);
    kit.send(click("mods.shields.trust")).set(&mods("new", Standing::Isolated)).send(click("mods.confirm"));
    assert_eq!(kit.sent::<ModCommand>(), [trust(true)]);
}

#[test]
fn trust_is_withdrawn_with_no_question() {
    let mut kit = opened();
    kit.set(&mods("old", Standing::Trusted)).send(click("mods.shields.untrust"));
    assert_eq!(kit.sent::<ModCommand>(), [trust(false)]);
}

#[test]
fn a_pasted_path_is_installed_and_stays_until_the_mods_change() {
    let mut kit = opened();
    kit.send(click("mods.install")).send(typed("mods.path", " '/tmp/my mod.zip' ")).send(click("mods.install"));
    assert_eq!(kit.sent::<ModCommand>(), [ModCommand::Install("/tmp/my mod.zip".to_owned())]);
    assert!(shown(&mut kit).contains("my mod.zip"));
    assert!(!shown(kit.set(&mods("new", Standing::Isolated))).contains("my mod.zip"));
}

#[test]
fn settings_are_sent_when_applied_and_not_as_they_are_typed() {
    let mut kit = opened();
    assert_eq!(kit.send(typed("mods.shields.rule.settings", "(hits: 3, mode: Hard)")).sent::<ModCommand>(), []);
    let configure = ModCommand::Configure { feature: "rule".to_owned(), settings: "(hits: 3, mode: Hard)".to_owned() };
    assert_eq!(kit.send(click("mods.shields.rule.apply")).sent::<ModCommand>(), [configure]);
}

#[test]
fn settings_that_are_not_ron_are_held_back_and_empty_ones_are_not() {
    let (mut kit, field) = (opened(), "mods.shields.rule.settings");
    kit.send(act("mods.shields.details", Action::Toggle(true))).send(typed(field, "(hits: 3"));
    assert!(shown(&mut kit).contains("Not RON yet"));
    assert_eq!(kit.send(act(field, Action::Submit)).sent::<ModCommand>(), []);
    assert_eq!(kit.send(typed(field, "")).send(act(field, Action::Submit)).sent::<ModCommand>().len(), 1);
}

#[test]
fn the_page_shows_errors_files_and_topics_and_cuts_long_text() {
    let text = shown(opened().send(act("mods.shields.details", Action::Toggle(true))));
    for expected in ["it crashed", "shields.ron", "hears raid.event", "/home/mods", "every experience"] {
        assert!(text.contains(expected), "{expected} is missing");
    }
    assert!(text.chars().count() < 2000);
}
