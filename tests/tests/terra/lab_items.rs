//! The lab's fifteen seats and its item editor, worked through the screen.

use gear_contracts::{Belongings, Gear, Quality, Slot};
use keel_contracts::topics::{
    input::{Key, PadButton},
    ui::{Action, Node, Screen, UiAction},
};
use keel_tests::terra::{Fight, LAG_TICKS, Plan};
use std::collections::BTreeMap;
use terra_contracts::{firehand::Rack, *};

const ARSENAL: u32 = 0;
const SETS: u32 = 4;
const ITEMS: u32 = 5;
const AFFIXES: u32 = 1;
const SOCKETS: u32 = 2;
const GUNFEEL: u32 = 3;

struct Lab(Fight);

impl Lab {
    fn open() -> Self {
        let plan = Plan::with(&["firehand", "melee", "inventory", "lab"]).lag(LAG_TICKS);
        let mut lab = Self(plan.settings("lab", "(enabled: true)").settings("inventory", "(sandbox: true)").start());
        lab.0.settle().tap(Key::KeyO);
        lab.act("tabs", Action::Select(ITEMS));
        lab
    }

    fn find(&mut self, id: &str) -> Option<Node> {
        let screens = self.0.frame().host.take::<Screen>();
        screens.into_iter().find_map(|(_, screen)| screen.root.find(&format!("lab.{id}")).cloned())
    }

    fn is_open(&mut self, id: &str) -> bool {
        self.find(id).is_some_and(|node| !node.disabled)
    }

    #[track_caller]
    fn text(&mut self, id: &str) -> String {
        self.find(id).unwrap().text
    }

    #[track_caller]
    fn act(&mut self, id: &str, kind: Action) -> &mut Self {
        assert!(self.is_open(id), "{id} cannot be used: {}", self.text("status"));
        self.0.post(UiAction { id: format!("lab.{id}"), kind }).settle().tick(6);
        self
    }

    #[track_caller]
    fn click(&mut self, id: &str) -> &mut Self {
        self.act(id, Action::Click)
    }

    #[track_caller]
    fn pick(&mut self, field: &str, option: &str) -> &mut Self {
        self.click(&format!("pick.{field}")).click(&format!("option.{option}"))
    }

    #[track_caller]
    fn page(&mut self, page: u32) -> &mut Self {
        self.act("pages", Action::Select(page))
    }

    fn worn(&mut self) -> BTreeMap<Slot, Gear> {
        self.0.row::<Belongings>(self.0.player).unwrap().worn
    }

    fn names(&mut self) -> Vec<(Slot, String)> {
        self.worn().into_iter().map(|(slot, gear)| (slot, gear.name)).collect()
    }

    fn seated(&mut self, seat: Seat) -> Option<String> {
        self.0.row::<Loadout>(self.0.player).unwrap().item(seat).map(|item| item.id.clone())
    }

    fn most(&mut self) -> Pools {
        self.0.row::<Vitals>(self.0.player).unwrap().full
    }

    fn rows(&mut self) -> [usize; 2] {
        ["prefix", "suffix"].map(|side| (0..4).filter(|row| self.is_open(&format!("pick.affix-{side}-{row}"))).count())
    }
}

#[test]
fn all_fifteen_seats_switch_isolate_and_restore() {
    let mut lab = Lab::open();
    assert!(Slot::FIFTEEN.iter().all(|slot| lab.is_open(&format!("switch.{slot:?}"))));
    let (starters, loadout) = (lab.names(), lab.0.row::<Loadout>(lab.0.player));
    lab.click("switch.W2");
    assert_eq!((lab.worn().get(&Slot::W2), lab.seated(Seat::W2)), (None, None));
    lab.click("slot.W2").click("edit");
    assert_eq!(lab.text("status"), "That seat is off. Switch it on to edit it.");
    lab.click("switch.W2").click("switch.Ring2");
    assert_eq!(lab.worn()[&Slot::Ring2].base, "ring");

    let before = lab.names();
    lab.click("slot.W1").click("isolate");
    assert_eq!((Vec::from_iter(lab.worn().into_keys()), lab.seated(Seat::Shield)), (vec![Slot::W1], None));
    assert_eq!(lab.click("restore-kit").names(), before);
    assert_eq!(lab.click("restore-kit").names(), starters);
    assert_eq!(lab.0.row::<Loadout>(lab.0.player), loadout);
    assert_eq!(lab.0.refusals(), []);
}

#[test]
fn ok_wears_an_edited_chest_and_cancel_does_not() {
    let mut lab = Lab::open();
    let before = lab.worn();
    lab.click("slot.Chest").click("edit").click("quality.Rare").click("cancel");
    assert_eq!(lab.worn(), before);
    lab.click("edit").pick("kit", "chest-heavy").act("tier", Action::Select(2)).click("ok");
    assert_eq!(lab.most().armor, 100.0 + 44.0);
}

#[test]
fn quality_locks_and_clamps_names_affixes_wells_and_the_artifact() {
    let mut lab = Lab::open();
    lab.click("edit");
    assert!(!lab.is_open("unique-name") && !lab.is_open("pick.word-0"));
    assert_eq!(lab.page(AFFIXES).rows(), [0, 0]);
    lab.page(0).click("quality.Rare").pick("word-0", "Null").pick("word-1", "Bolt");
    assert_eq!((lab.text("piece-name"), lab.page(AFFIXES).rows()), ("Null Bolt".to_owned(), [2, 2]));
    lab.pick("affix-prefix-0", "honed").act("band.0", Action::Slide(1.0)).click("pick.affix-prefix-1");
    assert!(!lab.is_open("option.razor"), "its group is taken");
    lab.click("option.dense");
    assert!(!lab.page(SOCKETS).is_open("pick.artifact"));

    lab.page(0).click("quality.Apex").act("unique-name", Action::Edit("Last Word".to_owned()));
    assert_eq!(lab.page(AFFIXES).rows(), [3, 3]);
    lab.pick("affix-prefix-2", "sighted");
    lab.page(SOCKETS).pick("artifact", "artifact-still-eye").click("ok");
    let gun = lab.worn().remove(&Slot::W1).unwrap();
    assert_eq!((&*gun.name, gun.affixes.len(), gun.wells.len(), gun.artifact.is_some()), ("Last Word", 3, 6, true));

    lab.click("edit").click("quality.Rare");
    assert_eq!((lab.text("unique-name"), lab.is_open("pick.word-0")), (String::new(), true));
    assert_eq!(lab.click("ok").worn()[&Slot::W1].affixes.len(), 2);
    lab.click("edit").click("quality.Augmented").click("ok");
    let gun = lab.worn().remove(&Slot::W1).unwrap();
    assert_eq!((gun.quality, gun.affixes.len(), gun.wells.len(), gun.artifact), (Quality::Augmented, 1, 3, None));
    assert!(gun.name.starts_with("Honed ") && lab.text("totals").contains("10%"), "{}", lab.text("totals"));
    assert_eq!(lab.click("switch.W1").text("totals"), "None");
}

#[test]
fn a_rares_second_word_is_one_of_its_own_family() {
    let mut lab = Lab::open();
    let words = ["option.Bolt", "option.Coil"];
    lab.click("edit").click("quality.Rare").click("pick.word-1");
    assert_eq!(words.map(|id| lab.is_open(id)), [true, false]);
    lab.click("cancel").click("switch.Ring2").click("slot.Ring2").click("edit").click("quality.Rare");
    lab.pick("word-0", "Null").click("pick.word-1");
    assert_eq!(words.map(|id| lab.is_open(id)), [false, true]);
    assert_eq!(lab.click("option.Coil").click("ok").worn()[&Slot::Ring2].name, "Null Coil");
}

#[test]
fn an_uncommon_has_a_prefix_or_a_suffix_and_is_named_by_it() {
    let mut lab = Lab::open();
    assert_eq!(lab.click("edit").click("quality.Uncommon").page(AFFIXES).rows(), [1, 1]);
    assert_eq!(lab.pick("affix-suffix-0", "of-poise").rows(), [0, 1]);
    assert_eq!(lab.pick("affix-suffix-0", "none").pick("affix-prefix-0", "honed").rows(), [1, 0]);
    let gun = lab.click("ok").worn().remove(&Slot::W1).unwrap();
    assert_eq!((gun.quality, gun.affixes.len(), gun.name.starts_with("Honed ")), (Quality::Uncommon, 1, true));

    let both =
        r#"(pieces: {"W1": (base: "hc_adaptive", quality: Uncommon, affixes: [("honed", 1.0), ("of-poise", 1.0)])})"#;
    lab.act("tabs", Action::Select(SETS)).act("text", Action::Edit(both.to_owned())).click("import");
    assert!(lab.text("status").contains("more affixes than its quality has"), "{}", lab.text("status"));
    assert_eq!(lab.worn()[&Slot::W1], gun);
}

#[test]
fn a_chest_keeps_its_armor_value_and_band_until_its_kit_changes() {
    let mut lab = Lab::open();
    assert!(!lab.click("edit").is_open("armor"), "a gun has none");
    lab.click("cancel").click("slot.Chest").click("edit").pick("kit", "chest-heavy");
    lab.act("armor", Action::Slide(30.0)).click("quality.Uncommon");
    lab.page(AFFIXES).pick("affix-prefix-0", "plated").act("band.0", Action::Slide(1.0)).click("ok");
    assert_eq!(lab.most().armor, 100.0 + 30.0 + 8.0);
    assert_eq!(lab.click("edit").click("ok").worn()[&Slot::Chest].armor, Some(30));
    assert_eq!(lab.click("edit").pick("kit", "chest-light").click("ok").worn()[&Slot::Chest].armor, None);
}

#[test]
fn origins_and_specs_are_picked_from_their_lanes_and_go_with_the_quality() {
    let mut lab = Lab::open();
    let fields = ["pick.origin-0", "pick.origin-1", "pick.spec-0", "pick.spec-3", "pick.shivspec"];
    lab.click("edit").click("quality.Unique").page(AFFIXES).pick("origin-0", "deep-vault");
    lab.page(0).click("quality.Apex").page(AFFIXES);
    assert_eq!(fields.map(|id| lab.is_open(id)), [true, true, true, true, false]);
    lab.click("pick.origin-1");
    assert!(!lab.is_open("option.deep-vault") && !lab.is_open("option.orbital-issue"));
    lab.click("option.old-earth").pick("spec-0", "adept-opportunist").click("pick.spec-3");
    assert!(!lab.is_open("option.adept-opportunist") && !lab.is_open("option.whetstone"));
    let gun = lab.click("option.deep-clip").click("ok").worn().remove(&Slot::W1).unwrap();
    assert_eq!(gun.origins, ["deep-vault", "old-earth"]);
    assert_eq!(Vec::from_iter(gun.field_specs.into_iter().flatten()), ["adept-opportunist", "deep-clip"]);

    lab.click("edit").click("quality.Rare").page(AFFIXES);
    assert_eq!(fields.map(|id| lab.is_open(id)), [false, false, true, false, false]);
    let gun = lab.click("ok").worn().remove(&Slot::W1).unwrap();
    assert_eq!((gun.origins.len(), gun.field_specs), (0, vec![Some("deep-clip".to_owned())]));

    lab.click("edit").pick("package", "descant").page(AFFIXES).pick("shivspec", "high-note").click("ok");
    assert_eq!(lab.worn()[&Slot::W1].shiv_spec.as_deref(), Some("high-note"));
}

#[test]
fn phonons_in_order_raise_the_chord_banner_and_a_gem_breaks_it() {
    let mut lab = Lab::open();
    lab.click("slot.Helm").click("edit").page(SOCKETS).act("wells", Action::Slide(2.0));
    assert_eq!(lab.pick("well-0", "phonon-a").pick("well-1", "phonon-ja").text("chord"), "Chord: Aja");
    assert_eq!(lab.pick("well-1", "ruby-1").text("chord"), "No Chord");
    lab.pick("chord", "aja").click("ok");
    assert_eq!(lab.worn()[&Slot::Helm].name, "Aja");
    assert!(lab.most().health >= 100.0 + 30.0);
}

#[test]
fn the_only_tabs_that_a_pad_can_turn_in_the_editor_are_its_pages() {
    let mut lab = Lab::open();
    assert!(lab.click("edit").is_open("tabs"));
    lab.0.tap(PadButton::South).settle();
    assert!(!lab.is_open("tabs") && lab.is_open("pages"));
    assert!(!lab.find("pages").unwrap().autofocus && lab.page(SOCKETS).find("pages").unwrap().autofocus);
    assert!(lab.click("cancel").is_open("tabs"));
}

#[test]
fn a_new_kit_brings_its_own_magazine_and_gunfeel_goes_in_with_the_piece() {
    let mut lab = Lab::open();
    lab.click("edit");
    for (kit, rounds) in [("hc_adaptive", "11 / 88"), ("hc_aggressive", "8 / 64"), ("auto_adaptive", "40 / 280")] {
        assert!(format!("{:?}", lab.pick("kit", kit).find("facts")).contains(rounds), "{kit}");
    }
    lab.page(GUNFEEL).click("family.Drum").act("magazine", Action::Slide(999.0)).click("ok").click("close");
    let hud = lab.0.state::<GunHud>().0.remove(0);
    assert_eq!((hud.magazine, &*hud.magazine_family), (96, "Drum"));

    lab.0.tap(Key::KeyO);
    lab.act("tabs", Action::Select(ARSENAL)).act("shelf.Two-handed melee", Action::Toggle(true)).click("item.maul");
    assert_eq!((&*lab.worn()[&Slot::W1].base, lab.seated(Seat::W1)), ("maul", Some("maul".to_owned())));
}

#[test]
fn pieces_export_and_import_and_a_bad_one_changes_nothing() {
    let mut lab = Lab::open();
    lab.click("switch.Helm").click("edit").pick("kit", "hc_adaptive").click("quality.Rare").pick("word-0", "Null");
    lab.page(AFFIXES).pick("affix-prefix-0", "razor").pick("trait-verb", "momentum");
    lab.page(SOCKETS).pick("well-1", "ruby-2").page(GUNFEEL).act("range-stat", Action::Slide(80.0)).click("ok");
    let (names, rack) = (lab.names(), lab.0.row::<Rack>(lab.0.player));
    let text = lab.act("tabs", Action::Select(SETS)).click("export").text("text");
    assert_ne!(lab.act("tabs", Action::Select(ITEMS)).click("restore-kit").names(), names);
    lab.act("tabs", Action::Select(SETS)).click("import");
    assert_eq!((lab.names(), lab.0.row::<Rack>(lab.0.player)), (names, rack));
    assert_eq!(lab.click("export").text("text"), text);

    let before = lab.worn();
    for (piece, said) in [
        (r#""Ring1": (base: "rng")"#, r#"did you mean "ring"?"#),
        (r#""Ring1": (base: "amulet")"#, "not worn there"),
        (r#""Ring1": (base: "ring", affixes: [("honed", 1.0)])"#, "more affixes than its quality has"),
        (
            r#""W2": (base: "hc_adaptive", quality: Rare, affixes: [("honed", 1.0), ("dense", 1.0), ("sighted", 1.0)])"#,
            "more affixes than its quality has in the lab",
        ),
    ] {
        lab.act("text", Action::Edit(format!(r#"(pieces: {{"W1": (), {piece}}})"#))).click("import");
        assert!(lab.text("status").contains(said), "{}", lab.text("status"));
        assert_eq!((lab.worn(), lab.seated(Seat::W1).is_some()), (before.clone(), true));
    }
}
