//! "Clear profile" across every feature that keeps a player's progress, whether or not it is running.

use crate::profile::{Dictation, Disk, MONDAY, bench, boss, dictate};
use keel_contracts::topics::ui::{Action, UiAction};
use keel_runtime::Host;
use keel_tests::{Bench, tick};
use starfall_contracts::field::{Campaign, Command, Mission};
use typing_contracts::{garden::Plot, profile::Profile, reward::Purse};

const KEEPERS: [&str; 7] = ["typing-hub", "lexicon", "armory", "starfall", "training", "word-garden", "outpace"];

fn clear(host: &mut Host) {
    for id in ["pilot.clear", "pilot.clear-confirm"] {
        host.post(&UiAction { id: id.to_owned(), kind: Action::Click });
        tick(host, 2);
    }
}

fn belongings(host: &Host) -> (Purse, Campaign, Plot, u32) {
    let view = host.view();
    (view.get().unwrap(), view.get().unwrap(), view.get().unwrap(), view.get::<Profile>().unwrap().runs)
}

/// A disk on which a pilot has earned something from each feature, and what a new pilot has.
fn veteran(bench: &Bench) -> (Disk, Host, (Purse, Campaign, Plot, u32)) {
    let disk = Disk::default();
    let mut host = disk.launch(bench, &KEEPERS, MONDAY);
    let new = belongings(&host);
    dictate(&mut host, Dictation::Runs(2));
    dictate(&mut host, boss());
    host.post(&Command::Select(Mission { tier: 12, ..Mission::default() }));
    host.tick();
    let earned = belongings(&host);
    assert!(earned.0.cores > 0 && earned.1 != new.1 && !earned.2.plants.is_empty());
    (disk, host, new)
}

#[test]
fn clearing_takes_gear_scrap_missions_and_the_garden_and_only_once() {
    let bench = bench();
    let (disk, mut host, new) = veteran(&bench);
    clear(&mut host);
    assert_eq!(belongings(&host), new);
    dictate(&mut host, Dictation::Runs(1));
    let earned = belongings(&host);
    assert_ne!(earned.0, new.0);
    assert_eq!(belongings(&disk.launch(&bench, &KEEPERS, MONDAY)), earned);
}

#[test]
fn a_feature_that_was_absent_obeys_at_its_next_start_and_keeps_what_the_new_pilot_is_owed() {
    let bench = bench();
    let (disk, ..) = veteran(&bench);
    let mut alone = disk.launch(&bench, &[], MONDAY);
    clear(&mut alone);
    dictate(&mut alone, Dictation::Runs(2));

    let novice = Disk::default();
    dictate(&mut novice.launch(&bench, &[], MONDAY), Dictation::Runs(2));
    let [cleared, new] = [disk, novice].map(|disk| belongings(&disk.launch(&bench, &KEEPERS, MONDAY)));
    assert!(new.0.scrap > 0);
    assert_eq!(cleared, new);
}

#[test]
fn a_player_who_clears_is_offered_the_check_and_the_lessons_again_and_has_no_checkpoint() {
    let bench = Bench::new();
    let play = |settings: &str, steps: &str| {
        let features = r#"["typing-hub", "typing-profile", "lexicon", "starfall", "starfall-view", "training"]"#;
        bench.write("game.ron", format!(r#"(features: {features}, settings: {{"starfall": {settings}}})"#));
        bench.write("script.ron", format!("[Wait(2), {steps}]"));
        bench.keel(&["run", "game.ron", "--script", "script.ron", "--data-dir", "saves"]).succeeded();
    };
    let checkpoint = r#"Equals("starfall.campaign", "checkpoints.home.1", 6)"#;
    let lesson = r#"Click("hub.arcade"), Wait(1), Click("arcade.launch"), Until(Widget("starfall.lesson.skip"), 30)"#;
    play("()", &format!(r#"Click("hub-offer.decline"), Wait(1), {lesson}"#));
    play("(start: (tier: 10, start_wave: 5), typist: (), speed: 300)", &format!("Until({checkpoint}, 100)"));
    let steps = format!(
        r#"Expect(NoWidget("hub-offer.accept")), Expect({checkpoint}), Click("hub.pilot"), Wait(1), Click("pilot.clear"),
        Wait(1), Tap("KeyE"), Tap("KeyQ"), Expect(NoWidget("pilot.clear-confirm")), Click("pilot.clear"),
        Wait(1), Click("pilot.clear-confirm"), Wait(2), Tap("Escape"), Wait(1), Expect(Widget("hub-offer.accept")),
        Expect(Equals("starfall.campaign", "checkpoints.home", [1])), {lesson}"#
    );
    play("()", &steps);
}
