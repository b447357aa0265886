//! The title screen and the tabs, through the `keel` program.

use keel_tests::Bench;

#[track_caller]
fn play(bench: &Bench, steps: &str, flags: &[&str]) {
    bench.write("script.ron", format!("[Wait(2), {steps}]"));
    bench.keel(&[&["run", "starfall", "--script", "script.ron", "--data-dir", "saves"], flags].concat()).succeeded();
}

fn open(page: &str) -> String {
    format!(r#"Until(Equals("typing.hub.open", "", "{page}"), 3)"#)
}

#[test]
fn the_keyboard_and_the_pad_go_from_the_title_through_the_tabs_and_back() {
    let (arcade, armory) = (open("arcade"), open("armory"));
    let steps = format!(
        r#"Expect(Text("STARFALL KEYS")), Expect(Text("LEVEL")), Expect(Text("SCRAP")), Tap("Enter"), {arcade},
        Click("hub.armory"), {armory}, Tap("Escape"), Expect(Text("STARFALL KEYS")),
        Click("hub.armory"), {armory}, Tap("KeyQ"), Wait(1), Tap("PadRightTrigger"), {armory}"#
    );
    play(&Bench::new(), &steps, &[]);
}

#[test]
fn the_focus_follows_the_page_to_its_tab_as_a_key_turns_it() {
    let steps = r#"Click("hub.armory"), Wait(2), Expect(Focused("hub.armory")), Tap("PadRightTrigger"), Wait(2),
        Expect(Focused("hub.flight-check")), Expect(Widget("hub.armory")), Tap("KeyQ"), Tap("KeyQ"), Wait(2),
        Expect(Focused("hub.arcade")), Tap("PadDPadDown"), Tap("PadRightTrigger"), Wait(2),
        Expect(Focused("hub.armory"))"#;
    play(&Bench::new(), steps, &[]);
}

#[test]
fn pressing_the_open_tab_goes_to_its_pages_default_or_else_its_first_control() {
    let steps = r#"Click("hub.armory"), Wait(2), Tap("PadSouth"), Wait(4), Expect(Focused("armory.tabs")),
        Tap("PadLeftTrigger"), Wait(2), Expect(Focused("hub.arcade")), Tap("PadSouth"), Wait(2),
        Expect(Focused("arcade.launch")), Expect(Widget("hub.arcade"))"#;
    play(&Bench::new(), steps, &[]);
}

#[test]
fn the_flight_check_is_offered_until_it_is_answered() {
    let bench = Bench::new();
    play(&bench, r#"Expect(Widget("hub-offer.accept"))"#, &[]);
    play(&bench, &format!(r#"Click("hub-offer.accept"), {}"#, open("flight-check")), &[]);
    play(&bench, r#"Expect(Text("STARFALL KEYS")), Expect(NoWidget("hub-offer.accept"))"#, &[]);
}

#[test]
fn a_feature_that_is_left_out_takes_its_tabs_and_its_offer_with_it() {
    let steps = r#"Expect(Widget("hub.arcade")), Expect(NoWidget("hub.armory")), Expect(NoWidget("hub-offer.accept"))"#;
    play(&Bench::new(), steps, &["--without", "armory", "--without", "training"]);
}

#[test]
fn the_data_folder_is_named_on_the_page_and_changes_no_state_hash() {
    let bench = Bench::new();
    let hashes = ["here", "elsewhere"].map(|folder| {
        bench.write(format!("{folder}/texts/mine.txt"), "A few words of my own.");
        let steps = format!(r#"[Wait(20), Click("hub.flight-check"), Wait(2), Expect(Text("{folder}/texts"))]"#);
        bench.write("script.ron", steps);
        let command = ["run", "starfall", "--script", "script.ron", "--data-dir", folder, "--json"];
        bench.keel(&command).succeeded().summary()["state_hash"].take()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
fn the_library_searches_without_turning_the_page_and_exports_what_it_found() {
    let bench = Bench::new();
    let steps = r#"Click("hub.library"), Until(Text("The lighthouse keeper"), 3), Select("library.format", 2),
        Click("library.search"), Type("queen"), Until(Text("Queen bees seldom leave the hive."), 3),
        Expect(NoText("A comet crossed")), Click("library.export"), Until(Text("Exported 1 entry"), 600)"#;
    play(&bench, steps, &[]);
    let file: serde_json::Value =
        serde_json::from_str(&std::fs::read_to_string(bench.path("saves/exports/reading-library.json")).unwrap())
            .unwrap();
    let entry = serde_json::json!({
        "text": "Queen bees seldom leave the hive.", "format": "Sentence", "tier": null, "topics": ["Animals"],
    });
    assert_eq!(file["entries"], serde_json::json!([entry]));
}
