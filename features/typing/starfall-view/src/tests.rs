//! The view alone, with a run that the test stands in for.

use crate::{
    cockpit::Cockpit,
    layout,
    preferences::{Preferences, Switch},
};
use keel_contracts::{
    Rng,
    testkit::{Kit, Rig},
    topics::{
        canvas::{Canvas, Font, Form, Point, Shape},
        display::Display,
        input::{Button, Control, MouseButton, Pointer},
        sound::Sound,
        ui::{Action, UiAction},
    },
};
use starfall_contracts::{
    field::*,
    gear::{Loadout, Look, ShotShape},
};
use std::collections::BTreeSet;
use stock_contracts::{RestoreDefaults, menu::DISPLAY_SLOT};

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/starfall-view"))
}

fn kit() -> Kit<Cockpit> {
    rig().build().unwrap_or_else(|problems| panic!("{}", problems[0]))
}

fn label(text: &str) -> Label {
    Label { text: text.to_owned(), ..Label::default() }
}

fn target(id: u32, text: &str, at: Place) -> Target {
    Target {
        id,
        kind: Kind::Elite,
        at,
        was_at: at,
        motion: Motion::Holding,
        label: Some(label(text)),
        immunity: Immunity::None,
        intent: Some(Intent { in_ms: 4000, filled: 0.2, damage: 3.0, hits: 1 }),
        is_lost: false,
        is_marked: false,
        penalties_left: 0,
        parent: None,
        power: None,
    }
}

fn field(targets: Vec<Target>) -> Field {
    Field {
        mode: Mode::Solo,
        mission: Mission::default(),
        seed: 0,
        clock_ms: 0,
        wave: Wave::default(),
        beat: Beat::Combat,
        halt: None,
        targets,
        shots: Vec::new(),
        pickups: Vec::new(),
        lock: None,
        passage: None,
        errors: String::new(),
        ship: Ship { hull: 100.0, max_hull: 100.0, ..Ship::default() },
        boss: None,
        event: None,
        meter: Some(Meter { required_wpm: 57.0, ..Meter::default() }),
        totals: Totals::default(),
    }
}

fn picture(kit: &mut Kit<Cockpit>, field: &Field) -> Vec<Shape> {
    kit.set(field).frame().sent::<Canvas>().remove(0).shapes
}

/// Every text, with where it is and how it is set. What is to be typed is in the last group, which is never moved.
fn texts(shapes: &[Shape]) -> Vec<(String, Point, f32, Font)> {
    let of = |shape: &Shape| match &shape.form {
        Form::Text { text, at, size, font, .. } => vec![(text.clone(), *at, *size, *font)],
        Form::Group { shapes, .. } => texts(shapes),
        _ => Vec::new(),
    };
    shapes.iter().flat_map(of).collect()
}

/// The characters of the words on ships and in passages, from the top left.
fn cells(shapes: &[Shape]) -> Vec<(String, Point, f32, Font)> {
    let mut cells = texts(shapes);
    cells.retain(|(text, _, size, font)| text.chars().count() == 1 && *font == Font::Mono && *size >= 20.0);
    cells.sort_by(|a, b| a.1[1].total_cmp(&b.1[1]).then(a.1[0].total_cmp(&b.1[0])));
    cells
}

/// Any state that typing could leave a text in.
fn typed_into(text: &str, rng: &mut Rng) -> Label {
    let caret = rng.below(text.chars().count() as u32) as u16;
    let word_start =
        text.chars().take(caret.into()).collect::<Vec<_>>().iter().rposition(|c| *c == ' ').map_or(0, |at| at + 1);
    let (has_keyboard, wrong, splashed) = (rng.chance(0.5), rng.below(4) as u8, rng.below(3) as u8);
    Label { word_start: word_start as u16, caret, has_keyboard, wrong, splashed, ..label(text) }
}

const WORDS: [&str; 3] = ["The old ferry crosses the bay at dawn.", "naïve café", "orb"];

fn crowd() -> Field {
    field(WORDS.iter().zip(0..).map(|(text, id)| target(id, text, [0.5, 0.3])).collect())
}

#[test]
fn nothing_that_is_typed_moves_a_character_on_a_ship() {
    let (mut kit, mut field, mut rng) = (kit(), crowd(), Rng::new(1));
    let untouched = cells(&picture(&mut kit, &field));
    assert_eq!(untouched.len(), WORDS.concat().replace(' ', "").chars().count());
    for _ in 0..60 {
        for (target, text) in field.targets.iter_mut().zip(WORDS) {
            (target.label, target.is_lost) = (Some(typed_into(text, &mut rng)), rng.chance(0.3));
        }
        field.lock = Some(rng.below(4));
        kit.send(Happening::Hit { hull: 5.0, shield: 0.0 });
        assert_eq!(cells(&picture(&mut kit, &field)), untouched);
    }
}

#[test]
fn a_passage_too_long_for_its_panel_never_moves_a_character_and_always_shows_the_caret() {
    let text: String = (0..150).map(|n| format!("{}ord{n} ", char::from(b'a' + n % 26))).collect();
    let (mut kit, mut field, mut rng) = (kit(), field(Vec::new()), Rng::new(2));
    let mut shown = |label: Label| {
        let (goal, left_ms, is_closing, recovery_keys, damage, is_damage_capped) = Default::default();
        let purpose = Purpose::Core;
        field.passage =
            Some(Passage { purpose, label, goal, left_ms, is_closing, recovery_keys, damage, is_damage_capped });
        cells(&picture(&mut kit, &field))
    };
    for _ in 0..20 {
        let before = typed_into(&text, &mut rng);
        let word = text[before.word_start.into()..before.word_end()].to_owned();
        let later = Label { caret: before.caret + 50, ..before.clone() };
        let (before, later) = (shown(before), shown(later));
        assert!(before.iter().map(|cell| cell.0.as_str()).collect::<String>().contains(&word));
        // Fifty keys on, at most one of the five rows has been written over.
        let replaced: BTreeSet<_> =
            before.iter().filter(|cell| !later.contains(cell)).map(|cell| cell.1[1] as i32).collect();
        assert!(replaced.len() <= 1, "{replaced:?}");
    }
}

#[test]
fn ships_in_one_place_keep_their_words_apart() {
    let cells = cells(&picture(&mut kit(), &crowd()));
    for (index, (_, a, ..)) in cells.iter().enumerate() {
        assert!(cells[..index].iter().all(|(_, b, ..)| (a[0] - b[0]).abs() > 11.9 || (a[1] - b[1]).abs() > 20.0));
    }
}

#[test]
fn words_give_way_to_the_hull_ahead_and_a_kills_figures_to_the_words() {
    // They queue in one lane, as near as the rules let them.
    let (ahead, behind) = ([0.38, 0.5], [0.38, 0.38]);
    let (mut kit, field) = (still(), field(vec![target(1, WORDS[2], ahead), target(2, WORDS[0], behind)]));
    let is_near = |a: Point, b: Point| (a[0] - b[0]).abs() < 40.0 && (a[1] - b[1]).abs() < 40.0;
    let letters = cells(&picture(&mut kit, &field));
    assert!(letters.iter().all(|(_, at, ..)| !is_near(*at, layout::point(ahead))));

    let receipt = Some(KillReceipt { tally: None, score: 0.0, scrap: 7 });
    kit.send(Happening::Destroyed { id: 3, kind: Kind::Drone, at: [0.38, 0.6], by: Cause::Typing, receipt });
    let figure = (0..30).find_map(|_| texts(&picture(&mut kit, &field)).into_iter().find(|text| text.0 == "+7 scrap"));
    let figure = figure.unwrap().1;
    assert!(letters.iter().all(|(_, at, ..)| !is_near(*at, figure)));
}

/// A picture's geometry, without its colours.
fn outline(shapes: &[Shape]) -> String {
    let of = |shape: &Shape| match &shape.form {
        Form::Group { shapes, .. } => outline(shapes),
        form => format!("{form:?}{}", shape.stroke),
    };
    shapes.iter().map(of).collect()
}

fn still() -> Kit<Cockpit> {
    let mut kit = kit();
    kit.set(&Display { reduced_motion: true, ..Display::default() });
    kit
}

#[test]
fn every_state_shows_without_colour_and_without_motion() {
    let changes: [fn(&mut Field); 16] = [
        |_| {},
        |field| field.targets[0].label.as_mut().unwrap().has_keyboard = true,
        |field| field.targets[0].label.as_mut().unwrap().wrong = 1,
        |field| field.targets[0].label.as_mut().unwrap().splashed = 1,
        |field| field.targets[0].label.as_mut().unwrap().is_hidden = true,
        |field| field.targets[0].is_lost = true,
        |field| field.targets[0].is_marked = true,
        |field| (field.targets[0].is_marked, field.ship.can_fire) = (true, true),
        |field| field.targets[0].immunity = Immunity::TypeOnly,
        |field| field.meter.as_mut().unwrap().band = Band::Pressed,
        |field| field.meter.as_mut().unwrap().band = Band::Overrun,
        |field| field.ship.is_in_zone = true,
        |field| field.ship.jam_ms = 500,
        |field| field.ship.slots[0].is_stored = true,
        |field| field.ship.slots[1].active = Some((4000, 0.25)),
        |field| field.ship.slots[3].active = Some((4000, 0.25)),
    ];
    let mut kit = still();
    let pictures = changes.map(|change| {
        let mut field = field(vec![target(1, "orbit", [0.5, 0.3])]);
        change(&mut field);
        let first = picture(&mut kit, &field);
        assert!(picture(&mut kit, &field) == first, "something moved");
        outline(&first)
    });
    assert_eq!(BTreeSet::from(pictures).len(), changes.len());
}

#[test]
fn each_enemy_has_its_own_silhouette_and_loses_plates_with_its_words() {
    let mut kit = still();
    let mut hull = |kind, caret| {
        let label = Some(Label { caret, ..label("a b c d e f") });
        let shapes = picture(&mut kit, &field(vec![Target { kind, label, ..target(1, "", [0.5, 0.3]) }]));
        // The ships are in the group under the text.
        outline(&shapes[..shapes.len() - 1])
    };
    assert_eq!(BTreeSet::from(Kind::ALL.map(|kind| hull(kind, 0))).len(), 21);
    assert_eq!(BTreeSet::from([0, 2, 6, 10].map(|caret| hull(Kind::Cruiser, caret))).len(), 4);
}

fn key(charge: f32, streak: f32) -> Happening {
    Happening::Key { character: 'a', at: [0.5, 0.3], effect: KeyEffect::Letter, charge, streak }
}

#[test]
fn each_family_of_weapon_fires_its_own_round_and_the_worn_ship_is_the_one_that_flies() {
    use ShotShape::*;
    let rounds = [Bolt, Beam, Slug, Pellets, Shell, Arc, Ring, Missile].map(|shape| {
        let (mut kit, mut loadout) = (still(), Loadout::default());
        loadout.primary.weapon.shot.shape = shape;
        outline(&picture(kit.set(&loadout).send(key(0.0, 0.0)), &field(Vec::new())))
    });
    assert_eq!(BTreeSet::from(rounds).len(), 8);

    let mut look = Look { title: "Night Owl".to_owned(), ..Look::default() };
    look.ship.half[3] = [0.99, -0.4];
    let shown = outline(&picture(still().set(&look), &field(Vec::new())));
    assert!(shown.contains("Night Owl") && shown.contains(&outline(&[look.ship.shape(layout::SHIP_RADIUS)])));
}

#[test]
fn a_keys_note_rises_two_octaves_with_the_charge_and_only_a_streak_adds_a_voice() {
    let mut kit = kit();
    let mut notes = |charge, streak| -> Vec<f32> {
        let sounds = kit.send(key(charge, streak)).sent::<Sound>();
        sounds[..sounds.len() - 1].iter().map(|sound| (sound.voices[0].hz * sound.pitch).round()).collect()
    };
    assert_eq!([notes(0.0, 0.0), notes(0.5, 0.0), notes(1.0, 0.0)], [[220.0], [440.0], [880.0]]);
    let (empty, full, greater) = (notes(0.0, 0.3), notes(1.0, 0.3), notes(0.0, 0.4));
    assert!(empty[1] == full[1] && greater[1] > empty[1]);
}

#[test]
fn no_keys_sound_waits_for_a_file() {
    let mistake = Happening::Mistake { character: 'x', is_first: true, streak_before: 0.6, streak: 0.0 };
    for happening in [key(0.5, 0.3), mistake, Happening::Erased, Happening::Blocked, Happening::Locked(1)] {
        let sounds = kit().send(happening).sent::<Sound>();
        assert!(!sounds.is_empty() && sounds.iter().all(|sound| sound.file.is_none() && !sound.voices.is_empty()));
    }
}

#[test]
fn a_mistake_sounds_a_fall_only_if_it_cost_some_streak() {
    let mut kit = kit();
    let mut voices = |is_first, streak| {
        kit.send(Happening::Mistake { character: 'x', is_first, streak_before: 0.6, streak }).sent::<Sound>().len()
    };
    assert_eq!([voices(true, 0.3), voices(true, 0.6), voices(false, 0.3)], [2, 1, 1]);
}

#[test]
fn the_meter_can_be_turned_off_until_the_defaults_are_restored() {
    let mut kit = kit();
    let has_meter = |kit: &mut Kit<Cockpit>| texts(&picture(kit, &field(Vec::new()))).iter().any(|text| text.0 == "57");
    assert!(has_meter(&mut kit));
    kit.send(UiAction { id: Switch::Meter.row().0.to_owned(), kind: Action::Toggle(false) });
    assert!(!has_meter(kit.swap()));
    assert!(!kit.stored::<Preferences>("pilot").unwrap().is_on(Switch::Meter));
    assert!(has_meter(kit.send(RestoreDefaults { slot: DISPLAY_SLOT.to_owned() })));
}

#[test]
fn a_power_up_is_taught_once_after_any_boss_and_never_in_a_race() {
    let (mut kit, found) = (kit(), Happening::Collected(Power::Slow));
    let quiet = field(Vec::new());
    kit.set(&Field { mode: Mode::Race { duration_ms: 1000 }, ..quiet.clone() }).send(found.clone());
    let (id, name, is_mini, lap, phases, phase, phase_health, health, is_shielded, volley, escorts) =
        Default::default();
    let boss = Some(Boss { id, name, is_mini, lap, phases, phase, phase_health, health, is_shielded, volley, escorts });
    kit.set(&Field { boss, ..quiet.clone() }).send(found.clone());
    assert_eq!((kit.sent::<Command>(), kit.claimed::<Hold>()), (vec![], None));

    kit.feature().preferences.offered.insert("typing".to_owned());
    kit.set(&quiet).send(Happening::WaveBegan(6));
    assert_eq!((kit.sent(), kit.claimed()), (vec![Command::Rehearse(Scene::Power(Power::Slow))], Some(Hold)));
    kit.send(UiAction { id: crate::tutor::SCREEN.to_owned(), kind: Action::Back }).send(found);
    assert_eq!((kit.sent(), kit.claimed::<Hold>()), (vec![Command::EndRehearsal], None));
}

#[test]
fn a_click_on_a_slot_uses_it_in_a_window_of_any_shape() {
    let (mut kit, [x, y]) = (kit(), layout::slot(Power::Repair));
    kit.set(&field(Vec::new())).send(Pointer {
        at: [x * 2.0 + 440.0, y * 2.0],
        window: [3440.0, 1440.0],
        ..Pointer::default()
    });
    kit.send(Button { control: Control::Mouse(MouseButton::Left), down: true, pad: 0, sub_tick: 0.0 });
    assert_eq!(kit.sent::<Command>(), [Command::Act(Act::Use(Power::Repair))]);
}

#[test]
fn a_sector_that_names_a_missing_score_is_refused_with_the_nearest_name() {
    let problems = rig().overlay("sectors", r#"{"belt": (music: "foundy")}"#).build::<Cockpit>().err().unwrap();
    let problem = problems[0].to_string();
    assert!(problem.contains("sectors") && problem.contains(r#"did you mean "foundry""#), "{problem}");
}

fn says(shapes: &[Shape], words: &str) -> bool {
    texts(shapes).iter().any(|text| text.0.contains(words))
}

#[test]
fn a_race_speaks_of_no_scrap_and_no_gear_that_it_does_not_fly() {
    let mut loadout = Loadout::default();
    loadout.secondary = Some(loadout.primary.clone());
    let shown = [Mode::Solo, Mode::Race { duration_ms: 1000 }].map(|mode| {
        let shapes = picture(kit().set(&loadout), &Field { mode, ..field(Vec::new()) });
        ["SCRAP", "SWAP", "Service Repeater", "SCORE"].map(|words| says(&shapes, words))
    });
    assert_eq!(shown, [[true; 4], [false, false, false, true]]);
}

#[test]
fn a_kill_shows_its_speed_and_accuracy_for_over_two_seconds_and_an_untyped_one_invents_neither() {
    let (mut kit, field) = (still(), field(Vec::new()));
    // Ten right keys of eleven, in two seconds.
    let typed = typing_contracts::measure::Tally { correct: 10, typed: 11, active_ms: 2000 };
    for tally in [Some(typed), None] {
        let receipt = Some(KillReceipt { tally, score: 0.0, scrap: 4 });
        kit.send(Happening::Destroyed { id: 1, kind: Kind::Drone, at: [0.0, 0.3], by: Cause::Typing, receipt });
    }
    let later = (0..135).map(|_| picture(&mut kit, &field)).last().unwrap();
    let at = |words: &str| texts(&later).into_iter().find(|text| text.0 == words).unwrap().1;
    let (typed, untyped) = (at("60 WPM · 90%"), at("—"));
    assert!((typed[0] - untyped[0]).abs() >= 150.0 || (typed[1] - untyped[1]).abs() >= 54.0);
    assert!(!says(&(0..20).map(|_| picture(&mut kit, &field)).last().unwrap(), "scrap"));
}

#[test]
fn each_event_has_its_own_sky_and_sound_and_its_aside_gives_way_to_a_ship() {
    let events = include_str!("../../../../content/starfall/events.ron").lines();
    let ids: Vec<_> = events.filter_map(|line| line.strip_prefix("    \"")?.split('"').next()).collect();
    let (mut skies, mut sounds, mut kit) = (BTreeSet::new(), BTreeSet::new(), still());
    let during = |id: &str, targets| Field {
        event: Some(Event { id: id.to_owned(), left_ms: 9000, kills: 0, goal: 2 }),
        ..field(targets)
    };
    for id in &ids {
        skies.insert(outline(&picture(&mut kit, &during(id, Vec::new()))));
        sounds.insert(format!("{:?}", kit.send(Happening::EventBegan((*id).to_owned())).sent::<Sound>()));
    }
    assert_eq!([ids.len(), skies.len(), sounds.len()], [8; 3]);

    let entry = Entry { name: "Squall".to_owned(), about: "It is windy.".to_owned() };
    kit.set(&Catalogue { events: [("squall".to_owned(), entry)].into(), ..Catalogue::default() });
    let shown =
        [0.5, 0.05].map(|x| says(&picture(&mut kit, &during("squall", vec![target(1, "orb", [x, 0.1])])), "windy"));
    assert_eq!(shown, [true, false]);
}
