//! Controls in, actions out.

use super::*;
use keel_contracts::{
    testkit::{Kit, Rig},
    topics::input::{Axis, Button, Control, Key, PadAxis, PadButton},
};
use proptest::{prelude::*, test_runner::RngSeed};
use std::collections::BTreeSet;
use stock_contracts::{Context, Device, Edge, InputAction, Rebind};

const CONTROLS: &str = r#"{
    "flight": (label: "Flight", actions: [
        (id: "up", label: "Up", bindings: [Key(KeyW), Key(ArrowUp), Plus(LeftY)], dead_zone: 0.2),
        (id: "down", label: "Down", bindings: [Minus(LeftY)]),
        (id: "fire", label: "Fire", bindings: [Key(Space), Pad(South)]),
        (id: "reload", label: "Reload", bindings: [Key(KeyR)], trigger: Tap(ms: 200)),
        (id: "holster", label: "Holster", bindings: [Key(KeyR)], trigger: Hold(ms: 500)),
        (id: "dodge", label: "Dodge", bindings: [Key(KeyD)], trigger: DoubleTap(ms: 250)),
        (id: "aim", label: "Aim", bindings: [Key(ShiftLeft)]),
        (id: "snipe", label: "Snipe", bindings: [Key(Space)], with: Some("aim")),
    ]),
    "map": (label: "Map", priority: 1, active: false, actions: [(id: "pin", label: "Pin", bindings: [Key(Space)])]),
    "talk": (label: "Talk", priority: 2, active: false, blocks: true),
}"#;

#[derive(Default, Serialize, Deserialize)]
struct Game {}

impl Feature for Game {
    fn setup(wiring: &mut Wiring<Self>) {
        wiring.content::<Contexts>();
    }
}

fn contexts() -> Contexts {
    Rig::default().file("controls", CONTROLS).build::<Game>().unwrap().given::<Contexts>().clone()
}

fn kit() -> Kit<InputMap> {
    let mut kit = Kit::new();
    kit.tick(1).claim("game", Some(&contexts()));
    kit
}

fn down(key: Key) -> Button {
    Button { control: Control::Key(key), down: true, pad: 0, sub_tick: 0.25 }
}

fn up(key: Key) -> Button {
    Button { down: false, ..down(key) }
}

fn south(pad: u8) -> Button {
    Button { control: Control::Pad(PadButton::South), pad, ..down(Key::Space) }
}

fn stick(value: f32) -> Axis {
    Axis { pad: 0, axis: PadAxis::LeftY, value }
}

/// `+` started, `!` triggered, `~` changed, `-` ended.
fn heard(kit: &mut Kit<InputMap>) -> String {
    let word = |event: ActionEvent| format!("{}{}", ["+", "!", "~", "-"][event.edge as usize], event.id);
    kit.sent().into_iter().map(word).collect::<Vec<_>>().join(" ")
}

fn held(kit: &mut Kit<InputMap>) -> Held {
    kit.tick(1).get().unwrap()
}

#[test]
fn a_press_and_release_inside_one_tick_is_heard_and_polled_once() {
    let mut kit = kit();
    let events = kit.send(down(Key::Space)).send(Button { sub_tick: 0.75, ..up(Key::Space) }).sent::<ActionEvent>();
    let edges: Vec<_> = events.iter().map(|event| (event.edge, event.sub_tick)).collect();
    assert_eq!(edges, [(Edge::Started, 0.25), (Edge::Triggered, 0.25), (Edge::Ended, 0.75)]);
    let first = held(&mut kit);
    assert!(first.is_down("fire") && first.triggered("fire"));
    assert_eq!(held(&mut kit), Held::default());
}

#[test]
fn two_controls_on_one_action_do_not_double_it() {
    let mut kit = kit();
    assert_eq!(heard(kit.send(down(Key::KeyW)).send(down(Key::ArrowUp)).send(up(Key::KeyW))), "+up !up");
    assert_eq!(held(&mut kit).value("up"), 1.0);
    assert_eq!(heard(kit.send(up(Key::ArrowUp))), "-up");
}

#[test]
fn one_key_tells_a_tap_from_a_hold() {
    let mut kit = kit();
    assert_eq!(
        heard(kit.send(down(Key::KeyR)).tick(11).send(up(Key::KeyR))),
        "+holster +reload -holster !reload -reload"
    );
    // Half a second after a quarter of the way through the first tick falls in the 31st.
    assert_eq!(heard(kit.send(down(Key::KeyR)).tick(15).swap().tick(15)), "+holster +reload");
    assert_eq!(heard(kit.tick(1)), "!holster");
    assert_eq!(heard(kit.tick(60).send(up(Key::KeyR))), "-holster -reload");
}

#[test]
fn a_double_tap_needs_two_quick_presses_and_a_third_starts_again() {
    let mut kit = kit();
    let mut tap_after = |ticks| heard(kit.tick(ticks).send(down(Key::KeyD)).send(up(Key::KeyD))).contains('!');
    assert_eq!([0, 16, 14, 1, 1].map(&mut tap_after), [false, false, true, false, true]);
}

#[test]
fn a_stick_is_rescaled_past_its_dead_zone_and_does_not_chatter() {
    let mut kit = kit();
    assert_eq!(heard(kit.send(stick(0.22)).send(stick(f32::NAN))), "");
    assert!((held(kit.send(stick(0.6))).value("up") - 0.5).abs() < 1e-6);
    assert_eq!(heard(kit.send(stick(0.22)).send(stick(-1.0))), "+up !up ~up -up +down !down");
    assert_eq!(held(&mut kit).axis("down", "up"), -1.0);
}

#[test]
fn a_chord_takes_the_press_and_ends_with_its_modifier() {
    let mut kit = kit();
    assert_eq!(heard(kit.send(down(Key::ShiftLeft)).send(down(Key::Space))), "+aim !aim +snipe !snipe");
    assert_eq!(heard(kit.send(up(Key::ShiftLeft)).send(up(Key::Space))), "-aim -snipe");
}

#[test]
fn a_higher_context_takes_its_own_controls_and_a_blocking_one_takes_all() {
    let mut kit = kit();
    heard(kit.send(down(Key::Space)).send(down(Key::KeyW)));
    assert_eq!(heard(kit.claim("game", Some(&contexts().only(&["flight", "map"])))), "-fire");
    assert_eq!(heard(kit.send(up(Key::Space)).send(down(Key::Space))), "+pin !pin");
    assert_eq!(heard(kit.claim("game", Some(&contexts().only(&["flight", "map", "talk"])))), "-pin -up");
}

#[test]
fn a_menu_a_withdrawal_or_lost_focus_ends_actions_without_a_tap() {
    type Interruption = fn(&mut Kit<InputMap>) -> &mut Kit<InputMap>;
    let interruptions: [Interruption; 3] = [
        |kit| kit.claim("settings", Some(&Menu)).send(down(Key::KeyW)),
        |kit| kit.claim::<Contexts>("game", None),
        |kit| kit.send(Focus { focused: false }),
    ];
    for interrupt in interruptions {
        let events = heard(interrupt(kit().send(down(Key::KeyR))).send(up(Key::KeyR)));
        assert_eq!(events, "+holster +reload -holster -reload");
    }
}

#[test]
fn pulling_a_pad_ends_only_what_it_held() {
    let mut kit = kit();
    heard(kit.send(down(Key::KeyW)).send(south(0)).send(south(1)));
    let pulled = |pad| Pad { pad, name: String::new(), plugged: false };
    assert_eq!(heard(kit.send(pulled(0))), "");
    assert_eq!(heard(kit.send(pulled(1))), "-fire");
}

#[test]
fn labels_follow_the_layout_and_the_last_device() {
    let mut kit = kit();
    let label = |kit: &mut Kit<InputMap>| kit.get::<Bindings>().unwrap().label("up").unwrap().to_owned();
    kit.send(KeyLabel { key: Key::KeyW, label: "Z".to_owned() }).send(down(Key::KeyW));
    assert_eq!((heard(&mut kit), label(&mut kit)), ("+up !up".to_owned(), "Z".to_owned()));
    assert_eq!(label(kit.send(south(0))), "Left stick ↑");
    assert_eq!(kit.get::<Bindings>().unwrap().device, Device::Pad);
    assert_eq!(label(kit.send(up(Key::KeyW)).tick(1).send(down(Key::KeyW))), "W");
}

#[test]
fn a_rebinding_outlasts_its_feature_and_a_reset_made_while_it_is_away() {
    let mut kit = kit();
    kit.send(Rebind::Set { action: "fire".to_owned(), controls: vec![Control::Key(Key::KeyF)] });
    kit.claim::<Contexts>("game", None).send(Rebind::ResetAll).claim("game", Some(&contexts()));
    assert_eq!(heard(kit.send(down(Key::Space))), "");
    assert_eq!(heard(kit.send(down(Key::KeyF))), "+fire !fire");
    assert_eq!(heard(kit.send(Rebind::ResetAll)), "-fire");
    assert_eq!(kit.get::<Bindings>().unwrap().label("fire"), Some("Space"));
}

#[test]
fn a_mod_cannot_work_a_games_action_or_claim_without_bound() {
    let action = |id: String| InputAction {
        id,
        bindings: vec![Control::Key(Key::KeyM); 99],
        dead_zone: f32::NAN,
        ..Default::default()
    };
    let ids = ["fire".to_owned()].into_iter().chain((0..999).map(|index| format!("{index}{}", "é".repeat(999))));
    let context = Context { actions: ids.map(action).collect(), ..Default::default() };
    let mut kit = kit();
    kit.claim("a-mod", Some(&Contexts([("greedy".to_owned(), context)].into())));
    assert!(kit.sent::<Toast>()[0].text.contains("a-mod and game"));
    let polled = held(kit.send(down(Key::KeyM)));
    assert_eq!(polled.values.len(), 63);
    assert!(polled.values.iter().all(|(id, value)| id.chars().count() == 64 && *value == 1.0));
}

#[test]
fn bad_controls_are_all_reported_with_their_lines() {
    let bad = r#"{"a": (label: "A", actions: [
        (id: "aim", label: "Aim", dead_zone: 2),
        (id: "aim", label: "Again"),
        (id: "snipe", label: "Snipe", with: Some("aym")),
    ])}"#;
    let problems = Rig::default().file("controls", bad).build::<Game>().err().unwrap();
    assert_eq!(problems.iter().map(|problem| problem.location.as_ref().unwrap().line).collect::<Vec<_>>(), [2, 3, 4]);
    assert_eq!(problems[2].help.as_deref(), Some(r#"did you mean "aim"?"#));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_start_gets_one_end(steps in prop::collection::vec((0..8u8, 0..6usize, -1.0..1.0f32), 0..80)) {
        let (mut kit, contexts) = (kit(), contexts());
        for (step, pick, value) in steps {
            let key = [Key::KeyW, Key::ArrowUp, Key::Space, Key::KeyR, Key::KeyD, Key::ShiftLeft][pick];
            match step {
                0 | 1 => kit.send(down(key)),
                2 => kit.send(up(key)),
                3 => kit.send(stick(value)),
                4 => kit.tick(pick as u32 * 8),
                5 => kit.claim("game", Some(&contexts.only(&["flight", "map", "talk"][..pick % 4]))),
                6 => kit.claim("menu", (pick == 0).then_some(&Menu)),
                _ => kit.swap(),
            };
        }
        let mut started = BTreeSet::new();
        for event in kit.send(Focus { focused: false }).sent::<ActionEvent>() {
            prop_assert!((0.0..=1.0).contains(&event.value));
            prop_assert!(match event.edge {
                Edge::Started => started.insert(event.id),
                Edge::Triggered | Edge::Changed => started.contains(&event.id),
                Edge::Ended => started.remove(&event.id),
            }, "an edge came out of turn");
        }
        prop_assert!(started.is_empty());
    }
}
