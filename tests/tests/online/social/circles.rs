//! Fireteams, clans and friends: who is listed, who may join, and who comes back.

use super::*;

const SOCIAL: &[&str] = &["social"];
const FRIENDS: u32 = 2;

fn count(node: &Node, is_wanted: &impl Fn(&Node) -> bool) -> usize {
    usize::from(is_wanted(node)) + node.children.iter().map(|child| count(child, is_wanted)).sum::<usize>()
}

/// Waits for the next direct message, and gives its recipient, its body and the code in it.
#[track_caller]
fn next_message(server: &Server, discord: &Discord) -> (u64, serde_json::Value, String) {
    server.until("a direct message is sent", |_| !discord.state().messages.is_empty());
    let (user, body) = discord.state().messages.remove(0);
    let code = body["content"].as_str().unwrap().rsplit('`').nth(1).unwrap().to_owned();
    (user, body, code)
}

#[test]
fn solo_shows_the_lock_refuses_every_change_and_has_no_chat() {
    let mut game = Voyage::new().without(&all_but(BOTH)).play();
    game.tap(Key::Enter).settle();
    assert!(game.widget("chat.text").is_none());

    game.tap(Key::KeyK);
    game.click("social.open");
    assert!(game.text().contains("Social is Online only."));
    assert!(game.widget("social.tabs").unwrap().disabled && game.widget("social.text").is_none());
    open_privacy(game.click("social.close"));
    assert!(["social.accept-from", "social.join-by"].iter().all(|id| game.widget(id).unwrap().disabled));

    game.toasts();
    for petition in [
        Petition::Found("HAVOC".to_owned()),
        Petition::Send(Group::Fireteam, Addressee::Named("Tess".to_owned())),
        Petition::Join(Owner(1)),
        Petition::Favour(Owner(1), true),
        Petition::SetPrivacy(Privacy::default()),
    ] {
        game.request(petition).settle();
        assert_eq!(game.toasts(), ["Social is Online only."]);
    }
}

#[test]
fn the_panes_list_a_clan_and_friends_and_privacy_guards_a_fireteam_of_eight() {
    let server = serve(SOCIAL).start();
    let [mut ash, mut tess, mut juno, mut rex] =
        arrive(&server, SOCIAL, ["Ash Cantor", "Tess Ward", "Juno Pike", "Rex Dalton"]);
    ash.pane(FIRETEAM).lists("instance", &["Juno Pike", "Rex Dalton", "Tess Ward"]).reads("1 of 8");
    assert!([&tess, &juno, &rex].iter().all(|it| ash.has(&it.row("invite")) && !ash.has(&it.row("favourite"))));
    let page = ash.screens().pop().unwrap().root;
    assert_eq!(count(&page, &|node| node.widget == Widget::Button && node.text == "Send"), 1);
    let tick = ash.me().seen_tick;
    ash.wait("the world goes on under the page", |it| it.me().seen_tick > tick + 5);

    // A clan and some friends.
    let [mut mara, mut len, mut cal, mut nia] =
        arrive(&server, SOCIAL, ["Mara Voss", "Len Sato", "Cal Renn", "Nia Brooks"]);
    ash.pane(CLAN).submit("social.found", "@everyone").reads("A clan's name is 2 to 20");
    ash.submit("social.found", "HAVOC").reads("You have founded HAVOC.");
    rex.pane(CLAN).submit("social.found", "havoc").reads("Another clan has that name.");
    [&mut tess, &mut mara, &mut len].into_iter().for_each(|member| member.join_clan(&mut ash));
    ash.submit("social.send", "tess")
        .reads("already in the clan")
        .submit("social.send", "Nobody")
        .reads("No Online player");
    assert!(!tess.has("social.send") && !tess.has(&mara.row("kick")));
    for (friend, name) in [(&mut tess, "TESS"), (&mut cal, "cal renn"), (&mut nia, "Nia Brooks")] {
        ash.pane(FRIENDS).submit("social.add", name).reads(&format!("Friend request sent to {}.", friend.name));
        friend.pane(FRIENDS).press(&ash.row("accept")).lists("friends", &["Ash Cantor"]);
    }
    let absent = [len.row("invite"), nia.row("invite")];
    len.resume().leave();
    nia.resume().leave();
    ash.lists("friends", &["Cal Renn", "Tess Ward", "Nia Brooks"]).reads("2 of 3 online");
    assert!(ash.has(&cal.row("invite")) && !ash.has(&absent[1]));
    ash.pane(CLAN).lists("roster", &["Ash Cantor (you)", "Mara Voss", "Tess Ward", "Len Sato"]).reads("3 of 4 online");
    assert!(ash.has("social.send") && ash.has(&mara.row("invite")) && !ash.has(&absent[0]));
    ash.press(&tess.row("favourite")).lists("roster", &["Tess Ward", "Ash Cantor (you)", "Mara Voss", "Len Sato"]);
    ash.pane(FRIENDS).lists("friends", &["Tess Ward", "Cal Renn", "Nia Brooks"]);
    ash.press(&tess.row("favourite"))
        .pane(CLAN)
        .lists("roster", &["Ash Cantor (you)", "Mara Voss", "Tess Ward", "Len Sato"]);
    ash.pane(FIRETEAM).submit("social.send", "Len Sato").reads("That player is offline.");

    // Friends or clan.
    mara.press(&ash.row("join")).pane(FIRETEAM).lists("fireteam", &["Ash Cantor", "Mara Voss (you)"]);
    mara.press(&cal.row("invite")).reads("Only the leader");
    juno.pane(FIRETEAM).press(&ash.row("invite")).reads("does not accept fireteam invites from you");
    assert!(!juno.has(&ash.row("join")));
    // Invite only, and Nobody.
    tess.sees_widget(&ash.row("join"));
    ash.set_privacy("social.join-by", "Invite only").set_privacy("social.accept-from", "Nobody");
    tess.wait("Join is hidden", |it| it.widget(&ash.row("join")).is_none());
    tess.post(UiAction { id: ash.row("join"), kind: Action::Click });
    tess.reads("not open to you").press(&ash.row("invite")).reads("does not accept fireteam invites from you");
    rex.submit("social.found", "Rust Belt").reads("You have founded").submit("social.send", "ash").reads("Invite sent");
    ash.pane(CLAN).reads("Invited by Rex Dalton").press("social.accept-clan.0").reads("Leave your clan first.");

    // An invite takes Juno from Rex's fireteam. Then the fireteam fills.
    ash.set_privacy("social.join-by", "Anyone");
    juno.set_privacy("social.accept-from", "Anyone");
    rex.pane(FIRETEAM).press(&juno.row("invite")).lists("fireteam", &["Rex Dalton (you)", "Juno Pike"]);
    ash.pane(FIRETEAM).submit("social.send", "Juno Pike").reads("3 of 8").reads("On fireteam");
    assert!(!ash.has(&juno.row("invite")));
    rex.lists("fireteam", &["Rex Dalton (you)"]).press(&ash.row("join"));
    let [len, nia] = [len, nia].map(|it| Player::enter(it.client, &it.name));
    for guest in [&tess, &cal, &len, &nia] {
        ash.press(&guest.row("invite")).reads(&format!("Invite sent to {}.", guest.name));
    }
    let [mut kit] = arrive(&server, SOCIAL, ["Kit Ames"]);
    ash.reads("8 of 8");
    kit.set_privacy("social.accept-from", "Anyone")
        .pane(FIRETEAM)
        .press(&ash.row("join"))
        .reads("The fireteam is full.");
    ash.press(&kit.row("invite")).reads("The fireteam is full.").press(&rex.row("remove")).reads("7 of 8");
    ash.press("social.leave-fireteam").reads("1 of 8");
    mara.reads("6 of 8").sees_widget(&juno.row("remove"));

    // The oldest member takes over a clan, and a deleted character leaves it.
    ash.pane(CLAN).press(&len.row("kick")).press("social.confirm").reads("3 of 3 online");
    ash.press("social.leave-clan").press("social.confirm").sees_widget("social.found");
    tess.pane(CLAN).sees_widget(&mara.row("kick"));
    mara.resume().leave();
    mara.click("frontend.delete").click("frontend.proceed").click("frontend.confirm");
    tess.lists("roster", &["Tess Ward (you)"]);
}

#[test]
fn a_send_also_goes_by_discord_and_only_a_live_code_joins() {
    const LINK: &str = "keel://localhost/terra-firma/";
    let discord = Discord::start();
    let serve = serve(SOCIAL).settings("accounts", &format!("({})", discord.settings()));
    let serve = serve.settings("social", &format!("(discord_api: {:?}, invite_link: {LINK:?})", discord.api_url()));
    let serve =
        serve.secret("discord_client_secret", discord::CLIENT_SECRET).secret("discord_bot_token", discord::BOT_TOKEN);
    let server = serve.start();
    let [mut ash, mut tess, mut rex] = arrive(&server, SOCIAL, ["Ash @everyone **", "Tess Ward", "Rex Dalton"]);
    tess.set_privacy("social.accept-from", "Anyone").link_discord(&discord, 22);

    // The sender is not linked.
    ash.pane(FIRETEAM).press(&tess.row("invite")).reads("2 of 8").press(&tess.row("remove")).reads("1 of 8");
    ash.link_discord(&discord, 11);
    assert!(discord.state().requests.iter().all(|request| !request.contains("channels")));

    ash.pane(FIRETEAM).press(&tess.row("invite")).reads("2 of 8");
    let (user, body, code) = next_message(&server, &discord);
    assert_eq!((user, &body["allowed_mentions"]), (22, &serde_json::json!({"parse": []})));
    assert!(body["content"].as_str().unwrap().contains(r"Ash \@everyone \*\* invites you to their fireteam"), "{body}");
    rex.pane(DISCORD).submit("social.redeem", &code).reads("is not yours");
    tess.pane(FIRETEAM).press("social.leave-fireteam").reads("1 of 8");
    // Both are linked, and that makes them no friends.
    tess.set_privacy("social.accept-from", "Friends")
        .pane(DISCORD)
        .submit("social.redeem", &code)
        .reads("Your privacy setting");
    tess.set_privacy("social.accept-from", "Anyone").pane(DISCORD).submit("social.redeem", &code.to_lowercase());
    tess.pane(FIRETEAM).reads("2 of 8").press("social.leave-fireteam").reads("1 of 8");
    tess.pane(DISCORD).submit("social.redeem", &code).reads("has been used");

    // A code dies with its fireteam.
    ash.press(&tess.row("invite")).reads("2 of 8");
    let (_, _, code) = next_message(&server, &discord);
    tess.pane(FIRETEAM).press("social.leave-fireteam").reads("1 of 8");
    ash.resume().leave();
    tess.lists("instance", &["Rex Dalton"]).pane(DISCORD).submit("social.redeem", &code).reads("has expired");
    tess.pane(FIRETEAM).reads("1 of 8");

    let mut ash = Player::enter(ash.client, &ash.name);
    ash.pane(CLAN).submit("social.found", "Hard-Luck").reads("You have founded").submit("social.send", "tess");
    let (_, body, code) = next_message(&server, &discord);
    assert!(body["content"].as_str().unwrap().contains(r"the clan Hard\-Luck"), "{body}");
    // A link that opens the game waits until a character is in the world.
    assert!(body["content"].as_str().unwrap().contains(&format!("<{LINK}{code}>")), "{body}");
    tess.resume().leave();
    let link = keel_contracts::topics::ui::UiAction { id: "keel.link".to_owned(), kind: Action::Edit(code) };
    tess.sees_widget("frontend.play").post(link).tick(30);
    tess.click("frontend.play");
    tess.sees_widget("social.accept-clan.0");
    assert!(tess.has("social.found"), "a code alone joins no clan");

    discord.state().is_down = true;
    ash.pane(FIRETEAM).press(&tess.row("invite")).reads("Invite sent to Tess Ward.").reads("2 of 8");
    server.until("the miss is logged", |server| server.log().contains("did not reach Discord"));
    assert!(!server.log().contains(discord::BOT_TOKEN));
}

#[test]
fn a_dropped_player_comes_back_to_their_fireteam_and_one_who_left_by_the_menu_does_not() {
    let server = serve(SOCIAL).start();
    let [mut asha, mut bram] = ["Asha", "Bram"].map(|name| {
        let mut client = join(&server, SOCIAL);
        client.enlist(name);
        client
    });
    asha.recruit(&mut bram).open_page("social.open").sees("2 of 8");
    let mut bram = bram.relaunch();
    asha.sees("1 of 8");
    bram.play(0);
    asha.sees("2 of 8");

    // The fireteam forms again when nobody was left in it.
    let [mut asha, mut bram] = [asha, bram].map(Client::relaunch);
    bram.play(0);
    asha.play(0).open_page("social.open").sees("2 of 8");

    let invite = format!("social.invite.{}", bram.character().run.character.0);
    bram.leave();
    asha.sees("1 of 8");
    bram.play(0);
    asha.sees_widget(&invite).sees("1 of 8");
}
