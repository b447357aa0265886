//! Picking weapons and parts, overriding a gun, and switching seats.

use super::*;

#[test]
fn any_weapon_and_part_can_be_picked_and_a_wrong_seat_says_why() {
    let mut fight = open(0);
    let fitted = |fight: &Fight| fight.told::<Inspection>(fight.player).unwrap().0.remove(0).sockets.remove(0);
    let barrel = fitted(&fight);
    let other = barrel.parts.iter().position(|(id, _)| *id != barrel.fitted).unwrap();
    act(&mut fight, &format!("socket.{}", barrel.id), Action::Select(other as u32));
    assert_eq!(fitted(&fight).fitted, barrel.parts[other].0);

    act(&mut fight, "shelf.Two-handed melee", Action::Toggle(true));
    click(&mut fight, "item.maul");
    assert_eq!(fight.me().pose.stance, Stance::TwoHand);
    act(&mut fight, "socket.w_socket_core", Action::Select(0));
    assert_eq!(fight.told::<Sheaths>(fight.player).unwrap().0[&Seat::W1].parts["w_socket_core"], "core-arc");

    click(&mut fight, "seat.Wrist");
    act(&mut fight, "shelf.Two-handed melee", Action::Toggle(true));
    click(&mut fight, "item.maul");
    assert_eq!(text(&mut fight, "status"), "Piledriver Maul in Wrist was refused: that does not fit there.");
    assert_eq!(fight.told::<Loadout>(fight.player).unwrap().items[&Seat::Wrist].id, "wrist-razors");
}

/// What the open page says after a label.
#[track_caller]
fn shown(fight: &mut Fight, label: &str) -> String {
    let screen = screen(fight).unwrap();
    let rows = &screen.root.find("lab.trial").unwrap().children[0].children;
    rows.iter().find(|row| row.children[0].text == label).unwrap().children[1].text.clone()
}

fn gun_sheet(fight: &Fight) -> GunSheet {
    fight.told::<Inspection>(fight.player).unwrap().0.remove(0)
}

#[test]
fn overrides_are_clamped_to_the_kit_and_ok_puts_them_in_the_gun() {
    let mut fight = open(0);
    let before = gun_sheet(&fight);
    click(&mut fight, "override");
    let falloff = |fight: &mut Fight| ["Hip falloff", "Aimed falloff"].map(|label| shown(fight, label));
    click(&mut fight, "optic.ScopeShort");
    act(&mut fight, "zoom-add", Action::Slide(0.6));
    assert_eq!(falloff(&mut fight), ["21.0 to 39.0 m", "44.1 to 81.9 m"]);
    act(&mut fight, "zoom-add", Action::Slide(4.0));
    act(&mut fight, "range-stat", Action::Slide(100.0));
    assert_eq!(falloff(&mut fight), ["28.0 to 48.0 m", "67.2 to 115.2 m"]);
    act(&mut fight, "reload-speed", Action::Slide(2.0));
    for (id, action, expected) in [
        ("magazine", Action::Slide(1.0), "20 / 280 · Box"),
        ("magazine", Action::Slide(999.0), "60 / 280 · Box"),
        ("family.Drum", Action::Click, "64 / 280 · Drum"),
        ("magazine", Action::Slide(999.0), "96 / 280 · Drum"),
    ] {
        act(&mut fight, id, action);
        assert_eq!(shown(&mut fight, "Magazine"), expected);
    }
    assert_eq!(gun_sheet(&fight), before);

    click(&mut fight, "ok");
    let after = gun_sheet(fight.swap("firehand").settle());
    let changed = after.facts.iter().filter(|fact| !before.facts.contains(fact)).map(|fact| fact.0.as_str());
    assert_eq!(Vec::from_iter(changed), ["Magazine", "Reload", "RangeStat", "Hip falloff", "Aimed falloff", "Zoom"]);
    assert_eq!((&after.summary, &after.sockets), (&before.summary, &before.sockets));
    click(&mut fight, "close");
    let hud = fight.state::<GunHud>().0.remove(0);
    assert_eq!((hud.magazine, hud.reserve, &*hud.magazine_family), (96, 280, "Drum"));

    // The stock gun has lost half of its 50 by here, and takes 102 ticks to reload.
    let grunt = fight.dummy([0.0, 0.0, -60.0].into());
    let chest = fight.down(MouseButton::Right).tick(30).posture(grunt).center();
    assert_eq!(fight.aim_at(chest).tap(MouseButton::Left).settle().heard::<Hit>()[0].amount, 50.0);
    let ticks = fight.up(MouseButton::Right).tap(Key::KeyR).until(200, |it| it.state::<GunHud>().0[0].magazine == 96);
    assert!((48..=53).contains(&ticks), "{ticks}");
    assert_eq!(fight.settle().refusals(), []);

    assert_eq!(gun_sheet(fight.equip(Seat::W1, "hc_adaptive").equip(Seat::W1, "auto_adaptive")), before);
}

#[test]
fn cancel_and_back_discard_overrides_and_a_new_part_ends_those_that_would_hide_it() {
    let mut fight = open(0);
    let before = gun_sheet(&fight);
    for (id, action) in [("cancel", Action::Click), ("screen", Action::Back)] {
        click(&mut fight, "override");
        assert_eq!(shown(&mut fight, "Magazine"), "40 / 280 · Box");
        click(&mut fight, "family.Drum");
        fight.post(UiAction { id: format!("lab.{id}"), kind: action }).settle();
        assert_eq!(gun_sheet(&fight), before);
    }
    for id in ["override", "family.Drum", "ok"] {
        click(&mut fight, id);
    }
    assert_ne!(gun_sheet(&fight), before);
    act(&mut fight, "socket.w_socket_mag", Action::Select(0));
    assert_eq!(gun_sheet(&fight), before);
}

#[test]
fn overrides_outside_a_guns_allowlists_are_refused_by_both_halves() {
    let mut fight = open(0);
    let none = Overrides::default();
    for (gun, id, overrides) in [
        ("hc_adaptive", "optic.ScopeLong", Overrides { optic: Some(OpticKind::ScopeLong), ..none }),
        ("heavy_adaptive", "optic.Sight", Overrides { optic: Some(OpticKind::Sight), ..none }),
        ("auto_adaptive", "family.Cylinder", Overrides { family: Some(MagFamily::Cylinder), ..none }),
    ] {
        draft(&mut fight, gun);
        let before = gun_sheet(&fight);
        click(&mut fight, id);
        assert!(text(&mut fight, "status").contains("was refused"), "{id} on {gun}");
        click(&mut fight, "ok");
        fight.request(Errand::Override { seat: Seat::W1, gun: gun.to_owned(), overrides }).settle();
        assert_eq!((fight.refusals(), gun_sheet(&fight)), (vec![Refusal::DoesNotFit], before));
    }
    for (gun, overrides, why) in [
        ("auto_adaptive", Overrides { reload_speed: Some(f32::NAN), ..none }, Refusal::Malformed),
        ("hc_adaptive", none, Refusal::Unknown),
    ] {
        let errand = Errand::Override { seat: Seat::W1, gun: gun.to_owned(), overrides };
        assert_eq!(fight.request(errand).tick(1).refusals(), [why]);
    }
    draft(&mut fight, "gl_adaptive");
    act(&mut fight, "zoom-add", Action::Slide(0.3));
    assert_eq!(shown(&mut fight, "Aimed falloff"), shown(&mut fight, "Hip falloff"));
}

fn held(fight: &Fight) -> Vec<(Seat, String)> {
    fight.told::<Loadout>(fight.player).unwrap().items.into_iter().map(|(seat, item)| (seat, item.id)).collect()
}

#[test]
fn a_seat_switches_off_and_on_and_isolate_and_restore_keep_parts_overrides_and_keys() {
    let mut fight = open(0);
    let kit = |fight: &mut Fight| {
        let player = fight.tick(3).player;
        (fight.told::<Loadout>(player), fight.told::<Inspection>(player), fight.told::<Sheaths>(player))
    };
    let fresh = held(&fight);
    act(&mut fight, "socket.w_socket_barrel", Action::Select(2));
    for id in ["override", "family.Drum", "ok", "key.1", "seat.W3"] {
        click(&mut fight, id);
    }
    act(&mut fight, "socket.w_socket_core", Action::Select(0));
    let tuned = kit(&mut fight);

    for id in ["isolate", "switch.W4", "seat.W4", "isolate"] {
        click(&mut fight, id);
    }
    assert_eq!(held(&fight), [(Seat::W4, "axe".to_owned())]);
    assert_eq!(fight.state::<GunHud>().0, []);
    click(&mut fight, "seat.W1");
    assert!(screen(&mut fight).unwrap().root.find("lab.override").is_none(), "an empty seat cannot be entered");
    click(fight.swap("lab").settle(), "restore-kit");
    assert_eq!(kit(&mut fight), tuned);

    click(&mut fight, "switch.W1");
    assert_eq!(held(&fight), fresh[1..]);
    click(&mut fight, "switch.W1");
    assert_eq!(kit(&mut fight).1, tuned.1);
    click(&mut fight, "restore-kit");
    assert_eq!((held(fight.tick(3)), fight.refusals()), (fresh, vec![]), "with nothing noted, a new player's kit");
    assert!(gun_sheet(&fight).facts.iter().all(|(_, fact)| !fact.contains("Drum")));
}

#[test]
fn a_seat_that_has_held_nothing_takes_the_first_gun_and_no_natural_weapon_is_listed() {
    let mut fight = open(0);
    fight.order(Equip { body: fight.player, seat: Seat::W3, item: None, draw: false }).settle();
    click(&mut fight, "switch.W3");
    let catalogues = fight.host.view().claimants::<Catalogue>();
    let first = &catalogues.iter().find(|(from, _)| &**from == "firehand").unwrap().1.0[0];
    assert_eq!(held(&fight)[2], (Seat::W3, first.id.clone()));
    act(&mut fight, "shelf.One-handed melee", Action::Toggle(true));
    let root = screen(&mut fight).unwrap().root;
    assert_eq!(["sabre", "claws"].map(|id| root.find(&format!("lab.item.{id}")).is_some()), [true, false]);
}
