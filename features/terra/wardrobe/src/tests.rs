//! The two halves with no host.

use crate::{
    client::{Client, EMOTE_ACTION},
    content::Catalogue,
    keeper::Keeper,
    link::*,
};
use campaign_contracts::{Character, CharacterId, Run};
use keel_contracts::{
    prelude::*,
    testkit::{Kit, Rig},
    topics::{
        client::{Connection, Status},
        net::Peer,
        store::Owner,
        ui::{Action, Fill, UiAction},
    },
};
use ledger_contracts::{Leg, shared::*};
use market_contracts::{finery::*, looks::*, purse};
use online_contracts::{Account, SignedIn};
use realm_contracts::{Passenger, Player, Presence, Retired};
use std::{cell::RefCell, rc::Rc};
use stock_contracts::{ActionEvent, Edge, Menu};
use terra_contracts::{Body, Pose};

const OWNER: Owner = Owner(7);
const ASHA: CharacterId = CharacterId(7 << 32 | 1);
const PEER: Peer = Peer(3);
const BODY: Entity = Entity(1);

fn rig() -> Rig {
    Rig::default().content(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../content/wardrobe"))
}

/// The kit would take the client's own tables for mistakes.
fn keepers_rig() -> Rig {
    let rig = Rig::default().file("rules", include_str!("../../../../content/wardrobe/rules.ron"));
    rig.file("looks/finishes", include_str!("../../../../content/wardrobe/looks/finishes.ron"))
        .file("looks/effects", include_str!("../../../../content/wardrobe/looks/effects.ron"))
        .file("looks/props", include_str!("../../../../content/wardrobe/looks/props.ron"))
        .file("looks/insignia", include_str!("../../../../content/wardrobe/looks/insignia.ron"))
}

type Owned = Rc<RefCell<Vec<&'static str>>>;

fn services(looks: &[&'static str]) -> (Kit<Keeper>, Owned) {
    let (mut kit, owned) = (keepers_rig().build::<Keeper>().unwrap(), Rc::new(RefCell::new(looks.to_vec())));
    let books = owned.clone();
    kit.provide(move |asked: &Holdings| {
        let leg = |look: &&str| Leg { balance: purse(OWNER).balance(entitlement(look)), amount: 1 };
        books.borrow().iter().filter(|_| *asked == Holdings::Of(purse(OWNER))).map(leg).collect()
    });
    let player =
        Player { owner: OWNER, passenger: Passenger { character: ASHA, ..Passenger::default() }, ..Player::default() };
    kit.set(&SignedIn([(PEER, Account { owner: OWNER, name: "asha".into() })].into()));
    kit.set(&Presence([(PEER, player)].into())).tick(1);
    (kit, owned)
}

fn wish(kit: &mut Kit<Keeper>, wish: Wish) -> Option<Refusal> {
    let [Answer(refusal)] = kit.request(PEER, wish).decide().sent::<Answer>().try_into().unwrap();
    refusal
}

fn wear(look: &str) -> Wish {
    Wish::Wear(look.to_owned())
}

fn worn(kit: &mut Kit<Keeper>) -> Vec<String> {
    kit.call(WornBy { owner: OWNER, character: ASHA.0 })
}

fn character(id: CharacterId) -> Character {
    Character { run: Run { character: id, number: 0 }, ..Character::default() }
}

#[test]
fn a_look_is_worn_only_while_it_is_owned() {
    let (mut kit, owned) = services(&["mat_ember", "mat_frost", "prop_halo"]);
    let answers = ["mat_ember", "mat_frost", "prop_halo", "fx_pulse", "rifle"].map(|look| wish(&mut kit, wear(look)));
    assert_eq!(answers, [None, None, None, Some(Refusal::NotOwned), Some(Refusal::Unknown)]);
    assert_eq!(worn(kit.swap()), ["mat_frost", "prop_halo"]);
    assert!(kit.call(WornBy { owner: Owner(8), character: ASHA.0 }).is_empty());

    owned.borrow_mut().retain(|look| *look != "mat_frost");
    let dressed = kit.send(Moved(vec![purse(OWNER).balance("look/mat_frost")])).sent::<Dressed>().pop();
    assert_eq!(dressed, Some(Dressed(ASHA, Worn([(Kind::BodyProp, "prop_halo".to_owned())].into()))));
    assert_eq!(kit.send(Retired(ASHA)).decide().stored::<Outfit>(&Outfit::key(ASHA)), None);
}

#[test]
fn the_badge_is_the_highest_clubs_and_hiding_it_loses_nothing() {
    let (mut kit, _) = services(&["club_seal", "club_primus", "club_aegis"]);
    assert_eq!(wish(&mut kit, wear("club_seal")), Some(Refusal::NotChosen));
    for (is_shown, looks) in [(false, &[][..]), (true, &["club_primus"])] {
        assert_eq!(wish(&mut kit, Wish::Show(Kind::Club, is_shown)), None);
        assert_eq!(worn(&mut kit), looks);
    }
}

#[test]
fn wishes_that_race_are_both_kept_and_are_answered_only_once_saved() {
    let (mut kit, _) = services(&["mat_ember", "prop_halo"]);
    assert_eq!(kit.request(PEER, wear("mat_ember")).request(PEER, wear("prop_halo")).sent::<Answer>(), []);
    assert_eq!(kit.decide().sent::<Answer>(), [Answer(None); 2]);
    assert_eq!(worn(&mut kit), ["mat_ember", "prop_halo"]);
}

#[test]
fn floods_of_wishes_and_emotes_are_cut_short() {
    let (mut kit, _) = services(&["mat_ember"]);
    let answers: Vec<_> = (0..21).map(|_| wish(&mut kit, wear("mat_ember"))).collect();
    assert_eq!(answers[19..], [None, Some(Refusal::TooFast)]);
    kit.put(BODY, Some(&Body { peer: Some(PEER), ..Body::default() })).request(PEER, Emote).request(PEER, Emote);
    assert_eq!(kit.request(Peer(9), Emote).sent::<Emoted>(), [Emoted(BODY)]);
}

fn click(kit: &mut Kit<Client>, id: &str) {
    kit.send(UiAction { id: format!("wardrobe.{id}"), kind: Action::Click }).tick(1);
}

#[test]
fn solo_wears_what_was_synced_and_a_server_never_hears_of_it() {
    let joined = |fingerprint: &str| Connection {
        address: "server".into(),
        status: Status::Joined { name: String::new(), fingerprint: fingerprint.into(), invitation: None },
    };
    let mut kit = rig().build::<Client>().unwrap();
    kit.tick(1).set(&joined("A")).tick(1);
    kit.send(Synced { owner: OWNER, owned: ["chip_amber".to_owned()].into(), outfit: Outfit::default() });
    kit.set(&Connection::default()).put(BODY, Some(&character(CharacterId(1))));
    kit.claim("deck", Some(&Mirror(Default::default()))).tick(1);
    ["look.chip_amber", "look.livery_dusk"].into_iter().for_each(|id| click(&mut kit, id));
    kit.claim::<Mirror>("deck", None).tick(1).swap();
    assert_eq!((kit.get::<ChipTint>().is_some(), kit.get::<Livery>().is_some()), (true, false));

    kit.set(&joined("B")).put(BODY, Some(&character(ASHA))).tick(1);
    assert_eq!((kit.get::<ChipTint>(), kit.feature().owned.len(), kit.sent::<Wish>()), (None, 0, Vec::new()));
}

#[test]
fn every_look_changes_something_that_is_drawn_and_has_a_tile() {
    let mut kit = rig().build::<Client>().unwrap();
    kit.put(BODY, Some(&character(CharacterId(1)))).put(BODY, Some(&Pose::default()));
    kit.claim("deck", Some(&Mirror(Default::default()))).claim("deck", Some(&Menu)).tick(1);
    let (looks, mut seen) = (kit.given::<Catalogue>().looks.clone(), Vec::new());
    for (id, look) in &looks.0 {
        click(&mut kit, &format!("kind.{:?}", look.kind));
        let tile = format!("wardrobe.look.{id}");
        assert!(kit.frame().sent::<Fill>().iter().any(|fill| fill.node.find(&tile).is_some()), "{id}");
        click(&mut kit, &format!("look.{id}"));
        let on_body = (kit.get::<Raiments>(), kit.get::<Nameplates>(), kit.get::<Wraps>(), kit.sent::<Gestured>());
        let drawn = (on_body, kit.get::<Livery>(), kit.get::<ChipTint>());
        assert!(!seen.contains(&drawn), "{id} looks like another");
        seen.push(drawn);
    }
    assert!(Kind::ALL.iter().all(|kind| looks.0.values().any(|look| look.kind == *kind)));
}

#[test]
fn content_that_would_give_an_edge_is_refused_and_says_why() {
    for (is, why) in [
        ("BodyProp((flight: true))", "no bearing on play"),
        ("Frame(\"auto_adaptive\")", "no bearing on play"),
        (
            "Material((ground: \"#000\", weave: Veins, per_m: 1, metal: 0, roughness: 1, armor: 5))",
            "no bearing on play",
        ),
        ("BodyProp((solid: {Chest: [(shape: Box(size: (4, 3, 0.1)))]}))", "hide behind"),
        ("ArmorFx((sheen: (), streams: [(Chest, (size_m: (3, 3)))]))", "hide in"),
        ("WeaponDecal([(0, 0), (9, 0), (0, 9)])", "does not fit a decal"),
        ("Prestige(chevrons: 1, level: 5)", "no bearing on play"),
        ("Prestige(chevrons: 6)", "do not fit"),
        ("Club((tag: \"MINE\", rank: 9))", "never sold"),
    ] {
        let row = format!("{{\"new\": (name: \"New\", about: \"\", color: \"#fff\", is: {is})}}");
        let problems = rig().file("looks/more", &row).build::<Keeper>().err().unwrap();
        assert!(problems.iter().any(|it| it.message.contains(why) && it.location.is_some()), "{is}: {problems:?}");
    }
}

#[test]
fn an_emote_is_asked_for_by_its_key_and_played_as_the_body_wears_it() {
    let press = ActionEvent { id: EMOTE_ACTION.into(), edge: Edge::Triggered, value: 1.0, sub_tick: 0.0 };
    let (mut kit, other) = (rig().build::<Client>().unwrap(), Entity(2));
    kit.put(BODY, Some(&character(CharacterId(1)))).put(other, Some(&Pose::default())).tick(1);
    kit.send(press.clone()).send(Emoted(other));
    assert_eq!((kit.sent::<Emote>(), kit.sent::<Gestured>()), (Vec::new(), Vec::new()));

    kit.feature().owned.insert("emote_cheer".into());
    click(kit.claim("deck", Some(&Mirror(Default::default()))).tick(1), "look.emote_cheer");
    assert_eq!(kit.send(press).sent::<Emote>(), [Emote]);
    kit.put(other, Some(&Worn([(Kind::Emote, "emote_salute".to_owned())].into()))).send(Emoted(other));
    let played: Vec<_> = kit.sent::<Gestured>().iter().map(|it| (it.body, it.seconds)).collect();
    assert_eq!(played, [(BODY, 2.0), (other, 1.8)]);
}
