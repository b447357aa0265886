//! Who hears what is said, and the line in which it is typed.

use super::*;

#[test]
fn each_channel_reaches_its_own_hearers_within_limits_and_mutes() {
    const KEPT: &[&str] = &["character-screen", "chat", "inventory", "omnivisor", "progression", "social"];
    let rules = "(proximity_m: 7, pace: (burst: 12, refill_seconds: 600))";
    let server = serve(KEPT).overlay("chat/rules.ron", rules).start();
    let [mut ash, mut tess, mut rex] = arrive(&server, KEPT, ["Ash Cantor", "Tess Ward", "Rex Dalton"]);
    assert_eq!(ash.compose().chip(), "FIRETEAM");
    assert_eq!(ash.tabs(3), ["GENERAL", "PROXIMITY", "FIRETEAM"]);
    ash.escape();
    ash.pane(CLAN).submit("social.found", "HAVOC").reads("You have founded");
    tess.join_clan(&mut ash);
    rex.set_privacy("social.accept-from", "Anyone");
    ash.pane(FIRETEAM).press(&rex.row("invite")).reads("2 of 8").resume();
    tess.resume();

    ash.say("to the fireteam").tune("CLAN").say("to the clan").tune("GENERAL").say("to \u{202e}every\u{7}one\n\nhere");
    [&mut ash, &mut tess, &mut rex].into_iter().for_each(|it| _ = it.sees("to everyone\nhere"));
    assert_eq!(
        [&mut tess, &mut rex].map(|it| [it.has_heard("the fireteam"), it.has_heard("the clan")]),
        [[false, true], [true, false]]
    );

    let body = ash.meets("Rex Dalton");
    rex.down(Key::KeyW);
    until(&mut [&mut *ash, &mut *rex], "Rex has walked off", |[ash, _]| {
        ash.told::<Pose>(body).is_some_and(|pose| pose.position.distance(ash.me().pose.position) > 8.0)
    });
    rex.up(Key::KeyW).settle();
    ash.tune("PROXIMITY").say("close by");
    tess.sees("close by");
    let name = tess.name_on("close by");
    assert_eq!(tess.press(&name).chip(), "WHISPER  ·  Ash Cantor");
    assert_eq!(tess.tabs(1), ["CLAN  ·  HAVOC"]);
    tess.press(&name).say("psst");
    ash.reads("psst").tune("GENERAL").say("marker");
    assert!(!rex.reads("marker").has_heard("close by") && !rex.has_heard("psst"));
    assert_eq!(tess.compose().chip(), "CLAN  ·  HAVOC");
    tess.escape();
    assert_eq!(rex.pane(FIRETEAM).press(&tess.row("whisper")).sees_widget("chat.text").widget("social.tabs"), None);
    rex.say("from a row");
    tess.reads("from a row");

    // The mute and the channel are the account's.
    let name = tess.name_on("from a row");
    tess.work(&name, Action::AltClick);
    tess.reads("Rex Dalton is muted");
    let mut tess = tess.come_back(&server, KEPT);
    rex.tune("GENERAL").say("unheard").reads("unheard");
    ash.say("heard");
    assert!(!tess.reads("heard").has_heard("unheard"));
    assert_eq!(tess.compose().chip(), "CLAN  ·  HAVOC");
    open_privacy(tess.escape());
    let unmute = format!("chat.unmute.{}", rex.character.owner().0);
    tess.press(&unmute).wait("Rex is unmuted", |it| it.widget(&unmute).is_none()).escape().escape();
    rex.say("again");
    tess.reads("again");

    tess.say(&"x".repeat(241)).reads("a message holds 240 characters").say("\u{202e}").reads("nothing in it to read");
    (0..11).for_each(|_| _ = tess.say("flood"));
    tess.reads("you are going too fast");

    // An overlay that opens closes compose.
    ash.compose().post(UiAction { id: "character.open".to_owned(), kind: Action::Click }).settle();
    assert!(ash.has("character.tab") && ash.screens().iter().all(|screen| screen.id != "chat"));
    ash.escape();

    ash.queue("raid-1", 2).lands_in("raid-1");
    rex.lands_in("raid-1");
    ash.tune("MATCH").tune("FIRETEAM");
    assert_eq!(ash.tabs(5), ["CLAN  ·  HAVOC", "MATCH", "GENERAL", "PROXIMITY", "FIRETEAM"]);
    ash.tune("MATCH").say("in the match").tune("GENERAL").say("in the instance").tune("CLAN").say("far away");
    rex.reads("in the match").reads("in the instance");
    assert!(!tess.reads("far away").has_heard("in the match") && !tess.has_heard("in the instance"));
}

/// The real shell takes these keys, on a server and a client that have no `social`.
#[test]
fn compose_obeys_its_keys_without_social_and_is_in_no_recording() {
    const KEPT: &[&str] = &["chat", "maps", "omnivisor"];
    let server = serve(KEPT).start();
    let [mut tess] = arrive(&server, KEPT, ["Tess Ward"]);
    let script = format!(
        r#"[
        Until(Widget("accounts.new"), 3600), Click("accounts.new"), Wait(1), Click("accounts.name"), Type("ash"),
        Click("accounts.password"), Type("{PASSWORD}"), Click("accounts.again"), Type("{PASSWORD}"), Click("accounts.submit"),
        Until(Widget("frontend.create"), 3600), Click("frontend.create"), Wait(1), Click("frontend.confirm"),
        Until(Widget("frontend.play"), 3600), Wait(1), Click("frontend.play"), Until(Text("SHIELD"), 3600), Wait(10),

        Tap("Enter"), Expect(Focused("chat.text")), Expect(Text("FIRETEAM")), Tap("Enter"), Expect(NoWidget("chat.text")),
        Tap("Enter"), Type("unsent"), Tap("Escape"), Wait(2), Expect(NoWidget("chat.text")), Expect(NoWidget("menu.resume")),
        Tap("Enter"), Expect(NoText("unsent")), Type("alone"), Tap("Enter"), Until(Text("alone"), 3600),
        Tap("Enter"), Down("Tab"), Wait(20), Up("Tab"), Wait(2), Expect(NoWidget("maps.close")), Expect(Text("GENERAL")),
        Tap("Tab"), Expect(Text("PROXIMITY")), Tap("Tab"), Expect(Text("To your fireteam")), Tap("Tab"),
        Type("quince"), Down("ShiftLeft"), Tap("Enter"), Up("ShiftLeft"), Expect(Focused("chat.text")), Type("medlar"),
        Tap("Enter"), Expect(NoWidget("chat.text")), Until(Text("quince\nmedlar"), 3600), Wait(70),
    ]"#
    );
    let bench = server.bench();
    bench.write("keys.ron", script);
    let run = ["run", "terra-firma", "--mods", "mods", "--connect", &server.address()];
    let without: Vec<_> = all_but(KEPT).into_iter().flat_map(|feature| ["--without", feature]).collect();
    let more = ["--script", "keys.ron", "--record", "keys.keelrec", "--trace", "stock.input.action"];
    let ran = bench.keel(&[&run[..], &more, &without].concat()).succeeded();
    let actions = ran.traced("stock.input.action");
    assert!(!actions.is_empty() && actions.iter().all(|action| action["id"] == "terra.chat"), "{actions:?}");
    assert!(!tess.reads("quince\nmedlar").has_heard("alone") && !tess.has_heard("unsent"));

    let replay =
        bench.keel(&["replay", "keys.keelrec", "--trace", "keel.", "--trace", "terra.chat"]).succeeded().stdout;
    assert!(replay.contains("chat.text") && ["quince", "alone", "unsent"].iter().all(|word| !replay.contains(word)));
    assert!(!server.log().contains("quince"));
}

#[test]
fn servers_on_one_database_share_a_clan_its_chat_and_who_is_online() {
    let mut postgres = Postgres::start();
    let start = || serve(BOTH).store(&postgres.url()).overlay("social/rules.ron", "(census_seconds: (1, 3))").start();
    let (north, mut south) = (start(), start());
    let ([mut ash, mut rex], [mut tess]) =
        (arrive(&north, BOTH, ["Ash Cantor", "Rex Dalton"]), arrive(&south, BOTH, ["Tess Ward"]));
    ash.pane(CLAN).submit("social.found", "HAVOC").reads("You have founded");
    tess.join_clan(&mut ash);
    ash.reads("On another server").reads("2 of 2 online");
    assert!(!ash.has(&tess.row("invite")));
    ash.pane(FIRETEAM).submit("social.send", "tess").reads("That player is on another server.");

    tess.resume().tune("CLAN").say("from the south");
    ash.resume().reads("from the south").tune("CLAN").say("from the north");
    let name = tess.reads("from the north").name_on("from the north");
    tess.press(&name).say("only for Ash");
    ash.reads("only for Ash").tune("GENERAL").say("marker");
    assert!(!rex.reads("marker").has_heard("from the") && !rex.has_heard("only for"));

    south.kill();
    ash.pane(CLAN).reads("1 of 2 online");
    postgres.stop();
    ash.submit("social.send", "rex").reads("The server cannot save just now.");
    postgres.resume();
    rex.pane(CLAN).reads("No clan has invited you.");
    ash.wait("the database is back", |ash| {
        // The field empties once an invite has gone, which may be at any moment.
        if ash.widget("social.send").is_some_and(|send| !send.disabled) {
            ash.click("social.send").tick(30);
        }
        ash.text().contains("Invite sent")
    });
    rex.reads("Invited by Ash Cantor");
}
