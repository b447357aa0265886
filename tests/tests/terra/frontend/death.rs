//! Being hit, falling and getting up.

use super::*;

#[test]
fn a_hit_leaves_every_overlay_open_and_a_fall_closes_them_all() {
    let mut game = bare().play();
    assert!(strike(open_deck(&mut game, 0), 10.0).widget("frontend.tabs").is_some());
    assert!(strike(&mut game, 1e4).widget("frontend.tabs").is_none());
    game.tap(Key::KeyK).settle();
    assert!(!game.host.is_paused());

    game.click("frontend.respawn").tick(130);
    game.escape().click("menu.settings");
    assert!(strike(&mut game, 10.0).widget("settings.close").is_some());
    assert!(strike(&mut game, 1e4).widget("frontend.revive").is_some() && !game.host.is_paused());
}

#[test]
fn dea_reboots_a_suit_on_the_spot_and_then_has_to_recharge() {
    let (mut game, spot) = (bare().lag(5).play(), vec3(7.0, 0.0, -3.0));
    game.listen::<Respawned>().place(spot, 1.0);
    assert_shows(strike(&mut game, 1e4), &["DOWNED"]);
    game.click("frontend.revive");
    assert!(feet(&mut game).distance(spot) < 0.1 && game.heard::<Respawned>().is_empty());
    assert_eq!(points(strike(&mut game, 1e4)), 400.0, "there is a moment's grace");

    game.tick(120);
    assert_shows(strike(&mut game, 1e4), &["SIGNAL LOST", "recharge"]);
    assert!(game.widget("frontend.revive").is_none());
    game.click("frontend.respawn").tick(120);
    assert_eq!(game.heard::<Respawned>(), [Respawned(game.player)]);
    assert_shows(strike(&mut game, 1e4), &["DOWNED"]);
}

#[test]
fn a_downed_player_dies_when_the_window_ends_and_stays_dead_until_they_respawn() {
    let mut game = bare().play();
    strike(&mut game, 1e4).escape().tick(600);
    game.escape().tick(340);
    assert!(game.widget("frontend.revive").is_some(), "a pause stops the six seconds");
    game.tick(600);
    assert!(game.widget("frontend.revive").is_none() && !game.me().pose.is_alive());
    assert_eq!(points(game.click("frontend.respawn")), 400.0);
    game.place(vec3(0.0, -40.0, 0.0), 0.0).settle();
    assert_shows(&mut game, &["SIGNAL LOST", "You fell"]);
    assert_eq!(points(game.leave().enter(0)), 400.0);
    assert!(game.widget("frontend.respawn").is_none());
}

#[test]
fn a_body_is_rooted_and_unharmed_on_the_title_screen_and_on_a_journey() {
    let mut game = quiet().launch();
    let is_sheltered = |game: &mut Campaign| {
        let (body, claims) = (game.player, game.authority().claimants::<Modifiers>());
        let ours = claims.into_iter().filter(|(feature, _)| &**feature == "frontend");
        ours.filter_map(|(_, claim)| claim.0.get(&body).copied()).any(|it| it.rooted && it.invulnerable)
    };
    assert!(is_sheltered(&mut game) && points(strike(&mut game, 50.0)) == 300.0);
    assert!(game.escape().widget("menu.resume").is_none(), "there is nothing to pause");
    assert!(!is_sheltered(game.create(0, "Asha").enter(0)));
    let body = game.player;
    game.order(Travel { body, area: "indras-ring".into(), seed: None }).tick(2);
    assert!(is_sheltered(&mut game));
    assert!(!is_sheltered(game.arrive(Some("indras-ring"))));
}
