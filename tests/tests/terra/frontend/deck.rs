//! The Command Deck, the map and the codex.

use super::*;

#[test]
fn the_deck_restyles_a_character_but_cannot_change_their_sex() {
    let mut game = bare().launch();
    game.choose_solo().click("frontend.create").work("frontend.sex", Action::Select(1)).click("frontend.confirm");
    open_deck(game.enter(0), 3);
    for section in [2, 1, 0] {
        assert!(game.work("frontend.section", Action::Select(section)).widget("frontend.sex").is_none());
    }
    assert_eq!(game.work("frontend.look.jaw", Action::Slide(0.5)).character().appearance.features.jaw, 0.0);
    game.click("frontend.apply");
    let character = game.relaunch().enter(0).character();
    assert_eq!((character.sex, character.appearance.features.jaw), (Sex::Female, 0.5));
}

#[test]
fn collections_puts_the_picked_weapon_in_the_figures_hand() {
    let mut game = Voyage::new().without(&["missions", "ai"]).play();
    let shown = |game: &mut Campaign| -> Vec<String> {
        let claims = game.host.view().claimants::<terra_contracts::Exhibits>();
        claims.into_iter().flat_map(|(_, exhibits)| exhibits.0).map(|(assembly, _)| assembly.weapon).collect()
    };
    assert_eq!(shown(open_deck(&mut game, 1)), ["auto_adaptive"]);
    assert_eq!(shown(game.click("frontend.pick.sabre")), ["sabre"]);
    assert_eq!(shown(game.click("frontend.resume")), [""; 0]);
}

#[test]
fn the_deck_freezes_a_firing_dummy_until_resume() {
    let mut game = bare().lag(5).play();
    let (items, yaw) = (vec![(Seat::W1, "auto_adaptive".to_owned())], std::f32::consts::PI);
    let body = game.summon(Spawn { position: vec3(0.0, 0.0, -6.0), yaw, items, ..Spawn::default() });
    game.order(Drive { body, input: Input { look: Look { yaw, pitch: -0.08 }, attack: true, ..Input::default() } });
    game.until(60, |fight| !fight.heard::<Hit>().is_empty());

    game.tap(Key::KeyK).settle().heard::<Fired>();
    let shield = game.told::<Vitals>(game.player).unwrap().now.shield;
    assert!(shield < 100.0);
    game.tick(120);
    assert_eq!((game.heard::<Fired>().len(), game.told::<Vitals>(game.player).unwrap().now.shield), (0, shield));
    assert_shows(&mut game, &["PAUSED", &format!("SHIELD\n{:.0}", shield.ceil()), "ARMOR", "HEALTH"]);

    game.click("frontend.resume").tick(12);
    assert!(!game.heard::<Fired>().is_empty());
}

#[test]
fn the_deck_opens_and_closes_by_key_by_pad_and_from_the_pause_menu() {
    let mut game = bare().play();
    let is_open = |game: &mut Campaign| (game.widget("frontend.tabs").is_some(), game.host.is_paused());
    for expected in [true, false] {
        game.tap(Key::KeyK).settle();
        assert_eq!(is_open(&mut game), (expected, expected));
    }
    game.tap(PadButton::DPadLeft).settle();
    assert_eq!(is_open(game.escape()), (false, false));
    assert_shows(game.escape(), &["PAUSED", "Command Deck", "Character Select", "HEALTH\n200"]);
    assert_eq!(is_open(game.click("frontend.open-deck")), (true, true));
    assert_eq!(is_open(game.escape()), (false, false));
}

#[test]
fn a_map_pauses_the_world_and_closes_when_the_player_falls() {
    let mut game = quiet().play();
    game.hold(Key::KeyM, 20).settle();
    assert!(game.host.is_paused());
    assert!(strike(&mut game, 10.0).host.is_paused());
    assert!(!strike(&mut game, 1e4).host.is_paused());
    assert!(game.host.view().claimants::<Overlay>().is_empty());
}

#[test]
fn the_whole_game_lists_a_chapter_and_files_the_first_enemy_in_the_codex() {
    let mut game = Voyage::new().without(&["ai"]).play();
    for site in ["walk", "vault", "slide", "double-jump", "wall-run", "gallery"] {
        game.visit(site).tick(10);
    }
    game.until(600, |fight| !fight.rows::<Foe>().is_empty());
    let ((target, foe), attacker) = (game.rows::<Foe>().pop_first().unwrap(), game.player);
    game.order(Inflict(Damage::new(attacker, target, Source::Gun, Channel::Kinetic, 1e4))).settle();
    assert_shows(open_deck(&mut game, 0), &["1 of 20 met", "Kills\n1"]);
    let casts = game.host.view().claimants::<Cast>();
    assert!(casts.iter().flat_map(|(_, cast)| &cast.0).any(|extra| extra.guise == Guise::Foe(foe.kind.clone())));
    assert_shows(game.escape().leave(), &["STORY", "LOCATION"]);
}

#[test]
fn a_codex_banner_waits_until_the_fight_is_over() {
    let mut game = Voyage::new().without(&["ai", "figures"]).play();
    for site in ["walk", "vault", "slide", "double-jump", "wall-run", "gallery"] {
        game.visit(site).tick(10);
    }
    game.until(600, |fight| !fight.rows::<Foe>().is_empty());
    let ((target, _), attacker) = (game.rows::<Foe>().pop_first().unwrap(), game.player);
    let is_shown_within = |game: &mut Campaign, frames| (0..frames).any(|_| game.text().contains("ADDED TO CODEX"));
    for _ in 0..3 {
        game.order(Inflict(Damage::new(attacker, target, Source::Gun, Channel::Kinetic, 1.0))).settle();
        assert!(!is_shown_within(&mut game, 180));
    }
    assert!(is_shown_within(&mut game, 180));
}
