//! Fireteams, clans, friends and chat, through their screens, on real servers.

// Features' own messages, from their source. A forged request uses only some of each file.
#[allow(dead_code)]
#[path = "../../../features/terra/social/src/link.rs"]
mod link;

use campaign_contracts::CharacterId;
use keel_contracts::topics::{
    input::Key,
    sound::Sound,
    store::Owner,
    ui::{Action, Node, PrivateEdit, UiAction, Widget},
};
use keel_tests::{
    campaign::{Campaign, Voyage},
    discord::{self, Discord},
    online::{Client, PASSWORD, Serve, Server, until},
    postgres::Postgres,
    realm::HUB,
};
use link::{Addressee, Group, Petition, Privacy};
use std::ops::{Deref, DerefMut};
use terra_contracts::Pose;

/// Each costs every client time, so a test keeps only those that have a part in it.
const OPTIONAL: &str = "abilities ai character-screen chat crafting economy enemies figures firehand inventory ladder \
    ledger loot maps matches melee missions omnivisor progression singularity social vision";
const SOCIAL: &[&str] = &["social"];
const BOTH: &[&str] = &["chat", "omnivisor", "social"];

const FIRETEAM: u32 = 0;
const CLAN: u32 = 1;
const FRIENDS: u32 = 2;
const DISCORD: u32 = 3;
const SOCIAL_TAB: u32 = 3;

fn all_but(kept: &[&str]) -> Vec<&'static str> {
    OPTIONAL.split_whitespace().filter(|feature| !kept.contains(feature)).collect()
}

/// Everyone starts in the hub.
fn serve(kept: &[&str]) -> Serve {
    Serve::new().without(&all_but(kept)).starting_in(HUB)
}

fn join(server: &Server, kept: &[&str]) -> Client {
    server.join_with(Voyage::new().without(&all_but(kept)))
}

/// The cue that `social` plays once the server has granted something.
fn granted() -> Sound {
    #[derive(serde::Deserialize)]
    struct Cues {
        granted: Sound,
    }
    let ron = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    ron.from_str::<Cues>(include_str!("../../../content/social/sounds.ron")).unwrap().granted
}

struct Player {
    client: Client,
    name: String,
    character: CharacterId,
}

impl Deref for Player {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl DerefMut for Player {
    fn deref_mut(&mut self) -> &mut Client {
        &mut self.client
    }
}

fn texts(node: &Node) -> Vec<String> {
    let own = Some(node.text.clone()).filter(|text| !text.is_empty());
    own.into_iter().chain(node.children.iter().flat_map(texts)).collect()
}

fn count(node: &Node, is_wanted: &impl Fn(&Node) -> bool) -> usize {
    usize::from(is_wanted(node)) + node.children.iter().map(|child| count(child, is_wanted)).sum::<usize>()
}

fn open_privacy(game: &mut Campaign) {
    game.escape().click("menu.settings").work("settings.tabs", Action::Select(SOCIAL_TAB));
}

/// Several at once, since most of it is waiting.
fn arrive<const N: usize>(server: &Server, kept: &[&str], names: [&str; N]) -> [Player; N] {
    let arrive = |name: &str| {
        let mut client = join(server, kept);
        client.register(&account(name)).create(0, name);
        Player::enter(client, name)
    };
    std::thread::scope(|scope| names.map(|name| scope.spawn(move || arrive(name))).map(|it| it.join().unwrap()))
}

fn account(name: &str) -> String {
    name.split(' ').next().unwrap().to_lowercase()
}

impl Player {
    fn enter(mut client: Client, name: &str) -> Self {
        client.play(0);
        Self { character: client.character().run.character, client, name: name.to_owned() }
    }

    /// Quits, and signs in from another computer.
    fn come_back(self, server: &Server, kept: &[&str]) -> Self {
        let Self { client, name, .. } = self;
        drop(client);
        let mut client = join(server, kept);
        client.sign_in(&account(&name));
        Self::enter(client, &name)
    }

    /// The id of a button on this player's row.
    fn row(&self, verb: &str) -> String {
        format!("social.{verb}.{}", self.character.0)
    }

    #[track_caller]
    fn pane(&mut self, pane: u32) -> &mut Self {
        if self.widget("social.tabs").is_none() {
            self.open_page("social.open");
        }
        self.wait("the server has briefed it", |it| it.widget("social.tabs").is_some_and(|tabs| !tabs.disabled));
        self.work("social.tabs", Action::Select(pane));
        self
    }

    #[track_caller]
    fn resume(&mut self) -> &mut Self {
        self.click("social.close");
        self
    }

    #[track_caller]
    fn press(&mut self, id: &str) -> &mut Self {
        self.click(id);
        self
    }

    #[track_caller]
    fn reads(&mut self, text: &str) -> &mut Self {
        self.sees(text);
        self
    }

    /// Fills the pane's field, and presses its button.
    #[track_caller]
    fn submit(&mut self, button: &str, text: &str) -> &mut Self {
        self.sees_widget(button).fill("social.text", text).click(button);
        self
    }

    /// Waits until a list has these names, in this order.
    #[track_caller]
    fn lists(&mut self, list: &str, names: &[&str]) -> &mut Self {
        self.wait(&format!("the {list} list is {names:?}"), |client| {
            let rows = client.widget(&format!("social.list.{list}")).unwrap_or_default().children;
            let rows = rows.iter().filter(|row| !row.disabled).map(texts).filter(|texts| texts.len() > 1);
            rows.map(|texts| texts[0].clone()).eq(names.iter().copied())
        });
        self
    }

    fn has(&mut self, id: &str) -> bool {
        self.widget(id).is_some()
    }

    /// Sets a row in Settings, and waits until the server has answered.
    #[track_caller]
    fn set_privacy(&mut self, id: &str, option: &str) -> &mut Self {
        if self.has("social.close") {
            self.resume();
        }
        open_privacy(self);
        let Some(Widget::Choice { options, .. }) = self.widget(id).map(|node| node.widget) else { panic!("no {id}") };
        let place = options.iter().position(|it| it == option).unwrap() as u32;
        let granted = granted();
        self.host.take::<Sound>();
        self.work(id, Action::Select(place));
        self.wait("the setting is saved", |it| it.host.take::<Sound>().iter().any(|(_, sound)| *sound == granted));
        self.escape().escape();
        self
    }

    #[track_caller]
    fn join_clan(&mut self, leader: &mut Self) {
        leader.pane(CLAN).submit("social.send", &self.name).reads(&format!("Invite sent to {}.", self.name));
        self.pane(CLAN).press("social.accept-clan.0").sees_widget("social.leave-clan");
    }

    #[track_caller]
    fn link_discord(&mut self, discord: &Discord, user: u64) {
        discord.consent(self.pane(DISCORD).press("accounts.discord"), Some((user, "someone")));
        self.sees_widget("accounts.unlink");
    }
}

/// Chat.
impl Player {
    #[track_caller]
    fn compose(&mut self) -> &mut Self {
        if !self.has("chat.text") {
            self.tap(Key::Enter);
            self.sees_widget("chat.text");
        }
        self
    }

    /// The title over the field.
    fn chip(&mut self) -> String {
        fn find(node: &Node) -> Option<String> {
            (node.style == "caption").then(|| node.text.clone()).or_else(|| node.children.iter().find_map(find))
        }
        find(&self.screens().iter().find(|screen| screen.id == "chat").expect("compose is shut").root).unwrap()
    }

    /// The chips that so many presses of Tab go through.
    fn tabs(&mut self, presses: usize) -> Vec<String> {
        let press = |_| {
            self.tap(Key::Tab);
            self.chip()
        };
        (0..presses).map(press).collect()
    }

    #[track_caller]
    fn tune(&mut self, channel: &str) -> &mut Self {
        self.compose();
        let since = std::time::Instant::now();
        while !self.chip().starts_with(channel) {
            assert!(since.elapsed() < keel_tests::online::PATIENCE, "there is no {channel}");
            self.tap(Key::Tab);
        }
        self
    }

    #[track_caller]
    fn say(&mut self, text: &str) -> &mut Self {
        self.compose().post(PrivateEdit { id: "chat.text".to_owned(), text: text.to_owned() });
        self.work("chat.text", Action::Submit);
        self
    }

    /// The name's button on the line that says this.
    #[track_caller]
    fn name_on(&mut self, line: &str) -> String {
        fn find(node: &Node, line: &str) -> Option<String> {
            match &node.children[..] {
                [name, text] if text.text == line => Some(name.id.clone()),
                children => children.iter().find_map(|child| find(child, line)),
            }
        }
        self.compose().screens().iter().find_map(|screen| find(&screen.root, line)).unwrap()
    }

    /// Whether this line has ever come.
    fn has_heard(&mut self, line: &str) -> bool {
        let seen = self.compose().text().contains(line);
        self.escape();
        seen
    }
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
